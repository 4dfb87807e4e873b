"""Where Markdown goes: the story, the room that it has there, and what ordinary text looks like there."""

from collections import Counter
from dataclasses import dataclass, field

from lxml import etree

from docrelay_docx.package.xml_part import XmlPart
from docrelay_docx.wordml import sections
from docrelay_docx.wordml.document import BODY, Document, Paragraph
from docrelay_docx.wordml.elements import Element, W, child, duplicate, new, number, parent_of, value
from docrelay_docx.wordml.inheritance import paragraph_setting
from docrelay_docx.wordml.measures import measure, twips
from docrelay_docx.wordml.pictures import EMU_PER_TWIP
from docrelay_docx.wordml.walk import members

CELL_PADDING_TWIPS = 216
COLUMN_GAP_TWIPS = 720
LEAST_WIDTH_TWIPS = 720
# Enough paragraphs to tell what is usual, so that the time does not grow with the document.
SAMPLED_PARAGRAPHS = 400
NOT_BODY_TEXT = ("toc ", "caption", "subtitle", "quote", "intense quote", "source code", "list", "index ")
# With this share of empty paragraphs, they are how the writer separates the others.
LEAST_EMPTY_SHARE = 0.2
FIRST_LINE = (W.firstLine, W.firstLineChars)
# Many documents set these on every paragraph, in place of a style.
LOOK_OF_PARAGRAPH = (W.pStyle, W.spacing, W.ind, W.jc)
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
    needs_gaps: bool = False  # the styles leave nothing between paragraphs, and a writer would add empty ones


def whole_body(document: Document, table_style: str | None) -> Destination:
    """For a new file. The style that follows a heading is the one that its designer means for body text."""
    destination = Destination(document, document.main, *_page_room(sections.main_section(document)))
    destination.table_style, styles = table_style, document.styles
    following = value(styles.by_id.get(styles.find("heading 1") or ""), W.next)
    if following in styles.by_id and following != styles.default_id and _is_body_style(document, following):
        destination.body.append(new(W.pStyle, val=following))
    destination.needs_gaps = not sets_apart(document, destination.body)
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
    paragraphs = _sample(list(members(container, W.p)))
    if look := _usual_look(document, paragraphs):
        destination.body[:], destination.font[:] = look
    else:  # an empty cell, or a form whose text is all in tables
        if look := _usual_look(document, _sample(list(document.body.iter(W.p)))):
            destination.font[:] = look[1]
        if anchor and container is not document.body and _is_body_text(document, anchor.element):
            destination.body.extend(_copies(child(anchor.element, W.pPr), (W.pStyle,)))
    empty = sum(next(paragraph.iter(W.t), None) is None for paragraph in paragraphs)
    if container is document.body and empty >= LEAST_EMPTY_SHARE * len(paragraphs):
        destination.needs_gaps = not sets_apart(document, destination.body)
    return destination


def sets_apart(document: Document, properties: Element | None) -> bool:
    """Whether space, or an indented first line, shows where such a paragraph starts."""
    places = [(W.spacing, W.before), (W.spacing, W.after), *((W.ind, name) for name in FIRST_LINE)]
    return any(measure(paragraph_setting(document, properties, *place)) for place in places)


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


def _sample(paragraphs: list[Element]) -> list[Element]:
    # An odd step, so that it does not land only on the empty paragraphs between the others.
    return paragraphs[:: (len(paragraphs) // SAMPLED_PARAGRAPHS) | 1]


def _usual_look(document: Document, paragraphs: list[Element]) -> tuple[list[Element], list[Element]] | None:
    """The properties that most of their body text has: of its paragraph, and of its run."""
    weights: Counter[bytes] = Counter()
    examples: dict[bytes, tuple[list[Element], list[Element]]] = {}
    for paragraph in paragraphs:
        if not _is_body_text(document, paragraph):
            continue
        own = _copies(child(paragraph, W.pPr), LOOK_OF_PARAGRAPH)
        for run in paragraph.iterchildren(W.r):
            if length := sum(len(text.text or "") for text in run.iterchildren(W.t)):
                font = _copies(child(run, W.rPr), LOOK_OF_RUN)
                key = b"".join(map(etree.tostring, own + font))
                weights[key] += length
                examples[key] = own, font
    return examples[weights.most_common(1)[0][0]] if weights else None


def _copies(properties: Element | None, tags: tuple[str, ...]) -> list[Element]:
    """Of an indent, only the first line's: the rest belongs to the clause, not to the document."""
    copies = [duplicate(found) for tag in tags if (found := child(properties, tag)) is not None]
    for indent in (item for item in copies if item.tag == W.ind):
        for name in set(indent.keys()).difference(FIRST_LINE):
            del indent.attrib[name]
    return [item for item in copies if len(item.attrib)]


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
