"""set_metadata."""

from docrelay.errors import invalid
from docrelay.v1 import docx_edit_pb2 as pb
from docrelay_docx.editing.batch import Batch
from docrelay_docx.wordml.properties import set_properties


def set_metadata(batch: Batch, edit: pb.SetMetadata, result: pb.OperationResult) -> None:
    values = {field.name: text for field, text in edit.ListFields()}
    if not values:
        raise invalid("Give at least one of title, subject, creator, keywords, description and lastModifiedBy.")
    for name, text in values.items():
        batch.claim(f"the property {name}", text)
    for name, old in set_properties(batch.document.package, values).items():
        result.changes.add(before=old, after=values[name])
    result.count = len(values)
