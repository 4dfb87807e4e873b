"""Makes the changes that a batch has collected, as tracked changes or outright."""

from collections.abc import Iterator
from functools import partial

from docrelay.errors import Code, DocrelayError, invalid
from docrelay_docx.building import notes
from docrelay_docx.building.widths import grid
from docrelay_docx.editing import additions, control_state, markup, mirrored_links, relationships
from docrelay_docx.editing.batch import Batch, Plan
from docrelay_docx.editing.paragraphs.places import Side
from docrelay_docx.editing.removal import Removal
from docrelay_docx.editing.tables import columns, merged_cells
from docrelay_docx.editing.text import replacements
from docrelay_docx.editing.text.paragraph_warnings import ParagraphWarnings
from docrelay_docx.editing.text.replacements import Replacement
from docrelay_docx.editing.tracking import tracked_blocks, tracked_replacements
from docrelay_docx.wordml.document import NOTE_OF_REFERENCE, Paragraph
from docrelay_docx.wordml.elements import Element, W, insert_after
from docrelay_docx.wordml.lists.numbering import Numbering
from docrelay_docx.wordml.objects import DRAWINGS
from docrelay_docx.wordml.text import joins
from docrelay_docx.wordml.text.content import Content, ZoneKind
from docrelay_runtime.warning_codes import WarningCode

Planned = list[tuple[Paragraph, Plan]]


def apply(batch: Batch) -> None:
    """All but the batch's last steps."""
    planned = sorted(batch.plans.items(), key=lambda item: item[0].index)
    _require_consistent(batch, planned)
    _warn_of_bare_labels(batch, planned)
    # These two depend on the paragraph marks as they were.
    deleted = _deleted_paragraphs(planned)
    added = additions.by_neighbour(batch, planned)
    cites_notes = _cites_notes(batch, planned)
    for move in batch.moves:
        move.leave_stand_in()
    for row, new_rows in batch.new_rows.items():
        insert_after(row, new_rows)
        if batch.tracker:
            tracked_blocks.mark_inserted(batch.tracker, new_rows)
    for paragraph, plan in planned:
        if paragraph.element in batch.document.unpaired_boxes:
            message = "Its text box has a copy for old versions of Word that differs, and was left as it is."
            batch.warn(WarningCode.FALLBACK_NOT_EDITED, message, paragraph.index)
        for copy in (paragraph, *paragraph.copies):
            _change_text(batch, copy, plan)
    for table, column_plan in batch.columns.items():
        columns.reshape(batch, table, column_plan)
    additions.put_all(batch, added)
    _remove(batch, deleted)
    if batch.tracker:
        batch.tracker.finish()
    if cites_notes:
        notes.put_in_order(batch.document.story_roots())
    relationships.forget_unused(batch.document, batch.old_relationships)


def _require_consistent(batch: Batch, planned: Planned) -> None:
    for paragraph, plan in planned:
        beside_it = any(addition.side is not Side.AFTER_TABLE for addition in plan.followers)
        if (plan.replacements or beside_it) and batch.goes_with_another(paragraph):
            raise invalid(f"Paragraph {paragraph.index} is changed, but goes with something else that is deleted.")
        if any(addition.moves for addition in plan.followers) and batch.is_moved(paragraph.element):
            raise invalid(f"Paragraph {paragraph.index} is moved, so nothing can move beside it in the same call.")


def _cites_notes(batch: Batch, planned: Planned) -> bool:
    """Whether a note's reference is added or moved."""
    blocks = [block for move in batch.moves for block in move.blocks]
    blocks += (block for addition in batch.opening for block in addition.blocks)
    for _, plan in planned:
        blocks += (block for addition in plan.followers for block in addition.blocks)
        blocks += (item.model for item in plan.markups)
    return any(next(block.iter(*NOTE_OF_REFERENCE), None) is not None for block in blocks)


def _warn_of_bare_labels(batch: Batch, planned: Planned) -> None:
    emptied = [paragraph for paragraph, plan in planned if _is_emptied(paragraph, plan)]
    labels = Numbering(batch.document).labels() if emptied else {}
    for paragraph in emptied:
        if (label := labels.get(paragraph.element)) and label.text:
            message = f"It has no text left, but still shows {label.text!r}. delete_paragraph removes a list item."
            batch.warn(WarningCode.LABEL_LEFT, message, paragraph.index)


def _is_emptied(paragraph: Paragraph, plan: Plan) -> bool:
    if plan.deleted or not plan.replacements or replacements.replaced(paragraph.text, plan.replacements).strip():
        return False
    return not any(item.tag in DRAWINGS for item in paragraph.content.objects)


