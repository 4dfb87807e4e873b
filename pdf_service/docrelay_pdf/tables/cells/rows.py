"""Decides which of a table's lines start a row, where no rule says so."""

from itertools import pairwise

from docrelay_pdf.tables import tolerances as tol
from docrelay_pdf.tables.cells import header
from docrelay_pdf.tables.cells.drawing_order import row_starts
from docrelay_pdf.tables.cells.text_lines import LABELS, Band, RowLines, TextLine
from docrelay_pdf.tables.cells.wrapping import cannot_be_one_label, carries_on, had_to_wrap, wrapping_margin
from docrelay_pdf.tables.fragments import Fragment, text_of

Cells = dict[int, Fragment]  # the last line of each cell of a row, by its column


def split_bands(
    bands: list[Band], grouped: int, edges: list[float], *, has_ruled_columns: bool
) -> tuple[list[list[RowLines]], int]:
    """The rows of each band, and how many rows the header has. See `header_line_count` for `grouped`."""
    splitter = _RowSplitter(bands, edges, has_ruled_columns)
    header_lines = header.header_line_count(bands, grouped)
    heads, bodies = [], []
    for band in bands:
        heads.append(header.tiers(band[:header_lines]))
        bodies.append(splitter.rows(band[header_lines:]))
        header_lines = max(header_lines - len(band), 0)
    if _is_ruled_by_row([body for body in bodies if body]):
        bodies = [_as_one_row(body) if len(body) > 1 and not _are_records(body) else body for body in bodies]
    bodies = [_as_one_row(body) if _is_one_tall_cell(body) else body for body in bodies]
    # A band with no text is an empty row.
    rows = [head + body or [[]] for head, body in zip(heads, bodies, strict=True)]
    return rows, sum(map(len, heads))


def _as_one_row(rows: list[RowLines]) -> list[RowLines]:
    return [[line for row in rows for line in row]]


def _is_one_tall_cell(rows: list[RowLines]) -> bool:
    """Under one label, only one column goes on, with more paragraphs."""
    rest = [line for row in rows[1:] for line in row]
    columns = {column for line in rest for column in line.cells}
    if len(columns) != 1 or LABELS in columns or any(line.numbers or line.spans_columns for line in rest):
        return False
    return any(line.label for line in rows[0])


def _is_ruled_by_row(bodies: list[list[RowLines]]) -> bool:
    """Then the lines of a band are one row, however they look."""
    if len(bodies) >= tol.LEAST_BANDS_RULED_BY_ROW:
        return True
    return len(bodies) > 1 and max(map(len, bodies)) <= tol.MOST_WRAPPED_LINES


def _are_records(rows: list[RowLines]) -> bool:
    """Whether a ruled band holds several rows all the same: each has numbers, or several cells, of its own."""
    with_numbers = [row for row in rows if any(line.numbers for line in row)]
    labelled = sum(any(line.cells.keys() - line.numbers for line in row) for row in with_numbers)
    if labelled >= tol.LEAST_LABELLED_RECORDS or len(with_numbers) >= tol.LEAST_NUMBER_RECORDS:
        return True
    full = sum(len(row[0].cells) >= tol.LEAST_RECORD_CELLS for row in rows)
    return full >= tol.LEAST_TEXT_RECORDS and all(len(row) == 1 for row in rows)


