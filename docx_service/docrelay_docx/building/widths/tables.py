"""Fits a table so that no word or number breaks: by column widths, then by less padding, then by smaller type."""

import math
from collections.abc import Callable, Iterator
from typing import NamedTuple

from docrelay_docx.building import fitting
from docrelay_docx.building.properties import put_property, put_sides
from docrelay_docx.building.widths.cells import TIGHT_SIDE_TWIPS, Cell, Squeeze, measure_cells
from docrelay_docx.wordml.document import Document
from docrelay_docx.wordml.elements import Element, W, child, ensure, value
from docrelay_docx.wordml.fonts import Fonts
from docrelay_docx.wordml.measures import twips
from docrelay_docx.wordml.walk import members
from docrelay_runtime.warning_codes import WarningCode

LEAST_HALF_POINTS = 12
USUAL_HALF_POINTS = 24  # larger text in a table that is too wide comes down to this at once


class Notice(NamedTuple):
    """What the caller should be told of a table."""

    code: WarningCode
    message: str


class TableFitter:
    def __init__(self, document: Document, is_landscape: bool = False) -> None:
        self._document = document
        self._is_landscape = is_landscape
        self._fonts = Fonts(document)

    def fit(self, table: Element, room: int, keep_shape: bool = False) -> Notice | None:
        """The table fills `room`, in twips. With `keep_shape`, its columns move only as far as their words need."""
        present = [twips(column, "w") or 0 for column in fitting.grid_columns(table)]
        cells = list(measure_cells(self._document, self._fonts, table, present))
        if not sum(present) or any(cell.columns.stop > len(present) for cell in cells):
            return None  # it has no grid to speak of, so Word lays it out from its content
        if keep_shape and all(cell.least(Squeeze()) <= sum(present[cell.columns]) for cell in cells):
            return None
        for squeeze in _squeezes(cells):
            least = _column_needs(cells, len(present), Cell.least, squeeze)
            if sum(least) <= room:
                break
        if sum(least) >= room:
            widths = _scaled(least, room)
        elif keep_shape:
            widths = _nearest_to(present, least, room)
        else:
            widths = _from_content(least, _column_needs(cells, len(present), Cell.unwrapped, squeeze), room)
        _set_widths(table, cells, widths)
        self._apply(table, cells, squeeze)
        return _notice(squeeze, sum(least) <= room, self._is_landscape)

    def unbroken_widths(self, table: Element) -> list[int] | None:
        """The column widths nearest to the present ones at which no word breaks. None if the table is too narrow."""
        present = [twips(column, "w") or 0 for column in fitting.grid_columns(table)]
        cells = list(measure_cells(self._document, self._fonts, table, present))
        if all(cell.least(Squeeze()) <= sum(present[cell.columns]) for cell in cells):
            return present
        least = _column_needs(cells, len(present), Cell.least, Squeeze())
        if sum(least) > sum(present):
            return None
        widths = _nearest_to(present, least, sum(present))
        widths[-1] += sum(present) - sum(widths)  # what rounding left over
        return widths

    def _apply(self, table: Element, cells: list[Cell], squeeze: Squeeze) -> None:
        if not squeeze.is_tight:
            return
        sides = ("start", "end") if self._document.package.is_strict else ("left", "right")
        tight = {side: {"w": TIGHT_SIDE_TWIPS, "type": "dxa"} for side in sides}
        own_margins = [child(table, W.tblPr, W.tblCellMar), *(child(cell.element, W.tcPr, W.tcMar) for cell in cells)]
        if own_margins[0] is None and (properties := child(table, W.tblPr)) is not None:
            put_sides(properties, W.tblCellMar, tight)
        for margins in own_margins:
            for side in () if margins is None else margins.iterchildren(W.left, W.right, W.start, W.end):
                side.set(W.w, str(min(twips(side, "w") or 0, TIGHT_SIDE_TWIPS)))
        if squeeze.half_points < math.inf:
            for cell in cells:
                for paragraph in members(cell.element, W.p):
                    self._reduce_type(paragraph, int(squeeze.half_points))

    def _reduce_type(self, paragraph: Element, half_points: int) -> None:
        style_id = value(paragraph, W.pPr, W.pStyle)
        for holder in (ensure(paragraph, W.pPr), *paragraph.iter(W.r)):
            if self._fonts.of(style_id, holder).half_points > half_points:
                for tag in (W.sz, W.szCs):
                    put_property(ensure(holder, W.rPr), tag, val=half_points)


