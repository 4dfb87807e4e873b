"""Runs the operations of a pdf_edit call, and saves the result."""

from docrelay.v1 import pdf_edit_pb2 as pb
from docrelay.v1.docx_file_pb2 import Segment
from docrelay_pdf.page.reader import OcrPage
from docrelay_pdf.writing import files, updates
from docrelay_pdf.writing.batch import Batch
from docrelay_pdf.writing.operations.registry import OPERATIONS
from docrelay_pdf.writing.protection import is_xfa_only, protection_warnings
from docrelay_runtime import operations
from docrelay_runtime.cache import Source
from docrelay_runtime.ranges import as_ranges
from docrelay_runtime.warning_codes import WarningCode


def edit(source: Source, request: pb.EditPdfRequest, recognised: dict[int, OcrPage | None]) -> pb.EditPdfResponse:
    edits = operations.unpacked(request.operations)
    response = pb.EditPdfResponse(results=[pb.PdfOperationResult(op=name) for name, _ in edits])
    needed = {OPERATIONS[type(item)].permission for _, item in edits}
    with files.opened(source) as pdf:
        batch = Batch(source, pdf, recognised)
        # Before the operations, which may remove a signature's field.
        protection = {whole: list(protection_warnings(pdf, needed, rewritten=whole)) for whole in (False, True)}
        if is_xfa_only(pdf):
            message = "This is an XFA form. Only its stand-in pages were edited, which Adobe Reader does not show."
            batch.warnings.add(WarningCode.XFA_NOT_READ, message)
        for kind, row in OPERATIONS.items():
            if of_kind := {position: item for position, (_, item) in enumerate(edits) if isinstance(item, kind)}:
                for position, outcome in row.handler(batch, of_kind).items():
                    response.results[position].count = outcome.changes
                    response.results[position].pages = as_ranges(sorted(set(outcome.pages)))
                    batch.has_changed |= bool(outcome.changes) or batch.must_rewrite
        batch.typesetter.embed_fonts()
        if batch.has_changed:
            batch.must_rewrite |= pdf.is_encrypted  # pikepdf cannot encrypt single objects
            response.file.segments.extend(_saved(batch))
            batch.warnings.extend(protection[batch.must_rewrite])
        else:
            response.file.segments.add(length=len(source.content))
    response.warnings.extend(batch.warnings)
    return response


def _saved(batch: Batch) -> list[Segment]:
    if not batch.must_rewrite:
        return [Segment(length=len(batch.source.content)), Segment(content=updates.update(batch.source, batch.pdf))]
    content = files.rewritten(batch.pdf)
    for prove in batch.proofs:
        prove(content)
    return [Segment(content=content)]
