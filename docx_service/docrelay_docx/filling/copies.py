"""Copies rows or paragraphs for one more item of a list, or line of a value."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import count
from typing import NamedTuple
from weakref import WeakKeyDictionary

from docrelay_docx.filling.fields import Field
from docrelay_docx.wordml import pictures, runs
from docrelay_docx.wordml.document import Document, Paragraph
from docrelay_docx.wordml.elements import W14, Element, W, child, detach, duplicate, new, parent_of, unwrap
from docrelay_docx.wordml.revisions import PROPERTY_CHANGES, RANGE_MARKS, formatting_in

# A document may hold each of these only once, so they stay with the first item.
REFERENCES = W.all("footnoteReference endnoteReference commentReference")
# A copy is new text, with no history.
HISTORY = PROPERTY_CHANGES | W.all("del moveFrom numberingChange cellIns")
INSERTIONS = W.all("ins moveTo")
UNIQUE_ATTRIBUTES = (W14.paraId, W14.textId)

_CONTROL_IDS: WeakKeyDictionary[Document, Iterator[int]] = WeakKeyDictionary()


class Copy(NamedTuple):
    holder: Element  # a stand-in parent, so that the copied units can have siblings
    fields: list[Field]
    lost_references: bool


def copy(document: Document, units: Sequence[Element], fields: Sequence[Field]) -> Copy:
    """`fields` are those that lie in the units."""
    holder = new(W.customXml, *map(duplicate, units))
    twin = dict(zip((node for unit in units for node in unit.iter()), holder.iterdescendants(), strict=True))
    paragraphs: dict[Paragraph, Paragraph] = {}

    def copied(paragraph: Paragraph) -> Paragraph:
        if paragraph not in paragraphs:
            fallbacks = [copied(other) for other in paragraph.copies if other.element in twin]
            paragraphs[paragraph] = replace(paragraph, element=twin[paragraph.element], copies=fallbacks, _content=None)
        return paragraphs[paragraph]

    new_fields = [
        replace(field, node=twin[field.node], paragraphs=list(map(copied, field.paragraphs))) for field in fields
    ]
    references = list(holder.iter(*REFERENCES))
    for reference in references:
        runs.remove_from_run(reference)
    _make_unique(document, holder)
    return Copy(holder, new_fields, bool(references))


def paragraph_like(model: Paragraph, text: str) -> Element:
    """A paragraph with the model's properties, and its first run's."""
    properties = list(map(duplicate, formatting_in(child(model.element, W.pPr))))
    font = runs.formatting_of(next((parent_of(piece.node) for piece in model.content.pieces), None))
    kept = new(W.pPr, *(item for item in properties if item.tag != W.pageBreakBefore))
    return new(W.p, *[kept] * bool(len(kept)), *[runs.new_run(text, font)] * bool(text))


def _make_unique(document: Document, holder: Element) -> None:
    for element in list(holder.iter(*RANGE_MARKS, *HISTORY, *INSERTIONS)):
        if element.tag == W.del_ and parent_of(element).tag == W.trPr:
            detach(parent_of(parent_of(element)))
        (unwrap if element.tag in INSERTIONS else detach)(element)
    for element in holder.iter(W.p, W.tr):
        for name in UNIQUE_ATTRIBUTES:
            element.attrib.pop(name, None)
    for element in holder.iter("{*}docPr"):
        element.set("id", str(pictures.new_drawing_id(document)))
    for element in holder.iter(W.id):
        element.set(W.val, str(next(_control_ids(document))))


def _control_ids(document: Document) -> Iterator[int]:
    if document not in _CONTROL_IDS:
        taken = {item.get(W.val) for _, part in document.stories for item in part.root.iter(W.id)}
        _CONTROL_IDS[document] = (number for number in count(1) if str(number) not in taken)
    return _CONTROL_IDS[document]
