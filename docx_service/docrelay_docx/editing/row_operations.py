"""insert_row_after and delete_row."""

from docrelay.errors import invalid
from docrelay.v1 import docx_edit_pb2 as pb
from docrelay_docx.editing.batch import Batch
from docrelay_docx.editing.paragraph_operations import continued_properties, usual_formatting
from docrelay_docx.wordml import runs, tables
from docrelay_docx.wordml.content import Content
from docrelay_docx.wordml.document import Paragraph
from docrelay_docx.wordml.elements import W15, Element, W, child, discard, duplicate, ensure, new, parent_of, put
from docrelay_docx.wordml.revisions import formatting_in
from docrelay_docx.wordml.walk import members


def insert_row_after(batch: Batch, edit: pb.InsertRowAfter, result: pb.OperationResult) -> None:
    paragraph = batch.document.paragraph(edit.index)
    texts = [runs.writable(text, f"cells[{position}]") for position, text in enumerate(edit.cells)]
    for row in _rows(paragraph):
        if batch.goes_with_another(paragraph) and row not in batch.doomed_rows:
            raise invalid(f"Another operation deletes the whole table of paragraph {edit.index}. Keep one of the two.")
        merged = _merged_cells(row)
        placed = _placed(batch, texts, list(merged.values()), edit.index)
        added = new(W.tr, *_copies(row, W.tblPrEx, W.trPr))
        added.extend(
            _new_cell(cell, text, is_merged) for (cell, is_merged), text in zip(merged.items(), placed, strict=True)
        )
        if child(next(tables.rows_below(row), None), W.trPr, W.tblHeader) is None:
            discard(child(added, W.trPr), W.tblHeader)  # or the new row would repeat on every page
        batch.insert_rows_after(_outside_controls(row), [added])
    result.count = 1
    result.changes.add(index=edit.index, after=" | ".join(texts))


def delete_row(batch: Batch, edit: pb.DeleteRow, result: pb.OperationResult) -> None:
    paragraph = batch.document.paragraph(edit.index)
    row, *copies = _rows(paragraph)
    count = sum(1 for _ in row.iter(W.p))
    nearby = batch.document.paragraphs[max(0, edit.index - count) : edit.index + count]
    batch.delete_row(row, [other for other in nearby if row in other.element.iterancestors(W.tr)])
    for copy in copies:
        batch.delete_row(copy)
    if batch.tracking and paragraph.setting.removed:
        batch.warn("ALREADY_DELETED", "The deletion of its row was already pending.", edit.index)
    cells = (" ".join(Content(item).text for item in cell.iter(W.p)) for cell in members(row, W.tc))
    result.count = 1
    result.changes.add(index=edit.index, before=" | ".join(cells))


def _rows(paragraph: Paragraph) -> list[Element]:
    """Its row, then those of its copies in a text box's fallback."""
    if paragraph.setting.cell is None:
        raise invalid(
            f"Paragraph {paragraph.index} is not in a table. docx_read with mode tables lists those that are."
        )
    return [row for copy in (paragraph, *paragraph.copies) for row in list(copy.element.iterancestors(W.tr))[:1]]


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
    return {
        cell: child(cell, W.tcPr, W.vMerge) is not None and tables.continues(below.get(column))
        for column, cell in tables.cells_by_column(row).items()
    } | {cell: True for cell in members(row, W.tc) if tables.continues(cell, W.hMerge)}


def _placed(batch: Batch, texts: list[str], merged: list[bool], index: int) -> list[str]:
    """A text for each cell. The caller may also leave out the merged ones."""
    if any(merged) and len(texts) == merged.count(False):
        free = iter(texts)
        return ["" if is_merged else next(free) for is_merged in merged]
    if len(texts) > len(merged):
        raise invalid(f"cells has {len(texts)} texts, but the row has {len(merged)} cells.", cells=len(merged))
    for position, (text, is_merged) in enumerate(zip(texts, merged, strict=False)):
        if text and is_merged:
            raise invalid(f'cells[{position}] lies inside a merged cell, where its text would not show. Give "".')
    if 0 < len(texts) < len(merged):
        batch.warn("CELLS_LEFT_EMPTY", f"The new row has {len(merged)} cells; {len(texts)} were given.", index)
    return texts + [""] * (len(merged) - len(texts))


def _copies(holder: Element, *tags: str) -> list[Element]:
    """Its properties, without their history."""
    return [new(str(item.tag), *map(duplicate, formatting_in(item))) for item in holder.iterchildren(*tags)]


def _new_cell(model: Element, text: str, is_merged: bool) -> Element:
    paragraphs = list(members(model, W.p)) or [new(W.p)]
    example = next((item for item in paragraphs if Content(item).text), paragraphs[0])
    properties, formatting = continued_properties(example), usual_formatting(example, Content(example))
    paragraph = new(W.p, *[properties] * bool(len(properties)), *[runs.new_run(text, formatting)] * bool(text))
    cell = new(W.tc, *_copies(model, W.tcPr), paragraph)
    discard(child(cell, W.tcPr), W.vMerge)
    if is_merged and not tables.continues(model, W.hMerge):
        put(ensure(cell, W.tcPr), new(W.vMerge))
    return cell
