"""pdf_tables."""

import copy

from docrelay.errors import Code, DocrelayError
from docrelay.v1.pdf_tables_pb2 import ExtractPdfTablesRequest
from docrelay_gateway.calls.call import Call
from docrelay_gateway.calls.reply import Reply
from docrelay_gateway.calls.saving import Destination
from docrelay_gateway.calls.tool import PATH, Argument, Effect, Tool
from docrelay_gateway.files import kinds
from docrelay_gateway.files.reading import Snapshot
from docrelay_gateway.schema.replies import to_json
from docrelay_gateway.schema.shapes import Json
from docrelay_gateway.tools import csv_file, ocr_argument
from docrelay_gateway.tools.pdf import places
from docrelay_gateway.tools.saved_file import save_to_out_path
from docrelay_runtime.paging import MOST_BUDGET

NONE_FOUND = "No tables found. If a page shows one, give its region."
OUT_PATH = Argument("out_path", "Also save all the range's tables, whole, as this .csv file.")


async def pdf_tables(call: Call) -> Reply:
    ocr_argument.apply(call)
    destination = Destination.of(call, OUT_PATH.name, kinds.CSV) if OUT_PATH.name in call.own else None
    source = await call.read()
    data = to_json(await call.environment.pdf.call(call.request, source, call.progress))
    lines = [line for table in data["tables"] for line in _table_lines(table)]
    if not lines and not data["truncated"]:
        lines = [NONE_FOUND]
    if destination:
        lines.append(await _save(call, source, destination, data))
    return Reply.readable(data, lines)


async def _save(call: Call, source: Snapshot, destination: Destination, data: Json) -> str:
    """The file is not paged as the reply is. An empty line parts its tables."""
    is_whole = not (data["truncated"] or call.request.offset)
    rows: list[list[str]] = []
    for table in data["tables"] if is_whole else await _all_tables(call, source, data["warnings"]):
        if rows and table.get("first_row", 1) == 1:
            rows.append([])
        rows += table["rows"]
    if not rows:
        raise DocrelayError(Code.NO_MATCH, f"{NONE_FOUND} No file was written.")
    if data["truncated"]:
        data["next"][OUT_PATH.name] = None  # or the next call would replace the file with only its later pages
    return await save_to_out_path(destination, csv_file.content(rows), data)


async def _all_tables(call: Call, source: Snapshot, warnings: list[Json]) -> list[Json]:
    """Adds to `warnings` those about rows that only the file has."""
    request = copy.deepcopy(call.request)
    request.max_chars, request.offset = MOST_BUDGET, 0
    tables = []
    while True:
        response = await call.environment.pdf.call(request, source)
        data = to_json(response)
        tables += data["tables"]
        warnings += [warning for warning in data["warnings"] if warning not in warnings]
        if not response.truncated:
            return tables
        request.first, request.offset = response.next.first, response.next.offset


def _table_lines(table: Json) -> list[str]:
    lines = [_title(table)]
    if "caption" in table:
        lines[0] += f"\n{table['caption']}"
    for row in table["rows"]:
        cells = [text.replace("|", "\\|") for text in row]
        lines.append(f"| {' | '.join(cells)} |")
    if table["spans"]:
        merged = ["R{row}C{column} {rows}x{columns}".format(**span) for span in table["spans"]]
        lines.append(f"Merged cells (rows x columns): {', '.join(merged)}")
    return lines


def _title(table: Json) -> str:
    if table["last_page"] > table["page"]:
        title = f"Table on pages {table['page']}-{table['last_page']}"
    else:
        title = f"Table on page {table['page']}"
    if "partial" in table:
        title += f", from row {table['first_row']}, partial"
    if table["header_rows"]:
        title += f", header rows: {table['header_rows']}"
    return f"--- {title}, region {places.region(table['region'])} ---"


TOOL = Tool(
    "pdf_tables",
    "Get a PDF's tables",
    "Get a PDF's tables as rows of cells, ruled or not. One that runs on over pages comes as one table. "
    "For one that is missed or misread, give its region. Writes only if out_path is given.",
    Effect.CREATES,
    ExtractPdfTablesRequest,
    pdf_tables,
    own=(PATH, ocr_argument.OCR, OUT_PATH),
    hidden=(ocr_argument.OCR_FIELD,),
)
