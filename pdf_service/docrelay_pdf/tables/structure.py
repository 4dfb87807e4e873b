"""Works out the cells of a table whose place is known, from its rules and its white space together."""

from bisect import bisect, bisect_left
from collections import defaultdict
from dataclasses import dataclass, field
from itertools import pairwise, product

from docrelay_pdf.geometry import Box, union, x_overlap
from docrelay_pdf.layout.lines import ByHeight, merged
from docrelay_pdf.layout.lines import rows as level_rows
from docrelay_pdf.layout.model import Cell, Drawings, Line, Rule, Table
from docrelay_pdf.layout.wording import Speller
from docrelay_pdf.tables import columns
from docrelay_pdf.tables.rows import WIDEST_WRAP_LEAD, columns_of, split_bands, text_lines
from docrelay_pdf.tables.ruled import underlines

LOWEST_EMPTY_ROW = 9
# Rules this close to an edge draw that edge, as the two strokes of a double rule do.
RULE_REACH = 4.0
MOST_CELLS = 40_000
MOST_SPANNED = 8  # columns on each side of a centred heading


@dataclass
class _Row:
    top: float
    bottom: float
    pieces: list[Line]
    ruled_above: bool


@dataclass
class _Area:
    row: int
    first: int
    last: int
    pieces: list[Line] = field(default_factory=list)
    rows: int = 1


def table_in(box: Box, phrases: list[Line], drawings: Drawings, speller: Speller) -> Table | None:
    lowest_row = min(phrase.size for phrase in phrases)  # anything shorter is the side of a check box
    vertical = [
        rule
        for rule in drawings.vertical
        if box.x0 - 2 <= rule.at <= box.x1 + 2 and min(rule.end, box.bottom) - max(rule.start, box.top) > lowest_row
    ]
    pieces = columns.pieces(phrases, vertical)
    if not pieces:
        return None
    placed = ByHeight(pieces)
    vertical = [rule for rule in vertical if not (_strikes_text(rule, placed) or _bounds_a_highlight(rule, placed))]
    centres = [(piece.x0 + piece.x1) / 2 for piece in pieces]
    positions = [rule.at for rule in vertical]
    ruled = columns.ruled_edges(box.x0, box.x1, positions, centres, columns.NARROWEST_EMPTY_COLUMN)
    edges = sorted(ruled + columns.gutters(level_rows(pieces), ruled))
    horizontal = _row_rules(box, drawings.horizontal, placed, edges)
    rows, header = _rows(box, pieces, horizontal, edges, walled=bool(ruled))
    if len(rows) * (len(edges) + 1) > MOST_CELLS:
        return None
    grid = _Grid(box, edges, set(ruled), rows, header, horizontal, vertical)
    cells = [
        Cell(area.row, area.first, area.rows, area.last - area.first + 1, _text(area.pieces, speller))
        for area in grid.areas()
    ]
    words = [word for phrase in phrases for word in phrase.words]
    return Table(*box, _without_covered_rows(cells), edges, words, [row.bottom for row in rows])


def _without_covered_rows(cells: list[Cell]) -> list[Cell]:
    """A row in which no cell begins is only more lines of the row above."""
    begun = sorted({cell.row for cell in cells})
    for cell in cells:
        first = bisect_left(begun, cell.row)
        cell.row, cell.rows = first, bisect_left(begun, cell.row + cell.rows) - first
    return cells


def _text(pieces: list[Line], speller: Speller) -> str:
    return speller.lines(merged(row) if len(row) > 1 else row[0] for row in level_rows(pieces))


def _strikes_text(rule: Rule, pieces: ByHeight) -> bool:
    """Such a rule is hidden under something."""
    beside = pieces.between(rule.start, rule.end)
    struck = sum(piece.x0 + 3 < rule.at < piece.x1 - 3 for piece in beside)
    return bool(struck) and 2 * struck > len({round(piece.baseline) for piece in beside})


def _bounds_a_highlight(rule: Rule, pieces: ByHeight) -> bool:
    return not rule.drawn and any(
        rule.end - rule.start < 1.6 * piece.size and min(abs(word.x0 - rule.at), abs(word.x1 - rule.at)) < 0.8
        for piece in pieces.between(rule.start, rule.end)
        for word in piece.words
    )


def _belongs_to(rule: Rule, piece: Line) -> bool:
    """An underline, or the top or bottom of a highlight."""
    hugs = piece.x0 - 1 < rule.start and rule.end < piece.x1 + 4 and piece.top - 4 < rule.at < piece.bottom + 4
    return underlines(rule, piece) or (hugs and not rule.drawn)


