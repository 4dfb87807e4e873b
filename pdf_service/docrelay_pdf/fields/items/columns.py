"""Where a table's columns run and what they hold, as the rows under the headings show it."""

import re
from collections import Counter
from itertools import permutations

from docrelay_pdf.fields.items.figures import figure_in, is_product, pieces_of
from docrelay_pdf.fields.items.header import MONEY_COLUMNS, Column
from docrelay_pdf.fields.items.ledger import effect_on
from docrelay_pdf.fields.labels.printed import Printed
from docrelay_pdf.fields.phrases import Phrase, Span
from docrelay_pdf.fields.values.amounts import Amount
from docrelay_pdf.fields.vocabulary import DIGIT
from docrelay_pdf.geometry import union, x_overlap

FACTORS = ("quantity", "unit_price", "amount")
MOST_COLUMNS_TRIED = 8
WORD = re.compile(r"[^\W\d_]{4}|[^\W\d_\0-\u2fff]{2}")  # a unit or a code has none

Cells = dict[Column, list[Span]]


def fitted(printed: Printed, headings: list[Column], rows: list[list[Phrase]]) -> list[Column]:
    """Each heading's column, widened to the cells that line up under it, and the columns that have no heading.

    A heading may sit at one side of its column and the cells at the other, so that only their order pairs them.
    """
    bands = _bands([piece for row in rows for phrase in row for piece in pieces_of(phrase)], headings)
    owners = [_heading_over(headings, band) for band in bands]
    columns = list(headings)
    for at, band in enumerate(bands):
        owners[at] = owner = (
            owners[at] or _free_heading(headings, owners, at, band) or Column(band[:1], is_headed=False)
        )
        owner.cells += band
        if not owner.is_headed:
            columns.append(owner)
    for column in columns:
        column.x0, _, column.x1, _ = union([*column.heading, *column.cells])
    columns.sort(key=lambda column: column.x0)
    for column in columns:
        column.meaning = _meaning_by_its_cells(printed, column) or column.meaning
    _name_the_factors(printed, columns)
    _name_the_movements(printed, columns)
    _name_the_description(printed, columns)
    return columns


def _bands(pieces: list[Span], headings: list[Column]) -> list[list[Span]]:
    """The cells that stand over each other, from the left. One that spans two headings shows nothing."""
    bands: list[list[Span]] = []
    right = 0.0
    for piece in sorted(pieces, key=lambda piece: piece.x0):
        if sum(x_overlap(heading, piece) > 0 for heading in headings) > 1:
            continue
        if not bands or piece.x0 >= right:
            bands.append([])
        bands[-1].append(piece)
        right = max(right, piece.x1)
    return bands


def _heading_over(headings: list[Column], band: list[Span]) -> Column | None:
    box = union(band)
    nearest = max(headings, key=lambda heading: x_overlap(heading, box))
    return nearest if x_overlap(nearest, box) > 0 else None


def _free_heading(headings: list[Column], owners: list[Column | None], at: int, band: list[Span]) -> Column | None:
    """The nearest of those between the headings of its neighbours."""
    start = max((headings.index(owner) + 1 for owner in owners[:at] if owner in headings), default=0)
    end = min((headings.index(owner) for owner in owners[at:] if owner in headings), default=len(headings))
    has_digits = any(DIGIT.search(piece.text) or not piece.text.strip("-–—") for piece in band)
    free = [
        heading for heading in headings[start:end] if has_digits or heading.meaning not in (*FACTORS, *MONEY_COLUMNS)
    ]
    waiting = next((count for count, owner in enumerate(owners[at:]) if owner), len(owners) - at)
    if len(free) == waiting:
        return free[0]
    return max(free, key=lambda heading: x_overlap(heading, union(band)), default=None)


def _figures(printed: Printed, column: Column) -> dict[tuple[int, int], Amount]:
    """By page and row."""
    found = {(cell.phrase.page.number, cell.phrase.row): figure_in(printed, cell) for cell in column.cells}
    return {row: amount for row, amount in found.items() if amount and not amount.is_percent}


def _meaning_by_its_cells(printed: Printed, column: Column) -> str | None:
    """A "Value" may be a date, and "VAT" a rate."""
    if not column.cells:
        return None
    if column.meaning in (None, "amount") and all(_is_a_date(printed, cell) for cell in column.cells):
        return "date"
    return "tax_rate" if column.meaning == "tax" and all("%" in cell.text for cell in column.cells) else None


def _is_a_date(printed: Printed, cell: Span) -> bool:
    return any((day.start, day.end) == (cell.start, cell.end) for day in printed.dates[cell.phrase])


