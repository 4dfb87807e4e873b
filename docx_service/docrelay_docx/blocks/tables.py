"""Tables as blocks, with their merged cells and the tables in them."""

from typing import TYPE_CHECKING, Any

from docrelay.errors import invalid
from docrelay.v1 import docx_blocks_pb2 as pb
from docrelay_docx.blocks import properties, values
from docrelay_docx.blocks.catalogue import PLAIN_TABLE
from docrelay_docx.blocks.losses import Loss
from docrelay_docx.wordml import fitting
from docrelay_docx.wordml.elements import Element, W, child, new, number, place, switch, value
from docrelay_docx.wordml.measures import twips
from docrelay_docx.wordml.styles import shown_name
from docrelay_docx.wordml.walk import members

if TYPE_CHECKING:
    from docrelay_docx.blocks.reading import StoryReader
    from docrelay_docx.blocks.writing import StoryWriter

RULED_TABLE = "Table Grid"
MOST_COLUMNS = 1000  # of the grid, which has more than Word's 63 cells a row where rows are ragged
CELL_PADDING_TWIPS = 216


def read(table: Element, story: "StoryReader", depth: int) -> pb.Block | None:
    file, own = story.file, child(table, W.tblPr)
    styles = list(file.document.styles.chain(value(own, W.tblStyle)))
    name = shown_name(styles[0]) if styles else PLAIN_TABLE
    look: dict[str, Any] = {}
    lines: dict[str, pb.Border] = {}
    # The style may arrive as a bare name, so its lines are given on the table.
    for holder in [*(child(style, W.tblPr) for style in reversed(styles) if name != RULED_TABLE), own]:
        look |= properties.read(holder, pb.TableBlock.DESCRIPTOR, file.theme, file.losses if holder is own else None)
        if holder is not own and name == PLAIN_TABLE:
            look.pop("padding", None)
        lines |= {line.side: line for line in look.pop("borders", ())}
    if any(child(style, W.tblStylePr) is not None for style in styles):
        file.losses.add((Loss.FORMATTING_NOT_CARRIED, f"the header and band formats of the table style {name}"))
    block = pb.Block(table=pb.TableBlock(table_style=name, borders=lines.values(), **look))
    found = block.table
    widths = [twips(column, "w") or 0 for column in table.iterfind(f"{W.tblGrid}/{W.gridCol}")]
    for row in members(table, W.tr):
        properties.read(child(row, W.trPr), pb.BlockRow.DESCRIPTOR, file.theme, file.losses)
        if child(row, W.trPr, W.del_) is None and next(members(row, W.tc), None) is not None:
            found.header_rows += bool(switch(row, W.trPr, W.tblHeader)) and found.header_rows == len(found.rows)
            _read_row(row, found.rows.add(), story, depth)
    _mend_merges(found)
    if len(widths) >= _column_count(found) and all(width > 0 for width in widths):
        found.column_widths_cm.extend(map(values.to_cm, widths))
    return block if found.rows else None


def _read_row(row: Element, found: pb.BlockRow, story: "StoryReader", depth: int) -> None:
    file = story.file
    for cell in members(row, W.tc):
        own = child(cell, W.tcPr)
        span = max(1, number(own, W.gridSpan) or 1)
        if child(own, W.hMerge) is not None and value(own, W.hMerge) != "restart" and found.values:
            item, span = found.values[-1], span + _span(found.values[-1])
        else:
            item = found.values.add(**properties.read(own, pb.BlockCell.DESCRIPTOR, file.theme, file.losses))
            item.merged_with_above = child(own, W.vMerge) is not None and value(own, W.vMerge) != "restart"
        if span > 1:
            item.column_span = min(span, MOST_COLUMNS)
        for _, block in story.blocks(cell, depth + 1) if child(own, W.cellDel) is None else ():
            if block and block.HasField("table"):
                block.table.position = len(item.paragraphs)
                item.tables.append(block)
            elif block:
                item.paragraphs.append(block)
    if (height := twips(child(row, W.trPr, W.trHeight), "val")) and height > 0:
        found.values[0].row_height_cm = values.to_cm(height)
    found.values[0].columns_before = max(0, min(MOST_COLUMNS, number(row, W.trPr, W.gridBefore) or 0))


def _span(cell: pb.BlockCell) -> int:
    return cell.column_span if cell.HasField("column_span") else 1


def _by_column(row: pb.BlockRow) -> dict[int, pb.BlockCell]:
    found, column = {}, row.values[0].columns_before if row.values else 0
    for cell in row.values:
        found[column] = cell
        column += max(1, _span(cell))
    return found


