"""Gathers the lines of a header into headings. Each wraps by itself, whatever its neighbours do."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from docrelay_pdf.engines.model import Rule
from docrelay_pdf.geometry import union, x_overlap
from docrelay_pdf.page.model import Line
from docrelay_pdf.tables import tolerances as tol
from docrelay_pdf.tables.cells.text_lines import LABELS
from docrelay_pdf.tables.fragments import Fragment, Level, columns_of, levels_of, text_of

DIGITS = re.compile(r"\d")


class Heading:
    def __init__(self, lines: list[Fragment], columns: range = range(0)) -> None:
        self.lines = lines  # from the top down
        self.columns = columns
        self.box = union(lines)

    def add(self, line: Fragment) -> None:
        self.lines.append(line)
        self.box = union(self.lines)

    @property
    def is_a_note(self) -> bool:
        """Such as "(in millions)"."""
        return text_of(self.lines[0]).startswith("(") and text_of(self.lines[-1]).endswith(")")

    def is_over(self, other: "Heading") -> bool:
        return self.lines[-1].baseline < other.lines[0].top + tol.TOUCHING_POINTS


class Peers(NamedTuple):
    """The lines of one level. The stub is the heading of the labels."""

    has_a_stub: bool
    over_values: Level

    @classmethod
    def of(cls, level: Level, edges: list[float]) -> "Peers":
        over_values = [line for line in level if columns_of(line, edges)[0] != LABELS]
        return cls(len(over_values) < len(level), over_values)


def headings_of(fragments: list[Fragment], edges: list[float], rules: list[Rule]) -> list[Heading]:
    headings: list[Heading] = []
    levels = levels_of(part for fragment in fragments for part in _cut_at_edges(fragment, edges))
    peers: dict[Fragment, Peers] = {}
    for level in levels:
        peers |= dict.fromkeys(level, Peers.of(level, edges))
        for line in level:
            over = [heading for heading in headings if _is_just_over(heading.lines[-1], line, rules)]
            if len(over) == 1 and _wraps(over[0].lines[-1], line, peers, rules):
                over[0].add(line)
            else:
                headings.append(Heading([line]))
    return headings


def _cut_at_edges(fragment: Fragment, edges: list[float]) -> Iterator[Fragment]:
    """Two headings may nearly touch. They are not drawn in one go, or more than a space is between them."""
    words, start = fragment.words, 0
    for index, (left, right) in enumerate(pairwise(words), 1):
        is_parted = right.x0 - left.x1 > tol.WIDEST_NUMBER_GAP_EMS * fragment.size or right.order != left.order + 1
        if is_parted and any((left.x0 + left.x1) / 2 < edge < (right.x0 + right.x1) / 2 for edge in edges):
            yield Line(words[start:index])
            start = index
    yield Line(words[start:]) if start else fragment


def _is_just_over(upper: Fragment, lower: Fragment, rules: list[Rule]) -> bool:
    if x_overlap(upper, lower) <= 0 or not 0 < lower.baseline - upper.baseline < tol.LOOSEST_HEADING_EMS * lower.size:
        return False
    return not any(rule.start < (lower.x0 + lower.x1) / 2 < rule.end for rule in _between(upper, lower, rules))


def _between(upper: Fragment, lower: Fragment, rules: list[Rule]) -> list[Rule]:
    return [rule for rule in rules if upper.baseline < rule.at < (lower.top + lower.bottom) / 2]


def _wraps(upper: Fragment, lower: Fragment, peers: dict[Fragment, Peers], rules: list[Rule]) -> bool:
    is_a_note = Heading([lower]).is_a_note
    groups, members = peers[upper].over_values, peers[lower].over_values
    if upper not in groups or lower not in members:
        return not (is_a_note and _between(upper, lower, rules))
    if sum(x_overlap(upper, member) > 0 for member in members) > 1 or not _are_aligned(upper, lower):
        return False
    if is_a_note and len(members) == 1 and upper in groups[1:-1]:  # it is centred under all
        return False
    if upper.style.bold and not (lower.style.bold or is_a_note):
        return False
    # Wrapped headings would all begin on the first line, or all end on the last.
    if peers[upper].has_a_stub and not peers[lower].has_a_stub and len(members) >= 2 * len(groups) > 2:
        return False
    return not (repeats_under(groups, members) or _is_one_of_a_series(lower, groups, members))


def _are_aligned(upper: Fragment, lower: Fragment) -> bool:
    """The lines of one heading are flush or centred. One that spans columns meets those under it by chance."""
    left, right = upper.x0 - lower.x0, upper.x1 - lower.x1
    return min(abs(left), abs(right), abs(left + right) / 2) < tol.MOST_MISALIGNED_EMS * lower.size


def _is_one_of_a_series(line: Fragment, groups: Level, members: Level) -> bool:
    """Such as a year beside another that has nothing over it."""
    index = members.index(line)
    alike = [other for other in members[max(index - 1, 0) : index + 2] if _shape(other) == _shape(line)]
    return "0" in _shape(line) and any(all(x_overlap(group, other) <= 0 for group in groups) for other in alike)


def _shape(line: Fragment) -> str:
    return DIGITS.sub("0", text_of(line))


def repeats_under(groups: list[Fragment], members: list[Fragment]) -> bool:
    """The same headings come under each of several different ones, or a series such as years comes under one."""
    if len(members) < 2 * len(groups) or len(set(map(text_of, groups))) < len(groups):
        return False
    shapes = list(map(_shape, members))
    if len(groups) == 1:
        return len(set(shapes)) == 1 and "0" in shapes[0]
    return shapes == shapes[: len(members) // len(groups)] * len(groups)
