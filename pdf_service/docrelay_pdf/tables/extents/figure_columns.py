"""Places where amounts stand in columns, row after row. Neither rules nor shading say where such a table ends."""

import re
from bisect import bisect, bisect_left
from collections.abc import Iterator
from dataclasses import dataclass, field

from docrelay_pdf.geometry import Box, union, x_overlap, y_overlap
from docrelay_pdf.page.lines import ByHeight
from docrelay_pdf.page.model import Line
from docrelay_pdf.tables import tolerances as tol
from docrelay_pdf.tables.fragments import (
    Fragment,
    Level,
    are_bold,
    fragments_of,
    has_a_year,
    is_amount,
    is_caption_or_note,
    is_sentence,
    levels_of,
    text_of,
)

SERIAL_NUMBER = re.compile(r"\(?(\d{1,3})\)?")


@dataclass
class Body:
    """The rows of a table, from the first that has amounts to the last."""

    box: Box
    size: float
    ceiling: float  # its header is under this height, where other amounts end
    rows: list[Level] = field(default_factory=list)  # those with amounts
    columns: list[Box] = field(default_factory=list)  # of amounts, from left to right

    def add(self, row: Level) -> None:
        self.rows.append(row)
        self.box = union([self.box, *row])
        for amount in _amounts(row):
            met = self.columns_under(amount)
            is_within = len(met) == 1 and met[0].x0 <= amount.x0 and amount.x1 <= met[0].x1
            if len(met) < 2 and not is_within:
                self.columns = sorted([*(other for other in self.columns if other not in met), union([amount, *met])])

    @property
    def has_labels(self) -> bool:
        return self.box.x0 < self.columns[0].x0

    @property
    def gutters(self) -> int:
        return max(map(len, self.rows)) - 1

    def columns_under(self, line: Line) -> list[Box]:
        return [column for column in self.columns if column.x0 < line.x1 and line.x0 < column.x1]

    def is_label(self, line: Line) -> bool:
        return line.x1 < self.columns[0].x0

    def last_row_space(self, page: ByHeight) -> float:
        """The white space over its last row, which shows how loosely it is set."""
        top = union(self.rows[-1]).top
        return top - max((line.bottom for line in page.across(self.box, self.box.top, top)), default=top)

    def levels(self, page: ByHeight, top: float, bottom: float) -> list[Level]:
        lines = page.across(self.box, top, bottom)
        return levels_of(fragments_of(lines, [])) if lines else []


def bodies(phrases: list[Line], page: ByHeight) -> list[Body]:
    """`phrases` are in the order that they are drawn."""
    found: list[Body] = []
    for row in _rows_with_amounts(phrases):
        extent = union(row)
        above = (body for body in reversed(found[-tol.MOST_OPEN_RUNS :]) if x_overlap(body.box, extent) > 0)
        body = next(above, None)
        if not (body and _keeps_the_columns(row, body) and _take_lines_before(row, body, page)):
            body = Body(extent, row[-1].size, _ceiling(body))
            found.append(body)
        body.add(row)
    for body in found:
        _take_last_lines(body, page)
    return found


def _ceiling(above: Body | None) -> float:
    """A single row of amounts may be headings, such as ages or percentiles."""
    return above.box.bottom if above and len(above.rows) > 1 else 0


def is_a_statement(body: Body) -> bool:
    """Each row is a label and its amounts. Where cells hold more words, or rows are few, rules tell more."""
    values = [fragment for row in body.rows for fragment in row[1:]]
    if len(_amounts(values)) < tol.AMOUNTS_IN_A_STATEMENT_SHARE * len(values):
        return False
    numbered = sum(is_amount(row[0]) and not is_amount(row[1]) for row in body.rows)
    least_rows = 2 if len(body.columns) > 1 else tol.LEAST_ROWS_OF_ONE_COLUMN
    return (len(body.rows) >= least_rows or _is_a_long_row_of_figures(body.rows[0])) and not numbered


