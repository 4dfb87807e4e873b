"""Marks paragraphs and tables as inserted or deleted.

The last paragraph mark of a cell or story can neither come nor go. So there, as in Word, the mark before the text is
the one that is tracked, and the last paragraph's properties change to suit.
"""

from collections.abc import Collection, Sequence

from docrelay_docx.editing.resolution import Resolution
from docrelay_docx.editing.tracker import Tracker, changing
from docrelay_docx.wordml import joins, revisions, runs, structure
from docrelay_docx.wordml.elements import Element, W, child, duplicate, ensure, parent_of, place
from docrelay_docx.wordml.revisions import formatting_in, marks_in
from docrelay_docx.wordml.walk import members

# A paragraph's own properties, and its mark's.
PROPERTY_PATHS = ((W.pPr,), (W.pPr, W.rPr))


def mark_inserted(tracker: Tracker, blocks: Sequence[Element]) -> None:
    """For new paragraphs, tables or rows that are in place."""
    for block in blocks:
        if copied_marks := dict.fromkeys(marks_in(block), True):
            Resolution([[block, *block.iterancestors()][-1]]).resolve(copied_marks)
    if not (blocks := [block for block in blocks if block.getparent() is not None]):
        return
    anchor, last = joins.adjacent_paragraph(blocks[0], backwards=True), blocks[-1]
    is_at_end = last.tag == W.p and next(last.itersiblings(*joins.BLOCKS), None) is None
    for block in blocks[:-1]:
        tracker.mark_whole(block, W.ins)
    tracker.mark_content(last, W.ins)
    if is_at_end and anchor is not None and _has_plain_mark(tracker, anchor):
        for path in PROPERTY_PATHS:
            properties = child(anchor, *path)
            change = child(properties, f"{path[-1]}Change")
            original = formatting_in(properties if change is None else revisions.old_properties(change))
            tracker.record(ensure(last, *path), list(map(duplicate, original)))
        if (insertion := child(anchor, W.pPr, W.rPr, W.ins)) is not None:
            place(ensure(last, W.pPr, W.rPr), insertion)
        runs.prune(ensure(last, W.pPr, W.rPr))
        tracker.mark_paragraph(anchor, W.ins)
    else:
        tracker.mark_block(last, W.ins)


def _has_plain_mark(tracker: Tracker, paragraph: Element) -> bool:
    """Whether its mark holds no section break, and no tracked change but its insertion or this author's formatting."""
    return child(paragraph, W.pPr, W.sectPr) is None and all(
        tracker.is_own(mark)
        if mark.tag in revisions.PROPERTY_CHANGES
        else mark is child(paragraph, W.pPr, W.rPr, W.ins)
        for properties in paragraph.iterchildren(W.pPr)
        for mark in marks_in(properties)
    )


class Deletions:
    """Give it the paragraphs in document order."""

    def __init__(self, tracker: Tracker) -> None:
        self._tracker = tracker
        self._gone: set[Element] = set()

    def is_gone(self, block: Element) -> bool:
        return block in self._gone or (joins.mark_is_deleted(block) and joins.is_blank(block))

    def empty(self, paragraph: Element, spared: Collection[Element]) -> None:
        self._tracker.mark_content(paragraph, W.del_, spared)

    def delete(self, paragraph: Element, spared: Collection[Element]) -> int:
        """Returns how many content controls go with it."""
        self.empty(paragraph, spared)
        self._gone.add(paragraph)
        if (survivor := self._paragraph_to_end_with(paragraph)) is not None:
            for path in PROPERTY_PATHS:
                with changing(self._tracker, paragraph, *path) as properties:
                    for item in formatting_in(properties):
                        properties.remove(item)
                    start = sum(item.tag in revisions.WRAPPERS for item in properties)
                    properties[start:start] = map(duplicate, formatting_in(child(survivor, *path)))
            self._tracker.mark_paragraph(survivor, W.del_)
            return 0
        self._tracker.mark_paragraph(paragraph, W.del_)
        holder, controls = parent_of(paragraph), 0
        while holder.tag in structure.TRANSPARENT and all(map(self.is_gone, members(holder, W.p, W.tbl))):
            control = parent_of(holder) if holder.tag == W.sdtContent else holder
            self._tracker.mark_block(control, W.del_)
            holder, controls = parent_of(control), controls + 1
        return controls

    def _paragraph_to_end_with(self, paragraph: Element) -> Element | None:
        """The paragraph that is to be the last of the cell, story or control, if this one is the last now."""
        marks = [mark for properties in paragraph.iterchildren(W.pPr) for mark in marks_in(properties)]
        is_plain = all((mark.tag in revisions.PROPERTY_CHANGES) == self._tracker.is_own(mark) for mark in marks)
        if (
            not is_plain
            or joins.mark_is_deleted(paragraph)
            or next(paragraph.itersiblings(*joins.BLOCKS), None) is not None
        ):
            return None
        survivor = joins.adjacent_paragraph(paragraph, backwards=True)
        while survivor is not None and self.is_gone(survivor):
            survivor = joins.adjacent_paragraph(survivor, backwards=True)
        return survivor if child(survivor, W.pPr, W.sectPr) is None else None
