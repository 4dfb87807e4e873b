"""Gathers lines into stacks: lines of one size, each of which is the only one close under the last."""

from collections import defaultdict

from docrelay_pdf.geometry import x_overlap
from docrelay_pdf.page.model import Line

# In font sizes.
WIDEST_LEADING = 2.5
BASELINE_SLACK = 0.5
LARGEST_SUPERSCRIPT = 0.8
WIDEST_SUPERSCRIPT = 1.5
SIZE_SLACK = 0.07

Stack = list[Line]


def stacks_of(lines: list[Line]) -> list[Stack]:
    ordered = sorted(lines, key=lambda line: line.baseline)
    above = {line: _lines_above(ordered, index) for index, line in enumerate(ordered)}
    below: dict[Line, list[Line]] = defaultdict(list)
    for line in ordered:
        for upper in above[line]:
            below[upper].append(line)

    stacks: list[Stack] = []
    stack_of: dict[Line, Stack] = {}
    for line in ordered:
        uppers = above[line]
        if uppers and _are_only_neighbours(line, uppers, below[uppers[0]]) and _are_alike(uppers[0], line):
            stack = stack_of[uppers[0]]
        else:
            stack = []
            stacks.append(stack)
        stack.append(line)
        stack_of[line] = stack
    return stacks


def _lines_above(ordered: list[Line], index: int) -> list[Line]:
    """Those over this line on the nearest baseline that has any."""
    line = ordered[index]
    found: list[Line] = []
    for earlier in range(index - 1, -1, -1):
        upper = ordered[earlier]
        if line.baseline - upper.baseline > WIDEST_LEADING * line.size:
            break
        if found and found[0].baseline - upper.baseline > BASELINE_SLACK * line.size:
            break
        if x_overlap(line, upper) > 0 and not _is_superscript(line, upper) and not _is_superscript(upper, line):
            found.append(upper)
    return found


def _is_superscript(line: Line, neighbour: Line) -> bool:
    """One that stands alone between two lines, as a subscript may too, does not part them."""
    return line.size < LARGEST_SUPERSCRIPT * neighbour.size and line.x1 - line.x0 < WIDEST_SUPERSCRIPT * neighbour.size


def _are_only_neighbours(line: Line, uppers: list[Line], lowers: list[Line]) -> bool:
    """A line over or under two others is where columns begin or end."""
    if len(uppers) > 1:
        return False
    lowest = line.baseline + BASELINE_SLACK * line.size
    return [lower for lower in lowers if lower.baseline < lowest] == [line]


def _are_alike(upper: Line, lower: Line) -> bool:
    """A paragraph keeps to one size. In a line of mostly small capitals, the largest letters have it."""
    if upper.words[0].askew or lower.words[0].askew:
        return False
    return _is_same_size(upper.size, lower.size) or _is_same_size(_largest_size(upper), _largest_size(lower))


def _is_same_size(one: float, other: float) -> bool:
    return abs(one - other) <= SIZE_SLACK * one


def _largest_size(line: Line) -> float:
    return max([word.style.size for word in line.words])
