"""What the order of drawing says about rows. Most programs finish one cell before they begin the next."""

from collections import Counter
from itertools import accumulate, pairwise

from docrelay_pdf.layout.model import Line
from docrelay_pdf.tables.columns import is_number

Placed = tuple[int, Line]  # a piece, and its column
LEAST_LINES_OF_A_COLUMN = 4


def row_starts(lines: list[list[Placed]], *, walled: bool) -> dict[int, bool]:
    """For the lines where it shows, whether each starts a row. `walled` says that rules part the columns."""
    latest = list(accumulate((max(piece.first for _, piece in line) for line in lines), max))
    earliest = list(accumulate((min(piece.first for _, piece in line) for line in reversed(lines)), min))[::-1]
    breaks = [0, *(index for index in range(1, len(lines)) if latest[index - 1] < earliest[index]), len(lines)]
    starts: dict[int, bool] = {}
    groups = []
    for begin, end in pairwise(breaks):
        group = sorted((placed for line in lines[begin:end] for placed in line), key=lambda placed: placed[1].first)
        groups.append(group)
        # A whole table may be drawn a column at a time, which looks like one tall row.
        by_columns = end - begin >= max(LEAST_LINES_OF_A_COLUMN, 0.7 * len(lines))
        if _is_one_row(group) and (not by_columns or (walled and _is_ragged(group))):
            starts |= dict.fromkeys(range(begin + 1, end), False)
    if starts:
        for index, (before, after) in zip(breaks[1:], pairwise(groups), strict=False):
            if after[0][0] < before[-1][0]:
                starts[index] = True
    return starts


def _is_one_row(group: list[Placed]) -> bool:
    """A column of figures is several rows, unless most of the figures beside it stand alone."""
    figures = Counter(column for column, piece in group if is_number(piece)).values()
    rightwards = group[0][0] < group[-1][0] and all(one[0] <= other[0] for one, other in pairwise(group))
    return rightwards and (not figures or 2 * sum(count == 1 for count in figures) > len(figures))


def _is_ragged(group: list[Placed]) -> bool:
    """Its columns have different numbers of lines."""
    columns = [column for column, _ in group]
    return len(set(map(columns.count, set(columns)))) > 1
