"""The tables of one page, and how those that run on over pages are joined."""

import re
from dataclasses import dataclass

from docrelay.v1 import pdf_tables_pb2 as pb
from docrelay_pdf.layout.model import Block, Paragraph, Table, main_style
from docrelay_pdf.layout.page import lay_out
from docrelay_pdf.layout.scripts import CAPTION, NOTE, NUMBER
from docrelay_runtime.cache import Source

CONTINUED = re.compile(r"\b(continued|cont'?d|cont\.|concluded|fortsetzung|suite|continuación)|[续続]", re.I)
# Shares of the page: how low a table must end to have run out of room, and how far its columns may shift.
LOW_ON_THE_PAGE, SAME_COLUMN = 0.7, 0.04
FURNITURE_ZONE = 0.1
MOST_HEADER_ROWS = 4


@dataclass
class Piece:
    """A table as far as one page shows it."""

    table: pb.PdfTable
    edges: list[float]  # from its left side, as shares of the page's width
    opens_page: bool
    closes_page: bool
    bottom: float  # as a share of the page's height
    opening_height: float  # of its header and first row, likewise
    says_continued: bool


def page_pieces(source: Source, number: int) -> tuple[int, list[Piece]]:
    """The page's kind, and its tables in reading order."""
    layout, pieces = lay_out(source, number), []
    for part in layout.arrangements:
        frame = part.sheet.frame
        flow = [block for block in part.blocks if not _is_furniture(block, frame.height)]
        for index, table in enumerate(flow):
            if not isinstance(table, Table):
                continue
            above = [block for block in flow[:index] if isinstance(block, Paragraph)]
            found = _message(table)
            found.page = found.last_page = number
            found.region.CopyFrom(part.sheet.region(table))
            if caption := _caption(flow, index):
                found.caption = caption
            continued = any(CONTINUED.search(block.text) for block in above) and len(above) == index <= 3
            size = main_style(table.words).size
            closes = all(_is_note(block, size, frame.height) for block in flow[index + 1 :])
            edges = [(edge - table.x0) / frame.width for edge in (*table.edges, table.x1)]
            heights = (table.bottom / frame.height, _opening_height(table) / frame.height)
            pieces.append(Piece(found, edges, continued or not index, closes, *heights, continued))
    return layout.kind, pieces


def _opening_height(table: Table) -> float:
    return table.row_bottoms[:2][-1] - table.top


def _is_furniture(block: Block, height: float) -> bool:
    if isinstance(block, Table) or CAPTION.match(block.text) or CONTINUED.search(block.text):
        return False
    return block.in_margin or block.words[0].askew or block.top > (1 - FURNITURE_ZONE) * height


def _is_note(block: Block, table_size: float, height: float) -> bool:
    if isinstance(block, Table):
        return False
    is_footnote = block.top > LOW_ON_THE_PAGE * height and block.style.size < table_size
    return is_footnote or bool(NOTE.match(block.text)) or (len(block.words) < 10 and bool(CONTINUED.search(block.text)))


def _caption(flow: list[Block], index: int) -> str:
    """Captions stand above their tables, unless the page's first table has its own below."""

    def text(place: int) -> str:
        block = flow[place] if 0 <= place < len(flow) else None
        return block.text if isinstance(block, Paragraph) and CAPTION.match(block.text) else ""

    first = next(place for place, block in enumerate(flow) if isinstance(block, Table))
    if text(first + 1) and not text(first - 1):
        return text(index + 1)
    between = flow[index - 1] if index else None
    gives_units = isinstance(between, Paragraph) and len(between.lines) == 1
    return text(index - 1) or (text(index - 2) if gives_units else "")


def _message(table: Table) -> pb.PdfTable:
    grid = [[""] * table.column_count for _ in range(table.row_count)]
    found = pb.PdfTable()
    for cell in table.cells:
        grid[cell.row][cell.column] = cell.text
        if cell.rows > 1 or cell.columns > 1:
            found.spans.add(row=cell.row + 1, column=cell.column + 1, rows=cell.rows, columns=cell.columns)
    found.rows.extend(pb.PdfTableRow(values=row) for row in grid)
    return found


def runs_on(whole: pb.PdfTable, last: Piece, piece: Piece) -> bool:
    """Whether `piece` continues the table `whole`, which so far ends with `last`."""
    if not (last.closes_page and piece.opens_page and piece.table.page == last.table.page + 1):
        return False
    if len(last.edges) != len(piece.edges):
        return False
    if piece.says_continued:
        return True
    ends_low = last.bottom > LOW_ON_THE_PAGE
    if _repeated_rows(whole, piece.table):
        # A tall row moves to the next page whole, and leaves room behind.
        return ends_low or last.bottom + piece.opening_height > 1 - FURNITURE_ZONE
    aligned = all(abs(one - other) < SAME_COLUMN for one, other in zip(last.edges, piece.edges, strict=True))
    return aligned and ends_low and not _has_its_own_header(piece.table)


def _has_its_own_header(table: pb.PdfTable) -> bool:
    """Words over a column of numbers."""
    columns = zip(*(row.values for row in table.rows), strict=True)
    return any(
        head and not NUMBER.fullmatch(head) and len(rest) > 1 and all(map(NUMBER.fullmatch, rest))
        for head, *rest in columns
    )


def _repeated_rows(whole: pb.PdfTable, piece: pb.PdfTable) -> int:
    same = [one == other for one, other in zip(whole.rows[:MOST_HEADER_ROWS], piece.rows, strict=False)]
    count = [*same, False].index(False)
    # Equal rows of figures are data, however unlikely.
    while (
        count > 1 and any(map(NUMBER.fullmatch, piece.rows[count - 1].values[1:])) and piece.rows[count - 1].values[0]
    ):
        count -= 1
    return count


def extend(whole: pb.PdfTable, piece: pb.PdfTable) -> None:
    """A header that the page repeats is given once."""
    repeated = _repeated_rows(whole, piece)
    shift = len(whole.rows) - repeated
    for span in piece.spans:
        if span.row > repeated:
            whole.spans.add(row=span.row + shift, column=span.column, rows=span.rows, columns=span.columns)
    whole.rows.extend(piece.rows[repeated:])
    whole.last_page = piece.page
