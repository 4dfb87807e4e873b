"""Keeps a vertically merged cell, and its content, when the row that it starts in is deleted."""

from collections.abc import Container

from docrelay.errors import Code, DocrelayError
from docrelay_docx.editing import tracked_blocks
from docrelay_docx.editing.tracker import Tracker, changing
from docrelay_docx.wordml import joins, runs, structure, tables
from docrelay_docx.wordml.elements import W14, Element, W, child, detach, duplicate, new, put
from docrelay_docx.wordml.revisions import RANGE_MARKS

# These have ids or parts of their own, so they can move but cannot be there twice.
SINGULAR = W.all("footnoteReference endnoteReference drawing object pict")


def hand_down(row: Element, doomed: Container[Element], tracker: Tracker | None) -> None:
    for cell, below in (merge for own in tables.rows_in(row) for merge in tables.merged_below(own)):
        heir = next((other for other in below if not _is_going(other, doomed)), None)
        if heir is None:
            continue
        with changing(tracker, heir, W.tcPr) as properties:
            put(properties, new(W.vMerge, val="restart"))
        blocks = list(cell.iterchildren(*joins.BLOCKS))
        if not any(map(structure.has_content, cell.iter(W.p))):
            continue
        own = list(heir.iterchildren(*joins.BLOCKS))
        is_blank = len(own) == 1 and own[0].tag == W.p and all(node.tag == W.pPr for node in own[0])
        heir[1:1] = blocks = list(map(_copy, blocks)) if tracker else blocks
        if tracker:
            tracked_blocks.mark_inserted(tracker, blocks)
            if is_blank:
                tracked_blocks.Deletions(tracker).delete(own[0], ())
        else:
            cell.append(new(W.p))
            if is_blank:
                detach(own[0])


def _is_going(cell: Element, doomed: Container[Element]) -> bool:
    holders = cell.iterancestors(W.tr, W.sdt)
    return any(holder in doomed or child(holder, W.trPr, W.del_) is not None for holder in holders)


def _copy(block: Element) -> Element:
    if next(block.iter(*SINGULAR), None) is not None:
        message = "A row to delete starts a merged cell with a picture or note, whose move cannot be tracked."
        raise DocrelayError(Code.UNSUPPORTED_EDIT, f"{message} Delete it with track_changes false.")
    copy = duplicate(block)
    for node in list(copy.iter(*RANGE_MARKS, W.commentReference, W.id)):
        runs.remove_from_run(node)
    for node in copy.iter(W.p, W.tr):
        node.attrib.pop(W14.paraId, None)
    return copy
