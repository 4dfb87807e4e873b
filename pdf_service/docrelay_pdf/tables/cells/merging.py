"""Merges the places of a grid into cells: first along each row, then down the columns."""

from bisect import bisect
from itertools import pairwise

from docrelay_pdf.geometry import union
from docrelay_pdf.tables import tolerances as tol
from docrelay_pdf.tables.cells.grid import Grid, Row, Span
from docrelay_pdf.tables.fragments import Fragment, columns_of, is_number
from docrelay_pdf.tables.rules import is_side_ruled


class CellMerger:
    """Edge n lies between columns n and n + 1."""

    def __init__(self, grid: Grid) -> None:
        self._grid = grid
        self._sides = [grid.box.x0, *grid.edges, grid.box.x1]
        self._ruled = [self._ruled_edges(row) for row in grid.rows]
        self._mostly_ruled = [2 * sum(edge) >= len(grid.rows) for edge in zip(*self._ruled, strict=True)]

    def _ruled_edges(self, row: Row) -> list[bool]:
        grid = self._grid
        return [at in grid.ruled_edges and is_side_ruled(grid.vertical, at, row.top, row.bottom) for at in grid.edges]

    def spans(self) -> list[Span]:
        stacks: list[list[Span]] = []  # spans of the same columns, with nothing to part them
        above: dict[tuple[int, int], list[Span]] = {}
        first = self._grid.header_rows if self._grid.header else 0
        for row in range(first, len(self._grid.rows)):
            current = {}
            for span in self._along_row(row):
                stack = above.get((span.first, span.last))
                if stack is None or not self._is_open_above(span):
                    stack = []
                    stacks.append(stack)
                stack.append(span)
                current[span.first, span.last] = stack
            above = current
        spans = list(self._grid.header)
        for stack in stacks:
            spans += [_merged(stack)] if len(stack) > 1 and self._is_one_cell(stack) else stack
        return sorted(spans, key=lambda span: (span.row, span.first))

    def _along_row(self, row: int) -> list[Span]:
        edge_count = len(self._grid.edges)
        joined = [False] * edge_count
        contents: list[list[Fragment]] = [[] for _ in range(edge_count + 1)]
        for fragment in self._grid.rows[row].fragments:
            first, last = self._columns_of(fragment, row)
            joined[first:last] = [True] * (last - first)
            contents[first].append(fragment)
        self._join_over_missing_rules(row, contents, joined)
        spans = [Span(row, 0, 0, contents[0])]
        for column, is_joined in enumerate(joined, 1):
            if is_joined:
                spans[-1].last = column
                spans[-1].fragments += contents[column]
            else:
                spans.append(Span(row, column, column, contents[column]))
        return spans

    def _columns_of(self, fragment: Fragment, row: int) -> tuple[int, int]:
        grid, ruled = self._grid, self._ruled[row]
        first, last = columns_of(fragment, grid.edges)
        if any(ruled[first:last]):  # it overflows its cell
            column = bisect(grid.edges, (fragment.x0 + fragment.x1) / 2)
            return column, column
        return first, last

    def _join_over_missing_rules(self, row: int, contents: list[list[Fragment]], joined: list[bool]) -> None:
        """Columns with no rule between them are one cell, if they hold one text, or none in a ruled row."""
        ruled = self._ruled[row]
        closed = [
            edge for edge in range(len(ruled)) if ruled[edge] or not (joined[edge] or self._lacks_rule(row, edge))
        ]
        for before, last in pairwise([-1, *closed, len(ruled)]):
            first = before + 1
            if first == last:
                continue
            texts = {_first_column(column, joined) for column in range(first, last + 1) if contents[column]}
            if len(texts) == 1 or (not texts and any(ruled)):
                joined[first:last] = [True] * (last - first)

    def _lacks_rule(self, row: int, edge: int) -> bool:
        """Whether a rule would be drawn here, if two cells met: most rows have one, or this is a ruled upper tier."""
        return self._mostly_ruled[edge] or (row < self._grid.header_rows - 1 and any(self._ruled[row][:edge]))

    def _is_open_above(self, span: Span) -> bool:
        grid = self._grid
        row = grid.rows[span.row]
        if row.opens_band:
            return not is_side_ruled(grid.horizontal, row.top, self._sides[span.first], self._sides[span.last + 1])
        if span.row >= grid.header_rows:
            return False
        return any(self._ruled[span.row]) or not _are_spaced_apart(grid.rows[span.row - 1], row)

    def _is_one_cell(self, stack: list[Span]) -> bool:
        """Spans with no rule between them are one cell, unless each has an entry of its own."""
        if stack[-1].row < self._grid.header_rows:
            return True
        if self._is_among_sum_rules(stack):
            return False
        filled = [span for span in stack if span.fragments]
        return len(filled) <= 1 or _is_one_text(filled, len(stack))

    def _is_among_sum_rules(self, stack: list[Span]) -> bool:
        """In a table with no vertical rules, rules under numbers alone mark sums, and merge nothing."""
        if any(self._ruled[stack[0].row]):
            return False
        return any(is_number(fragment) for span in stack for fragment in self._grid.rows[span.row].fragments)


def _merged(stack: list[Span]) -> Span:
    top = stack[0]
    fragments = [fragment for span in stack for fragment in span.fragments]
    return Span(top.row, top.first, top.last, fragments, len(stack))


def _first_column(column: int, joined: list[bool]) -> int:
    while column and joined[column - 1]:
        column -= 1
    return column


def _are_spaced_apart(upper: Row, lower: Row) -> bool:
    last_baseline = max(fragment.baseline for fragment in upper.fragments)
    first_baseline = min(fragment.baseline for fragment in lower.fragments)
    return first_baseline - last_baseline > tol.WIDEST_WRAP_LEADING_EMS * lower.fragments[0].size


def _is_one_text(filled: list[Span], row_count: int) -> bool:
    """Words set close together, which do not go on row after row."""
    if any(all(map(is_number, span.fragments)) for span in filled):
        return False
    if len(filled) == row_count > tol.MOST_WRAPPED_LINES:
        return False
    widest = tol.WIDEST_GAP_IN_A_CELL_EMS * filled[0].fragments[0].size
    boxes = [union(span.fragments) for span in filled]
    return all(lower.top - upper.bottom < widest for upper, lower in pairwise(boxes))
