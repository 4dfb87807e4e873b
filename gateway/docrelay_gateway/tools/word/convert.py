"""docx_convert."""

from docrelay.v1 import docx_layout_pb2 as pb
from docrelay_gateway.calls import saving
from docrelay_gateway.calls.call import Call
from docrelay_gateway.calls.reply import Reply
from docrelay_gateway.calls.tool import PATH, Argument, Effect, Tool
from docrelay_gateway.files import kinds
from docrelay_gateway.tools.saved_file import saved_lines

OUTPUT_KIND: kinds.Kind = (*kinds.PDF, ".docx")


async def docx_convert(call: Call) -> Reply:
    destination = saving.Destination.of(call, "output_path", OUTPUT_KIND)
    is_pdf = kinds.are_of(kinds.PDF, destination.path.name)
    call.request.target = pb.CONVERSION_TARGET_PDF if is_pdf else pb.CONVERSION_TARGET_DOCX
    source = await call.read()
    destination = destination.made_from(source)
    response = await call.environment.docx.call(call.request, source)
    saved = await destination.replace(await saving.NewFile.of(response.content))
    data = saved.data(response, without=("content",))
    lines = saved_lines(data | {"dry_run": False})
    if is_pdf:
        lines.append(f"Pages in all: {response.page_count}, as LibreOffice lays them out.")
    return Reply.readable(data, lines)


TOOL = Tool(
    "docx_convert",
    "Convert to PDF or Word",
    "Make a .pdf of a Word file, with bookmarks and links, or a .docx of a .doc, .odt or .rtf.",
    Effect.REPLACES,
    pb.ConvertDocxRequest,
    docx_convert,
    own=(PATH, Argument("output_path", required=True), saving.EXPECTED_SHA256),
    hidden=("target",),
)
