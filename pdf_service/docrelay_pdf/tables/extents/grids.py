"""Places where crossing rules suggest a table."""

from bisect import bisect
from collections import defaultdict
from collections.abc import Iterable

from docrelay_pdf.engines.model import Drawings, Rule
from docrelay_pdf.geometry import Box, area, union, y_overlap
from docrelay_pdf.tables import tolerances as tol
from docrelay_pdf.tables.rules import box_of, length_within


def grids(drawings: Drawings) -> list[Box]:
    """Each set of crossing rules that is more than a plain frame, smallest first."""
    found = []
    for across, down in _crossing_sets(drawings.horizontal, drawings.vertical):
        if not (across and down):
            continue
        uprights = [Box(rule.at, rule.start, rule.at, rule.end) for rule in down]
        box = union([*map(box_of, across), *uprights])
        if _has_columns(box, down) or _is_a_frame_of_rows(box, across, down):
            found.append(box)
    return sorted(_with_rows_joined(found), key=area)


def _crossing_sets(horizontal: list[Rule], vertical: list[Rule]) -> Iterable[tuple[list[Rule], list[Rule]]]:
    """The connected sets of rules, by union-find. Vertical rules are numbered after the horizontal ones."""
    parents = list(range(len(horizontal) + len(vertical)))

    def root(index: int) -> int:
        while parents[index] != index:
            parents[index] = parents[parents[index]]
            index = parents[index]
        return index

    reach = tol.TOUCHING_POINTS
    heights = [rule.at for rule in horizontal]
    for number, upright in enumerate(vertical, len(horizontal)):
        for index in range(bisect(heights, upright.start - reach), bisect(heights, upright.end + reach)):
            if horizontal[index].start - reach <= upright.at <= horizontal[index].end + reach:
                parents[root(index)] = root(number)
    sets: dict[int, tuple[list[Rule], list[Rule]]] = defaultdict(lambda: ([], []))
    for index, rule in enumerate(horizontal + vertical):
        across, down = sets[root(index)]
        (across if index < len(horizontal) else down).append(rule)
    return sets.values()


def _has_columns(box: Box, down: list[Rule]) -> bool:
    return any(box.x0 + tol.SAME_END_POINTS < rule.at < box.x1 - tol.SAME_END_POINTS for rule in down)


def _is_a_frame_of_rows(box: Box, across: list[Rule], down: list[Rule]) -> bool:
    """A frame with one rule in it is a titled box of text; with more, it is a table."""
    has_sides = sum(rule.end - rule.start for rule in down) > tol.FRAME_SIDES_RATIO * (box.bottom - box.top)
    full_width = tol.FULL_WIDTH_SHARE * (box.x1 - box.x0)
    full_rules = sum(rule.drawn and rule.end - rule.start > full_width for rule in across)
    return has_sides and full_rules >= tol.LEAST_RULES_ACROSS_A_FRAME


def _with_rows_joined(boxes: list[Box]) -> list[Box]:
    """Rows that are shaded or boxed one by one, with a little space between them, are one grid."""
    joined: list[Box] = []
    for box in sorted(boxes, key=lambda box: box.top):
        for index, above in enumerate(joined):
            if _lies_just_under(box, above):
                joined[index] = union([above, box])
                break
        else:
            joined.append(box)
    return joined


def _lies_just_under(box: Box, above: Box) -> bool:
    same_width = max(abs(above.x0 - box.x0), abs(above.x1 - box.x1)) < tol.SAME_END_POINTS
    return same_width and -tol.TOUCHING_POINTS < box.top - above.bottom < tol.SAME_END_POINTS


def draws_the_columns(grid: Box, body: Box, gutters: int, vertical: list[Rule]) -> bool:
    """Most gutters are ruled, through the header too. Slivers of shading between cells are drawn in the body alone."""
    lengths: dict[float, float] = defaultdict(float)
    through_header = set()
    for rule in vertical:
        if rule.drawn and body.x0 < rule.at < body.x1:
            lengths[rule.at] += max(length_within(rule, body.top, body.bottom), 0)
            if rule.start < body.top - tol.LOWEST_EMPTY_ROW_POINTS and rule.end > grid.top:
                through_header.add(rule.at)
    height = body.bottom - body.top
    headed = sum(2 * lengths[at] > y_overlap(grid, body) for at in through_header)
    unbroken = sum(length > tol.FULL_WIDTH_SHARE * height for length in lengths.values())
    return 2 * headed >= gutters or unbroken >= gutters
