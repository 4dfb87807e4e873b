"""Which sum is the total. Captions propose, and arithmetic decides."""

from collections.abc import Iterator
from decimal import Decimal

from docrelay_pdf.fields.labels.money_lines import amounts_above
from docrelay_pdf.fields.roles.currency import code_beside
from docrelay_pdf.fields.roles.totals.sums import CENT, MOST_OF_A_KIND, PROOF, ROUNDING, Sums, is_among
from docrelay_pdf.fields.values.amounts import amount_candidate
from docrelay_pdf.fields.values.candidates import Candidate
from docrelay_runtime.warning_codes import WarningCode

# Scores.
AS_TOTAL = {"gross": 3.0, "total": 2.3, "amount_due": 2.0}
NET_AFTER_TAX = 2.0
AT_A_PRINTED_RATE = 1.6
UNTAXED_NET = 1.6
PAID_IN_FULL = 1.5
FOOT_OF_A_COLUMN = 1.3
ONLY_AMOUNT = 1.1
# Weights.
WEAK_PROOF = PROOF / 2
DISPROOF = -2 * PROOF
SAME_AS_THE_TAX = -PROOF
CONVERTED = -0.6  # the total again, in a second currency
LARGEST = 0.3
LARGEST_NET = 0.2
LAST = 0.15
ZERO = -1.0


def totals(sums: Sums) -> Iterator[Candidate]:
    yield from _captioned(sums)
    yield from _by_arithmetic_alone(sums)
    yield from _net_after_tax(sums)
    if sums.values(*AS_TOTAL):
        return
    yield from _paid_in_full(sums)
    yield from _by_the_items(sums)
    if not sums.taxes:
        yield from _untaxed_nets(sums)
        yield from _uncaptioned(sums)


def _captioned(sums: Sums) -> Iterator[Candidate]:
    proposed = list(sums.proposed(AS_TOTAL))
    captioned = sums.values(*AS_TOTAL)
    every_amount = captioned | set(sums.money)
    with_arrears = {value + arrears for value in captioned for arrears in sums.arrears}
    own_currency = next(filter(None, (code_beside(found) for _, found in proposed)), None)
    may_owe_more_or_less = bool(sums.payments or sums.printed.labelled("carried_balance"))
    for line, found in proposed:
        value = line.value
        if code_beside(found) not in (None, own_currency):
            found.score += CONVERTED
        _confirm_by_arithmetic(sums, found)
        if _is_before_tax(sums, value, every_amount if line.kind == "total" else captioned | sums.values("net")):
            found.score += DISPROOF
        if "net_plus_tax" not in found.confirmed_by:
            # What is due is the total only if nothing was paid before, or carried over.
            found.score += DISPROOF * (line.kind == "amount_due" and may_owe_more_or_less)
            found.score += DISPROOF * (value in with_arrears)
        _note_if_untaxed(sums, found)
        is_largest = abs(value) == sums.largest(*AS_TOTAL)
        is_last = found is proposed[-1][1]
        found.score += LARGEST * is_largest + LAST * is_last + ZERO * (value == 0)
        if is_among(value, sums.values("tax")):
            found.score += SAME_AS_THE_TAX
        yield found


def _confirm_by_arithmetic(sums: Sums, found: Candidate) -> None:
    if sums.taxes:
        if is_among(found.value, sums.with_tax):
            found.confirm("net_plus_tax", PROOF)
    elif is_among(found.value, sums.sum_of_items):
        found.confirm("sum_of_lines", WEAK_PROOF)
    elif is_among(found.value, sums.without_tax):
        found.confirm("subtotal", WEAK_PROOF)
    if is_among(found.value, sums.paid_plus_due):
        found.confirm("paid_plus_due", WEAK_PROOF)


def _is_before_tax(sums: Sums, value: Decimal, others: set[Decimal]) -> bool:
    """Whether, with the tax, it makes one of the others."""
    return any(is_among(abs(value) + abs(tax), others) for tax in sums.taxes if abs(tax) < abs(value))


