"""insert_markdown_after."""

from docrelay.errors import invalid
from docrelay.v1.docx_create_pb2 import InsertMarkdownAfter
from docrelay.v1.docx_edit_pb2 import OperationResult
from docrelay_docx.editing.batch import Batch
from docrelay_docx.editing.paragraph_operations import insertion_anchor
from docrelay_docx.wordml.content import Content
from docrelay_docx.wordml.elements import W


def insert_markdown_after(batch: Batch, edit: InsertMarkdownAfter, result: OperationResult) -> None:
    from docrelay_docx.markdown import blocks, destination, parsing  # most edits need no parser

    anchor, markdown = insertion_anchor(batch, edit.index), parsing.parse(edit.markdown)
    added = blocks.convert(batch, markdown, destination.after(batch.document, anchor))
    if not added:
        raise invalid("markdown has nothing to show. For an empty paragraph, use insert_paragraph_after.")
    for block in added:
        for paragraph in block.iter(W.p):
            result.changes.add(index=edit.index, after=Content(paragraph).text)
    result.count = len(result.changes)
    batch.insert_after(anchor, added)
