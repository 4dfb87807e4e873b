"""Decides which of a table's lines start a row, where no rule says so."""

import re
from bisect import bisect
from dataclasses import dataclass
from itertools import pairwise

from docrelay_pdf.geometry import x_overlap
from docrelay_pdf.layout.lines import rows as level_rows
from docrelay_pdf.layout.model import Line
from docrelay_pdf.layout.scripts import BULLET
from docrelay_pdf.tables.columns import is_number, plain
from docrelay_pdf.tables.drawing_order import row_starts

UNFINISHED = re.compile(r"([-,/&\ufffe]|\b(and|or|of|the|for|to|in|with|by|on|a))$")
YEAR = re.compile(r"(19|20)\d\d([-–/]\d{2,4})?")
# In font sizes: how much further apart than the closest lines two must be to look parted.
EXTRA_LEAD = 0.28
LOOSE_LEAD, WIDEST_WRAP_LEAD = 1.7, 1.85
MOST_TIER_LINES = 6


@dataclass
class TextLine:
    pieces: list[Line]
    cells: dict[int, Line]  # the last piece that starts in each column
    numbers: set[int]  # the columns after the first that hold a number
    spans: bool
    baseline: float
    size: float

    @property
    def has_data(self) -> bool:
        return any(not YEAR.fullmatch(plain(self.cells[column])) for column in self.numbers)


def columns_of(piece: Line, edges: list[float]) -> tuple[int, int]:
    """Its first and last column. Poking a little way over an edge does not count."""
    slack = min(0.4 * piece.size, (piece.x1 - piece.x0) / 2)
    return bisect(edges, piece.x0 + slack), bisect(edges, piece.x1 - slack)


def text_lines(pieces: list[Line], edges: list[float]) -> list[TextLine]:
    found = []
    for row in level_rows(pieces):
        extents = [columns_of(piece, edges) for piece in row]
        cells = {first: piece for (first, _), piece in zip(extents, row, strict=True)}
        numbers = {column for column, piece in cells.items() if column and is_number(piece)}
        spans = any(first != last for first, last in extents)
        found.append(TextLine(row, cells, numbers, spans, row[0].baseline, max(piece.size for piece in row)))
    return found


def split_bands(
    bands: list[list[TextLine]], grouped: int, edges: list[float], *, walled: bool
) -> tuple[list[list[list[TextLine]]], int]:
    """The rows of each band between two rules, and how many rows the header has.

    The first `grouped` bands end in short rules, which group the columns under a heading.
    """
    lines = [line for band in bands for line in band]
    leads = [(b.baseline - a.baseline) / b.size for band in bands for a, b in pairwise(band)]
    # A centred cell's line falls between its neighbour's two, and hides how close those are.
    leads += [
        (c.baseline - a.baseline) / c.size
        for band in bands
        for a, c in zip(band, band[2:], strict=False)
        if a.cells.keys() & c.cells.keys() and c.baseline - a.baseline < 1.5 * c.size
    ]
    splitter = _Splitter(lines, min((lead for lead in leads if lead > 0.9), default=1.2), edges)
    header = _header_lines(bands)
    if 0 < grouped < len(bands) - 1 and all(len(band) <= MOST_TIER_LINES for band in bands[: grouped + 1]):
        header = max(header, sum(map(len, bands[: grouped + 1])))
    split = []
    for band in bands:
        head, body = band[: max(header, 0)], band[max(header, 0) :]
        header -= len(band)
        split.append((_header_rows(head), splitter.rows(body, walled=walled)))
    bodies = [body for _, body in split if body]
    if _is_ruled_by_row(bodies):
        split = [
            (head, body if _is_records(body) else [[line for row in body for line in row]]) for head, body in split
        ]
    rows = [[row for row in head + body if row] or [[]] for head, body in split]
    return rows, sum(len(head) for head, _ in split)


def _header_lines(bands: list[list[TextLine]]) -> int:
    lines = [line for band in bands for line in band]
    first_data = next((index for index, line in enumerate(lines) if line.has_data), None)
    filled = [band for band in bands if band]
    if len(filled) > 1 and len(filled[0]) <= 8 and sum(0 in line.cells and line.has_data for line in filled[0]) < 2:
        count = len(filled[0])
        # Tiers of a header are ruled apart; the next tier leaves the first column, or the data, for later.
        for band in filled[1:-1]:
            spans = any(line.spans for line in lines[:count]) or _groups(lines[count - 1], band[0])
            if any(line.has_data for line in band) or not spans:
                break
            if first_data is None or all(set(line.cells) == {0} for line in band):
                break
            count += len(band)
        if len(filled[0]) < len(lines) - len(filled[0]) or len(filled) > 2 or first_data is not None:
            return count
    if (
        first_data is None
        or first_data > 5
        or sum(0 in line.cells and len(line.cells) > 1 for line in lines[:first_data]) > 2
    ):
        return 0
    while first_data and set(lines[first_data - 1].cells) == {0}:
        first_data -= 1
    return first_data


def _header_rows(lines: list[TextLine]) -> list[list[TextLine]]:
    """A heading wraps freely, so a new tier starts only under one that spans columns, or after a space."""
    rows: list[list[TextLine]] = []
    for line in lines:
        above = [piece for earlier in rows[-1] for piece in earlier.pieces] if rows else []
        tier = any(sum(p.x0 < over.x1 and over.x0 < p.x1 for p in line.pieces) > 1 for over in above)
        restyled = len(above) > 1 and all(p.style.bold for p in above) and not any(p.style.bold for p in line.pieces)
        if not rows or tier or restyled or _is_a_tier_below(rows[-1], line):
            rows.append([])
        rows[-1].append(line)
    return rows


