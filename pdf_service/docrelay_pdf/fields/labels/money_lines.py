"""Every captioned sum of money, and what its caption says that it is."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal
from typing import NamedTuple

from docrelay_pdf.fields.labels.money_captions import MONEY_CONCEPTS, NOT_MONEY, SUMS, kind_of_caption
from docrelay_pdf.fields.labels.neighbours import cell_under, right_of
from docrelay_pdf.fields.labels.printed import Printed
from docrelay_pdf.fields.phrases import Phrase, Span
from docrelay_pdf.fields.values.amounts import Amount, amount_candidate
from docrelay_pdf.fields.values.candidates import Candidate

ITEM_COLUMNS = ("description", "quantity", "unit_price")
ASIDE = re.compile(r"\(.*?\)|/.*")
COUNT = re.compile(r"\d{1,4} [^\W\d]+\.?")  # "Total   3 items   45.00"
LONE_MINUS = re.compile(r"[-–] ?[$€£]|[$€£] ?[-–]")  # the accounting format sets it apart from its number

LONGEST_HEADING = 39  # characters
LONGEST_SIGN = 3  # letters
CREDIT_MARK = re.compile(r"(?i)cr\.?")  # it may have a column of its own
MOST_PLAIN_WORDS = 4  # in a caption; with more it is a sentence
MOST_COLUMN_GAP = 8  # font sizes
SUM_TOLERANCE = Decimal("0.011")  # each tax may be rounded by itself

# Weights.
PER_PLAIN_WORD = -0.35
MOST_PLAIN_WORDS_WEIGHED = 2.5
UNLIKE_MONEY = -0.5
NOT_THE_LARGEST_IN_ITS_ROW = -1.0
UNDER_ITS_CAPTION = -0.15
CAPTIONED_FROM_THE_LEFT = -1.5
ONE_OF_A_COLUMN = -1.2


@dataclass
class MoneyLine:
    kind: str
    found: Candidate  # scored 0 or less, for how well the amount fits the caption

    @property
    def value(self) -> Decimal:
        value: Decimal = self.found.value
        return value


class PlacedAmount(NamedTuple):
    phrase: Phrase
    amount: Amount


def money_lines(printed: Printed) -> list[MoneyLine]:
    lines: list[MoneyLine] = []
    for phrase in dict.fromkeys(label.phrase for label in printed.labelled(*MONEY_CONCEPTS)):
        if not heads_line_items(printed, phrase):
            lines += _lines_of(printed, phrase)
    largest = max((abs(line.value) for line in lines), default=0)
    for line in lines:  # "incl. VAT" is the tax, unless nothing is larger
        caption = line.found.label
        if line.kind == "tax" and abs(line.value) == largest and caption and printed.has(caption.phrase, "including"):
            line.kind = "gross"
    return lines


def heads_line_items(printed: Printed, phrase: Phrase) -> bool:
    row = phrase.whole_row
    headings = [other for other in row if printed.has(other, *ITEM_COLUMNS) and len(other.text) <= LONGEST_HEADING]
    # "Name" is as likely to caption a party, and one such word among others may be in a name: "Alder Services".
    headings = [other for other in headings if not printed.has(other, "name")]
    is_plain = len(headings) > 1 or any(not printed.plain_words(other.span()) for other in headings)
    return is_plain and not printed.has_money(row)


def amounts_above(printed: Printed, phrase: Phrase) -> list[Decimal]:
    amounts, _ = _column_above(printed, phrase.span())
    return [amount.value for amount in amounts]


def _lines_of(printed: Printed, phrase: Phrase) -> Iterator[MoneyLine]:
    """A caption's amount is in its own phrase, in the cells to its right, or under it."""
    inline, caption = _inline_amounts(printed, phrase)
    cells = _cells_to_the_right(printed, phrase)
    if cells and inline and not kind_of_caption(printed, caption):
        last_caption, _ = inline.pop()
        caption = phrase.span(last_caption.start)  # "VAT on 100.00", with the tax in the next cell
    for inline_caption, amount in inline:
        if line := _line(printed, inline_caption, PlacedAmount(phrase, amount), "right_of_label"):
            yield line
    if cells:
        yield from _lines_in_a_row(printed, caption, cells)
    elif caption.text.strip():
        yield from _lines_in_a_column(printed, caption)


