"""Tools that read a PDF."""

import json

from docrelay.v1.pdf_pb2 import DescribePdfRequest, OutlinePdfRequest, ReadPdfRequest, RenderPdfPageRequest
from docrelay.v1.pdf_search_pb2 import SearchPdfRequest
from docrelay.v1.pdf_tables_pb2 import ExtractPdfTablesRequest
from docrelay_gateway import ocr_argument, picture_output
from docrelay_gateway.replies import to_json
from docrelay_gateway.shapes import Json
from docrelay_gateway.tool import PATH, Call, Effect, Reply, Tool
from docrelay_runtime.ranges import as_ranges


async def _ask(call: Call) -> Json:
    return to_json(await call.environment.pdf.call(call.request, await call.read(), call.progress))


def _bookmark(entry: Json) -> str:
    return ("{title} (page {page})" if "page" in entry else "{title}").format(**entry)


def _label_range(run: Json) -> str:
    many = run["last_page"] > run["page"]
    return ("pages {page}-{last_page} are {label} to {last_label}" if many else "page {page} is {label}").format(**run)


def _comment(comment: Json) -> str:
    template = "{kind}" + " by {author}" * ("author" in comment) + ' on "{quote}"' * ("quote" in comment)
    return (template + ": {text}" * bool(comment["text"]) + " (page {page})").format(**comment)


def _region(region: Json) -> str:
    return json.dumps(region, separators=(",", ":"))


async def pdf_info(call: Call) -> Reply:
    data = await _ask(call)
    text = "scanned, no text" if data["scanned"] else "has text" if data["hasTextLayer"] else "no usable text"
    lines = [f"{data['page_count']} page{'s' * (data['page_count'] != 1)}; {text}{'; has a form' * data['has_forms']}"]
    lines += [f"{name}: {value}" for name, value in data["metadata"].items()]
    lines += [f"Pages without usable text: {as_ranges(data['pages_without_text'])}"] * bool(data["pages_without_text"])
    lines += [f"Attachments: {', '.join(data['attachments'])}"] * bool(data["attachments"])
    for title, key, spell in (
        ("Printed page numbers", "page_labels", _label_range),
        ("Form values", "form_values", "{name}: {value} (page {page})".format_map),
        ("Comments", "comments", _comment),
        ("Contents", "toc", _bookmark),
    ):
        lines += [f"{title}:"] * bool(data[key]) + [f"  {spell(item)}" for item in data[key]]
    return Reply.readable(data, [*lines, data["next_step"]])


async def pdf_outline(call: Call) -> Reply:
    data = await _ask(call)
    lines = [f"[{entry['index']}] {'  ' * (entry['depth'] - 1)}{_bookmark(entry)}" for entry in data["entries"]]
    return Reply.readable(data, [f"{len(lines)} of {data['total']} bookmarks", *lines])


async def pdf_read(call: Call) -> Reply:
    ocr_argument.apply(call)
    data = await _ask(call)
    lines = []
    for page in data["pages"]:
        notes = [f"Page {page['page']} of {data['page_count']}", *_printed(page)]
        notes += [page["kind"]] * (page["kind"] != "text") + [
            mark for mark in ("recognised", "partial") if mark in page
        ]
        lines += [f"--- {', '.join(notes)} ---", page["text"]]
        lines += [f"[Figure at region {_region(region)}]" for region in page.get("figures", [])]
    return Reply.readable(data, lines)


def _printed(item: Json) -> list[str]:
    return [f"printed {item['label']}"] if item.get("label", str(item["page"])) != str(item["page"]) else []


async def pdf_search(call: Call) -> Reply:
    data = await _ask(call)
    lines = [f"{len(data['hits'])} of {data['total']} hits"]
    for hit in data["hits"]:
        place = [f"Page {hit['page']}", *_printed(hit), *([f'in "{hit["section"]}"'] if "section" in hit else [])]
        lines += [f"{', '.join(place)}, region {_region(hit['region'])}", f"  {hit['snippet']}"]
    return Reply.readable(data, lines)


async def pdf_tables(call: Call) -> Reply:
    data = await _ask(call)
    lines = [] if data["tables"] or data["truncated"] else ["No tables found."]
    for table in data["tables"]:
        pages = "pages {page}-{last_page}" if table["last_page"] > table["page"] else "page {page}"
        title = f"Table on {pages}{', from row {first_row}, partial' * ('partial' in table)}".format(**table)
        lines.append(f"--- {title}, region {_region(table['region'])} ---")
        lines += [table["caption"]] if "caption" in table else []
        lines += ["| " + " | ".join(text.replace("|", "\\|") for text in row) + " |" for row in table["rows"]]
        merged = ["R{row}C{column} {rows}x{columns}".format(**span) for span in table["spans"]]
        lines += [f"Merged cells (rows x columns): {', '.join(merged)}"] * bool(merged)
    return Reply.readable(data, lines)


async def pdf_render_page(call: Call) -> Reply:
    target = picture_output.target(call)
    return await picture_output.reply(call, await call.environment.pdf.call(call.request, await call.read()), target)


TOOLS = [
    Tool(
        "pdf_info",
        "Describe a PDF",
        "Start here for a PDF: page count, metadata, top-level contents, forms, attachments, and whether it has "
        "text or is a scan.",
        Effect.READS,
        DescribePdfRequest,
        pdf_info,
    ),
    Tool(
        "pdf_outline",
        "List a PDF's bookmarks",
        "List a PDF's bookmarks with their depth and page, to find the pages to read.",
        Effect.READS,
        OutlinePdfRequest,
        pdf_outline,
    ),
    Tool(
        "pdf_read",
        "Read a PDF",
        "Read PDF pages as Markdown in reading order, with tables, and form values and comments in [brackets]. "
        "A scan needs ocr, or pdf_render_page. In a long file, use pdf_search first.",
        Effect.READS,
        ReadPdfRequest,
        pdf_read,
        own=(PATH, ocr_argument.OCR),
        hidden=(ocr_argument.OCR_FIELD,),
    ),
    Tool(
        "pdf_search",
        "Search a PDF",
        "Find a phrase or pattern in a PDF, across line ends and hyphens. Each hit has its page, section and a "
        "region for pdf_render_page.",
        Effect.READS,
        SearchPdfRequest,
        pdf_search,
    ),
    Tool(
        "pdf_tables",
        "Get a PDF's tables",
        "Get a PDF's tables as rows of cells, ruled or not. One that runs on over pages comes as one table.",
        Effect.READS,
        ExtractPdfTablesRequest,
        pdf_tables,
    ),
    Tool(
        "pdf_render_page",
        "Look at a PDF page",
        "Get a PDF page, or a region of it, as a picture: for figures, scans and layout. Writes only if out_path "
        "is given.",
        Effect.REPLACES,
        RenderPdfPageRequest,
        pdf_render_page,
        own=(PATH, picture_output.OUT_PATH),
    ),
]
