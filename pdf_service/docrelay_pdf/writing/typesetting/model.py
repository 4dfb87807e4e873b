"""Text that has been turned into glyphs. Lengths are in font sizes."""

from typing import NamedTuple, Protocol

from pikepdf import Object


class Look(NamedTuple):
    family: str = "Sans"  # or Serif, or Mono
    is_bold: bool = False
    is_italic: bool = False


class Glyph(NamedTuple):
    code: bytes
    width: float  # how far a viewer advances by itself
    advance: float  # how far it should
    right: float = 0
    up: float = 0


class Font(Protocol):
    dictionary: Object

    def use(self, cluster: "Cluster") -> bool:
        """Notes that the cluster is drawn. Returns whether a reader can tell its text from its glyphs."""


class Cluster(NamedTuple):
    """The least text that has glyphs of its own."""

    font: Font
    text: str
    glyphs: list[Glyph]


Line = list[Cluster]  # from left to right


def width(line: Line) -> float:
    return sum(glyph.advance for cluster in line for glyph in cluster.glyphs)
