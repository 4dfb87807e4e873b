"""One row for each operation of pdf_edit, in the order in which they run."""

from collections.abc import Callable
from typing import Any, NamedTuple

from google.protobuf.message import Message

from docrelay.v1 import pdf_edit_pb2 as pb
from docrelay_pdf.writing.batch import Batch, Outcome
from docrelay_pdf.writing.operations import add_text, fill, highlight, redact, rotate, text_layer
from docrelay_runtime.operations import blamed

# Takes all of a call's operations of one kind, by position.
Handler = Callable[[Batch, dict[int, Any]], dict[int, Outcome]]


class Row(NamedTuple):
    handler: Handler
    permission: str  # the field of pikepdf's Permissions that allows it


def _one_by_one(name: str, handler: Callable[[Batch, Any], Outcome]) -> Handler:
    def run(batch: Batch, edits: dict[int, Any]) -> dict[int, Outcome]:
        outcomes = {}
        for position, edit in edits.items():
            with blamed(position, name):
                outcomes[position] = handler(batch, edit)
        return outcomes

    return run


OPERATIONS: dict[type[Message], Row] = {
    pb.FillPdf: Row(_one_by_one("fill", fill.fill), "modify_form"),
    pb.AddPdfText: Row(_one_by_one("add_text", add_text.add_text), "modify_other"),
    pb.RecognisePages: Row(_one_by_one("ocr", text_layer.add_text_layer), "modify_other"),
    pb.HighlightPdf: Row(_one_by_one("highlight", highlight.highlight), "modify_annotation"),
    pb.RotatePages: Row(_one_by_one("rotate", rotate.rotate), "modify_assembly"),
    pb.RedactPdf: Row(redact.redact, "modify_other"),
}