def _row_rules(box: Box, rules: list[Rule], pieces: ByHeight, edges: list[float]) -> list[Rule]:
    narrowest = min(right - left for left, right in pairwise([box.x0, *edges, box.x1]))
    return [
        rule
        for rule in rules
        if box.top - 2 <= rule.at <= box.bottom + 2
        and min(rule.end, box.x1) - max(rule.start, box.x0) > 0.6 * narrowest
        and (
            rule.end - rule.start > 0.9 * (box.x1 - box.x0)
            or not any(_belongs_to(rule, piece) for piece in pieces.near(rule.at))
        )
    ]


def _rows(
    box: Box, pieces: list[Line], horizontal: list[Rule], edges: list[float], *, walled: bool
) -> tuple[list[_Row], int]:
    middles = [(piece.top + piece.bottom) / 2 for piece in pieces]
    cuts = columns.ruled_edges(box.top, box.bottom, [rule.at for rule in horizontal], middles, LOWEST_EMPTY_ROW)
    bands: list[list[Line]] = [[] for _ in range(len(cuts) + 1)]
    for piece, middle in zip(pieces, middles, strict=True):
        bands[bisect(cuts, middle)].append(piece)
    first_column = (box.x0, edges[0] if edges else box.x1)
    grouped = next((n for n, cut in enumerate(cuts) if _covered(horizontal, cut, *first_column)), 0)
    split, header = split_bands([text_lines(band, edges) for band in bands], grouped, edges, walled=walled)
    rows = []
    for (top, bottom), band in zip(pairwise([box.top, *cuts, box.bottom]), split, strict=True):
        contents = [[piece for line in row for piece in line.pieces] for row in band]
        between = [(union(upper).bottom + union(lower).top) / 2 for upper, lower in pairwise(contents)]
        extents = pairwise([top, *between, bottom])
        rows += [_Row(*extent, row, not n) for n, (extent, row) in enumerate(zip(extents, contents, strict=True))]
    return rows, header


def _is_spaced(upper: _Row, lower: _Row) -> bool:
    lead = min(piece.baseline for piece in lower.pieces) - max(piece.baseline for piece in upper.pieces)
    return lead > WIDEST_WRAP_LEAD * lower.pieces[0].size


def _covered(rules: list[Rule], at: float, start: float, end: float) -> bool:
    near = rules[bisect(rules, (at - RULE_REACH,)) : bisect(rules, (at + LOWEST_EMPTY_ROW,))]
    return sum(max(min(rule.end, end) - max(rule.start, start), 0) for rule in near) > 0.45 * (end - start)


