"""pdf_read."""

import json

from docrelay.v1.pdf_pb2 import PDF_READ_MODE_FIELDS, ReadPdfRequest
from docrelay_gateway.calls.call import Call
from docrelay_gateway.calls.reply import Reply
from docrelay_gateway.calls.tool import PATH, Effect, Tool
from docrelay_gateway.schema.replies import to_json
from docrelay_gateway.schema.shapes import Json
from docrelay_gateway.tools import ocr_argument
from docrelay_gateway.tools.pdf import places


async def pdf_read(call: Call) -> Reply:
    ocr_argument.apply(call)
    response = await call.environment.pdf.call(call.request, await call.read(), call.progress)
    if call.request.mode == PDF_READ_MODE_FIELDS:
        data = to_json(response, without=("pages",))
        return Reply.readable(data, [_field_line(field) for field in data["fields"]] or ["No form fields."])
    data = to_json(response, without=("fields",))
    lines = []
    for page in data["pages"]:
        lines.append(f"{_page_title(page, data['page_count'])}\n{page['text']}")
        lines += [f"[Watermark: {watermark}]" for watermark in page.get("watermarks", [])]
        if "line_numbers" in page:
            lines.append(f"[Lines are numbered {page['line_numbers']} in the margin]")
        lines += [f"[Figure at region {places.region(figure)}]" for figure in page.get("figures", [])]
    return Reply.readable(data, lines)


def _page_title(page: Json, page_count: int) -> str:
    notes = [f"Page {page['page']} of {page_count}", *places.printed_number(page)]
    if page["kind"] != "text":
        notes.append(page["kind"])
    notes += [mark for mark in ("recognised", "partial") if mark in page]
    return f"--- {', '.join(notes)} ---"


def _field_line(field: Json) -> str:
    """Names and values are quoted, since `fill` needs them exactly."""
    notes = [field["type"], *(mark for mark in ("read_only", "hidden", "partial") if field.get(mark))]
    notes += [f"{key} {_quoted(field[key])}" for key in ("label", "options") if key in field]
    notes += [f"page {field['page']}", f"region {places.region(field['region'])}"]
    return f"{_quoted(field['name'])} = {_quoted(field['value'])} ({', '.join(notes)})"


def _quoted(value: object) -> str:
    return json.dumps(value, ensure_ascii=False)


TOOL = Tool(
    "pdf_read",
    "Read a PDF",
    "Read PDF pages as Markdown in reading order, with tables, and form values and comments in [brackets]. "
    "A scan needs ocr, or pdf_render_page. In a long file, use pdf_search first.",
    Effect.READS,
    ReadPdfRequest,
    pdf_read,
    own=(PATH, ocr_argument.OCR),
    hidden=(ocr_argument.OCR_FIELD,),
)
