"""Every captioned sum of money, and what its caption says that it is."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from decimal import Decimal

from docrelay_pdf.fields.amounts import Amount
from docrelay_pdf.fields.candidates import Candidate
from docrelay_pdf.fields.page import Phrase, Span
from docrelay_pdf.fields.places import cell_under, right_of
from docrelay_pdf.fields.printed import Printed

SUMS = ("gross", "total", "amount_due", "subtotal")
MONEY_CONCEPTS = (*SUMS, "net", "tax", "paid", "shipping", "discount")
NOT_MONEY = ("other_amount", "carried_balance", "tax_id", "tax_rate", "unit_price", "other_number", "quantity")
ITEM_COLUMNS = ("description", "quantity", "unit_price")
PER_STRANGE_WORD, MOST_STRANGE_WORDS = -0.35, 4
MOST_COLUMN_GAP = 8  # font sizes
UNLIKE_MONEY = -0.5
CENT = Decimal("0.011")  # each tax may be rounded by itself


@dataclass
class MoneyLine:
    kind: str
    found: Candidate  # scored 0 or less, for how well the amount fits the caption

    @property
    def value(self) -> Decimal:
        value: Decimal = self.found.value
        return value


def amount_candidate(phrase: Phrase, amount: Amount, rule: str = "", score: float = 0) -> Candidate:
    found = Candidate(amount.value, [phrase.span(amount.start, amount.end)], rule, score)
    if amount.is_ambiguous:
        found.doubts["AMBIGUOUS_NUMBER"] = (
            f"{found.raw} is read as {amount.value}, but nothing in the document shows which mark is the decimal one."
        )
    return found


def kind_of(parts: list[frozenset[str]]) -> str | None:
    """Reads a caption from its labels' concepts: "Total VAT" is tax, "Total excl. VAT" net, "Total incl. VAT" gross."""
    concepts = set().union(*parts)
    if "plus" in concepts and "plus" not in parts[0]:  # "Total plus VAT" is the net, but "plus VAT" the tax
        concepts.add("excluding")

    def has(*wanted: str) -> bool:
        return not concepts.isdisjoint(wanted)

    if not has(*MONEY_CONCEPTS) or any(part & {*NOT_MONEY} and part.isdisjoint(MONEY_CONCEPTS) for part in parts):
        return None
    lead = next(part for part in parts if part & {*MONEY_CONCEPTS, "amount", "unit_price", "including", "excluding"})
    if has("including", "excluding") and (lead & {*SUMS, "amount", "net"} or has(*SUMS)):
        if has("discount", "shipping") and not has("tax"):
            return "subtotal" if has("excluding", "subtotal") else "total"
        if lead & {"shipping", "discount"}:
            return "shipping" if "shipping" in lead else "discount"
        return "net" if has("excluding", "net") else next((k for k in ("amount_due", "subtotal") if has(k)), "gross")
    if "excluding" in lead and has("tax"):
        return "net"
    if "tax" in lead and not has("discount"):
        return "net" if has("net") and len(parts) == 2 else "tax"
    return next(kind for kind in ("amount_due", "paid", "discount", "shipping", "net", "tax", *SUMS) if has(kind))


def kind_of_caption(printed: Printed, caption: Span) -> str | None:
    return kind_of([label.concepts for label in printed.labels_in(caption)])


def only_amounts(printed: Printed, phrase: Phrase) -> list[Amount] | None:
    """The sums in a cell that has nothing else but currencies, rates and marks; None for any other cell."""
    amounts = printed.amounts(phrase)
    words = [*printed.plain_words(phrase.span()), *(word for word in printed.tokens[phrase] if word.key.isdigit())]
    has_more = any(not any(a.start <= word.start < a.end for a in amounts) for word in words)
    if (has_more and len(phrase.text) > 1) or printed.has(phrase, *MONEY_CONCEPTS, *NOT_MONEY, "amount"):
        return None
    return [amount for amount in amounts if not amount.is_percent]


def heads_line_items(printed: Printed, phrase: Phrase) -> bool:
    row = phrase.page.rows[phrase.row]
    return any(printed.has(other, *ITEM_COLUMNS) and len(other.text) < 40 for other in row) and not any(
        amount.looks_like_money for other in row for amount in printed.amounts(other)
    )


def money_lines(printed: Printed) -> list[MoneyLine]:
    phrases = {label.phrase: None for label in printed.labelled(*MONEY_CONCEPTS)}
    lines = [line for phrase in phrases if not heads_line_items(printed, phrase) for line in _lines_of(printed, phrase)]
    largest = max((abs(line.value) for line in lines), default=0)
    for line in lines:  # "incl. VAT" is the tax, unless nothing is larger
        caption = line.found.label
        if line.kind == "tax" and abs(line.value) == largest and caption and printed.has(caption.phrase, "including"):
            line.kind = "gross"
    return lines


def tax_rates(printed: Printed) -> Iterator[Candidate]:
    for label in printed.labelled("tax", "tax_rate"):
        for phrase in [label.phrase, *right_of(label.phrase)[:1], *filter(None, [cell_under(label.span)])]:
            is_own = phrase is label.phrase or not printed.labels[phrase]
            for amount in (amount for amount in printed.amounts(phrase) if amount.is_percent and is_own):
                span = phrase.span(amount.start, phrase.text.index("%", amount.end) + 1)
                rule = "right_of_label" if phrase.row == label.phrase.row else "under_label"
                yield Candidate(amount.value, [span], rule, 2.5, label.span)


