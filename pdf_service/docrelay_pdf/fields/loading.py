"""Reads a PDF's pages as phrases, by OCR where asked, and says what it left unread."""

from contextlib import closing
from itertools import groupby

from docrelay.errors import Code, DocrelayError
from docrelay.v1 import pdf_pb2
from docrelay.v1.document_pb2 import Warning
from docrelay_pdf import ocr
from docrelay_pdf.annotations import annotations
from docrelay_pdf.characters import characters
from docrelay_pdf.fields.page import Page, Word, arrange, even_word
from docrelay_pdf.fields.printed_words import ASCENT, DESCENT, PrintedWords, picture_share
from docrelay_pdf.fields.spread_labels import closed_up
from docrelay_pdf.geometry import Box, Frame, holds
from docrelay_pdf.layout.page import LEAST_RECOGNISED_PICTURE_SHARE, MOST_STAMP_WORDS, SCAN_SHARE
from docrelay_pdf.opening import open_page, open_pdf
from docrelay_pdf.page_kind import kind_of
from docrelay_runtime.cache import Source
from docrelay_runtime.ranges import as_ranges

# A longer file is read at both ends, where its parties and totals are.
FIRST_PAGES, LAST_PAGES = 80, 20
CAPITAL_HEIGHT = 0.72
NOTES = {
    "PAGES_NOT_READ": "not read, since the file is too long.",
    "PAGE_SCANNED": "a picture with no text, and not read. Give ocr to read it.",
    "PAGE_GARBLED": "text that cannot be decoded, and not read. Give ocr to read it.",
    "PAGE_MOSTLY_PICTURE": "mostly a picture, and any words in that are not read. Give ocr to read them.",
    "PAGE_DAMAGED": "damaged, and not read.",
    "HIDDEN_TEXT": "has text that a reader cannot see. It was not used.",
    "RECOGNISED": "read by OCR, which can mistake a character. Check the values that matter.",
}
NO_TEXT = {pdf_pb2.PAGE_KIND_SCAN: "PAGE_SCANNED", pdf_pb2.PAGE_KIND_GARBLED: "PAGE_GARBLED"}
Words = dict[Frame, list[Word]]


def _read(source: Source, number: int, language: str) -> tuple[Words, list[str]]:
    """A page's words, and the keys of NOTES that apply to it."""
    with open_page(source, number) as page, closing(page.get_textpage()) as text_page:
        text, form_values = characters(text_page, thorough=True).text, annotations(page, text_page).values
        unread = NO_TEXT.get(kind_of(page, text, annotated=bool(form_values)))
        printed = PrintedWords(page, text_page, "" if unread else text)
        for value in form_values:
            printed.add_form_value(value)
        is_sparse = sum(map(len, printed.upright.values())) <= MOST_STAMP_WORDS
        pictures = picture_share(page) if (language or is_sparse) and not printed.is_ocr_layer else 0
    words, notes = printed.upright, ["HIDDEN_TEXT"] * printed.has_hidden_words
    if not unread and is_sparse and pictures > SCAN_SHARE:
        unread = "PAGE_MOSTLY_PICTURE"
    if language and (unread or pictures > LEAST_RECOGNISED_PICTURE_SHARE):
        seen = ocr.recognise(source, number, language)
        # Beside real text a picture is often a logo or a photograph, where OCR sees letters that are not there.
        sure = [word for word in seen if unread or word.confidence >= ocr.SURE_CONFIDENCE]
        return words, notes + ["RECOGNISED"] * (_add_recognised(words, sure) or bool(unread))
    return words, [*notes, unread] if unread else notes


def _add_recognised(words: Words, seen: list[ocr.OcrWord]) -> bool:
    """Adds those that the page does not have as text already, and says whether there were any."""
    new = [word for word in seen if not any(holds(typed, word, 2) for typed in words.get(word.frame, []))]
    for _, same_line in groupby(new, lambda word: word.line):
        line = [word for word in same_line if word.text.strip("|")]
        if line:
            # Tesseract's boxes hug the ink, so a line's words are given one baseline and one size.
            baseline = sorted(word.bottom for word in line)[len(line) // 3]
            size = max(baseline - sorted(word.top for word in line)[len(line) // 3], 1) / CAPITAL_HEIGHT
            top, bottom = baseline - ASCENT * size, baseline + DESCENT * size
            words[line[0].frame] += [even_word(word.text, Box(word.x0, top, word.x1, bottom)) for word in line]
    return bool(new)


def load_pages(source: Source, ocr_language: str, warnings: list[Warning]) -> list[Page]:
    """Text that runs in another direction is a page of its own, after the main one."""
    if ocr_language:
        ocr.require_language(ocr_language)
    count = len(open_pdf(source))
    pages: list[Page] = []
    noted: dict[str, list[int]] = {code: [] for code in NOTES}
    for number in range(1, count + 1):
        is_read = number <= FIRST_PAGES or number > count - LAST_PAGES
        try:
            words, notes = _read(source, number, ocr_language) if is_read else ({}, ["PAGES_NOT_READ"])
        except DocrelayError as error:
            if error.code is not Code.PARSE_ERROR:
                raise
            words, notes = {}, ["PAGE_DAMAGED"]
        directions = sorted(words.items(), key=lambda pair: -len(pair[1]))
        pages += [page for frame, found in directions if (page := arrange(number, frame, closed_up(found))).rows]
        for code in notes:
            noted[code].append(number)
    if not pages and noted["PAGE_DAMAGED"]:
        raise DocrelayError(Code.PARSE_ERROR, "This PDF's pages are damaged. Get another copy.")
    if not pages:
        advice = "OCR found none either." if ocr_language else "If it is a scan, call again with ocr=true."
        raise DocrelayError(Code.SCANNED_PDF, f"This PDF has no text to read. {advice} pdf_render_page shows it.")
    warnings += [
        Warning(code=code, message=f"Page {as_ranges(numbers)}: {NOTES[code]}", page=numbers[0])
        for code, numbers in noted.items()
        if numbers
    ]
    return pages
