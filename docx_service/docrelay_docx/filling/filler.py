"""Writes values into a template's fields, repeating what holds a list."""

from collections.abc import Callable, Collection
from functools import partial

from docrelay.errors import invalid
from docrelay.v1.docx_edit_pb2 import OperationResult
from docrelay_docx.editing import controls
from docrelay_docx.editing.batch import Batch
from docrelay_docx.editing.text.replacements import Replacement, replaced
from docrelay_docx.filling import bindings, copies
from docrelay_docx.filling.empty_lines import mark_empty_lines
from docrelay_docx.filling.entries import Entry, entry_for
from docrelay_docx.filling.fields import Field, Kind
from docrelay_docx.filling.repeats import Repeat, find_repeats
from docrelay_docx.filling.slots import Slot, share_bound_values, without_covered_placeholders
from docrelay_docx.filling.values import Choices, Found, Values, spelled
from docrelay_docx.filling.writers import CopyWriter, DocumentWriter, Writer, in_fallbacks
from docrelay_docx.wordml.document import Paragraph
from docrelay_docx.wordml.elements import Element, W, child, value
from docrelay_docx.wordml.inheritance import is_justified
from docrelay_docx.wordml.text.content import Content
from docrelay_runtime.limits import MB, exceeded, limits
from docrelay_runtime.warning_codes import WarningCode
from docrelay_runtime.warnings import listed

MOST_NAMES = 40
# About what one XML element takes in the file.
BYTES_PER_ELEMENT = 40


