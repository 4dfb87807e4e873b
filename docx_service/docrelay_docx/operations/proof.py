"""Applies a tracked batch and proves its redline: on the whole file, or on all of it that is not as it was."""

from collections.abc import Iterator
from dataclasses import replace

from google.protobuf.message import Message

from docrelay.errors import DocrelayError
from docrelay.v1 import docx_edit_pb2 as pb
from docrelay.v1 import options_pb2
from docrelay_docx.editing import application
from docrelay_docx.editing.batch import Batch
from docrelay_docx.editing.tracking import excerpts
from docrelay_docx.editing.tracking.excerpts import Gap
from docrelay_docx.editing.tracking.redline_check import copies, require_faithful, require_reversible
from docrelay_docx.operations.planning import Operation, plan
from docrelay_docx.operations.stages import TRACKED_STAGES
from docrelay_docx.package.parts import Package
from docrelay_docx.package.xml_part import parse
from docrelay_docx.wordml.document import Document
from docrelay_runtime import declared


class ExcerptError(Exception):
    """The excerpt does not prove the redline. The whole file still may."""


def apply_and_prove(batch: Batch, operations: list[Operation], content: bytes) -> None:
    """`content` is the file before this batch."""
    assert batch.tracker
    original = copies(batch.document.story_roots())
    application.apply(batch)
    redlined = batch.document.story_roots()
    require_reversible(original, copies(redlined), batch.tracker)
    del original  # a second document is about to take as much memory
    untracked = Document(Package(content, editable=False))
    _rehearse(untracked, batch, _on_content(operations))
    require_faithful(untracked.story_roots(), copies(redlined))


def gaps_for(batch: Batch, operations: list[Operation]) -> list[Gap]:
    """The stretches of the body that these planned operations seem to leave alone."""
    touched = {paragraph.index for paragraph in batch.plans}
    for operation in operations:
        touched.update(change.index for change in operation.result.changes)
        touched.update(index for _, index in _indices_in(operation.edit))
    return excerpts.gaps_between(batch.document, touched)


def apply_and_prove_excerpt(batch: Batch, operations: list[Operation], content: bytes, gaps: list[Gap]) -> bytes:
    """For a call's first batch. Returns the main part as `spelled` gives it, which saving needs too."""
    assert batch.tracker
    document = batch.document
    other_originals = copies(document.story_roots()[1:])
    application.apply(batch)
    excerpt = excerpts.cut(document, gaps)
    if excerpt is None:
        raise ExcerptError
    redlined = [parse(excerpt.redlined), *document.story_roots()[1:]]
    package = Package(content, editable=False)
    package.write(document.main.name, excerpt.original)
    on_content = _on_content(operations)
    try:
        require_reversible([parse(excerpt.original), *other_originals], copies(redlined), batch.tracker)
        untracked = Document(package)
        results = _rehearse(untracked, batch, [_within_excerpt(operation, gaps) for operation in on_content])
        require_faithful(untracked.story_roots(), copies(redlined))
    except DocrelayError as error:
        raise ExcerptError from error
    if results != [_result_within_excerpt(operation.result, gaps) for operation in on_content]:
        raise ExcerptError
    return excerpt.whole_redlined


def _on_content(operations: list[Operation]) -> list[Operation]:
    return [operation for operation in operations if operation.stage in TRACKED_STAGES]


def _rehearse(document: Document, tracked: Batch, operations: list[Operation]) -> list[pb.OperationResult]:
    """Makes the same edit untracked."""
    batch = Batch(document, tracked.pictures)
    batch.is_rehearsal = True
    fresh = [replace(operation, result=pb.OperationResult(op=operation.result.op)) for operation in operations]
    plan(batch, fresh)
    application.apply(batch)
    return [operation.result for operation in fresh]


def _indices_in(edit: Message) -> Iterator[tuple[str, int]]:
    for field, value in edit.ListFields():
        if isinstance(value, int) and declared.option(field, options_pb2.address):
            yield field.name, value


def _within_excerpt(operation: Operation, gaps: list[Gap]) -> Operation:
    edit = type(operation.edit)()
    edit.CopyFrom(operation.edit)
    for name, index in _indices_in(operation.edit):
        setattr(edit, name, excerpts.index_without(gaps, index))
    return replace(operation, edit=edit)


def _result_within_excerpt(result: pb.OperationResult, gaps: list[Gap]) -> pb.OperationResult:
    shifted = pb.OperationResult()
    shifted.CopyFrom(result)
    for change in shifted.changes:
        change.index = excerpts.index_without(gaps, change.index)
    return shifted
