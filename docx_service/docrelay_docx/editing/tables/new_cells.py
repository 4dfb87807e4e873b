"""Cells for a new row or column, which look like the cells beside them."""

from docrelay_docx.building import paragraphs
from docrelay_docx.building.properties import new_properties
from docrelay_docx.building.tables import Merge, new_cell
from docrelay_docx.editing.text import looks
from docrelay_docx.wordml.document import Document
from docrelay_docx.wordml.elements import Element, W, discard, duplicate
from docrelay_docx.wordml.review.revisions import formatting_in
from docrelay_docx.wordml.text.content import Content
from docrelay_docx.wordml.walk import members


def cell_like(document: Document, model: Element, text: str, merge: Merge | None = None) -> Element:
    own_paragraphs = list(members(model, W.p)) or [paragraphs.new_paragraph()]
    example = next((item for item in own_paragraphs if Content(item).text), own_paragraphs[0])
    look = looks.look_of(example, Content(example))
    paragraph = paragraphs.text_paragraph(document, text, look.properties, look.font)
    properties = next(map(without_history, model.iterchildren(W.tcPr)), None)
    discard(properties, W.vMerge)
    return new_cell([paragraph], properties, merge=merge)


def without_history(properties: Element) -> Element:
    return new_properties(str(properties.tag), map(duplicate, formatting_in(properties)))