class Filler:
    def __init__(self, batch: Batch, values: Values, result: OperationResult) -> None:
        self._batch = batch
        self._document = batch.document
        self._values = values
        self._result = result
        self._slots: list[Slot] = []
        self._insertions: list[Callable[[], None]] = []
        self._with_own_data: set[Element] = set()
        self._changes: dict[Paragraph, list[Replacement]] = {}  # of the document's own paragraphs, for the result
        self._room = limits().max_part_mb * MB // BYTES_PER_ELEMENT

    def fill(self, fields: list[Field], drop_empty: bool) -> None:
        """First makes every copy, while the originals are still blank. Then writes the values, and adds the copies."""
        self._expand(fields, {}, DocumentWriter(self._batch), ())
        slots = without_covered_placeholders(self._slots)
        for slot in slots:
            if slot.found:
                slot.entry = entry_for(slot.field, slot.found.value, spelled(slot.found.path))
                self._values.use(slot.found.path)
        share_bound_values(slots, self._with_own_data)
        if drop_empty:
            mark_empty_lines(slots)
        for slot in reversed(slots):  # a copy changes at once, and this way no offset moves
            if slot.entry:
                self._write(slot, slot.entry)
        for paragraph, made in self._changes.items():
            self._result.changes.add(index=paragraph.index, before=paragraph.text, after=replaced(paragraph.text, made))
        for insert in self._insertions:
            insert()
        self._result.changes.sort(key=lambda change: change.index)
        self._report_unfilled(slots)

    def _expand(self, fields: list[Field], choices: Choices, writer: Writer, bounds: Collection[Element]) -> None:
        found = {field: self._find(field, choices) for field in fields}
        repeats, free = find_repeats(found, bounds)
        self._slots += (Slot(field, writer, found[field], bool(choices)) for field in free)
        for repeat in repeats:
            self._repeat(repeat, choices, writer)

    def _find(self, field: Field, choices: Choices) -> Found | None:
        """An object under a section's name is for the fields inside, and is not itself a value."""
        found = self._values.find(field.keys, choices)
        is_for_others = found and isinstance(found.value, dict) and (field.is_alone or field.kind is Kind.SECTION)
        return None if is_for_others else found

    def _repeat(self, repeat: Repeat, choices: Choices, writer: Writer) -> None:
        path, items, groups = repeat.source.path, repeat.source.value, repeat.groups
        self._values.use(path)
        if repeat.section is not None:
            self._batch.afterwards(partial(bindings.resize, self._document, repeat.section, len(items)))
        if len(items) > len(groups):
            self._require_copyable(repeat, len(items) - len(groups), writer)
        holders = []
        for position in range(len(items)):
            chosen = {**choices, path: position}
            if position < len(groups):
                self._expand(repeat.members[position], chosen, writer, groups[position])
                continue
            made = copies.copy_item(self._document, groups[-1], repeat.members[-1])
            if made.lost_references:
                message = "Its notes and comments stay with the first item."
                self._batch.warn(WarningCode.NOT_REPEATED, message, repeat.index)
            if repeat.section is not None:
                self._with_own_data |= bindings.point_at(made.holder, repeat.section, position)
            holders.append(made.holder)
            self._expand(made.fields, chosen, CopyWriter(self._batch), list(made.holder))
        self._insertions.append(partial(self._insert_copies, repeat, holders, writer))

    def _require_copyable(self, repeat: Repeat, count: int, writer: Writer) -> None:
        units = repeat.groups[-1]
        self._room -= count * sum(len(list(unit.iter())) for unit in units)
        if self._room < 0:
            name = spelled(repeat.source.path)
            raise exceeded(f"Repeating {name} would make the text larger than a part may be", "max_part_mb")
        if isinstance(writer, DocumentWriter):
            for paragraph in writer.paragraphs_in(*units):
                if self._batch.is_taken(paragraph):
                    message = f"Another operation deletes or rewrites paragraph {paragraph.index}, which would repeat."
                    raise invalid(message)

    def _insert_copies(self, repeat: Repeat, holders: list[Element], writer: Writer) -> None:
        """Also removes the items that the list is too short for."""
        added = [unit for holder in holders for unit in holder]
        if added:
            writer.insert_after(repeat.groups[-1][-1], added)
        surplus = [unit for group in repeat.groups[len(repeat.source.value) :] for unit in group]
        for unit in surplus:
            writer.remove(unit)
        if surplus:
            self._result.count += 1
        if isinstance(writer, DocumentWriter):
            for paragraph in writer.paragraphs_in(*surplus):
                self._result.changes.add(index=paragraph.index, before=paragraph.text)
            for unit in added:
                for element in unit.iter(W.p):
                    self._result.changes.add(index=repeat.index, after=Content(element).text)

    def _write(self, slot: Slot, entry: Entry) -> None:
        field = slot.field
        self._result.count += 1
        if slot.is_dropped:
            self._drop_line(slot)
        elif entry.text is not None and (entry.text != field.text or field.kind is Kind.MERGE_FIELD):
            self._write_text(field, slot.writer, entry.text)
        if not field.blank:
            for node in (field.node, *in_fallbacks(field.node, field.paragraphs[0])):
                slot.writer.later(partial(self._settle, node, entry))
            self._batch.afterwards(partial(controls.set_bound_value, self._document, field.node, entry.stored))
        self._warn_of_state(slot, entry)

    def _drop_line(self, slot: Slot) -> None:
        if slot.drops is None:
            return
        paragraph = slot.field.paragraphs[0]
        removal = Replacement(*slot.drops, "", fills_blank=True)
        if isinstance(slot.writer, DocumentWriter):
            self._changes.setdefault(paragraph, []).append(removal)
        if slot.drops_paragraph:
            slot.writer.remove(paragraph.element)
        else:
            slot.writer.write(slot.field, removal)

    def _write_text(self, field: Field, writer: Writer, text: str) -> None:
        first, *others = field.paragraphs
        start, end = field.extent
        if isinstance(writer, DocumentWriter):
            self._changes.setdefault(first, []).append(Replacement(start, end, text))
            for other in others:
                self._changes[other] = [Replacement(0, len(other.text), "")]
        if field.takes_paragraphs and "\n" in text:
            text, *lines = text.split("\n")
            writer.insert_after(first.element, [copies.paragraph_like(first, line) for line in lines])
        if field.takes_paragraphs:
            writer.take_direction(first, text)
        code = field.blank.code if field.blank else ""
        writer.write(field, Replacement(start, end, text, (start, end), bool(field.blank), code))
        for other in others:
            writer.remove(other.element)
        if "\n" in text and is_justified(self._document, child(first.element, W.pPr)):
            message = "It is justified, so a line that ends in one of the value's line breaks is stretched."
            self._batch.warn(WarningCode.LINE_STRETCHED, f"{message} format can align it left.", field.index)

    def _warn_of_state(self, slot: Slot, entry: Entry) -> None:
        field = slot.field
        if entry.warning:
            self._batch.warn(*entry.warning, field.index)
        if value(field.node, W.sdtPr, W.lock) in ("contentLocked", "sdtContentLocked"):
            message = f"The control {field.name} is locked against editing. It was filled all the same."
            self._batch.warn(WarningCode.CONTROL_LOCKED, message, field.index)
        has_state = entry.set_state or field.shows_prompt or bindings.data_key(field.node)
        if self._batch.tracking and isinstance(slot.writer, DocumentWriter) and has_state:
            message = "Word tracks a control's text, but not its tick, date, choice, bound data or state as a prompt."
            self._batch.warn(WarningCode.STATE_NOT_TRACKED, message)

    def _settle(self, node: Element, entry: Entry) -> None:
        controls.clear_placeholder(self._document, node)
        if entry.set_state:
            entry.set_state(node)

    @property
    def untouched(self) -> list[Field]:
        """The fields that were given no value."""
        return [slot.field for slot in self._slots if not slot.entry]

    def _report_unfilled(self, slots: list[Slot]) -> None:
        unfilled: dict[str, int] = {}
        for slot in slots:
            if slot.is_left_blank:
                unfilled.setdefault(slot.field.name, slot.field.index)
        if unfilled:
            names = [f"{name} (paragraph {index})" for name, index in unfilled.items()]
            message = f"Given no value, and left as they were: {listed(names, MOST_NAMES)}."
            self._batch.warn(WarningCode.UNFILLED, message)