def _line(printed: Printed, caption: Span, phrase: Phrase, amount: Amount, rule: str) -> Iterator[MoneyLine]:
    labels = printed.labels_in(caption)
    if not (kind := kind_of_caption(printed, caption)):
        return
    first = next(label for label in labels if label.means(*MONEY_CONCEPTS))
    text = caption.phrase.text
    asides = [match.span() for match in re.finditer(r"\(.*?\)|/.*", text)]
    strange = [word for word in printed.plain_words(caption) if not any(a <= word.start < b for a, b in asides)]
    is_sentence = len(strange) > MOST_STRANGE_WORDS
    if is_sentence and not (amount.sign and rule == "right_of_label" and phrase is caption.phrase):
        return
    score = PER_STRANGE_WORD * min(len(strange), 2.5) + UNLIKE_MONEY * (not amount.looks_like_money)
    found = amount_candidate(phrase, amount, "in_sentence" if is_sentence else rule, score)
    found.label = first.span if is_sentence else caption.stripped(" :：.,")
    yield MoneyLine(kind, found)


def _lines_of(printed: Printed, phrase: Phrase) -> Iterator[MoneyLine]:
    start, inline = 0, []
    for amount in printed.amounts(phrase):
        ends_phrase = not phrase.text[amount.end :].strip(" .")
        if amount.looks_like_money or (ends_phrase and not amount.is_percent):
            inline.append((phrase.span(start, amount.start), amount))
            start = amount.end
    caption = phrase.span(start)
    cells = _cells_to_the_right(printed, phrase)
    if cells and inline and not kind_of_caption(printed, caption):
        caption = phrase.span(inline.pop()[0].start)  # "VAT on 100.00", with the tax in the next cell
    for inline_caption, amount in inline:
        yield from _line(printed, inline_caption, phrase, amount, "right_of_label")
    if cells:
        lines = list(_line(printed, caption, *cells[-1], "right_of_label"))
        for line in lines:
            line.found.score -= any(abs(amount.value) > abs(line.value) for _, amount in cells) * (line.kind in SUMS)
        by_column = list(_sums_of_columns(printed, cells)) if len(cells) > 1 and lines and lines[0].kind in SUMS else []
        is_misread = any(line.kind == "tax" and line.found.spans == lines[0].found.spans for line in by_column)
        yield from by_column if is_misread else [*by_column, *lines]
    elif caption.text.strip():
        yield from _column(printed, caption)


def _column_above(printed: Printed, cell: Span) -> tuple[list[Amount], Phrase | None]:
    """The amounts over a cell, and the heading over those."""
    column: list[Amount] = []
    while (above := cell.above(MOST_COLUMN_GAP)) and (amounts := only_amounts(printed, above)) is not None:
        column += amounts[:1]
        cell = above.span()
    return column, above


def amounts_above(printed: Printed, phrase: Phrase) -> list[Decimal]:
    return [amount.value for amount in _column_above(printed, phrase.span())[0]]


def _sums_of_columns(printed: Printed, cells: list[tuple[Phrase, Amount]]) -> Iterator[MoneyLine]:
    """In a row of totals, each column's heading says which total it is."""
    for phrase, amount in cells:
        if above := _column_above(printed, phrase.span(amount.start, amount.end))[1]:
            kind = kind_of_caption(printed, above.span()) or ("subtotal" if printed.has(above, "amount") else None)
            if kind in ("net", "tax", "subtotal"):
                yield MoneyLine(kind, replace(amount_candidate(phrase, amount, "under_label"), label=above.span()))


def _cells_to_the_right(printed: Printed, phrase: Phrase) -> list[tuple[Phrase, Amount]]:
    cells: list[tuple[Phrase, Amount]] = []
    is_minus = False
    for other in right_of(phrase):
        amounts = only_amounts(printed, other)
        if amounts is None:
            leading = [a for a in printed.amounts(other)[:1] if a.sign and not a.start]
            if leading and not cells:
                return [(other, leading[0])]  # with a remark after it: "£42.00 (includes VAT)"
            is_remark = other.text.startswith(("(", "/", "（")) and not printed.amounts(other)
            is_count = re.fullmatch(r"\d{1,4} [^\W\d]+\.?", other.text)  # "Total   3 items   45.00"
            if cells or not (is_remark or is_count):
                break
        elif cells and other.row != cells[-1][0].row:
            break
        else:
            cells += [(other, a._replace(value=-abs(a.value)) if is_minus else a) for a in amounts]
            is_minus = bool(re.fullmatch(r"[-–] ?[$€£]|[$€£] ?[-–]", other.text))  # the accounting format
    return [cell for cell in cells if cell[1].looks_like_money] or cells


def _column(printed: Printed, heading: Span) -> Iterator[MoneyLine]:
    """Under a heading, one amount is its value. Of several, the last is if it is the sum of the others."""
    column: list[tuple[Phrase, Amount]] = []
    at = heading
    while (under := cell_under(at)) and (amounts := only_amounts(printed, under)) is not None:
        if len(amounts) > 1:
            break
        column += [(under, amount) for amount in amounts]
        at = under.span()
    if not column:
        return
    values = [amount.value for _, amount in column]
    is_summed = len(column) == 1 or abs(sum(values[:-1]) - values[-1]) <= CENT
    for phrase, amount in column[-1:] if is_summed else column:
        for line in _line(printed, heading, phrase, amount, "under_label"):
            left = next(iter(phrase.to_the_left()), None)
            has_own = left and printed.has(left, *MONEY_CONCEPTS) and not heading.phrase.to_the_left()
            line.found.score -= 0.15 + 1.5 * bool(has_own) + 1.2 * (not is_summed)
            yield line
