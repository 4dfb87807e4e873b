"""fill."""

import difflib
from collections.abc import Callable, Collection
from dataclasses import dataclass
from functools import partial

from docrelay.errors import Code, DocrelayError, invalid
from docrelay.status import plain_json
from docrelay.v1.docx_edit_pb2 import OperationResult
from docrelay.v1.docx_fill_pb2 import Fill
from docrelay_docx.editing import controls
from docrelay_docx.editing.batch import Batch
from docrelay_docx.editing.splices import Splice, spliced
from docrelay_docx.filling import bindings, copies
from docrelay_docx.filling.entries import Entry, entry_for
from docrelay_docx.filling.fields import Field, Kind, find_fields
from docrelay_docx.filling.pens import BatchPen, CopyPen, Pen, twins
from docrelay_docx.filling.repeats import Repeat, find_repeats
from docrelay_docx.filling.unreached import listed, unreached
from docrelay_docx.filling.values import Choices, Found, Values, spelled
from docrelay_docx.wordml.content import Content
from docrelay_docx.wordml.document import Paragraph
from docrelay_docx.wordml.elements import W15, Element, W, child, discard, value
from docrelay_docx.wordml.inheritance import is_justified
from docrelay_runtime.limits import MB, exceeded, limits

MOST_NAMES = 40
# About what one XML element takes in the file.
BYTES_PER_ELEMENT = 40


@dataclass(eq=False)
class Slot:
    """A field of the finished document, which may lie in a copy."""

    field: Field
    pen: Pen
    found: Found | None
    in_list: bool
    entry: Entry | None = None


def fill(batch: Batch, edit: Fill, result: OperationResult) -> None:
    if not edit.values.fields:
        raise invalid("values is empty. docx_read with mode fields lists the names.")
    fields, values = find_fields(batch.document), Values(plain_json(edit.values))
    filler = _Filler(batch, values, result)
    filler.expand(
        [field for field in fields if not all(map(batch.is_taken, field.paragraphs))], {}, BatchPen(batch), ()
    )
    filler.write()
    names = list(dict.fromkeys(field.name for field in fields))
    if not result.count:
        message = f"No value has a field of its name. The fields are: {listed(names, MOST_NAMES) or 'none'}."
        notes = "".join(f" {warning.message}" for warning in unreached(batch.document))
        raise DocrelayError(Code.NO_MATCH, message + notes, {"candidates": names[:MOST_NAMES]})
    if unused := values.unused():
        hints = [_with_hint(name, names) for name in unused[:MOST_NAMES]] + unused[MOST_NAMES:]
        batch.warn("VALUE_NOT_USED", f"No field took: {listed(hints, MOST_NAMES)}.")
    for warning in unreached(batch.document):
        batch.warn(warning.code, warning.message)


def _with_hint(name: str, names: list[str]) -> str:
    folded = {other.casefold(): other for other in names if other != name}
    near = difflib.get_close_matches(name.casefold(), folded, n=1, cutoff=0.75)
    return f"{name} (did you mean {folded[near[0]]}?)" if near else name


