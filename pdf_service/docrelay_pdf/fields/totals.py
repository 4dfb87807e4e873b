"""Which sum is the total, the net, the tax and the balance. Captions propose, and arithmetic decides."""

from collections.abc import Iterator
from dataclasses import replace
from decimal import Decimal
from itertools import combinations

from docrelay_pdf.fields.candidates import Candidate
from docrelay_pdf.fields.currency import code_beside
from docrelay_pdf.fields.money_lines import SUMS, MoneyLine, amount_candidate, amounts_above, money_lines
from docrelay_pdf.fields.printed import Printed

AS_TOTAL = {"gross": 3.0, "total": 2.3, "amount_due": 2.0}
AS_NET = {"net": 2.6, "subtotal": 1.6, "total": 0.4, "gross": 0.0}
CONVERTED = -0.6  # the total again, in a second currency
ROUNDING = (Decimal(0), Decimal("0.01"), Decimal("-0.01"))
PROOF = 1.5
# Sums are tried in combination, so only so many of a kind are, from the end of the document.
MOST_OF_A_KIND, MOST_PARTS = 12, 6


def _is_among(value: Decimal, others: set[Decimal]) -> bool:
    """Whatever the sign, and give or take a cent of rounding."""
    return any(sign * value + cent in others for sign in (1, -1) for cent in ROUNDING)


