"""Collects an update's changes of text, and has the batch make them.

An edit's own replacements will not do: they warn of changing a field's result, and cannot fill an empty one.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial

from docrelay_docx.building import fields, runs
from docrelay_docx.editing.batch import Batch
from docrelay_docx.editing.text import existing_runs, looks, replacements
from docrelay_docx.editing.text.paragraph_warnings import ParagraphWarnings
from docrelay_docx.editing.text.replacements import Replacement
from docrelay_docx.editing.tracking import tracked_replacements
from docrelay_docx.references.fields import Field
from docrelay_docx.wordml.document import Paragraph
from docrelay_docx.wordml.elements import Element, W, parent_of
from docrelay_docx.wordml.text.content import Zone
from docrelay_runtime.warnings import Warnings


@dataclass(frozen=True)
class _Filling(Replacement):
    """The result of a field that has none."""

    zone: int = 0  # the field's place among its paragraph's zones


class Changes:
    def __init__(self, batch: Batch) -> None:
        self.batch = batch
        self._replacements: dict[Paragraph, list[Replacement]] = defaultdict(list)
        self._steps: list[tuple[Paragraph, Callable[[], None]]] = []
        self._others: list[tuple[Paragraph, str, str]] = []

    def replace(self, paragraph: Paragraph, change: Replacement) -> None:
        """Of a field inside another's result, only the outer one is changed."""
        planned = self._replacements[paragraph]
        overlaps = any(other.start < change.end and change.start < other.end for other in planned)
        if not overlaps and paragraph.text[change.start : change.end] != change.text:
            planned.append(change)

    def set_result(self, field: Field, text: str) -> None:
        span = (field.zone.start, field.zone.end)
        if field.shown:
            self.replace(field.paragraph, Replacement(*span, text, span))
        elif text:
            position = field.paragraph.content.zones.index(field.zone)
            self._replacements[field.paragraph].append(_Filling(*span, text, span, zone=position))

    def then(self, paragraph: Paragraph, step: Callable[[], None]) -> None:
        """A step for when the text has changed, in this paragraph and in all before it."""
        self._steps.append((paragraph, step))

    def report(self, paragraph: Paragraph, before: str, after: str) -> None:
        """Notes what a step will do."""
        self._others.append((paragraph, before, after))

    def listed(self) -> Iterator[tuple[Paragraph, str, str]]:
        """Each paragraph concerned, with its text before and after."""
        for paragraph, changes in self._replacements.items():
            if changes:
                yield paragraph, paragraph.text, replacements.replaced(paragraph.text, changes)
        yield from self._others

    def plan(self) -> None:
        for paragraph, changes in self._replacements.items():
            if changes:
                self.batch.prepare(paragraph, partial(self._make, changes))
        for paragraph, step in self._steps:
            self.batch.prepare(paragraph, partial(_once, paragraph, step))

    def _make(self, changes: Sequence[Replacement], paragraph: Paragraph) -> None:
        unheard = ParagraphWarnings(Warnings())
        for change in replacements.in_safe_order(changes):
            content = paragraph.read()
            if isinstance(change, _Filling):
                self._fill(content.zones[change.zone], change.text)
            elif self.batch.tracker:
                tracked_replacements.apply(self.batch.tracker, paragraph.element, content, change, unheard)
            else:
                replacements.apply(paragraph.element, content, change, unheard)

    def _fill(self, zone: Zone, text: str) -> None:
        if zone.element is not None:
            added = runs.text_runs(text)
            zone.element.extend(added)
            _mark_inserted(self.batch, added)
            return
        font = looks.font_of(parent_of(zone.nodes[0]))
        added = runs.text_runs(text, font)
        if zone.in_code:
            added.insert(0, fields.field_mark("separate", font))
        add_before(self.batch, existing_runs.split_before(zone.nodes[-1]), added)


def _once(original: Paragraph, step: Callable[[], None], paragraph: Paragraph) -> None:
    """Not for a text box's fallback copy."""
    if paragraph is original:
        step()


def add_before(batch: Batch, run: Element, added: Sequence[Element]) -> None:
    """`added` are runs and links."""
    existing_runs.insert_before(batch.annotations.split_insertion_before(run), added)
    _mark_inserted(batch, added)


def _mark_inserted(batch: Batch, added: Sequence[Element]) -> None:
    if batch.tracker:
        for run in [run for node in added for run in node.iter(W.r)]:
            batch.tracker.insert_run(run)
