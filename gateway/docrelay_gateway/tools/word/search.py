"""docx_search."""

from docrelay.v1.docx_search_pb2 import SearchDocxRequest
from docrelay_gateway.calls.call import Call
from docrelay_gateway.calls.reply import BLANKS, LINE_BREAKS, Reply, escaped
from docrelay_gateway.calls.tool import Effect, Tool
from docrelay_gateway.schema.replies import to_json
from docrelay_gateway.tools import paragraph_hit

# Escaped in this tool alone, since anywhere else such a line is ordinary prose.
HEADING_MARKER = rf"Under [^{LINE_BREAKS}]*:{BLANKS}(?:[{LINE_BREAKS}]|\Z)"


async def docx_search(call: Call) -> Reply:
    data = to_json(await call.environment.docx.call(call.request, await call.read()))
    lines = [f"{len(data['hits'])} of {data['total']} hits; sha256 {data['sha256']}"]
    last_heading = None
    for hit in data["hits"]:
        heading = hit.get("heading")
        if heading != last_heading:
            lines.append(f"Under {heading or 'no heading'}:")
            last_heading = heading
        lines.append(paragraph_hit.line(hit))
    return Reply.readable(data, [escaped(line, HEADING_MARKER) for line in lines])


TOOL = Tool(
    "docx_search",
    "Search a Word file",
    "Find words, a pattern or a clause number anywhere in a Word file, with each hit's paragraph index, clause "
    "and heading. Cheaper than reading a long file.",
    Effect.READS,
    SearchDocxRequest,
    docx_search,
)