def _name_the_movements(printed: Printed, columns: list[Column]) -> None:
    """Whatever their headings, two columns that move the balance in opposite ways are the debits and the credits."""
    figures = {column: {row: amount.value for row, amount in _figures(printed, column).items()} for column in columns}
    balances = [figures[column] for column in columns if column.meaning == "balance"]
    free = [column for column in columns if column.meaning in (None, "amount")]
    effects = {effect_on(balances[-1], figures[column]): column for column in free} if balances else {}
    if "debit" in effects and "credit" in effects:
        effects["debit"].meaning, effects["credit"].meaning = "debit", "credit"


def _name_the_factors(printed: Printed, columns: list[Column]) -> None:
    """Whatever their headings, three columns that multiply out are the quantity, the price and the amount."""
    figures = {column: found for column in columns if (found := _figures(printed, column))}
    known = {column.meaning for column in figures}
    free = [column for column in figures if column.meaning in (None, "unit", *FACTORS)][-MOST_COLUMNS_TRIED:]
    votes: Counter[tuple[Column, ...]] = Counter()
    for three in permutations(free, 3):
        if _may_be_factors(three, known):
            rows = set.intersection(*(set(figures[column]) for column in three))
            votes[three] = sum(is_product(*(figures[column][row].value for column in three)) for row in rows)
    if votes:
        best = max(votes, key=lambda three: (votes[three], -_cents(figures[three[0]]), three[0].x0))
        if 2 * votes[best] > len(figures[best[2]]):
            for column, meaning in zip(best, FACTORS, strict=True):
                column.meaning = meaning


def _may_be_factors(three: tuple[Column, ...], known: set[str | None]) -> bool:
    """A heading that names one of them is not overruled."""
    fits = (column.meaning == name or name not in known for column, name in zip(three, FACTORS, strict=True))
    return all(fits) and three[2].x0 > max(three[0].x0, three[1].x0)


def _cents(figures: dict[tuple[int, int], Amount]) -> int:
    return sum(amount.looks_like_money + bool(amount.sign) for amount in figures.values())


def wording(column: Column) -> int:
    """How many characters of words it has."""
    return sum(len(cell.text) for cell in column.cells if WORD.search(cell.text))


def _name_the_description(printed: Printed, columns: list[Column]) -> None:
    """It is the column of words. "Item" may head mere numbers, and "Position" the words."""
    if any(column.meaning == "description" and wording(column) for column in columns):
        return
    others = [column for column in columns if column.meaning in (None, "position", "item_code") and wording(column)]
    others = others or [
        column for column in columns if wording(column) and not _figures(printed, column) and column.meaning == "amount"
    ]
    if others:
        for column in columns:
            if column.meaning == "description" and all(figure_in(printed, cell) for cell in column.cells):
                column.meaning = "position"
        max(others, key=wording).meaning = "description"


def cells_of(columns: list[Column], row: list[Phrase]) -> Cells:
    cells: Cells = {}
    for phrase in row:
        column: Column | None = None
        for piece in _pieces(columns, phrase):
            nearest = _column_of(columns, piece)
            if column and (nearest is column or _runs_on(column, piece)):
                cells[column][-1] = phrase.span(cells[column][-1].start, piece.end)
            else:
                column = nearest
                cells.setdefault(column, []).append(piece)
    return {column: spans for column, spans in cells.items() if any(span.text.strip("-–—") for span in spans)}


def _pieces(columns: list[Column], phrase: Phrase) -> list[Span]:
    """What still lies in several columns may be several cells, so its words are placed one by one."""
    pieces = []
    for piece in pieces_of(phrase):
        if sum(x_overlap(column, piece) > 0 for column in columns) > 1:
            pieces += [piece.part(*word.span()) for word in re.finditer(r"\S+", piece.text)]
        else:
            pieces.append(piece)
    return pieces


def _column_of(columns: list[Column], piece: Span) -> Column:
    """The nearest, though wording in no column is part of the description."""
    nearest = max(columns, key=lambda column: x_overlap(column, piece))
    if (x_overlap(nearest, piece) > 0 and (nearest.is_headed or nearest.meaning)) or not WORD.search(piece.text):
        return nearest
    return next((column for column in columns if column.meaning == "description"), nearest)


def _runs_on(column: Column, piece: Span) -> bool:
    """A long description runs under the next heading. A number set apart from it, or at its very end, does not."""
    if column.meaning != "description" or any(piece.start == own.start for own in pieces_of(piece.phrase)):
        return False
    return bool(piece.after) or not DIGIT.search(piece.text)
