"""A document's captioned sums, and the amounts that arithmetic on them would give."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from decimal import Decimal
from functools import cached_property
from itertools import combinations

from docrelay_pdf.fields.items.matching import AskedColumn
from docrelay_pdf.fields.items.table import read_table, sum_of
from docrelay_pdf.fields.labels.money_captions import SUMS
from docrelay_pdf.fields.labels.money_lines import MoneyLine, PlacedAmount, money_lines
from docrelay_pdf.fields.labels.printed import Printed
from docrelay_pdf.fields.phrases import Phrase, present
from docrelay_pdf.fields.values.candidates import Candidate

CENT = Decimal("0.01")
ROUNDING = (Decimal(0), CENT, -CENT)
PROOF = 1.5  # the weight of a sum that comes out
# Sums are tried in combination, so only so many of a kind are, from the end of the document.
MOST_OF_A_KIND = 12
MOST_PARTS = 6
ITEM_COLUMNS = [
    AskedColumn("description", ["description"], is_numeric=False),
    AskedColumn("quantity", ["quantity"], is_numeric=True),
    AskedColumn("amount", ["amount"], is_numeric=True),
]


def is_among(value: Decimal, others: set[Decimal]) -> bool:
    """Whatever the sign, and give or take a cent of rounding."""
    return any(sign * value + cent in others for sign in (1, -1) for cent in ROUNDING)


def added(values: Iterable[Decimal]) -> Decimal:
    return sum(values, Decimal(0))


class Sums:
    def __init__(self, printed: Printed) -> None:
        self.printed = printed
        lines = money_lines(printed)
        self._items = read_table(printed, ITEM_COLUMNS, _subtotals_and_totals(lines))
        # An item may be called "Permit (no VAT)" or "Room tax", and is no sum for all that.
        self.lines = [line for line in lines if not self.is_in_an_item(line.found.spans[0].phrase)]
        self.kinds = {line.kind for line in self.lines}
        self.taxes = self._combinations_of("tax")
        self.payments = self._combinations_of("paid")
        self._values: dict[tuple[str, ...], set[Decimal]] = {}

    def is_in_an_item(self, phrase: Phrase) -> bool:
        return phrase in self._items.lines

    def proposed(self, scores: dict[str, float]) -> Iterator[tuple[MoneyLine, Candidate]]:
        """A new candidate for each line of a kind that has a score."""
        for line in self.lines:
            if line.kind in scores:
                yield line, replace(line.found, score=line.found.score + scores[line.kind], confirmed_by=[])

    def values(self, *kinds: str) -> set[Decimal]:
        if kinds not in self._values:
            values = [line.value for line in self.lines if line.kind in kinds and line.value]
            self._values[kinds] = set(values[-MOST_OF_A_KIND:])
        return self._values[kinds]

    def largest(self, *kinds: str) -> Decimal:
        return max(map(abs, self.values(*kinds)), default=Decimal(0))

    def _combinations_of(self, kind: str) -> set[Decimal]:
        """Each amount, and each sum of them: there may be a line for every rate, and one for all."""
        parts = [line.value for line in self.lines if line.kind == kind and line.value][-MOST_PARTS:]
        return {added(some) for size in range(len(parts)) for some in combinations(parts, size + 1)}

    @cached_property
    def money(self) -> dict[Decimal, PlacedAmount]:
        """All that looks like money, with or without a caption, and where it is last printed."""
        return {
            amount.value: PlacedAmount(phrase, amount)
            for phrase in self.printed.phrases
            for amount in self.printed.amounts(phrase)
            if amount.looks_like_money
        }

    @cached_property
    def sum_of_items(self) -> set[Decimal]:
        """Empty if there are no line items."""
        whole = sum_of(self.printed, self._items.rows, "amount")
        return {whole} if whole else set()

    def _with_extras(self, bases: set[Decimal]) -> set[Decimal]:
        """Each by itself, with the shipping, less the discount, and with all of these."""
        extras = [abs(value) for value in self.values("shipping")]
        extras += [-abs(value) for value in self.values("discount")]
        return {base + extra for base in bases for extra in {Decimal(0), *extras, added(extras)}}

    def with_charges(self, base: Decimal) -> set[Decimal]:
        """What it comes to, with and without each of the extras and the tax."""
        return {value + tax for value in self._with_extras({base}) for tax in {Decimal(0), *self.taxes}}

    @cached_property
    def tax_bases(self) -> set[Decimal]:
        """What the tax may be charged on."""
        return self._with_extras(self.values("net", "subtotal", "total", "gross") | self.sum_of_items)

    @cached_property
    def with_tax(self) -> set[Decimal]:
        return {base + tax for base in self.tax_bases for tax in self.taxes}

    @cached_property
    def without_tax(self) -> set[Decimal]:
        return self._with_extras(self.values("net", "subtotal") or self.sum_of_items)

    @cached_property
    def paid_plus_due(self) -> set[Decimal]:
        return {abs(rest) + abs(part) for rest in self.values("amount_due") for part in self.payments}

    @cached_property
    def arrears(self) -> set[Decimal]:
        """What earlier bills left to pay."""
        return {value for value in self._beside("carried_balance") if value > 0}

    @cached_property
    def changes_in_the_balance(self) -> set[Decimal]:
        """What a statement's transactions may add up to."""
        return {
            after - before for before in self._beside("opening_balance") for after in self._beside("closing_balance")
        }

    def _beside(self, concept: str) -> set[Decimal]:
        labels = self.printed.labelled(concept)[:MOST_PARTS]
        cells = [cell for label in labels for cell in present(label.phrase, *label.phrase.to_the_right()[:1])]
        amounts = (amount for cell in cells for amount in self.printed.amounts(cell))
        return {amount.value for amount in amounts if amount.looks_like_money}

    def subtotals_and_totals(self) -> set[Decimal]:
        """What the line items may add up to."""
        return _subtotals_and_totals(self.lines)


def _subtotals_and_totals(lines: list[MoneyLine]) -> set[Decimal]:
    return {line.value for line in lines if line.kind in (*SUMS, "net")} or {
        line.value for line in lines if line.kind == "paid"
    }
