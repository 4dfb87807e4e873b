"""insert_column_after and delete_column."""

from docrelay.errors import Code, DocrelayError, invalid
from docrelay.v1 import docx_edit_pb2 as pb
from docrelay_docx.building import runs
from docrelay_docx.building.tables import check_column_count
from docrelay_docx.building.widths.grid import Extent, Grid, Row
from docrelay_docx.editing.batch import Batch, ColumnPlan, NewColumn
from docrelay_docx.editing.tables import columns
from docrelay_docx.operations.handlers import rows
from docrelay_docx.wordml import tables
from docrelay_docx.wordml.document import Paragraph
from docrelay_docx.wordml.elements import Element, W, child
from docrelay_docx.wordml.review.revisions import author_of
from docrelay_runtime.warning_codes import WarningCode

# Rejecting one of these puts back widths and spans that would no longer add up.
SHAPE_CHANGES = W.all("cellIns cellDel cellMerge tcPrChange tblGridChange")


def insert_column_after(batch: Batch, edit: pb.InsertColumnAfter, result: pb.OperationResult) -> None:
    paragraph = batch.document.paragraph(edit.index)
    texts = [runs.writable(text, f"cells[{position}]") for position, text in enumerate(edit.cells)]
    for cell in rows.holders_of(paragraph, W.tc):
        table = _table_of(batch, cell, edit.index)
        layout = Grid(table)
        if all(row.element in batch.deleted_rows for row in layout.rows):
            raise invalid(f"Another operation deletes the whole table of paragraph {edit.index}. Keep one of the two.")
        beside = layout.extents()[cell]
        plan = batch.columns.setdefault(table, ColumnPlan(edit.index))
        check_column_count(max(len(row.widths) for row in layout.rows) + len(plan.added) + 1)
        merged = [not _takes_text(layout, row, beside.end) for row in layout.rows]
        own_texts = rows.text_for_each_cell(batch, texts, merged, edit.index, "column")
        by_row = dict(zip((row.element for row in layout.rows), own_texts, strict=True))
        if any(text and row in batch.deleted_rows for row, text in by_row.items()):
            raise invalid('cells has a text for a row that another operation deletes. Give "" for that row.')
        plan.added.append(NewColumn(beside, by_row))
    result.count = 1
    result.changes.add(index=edit.index, after=" | ".join(texts))


def _takes_text(layout: Grid, row: Row, edge: int) -> bool:
    before = columns.cell_before(layout, row, edge)
    is_going = child(row.element, W.trPr, W.del_) is not None
    return before is not None and not is_going and not columns.is_inside_merge(row, before)


def delete_column(batch: Batch, edit: pb.DeleteColumn, result: pb.OperationResult) -> None:
    paragraph = batch.document.paragraph(edit.index)
    cells = rows.holders_of(paragraph, W.tc)
    result.count = 1
    if child(cells[0], W.tcPr, W.cellDel) is not None and batch.tracking:
        batch.warn(WarningCode.ALREADY_DELETED, "The deletion of its column was already pending.", edit.index)
        return
    going, *_ = [_plan_deletion(batch, cell, edit.index) for cell in cells]
    result.changes.add(index=edit.index, before=" | ".join(map(rows.text_of, going)))


def _plan_deletion(batch: Batch, cell: Element, index: int) -> list[Element]:
    """Returns the cells that go."""
    table = _table_of(batch, cell, index)
    layout = Grid(table)
    extents = layout.extents()
    going = [other for other, extent in extents.items() if extent.lies_in([extents[cell]])]
    if len(going) == len(extents) and any(len(row.widths) > 1 for row in layout.rows):
        raise invalid(f"The cell of paragraph {index} spans the whole table. Give a paragraph in one of its columns.")
    plan = batch.columns.setdefault(table, ColumnPlan(index))
    plan.deleted.append(extents[cell])
    for row in layout.rows:
        _delete_in_row(batch, row, plan.deleted)
    return going


def _delete_in_row(batch: Batch, row: Row, deleted: list[Extent]) -> None:
    """A row goes with its last cell."""
    going = [cell for cell, extent in row.extents() if extent.lies_in(deleted)]
    if all(cell in going or child(cell, W.tcPr, W.cellDel) is not None for cell in row.widths):
        batch.delete_row(row.element, _paragraphs_in(batch, row.element))
        return
    for cell in going:
        if columns.is_inside_merge(row, cell) and not tables.continues(cell, W.hMerge):
            message = "The column starts a cell that is merged in an old way (hMerge), and whose text would be lost."
            raise DocrelayError(Code.UNSUPPORTED_EDIT, f"{message} Save the file in Word first.")
        batch.delete_cell(cell, _paragraphs_in(batch, cell))


def _paragraphs_in(batch: Batch, holder: Element) -> list[Paragraph]:
    return list(filter(None, map(batch.document.by_element.get, holder.iter(W.p))))


def _table_of(batch: Batch, cell: Element, index: int) -> Element:
    """Refuses a table whose shape has changes pending, unless these become part of them."""
    table = next(cell.iterancestors(W.tbl))
    marks = [mark for mark in table.iter(*SHAPE_CHANGES) if next(mark.iterancestors(W.tbl)) is table]
    authors = {author_of(mark) for mark in marks if mark.tag != W.tblGridChange}
    are_own = batch.tracker is not None and authors <= {batch.tracker.author}
    if marks and not are_own and not batch.is_rehearsal:
        message = f"The table of paragraph {index} has pending changes to its cells. Accept or reject them first."
        raise DocrelayError(Code.UNSUPPORTED_EDIT, message)
    return table
