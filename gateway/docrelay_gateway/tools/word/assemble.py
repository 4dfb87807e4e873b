"""docx_assemble."""

from docrelay.v1.docx_assemble_pb2 import AssembleDocxRequest
from docrelay_gateway.calls import saving
from docrelay_gateway.calls.attached import attach_sources
from docrelay_gateway.calls.call import Call
from docrelay_gateway.calls.reply import Reply
from docrelay_gateway.calls.tool import Argument, Effect, Tool
from docrelay_gateway.files import kinds
from docrelay_gateway.tools.saved_file import saved_lines
from docrelay_gateway.tools.word.output import file_kind


async def docx_assemble(call: Call) -> Reply:
    destination = saving.Destination.of(call, "output_path", kinds.WORD)
    await attach_sources(call)
    call.request.output.kind = file_kind(destination.path)
    response = await call.environment.docx.call(call.request)
    saved = await destination.replace(await saving.NewFile.received(response.file))
    data = saved.data(response) | {"dry_run": destination.dry_run}
    return Reply.readable(data, saved_lines(data))


TOOL = Tool(
    "docx_assemble",
    "Join Word files",
    "Join Word files into one. Each starts a page and keeps its look, headers, numbering, notes and changes. "
    "After docx_edit's fill, this is a mail merge.",
    Effect.REPLACES,
    AssembleDocxRequest,
    docx_assemble,
    own=(Argument("output_path", required=True), saving.DRY_RUN, saving.EXPECTED_OUTPUT_SHA256),
)
