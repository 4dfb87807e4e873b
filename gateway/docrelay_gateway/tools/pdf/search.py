"""pdf_search."""

from docrelay.v1.pdf_search_pb2 import SearchPdfRequest
from docrelay_gateway.calls.call import Call
from docrelay_gateway.calls.reply import Reply
from docrelay_gateway.calls.tool import PATH, Effect, Tool
from docrelay_gateway.schema.replies import to_json
from docrelay_gateway.tools import ocr_argument
from docrelay_gateway.tools.pdf import places


async def pdf_search(call: Call) -> Reply:
    ocr_argument.apply(call)
    data = to_json(await call.environment.pdf.call(call.request, await call.read(), call.progress))
    lines = [f"{len(data['hits'])} of {data['total']} hits"]
    for hit in data["hits"]:
        notes = [f"Page {hit['page']}", *places.printed_number(hit)]
        if "section" in hit:
            notes.append(f'in "{hit["section"]}"')
        notes.append(f"region {places.region(hit['region'])}")
        lines.append(f"{', '.join(notes)}\n  {hit['snippet']}")
    return Reply.readable(data, lines)


TOOL = Tool(
    "pdf_search",
    "Search a PDF",
    "Find a phrase or pattern in a PDF, across line ends and hyphens. Each hit has its page, section and a "
    "region for pdf_render_page.",
    Effect.READS,
    SearchPdfRequest,
    pdf_search,
    own=(PATH, ocr_argument.OCR),
    hidden=(ocr_argument.OCR_FIELD, "unplaced"),
)
