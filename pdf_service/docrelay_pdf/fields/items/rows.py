"""The lines under one header, and which of them make each row."""

import re
from collections.abc import Iterator
from decimal import Decimal
from itertools import pairwise, starmap, takewhile
from typing import NamedTuple

from docrelay_pdf.fields.items.columns import Cells, cells_of, fitted
from docrelay_pdf.fields.items.figures import figure_in, is_product, pieces_of, products
from docrelay_pdf.fields.items.header import Column
from docrelay_pdf.fields.items.ledger import SIGNS, marked_sign, states_a_balance
from docrelay_pdf.fields.items.matching import AskedColumn, match_columns
from docrelay_pdf.fields.labels.money_captions import SUMS, kind_of_caption
from docrelay_pdf.fields.labels.printed import Printed
from docrelay_pdf.fields.phrases import Phrase, Span
from docrelay_pdf.fields.vocabulary import DIGIT

DAY = re.compile(r"\d[./-]\d|\d\d? [^\W\d]{3}|[^\W\d]{3}\.? \d\d?\b|\d-[^\W\d]|\d月")
TIMES = re.compile(r" ?(?:[^\W\d]{1,6}\.? )?[x×@*] ?")

# In font sizes.
MOST_GAP = 3.0
MOST_LINE_GAP = 1.15
SECOND_LINE_GAP = 0.5
SAME_GAP = 0.75  # points
MOST_SAMPLE_ROWS = 40


class Item(NamedTuple):
    """One row."""

    cells: dict[str, list[Span]]  # by the name of the column that is asked for
    sign: int | None = None  # of its amount, where its column or a mark says which way the money goes
    balance: Decimal | None = None


class _Line(NamedTuple):
    first: Phrase
    cells: Cells
    starts_an_item: bool


