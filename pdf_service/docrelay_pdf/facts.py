"""What a PDF says about itself."""

import io
import logging
from collections.abc import Sequence

import pypdfium2.raw as pdfium

from docrelay.v1 import pdf_pb2 as pb
from docrelay_pdf.characters import pdfium_string
from docrelay_pdf.labels import label_ranges
from docrelay_pdf.opening import open_pdf
from docrelay_pdf.outline import outline
from docrelay_pdf.page_index import IndexedPage
from docrelay_pdf.page_kind import is_scanned
from docrelay_runtime.cache import Source
from docrelay_runtime.ranges import as_ranges

# A description stays short; reading gives everything.
MOST_LISTED, LONGEST_LISTED = 20, 200


def facts(source: Source) -> pb.DescribePdfResponse:
    """The facts that need no page to be read."""
    document = open_pdf(source)
    form = document.get_formtype()
    metadata = {key: pdfium_string(pdfium.FPDF_GetMetaText, document, key.encode()) for key in document.METADATA_KEYS}
    files = (pdfium.FPDFDoc_GetAttachment(document, index) for index in range(document.count_attachments()))
    known = pb.DescribePdfResponse(
        page_count=len(document),
        metadata={key: value for key, value in metadata.items() if value},
        has_forms=form != pdfium.FORMTYPE_NONE,
        attachments=[pdfium_string(pdfium.FPDFAttachment_GetName, file) for file in files],
        page_labels=label_ranges(source),
    )
    names = ", ".join(known.attachments)
    if known.attachments and _is_portfolio(source):
        message = f"This is a portfolio: its pages are only a cover. The files in it are not read: {names}."
        known.warnings.add(code="PORTFOLIO_NOT_READ", message=message)
    elif known.attachments:
        known.warnings.add(code="ATTACHMENTS_NOT_READ", message=f"Attached files are not read: {names}.")
    if form == pdfium.FORMTYPE_XFA_FULL:
        message = "This is an XFA form, whose content only Adobe Reader shows. The pages are its stand-in."
        known.warnings.add(code="XFA_NOT_READ", message=message)
    return known


def facts_and_outline(source: Source) -> tuple[pb.DescribePdfResponse, pb.OutlinePdfResponse]:
    """What a read begins with, in one trip to a worker."""
    return facts(source), outline(source)


def _is_portfolio(source: Source) -> bool:
    """PDFium does not show the catalogue. pdfminer is stricter, and a file it refuses counts as an ordinary one."""
    from pdfminer.pdfdocument import PDFDocument
    from pdfminer.pdfparser import PDFParser
    from pdfminer.pdftypes import resolve1

    logging.getLogger("pdfminer").setLevel(logging.CRITICAL)  # its warnings quote the file
    stream = io.BytesIO(source.content[source.content.find(b"%PDF") :])
    try:
        catalogue = PDFDocument(PDFParser(stream), source.password).catalog
        return isinstance(resolve1(catalogue.get("Collection")), dict)
    except Exception:
        return False


def add_page_facts(known: pb.DescribePdfResponse, pages: Sequence[IndexedPage]) -> None:
    kinds = [page.kind for page in pages]
    known.has_text_layer = pb.PAGE_KIND_TEXT in kinds
    known.scanned = is_scanned(kinds)
    known.pages_without_text.extend(page.number for page in pages if page.kind != pb.PAGE_KIND_TEXT)
    if known.has_text_layer:
        known.next_step = "Find a place with pdf_search, or read it with pdf_read."
    elif set(kinds) <= {pb.PAGE_KIND_BLANK}:
        known.next_step = "Nothing is drawn on its pages."
    else:
        known.next_step = (
            "There is no text to read. Look at the pages with pdf_render_page, or use pdf_read with ocr=true."
        )
    for number, _, _, notes in pages:
        if notes:
            known.attachments.extend(notes.attachments)
            for value in notes.values:
                if value.checked is not False:
                    known.form_values.add(page=number, name=_short(value.name), value=_short(value.value))
            for kind, author, text, quote, _ in notes.comments:
                known.comments.add(
                    page=number, kind=kind, author=author or None, text=_short(text), quote=_short(quote) or None
                )
    for name, listed in (
        ("form_values", known.form_values),
        ("comments", known.comments),
        ("page_labels", known.page_labels),
    ):
        if len(listed) > MOST_LISTED:
            rest = as_ranges(sorted({item.page for item in listed[MOST_LISTED:]}))
            message = f"{name} has {MOST_LISTED} of {len(listed)}. pdf_read gives the rest, on page {rest}."
            known.warnings.add(code=f"{name.upper()}_CUT", message=message)
            del listed[MOST_LISTED:]


def _short(text: str) -> str:
    return text if len(text) <= LONGEST_LISTED else text[:LONGEST_LISTED] + "…"
