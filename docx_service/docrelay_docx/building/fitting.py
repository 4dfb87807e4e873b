"""Fits tables, pictures, tab stops and columns to a text width that has changed."""

from collections.abc import Iterable, Iterator

from docrelay_docx.wordml.document import Document
from docrelay_docx.wordml.elements import Element, W, child, parent_of
from docrelay_docx.wordml.measures import EMU_PER_TWIP, twips
from docrelay_docx.wordml.sections import sections
from docrelay_docx.wordml.tab_stops import position_of
from docrelay_docx.wordml.walk import members

# Within this share of the text width, a table or a tab stop was meant to reach the margin.
AT_THE_MARGIN = 0.05
OVERHANG_TWIPS = 240  # a full table's lines lie outside the margins by its cells' padding
TABLE_WIDTHS = W.all("tblW tcW wBefore wAfter gridCol")


def column_widths(document: Document) -> list[int]:
    """The width that each section gives its text."""
    return [sections.column_width(section) for section in sections.sections(document)]


def refit(document: Document, old_widths: list[int]) -> set[Element]:
    """Call after changing the page. Returns the tables and pictures that changed size."""
    widths = column_widths(document)
    changed = (fit(block, old_widths[number], widths[number]) for block, number in blocks_by_section(document))
    return {item for items in changed for item in items}


def blocks_by_section(document: Document) -> Iterator[tuple[Element, int]]:
    """The body's paragraphs and tables, each with the number of its section, from 0."""
    numbers = {section: number for number, section in enumerate(sections.sections(document))}
    current = 0
    for block in members(document.body, W.p, W.tbl):
        yield block, min(current, len(numbers) - 1)
        for section in block.iter(W.sectPr):
            if section in numbers:
                current = max(current, numbers[section] + 1)


def fit(block: Element, old: int, new: int) -> list[Element]:
    """Fits a paragraph or a table that was made for the `old` width. Returns what changed size."""
    if old == new or min(old, new) <= 0:
        return []
    if block.tag == W.tbl:
        return [block] if _fit_table(block, old, new) else []
    fit_tab_stops(block.iterfind(f"{W.pPr}/{W.tabs}/{W.tab}"), old, new)
    if new > old:
        return []
    room = new * EMU_PER_TWIP
    too_wide = [drawing for drawing in inline_drawings(block) if extent(drawing)[0] > room]
    for drawing in too_wide:
        scale_drawing(drawing, room / extent(drawing)[0])
    return too_wide


def _fit_table(table: Element, old: int, new: int) -> bool:
    """A table that filled the width does so again, and one that would cross the margin shrinks."""
    width = table_width(table)
    was_full = abs(width - old) <= old * AT_THE_MARGIN
    would_cross = new < old and width > new + OVERHANG_TWIPS
    if not (was_full or would_cross):
        return False
    overhang = min(width - old, OVERHANG_TWIPS) if was_full or width > old else 0
    scale_table(table, (new + overhang) / width)
    return True


def fit_tab_stops(stops: Iterable[Element], old: int, new: int) -> None:
    """Moves those at the centre or the right margin, and those that would fall off the page."""
    if min(old, new) <= 0:
        return
    for stop in stops:
        at = position_of(stop)
        kind = stop.get(W.val)
        centred = kind == "center" and abs(at - old / 2) <= old * AT_THE_MARGIN
        if kind != "clear" and (centred or abs(at - old) <= old * AT_THE_MARGIN or at > new):
            stop.set(W.pos, str(round(at * new / old)))


def grid_columns(table: Element) -> list[Element]:
    return table.findall(f"{W.tblGrid}/{W.gridCol}")


def table_width(table: Element) -> int:
    return sum(twips(column, "w") or 0 for column in grid_columns(table))


def scale_table(table: Element, factor: float) -> None:
    for item in table.iter(*TABLE_WIDTHS):
        if item.get(W.type, "dxa") == "dxa" and (width := twips(item, "w")):
            item.set(W.w, str(round(width * factor)))
    if factor >= 1:
        return
    for drawing in inline_drawings(table):
        cell = next(drawing.iterancestors(W.tc), None)
        room = (twips(child(cell, W.tcPr, W.tcW), "w") or 0) * EMU_PER_TWIP
        if room and extent(drawing)[0] > room * (1 - AT_THE_MARGIN):
            scale_drawing(drawing, factor)


def inline_drawings(block: Element) -> Iterator[Element]:
    """Pictures and charts in line with the text. A shape's own text would not shrink with it."""
    for drawing in block.iter("{*}inline"):
        if parent_of(drawing).tag == W.drawing and next(drawing.iter("{*}wsp", "{*}relIds"), None) is None:
            yield drawing


def extent(drawing: Element) -> tuple[int, int]:
    """A drawing's width and height in EMU; zero if it does not say."""
    size = next(drawing.iter("{*}extent"), None)
    if size is None:
        return 0, 0
    width, height = size.get("cx", ""), size.get("cy", "")
    return (int(width), int(height)) if width.isdecimal() and height.isdecimal() else (0, 0)


def scale_drawing(drawing: Element, across: float, down: float | None = None) -> None:
    outer_shape = next(drawing.iter("{*}xfrm"), None)
    for size in (next(drawing.iter("{*}extent"), None), None if outer_shape is None else outer_shape.find("{*}ext")):
        for side, factor in (("cx", across), ("cy", down or across)):
            if size is not None and size.get(side, "").isdecimal():
                size.set(side, str(int(int(size.get(side, "")) * factor)))


def fit_columns(section: Element, old_width: int) -> None:
    """Columns of unequal width are stored as lengths."""
    if old_width <= 0:
        return
    for column in section.iterfind(f"{W.cols}/{W.col}"):
        for name in ("w", "space"):
            if size := twips(column, name):
                column.set(getattr(W, name), str(round(size * sections.text_width(section) / old_width)))
