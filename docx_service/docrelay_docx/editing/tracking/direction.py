"""Turns a paragraph that is already there to suit its new text."""

from docrelay_docx.building.paragraphs import set_direction
from docrelay_docx.building.scripts import Script
from docrelay_docx.editing.tracking.tracker import Tracker, changing
from docrelay_docx.wordml.document import Paragraph
from docrelay_docx.wordml.elements import W, child, discard
from docrelay_docx.wordml.inheritance import is_right_to_left


def turn_for(tracker: Tracker | None, text: str, paragraph: Paragraph) -> None:
    """`text` is to be the whole of the paragraph."""
    was_right_to_left = is_right_to_left(paragraph.document, child(paragraph.element, W.pPr))
    if Script.of(text, was_right_to_left).right_to_left == was_right_to_left:
        return
    if was_right_to_left:  # Word tracks the paragraph mark's formatting apart
        with changing(tracker, paragraph.element, W.pPr, W.rPr) as mark_font:
            discard(mark_font, W.rtl)
    with changing(tracker, paragraph.element, W.pPr) as properties:
        set_direction(paragraph.document, properties, not was_right_to_left)
