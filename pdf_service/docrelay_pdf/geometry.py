"""Boxes on a page, and how they map to the page as it is displayed."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple, Protocol

from docrelay.v1.document_pb2 import Region

REGION_STEPS = 10_000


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


def union(things: Iterable[Placed]) -> Box:
    lefts, tops, rights, bottoms = zip(*[(t.x0, t.top, t.x1, t.bottom) for t in things], strict=True)
    return Box(min(lefts), min(tops), max(rights), max(bottoms))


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


def _extent(start: float, end: float) -> tuple[float, float]:
    first = min(max(math.floor(start * REGION_STEPS), 0), REGION_STEPS - 1)
    last = min(max(math.ceil(end * REGION_STEPS), first + 1), REGION_STEPS)
    return first / REGION_STEPS, (last - first) / REGION_STEPS
