"""Whether a page has text, is a scan, is blank, or has text that cannot be decoded."""

from collections.abc import Sequence

from docrelay.v1 import pdf_pb2 as pb
from docrelay_pdf.engines.page import PdfPage
from docrelay_pdf.page.showing.garbling import is_garbled

# Such a page shows something that only OCR can read.
UNREAD_KINDS = (pb.PAGE_KIND_SCAN, pb.PAGE_KIND_GARBLED)
MOST_OBJECTS_ON_A_BARE_PAGE = 50
MOST_RULES_ON_A_BLANK_PAGE = 12
HEAVY_PICTURE_BYTES, OBJECTS_IN_A_SCAN = 20_000, 10


def kind_of(page: PdfPage, text: str, *, annotated: bool = False) -> "pb.PageKind.ValueType":
    """`annotated` says that it has form values or comments, which are text if little else is drawn."""
    if text and not text.isspace():
        return pb.PAGE_KIND_GARBLED if is_garbled(text) else pb.PAGE_KIND_TEXT
    if annotated and _is_bare(page):
        return pb.PAGE_KIND_TEXT
    if _has_a_heavy_picture(page):
        return pb.PAGE_KIND_SCAN
    return pb.PAGE_KIND_BLANK if _has_only_rules(page) or page.is_blank() else pb.PAGE_KIND_SCAN


def _has_a_heavy_picture(page: PdfPage) -> bool:
    """Such a page need not be drawn to know that it shows something, and a long scan has hundreds."""
    return max(page.picture_bytes(OBJECTS_IN_A_SCAN), default=0) > HEAVY_PICTURE_BYTES


def _is_bare(page: PdfPage) -> bool:
    return page.object_count <= MOST_OBJECTS_ON_A_BARE_PAGE and not page.picture_bytes()


def _has_only_rules(page: PdfPage) -> bool:
    """A header's rule is all that is left on a page that was left empty."""
    if page.object_count > MOST_OBJECTS_ON_A_BARE_PAGE:
        return False
    drawings = page.drawings()
    has_more = drawings.pictures or drawings.curves or drawings.shades or drawings.dots or page.has_annotations
    return 0 < len(drawings.horizontal + drawings.vertical) <= MOST_RULES_ON_A_BLANK_PAGE and not has_more


def is_scanned(kinds: Sequence[int]) -> bool:
    return pb.PAGE_KIND_SCAN in kinds and set(kinds) <= {pb.PAGE_KIND_SCAN, pb.PAGE_KIND_BLANK}
