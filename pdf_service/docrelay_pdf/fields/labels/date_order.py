"""Whether a document puts the day or the month first."""

import re
from datetime import date
from itertools import permutations
from typing import NamedTuple

from docrelay_pdf.fields.labels.printed import Printed
from docrelay_pdf.fields.values.dates import PrintedDate

TERM_IN_DAYS = re.compile(r"(?i)\bnet ?(\d{1,3})\b|\b(\d{1,3}) days\b")
STATED_ORDER = re.compile(r"(?i)\b(?:dd[./-]mm|mm[./-]dd)[./-]yy")
NOT_AMERICAN = re.compile(r"\b(GST|ABN|VAT)\b|[£€₹]")
MOST_COMPARED = 30
BOTH_ORDERS = (True, False)


class DateOrder(NamedTuple):
    is_day_first: bool
    is_certain: bool


def date_order(printed: Printed, embedded: set[date]) -> DateOrder:
    """From the strongest evidence that there is. `embedded` are the dates in the file's XML."""
    dates = _distinct_dates(printed)
    ambiguous = [found for found in dates if found.is_ambiguous]
    text = "\n".join(phrase.text for phrase in printed.phrases)
    proven = {bool(found.day_first) for found in dates if not (found.day_first and found.month_first)}
    stated = {match[0][0] in "dD" for match in STATED_ORDER.finditer(text)}
    in_the_xml = {order for order in BOTH_ORDERS for found in ambiguous if found.reading(order) in embedded}
    for orders in (proven, stated, in_the_xml):
        if len(orders) == 1:
            return DateOrder(orders.pop(), is_certain=True)
    if not proven and _is_always_day_first(printed, ambiguous):
        return DateOrder(is_day_first=True, is_certain=True)
    fitting = [order for order in BOTH_ORDERS if _fit_together(dates[:MOST_COMPARED], order, text)]
    if len(fitting) == 1:
        return DateOrder(fitting[0], is_certain=not proven)
    return DateOrder(not _looks_american(printed, text), is_certain=False)


def _distinct_dates(printed: Printed) -> list[PrintedDate]:
    every = (found for dates in printed.dates.values() for found in dates)
    return list({(found.day_first, found.month_first, found.mark): found for found in every}.values())


def _is_always_day_first(printed: Printed, ambiguous: list[PrintedDate]) -> bool:
    """Only English puts the month first, and then not with full stops."""
    return printed.languages[0] != "en" or all(found.mark == "." for found in ambiguous)


def _fit_together(dates: list[PrintedDate], is_day_first: bool, text: str) -> bool:
    """Whether, read this way, an ambiguous date is spelled out elsewhere, or lies the term of payment from another."""
    terms = {int(match[1] or match[2]) for match in TERM_IN_DAYS.finditer(text)}
    for one, other in permutations(dates, 2):
        start = one.reading(is_day_first)
        end = other.reading(is_day_first)
        if not start or not end or not (one.is_ambiguous or other.is_ambiguous):
            continue
        is_spelled_out = start == end and one.is_ambiguous != other.is_ambiguous
        if is_spelled_out or (end - start).days in terms:
            return True
    return False


def _looks_american(printed: Printed, text: str) -> bool:
    return printed.has_us_address or ("$" in text and not NOT_AMERICAN.search(text))
