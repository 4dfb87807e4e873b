"""Writes table blocks, with their merged cells and the tables in them."""

from collections.abc import Callable

from docrelay.errors import invalid
from docrelay.v1 import docx_blocks_pb2 as pb
from docrelay_docx.blocks import grid, properties, values
from docrelay_docx.blocks.losses import Losses
from docrelay_docx.blocks.writing.file import FileWriter
from docrelay_docx.building import fitting, tables
from docrelay_docx.building.properties import mirror_alignment
from docrelay_docx.wordml.elements import Element, W
from docrelay_runtime.warning_codes import WarningCode

# Writes a cell's blocks, each given with its path, in a width.
CellWriter = Callable[[list[tuple[str, pb.Block]], int], list[Element]]


def write(table: pb.TableBlock, file: FileWriter, write_cell: CellWriter, width: int) -> Element:
    """`width` is the room that it has, in twips."""
    _check(table)
    widths = _widths(table, width, file.losses)
    element = tables.new_table(file.named_styles.ensure(table.table_style or grid.RULED_TABLE, "table"), widths)
    properties.write(element[0], W.tblPr, table.DESCRIPTOR, properties.given(table))
    if table.right_to_left:
        mirror_alignment(element[0])
    rows = [{}, *map(grid.by_column, table.rows), {}]
    for position in range(len(table.rows)):
        above, row, below = rows[position : position + 3]
        cells = []
        for place_in_row, (column, cell) in enumerate(row.items()):
            with values.at(f".rows[{position}][{place_in_row}]"):
                merge = _merge(cell, above.get(column), below.get(column))
                cells.append(_cell(cell, file, write_cell, sum(widths[column : column + grid.span(cell)]), merge))
        element.append(_row(row, cells, len(widths), is_header=position < table.header_rows))
    return element


def _widths(table: pb.TableBlock, room: int, losses: Losses) -> list[int]:
    widths = [max(1, values.to_twips(cm, "column_widths_cm", 0)) for cm in table.column_widths_cm]
    if not widths:
        count = grid.column_count(table)
        widths = [max(1, room // count)] * count
    if (total := sum(widths)) > room + fitting.OVERHANG_TWIPS:
        widths = [max(1, column * room // total) for column in widths]
        losses.add((WarningCode.RESIZED_TO_FIT, "tables"))
    return widths


def _row(row: dict[int, pb.BlockCell], cells: list[Element], column_count: int, is_header: bool) -> Element:
    heights = [cell.row_height_cm for cell in row.values() if cell.HasField("row_height_cm")]
    first, last = min(row), max(row)
    return tables.new_row(
        cells,
        is_header=is_header,
        height=values.to_twips(max(heights), "row_height_cm", 0) if heights else None,
        columns_before=first,
        columns_after=column_count - last - grid.span(row[last]),
    )


def _merge(cell: pb.BlockCell, above: pb.BlockCell | None, below: pb.BlockCell | None) -> tables.Merge | None:
    if not cell.merged_with_above:
        return "restart" if below and below.merged_with_above else None
    if above is None:
        raise invalid("merged_with_above needs a cell above that starts in the same column.")
    return "continue"


def _check(table: pb.TableBlock) -> None:
    if not table.rows:
        raise invalid("A table needs at least one row.")
    for position, row in enumerate(table.rows):
        with values.at(f".rows[{position}]"):
            if not row.values:
                raise invalid("A row needs at least one cell.")
            tables.check_column_count(len(row.values))
            for place_in_row, cell in enumerate(row.values):
                values.in_range(grid.span(cell), 1, grid.MOST_GRID_COLUMNS, "column_span")
                values.in_range(cell.columns_before, 0, 0 if place_in_row else grid.MOST_GRID_COLUMNS, "columns_before")
    values.in_range(table.header_rows, 0, len(table.rows), "header_rows")
    if 0 < len(table.column_widths_cm) < grid.column_count(table):
        raise invalid(f"column_widths_cm needs a width for each of the {grid.column_count(table)} columns.")


def _cell(
    cell: pb.BlockCell, file: FileWriter, write_cell: CellWriter, width: int, merge: tables.Merge | None
) -> Element:
    own = file.formatted(W.tcPr, cell)
    content = write_cell(_blocks_in_order(cell), max(1, width - tables.CELL_PADDING_TWIPS))
    return tables.new_cell(content, own, width=width, column_span=grid.span(cell), merge=merge)


def _blocks_in_order(cell: pb.BlockCell) -> list[tuple[str, pb.Block]]:
    """Each with its path. A table's `position` is how many of the cell's paragraphs come before it."""
    count = len(cell.paragraphs)
    placed = []
    for number_in_cell, block in enumerate(cell.tables):
        position = block.table.position if block.table.HasField("position") else count
        values.in_range(position, 0, count, "position")
        placed.append((position, f".tables[{number_in_cell}]", block))
    placed += [(position, f".paragraphs[{position}]", block) for position, block in enumerate(cell.paragraphs)]
    placed.sort(key=lambda item: item[0])
    return [(path, block) for _, path, block in placed]
