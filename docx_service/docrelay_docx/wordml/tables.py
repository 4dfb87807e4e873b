"""A table's rows and merged cells."""

from collections.abc import Iterator

from docrelay_docx.wordml.elements import Element, W, child, number, parent_of
from docrelay_docx.wordml.structure import TRANSPARENT
from docrelay_docx.wordml.walk import members


def rows_in(element: Element) -> list[Element]:
    """A row itself, or the rows of a table or a content control."""
    return [element] if element.tag == W.tr else list(members(element, W.tr))


def rows_below(row: Element) -> Iterator[Element]:
    while row.tag != W.tbl:
        for sibling in row.itersiblings(W.tr, *TRANSPARENT):
            yield from rows_in(sibling)
        row = parent_of(row)


def cells_by_column(row: Element) -> dict[int, Element]:
    column, cells = number(row, W.trPr, W.gridBefore) or 0, {}
    for cell in members(row, W.tc):
        cells[column] = cell
        column += max(1, number(cell, W.tcPr, W.gridSpan) or 1)
    return cells


def continues(cell: Element | None, merge: str = W.vMerge) -> bool:
    """Whether the cell is merged into the one above it; with w:hMerge, into the one before it."""
    found = child(cell, W.tcPr, merge)
    return found is not None and found.get(W.val) != "restart"


def merged_below(row: Element) -> Iterator[tuple[Element, list[Element]]]:
    """Each cell that starts a vertical merge in this row, with the cells that go on with it."""
    for column, cell in cells_by_column(row).items():
        if child(cell, W.tcPr, W.vMerge) is not None and not continues(cell):
            below = []
            for lower in rows_below(row):
                other = cells_by_column(lower).get(column)
                if other is None or not continues(other):
                    break
                below.append(other)
            yield cell, below
