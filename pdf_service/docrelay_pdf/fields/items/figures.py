"""The numbers in a table's cells, and the arithmetic that shows what they are."""

import re
from collections.abc import Iterator
from decimal import Decimal
from itertools import combinations

from docrelay_pdf.fields.labels.money_lines import SUM_TOLERANCE
from docrelay_pdf.fields.labels.printed import Printed
from docrelay_pdf.fields.phrases import Phrase, Span
from docrelay_pdf.fields.values.amounts import Amount

WIDEST_SPACE = 0.42  # font sizes
SAME_WIDTH = 0.02  # font sizes; in a typewriter's font a space is as wide as any letter
MOST_FIGURES_IN_A_ROW = 12
HALF_A_CENT = Decimal("0.005")


def pieces_of(phrase: Phrase) -> list[Span]:
    """Cells may be set so close that they read as one phrase, but what parts them is no plain space."""
    letter = (phrase.x1 - phrase.x0) / len(phrase.text)
    pieces = []
    start = 0
    for space in re.finditer(" ", phrase.text):
        width = phrase.edges[space.end()] - phrase.edges[space.start()]
        is_wide = width > WIDEST_SPACE * phrase.size and abs(width - letter) > SAME_WIDTH * phrase.size
        if is_wide or space.start() in phrase.bare_gaps:
            pieces.append(phrase.span(start, space.start()))
            start = space.end()
    return [piece for piece in [*pieces, phrase.span(start)] if piece.text]


def figure_in(printed: Printed, cell: Span) -> Amount | None:
    """The number that a cell is, give or take a unit."""
    amounts = printed.amounts_of(cell)
    if len(amounts) != 1 or len(printed.plain_words(cell)) > 1 or ":" in cell.text:
        return None
    is_a_name = cell.text[0].isalpha() and amounts[0].start > cell.start and not amounts[0].looks_like_money
    return None if is_a_name else amounts[0]


def is_product(quantity: Decimal, price: Decimal, amount: Decimal) -> bool:
    """The price may have been rounded to the cent."""
    return bool(amount) and abs(abs(quantity * price) - abs(amount)) <= SUM_TOLERANCE + abs(quantity) * HALF_A_CENT


def products(amounts: list[Amount]) -> Iterator[tuple[Amount, Amount, Amount]]:
    """Each quantity, price and amount among a row's numbers, the furthest right first."""
    numbers = [amount for amount in amounts if not amount.is_percent][-MOST_FIGURES_IN_A_ROW:]
    for amount, second, first in combinations(reversed(numbers), 3):
        if is_product(first.value, second.value, amount.value):
            yield (second, first, amount) if _is_dearer(first, second) else (first, second, amount)


def _is_dearer(one: Amount, other: Amount) -> bool:
    return (bool(one.sign), one.looks_like_money) > (bool(other.sign), other.looks_like_money)
