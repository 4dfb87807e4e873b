"""Line items with no headings that we know, as on a till roll. Only adding up to a printed sum shows what they are."""

import re
from decimal import Decimal
from itertools import pairwise

from docrelay_pdf.fields.items.columns import WORD
from docrelay_pdf.fields.items.figures import figure_in, pieces_of, products
from docrelay_pdf.fields.items.matching import AskedColumn
from docrelay_pdf.fields.items.records import Record, records
from docrelay_pdf.fields.items.rows import Item, by_nearness
from docrelay_pdf.fields.labels.money_captions import SUMS, kind_of_caption
from docrelay_pdf.fields.labels.money_lines import PlacedAmount
from docrelay_pdf.fields.labels.printed import Printed
from docrelay_pdf.fields.phrases import Phrase, Span

# "2 x Tea", "Tea x2", "Qty: 2 @ 4.50".
COUNT = re.compile(
    r"(?<![\w.,-])(?P<before>\d+(?:[.,]\d+)?) ?[x×@*](?: |$)|(?<!\w)(?:[x×]|(?i:qty):?) ?(?P<after>\d+)\)?$"
)
LEADING_COUNT = re.compile(r"\d{1,3}(?= [^\W\d]|$)")
BEFORE_A_PRICE = re.compile(r"(?:@|\d ?[x×*]) ?$")
MOST_LINES_ABOVE = 3
MOST_CHARACTERS_AFTER = 2  # a letter for the rate of tax


def unheaded_items(printed: Printed, asked: list[AskedColumn], totals: set[Decimal]) -> list[Item]:
    names = {wanted.meaning: wanted.name for wanted in asked}
    if "amount" not in names or "description" not in names:
        return []
    rows = [row for page in printed.pages for row in page.rows]
    items = _records_that_add_up(printed, rows, totals) or _charged_lines(printed, rows, totals)
    return [
        Item({names[meaning]: spans for meaning, spans in item.items() if meaning in names and spans}) for item in items
    ]


def _records_that_add_up(printed: Printed, rows: list[list[Phrase]], totals: set[Decimal]) -> list[Record]:
    found = records(printed, rows)
    for record in found:
        if "amount" not in record:
            record["amount"] = record.pop("unit_price")  # it is the amount, if the sum comes out
    figures = (figure_in(printed, record["amount"][0]) for record in found)
    are_counted = all(figure_in(printed, record["quantity"][0]) for record in found)
    return found if are_counted and sum(figure.value for figure in figures if figure) in totals else []


def _charged_lines(printed: Printed, rows: list[list[Phrase]], totals: set[Decimal]) -> list[Record]:
    charges = _charges_before_a_total(printed, rows, totals)
    if not charges:
        return []
    if not any(_words(printed, rows[at], charge) for at, charge in charges.items()):
        groups = _ending_at_their_charges(rows, list(charges))
    else:
        end = max(charges) + 1
        if end < len(rows) and COUNT.search(rows[end][0].text) and not _charge(printed, rows[end]):
            end += 1  # the last item's quantity
        groups = by_nearness([row[0] for row in rows[:end]], list(charges))
        groups[0] = range(min(charges), groups[0].stop)  # the line above may be a header
    items = [
        _item(printed, [rows[at] for at in group], charge)
        for group, charge in zip(groups, charges.values(), strict=True)
    ]
    return _with_leading_counts(items)


def _with_leading_counts(items: list[Record]) -> list[Record]:
    """A number before every item's words is its quantity, unless the numbers just count the lines."""
    firsts = [item["description"][0] for item in items if item["description"] and "quantity" not in item]
    starts = [_leading_count(first) for first in firsts]
    counts = [count for count in starts if count]
    if len(counts) < len(items) or (len(counts) > 1 and all(int(c.text) == at for at, c in enumerate(counts, 1))):
        return items
    for item, first, count in zip(items, firsts, counts, strict=True):
        item["quantity"] = [count]
        if count.phrase is first.phrase:
            item["description"][0] = first.phrase.span(count.end, first.end).stripped()
    return items


def _leading_count(words: Span) -> Span | None:
    line = words.phrase.whole_row[0].span()
    count = LEADING_COUNT.match(line.text)
    return line.part(0, count.end()) if count else None


