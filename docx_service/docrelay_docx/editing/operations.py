"""Runs a call's operations. A new operation is a message in docx_edit.proto, a handler, and a row here."""

from collections.abc import Callable
from typing import Any

from docrelay.errors import DocrelayError, invalid
from docrelay.v1 import docx_edit_pb2 as pb
from docrelay_docx.editing import metadata_operation, paragraph_operations, text_operations
from docrelay_docx.editing.batch import Batch
from docrelay_docx.editing.protection import protection_warnings
from docrelay_docx.filling.operation import fill
from docrelay_docx.markdown.operation import insert_markdown_after
from docrelay_docx.package.parts import Package
from docrelay_docx.wordml.document import Document
from docrelay_runtime.cache import Source
from docrelay_runtime.limits import exceeded, limits

HANDLERS: dict[str, Callable[[Batch, Any, pb.OperationResult], None]] = {
    "replace_text": text_operations.replace_text,
    "replace_paragraph": text_operations.replace_paragraph,
    "insert_paragraph_after": paragraph_operations.insert_paragraph_after,
    "delete_paragraph": paragraph_operations.delete_paragraph,
    "set_metadata": metadata_operation.set_metadata,
    "insert_markdown_after": insert_markdown_after,
    "fill": fill,
}
# Planned before the rest, so that a replace_text over the whole file knows to pass these paragraphs by.
WHOLE_PARAGRAPH = {"replace_paragraph", "delete_paragraph"}


def edit(source: Source, request: pb.EditDocxRequest) -> pb.EditDocxResponse:
    if not request.operations:
        raise invalid("operations is empty. Give at least one.")
    if len(request.operations) > limits().max_operations:
        raise exceeded(f"The call has {len(request.operations)} operations", "max_operations")
    document = Document(Package(source.content))
    batch = Batch(document, request.pictures, request.track_changes)
    response = pb.EditDocxResponse(
        results=[pb.OperationResult(op=item.WhichOneof("op") or "") for item in request.operations]
    )
    for position, result in sorted(enumerate(response.results), key=lambda item: item[1].op not in WHOLE_PARAGRAPH):
        try:
            if not result.op:
                raise invalid("It names no operation that this service knows.")
            HANDLERS[result.op](batch, getattr(request.operations[position], result.op), result)
        except DocrelayError as error:
            message = f"operations[{position}] ({result.op}): {error.message} Nothing was written."
            raise DocrelayError(error.code, message, error.details | {"operation": position}) from None
    batch.apply()
    file, changed_parts = batch.document.package.save(request.output.kind)
    response.file.CopyFrom(file)
    response.changed_parts.extend(changed_parts)
    response.warnings.extend(batch.warnings + (protection_warnings(batch.document) if changed_parts else []))
    return response
