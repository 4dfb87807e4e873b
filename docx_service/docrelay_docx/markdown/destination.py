"""Where Markdown goes: the story, the room that it has there, and what ordinary text looks like there."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple

from docrelay_docx.building.properties import paragraph_properties, run_properties
from docrelay_docx.building.tables import CELL_PADDING_TWIPS
from docrelay_docx.editing.text import looks
from docrelay_docx.package.xml_part import XmlPart
from docrelay_docx.wordml.document import BODY, Document, Paragraph
from docrelay_docx.wordml.elements import Element, W, duplicate, number, value
from docrelay_docx.wordml.inheritance import paragraph_setting
from docrelay_docx.wordml.measures import EMU_PER_TWIP, measure, twips
from docrelay_docx.wordml.sections import sections
from docrelay_docx.wordml.walk import members

LEAST_WIDTH_TWIPS = 720
# Enough paragraphs to tell what is usual, so that the time does not grow with the document.
SAMPLED_PARAGRAPHS = 400
# With this share of empty paragraphs, they are how the writer separates the others.
LEAST_EMPTY_SHARE = 0.2


class SectionPlace(NamedTuple):
    """Where in its section of the body Markdown goes."""

    properties: Element  # the w:sectPr
    is_at_start: bool
    is_at_end: bool
    change: Callable[[Callable[[Element], None]], None]  # has a step change the w:sectPr


@dataclass
class Destination:
    document: Document
    part: XmlPart
    width: int  # twips
    height: int
    takes_notes: bool = True
    takes_page_breaks: bool = True
    takes_page_fields: bool = False
    section: SectionPlace | None = None  # without it, no page is turned
    body: Element = field(default_factory=paragraph_properties)
    font: Element = field(default_factory=run_properties)
    table_style: str | None = None
    needs_gaps: bool = False  # the styles leave nothing between paragraphs, and a writer would add empty ones


def whole_body(document: Document, table_style: str | None) -> Destination:
    """For a new file. The style that follows a heading is the one that its designer means for body text."""
    section = sections.main_section(document)
    destination = Destination(document, document.main, *page_room(section))
    destination.section = SectionPlace(section, is_at_start=True, is_at_end=True, change=lambda step: step(section))
    destination.table_style, styles = table_style, document.styles
    following = value(styles.by_id.get(styles.find("heading 1") or ""), W.next)
    if following in styles.by_id and following != styles.default_id and looks.is_body_style(document, following):
        destination.body = paragraph_properties(following)
    destination.needs_gaps = not sets_apart(document, destination.body)
    return destination


def beside(document: Document, anchor: Paragraph | None, section: Element | None = None) -> Destination:
    """With no anchor, the very start. `section` is the w:sectPr there, if it may not be the anchor's."""
    if section is None:
        section = sections.section_of(document, anchor)
    destination = Destination(document, document.main, *page_room(section))
    body = document.body
    destination.table_style, container = document.once(usual_table_style), body
    if anchor:
        container = next(
            item for item in anchor.element.iterancestors() if item.tag not in (W.sdt, W.sdtContent, W.customXml)
        )
        destination.part = anchor.part
        destination.takes_notes = anchor.story == BODY and anchor.surroundings.box is None
        destination.takes_page_breaks = container is body
        destination.width = max(LEAST_WIDTH_TWIPS, _inner_width(container) or destination.width)
    if look := document.once(_look_in, container):
        destination.body, destination.font = map(duplicate, look)
    else:  # an empty cell, or a form whose text is all in tables
        if look := document.once(_look_anywhere):
            destination.font = duplicate(look.font)
        if anchor and container is not body and looks.is_body_text(document, anchor.element):
            destination.body = paragraph_properties(value(anchor.element, W.pPr, W.pStyle))
    if container is body and document.once(_is_spaced_by_empty_paragraphs):
        destination.needs_gaps = not sets_apart(document, destination.body)
    return destination


def sets_apart(document: Document, properties: Element | None) -> bool:
    """Whether space, or an indented first line, shows where such a paragraph starts."""
    settings = [(W.spacing, W.before), (W.spacing, W.after), *((W.ind, name) for name in looks.FIRST_LINE)]
    return any(measure(paragraph_setting(document, properties, *setting)) for setting in settings)


def usual_table_style(document: Document) -> str | None:
    """The style that most of the document's tables have, of those that draw something."""
    used = Counter(value(table, W.tblPr, W.tblStyle) for table in document.body.iter(W.tbl))
    for style_id in (*(style_id for style_id, _ in used.most_common()), value(document.setting(W.defaultTableStyle))):
        if any(
            next(style.iter(W.tblBorders, W.tblStylePr), None) is not None for style in document.styles.chain(style_id)
        ):
            return style_id
    return None


def _look_in(document: Document, container: Element) -> looks.Look | None:
    return looks.body_look(document, _sample(list(members(container, W.p))))


def _look_anywhere(document: Document) -> looks.Look | None:
    return looks.body_look(document, _sample(list(document.body.iter(W.p))))


def _is_spaced_by_empty_paragraphs(document: Document) -> bool:
    paragraphs = _sample(list(members(document.body, W.p)))
    empty = sum(next(paragraph.iter(W.t), None) is None for paragraph in paragraphs)
    return empty >= LEAST_EMPTY_SHARE * len(paragraphs)


def page_room(section: Element) -> tuple[int, int]:
    width, margins = sections.column_width(section), sections.margins(section)
    if sections.column_count(section) > 1:  # they may be unequal
        columns = section.iterfind(f"{W.cols}/{W.col}")
        width = min((twips(column, "w") or width for column in columns), default=width)
    height = sections.page_size(section)[1] - abs(margins["top"]) - abs(margins["bottom"])
    return max(LEAST_WIDTH_TWIPS, width), max(LEAST_WIDTH_TWIPS, height)


def _inner_width(container: Element) -> int | None:
    """Of a cell or a text box."""
    if container.tag == W.txbxContent:
        drawing = next(container.iterancestors(W.drawing), None)
        extent = "" if drawing is None else next((item.get("cx", "") for item in drawing.iter("{*}extent")), "")
        return int(extent) // EMU_PER_TWIP - CELL_PADDING_TWIPS if extent.isdecimal() else None
    if container.tag != W.tc:
        return None
    row, table = next(container.iterancestors(W.tr)), next(container.iterancestors(W.tbl))
    grid = [twips(column, "w") or 0 for column in table.iterfind(f"{W.tblGrid}/{W.gridCol}")]
    start = number(row, W.trPr, W.gridBefore) or 0
    for cell in members(row, W.tc):
        span = number(cell, W.tcPr, W.gridSpan) or 1
        if cell is container and (width := sum(grid[start : start + span])):
            return width - CELL_PADDING_TWIPS
        start += span
    return None


def _sample(paragraphs: list[Element]) -> list[Element]:
    # An odd step, so that it does not land only on the empty paragraphs between the others.
    return paragraphs[:: (len(paragraphs) // SAMPLED_PARAGRAPHS) | 1]