class _RowSplitter:
    """Judges each line by the habits of the whole table."""

    def __init__(self, bands: list[Band], edges: list[float], has_ruled_columns: bool) -> None:
        self._has_ruled_columns = has_ruled_columns
        self._closest_leading = _closest_leading(bands)
        labels = [label for band in bands for line in band if (label := line.label)]
        self._labels_end = wrapping_margin(labels, edges[0]) if edges else max([0, *(label.x1 for label in labels)])
        self._labels_are_capitalised = 2 * sum(text_of(label)[0].islower() for label in labels) <= len(labels)

    def rows(self, lines: list[TextLine]) -> list[RowLines]:
        if len(lines) < 2:
            return [lines] if lines else []
        drawn = row_starts(lines, has_ruled_columns=self._has_ruled_columns)
        rows = [[lines[0]]]
        for index, line in enumerate(lines[1:], 1):
            following = lines[index + 1] if index + 1 < len(lines) else None
            if drawn[index] if index in drawn else self._starts_a_row(line, rows[-1], following):
                rows.append([])
            rows[-1].append(line)
        return rows

    def _starts_a_row(self, line: TextLine, row: RowLines, following: TextLine | None) -> bool:
        if _puts_a_number_under_a_number(line, row):
            return True
        leading = line.leading_from(row[-1])
        if leading < tol.LEAST_LEADING_EMS:
            return False
        if leading > self._closest_leading + tol.EXTRA_LEADING_EMS:
            return True
        above = {column: fragment for earlier in row for column, fragment in earlier.cells.items()}
        is_looser = leading > self._closest_leading + tol.SLIGHT_EXTRA_LEADING_EMS
        if is_looser and following and _opens_a_tall_cell(line, following, above):
            return True
        if not line.label:
            return _starts_a_row_without_a_label(line, row, above)
        if LABELS not in above:
            return _is_under_a_row_without_a_label(line, row, above)
        return self._has_a_new_label(line, above, leading)

    def _has_a_new_label(self, line: TextLine, above: Cells, leading: float) -> bool:
        label, earlier = line.cells[LABELS], above[LABELS]
        if cannot_be_one_label(earlier, label):
            return True
        if self._labels_are_capitalised and carries_on(earlier, label):
            return False
        if leading >= tol.LOOSE_LEADING_EMS or not had_to_wrap(earlier, label, self._labels_end):
            return True
        if line.is_only_a_label:
            return label.x0 < earlier.x0 - tol.OUTDENT_POINTS
        if len(above) == 1:
            return False
        values = [column for column in line.cells if column != LABELS]
        return not all(carries_on(above.get(column), line.cells[column]) for column in values)


def _closest_leading(bands: list[Band]) -> float:
    """That of wrapped lines, if the table has any."""
    leadings = [lower.leading_from(upper) for band in bands for upper, lower in pairwise(band)]
    # A centred cell's line falls between its neighbour's two, and hides how close those are.
    for band in bands:
        for upper, lower in zip(band, band[2:], strict=False):
            leading = lower.leading_from(upper)
            if leading < tol.WIDEST_CENTRED_LEADING_EMS and upper.cells.keys() & lower.cells.keys():
                leadings.append(leading)
    return min((leading for leading in leadings if leading > tol.LEAST_LEADING_EMS), default=tol.USUAL_LEADING_EMS)


def _puts_a_number_under_a_number(line: TextLine, row: RowLines) -> bool:
    """Numbers do not wrap."""
    return any(line.numbers & earlier.numbers for earlier in row)


def _opens_a_tall_cell(line: TextLine, following: TextLine, above: Cells) -> bool:
    """The first line of a cell has its centred neighbours half a line below it."""
    is_staggered = following.baseline - line.baseline < tol.HALF_LEADING_EMS * line.size
    return is_staggered and len(above) > 1 and bool(line.cells.keys() & above.keys())


def _starts_a_row_without_a_label(line: TextLine, row: RowLines, above: Cells) -> bool:
    """A label may stand for several rows. Then each cell of the line begins a new text under a full cell."""
    if line.spans_columns != row[-1].spans_columns:
        return True
    if len(line.cells) == 1 or not line.cells.keys() <= above.keys():
        return False
    return not any(carries_on(above[column], fragment) for column, fragment in line.cells.items())


def _is_under_a_row_without_a_label(line: TextLine, row: RowLines, above: Cells) -> bool:
    """Otherwise the label is centred, or set low, beside the lines above."""
    return bool(line.cells.keys() & above.keys()) and (bool(line.numbers) or len(row) == 1)
