"""What the order of drawing says about rows. Most programs finish one cell before they begin the next."""

from collections import Counter
from itertools import accumulate, pairwise
from typing import NamedTuple

from docrelay_pdf.tables import tolerances as tol
from docrelay_pdf.tables.cells.text_lines import TextLine
from docrelay_pdf.tables.fragments import Fragment, is_number


class _Drawn(NamedTuple):
    column: int
    fragment: Fragment


def row_starts(lines: list[TextLine], *, has_ruled_columns: bool) -> dict[int, bool]:
    """For the lines where it shows, whether each starts a row."""
    breaks = _breaks(lines)
    if len(breaks) > len(lines):  # drawn line by line, which shows nothing
        return {}
    groups = [_in_drawing_order(lines[begin:end]) for begin, end in pairwise(breaks)]
    starts: dict[int, bool] = {}
    for (begin, end), group in zip(pairwise(breaks), groups, strict=True):
        if end - begin == 1 or not _is_one_row(group):
            continue
        if not _may_be_whole_columns(end - begin, len(lines)) or (has_ruled_columns and _is_ragged(group)):
            starts |= dict.fromkeys(range(begin + 1, end), False)
    if starts:
        # The table is drawn cell by cell, so a step back to the left begins a row.
        for index, (before, after) in zip(breaks[1:], pairwise(groups), strict=False):
            if after[0].column < before[-1].column:
                starts[index] = True
    return starts


def _breaks(lines: list[TextLine]) -> list[int]:
    """Both ends, and each place where all the lines above are drawn before any below."""
    orders = [[fragment.first for fragment in line.cells.values()] for line in lines]
    latest_so_far = list(accumulate(map(max, orders), max))
    earliest_to_come = list(accumulate(map(min, reversed(orders)), min))[::-1]
    inner = [index for index in range(1, len(lines)) if latest_so_far[index - 1] < earliest_to_come[index]]
    return [0, *inner, len(lines)]


def _in_drawing_order(lines: list[TextLine]) -> list[_Drawn]:
    group = [_Drawn(column, fragment) for line in lines for column, fragment in line.cells.items()]
    return sorted(group, key=lambda drawn: drawn.fragment.first)


def _is_one_row(group: list[_Drawn]) -> bool:
    columns = [drawn.column for drawn in group]
    moves_right = columns[0] < columns[-1] and columns == sorted(columns)
    return moves_right and not _has_columns_of_numbers(group)


def _has_columns_of_numbers(group: list[_Drawn]) -> bool:
    """A column of numbers is several rows, unless most of the numbers beside it stand alone."""
    counts = Counter(drawn.column for drawn in group if is_number(drawn.fragment)).values()
    return bool(counts) and 2 * sum(count == 1 for count in counts) <= len(counts)


def _may_be_whole_columns(group_lines: int, all_lines: int) -> bool:
    """A whole table may be drawn a column at a time, which looks like one tall row."""
    return group_lines >= max(tol.LEAST_LINES_OF_A_COLUMN, tol.WHOLE_COLUMN_SHARE * all_lines)


def _is_ragged(group: list[_Drawn]) -> bool:
    """Its columns have different numbers of lines."""
    heights = Counter(drawn.column for drawn in group).values()
    return len(set(heights)) > 1
