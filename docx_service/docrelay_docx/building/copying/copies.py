"""The one way to make copied content fit to stand in a document: it must share no id with what is there.

`copy_within` repeats a document's own content. Content from another file goes through `Transplant`, `FreshIds`,
`AnnotationCopier` and `BookmarkNames`.
"""

from collections.abc import Sequence
from typing import NamedTuple

from docrelay_docx.building import ids
from docrelay_docx.wordml.document import Document
from docrelay_docx.wordml.elements import W14, Element, W, detach, duplicate, new, parent_of, unwrap
from docrelay_docx.wordml.review.revisions import MARKS, PROPERTY_CHANGES, RANGE_ENDS, RANGE_MARKS
from docrelay_docx.wordml.structure import remove_from_run

# A note or a comment has one place in the text, so it stays with the original.
REFERENCES = W.all("footnoteReference endnoteReference commentReference")
SHAPE_REFERENCES = {
    "{urn:schemas-microsoft-com:office:office}OLEObject": "ShapeID",
    W.control: W.shapeid,
    W.objectEmbed: W.shapeId,
}
INSERTIONS = W.all("ins moveTo")
OTHER_HISTORY = PROPERTY_CHANGES | W.all("del moveFrom numberingChange cellIns")
# The two ends of such a range are tied by their id. A comment's range is not among them: its id names the comment.
ENDS_OF_RANGES = RANGE_ENDS | {W.bookmarkStart: W.bookmarkEnd, W.permStart: W.permEnd}


class Copy(NamedTuple):
    holder: Element  # a stand-in parent, so that the copies can have siblings
    by_original: dict[Element, Element]  # the copy of each element, at any depth
    lost_references: bool  # whether it lacks a note or a comment that the original has


def copy_within(document: Document, originals: Sequence[Element], keep_changes: bool = False) -> Copy:
    """Copies for the originals' own document, without bookmarks, notes and comments.

    They read as if their tracked changes were accepted, unless they are to `keep_changes`.
    """
    holder = new(W.customXml, *map(duplicate, originals))
    every_original = (element for original in originals for element in original.iter())
    by_original = dict(zip(every_original, holder.iterdescendants(), strict=True))
    references = list(holder.iter(*REFERENCES))
    for reference in references:
        remove_from_run(reference)
    for mark in list(holder.iter(*RANGE_MARKS)):
        detach(mark)
    if not keep_changes:
        _drop_history(holder)
    FreshIds(document).give(holder)
    return Copy(holder, by_original, lost_references=bool(references))


def _drop_history(holder: Element) -> None:
    for mark in list(holder.iter(*INSERTIONS, *OTHER_HISTORY)):
        if mark.tag == W.del_ and parent_of(mark).tag == W.trPr:
            detach(parent_of(parent_of(mark)))
        if mark.tag in INSERTIONS:
            unwrap(mark)
        else:
            detach(mark)


class FreshIds:
    """Use one for all that is copied together, so that a range may start in one block and end in another.

    The ids of notes, comments and lists name entries in other parts, and are left to whoever copies those.
    """

    def __init__(self, document: Document) -> None:
        self._document = document
        self._ranges: dict[tuple[object, str | None], str] = {}  # by the tag of the range's end, and its old id

    def give(self, root: Element) -> None:
        """Renumbers drawings, content controls, bookmarks and tracked changes. Word gives paragraphs new ids itself."""
        for element in root.iter(W.p, W.tr):
            element.attrib.pop(W14.paraId, None)
            element.attrib.pop(W14.textId, None)
        for drawing in root.iter(ids.DRAWING_PROPERTIES):
            drawing.set("id", ids.new_drawing_id(self._document))
        self._rename_shapes(root)
        for control_id in root.iter(W.id):
            control_id.set(W.val, ids.new_control_id(self._document))
        for mark in root.iter(*MARKS, *ENDS_OF_RANGES, *ENDS_OF_RANGES.values()):
            mark.set(W.id, self._annotation_id(mark))

    def _rename_shapes(self, root: Element) -> None:
        """A shape names its type, and an embedded object or an ActiveX control the shape that shows it."""
        renamed = {}
        for shape in root.iter(*ids.SHAPES):
            if old_id := shape.get("id"):
                renamed[old_id] = ids.free_shape_id(self._document, old_id)
                shape.set("id", renamed[old_id])
            if (kind := shape.get("type", "").removeprefix("#")) in renamed:
                shape.set("type", f"#{renamed[kind]}")
        for user in root.iter(*SHAPE_REFERENCES) if renamed else ():
            name = SHAPE_REFERENCES[str(user.tag)]
            if (shape_id := user.get(name, "")) in renamed:
                user.set(name, renamed[shape_id])

    def _annotation_id(self, mark: Element) -> str:
        end = ENDS_OF_RANGES.get(str(mark.tag), mark.tag)
        if end not in ENDS_OF_RANGES.values():
            return ids.new_annotation_id(self._document)
        key = end, mark.get(W.id)
        if key not in self._ranges:
            self._ranges[key] = ids.new_annotation_id(self._document)
        return self._ranges[key]
