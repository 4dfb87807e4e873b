"""The rows and columns of a table of amounts, from its text. Rules and shading only help with wrapped lines."""

from itertools import pairwise
from statistics import median

from docrelay_pdf.engines.model import Rule
from docrelay_pdf.geometry import Box, union
from docrelay_pdf.page.lines import ByHeight, merged
from docrelay_pdf.page.model import Line
from docrelay_pdf.tables import tolerances as tol
from docrelay_pdf.tables.cells import header
from docrelay_pdf.tables.cells.columns import gutters
from docrelay_pdf.tables.cells.figure_rows import FigureRows
from docrelay_pdf.tables.cells.grid import Grid
from docrelay_pdf.tables.cells.structure import placed_rows, row_rules, with_header
from docrelay_pdf.tables.cells.text_lines import text_lines
from docrelay_pdf.tables.fragments import Fragment, fragments_of, is_amount, levels_of
from docrelay_pdf.tables.rules import is_side_ruled


def figure_grid(box: Box, phrases: list[Line], amounts: list[Box], horizontal: list[Rule]) -> Grid | None:
    """`amounts` are the columns that hold them."""
    fragments = [part for fragment in fragments_of(phrases, []) for part in _cut_at_columns(fragment, amounts)]
    fragments = _with_marks_attached(fragments)
    edges = _edges(fragments, amounts)
    return grid_of_amounts(box, fragments, edges, amounts[0].x0, horizontal) if edges else None


def grid_of_amounts(
    box: Box, fragments: list[Fragment], edges: list[float], labels_limit: float, horizontal: list[Rule]
) -> Grid:
    rules = row_rules(box, horizontal, ByHeight(fragments), edges)
    cuts = [rule for rule in rules if is_side_ruled([rule], rule.at, box.x0, edges[0])]
    lines = text_lines(fragments, edges)
    count = header.lines_over_amounts(lines, cuts)
    body = FigureRows(lines[count:], [cut.at for cut in cuts], labels_limit).rows()
    head = [fragment for line in lines[:count] for fragment in line.fragments]
    rows = placed_rows(body, union(head).bottom if head else box.top, box.bottom)
    rows[0].opens_band = False
    return with_header(Grid(box, edges, set(), rows, 0, rules, []), head, horizontal)


def _cut_at_columns(fragment: Fragment, amounts: list[Box]) -> list[Fragment]:
    """An amount that ends flush with its column is a cell, however closely it follows a label or another amount."""
    words = fragment.words
    if len(words) == 1 or not is_amount(words[-1]):
        return [fragment]
    column = next((one for one in amounts if abs(one.x1 - fragment.x1) < tol.FLUSH_AMOUNT_EMS * fragment.size), None)
    if not column:
        return [fragment]
    start = next((index for index, word in enumerate(words) if word.x0 > column.x0 - tol.FLUSH_POINTS), 0)
    if not start or not is_amount(amount := Line(words[start:])):
        return [fragment]
    rest = Line(words[:start])
    is_spaced = amount.x0 - rest.x1 > tol.WIDEST_NUMBER_GAP_EMS * fragment.size
    return [*_cut_at_columns(rest, amounts), amount] if is_spaced or is_amount(rest) else [fragment]


def _with_marks_attached(fragments: list[Fragment]) -> list[Fragment]:
    """A raised mark may stand well off the line of the text that it follows."""
    largest = tol.SMALLEST_WRAP_RATIO * median(fragment.size for fragment in fragments)
    marks = [fragment for fragment in fragments if fragment.size < largest and len(fragment.words) == 1]
    hosts = ByHeight(fragment for fragment in fragments if fragment.size >= largest) if marks else ByHeight([])
    parts = {fragment: [fragment] for fragment in fragments}
    for mark in marks:
        if host := next((fragment for fragment in hosts.near(mark.bottom) if _is_raised_after(mark, fragment)), None):
            parts[host] += parts.pop(mark)
    return [merged(group) if len(group) > 1 else group[0] for group in parts.values()]


def _is_raised_after(mark: Fragment, host: Fragment) -> bool:
    is_raised = host.top < mark.baseline < host.baseline - tol.LEAST_MARK_RISE_EMS * host.size
    return is_raised and abs(mark.x0 - host.x1) < tol.WIDEST_SUFFIX_GAP_EMS * host.size


def _edges(fragments: list[Fragment], amounts: list[Box]) -> list[float]:
    """The gutters, with one before each column of amounts, however few rows fill it or many labels cross it."""
    edges = gutters(levels_of(fragments), [])
    edges = [edge for edge in edges if not any(column.x0 < edge < column.x1 for column in amounts)]
    for left, right in pairwise(amounts):
        if not any(left.x1 <= edge <= right.x0 for edge in edges):
            edges.append((left.x1 + right.x0) / 2)
    first = amounts[0].x0
    if all(edge > first for edge in edges) and any(fragment.x1 < first for fragment in fragments):
        edges.append(first - tol.NARROWEST_GUTTER_POINTS)
    return sorted(edges)
