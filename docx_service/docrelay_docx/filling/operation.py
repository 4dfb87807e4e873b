from docrelay.v1.docx_edit_pb2 import OperationResult
from docrelay.v1.docx_fill_pb2 import Fill
from docrelay_docx.editing.batch import Batch


def fill(batch: Batch, edit: Fill, result: OperationResult) -> None:
    raise NotImplementedError
