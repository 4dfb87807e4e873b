"""move_paragraphs."""

from docrelay.errors import Code, DocrelayError, invalid
from docrelay.v1 import docx_edit_pb2 as pb
from docrelay_docx.editing.batch import Batch
from docrelay_docx.editing.paragraphs import places, ranges
from docrelay_docx.editing.paragraphs.moves import Move
from docrelay_docx.editing.paragraphs.places import Place, Side
from docrelay_docx.editing.removal import NOTE_NUMBERS
from docrelay_docx.operations.handlers import placing
from docrelay_docx.wordml import structure
from docrelay_docx.wordml.document import Paragraph
from docrelay_docx.wordml.elements import Element, W
from docrelay_docx.wordml.review.revisions import RANGE_ENDS
from docrelay_docx.wordml.text import joins
from docrelay_runtime.warning_codes import WarningCode


def move_paragraphs(batch: Batch, edit: pb.MoveParagraphs, result: pb.OperationResult) -> None:
    chosen = _chosen(batch, edit)
    place = placing.place_of(batch, edit.after, edit.where)
    first, last = chosen[0], chosen[-1]
    copies = zip((first, *first.copies), (last, *last.copies), strict=False)
    moves = [_move(batch, *ends) for ends in copies]
    _require_movable(batch, moves[0], chosen)
    if not _leads_elsewhere(batch, moves[0], place, edit):
        return
    batch.move(place, moves[: 1 + len(place.paragraph.copies if place.paragraph else ())])
    for paragraph in chosen:
        result.changes.add(index=paragraph.index, before=paragraph.text, after=paragraph.text)
    result.count = len(chosen)
    placing.warn_if_parted(batch, chosen)


def _chosen(batch: Batch, edit: pb.MoveParagraphs) -> list[Paragraph]:
    asked = ranges.paragraphs_between(batch.document, edit.index, edit.through if edit.HasField("through") else None)
    # Text can stand without its heading, but a run-in heading alone would run into whatever it landed before.
    first, last = asked[0], places.run_in_edge(asked[-1])
    if last is not asked[-1]:
        message = f"A run-in heading and its text show as one, so paragraphs {first.index} to {last.index} moved."
        batch.warn(WarningCode.RUN_IN_HEADING, message, edit.index)
    return ranges.paragraphs_between(batch.document, first.index, last.index)


def _move(batch: Batch, first: Paragraph, last: Paragraph) -> Move:
    ends = ranges.whole_blocks(first.element, last.element)
    if ends is None:
        raise invalid(
            f"Paragraphs {first.index} to {last.index} run across the edge of a cell, note, text box or content "
            "control. Stay within one, or take in the whole table or control."
        )
    return Move(batch.document, *ends, batch.tracker, batch.warnings_about(first.index))


def _require_movable(batch: Batch, move: Move, chosen: list[Paragraph]) -> None:
    for paragraph in chosen:
        if batch.is_deleted(paragraph) or batch.is_moved(paragraph.element):
            raise invalid(f"Another operation deletes or moves paragraph {paragraph.index}. Keep one of the two.")
    if obstacle := _obstacle(batch, move, chosen[0]):
        raise DocrelayError(Code.UNSUPPORTED_EDIT, f"These paragraphs cannot move: {obstacle}.")


def _obstacle(batch: Batch, move: Move, first: Paragraph) -> str | None:
    def holds(*tags: str) -> bool:
        return next(move.inside(*tags), None) is not None

    if holds(W.sectPr):
        return "one holds a section break, which sets the pages of the text before it. Move those on each side of it"
    if holds(*NOTE_NUMBERS):
        return "one holds its note's number, which must come first"
    marks = set(move.inside(W.fldChar))
    fields = filter(None, map(batch.document.walk.fields.get, marks))
    if not all(marks.issuperset(field.marks) for field in fields):
        return "they hold part of a field that goes on, such as a table of contents. Take in all of it"
    if first.surroundings.removed or _is_being_joined(move.blocks[0], move.blocks[-1]):
        return "a pending change deletes them, or joins them to a neighbour. Accept or reject it first"
    if batch.tracking and holds(W.moveFrom, W.moveTo, *RANGE_ENDS):
        return "they hold a pending move, or a control whose change is pending. Accept or reject it first"
    return None


def _is_being_joined(start: Element, end: Element) -> bool:
    group = joins.joined_with(start) if start.tag == W.p else [start]
    return joins.mark_is_deleted(end) or not all(map(joins.is_blank, group[: group.index(start)]))


def _leads_elsewhere(batch: Batch, move: Move, place: Place, edit: pb.MoveParagraphs) -> bool:
    """False if the paragraphs are there already."""
    start, end = move.blocks[0], move.blocks[-1]
    container, target = batch.document.body, None
    if place.paragraph:
        target = places.block_beside(place.paragraph.element, place.side, batch.warnings_about(edit.after))
        container = structure.container_of(target)
        if not set(move.blocks).isdisjoint((target, *target.iterancestors())):
            raise invalid(f"after ({edit.after}) lies among the paragraphs to move, which cannot move into themselves.")
    if container is not structure.container_of(start):
        raise invalid(
            f"Paragraphs cannot move into or out of a cell, note, text box or header, as from {edit.index} to "
            f"{edit.after}. To follow a table, give where: after_table."
        )
    if place.side is Side.BEFORE:
        return structure.neighbour(end) is not target
    return structure.neighbour(start, backwards=True) is not target
