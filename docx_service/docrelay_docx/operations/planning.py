"""An operation of a call, and planning it on a batch."""

from collections.abc import Iterable
from dataclasses import dataclass

from google.protobuf.message import Message

from docrelay.v1 import docx_edit_pb2 as pb
from docrelay_docx.editing.batch import Batch
from docrelay_docx.operations.registry import OPERATIONS
from docrelay_docx.operations.stages import Stage
from docrelay_docx.references.updating import Update
from docrelay_runtime.operations import blamed


@dataclass(frozen=True)
class Operation:
    position: int  # in the call
    edit: Message
    result: pb.OperationResult
    update: Update | None = None  # what the handler of update_fields is given

    @property
    def stage(self) -> Stage:
        return OPERATIONS[type(self.edit)].stage


def plan(batch: Batch, operations: Iterable[Operation]) -> None:
    for operation in operations:
        with blamed(operation.position, operation.result.op):
            OPERATIONS[type(operation.edit)].handler(batch, operation.update or operation.edit, operation.result)
