"""Copies rows or paragraphs for one more item of a list, or line of a value."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from typing import NamedTuple

from docrelay_docx.building import paragraphs
from docrelay_docx.building.copying.copies import copy_within
from docrelay_docx.editing.text import looks
from docrelay_docx.filling.fields import Field
from docrelay_docx.wordml.document import Document, Paragraph
from docrelay_docx.wordml.elements import Element


class Item(NamedTuple):
    holder: Element  # a stand-in parent, so that the copied units can have siblings
    fields: list[Field]
    lost_references: bool


def copy_item(document: Document, units: Sequence[Element], fields: Sequence[Field]) -> Item:
    """`fields` are those that lie in the units."""
    holder, by_original, lost_references = copy_within(document, units)

    @cache
    def copied(paragraph: Paragraph) -> Paragraph:
        fallbacks = tuple(copied(other) for other in paragraph.copies if other.element in by_original)
        return replace(paragraph, element=by_original[paragraph.element], copies=fallbacks, _content=None)

    new_fields = [
        replace(field, node=by_original[field.node], paragraphs=list(map(copied, field.paragraphs))) for field in fields
    ]
    return Item(holder, new_fields, lost_references)


def paragraph_like(model: Paragraph, text: str) -> Element:
    """For a further line of a value, in the font that its first line gets."""
    font = looks.font_at(model.element, model.content, 0)
    return paragraphs.text_paragraph(model.document, text, looks.continued_properties(model.element), font)