def _is_a_long_row_of_figures(row: Level) -> bool:
    """It is a table even if no row follows. A form's empty boxes hold dashes, so those do not count."""
    figures = [amount for amount in _amounts(row[1:]) if any(map(str.isdecimal, text_of(amount)))]
    return len(figures) >= tol.LEAST_FIGURES_OF_ONE_ROW


def may_be_a_table(body: Body, page: ByHeight) -> bool:
    if len(body.rows) < tol.LEAST_FULL_ROWS and all(len(_amounts(row[1:])) == 1 for row in body.rows):
        return False
    return not (_only_numbers_its_rows(body) or _lacks_its_labels(body, page))


def _only_numbers_its_rows(body: Body) -> bool:
    """As the page numbers of a list of contents do, and the numbers of equations."""
    matches = [SERIAL_NUMBER.fullmatch(text_of(row[-1])) for row in body.rows]
    numbers = [int(match[1]) for match in matches if match]
    return len(body.columns) == 1 and len(numbers) == len(matches) and numbers == sorted(numbers)


def _lacks_its_labels(body: Body, page: ByHeight) -> bool:
    """A table that is drawn a column at a time has them apart from its rows."""
    bare = [row[0] for row in body.rows if is_amount(row[0])]
    beside = [first for first in bare if any(line.x1 < body.box.x0 for line in page.between(first.top, first.bottom))]
    return 2 * len(beside) > len(body.rows)


def _amounts(row: Level) -> list[Fragment]:
    return [fragment for fragment in row if is_amount(fragment)]


def _rows_with_amounts(phrases: list[Line]) -> Iterator[Level]:
    for level in levels_of(phrase for phrase in phrases if not phrase.words[0].askew):
        ends = [word for phrase in level for word in (phrase.words[0], phrase.words[-1])]
        if not any(is_amount(word) for word in ends if word is not ends[0]):
            continue
        groups: list[Level] = []
        for fragment in fragments_of(level, []):
            if groups and _share_a_row(groups[-1][-1], fragment, phrases):
                groups[-1].append(fragment)
            else:
                groups.append([fragment])
        yield from (_with_its_tall_label(row, phrases) for row in groups if _is_mostly_amounts(row))


def _with_its_tall_label(row: Level, phrases: list[Line]) -> Level:
    """Amounts that are centred beside a label of two lines share a baseline with neither. It is drawn just before."""
    first = row[0]
    index = bisect_left(phrases, first.first, key=lambda phrase: phrase.first)
    if not index or not is_amount(first):
        return row
    label = phrases[index - 1]
    is_beside = label.x1 < first.x0 and y_overlap(label, first) > 0
    return [label, *row] if is_beside and label.baseline > first.baseline else row


def _share_a_row(left: Fragment, right: Fragment, phrases: list[Line]) -> bool:
    """Words belong to the amounts that they are drawn with. Others are in another of the page's columns."""
    drawn_between = right.first - left.last
    if is_amount(right):
        return is_amount(left) or 0 < drawn_between <= tol.MOST_LABEL_WORDS
    if not 0 < drawn_between <= tol.MOST_WORDS_DRAWN_BETWEEN:
        return False
    start, end = (bisect(phrases, order, key=lambda phrase: phrase.first) for order in (left.last, right.first - 1))
    return not any(map(is_amount, phrases[start:end]))


def _is_mostly_amounts(row: Level) -> bool:
    values = row[1:]
    return bool(values) and len(_amounts(values)) >= tol.AMOUNTS_IN_A_ROW_SHARE * len(values)


def _keeps_the_columns(row: Level, body: Body) -> bool:
    """No two of its amounts share a column, and its label does not stand where they should."""
    if abs(row[-1].size - body.size) > tol.SAME_SIZE_SHARE * body.size:
        return False
    if body.columns_under(row[0]) and not any(map(body.columns_under, _amounts(row))):
        return False
    met = [column for fragment in row for column in body.columns_under(fragment)]
    clashes = len(met) - len(set(met))
    return tol.CELLS_PER_CLASH * clashes < len(row)