def _deleted_paragraphs(planned: Planned) -> dict[Paragraph, bool]:
    """In order, each with whether it must keep its mark for the sake of text that is being joined to it."""
    deleted: list[Paragraph] = []
    for paragraph, plan in planned:
        if plan.deleted:
            deleted += [paragraph, *paragraph.copies]
    elements = {paragraph.element for paragraph in deleted}

    def holds_a_join(element: Element) -> bool:
        if joins.mark_is_deleted(element):
            return False
        return any(other not in elements and not joins.is_blank(other) for other in joins.joined_with(element))

    return {paragraph: holds_a_join(paragraph.element) for paragraph in deleted}


def _change_text(batch: Batch, paragraph: Paragraph, plan: Plan) -> None:
    for step in plan.preparations:
        step(paragraph)
    if plan.replacements or plan.markups:
        expected = replacements.replaced(paragraph.text, plan.replacements)
        old_links = _replace(batch, paragraph, plan.replacements)
        content = paragraph.read()
        if content.text != expected:
            message = f"Paragraph {paragraph.index} is built so that its new text would not show as asked."
            raise DocrelayError(
                Code.UNSUPPORTED_EDIT, f"{message} Nothing was written. Delete it and insert a new one."
            )
        if plan.markups:
            markup.apply(batch, paragraph, plan)
            content = paragraph.read()
        mirrored_links.follow_text(batch, paragraph, old_links, content)
    if plan.preparations or plan.replacements or plan.markups or plan.deleted:
        batch.annotations.renumber_copies(paragraph.element)


def _replace(batch: Batch, paragraph: Paragraph, changes: list[Replacement]) -> list[mirrored_links.ShownLink]:
    """Returns the paragraph's links as they were."""
    warnings = batch.warnings_about(paragraph.index)
    controls = dict.fromkeys(paragraph.element.iterancestors(W.sdt))
    content = paragraph.read()
    old_links = list(mirrored_links.links_in(paragraph, content))
    previous: Replacement | None = None
    for change in replacements.in_safe_order(changes):
        # Reading again is slow, and what lies before the last change is as it was unless a zone reaches into it.
        if previous and (change.end >= previous.start or content.zones):
            content = paragraph.read()
        controls.update(dict.fromkeys(_controls_touched(content, change)))
        if batch.tracker:
            tracked_replacements.apply(batch.tracker, paragraph.element, content, change, warnings)
        else:
            _warn_of_attribution(content, change, warnings)
            replacements.apply(paragraph.element, content, change, warnings)
        previous = change
    for control in controls:
        batch.afterwards(partial(control_state.follow_edit, batch.document, control, batch.tracker, warnings))
    return old_links


def _controls_touched(content: Content, change: Replacement) -> Iterator[Element]:
    start, end = change.match or (change.start, change.end)
    for zone in content.zones:
        if zone.kind is ZoneKind.CONTROL and zone.element is not None and zone.start < end and start < zone.end:
            yield zone.element


def _warn_of_attribution(content: Content, change: Replacement, warnings: ParagraphWarnings) -> None:
    start = change.start - 1 if change.is_insertion else change.start  # new text joins the text before it
    for piece in content.pieces_in(start, change.end):
        for insertion in piece.node.iterancestors(W.ins, W.moveTo):
            message = f"Changed a pending insertion by {insertion.get(W.author)}, untracked, so it reads as theirs."
            warnings.add(WarningCode.INSERTION_EDITED, message)


def _remove(batch: Batch, deleted: dict[Paragraph, bool]) -> None:
    """What ends a story goes last, since that depends on what is left before it."""
    for move in batch.moves:
        if not move.ends_story:
            move.depart()
    if deleted or batch.deleted_rows or batch.deleted_cells:
        _delete(batch, deleted)
    for move in batch.moves:
        if move.ends_story:
            move.depart()


def _delete(batch: Batch, deleted: dict[Paragraph, bool]) -> None:
    for row in batch.deleted_rows:
        merged_cells.hand_down(batch.document, row, batch.deleted_rows, batch.tracker)
    elements = [*(paragraph.element for paragraph in deleted), *batch.deleted_rows, *batch.deleted_cells]
    removal = Removal(batch.document, elements, batch.warnings, batch.tracker)
    for row, paragraphs in batch.deleted_rows.items():
        for paragraph in paragraphs:
            if row in paragraph.element.iterancestors(W.tr):
                removal.name_losses(paragraph, "row")
        removal.delete_from_table(row)
    _delete_columns(batch, removal)
    for paragraph, holds_a_join in deleted.items():
        removal.delete(paragraph, holds_a_join)
    removal.finish()
    if batch.tracker:
        for element in elements:
            batch.annotations.renumber_copies(element)


def _delete_columns(batch: Batch, removal: Removal) -> None:
    for table, plan in batch.columns.items():
        if plan.deleted and not batch.tracker:
            grid.close_up(table, batch.deleted_cells)
    for cell, paragraphs in batch.deleted_cells.items():
        for paragraph in paragraphs:
            removal.name_losses(paragraph, "column")
        removal.delete_from_table(cell)
