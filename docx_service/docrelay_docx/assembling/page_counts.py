"""Makes a file's count of pages cover its own alone: a letter says "Page 1 of 2", not "Page 1 of 600"."""

import re

from docrelay_docx.building import links
from docrelay_docx.building.copying.bookmarks import BookmarkNames
from docrelay_docx.building.copying.field_codes import respell_codes
from docrelay_docx.building.ids import new_annotation_id
from docrelay_docx.wordml.document import Document
from docrelay_docx.wordml.elements import W, child
from docrelay_docx.wordml.sections import sections
from docrelay_docx.wordml.walk import members

PAGE_COUNT = re.compile(r"^\s*(NUMPAGES)\b", re.IGNORECASE)
LAST_PAGE = "_LastPage"


def can_count_own_pages(document: Document) -> bool:
    """With several sections, the number of the last page must be the count."""
    first, *later = (child(section, W.pgNumType) for section in sections.sections(document))
    if not later:
        return True
    if first is not None and first.get(W.start, "1") != "1":
        return False
    is_plain = all(
        item is None or (W.start not in item.attrib and item.get(W.fmt, "decimal") == "decimal") for item in later
    )
    return is_plain and next(members(document.body, W.p), None) is not None


def count_own_pages(document: Document, bookmarks: BookmarkNames) -> None:
    if not can_count_own_pages(document):
        return
    new_code = "SECTIONPAGES" if len(sections.sections(document)) == 1 else ""

    def changes(code: str) -> list[tuple[int, int, str]]:
        nonlocal new_code
        if not (found := PAGE_COUNT.match(code)):
            return []
        new_code = new_code or f"PAGEREF {_mark_last_page(document, bookmarks)}"
        return [(*found.span(1), new_code)]

    for root in document.story_roots():
        respell_codes(root, changes)


def _mark_last_page(document: Document, bookmarks: BookmarkNames) -> str:
    name = bookmarks.free_name(LAST_PAGE)
    in_the_flow = (item for item in document.body.iter(W.p) if next(item.iterancestors(W.txbxContent), None) is None)
    list(in_the_flow)[-1].extend(links.bookmark(new_annotation_id(document), name))
    return name
