"""Places where rules suggest a table."""

from bisect import bisect
from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise

from docrelay_pdf.geometry import Box, area, holds, union, x_overlap, y_overlap
from docrelay_pdf.layout.lines import ByHeight, rows
from docrelay_pdf.layout.model import Drawings, Line, Rule
from docrelay_pdf.layout.scripts import CAPTION, NOTE
from docrelay_pdf.tables.columns import pieces, plain

SMALLEST_TYPE = 7.0
# In points.
TOUCHING, SAME_END, SHORTEST_TABLE_RULE, TALLEST_EMPTY_BAND = 3.0, 6.0, 60.0, 30.0


def grids(drawings: Drawings) -> list[Box]:
    """Each set of crossing rules that is more than a plain frame, smallest first."""
    horizontal, vertical = drawings.horizontal, drawings.vertical
    leaders = list(range(len(horizontal) + len(vertical)))

    def leader(index: int) -> int:
        while leaders[index] != index:
            leaders[index] = index = leaders[leaders[index]]
        return index

    heights = [rule.at for rule in horizontal]
    for number, upright in enumerate(vertical, len(horizontal)):
        for index in range(bisect(heights, upright.start - TOUCHING), bisect(heights, upright.end + TOUCHING)):
            if horizontal[index].start - TOUCHING <= upright.at <= horizontal[index].end + TOUCHING:
                leaders[leader(index)] = leader(number)
    groups: dict[int, tuple[list[Rule], list[Rule]]] = defaultdict(lambda: ([], []))
    for index, rule in enumerate(horizontal + vertical):
        groups[leader(index)][index >= len(horizontal)].append(rule)
    found = []
    for across, down in groups.values():
        if across and down:
            box = union(
                [Box(r.start, r.at, r.end, r.at) for r in across] + [Box(r.at, r.start, r.at, r.end) for r in down]
            )
            divided = any(box.x0 + SAME_END < rule.at < box.x1 - SAME_END for rule in down)
            framed = sum(rule.end - rule.start for rule in down) > 1.8 * (box.bottom - box.top)
            if divided or (
                framed and sum(rule.drawn and rule.end - rule.start > 0.9 * (box.x1 - box.x0) for rule in across) > 3
            ):
                found.append(box)
    return sorted(_stacked(found), key=area)


def _stacked(boxes: list[Box]) -> list[Box]:
    """Rows that are shaded or boxed one by one, with a little space between them, are one grid."""
    joined: list[Box] = []
    for box in sorted(boxes, key=lambda box: box.top):
        for index, above in enumerate(joined):
            same_width = abs(above.x0 - box.x0) < SAME_END and abs(above.x1 - box.x1) < SAME_END
            if same_width and -TOUCHING < box.top - above.bottom < SAME_END:
                joined[index] = union([above, box])
                break
        else:
            joined.append(box)
    return joined


def underlines(rule: Rule, text: Line) -> bool:
    return -0.5 < rule.at - text.baseline < 0.25 * text.size and text.x0 - 1.5 < rule.start and rule.end < text.x1 + 4


def stacks(horizontal: list[Rule], page: ByHeight, taken: list[Box]) -> list[list[Rule]]:
    """Horizontal rules of one width, one above another. The widest come first."""
    found: list[list[Rule]] = []
    for rule in horizontal:
        line = Box(rule.start, rule.at, rule.end, rule.at)
        if rule.end - rule.start < SHORTEST_TABLE_RULE or any(holds(box, line, TOUCHING) for box in taken):
            continue
        if any(underlines(rule, phrase) for phrase in page.near(rule.at)):
            continue
        same = (s for s in found if abs(s[0].start - rule.start) < SAME_END and abs(s[0].end - rule.end) < SAME_END)
        if stack := next(same, None):
            stack.append(rule)
        else:
            found.append([rule])
    return sorted((stack for stack in found if len(stack) > 1), key=lambda stack: stack[0].start - stack[0].end)


def tabular_stretches(stack: list[Rule], page: ByHeight, taken: list[Box]) -> Iterator[Box]:
    """The runs of bands between a stack's rules that hold columns, and not captions or prose."""
    x0, x1 = min(rule.start for rule in stack), max(rule.end for rule in stack)
    run: list[tuple[Box, bool]] = []
    for upper, lower in pairwise(stack):
        band = Box(x0, upper.at, x1, lower.at)
        inside = page.across(band, band.top, band.bottom)
        lines = rows(pieces(inside, []))
        blocked = any(x_overlap(band, box) > 0 and y_overlap(band, box) > TOUCHING for box in taken)
        if blocked or _interrupts(band, lines):
            yield from _trimmed(run)
            run = []
        elif run or lines:
            run.append((band, _is_in_columns(lines)))
    yield from _trimmed(run)


def _is_in_columns(lines: list[list[Line]]) -> bool:
    """Cells of different heights may be centred, and so share no line."""
    all_pieces = [piece for line in lines for piece in line]
    apart = bool(lines) and min(piece.x1 for piece in all_pieces) < max(piece.x0 for piece in all_pieces)
    return any(len(line) > 1 for line in lines) or (
        apart and any(y_overlap(a[0], b[0]) > 0 for a, b in pairwise(lines))
    )


def _trimmed(run: list[tuple[Box, bool]]) -> Iterator[Box]:
    if any(in_columns for _, in_columns in run):
        while not run[-1][1]:
            run.pop()
        yield union(band for band, _ in run)


def _interrupts(band: Box, lines: list[list[Line]]) -> bool:
    if not lines:
        return band.bottom - band.top > TALLEST_EMPTY_BAND
    size, width = max(SMALLEST_TYPE, *(line[0].size for line in lines)), band.x1 - band.x0
    if any(line[0].x0 < band.x0 - 2 * size or line[-1].x1 > band.x1 + 2 * size for line in lines):
        return True
    if any(CAPTION.match(plain(line[0])) or NOTE.match(plain(line[0])) for line in lines if len(line) <= 2):
        return True
    prose = sum(len(line) == 1 and line[0].x1 - line[0].x0 > 0.7 * width for line in lines)
    full_lines = [len(line) == 1 and line[0].x1 - line[0].x0 > 0.9 * width for line in lines]
    if any(map(all, pairwise(full_lines))):
        return True
    in_columns = sum(len(line) > 1 for line in lines)
    heights = [band.top, *(line[0].baseline for line in lines), band.bottom]
    hollow = max(lower - upper for upper, lower in pairwise(heights)) > 7 * size
    is_a_title = len(lines) == 1 and not in_columns and lines[0][0].style.bold and lines[0][0].top - band.top > 2 * size
    return (
        hollow
        or is_a_title
        or (prose >= 2 and 4 * prose > in_columns)
        or (not _is_in_columns(lines) and len(lines) > 2)
    )
