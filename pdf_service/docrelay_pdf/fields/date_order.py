"""Whether a document puts the day or the month first."""

import re
from datetime import date
from itertools import permutations
from typing import NamedTuple

from docrelay_pdf.fields.dates import PrintedDate
from docrelay_pdf.fields.printed import Printed

TERM_IN_DAYS = re.compile(r"(?i)\bnet ?(\d{1,3})\b|\b(\d{1,3}) days\b")
STATED_ORDER = re.compile(r"(?i)\b(?:dd[./-]mm|mm[./-]dd)[./-]yy")
NOT_AMERICAN = re.compile(r"\b(GST|ABN|VAT)\b|[£€₹]")
MOST_COMPARED = 30


class DateOrder(NamedTuple):
    is_day_first: bool
    is_certain: bool


def date_order(printed: Printed, embedded: set[date]) -> DateOrder:
    """From the strongest evidence that there is. `embedded` are the dates in the file's XML."""
    every = list({(d.day_first, d.month_first, d.mark): d for found in printed.dates.values() for d in found}.values())
    doubtful = [found for found in every if found.is_ambiguous]
    proven = {bool(found.day_first) for found in every if not (found.day_first and found.month_first)}
    backed = {order for order in (True, False) for found in doubtful if found.reading(order) in embedded}
    text = "\n".join(phrase.text for phrase in printed.phrases)
    stated = {match[0][0] in "dD" for match in STATED_ORDER.finditer(text)}
    for orders in (proven, stated, backed):
        if len(orders) == 1:
            return DateOrder(orders.pop(), True)
    if not proven and (printed.languages[0] != "en" or all(found.mark == "." for found in doubtful)):
        return DateOrder(True, True)
    terms = {int(match[1] or match[2]) for match in TERM_IN_DAYS.finditer(text)}
    fitting = [order for order in (True, False) if _fit_together(every[:MOST_COMPARED], order, terms)]
    if len(fitting) == 1:
        return DateOrder(fitting[0], not proven)
    is_american = printed.has_us_address or ("$" in text and not NOT_AMERICAN.search(text))
    return DateOrder(not is_american, False)


def _fit_together(dates: list[PrintedDate], is_day_first: bool, terms: set[int]) -> bool:
    """Whether, read this way, a doubtful date is spelled out elsewhere, or lies the term of payment from another."""
    for one, other in permutations(dates, 2):
        start, end = one.reading(is_day_first), other.reading(is_day_first)
        is_spelled_out = start == end and one.is_ambiguous != other.is_ambiguous
        if (
            start
            and end
            and (one.is_ambiguous or other.is_ambiguous)
            and (is_spelled_out or (end - start).days in terms)
        ):
            return True
    return False
