"""The one source of ids that must be unique over all of a document's stories."""

from collections.abc import Callable, Iterator
from itertools import count
from weakref import WeakKeyDictionary

from docrelay_docx.wordml.document import Document
from docrelay_docx.wordml.elements import W14, Element, Namespace, W
from docrelay_docx.wordml.review.revisions import MARKS, RANGE_MARKS

# Word reads an id as a signed 32-bit number. Above this, new ids fill the gaps instead.
HIGHEST_CONTINUED_ID = 2**30
MOST_ID_DIGITS = 10
DRAWING_PROPERTIES = "{*}docPr"
WITH_ANNOTATION_IDS = MARKS | RANGE_MARKS | W14.all("conflictIns conflictDel")
WITH_ANNOTATION_IDS |= W.all("comment commentReference footnote footnoteReference endnote endnoteReference")
# The drawings of old versions of Word, which newer ones keep as a text box's fallback.
VML = Namespace("urn:schemas-microsoft-com:vml")
SHAPES = VML.all("shape shapetype rect roundrect oval line polyline curve arc image group")
COMMENT_PARTS = ("comments", "commentsExtended", "commentsIds", "commentsExtensible")
HEX_IDS = "//@*[local-name() = 'paraId' or local-name() = 'durableId']"

Series = Callable[[list[Element]], Iterator[int]]
# Kept for each document, since what has been given an id may not be in its trees yet.
_FREE_IDS: WeakKeyDictionary[Document, dict[Series, Iterator[int]]] = WeakKeyDictionary()


def new_annotation_id(document: Document) -> str:
    """Bookmarks, comments and tracked changes all draw on one series."""
    return _next_id(document, _annotation_ids)


def new_drawing_id(document: Document) -> str:
    """For a wp:docPr."""
    return _next_id(document, _drawing_ids)


def new_control_id(document: Document) -> str:
    """For a content control's w:id."""
    return _next_id(document, _control_ids)


def free_shape_id(document: Document, wanted: str) -> str:
    """It keeps its start, by which Word knows a watermark."""
    taken = document.once(_shape_ids)
    found = wanted
    while found in taken:
        found = f"{wanted}_{new_drawing_id(document)}"
    taken.add(found)
    return found


def _shape_ids(document: Document) -> set[str]:
    return {shape.get("id", "") for root in document.story_roots() for shape in root.iter(*SHAPES)}


def new_hex_id(document: Document) -> str:
    """For a comment's w14:paraId, or its durable id."""
    return f"{int(_next_id(document, _hex_ids)):08X}"


def _next_id(document: Document, series: Series) -> str:
    free_ids = _FREE_IDS.setdefault(document, {})
    if series not in free_ids:
        roots = document.story_roots()
        roots += [part.root for part in map(document.part, COMMENT_PARTS) if part]
        free_ids[series] = series(roots)
    return str(next(free_ids[series]))


def _annotation_ids(roots: list[Element]) -> Iterator[int]:
    taken = set()
    for root in roots:
        for text in (element.get(W.id, "") for element in root.iter(*WITH_ANNOTATION_IDS)):
            if text.isdecimal() and len(text) <= MOST_ID_DIGITS:
                taken.add(int(text))
    first = 1 + max((number for number in taken if number < HIGHEST_CONTINUED_ID), default=0)
    return (number for number in count(first) if number not in taken)


def _hex_ids(roots: list[Element]) -> Iterator[int]:
    taken = {text.upper() for root in roots for text in root.xpath(HEX_IDS)}
    return (number for number in count(1) if f"{number:08X}" not in taken)


def _drawing_ids(roots: list[Element]) -> Iterator[int]:
    return _lowest_free(roots, DRAWING_PROPERTIES, "id")


def _control_ids(roots: list[Element]) -> Iterator[int]:
    return _lowest_free(roots, W.id, W.val)


def _lowest_free(roots: list[Element], tag: str, attribute: str) -> Iterator[int]:
    taken = {element.get(attribute) for root in roots for element in root.iter(tag)}
    return (number for number in count(1) if str(number) not in taken)
