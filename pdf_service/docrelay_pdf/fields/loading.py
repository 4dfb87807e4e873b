"""Reads a PDF's pages as phrases, by OCR where asked, and says what it left unread."""

from collections.abc import Mapping

from docrelay.errors import Code, DocrelayError
from docrelay_pdf.engines.document import page_count
from docrelay_pdf.fields.phrases import PhrasePage, arrange
from docrelay_pdf.fields.spread_labels import closed_up
from docrelay_pdf.fields.words import plain_words
from docrelay_pdf.page.kind import UNREAD_KINDS
from docrelay_pdf.page.model import Purpose
from docrelay_pdf.page.reader import OcrPage, PageContent, read_content
from docrelay_pdf.page.warnings import NO_TEXT, SUMMARIES, UNREADABLE_FOR_FIELDS, left_out, summary
from docrelay_runtime.cache import Source
from docrelay_runtime.warning_codes import WarningCode
from docrelay_runtime.warnings import Warnings

# A longer file is read at both ends, where its parties and totals are.
FIRST_PAGES, LAST_PAGES = 80, 20


def pages_to_read(source: Source) -> list[int]:
    count = page_count(source)
    return [number for number in range(1, count + 1) if number <= FIRST_PAGES or number > count - LAST_PAGES]


def load_pages(source: Source, ocr_pages: Mapping[int, OcrPage | None], warnings: Warnings) -> list[PhrasePage]:
    """Text that runs in another direction is a page of its own, after the main one."""
    wanted = set(pages_to_read(source))
    pages: list[PhrasePage] = []
    concerned: dict[WarningCode, list[int]] = {code: [] for code in SUMMARIES}
    for number in range(1, page_count(source) + 1):
        if number not in wanted:
            concerned[WarningCode.PAGES_NOT_READ].append(number)
            continue
        found, codes = _read(source, number, ocr_pages.get(number))
        pages += found
        for code in codes:
            concerned[code].append(number)
    if not pages and concerned[UNREADABLE_FOR_FIELDS]:
        raise DocrelayError(Code.PARSE_ERROR, "This PDF's pages are damaged. Get another copy.")
    if not pages:
        advice = "OCR found none either." if ocr_pages else "If it is a scan, call again with ocr=true."
        raise DocrelayError(Code.SCANNED_PDF, f"This PDF has no text to read. {advice} pdf_render_page shows it.")
    warnings.extend(summary(code, numbers) for code, numbers in concerned.items() if numbers)
    return pages


def _read(source: Source, number: int, ocr_page: OcrPage | None) -> tuple[list[PhrasePage], list[WarningCode]]:
    try:
        content = read_content(source, number, ocr_page, Purpose.VALUES)
    except DocrelayError as error:
        if error.code is not Code.PARSE_ERROR:
            raise
        return [], [UNREADABLE_FOR_FIELDS]
    if not _unread_code(content):
        # Beside real text a picture is often a logo, and a doubtful word in it would be taken for a party's name.
        for sheet in content.sheets:
            sheet.words = [word for word in sheet.words if not word.doubtful]
    sheets = sorted(content.sheets, key=lambda sheet: -len(sheet.words))
    pages = [arrange(number, sheet, closed_up(plain_words(sheet.words))) for sheet in sheets]
    return [page for page in pages if page.rows], _codes(content)


def _unread_code(content: PageContent) -> WarningCode | None:
    """For a page that only OCR can read."""
    if content.kind in UNREAD_KINDS:
        return NO_TEXT[content.kind][0]
    return WarningCode.PAGE_MOSTLY_PICTURE if content.mostly_picture else None


def _codes(content: PageContent) -> list[WarningCode]:
    codes = left_out(content)
    unread, recognised = _unread_code(content), content.recognised
    if recognised and (unread or recognised.words > recognised.doubtful):
        codes.append(WarningCode.RECOGNISED)
    elif unread:
        codes.append(unread)
    return codes
