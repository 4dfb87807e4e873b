"""Marks paragraphs and tables as moved."""

from collections.abc import Sequence

from docrelay_docx.editing.text import existing_runs
from docrelay_docx.editing.tracking import tracked_blocks
from docrelay_docx.editing.tracking.tracker import Tracker
from docrelay_docx.wordml import structure
from docrelay_docx.wordml.elements import Element, W, child
from docrelay_docx.wordml.review.revisions import MOVE_RANGES
from docrelay_docx.wordml.text import joins


def mark_move(tracker: Tracker, old: Sequence[Element], moved: Sequence[Element]) -> None:
    """Both are neighbouring blocks that are in place, with the same text, and with ids and notes of their own."""
    name = tracker.new_move_name()
    mark_arrival(tracker, moved, name)
    mark_departure(tracker, old, name)


def mark_arrival(tracker: Tracker, moved: Sequence[Element], name: str) -> None:
    tracked_blocks.mark_added(tracker, moved, W.moveTo)
    _enclose(tracker, moved, W.moveToRangeStart, name)


def mark_departure(tracker: Tracker, old: Sequence[Element], name: str) -> str | None:
    """Returns why an empty paragraph has to stay there, if one does."""
    deletions = tracked_blocks.Deletions(tracker, W.moveFrom)
    going = set(old)
    reason = structure.reason_to_stay(old[-1], lambda block: block in going or deletions.is_gone(block))
    for block in old:
        if block.tag != W.p:
            tracker.mark_whole(block, W.moveFrom)
        elif block is old[-1] and reason:
            deletions.empty(block, ())
        else:
            deletions.delete(block, ())
    _enclose(tracker, old, W.moveFromRangeStart, name)
    return reason if old[-1].tag == W.p else None


def _enclose(tracker: Tracker, blocks: Sequence[Element], start_tag: str, name: str) -> None:
    """The range takes in every paragraph mark that moves, which at the end of a story is the one before the text."""
    start, end = tracker.new_move_range(start_tag, name)
    first, last = blocks[0], blocks[-1]
    mark = (W.pPr, W.rPr, MOVE_RANGES[start_tag])
    keeps_last_mark = last.tag == W.p and child(last, *mark) is None
    before = _paragraph_before(first)
    if keeps_last_mark and before is not None and child(before, *mark) is not None:
        before.append(start)
    elif first.tag == W.p and structure.has_content(first):
        existing_runs.prepend(first, [start])
    else:
        first.addprevious(start)
    if keeps_last_mark:
        last.append(end)
    else:
        last.addnext(end)


def _paragraph_before(block: Element) -> Element | None:
    """Past those whose deletion is pending."""
    before = joins.adjacent_paragraph(block, backwards=True)
    while before is not None and joins.mark_is_deleted(before) and joins.is_blank(before):
        before = joins.adjacent_paragraph(before, backwards=True)
    return before
