"""One row for each operation of docx_edit: its message, its handler and its stage.

A handler checks its message, plans its changes on the batch, and says in the result what they are.
"""

from collections.abc import Callable
from typing import Any, NamedTuple

from google.protobuf.message import Message

from docrelay.v1 import docx_edit_pb2 as pb
from docrelay.v1.docx_create_pb2 import InsertMarkdownAfter, SetFooter, SetHeader
from docrelay.v1.docx_fill_pb2 import Fill
from docrelay_docx.editing.batch import Batch
from docrelay_docx.operations.handlers import (
    changes,
    clean,
    columns,
    comments,
    fields,
    fill,
    formatting,
    markdown,
    metadata,
    moves,
    paragraphs,
    pictures,
    rows,
    running_parts,
    text,
)
from docrelay_docx.operations.stages import Stage


class Row(NamedTuple):
    handler: Callable[[Batch, Any, pb.OperationResult], None]
    stage: Stage


OPERATIONS: dict[type[Message], Row] = {
    pb.ReplaceText: Row(text.replace_text, Stage.EDIT),
    pb.ReplaceParagraph: Row(text.replace_paragraph, Stage.REWRITE),
    pb.InsertParagraphAfter: Row(paragraphs.insert_paragraph_after, Stage.EDIT),
    pb.DeleteParagraph: Row(paragraphs.delete_paragraph, Stage.DELETE),
    pb.MoveParagraphs: Row(moves.move_paragraphs, Stage.EDIT),
    InsertMarkdownAfter: Row(markdown.insert_markdown_after, Stage.EDIT),
    SetHeader: Row(running_parts.set_running_part, Stage.REWRITE),
    SetFooter: Row(running_parts.set_running_part, Stage.REWRITE),
    Fill: Row(fill.fill, Stage.EDIT),
    pb.Format: Row(formatting.format_text, Stage.EDIT),
    pb.InsertRowAfter: Row(rows.insert_row_after, Stage.EDIT),
    pb.DeleteRow: Row(rows.delete_row, Stage.DELETE),
    pb.InsertColumnAfter: Row(columns.insert_column_after, Stage.EDIT),
    pb.DeleteColumn: Row(columns.delete_column, Stage.DELETE),
    pb.ReplacePicture: Row(pictures.replace_picture, Stage.EDIT),
    pb.SetMetadata: Row(metadata.set_metadata, Stage.UPDATE),
    pb.UpdateFields: Row(fields.update_fields, Stage.REFRESH),
    pb.AddComment: Row(comments.add_comment, Stage.ANNOTATE),
    pb.ReplyComment: Row(comments.reply_comment, Stage.ANNOTATE),
    pb.ResolveComment: Row(comments.resolve_comment, Stage.ANNOTATE),
    pb.DeleteComment: Row(comments.delete_comment, Stage.ANNOTATE),
    pb.AcceptChanges: Row(changes.accept_changes, Stage.ANNOTATE),
    pb.RejectChanges: Row(changes.reject_changes, Stage.ANNOTATE),
    pb.Clean: Row(clean.clean, Stage.FINISH),
}
