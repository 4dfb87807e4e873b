"""Rows that a table's rules leave outside: over the first rule, under the last, or under a header's only rule."""

import math
from bisect import bisect
from collections.abc import Iterator

from docrelay_pdf.engines.model import Rule
from docrelay_pdf.geometry import Box, holds, union, x_overlap
from docrelay_pdf.page.lines import ByHeight
from docrelay_pdf.page.model import Line, main_style
from docrelay_pdf.tables import tolerances as tol
from docrelay_pdf.tables.fragments import (
    Fragment,
    Level,
    are_bold,
    bridges,
    columns_of,
    fragments_of,
    is_caption_or_note,
    levels_of,
    text_of,
)
from docrelay_pdf.tables.model import Table
from docrelay_pdf.tables.rules import box_of

Row = list[Fragment]  # of lines with no space between them


def extent_with_open_rows(table: Table, page: ByHeight, horizontal: list[Rule]) -> Box:
    """Takes in the row beside each outer rule, if it keeps to the table's columns."""
    bottom_rules = [rule for rule in horizontal if abs(rule.at - table.bottom) < tol.TOUCHING_POINTS]
    room = table.box
    if not bottom_rules:
        # With no rule, nothing says how wide the last column may be.
        room = room._replace(x1=room.x1 + tol.LAST_COLUMN_GROWTH_SHARE * (room.x1 - room.x0))
    size = main_style(table.words).size
    box = union([table, *_row_above(table, page, room, size)])
    below = _rows_of(page.across(box, box.bottom, box.bottom + tol.TALLEST_OPEN_ROW_POINTS))
    if not below or union(below[0]).top - box.bottom > tol.WIDEST_HEADER_GAP_EMS * size:
        return box
    if not _ends_in_shading(bottom_rules):
        return union([box, *below[0]]) if _is_a_row(below[0], table, room, size, table.column_count) else box
    for row in below[:2]:  # a section's title may come before the next row
        if _is_a_row(row, table, room, size, table.column_count // 2):
            return union([box, *_body_under(box, row, page)])
    return box


def _ends_in_shading(bottom_rules: list[Rule]) -> bool:
    """A drawn rule closes a table, but many plain rows may follow a shaded one."""
    return bool(bottom_rules) and not any(rule.drawn for rule in bottom_rules)


def _row_above(table: Table, page: ByHeight, room: Box, size: float) -> Row:
    rows = _rows_of(page.across(table, table.top - tol.TALLEST_OPEN_ROW_POINTS, table.top))
    if not rows or table.top - union(rows[-1]).bottom >= tol.WIDEST_HEADER_GAP_EMS * size:
        return []
    if _may_open_with_a_lower_tier(table):
        least_columns = tol.LEAST_TIER_COLUMNS
    elif _has_a_bold_header(table):
        return []
    else:
        least_columns = table.column_count - 1
    return rows[-1] if _is_a_row(rows[-1], table, room, size, least_columns) else []


def _may_open_with_a_lower_tier(table: Table) -> bool:
    """With nothing over the first column, the first row may be only the lower part of a header."""
    return not table.cells[0].text and table.column_count >= tol.LEAST_COLUMNS_WITH_SPANS


def _has_a_bold_header(table: Table) -> bool:
    first_baseline = min(word.baseline for word in table.words)
    return all(word.style.bold for word in table.words if word.top < first_baseline)


def _is_a_row(row: Row, table: Table, room: Box, size: float, least_columns: int) -> bool:
    spans = {_columns_met(fragment, table) for fragment in row}
    filled = {column for span in spans for column in span}
    if len(spans) == 1 or len(filled) < least_columns:
        return False
    if table.column_count < tol.LEAST_COLUMNS_WITH_SPANS and any(first != last for first, last in spans):
        return False
    return all(_may_be_a_cell(fragment, room, size) for fragment in row)


def _columns_met(fragment: Fragment, table: Table) -> tuple[int, int]:
    """An edge lies midway in white space, so a long text may cross it and reach nothing."""
    first, last = columns_of(fragment, table.edges)
    if first == last:
        return first, last
    met = {bisect(table.edges, word.x0) for word in table.words if x_overlap(word, fragment) > 0}
    return (min(met), max(met)) if met else (first, last)


def under_headers(horizontal: list[Rule], page: ByHeight, taken: list[Box]) -> Iterator[Box]:
    """Column headings on a rule or a band of colour, with the lines below that keep to their columns."""
    tried: list[Box] = []
    for rule in horizontal:
        if rule.end - rule.start < tol.SHORTEST_HEADER_RULE_POINTS:
            continue
        line = box_of(rule)
        near = page.across(line, rule.at - tol.TALLEST_HEADER_POINTS, rule.at)
        if len(near) < 2 or any(holds(box, line, tol.TOUCHING_POINTS) for box in (*taken, *tried)):
            continue
        rows = _rows_of(near)
        if not rows or not _is_a_header(rows[-1], rule):
            continue
        header = rows[-1]
        headings = _fullest_level(header)
        body = _body_under(line, headings, page)
        is_plainer = not are_bold(body[: len(headings)])
        if is_plainer and union(body).top - rule.at < tol.WIDEST_HEADER_GAP_EMS * header[0].size:
            tried.append(union([line, *header, *body]))
            yield tried[-1]


def _is_a_header(row: Row, rule: Rule) -> bool:
    """Short texts side by side, close over the rule. Two are enough where they stand out."""
    size = row[0].size
    stands_out = not rule.drawn or are_bold(row)
    if len(_fullest_level(row)) < (2 if stands_out else tol.LEAST_PLAIN_HEADINGS):
        return False
    if rule.at - union(row).bottom > tol.WIDEST_HEADER_GAP_EMS * size:
        return False
    room = box_of(rule)
    return all(len(heading.words) < tol.LEAST_PROSE_WORDS and _may_be_a_cell(heading, room, size) for heading in row)


def _fullest_level(row: Row) -> Level:
    return max(levels_of(row), key=len)


def _body_under(box: Box, model: Row, page: ByHeight) -> list[Fragment]:
    """The lines under the box, as far as they run under no two cells of the model row."""
    cells = _fullest_level(model)
    size = model[0].size
    body: list[Fragment] = []
    lowest = box.bottom
    for row in _rows_of(page.across(box, box.bottom, math.inf)):
        extent = union(row)
        if extent.top - lowest > tol.WIDEST_ROW_GAP_EMS * size:
            break
        if any(bridges(fragment, cells) or not _may_be_a_cell(fragment, box, size) for fragment in row):
            break
        body += row
        lowest = extent.bottom
    return body


def _rows_of(phrases: list[Line]) -> list[Row]:
    rows: list[Row] = []
    lowest = -math.inf
    for level in levels_of(fragments_of(phrases, [])):
        if level[0].top - lowest > tol.WIDEST_WRAP_GAP_EMS * level[0].size:
            rows.append([])
        rows[-1] += level
        lowest = max(fragment.bottom for fragment in level)
    return rows


def _may_be_a_cell(fragment: Fragment, room: Box, size: float) -> bool:
    inside = room.x0 - tol.TOUCHING_POINTS < fragment.x0 and fragment.x1 < room.x1 + tol.RIGHT_OVERHANG_EMS * size
    same_size = abs(fragment.size - size) < tol.SAME_SIZE_SHARE * size
    return inside and same_size and not is_caption_or_note(text_of(fragment))
