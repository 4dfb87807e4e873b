"""Finds the gutters of a table: column edges that only white space shows."""

import math
from bisect import bisect
from itertools import pairwise
from typing import NamedTuple

from docrelay_pdf.geometry import y_overlap
from docrelay_pdf.page.scripts import MARKER
from docrelay_pdf.tables import tolerances as tol
from docrelay_pdf.tables.fragments import Fragment, Level, are_bold, is_number, text_of

Neighbours = tuple[Fragment, Fragment]


class _Strip(NamedTuple):
    """An upright strip in which no text starts or ends."""

    middle: float
    width: float
    crossings: int


def gutters(levels: list[Level], ruled_edges: list[float]) -> list[float]:
    if not ruled_edges:
        return _gutters(levels, among_rules=False) + _beside_bare_labels(levels)
    found = []
    for start, end in pairwise([-math.inf, *ruled_edges, math.inf]):
        left, right = start - tol.RULE_SLACK_POINTS, end + tol.RULE_SLACK_POINTS
        inside = ([fragment for fragment in level if left < fragment.x0 and fragment.x1 < right] for level in levels)
        found += _gutters([level for level in inside if level], among_rules=True)
    return found


def _beside_bare_labels(levels: list[Level]) -> list[float]:
    """In a worksheet with an empty corner, no line has text on both sides of the first edge."""
    header, *body = levels
    labels_end = max((fragment.x1 for level in body for fragment in level), default=header[0].x0)
    if len(header) > 1 and labels_end < header[0].x0:
        return [(labels_end + header[0].x0) / 2]
    return []


def _gutters(levels: list[Level], *, among_rules: bool) -> list[float]:
    """Tries the strip that parts the most neighbours, then the best for those that are left, and so on."""
    pairs = [(left, right) for level in levels for left, right in pairwise(level) if left.x1 < right.x0]
    pairs += _staggered_neighbours(levels)
    if not pairs:
        return []
    strips = _strips(levels)
    found = []
    while pairs and (strip := _best_strip(strips, pairs)):
        parted, others = [], []
        for left, right in pairs:
            if left.x1 <= strip.middle < right.x0:
                parted.append((left, right))
            else:
                others.append((left, right))
        if _is_gutter_among_rules(strip, parted, len(levels)) if among_rules else _is_gutter(strip, parted):
            found.append(strip.middle)
        pairs = others
    return sorted(found)


def _staggered_neighbours(levels: list[Level]) -> list[Neighbours]:
    """A label that is centred beside a tall cell shares a baseline with none of its lines."""
    pairs = []
    for upper, (label, *rest), lower in zip(levels, levels[1:], levels[2:], strict=False):
        is_beside_both = label.x1 < min(upper[0].x0, lower[0].x0)
        if not rest and is_beside_both and (y_overlap(label, upper[0]) > 0 or y_overlap(label, lower[0]) > 0):
            pairs.append((label, min(upper[0], lower[0], key=lambda fragment: fragment.x0)))
    return pairs


def _strips(levels: list[Level]) -> list[_Strip]:
    starts = sorted([fragment.x0 for level in levels for fragment in level])
    ends = sorted([fragment.x1 for level in levels for fragment in level])
    strips = []
    for left, right in pairwise(sorted({*starts, *ends})):
        if right - left > tol.NARROWEST_GUTTER_POINTS:
            middle = (left + right) / 2
            strips.append(_Strip(middle, right - left, bisect(starts, middle) - bisect(ends, middle)))
    return strips


def _best_strip(strips: list[_Strip], pairs: list[Neighbours]) -> _Strip | None:
    gap_starts = sorted([left.x1 for left, _ in pairs])
    gap_ends = sorted([right.x0 for _, right in pairs])
    scored = []
    for strip in strips:
        if parted := bisect(gap_starts, strip.middle) - bisect(gap_ends, strip.middle):
            scored.append((parted - tol.CROSSING_COST_RATIO * strip.crossings, strip.width, strip))
    return max(scored)[-1] if scored else None


def _is_gutter(strip: _Strip, parted: list[Neighbours]) -> bool:
    """Headings and subheadings may cross a gutter, if it parts more lines than that."""
    return strip.crossings <= tol.MOST_CROSSED_SHARE * len(parted)


def _is_gutter_among_rules(strip: _Strip, parted: list[Neighbours], level_count: int) -> bool:
    """Where rules draw the columns, one that has none needs better evidence."""
    if len(parted) == 1 or strip.crossings > tol.MOST_CROSSED_AMONG_RULES_SHARE * len(parted):
        return False
    if _follows_list_markers(parted):
        return False
    return _precedes_numbers(parted) or _runs_clear_through(strip, parted, level_count)


def _follows_list_markers(parted: list[Neighbours]) -> bool:
    return all(MARKER.fullmatch(text_of(left)) for left, _ in parted)


def _precedes_numbers(parted: list[Neighbours]) -> bool:
    numbers = sum(is_number(right) for _, right in parted)
    return len(parted) >= tol.LEAST_NUMBER_GUTTER_LINES and numbers >= tol.GUTTER_NUMBERS_SHARE * len(parted)


def _runs_clear_through(strip: _Strip, parted: list[Neighbours], level_count: int) -> bool:
    """Nothing crosses it, and it parts most lines or two bold headings."""
    if level_count < tol.LEAST_TEXT_GUTTER_LINES or strip.crossings:
        return False
    return len(parted) >= tol.TEXT_GUTTER_SHARE * level_count or are_bold(parted[0])
