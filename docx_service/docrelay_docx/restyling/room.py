"""Gives pictures, large text, tabs and tables the room that they need, once the draft has its new styles and pages."""

from collections.abc import Iterator

from docrelay_docx.building import fitting
from docrelay_docx.building.properties import update_property
from docrelay_docx.building.tables import CELL_PADDING_TWIPS
from docrelay_docx.building.widths.tables import Notice, TableFitter
from docrelay_docx.wordml import tab_stops
from docrelay_docx.wordml.document import Document
from docrelay_docx.wordml.elements import Element, M, W, child, discard, duplicate, ensure, parent_of, value
from docrelay_docx.wordml.fonts import Fonts
from docrelay_docx.wordml.inheritance import paragraph_setting
from docrelay_docx.wordml.measures import TWIPS_PER_POINT, measure, twips
from docrelay_docx.wordml.sections import sections
from docrelay_docx.wordml.tables import rows_in
from docrelay_docx.wordml.walk import members

# These stand in the line, and are as tall as they like.
TALL = ("{*}inline", W.object, W.pict, M.oMath, W.ruby)


def free_lines(document: Document, roots: list[Element]) -> None:
    """A line of exact height crops what is taller, and prose's first-line indent pushes over what is not prose."""
    fonts = Fonts(document)
    styles = [*document.styles.by_id.values(), document.styles.defaults(W.pPr)]
    has_exact_lines = _any_has(styles, W.spacing, W.lineRule, "exact")
    has_first_line_indents = _any_has(styles, W.ind, W.firstLine) or _any_has(styles, W.ind, W.firstLineChars)
    for paragraph in (item for root in roots for item in root.iter(W.p)):
        own = child(paragraph, W.pPr)
        if has_exact_lines and not _sets(own, W.spacing, W.line):
            _let_line_grow(document, fonts, paragraph)
        if has_first_line_indents and child(own, W.ind) is None and child(own, W.numPr) is None:
            _drop_needless_indent(document, paragraph)
        if child(own, W.ind) is not None and child(own, W.numPr) is None:
            _keep_first_line_inside(document, paragraph)


def inherited_tab_stops(document: Document, roots: list[Element]) -> dict[Element, list[Element]]:
    """For each paragraph that has a tab, the stops that its style gives it. Ask before the styles change."""
    tabbed = (item for root in roots for item in root.iter(W.p) if _count_tabs(item))
    return {paragraph: list(tab_stops.inherited(paragraph, document.styles).values()) for paragraph in tabbed}


def keep_tab_stops(document: Document, old_stops: dict[Element, list[Element]]) -> None:
    """With too few stops, the tab after an entry's number would carry its text to the right margin."""
    for paragraph, old in old_stops.items():
        present = tab_stops.in_force(paragraph, document.styles)
        if len(present) >= _count_tabs(paragraph) or child(paragraph, W.pPr, W.pPrChange) is not None:
            continue
        kinds = {stop.get(W.val) for stop in present}
        cleared = {tab_stops.position_of(stop) for stop in paragraph.iterfind(f"{W.pPr}/{W.tabs}/{W.tab}")}
        if lost := [
            item for item in old if item.get(W.val) not in kinds and tab_stops.position_of(item) not in cleared
        ]:
            stops = ensure(paragraph, W.pPr, W.tabs)
            stops[:] = sorted([*stops, *map(duplicate, lost)], key=tab_stops.position_of)


def _count_tabs(paragraph: Element) -> int:
    return sum(parent_of(tab).tag == W.r for tab in paragraph.iter(W.tab))


def _sets(properties: Element | None, tag: str, attribute: str) -> bool:
    found = child(properties, tag)
    return found is not None and attribute in found.attrib


def _any_has(styles: list[Element | None], tag: str, attribute: str, wanted: str | None = None) -> bool:
    found = (item.get(attribute) for style in styles if style is not None for item in style.iter(tag))
    return any(text == wanted if wanted else text not in (None, "0") for text in found)


def _let_line_grow(document: Document, fonts: Fonts, paragraph: Element) -> None:
    properties = child(paragraph, W.pPr)
    if paragraph_setting(document, properties, W.spacing, W.lineRule) != "exact":
        return
    height = measure(paragraph_setting(document, properties, W.spacing, W.line)) or 0
    sizes = (fonts.of(value(properties, W.pStyle), run).half_points for run in paragraph.iter(W.r))
    if next(paragraph.iter(*TALL), None) is not None or max(sizes, default=0) * TWIPS_PER_POINT / 2 > height:
        update_property(paragraph, W.spacing, line=height, lineRule="atLeast")


def _drop_needless_indent(document: Document, paragraph: Element) -> None:
    properties = child(paragraph, W.pPr)
    indents = {
        name: paragraph_setting(document, properties, W.ind, getattr(W, name))
        for name in ("firstLine", "firstLineChars")
    }
    if not any(map(measure, indents.values())):
        return
    is_in_cell = next(paragraph.iterancestors(W.tc), None) is not None
    is_picture = next(paragraph.iter(*TALL), None) is not None and next(paragraph.iter(W.t), None) is None
    if is_in_cell or is_picture or paragraph_setting(document, properties, W.jc) == "center":
        update_property(paragraph, W.ind, (), **{name: 0 for name, size in indents.items() if size})


def _keep_first_line_inside(document: Document, paragraph: Element) -> None:
    """The style's hanging indent counts from the paragraph's own left one, and may reach out of its cell or margin."""
    properties = child(paragraph, W.pPr)
    left = twips(child(properties, W.ind), "left", "start")
    if left is None or _sets(properties, W.ind, W.hanging) or _sets(properties, W.ind, W.firstLine):
        return
    if (measure(paragraph_setting(document, properties, W.ind, W.hanging)) or 0) > max(left, 0):
        update_property(paragraph, W.ind, hanging=max(left, 0))


def fit_tables(document: Document) -> Iterator[tuple[Element, Notice | None]]:
    """Brings each table within the margins, with no word broken. Yields those that changed, or that cannot fit."""
    widths = fitting.column_widths(document)
    fitters = [TableFitter(document, sections.is_landscape(section)) for section in sections.sections(document)]
    for block, section in fitting.blocks_by_section(document):
        if block.tag == W.tbl:
            yield from _fit(fitters[section], block, widths[section], fitting.OVERHANG_TWIPS)


def _fit(fitter: TableFitter, table: Element, width: int, overhang: int) -> Iterator[tuple[Element, Notice | None]]:
    properties, before = child(table, W.tblPr), _grid(table)
    indent = (
        0 if value(properties, W.jc) in ("center", "right", "end") else twips(child(properties, W.tblInd), "w") or 0
    )
    if overhang and sum(before) + max(indent, 0) > width + overhang:
        discard(properties, W.tblInd)
        indent = 0
        if sum(before) > width + overhang:
            fitting.scale_table(table, width / sum(before))
    room = max(width - max(indent, 0), fitting.table_width(table))
    notice = fitter.fit(table, room, keep_shape=True)
    if notice or _grid(table) != before:
        yield table, notice
    for cell in (cell for row in rows_in(table) for cell in members(row, W.tc)):
        for inner in members(cell, W.tbl):
            own_width = child(cell, W.tcPr, W.tcW)
            is_length = own_width is not None and own_width.get(W.type, "dxa") == "dxa"
            yield from _fit(fitter, inner, ((twips(own_width, "w") or 0) if is_length else 0) - CELL_PADDING_TWIPS, 0)


def _grid(table: Element) -> list[int]:
    return [twips(column, "w") or 0 for column in fitting.grid_columns(table)]
