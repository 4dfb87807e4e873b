"""The tables of one page, with what tells whether they run on over pages."""

import re
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from docrelay.v1 import pdf_tables_pb2 as pb
from docrelay.v1.document_pb2 import Region
from docrelay.v1.pdf_pb2 import PAGE_KIND_TEXT
from docrelay_pdf.geometry import Box, holds
from docrelay_pdf.layout.model import Block, Paragraph
from docrelay_pdf.layout.page import lay_out
from docrelay_pdf.page.joining import TextJoiner
from docrelay_pdf.page.lines import phrases
from docrelay_pdf.page.model import Sheet, main_style
from docrelay_pdf.page.reader import OcrPage, PageContent, read_content
from docrelay_pdf.page.scripts import CAPTION, NOTE
from docrelay_pdf.page.warnings import left_out
from docrelay_pdf.tables import tolerances as tol
from docrelay_pdf.tables.cells.structure import table_in
from docrelay_pdf.tables.extents.grids import grids
from docrelay_pdf.tables.fragments import is_sentence
from docrelay_pdf.tables.model import Table
from docrelay_pdf.tables.outlined import outlined_table
from docrelay_pdf.tables.totals import Mismatch, crowded_columns, mismatches
from docrelay_runtime.cache import Source
from docrelay_runtime.warning_codes import WarningCode

CONTINUED = re.compile(r"\b(continued|cont'?d|cont\.|concluded|fortsetzung|suite|continuación)|[续続]", re.I)


@dataclass
class Piece:
    """A table as far as one page shows it."""

    table: pb.PdfTable
    mismatches: list[Mismatch]
    crowded_columns: list[int]
    edges: list[float]  # from its left side, as shares of the page's width
    opens_page: bool
    closes_page: bool
    bottom: float  # as a share of the page's height
    opening_height: float  # of its header and first row, likewise
    says_continued: bool


class Outline(NamedTuple):
    """Where the caller says that a table is, in fractions of the displayed page."""

    region: tuple[float, float, float, float]  # x, y, w and h
    columns: tuple[float, ...]


class PagePieces(NamedTuple):
    kind: int
    pieces: list[Piece]  # in reading order
    notices: tuple[WarningCode, ...] = ()  # each has a summary over pages
    leftover: Piece | None = None  # one ruled row at the top, which is a table only as the end of another


def page_pieces(source: Source, number: int, ocr_page: OcrPage | None = None) -> PagePieces:
    layout = lay_out(source, number, ocr_page)
    pieces, leftover = [], None
    for part in layout.arrangements:
        body = [block for block in part.blocks if not _is_outside_the_body(block, part.sheet.frame.height)]
        for index, block in enumerate(body):
            if isinstance(block, Table):
                piece = _piece(block, number, body[:index], body[index + 1 :], part.sheet)
                if caption := _caption(body, index):
                    piece.table.caption = caption
                pieces.append(piece)
        leftover = leftover or _leftover(body, number, part.sheet)
    return PagePieces(_kind(layout.content), pieces, _notices(layout.content), leftover)


def outlined_piece(source: Source, number: int, ocr_page: OcrPage | None, outline: Outline) -> PagePieces:
    """The region is read in the direction that most of its words run."""
    content = read_content(source, number, ocr_page)
    x, y, w, h = outline.region
    region = Region(x=x, y=y, w=w, h=h)
    sheet = max(content.sheets, key=lambda sheet: sum(map(partial(holds, _box(region, sheet)), sheet.words)))
    box = _box(region, sheet)
    # On a page that reads sideways, the edges between columns run across it.
    edges = sorted(_box(Region(x=at, y=at), sheet).x0 for at in outline.columns)
    table = outlined_table(sheet, box, edges)
    pieces = [_piece(table, number, [], [], sheet)] if table else []
    return PagePieces(_kind(content), pieces, _notices(content))


def _box(region: Region, sheet: Sheet) -> Box:
    """The way back from `Sheet.region`."""
    x0, top, x1, bottom = region.x, region.y, region.x + region.w, region.y + region.h
    for _ in range(sheet.frame.turns % 4):
        x0, top, x1, bottom = 1 - bottom, x0, 1 - top, x1
    if sheet.mirrored:
        x0, x1 = 1 - x1, 1 - x0
    width, height = sheet.frame.width, sheet.frame.height
    return Box(x0 * width, top * height, x1 * width, bottom * height)


def _kind(content: PageContent) -> int:
    return PAGE_KIND_TEXT if content.recognised and content.recognised.words else content.kind


