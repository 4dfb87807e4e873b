"""update_fields. Its message has become an `Update` by now, so that a redline's proof needs no second layout."""

from docrelay.v1 import docx_edit_pb2 as pb
from docrelay_docx.editing.batch import Batch
from docrelay_docx.references.updating import Planner, Update


def update_fields(batch: Batch, update: Update, result: pb.OperationResult) -> None:
    planner = Planner(batch, update)
    planner.plan()
    for paragraph, before, after in sorted(planner.changes.listed(), key=lambda change: change[0].index):
        result.changes.add(index=update.index_of(paragraph), before=before, after=after)
    result.count = len(result.changes)
