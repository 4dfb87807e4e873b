"""Builds paragraphs, each in the direction of its own text."""

from collections.abc import Iterable

from docrelay_docx.building import runs
from docrelay_docx.building.properties import paragraph_properties, put_property
from docrelay_docx.building.scripts import Script
from docrelay_docx.wordml import dialects
from docrelay_docx.wordml.alignment import mirrored
from docrelay_docx.wordml.dialects import STRICT_SIDES
from docrelay_docx.wordml.document import Document
from docrelay_docx.wordml.elements import Element, W, child, discard, new
from docrelay_docx.wordml.inheritance import is_right_to_left

HAIRLINE_TWIPS = 20


def new_paragraph(properties: Element | None = None, content: Iterable[Element] = ()) -> Element:
    """It takes over `properties`, a w:pPr. For text, use `text_paragraph`, or `take_direction` first."""
    paragraph = new(W.p, *content)
    if properties is not None and len(properties):
        paragraph.insert(0, properties)
    return paragraph


def hairline_paragraph() -> Element:
    """One that takes no room, so that it cannot spill onto a page of its own."""
    properties = paragraph_properties()
    put_property(properties, W.spacing, before=0, after=0, line=HAIRLINE_TWIPS, lineRule="exact")
    return new_paragraph(properties)


def text_paragraph(
    document: Document, text: str, properties: Element | None = None, font: Element | None = None
) -> Element:
    """A paragraph of plain text. It takes over `properties`, a w:pPr, and `font`, a w:rPr.

    They may be copies of a neighbour's: what they say of direction holds only where it suits the text.
    """
    if properties is None:
        properties = paragraph_properties()
    script = take_direction(document, properties, text)
    paragraph = new_paragraph(properties, runs.text_runs(text, font, script))
    dialects.spell_for(document.package, paragraph)
    return paragraph


def take_direction(document: Document, properties: Element, text: str) -> Script:
    """Turns a w:pPr the way that its paragraph's text reads, and says how to write that text's runs."""
    was_right_to_left = is_right_to_left(document, properties)
    script = Script.of(text, was_right_to_left)
    if script.right_to_left != was_right_to_left:
        set_direction(document, properties, script.right_to_left)
    return script


def set_direction(document: Document, properties: Element, right_to_left: bool) -> None:
    """The w:pPr says its direction only if its style says otherwise."""
    discard(properties, W.bidi)
    if not right_to_left:
        discard(child(properties, W.rPr), W.rtl)
    if is_right_to_left(document, properties) == right_to_left:
        return
    if right_to_left:
        put_property(properties, W.bidi)
    else:
        put_property(properties, W.bidi, val=0)


def alignment_value(document: Document, properties: Element | None, side: str) -> str:
    """The w:jc value that shows a paragraph on this side of the page. Its style and direction must be settled."""
    if is_right_to_left(document, properties):
        side = mirrored(side)
    return STRICT_SIDES.get(side, side) if document.package.is_strict else side


def closed(blocks: list[Element]) -> list[Element]:
    """Word needs a cell, a note, a box or a header to end in a paragraph."""
    if blocks and blocks[-1].tag == W.p:
        return blocks
    return [*blocks, new_paragraph()]
