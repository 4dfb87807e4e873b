"""The rows of a table of amounts. A line with amounts makes a row; any other is part of one, or is a subheading."""

from bisect import bisect
from collections import Counter
from itertools import pairwise
from statistics import median

from docrelay_pdf.tables import tolerances as tol
from docrelay_pdf.tables.cells.drawing_order import row_starts
from docrelay_pdf.tables.cells.text_lines import RowLines, TextLine
from docrelay_pdf.tables.cells.wrapping import (
    cannot_be_one_label,
    carries_on,
    ends_unfinished,
    had_to_wrap,
    wrapping_margin,
)
from docrelay_pdf.tables.fragments import Fragment, text_of


class FigureRows:
    """`cuts` are the heights at which a rule, or the edge of a shade, crosses the labels."""

    def __init__(self, lines: list[TextLine], cuts: list[float], labels_limit: float) -> None:
        self._lines, self._cuts = lines, cuts
        labels = [line.label for line in lines if line.label]
        self._labels_end = wrapping_margin(labels, labels_limit)
        self._labels_are_capitalised = 2 * sum(text_of(label)[0].islower() for label in labels) <= len(labels)
        pitches = [lower.leading_from(upper) for upper, lower in pairwise(lines) if upper.numbers and lower.numbers]
        self._pitch = median(pitches) if pitches else tol.LOOSE_LEADING_EMS
        self._records = Counter(self._band(line) for line in lines if line.numbers)
        alone = sum(count == 1 for count in self._records.values())
        self._is_ruled_by_row = alone > tol.RULED_ROWS_SHARE * self._records.total()

    def _band(self, line: TextLine) -> int:
        return bisect(self._cuts, line.middle)

    def rows(self) -> list[RowLines]:
        rows: list[RowLines] = []
        drawn = row_starts(self._lines, has_ruled_columns=False)
        for index, (line, following) in enumerate(zip(self._lines, [*self._lines[1:], None], strict=False)):
            if not rows or (drawn[index] if index in drawn else not self._continues(rows[-1], line, following)):
                rows.append([])
            rows[-1].append(line)
        return rows

    def _continues(self, row: RowLines, line: TextLine, following: TextLine | None) -> bool:
        if any(_clash(line, earlier) or _clash(earlier, line) for earlier in row):
            return False
        leading = line.leading_from(row[-1])
        if leading < tol.LEAST_LEADING_EMS:
            return True
        has_numbers = any(earlier.numbers for earlier in row)
        if has_numbers and (line.numbers or _is_nearer_the_next_amounts(line, following, leading)):
            return False
        if leading > max(self._pitch, tol.WIDEST_WRAP_LEADING_EMS):
            return row[-1].is_only_a_label and ends_unfinished(row[-1].fragments[-1])
        return self._goes_on_with_the_label(row, line, following)

    def _goes_on_with_the_label(self, row: RowLines, line: TextLine, following: TextLine | None) -> bool:
        has_numbers = any(earlier.numbers for earlier in row)
        earlier = next((earlier.label for earlier in reversed(row) if earlier.label), None)
        is_ruled_apart = self._band(line) != self._band(row[-1])
        if not (earlier and line.label):
            return not is_ruled_apart and _fills_in(row, line)
        if self._labels_are_capitalised and carries_on(earlier, line.label) and not text_of(earlier).endswith(":"):
            return True
        begins_anew = len(line.cells) > 1 or text_of(line.label).endswith(":")
        if is_ruled_apart or cannot_be_one_label(earlier, line.label) or (has_numbers and begins_anew):
            return False
        if not had_to_wrap(earlier, line.label, self._labels_end - tol.RAGGED_MARGIN_EMS * line.size):
            return False
        return self._is_set_as_one_label(earlier, line, following, line.leading_from(row[-1]), has_numbers)

    def _is_set_as_one_label(
        self, earlier: Fragment, line: TextLine, following: TextLine | None, leading: float, has_numbers: bool
    ) -> bool:
        """Where wording does not tell, rules may, or leading, or indents."""
        if self._is_ruled_by_row and self._records[self._band(line)] == 1:
            return True
        if leading < self._pitch - tol.CLOSER_LEADING_EMS:
            return True
        indent = line.fragments[0].x0 - earlier.x0
        if indent < -tol.OUTDENT_POINTS:
            return False
        if indent < tol.OUTDENT_POINTS:
            return not has_numbers
        return not (following and _are_siblings(line, following))


def _clash(one: TextLine, other: TextLine) -> bool:
    """Where one has a number, the other has one too, or a label that runs on so far."""
    if one.numbers & other.numbers:
        return True
    return bool(one.label and any(one.label.x1 > other.cells[column].x1 for column in other.numbers))


def _fills_in(row: RowLines, line: TextLine) -> bool:
    """One of the two has no label. Words that span columns are a subheading."""
    if line.spans_columns or row[-1].spans_columns:
        return False
    if line.label:
        return not line.numbers and len(row) > 1
    return not line.numbers & row[-1].cells.keys()


def _are_siblings(line: TextLine, following: TextLine) -> bool:
    """Two rows at one indent are items under a subheading. After a hanging indent, the next row steps back."""
    return bool(line.numbers) and abs(following.fragments[0].x0 - line.fragments[0].x0) < tol.OUTDENT_POINTS


def _is_nearer_the_next_amounts(line: TextLine, following: TextLine | None, leading: float) -> bool:
    if not (following and following.numbers):
        return False
    return following.leading_from(line) < leading - tol.EXTRA_LEADING_EMS