def _column_count(table: pb.TableBlock) -> int:
    return max((start + _span(cell) for row in table.rows for start, cell in _by_column(row).items()), default=0)


def _mend_merges(table: pb.TableBlock) -> None:
    """Word shows a cell that continues nothing as a cell of its own."""
    above: dict[int, pb.BlockCell] = {}
    for cells in map(_by_column, table.rows):
        for column, cell in cells.items():
            cell.merged_with_above &= column in above
        above = cells


def write(table: pb.TableBlock, story: "StoryWriter", width: int) -> Element:
    """`width` is the room that it has, in twips."""
    _check(table)
    count = max(_column_count(table), len(table.column_widths_cm))
    widths = [max(1, values.to_twips(cm, "column_widths_cm", 0)) for cm in table.column_widths_cm]
    widths = widths or [max(1, width // count)] * count
    if sum(widths) > width + fitting.OVERHANG_TWIPS:
        widths = [max(1, column * width // sum(widths)) for column in widths]
        story.file.losses.add((Loss.RESIZED_TO_FIT, "tables"))
    style_id = story.file.catalogue.ensure(table.table_style or RULED_TABLE, "table")
    own = new(W.tblPr, new(W.tblStyle, val=style_id), new(W.tblW, w=sum(widths), type="dxa"))
    properties.write(own, W.tblPr, table.DESCRIPTOR, properties.given(table))
    element = new(W.tbl, own, new(W.tblGrid, *(new(W.gridCol, w=column) for column in widths)))
    rows = [*map(_by_column, table.rows), {}]
    for position, cells in enumerate(rows[:-1]):
        gaps = {W.gridBefore: min(cells), W.gridAfter: count - max(cells) - _span(cells[max(cells)])}
        marks = [new(tag, val=size) for tag, size in gaps.items() if size]
        if heights := [cell.row_height_cm for cell in cells.values() if cell.HasField("row_height_cm")]:
            marks.append(new(W.trHeight, val=values.to_twips(max(heights), "row_height_cm", 0)))
        marks += [new(W.tblHeader)] if position < table.header_rows else []
        element.append(row := new(W.tr, *([new(W.trPr, *marks)] if marks else [])))
        for place_in_row, (column, cell) in enumerate(cells.items()):
            with values.at(f".rows[{position}][{place_in_row}]"):
                if cell.merged_with_above and (position == 0 or column not in rows[position - 1]):
                    raise invalid("merged_with_above needs a cell above that starts in the same column.")
                continues = column in rows[position + 1] and rows[position + 1][column].merged_with_above
                row.append(_cell(cell, story, sum(widths[column : column + _span(cell)]), continues))
    return element


def _check(table: pb.TableBlock) -> None:
    if not table.rows:
        raise invalid("A table needs at least one row.")
    for position, row in enumerate(table.rows):
        with values.at(f".rows[{position}]"):
            if not row.values:
                raise invalid("A row needs at least one cell.")
            for place_in_row, cell in enumerate(row.values):
                values.in_range(_span(cell), 1, MOST_COLUMNS, "column_span")
                values.in_range(cell.columns_before, 0, 0 if place_in_row else MOST_COLUMNS, "columns_before")
    values.in_range(table.header_rows, 0, len(table.rows), "header_rows")
    if 0 < len(table.column_widths_cm) < _column_count(table):
        raise invalid(f"column_widths_cm needs a width for each of the {_column_count(table)} columns.")


def _cell(cell: pb.BlockCell, story: "StoryWriter", width: int, continues: bool) -> Element:
    element = new(W.tc, own := story.file.formatted(W.tcPr, cell))
    own.insert(0, new(W.tcW, w=width, type="dxa"))
    if _span(cell) > 1:
        place(own, new(W.gridSpan, val=_span(cell)))
    if cell.merged_with_above or continues:
        place(own, new(W.vMerge) if cell.merged_with_above else new(W.vMerge, val="restart"))
    count = len(cell.paragraphs)
    steps = [(position, 1, f".paragraphs[{position}]", block) for position, block in enumerate(cell.paragraphs)]
    for position, block in enumerate(cell.tables):
        before = (
            values.in_range(block.table.position, 0, count, "position") if block.table.HasField("position") else count
        )
        steps.append((int(before), 0, f".tables[{position}]", block))
    steps.sort(key=lambda step: step[:2])
    element.extend(story.closed([step[2:] for step in steps], max(1, width - CELL_PADDING_TWIPS)))
    return element