def _is_a_tier_below(row: list[TextLine], line: TextLine) -> bool:
    last = row[-1]
    if last.spans and len(line.pieces) > len(last.pieces):
        return True
    if any(piece.words[0].askew for piece in (*last.pieces, *line.pieces)):
        return False
    lead = (line.baseline - last.baseline) / line.size
    return lead > WIDEST_WRAP_LEAD or (lead > 0.9 and len(row) == 1 and _groups(last, line))


def _groups(upper: TextLine, lower: TextLine) -> bool:
    """Whether the upper line has headings for several of the lower one's, though it touches no two of them."""
    bare = [piece for piece in lower.pieces if not any(x_overlap(piece, over) > 0 for over in upper.pieces)]
    stands_between = any(
        left in bare and right in bare and left.x1 < over.x0 and over.x1 < right.x0
        for left, right in pairwise(lower.pieces)
        for over in upper.pieces
    )
    # Wrapped headings would all begin on the first line, or all end on the last.
    return stands_between or (0 in upper.cells and 0 not in lower.cells and len(bare) > 1)


def _is_ruled_by_row(bodies: list[list[list[TextLine]]]) -> bool:
    return len(bodies) >= 2 and (len(bodies) >= 3 or not any(len(body) > 3 for body in bodies))


def _is_records(rows: list[list[TextLine]]) -> bool:
    """Whether a ruled band holds several rows all the same: each has a label and figures of its own."""
    with_data = [row for row in rows if any(line.numbers for line in row)]
    labelled = sum(any(set(line.cells) - line.numbers for line in row) for row in with_data)
    full = sum(any(len(line.cells) > 2 for line in row) for row in rows)
    one_liners = sum(len(row) == 1 for row in rows)
    return (
        labelled >= 2
        or len(with_data) >= 3
        or (len(with_data) == 1 < len(rows) == one_liners and _is_headed(rows))
        or (full >= 4 and one_liners == len(rows))
    )


def _is_headed(rows: list[list[TextLine]]) -> bool:
    return set(rows[0][0].cells) == {0} and plain(rows[0][0].cells[0]).endswith(":")


class _Splitter:
    def __init__(self, lines: list[TextLine], closest: float, edges: list[float]) -> None:
        self._closest = closest
        labels = [line.cells[0] for line in lines if 0 in line.cells]
        self._label_end = max((label.x1 for label in labels if not edges or label.x1 < edges[0]), default=0)
        self._labels_are_capitalised = 2 * sum(plain(label)[0].islower() for label in labels) <= len(labels)

    def rows(self, lines: list[TextLine], *, walled: bool) -> list[list[TextLine]]:
        drawn = row_starts([list(line.cells.items()) for line in lines], walled=walled) if len(lines) > 1 else {}
        rows: list[list[TextLine]] = []
        for index, line in enumerate(lines):
            following = lines[index + 1] if index + 1 < len(lines) else None
            if not rows or (drawn[index] if index in drawn else self._starts_row(rows[-1], line, following)):
                rows.append([])
            rows[-1].append(line)
        return rows

    def _starts_row(self, row: list[TextLine], line: TextLine, following: TextLine | None) -> bool:
        above = {column: piece for earlier in row for column, piece in earlier.cells.items()}
        lead = (line.baseline - row[-1].baseline) / line.size
        if any(line.numbers & earlier.numbers for earlier in row):
            return True
        if lead < 0.9:
            return False
        if 0 in line.cells and 0 in above and is_number(line.cells[0]) and is_number(above[0]):
            return True
        # The first line of a cell whose neighbours are centred beside it.
        if lead > self._closest + EXTRA_LEAD or (
            following
            and following.baseline - line.baseline < 0.8 * line.size
            and set(line.cells) & set(above)
            and len(above) > 1
            and lead > self._closest + 0.05
        ):
            return True
        if 0 not in line.cells:
            fresh = [not self._carries_on(above.get(column), piece) for column, piece in line.cells.items()]
            return line.spans != row[-1].spans or (len(fresh) > 1 and all(fresh) and set(line.cells) <= set(above))
        if 0 not in above:
            return bool(set(line.cells) & set(above)) and (bool(line.numbers) or len(row) == 1)
        label, earlier = line.cells[0], above[0]
        if label.style.bold != earlier.style.bold or plain(earlier).endswith(":"):
            return True
        if self._labels_are_capitalised and self._carries_on(earlier, label):
            return False
        wrapped = earlier.x1 + (label.words[0].x1 - label.words[0].x0) > self._label_end and len(earlier.words) > 1
        wrapped = wrapped and lead < LOOSE_LEAD
        if len(line.cells) == 1:
            heads_the_next = (
                following
                and 0 in following.cells
                and (following.cells[0].x0 > label.x0 + 2 or self._carries_on(label, following.cells[0]))
            )
            return not wrapped or bool(heads_the_next and len(above) > 1) or label.x0 < earlier.x0 - 2
        if len(above) == 1:
            return not wrapped
        others = [self._carries_on(above.get(column), piece) for column, piece in line.cells.items() if column]
        return not (wrapped and all(others))

    @staticmethod
    def _carries_on(above: Line | None, piece: Line) -> bool:
        text = plain(piece)
        if above is None or is_number(piece):
            return False
        lower = text[0].islower() and not re.match(r"[a-z][.)] ", text)
        return lower or bool(UNFINISHED.search(plain(above)) or BULLET.match(text) or re.match(r"\(\D\w", text))
