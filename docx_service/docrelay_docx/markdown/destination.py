"""Where Markdown goes: the story, the room that it has there, and what ordinary text looks like there."""

from collections import Counter
from dataclasses import dataclass, field

from lxml import etree

from docrelay_docx.package.xml_part import XmlPart
from docrelay_docx.wordml import sections
from docrelay_docx.wordml.document import BODY, Document, Paragraph
from docrelay_docx.wordml.elements import Element, W, child, duplicate, new, number, parent_of, value
from docrelay_docx.wordml.measures import twips
from docrelay_docx.wordml.pictures import EMU_PER_TWIP
from docrelay_docx.wordml.walk import members

CELL_PADDING_TWIPS = 216
COLUMN_GAP_TWIPS = 720
LEAST_WIDTH_TWIPS = 720
# Enough paragraphs to tell what is usual, so that the time does not grow with the document.
SAMPLED_PARAGRAPHS = 400
NOT_BODY_TEXT = ("toc ", "caption", "subtitle", "quote", "intense quote", "source code", "list", "index ")
# Many documents set these on every paragraph, in place of a style.
LOOK_OF_PARAGRAPH = (W.pStyle, W.spacing, W.jc)
LOOK_OF_RUN = (W.rFonts, W.sz, W.szCs)


@dataclass
class Destination:
    document: Document
    part: XmlPart
    width: int  # twips
    height: int
    takes_notes: bool = True
    takes_page_breaks: bool = True
    body: Element = field(default_factory=lambda: new(W.pPr))
    font: Element = field(default_factory=lambda: new(W.rPr))
    table_style: str | None = None


def whole_body(document: Document, table_style: str | None) -> Destination:
    """For a new file. The style that follows a heading is the one that its designer means for body text."""
    destination = Destination(document, document.main, *_page_room(sections.main_section(document)))
    destination.table_style, styles = table_style, document.styles
    following = value(styles.by_id.get(styles.find("heading 1") or ""), W.next)
    if following in styles.by_id and following != styles.default_id and _is_body_style(document, following):
        destination.body.append(new(W.pStyle, val=following))
    return destination


def after(document: Document, anchor: Paragraph | None) -> Destination:
    """With no anchor, the very start."""
    destination = Destination(document, document.main, *_page_room(_section_after(document, anchor)))
    destination.table_style, container = usual_table_style(document), document.body
    if anchor:
        container = next(
            item for item in anchor.element.iterancestors() if item.tag not in (W.sdt, W.sdtContent, W.customXml)
        )
        destination.part = anchor.part
        destination.takes_notes = anchor.story == BODY and anchor.setting.box is None
        destination.takes_page_breaks = container is document.body
        destination.width = max(LEAST_WIDTH_TWIPS, _inner_width(container) or destination.width)
    if not _adopt_usual_look(destination, container) and anchor and container is not document.body:
        destination.body.extend(
            _copies(child(anchor.element, W.pPr), (W.pStyle,) * _is_body_text(document, anchor.element))
        )
    return destination


def usual_table_style(document: Document) -> str | None:
    """The style that most of the document's tables have, of those that draw something."""
    used = Counter(value(table, W.tblPr, W.tblStyle) for table in document.body.iter(W.tbl))
    for style_id in (*(style_id for style_id, _ in used.most_common()), value(document.setting(W.defaultTableStyle))):
        if any(
            next(style.iter(W.tblBorders, W.tblStylePr), None) is not None for style in document.styles.chain(style_id)
        ):
            return style_id
    return None


def _section_after(document: Document, anchor: Paragraph | None) -> Element:
    """A section's properties stand at its end."""
    for paragraph in document.paragraphs[anchor.index if anchor else 0 :]:
        if (section := child(paragraph.element, W.pPr, W.sectPr)) is not None:
            return section
    last = child(document.body, W.sectPr)
    return new(W.sectPr) if last is None else last


def _page_room(section: Element) -> tuple[int, int]:
    columns, margins = child(section, W.cols), sections.margins(section)
    count, gap = max(1, twips(columns, "num") or 1), twips(columns, "space")
    width = (sections.text_width(section) - (count - 1) * (COLUMN_GAP_TWIPS if gap is None else gap)) // count
    if count > 1 and columns is not None:
        width = min((twips(column, "w") or width for column in columns.iterchildren(W.col)), default=width)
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


def _adopt_usual_look(destination: Destination, container: Element) -> bool:
    """Takes the look that most of the container's body text has. False if it has none."""
    weights: Counter[bytes] = Counter()
    examples: dict[bytes, tuple[list[Element], list[Element]]] = {}
    paragraphs = list(members(container, W.p))
    for paragraph in paragraphs[:: 1 + len(paragraphs) // SAMPLED_PARAGRAPHS]:
        if not _is_body_text(destination.document, paragraph):
            continue
        for run in paragraph.iterchildren(W.r):
            if length := sum(len(text.text or "") for text in run.iterchildren(W.t)):
                look = _copies(child(paragraph, W.pPr), LOOK_OF_PARAGRAPH), _copies(child(run, W.rPr), LOOK_OF_RUN)
                key = b"".join(map(etree.tostring, look[0] + look[1]))
                weights[key] += length
                examples[key] = look
    if weights:
        destination.body[:], destination.font[:] = examples[weights.most_common(1)[0][0]]
    return bool(weights)


def _copies(properties: Element | None, tags: tuple[str, ...]) -> list[Element]:
    return [duplicate(found) for tag in tags if (found := child(properties, tag)) is not None]


def _is_body_text(document: Document, paragraph: Element) -> bool:
    """Centred text in the body is a title that has no style."""
    centred = value(paragraph, W.pPr, W.jc) == "center" and parent_of(paragraph).tag == W.body
    if centred or number(paragraph, W.pPr, W.numPr, W.numId) or document.styles.heading_level(paragraph) is not None:
        return False
    return _is_body_style(document, value(paragraph, W.pPr, W.pStyle))


def _is_body_style(document: Document, style_id: str | None) -> bool:
    styles = document.styles
    if style_id is None:
        return True
    numbered = number(styles.inherited(style_id, W.pPr, W.numPr, W.numId))
    name = (value(styles.by_id.get(style_id), W.name) or "").lower()
    return not numbered and styles.level_of(style_id) is None and not name.startswith(NOT_BODY_TEXT)
