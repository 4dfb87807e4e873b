"""Works out the cells of a table whose extent is known, from its rules and its white space together."""

import re
from bisect import bisect, bisect_left
from collections import defaultdict
from dataclasses import replace
from itertools import pairwise

from docrelay_pdf.engines.model import Drawings, Rule
from docrelay_pdf.geometry import Box, union
from docrelay_pdf.page.joining import TextJoiner
from docrelay_pdf.page.lines import ByHeight, merged
from docrelay_pdf.page.model import Line
from docrelay_pdf.tables import tolerances as tol
from docrelay_pdf.tables.cells.columns import gutters
from docrelay_pdf.tables.cells.grid import Grid, Row
from docrelay_pdf.tables.cells.header import rows_to_report
from docrelay_pdf.tables.cells.headings import headings_of
from docrelay_pdf.tables.cells.merging import CellMerger
from docrelay_pdf.tables.cells.rows import split_bands
from docrelay_pdf.tables.cells.text_lines import RowLines, text_lines
from docrelay_pdf.tables.cells.tiers import header_spans
from docrelay_pdf.tables.fragments import Fragment, columns_of, fragments_of, levels_of, underlines
from docrelay_pdf.tables.model import Cell, Table
from docrelay_pdf.tables.rules import inner_edges, is_side_ruled, length_within

# A negative amount's closing bracket is often set apart, so that the digits line up with those of other rows.
HANGING_BRACKET = re.compile(r"^([$€£¥ ]*\([$€£¥ ]*[\d.,]+) \)")


def table_in(box: Box, phrases: list[Line], drawings: Drawings, joiner: TextJoiner) -> Table | None:
    return table_of(grid_in(box, phrases, drawings), phrases, joiner)


def table_of(grid: Grid | None, phrases: list[Line], joiner: TextJoiner) -> Table | None:
    if not grid or len(grid.rows) * (len(grid.edges) + 1) > tol.MOST_CELLS:
        return None
    cells = [
        Cell(span.row, span.first, span.rows, span.last - span.first + 1, _text(span.fragments, joiner))
        for span in CellMerger(grid).spans()
    ]
    count = grid.header_rows if grid.header else rows_to_report(grid.rows, grid.header_rows)
    header_rows = len({cell.row for cell in cells if cell.row < count})
    _close_up_rows(cells)
    words = [word for phrase in phrases for word in phrase.words]
    return Table(*grid.box, cells, grid.edges, words, [row.bottom for row in grid.rows], header_rows)


def _close_up_rows(cells: list[Cell]) -> None:
    """A row in which no cell begins is only more lines of the row above."""
    begun = sorted({cell.row for cell in cells})
    for cell in cells:
        end = bisect_left(begun, cell.row + cell.rows)
        cell.row = bisect_left(begun, cell.row)
        cell.rows = end - cell.row


def _text(fragments: list[Fragment], joiner: TextJoiner) -> str:
    if len(fragments) < 2:
        return HANGING_BRACKET.sub(r"\1)", joiner.lines(fragments))
    return joiner.lines(merged(level) if len(level) > 1 else level[0] for level in levels_of(fragments))


def grid_in(box: Box, phrases: list[Line], drawings: Drawings) -> Grid | None:
    vertical = _column_rules(box, drawings.vertical, min(phrase.size for phrase in phrases))
    fragments = fragments_of(phrases, vertical)
    if not fragments:
        return None
    centres = [(fragment.x0 + fragment.x1) / 2 for fragment in fragments]
    positions = [rule.at for rule in vertical]
    ruled_edges = inner_edges(box.x0, box.x1, positions, centres, tol.NARROWEST_EMPTY_COLUMN_POINTS)
    edges = sorted(ruled_edges + gutters(levels_of(fragments), ruled_edges))
    return grid_between(box, fragments, edges, ruled_edges, vertical, drawings.horizontal)


def grid_between(
    box: Box,
    fragments: list[Fragment],
    edges: list[float],
    ruled_edges: list[float],
    vertical: list[Rule],
    on_the_page: list[Rule],
) -> Grid:
    """`vertical` are the table's own rules, and `on_the_page` all the horizontal ones."""
    horizontal = row_rules(box, on_the_page, ByHeight(fragments), edges)
    rows, header_rows = _rows(box, fragments, horizontal, edges, has_ruled_columns=bool(ruled_edges))
    grid = Grid(box, edges, set(ruled_edges), rows, header_rows, horizontal, vertical)
    head = [fragment for row in rows[:header_rows] for fragment in row.fragments]
    if ruled_edges or not (head and 1 < header_rows < len(rows)):
        return grid
    rows[header_rows].opens_band = False
    return with_header(replace(grid, rows=rows[header_rows:]), head, on_the_page)


