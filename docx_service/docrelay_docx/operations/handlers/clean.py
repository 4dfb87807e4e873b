"""clean."""

import re
from collections import defaultdict

from docrelay.errors import Code, DocrelayError
from docrelay.v1 import docx_edit_pb2 as pb
from docrelay_docx.building.copying.field_codes import fields_matching
from docrelay_docx.editing import controls
from docrelay_docx.editing.batch import Batch
from docrelay_docx.editing.cleaning import survey
from docrelay_docx.editing.cleaning.trace import Trace
from docrelay_docx.wordml.document import Document
from docrelay_docx.wordml.elements import Element, W, detach
from docrelay_docx.wordml.review.changes import roots_with_changes
from docrelay_docx.wordml.review.revisions import author_of, marks_in
from docrelay_runtime.warning_codes import WarningCode
from docrelay_runtime.warnings import listed, shortened

# Word would replace their text with an error, or with nothing.
SHOWS_A_REMOVED_PROPERTY = re.compile(
    r"\s*(AUTHOR|LASTSAVEDBY|CREATEDATE|PRINTDATE|DOCVARIABLE|DOCPROPERTY(?!\s+\"?(Title|Subject|Keywords)\b))\b",
    re.IGNORECASE,
)
MOST_VALUES_NAMED = 5


def clean(batch: Batch, edit: pb.Clean, result: pb.OperationResult) -> None:
    batch.claim("whether clean keeps tracked changes", edit.keep_changes)
    if not batch.is_first("cleaning"):
        return
    document = batch.document
    if not edit.keep_changes:
        _require_no_changes(document)
    traces = list(survey.stored_traces(document.package))
    bound = _bound_controls(document)
    for remove in dict.fromkeys(trace.remove for trace in traces if trace.remove):
        remove()
    for name, value in survey.distinct(trace for trace in traces if trace.remove):
        result.changes.add(before=f"{name}: {value}")
    result.count = len(result.changes)
    staying = [trace for trace in traces if not trace.remove]
    _name_what_stays(batch, [*staying, *_keep_shown_text(document, bound), *survey.content_traces(document)])


def _require_no_changes(document: Document) -> None:
    roots = (root for root in roots_with_changes(document) if root.tag != W.comments)
    if marks := [mark for root in roots for mark in marks_in(root)]:
        authors = listed(dict.fromkeys(filter(None, map(author_of, marks)))) or "nobody named"
        raise DocrelayError(
            Code.UNSUPPORTED_EDIT,
            f"Tracked changes by {authors} would remain, and show what the text was. Add accept_changes or "
            "reject_changes, and make this call's own edits with track_changes false; or set keep_changes.",
        )


def _bound_controls(document: Document) -> list[Element]:
    every = (control for root in document.story_roots() for control in root.iter(W.sdt))
    return [control for control in every if controls.bound_nodes(document, control)]


def _keep_shown_text(document: Document, bound: list[Element]) -> list[Trace]:
    """Cuts controls and fields loose from the properties that went, so that the pages stay as they are."""
    shown = []
    for control in bound:
        binding = controls.binding(control)
        if binding is not None and not controls.bound_nodes(document, control):
            detach(binding)
            if control.find(f"{W.sdtPr}/{W.showingPlcHdr}") is None:
                shown.append(controls.text_of(control))
    for root in document.story_roots():
        for field in fields_matching(root, SHOWS_A_REMOVED_PROPERTY):
            field.set(W.fldLock, "1")
    for paragraph in document.paragraphs:
        zones = (zone for zone in paragraph.content.zones if SHOWS_A_REMOVED_PROPERTY.match(zone.code))
        shown += (paragraph.text[zone.start : zone.end] for zone in zones)
    return [Trace("text that came from a removed property", text.strip()) for text in shown]


def _name_what_stays(batch: Batch, traces: list[Trace]) -> None:
    by_name = defaultdict(list)
    for name, value in survey.distinct(traces):
        by_name[name].append(repr(shortened(value)))
    kinds = [f"{name}: {listed(values, MOST_VALUES_NAMED)}" for name, values in by_name.items()]
    if kinds:
        message = f"Still in the file: {listed(kinds, separator='; ')}. docx_read with mode properties lists more."
        batch.warn(WarningCode.NOT_CLEANED, message)
