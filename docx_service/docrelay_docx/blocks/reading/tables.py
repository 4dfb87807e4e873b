"""Reads tables as blocks, with their merged cells and the tables in them."""

from collections.abc import Callable, Iterable
from typing import Any

from docrelay.v1 import docx_blocks_pb2 as pb
from docrelay_docx.blocks import grid, properties, values
from docrelay_docx.blocks.named_styles import PLAIN_TABLE
from docrelay_docx.blocks.reading.file import FileReader
from docrelay_docx.wordml.elements import Element, W, child, number, switch, value
from docrelay_docx.wordml.measures import twips
from docrelay_docx.wordml.styles.sheet import shown_name
from docrelay_docx.wordml.walk import members
from docrelay_runtime.warning_codes import WarningCode

# Gives a cell's paragraphs and tables, and None for what is neither.
CellReader = Callable[[Element], Iterable[tuple[Element, pb.Block | None]]]


def read(table: Element, file: FileReader, read_cell: CellReader) -> pb.Block | None:
    block = pb.Block(table=_read_look(table, file))
    found = block.table
    properties.mirror_side(found)
    for row in members(table, W.tr):
        properties.read(child(row, W.trPr), pb.BlockRow.DESCRIPTOR, file.theme, file.losses)
        if child(row, W.trPr, W.del_) is not None or next(members(row, W.tc), None) is None:
            continue
        if switch(row, W.trPr, W.tblHeader) and found.header_rows == len(found.rows):
            found.header_rows += 1
        _read_row(row, found.rows.add(), file, read_cell)
    _mend_merges(found)
    widths = [twips(column, "w") or 0 for column in table.iterfind(f"{W.tblGrid}/{W.gridCol}")]
    if len(widths) >= grid.column_count(found) and all(width > 0 for width in widths):
        found.column_widths_cm.extend(map(values.to_cm, widths))
    return block if found.rows else None


def _read_look(table: Element, file: FileReader) -> pb.TableBlock:
    own = child(table, W.tblPr)
    styles = list(file.document.styles.chain(value(own, W.tblStyle)))
    name = shown_name(styles[0]) if styles else PLAIN_TABLE
    # The style may arrive as a bare name, so its lines are given on the table.
    inherited = [] if name == grid.RULED_TABLE else [child(style, W.tblPr) for style in reversed(styles)]
    look: dict[str, Any] = {}
    lines: dict[str, pb.Border] = {}
    for holder in [*inherited, own]:
        look |= properties.read(holder, pb.TableBlock.DESCRIPTOR, file.theme, file.losses if holder is own else None)
        if holder is not own and name == PLAIN_TABLE:
            look.pop("padding", None)
        lines |= {line.side: line for line in look.pop("borders", ())}
    if any(child(style, W.tblStylePr) is not None for style in styles):
        file.losses.add((WarningCode.FORMATTING_NOT_CARRIED, f"the header and band formats of the table style {name}"))
    return pb.TableBlock(table_style=name, borders=lines.values(), **look)


def _read_row(row: Element, found: pb.BlockRow, file: FileReader, read_cell: CellReader) -> None:
    for cell in members(row, W.tc):
        own = child(cell, W.tcPr)
        span = max(1, number(own, W.gridSpan) or 1)
        if child(own, W.hMerge) is not None and value(own, W.hMerge) != "restart" and found.values:
            item, span = found.values[-1], span + grid.span(found.values[-1])
        else:
            item = found.values.add(**properties.read(own, pb.BlockCell.DESCRIPTOR, file.theme, file.losses))
            item.merged_with_above = child(own, W.vMerge) is not None and value(own, W.vMerge) != "restart"
        if span > 1:
            item.column_span = min(span, grid.MOST_GRID_COLUMNS)
        if child(own, W.cellDel) is not None:
            continue
        for _, block in read_cell(cell):
            if block and block.HasField("table"):
                block.table.position = len(item.paragraphs)
                item.tables.append(block)
            elif block:
                item.paragraphs.append(block)
    if (height := twips(child(row, W.trPr, W.trHeight), "val")) and height > 0:
        found.values[0].row_height_cm = values.to_cm(height)
    found.values[0].columns_before = max(0, min(grid.MOST_GRID_COLUMNS, number(row, W.trPr, W.gridBefore) or 0))


def _mend_merges(table: pb.TableBlock) -> None:
    """Word shows a cell that continues nothing as a cell of its own."""
    above: dict[int, pb.BlockCell] = {}
    for cells in map(grid.by_column, table.rows):
        for column, cell in cells.items():
            cell.merged_with_above &= column in above
        above = cells
