"""A table and its cells."""

from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

from docrelay_pdf.geometry import Box
from docrelay_pdf.page.model import Word


@dataclass
class Cell:
    row: int
    column: int
    rows: int = 1
    columns: int = 1
    text: str = ""


@dataclass(eq=False)
class Table:
    x0: float
    top: float
    x1: float
    bottom: float
    cells: list[Cell]  # row by row; they cover the grid exactly
    edges: list[float]  # between columns
    words: list[Word]
    row_bottoms: list[float]
    header_rows: int

    @property
    def row_count(self) -> int:
        return max(cell.row + cell.rows for cell in self.cells)

    @property
    def column_count(self) -> int:
        return len(self.edges) + 1

    @property
    def box(self) -> Box:
        return Box(self.x0, self.top, self.x1, self.bottom)

    @cached_property
    def rows(self) -> list[list[str]]:
        """A merged cell's text is in its top left place."""
        rows = [[""] * self.column_count for _ in range(self.row_count)]
        for cell in self.cells:
            rows[cell.row][cell.column] = cell.text
        return rows

    @cached_property
    def texts(self) -> list[str]:
        """Of the cells that are not empty."""
        return [cell.text for cell in self.cells if cell.text]

    @property
    def filled_share(self) -> float:
        return len(self.texts) / len(self.cells)

    @cached_property
    def full_rows(self) -> int:
        """How many rows have text in two cells or more."""
        filled = [cell.row for cell in self.cells if cell.text]
        return len({row for row, following in pairwise(filled) if row == following})

    def column_texts(self, column: int) -> list[str]:
        return [cell.text for cell in self.cells if cell.column == column and cell.text]