class Totals:
    def __init__(self, printed: Printed, sum_of_lines: Decimal | None) -> None:
        self._printed = printed
        self._lines = money_lines(printed)
        self._kinds = {line.kind for line in self._lines}
        self._known: dict[tuple[str, ...], set[Decimal]] = {}
        self._sum_of_lines = {sum_of_lines} if sum_of_lines else set()
        self._money = {
            amount.value: (phrase, amount)
            for phrase in printed.phrases
            for amount in printed.amounts(phrase)
            if amount.looks_like_money
        }
        self._taxes = self._sums_of("tax")
        self._bases = self._values("net", "subtotal", "total", "gross") | self._sum_of_lines
        extras = [abs(v) for v in self._values("shipping")] + [-abs(v) for v in self._values("discount")]
        self._extras = {Decimal(0), *extras, sum(extras, Decimal(0))}

    def _values(self, *kinds: str) -> set[Decimal]:
        if kinds not in self._known:
            values = [line.value for line in self._lines if line.kind in kinds and line.value]
            self._known[kinds] = set(values[-MOST_OF_A_KIND:])
        return self._known[kinds]

    def _sums_of(self, kind: str) -> set[Decimal]:
        """Each amount, and each sum of them: there may be a line for every rate, and one for all."""
        parts = [line.value for line in self._lines if line.kind == kind and line.value][-MOST_PARTS:]
        return {sum(some, Decimal(0)) for size in range(len(parts)) for some in combinations(parts, size + 1)}

    def _proposed(self, scores: dict[str, float]) -> Iterator[tuple[MoneyLine, Candidate]]:
        for line in self._lines:
            if line.kind in scores:
                yield line, replace(line.found, score=line.found.score + scores[line.kind], confirmed_by=[])

    def total(self) -> Iterator[Candidate]:
        paid, due = self._sums_of("paid"), self._values("amount_due")
        sums = self._values(*AS_TOTAL)
        taxed = {base + extra + tax for base in self._bases for extra in self._extras for tax in self._taxes}
        untaxed = {base + extra for base in self._values("net", "subtotal") for extra in self._extras}
        settled = {abs(rest) + abs(part) for rest in due for part in paid}
        with_arrears = {value + arrears for value in sums for arrears in self._arrears()}
        every_amount, largest = sums | set(self._money), max(map(abs, sums), default=0)
        last = next((line for line in reversed(self._lines) if line.kind in AS_TOTAL), None)
        own_currency = next(filter(None, (code_beside(found) for _, found in self._proposed(AS_TOTAL))), None)
        for line, found in self._proposed(AS_TOTAL):
            value = line.value
            found.score += CONVERTED * (code_beside(found) not in (None, own_currency))
            if _is_among(value, taxed):
                found.confirm("net_plus_tax", PROOF)
            elif not self._taxes and _is_among(value, untaxed | self._sum_of_lines):
                found.confirm("sum_of_lines" if _is_among(value, self._sum_of_lines) else "subtotal", PROOF / 2)
            if _is_among(value, settled):
                found.confirm("paid_plus_due", PROOF / 2)
            if self._is_before_tax(value, every_amount if line.kind == "total" else sums):
                found.score -= 2 * PROOF
            if line.kind == "amount_due" and self._is_a_balance(found, paid):
                found.score -= 2 * PROOF
            found.score -= 2 * PROOF * (value in with_arrears and "net_plus_tax" not in found.confirmed_by)
            self._note_if_untaxed(found)
            found.score += 0.3 * (abs(value) == largest) + 0.15 * (line is last) - (not value)
            found.score -= PROOF * _is_among(value, self._values("tax"))
            yield found
        yield from self._by_arithmetic_alone()
        if not sums:
            for line, found in self._proposed({"paid": 1.5}):  # a receipt may say only what was paid
                if _is_among(line.value, taxed if self._taxes else untaxed) and line.value > 0:
                    found.confirm("net_plus_tax" if self._taxes else "subtotal", 0)
                    yield found
            yield from self._in_place_of_a_total()

    def _arrears(self) -> set[Decimal]:
        """What earlier bills left to pay."""
        printed = self._printed
        labels = printed.labelled("carried_balance")[:MOST_PARTS]
        cells = [cell for label in labels for cell in (label.phrase, *label.phrase.to_the_right()[:1])]
        return {a.value for cell in cells for a in printed.amounts(cell) if a.looks_like_money and a.value > 0}

    def _in_place_of_a_total(self) -> Iterator[Candidate]:
        """With no caption and no tax, the total is the net, the sum of its column, or the only money on the page."""
        if self._taxes:
            return
        for line, found in self._proposed({"net": 1.6}):
            found.score += 0.2 * (abs(line.value) == max(map(abs, self._values("net")), default=0))
            self._note_if_untaxed(found)
            yield found
        if self._money:
            phrase, amount = self._money[max(self._money, key=abs)]
            if len(column := amounts_above(self._printed, phrase)) > 1 and sum(column) == amount.value:
                yield amount_candidate(phrase, amount, "sum_of_lines", 1.3)
        signed = [(phrase, amount) for phrase, amount in self._money.values() if amount.sign and amount.value]
        if len(signed) == len(self._money) == 1 and not self._lines:
            yield amount_candidate(*signed[0], "only_amount", 1.1)

    def _note_if_untaxed(self, found: Candidate) -> None:
        if found.value in self._values("net") and self._kinds.isdisjoint(("tax", "gross")):
            found.doubts = found.doubts | {"NO_TAX_PRINTED": f"{found.raw} is before tax. No tax is printed."}

    def _is_before_tax(self, value: Decimal, totals: set[Decimal]) -> bool:
        return any(_is_among(abs(value) + abs(tax), totals) for tax in self._taxes if abs(tax) < abs(value))

    def _is_a_balance(self, found: Candidate, paid: set[Decimal]) -> bool:
        """What is due is the total only if nothing was paid before, or carried over."""
        carried = self._printed.labelled("carried_balance")
        return "net_plus_tax" not in found.confirmed_by and bool(paid or carried)

    def _by_arithmetic_alone(self) -> Iterator[Candidate]:
        """Whatever the language: the largest sum on the page, if it is two others that stand in a printed rate."""
        if not self._money:
            return
        printed, largest = self._printed, max(self._money, key=abs)
        rates = {a.value for phrase in printed.phrases for a in printed.amounts(phrase) if a.is_percent and a.value}
        for rate in sorted(rate for rate in rates if rate > 0)[:MOST_OF_A_KIND]:
            tax = (largest * rate / (100 + rate)).quantize(Decimal("0.01"))
            near = [tax + cent for cent in ROUNDING]
            if any(part and part in self._money and largest - part in self._money for part in near):
                if not _is_among(largest, self._values("net", "subtotal")):
                    yield amount_candidate(*self._money[largest], "net_plus_tax", 1.6)
                return

    def net(self, total: Decimal | None) -> Iterator[Candidate]:
        for line, found in self._proposed(AS_NET):
            if total is not None and any(_is_among(line.value + tax, {total}) for tax in self._taxes):
                found.confirm("net_plus_tax", PROOF)
            elif total is not None and line.value == total and line.kind in ("net", "subtotal"):
                found.score -= 2 * PROOF * bool(self._taxes)  # prices that include the tax
            elif total is not None:
                found.score -= 1.2  # a part of the net, or the net before a discount
            if found.score >= 1 and _is_among(line.value, self._sum_of_lines):
                found.confirm("sum_of_lines", PROOF / 3)
            yield found

    def tax(self, total: Decimal | None, net: Decimal | None) -> Iterator[Candidate]:
        bases = {net} if net else {base + extra for base in self._bases for extra in self._extras}
        wanted = {total - base for base in bases if base != total} if total else set()
        proposed = [found for _, found in self._proposed({"tax": 2.2})]
        has_several = len({found.value for found in proposed if found.value}) > 1
        for found in proposed:
            if _is_among(found.value, wanted):
                found.confirm("net_plus_tax", PROOF)
            elif has_several or (self._taxes and not found.value):
                found.score -= PROOF  # one rate's share
            yield found
        if not any(found.confirmed_by for found in proposed):
            parts = [found for found in proposed if found.value][-MOST_PARTS:]
            groups = (some for size in range(2, len(parts) + 1) for some in combinations(parts, size))
            for some in groups:
                if _is_among(value := sum((part.value for part in some), Decimal(0)), wanted):
                    spans = [span for part in some for span in part.spans]
                    yield Candidate(value, spans, "sum_of_rates", 3.0, confirmed_by=["net_plus_tax"])
                    return

    def due(self, total: Decimal | None) -> Iterator[Candidate]:
        rests = {abs(total) - abs(part) for part in self._sums_of("paid")} if total is not None else set()
        for _, found in self._proposed({"amount_due": 2.5}):
            if _is_among(found.value, rests):
                found.confirm("paid_plus_due", PROOF)
            yield found

    def of_kind(self, kind: str) -> Iterator[Candidate]:
        return (found for _, found in self._proposed({kind: 2.5}))

    def printed_sums(self) -> set[Decimal]:
        """What the line items may add up to."""
        return {line.value for line in self._lines if line.kind in (*SUMS, "net")}
