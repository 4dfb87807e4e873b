"""Opens and closes columns in a table's grid. Lengths are in twips.

It goes by where cells lie, not by the grid's columns, since rows whose lines are a hair apart have columns that
nobody can see.
"""

from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass
from itertools import accumulate, pairwise
from typing import NamedTuple

from docrelay_docx.building import fitting
from docrelay_docx.building.properties import put_property
from docrelay_docx.building.tables import CELL_PADDING_TWIPS
from docrelay_docx.wordml.elements import Element, W, child, discard, ensure, new, number
from docrelay_docx.wordml.measures import twips
from docrelay_docx.wordml.tables import rows_in
from docrelay_docx.wordml.walk import members

# Gives the properties at a path, as `tracker.changing` does.
Changing = Callable[[Element, str], AbstractContextManager[Element]]
MOST_SLIVER_SHARE = 0.2
UNKNOWN_WIDTH_TWIPS = 1440


class Extent(NamedTuple):
    """From the edge at which the table's rows start."""

    start: int
    end: int

    @property
    def width(self) -> int:
        return self.end - self.start

    def overlap(self, others: Iterable["Extent"]) -> int:
        return sum(max(0, min(self.end, other.end) - max(self.start, other.start)) for other in others)

    def is_sliver(self, length: int) -> bool:
        """Whether so little of a cell could hold no text."""
        return length < min(CELL_PADDING_TWIPS, self.width * MOST_SLIVER_SHARE)

    def lies_in(self, others: Iterable["Extent"]) -> bool:
        return self.is_sliver(self.width - self.overlap(others))


@dataclass
class Row:
    element: Element
    start: int
    widths: dict[Element, int]  # by cell, in order

    @property
    def edges(self) -> list[int]:
        return list(accumulate(self.widths.values(), initial=self.start))

    def extents(self) -> Iterator[tuple[Element, Extent]]:
        return zip(self.widths, (Extent(*pair) for pair in pairwise(self.edges)), strict=True)

    def cell_ending_at(self, edge: int) -> Element | None:
        return next((cell for cell, extent in self.extents() if extent.is_sliver(abs(extent.end - edge))), None)

    def add(self, before: Element, cell: Element, width: int) -> None:
        pairs = list(self.widths.items())
        pairs.insert(list(self.widths).index(before) + 1, (cell, width))
        self.widths = dict(pairs)

    def widen(self, edge: int, width: int) -> None:
        """For a row that gets no cell there: a merged cell grows, or the gap before the row."""
        if edge <= self.start:
            self.start += width
        elif cells := [cell for cell, extent in self.extents() if extent.start < edge <= extent.end]:
            self.widths[cells[0]] += width


def _untracked(owner: Element, tag: str) -> AbstractContextManager[Element]:
    return nullcontext(ensure(owner, tag))


