"""Whether cells make a table. The less that rules speak for one, the more its text must."""

from itertools import pairwise
from statistics import median

from docrelay_pdf.engines.model import Drawings, Rule
from docrelay_pdf.geometry import Frame, area, x_overlap, y_overlap
from docrelay_pdf.page.scripts import NUMBER, word_count
from docrelay_pdf.tables import lookalikes
from docrelay_pdf.tables import tolerances as tol
from docrelay_pdf.tables.charts import large_shapes
from docrelay_pdf.tables.model import Table
from docrelay_pdf.tables.rules import heights_across


def fills_a_grid(table: Table, page: Frame) -> bool:
    if table.row_count == 1 or _is_a_narrow_strip(table):
        return False
    if table.column_count == 1:
        return _is_a_column_of_entries(table)
    if not table.full_rows or _parts_the_page(table, page):
        return False
    return _heads_every_column(table) or (table.full_rows > 1 and table.filled_share > tol.FILLED_IN_A_GRID_SHARE)


def _is_a_narrow_strip(table: Table) -> bool:
    """Such as a chart's legend."""
    return table.x1 - table.x0 < min(tol.NARROWEST_TABLE_POINTS, table.bottom - table.top)


def _is_a_column_of_entries(table: Table) -> bool:
    brief = all(len(text) < tol.LONG_CELL_CHARACTERS for text in table.texts)
    return brief and table.row_count >= tol.LEAST_ROWS_OF_ONE_COLUMN and table.filled_share > tol.WELL_FILLED_SHARE


def _parts_the_page(table: Table, page: Frame) -> bool:
    """Rules that part a page's columns and stories make a grid too."""
    fills_the_page = area(table) > tol.WHOLE_PAGE_SHARE * page.width * page.height
    return fills_the_page and len(table.texts) <= tol.MOST_PAGE_SECTIONS


def _heads_every_column(table: Table) -> bool:
    """The column of row labels may go without."""
    return all(cell.text for cell in table.cells if cell.row == 0 and cell.column)


def fits_its_rules(table: Table) -> bool:
    if table.full_rows < 2 or table.filled_share < tol.FILLED_BETWEEN_RULES_SHARE:
        return False
    return not (
        lookalikes.is_contents(table)
        or lookalikes.is_list(table)
        or lookalikes.is_formula(table)
        or lookalikes.is_prose(table)
        or lookalikes.is_justified_text(table)
    )


def fits_its_header(table: Table, horizontal: list[Rule]) -> bool:
    """A title and a date over short lines look like a worksheet of two columns, but for its rules."""
    if fits_its_rules(table):
        return True
    return is_worksheet(table, horizontal) and (table.column_count > 2 or all(_ruled_rows(table, horizontal)))


def is_worksheet(table: Table, horizontal: list[Rule]) -> bool:
    """Headings over short labels, with the rest left to fill in."""
    if table.column_count == 1 or table.filled_share >= tol.MOST_FILLED_WORKSHEET_SHARE:
        return False
    header = [cell for cell in table.cells if cell.row == 0]
    headings = [cell.text for cell in (header[1:] if table.column_count > 2 else header)]
    if len(headings) < 2 or not all(headings) or not _is_set_as_a_table(table, horizontal):
        return False
    labels = [cell.text for cell in table.cells if cell.row and cell.column == 0 and cell.text]
    return len(labels) >= tol.LEAST_WORKSHEET_LABELS and median(map(word_count, labels)) < tol.LONG_LABEL_WORDS


def _is_set_as_a_table(table: Table, horizontal: list[Rule]) -> bool:
    """Its header is bold or has many headings, or all its rows are ruled."""
    return _opens_in_bold(table) or table.column_count > tol.LEAST_PLAIN_HEADINGS or all(_ruled_rows(table, horizontal))


def _opens_in_bold(table: Table) -> bool:
    return min(table.words, key=lambda word: word.top).style.bold


def is_ruled_in_rows(table: Table, horizontal: list[Rule]) -> bool:
    """Rules under every row, or under a bold header, make a table even of sentences and formulas."""
    if table.full_rows < tol.LEAST_FULL_ROWS or table.filled_share <= tol.WELL_FILLED_SHARE:
        return False
    if lookalikes.is_contents(table) or lookalikes.is_list(table):
        return False
    if median(bottom - top for top, bottom in pairwise([table.top, *table.row_bottoms])) >= tol.TALLEST_ROW_POINTS:
        return False
    ruled = _ruled_rows(table, horizontal)
    return all(ruled) or (ruled[0] and _opens_in_bold(table))


def _ruled_rows(table: Table, horizontal: list[Rule]) -> list[bool]:
    """Whether each row but the last has a rule, or the edge of a shade, under it."""
    heights = heights_across(table, horizontal, tol.FULL_WIDTH_SHARE)
    return [any(abs(at - bottom) < tol.RULE_SLACK_POINTS for at in heights) for bottom in table.row_bottoms[:-1]]


def stands_without_rules(table: Table, drawings: Drawings) -> bool:
    if table.full_rows < tol.LEAST_FULL_ROWS or table.filled_share < tol.FILLED_WITHOUT_RULES_SHARE:
        return False
    if not fits_its_rules(table) or _labels_artwork(table, drawings):
        return False
    has_many_rows = table.full_rows >= tol.LEAST_FULL_ROWS_OF_TEXT
    if table.column_count > 2:
        return has_many_rows or _has_short_cells(table) or _has_numbers_for_values(table)
    return _has_numbers_for_values(table) or (has_many_rows and _has_short_cells(table))


def has_columns_of_amounts(table: Table, drawings: Drawings) -> bool:
    """Three rows of them make a table. Fewer need a header."""
    if table.full_rows < tol.LEAST_FULL_ROWS and not _heads_its_amounts(table):
        return False
    if lookalikes.is_contents(table) or lookalikes.is_list(table) or lookalikes.is_formula(table):
        return False
    return not _labels_artwork(table, drawings)


def _heads_its_amounts(table: Table) -> bool:
    return table.header_rows > 0 and table.column_count > 2 and _heads_every_column(table)


def _labels_artwork(table: Table, drawings: Drawings) -> bool:
    """The labels of a diagram line up by chance, and leave gaps. A much larger picture is only a backdrop."""
    if table.filled_share >= tol.FILLED_OVER_ARTWORK_SHARE:
        return False
    return any(
        min(x_overlap(shape, table), y_overlap(shape, table)) > tol.ARTWORK_OVERLAP_POINTS
        for shape in large_shapes([*drawings.curves, *drawings.pictures])
        if area(shape) < tol.BACKDROP_RATIO * area(table)
    )


def _has_short_cells(table: Table) -> bool:
    return median(map(word_count, table.texts)) <= tol.MOST_SHORT_CELL_WORDS


def _has_numbers_for_values(table: Table) -> bool:
    values = [cell.text for cell in table.cells if cell.column and cell.text]
    least = tol.SOME_NUMBER_VALUES_SHARE if table.column_count > 2 else tol.NUMBER_VALUES_SHARE
    return lookalikes.matching_share(values, NUMBER) >= least
