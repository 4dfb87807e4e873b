"""Makes the changes that a batch has collected, as tracked changes or outright."""

from collections import defaultdict
from collections.abc import Sequence
from functools import partial

from docrelay.errors import Code, DocrelayError, invalid
from docrelay_docx.editing import control_state, merged_cells, splices, tracked_blocks, tracked_splices
from docrelay_docx.editing.batch import Batch, Plan
from docrelay_docx.editing.removal import Removal
from docrelay_docx.editing.splices import Splice, Warn
from docrelay_docx.wordml import joins
from docrelay_docx.wordml.content import Content, ZoneKind
from docrelay_docx.wordml.document import Paragraph
from docrelay_docx.wordml.elements import W14, Element, W, child, duplicate, insert_after, parent_of

# A control of these kinds holds one value, so a new paragraph goes after it.
ONE_VALUE_CONTROLS = (W.text, W.date, W.dropDownList, W.comboBox, W.picture, W14.checkbox, W.dataBinding)
Planned = list[tuple[Paragraph, Plan]]


def apply(batch: Batch) -> None:
    """All but the batch's last steps."""
    planned = sorted(batch.plans.items(), key=lambda item: item[0].index)
    _require_consistent(batch, planned)
    # These two depend on the paragraph marks as they were.
    doomed = _doomed_paragraphs(batch, planned)
    followers = _followers_by_place(batch, planned)
    for row, new_rows in batch.new_rows.items():
        insert_after(row, new_rows)
        _mark_inserted(batch, new_rows)
    for paragraph, plan in planned:
        if paragraph.element in batch.document.unpaired_boxes:
            message = "Its text box has a copy for old versions of Word that differs, and was left as it is."
            batch.warn("FALLBACK_NOT_EDITED", message, paragraph.index)
        for copy in (paragraph, *paragraph.copies):
            _change_text(batch, copy, plan)
    for place, blocks in followers.items():
        insert_after(place, blocks)
        _mark_inserted(batch, blocks)
    if batch.opening:
        batch.document.body[:0] = batch.opening
        _mark_inserted(batch, batch.opening)
    if doomed or batch.doomed_rows:
        _delete(batch, doomed)
    if batch.tracker:
        batch.tracker.finish()


def _require_consistent(batch: Batch, planned: Planned) -> None:
    for paragraph, plan in planned:
        if (plan.splices or plan.followers) and batch.goes_with_another(paragraph):
            raise invalid(f"Paragraph {paragraph.index} is changed, but goes with a paragraph or row that is deleted.")


def _doomed_paragraphs(batch: Batch, planned: Planned) -> dict[Paragraph, bool]:
    """In order, each with whether it must keep its mark for the sake of text that is being joined to it."""
    doomed = [copy for paragraph, plan in planned if plan.deleted for copy in (paragraph, *paragraph.copies)]
    elements = {paragraph.element for paragraph in doomed}

    def holds_a_join(element: Element) -> bool:
        if joins.mark_is_deleted(element):
            return False
        return any(other not in elements and not joins.is_blank(other) for other in joins.joined_with(element))

    return {paragraph: holds_a_join(paragraph.element) for paragraph in doomed}


def _followers_by_place(batch: Batch, planned: Planned) -> dict[Element, list[Element]]:
    followers: dict[Element, list[Element]] = defaultdict(list)
    for paragraph, plan in planned:
        for copy in (paragraph, *paragraph.copies) if plan.followers else ():
            group = joins.joined_with(place := copy.element)
            position = group.index(place)
            if place is not group[-1] and any(not joins.is_blank(other) for other in group[: position + 1]):
                place = group[-1]
                if any(not joins.is_blank(other) for other in group[position + 1 :]):
                    message = "A tracked change joins it to the next paragraph, so the new content follows both."
                    batch.warn("AFTER_JOINED_PARAGRAPH", message, paragraph.index)
            followers[_outside_controls(place)] += (
                plan.followers if copy is paragraph else map(duplicate, plan.followers)
            )
    return followers


def _outside_controls(paragraph: Element) -> Element:
    point = paragraph
    while (holder := parent_of(point)).tag == W.sdtContent and next(point.itersiblings(W.p, W.tbl), None) is None:
        control = parent_of(holder)
        if all(child(control, W.sdtPr, kind) is None for kind in ONE_VALUE_CONTROLS):
            break
        point = control
    return point


def _mark_inserted(batch: Batch, blocks: Sequence[Element]) -> None:
    if batch.tracker:
        tracked_blocks.mark_inserted(batch.tracker, blocks)


def _change_text(batch: Batch, paragraph: Paragraph, plan: Plan) -> None:
    for step in plan.preparations:
        step(paragraph)
    if plan.splices:
        expected = splices.spliced(paragraph.text, plan.splices)
        _splice(batch, paragraph, plan.splices)
        if paragraph.read().text != expected:
            message = f"Paragraph {paragraph.index} is built so that its new text would not show as asked."
            raise DocrelayError(
                Code.UNSUPPORTED_EDIT, f"{message} Nothing was written. Delete it and insert a new one."
            )
    if plan.preparations or plan.splices or plan.deleted:
        batch.annotations.renumber_copies(paragraph.element)


def _splice(batch: Batch, paragraph: Paragraph, changes: list[Splice]) -> None:
    warn = partial(batch.warn, index=paragraph.index)
    make = partial(tracked_splices.apply, batch.tracker) if batch.tracker else splices.apply
    touched = dict.fromkeys(paragraph.element.iterancestors(W.sdt))
    content = paragraph.read()
    unchanged_to = len(content.text) + 1
    for change in splices.in_safe_order(changes):
        if change.end >= unchanged_to or (content.zones and unchanged_to <= len(content.text)):
            content = paragraph.read()
        start, end = change.match or (change.start, change.end)
        for zone in content.zones:
            if zone.kind is ZoneKind.CONTROL and zone.element is not None and zone.start < end and start < zone.end:
                touched[zone.element] = None
        if not batch.tracker:
            _warn_of_attribution(content, change, warn)
        make(paragraph.element, content, change, warn)
        unchanged_to = change.start
    for control in touched:
        batch.afterwards(partial(control_state.follow_edit, batch.document, control, batch.tracker, warn))


def _warn_of_attribution(content: Content, change: Splice, warn: Warn) -> None:
    for piece in content.pieces_in(change.start - (change.start == change.end), change.end):
        for insertion in piece.node.iterancestors(W.ins, W.moveTo):
            message = f"Changed a pending insertion by {insertion.get(W.author)}, untracked, so it reads as theirs."
            warn("INSERTION_EDITED", message)


def _delete(batch: Batch, doomed: dict[Paragraph, bool]) -> None:
    for row in batch.doomed_rows:
        merged_cells.hand_down(row, batch.doomed_rows, batch.tracker)
    elements = [*(paragraph.element for paragraph in doomed), *batch.doomed_rows]
    removal = Removal(batch.document, elements, batch.warn, batch.tracker)
    for paragraph, holds_a_join in doomed.items():
        removal.delete(paragraph, holds_a_join)
    for row, paragraphs in batch.doomed_rows.items():
        for paragraph in paragraphs:
            if row in paragraph.element.iterancestors(W.tr):
                removal.name_losses(paragraph, "row")
        removal.delete_row(row)
    removal.finish()
    for element in elements if batch.tracker else ():
        batch.annotations.renumber_copies(element)
