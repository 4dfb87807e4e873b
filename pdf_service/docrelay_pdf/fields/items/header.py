"""A table's header: where its columns are, and what their headings mean."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import pairwise

from docrelay_pdf.fields.items.figures import pieces_of
from docrelay_pdf.fields.labels.money_captions import QUALIFIERS, SUMS
from docrelay_pdf.fields.labels.printed import Label, Printed
from docrelay_pdf.fields.phrases import Phrase, Span, joined
from docrelay_pdf.fields.vocabulary import DIGIT, vocabulary
from docrelay_pdf.geometry import union, x_overlap

# A heading with several meanings has the first of them: "Unit price" is no unit, and "Tax amount" no amount.
MEANINGS = (
    "item_code",
    "tax_rate",
    "unit_price",
    "discount",
    "balance",
    "debit",
    "credit",
    "tax",
    "quantity",
    "date",
    "amount",
    "unit",
    "description",
    "position",
)
MONEY_COLUMNS = ("balance", "debit", "credit", "tax")
STAND_ALONE = ("quantity", "unit", "position", "item_code")
MOST_ROWS_ABOVE = 2
MOST_ROWS_BELOW = 4
# In font sizes.
MOST_ROW_GAP = 0.7
MOST_BOLD_ROW_GAP = 1.05
LARGER = 1.2
PERCENTAGE = re.compile(r"[\d.,]+ ?%")
LONGEST_HEADING = 40  # characters


@dataclass(eq=False)
class Column:
    heading: list[Span]
    meaning: str | None = None
    is_headed: bool = True  # if not, one of its cells stands in for the heading
    cells: list[Span] = field(default_factory=list)  # of the first rows

    def __post_init__(self) -> None:
        self.x0, self.top, self.x1, self.bottom = union(self.heading)

    @property
    def text(self) -> str:
        return joined(self.heading) if self.is_headed else ""


def meaning_of(concepts: set[str], text: str = "") -> str | None:
    """One of MEANINGS, for a heading with these concepts."""
    if concepts.issuperset(("debit", "credit")):
        return "amount"
    if concepts.intersection(QUALIFIERS):
        concepts = concepts - {"tax", "discount"}
    if "balance" not in concepts and "tax" not in concepts and concepts.intersection(SUMS):
        concepts = (concepts - {"unit_price"}) | {"amount"}
    elif "tax" not in concepts and "net" in concepts:
        concepts = concepts | {"amount"}
    meaning = next((meaning for meaning in MEANINGS if meaning in concepts), None)
    return "tax_rate" if meaning == "tax" and "%" in text else meaning


def columns_at(printed: Printed, rows: list[list[Phrase]], at: int) -> tuple[list[Column], int, int]:
    """The columns whose headings are on and around this row, their first row, and the first row after them."""
    first, last = _extent(printed, rows, at)
    headings = _stacked_headings(printed, [rows[at], *rows[first:at], *rows[at + 1 : last + 1]])
    columns = [Column(heading, _meaning_of_heading(printed, heading)) for heading in headings]
    columns.sort(key=lambda column: column.x0)
    if counting := _amount_that_counts(columns):
        counting.meaning = "quantity"
    if price := _price_that_is_the_amount(columns):
        price.meaning = "amount"
    return columns, first, last + 1


def _extent(printed: Printed, rows: list[list[Phrase]], at: int) -> tuple[int, int]:
    """The header's first and last row."""
    first = last = at
    while first > max(0, at - MOST_ROWS_ABOVE) and _adds_headings(printed, rows[first - 1], rows[first]):
        first -= 1
    while last < min(len(rows) - 1, at + MOST_ROWS_BELOW) and _adds_headings(printed, rows[last + 1], rows[last]):
        last += 1
    return first, last


