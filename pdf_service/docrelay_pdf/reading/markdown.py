"""Writes a laid-out page as Markdown, or line by line."""

import html
import re
from itertools import groupby

from docrelay_pdf.engines.model import Comment
from docrelay_pdf.geometry import x_overlap
from docrelay_pdf.layout.arrangement import Arrangement
from docrelay_pdf.layout.model import Block, Paragraph
from docrelay_pdf.page.lines import level_with, phrases, rows
from docrelay_pdf.page.model import Line, Word
from docrelay_pdf.page.scripts import BULLET, MARKER
from docrelay_pdf.tables.model import Cell, Table

# What would turn a page's own words into a heading, a quotation, a fence, a table or HTML.
OPENS_MARKUP = re.compile(r"#{1,6}(\s|$)|[>|]|```|~~~|[-=_*]{3,}\s*$")
HTML_TAG = re.compile(r"<(?=[/!?]?[A-Za-z][\w-]*(\s[^<>]*)?/?>|!--)")
PLAIN_BULLET = re.compile(r"[•●○◦▪▫■◆❖➢➤►▶▸‣⁃·∙]\s*")
DEEPEST_LIST = 4
# In font sizes.
LEAST_NESTING, MOST_NESTING = 0.8, 6
LEAST_COLUMN_RISE = 3
FIXED_ADVANCE = 0.6
# In characters.
WIDEST_CODE, NARROWEST_MARKER, SHORTEST_FENCE = 120, 2, 3
# When most of a page is in a fixed-pitch font, it is typewriting and not code.
MOST_CODE_SHARE = 0.7


def as_markdown(part: Arrangement) -> list[str]:
    has_code = not _is_typewritten(part.sheet.words)
    written = []
    for name, group in groupby(part.blocks, lambda block: _kind(block, has_code)):
        blocks = list(group)
        paragraphs = [block for block in blocks if isinstance(block, Paragraph)]
        if name == "list":
            written.append(_list(paragraphs))
        elif name == "code" and sum(len(paragraph.lines) for paragraph in paragraphs) > 1:
            written += [_code(column, part) for column in _column_by_column(paragraphs)]
        else:
            written += [_table(block) if isinstance(block, Table) else _paragraph(block) for block in blocks]
    return written


def _kind(block: Block, has_code: bool) -> str:
    if isinstance(block, Table) or block.level or block.in_margin:
        return ""
    if has_code and all(word.style.fixed_pitch for word in block.words):
        return "code"
    return "list" if _is_list_item(block.text) else ""


def _is_typewritten(words: list[Word]) -> bool:
    return sum(word.style.fixed_pitch for word in words) >= MOST_CODE_SHARE * len(words)


def _is_list_item(text: str) -> bool:
    return bool(BULLET.match(text) or MARKER.fullmatch(text.partition(" ")[0]))


def as_lines(part: Arrangement, line_numbers: list[Word]) -> list[str]:
    """A numbered line keeps its number, by which it is cited."""
    unused = [Line([number]) for number in line_numbers]
    written = []
    for block in part.blocks:
        for row in rows(phrases(block.words)) if isinstance(block, Table) else [[line] for line in block.lines]:
            if level := [number for number in unused if level_with(number, row[0])]:
                unused.remove(number := max(level, key=lambda number: x_overlap(number, row[0])))
                row.insert(0, number)
            written.append("  ".join(map(part.joiner.line, row)))
    return written


def comment_line(comment: Comment) -> str:
    line = comment.kind
    if comment.author:
        line += f" by {comment.author}"
    if comment.quote:
        line += f' on "{comment.quote}"'
    if comment.text:
        line += f": {comment.text}"
    return f"[{line}]"


def escaped(text: str) -> str:
    text = HTML_TAG.sub(r"\\<", text)
    return "\\" + text if OPENS_MARKUP.match(text) else text


def _paragraph(paragraph: Paragraph) -> str:
    text = escaped(paragraph.text)
    return f"{'#' * paragraph.level} {text}" if paragraph.level else text


def _list(items: list[Paragraph]) -> str:
    written = []
    open_items: list[tuple[float, int]] = []  # where each enclosing item starts on the page, and its marker's width
    for item in items:
        start, size = item.lines[0].x0, item.style.size
        while open_items and not _is_nested(start - open_items[-1][0], size):
            open_items.pop()
        bullet = PLAIN_BULLET.match(item.text)
        text = "- " + escaped(item.text[bullet.end() :]) if bullet else escaped(item.text)
        written.append(" " * sum(width for _, width in open_items[:DEEPEST_LIST]) + text)
        open_items.append((start, max(text.find(" ") + 1, NARROWEST_MARKER)))
    return "\n".join(written)


def _is_nested(indent: float, size: float) -> bool:
    """An item much further right is in another column."""
    return LEAST_NESTING * size < indent < MOST_NESTING * size


def _column_by_column(paragraphs: list[Paragraph]) -> list[list[Paragraph]]:
    columns = [[paragraphs[0]]]
    for paragraph in paragraphs[1:]:
        if paragraph.top < columns[-1][-1].top - LEAST_COLUMN_RISE * paragraph.style.size:
            columns.append([])
        columns[-1].append(paragraph)
    return columns


def _code(paragraphs: list[Paragraph], part: Arrangement) -> str:
    """Each phrase starts in its own column, as it does on the page."""
    lines = [line for paragraph in paragraphs for line in paragraph.lines]
    left, written = min(line.x0 for line in lines), []
    for row in rows(phrase for line in lines for phrase in phrases(line.words)):
        text = ""
        for phrase in row:
            column = min(round((phrase.x0 - left) / (FIXED_ADVANCE * phrase.size)), WIDEST_CODE)
            if text:
                text += " "
            text = text.ljust(column) + part.joiner.line(phrase)
        written.append(text)
    fence = "`" * max(SHORTEST_FENCE, 1 + max(map(len, re.findall("`+", "".join(written))), default=0))
    return "\n".join([fence, *written, fence])


def _table(table: Table) -> str:
    grid: list[list[Cell]] = [[] for _ in range(table.row_count)]
    for cell in table.cells:
        grid[cell.row].append(cell)
    if any(cell.rows > 1 or cell.columns > 1 for cell in table.cells):
        return "\n".join(["<table>", *(f"<tr>{''.join(map(_html_cell, row))}</tr>" for row in grid), "</table>"])
    lines = [
        "| " + " | ".join(HTML_TAG.sub(r"\\<", cell.text).replace("|", "\\|") for cell in row) + " |" for row in grid
    ]
    return "\n".join([lines[0], "|" + "---|" * table.column_count, *lines[1:]])


def _html_cell(cell: Cell) -> str:
    spans = "".join(
        f' {name}="{count}"' for name, count in (("rowspan", cell.rows), ("colspan", cell.columns)) if count > 1
    )
    return f"<td{spans}>{html.escape(cell.text, quote=False).replace('|', '&#124;')}</td>"
