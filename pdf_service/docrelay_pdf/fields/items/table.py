"""Finds the table that has the asked columns, and reads its rows over every page."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from decimal import Decimal

from docrelay_pdf.fields.items.figures import figure_in, pieces_of
from docrelay_pdf.fields.items.header import MEANINGS, Column, columns_at
from docrelay_pdf.fields.items.matching import AskedColumn, match_columns
from docrelay_pdf.fields.items.page_ends import items_over_pages
from docrelay_pdf.fields.items.rows import Body, Item
from docrelay_pdf.fields.items.till_roll import unheaded_items
from docrelay_pdf.fields.labels.money_captions import SUMS
from docrelay_pdf.fields.labels.money_lines import SUM_TOLERANCE
from docrelay_pdf.fields.labels.printed import Printed
from docrelay_pdf.fields.phrases import Phrase, Span
from docrelay_pdf.fields.vocabulary import key_of

LEAST_KNOWN_HEADINGS = 2


@dataclass
class ItemTable:
    headings: list[Span] = field(default_factory=list)
    columns: set[str] = field(default_factory=set)
    rows: list[Item] = field(default_factory=list)
    lines: set[Phrase] = field(default_factory=set)  # all that is printed in the rows, under their headings
    is_a_ledger: bool = False  # money goes in and out, so its rows add up to no total


def read_table(printed: Printed, asked: list[AskedColumn], totals: set[Decimal]) -> ItemTable:
    """It may run on over pages, or start again under other headings. `totals` are what its rows may add up to."""
    bodies = [body for body in _bodies(printed, asked, totals) if body.items and _answers_enough(body, asked)]
    if not bodies:
        rows = unheaded_items(printed, asked, totals)
        return ItemTable([], {name for row in rows for name in row.cells}, rows)
    chosen = _of_one_table(printed, asked, bodies, totals)
    rows = items_over_pages(chosen, asked)
    return ItemTable(
        headings=[span for column in chosen[0].headings for span in column.heading],
        columns={name for body in chosen for name in body.matched} | {name for row in rows for name in row.cells},
        rows=rows,
        lines={phrase for body in chosen for phrase in body.lines},
        is_a_ledger=any(
            printed.has(span, "debit", "credit", "balance") for column in chosen[0].headings for span in column.heading
        ),
    )


def _of_one_table(printed: Printed, asked: list[AskedColumn], bodies: list[Body], totals: set[Decimal]) -> list[Body]:
    """The body that answers best, and those that go on with it."""
    best = max(bodies, key=lambda body: (len(body.matched), _adds_up(printed, asked, [body], totals), len(body.items)))
    alike = [body for body in bodies if _wording(body) == _wording(best)]
    fitting = [body for body in bodies if body in alike or body.matched.keys() == best.matched.keys()]
    return next((some for some in (fitting, alike, bodies) if _adds_up(printed, asked, some, totals)), fitting)


def sum_of(printed: Printed, rows: list[Item], name: str) -> Decimal:
    cells = [row.cells[name][-1] for row in rows if name in row.cells]
    return sum((amount.value for cell in cells for amount in printed.amounts_of(cell)[-1:]), Decimal(0))


def is_a_total(whole: Decimal, totals: set[Decimal]) -> bool:
    return any(abs(abs(whole) - abs(total)) <= SUM_TOLERANCE for total in totals)


def _adds_up(printed: Printed, asked: list[AskedColumn], bodies: list[Body], totals: set[Decimal]) -> bool:
    rows = [item for body in bodies for item in body.items]
    return any(is_a_total(sum_of(printed, rows, wanted.name), totals) for wanted in asked if wanted.meaning == "amount")


def _wording(body: Body) -> list[str]:
    return [key_of(column.text) for column in body.headings]


def _bodies(printed: Printed, asked: list[AskedColumn], totals: set[Decimal]) -> Iterator[Body]:
    keys = {key_of(label) for wanted in asked for label in [*wanted.labels, *wanted.hints]}
    headings: list[Column] = []
    rows: list[list[Phrase]] = []
    for page in printed.pages:
        body_starts = 0
        for at, row in enumerate(page.rows):
            if at >= body_starts and _may_be_headings(printed, row, asked, keys):
                columns, first, after = columns_at(printed, page.rows, at)
                if len(columns) > 1 and match_columns(printed, columns, asked):
                    if headings:
                        yield Body(printed, asked, headings, rows[: len(rows) - (at - max(first, body_starts))], totals)
                    headings, rows, body_starts = columns, [], after
            if at >= body_starts:
                rows.append(row)
    if headings:
        yield Body(printed, asked, headings, rows, totals)


def _may_be_headings(printed: Printed, row: list[Phrase], asked: list[AskedColumn], keys: set[str]) -> bool:
    """Words that name columns, with no values among them."""
    if not any(printed.labels[phrase] or key_of(phrase.text) in keys for phrase in row) or printed.has_money(row):
        return False
    cells = [piece for phrase in row for piece in pieces_of(phrase)]
    known = [cell for cell in cells if printed.has(cell, *MEANINGS, *SUMS, "net") or key_of(cell.text) in keys]
    figures = sum(figure_in(printed, cell) is not None and cell.text[0].isdigit() for cell in cells)
    if len(cells) < 2 or figures > 1 or any(printed.dates[phrase] for phrase in row):
        return False
    return len(known) >= min(LEAST_KNOWN_HEADINGS, len(asked))


def _answers_enough(body: Body, asked: list[AskedColumn]) -> bool:
    """A summary of the taxes has amounts too, so it counts only if it has all that is asked for."""
    meanings = {column.meaning for columns in body.matched.values() for column in columns}
    is_only_money = meanings <= {"amount", "tax", "tax_rate"}
    return len(body.matched) >= (len(asked) if is_only_money else min(LEAST_KNOWN_HEADINGS, len(asked)))