class Grid:
    """A table as it was when read. Change its `rows`, and then `write` it."""

    def __init__(self, table: Element) -> None:
        self._table = table
        spans = {row: _spans(row) for row in rows_in(table)}
        count = max((_skipped(row, W.gridBefore) + sum(own.values()) for row, own in spans.items()), default=0)
        stated = [twips(column, "w") for column in fitting.grid_columns(table)]
        self.is_whole = count <= len(stated)
        stated += [None] * (count - len(stated))
        edges = list(accumulate((UNKNOWN_WIDTH_TWIPS if w is None else max(1, w) for w in stated), initial=0))
        self.width = edges[-1]
        self.rows = []
        for row, own in spans.items():
            lines = [edges[line] for line in accumulate(own.values(), initial=_skipped(row, W.gridBefore))]
            widths = (end - start for start, end in pairwise(lines))
            self.rows.append(Row(row, lines[0], dict(zip(own, widths, strict=True))))

    def extents(self) -> dict[Element, Extent]:
        return {cell: extent for row in self.rows for cell, extent in row.extents()}

    def close(self, going: Collection[Element]) -> bool:
        """Takes these cells out, and narrows merged cells across them. False if they make up no whole column."""
        extents = self.extents()
        gaps = _joined(extent for cell, extent in extents.items() if cell in going)
        if any(extent.lies_in(gaps) for cell, extent in extents.items() if cell not in going):
            return False
        for row in self.rows:
            kept = [cell for cell in row.widths if cell not in going]
            edges = [row.start, *(extents[cell].end for cell in kept[:-1]), row.edges[-1]]
            edges = [edge - Extent(0, edge).overlap(gaps) for edge in edges]
            row.start = edges[0]
            row.widths = {cell: end - start for cell, (start, end) in zip(kept, pairwise(edges), strict=False)}
        closed = self.width - Extent(0, self.width).overlap(gaps)
        self.stretch(closed, self.width)
        return closed > 0

    def stretch(self, old_width: int, new_width: int) -> None:
        """In proportion. The rows are `old_width` wide now."""
        self.width = new_width
        for row in self.rows:
            edges = [round(edge * new_width / max(1, old_width)) for edge in row.edges]
            row.start = edges[0]
            widths = (max(1, end - start) for start, end in pairwise(edges))
            row.widths = dict(zip(row.widths, widths, strict=True))

    def write(self, changing: Changing = _untracked) -> None:
        """The grid's columns, and how many of them each cell and each gap spans."""
        edges = sorted({0, self.width, *(edge for row in self.rows for edge in row.edges)})
        lines = {edge: line for line, edge in enumerate(edges)}
        set_columns(self._table, [end - start for start, end in pairwise(edges)])
        for row in (row for row in self.rows if row.widths):
            for cell, extent in row.extents():
                _set_count(changing, cell, W.tcPr, W.gridSpan, lines[extent.end] - lines[extent.start])
            _set_count(changing, row.element, W.trPr, W.gridBefore, lines[row.start])
            if _skipped(row.element, W.gridAfter):
                _set_count(changing, row.element, W.trPr, W.gridAfter, len(edges) - 1 - lines[row.edges[-1]])


def set_columns(table: Element, widths: list[int]) -> None:
    grid = child(table, W.tblGrid)
    if grid is None:
        grid = new(W.tblGrid)
        next(table.iterchildren(W.tr, W.sdt, W.customXml)).addprevious(grid)
    discard(grid, W.gridCol)
    grid[:0] = [new(W.gridCol, w=width) for width in widths]


def close_up(table: Element, going: Collection[Element]) -> None:
    """Call it before removing these cells. If they make up columns, the others take their room."""
    grid = Grid(table)
    if grid.is_whole and grid.close(going):
        grid.write()


def is_filled_by(row: Element) -> bool:
    """Whether its cells reach the last column of its table's grid."""
    columns = fitting.grid_columns(next(row.iterancestors(W.tbl)))
    return _skipped(row, W.gridBefore) + sum(_spans(row).values()) >= len(columns)


def _skipped(row: Element, tag: str) -> int:
    return max(0, number(row, W.trPr, tag) or 0)


def _spans(row: Element) -> dict[Element, int]:
    return {cell: max(1, number(cell, W.tcPr, W.gridSpan) or 1) for cell in members(row, W.tc)}


def _joined(extents: Iterable[Extent]) -> list[Extent]:
    found: list[Extent] = []
    for extent in sorted(set(extents)):
        if found and extent.start <= found[-1].end:
            found[-1] = Extent(found[-1].start, max(extent.end, found[-1].end))
        else:
            found.append(extent)
    return found


def _set_count(changing: Changing, owner: Element, holder: str, tag: str, count: int) -> None:
    usual = 1 if tag == W.gridSpan else 0
    if (number(owner, holder, tag) or usual) == count:
        return
    with changing(owner, holder) as properties:
        if count == usual:
            discard(properties, tag)
        elif (present := child(properties, tag)) is not None:
            present.set(W.val, str(count))
        elif tag == W.gridSpan:
            put_property(properties, tag, val=count)
        else:
            properties.insert(0, new(tag, val=count))