def _adds_headings(printed: Printed, row: list[Phrase], header_row: list[Phrase]) -> bool:
    """A header runs on to a close row with no numbers that has a label or a unit, or is in the same bold type."""
    upper, lower = sorted((row[0], header_row[0]), key=lambda phrase: phrase.row)
    is_as_bold = all(phrase.bold for phrase in [*row, *header_row]) and (
        len(row) > 1 or row[0] is not _leftmost(row, header_row)
    )
    if lower.top - upper.bottom >= (MOST_BOLD_ROW_GAP if is_as_bold else MOST_ROW_GAP) * lower.size:
        return False
    if row[0].size > LARGER * header_row[0].size:
        return False
    if any(DIGIT.search(PERCENTAGE.sub("", phrase.text)) or len(phrase.text) > LONGEST_HEADING for phrase in row):
        return False
    if row[0].bold != header_row[0].bold and len(row) == 1:
        return printed.is_only_labels(row[0].span()) or row[0].text.startswith("(")
    return is_as_bold or any(printed.labels[phrase] or phrase.text.startswith("(") for phrase in row)


def _leftmost(row: list[Phrase], header_row: list[Phrase]) -> Phrase:
    """A line that starts under the first heading may be the first item's."""
    return row[0] if row[0].x0 < header_row[0].x1 else header_row[0]


def _stacked_headings(printed: Printed, rows: list[list[Phrase]]) -> list[list[Span]]:
    """Each heading as its lines, from the top. A line that spans two columns belongs to neither."""
    headings: list[list[Span]] = []
    for row in rows:
        for phrase in row:
            for span in _headings_in(printed, phrase):
                touching = [heading for heading in headings if x_overlap(union(heading), span) > 0]
                if not touching:
                    headings.append([span])
                elif len(touching) == 1:
                    touching[0].append(span)
    return [sorted(heading, key=lambda span: span.top) for heading in headings]


def _headings_in(printed: Printed, phrase: Phrase) -> Iterator[Span]:
    for piece in pieces_of(phrase):
        start = piece.start
        for one, other in pairwise(printed.labels_in(piece)):
            if _are_two_headings(one, other):
                yield phrase.span(start, other.span.start).stripped()
                start = other.span.start
        yield phrase.span(start, piece.end)


def _are_two_headings(one: Label, other: Label) -> bool:
    """Headings may be set so close that they read as one: "Qty Unit"."""
    between = one.phrase.text[one.span.end : other.span.start]
    are_synonyms = one.means(*other.concepts) and one.means(*STAND_ALONE) == other.means(*STAND_ALONE)
    if are_synonyms or "/" in between or not other.span.before.endswith(" "):
        return False
    return one.means(*STAND_ALONE) or other.means("quantity") or "% " in between


def _meaning_of_heading(printed: Printed, heading: list[Span]) -> str | None:
    plain_words = sum(len(printed.plain_words(span)) for span in heading)
    if plain_words > 1 + len(heading) // 2:
        return None
    text = joined(heading)
    labels = [label for span in heading for label in printed.labels_in(span)]
    concepts = vocabulary().concepts(text) or {concept for label in labels for concept in label.concepts}
    meaning = meaning_of(concepts, text)
    if meaning in ("item_code", "position") and "description" in concepts and len(heading) > 1:
        return "description"  # the code and the description, one above the other
    return meaning


def _amount_that_counts(columns: list[Column]) -> Column | None:
    """Of two "Amount" columns, one before the price counts things."""
    meanings = [column.meaning for column in columns]
    if "quantity" in meanings or meanings.count("amount") < 2:
        return None
    first = meanings.index("amount")
    return columns[first] if "unit_price" in meanings[first:] else None


def _price_that_is_the_amount(columns: list[Column]) -> Column | None:
    """With no column of amounts, the last price is the amount, unless it is the only one and has a quantity."""
    meanings = [column.meaning for column in columns]
    prices = [column for column in columns if column.meaning == "unit_price"]
    if not prices or "amount" in meanings:
        return None
    return prices[-1] if len(prices) > 1 or "quantity" not in meanings else None
