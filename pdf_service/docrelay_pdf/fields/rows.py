"""A table's rows, for a field that is an array of objects. The headings say which column is which."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import pairwise

from docrelay_pdf.fields.money_lines import SUMS, kind_of_caption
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
MOST_GAP, MOST_LINE_GAP = 3.0, 0.9  # font sizes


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
    """A column that the schema asks for."""

    name: str
    labels: list[str]
    is_numeric: bool


@dataclass
class Table:
    headings: list[Span] = field(default_factory=list)
    rows: list[dict[str, list[Span]]] = field(default_factory=list)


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


def _columns(printed: Printed, rows: list[list[Phrase]], at: int) -> tuple[list[Column], int]:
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
    prices = [column for column in columns if column.meaning == "unit_price"]
    if prices and not any(column.meaning == "amount" for column in columns):
        has_quantity = any(column.meaning == "quantity" for column in columns)
        prices[-1].meaning = "amount" if len(prices) > 1 or not has_quantity else "unit_price"
    return columns, last + 1


def _is_same_header(printed: Printed, upper: list[Phrase], lower: list[Phrase], new: list[Phrase]) -> bool:
    is_close = lower[0].top - upper[0].bottom < 0.7 * lower[0].size
    is_wording = not any(re.search(r"\d", phrase.text) or len(phrase.text) > 40 for phrase in new)
    return is_close and is_wording and any(printed.labels[phrase] or phrase.text[0] == "(" for phrase in new)


def _match(printed: Printed, columns: list[Column], wishes: list[Wish]) -> dict[str, Column]:
    matched: dict[str, Column] = {}
    for wish in wishes:
        keys = [key_of(label) for label in wish.labels]
        named = [c for key in keys for c in columns if key in (key_of(c.text), key_of(re.sub(r"[(\[].*", "", c.text)))]
        meaning = _wished_meaning(wish)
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


def _cells(columns: list[Column], row: list[Phrase]) -> dict[Column, list[Span]]:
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


def _sums_up(printed: Printed, row: list[Phrase], cells: dict[Column, list[Span]]) -> bool:
    """Whether this is the first line of the totals."""
    for phrase in row:
        labels = printed.labels[phrase]
        if labels and not labels[0].span.start and len(printed.plain_words(phrase.span())) <= 1:
            is_priced = (
                sum(
                    c.meaning in ("quantity", "unit_price") and spans[0].text[0].isdigit() for c, spans in cells.items()
                )
                == 2
            )
            if kind_of_caption(printed, phrase.span()) in (*SUMS, "net", "tax") and not is_priced:
                return True
    return False


class _Reader:
    def __init__(self, printed: Printed, wishes: list[Wish]) -> None:
        self.printed, self.wishes = printed, wishes
        self.table = Table()
        self.columns: list[Column] = []
        self.matched: dict[str, Column] = {}
        self.keys = {key_of(label) for wish in wishes for label in wish.labels}

    def start_at(self, rows: list[list[Phrase]], at: int) -> int | None:
        """If this row is a header of the table, takes its columns, and gives the first row under it."""
        printed, row = self.printed, rows[at]
        known = sum(printed.has(p, *MEANINGS, *SUMS, "net") or key_of(p.text) in self.keys for p in row)
        if (
            len(row) < 2
            or known < min(2, len(self.wishes))
            or any(a.looks_like_money for p in row for a in printed.amounts(p))
        ):
            return None
        columns, after = _columns(printed, rows, at)
        matched = _match(printed, columns, self.wishes)
        is_of_sums = all(column.meaning in ("amount", "tax", "tax_rate") for column in matched.values())
        if len(matched) < max(min(2, len(self.wishes)), len(self.matched)) or (
            is_of_sums and len(self.wishes) > len(matched)
        ):
            return None
        self.columns, self.matched = columns, matched
        self.table.headings = self.table.headings or [span for column in columns for span in column.heading]
        return after

    def starts_an_item(self, cells: dict[Column, list[Span]]) -> bool:
        numeric = [self.matched[w.name] for w in self.wishes if w.is_numeric and w.name in self.matched]
        if not numeric:
            return self.columns[0] in cells and len(cells) > 1
        anchor = next((column for column in numeric if column.meaning == "amount"), numeric[-1])
        return (
            any(
                amount.start < span.end and span.start < amount.end and len(self.printed.plain_words(span)) <= 1
                for span in cells.get(anchor, [])
                for amount in self.printed.amounts(span.phrase)
            )
            and ":" not in cells[anchor][0].text
        )

    def add(self, lines: list[tuple[Phrase, dict[Column, list[Span]], bool]]) -> None:
        """Lines without an amount join the item before or after them, parted at the widest gap."""
        starts = [position for position, line in enumerate(lines) if line[2]]
        gaps = [0.0] + [after[0].top - before[0].bottom for before, after in pairwise(lines)]
        cuts = [max(range(one + 1, other + 1), key=lambda n: (round(gaps[n]), n)) for one, other in pairwise(starts)]
        for start, first, end in zip(starts, [0, *cuts], [*cuts, len(lines)], strict=False):
            breaks = [n for n in range(first + 1, end) if gaps[n] > MOST_LINE_GAP * lines[n][0].size]
            first = max([first, *(n for n in breaks if n <= start)])
            end = min([end, *(n for n in breaks if n > start)])
            item = {}
            for wish in self.wishes:
                column = self.matched.get(wish.name)
                nearby = sorted(range(first, end), key=lambda n: abs(n - start) * wish.is_numeric)
                found = [lines[n][1][column] for n in nearby if column and column in lines[n][1]]
                if found:
                    item[wish.name] = found[0] if wish.is_numeric else [span for spans in found for span in spans]
            self.table.rows.append(item)


def read_table(printed: Printed, wishes: list[Wish]) -> Table:
    """It may run on over pages, or start again under the same headings."""
    reader, is_open = _Reader(printed, wishes), False
    for page in printed.pages:
        lines: list[tuple[Phrase, dict[Column, list[Span]], bool]] = []
        at, is_adjacent = 0, False
        while at < len(page.rows):
            row = page.rows[at]
            earlier = reader.matched
            if (after := reader.start_at(page.rows, at)) is not None:
                earlier, reader.matched = reader.matched, earlier
                reader.add(lines)
                reader.matched, lines, at, is_open, is_adjacent = earlier, [], after, True, True
                continue
            at += 1
            if not is_open:
                continue
            cells = _cells(reader.columns, row)
            if _sums_up(printed, row, cells):
                is_open = False
                continue
            is_adjacent = is_adjacent and (not lines or row[0].top - lines[-1][0].bottom < MOST_GAP * row[0].size)
            is_item = reader.starts_an_item(cells) and not (len(row) == 2 and row[0].text.endswith(":"))
            # After a gap or a page break, only a row that fills the columns shows that the table goes on.
            is_full = is_item and all(column in cells for column in reader.matched.values())
            is_adjacent = is_adjacent or (is_full and (len(cells) > 2 or any(wish.is_numeric for wish in wishes)))
            if is_adjacent and not any(printed.has(phrase, "other_amount") and len(row) <= 2 for phrase in row):
                lines.append((row[0], cells, is_item))
        reader.add(lines)
    return reader.table
