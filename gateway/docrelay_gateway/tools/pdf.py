"""Tools that read a PDF."""

from docrelay.v1.pdf_pb2 import DescribePdfRequest, OutlinePdfRequest, ReadPdfRequest, RenderPdfPageRequest
from docrelay_gateway import picture_output
from docrelay_gateway.replies import to_json
from docrelay_gateway.shapes import Json
from docrelay_gateway.tool import PATH, Call, Effect, Reply, Tool
from docrelay_runtime.ranges import as_ranges


async def _ask(call: Call) -> Json:
    return to_json(await call.environment.pdf.call(call.request, await call.read(), call.progress))


def _bookmark(entry: Json) -> str:
    return ("{title} (page {page})" if "page" in entry else "{title}").format(**entry)


async def pdf_info(call: Call) -> Reply:
    data = await _ask(call)
    text = "scanned, no text" if data["scanned"] else "has text" if data["hasTextLayer"] else "no usable text"
    lines = [f"{data['page_count']} pages; {text}{'; has a form' * data['has_forms']}"]
    lines += [f"{name}: {value}" for name, value in data["metadata"].items()]
    lines += [f"Pages without usable text: {as_ranges(data['pages_without_text'])}"] * bool(data["pages_without_text"])
    lines += [f"Attachments: {', '.join(data['attachments'])}"] * bool(data["attachments"])
    lines += ["Contents:"] * bool(data["toc"]) + [f"  {_bookmark(entry)}" for entry in data["toc"]]
    return Reply.readable(data, [*lines, data["next_step"]])


async def pdf_outline(call: Call) -> Reply:
    data = await _ask(call)
    lines = [f"[{entry['index']}] {'  ' * (entry['depth'] - 1)}{_bookmark(entry)}" for entry in data["entries"]]
    return Reply.readable(data, [f"{len(lines)} of {data['total']} bookmarks", *lines])


async def pdf_read(call: Call) -> Reply:
    data = await _ask(call)
    lines = []
    for page in data["pages"]:
        notes = [f"Page {page['page']} of {data['page_count']}"]
        notes += [f"printed {page['label']}"] if "label" in page else []
        notes += [page["kind"]] * (page["kind"] != "text") + ["partial"] * page.get("partial", False)
        lines += [f"--- {', '.join(notes)} ---", page["text"]]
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
        "Read PDF pages as Markdown in reading order. Each page says whether it is text, a scan, blank or garbled. "
        "A scanned file is refused: look at it with pdf_render_page.",
        Effect.READS,
        ReadPdfRequest,
        pdf_read,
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
