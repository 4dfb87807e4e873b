"""A table's columns: where they are, what their headings mean, and which cell is in which."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

from docrelay_pdf.fields.money_lines import SUMS
from docrelay_pdf.fields.page import Phrase, Span
from docrelay_pdf.fields.printed import Printed
from docrelay_pdf.fields.vocabulary import key_of, tokens, vocabulary
from docrelay_pdf.geometry import union, x_overlap

# A heading with several meanings has the first of them: "Unit price" is no unit, and "Tax amount" no amount.
MEANINGS = (
    "item_code",
    "tax_rate",
    "unit_price",
    "discount",
    "tax",
    "quantity",
    "amount",
    "unit",
    "date",
    "description",
    "position",
)
STAND_ALONE = ("quantity", "unit", "position", "item_code")


@dataclass(eq=False)
class Column:
    heading: list[Span]
    meaning: str | None = None

    def __post_init__(self) -> None:
        self.x0, self.top, self.x1, self.bottom = union(self.heading)

    @property
    def text(self) -> str:
        return " ".join(span.text for span in self.heading)


@dataclass
class Wish:
    """A column that the schema asks for. Its name is the last of its labels."""

    name: str
    labels: list[str]
    is_numeric: bool


def meaning_of(concepts: set[str], text: str) -> str | None:
    if concepts & {"including", "excluding"}:
        concepts = concepts - {"tax", "discount"}
    if concepts & {*SUMS, "net"} and "tax" not in concepts:
        concepts = (concepts - {"unit_price"} if concepts & set(SUMS) else concepts) | {"amount"}
    meaning = next((meaning for meaning in MEANINGS if meaning in concepts), None)
    return "tax_rate" if meaning == "tax" and "%" in text else meaning


def _wished_meaning(wish: Wish) -> str | None:
    for label in wish.labels:
        if meaning := meaning_of(vocabulary().concepts(label), label):
            return meaning
    return None


def _headings(printed: Printed, phrase: Phrase) -> Iterator[Span]:
    """Headings set so close that they read as one are taken apart: "Qty Unit"."""
    start = 0
    for one, other in pairwise(printed.labels[phrase]):
        if one.means(*STAND_ALONE) != other.means(*STAND_ALONE) or one.concepts.isdisjoint(other.concepts):
            is_apart = (
                one.means(*STAND_ALONE)
                or other.means("quantity")
                or "% " in phrase.text[one.span.end : other.span.start]
            )
            if (
                is_apart
                and phrase.text[other.span.start - 1] == " "
                and "/" not in phrase.text[one.span.end : other.span.start]
            ):
                yield phrase.span(start, other.span.start).stripped()
                start = other.span.start
    yield phrase.span(start)


def columns_at(printed: Printed, rows: list[list[Phrase]], at: int) -> tuple[list[Column], int]:
    """The columns whose headings are on and around this row, and the first row after them."""
    first = last = at
    while first and _is_same_header(printed, rows[first - 1], rows[first], rows[first - 1]) and at - first < 2:
        first -= 1
    while (
        last + 1 < len(rows) and _is_same_header(printed, rows[last], rows[last + 1], rows[last + 1]) and last - at < 4
    ):
        last += 1
    groups: list[list[Span]] = []
    for row in [rows[at], *rows[first:at], *rows[at + 1 : last + 1]]:
        for span in (span for phrase in row for span in _headings(printed, phrase)):
            touching = [group for group in groups if x_overlap(union(group), span) > 0]
            if not touching:
                groups.append([span])
            elif len(touching) == 1:
                touching[0].append(span)
    columns = sorted((Column(sorted(group, key=lambda s: s.top)) for group in groups), key=lambda column: column.x0)
    for column in columns:
        concepts = vocabulary().concepts(column.text) or {
            concept for span in column.heading for label in printed.labels_in(span) for concept in label.concepts
        }
        if sum(len(printed.plain_words(span)) for span in column.heading) <= 1 + len(column.heading) // 2:
            column.meaning = meaning_of(concepts, column.text)
        if column.meaning in ("item_code", "position") and "description" in concepts and len(column.heading) > 1:
            column.meaning = "description"  # the code and the description, one above the other
    meanings = [column.meaning for column in columns]
    if (
        "quantity" not in meanings
        and meanings.count("amount") > 1
        and "unit_price" in meanings[meanings.index("amount") :]
    ):
        columns[meanings.index("amount")].meaning = "quantity"  # an "Amount" before the price counts things
    prices = [column for column in columns if column.meaning == "unit_price"]
    if prices and not any(column.meaning == "amount" for column in columns):
        has_quantity = any(column.meaning == "quantity" for column in columns)
        prices[-1].meaning = "amount" if len(prices) > 1 or not has_quantity else "unit_price"
    return columns, last + 1


def _is_same_header(printed: Printed, upper: list[Phrase], lower: list[Phrase], new: list[Phrase]) -> bool:
    is_close = lower[0].top - upper[0].bottom < 0.7 * lower[0].size
    is_wording = not any(re.search(r"\d", phrase.text) or len(phrase.text) > 40 for phrase in new)
    return is_close and is_wording and any(printed.labels[phrase] or phrase.text[0] == "(" for phrase in new)


def match_columns(printed: Printed, columns: list[Column], wishes: list[Wish]) -> dict[str, Column]:
    matched: dict[str, Column] = {}
    for wish in wishes:
        keys = [key_of(label) for label in wish.labels]
        named = [c for key in keys for c in columns if key in (key_of(c.text), key_of(re.sub(r"[(\[].*", "", c.text)))]
        meaning = _wished_meaning(wish)
        if meaning and len(wish.labels) == 1:
            named = [column for column in named if column.meaning in (meaning, None)]
        alike = [column for column in columns if meaning and column.meaning == meaning]
        if meaning == "amount":  # the net, where there is a choice
            nets = [c for c in alike if any(printed.has(span.phrase, "net", "excluding") for span in c.heading)]
            alike = (nets or alike)[::-1]
        elif meaning == "description":
            alike.sort(key=lambda column: -_room(columns, column))
        starting = [
            c for key in keys for c in columns if key and [w.key for w in tokens(c.text)][:1] == [key] and not meaning
        ]
        if found := [column for column in [*named, *alike, *starting] if column not in matched.values()]:
            matched[wish.name] = found[0]
    return matched


def _room(columns: list[Column], column: Column) -> float:
    return next((other.x0 for other in columns if other.x0 > column.x0), column.x1) - column.x0


def cells_of(columns: list[Column], row: list[Phrase]) -> dict[Column, list[Span]]:
    cells: dict[Column, list[Span]] = {}
    for phrase in row:
        pieces = [phrase.span()]
        if sum(x_overlap(column, phrase) > 0 for column in columns) > 1:
            pieces = [phrase.span(*word.span()) for word in re.finditer(r"\S+", phrase.text)]
        column: Column | None = None
        for piece in pieces:
            nearest = max(columns, key=lambda column: x_overlap(column, piece))
            before = [other for other in columns if other.x0 <= piece.x0]
            is_wording = not re.search(r"\d", piece.text)
            if x_overlap(nearest, piece) <= 0 and is_wording and before and before[-1].meaning == "description":
                nearest = before[-1]
            elif x_overlap(nearest, piece) <= 0 and is_wording and len(piece.text) > 6:
                nearest = next((other for other in columns if other.meaning == "description"), nearest)
            runs_on = column and column.meaning == "description" and (is_wording or piece.after)
            if column and (nearest is column or runs_on):
                cells[column][-1] = phrase.span(cells[column][-1].start, piece.end)
            else:
                column = nearest
                cells.setdefault(column, []).append(piece)
    return cells
