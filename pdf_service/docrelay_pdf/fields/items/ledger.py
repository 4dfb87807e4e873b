"""A statement's transactions: which way the money goes, as marks and the running balance show it."""

import re
from collections import Counter
from decimal import Decimal
from itertools import pairwise

from docrelay_pdf.fields.labels.printed import Printed
from docrelay_pdf.fields.phrases import Phrase

DIRECTION = re.compile(r"(?:^|(?<=\d) ?)(?:(?P<debit>DR|DB|DEBIT)|CR|CREDIT)\.?$", re.IGNORECASE)
SIGNS = {"debit": -1, "credit": 1}
BALANCES = ("carried_balance", "closing_balance", "other_amount")

Figures = dict[tuple[int, int], Decimal]  # of one column, by page and row


def marked_sign(row: list[Phrase], after: float) -> int | None:
    """By the first "Dr" or "Cr" that ends an amount, or follows it in a cell of its own."""
    for phrase in [phrase for phrase in row if phrase.x1 > after][:2]:
        mark = DIRECTION.search(phrase.text)
        if mark and (phrase.x0 <= after or not mark.start()):
            return SIGNS["debit" if mark["debit"] else "credit"]
    return None


def states_a_balance(printed: Printed, row: list[Phrase]) -> bool:
    """As "Balance brought forward" does."""
    return any(printed.has(phrase, *BALANCES) and len(printed.plain_words(phrase.span())) <= 1 for phrase in row)


def effect_on(balances: Figures, column: Figures) -> str | None:
    """A column whose figures lower the balance holds debits, and one that raises it credits."""
    votes: Counter[str] = Counter()
    for (_, before), (row, after) in pairwise(sorted(balances.items())):
        if column.get(row) == abs(after - before) != 0:
            votes["credit" if after > before else "debit"] += 1
    return next(iter(votes)) if len(votes) == 1 else None


def follows_its_balance(rows: list[tuple[Decimal, Decimal | None]]) -> bool | None:
    """For each row's amount and balance, with the oldest or the newest first. None if too few have a balance."""
    if sum(balance is not None for _, balance in rows) < 2:
        return None
    return _leads_from_balance_to_balance(rows) or _leads_from_balance_to_balance(rows[::-1])


def _leads_from_balance_to_balance(rows: list[tuple[Decimal, Decimal | None]]) -> bool:
    last = None
    moved = Decimal(0)
    for amount, balance in rows:
        moved += amount
        if balance is not None:
            # An overdraft may be printed with no minus.
            if last is not None and abs(moved) not in (abs(balance - last), abs(balance + last)):
                return False
            last, moved = balance, Decimal(0)
    return True
