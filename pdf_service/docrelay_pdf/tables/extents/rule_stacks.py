"""Places where horizontal rules of one width suggest a table. A band is the room between two of them."""

from collections.abc import Iterator
from itertools import pairwise

from docrelay_pdf.engines.model import Rule
from docrelay_pdf.geometry import Box, holds, union, x_overlap, y_overlap
from docrelay_pdf.page.lines import ByHeight
from docrelay_pdf.tables import tolerances as tol
from docrelay_pdf.tables.fragments import Level, fragments_of, is_caption_or_note, levels_of, text_of, underlines
from docrelay_pdf.tables.rules import box_of


def stacks(horizontal: list[Rule], page: ByHeight, taken: list[Box]) -> list[list[Rule]]:
    """Horizontal rules of one width, one above another. The widest come first."""
    found: list[list[Rule]] = []
    for rule in horizontal:
        if not _may_part_rows(rule, page, taken):
            continue
        if stack := next((stack for stack in found if _have_the_same_ends(stack[0], rule)), None):
            stack.append(rule)
        else:
            found.append([rule])
    several = [stack for stack in found if len(stack) > 1]
    return sorted(several, key=lambda stack: stack[0].start - stack[0].end)


def _may_part_rows(rule: Rule, page: ByHeight, taken: list[Box]) -> bool:
    if rule.end - rule.start < tol.SHORTEST_TABLE_RULE_POINTS:
        return False
    line = box_of(rule)
    if any(holds(box, line, tol.TOUCHING_POINTS) for box in taken):
        return False
    return not any(underlines(rule, phrase) for phrase in page.near(rule.at))


def _have_the_same_ends(one: Rule, other: Rule) -> bool:
    return abs(one.start - other.start) < tol.SAME_END_POINTS and abs(one.end - other.end) < tol.SAME_END_POINTS


def extents(stack: list[Rule], page: ByHeight, taken: list[Box]) -> Iterator[Box]:
    """The runs of bands that hold columns, and not captions or prose."""
    x0 = min(rule.start for rule in stack)
    x1 = max(rule.end for rule in stack)
    run: list[Box] = []
    kept = 0  # a run ends with its last band that has columns
    for upper, lower in pairwise(stack):
        band = Box(x0, upper.at, x1, lower.at)
        levels = levels_of(fragments_of(page.across(band, band.top, band.bottom), []))
        if _holds_another_table(band, taken) or _ends_a_table(band, levels):
            if kept:
                yield union(run[:kept])
            run, kept = [], 0
        elif run or levels:
            run.append(band)
            if _is_in_columns(levels) or (0 < kept == len(run) - 1 and _is_an_unfilled_row(band, run[-2], levels)):
                kept = len(run)
    if kept:
        yield union(run[:kept])


def _holds_another_table(band: Box, taken: list[Box]) -> bool:
    return any(x_overlap(band, box) > 0 and y_overlap(band, box) > tol.TOUCHING_POINTS for box in taken)


def _is_in_columns(levels: list[Level]) -> bool:
    return any(len(level) > 1 for level in levels) or _has_staggered_cells(levels)


def _is_an_unfilled_row(band: Box, above: Box, levels: list[Level]) -> bool:
    """Only a short label, in a band as high as the row above."""
    if len(levels) != 1 or len(levels[0][0].words) >= tol.LONG_LABEL_WORDS:
        return False
    return abs((band.bottom - band.top) - (above.bottom - above.top)) < tol.RULE_SLACK_POINTS


def _has_staggered_cells(levels: list[Level]) -> bool:
    """Cells of different heights may be centred, and so share no baseline."""
    return any(y_overlap(upper[0], lower[0]) > 0 for upper, lower in pairwise(levels))


def _ends_a_table(band: Box, levels: list[Level]) -> bool:
    if not levels:
        return band.bottom - band.top > tol.TALLEST_EMPTY_BAND_POINTS
    size = max(tol.SMALLEST_TYPE_POINTS, *(level[0].size for level in levels))
    return (
        _overhangs(band, levels, size)
        or _has_a_caption(levels)
        or _has_prose(band, levels)
        or _has_a_tall_blank(band, levels, size)
        or _is_a_title(band, levels, size)
        or _is_too_long_for_a_subheading(levels)
    )


def _overhangs(band: Box, levels: list[Level], size: float) -> bool:
    """A table's text keeps within its rules."""
    slack = tol.BAND_OVERHANG_EMS * size
    return any(level[0].x0 < band.x0 - slack or level[-1].x1 > band.x1 + slack for level in levels)


def _has_a_caption(levels: list[Level]) -> bool:
    return any(is_caption_or_note(text_of(level[0])) for level in levels if len(level) <= tol.MOST_CAPTION_PHRASES)


def _has_prose(band: Box, levels: list[Level]) -> bool:
    """Two full lines one after the other, or long lines among few rows. A cell's lines start further in."""
    width = band.x1 - band.x0
    margin = band.x0 + tol.DEEPEST_PROSE_INDENT_SHARE * width
    shares = [(first.x1 - first.x0) / width if not rest and first.x0 < margin else 0 for first, *rest in levels]
    if any(min(pair) > tol.FULL_WIDTH_SHARE for pair in pairwise(shares)):
        return True
    long_lines = sum(share > tol.LONG_LINE_SHARE for share in shares)
    in_columns = sum(len(level) > 1 for level in levels)
    return long_lines >= tol.LEAST_LONG_LINES and tol.ROWS_PER_LONG_LINE * long_lines > in_columns


def _has_a_tall_blank(band: Box, levels: list[Level], size: float) -> bool:
    heights = [band.top, *(level[0].baseline for level in levels), band.bottom]
    return max(lower - upper for upper, lower in pairwise(heights)) > tol.TALLEST_BLANK_EMS * size


def _is_a_title(band: Box, levels: list[Level], size: float) -> bool:
    """A bold line well under a rule names the next table; a subheading follows its rule closely."""
    if len(levels) > 1 or len(levels[0]) > 1:
        return False
    line = levels[0][0]
    return line.style.bold and line.top - band.top > tol.SPACE_OVER_A_TITLE_EMS * size


def _is_too_long_for_a_subheading(levels: list[Level]) -> bool:
    return len(levels) > tol.MOST_SUBHEADING_LINES and not _is_in_columns(levels)
