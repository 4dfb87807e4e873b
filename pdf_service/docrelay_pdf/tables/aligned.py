"""Places where text lines up in columns with no rules to frame it."""

from docrelay_pdf.geometry import Box, union, x_overlap, y_overlap
from docrelay_pdf.layout.lines import ByHeight, rows
from docrelay_pdf.layout.model import Line
from docrelay_pdf.layout.scripts import CAPTION, MARKER, NOTE, word_count
from docrelay_pdf.tables.columns import is_number, pieces, plain

LEAST_ROWS = 3
# In font sizes.
WIDEST_ROW_GAP, WIDEST_HEADER_GAP = 2.6, 1.3
LEAST_PROSE_WORDS = 7
MOST_HEADER_LINES = 5
REACH_POINTS = 100


def candidates(phrases: list[Line], page: ByHeight, taken: list[Box]) -> list[Box]:
    runs: list[list[list[Line]]] = []
    level = rows(phrase for phrase in phrases if not phrase.words[0].askew)
    for row in level:
        if _is_running_text(row):
            continue
        for seed in _seeds(pieces(row, [])):
            run = next((run for run in reversed(runs[-6:]) if _goes_on(run, seed, page, taken)), None)
            if run:
                run.append(seed)
            else:
                runs.append([seed])
    boxes = [_with_last_lines(run, page) for run in runs if len(run) >= LEAST_ROWS]
    return [with_header(box, page, ruled=False) for box in boxes]


def _is_running_text(row: list[Line]) -> bool:
    """One phrase, or a long one in each of a page's columns. Figures alone may be cells with no wide gap."""
    return all(
        (len(row) == 1 or len(phrase.words) >= LEAST_PROSE_WORDS)
        and 2 * sum([word.text[-1].isdigit() for word in phrase.words]) < max(len(phrase.words), 4)
        for phrase in row
    )


def _seeds(row: list[Line]) -> list[list[Line]]:
    """Pieces side by side that may be a table's row. Two columns of a page are drawn apart, and are prose."""
    groups = [[row[0]]] if row else []
    for piece in row[1:]:
        left = groups[-1][-1]
        drawn_together = 0 < piece.first - left.last <= 12 or 0 < left.first - piece.last <= 3
        long = [word_count(plain(side)) >= LEAST_PROSE_WORDS for side in (left, piece)]
        if (
            (drawn_together and not all(long))
            or (not any(long) and (is_number(piece) or word_count(plain(piece)) < 3))
            or (is_number(piece) and not long[0])
        ):
            groups[-1].append(piece)
        else:
            groups.append([piece])
    return [group for group in groups if len(group) - bool(MARKER.fullmatch(plain(group[0]))) >= 2]


def _goes_on(run: list[list[Line]], seed: list[Line], page: ByHeight, taken: list[Box]) -> bool:
    recent = [piece for row in run[-3:] for piece in row]
    above, here, size = union(recent), union(seed), seed[0].size
    if x_overlap(above, here) <= 0 or here.top - above.bottom > 12 * size:
        return False
    if abs(max(piece.size for piece in run[-1]) - max(piece.size for piece in seed)) > 0.25 * size:
        return False
    gap = Box(min(above.x0, here.x0), above.bottom, max(above.x1, here.x1), here.top)
    if any(x_overlap(gap, box) > 0 and y_overlap(gap, box) > 0 for box in taken):
        return False
    between = page.across(gap, gap.top, gap.bottom)
    lowest = gap.top
    for line in sorted(between, key=lambda line: line.top):
        if line.top - lowest > WIDEST_ROW_GAP * size or CAPTION.match(plain(line)):
            return False
        lowest = max(lowest, line.bottom)
    crossing = [line for line in between if _bridges(line, seed) and _bridges(line, run[-1])]
    if here.top - lowest > WIDEST_ROW_GAP * size or len(crossing) > 1:
        return False
    if any(line.x1 - line.x0 > 0.75 * (gap.x1 - gap.x0) for line in crossing):
        return False
    clashes = sum(_bridges(piece, run[-1]) for piece in seed) + sum(_bridges(piece, seed) for piece in run[-1])
    return len(run) < 2 or 3 * clashes <= min(len(seed), len(run[-1]))


def _bridges(line: Line, row: list[Line]) -> bool:
    return len([piece for piece in row if piece.x0 < line.x1 and line.x0 < piece.x1]) > 1


def _with_last_lines(run: list[list[Line]], page: ByHeight) -> Box:
    """The last row's cells may wrap."""
    box = union(piece for row in run for piece in row)
    for row in rows(page.across(box, box.bottom, box.bottom + REACH_POINTS)):
        near = row[0].top - box.bottom < 0.45 * row[0].size and row[0].size > 0.9 * run[-1][0].size
        wraps = plain(row[0])[0].islower() or row[0].x0 > run[-1][0].x1
        if not (near and wraps) or any(_bridges(line, run[-1]) for line in row):
            break
        box = union([box, *row])
    return box


def with_header(box: Box, page: ByHeight, *, ruled: bool) -> Box:
    """Takes in the column headings just above, which are often too few on a line to show columns themselves."""
    inside = rows(page.across(box, box.top, box.bottom))
    if not inside or (ruled and not any(is_number(p) for p in inside[0]) and not _is_section_row(inside[0], box)):
        return box
    widest = max(inside, key=len)
    second_column = min((row[1].x0 for row in inside if len(row) == len(widest) > 1), default=box.x1)
    above = rows(page.across(box, box.top - REACH_POINTS, box.top))
    for row in above[: -MOST_HEADER_LINES - 1 : -1]:
        extent, size = union(row), row[0].size
        text = " ".join(map(plain, row))
        over_columns = (len(row) > 1 and row[0].x1 < second_column) or extent.x0 > (box.x0 + second_column) / 2
        if box.top - extent.bottom > WIDEST_HEADER_GAP * size or CAPTION.match(text) or NOTE.match(text):
            break
        if not over_columns or extent.x0 < box.x0 - 2 * size or extent.x1 > box.x1 + 3 * size:
            break
        if size > 1.2 * widest[0].size or (len(row) == 1 and len(row[0].words) >= LEAST_PROSE_WORDS):
            break
        box = union([box, extent])
    return box


def _is_section_row(row: list[Line], box: Box) -> bool:
    return len(row) == 1 and row[0].x0 < box.x0 + 2 * row[0].size
