"""The two ways to make a change: in the document through the batch, and in a new copy at once."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

from docrelay_docx.building.paragraphs import new_paragraph
from docrelay_docx.editing import control_values
from docrelay_docx.editing.batch import Batch
from docrelay_docx.editing.text import replacements
from docrelay_docx.editing.text.replacements import Replacement
from docrelay_docx.editing.tracking.direction import turn_for
from docrelay_docx.filling.fields import Field
from docrelay_docx.wordml import structure
from docrelay_docx.wordml.document import Paragraph
from docrelay_docx.wordml.elements import Element, W, duplicate, insert_after
from docrelay_docx.wordml.walk import members


class DocumentWriter:
    def __init__(self, batch: Batch) -> None:
        self._batch = batch
        self._paragraphs = batch.document.by_element

    def paragraphs_in(self, *units: Element) -> list[Paragraph]:
        elements = (element for unit in units for element in unit.iter(W.p))
        return [self._paragraphs[element] for element in elements if element in self._paragraphs]

    def write(self, field: Field, replacement: Replacement) -> None:
        if _is_empty(field):
            self._batch.replace(field.paragraphs[0], replacement.start, replacement.end, [])
            self._batch.afterwards(partial(self._fill_empty, field, replacement.text))
        else:
            self._batch.replace(field.paragraphs[0], replacement.start, replacement.end, [replacement])

    def take_direction(self, paragraph: Paragraph, text: str) -> None:
        self._batch.prepare(paragraph, partial(turn_for, self._batch.tracker, text))

    def _fill_empty(self, field: Field, text: str) -> None:
        for run in _write_into_empty(field, text):
            if self._batch.tracker:
                self._batch.tracker.insert_run(run)

    def insert_after(self, unit: Element, added: Sequence[Element]) -> None:
        if unit.tag == W.p:
            self._batch.insert_after(self._paragraphs[unit], added)
        else:
            self._batch.insert_rows_after(unit, added)
            for copy in self._in_fallbacks(unit):
                self._batch.insert_rows_after(copy, list(map(duplicate, added)))

    def remove(self, unit: Element) -> None:
        if unit.tag == W.p:
            self._batch.delete(self._paragraphs[unit])
        elif unit.tag == W.tr or next(members(unit, W.tr), None) is not None:
            rows = list(members(unit, W.tr)) if unit.tag == W.tbl else [unit]
            for row in rows:
                self._batch.delete_row(row, self.paragraphs_in(row))
                for copy in self._in_fallbacks(row):
                    self._batch.delete_row(copy)
        else:
            for block in members(unit, W.p, W.tbl):
                self.remove(block)

    def later(self, step: Callable[[], None]) -> None:
        self._batch.afterwards(step)

    def _in_fallbacks(self, unit: Element) -> list[Element]:
        paragraphs = self.paragraphs_in(unit)
        return list(in_fallbacks(unit, paragraphs[0])) if paragraphs else []


class CopyWriter:
    def __init__(self, batch: Batch) -> None:
        self._batch = batch

    def write(self, field: Field, replacement: Replacement) -> None:
        if _is_empty(field):
            _write_into_empty(field, replacement.text)
            return
        first = field.paragraphs[0]
        warnings = self._batch.warnings_about(first.index)
        for paragraph in (first, *first.copies):
            replacements.apply(paragraph.element, paragraph.read(), replacement, warnings)

    def take_direction(self, paragraph: Paragraph, text: str) -> None:
        for copy in (paragraph, *paragraph.copies):
            turn_for(None, text, copy)

    def insert_after(self, unit: Element, added: Sequence[Element]) -> None:
        insert_after(unit, added)

    def remove(self, unit: Element) -> None:
        container = (
            structure.container_of(unit) if next(unit.iterancestors(W.tc, W.txbxContent), None) is not None else None
        )
        structure.remove_block(unit)
        if container is not None and container.tag in (W.tc, W.txbxContent):
            blocks = list(members(container, W.p, W.tbl))
            if not blocks or blocks[-1].tag == W.tbl:
                container.append(new_paragraph())

    def later(self, step: Callable[[], None]) -> None:
        step()


Writer = DocumentWriter | CopyWriter


def in_fallbacks(node: Element, paragraph: Paragraph) -> Iterator[Element]:
    """The same element in a text box's fallback. It lies around the paragraph, or in it."""
    tag = str(node.tag)
    for copy in paragraph.copies:
        around = zip(paragraph.element.iterancestors(tag), copy.element.iterancestors(tag), strict=False)
        within = zip(paragraph.element.iterdescendants(tag), copy.element.iterdescendants(tag), strict=False)
        for own, other in (*around, *within):
            if own is node and other is not node:
                yield other


def _is_empty(field: Field) -> bool:
    """A field in a line that has no text: a replacement there would land beside it."""
    return not field.blank and field.span is not None and field.span[0] == field.span[1]


def _write_into_empty(field: Field, text: str) -> list[Element]:
    """Returns the new runs."""
    added = []
    for node in (field.node, *in_fallbacks(field.node, field.paragraphs[0])):
        added += control_values.write_first_text(node, text)
    return added
