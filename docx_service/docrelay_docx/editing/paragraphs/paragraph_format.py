"""Formats a paragraph as a whole."""

from dataclasses import dataclass

from docrelay_docx.building.paragraphs import alignment_value
from docrelay_docx.building.properties import put_property, update_property
from docrelay_docx.editing.paragraphs.list_levels import Item
from docrelay_docx.editing.tracking.tracker import Tracker, changing
from docrelay_docx.wordml.document import Document, Paragraph
from docrelay_docx.wordml.elements import OFF, Element, W, discard, switch
from docrelay_docx.wordml.inheritance import paragraph_setting


@dataclass(frozen=True)
class ParagraphFormat:
    """None leaves a thing as it is. Spaces are in twips."""

    style: str | None
    alignment: str | None
    space_before: int | None
    space_after: int | None
    keep_with_next: bool | None


def apply(tracker: Tracker | None, wanted: ParagraphFormat, item: Item | None, paragraph: Paragraph) -> None:
    document = paragraph.document
    with changing(tracker, paragraph.element, W.pPr) as properties:
        if wanted.style and wanted.style != paragraph.style_id:
            put_property(properties, W.pStyle, val=wanted.style)
        if item:
            item.write(document, properties)
        if wanted.alignment:
            put_property(properties, W.jc, val=alignment_value(document, properties, wanted.alignment))
        for side, twips in (("before", wanted.space_before), ("after", wanted.space_after)):
            if twips is not None:
                _set_space(document, properties, side, twips)
        if wanted.keep_with_next and not switch(properties, W.keepNext):
            put_property(properties, W.keepNext)
        elif wanted.keep_with_next is False:
            discard(properties, W.keepNext)
            if switch(document.styles.inherited(paragraph.style_id, W.pPr, W.keepNext)):
                put_property(properties, W.keepNext, val=0)


def _set_space(document: Document, properties: Element, side: str, twips: int) -> None:
    """A space that is automatic, or given in lines, would win."""
    rivals = (f"{side}Autospacing", f"{side}Lines")
    spacing = update_property(properties, W.spacing, rivals, **{side: twips})
    for name in rivals:
        if paragraph_setting(document, properties, W.spacing, getattr(W, name)) not in (None, *OFF):
            spacing.set(getattr(W, name), "0")