class _Filler:
    """First makes every copy, while the originals are still blank. Then writes the values, and places the copies."""

    def __init__(self, batch: Batch, values: Values, result: OperationResult) -> None:
        self._batch, self._document, self._values, self._result = batch, batch.document, values, result
        self._slots: list[Slot] = []
        self._placings: list[Callable[[], None]] = []
        self._own_data: set[Element] = set()  # controls in copies that are bound to their own item's data
        self._room = limits().max_part_mb * MB // BYTES_PER_ELEMENT

    def expand(self, fields: list[Field], choices: Choices, pen: Pen, bounds: Collection[Element]) -> None:
        found = {field: self._find(field, choices) for field in fields}
        repeats, free = find_repeats(found, bounds)
        self._slots += (Slot(field, pen, found[field], bool(choices)) for field in free)
        for repeat in repeats:
            self._repeat(repeat, choices, pen)

    def _find(self, field: Field, choices: Choices) -> Found | None:
        """An object under a section's name is for the fields inside, and is not itself a value."""
        found = self._values.find(field.keys, choices)
        is_for_others = found and isinstance(found.value, dict) and (field.is_alone or field.kind is Kind.SECTION)
        return None if is_for_others else found

    def _repeat(self, repeat: Repeat, choices: Choices, pen: Pen) -> None:
        path, items, groups = repeat.source.path, repeat.source.value, repeat.groups
        self._values.use(path)
        if repeat.section is not None:
            self._batch.afterwards(partial(bindings.resize, self._document, repeat.section, len(items)))
        self._room -= max(0, len(items) - len(groups)) * sum(1 for unit in groups[-1] for _ in unit.iter())
        if self._room < 0:
            raise exceeded(f"Repeating {spelled(path)} would make the text larger than a part may be", "max_part_mb")
        if isinstance(pen, BatchPen) and len(items) > len(groups):
            copied = (paragraph for unit in groups[-1] for paragraph in pen.paragraphs_in(unit))
            if taken := next(filter(self._batch.is_taken, copied), None):
                raise invalid(f"Another operation deletes or rewrites paragraph {taken.index}, which would repeat.")
        holders = []
        for position in range(len(items)):
            chosen = {**choices, path: position}
            if position < len(groups):
                self.expand(repeat.members[position], chosen, pen, groups[position])
                continue
            made = copies.copy(self._document, groups[-1], repeat.members[-1])
            if made.lost_references:
                self._batch.warn("NOT_REPEATED", "Its notes and comments stay with the first item.", repeat.index)
            if repeat.section is not None:
                self._own_data |= bindings.point_at(made.holder, repeat.section, position)
            holders.append(made.holder)
            self.expand(made.fields, chosen, CopyPen(self._batch), list(made.holder))
        self._placings.append(partial(self._place, repeat, holders, pen))

    def _place(self, repeat: Repeat, holders: list[Element], pen: Pen) -> None:
        if added := [unit for holder in holders for unit in holder]:
            pen.insert_after(repeat.groups[-1][-1], added)
        gone = [unit for group in repeat.groups[len(repeat.source.value) :] for unit in group]
        for unit in gone:
            pen.remove(unit)
        self._result.count += bool(gone)
        if isinstance(pen, BatchPen):
            for paragraph in (paragraph for unit in gone for paragraph in pen.paragraphs_in(unit)):
                self._result.changes.add(index=paragraph.index, before=paragraph.text)
            for element in (element for unit in added for element in unit.iter(W.p)):
                self._result.changes.add(index=repeat.index, after=Content(element).text)

    def write(self) -> None:
        slots = self._without_covered_placeholders()
        for slot in slots:
            if slot.found:
                slot.entry = entry_for(slot.field, slot.found.value, spelled(slot.found.path))
                self._values.use(slot.found.path)
        self._share_bound_values(slots)
        changes: dict[Paragraph, list[Splice]] = {}
        for slot in reversed(slots):  # a copy changes at once, and this way no offset moves
            if slot.entry:
                self._write(slot, slot.entry, changes)
        for paragraph, made in sorted(changes.items(), key=lambda item: item[0].index):
            self._result.changes.add(index=paragraph.index, before=paragraph.text, after=spliced(paragraph.text, made))
        for place in self._placings:
            place()
        self._result.changes.sort(key=lambda change: change.index)
        self._report_unfilled(slots)

    def _without_covered_placeholders(self) -> list[Slot]:
        """A placeholder that is a control's text goes with it if the control is filled, and stands for it if not."""
        hosts: dict[Paragraph, list[Slot]] = {}
        dropped = set()
        for slot in self._slots:
            if slot.field.kind not in (Kind.PLACEHOLDER, Kind.SECTION):
                for paragraph in slot.field.paragraphs:
                    hosts.setdefault(paragraph, []).append(slot)
        for slot in self._slots:
            if slot.field.kind is Kind.PLACEHOLDER and (span := slot.field.span):
                for host in hosts.get(slot.field.paragraphs[0], ()):
                    if not (outer := host.field.span) or (outer[0] < span[1] and span[0] < outer[1]):
                        dropped.add(slot if host.found else host)
        return [slot for slot in self._slots if slot not in dropped]

    def _share_bound_values(self, slots: list[Slot]) -> None:
        """Controls that are bound to one piece of data show one value, whatever they are called."""
        bound: dict[tuple[str, str], list[Slot]] = {}
        for slot in slots:
            if slot.field.kind in (Kind.SECTION, Kind.PICTURE) or not (key := bindings.data_key(slot.field.node)):
                continue
            from_item = slot.found and any(isinstance(step, int) for step in slot.found.path)
            if isinstance(slot.pen, CopyPen) and from_item and slot.field.node not in self._own_data:
                # Bound, every copy would show the first item's value.
                discard(child(slot.field.node, W.sdtPr), W.dataBinding, W15.dataBinding)
            else:
                bound.setdefault(key, []).append(slot)
        for sharers in bound.values():
            given = [(slot.field, slot.found, slot.entry) for slot in sharers if slot.found and slot.entry]
            for field, found, entry in given[1:]:
                if found.value != given[0][1].value and entry.stored != given[0][2].stored:
                    raise invalid(f"{field.name} and {given[0][0].name} show the same bound data. Give them one value.")
            for slot in sharers if given else ():
                field, found, entry = given[0]
                shared = found.value if slot.field.kind is field.kind is Kind.DATE else entry.stored
                slot.entry = slot.entry or entry_for(
                    slot.field, shared, f"{spelled(found.path)} (as {slot.field.name})"
                )

    def _write(self, slot: Slot, entry: Entry, changes: dict[Paragraph, list[Splice]]) -> None:
        field, pen, warn = slot.field, slot.pen, partial(self._batch.warn, index=slot.field.index)
        first, *others = field.paragraphs
        self._result.count += 1
        if entry.text is not None and entry.text != field.text:
            start, end = field.span or (0, len(first.text))
            if isinstance(pen, BatchPen):
                changes.setdefault(first, []).append(Splice(start, end, entry.text))
                changes |= {other: [Splice(0, len(other.text), "")] for other in others}
            text, *lines = entry.text.split("\n") if field.takes_paragraphs else [entry.text]
            if lines:
                pen.insert_after(first.element, [copies.paragraph_like(first, line) for line in lines])
            pen.write(field, Splice(start, end, text, (start, end)))
            for other in others:
                pen.remove(other.element)
            if "\n" in text and is_justified(self._document, child(first.element, W.pPr)):
                message = "It is justified, so a line that ends in one of the value's line breaks is stretched."
                warn("LINE_STRETCHED", message + " format can align it left.")
        if field.kind is not Kind.PLACEHOLDER:
            for node in (field.node, *twins(field.node, first)):
                pen.later(partial(self._settle, node, entry))
            self._batch.afterwards(partial(self._store, field, entry))
        if entry.warning:
            warn(*entry.warning)
        if value(field.node, W.sdtPr, W.lock) in ("contentLocked", "sdtContentLocked"):
            warn("CONTROL_LOCKED", f"The control {field.name} is locked against editing. It was filled all the same.")
        has_state = entry.set_state or field.shows_prompt or bindings.data_key(field.node)
        if self._batch.tracking and isinstance(pen, BatchPen) and has_state:
            message = "Word tracks a control's text, but not its tick, date, choice, bound data or state as a prompt."
            self._batch.warn("STATE_NOT_TRACKED", message)

    def _settle(self, node: Element, entry: Entry) -> None:
        controls.clear_placeholder(self._document, node)
        if entry.set_state:
            entry.set_state(node)

    def _store(self, field: Field, entry: Entry) -> None:
        for node in controls.bound_nodes(self._document, field.node)[:1]:
            controls.set_data(node, entry.stored)

    def _report_unfilled(self, slots: list[Slot]) -> None:
        """In a list's item, a value that stays is another item's, or a default."""
        unfilled: dict[str, int] = {}
        for slot in slots:
            field = slot.field
            is_blank = field.shows_prompt if field.kind is Kind.PICTURE else slot.in_list or not field.value
            if not slot.entry and field.kind is not Kind.SECTION and is_blank:
                unfilled.setdefault(field.name, field.index)
        if unfilled:
            names = [f"{name} (paragraph {index})" for name, index in unfilled.items()]
            self._batch.warn("UNFILLED", f"Given no value, and left as they were: {listed(names, MOST_NAMES)}.")
