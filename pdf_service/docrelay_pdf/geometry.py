"""Boxes on a page, and how they map to the page as it is displayed."""

import math
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import partial
from operator import attrgetter
from typing import NamedTuple, Protocol

from docrelay.errors import invalid
from docrelay.v1.document_pb2 import Region

REGION_STEPS = 10_000
ROUNDING_SLACK = 0.001
WHOLE_PAGE = Region(x=0, y=0, w=1, h=1)
# Left, bottom, right and top, in the PDF's own coordinates.
Edges = tuple[float, float, float, float]


class Placed(Protocol):
    """Anything with a box, in points from the top left."""

    @property
    def x0(self) -> float: ...
    @property
    def top(self) -> float: ...
    @property
    def x1(self) -> float: ...
    @property
    def bottom(self) -> float: ...


class Box(NamedTuple):
    x0: float
    top: float
    x1: float
    bottom: float


# A page makes thousands of boxes, and this skips the Python call in a named tuple's own constructor.
_box_of: Callable[[Edges], Box] = partial(tuple.__new__, Box)
_sides = attrgetter("x0", "top", "x1", "bottom")


def union(things: Iterable[Placed]) -> Box:
    lefts, tops, rights, bottoms = zip(*map(_sides, things), strict=True)
    return _box_of((min(lefts), min(tops), max(rights), max(bottoms)))


def intersection(one: Box, other: Box) -> Box:
    """Inside out where they do not meet."""
    return Box(max(one.x0, other.x0), max(one.top, other.top), min(one.x1, other.x1), min(one.bottom, other.bottom))


def around(one: Edges, other: Edges) -> Edges:
    return min(one[0], other[0]), min(one[1], other[1]), max(one[2], other[2]), max(one[3], other[3])


def holds(outer: Placed, inner: Placed, slack: float = 0.0) -> bool:
    """Whether the centre of `inner` lies in `outer`."""
    return (
        outer.x0 - slack <= (inner.x0 + inner.x1) / 2 <= outer.x1 + slack
        and outer.top - slack <= (inner.top + inner.bottom) / 2 <= outer.bottom + slack
    )


def x_overlap(one: Placed, other: Placed) -> float:
    """Negative when there is a gap."""
    return min(one.x1, other.x1) - max(one.x0, other.x0)


def y_overlap(one: Placed, other: Placed) -> float:
    return min(one.bottom, other.bottom) - max(one.top, other.top)


def area(box: Placed) -> float:
    return (box.x1 - box.x0) * (box.bottom - box.top)


@dataclass(frozen=True)
class Frame:
    """The displayed page after `turns` quarter turns clockwise. Width and height are those after turning."""

    width: float
    height: float
    turns: int = 0

    def region(self, x0: float, top: float, x1: float, bottom: float) -> Region:
        """Where a box in this frame is on the displayed page. It is never empty, and never leaves the page."""
        x0, top, x1, bottom = x0 / self.width, top / self.height, x1 / self.width, bottom / self.height
        for _ in range(self.turns % 4):
            x0, top, x1, bottom = top, 1 - x1, bottom, 1 - x0
        (x, w), (y, h) = _extent(x0, x1), _extent(top, bottom)
        return Region(x=x, y=y, w=w, h=h)


class View:
    """Maps PDF coordinates to points from the top left of the displayed page, turned `turns` times clockwise."""

    def __init__(self, crop_box: Edges, rotation: int, turns: int = 0) -> None:
        self._left, self._bottom, self._right, self._top = crop_box
        self._quarters = (rotation + turns) % 4
        width, height = self._right - self._left, self._top - self._bottom
        if self._quarters % 2:
            width, height = height, width
        self.frame = Frame(width or 1, height or 1, turns % 4)

    def box(self, left: float, bottom: float, right: float, top: float) -> Box:
        if self._quarters == 0:
            return _box_of((left - self._left, self._top - top, right - self._left, self._top - bottom))
        if self._quarters == 1:
            return Box(bottom - self._bottom, left - self._left, top - self._bottom, right - self._left)
        if self._quarters == 2:
            return Box(self._right - right, bottom - self._bottom, self._right - left, top - self._bottom)
        return Box(self._top - top, self._right - right, self._top - bottom, self._right - left)

    def matrix(self) -> tuple[float, float, float, float, float, float]:
        """What `box` does to a point, as a PDF matrix."""
        origin, right, up = (self.box(x, y, x, y) for x, y in ((0, 0), (1, 0), (0, 1)))
        a, b, c, d = (round(step[axis] - origin[axis]) for step in (right, up) for axis in (0, 1))
        return a, b, c, d, origin.x0, origin.top

    def point(self, x: float, y: float) -> tuple[float, float]:
        """The way back: a point of this view, in the PDF's own coordinates."""
        if self._quarters == 0:
            return self._left + x, self._top - y
        if self._quarters == 1:
            return self._left + y, self._bottom + x
        if self._quarters == 2:
            return self._right - x, self._bottom + y
        return self._right - y, self._top - x

    def region_edges(self, region: Region) -> Edges:
        width, height = self.frame.width, self.frame.height
        x0, y0 = self.point(region.x * width, region.y * height)
        x1, y1 = self.point((region.x + region.w) * width, (region.y + region.h) * height)
        return min(x0, x1), min(y0, y1), max(x0, x1), max(y0, y1)

    def upright_matrix(self, x: float, y: float) -> tuple[float, float, float, float, float, float]:
        """A PDF matrix under which a drawing stands upright in this view, with its origin at that point."""
        cosine, sine = ((1, 0), (0, 1), (-1, 0), (0, -1))[self._quarters]
        return cosine, sine, -sine, cosine, *self.point(x, y)

    def along_baseline(self, edges: Edges, origin: tuple[float, float]) -> tuple[float, float, float]:
        """A word's left and right, and how far down its baseline is."""
        if not self._quarters:
            return edges[0] - self._left, edges[2] - self._left, self._top - origin[1]
        box = self.box(*edges)
        return box.x0, box.x1, self.box(*origin, *origin).top


def checked_region(region: Region) -> Region:
    for start, size in ((region.x, region.w), (region.y, region.h)):
        if not (0 <= start < 1 and 0 < size <= 1 + ROUNDING_SLACK - start):
            raise invalid("region is in fractions of the page: x and y from 0, w and h above 0, x+w and y+h at most 1.")
    return region


def _extent(start: float, end: float) -> tuple[float, float]:
    first = min(max(math.floor(start * REGION_STEPS), 0), REGION_STEPS - 1)
    last = min(max(math.ceil(end * REGION_STEPS), first + 1), REGION_STEPS)
    return first / REGION_STEPS, (last - first) / REGION_STEPS
