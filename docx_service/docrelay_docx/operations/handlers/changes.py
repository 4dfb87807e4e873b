"""accept_changes and reject_changes."""

from functools import partial

from docrelay.errors import Code, DocrelayError, invalid
from docrelay.v1 import docx_edit_pb2 as pb
from docrelay.v1 import docx_read_pb2 as kinds
from docrelay_docx.editing import control_state, relationships
from docrelay_docx.editing.batch import Batch
from docrelay_docx.editing.text import existing_runs
from docrelay_docx.editing.tracking.resolution import Resolution
from docrelay_docx.wordml.elements import Element, W
from docrelay_docx.wordml.review.changes import Change, roots_with_changes
from docrelay_docx.wordml.review.revisions import ADDING, PROPERTY_CHANGES, REMOVING, WRAPPERS, marks_in, subject_of
from docrelay_runtime.warning_codes import WarningCode

# The decision is noted on the marks, so that it also holds for the halves of one that another operation splits.
DECISION = "decision"
ACCEPT, REJECT = "accept", "reject"
ADDED = {
    kinds.CHANGE_KIND_INSERTION,
    kinds.CHANGE_KIND_MOVE_TO,
    kinds.CHANGE_KIND_ROW_INSERTION,
    kinds.CHANGE_KIND_CELL_INSERTION,
}
REMOVED = {
    kinds.CHANGE_KIND_DELETION,
    kinds.CHANGE_KIND_MOVE_FROM,
    kinds.CHANGE_KIND_ROW_DELETION,
    kinds.CHANGE_KIND_CELL_DELETION,
}
MOST_CANDIDATES = 20


def accept_changes(batch: Batch, edit: pb.AcceptChanges, result: pb.OperationResult) -> None:
    _decide(batch, edit, result, ACCEPT)


def reject_changes(batch: Batch, edit: pb.RejectChanges, result: pb.OperationResult) -> None:
    _decide(batch, edit, result, REJECT)


def _decide(batch: Batch, edit: pb.AcceptChanges | pb.RejectChanges, result: pb.OperationResult, decision: str) -> None:
    chosen = _chosen(batch, edit)
    if not chosen:
        batch.warn(WarningCode.NO_TRACKED_CHANGES, f"The file has no tracked changes to {decision}.")
        return
    for change in chosen:
        batch.claim(f"the tracked change {change.id}", decision)
        for mark in change.marks:
            mark.set(DECISION, decision)
        text = "".join(change.texts)
        goes = change.kind in (REMOVED if decision == ACCEPT else ADDED)
        comes = change.kind in (ADDED if decision == ACCEPT else REMOVED)
        result.changes.add(index=change.index, before="" if comes else text, after="" if goes else text)
    _require_no_edit_inside(batch, chosen, decision)
    # Formatting moves no text, so it is settled at once, and the call's own formatting builds on the outcome.
    formats = (mark for change in chosen for mark in change.marks if mark.tag in PROPERTY_CHANGES)
    Resolution([]).resolve(dict.fromkeys(formats, decision == ACCEPT))
    result.count = len(chosen)
    if not batch.decided:
        batch.afterwards(partial(_carry_out, batch))
    batch.decided += chosen


def _chosen(batch: Batch, edit: pb.AcceptChanges | pb.RejectChanges) -> list[Change]:
    chosen = batch.changes
    if edit.HasField("ids"):
        by_id = {change.id: change for change in chosen}
        if not edit.ids.values:
            raise invalid("ids is empty. Leave it out to take every change.")
        if unknown := [wanted for wanted in edit.ids.values if wanted not in by_id]:
            message = f"There is no tracked change with the id {unknown[0]!r}. docx_read with mode changes lists them."
            raise DocrelayError(Code.NO_MATCH, message, {"candidates": list(by_id)[:MOST_CANDIDATES]})
        chosen = [by_id[wanted] for wanted in edit.ids.values]
    if edit.HasField("author"):
        authors = sorted({change.author for change in chosen})
        if edit.HasField("ids") and authors != [edit.author]:
            raise invalid(f"Not all of those changes are by {edit.author!r}. Give ids or author.")
        if edit.author not in authors:
            known = f"They are by {', '.join(map(repr, authors))}." if authors else "The file has none."
            message = f"No tracked change is by {edit.author!r}. {known}"
            raise DocrelayError(Code.NO_MATCH, message, {"candidates": authors})
        chosen = [change for change in chosen if change.author == edit.author]
    return list(dict.fromkeys(whole for change in chosen for whole in (change, *change.partners)))


def _require_no_edit_inside(batch: Batch, chosen: list[Change], decision: str) -> None:
    """New text in what goes would be lost with it, or be left without its sentence."""
    going = ADDING if decision == REJECT else REMOVING
    subjects = {subject_of(mark): change for change in chosen for mark in change.marks if mark.tag in going}

    def refuse_if_going(node: Element, index: int) -> None:
        for holder in node.iterancestors(*WRAPPERS, W.tr, W.tc):
            if holder in subjects:
                message = f"Another operation changes paragraph {index} inside the change {subjects[holder].id}."
                raise invalid(f"{message} Make the edit in a call of its own, afterwards.")

    if not subjects:
        return
    for paragraph, plan in batch.plans.items():
        if plan.replacements or plan.markups or plan.followers:
            refuse_if_going(paragraph.element, paragraph.index)
        for replacement in plan.replacements:
            reach = 1 if replacement.is_insertion else 0  # new text joins the text on either side
            for piece in paragraph.content.pieces_in(replacement.start - reach, replacement.end + reach):
                refuse_if_going(piece.node, paragraph.index)


def _carry_out(batch: Batch) -> None:
    document = batch.document
    roots = list(dict.fromkeys([*document.story_roots(), *roots_with_changes(document)]))
    decisions = {mark: mark.get(DECISION) == ACCEPT for root in roots for mark in marks_in(root) if mark.get(DECISION)}
    if not decisions:
        return
    rejected = (mark for mark, accepted in decisions.items() if not accepted and mark.tag in ADDING | REMOVING)
    controls = dict.fromkeys(control for mark in rejected for control in mark.iterancestors(W.sdt))
    resolution = Resolution(roots)
    in_use = relationships.in_use(document)
    resolution.resolve(decisions)
    relationships.forget_unused(document, in_use)
    for mark in [node for root in roots for node in root.xpath(f"//*[@{DECISION}]")]:
        del mark.attrib[DECISION]  # a copy, among the old properties of a new formatting change
    for control in controls:
        if existing_runs.top_of(control) in roots:
            control_state.follow_rejection(document, control, batch.warnings_about(None))
    resolution.report(batch.warnings)
