"""What a PDF says about itself."""

from collections.abc import Sequence

from docrelay.v1 import pdf_pb2 as pb
from docrelay_pdf.engines import document
from docrelay_pdf.engines.model import Annotations
from docrelay_pdf.engines.outline import outline
from docrelay_pdf.page.index import IndexedPage
from docrelay_pdf.page.kind import is_scanned
from docrelay_pdf.reading.page_labels import label_ranges
from docrelay_runtime.cache import Source
from docrelay_runtime.ranges import as_ranges
from docrelay_runtime.warning_codes import WarningCode
from docrelay_runtime.warnings import shortened, warning

# A description stays short; reading gives everything.
MOST_LISTED, LONGEST_LISTED = 20, 200


def facts(source: Source) -> pb.DescribePdfResponse:
    """The facts that need no page to be read."""
    properties = document.properties(source)
    known = pb.DescribePdfResponse(
        page_count=document.page_count(source),
        metadata=properties.metadata,
        has_forms=properties.has_form,
        attachments=properties.attachment_names,
        page_labels=label_ranges(source),
    )
    names = ", ".join(known.attachments)
    if known.attachments and document.is_portfolio(source):
        message = f"This is a portfolio: its pages are only a cover. The files in it are not read: {names}."
        known.warnings.append(warning(WarningCode.PORTFOLIO_NOT_READ, message))
    elif known.attachments:
        known.warnings.append(warning(WarningCode.ATTACHMENTS_NOT_READ, f"Attached files are not read: {names}."))
    if properties.is_xfa_only:
        message = "This is an XFA form, whose content only Adobe Reader shows. The pages are its stand-in."
        known.warnings.append(warning(WarningCode.XFA_NOT_READ, message))
    return known


def facts_and_outline(source: Source) -> tuple[pb.DescribePdfResponse, pb.OutlinePdfResponse]:
    """What a read begins with, in one trip to a worker."""
    return facts(source), outline(source)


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
    for page in pages:
        if page.annotations:
            _add_annotations(known, page.number, page.annotations)
    _cut_long_lists(known)


def _add_annotations(known: pb.DescribePdfResponse, number: int, annotations: Annotations) -> None:
    known.attachments.extend(annotations.attachments)
    for value in annotations.values:
        if value.checked is not False:
            known.form_values.add(
                page=number, name=shortened(value.name, LONGEST_LISTED), value=shortened(value.value, LONGEST_LISTED)
            )
    for kind, author, text, _, _, quote in annotations.comments:
        known.comments.add(
            page=number,
            kind=kind,
            author=author or None,
            text=shortened(text, LONGEST_LISTED),
            quote=shortened(quote, LONGEST_LISTED) or None,
        )


def _cut_long_lists(known: pb.DescribePdfResponse) -> None:
    for name, code, listed in (
        ("form_values", WarningCode.FORM_VALUES_CUT, known.form_values),
        ("comments", WarningCode.COMMENTS_CUT, known.comments),
        ("page_labels", WarningCode.PAGE_LABELS_CUT, known.page_labels),
    ):
        if len(listed) > MOST_LISTED:
            rest = as_ranges(sorted({item.page for item in listed[MOST_LISTED:]}))
            message = f"{name} has {MOST_LISTED} of {len(listed)}. pdf_read gives the rest, on page {rest}."
            known.warnings.append(warning(code, message))
            del listed[MOST_LISTED:]
