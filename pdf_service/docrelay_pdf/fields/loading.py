"""Reads a PDF's pages as phrases, by OCR where asked, and says what it left unread."""

from docrelay.errors import Code, DocrelayError
from docrelay.v1 import pdf_pb2
from docrelay.v1.document_pb2 import Warning
from docrelay_pdf import ocr, page_kind
from docrelay_pdf.fields.page import Page, Word, arrange, even_word
from docrelay_pdf.fields.printed_words import PrintedWords
from docrelay_pdf.fields.spread_labels import closed_up
from docrelay_pdf.geometry import Box
from docrelay_pdf.opening import open_page, open_pdf
from docrelay_runtime.cache import Source
from docrelay_runtime.ranges import as_ranges

# A longer file is read at both ends, where its parties and totals are.
FIRST_PAGES, LAST_PAGES = 80, 20
CAPITAL_HEIGHT = 0.72
UNREAD = {
    "PAGES_NOT_READ": "were not read: the file is too long.",
    "SCANNED_PAGES": "are scanned or garbled, and were not read. Give ocr to read them.",
    "DAMAGED_PAGES": "are damaged, and were not read.",
    "HIDDEN_TEXT": "have text that a reader cannot see. It was not used.",
    "OCR_USED": "were read by OCR, which can mistake a character. Check the values that matter.",
}


def _printed(source: Source, number: int) -> tuple[list[Page], str | None]:
    """A page's text in each direction, the main one first, and a key of UNREAD if some is left out."""
    with open_page(source, number) as page:
        kind = page_kind.kind_of(page, page_kind.visible_text(page))
        words = PrintedWords(page)
    directions = sorted(words.upright.items(), key=lambda pair: -len(pair[1]))
    pages = [arrange(number, words.frame(turns), closed_up(found)) for turns, found in directions if found]
    if kind == pdf_pb2.PAGE_KIND_GARBLED or (kind == pdf_pb2.PAGE_KIND_SCAN and not pages):
        return [], "SCANNED_PAGES"
    return pages, "HIDDEN_TEXT" if words.hidden_words else None


def _recognised(source: Source, number: int, language: str) -> list[Page]:
    found = ocr.recognise(source, number, language)
    lines: dict[tuple[int, int, int], list[ocr.OcrWord]] = {}
    for word in found:
        lines.setdefault(word.line, []).append(word)
    words: list[Word] = []
    for line in lines.values():
        # Tesseract's boxes hug the ink, so a line's words are given one baseline and one size.
        baseline = sorted(word.bottom for word in line)[len(line) // 3]
        size = max(baseline - sorted(word.top for word in line)[len(line) // 3], 1) / CAPITAL_HEIGHT
        words += [even_word(w.text, Box(w.x0, baseline - 0.8 * size, w.x1, baseline + 0.2 * size)) for w in line]
    return [arrange(number, found[0].frame, words)] if found else []


def load_pages(source: Source, ocr_language: str, warnings: list[Warning]) -> list[Page]:
    if ocr_language:
        ocr.require_language(ocr_language)
    count = len(open_pdf(source))
    pages: list[Page] = []
    notes: dict[str, list[int]] = {code: [] for code in UNREAD}
    for number in range(1, count + 1):
        found: list[Page] = []
        try:
            is_read = number <= FIRST_PAGES or number > count - LAST_PAGES
            found, note = _printed(source, number) if is_read else ([], "PAGES_NOT_READ")
        except DocrelayError:
            note = "DAMAGED_PAGES"
        if note == "SCANNED_PAGES" and ocr_language:
            found, note = _recognised(source, number, ocr_language), "OCR_USED"
        pages += [page for page in found if page.rows]
        if note:
            notes[note].append(number)
    if not pages and notes["DAMAGED_PAGES"]:
        raise DocrelayError(Code.PARSE_ERROR, "This PDF's pages are damaged. Get another copy.")
    if not pages:
        advice = "OCR found none either." if notes["OCR_USED"] else "If it is a scan, call again with ocr: true."
        raise DocrelayError(Code.SCANNED_PDF, f"This PDF has no text to read. {advice} pdf_render_page shows it.")
    warnings += [
        Warning(code=code, message=f"Pages {as_ranges(numbers)} {UNREAD[code]}", page=numbers[0])
        for code, numbers in notes.items()
        if numbers
    ]
    return pages
