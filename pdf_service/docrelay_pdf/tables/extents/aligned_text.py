"""Places where text lines up in columns with no rules to frame it. A run is the rows gathered so far."""

from docrelay_pdf.geometry import Box, union, x_overlap, y_overlap
from docrelay_pdf.page.lines import ByHeight
from docrelay_pdf.page.model import Line
from docrelay_pdf.page.scripts import CAPTION, MARKER, word_count
from docrelay_pdf.tables import tolerances as tol
from docrelay_pdf.tables.fragments import Fragment, Level, bridges, fragments_of, is_number, levels_of, text_of


def extents(phrases: list[Line], page: ByHeight, taken: list[Box]) -> list[Box]:
    runs: list[list[Level]] = []
    for level in levels_of(phrase for phrase in phrases if not phrase.words[0].askew):
        if _is_running_text(level):
            continue
        for row in _possible_rows(fragments_of(level, [])):
            open_runs = reversed(runs[-tol.MOST_OPEN_RUNS :])
            if run := next((run for run in open_runs if _continues(run, row, page, taken)), None):
                run.append(row)
            else:
                runs.append([row])
    return [_extent_of(run, page) for run in runs if len(run) >= tol.LEAST_ALIGNED_ROWS]


def _is_running_text(level: Level) -> bool:
    """One phrase, or a long one in each of a page's columns."""
    if len(level) > 1 and any(len(phrase.words) < tol.LEAST_PROSE_WORDS for phrase in level):
        return False
    return not any(map(_is_mostly_numbers, level))


def _is_mostly_numbers(phrase: Line) -> bool:
    """Numbers may be cells with no wide gap between them."""
    numbers = len([word for word in phrase.words if word.text[-1].isdigit()])
    return numbers >= tol.LEAST_NUMBERS_IN_A_ROW and 2 * numbers >= len(phrase.words)


def _possible_rows(fragments: list[Fragment]) -> list[Level]:
    groups: list[Level] = []
    for fragment in fragments:
        if groups and _may_share_a_row(groups[-1][-1], fragment):
            groups[-1].append(fragment)
        else:
            groups.append([fragment])
    return [group for group in groups if len(group) > 1 and not _is_a_list_item(group)]


def _may_share_a_row(left: Fragment, right: Fragment) -> bool:
    """A row's cells are drawn together, or are short. Two columns of a page are drawn apart, and are prose."""
    counts = word_count(text_of(left)), word_count(text_of(right))
    if 0 < right.first - left.last <= tol.MOST_WORDS_DRAWN_BETWEEN:
        return min(counts) < tol.LEAST_PROSE_WORDS
    return max(counts) < tol.LEAST_PROSE_WORDS and (counts[1] <= tol.MOST_VALUE_WORDS or is_number(right))


def _is_a_list_item(group: Level) -> bool:
    return len(group) == 2 and bool(MARKER.fullmatch(text_of(group[0])))


def _continues(run: list[Level], row: Level, page: ByHeight, taken: list[Box]) -> bool:
    above = union(fragment for level in run[-tol.RECENT_ROWS :] for fragment in level)
    here = union(row)
    size = row[0].size
    if x_overlap(above, here) <= 0 or here.top - above.bottom > tol.FARTHEST_ROW_EMS * size:
        return False
    gap = Box(min(above.x0, here.x0), above.bottom, max(above.x1, here.x1), here.top)
    if _changes_size(run[-1], row) or any(min(x_overlap(gap, box), y_overlap(gap, box)) > 0 for box in taken):
        return False
    between = page.across(gap, gap.top, gap.bottom)
    if _has_a_wide_space(gap, between, size) or any(CAPTION.match(text_of(line)) for line in between):
        return False
    if _has_a_paragraph(gap, between, run[-1], row):
        return False
    # The first row may be headings that span columns.
    return len(run) == 1 or _keeps_the_columns(run[-1], row)


def _changes_size(upper: Level, lower: Level) -> bool:
    change = max(fragment.size for fragment in upper) - max(fragment.size for fragment in lower)
    return abs(change) > tol.SAME_SIZE_SHARE * lower[0].size


def _has_a_wide_space(gap: Box, between: list[Line], size: float) -> bool:
    """Wrapped cells and subheadings may fill the gap between two rows, but white space may not."""
    widest = tol.WIDEST_ROW_GAP_EMS * size
    lowest = gap.top
    for line in sorted(between, key=lambda line: line.top):
        if line.top - lowest > widest:
            return True
        lowest = max(lowest, line.bottom)
    return gap.bottom - lowest > widest


def _has_a_paragraph(gap: Box, between: list[Line], upper: Level, lower: Level) -> bool:
    """One short line across the columns is a subheading; more is text between two tables."""
    crossing = [line for line in between if bridges(line, lower) and bridges(line, upper)]
    widest = tol.PARAGRAPH_WIDTH_SHARE * (gap.x1 - gap.x0)
    return len(crossing) > 1 or any(line.x1 - line.x0 > widest for line in crossing)


def _keeps_the_columns(upper: Level, lower: Level) -> bool:
    clashes = sum(bridges(fragment, upper) for fragment in lower) + sum(bridges(fragment, lower) for fragment in upper)
    return tol.CELLS_PER_CLASH * clashes <= min(len(upper), len(lower))


def _extent_of(run: list[Level], page: ByHeight) -> Box:
    box = union(fragment for level in run for fragment in level)
    for level in levels_of(page.across(box, box.bottom, box.bottom + tol.TEXT_REACH_POINTS)):
        if not _wraps_the_last_row(level, run[-1], box.bottom):
            break
        box = union([box, *level])
    return box


def _wraps_the_last_row(level: Level, last_row: Level, bottom: float) -> bool:
    first = level[0]
    if first.top - bottom >= tol.WIDEST_WRAP_GAP_EMS * first.size:
        return False
    if first.size <= tol.SMALLEST_WRAP_RATIO * last_row[0].size:
        return False
    carries_on = text_of(first)[0].islower() or first.x0 > last_row[0].x1
    return carries_on and not any(bridges(line, last_row) for line in level)
