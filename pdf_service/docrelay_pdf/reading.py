"""One page as text."""

import io
import unicodedata
from collections import Counter
from contextlib import closing

import pypdfium2
from liteparse import LiteParse, ParseError

from docrelay.errors import DocrelayError
from docrelay.v1 import pdf_pb2 as pb
from docrelay.v1.document_pb2 import Warning
from docrelay_pdf.opening import open_page, open_pdf
from docrelay_pdf.page_kind import kind_of, visible_text
from docrelay_runtime.cache import Source

NO_TEXT = {
    pb.PAGE_KIND_SCAN: ("PAGE_SCANNED", "is a picture with no text. Look at it with pdf_render_page"),
    pb.PAGE_KIND_GARBLED: ("PAGE_GARBLED", "has text that cannot be decoded. Look at it with pdf_render_page"),
}
MOST_LOST_SHARE = 0.005


def read_page(source: Source, number: int, as_lines: bool) -> tuple[pb.Page, list[Warning]]:
    try:
        with open_page(source, number) as page:
            lines = visible_text(page)
            kind = kind_of(page, lines)
    except DocrelayError as error:
        damaged = Warning(code="PAGE_UNREADABLE", message=error.message, page=number)
        return pb.Page(page=number, kind=pb.PAGE_KIND_GARBLED), [damaged]
    if kind in NO_TEXT:
        code, problem = NO_TEXT[kind]
        return pb.Page(page=number, kind=kind), [Warning(code=code, message=f"Page {number} {problem}.", page=number)]
    if as_lines or kind == pb.PAGE_KIND_BLANK:
        return pb.Page(page=number, kind=kind, text=lines.strip()), []
    markdown, wanted = _markdown(source, number), _letters(lines)
    if (wanted - _letters(markdown)).total() <= MOST_LOST_SHARE * wanted.total():
        return pb.Page(page=number, kind=kind, text=markdown), []
    message = f"Page {number} is given as lines, because its layout could not be worked out without losing text."
    return pb.Page(page=number, kind=kind, text=lines), [Warning(code="LAYOUT_UNKNOWN", message=message, page=number)]


def _markdown(source: Source, number: int) -> str:
    sliced = io.BytesIO()
    with closing(pypdfium2.PdfDocument.new()) as single:
        single.import_pages(open_pdf(source), [number - 1])
        single.save(sliced)
    parser = LiteParse(
        ocr_enabled=False, output_format="markdown", keep_headers_footers=True, quiet=True, image_mode="off"
    )
    try:
        return str(parser.parse(sliced.getvalue()).pages[0].markdown)
    except ParseError:
        return ""


def _letters(text: str) -> Counter[str]:
    return Counter(filter(str.isalnum, unicodedata.normalize("NFKC", text)))
