"""The ruled boxes of a form. A label belongs to the value in its own box."""

from bisect import bisect
from collections.abc import Callable

from docrelay_pdf.engines.model import Drawings, Rule
from docrelay_pdf.geometry import Box, Frame, Placed

CORNER_POINTS = 2.5
LEAST_WALL_SHARE = 0.6  # of a box's height


class Boxes:
    def __init__(self, drawings: Drawings, frame: Frame) -> None:
        self._horizontal = sorted(rule for rule in drawings.horizontal if rule.drawn)
        self._vertical = sorted(rule for rule in drawings.vertical if rule.drawn)
        self._width = frame.width

    def around(self, thing: Placed) -> Box | None:
        """The nearest rules on its sides. A form's outer boxes are often open, on one side."""
        x, y = (thing.x0 + thing.x1) / 2, (thing.top + thing.bottom) / 2
        above, below = _either_side(self._horizontal, y, lambda rule: rule.start <= x <= rule.end)
        if not (above and below):
            return None
        top, bottom = above.at, below.at

        def is_a_wall(rule: Rule) -> bool:
            """The ticks of a comb, and the sides of a box to tick, do not hang from the top."""
            return rule.start < top + CORNER_POINTS and rule.end - top > LEAST_WALL_SHARE * (bottom - top)

        left, right = _either_side(self._vertical, x, is_a_wall)
        if not (left or right):
            return None
        x0 = max(above.start, below.start, left.at if left else 0)
        x1 = min(above.end, below.end, right.at if right else self._width)
        return Box(x0, top, x1, bottom)


def _either_side(rules: list[Rule], at: float, counts: Callable[[Rule], bool]) -> tuple[Rule | None, Rule | None]:
    split = bisect(rules, at, key=lambda rule: rule.at)
    return next(filter(counts, reversed(rules[:split])), None), next(filter(counts, rules[split:]), None)
