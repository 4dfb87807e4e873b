"""pdf_edit."""

from typing import Any

from docrelay.errors import invalid
from docrelay.v1.pdf_edit_pb2 import EditPdfRequest
from docrelay_gateway.calls import saving
from docrelay_gateway.calls.call import Call
from docrelay_gateway.calls.reply import Reply
from docrelay_gateway.calls.tool import PATH, Effect, Tool
from docrelay_gateway.files import kinds
from docrelay_gateway.files.reading import Snapshot
from docrelay_gateway.tools.saved_file import saved_lines
from docrelay_runtime import declared

NEW_FILE_ONLY = "Give a path that does not exist yet, so that no backup beside the result holds the secret."


async def pdf_edit(call: Call) -> Reply:
    written = saving.OUTPUT_PATH if saving.OUTPUT_PATH.name in call.own else PATH
    destination = saving.Destination.of(call, written.name, kinds.PDF)
    call.request.output.as_segments = True
    for operation in call.request.operations:
        if operation.HasField("highlight") and not operation.highlight.HasField("author"):
            operation.highlight.author = call.environment.author

    async def send(version: Snapshot) -> Any:
        return await call.environment.pdf.call(call.request, version, call.progress)

    if any(operation.HasField("redact") for operation in call.request.operations):
        if written is PATH:
            raise invalid(f"redact needs output_path. {NEW_FILE_ONLY}", argument=saving.OUTPUT_PATH.name)
        saved, response = await destination.derive(await call.read(), send, NEW_FILE_ONLY)
    else:
        replayable = declared.may_replay(call.request.operations)
        saved, response = await destination.change(await call.read(), send, replayable=replayable)
    data = saved.data(response)
    data["dry_run"] = destination.dry_run
    lines = saved_lines(data)
    for result in data["results"]:
        where = f", on page {result['pages']}" if result["pages"] else ""
        lines.append(f"{result['op']}: {result['count']}{where}")
    return Reply.readable(data, lines)


TOOL = Tool(
    "pdf_edit",
    "Edit a PDF",
    "Fill a PDF form, type, highlight, rotate, OCR or redact, all or none. Regions are as pdf_search gives them. "
    "Writes in place unless output_path is given; the first edit keeps the original as NAME.orig.pdf.",
    Effect.EDITS,
    EditPdfRequest,
    pdf_edit,
    own=(PATH, saving.OUTPUT_PATH, saving.DRY_RUN, saving.EXPECTED_SHA256),
)
