"""Builds tables. Lengths are in twips."""

from collections.abc import Iterable, Sequence
from typing import Literal

from docrelay.errors import invalid
from docrelay_docx.building import paragraphs
from docrelay_docx.building.properties import put_property
from docrelay_docx.wordml.document import Document
from docrelay_docx.wordml.elements import Element, W, new

Merge = Literal["restart", "continue"]
MOST_COLUMNS = 63  # Word's limit on the cells of a row
CELL_PADDING_TWIPS = 216  # Word's usual margins, left and right together
# Which of a table style's special formats apply, in the form that Word 2007 reads.
LOOK_BITS_WITH_HEADER, LOOK_BITS_WITHOUT_HEADER = "0420", "0400"


def check_column_count(count: int) -> None:
    if count > MOST_COLUMNS:
        raise invalid(f"the table has {count} columns, and Word allows {MOST_COLUMNS}. Split it.")


def new_table(style_id: str, widths: Sequence[int]) -> Element:
    """It has no rows yet. Its first child is its w:tblPr."""
    properties = new(W.tblPr, new(W.tblStyle, val=style_id), new(W.tblW, w=sum(widths), type="dxa"))
    grid = new(W.tblGrid, *(new(W.gridCol, w=width) for width in widths))
    return new(W.tbl, properties, grid)


def show_style_formats(document: Document, table: Element, has_header: bool) -> None:
    """Turns on the style's banded rows, and its header row if there is one."""
    look: dict[str, object] = {"firstRow": int(has_header), "lastRow": 0, "firstColumn": 0, "lastColumn": 0}
    look |= {"noHBand": 0, "noVBand": 1}
    if not document.package.is_strict:
        look["val"] = LOOK_BITS_WITH_HEADER if has_header else LOOK_BITS_WITHOUT_HEADER
    put_property(table[0], W.tblLook, **look)


def new_row(
    cells: Sequence[Element],
    *,
    is_header: bool = False,
    keep_whole: bool = False,
    height: int | None = None,
    columns_before: int = 0,
    columns_after: int = 0,
) -> Element:
    """A header row is repeated on each page. `columns_before` and `columns_after` are those that it leaves empty."""
    check_column_count(len(cells))
    properties = new(W.trPr)
    if columns_before:
        properties.append(new(W.gridBefore, val=columns_before))
    if columns_after:
        properties.append(new(W.gridAfter, val=columns_after))
    if keep_whole:
        properties.append(new(W.cantSplit))
    if height is not None:
        properties.append(new(W.trHeight, val=height))
    if is_header:
        properties.append(new(W.tblHeader))
    return row_of(cells, [properties] if len(properties) else [])


def row_of(cells: Iterable[Element], properties: Iterable[Element]) -> Element:
    """It takes over `properties`: a w:tblPrEx, a w:trPr, both or neither."""
    return new(W.tr, *properties, *cells)


def new_cell(
    blocks: list[Element],
    properties: Element | None = None,
    *,
    width: int | None = None,
    column_span: int = 1,
    merge: Merge | None = None,
) -> Element:
    """It takes over `properties`, a w:tcPr. `merge` starts or continues a cell that spans rows."""
    if properties is None:
        properties = new(W.tcPr)
    if width is not None:
        put_property(properties, W.tcW, w=width, type="dxa")
    if column_span > 1:
        put_property(properties, W.gridSpan, val=column_span)
    if merge == "restart":
        put_property(properties, W.vMerge, val=merge)
    elif merge == "continue":
        put_property(properties, W.vMerge)
    cell = new(W.tc, *paragraphs.closed(blocks))
    if len(properties):
        cell.insert(0, properties)
    return cell
