"""Makes whole rules of the pieces in which they are drawn, and of the edges of shading."""

from bisect import bisect
from collections import defaultdict
from collections.abc import Iterable
from itertools import groupby

from docrelay_pdf.engines.model import Rule
from docrelay_pdf.geometry import Box

# In points.
THICKEST_RULE = 3.2
SHORTEST_RULE = 2 * THICKEST_RULE
SAME_PLACE, WIDEST_BREAK = 1.6, 2.5
JUST_OUTSIDE = 0.3
BAND_POINTS = 20
TEXT_RIM = 0.2  # of its height


def joined_rules(rules: list[Rule]) -> list[Rule]:
    """Pieces that lie end to end become one rule. The result is sorted."""
    tracks: list[list[Rule]] = []
    for rule in sorted(rules):
        if tracks and rule.at - tracks[-1][0].at <= SAME_PLACE:
            tracks[-1].append(rule)
        else:
            tracks.append([rule])
    return [rule for track in tracks for rule in _end_to_end(track) if rule.end - rule.start > SHORTEST_RULE]


def over_text(lines: list[Rule], texts: Iterable[Box]) -> list[Rule]:
    """Those that run through the middle of some text, each joined to the pieces that go on from it."""
    lines = sorted(lines)
    heights = [line.at for line in lines]
    crossed: set[float] = set()
    for x0, top, x1, bottom in texts:
        height = bottom - top
        first, last = bisect(heights, top + TEXT_RIM * height), bisect(heights, bottom - TEXT_RIM * height)
        if first < last:
            crossed.update(line.at for line in lines[first:last] if line.start < x1 and x0 < line.end)
    level = (list(track) for at, track in groupby(lines, lambda line: line.at) if at in crossed)
    return [line for track in level for line in _end_to_end(track)]


def _end_to_end(track: list[Rule]) -> list[Rule]:
    at = track[len(track) // 2].at
    joined: list[Rule] = []
    for rule in sorted(track, key=lambda rule: rule.start):
        if joined and rule.start <= joined[-1].end + WIDEST_BREAK:
            last = joined[-1]
            joined[-1] = Rule(at, last.start, max(last.end, rule.end), last.drawn or rule.drawn)
        else:
            joined.append(rule._replace(at=at))
    return joined


def outer_edges(shades: list[Box]) -> tuple[list[Rule], list[Rule]]:
    """The horizontal and the vertical ones, of shades of one colour: a cell is often shaded in several pieces."""
    bands = defaultdict(list)
    for box in shades:
        for band in range(int(box.top // BAND_POINTS), int(box.bottom // BAND_POINTS) + 1):
            bands[band].append(box)

    def is_bare(x: float, y: float) -> bool:
        for left, upper, right, lower in bands[int(y // BAND_POINTS)]:
            if left <= x <= right and upper <= y <= lower:
                return False
        return True

    horizontal, vertical = [], []
    for x0, top, x1, bottom in shades:
        for y, step in ((top, -JUST_OUTSIDE), (bottom, JUST_OUTSIDE)):
            if is_bare((x0 + x1) / 2, y + step):
                horizontal.append(Rule(y, x0, x1, drawn=False))
        for x, step in ((x0, -JUST_OUTSIDE), (x1, JUST_OUTSIDE)):
            if is_bare(x + step, (top + bottom) / 2):
                vertical.append(Rule(x, top, bottom, drawn=False))
    return horizontal, vertical
