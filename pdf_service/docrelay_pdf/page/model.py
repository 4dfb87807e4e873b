"""A page's words and lines. Boxes are in points from the top left of the page, turned so that its text is upright."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, auto

from docrelay.v1.document_pb2 import Region
from docrelay_pdf.engines.model import Drawings, Ink, Style
from docrelay_pdf.geometry import Frame, Placed, union

# Fonts misstate their height, so a word's box is these shares of its size above and below its baseline.
ASCENT, DESCENT = 0.8, 0.2
# In more than a few words, a style that most of them have is the main one without counting letters.
FEW_WORDS, CLEAR_MAJORITY = 6, 2 / 3


class Purpose(Enum):
    """What a page is read for. The same words are visible to both. They differ in how those are handed over."""

    # Stray directions are labels, a right-to-left sheet is mirrored, and form values stand in brackets.
    PROSE = auto()
    # Each letter is measured, each direction is a sheet, and form values stand bare.
    VALUES = auto()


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
    ink: Ink = Ink.SOLID
    struck: bool = False
    attached: bool = False  # in a right-to-left line: read with no space before it, wherever it stands
    form_value: bool = False
    tagged_level: int = 0  # of the heading that the file's tags put it in
    tagged_table: int = 0  # tells the tagged tables apart
    doubtful: bool = False  # OCR read it, and is not sure of it
    # These two are known only where letters are measured.
    starts: Sequence[float] = ()  # of its characters
    after_space: bool = False  # a typed space comes before it, and not merely a gap

    @property
    def size(self) -> float:
        return self.bottom - self.top

    @property
    def edges(self) -> list[float]:
        """Where each character starts, then where the last one ends. Unless measured, they are evenly spread."""
        if len(self.starts) == len(self.text):
            return [*self.starts, self.x1]
        step = (self.x1 - self.x0) / len(self.text)
        return [self.x0 + step * count for count in range(len(self.text) + 1)]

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

    @property
    def has_form_value(self) -> bool:
        return any(word.form_value for word in self.words)


@dataclass
class Sheet:
    """The part of a page that reads in one direction. A right-to-left one is mirrored, and so laid out like others."""

    frame: Frame
    words: list[Word]
    drawings: Drawings
    mirrored: bool = False

    def number_words(self) -> None:
        for order, word in enumerate(self.words):
            word.order = order

    def region(self, box: Placed) -> Region:
        x0, x1 = (self.frame.width - box.x1, self.frame.width - box.x0) if self.mirrored else (box.x0, box.x1)
        return self.frame.region(x0, box.top, x1, box.bottom)


def main_style(words: Sequence[Word]) -> Style:
    """The commonest style of the commonest size."""
    if len(words) == 1:
        return words[0].style
    alike = [word.style for word in words].count(words[0].style)
    if alike == len(words) or (len(words) > FEW_WORDS and alike > CLEAR_MAJORITY * len(words)):
        return words[0].style
    letters: dict[Style, int] = {}
    for word in words:
        letters[word.style] = letters.get(word.style, 0) + len(word.text)
    sizes: dict[float, int] = {}
    for style, count in letters.items():
        sizes[style.size] = sizes.get(style.size, 0) + count
    return max(letters, key=lambda style: (sizes[style.size], style.size, letters[style]))
