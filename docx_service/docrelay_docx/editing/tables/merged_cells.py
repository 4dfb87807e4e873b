"""Keeps a vertically merged cell, and its content, when the row that it starts in is deleted."""

from collections.abc import Container

from docrelay.errors import Code, DocrelayError
from docrelay_docx.building.copying.copies import copy_within
from docrelay_docx.building.paragraphs import new_paragraph
from docrelay_docx.editing.tracking import tracked_blocks
from docrelay_docx.editing.tracking.tracker import Tracker, changing
from docrelay_docx.wordml import structure, tables
from docrelay_docx.wordml.document import Document
from docrelay_docx.wordml.elements import Element, W, child, detach, new, put
from docrelay_docx.wordml.text import joins

# These have ids or parts of their own, so they can move but cannot be there twice.
SINGULAR = W.all("footnoteReference endnoteReference drawing object pict")


def hand_down(document: Document, row: Element, deleted: Container[Element], tracker: Tracker | None) -> None:
    """`row` may also be the content control around rows."""
    for own_row in tables.rows_in(row):
        for cell, below in tables.merged_below(own_row):
            remaining = [other for other in below if not _is_going(other, deleted)]
            if remaining:
                _move_down(document, cell, remaining[0], tracker)


def _move_down(document: Document, cell: Element, new_top: Element, tracker: Tracker | None) -> None:
    with changing(tracker, new_top, W.tcPr) as properties:
        put(properties, new(W.vMerge, val="restart"))
    if not any(map(structure.has_content, cell.iter(W.p))):
        return
    blank = _only_blank_paragraph(new_top)
    blocks = list(cell.iterchildren(*joins.BLOCKS))
    if tracker:
        copies = _copies(document, blocks)
        new_top[1:1] = copies
        tracked_blocks.mark_inserted(tracker, copies)
        if blank is not None:
            tracked_blocks.Deletions(tracker).delete(blank, ())
    else:
        new_top[1:1] = blocks
        cell.append(new_paragraph())
        if blank is not None:
            detach(blank)


def _only_blank_paragraph(cell: Element) -> Element | None:
    blocks = list(cell.iterchildren(*joins.BLOCKS))
    is_blank = len(blocks) == 1 and blocks[0].tag == W.p and all(node.tag == W.pPr for node in blocks[0])
    return blocks[0] if is_blank else None


def _is_going(cell: Element, deleted: Container[Element]) -> bool:
    holders = cell.iterancestors(W.tr, W.sdt)
    return any(holder in deleted or child(holder, W.trPr, W.del_) is not None for holder in holders)


def _copies(document: Document, blocks: list[Element]) -> list[Element]:
    if any(next(block.iter(*SINGULAR), None) is not None for block in blocks):
        message = "A row to delete starts a merged cell with a picture or note, whose move cannot be tracked."
        raise DocrelayError(Code.UNSUPPORTED_EDIT, f"{message} Delete it with track_changes false.")
    return list(copy_within(document, blocks, keep_changes=True).holder)