def _inline_amounts(printed: Printed, phrase: Phrase) -> tuple[list[tuple[Span, Amount]], Span]:
    """Each sum in a phrase with the words before it, and the words after the last."""
    start = 0
    inline = []
    for amount in printed.amounts(phrase):
        ends_phrase = not phrase.text[amount.end :].strip(" .")
        if amount.looks_like_money or (ends_phrase and not amount.is_percent):
            inline.append((phrase.span(start, amount.start), amount))
            start = amount.end
    return inline, phrase.span(start)


def _line(printed: Printed, caption: Span, cell: PlacedAmount, rule: str) -> MoneyLine | None:
    kind = kind_of_caption(printed, caption)
    if not kind:
        return None
    words = _count_plain_words(printed, caption)
    score = PER_PLAIN_WORD * min(words, MOST_PLAIN_WORDS_WEIGHED) + UNLIKE_MONEY * (not cell.amount.looks_like_money)
    found = amount_candidate(*cell, rule, score)
    found.label = caption.stripped(" :：.,")
    if words > MOST_PLAIN_WORDS:
        if not cell.amount.sign or cell.phrase is not caption.phrase:
            return None  # a sentence has to name the sum itself, with its currency
        found.rule = "in_sentence"
        found.label = next(label.span for label in printed.labels_in(caption) if label.means(*MONEY_CONCEPTS))
    return MoneyLine(kind, found)


def _count_plain_words(printed: Printed, caption: Span) -> int:
    """A remark in brackets and a translation after a slash do not count."""
    asides = [match.span() for match in ASIDE.finditer(caption.phrase.text)]
    return sum(not any(start <= word.start < end for start, end in asides) for word in printed.plain_words(caption))


def _only_amounts(printed: Printed, phrase: Phrase) -> list[Amount] | None:
    """The sums in a cell that has nothing else but currencies, rates and marks; None for any other cell."""
    if printed.has(phrase, *MONEY_CONCEPTS, *NOT_MONEY, "amount"):
        return None
    amounts = printed.amounts(phrase)
    numbers = [word for word in printed.tokens[phrase] if word.key.isdigit()]
    words = printed.plain_words(phrase.span())
    if any(amount.looks_like_money for amount in amounts) and sum(len(word.key) for word in words) <= LONGEST_SIGN:
        words = []  # a currency that we do not know
    for word in [*words, *numbers]:
        if len(phrase.text) > 1 and not any(amount.start <= word.start < amount.end for amount in amounts):
            return None
    return [amount for amount in amounts if not amount.is_percent]


def _cells_to_the_right(printed: Printed, phrase: Phrase) -> list[PlacedAmount]:
    """Or to the left, in a table that is laid out for a language that is read from the right."""
    cells: list[PlacedAmount] = []
    is_minus = False
    for other in phrase.to_the_left()[:1] if printed.is_laid_out_leftwards else right_of(phrase):
        if cells and CREDIT_MARK.fullmatch(other.text):
            cells[-1] = cells[-1]._replace(amount=cells[-1].amount._replace(value=-abs(cells[-1].amount.value)))
        amounts = _only_amounts(printed, other)
        if cells and (amounts is None or other.row != cells[-1].phrase.row):
            break
        if amounts is None:
            if leading := _leading_sum(printed, other):
                return [leading]
            if _is_an_aside(printed, other):
                continue
            break
        for amount in amounts:
            cells.append(PlacedAmount(other, amount._replace(value=-abs(amount.value)) if is_minus else amount))
        is_minus = bool(LONE_MINUS.fullmatch(other.text))
    return [cell for cell in cells if cell.amount.looks_like_money] or cells


