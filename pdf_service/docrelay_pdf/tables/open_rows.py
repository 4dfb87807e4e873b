"""Rows that a table's rules leave outside: over the first rule, under the last, or under a header's only rule."""

import re
from bisect import bisect
from collections.abc import Iterator

from docrelay_pdf.geometry import Box, holds, union, x_overlap
from docrelay_pdf.layout.lines import ByHeight, rows
from docrelay_pdf.layout.model import Line, Rule, Sheet, Table, main_style
from docrelay_pdf.layout.scripts import CAPTION, NOTE
from docrelay_pdf.tables.aligned import LEAST_PROSE_WORDS, WIDEST_HEADER_GAP, WIDEST_ROW_GAP
from docrelay_pdf.tables.columns import is_number, pieces, plain
from docrelay_pdf.tables.rows import columns_of
from docrelay_pdf.tables.ruled import SHORTEST_TABLE_RULE, TOUCHING, underlines

# In font sizes: lines closer than this are the lines of one row.
WIDEST_WRAP_GAP = 0.45
TALLEST_ROW_POINTS = 150
RUNNING_HEADER_ZONE = 0.09
NUMBERED_TITLE = re.compile(r"(Example|Listing|Box|Algorithm) \d+[-.:]")
Block = list[Line]


def with_open_rows(table: Table, page: ByHeight, rules: list[Rule]) -> Box:
    """Takes in the row beside each outer rule, if it keeps to the table's columns."""
    box, size = Box(table.x0, table.top, table.x1, table.bottom), main_style(table.words).size
    edge = [rule for rule in rules if abs(rule.at - box.bottom) < TOUCHING]
    # With no rule, nothing says how wide the last column may be.
    room = box if edge else box._replace(x1=box.x1 + (box.x1 - box.x0) / 3)

    def is_a_row(block: Block, least_columns: int) -> bool:
        extents = [_columns_met(piece, table) for piece in block]
        filled = {column for first, last in extents for column in (first, last)}
        spans = sum(first != last for first, last in extents)
        in_columns = len(set(extents)) > 1 and len(filled) >= least_columns and (not spans or table.column_count > 3)
        return in_columns and all(_may_be_a_cell(piece, room, size) for piece in block)

    above = _blocks(page.across(box, box.top - TALLEST_ROW_POINTS, box.top))[-1:]
    first_baseline = min(word.baseline for word in table.words)
    is_headed = all(word.style.bold for word in table.words if word.top < first_baseline)
    # With nothing over the first column, the first row may be a header's lower tier.
    is_a_tier = not table.cells[0].text and table.column_count > 3
    if above and (is_a_tier or not is_headed) and box.top - union(above[0]).bottom < WIDEST_HEADER_GAP * size:
        box = union([box, *above[0]]) if is_a_row(above[0], 3 if is_a_tier else table.column_count - 1) else box
    ends_in_shading = bool(edge) and not any(rule.drawn for rule in edge)
    below = _blocks(page.across(box, box.bottom, box.bottom + TALLEST_ROW_POINTS))
    if not below or union(below[0]).top - box.bottom > WIDEST_HEADER_GAP * size:
        return box
    if not ends_in_shading:
        return union([box, *below[0]]) if is_a_row(below[0], table.column_count) else box
    # A section's title may come before the next row.
    model = next((block for block in below[:2] if is_a_row(block, table.column_count // 2)), None)
    return union([box, *_body(box, model, page)]) if model else box


def _columns_met(piece: Line, table: Table) -> tuple[int, int]:
    """An edge lies midway in white space, so a long text may cross it and reach nothing."""
    first, last = columns_of(piece, table.edges)
    if first == last:
        return first, last
    met = {bisect(table.edges, word.x0) for word in table.words if x_overlap(word, piece) > 0}
    return (min(met), max(met)) if met else (first, last)


def under_headers(sheet: Sheet, page: ByHeight, taken: list[Box]) -> Iterator[Box]:
    """Column headings on a rule or a band of colour, with the lines below that keep to their columns."""
    tried: list[Box] = []
    for rule in sheet.drawings.horizontal:
        if rule.end - rule.start < 2 * SHORTEST_TABLE_RULE:
            continue
        line = Box(rule.start, rule.at, rule.end, rule.at)
        near = page.across(line, rule.at - TALLEST_ROW_POINTS / 3, rule.at)
        if len(near) < 2 or any(holds(box, line, TOUCHING) for box in (*taken, *tried)):
            continue
        if not (blocks := _blocks(near)):
            continue
        header = blocks[-1]
        headings, size = max(rows(header), key=len), header[0].size
        if len(headings) < 2 or rule.at - union(header).bottom > WIDEST_HEADER_GAP * size:
            continue
        stands_out = not rule.drawn or all(piece.style.bold for piece in header)
        if not stands_out and (len(headings) < 3 or rule.at < RUNNING_HEADER_ZONE * sheet.frame.height):
            continue
        if all(_may_be_a_heading(piece, line, size) and not underlines(rule, piece) for piece in header):
            body = _body(line, headings, page)
            is_plainer = not all(piece.style.bold for piece in body[: len(headings)])
            if is_plainer and union(body).top - rule.at < WIDEST_HEADER_GAP * size:
                tried.append(union([line, *header, *body]))
                yield tried[-1]


def _body(box: Box, model: Block, page: ByHeight) -> Block:
    """The lines under the box, as far as they run under no two cells of the model row."""
    cells, size = max(rows(model), key=len), model[0].size
    body: Block = []
    lowest = box.bottom
    for block in _blocks(page.across(box, box.bottom, float("inf"))):
        extent = union(block)
        bridges = any(sum(cell.x0 < piece.x1 and piece.x0 < cell.x1 for cell in cells) > 1 for piece in block)
        if bridges or extent.top - lowest > WIDEST_ROW_GAP * size:
            break
        if not all(_may_be_a_cell(piece, box, size) for piece in block):
            break
        body, lowest = body + block, extent.bottom
    return body


def _blocks(phrases: list[Line]) -> list[Block]:
    """Lines with no space between them, cut into pieces."""
    blocks: list[Block] = []
    lowest = 0.0
    for row in rows(pieces(phrases, [])):
        if not blocks or row[0].top - lowest > WIDEST_WRAP_GAP * row[0].size:
            blocks.append([])
        blocks[-1] += row
        lowest = max(piece.bottom for piece in row)
    return blocks


def _may_be_a_cell(piece: Line, box: Box, size: float) -> bool:
    text = plain(piece)
    inside = box.x0 - TOUCHING < piece.x0 and piece.x1 < box.x1 + 3 * size
    is_a_caption = CAPTION.match(text) or NOTE.match(text) or NUMBERED_TITLE.match(text)
    return inside and 0.75 * size < piece.size < 1.25 * size and not is_a_caption


def _may_be_a_heading(piece: Line, box: Box, size: float) -> bool:
    is_page_number = is_number(piece) and len(plain(piece)) < 4
    return _may_be_a_cell(piece, box, size) and len(piece.words) < LEAST_PROSE_WORDS and not is_page_number