def _take_lines_before(row: Level, body: Body, page: ByHeight) -> bool:
    """Takes in what stands between the body and the row, unless that ends the table."""
    top = union(row).top
    between = body.levels(page, body.box.bottom, top)
    lowest = body.box.bottom
    for index, level in enumerate(between):
        space = union(level).top - lowest
        if space > tol.WIDEST_SECTION_GAP_EMS * body.size or _ends_the_table(level, body, space):
            return False
        if _is_a_paragraph(between[index : index + 2], body):
            return False
        lowest = union(level).bottom
    if top - lowest > tol.WIDEST_SECTION_GAP_EMS * body.size:
        return False
    body.box = union([body.box, *(line for level in between for line in level)])
    return True


def _ends_the_table(level: Level, body: Body, space: float) -> bool:
    """A caption, a title or a new header does. A subheading or a row without amounts does not."""
    first = level[0]
    if is_caption_or_note(text_of(first)) or first.size > tol.LARGEST_SUBHEADING_RATIO * body.size:
        return True
    if not any(map(body.columns_under, level)) or _amounts(level):
        return False
    if len(level) == 1:
        return is_sentence(first) or (has_a_year(level) and first.x0 > body.box.x0 + tol.SECTION_INDENT_EMS * body.size)
    return not _is_a_row_of_words(level, body, space)


def _is_a_row_of_words(level: Level, body: Body, space: float) -> bool:
    """It follows closely, and has nothing of a header's look."""
    if len(level) == 1 or are_bold(level) or has_a_year(level[1:]) or space > tol.WIDEST_HEADER_GAP_EMS * body.size:
        return False
    has_a_label = level[0].x0 < body.box.x0 + tol.SECTION_INDENT_EMS * body.size
    return has_a_label and all(len(body.columns_under(fragment)) < 2 for fragment in level)


def _is_a_paragraph(levels: list[Level], body: Body) -> bool:
    """Two lines that run from the labels across the amounts."""
    crossing = [level for level in levels if level[0].x0 < body.columns[0].x0 < level[0].x1 and len(level) == 1]
    return len(crossing) > 1


def _take_last_lines(body: Body, page: ByHeight) -> None:
    """Rows of words, a sum with no label, and the rest of a label that wraps."""
    for phrases in levels_of(page.across(body.box, body.box.bottom, body.box.bottom + tol.TALLEST_OPEN_ROW_POINTS)):
        level = fragments_of(phrases, []) or phrases
        space = union(level).top - body.box.bottom
        is_a_row = _is_a_row_of_words(level, body, space) and _fills_the_columns(level, body)
        if _is_mostly_amounts(level) or (len(level) == 1 and _ends_the_table(level, body, space)):
            return
        if not (is_a_row or _is_a_bare_sum(level, body, space) or _wraps_the_last_row(level, body, space)):
            return
        body.box = union([body.box, *level])


def _fills_the_columns(level: Level, body: Body) -> bool:
    return 2 * sum(bool(body.columns_under(fragment)) for fragment in level[1:]) > len(body.columns)


def _is_a_bare_sum(level: Level, body: Body, space: float) -> bool:
    """Unlike a page number, it ends flush with its column."""
    if len(level) > 1 or space >= tol.WIDEST_HEADER_GAP_EMS * body.size or not is_amount(level[0]):
        return False
    return any(abs(column.x1 - level[0].x1) < tol.FLUSH_AMOUNT_EMS * body.size for column in body.columns)


def _wraps_the_last_row(level: Level, body: Body, space: float) -> bool:
    first = level[0]
    if space >= tol.WIDEST_WRAP_GAP_EMS * body.size or first.size <= tol.SMALLEST_WRAP_RATIO * body.size:
        return False
    if any(len(body.columns_under(line)) > 1 for line in level):
        return False
    return space < 0 or text_of(first)[0].islower() or (first.x0 > body.rows[-1][0].x1 and not is_amount(first))