@dataclass
class _Grid:
    box: Box
    edges: list[float]
    ruled: set[float]
    rows: list[_Row]
    header: int
    horizontal: list[Rule]
    vertical: list[Rule]

    def __post_init__(self) -> None:
        self._sides = [self.box.x0, *self.edges, self.box.x1]
        self._walls = [
            [edge in self.ruled and _covered(self.vertical, edge, row.top, row.bottom) for edge in self.edges]
            for row in self.rows
        ]
        # Where an edge is ruled in most rows, a break in it means a merged cell.
        self._mostly_ruled = [2 * sum(walls) >= len(self.rows) for walls in zip(*self._walls, strict=True)]

    def areas(self) -> list[_Area]:
        done: list[_Area] = []
        chains: dict[tuple[int, int], list[_Area]] = {}
        for index in range(len(self.rows)):
            going_on = {}
            for area in self._across(index):
                key = (area.first, area.last)
                going_on[key] = [*chains.pop(key), area] if key in chains and self._open_above(area) else [area]
            done += [area for chain in chains.values() for area in self._down(chain)]
            chains = going_on
        done += [area for chain in chains.values() for area in self._down(chain)]
        return sorted(done, key=lambda area: (area.row, area.first))

    def _across(self, index: int) -> list[_Area]:
        walls, joins = self._walls[index], [False] * len(self.edges)
        held = defaultdict(list)
        for piece in self.rows[index].pieces:
            first, last = columns_of(piece, self.edges)
            if any(walls[first:last]):
                first = last = bisect(self.edges, (piece.x0 + piece.x1) / 2)
            if index < self.header - 1 and not any(walls):
                ways = (self._under_short_rule, self._centred_over, self._flush_over)
                first, last = next(filter(None, (way(index, piece) for way in ways)), (first, last))
            joins[first:last] = [True] * (last - first)
            held[first].append(piece)
        start = 0
        for end in range(len(self.edges) + 1):
            if (
                end < len(self.edges)
                and not walls[end]
                and (joins[end] or self._mostly_ruled[end] or self._boxed(index, end))
            ):
                continue
            texts = {self._start_of(column, joins) for column in range(start, end + 1) if held[column]}
            if len(texts) == 1 or (not texts and any(walls)):
                joins[start:end] = [True] * (end - start)
            start = end + 1
        areas: list[_Area] = []
        for column in range(len(self.edges) + 1):
            if not (column and joins[column - 1]):
                areas.append(_Area(index, column, column))
            areas[-1].last = column
            areas[-1].pieces += held[column]
        return areas

    def _boxed(self, index: int, edge: int) -> bool:
        """In a ruled header, a heading takes all the room between its two rules."""
        return index < self.header - 1 and any(self._walls[index][: edge + 1])

    @staticmethod
    def _start_of(column: int, joins: list[bool]) -> int:
        while column and joins[column - 1]:
            column -= 1
        return column

    def _under_short_rule(self, index: int, piece: Line) -> tuple[int, int] | None:
        """The columns of a heading that a short rule groups, as in tables with no vertical rules."""
        row = self.rows[index]
        for rule in self.horizontal:
            over = [other for other in row.pieces if rule.start < (other.x0 + other.x1) / 2 < rule.end]
            alone = piece in over and all(other.x0 < piece.x1 and piece.x0 < other.x1 for other in over)
            if abs(rule.at - row.bottom) < RULE_REACH and alone and rule.start > self._sides[0] + RULE_REACH:
                below = [p for p in self.rows[index + 1].pieces if rule.start < (p.x0 + p.x1) / 2 < rule.end]
                extents = [column for p in (piece, *below) for column in columns_of(p, self.edges)]
                return min(extents), max(extents)
        return None

    def _centred_over(self, index: int, piece: Line) -> tuple[int, int] | None:
        """With no rule to show it, a heading spans the most headings below that it is centred over."""
        others = [other for other in self.rows[index].pieces if x_overlap(other, piece) <= 0]
        below = [p for p in self.rows[self.header - 1].pieces if columns_of(p, self.edges)[0]]
        middle, extents = (piece.x0 + piece.x1) / 2, []
        lefts, rights = [p for p in below if p.x1 < middle], [p for p in below if p.x0 > middle]
        for left, right in product(lefts[-MOST_SPANNED:], rights[:MOST_SPANNED]):
            first, last = columns_of(left, self.edges)[0], columns_of(right, self.edges)[1]
            centred = abs((left.x0 + right.x1) / 2 - middle) < 0.6 * piece.size
            if centred and not any(left.x0 < other.x1 and other.x0 < right.x1 for other in others):
                extents.append((first, last))
        wraps = any(p.x0 < middle < p.x1 for p in self.rows[index + 1].pieces) and len(others) > 1
        return None if wraps else max(extents, key=lambda extent: extent[1] - extent[0], default=None)

    def _flush_over(self, index: int, piece: Line) -> tuple[int, int] | None:
        """Where all the headings of a tier have empty columns after them, each spans its own."""
        starts = sorted({columns_of(other, self.edges)[0] for other in self.rows[index].pieces} - {0})
        extents = {first: following - 1 for first, following in pairwise([*starts, len(self.edges) + 1])}
        first = columns_of(piece, self.edges)[0]
        is_flush = any(abs(other.x0 - piece.x0) < 1 for other in self.rows[index + 1].pieces)
        if is_flush and first in extents and len(extents) > 1 and all(start < end for start, end in extents.items()):
            return first, extents[first]
        return None

    def _open_above(self, area: _Area) -> bool:
        row = self.rows[area.row]
        if not row.ruled_above:
            boxed = any(self._walls[area.row])
            return area.row < self.header and (boxed or not _is_spaced(self.rows[area.row - 1], row))
        return not _covered(self.horizontal, row.top, self._sides[area.first], self._sides[area.last + 1])

    def _down(self, chain: list[_Area]) -> list[_Area]:
        """Areas with no rule between them are one cell, unless each has an entry of its own."""
        filled = [area for area in chain if area.pieces]
        in_header = chain[-1].row < self.header
        if len(chain) == 1 or not (in_header or any(self._walls[chain[0].row]) or self._is_stub(chain)):
            return chain
        if len(filled) > 1 and not in_header and not self._is_one_text(filled, len(chain)):
            return chain
        pieces = [piece for area in chain for piece in area.pieces]
        return [_Area(chain[0].row, chain[0].first, chain[0].last, pieces, len(chain))]

    def _is_stub(self, chain: list[_Area]) -> bool:
        """Rules under figures alone mark sums, and merge nothing."""
        return not any(columns.is_number(p) for area in chain for p in self.rows[area.row].pieces)

    def _is_one_text(self, filled: list[_Area], height: int) -> bool:
        if any(all(map(columns.is_number, area.pieces)) for area in filled):
            return False
        boxes = [union(area.pieces) for area in filled]
        size = filled[0].pieces[0].size
        close = all(lower.top - upper.bottom < 0.6 * size for upper, lower in pairwise(boxes))
        return close and (len(filled) < height or height <= 3)
