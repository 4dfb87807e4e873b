"""Measures rules against a table."""

from bisect import bisect

from docrelay_pdf.engines.model import Rule
from docrelay_pdf.geometry import Box, Placed
from docrelay_pdf.tables import tolerances as tol


def box_of(horizontal: Rule) -> Box:
    return Box(horizontal.start, horizontal.at, horizontal.end, horizontal.at)


def length_within(rule: Rule, start: float, end: float) -> float:
    """Negative when it lies outside."""
    return min(rule.end, end) - max(rule.start, start)


def heights_across(box: Placed, horizontal: list[Rule], share: float) -> list[float]:
    """Where the rules are that run along more than that share of the box's width."""
    least = share * (box.x1 - box.x0)
    return [rule.at for rule in horizontal if length_within(rule, box.x0, box.x1) > least]


def is_side_ruled(rules: list[Rule], at: float, start: float, end: float) -> bool:
    """Whether rules draw the side of a cell that lies at `at`, from `start` to `end`."""
    first = bisect(rules, (at - tol.DOUBLE_RULE_POINTS,))
    last = bisect(rules, (at + tol.LOWEST_EMPTY_ROW_POINTS,))
    drawn = 0.0
    for rule in rules[first:last]:
        if rule.start < end and start < rule.end:
            drawn += length_within(rule, start, end)
    return drawn > tol.RULED_SIDE_SHARE * (end - start)


def inner_edges(start: float, end: float, positions: list[float], centres: list[float], least: float) -> list[float]:
    """The inner rules on one axis, less doubles and those that only frame a margin.

    `centres` are those of the text, and `least` is the room that an empty cell takes.
    """
    centres = sorted(centres)

    def holds_a_cell(low: float, high: float) -> bool:
        return high - low >= least or bisect(centres, high) > bisect(centres, low)

    edges = [start]
    for position in sorted(set(positions)):
        if holds_a_cell(edges[-1], position) and holds_a_cell(position, end):
            edges.append(position)
    return edges[1:]
