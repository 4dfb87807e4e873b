"""The two ways to make a change: in the document through the batch, and in a new copy at once."""

from collections.abc import Callable, Iterator, Sequence
from functools import cached_property, partial

from docrelay_docx.editing import splices
from docrelay_docx.editing.batch import Batch
from docrelay_docx.editing.splices import Splice
from docrelay_docx.filling.fields import Field
from docrelay_docx.wordml import runs, structure
from docrelay_docx.wordml.document import Paragraph
from docrelay_docx.wordml.elements import Element, W, child, duplicate, insert_after, new, parent_of
from docrelay_docx.wordml.walk import members


class BatchPen:
    def __init__(self, batch: Batch) -> None:
        self._batch = batch

    @cached_property
    def _paragraphs(self) -> dict[Element, Paragraph]:
        return {paragraph.element: paragraph for paragraph in self._batch.document.paragraphs}

    def paragraphs_in(self, unit: Element) -> list[Paragraph]:
        return [self._paragraphs[element] for element in unit.iter(W.p) if element in self._paragraphs]

    def write(self, field: Field, splice: Splice) -> None:
        if _is_hollow(field):
            self._batch.replace(field.paragraphs[0], splice.start, splice.end, [])
            self._batch.afterwards(partial(self._fill_hollow, field, splice.text))
        else:
            self._batch.replace(field.paragraphs[0], splice.start, splice.end, [splice])

    def _fill_hollow(self, field: Field, text: str) -> None:
        for run in _write_into_hollow(field, text):
            if self._batch.tracker:
                self._batch.tracker.insert_run(run)

    def insert_after(self, unit: Element, added: Sequence[Element]) -> None:
        if unit.tag == W.p:
            self._batch.insert_after(self._paragraphs[unit], added)
        else:
            self._batch.insert_rows_after(unit, added)
            for twin in self._twins(unit):
                self._batch.insert_rows_after(twin, list(map(duplicate, added)))

    def remove(self, unit: Element) -> None:
        if unit.tag == W.p:
            self._batch.delete(self._paragraphs[unit])
        elif unit.tag == W.tr or next(members(unit, W.tr), None) is not None:
            for row in list(members(unit, W.tr)) if unit.tag == W.tbl else [unit]:
                self._batch.delete_row(row, self.paragraphs_in(row))
                for twin in self._twins(row):
                    self._batch.delete_row(twin)
        else:
            for block in members(unit, W.p, W.tbl):
                self.remove(block)

    def later(self, step: Callable[[], None]) -> None:
        self._batch.afterwards(step)

    def _twins(self, unit: Element) -> list[Element]:
        return [twin for paragraph in self.paragraphs_in(unit)[:1] for twin in twins(unit, paragraph)]


class CopyPen:
    def __init__(self, batch: Batch) -> None:
        self._warn = batch.warn

    def write(self, field: Field, splice: Splice) -> None:
        if _is_hollow(field):
            _write_into_hollow(field, splice.text)
            return
        for paragraph in (first := field.paragraphs[0], *first.copies):
            splices.apply(paragraph.element, paragraph.read(), splice, partial(self._warn, index=first.index))

    def insert_after(self, unit: Element, added: Sequence[Element]) -> None:
        insert_after(unit, added)

    def remove(self, unit: Element) -> None:
        container = structure.container_of(unit) if next(unit.iterancestors(W.tc), None) is not None else None
        structure.remove_block(unit)
        if container is not None and container.tag == W.tc and list(members(container, W.p, W.tbl))[-1].tag == W.tbl:
            container.append(new(W.p))

    def later(self, step: Callable[[], None]) -> None:
        step()


Pen = BatchPen | CopyPen


def twins(node: Element, paragraph: Paragraph) -> Iterator[Element]:
    """The same element in a text box's fallback. It lies around the paragraph, or in it."""
    for copy in paragraph.copies:
        for family in (Element.iterancestors, Element.iterdescendants):
            pairs = zip(family(paragraph.element, str(node.tag)), family(copy.element, str(node.tag)), strict=False)
            yield from (twin for own, twin in pairs if own is node and twin is not node)


def _is_hollow(field: Field) -> bool:
    """A field in a line that has no text: a splice there would land beside it."""
    return field.span is not None and field.span[0] == field.span[1]


def _write_into_hollow(field: Field, text: str) -> list[Element]:
    """Returns the new runs."""
    added = []
    for node in (field.node, *twins(field.node, field.paragraphs[0])):
        if node.tag == W.sdt:
            if (content := child(node, W.sdtContent)) is None:
                node.append(content := new(W.sdtContent))
            content.append(run := runs.new_run(text, runs.formatting_of(child(node, W.sdtPr))))
            added.append(run)
        else:
            added += _write_form_result(parent_of(node), text)
    return added


def _write_form_result(begin: Element, text: str) -> list[Element]:
    marks = list(next(begin.iterancestors(W.p)).iter(W.fldChar))
    following = marks[marks.index(begin) + 1]
    added = [runs.new_run(text, runs.formatting_of(parent_of(begin)))]
    if following.get(W.fldCharType) == "separate":
        insert_after(runs.split_after(following), added)
    else:
        added.insert(0, new(W.r, new(W.fldChar, fldCharType="separate")))
        end = runs.split_before(following)
        for run in added:
            end.addprevious(run)
    return added
