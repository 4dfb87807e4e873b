"""Tools that read a Word file."""

from docrelay.v1.docx_read_pb2 import ReadDocxRequest
from docrelay_gateway.replies import to_json
from docrelay_gateway.shapes import Json
from docrelay_gateway.tool import Call, Effect, Reply, Tool

FLAG_NAMES = {
    "in_text_box": "text box",
    "has_changes": "tracked changes",
    "deleted": "deletion pending",
    "partial": "partial",
}


async def docx_read(call: Call) -> Reply:
    data = to_json(await call.environment.docx.call(call.request, await call.read()))
    header = f"{len(data['paragraphs'])} of {data['total']} paragraphs; sha256 {data['sha256']}"
    return Reply.readable(data, [header, *_paragraph_lines(data["paragraphs"])])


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


TOOLS = [
    Tool(
        "docx_read",
        "Read a Word file",
        "Read a Word file's paragraphs as a reader sees them, each with the index that docx_edit takes: the body "
        "with its tables and text boxes, then headers, footers and notes. A style is shown where it changes. "
        "mode outline lists the headings; tables, only cells.",
        Effect.READS,
        ReadDocxRequest,
        docx_read,
    )
]
