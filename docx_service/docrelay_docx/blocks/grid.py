"""Where the cells of a table block lie among its columns."""

from docrelay.v1 import docx_blocks_pb2 as pb

RULED_TABLE = "Table Grid"
MOST_GRID_COLUMNS = 1000  # a grid has more columns than any row has cells where rows are ragged


def span(cell: pb.BlockCell) -> int:
    return cell.column_span if cell.HasField("column_span") else 1


def by_column(row: pb.BlockRow) -> dict[int, pb.BlockCell]:
    found, column = {}, row.values[0].columns_before if row.values else 0
    for cell in row.values:
        found[column] = cell
        column += max(1, span(cell))
    return found


def column_count(table: pb.TableBlock) -> int:
    return max((start + span(cell) for row in table.rows for start, cell in by_column(row).items()), default=0)
