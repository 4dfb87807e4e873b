"""set_metadata."""

from collections.abc import Iterable, Iterator

from docrelay.errors import invalid
from docrelay.v1 import docx_edit_pb2 as pb
from docrelay_docx.building.core_properties import PROPERTIES, set_properties
from docrelay_docx.editing import bound_controls, controls
from docrelay_docx.editing.batch import Batch
from docrelay_docx.wordml.document import Document
from docrelay_docx.wordml.elements import Element, W
from docrelay_runtime.warning_codes import WarningCode
from docrelay_runtime.warnings import shortened


def set_metadata(batch: Batch, edit: pb.SetMetadata, result: pb.OperationResult) -> None:
    values = {field.name: text for field, text in edit.ListFields()}
    if not values:
        raise invalid("Give at least one of title, subject, creator, keywords, description and lastModifiedBy.")
    for name, text in values.items():
        batch.claim(f"the property {name}", text)
    for name, old in set_properties(batch.document.package, values).items():
        result.changes.add(before=old, after=values[name])
    result.count = len(values)
    unplanned = [name for name in values if batch.is_first(f"the controls of {name}")]
    for control in bound_controls.plan_refresh(batch, _controls_bound_to(batch.document, unplanned)):
        # Earlier operations of the call may have shifted the indices, so none is given.
        message = f"Content controls that showed {shortened(controls.text_of(control))!r} follow the property."
        batch.warn(WarningCode.BOUND_VALUE_UPDATED, message)


def _controls_bound_to(document: Document, names: Iterable[str]) -> Iterator[Element]:
    tags = {f"{{{namespace}}}{tag}" for _, namespace, tag in map(PROPERTIES.__getitem__, names)}
    for root in document.story_roots():
        for control in root.iter(W.sdt):
            if any(getattr(node, "tag", None) in tags for node in controls.bound_nodes(document, control)):
                yield control
