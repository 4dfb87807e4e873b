"""Marks paragraphs and tables as inserted or deleted.

The last paragraph mark of a cell or story can neither come nor go. So there, as in Word, the mark before the text is
the one that is tracked, and the last paragraph's properties change to suit.
"""

from collections.abc import Collection, Sequence

from docrelay_docx.editing.text import existing_runs
from docrelay_docx.editing.tracking.resolution import Resolution
from docrelay_docx.editing.tracking.tracker import Tracker, changing
from docrelay_docx.wordml import structure
from docrelay_docx.wordml.elements import Element, W, child, detach, duplicate, ensure, parent_of, place
from docrelay_docx.wordml.review import revisions
from docrelay_docx.wordml.review.revisions import formatting_in, marks_in, replace_formatting
from docrelay_docx.wordml.text import joins
from docrelay_docx.wordml.walk import members

# A paragraph's own properties, and its mark's.
PROPERTY_PATHS = ((W.pPr,), (W.pPr, W.rPr))


def mark_inserted(tracker: Tracker, blocks: Sequence[Element]) -> None:
    """For new paragraphs, tables or rows that are in place."""
    for block in blocks:
        if copied_marks := dict.fromkeys(marks_in(block), True):
            Resolution([existing_runs.top_of(block)]).resolve(copied_marks)
    blocks = [block for block in blocks if block.getparent() is not None]
    if blocks:
        mark_added(tracker, blocks, W.ins)


def mark_added(tracker: Tracker, blocks: Sequence[Element], tag: str) -> None:
    """`tag` is w:ins or w:moveTo."""
    anchor, last = joins.adjacent_paragraph(blocks[0], backwards=True), blocks[-1]
    is_at_end = last.tag == W.p and next(last.itersiblings(*joins.BLOCKS), None) is None
    for block in blocks[:-1]:
        tracker.mark_whole(block, tag)
    tracker.mark_content(last, tag)
    if is_at_end and anchor is not None and _has_plain_mark(tracker, anchor):
        for mark in _marks_on(last):  # a moved paragraph brings its history, but this mark becomes the anchor's
            detach(mark)
        for path in PROPERTY_PATHS:
            properties = child(anchor, *path)
            change = child(properties, f"{path[-1]}Change")
            original = formatting_in(properties if change is None else revisions.old_properties(change))
            tracker.record(ensure(last, *path), list(map(duplicate, original)))
        if (insertion := child(anchor, W.pPr, W.rPr, W.ins)) is not None:
            place(ensure(last, W.pPr, W.rPr), insertion)
        existing_runs.prune(ensure(last, W.pPr, W.rPr))
        tracker.mark_paragraph(anchor, tag)
    else:
        tracker.mark_block(last, tag)


def _has_plain_mark(tracker: Tracker, paragraph: Element) -> bool:
    """Whether its mark holds no section break, and no tracked change but its insertion or this author's formatting."""
    if child(paragraph, W.pPr, W.sectPr) is not None:
        return False
    insertion = child(paragraph, W.pPr, W.rPr, W.ins)
    others = [mark for mark in _marks_on(paragraph) if mark is not insertion]
    return all(mark.tag in revisions.PROPERTY_CHANGES and tracker.is_own(mark) for mark in others)


def _marks_on(paragraph: Element) -> list[Element]:
    """The tracked changes of its properties and its paragraph mark."""
    properties = child(paragraph, W.pPr)
    return [] if properties is None else list(marks_in(properties))


class Deletions:
    """Give it the paragraphs in document order. `tag` is w:del or w:moveFrom."""

    def __init__(self, tracker: Tracker, tag: str = W.del_) -> None:
        self._tag = tag
        self._tracker = tracker
        self._gone: set[Element] = set()

    def is_gone(self, block: Element) -> bool:
        if block.tag == W.tbl:
            return all(child(row, W.trPr, W.del_) is not None for row in members(block, W.tr))
        return block in self._gone or (joins.mark_is_deleted(block) and joins.is_blank(block))

    def empty(self, paragraph: Element, spared: Collection[Element]) -> None:
        self._tracker.mark_content(paragraph, self._tag, spared)

    def delete(self, paragraph: Element, spared: Collection[Element]) -> int:
        """Returns how many content controls go with it."""
        self.empty(paragraph, spared)
        self._gone.add(paragraph)
        if (new_last := self._paragraph_to_end_with(paragraph)) is not None:
            for path in PROPERTY_PATHS:
                with changing(self._tracker, paragraph, *path) as properties:
                    replace_formatting(properties, map(duplicate, formatting_in(child(new_last, *path))))
            self._tracker.mark_paragraph(new_last, self._tag)
            return 0
        self._tracker.mark_paragraph(paragraph, self._tag)
        holder, controls = parent_of(paragraph), 0
        while holder.tag in structure.TRANSPARENT and all(map(self.is_gone, members(holder, W.p, W.tbl))):
            control = parent_of(holder) if holder.tag == W.sdtContent else holder
            self._tracker.mark_block(control, self._tag)
            holder, controls = parent_of(control), controls + 1
        return controls

    def _paragraph_to_end_with(self, paragraph: Element) -> Element | None:
        """The paragraph that is to be the last of the cell, story or control, if this one is the last now."""
        marks = _marks_on(paragraph)
        is_plain = all((mark.tag in revisions.PROPERTY_CHANGES) == self._tracker.is_own(mark) for mark in marks)
        if (
            not is_plain
            or joins.mark_is_deleted(paragraph)
            or next(paragraph.itersiblings(*joins.BLOCKS), None) is not None
        ):
            return None
        new_last = joins.adjacent_paragraph(paragraph, backwards=True)
        while new_last is not None and self.is_gone(new_last):
            new_last = joins.adjacent_paragraph(new_last, backwards=True)
        return new_last if child(new_last, W.pPr, W.sectPr) is None else None
