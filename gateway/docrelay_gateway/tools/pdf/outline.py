"""pdf_outline."""

from docrelay.v1.pdf_pb2 import OutlinePdfRequest
from docrelay_gateway.calls.call import Call
from docrelay_gateway.calls.reply import Reply
from docrelay_gateway.calls.tool import Effect, Tool
from docrelay_gateway.schema.replies import to_json
from docrelay_gateway.tools.pdf import places


async def pdf_outline(call: Call) -> Reply:
    data = to_json(await call.environment.pdf.call(call.request, await call.read()))
    lines = [f"{len(data['entries'])} of {data['total']} bookmarks"]
    for entry in data["entries"]:
        indent = "  " * (entry["depth"] - 1)
        lines.append(f"[{entry['index']}] {indent}{places.bookmark(entry)}")
    return Reply.readable(data, lines)


TOOL = Tool(
    "pdf_outline",
    "List a PDF's bookmarks",
    "List a PDF's bookmarks with their depth and page, to find the pages to read.",
    Effect.READS,
    OutlinePdfRequest,
    pdf_outline,
)
