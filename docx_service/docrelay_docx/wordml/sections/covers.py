"""Whether a file opens with a cover: a page of its own, with a few lines and no prose."""

from itertools import pairwise

from docrelay_docx.wordml.document import BODY, Document, Paragraph
from docrelay_docx.wordml.elements import Element, W, child, switch, value
from docrelay_docx.wordml.fonts import Fonts
from docrelay_docx.wordml.sections import sections
from docrelay_docx.wordml.sections.sections import Slot

MOST_COVER_CHARS = 1000
MOST_COVER_PARAGRAPHS = 80
LONGEST_COVER_LINE_CHARS = 300  # an abstract or a notice; a letter's paragraphs are longer
LEAST_PROSE_CHARS = 60
LEAST_TITLE_HALF_POINTS = 36
COVER_GALLERY = "Cover Pages"
LEFT_OUT = "The template's cover is left out, with its header and footer."


def has_cover(document: Document) -> bool:
    galleries = document.body.iter(W.docPartGallery)
    if any(gallery.get(W.val) == COVER_GALLERY for gallery in galleries):
        return True
    lines = short_first_page(document)
    if lines is None:
        return False
    # A letterhead may have a second page too, only to show that page's header.
    later = (item for item in document.paragraphs[len(lines) :] if item.story == BODY)
    return any(map(_is_title, lines)) or any(len(item.text) >= LEAST_PROSE_CHARS or _is_title(item) for item in later)


def _is_title(paragraph: Paragraph) -> bool:
    document = paragraph.document
    fonts = document.once(Fonts)
    sizes = (fonts.of(paragraph.style_id, run).half_points for run in paragraph.element.iter(W.r))
    is_large = max(sizes, default=0) >= LEAST_TITLE_HALF_POINTS
    return bool(paragraph.text.strip()) and (is_large or document.styles.heading_level(paragraph.element) is not None)


def short_first_page(document: Document) -> list[Paragraph] | None:
    """The paragraphs before the first page break, if they are few and short."""
    characters = 0
    for position, paragraph in enumerate(document.paragraphs[:MOST_COVER_PARAGRAPHS]):
        if paragraph.story != BODY:
            break
        if position and starts_a_page(paragraph):
            return document.paragraphs[:position]
        characters += len(paragraph.text)
        if characters > MOST_COVER_CHARS or len(paragraph.text) > LONGEST_COVER_LINE_CHARS:
            break
        if ends_a_page(paragraph):
            return document.paragraphs[: position + 1]
    return None


def starts_a_page(paragraph: Paragraph) -> bool:
    styles = paragraph.document.styles
    own = switch(paragraph.element, W.pPr, W.pageBreakBefore)
    return bool(switch(styles.inherited(paragraph.style_id, W.pPr, W.pageBreakBefore)) if own is None else own)


def ends_a_page(paragraph: Paragraph) -> bool:
    if any(mark.get(W.type) == "page" for mark in paragraph.element.iter(W.br)):
        return True
    section = child(paragraph.element, W.pPr, W.sectPr)
    return section is not None and value(paragraph.document.once(_next_sections).get(section), W.type) != "continuous"


def _next_sections(document: Document) -> dict[Element, Element]:
    return dict(pairwise(sections.sections(document)))


def running_parts_after_cover(document: Document) -> dict[Slot, str]:
    """As `file_running_parts`, for a file that has a cover, and without the cover's own."""
    by_section = sections.running_parts(document)
    main = by_section[sections.sections(document).index(sections.main_section(document))]
    for parts in (main, *by_section[1:]):
        usual = {slot: name for slot, name in parts.items() if slot[1] != "first"}
        if any(sections.has_content(document.package.xml(name).root) for name in usual.values()):
            return usual
    return {}
