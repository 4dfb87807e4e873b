"""insert_row_after and delete_row."""

from functools import partial

from docrelay.errors import invalid
from docrelay.v1 import docx_edit_pb2 as pb
from docrelay_docx.building import runs
from docrelay_docx.building.tables import row_of
from docrelay_docx.editing.batch import Batch
from docrelay_docx.editing.tables.new_cells import cell_like, without_history
from docrelay_docx.wordml import tables
from docrelay_docx.wordml.document import Paragraph
from docrelay_docx.wordml.elements import W15, Element, W, child, discard, duplicate, ensure, parent_of, place
from docrelay_docx.wordml.text.content import Content
from docrelay_docx.wordml.walk import members
from docrelay_runtime.warning_codes import WarningCode


def insert_row_after(batch: Batch, edit: pb.InsertRowAfter, result: pb.OperationResult) -> None:
    paragraph = batch.document.paragraph(edit.index)
    texts = [runs.writable(text, f"cells[{position}]") for position, text in enumerate(edit.cells)]
    for row in holders_of(paragraph, W.tr):
        if batch.lies_in_deleted(row) or batch.is_in_deleted_note(paragraph):
            raise invalid(f"Another operation deletes the whole table of paragraph {edit.index}. Keep one of the two.")
        batch.insert_rows_after(_outside_controls(row), [_row_like(batch, row, texts, edit.index)])
    result.count = 1
    result.changes.add(index=edit.index, after=" | ".join(texts))


def _row_like(batch: Batch, model: Element, texts: list[str], index: int) -> Element:
    merged = _merged_cells(model)
    unseen = [is_merged or child(cell, W.tcPr, W.cellDel) is not None for cell, is_merged in merged.items()]
    cells = []
    for cell, text in zip(merged, text_for_each_cell(batch, texts, unseen, index, "row"), strict=True):
        continues_merge = merged[cell] and not tables.continues(cell, W.hMerge)
        cells.append(cell_like(batch.document, cell, text, "continue" if continues_merge else None))
        batch.afterwards(partial(_share_fate, batch, cell, cells[-1]))
    row = row_of(cells, map(without_history, model.iterchildren(W.tblPrEx, W.trPr)))
    if child(next(tables.rows_below(model), None), W.trPr, W.tblHeader) is None:
        discard(child(row, W.trPr), W.tblHeader)  # or the new row would repeat on every page
    return row


def _share_fate(batch: Batch, model: Element, cell: Element) -> None:
    """A new cell in a column that is pending comes or goes with that column."""
    for tag in (W.cellIns, W.cellDel):
        if (mark := child(model, W.tcPr, tag)) is not None and child(cell, W.tcPr, tag) is None:
            place(ensure(cell, W.tcPr), duplicate(mark)).set(W.id, batch.annotations.next_id())


def delete_row(batch: Batch, edit: pb.DeleteRow, result: pb.OperationResult) -> None:
    paragraph = batch.document.paragraph(edit.index)
    row, *copies = holders_of(paragraph, W.tr)
    count = sum(1 for _ in row.iter(W.p))
    nearby = batch.document.paragraphs[max(0, edit.index - count) : edit.index + count]
    batch.delete_row(row, [other for other in nearby if row in other.element.iterancestors(W.tr)])
    for copy in copies:
        batch.delete_row(copy)
    if batch.tracking and paragraph.surroundings.removed:
        batch.warn(WarningCode.ALREADY_DELETED, "The deletion of its row was already pending.", edit.index)
    result.count = 1
    result.changes.add(index=edit.index, before=" | ".join(map(text_of, members(row, W.tc))))


def text_of(cell: Element) -> str:
    return " ".join(Content(item).text for item in cell.iter(W.p))


def holders_of(paragraph: Paragraph, tag: str) -> list[Element]:
    """Its w:tr or w:tc, then those of its copies in a text box's fallback."""
    if paragraph.surroundings.cell is None:
        raise invalid(
            f"Paragraph {paragraph.index} is not in a table. docx_read with mode tables lists those that are."
        )
    holders = (next(copy.element.iterancestors(tag), None) for copy in (paragraph, *paragraph.copies))
    return [holder for holder in holders if holder is not None]


def _outside_controls(row: Element) -> Element:
    """A plain row must not become part of the repeating section that it follows."""
    while (holder := parent_of(row)).tag == W.sdtContent and next(row.itersiblings(W.tr, W.sdt), None) is None:
        control = parent_of(holder)
        outer = parent_of(control)
        is_item = child(control, W.sdtPr, W15.repeatingSectionItem) is not None
        if is_item and outer.tag == W.sdtContent and next(control.itersiblings(W.sdt), None) is not None:
            break  # between two items, a section may hold nothing else
        row = control
    return row


def _merged_cells(row: Element) -> dict[Element, bool]:
    """The row's cells, each with whether the new cell under it lies inside a merged one."""
    lower = next(tables.rows_below(row), None)
    below = {} if lower is None else tables.cells_by_column(lower)
    merged = {}
    for column, cell in tables.cells_by_column(row).items():
        goes_on_below = child(cell, W.tcPr, W.vMerge) is not None and tables.continues(below.get(column))
        merged[cell] = goes_on_below or tables.continues(cell, W.hMerge)
    return merged


def text_for_each_cell(batch: Batch, texts: list[str], merged: list[bool], index: int, kind: str) -> list[str]:
    """A text for each cell of a new row or column. The caller may also leave out the merged ones."""
    if any(merged) and len(texts) == merged.count(False):
        free = iter(texts)
        return ["" if is_merged else next(free) for is_merged in merged]
    if len(texts) > len(merged):
        raise invalid(f"cells has {len(texts)} texts, but the {kind} has {len(merged)} cells.", cells=len(merged))
    for position, (text, is_merged) in enumerate(zip(texts, merged, strict=False)):
        if text and is_merged:
            raise invalid(f'cells[{position}] lies in a merged or deleted cell, where it would not show. Give "".')
    if 0 < len(texts) < len(merged):
        batch.warn(
            WarningCode.CELLS_LEFT_EMPTY, f"The new {kind} has {len(merged)} cells; {len(texts)} were given.", index
        )
    return texts + [""] * (len(merged) - len(texts))
