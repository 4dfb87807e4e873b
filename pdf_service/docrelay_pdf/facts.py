"""What a PDF says about itself."""

from collections.abc import Sequence

import pypdfium2.raw as pdfium

from docrelay.v1 import pdf_pb2 as pb
from docrelay_pdf.opening import open_pdf
from docrelay_pdf.page_kind import is_scanned
from docrelay_runtime.cache import Source


def facts(source: Source) -> pb.DescribePdfResponse:
    """The facts that need no page to be read."""
    document = open_pdf(source)
    form = document.get_formtype()
    known = pb.DescribePdfResponse(
        page_count=len(document),
        metadata=document.get_metadata_dict(skip_empty=True),
        has_forms=form != pdfium.FORMTYPE_NONE,
        attachments=[document.get_attachment(n).get_name() for n in range(document.count_attachments())],
    )
    if known.attachments:
        kind = "PORTFOLIO" if b"/Collection" in source.content else "ATTACHMENTS"
        known.warnings.add(code=f"{kind}_NOT_READ", message=f"Not read: {', '.join(known.attachments)}.")
    if form == pdfium.FORMTYPE_XFA_FULL:
        message = "This is an XFA form, whose content only Adobe Reader shows. The pages are its stand-in."
        known.warnings.add(code="XFA_NOT_READ", message=message)
    return known


def add_text_facts(known: pb.DescribePdfResponse, kinds: Sequence[int]) -> None:
    known.has_text_layer = pb.PAGE_KIND_TEXT in kinds
    known.scanned = is_scanned(kinds)
    known.pages_without_text.extend(number for number, kind in enumerate(kinds, 1) if kind != pb.PAGE_KIND_TEXT)
    if known.has_text_layer:
        known.next_step = "Read it with pdf_read."
    else:
        known.next_step = "There is no text to read. Look at the pages with pdf_render_page."
