"""The net, the tax and the balance, each checked against the total."""

from collections.abc import Iterator
from decimal import Decimal
from itertools import combinations

from docrelay_pdf.fields.roles.totals.sums import MOST_PARTS, PROOF, Sums, added, is_among
from docrelay_pdf.fields.values.candidates import LEAST_SCORE, Candidate

# Scores.
AS_NET = {"net": 2.6, "subtotal": 1.6, "total": 0.4, "gross": 0.0}
AS_TAX = 2.2
AS_CAPTIONED = 2.5
SUM_OF_RATES = 3.0
# Weights.
INCLUDES_THE_TAX = -2 * PROOF
NOT_THE_WHOLE_NET = -1.2  # a part of the net, or the net before a discount
SUM_OF_THE_ITEMS = PROOF / 3
SHARE_OF_ONE_RATE = -PROOF


def nets(sums: Sums, total: Decimal | None) -> Iterator[Candidate]:
    for line, found in sums.proposed(AS_NET):
        if total is not None:
            _check_the_net(sums, found, line.kind, total)
        if found.score >= LEAST_SCORE and is_among(line.value, sums.sum_of_items):
            found.confirm("sum_of_lines", SUM_OF_THE_ITEMS)
        yield found


def _check_the_net(sums: Sums, found: Candidate, kind: str, total: Decimal) -> None:
    if any(is_among(found.value + tax, {total}) for tax in sums.taxes):
        found.confirm("net_plus_tax", PROOF)
    elif found.value != total or kind not in ("net", "subtotal"):
        found.score += NOT_THE_WHOLE_NET
    elif sums.taxes:
        found.score += INCLUDES_THE_TAX


def taxes(sums: Sums, total: Decimal | None, net: Decimal | None) -> list[Candidate]:
    bases = {net} if net else sums.tax_bases
    differences = {total - base for base in bases if base != total} if total else set()
    proposed = [found for _, found in sums.proposed({"tax": AS_TAX})]
    charged = [found for found in proposed if found.value]
    has_several = len({found.value for found in charged}) > 1
    for found in proposed:
        if is_among(found.value, differences):
            found.confirm("net_plus_tax", PROOF)
        elif has_several or (charged and not found.value):
            found.score += SHARE_OF_ONE_RATE
    is_proven = any(found.confirmed_by for found in proposed)
    if not is_proven and (whole := _sum_of_rates(charged[-MOST_PARTS:], differences)):
        proposed.append(whole)
    return proposed


def _sum_of_rates(parts: list[Candidate], differences: set[Decimal]) -> Candidate | None:
    """Where only each rate's share is printed, the fewest shares that lead from the net to the total."""
    for size in range(2, len(parts) + 1):
        for some in combinations(parts, size):
            value = added(part.value for part in some)
            if is_among(value, differences):
                spans = [span for part in some for span in part.spans]
                return Candidate(value, spans, "sum_of_rates", SUM_OF_RATES, confirmed_by=["net_plus_tax"])
    return None


def balances(sums: Sums, total: Decimal | None) -> Iterator[Candidate]:
    rests = {abs(total) - abs(part) for part in sums.payments} if total is not None else set()
    for found in captioned_as(sums, "amount_due"):
        if is_among(found.value, rests):
            found.confirm("paid_plus_due", PROOF)
        yield found


def captioned_as(sums: Sums, kind: str) -> Iterator[Candidate]:
    return (found for _, found in sums.proposed({kind: AS_CAPTIONED}))
