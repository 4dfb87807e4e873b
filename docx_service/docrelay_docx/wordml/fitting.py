"""Fits tables, pictures, tab stops and columns to a text width that has changed."""

from collections.abc import Iterable, Iterator

from docrelay_docx.wordml import sections
from docrelay_docx.wordml.document import Document
from docrelay_docx.wordml.elements import Element, W, child, parent_of
from docrelay_docx.wordml.measures import twips
from docrelay_docx.wordml.pictures import EMU_PER_TWIP
from docrelay_docx.wordml.walk import members

# Within this share of the text width, a table or a tab stop was meant to reach the margin.
AT_THE_MARGIN = 0.05
OVERHANG_TWIPS = 240  # a full table's lines lie outside the margins by its cells' padding
TABLE_WIDTHS = W.all("tblW tcW wBefore wAfter gridCol")


def column_widths(document: Document) -> list[int]:
    """The width that each section gives its text."""
    return [sections.column_width(section) for section in sections.sections(document)]


def refit(document: Document, old_widths: list[int]) -> int:
    """Call after changing the page. Returns how many tables and pictures changed size."""
    every, resized = sections.sections(document), 0
    widths = list(zip(old_widths, column_widths(document), strict=True))
    position, numbers = 0, {section: number for number, section in enumerate(every)}
    for block in members(document.body, W.p, W.tbl):
        resized += fit(block, *widths[min(position, len(widths) - 1)])
        position = max([position, *(numbers[end] + 1 for end in block.iter(W.sectPr) if end in numbers)])
    return resized


def fit(block: Element, old: int, new: int) -> int:
    """Fits a paragraph or a table that was laid out for the `old` width."""
    if old == new or min(old, new) <= 0:
        return 0
    if block.tag == W.tbl:
        width = table_width(block)
        was_full = abs(width - old) <= old * AT_THE_MARGIN
        if not (was_full or (new < old and width > new + OVERHANG_TWIPS)):
            return 0
        scale_table(block, (new + (min(width - old, OVERHANG_TWIPS) if was_full or width > old else 0)) / width)
        return 1
    fit_tab_stops(block.iterfind(f"{W.pPr}/{W.tabs}/{W.tab}"), old, new)
    too_wide = [item for item in inline_drawings(block) if new * EMU_PER_TWIP < extent(item)[0] and new < old]
    for drawing in too_wide:
        scale_drawing(drawing, new * EMU_PER_TWIP / extent(drawing)[0])
    return len(too_wide)


def fit_tab_stops(stops: Iterable[Element], old: int, new: int) -> None:
    """Moves those at the centre or the right margin, and those that would fall off the page."""
    for stop in stops if min(old, new) > 0 else ():
        at, kind = twips(stop, "pos") or 0, stop.get(W.val)
        centred = kind == "center" and abs(at - old / 2) <= old * AT_THE_MARGIN
        if kind != "clear" and (centred or abs(at - old) <= old * AT_THE_MARGIN or at > new):
            stop.set(W.pos, str(round(at * new / old)))


def table_width(table: Element) -> int:
    return sum(twips(column, "w") or 0 for column in table.iterfind(f"{W.tblGrid}/{W.gridCol}"))


def scale_table(table: Element, factor: float) -> None:
    for item in table.iter(*TABLE_WIDTHS):
        if item.get(W.type, "dxa") == "dxa" and (width := twips(item, "w")):
            item.set(W.w, str(round(width * factor)))
    for drawing in inline_drawings(table) if factor < 1 else ():
        cell = next(drawing.iterancestors(W.tc), None)
        room = (twips(child(cell, W.tcPr, W.tcW), "w") or 0) * EMU_PER_TWIP
        if extent(drawing)[0] > room * (1 - AT_THE_MARGIN) and child(cell, W.tcPr, W.tcW) is not None and room:
            scale_drawing(drawing, factor)


def inline_drawings(block: Element) -> Iterator[Element]:
    """Pictures and charts in line with the text. A shape's own text would not shrink with it."""
    for drawing in block.iter("{*}inline"):
        if parent_of(drawing).tag == W.drawing and next(drawing.iter("{*}wsp", "{*}relIds"), None) is None:
            yield drawing


def extent(drawing: Element) -> tuple[int, int]:
    """A drawing's width and height in EMU; zero if it does not say."""
    size = next(drawing.iter("{*}extent"), None)
    width, height = (size.get(side, "") if size is not None else "" for side in ("cx", "cy"))
    return (int(width), int(height)) if width.isdecimal() and height.isdecimal() else (0, 0)


def scale_drawing(drawing: Element, across: float, down: float | None = None) -> None:
    outer_shape = next(drawing.iter("{*}xfrm"), None)
    for size in (next(drawing.iter("{*}extent"), None), None if outer_shape is None else outer_shape.find("{*}ext")):
        for side, factor in (("cx", across), ("cy", down or across)):
            if size is not None and size.get(side, "").isdecimal():
                size.set(side, str(int(int(size.get(side, "")) * factor)))


def fit_columns(section: Element, old_width: int) -> None:
    """Columns of unequal width are stored as lengths."""
    for column in section.iterfind(f"{W.cols}/{W.col}") if old_width > 0 else ():
        for name in ("w", "space"):
            if size := twips(column, name):
                column.set(getattr(W, name), str(round(size * sections.text_width(section) / old_width)))