class Body:
    """`rows` run from a header to the next, or to the end of the document."""

    def __init__(
        self,
        printed: Printed,
        asked: list[AskedColumn],
        headings: list[Column],
        rows: list[list[Phrase]],
        totals: set[Decimal],
    ) -> None:
        self._printed = printed
        self.headings = headings
        self.columns = fitted(printed, headings, self._samples(rows))
        self.matched = match_columns(printed, self.columns, asked)
        self._match_a_column_that_adds_up(asked, totals)
        self._asked = [wanted for wanted in asked if wanted.name in self.matched]
        self._unmatched = {wanted.meaning: wanted.name for wanted in asked if wanted.name not in self.matched}
        self._anchors = self._columns_that_start_an_item()
        self._amounts: list[Decimal] = []  # since the last subtotal
        stretches = list(self._stretches(rows))
        groups = [group for stretch in stretches for group in _by_item(stretch)]
        first_of_an_item = groups[0][0][0] if groups else None
        self._before_the_items = list(takewhile(lambda line: line is not first_of_an_item, stretches[0]))
        self.lines = [phrase for lines, start in groups if _is_described(lines) for phrase in start.first.whole_row]
        self.items = self._items(groups)

    def _columns_that_start_an_item(self) -> list[Column]:
        numeric = [column for wanted in self._asked if wanted.is_numeric for column in self.matched[wanted.name]]
        return [column for column in numeric if column.meaning == "amount"] or numeric

    def _items(self, groups: list[tuple[list[_Line], _Line]]) -> list[Item]:
        items = list(filter(self._says_something, starmap(self._item, groups)))
        if any(item.sign == SIGNS["debit"] for item in items):
            return items
        return [item._replace(sign=None) for item in items]  # with no debits, "CR" is money given back

    def words_before_the_items(self, name: str) -> list[Span]:
        """Those under the header, in the column that is asked for by this name, that belong to no item here."""
        columns = self.matched.get(name, [])
        return [span for line in self._before_the_items for column in columns for span in line.cells.get(column, [])]

    def _match_a_column_that_adds_up(self, asked: list[AskedColumn], totals: set[Decimal]) -> None:
        """A shop heads the amount "Price", and prints no price for one. Others have a word of their own for it."""
        for column in (column for column in self.columns[::-1] if column.meaning in ("unit_price", None)):
            whole = sum(figure.value for cell in column.cells if (figure := figure_in(self._printed, cell)))
            for name in (wanted.name for wanted in asked if wanted.meaning == "amount"):
                if name not in self.matched and whole and whole in totals:
                    self.matched = {other: found for other, found in self.matched.items() if found != [column]}
                    self.matched[name] = [column]

    def _samples(self, rows: list[list[Phrase]]) -> list[list[Phrase]]:
        """The fullest of the first rows, which show where the columns are."""
        page = rows[0][0].page if rows else None
        first = takewhile(
            lambda row: row[0].page is page and not self._is_captioned_as_a_sum(row), rows[:MOST_SAMPLE_ROWS]
        )
        counted = [(row, sum(len(pieces_of(phrase)) for phrase in row)) for row in first]
        full = [at for at, (_, count) in enumerate(counted) if 2 * count > len(self.headings) and count > 1]
        samples: list[list[Phrase]] = []
        for at in full:
            row = counted[at][0]
            if samples and row[0].top - counted[at - 1][0][0].bottom >= MOST_GAP * row[0].size:
                break
            samples.append(row)
        return samples

    def _is_captioned_as_a_sum(self, row: list[Phrase]) -> bool:
        return self._caption_of(row, most_words=0) in (*SUMS, "net", "tax") and not self._multiplies_out(row)

    def _multiplies_out(self, row: list[Phrase]) -> bool:
        """An item may be called "Total care", but no total has a quantity and a price."""
        figures = [figure_in(self._printed, piece) for phrase in row for piece in pieces_of(phrase)]
        return any(products([figure for figure in figures if figure]))

    def _caption_of(self, row: list[Phrase], most_words: int) -> str | None:
        """The kind of sum that the row's caption names."""
        for whole in (phrase.span() for phrase in row):
            for caption in (whole, whole.part(whole.text.rfind("/") + 1).stripped()):  # it may be a translation
                is_brief = (
                    self._printed.opening_label(caption) and len(self._printed.plain_words(caption)) <= most_words
                )
                if is_brief and (kind := kind_of_caption(self._printed, caption)):
                    return kind
        return None

    def _stretches(self, rows: list[list[Phrase]]) -> Iterator[list[_Line]]:
        """A gap, a page break or a sum interrupts the table. Only a full row shows that it goes on."""
        stretch: list[_Line] = []
        between: list[_Line] = []
        interruption = None
        for row in rows:
            cells = cells_of(self.columns, row)
            if _is_prose(row, cells) or (self._amount_in(cells) is None and states_a_balance(self._printed, row)):
                continue
            if kind := self._kind_of_sum(row, cells):
                interruption = kind if interruption in (None, "gap", "subtotal") else interruption
                between, self._amounts = [], []
                continue
            if stretch and not interruption and _is_far_under(stretch[-1].first, row[0]):
                interruption = "gap"
            line = _Line(row[0], cells, self._starts_an_item(row, cells, stretch[-1:]))
            if interruption and line.starts_an_item and self._goes_on(row, cells, interruption):
                yield stretch
                stretch = [other for other in between if other.first.page is row[0].page]
                between, interruption = [], None
            if interruption:
                between.append(line._replace(starts_an_item=False))
            else:
                stretch.append(line)
                if line.starts_an_item and (amount := self._amount_in(cells)) is not None:
                    self._amounts.append(amount)
        yield stretch

    def _amount_in(self, cells: Cells) -> Decimal | None:
        return self._value_of([span for column in self._anchors for span in cells.get(column, [])])

    def _value_of(self, spans: list[Span]) -> Decimal | None:
        return next((figure.value for span in spans if (figure := figure_in(self._printed, span))), None)

    def _kind_of_sum(self, row: list[Phrase], cells: Cells) -> str | None:
        """A caption says that a row is a sum, and so does adding up the rows above it."""
        if self._has(cells, "quantity", "unit_price") or self._multiplies_out(row) or self._is_dated(cells):
            return None
        is_bare = self._amount_in(cells) is not None and not self._stands_like_an_item(cells)
        kind = self._caption_of(row, most_words=int(is_bare))
        if kind in (*SUMS, "net", "tax"):
            return kind
        is_carried_over = len(row) <= 2 and any(self._printed.has(phrase, "other_amount") for phrase in row)
        if is_carried_over or (kind and is_bare and self._amounts):
            return "subtotal"
        adds_up = self._amounts and self._amount_in(cells) == sum(self._amounts) != 0
        return "subtotal" if adds_up and (is_bare or kind or len(set(self._amounts)) > 1) else None

    def _has(self, cells: Cells, *meanings: str) -> bool:
        figures = {column.meaning: figure_in(self._printed, spans[0]) for column, spans in cells.items()}
        return all((figure := figures.get(meaning)) and not figure.is_percent for meaning in meanings)

    def _is_dated(self, cells: Cells) -> bool:
        """A statement may leave the year out."""
        return any(column.meaning == "date" and DAY.search(spans[0].text) for column, spans in cells.items())

    def _stands_like_an_item(self, cells: Cells) -> bool:
        """Its words start where the descriptions do, and it has a quantity or a price if items have them."""
        filled = {column.meaning for column in self.columns if column.cells}
        factors = [factor for factor in ("quantity", "unit_price") if factor in filled]
        if factors and not any(self._has(cells, factor) for factor in factors):
            return False
        words = (spans[0] for column, spans in cells.items() if column.meaning == "description")
        return any(not span.phrase.bold and not span.text.endswith(":") for span in words)

    def _starts_an_item(self, row: list[Phrase], cells: Cells, before: list[_Line]) -> bool:
        if len(row) == 2 and row[0].text.endswith(":"):
            return False  # a caption and its value
        if not self._anchors:
            return len(cells) > 1 and next(column for column in self.columns if column.is_headed) in cells
        is_close = any(
            line.starts_an_item and 0 < row[0].top - line.first.top < (1 + SECOND_LINE_GAP) * row[0].size
            for line in before
        )
        if len(cells) == 1 and is_close:
            return False  # the second line of a cell
        return self._amount_in(cells) is not None

    def _goes_on(self, row: list[Phrase], cells: Cells, interruption: str) -> bool:
        if self._multiplies_out(row) and self._has(cells, "quantity", "unit_price"):
            return True
        if self._amount_in(cells) == 0 and interruption != "gap":
            return False  # "Credit 0.00", among the totals
        if interruption not in ("gap", "subtotal") or (
            self._caption_of(row, most_words=0) and not self._is_dated(cells)
        ):
            return False
        usual = [
            column for column in self.columns if column.meaning in ("date", "description", "quantity", "unit_price")
        ]
        missing = [column for column in usual if column.cells and column not in cells]
        return not missing and len(cells) >= min(3, len(self.headings))

    def _item(self, lines: list[_Line], start: _Line) -> Item:
        cells = {}
        sign = None
        for wanted in self._asked:
            columns = self.matched[wanted.name]
            if not wanted.is_numeric:
                cells[wanted.name] = [
                    span for column in columns for line in lines for span in line.cells.get(column, [])
                ]
            elif filled := self._first_filled(columns, [start, *lines]):
                column, cells[wanted.name] = filled
                if len(columns) > 1:
                    sign = SIGNS.get(column.meaning or "")
                elif wanted.meaning == "amount":
                    sign = marked_sign(start.first.whole_row, cells[wanted.name][0].x0)
        cells |= self._factors_among_the_words(lines, start)
        balances = [span for column, spans in start.cells.items() if column.meaning == "balance" for span in spans]
        return Item({name: spans for name, spans in cells.items() if spans}, sign, self._value_of(balances))

    def _first_filled(self, columns: list[Column], lines: list[_Line]) -> tuple[Column, list[Span]] | None:
        """Of a debit and a credit, the one that does not apply may be printed as a zero."""
        filled = [(column, line.cells[column]) for line in lines for column in columns if column in line.cells]
        if len(columns) > 1:
            filled.sort(key=lambda pair: not self._value_of(pair[1]))
        return next(iter(filled), None)

    def _factors_among_the_words(self, lines: list[_Line], start: _Line) -> dict[str, list[Span]]:
        """A table with no column for them may print "2 x 4.50" with the description."""
        amount = self._amount_in(start.cells)
        if amount is None or not self._unmatched.keys() & {"quantity", "unit_price"}:
            return {}
        for span in (span for line in lines for spans in line.cells.values() for span in spans):
            for one, other in pairwise(self._printed.amounts_of(span)):
                is_times = TIMES.fullmatch(span.phrase.text, one.end, other.start)
                if is_times and is_product(one.value, other.value, amount):
                    quantity, price = (other, one) if one.sign else (one, other)
                    factors = {"quantity": quantity, "unit_price": price}
                    return {
                        self._unmatched[meaning]: [span.phrase.span(factor.start, factor.end)]
                        for meaning, factor in factors.items()
                        if meaning in self._unmatched
                    }
        return {}

    def _says_something(self, item: Item) -> bool:
        """A spreadsheet prints a zero in each row that was left empty."""
        figures = (figure_in(self._printed, span) for spans in item.cells.values() for span in spans)
        return any(figure is None or figure.value for figure in figures)


