"""Puts a batch's new and moved blocks in their places."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from docrelay_docx.building.paragraphs import new_paragraph
from docrelay_docx.editing.batch import Addition, Batch, Plan
from docrelay_docx.editing.paragraphs import places
from docrelay_docx.editing.paragraphs.places import Side
from docrelay_docx.editing.text import existing_runs
from docrelay_docx.editing.tracking import tracked_blocks
from docrelay_docx.wordml import structure
from docrelay_docx.wordml.document import Paragraph
from docrelay_docx.wordml.elements import Element, W, detach, duplicate, new

# By the block that they stand next to, and whether they come before it.
Additions = dict[tuple[Element, bool], list[Addition]]


def by_neighbour(batch: Batch, planned: Iterable[tuple[Paragraph, Plan]]) -> Additions:
    """It depends on the paragraph marks as they were, so ask before anything changes."""
    found: Additions = defaultdict(list)
    for paragraph, plan in planned:
        warnings = batch.warnings_about(paragraph.index)
        for addition in plan.followers:
            for number, copy in enumerate((paragraph, *paragraph.copies)):
                neighbour = places.block_beside(copy.element, addition.side, warnings)
                found[neighbour, addition.side is Side.BEFORE].append(_for_copy(addition, number))
    return found


def _for_copy(addition: Addition, number: int) -> Addition:
    """Number 0 is the paragraph itself, and the others are in a text box's fallback."""
    blocks = list(map(duplicate, addition.blocks)) if number else addition.blocks
    return Addition(addition.side, blocks, addition.moves[number : number + 1])


def put_all(batch: Batch, additions: Additions) -> None:
    """What is added beside a moved block comes last, when that block is in its new place."""
    cursor = new(W.proofErr)  # marks a place among the blocks, without being one
    if batch.opening:
        batch.document.body.insert(0, cursor)
        _put(batch, cursor, batch.opening)
    for neighbour, before in sorted(additions, key=lambda key: batch.is_moved(key[0])):
        places.put_beside(neighbour, cursor, before)
        _put(batch, cursor, additions[neighbour, before])


def _blocks(addition: Addition) -> list[Element]:
    return addition.moves[0].blocks if addition.moves else addition.blocks


def _put(batch: Batch, cursor: Element, additions: list[Addition]) -> None:
    for addition in additions:
        if not (blocks := _blocks(addition)):
            continue
        if _is_table(blocks[0]) and _is_table(structure.neighbour(cursor, backwards=True)):
            _put_new(batch, cursor, [new_paragraph()])  # Word joins tables that touch
        if addition.moves:
            existing_runs.insert_before(cursor, blocks)
            addition.moves[0].arrive()
        else:
            _put_new(batch, cursor, blocks)
    if _is_table(structure.neighbour(cursor, backwards=True)):
        following = structure.neighbour(cursor)
        if following is None or _is_table(following):
            _put_new(batch, cursor, [new_paragraph()])
    detach(cursor)


def _is_table(block: Element | None) -> bool:
    return block is not None and block.tag == W.tbl


def _put_new(batch: Batch, cursor: Element, blocks: Sequence[Element]) -> None:
    existing_runs.insert_before(cursor, blocks)
    if batch.tracker:
        tracked_blocks.mark_inserted(batch.tracker, blocks)
