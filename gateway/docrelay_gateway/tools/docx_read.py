"""Tools that read a Word file."""

import json

from docrelay.v1.docx_read_pb2 import ReadDocxRequest, ReadMode
from docrelay.v1.docx_search_pb2 import SearchDocxRequest
from docrelay_gateway.replies import to_json
from docrelay_gateway.shapes import Json
from docrelay_gateway.tool import Call, Effect, Reply, Tool

OPENING_CHARS = 100
FLAG_NAMES = {
    "in_text_box": "text box",
    "has_changes": "tracked changes",
    "deleted": "deletion pending",
    "partial": "partial",
}


async def docx_read(call: Call) -> Reply:
    response = await call.environment.docx.call(call.request, await call.read())
    mode = ReadMode.Name(call.request.mode).removeprefix("READ_MODE_").lower()
    name = mode if mode in LINES else "paragraphs"
    data = to_json(response, without=tuple(other for other in LINES if other != name))
    items = [item | {"text": _opening(item)} for item in data[name]] if mode == "outline" else data[name]
    header = f"{len(items)} of {data['total']} {name}; sha256 {data['sha256']}"
    return Reply.readable(data, [header, *LINES[name](items)])


async def docx_search(call: Call) -> Reply:
    data = to_json(await call.environment.docx.call(call.request, await call.read()))
    lines, last_heading = [f"{len(data['hits'])} of {data['total']} hits; sha256 {data['sha256']}"], None
    for hit in data["hits"]:
        if (heading := hit.get("heading")) != last_heading:
            lines.append(f"Under {heading}:" if heading else "Under no heading:")
            last_heading = heading
        notes = [str(hit["index"]), hit.get("story", ""), f"clause {hit['clause']}" if "clause" in hit else ""]
        lines.append(f"[{', '.join(filter(None, notes))}] {hit['snippet']}")
    return Reply.readable(data, lines)


def _opening(entry: Json) -> str:
    """A numbered clause that stands in for a heading may be a whole paragraph."""
    text: str = entry["text"]
    return text if "level" in entry or len(text) <= OPENING_CHARS else text[:OPENING_CHARS].rsplit(" ", 1)[0] + "…"


def _quoted(text: str) -> str:
    return json.dumps(text, ensure_ascii=False)


def _byline(item: Json) -> str:
    return ", ".join(
        filter(None, [f"id {item['id']}", item["author"], item["date"][:10], "partial" * ("partial" in item)])
    )


def _comment_lines(comments: list[Json]) -> list[str]:
    lines = []
    for comment in comments:
        state = ", resolved" * comment["resolved"]
        passage, text = _quoted(comment["quoted_text"]), _quoted(comment["text"])
        lines.append(f"[{comment['index']}] ({_byline(comment)}{state}) on {passage}: {text}")
        lines += [f"  reply ({_byline(reply)}): {_quoted(reply['text'])}" for reply in comment["replies"]]
    return lines


def _change_lines(changes: list[Json]) -> list[str]:
    return [
        f"[{change['index']}] {change['kind']} ({_byline(change)}) {_quoted(change['text'])}"
        + (f"; {change['detail']}" if "detail" in change else "")
        for change in changes
    ]


def _field_lines(fields: list[Json]) -> list[str]:
    lines = []
    for field in fields:
        others = {key: item for key, item in field.items() if key not in ("index", "name", "type", "value")}
        line = f"[{field['index']}] {_quoted(field['name'])} ({field['type']}) = {_quoted(field['value'])}"
        lines.append(
            "; ".join([line, *(f"{key} {json.dumps(item, ensure_ascii=False)}" for key, item in others.items())])
        )
    return lines


def _paragraph_lines(paragraphs: list[Json]) -> list[str]:
    lines, last_style = [], "Normal"
    for paragraph in paragraphs:
        notes = [str(paragraph["index"])]
        if paragraph["style"] != last_style:
            notes.append(last_style := paragraph["style"])
        notes += [paragraph["story"]] if "story" in paragraph else []
        notes += ["table {table} r{row}c{column}".format(**paragraph["cell"])] if "cell" in paragraph else []
        notes += [name for flag, name in FLAG_NAMES.items() if paragraph.get(flag)]
        notes += [f"{key} {' '.join(map(str, paragraph[key]))}" for key in ("comments", "notes") if key in paragraph]
        notes += [f"pictures {paragraph['pictures']}"] if "pictures" in paragraph else []
        notes += [f'alt "{text}"' for text in paragraph.get("alt_texts", [])]
        notes += [f'drop-down "{text}"' for text in paragraph.get("choices", [])]
        lead = "#" * max(1, paragraph["level"]) if "level" in paragraph else ""
        hidden = f"[hidden: {paragraph['hidden']}]" if "hidden" in paragraph else ""
        parts = (f"[{', '.join(notes)}]", lead, paragraph.get("label", ""), paragraph["text"], hidden)
        lines.append(" ".join(filter(None, parts)))
    return lines


LINES = {"paragraphs": _paragraph_lines, "comments": _comment_lines, "changes": _change_lines, "fields": _field_lines}
TOOLS = [
    Tool(
        "docx_read",
        "Read a Word file",
        "Read a Word file's paragraphs as a reader sees them, each with the index that docx_edit takes: the body "
        "with its tables and text boxes, then headers, footers and notes. A style is shown where it changes. "
        "mode outline lists the headings or top clauses; tables, only cells; comments, the threads; changes, the "
        "tracked changes; fields, what fill can fill.",
        Effect.READS,
        ReadDocxRequest,
        docx_read,
    ),
    Tool(
        "docx_search",
        "Search a Word file",
        "Find words, a pattern or a clause number anywhere in a Word file, with each hit's paragraph index, clause "
        "and heading. Cheaper than reading a long file.",
        Effect.READS,
        SearchDocxRequest,
        docx_search,
    ),
]
