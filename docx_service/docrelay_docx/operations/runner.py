"""Runs a call's operations, round by round: plans them, applies them, and proves any redline."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from docrelay.errors import invalid
from docrelay.v1 import docx_edit_pb2 as pb
from docrelay_docx.editing import application
from docrelay_docx.editing.batch import Batch, requested_author
from docrelay_docx.editing.protection import protection_warnings
from docrelay_docx.operations import proof
from docrelay_docx.operations.planning import Operation, plan
from docrelay_docx.operations.stages import ROUNDS, TRACKED_STAGES, Stage
from docrelay_docx.operations.upkeep import Upkeep
from docrelay_docx.package.parts import Package
from docrelay_docx.wordml.document import Document
from docrelay_docx.wordml.elements import W, switch
from docrelay_runtime import declared
from docrelay_runtime.cache import Source
from docrelay_runtime.operations import blamed, unpacked
from docrelay_runtime.warnings import Warnings


def edit(source: Source, request: pb.EditDocxRequest, folder: Path | None = None) -> pb.EditDocxResponse:
    """`folder` is for LibreOffice, should page numbers be needed."""
    with suppress(proof.ExcerptError):
        return _edit(source, request, folder, proves_excerpt=True)
    return _edit(source, request, folder, proves_excerpt=False)


def _edit(
    source: Source, request: pb.EditDocxRequest, folder: Path | None, proves_excerpt: bool
) -> pb.EditDocxResponse:
    operations = _operations_in(request)
    author = requested_author(request)
    package = Package(source.content)
    document = Document(package)
    wants_tracking = _wants_tracking(request, document)
    response = pb.EditDocxResponse()
    warnings = Warnings()
    upkeep = Upkeep([operation.edit for operation in operations], folder)
    main_xml = None
    for number, due in enumerate(_rounds(operations, upkeep)):
        is_tracked = wants_tracking and any(operation.stage in TRACKED_STAGES for operation in due)
        content = source.content
        if number > 0:
            document = Document(package)  # a Document remembers its paragraphs as it first found them
            if is_tracked:
                content = package.content()
        due = [_prepared(operation, upkeep, document) for operation in due]
        batch = Batch(document, request.pictures, is_tracked, author)
        plan(batch, due)
        if number == 0:
            upkeep.watch(batch)
        main_xml = _apply(batch, due, content, proves_excerpt and number == 0)
        warnings.extend(batch.warnings)
        only_properties = not batch.plans and all(isinstance(operation.edit, pb.SetMetadata) for operation in due)
        response.tracked |= is_tracked and not only_properties
    warnings.extend(upkeep.warnings(package))
    file, changed_parts = package.save(request.output.kind, {document.main: main_xml} if main_xml else None)
    if changed_parts:
        kinds = {declared.edit_kind(operation.edit) for operation in operations}
        warnings.extend(protection_warnings(document, kinds, response.tracked))
    response.file.CopyFrom(file)
    response.changed_parts.extend(changed_parts)
    response.results.extend(operation.result for operation in operations)
    response.warnings.extend(warnings)
    return response


def _operations_in(request: pb.EditDocxRequest) -> list[Operation]:
    edits = enumerate(unpacked(request.operations))
    return [Operation(position, edit, pb.OperationResult(op=name)) for position, (name, edit) in edits]


def _wants_tracking(request: pb.EditDocxRequest, document: Document) -> bool:
    if request.HasField("track_changes"):
        return request.track_changes
    return bool(switch(document.setting(W.trackRevisions)))


def _rounds(operations: list[Operation], upkeep: Upkeep) -> Iterator[list[Operation]]:
    """Those that have any operation. Each is chosen once the one before it has run."""
    if sum(isinstance(operation.edit, pb.UpdateFields) for operation in operations) > 1:
        raise invalid("One update_fields does for the whole call, and is applied after the others. Keep one.")
    in_order = sorted(operations, key=lambda operation: operation.stage)
    for stages in ROUNDS:
        if due := [operation for operation in in_order if operation.stage in stages]:
            yield due
        elif Stage.REFRESH in stages and upkeep.has_new_fields:
            last = operations[-1]
            yield [Operation(last.position, pb.UpdateFields(), pb.OperationResult(op=last.result.op))]


def _prepared(operation: Operation, upkeep: Upkeep, document: Document) -> Operation:
    if not isinstance(operation.edit, pb.UpdateFields):
        return operation
    with blamed(operation.position, operation.result.op):
        return replace(operation, update=upkeep.update_for(operation.edit, document))


def _apply(batch: Batch, operations: list[Operation], content: bytes, proves_excerpt: bool) -> bytes | None:
    """`content` is the file before this round. Returns the main part as it is now, if the proof has spelled that."""
    main_xml = None
    if not batch.tracker:
        application.apply(batch)
    elif proves_excerpt and (gaps := proof.gaps_for(batch, operations)):
        main_xml = proof.apply_and_prove_excerpt(batch, operations, content, gaps)
    else:
        proof.apply_and_prove(batch, operations, content)
    for step in batch.last_steps:
        step()
    return None if batch.last_steps else main_xml