def _note_if_untaxed(sums: Sums, found: Candidate) -> None:
    if found.value in sums.values("net") and sums.kinds.isdisjoint(("tax", "gross")):
        found.doubts = found.doubts | {WarningCode.NO_TAX_PRINTED: f"{found.raw} is before tax. No tax is printed."}


def _by_arithmetic_alone(sums: Sums) -> Iterator[Candidate]:
    """Whatever the language: the largest sum on the page, if it is two others that stand in a printed rate."""
    if not sums.money:
        return
    largest = max(sums.money, key=abs)
    if is_among(largest, sums.values("net", "subtotal")):
        return
    amounts = (amount for phrase in sums.printed.phrases for amount in sums.printed.amounts(phrase))
    rates = sorted({amount.value for amount in amounts if amount.is_percent and amount.value > 0})
    if any(_has_its_parts_printed(sums, largest, rate) for rate in rates[:MOST_OF_A_KIND]):
        yield amount_candidate(*sums.money[largest], "net_plus_tax", AT_A_PRINTED_RATE)


def _has_its_parts_printed(sums: Sums, total: Decimal, rate: Decimal) -> bool:
    """Whether the net and the tax that this rate would give are both there."""
    exact = (total * rate / (100 + rate)).quantize(CENT)
    taxes = [exact + cent for cent in ROUNDING]
    return any(tax and tax in sums.money and total - tax in sums.money for tax in taxes)


def _net_after_tax(sums: Sums) -> Iterator[Candidate]:
    """In India the "gross amount" is before tax, and the "net amount" is what is to be paid."""
    for line, found in sums.proposed({"net": NET_AFTER_TAX}):
        if is_among(line.value, sums.with_tax) and abs(line.value) > sums.largest(*AS_TOTAL):
            found.confirm("net_plus_tax")
            yield found


def _by_the_items(sums: Sums) -> Iterator[Candidate]:
    """Whatever its caption, a sum that the items come to, with any tax, or else one that is called "Amount"."""
    wholes = {whole + tax for whole in sums.sum_of_items for tax in sums.taxes or {Decimal(0)}}
    for placed in (sums.money[whole] for whole in wholes if whole in sums.money):
        if not sums.is_in_an_item(placed.phrase):
            yield amount_candidate(*placed, "sum_of_lines", FOOT_OF_A_COLUMN)
    printed = sums.printed
    for label in printed.labelled("amount"):
        cell = [label.phrase, *label.phrase.to_the_right()[:1]][-1]
        if label.starts_its_phrase and not printed.plain_words(label.phrase.span()) and not sums.is_in_an_item(cell):
            amounts = [amount for amount in printed.amounts(cell) if amount.looks_like_money]
            yield from (amount_candidate(cell, amount, "right_of_label", ONLY_AMOUNT) for amount in amounts)


def _paid_in_full(sums: Sums) -> Iterator[Candidate]:
    """A receipt may say only what was paid."""
    for line, found in sums.proposed({"paid": PAID_IN_FULL}):
        if line.value > 0 and is_among(line.value, sums.with_tax if sums.taxes else sums.without_tax):
            found.confirm("net_plus_tax" if sums.taxes else "subtotal")
            yield found


def _untaxed_nets(sums: Sums) -> Iterator[Candidate]:
    for line, found in sums.proposed({"net": UNTAXED_NET}):
        if abs(line.value) == sums.largest("net"):
            found.score += LARGEST_NET
        _note_if_untaxed(sums, found)
        yield found


def _uncaptioned(sums: Sums) -> Iterator[Candidate]:
    """The largest sum is the total if it adds up its column, or is the only money on the page."""
    if not sums.money:
        return
    phrase, amount = sums.money[max(sums.money, key=abs)]
    column = amounts_above(sums.printed, phrase)
    if len(column) > 1 and sum(column) == amount.value:
        yield amount_candidate(phrase, amount, "sum_of_lines", FOOT_OF_A_COLUMN)
    if len(sums.money) == 1 and amount.sign and amount.value and not sums.lines:
        yield amount_candidate(phrase, amount, "only_amount", ONLY_AMOUNT)
