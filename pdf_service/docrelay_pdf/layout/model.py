"""What layout works with. Boxes are in points from the top left of the page, turned so that its text is upright."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from docrelay.v1.document_pb2 import Region
from docrelay_pdf.geometry import Box, Frame, Placed, union

# Fonts misstate their height, so a word's box is these shares of its size above and below its baseline.
ASCENT, DESCENT = 0.8, 0.2


class Style(NamedTuple):
    size: float
    font: str = ""
    bold: bool = False
    italic: bool = False
    fixed_pitch: bool = False
    colour: int = 0


@dataclass(slots=True, eq=False)
class Word:
    text: str
    x0: float
    top: float
    x1: float
    bottom: float
    style: Style
    order: int  # its place among the page's words, as they are drawn
    spaced: bool = True  # whether the file has a space after it
    askew: bool = False  # a whole label that runs in another direction than the page's text
    mark: int = -1  # its marked-content id, which ties it to a tagged file's structure
    inkless: bool = False  # white, or drawn with no ink
    form_value: bool = False
    tagged_level: int = 0  # of the heading that the file's tags put it in
    tagged_table: int = 0  # tells the tagged tables apart

    @property
    def baseline(self) -> float:
        return self.bottom - DESCENT * self.style.size


class Line:
    """Words side by side, from left to right."""

    __slots__ = ("baseline", "bottom", "first", "last", "size", "style", "top", "words", "x0", "x1")

    def __init__(self, words: list[Word]) -> None:
        self.words = words
        self.style = style = main_style(words)
        self.size = style.size
        typical = words[0] if words[0].style == style else next(word for word in words if word.style == style)
        self.baseline = typical.baseline
        self.x0 = words[0].x0
        self.x1: float = max([word.x1 for word in words])
        self.top, self.bottom = self.baseline - ASCENT * self.size, self.baseline + DESCENT * self.size
        if words[0].askew:
            _, self.top, _, self.bottom = union(words)
        orders = [word.order for word in words]
        self.first, self.last = min(orders), max(orders)


class Rule(NamedTuple):
    """A straight line at `at` on one axis, from `start` to `end` on the other."""

    at: float
    start: float
    end: float
    drawn: bool = True  # False for the edge of a shaded area


@dataclass
class Drawings:
    horizontal: list[Rule] = field(default_factory=list)
    vertical: list[Rule] = field(default_factory=list)
    shades: list[Box] = field(default_factory=list)
    pictures: list[Box] = field(default_factory=list)
    curves: list[Box] = field(default_factory=list)
    dots: list[Box] = field(default_factory=list)  # small filled marks, which may be bullets
    has_shapeless_text: bool = False  # vertical text whose font gives it no width, which PDFium leaves out


@dataclass
class Sheet:
    """The part of a page that reads in one direction. A right-to-left one is mirrored, and so laid out like others."""

    frame: Frame
    words: list[Word]
    drawings: Drawings
    mirrored: bool = False

    def region(self, box: Placed) -> Region:
        x0, x1 = (self.frame.width - box.x1, self.frame.width - box.x0) if self.mirrored else (box.x0, box.x1)
        return self.frame.region(x0, box.top, x1, box.bottom)


@dataclass
class Cell:
    row: int
    column: int
    rows: int = 1
    columns: int = 1
    text: str = ""


@dataclass(eq=False)
class Table:
    x0: float
    top: float
    x1: float
    bottom: float
    cells: list[Cell]  # row by row; they cover the grid exactly
    edges: list[float]  # between columns
    words: list[Word]
    row_bottoms: list[float]

    @property
    def row_count(self) -> int:
        return max(cell.row + cell.rows for cell in self.cells)

    @property
    def column_count(self) -> int:
        return len(self.edges) + 1


@dataclass(eq=False)
class Paragraph:
    lines: list[Line]
    text: str
    x0: float
    top: float
    x1: float
    bottom: float
    style: Style
    words: list[Word]
    in_figure: bool = False
    in_margin: bool = False  # a running header or footer
    level: int = 0  # as a heading


Block = Paragraph | Table


def main_style(words: Sequence[Word]) -> Style:
    """The commonest style of the commonest size."""
    if len(words) == 1:
        return words[0].style
    alike = [word.style for word in words].count(words[0].style)
    if alike == len(words) or (alike * 3 > len(words) * 2 and len(words) > 6):
        return words[0].style
    letters: dict[Style, int] = {}
    for word in words:
        letters[word.style] = letters.get(word.style, 0) + len(word.text)
    sizes: dict[float, int] = {}
    for style, count in letters.items():
        sizes[style.size] = sizes.get(style.size, 0) + count
    return max(letters, key=lambda style: (sizes[style.size], style.size, letters[style]))
