"""Writes a laid-out page as Markdown, or line by line."""

import html
import re
from itertools import groupby

from docrelay_pdf.annotations import Comment
from docrelay_pdf.layout.arrangement import Arrangement
from docrelay_pdf.layout.lines import phrases, rows
from docrelay_pdf.layout.model import Block, Cell, Paragraph, Table
from docrelay_pdf.layout.scripts import BULLET, MARKER

# What would turn a page's own words into a heading, a quotation, a fence, a table or HTML.
OPENS_MARKUP = re.compile(r"#{1,6}(\s|$)|[>|]|```|~~~|[-=_*]{3,}\s*$")
HTML_TAG = re.compile(r"<(?=[/!?]?[A-Za-z][\w-]*(\s[^<>]*)?/?>|!--)")
PLAIN_BULLET = re.compile(r"[•●○◦▪▫■◆❖➢➤►▶▸‣⁃·∙]\s*")
DEEPEST_LIST = 4
FIXED_ADVANCE, WIDEST_CODE = 0.6, 120
# When most of a page is in a fixed-pitch font, it is typewriting and not code.
MOST_CODE_SHARE = 0.7


def as_markdown(part: Arrangement) -> list[str]:
    words = part.sheet.words
    has_code = sum(word.style.fixed_pitch for word in words) < MOST_CODE_SHARE * len(words)

    def kind(block: Block) -> str:
        if isinstance(block, Table) or block.level or block.in_margin:
            return ""
        if has_code and all(word.style.fixed_pitch for word in block.words):
            return "code"
        return "list" if BULLET.match(block.text) or MARKER.fullmatch(block.text.partition(" ")[0]) else ""

    written = []
    for name, group in groupby(part.blocks, kind):
        blocks = list(group)
        paragraphs = [block for block in blocks if isinstance(block, Paragraph)]
        if name == "list":
            written.append(_list(paragraphs))
        elif name == "code" and sum(len(paragraph.lines) for paragraph in paragraphs) > 1:
            written += [_code(column, part) for column in _column_by_column(paragraphs)]
        else:
            written += [_table(block) if isinstance(block, Table) else _paragraph(block) for block in blocks]
    return written


def as_lines(part: Arrangement) -> list[str]:
    written = []
    for block in part.blocks:
        lines = rows(phrases(block.words)) if isinstance(block, Table) else [[line] for line in block.lines]
        written += ["  ".join(map(part.speller.line, line)) for line in lines]
    return written


def comment_line(comment: Comment) -> str:
    author = f" by {comment.author}" * bool(comment.author)
    quote = f' on "{comment.quote}"' * bool(comment.quote)
    return f"[{comment.kind}{author}{quote}{': ' * bool(comment.text)}{comment.text}]"


def escaped(text: str) -> str:
    return "\\" * bool(OPENS_MARKUP.match(text)) + HTML_TAG.sub(r"\\<", text)


def _paragraph(paragraph: Paragraph) -> str:
    return "#" * paragraph.level + " " * bool(paragraph.level) + escaped(paragraph.text)


def _list(items: list[Paragraph]) -> str:
    written = []
    open_items: list[tuple[float, int]] = []  # where each enclosing item starts on the page, and its marker's width
    for item in items:
        start, size = item.lines[0].x0, item.style.size
        while open_items and not open_items[-1][0] + 0.8 * size < start < open_items[-1][0] + 6 * size:
            open_items.pop()
        bullet = PLAIN_BULLET.match(item.text)
        text = "- " + escaped(item.text[bullet.end() :]) if bullet else escaped(item.text)
        written.append(" " * sum(width for _, width in open_items[:DEEPEST_LIST]) + text)
        open_items.append((start, max(text.find(" ") + 1, 2)))
    return "\n".join(written)


def _column_by_column(paragraphs: list[Paragraph]) -> list[list[Paragraph]]:
    columns = [[paragraphs[0]]]
    for paragraph in paragraphs[1:]:
        if paragraph.top < columns[-1][-1].top - 3 * paragraph.style.size:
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
            text = (text + " " * bool(text)).ljust(column) + part.speller.line(phrase)
        written.append(text)
    fence = "`" * max(3, 1 + max(map(len, re.findall("`+", "".join(written))), default=0))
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
    spans = f' rowspan="{cell.rows}"' * (cell.rows > 1) + f' colspan="{cell.columns}"' * (cell.columns > 1)
    return f"<td{spans}>{html.escape(cell.text, quote=False).replace('|', '&#124;')}</td>"
