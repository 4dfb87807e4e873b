"""pdf_assemble."""

from docrelay.v1.pdf_assemble_pb2 import AssemblePdfRequest
from docrelay_gateway.calls import saving
from docrelay_gateway.calls.attached import attach_sources
from docrelay_gateway.calls.call import Call
from docrelay_gateway.calls.reply import Reply
from docrelay_gateway.calls.tool import Argument, Effect, Tool
from docrelay_gateway.files import kinds
from docrelay_gateway.tools.saved_file import saved_lines


async def pdf_assemble(call: Call) -> Reply:
    destination = saving.Destination.of(call, "output_path", kinds.PDF)
    await attach_sources(call)
    response = await call.environment.pdf.call(call.request)
    saved = await destination.replace(await saving.NewFile.received(response.file))
    data = saved.data(response) | {"dry_run": destination.dry_run}
    return Reply.readable(data, [*saved_lines(data), f"Pages in all: {data['page_count']}."])


TOOL = Tool(
    "pdf_assemble",
    "Join, split or reorder PDFs",
    "Make a PDF from pages of one or more others: merge, extract, delete or reorder. "
    "Bookmarks, links and form fields follow their pages.",
    Effect.REPLACES,
    AssemblePdfRequest,
    pdf_assemble,
    own=(Argument("output_path", required=True), saving.DRY_RUN, saving.EXPECTED_OUTPUT_SHA256),
)