def _squeezes(cells: list[Cell]) -> Iterator[Squeeze]:
    """From the mildest."""
    yield Squeeze()
    yield Squeeze(is_tight=True)
    largest = max((item.half_points for cell in cells for item in cell.stretches), default=0)
    for half_points in range(min(largest - 1, USUAL_HALF_POINTS), LEAST_HALF_POINTS - 1, -1):
        yield Squeeze(is_tight=True, half_points=half_points)


def _column_needs(cells: list[Cell], count: int, need: Callable[[Cell, Squeeze], int], squeeze: Squeeze) -> list[int]:
    """A merged cell comes last, and spreads what it still lacks over its columns."""
    needs = [1] * count
    for cell in sorted(cells, key=lambda cell: cell.columns.stop - cell.columns.start):
        spanned = needs[cell.columns]
        if (lack := need(cell, squeeze) - sum(spanned)) > 0:
            needs[cell.columns] = [width + math.ceil(lack / len(spanned)) for width in spanned]
    return needs


def _scaled(shares: list[int], room: int) -> list[int]:
    total = sum(shares)
    return [room * share // total for share in shares]


def _nearest_to(present: list[int], least: list[int], room: int) -> list[int]:
    """Narrow columns widen. The table grows while it has room, and then the others give what they can spare."""
    spare = [max(0, width - need) for width, need in zip(present, least, strict=True)]
    if sum(least) + sum(spare) > room:
        spare = _scaled(spare, room - sum(least))
    return [need + extra for need, extra in zip(least, spare, strict=True)]


def _from_content(least: list[int], unwrapped: list[int], room: int) -> list[int]:
    """Each column has room for its longest word. The rest goes to those whose text would wrap, then to all."""
    wanted = [max(pair) for pair in zip(least, unwrapped, strict=True)]
    if sum(wanted) <= room:
        return _scaled(wanted, room)
    widths = list(least)
    # The root keeps one very long cell from taking everything; the least needy are served first.
    needy = sorted((most - fewest, column) for column, (fewest, most) in enumerate(zip(least, wanted, strict=True)))
    for position, (need, column) in enumerate(needy):
        share = math.sqrt(need) / sum(math.sqrt(other) for other, _ in needy[position:])
        widths[column] += min(need, int((room - sum(widths)) * share))
    return widths


def _set_widths(table: Element, cells: list[Cell], widths: list[int]) -> None:
    for column, width in zip(fitting.grid_columns(table), widths, strict=True):
        column.set(W.w, str(width))
    for cell in cells:
        put_property(ensure(cell.element, W.tcPr), W.tcW, w=sum(widths[cell.columns]), type="dxa")
    if (properties := child(table, W.tblPr)) is not None:
        put_property(properties, W.tblW, w=sum(widths), type="dxa")


def _notice(squeeze: Squeeze, fits: bool, is_landscape: bool) -> Notice | None:
    if not fits:
        message = "The table is too wide for the page even in small type, so words or numbers may break over lines."
        advice = "Split it." if is_landscape else "Split it, or give it a landscape page."
        return Notice(WarningCode.TABLE_TOO_WIDE, f"{message} {advice}")
    if squeeze.half_points < math.inf:
        message = f"The table is set in {squeeze.half_points / 2:g}-point type, to fit without breaking a word."
        advice = "" if is_landscape else " A landscape page would give it more room."
        return Notice(WarningCode.TABLE_TYPE_REDUCED, message + advice)
    return None
