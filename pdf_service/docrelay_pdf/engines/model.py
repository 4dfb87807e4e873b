"""The plain values that the engines hand out. None of them holds an engine's object."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import NamedTuple

from docrelay.v1 import pdf_pb2 as pb
from docrelay_pdf.geometry import Box, Edges

PALE = 245  # a colour with no channel below this is white, or nearly


class Characters(NamedTuple):
    """A page's text, with one character for each of PDFium's, so that a position in it also names a box."""

    text: str
    assumed: int  # how many come from fonts with no Unicode map, and are kept because they read as words
    places: Sequence[int]  # PDFium's position for each of ours. They differ in right-to-left lines.


class Style(NamedTuple):
    size: float
    font: str = ""
    bold: bool = False
    italic: bool = False
    fixed_pitch: bool = False
    colour: int = 0


class Ink(Enum):
    SOLID = auto()
    PALE = auto()
    NONE = auto()  # not painted, or wholly transparent. PDFium says so of bitmap fonts too.
    OFF = auto()  # on a layer that is off


class TextState(NamedTuple):
    """How a text object is drawn."""

    style: Style
    direction: int  # in quarter turns anticlockwise from rightwards
    slanted: bool
    ink: Ink
    font: int = 0  # tells the page's fonts apart, as their names may not
    light: bool = False  # pale, see-through or only outlined, as a watermark is
    mark: int = -1  # its marked-content id, which ties it to a tagged file's structure


class Run(NamedTuple):
    """Letters that sit together in one style. Its edges and origin are in PDF coordinates."""

    text: str
    start: int  # in the page's characters
    end: int
    edges: Edges
    origin: tuple[float, float]  # a point on its baseline
    state: TextState
    spaced: bool  # whether a space follows
    downwards: bool = False  # upright letters, one under another
    struck: bool = False


class Tag(NamedTuple):
    """Where a tagged file's structure puts some content."""

    heading_level: int = 0
    table: int = 0  # tells the tables apart


class Rule(NamedTuple):
    """A straight line at `at` on one axis, from `start` to `end` on the other."""

    at: float
    start: float
    end: float
    drawn: bool = True  # False for the edge of a shaded area


class Backdrop(NamedTuple):
    """Something that text may lie on."""

    box: Box
    is_dark: bool = False  # it is known to fill its box with a colour on which white shows


@dataclass
class Drawings:
    horizontal: list[Rule] = field(default_factory=list)
    vertical: list[Rule] = field(default_factory=list)
    shades: list[Box] = field(default_factory=list)
    pictures: list[Box] = field(default_factory=list)
    curves: list[Box] = field(default_factory=list)
    dots: list[Box] = field(default_factory=list)  # small filled marks, which may be bullets
    backdrops: list[Backdrop] = field(default_factory=list)  # in the order of painting
    over_text: list[Rule] = field(default_factory=list)  # level lines, however short, that may strike it out
    has_shapeless_text: bool = False  # vertical text whose font gives it no width, which PDFium leaves out


class Widget(NamedTuple):
    """One place where a form field is shown. A group of radio buttons has one for each button."""

    name: str
    tooltip: str
    type: "pb.PdfFieldType.ValueType"
    values: list[str]  # as displayed. A button that is on has its own option, and one that is off has none.
    options: list[str]
    edges: Edges
    read_only: bool
    hidden: bool


class FormValue(NamedTuple):
    name: str
    value: str  # as displayed
    edges: Edges
    checked: bool | None = None


class Comment(NamedTuple):
    kind: str
    author: str
    text: str
    edges: Edges
    marked: Sequence[Edges] = ()  # what a marking covers, line by line
    quote: str = ""  # the page reader adds it, since it knows which words show


@dataclass
class Annotations:
    values: list[FormValue] = field(default_factory=list)
    comments: list[Comment] = field(default_factory=list)
    attachments: list[str] = field(default_factory=list)
    struck: list[Edges] = field(default_factory=list)  # what strike-out annotations cover, line by line

    @property
    def has_text(self) -> bool:
        return bool(self.values or self.comments)


class Bitmap(NamedTuple):
    """Rows of RGB pixels, `stride` bytes apart."""

    pixels: bytes
    width: int
    height: int
    stride: int

    @property
    def is_white(self) -> bool:
        return self.pixels == b"\xff" * len(self.pixels)
