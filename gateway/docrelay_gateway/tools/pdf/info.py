"""pdf_info."""

from docrelay.v1.pdf_pb2 import DescribePdfRequest
from docrelay_gateway.calls.call import Call
from docrelay_gateway.calls.reply import Reply
from docrelay_gateway.calls.tool import Effect, Tool
from docrelay_gateway.schema.replies import to_json
from docrelay_gateway.schema.shapes import Json
from docrelay_gateway.tools.pdf import places
from docrelay_runtime.ranges import as_ranges


async def pdf_info(call: Call) -> Reply:
    data = to_json(await call.environment.pdf.call(call.request, await call.read()))
    lines = [_summary(data)]
    lines += [f"{name}: {value}" for name, value in data["metadata"].items()]
    if data["pages_without_text"]:
        lines.append(f"Pages without usable text: {as_ranges(data['pages_without_text'])}")
    if data["attachments"]:
        lines.append(f"Attachments: {', '.join(data['attachments'])}")
    for title, key, describe in (
        ("Printed page numbers", "page_labels", _label_range),
        ("Form values", "form_values", _form_value),
        ("Comments", "comments", _comment),
        ("Contents", "toc", places.bookmark),
    ):
        if data[key]:
            lines.append(f"{title}:")
            lines += [f"  {describe(item)}" for item in data[key]]
    return Reply.readable(data, [*lines, data["next_step"]])


def _summary(data: Json) -> str:
    facts = ["1 page" if data["page_count"] == 1 else f"{data['page_count']} pages"]
    if data["scanned"]:
        facts.append("scanned, no text")
    elif data["hasTextLayer"]:
        facts.append("has text")
    else:
        facts.append("no usable text")
    if data["has_forms"]:
        facts.append("has a form")
    return "; ".join(facts)


def _label_range(labels: Json) -> str:
    if labels["last_page"] > labels["page"]:
        return "pages {page}-{last_page} are {label} to {last_label}".format(**labels)
    return "page {page} is {label}".format(**labels)


def _form_value(field: Json) -> str:
    return "{name}: {value} (page {page})".format(**field)


def _comment(comment: Json) -> str:
    line = comment["kind"]
    if "author" in comment:
        line += f" by {comment['author']}"
    if "quote" in comment:
        line += f' on "{comment["quote"]}"'
    if comment["text"]:
        line += f": {comment['text']}"
    return f"{line} (page {comment['page']})"


TOOL = Tool(
    "pdf_info",
    "Describe a PDF",
    "Start here for a PDF: page count, metadata, top-level contents, forms, attachments, and whether it has "
    "text or is a scan.",
    Effect.READS,
    DescribePdfRequest,
    pdf_info,
)
