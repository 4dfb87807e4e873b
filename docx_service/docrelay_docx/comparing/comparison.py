"""One comparison from start to end, as a worker runs it."""

from docrelay import segments
from docrelay.v1.docx_compare_pb2 import CompareDocxRequest, CompareDocxResponse
from docrelay.v1.docx_file_pb2 import OutputFile
from docrelay_docx.comparing.plan import Plan, make_plan
from docrelay_docx.comparing.redline.proof import Proof
from docrelay_docx.comparing.redline.writer import write_redline
from docrelay_docx.comparing.report.differences import list_differences
from docrelay_docx.comparing.report.references import reference_warnings
from docrelay_docx.comparing.report.untracked import untracked_warnings
from docrelay_docx.comparing.versions import Version, open_original, open_revised
from docrelay_docx.editing.batch import requested_author
from docrelay_docx.editing.protection import protection_warnings
from docrelay_runtime.cache import Source
from docrelay_runtime.warning_codes import WarningCode
from docrelay_runtime.warnings import Warnings, listed


def compare(source: Source, request: CompareDocxRequest) -> CompareDocxResponse:
    """The response has every difference, for the caller to page."""
    author = requested_author(request)
    wants_redline = request.HasField("output")
    old, revised = open_original(source.content, editable=wants_redline), open_revised(request.revised)
    warnings = _pending_warnings(old, revised)
    plan = make_plan(old.document, revised.document)
    warnings.extend(untracked_warnings(plan))
    warnings.extend(reference_warnings(plan, old, revised))
    response = CompareDocxResponse(changes=list_differences(plan, old, revised))
    if wants_redline:
        response.file.CopyFrom(_redline(plan, source, request, author, warnings))
    response.warnings.extend(warnings)
    return response


def _pending_warnings(old: Version, revised: Version) -> Warnings:
    warnings = Warnings()
    for name, version in (("original", old), ("revised file", revised)):
        if version.had_changes:
            message = f"The {name} has pending changes. They count as accepted, and a redline does not keep them."
            warnings.add(WarningCode.CHANGES_ACCEPTED, message)
    return warnings


def _redline(plan: Plan, source: Source, request: CompareDocxRequest, author: str, warnings: Warnings) -> OutputFile:
    document = plan.old.document
    proof = Proof(plan)
    write_redline(plan, author)
    file, changed_parts = document.package.save(request.output.kind)
    proof.require(segments.join(file.segments, source.content))
    if changed_parts:
        warnings.extend(protection_warnings(document, tracked=True))
    if missing := plan.transplant.missing:
        warnings.add(
            WarningCode.PART_MISSING, f"The revised file names parts that it does not hold: {listed(missing)}."
        )
    return file
