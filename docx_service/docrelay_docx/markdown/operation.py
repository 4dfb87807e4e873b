from docrelay.v1.docx_create_pb2 import InsertMarkdownAfter
from docrelay.v1.docx_edit_pb2 import OperationResult
from docrelay_docx.editing.batch import Batch


def insert_markdown_after(batch: Batch, edit: InsertMarkdownAfter, result: OperationResult) -> None:
    raise NotImplementedError
