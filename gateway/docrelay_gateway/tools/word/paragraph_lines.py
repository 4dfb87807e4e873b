"""Paragraphs as docx_read's text: a line for each, and in a table a line for each row."""

import re
from collections import defaultdict

from docrelay_gateway.schema.shapes import Json

FLAG_NAMES = {
    "in_text_box": "text box",
    "has_changes": "tracked changes",
    "deleted": "deletion pending",
    "partial": "partial",
    "clipped": "clipped",
}
# In a row, indices stand anywhere in the line, so a cell's own text must not look like one or like a cell's edge.
FALSE_MARKER_IN_A_ROW = re.compile(r"(?=\[\d+[],]|\|)")
LINE_BREAK_IN_A_ROW = "<br>"


def paragraph_lines(paragraphs: list[Json]) -> list[str]:
    lines: list[list[str]] = []
    previous: Json = {"style": "Normal"}
    for paragraph in paragraphs:
        cell, previous_cell = paragraph.get("cell"), previous.get("cell")
        notes = [str(paragraph["index"])]
        if paragraph["style"] != previous["style"]:
            notes.append(paragraph["style"])
        if "story" in paragraph:
            notes.append(paragraph["story"])
        if not cell:
            lines.append([])
        elif not previous_cell or _row(cell) != _row(previous_cell):
            lines.append([])
            notes.append(f"table {cell['table']} r{cell['row']}c{cell['column']}")
        elif cell["column"] != previous_cell["column"]:
            lines[-1].append("|")
            if cell["column"] != previous_cell["column"] + 1:  # after a merged cell
                notes.append(f"c{cell['column']}")
        lines[-1].append(f"[{', '.join(notes + _notes(paragraph))}]")
        lines[-1] += map(_within_a_row, _content(paragraph)) if cell else _content(paragraph)
        previous = paragraph
    return [" ".join(parts) for parts in lines]


def _row(cell: Json) -> tuple[int, int]:
    return cell["table"], cell["row"]


def _within_a_row(text: str) -> str:
    return FALSE_MARKER_IN_A_ROW.sub(r"\\", text).replace("\n", LINE_BREAK_IN_A_ROW)


def _notes(paragraph: Json) -> list[str]:
    """What a paragraph holds besides text."""
    notes = [name for flag, name in FLAG_NAMES.items() if paragraph.get(flag)]
    for key in ("comments", "notes"):
        if key in paragraph:
            notes.append(f"{key} {' '.join(map(str, paragraph[key]))}")
    if "pictures" in paragraph:
        notes.append(f"pictures {paragraph['pictures']}")
    quoted = [f'alt "{text}"' for text in paragraph.get("alt_texts", [])]
    quoted += [f'drop-down "{text}"' for text in paragraph.get("choices", [])]
    return notes + (list(map(_within_a_row, quoted)) if "cell" in paragraph else quoted)


def _content(paragraph: Json) -> list[str]:
    parts = []
    if "level" in paragraph:
        parts.append("#" * max(1, paragraph["level"]))
    parts += filter(None, (paragraph.get("label"), _marked_text(paragraph)))
    if "hidden" in paragraph:
        parts.append(f"[hidden: {paragraph['hidden']}]")
    return parts


def _marked_text(paragraph: Json) -> str:
    """Struck words and links as in Markdown."""
    text: str = paragraph["text"]
    marks: dict[int, str] = defaultdict(str)
    for start, phrase in zip(paragraph.get("struck_starts", []), paragraph.get("struck", []), strict=True):
        marks[start] += "~~"
        marks[start + len(phrase)] += "~~"
    for link in paragraph.get("links", []):
        marks[link["start"]] += "["
        marks[link["start"] + len(link["text"])] += f"]({link['target']})"
    parts, done = [], 0
    for position in sorted(marks):
        parts += [text[done:position], marks[position]]
        done = position
    return "".join(parts) + text[done:]
