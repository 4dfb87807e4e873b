"""Checks a table against its own figures. No wording is needed: a total is a row that adds up in other columns."""

import re
from collections import Counter
from collections.abc import Sequence
from decimal import Decimal
from typing import NamedTuple

from docrelay_pdf.tables import tolerances as tol

# Not a percentage, which seldom adds up. One or two digits after a last mark are decimals.
FIGURE = re.compile(
    r"[$€£¥ ]*+(?P<minus>[-−–(])?[$€£¥ ]*(?P<whole>\d{1,3}([,. ']\d{3}){1,5}|\d{1,18})([.,](?P<part>\d\d?))?[ )€]*"
)
NIL = re.compile(r"[$€£¥ ]*[-–—―]*")
# A second figure in brackets is more often a note's mark or a deviation.
TWO_FIGURES = re.compile(r"[$€£¥(−–\- ]*\d[\d,.]*\)? [$€£¥−– ]*\d[\d,.]*")
LEAST_CROWDED_CELLS = 2
DIGITS = re.compile(r"\d+")

Figures = list[Decimal | None]  # of a row. None is a cell that cannot be added.


class Mismatch(NamedTuple):
    row: int
    column: int
    expected: Decimal


class _Total(NamedTuple):
    """How the last `length` rows add up to another."""

    length: int
    right: set[int]  # columns
    wrong: dict[int, Decimal]


def mismatches(rows: Sequence[Sequence[str]], header_rows: int) -> list[Mismatch]:
    """Only in columns that are known to add up, unlike those of prices and averages."""
    suspects: list[Mismatch] = []
    adding: set[int] = set()
    open_rows: list[Figures] = []  # those that no total has yet taken in
    for index in range(header_rows, len(rows)):
        figures = [None, *map(_figure, rows[index][1:])]
        if not any(figures):
            continue
        if total := _best_total(figures, open_rows[-tol.MOST_ADDED_ROWS :]):
            del open_rows[-total.length :]
            adding |= total.right
            suspects += [Mismatch(index, column, expected) for column, expected in total.wrong.items()]
        open_rows.append(figures)
    headings = [DIGITS.sub("0", text) for text in rows[header_rows - 1]] if header_rows else []
    periods = {heading for column, heading in enumerate(headings) if column in adding and "0" in heading}
    adding |= {column for column, heading in enumerate(headings) if heading in periods}
    return [suspect for suspect in suspects if suspect.column in adding]


def crowded_columns(rows: Sequence[Sequence[str]], header_rows: int) -> list[int]:
    """Those with two figures in a cell, again and again, as when two columns were read as one."""
    counts = Counter(
        column
        for row in rows[header_rows:]
        for column, text in enumerate(row)
        if TWO_FIGURES.fullmatch(text) and _figure(text) is None
    )
    return sorted(column for column, count in counts.items() if count >= LEAST_CROWDED_CELLS)


def _figure(text: str) -> Decimal | None:
    if match := FIGURE.fullmatch(text):
        size = Decimal("".join(DIGITS.findall(match["whole"])) + "." + (match["part"] or ""))
        return -size if match["minus"] else size
    return Decimal(0) if NIL.fullmatch(text) else None


def _best_total(figures: Figures, above: list[Figures]) -> _Total | None:
    columns = [column for column, figure in enumerate(figures) if figure]
    sums = dict.fromkeys(columns, Decimal(0))
    candidates = []
    for count, row in enumerate(reversed(above), 1):
        sums = {column: total + figure for column, total in sums.items() if (figure := row[column]) is not None}
        if count > 1 and any(total == figures[column] for column, total in sums.items()):
            candidates.append(_compared(figures, above[-count:], sums))
    sure = [total for total in candidates if _is_no_chance(total, figures)]
    return min(sure, key=lambda total: (len(total.wrong), -len(total.right)), default=None)


def _compared(figures: Figures, added: list[Figures], sums: dict[int, Decimal]) -> _Total:
    right, wrong = set(), {}
    for column, total in sums.items():
        printed = figures[column] or Decimal(0)
        terms = [term for row in added if (term := row[column])]
        if total == printed and len(terms) > 1:
            right.add(column)
        elif terms and not _is_explained(total - printed, terms, printed):
            wrong[column] = total
    return _Total(len(added), right, wrong)


def _is_explained(difference: Decimal, terms: list[Decimal], printed: Decimal) -> bool:
    """By rounding, or by a row that is taken away though printed without a sign."""
    last_place = Decimal(1).scaleb(int(printed.as_tuple().exponent))
    return 2 * abs(difference) <= (len(terms) + 1) * last_place or any(difference == 2 * term for term in terms)


def _is_no_chance(total: _Total, figures: Figures) -> bool:
    digits = sum(len(figure.as_tuple().digits) for column in total.right if (figure := figures[column]))
    least = tol.LEAST_DIGITS_AGAINST_A_COLUMN if total.wrong else tol.LEAST_DIGITS_OF_A_TOTAL
    return len(total.right) >= len(total.wrong) and digits >= least
