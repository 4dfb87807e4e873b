"""Column headings that stand just over the extent at first found for a table."""

from docrelay_pdf.geometry import Box, holds, union, x_overlap
from docrelay_pdf.page.lines import ByHeight
from docrelay_pdf.page.model import Line
from docrelay_pdf.page.scripts import CAPTION
from docrelay_pdf.tables import tolerances as tol
from docrelay_pdf.tables.fragments import Level, are_bold, columns_of, is_caption_or_note, is_number, levels_of, text_of
from docrelay_pdf.tables.model import Table


def over_a_grid(table: Table, page: ByHeight, grids: list[Box]) -> list[Line]:
    """Headings outside a grid's rules: one to a column, or a few in bold."""
    near = [
        phrase
        for phrase in page.near(table.top)
        if 0 < table.top - phrase.baseline < tol.FARTHEST_HEADING_EMS * phrase.size and x_overlap(table, phrase) > 0
    ]
    if len(near) < 2 or any(CAPTION.match(text_of(phrase)) for phrase in near):
        return []
    if _is_in_another_grid(near[0], table, grids):
        return []
    return near if _head_each_column(near, table) or _are_bold_headings(near, table) else []


def _is_in_another_grid(phrase: Line, table: Table, grids: list[Box]) -> bool:
    return any(holds(grid, phrase) and not holds(grid, table) for grid in grids)


def _head_each_column(phrases: list[Line], table: Table) -> bool:
    """The column of row labels may go without."""
    spans = {columns_of(phrase, table.edges) for phrase in phrases}
    return len(spans) >= max(2, table.column_count - 1) and all(first == last for first, last in spans)


def _are_bold_headings(phrases: list[Line], table: Table) -> bool:
    spans = {columns_of(phrase, table.edges) for phrase in phrases}
    short = all(len(phrase.words) < tol.LONG_LABEL_WORDS for phrase in phrases)
    return short and are_bold(phrases) and len(spans) == len(phrases) and len(levels_of(phrases)) == 1


def opens_with_header(box: Box, page: ByHeight) -> bool:
    """Its first line is neither a row with numbers nor the title of a section."""
    levels = levels_of(page.across(box, box.top, box.bottom))
    if not levels:
        return True
    first = levels[0]
    is_section_title = len(first) == 1 and first[0].x0 < box.x0 + tol.SECTION_INDENT_EMS * first[0].size
    return not (is_section_title or any(map(is_number, first)))


def with_header(box: Box, page: ByHeight) -> Box:
    """Takes in the headings above, which are often too few on a line to show columns themselves."""
    inside = levels_of(page.across(box, box.top, box.bottom))
    if not inside:
        return box
    fullest = max(inside, key=len)
    second_column = min((level[1].x0 for level in inside if len(level) == len(fullest) > 1), default=box.x1)
    above = levels_of(page.across(box, box.top - tol.TEXT_REACH_POINTS, box.top))
    for level in reversed(above[-tol.MOST_HEADER_LINES :]):
        if not _stands_over_the_columns(level, box, second_column) or _is_a_title(level, fullest[0].size):
            break
        box = union([box, *level])
    return box


def _stands_over_the_columns(level: Level, box: Box, second_column: float) -> bool:
    extent = union(level)
    size = level[0].size
    if box.top - extent.bottom > tol.WIDEST_HEADER_GAP_EMS * size:
        return False
    if extent.x0 < box.x0 - tol.LEFT_OVERHANG_EMS * size or extent.x1 > box.x1 + tol.RIGHT_OVERHANG_EMS * size:
        return False
    heads_the_labels = len(level) > 1 and level[0].x1 < second_column
    return heads_the_labels or extent.x0 > (box.x0 + second_column) / 2


def _is_a_title(level: Level, table_size: float) -> bool:
    is_larger = level[0].size > tol.LARGEST_HEADING_RATIO * table_size
    is_a_sentence = len(level) == 1 and len(level[0].words) >= tol.LEAST_PROSE_WORDS
    return is_larger or is_a_sentence or is_caption_or_note(" ".join(map(text_of, level)))
