"""docx_read."""

import json
from typing import Any

from docrelay.v1.docx_read_pb2 import ReadDocxRequest, ReadMode
from docrelay_gateway.calls.call import Call
from docrelay_gateway.calls.reply import Reply
from docrelay_gateway.calls.tool import Effect, Tool
from docrelay_gateway.schema.replies import to_json
from docrelay_gateway.schema.shapes import Json
from docrelay_gateway.tools.word.paragraph_lines import paragraph_lines


async def docx_read(call: Call) -> Reply:
    response = await call.environment.docx.call(call.request, await call.read())
    mode = ReadMode.Name(call.request.mode).removeprefix("READ_MODE_").lower()
    name = mode if mode in LINES else "paragraphs"
    data = to_json(response, without=tuple(other for other in LINES if other != name))
    items = data[name]
    header = f"{len(items)} of {data['total']} {name}; sha256 {data['sha256']}"
    return Reply.readable(data, [header, *LINES[name](items)])


def _quoted(value: Any) -> str:
    return json.dumps(value, ensure_ascii=False)


def _byline(item: Json) -> str:
    day = item["date"][: len("YYYY-MM-DD")]
    notes = [f"id {item['id']}", item["author"], day]
    if "partial" in item:
        notes.append("partial")
    if item.get("resolved"):
        notes.append("resolved")
    return ", ".join(filter(None, notes))


def _comment_lines(comments: list[Json]) -> list[str]:
    lines = []
    for comment in comments:
        passage = _quoted(comment["quoted_text"])
        lines.append(f"[{comment['index']}] ({_byline(comment)}) on {passage}: {_quoted(comment['text'])}")
        lines += [f"  reply ({_byline(reply)}): {_quoted(reply['text'])}" for reply in comment["replies"]]
    return lines


def _change_lines(changes: list[Json]) -> list[str]:
    lines = []
    for change in changes:
        line = f"[{change['index']}] {change['kind']} ({_byline(change)}) {_quoted(change['text'])}"
        if "detail" in change:
            line += f"; {change['detail']}"
        lines.append(line)
    return lines


def _field_lines(fields: list[Json]) -> list[str]:
    lines = []
    for field in fields:
        line = f"[{field['index']}] {_quoted(field['name'])} ({field['type']}) = {_quoted(field['value'])}"
        for key, value in field.items():
            if key not in ("index", "name", "type", "value"):
                line += f"; {key} {_quoted(value)}"
        lines.append(line)
    return lines


def _property_lines(properties: list[Json]) -> list[str]:
    return [f"- {item['name']}: {_quoted(item['value'])}" for item in properties]


LINES = {
    "paragraphs": paragraph_lines,
    "comments": _comment_lines,
    "changes": _change_lines,
    "fields": _field_lines,
    "properties": _property_lines,
}

TOOL = Tool(
    "docx_read",
    "Read a Word file",
    "Read a Word file's paragraphs as a reader sees them, each with the index that docx_edit takes: the body "
    "with its tables and text boxes, then headers, footers and notes. A style is shown where it changes. "
    "mode outline lists the headings or top clauses; tables, only cells; comments, the threads; changes, the "
    "tracked changes; fields, what fill can fill; properties, names and history. "
    "~~Text~~ is struck out.",
    Effect.READS,
    ReadDocxRequest,
    docx_read,
)
