"""Runs a call's operations. A new operation is a message in docx_edit.proto, a handler, and a row here."""

from collections.abc import Callable
from enum import IntEnum
from typing import Any, NamedTuple

from docrelay.errors import DocrelayError, invalid
from docrelay.v1 import docx_edit_pb2 as pb
from docrelay_docx.editing import (
    application,
    change_operations,
    comment_operations,
    format_operation,
    metadata_operation,
    paragraph_operations,
    redline_check,
    row_operations,
    text_operations,
)
from docrelay_docx.editing.batch import DEFAULT_AUTHOR, Batch
from docrelay_docx.editing.protection import protection_warnings
from docrelay_docx.filling.operation import fill
from docrelay_docx.markdown.operation import insert_markdown_after
from docrelay_docx.package.parts import Package
from docrelay_docx.wordml.document import Document
from docrelay_docx.wordml.elements import W, switch
from docrelay_docx.wordml.runs import writable
from docrelay_runtime.cache import Source
from docrelay_runtime.limits import exceeded, limits

# Word's limit.
MOST_AUTHOR_CHARS = 255


class Turn(IntEnum):
    """When an operation is planned. So a replace_text over the whole file knows which paragraphs to pass by."""

    DELETES = 0
    REWRITES = 1
    EDITS = 2
    ANNOTATES = 3  # changes no content, so there is nothing to track


class Handler(NamedTuple):
    plan: Callable[[Batch, Any, pb.OperationResult], None]
    turn: Turn = Turn.EDITS


HANDLERS = {
    "replace_text": Handler(text_operations.replace_text),
    "replace_paragraph": Handler(text_operations.replace_paragraph, Turn.REWRITES),
    "insert_paragraph_after": Handler(paragraph_operations.insert_paragraph_after),
    "delete_paragraph": Handler(paragraph_operations.delete_paragraph, Turn.DELETES),
    "set_metadata": Handler(metadata_operation.set_metadata, Turn.ANNOTATES),
    "insert_markdown_after": Handler(insert_markdown_after),
    "fill": Handler(fill),
    "format": Handler(format_operation.format_text),
    "insert_row_after": Handler(row_operations.insert_row_after),
    "delete_row": Handler(row_operations.delete_row, Turn.DELETES),
    "add_comment": Handler(comment_operations.add_comment, Turn.ANNOTATES),
    "reply_comment": Handler(comment_operations.reply_comment, Turn.ANNOTATES),
    "resolve_comment": Handler(comment_operations.resolve_comment, Turn.ANNOTATES),
    "delete_comment": Handler(comment_operations.delete_comment, Turn.ANNOTATES),
    "accept_changes": Handler(change_operations.accept_changes, Turn.ANNOTATES),
    "reject_changes": Handler(change_operations.reject_changes, Turn.ANNOTATES),
}


def edit(source: Source, request: pb.EditDocxRequest) -> pb.EditDocxResponse:
    _require_valid(request)
    document = Document(Package(source.content))
    by_setting = bool(switch(document.setting(W.trackRevisions)))
    tracking = request.track_changes if request.HasField("track_changes") else by_setting
    batch = Batch(document, request.pictures, tracking, request.author or DEFAULT_AUTHOR)
    response = pb.EditDocxResponse(results=_plan(batch, request, Turn.ANNOTATES))
    response.tracked = tracking and any(HANDLERS[result.op].turn < Turn.ANNOTATES for result in response.results)
    if response.tracked:
        _apply_and_prove(batch, source, request)
    else:
        application.apply(batch)
    for step in batch.last_steps:
        step()
    file, changed_parts = document.package.save(request.output.kind)
    response.file.CopyFrom(file)
    response.changed_parts.extend(changed_parts)
    response.warnings.extend(batch.warnings)
    if changed_parts:
        names = {result.op for result in response.results}
        response.warnings.extend(protection_warnings(document, names, response.tracked))
    return response


def _require_valid(request: pb.EditDocxRequest) -> None:
    if not request.operations:
        raise invalid("operations is empty. Give at least one.")
    if len(request.operations) > limits().max_operations:
        raise exceeded(f"The call has {len(request.operations)} operations", "max_operations")
    for position, item in enumerate(request.operations):
        if not item.WhichOneof("op"):
            raise invalid(f"operations[{position}] names no operation that this service knows.", operation=position)
    author = writable(request.author, "author")
    if request.HasField("author") and not (author.strip() and len(author) <= MOST_AUTHOR_CHARS and "\n" not in author):
        raise invalid(f"author must be a name on one line, of 1 to {MOST_AUTHOR_CHARS} characters.")


def _plan(batch: Batch, request: pb.EditDocxRequest, last_turn: Turn) -> list[pb.OperationResult]:
    results = [pb.OperationResult(op=item.WhichOneof("op") or "") for item in request.operations]
    for position, result in sorted(enumerate(results), key=lambda item: HANDLERS[item[1].op].turn):
        if HANDLERS[result.op].turn > last_turn:
            break
        try:
            HANDLERS[result.op].plan(batch, getattr(request.operations[position], result.op), result)
        except DocrelayError as error:
            message = f"operations[{position}] ({result.op}): {error.message} Nothing was written."
            raise DocrelayError(error.code, message, error.details | {"operation": position}) from None
    return results


def _apply_and_prove(batch: Batch, source: Source, request: pb.EditDocxRequest) -> None:
    assert batch.tracker
    original = redline_check.copies(batch.document.story_roots())
    application.apply(batch)
    redlined = batch.document.story_roots()
    redline_check.require_reversible(original, redline_check.copies(redlined), batch.tracker)
    del original
    untracked = Batch(Document(Package(source.content, editable=False)), request.pictures)
    _plan(untracked, request, Turn.EDITS)
    application.apply(untracked)
    redline_check.require_faithful(untracked.document.story_roots(), redline_check.copies(redlined))
