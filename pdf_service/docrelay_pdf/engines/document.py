"""The door to what a PDF says about itself as a whole."""

import io
import logging
from collections.abc import Iterator
from typing import NamedTuple

import pypdfium2
import pypdfium2.raw as pdfium

from docrelay_pdf.engines.opening import open_pdf
from docrelay_pdf.engines.strings import pdfium_string
from docrelay_runtime.cache import Source


class Properties(NamedTuple):
    metadata: dict[str, str]
    attachment_names: list[str]
    has_form: bool
    is_xfa_only: bool


def page_count(source: Source) -> int:
    return len(open_pdf(source))


def page_label(source: Source, number: int) -> str | None:
    """The printed page number that the file declares."""
    return pdfium_string(pdfium.FPDF_GetPageLabel, open_pdf(source), number - 1).strip() or None


def properties(source: Source) -> Properties:
    document = open_pdf(source)
    form = document.get_formtype()
    metadata = {key: pdfium_string(pdfium.FPDF_GetMetaText, document, key.encode()) for key in document.METADATA_KEYS}
    files = (pdfium.FPDFDoc_GetAttachment(document, index) for index in range(document.count_attachments()))
    return Properties(
        metadata={key: value for key, value in metadata.items() if value},
        attachment_names=[pdfium_string(pdfium.FPDFAttachment_GetName, file) for file in files],
        has_form=form != pdfium.FORMTYPE_NONE,
        is_xfa_only=form == pdfium.FORMTYPE_XFA_FULL,
    )


def attachments(source: Source, suffix: str) -> Iterator[tuple[str, bytes]]:
    """The name and content of each attached file of one kind. A damaged one is empty."""
    document = open_pdf(source)
    for index in range(document.count_attachments()):
        attachment = document.get_attachment(index)
        name = attachment.get_name()
        if name.lower().endswith(suffix):
            try:
                content = bytes(attachment.get_data())
            except pypdfium2.PdfiumError:
                content = b""
            yield name, content


def is_portfolio(source: Source) -> bool:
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