def _leading_sum(printed: Printed, phrase: Phrase) -> PlacedAmount | None:
    """A sum with a remark after it: "£42.00 (includes VAT)"."""
    amounts = printed.amounts(phrase)
    if amounts and amounts[0].sign and amounts[0].start == 0:
        return PlacedAmount(phrase, amounts[0])
    return None


def _is_an_aside(printed: Printed, phrase: Phrase) -> bool:
    """A remark, a translation or a count may stand between a caption and its amount."""
    is_remark = phrase.text.startswith(("(", "/", "（")) and not printed.amounts(phrase)
    return is_remark or bool(COUNT.fullmatch(phrase.text))


def _lines_in_a_row(printed: Printed, caption: Span, cells: list[PlacedAmount]) -> list[MoneyLine]:
    """The caption's amount is the last. In a row of totals, each column's heading says which total it has."""
    if len(cells) == 2 and not cells[-1].amount.value and kind_of_caption(printed, caption) == "total":
        cells = cells[:1]  # charges, and no credits
    line = _line(printed, caption, cells[-1], "right_of_label")
    if not line:
        return []
    if line.kind not in SUMS or len(cells) == 1:
        return [line]
    if any(abs(cell.amount.value) > abs(line.value) for cell in cells):
        line.found.score += NOT_THE_LARGEST_IN_ITS_ROW
    by_column = list(_totals_by_heading(printed, cells))
    ends_in_the_tax = any(other.kind == "tax" and other.found.spans == line.found.spans for other in by_column)
    return by_column if ends_in_the_tax else [*by_column, line]


def _totals_by_heading(printed: Printed, cells: list[PlacedAmount]) -> Iterator[MoneyLine]:
    for phrase, amount in cells:
        _, heading = _column_above(printed, phrase.span(amount.start, amount.end))
        if not heading:
            continue
        kind = kind_of_caption(printed, heading.span())
        if not kind and printed.has(heading, "amount"):
            kind = "subtotal"
        if kind in ("net", "tax", "subtotal"):
            found = amount_candidate(phrase, amount, "under_label")
            found.label = heading.span()
            yield MoneyLine(kind, found)


def _column_above(printed: Printed, cell: Span) -> tuple[list[Amount], Phrase | None]:
    """The amounts over a cell, and the heading over those."""
    column: list[Amount] = []
    while (above := cell.above(MOST_COLUMN_GAP)) and (amounts := _only_amounts(printed, above)) is not None:
        column += amounts[:1]
        cell = above.span()
    return column, above


def _column_under(printed: Printed, cell: Span) -> list[PlacedAmount]:
    column: list[PlacedAmount] = []
    while under := cell_under(cell):
        amounts = _only_amounts(printed, under)
        if amounts is None or len(amounts) > 1:
            break
        column += [PlacedAmount(under, amount) for amount in amounts]
        cell = under.span()
    return column


def _lines_in_a_column(printed: Printed, heading: Span) -> Iterator[MoneyLine]:
    """Under a heading, one amount is its value. Of several, the last is if it is the sum of the others."""
    column = _column_under(printed, heading)
    values = [cell.amount.value for cell in column]
    is_summed = len(values) <= 1 or abs(sum(values[:-1]) - values[-1]) <= SUM_TOLERANCE
    for cell in column[-1:] if is_summed else column:
        if line := _line(printed, heading, cell, "under_label"):
            left = cell.phrase.left()
            is_owned = left is not None and printed.has(left, *MONEY_CONCEPTS) and not heading.phrase.left()
            weight = UNDER_ITS_CAPTION + CAPTIONED_FROM_THE_LEFT * is_owned + ONE_OF_A_COLUMN * (not is_summed)
            line.found.score += weight
            yield line
