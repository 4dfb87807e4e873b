"""Reads a table where a caller says that one is. Nothing is judged: all text in the box goes into a cell."""

import math
from bisect import bisect
from collections import defaultdict
from collections.abc import Sequence

from docrelay_pdf.geometry import Box, holds, union
from docrelay_pdf.page.joining import TextJoiner
from docrelay_pdf.page.lines import ByHeight, phrases
from docrelay_pdf.page.model import Line, Sheet, Word
from docrelay_pdf.tables.cells.figure_grid import figure_grid, grid_of_amounts
from docrelay_pdf.tables.cells.grid import Grid
from docrelay_pdf.tables.cells.structure import grid_between, grid_in, table_of
from docrelay_pdf.tables.extents import figure_columns, grids
from docrelay_pdf.tables.extents.figure_columns import Body
from docrelay_pdf.tables.fragments import Fragment, fragments_of
from docrelay_pdf.tables.highlights import without_highlights
from docrelay_pdf.tables.model import Table


def outlined_table(sheet: Sheet, outline: Box, edges: Sequence[float] = ()) -> Table | None:
    """Without `edges`, the columns are found as in any table. With them, each word goes by its middle."""
    words = [word for word in sheet.words if holds(outline, word)]
    if not words:
        return None
    box, inside = union(words), phrases(words)
    drawings = without_highlights(sheet.drawings, ByHeight(inside))
    body = _statement(inside, sheet)
    grid: Grid | None
    if edges:
        box = box._replace(x0=min(box.x0, edges[0]), x1=max(box.x1, edges[-1]))
        fragments = _in_columns(words, edges)
        if body:
            grid = grid_of_amounts(box, fragments, list(edges), edges[0], drawings.horizontal)
        else:
            grid = grid_between(box, fragments, list(edges), [], [], drawings.horizontal)
    elif body:
        grid = figure_grid(box, inside, body.columns, drawings.horizontal)
    else:
        grid = grid_in(box, inside, drawings)
    return table_of(grid, inside, TextJoiner(sheet))


def _statement(inside: list[Line], sheet: Sheet) -> Body | None:
    """The longest run of rows with amounts, unless rules draw its cells."""
    bodies = filter(figure_columns.is_a_statement, figure_columns.bodies(inside, ByHeight(inside)))
    body = max(bodies, key=lambda body: len(body.rows), default=None)
    if not body or grids.draws_the_columns(body.box, body.box, body.gutters, sheet.drawings.vertical):
        return None
    return body


def _in_columns(words: list[Word], edges: Sequence[float]) -> list[Fragment]:
    """Each is trimmed to its column, so that a word which pokes over an edge merges no cells."""
    columns = defaultdict(list)
    for word in words:
        columns[bisect(edges, (word.x0 + word.x1) / 2)].append(word)
    sides = [-math.inf, *edges, math.inf]
    fragments = []
    for index, column in columns.items():
        for fragment in fragments_of(phrases(column), []):
            fragment.x0, fragment.x1 = max(fragment.x0, sides[index]), min(fragment.x1, sides[index + 1])
            fragments.append(fragment)
    return fragments
