"""Adds a batch's new columns, and shares each table's width out again.

A column whose deletion is tracked keeps its place in the grid until that is accepted. The other cells ask for their new
widths at once, since Word does not widen them when it accepts.
"""

from collections.abc import Iterator
from functools import partial

from docrelay_docx.building import fitting
from docrelay_docx.building.properties import put_property
from docrelay_docx.building.tables import CELL_PADDING_TWIPS
from docrelay_docx.building.widths import grid
from docrelay_docx.building.widths.grid import Grid, Row
from docrelay_docx.building.widths.tables import TableFitter
from docrelay_docx.editing.batch import Batch, ColumnPlan, NewColumn
from docrelay_docx.editing.tables.new_cells import cell_like
from docrelay_docx.editing.tracking.tracker import changing
from docrelay_docx.wordml import tables
from docrelay_docx.wordml.elements import Element, W, child, discard, duplicate, ensure, integer, parent_of
from docrelay_docx.wordml.measures import twips
from docrelay_runtime.warning_codes import WarningCode


def cell_before(layout: Grid, row: Row, edge: int) -> Element | None:
    """The cell that a new column at this edge follows. None where the row gets no cell, as under a title across all."""
    is_title = len(row.widths) == 1 and row.edges == [0, layout.width]
    if is_title and any(len(other.widths) > 1 for other in layout.rows):
        return None
    return row.cell_ending_at(edge)


def is_inside_merge(row: Row, before: Element) -> bool:
    """Whether the cell after this one is merged into it, in the old way that leaves both in the row."""
    cells = list(row.widths)
    return any(tables.continues(cell, W.hMerge) for cell in cells[cells.index(before) + 1 :][:1])


def reshape(batch: Batch, table: Element, plan: ColumnPlan) -> None:
    """Call it once the batch's new rows are in place. The cells to delete are left for `Removal`."""
    layout = Grid(table)
    extents = layout.extents()
    for cell, extent in extents.items():
        if extent.lies_in(plan.deleted) and cell not in batch.deleted_cells:  # in a new row
            batch.delete_cell(cell)
    going = {cell for cell in extents if cell in batch.deleted_cells or child(cell, W.tcPr, W.cellDel) is not None}
    old_widths = {cell: extent.width for cell, extent in extents.items()}
    new_cells = _add_columns(batch, table, layout, plan) if plan.added else {}
    old_widths |= {cell: old_widths[model] for cell, model in new_cells.items()}
    if new_cells and not going:
        _spare_words(batch, table, plan.index)
    final = Grid(table)
    if going:
        final.close(going)
    for cell, extent in final.extents().items():
        with changing(None if cell in new_cells else batch.tracker, cell, W.tcPr) as properties:
            _scale(child(properties, W.tcW), extent.width / old_widths[cell])
    if batch.tracker:
        for cell in new_cells:
            batch.tracker.mark_whole(cell, W.ins)


def _add_columns(batch: Batch, table: Element, layout: Grid, plan: ColumnPlan) -> dict[Element, Element]:
    """Returns each new cell with its model. From the far side, so that none moves the edges of those still to come."""
    old_columns = list(map(duplicate, fitting.grid_columns(table)))
    usual_width = layout.width // max(len(row.widths) for row in layout.rows)
    columns = sorted(plan.added, key=lambda column: column.beside.end)[::-1]
    models = [[cell_before(layout, row, column.beside.end) for row in layout.rows] for column in columns]
    new_cells: dict[Element, Element] = {}
    grown = layout.width
    for column, own_models in zip(columns, models, strict=True):
        width = min(column.beside.width, usual_width)
        new_cells.update(_add_cells(batch, zip(layout.rows, own_models, strict=True), column, width))
        grown += width
    layout.stretch(grown, layout.width)
    layout.write(partial(changing, batch.tracker))
    if batch.tracker:
        batch.tracker.record_grid(table, old_columns)
    return new_cells


def _add_cells(
    batch: Batch, rows: Iterator[tuple[Row, Element | None]], column: NewColumn, width: int
) -> Iterator[tuple[Element, Element]]:
    for row, model in rows:
        if model is None:
            row.widen(column.beside.end, width)
            continue
        cell = cell_like(batch.document, model, column.texts.get(row.element, ""))
        discard(child(cell, W.tcPr), W.gridSpan, W.hMerge, W.cnfStyle)
        if is_inside_merge(row, model):
            put_property(ensure(cell, W.tcPr), W.hMerge)
        _outside_controls(model).addnext(cell)
        row.add(model, cell, width)
        yield cell, model


def _outside_controls(cell: Element) -> Element:
    while (holder := parent_of(cell)).tag != W.tr and next(cell.itersiblings(W.tc, W.sdt), None) is None:
        cell = holder
    return cell


def _spare_words(batch: Batch, table: Element, index: int) -> None:
    """Columns that would break a word take room from those that can spare it."""
    if fitting.table_width(table) < CELL_PADDING_TWIPS * len(fitting.grid_columns(table)):
        return  # a placeholder of a grid, which Word lays out from the content
    if widths := batch.document.once(TableFitter).unbroken_widths(table):
        grid.set_columns(table, widths)
    else:
        message = "At the table's width, words or numbers may now break over lines. format can set a smaller size_pt."
        batch.warn(WarningCode.TABLE_TOO_WIDE, message, index)


def _scale(width: Element | None, factor: float) -> None:
    """A length, or a share of the table in fiftieths of a percent or as "25%"."""
    if width is None or factor == 1 or width.get(W.type, "dxa") not in ("dxa", "pct"):
        return
    text = width.get(W.w, "")
    if text.endswith("%") and (percent := integer(text[:-1].partition(".")[0])):
        width.set(W.w, f"{round(percent * factor)}%")
    elif length := twips(width, "w"):
        width.set(W.w, str(round(length * factor)))