def _notices(content: PageContent) -> tuple[WarningCode, ...]:
    applies = {
        WarningCode.RECOGNISED: content.recognised and content.recognised.words,
        WarningCode.PAGE_MOSTLY_PICTURE: content.mostly_picture and not content.recognised,
    }
    return (*left_out(content), *(code for code in applies if applies[code]))


def _leftover(body: list[Block], number: int, sheet: Sheet) -> Piece | None:
    if not body or isinstance(body[0], Table):
        return None
    box = next((grid for grid in grids(sheet.drawings) if holds(grid, body[0])), None)
    inside = phrases([word for word in sheet.words if holds(box, word)]) if box else []
    table = table_in(box, inside, sheet.drawings, TextJoiner(sheet)) if box and inside else None
    if not table or table.row_count > 2 or any(isinstance(block, Table) and holds(table, block) for block in body):
        return None
    return _piece(table, number, [], [block for block in body if not holds(table, block)], sheet)


def _piece(table: Table, number: int, before: list[Block], after: list[Block], sheet: Sheet) -> Piece:
    width, height = sheet.frame.width, sheet.frame.height
    size = main_style(table.words).size
    says_continued = _says_continued(before)
    message = _message(table)
    message.page = message.last_page = number
    message.region.CopyFrom(sheet.region(table))
    return Piece(
        message,
        mismatches=mismatches(table.rows, table.header_rows),
        crowded_columns=crowded_columns(table.rows, table.header_rows),
        edges=[(edge - table.x0) / width for edge in (*table.edges, table.x1)],
        opens_page=says_continued or not before,
        closes_page=all(_is_a_note(block, size, height) for block in after),
        bottom=table.bottom / height,
        opening_height=(max(table.row_bottoms[:2]) - table.top) / height,
        says_continued=says_continued,
    )


def _says_continued(before: list[Block]) -> bool:
    """Only a title or two may come before a table that is carried over."""
    texts = [block.text for block in before if isinstance(block, Paragraph)]
    if len(texts) < len(before) or len(texts) > tol.MOST_BLOCKS_OVER_A_CONTINUATION:
        return False
    return any(map(CONTINUED.search, texts))


def _is_outside_the_body(block: Block, page_height: float) -> bool:
    """A running header or footer, or a label up the margin."""
    if isinstance(block, Table) or CAPTION.match(block.text) or CONTINUED.search(block.text):
        return False
    return block.in_margin or block.words[0].askew or block.top > (1 - tol.FOOTER_ZONE_SHARE) * page_height


def _is_a_note(block: Block, table_size: float, page_height: float) -> bool:
    """What may stand under a table that goes on overleaf."""
    if isinstance(block, Table):
        return False
    is_a_footnote = block.top > tol.LOW_ON_THE_PAGE_SHARE * page_height and block.style.size < table_size
    points_overleaf = len(block.words) <= tol.MOST_CONTINUED_NOTE_WORDS and bool(CONTINUED.search(block.text))
    return is_a_footnote or points_overleaf or bool(NOTE.match(block.text))


def _caption(body: list[Block], index: int) -> str:
    """Captions stand above their tables, unless the page's first table has its own below."""
    first_table = next(position for position, block in enumerate(body) if isinstance(block, Table))
    if _caption_at(body, first_table + 1) and not _caption_over(body, first_table):
        return _caption_at(body, index + 1)
    return _caption_over(body, index)


def _caption_at(body: list[Block], position: int) -> str:
    block = body[position] if 0 <= position < len(body) else None
    return block.text if isinstance(block, Paragraph) and CAPTION.match(block.text) else ""


def _caption_over(body: list[Block], index: int) -> str:
    """A title, or a line such as "in thousands", may come between a caption and its table."""
    lines = 0
    for position in reversed(range(index)):
        block = body[position]
        if caption := _caption_at(body, position):
            return caption
        if isinstance(block, Table):
            break
        lines += len(block.lines)
        if lines > tol.MOST_TITLE_LINES or (lines > 1 and not _is_a_title(block)):
            break
    return ""


def _is_a_title(paragraph: Paragraph) -> bool:
    return paragraph.style.bold and not any(map(is_sentence, paragraph.lines))


def _message(table: Table) -> pb.PdfTable:
    found = pb.PdfTable(header_rows=table.header_rows)
    for cell in table.cells:
        if cell.rows > 1 or cell.columns > 1:
            found.spans.add(row=cell.row + 1, column=cell.column + 1, rows=cell.rows, columns=cell.columns)
    found.rows.extend(pb.PdfTableRow(values=row) for row in table.rows)
    return found
