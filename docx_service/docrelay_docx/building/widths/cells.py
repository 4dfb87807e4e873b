"""Measures what a table's cells hold. Lengths are in twips."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import groupby
from typing import NamedTuple

from docrelay_docx.building import fitting
from docrelay_docx.building.tables import CELL_PADDING_TWIPS
from docrelay_docx.building.widths.text import longest_line_ems, longest_word_ems
from docrelay_docx.wordml.document import Document
from docrelay_docx.wordml.elements import Element, W, child, number, parent_of, value
from docrelay_docx.wordml.fonts import Font, Fonts
from docrelay_docx.wordml.measures import EMU_PER_TWIP, TWIPS_PER_POINT, twips
from docrelay_docx.wordml.tables import cells_by_column, rows_in
from docrelay_docx.wordml.text.content import Content
from docrelay_docx.wordml.walk import members

SIDES = (("left", "start"), ("right", "end"))
TIGHT_SIDE_TWIPS = 45


class Stretch(NamedTuple):
    """Some text of one size."""

    word_ems: float
    line_ems: float
    half_points: int
    indent: int


class Squeeze(NamedTuple):
    """What is done to a table to make it narrower."""

    is_tight: bool = False  # whether its cells lose most of their padding
    half_points: float = math.inf  # of its largest text


@dataclass
class Cell:
    element: Element
    columns: slice
    padding: int
    objects_width: int = 0  # of its widest picture or table
    stretches: list[Stretch] = field(default_factory=list)

    def least(self, squeeze: Squeeze) -> int:
        """The width at which no word breaks."""
        return self._width([(item.word_ems, item) for item in self.stretches], squeeze)

    def unwrapped(self, squeeze: Squeeze) -> int:
        return self._width([(item.line_ems, item) for item in self.stretches], squeeze)

    def _width(self, lengths: list[tuple[float, Stretch]], squeeze: Squeeze) -> int:
        widths = (
            ems * min(item.half_points, squeeze.half_points) * TWIPS_PER_POINT / 2 + item.indent
            for ems, item in lengths
        )
        padding = min(self.padding, 2 * TIGHT_SIDE_TWIPS) if squeeze.is_tight else self.padding
        return max(self.objects_width, math.ceil(max(widths, default=0)) + padding)


def measure_cells(document: Document, fonts: Fonts, table: Element, widths: list[int]) -> Iterator[Cell]:
    """`widths` are the columns' present ones. A picture or an inner table asks for no more than it has."""
    style_id = value(table, W.tblPr, W.tblStyle)
    margins = [child(table, W.tblPr, W.tblCellMar), document.styles.inherited(style_id, W.tblPr, W.tblCellMar)]
    for position, row in enumerate(rows_in(table)):
        for column, element in cells_by_column(row).items():
            columns = slice(column, column + max(1, number(element, W.tcPr, W.gridSpan) or 1))
            cell = Cell(element, columns, _padding([child(element, W.tcPr, W.tcMar), *margins]))
            pictures = (fitting.extent(item)[0] // EMU_PER_TWIP for item in fitting.inline_drawings(element))
            if objects := [*pictures, *map(fitting.table_width, members(element, W.tbl))]:
                cell.objects_width = min(max(objects) + cell.padding, sum(widths[columns]))
            if value(element, W.tcPr, W.textDirection) in (None, "lrTb", "tb"):  # turned text runs down the cell
                for paragraph in members(element, W.p):
                    cell.stretches += _stretches(document, fonts, paragraph, in_first_row=position == 0)
            yield cell


def _padding(margins: list[Element | None]) -> int:
    """`margins` are the elements that may set it, the nearest first."""
    total = 0
    for names in SIDES:
        given = (twips(child(holder, getattr(W, name)), "w") for holder in margins for name in names)
        total += next((width for width in given if width is not None), CELL_PADDING_TWIPS // 2)
    return total


def _stretches(document: Document, fonts: Fonts, paragraph: Element, in_first_row: bool) -> Iterator[Stretch]:
    content, style_id = Content(paragraph), value(paragraph, W.pPr, W.pStyle)
    texts: dict[Font, str] = {}
    pieces = (piece for piece in content.pieces if not piece.is_computed)
    for font, alike in groupby(pieces, key=lambda piece: fonts.of(style_id, parent_of(piece.node))):
        texts[font] = texts.get(font, "") + "\n" + "".join(piece.text for piece in alike)
    if not texts:
        return
    texts[min(texts, key=lambda font: (font.half_points, font.is_bold))] = content.text  # words may cross runs
    indent = child(paragraph, W.pPr, W.ind)
    if indent is None:
        indent = document.styles.inherited(style_id or document.styles.default_id, W.pPr, W.ind)
    indents = max(0, sum(twips(indent, *names) or 0 for names in SIDES))
    for font, text in texts.items():
        drawn = font._replace(is_bold=True) if in_first_row else font  # as most table styles make it
        yield Stretch(longest_word_ems(text, drawn), longest_line_ems(text, drawn), font.half_points, indents)