def _is_prose(row: list[Phrase], cells: Cells) -> bool:
    """A sentence that starts where the dates or the numbers do, and runs across the table."""
    first, spans = next(iter(cells.items()), (None, []))
    is_across = len(row) == 1 and len(cells) > 1 and first is not None and first.meaning in ("date", "position")
    return is_across and not DIGIT.search(spans[0].text)


def _is_described(lines: list[_Line]) -> bool:
    return any(column.meaning == "description" for line in lines for column in line.cells)


def _is_far_under(last: Phrase, phrase: Phrase) -> bool:
    return last.page is not phrase.page or phrase.top - last.bottom >= MOST_GAP * phrase.size


def _by_item(lines: list[_Line]) -> Iterator[tuple[list[_Line], _Line]]:
    """Each item's lines, and the one with its amount."""
    starts = [position for position, line in enumerate(lines) if line.starts_an_item]
    for group, start in zip(by_nearness([line.first for line in lines], starts), starts, strict=True):
        yield lines[group.start : group.stop], lines[start]


def by_nearness(lines: list[Phrase], starts: list[int]) -> list[range]:
    """The lines that go with each of those at `starts`. The others join the item before or after them, if near."""
    gaps = [0, *(after.top - before.bottom for before, after in pairwise(lines))]
    cuts = [_widest_gap(gaps, one, other) for one, other in pairwise(starts)]
    groups = []
    for start, first, end in zip(starts, [0, *cuts], [*cuts, len(lines)], strict=False):
        breaks = [
            at for at in range(first + 1, end) if gaps[at] > MOST_LINE_GAP * max(lines[at].size, lines[at - 1].size)
        ]
        near_first = max((at for at in breaks if at <= start), default=first)
        groups.append(range(near_first, min((at for at in breaks if at > start), default=end)))
    return groups


def _widest_gap(gaps: list[float], one: int, other: int) -> int:
    """The line that follows it, between two items' amounts. Of equal gaps, the last counts."""
    widest = max(gaps[one + 1 : other + 1])
    return max(at for at in range(one + 1, other + 1) if gaps[at] > widest - SAME_GAP)