def _column_rules(box: Box, vertical: list[Rule], smallest_type: float) -> list[Rule]:
    """Anything shorter than the type is the side of a check box."""
    left, right = box.x0 - tol.RULE_SLACK_POINTS, box.x1 + tol.RULE_SLACK_POINTS
    inside = [rule for rule in vertical if left <= rule.at <= right]
    return [rule for rule in inside if length_within(rule, box.top, box.bottom) > smallest_type]


def row_rules(box: Box, horizontal: list[Rule], text: ByHeight, edges: list[float]) -> list[Rule]:
    narrowest_column = min(right - left for left, right in pairwise([box.x0, *edges, box.x1]))
    shortest = tol.SHORTEST_ROW_RULE_SHARE * narrowest_column
    top, bottom = box.top - tol.RULE_SLACK_POINTS, box.bottom + tol.RULE_SLACK_POINTS
    inside = [rule for rule in horizontal if top <= rule.at <= bottom]
    long = [rule for rule in inside if length_within(rule, box.x0, box.x1) > shortest]
    return [rule for rule in long if not _is_an_underline(rule, box, text)]


def _is_an_underline(rule: Rule, box: Box, text: ByHeight) -> bool:
    if rule.end - rule.start > tol.FULL_WIDTH_SHARE * (box.x1 - box.x0):
        return False
    return any(underlines(rule, fragment) for fragment in text.near(rule.at))


def _rows(
    box: Box, fragments: list[Fragment], horizontal: list[Rule], edges: list[float], *, has_ruled_columns: bool
) -> tuple[list[Row], int]:
    """The rows, and how many of them the header has."""
    middles = [(fragment.top + fragment.bottom) / 2 for fragment in fragments]
    positions = [rule.at for rule in horizontal]
    cuts = inner_edges(box.top, box.bottom, positions, middles, tol.LOWEST_EMPTY_ROW_POINTS)
    banded: list[list[Fragment]] = [[] for _ in range(len(cuts) + 1)]
    for fragment, middle in zip(fragments, middles, strict=True):
        banded[bisect(cuts, middle)].append(fragment)
    labels_end = edges[0] if edges else box.x1
    grouped = next((index for index, cut in enumerate(cuts) if is_side_ruled(horizontal, cut, box.x0, labels_end)), 0)
    bands = [text_lines(band, edges) for band in banded]
    split, header_rows = split_bands(bands, grouped, edges, has_ruled_columns=has_ruled_columns)
    rows = []
    for (top, bottom), band in zip(pairwise([box.top, *cuts, box.bottom]), split, strict=True):
        rows += placed_rows(band, top, bottom)
    return rows, header_rows


def placed_rows(band: list[RowLines], top: float, bottom: float) -> list[Row]:
    """Two rows of a band meet midway between their texts."""
    contents = [[fragment for line in row for fragment in line.fragments] for row in band]
    heights = [top]
    for upper, lower in pairwise(contents):
        heights.append((max([line.bottom for line in upper]) + min([line.top for line in lower])) / 2)
    heights.append(bottom)
    return [Row(heights[index], heights[index + 1], row, opens_band=index == 0) for index, row in enumerate(contents)]


def with_header(body: Grid, fragments: list[Fragment], horizontal: list[Rule]) -> Grid:
    """Puts the headings that these fragments make over the rows of `body`."""
    if not fragments:
        return body
    top, bottom = body.box.top, body.rows[0].top
    text = ByHeight(fragments)
    rules = [rule for rule in horizontal if top < rule.at < bottom + tol.LOWEST_EMPTY_ROW_POINTS]
    rules = [rule for rule in rules if length_within(rule, body.box.x0, body.box.x1) > 0]
    rules = [rule for rule in rules if not _is_an_underline(rule, body.box, text)]
    spans = header_spans(headings_of(fragments, body.edges, rules), _column_boxes(body, fragments), rules)
    count = max(span.row + span.rows for span in spans)
    step = (bottom - top) / count
    tiers = [Row(top + tier * step, top + (tier + 1) * step, [], opens_band=False) for tier in range(count)]
    return replace(body, rows=tiers + body.rows, header_rows=count, header=spans)


def _column_boxes(grid: Grid, headings: list[Fragment]) -> list[Box]:
    """Around the text of each column, or between its edges if it has none."""
    texts = defaultdict(list)
    for row in grid.rows:
        for fragment in row.fragments:
            texts[columns_of(fragment, grid.edges)].append(fragment)
    sides = pairwise([grid.box.x0, *grid.edges, grid.box.x1])
    return [
        union(texts[index, index] or [grid.box._replace(x0=left, x1=right)])
        for index, (left, right) in enumerate(sides)
    ]