def _charge(printed: Printed, row: list[Phrase]) -> PlacedAmount | None:
    """The money that a line ends in, unless that is a price for one."""
    phrase = next((phrase for phrase in reversed(row) if len(phrase.text) > 1), row[-1])
    for amount in printed.amounts(phrase)[-1:]:
        is_last = len(phrase.text) - amount.end <= MOST_CHARACTERS_AFTER
        if amount.looks_like_money and is_last and not BEFORE_A_PRICE.search(phrase.text[: amount.start]):
            return PlacedAmount(phrase, amount)
    return None


def _charges_before_a_total(
    printed: Printed, rows: list[list[Phrase]], totals: set[Decimal]
) -> dict[int, PlacedAmount]:
    """By row. A discount may be an item, or only explain an item's amount."""
    charges: dict[int, PlacedAmount] = {}
    discounts = set()
    for at, row in enumerate(rows):
        if not (charge := _charge(printed, row)):
            continue
        kind = kind_of_caption(printed, row[0].span()) if printed.first_label(row[0].span()) else None
        if on_this_line := _totals_on(
            printed, row, charge, totals, is_likely=kind in (*SUMS, "net", "paid") or len(charges) > 1
        ):
            for some in (charges, {place: other for place, other in charges.items() if place not in discounts}):
                if some and sum(other.amount.value for other in some.values()) in on_this_line:
                    return some
        if kind in (*SUMS, "net", "tax") and not printed.plain_words(row[0].span()):
            charges = {}
            continue
        charges[at] = charge
        if kind == "discount":
            discounts.add(at)
    return {}


def _totals_on(
    printed: Printed, row: list[Phrase], charge: PlacedAmount, totals: set[Decimal], is_likely: bool
) -> set[Decimal]:
    if not totals and printed.has(row[0], "amount"):
        return {charge.amount.value}
    return {amount.value for amount in printed.amounts(charge.phrase)} & totals if is_likely else set()


def _ending_at_their_charges(rows: list[list[Phrase]], ends: list[int]) -> list[range]:
    """Where the words stand over the amounts. The first item is taken to start after a gap or a caption."""
    first = ends[0]
    while first > max(0, ends[0] - MOST_LINES_ABOVE - 1):
        above, line = rows[first - 1][0], rows[first][0]
        if above.text.endswith(":") or line.top - above.bottom > line.size:
            break
        first -= 1
    return [range(before + 1, end + 1) for before, end in pairwise([first - 1, *ends])]


def _words(printed: Printed, row: list[Phrase], charge: PlacedAmount) -> list[Span]:
    """A line's wording, without its figures and their captions."""
    words = []
    for phrase in row:
        piece = phrase.span(0, charge.amount.start) if phrase is charge.phrase else phrase.span()
        if count := COUNT.search(piece.text):
            piece = (
                piece.part(0, count.start()) if piece.text[: count.start()].strip(" -•*") else piece.part(count.end())
            )
        piece = piece.stripped(" .:-•(")
        is_a_caption = printed.has(piece, "quantity", "discount") and len(printed.plain_words(piece)) <= 1
        has_words = WORD.search(piece.text) or (piece.text.isalpha() and phrase is row[0])
        if has_words and not (is_a_caption and (count or charge.phrase not in row)):
            words.append(piece)
    return words


def _item(printed: Printed, rows: list[list[Phrase]], charge: PlacedAmount) -> Record:
    item = {"description": [span for row in rows for span in _words(printed, row, charge)]}
    item["amount"] = [charge.phrase.span(charge.amount.start, charge.amount.end)]
    return item | (_counted(printed, rows, charge) or _multiplied(printed, charge))


def _counted(printed: Printed, rows: list[list[Phrase]], charge: PlacedAmount) -> Record:
    for phrase in (phrase for row in rows for phrase in row):
        if count := COUNT.search(phrase.text):
            prices = [
                price for price in printed.amounts(phrase) if price.start == count.end() and price != charge.amount
            ]
            return {
                "quantity": [phrase.span(*count.span(count.lastgroup or 0))],
                "unit_price": [phrase.span(price.start, price.end) for price in prices],
            }
    return {}


def _multiplied(printed: Printed, charge: PlacedAmount) -> Record:
    cells = [piece for phrase in charge.phrase.whole_row for piece in pieces_of(phrase)]
    figures = [(figure, cell) for cell in cells if (figure := figure_in(printed, cell))]
    for quantity, price, _ in products([figure for figure, _ in figures]):
        return {
            "quantity": [cell for figure, cell in figures if figure is quantity],
            "unit_price": [cell for figure, cell in figures if figure is price],
        }
    return {}
