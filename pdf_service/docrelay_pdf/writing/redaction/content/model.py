"""What a content stream draws, and the black boxes that cover some of it."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from decimal import Decimal
from typing import NamedTuple

from pikepdf import ContentStreamInlineImage, ContentStreamInstruction, Matrix, Name, Object, Rectangle

from docrelay_pdf.engines.miner.letters import Letter
from docrelay_pdf.geometry import Edges

Instruction = ContentStreamInstruction | ContentStreamInlineImage
Point = tuple[float, float]


@dataclass(slots=True, eq=False)
class Glyph(Letter):
    code: bytes
    gap: float  # the number in a TJ array that moves as far as the glyph does
    is_painted: bool


class Picture(NamedTuple):
    position: int  # in the drawing's instructions
    image: Object | None  # None for one that stands in the content itself
    matrix: Matrix

    @property
    def edges(self) -> Edges:
        placed = self.matrix.transform(Rectangle(0, 0, 1, 1))
        return placed.llx, placed.lly, placed.urx, placed.ury


class Nested(NamedTuple):
    """A form, a pattern or a soft mask, as one instruction draws it."""

    position: int
    kind: Name  # of resource
    resource: Object
    drawing: "Drawing"


@dataclass
class Drawing:
    """Positions are those of instructions. Matrices lead to the coordinates of the outermost drawing."""

    owner: Object  # a page, or a stream
    resources: Object
    instructions: list[Instruction]
    shows: dict[int, list[Glyph | int | Decimal]] = field(default_factory=dict)
    subpaths: dict[int, Matrix] = field(default_factory=dict)
    pictures: list[Picture] = field(default_factory=list)
    nested: list[Nested] = field(default_factory=list)

    def with_nested(self) -> Iterator["Drawing"]:
        yield self
        for inner in self.nested:
            yield from inner.drawing.with_nested()

    def all_pictures(self) -> list[Picture]:
        return [picture for drawing in self.with_nested() for picture in drawing.pictures]


def is_flat(matrix: Matrix) -> bool:
    """It draws everything with no area, and has no inverse."""
    return not matrix.a * matrix.d - matrix.b * matrix.c


def centre(box: Edges) -> Point:
    return (box[0] + box[2]) / 2, (box[1] + box[3]) / 2


def holds_all(box: Edges, points: list[Point]) -> bool:
    left, bottom, right, top = box
    return all(left <= x <= right and bottom <= y <= top for x, y in points)


def holds_centre(box: Edges, thing: Edges) -> bool:
    return holds_all(box, [centre(thing)])


def covered_share(box: Edges, thing: Edges) -> float:
    """How much of the thing lies in the box. A thing with no area goes by its centre."""
    width = min(box[2], thing[2]) - max(box[0], thing[0])
    height = min(box[3], thing[3]) - max(box[1], thing[1])
    if width < 0 or height < 0:
        return 0
    area = (thing[2] - thing[0]) * (thing[3] - thing[1])
    return width * height / area if area else float(holds_centre(box, thing))


def padded(box: Edges, margin: float) -> Edges:
    return box[0] - margin, box[1] - margin, box[2] + margin, box[3] + margin
