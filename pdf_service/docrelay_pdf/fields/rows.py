"""A table's rows, for a field that is an array of objects."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import pairwise
from typing import NamedTuple

from docrelay_pdf.fields.columns import MEANINGS, Column, Wish, cells_of, columns_at, match_columns
from docrelay_pdf.fields.money_lines import SUMS, kind_of_caption
from docrelay_pdf.fields.page import Phrase, Span
from docrelay_pdf.fields.printed import Printed
from docrelay_pdf.fields.vocabulary import key_of

Cells = dict[Column, list[Span]]
MOST_GAP, MOST_LINE_GAP = 3.0, 0.9  # font sizes


@dataclass
class Table:
    headings: list[Span] = field(default_factory=list)
    columns: set[str] = field(default_factory=set)
    rows: list[dict[str, list[Span]]] = field(default_factory=list)


class _Line(NamedTuple):
    first: Phrase
    cells: Cells
    starts_an_item: bool


class _Section:
    """The lines under one row of headings."""

    def __init__(self, printed: Printed, wishes: list[Wish], columns: list[Column], matched: dict[str, Column]) -> None:
        self._printed, self._wishes, self._columns, self.matched = printed, wishes, columns, matched
        self._numeric = [matched[wish.name] for wish in wishes if wish.is_numeric and wish.name in matched]
        self._runs: list[list[_Line]] = [[]]
        self._is_interrupted = self._is_ended = False

    def take(self, row: list[Phrase]) -> None:
        if self._is_ended:
            return
        cells, run = cells_of(self._columns, row), self._runs[-1]
        if kind := self._kind_of_sum(row, cells):
            self._is_interrupted, self._is_ended = True, kind != "subtotal"
            return
        last = run[-1].first if run else None
        if last and (last.page is not row[0].page or row[0].top - last.bottom >= MOST_GAP * row[0].size):
            self._is_interrupted = True
        is_item = self._starts_an_item(cells) and not (len(row) == 2 and row[0].text.endswith(":"))
        # After a gap, a page break or a subtotal, only a row that fills the columns shows that the table goes on.
        is_full = is_item and all(column in cells for column in self.matched.values())
        if self._is_interrupted and is_full and (len(cells) > 2 or (self._numeric and len(self._columns) == 2)):
            self._is_interrupted = False
            self._runs.append([])
        is_carried_over = len(row) <= 2 and any(self._printed.has(phrase, "other_amount") for phrase in row)
        if not self._is_interrupted and not is_carried_over:
            self._runs[-1].append(_Line(row[0], cells, is_item))

    def _kind_of_sum(self, row: list[Phrase], cells: Cells) -> str | None:
        """Which of the totals this line is. An item may be called "Tax advice", but it has a quantity and a price."""
        priced = [spans for column, spans in cells.items() if column.meaning in ("quantity", "unit_price")]
        if len(priced) == 2 and all(re.search(r"\d", spans[0].text) for spans in priced):
            return None
        for phrase in row:
            starts_with_a_label = any(not label.span.start for label in self._printed.labels[phrase])
            if starts_with_a_label and len(self._printed.plain_words(phrase.span())) <= 1:
                kind = kind_of_caption(self._printed, phrase.span())
                if kind in (*SUMS, "net", "tax"):
                    return kind
        return None

    def _starts_an_item(self, cells: Cells) -> bool:
        if not self._numeric:
            return self._columns[0] in cells and len(cells) > 1
        anchor = next((column for column in self._numeric if column.meaning == "amount"), self._numeric[-1])
        return any(
            self._printed.amounts_in(span) and len(self._printed.plain_words(span)) <= 1 and ":" not in span.text
            for span in cells.get(anchor, [])
        )

    def items(self) -> Iterator[dict[str, list[Span]]]:
        for run in self._runs:
            for lines, start in _by_item(run):
                item = {}
                for wish in (wish for wish in self._wishes if wish.name in self.matched):
                    column = self.matched[wish.name]
                    cells = [line.cells[column] for line in lines if column in line.cells]
                    if cells and wish.is_numeric:
                        item[wish.name] = start.cells.get(column, cells[0])
                    elif cells:
                        item[wish.name] = [span for cell in cells for span in cell]
                if item:
                    yield item


def _by_item(lines: list[_Line]) -> Iterator[tuple[list[_Line], _Line]]:
    """Lines without an amount join the item before or after them, parted at the widest gap."""
    starts = [position for position, line in enumerate(lines) if line.starts_an_item]
    gaps = [0.0] + [after.first.top - before.first.bottom for before, after in pairwise(lines)]
    cuts = [max(range(one + 1, other + 1), key=lambda n: (round(gaps[n]), n)) for one, other in pairwise(starts)]
    for start, first, end in zip(starts, [0, *cuts], [*cuts, len(lines)], strict=False):
        breaks = [n for n in range(first + 1, end) if gaps[n] > MOST_LINE_GAP * lines[n].first.size]
        near = slice(max([first, *(n for n in breaks if n <= start)]), min([end, *(n for n in breaks if n > start)]))
        yield lines[near], lines[start]


def _may_be_headings(printed: Printed, row: list[Phrase], wishes: list[Wish], keys: set[str]) -> bool:
    known = sum(printed.has(phrase, *MEANINGS, *SUMS, "net") or key_of(phrase.text) in keys for phrase in row)
    return (
        len(row) > 1
        and known >= min(2, len(wishes))
        and not any(amount.looks_like_money for phrase in row for amount in printed.amounts(phrase))
    )


def read_table(printed: Printed, wishes: list[Wish]) -> Table:
    """It may run on over pages, or start again under the same headings."""
    table, keys = Table(), {key_of(label) for wish in wishes for label in wish.labels}
    sections: list[_Section] = []
    for page in printed.pages:
        body_starts = 0
        for at, row in enumerate(page.rows):
            if at >= body_starts and _may_be_headings(printed, row, wishes, keys):
                columns, after = columns_at(printed, page.rows, at)
                matched = match_columns(printed, columns, wishes)
                is_of_totals = all(column.meaning in ("amount", "tax", "tax_rate") for column in matched.values())
                least = max(len(wishes) if is_of_totals else min(2, len(wishes)), len(table.columns))
                if len(matched) >= least:
                    sections.append(_Section(printed, wishes, columns, matched))
                    table.columns, body_starts = table.columns | set(matched), after
                    table.headings = table.headings or [span for column in columns for span in column.heading]
            if at >= body_starts and sections:
                sections[-1].take(row)
    table.rows = [item for section in sections for item in section.items()]
    return table
