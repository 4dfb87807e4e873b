"""The fields of the finished document, and which of them take a value."""

from collections import defaultdict
from dataclasses import dataclass

from docrelay.errors import invalid
from docrelay_docx.filling import bindings
from docrelay_docx.filling.entries import Entry, entry_for
from docrelay_docx.filling.fields import Field, Kind
from docrelay_docx.filling.values import Found, spelled
from docrelay_docx.filling.writers import CopyWriter, Writer
from docrelay_docx.wordml.document import Paragraph
from docrelay_docx.wordml.elements import W15, Element, W, child, discard


@dataclass(eq=False)
class Slot:
    """A field of the finished document, which may lie in a copy."""

    field: Field
    writer: Writer
    found: Found | None
    in_list: bool
    entry: Entry | None = None
    is_dropped: bool = False  # its line goes, and the first slot there says how
    drops: tuple[int, int] | None = None
    drops_paragraph: bool = False

    @property
    def is_left_blank(self) -> bool:
        """In a list's item, a value that stays is another item's, or a default."""
        if self.entry or self.field.kind is Kind.SECTION or not self.field.is_listed:
            return False
        if self.field.blank:
            return not self.field.value  # a box need not be ticked
        if self.field.kind is Kind.PICTURE:
            return self.field.shows_prompt
        return self.in_list or not self.field.value


def without_covered_placeholders(slots: list[Slot]) -> list[Slot]:
    """A placeholder that is a control's text goes with it if the control is filled, and stands for it if not."""
    controls: dict[Paragraph, list[Slot]] = defaultdict(list)
    for slot in slots:
        if not slot.field.blank and slot.field.kind is not Kind.SECTION:
            for paragraph in slot.field.paragraphs:
                controls[paragraph].append(slot)
    dropped = set()
    for slot in slots:
        if slot.field.blank and (slot.found or slot.field.is_listed):
            for control in controls[slot.field.paragraphs[0]]:
                if _overlap(control.field, slot.field):
                    dropped.add(slot if control.found else control)
    return [slot for slot in slots if slot not in dropped]


def _overlap(one: Field, other: Field) -> bool:
    """For two fields of one paragraph. One without a span holds all of it."""
    if one.span is None or other.span is None:
        return True
    return one.span[0] < other.span[1] and other.span[0] < one.span[1]


def share_bound_values(slots: list[Slot], with_own_data: set[Element]) -> None:
    """Controls that are bound to one piece of data show one value, whatever they are called.

    `with_own_data` holds the controls in copies that are bound to their own item's data.
    """
    by_data: dict[tuple[str, str], list[Slot]] = defaultdict(list)
    for slot in slots:
        key = bindings.data_key(slot.field.node)
        if key is None or slot.field.kind in (Kind.SECTION, Kind.PICTURE):
            continue
        is_from_item = slot.found and any(isinstance(step, int) for step in slot.found.path)
        if isinstance(slot.writer, CopyWriter) and is_from_item and slot.field.node not in with_own_data:
            # Bound, every copy would show the first item's value.
            discard(child(slot.field.node, W.sdtPr), W.dataBinding, W15.dataBinding)
        else:
            by_data[key].append(slot)
    for sharers in by_data.values():
        _share(sharers)


def _share(slots: list[Slot]) -> None:
    given = [(slot.field, slot.found, slot.entry) for slot in slots if slot.found and slot.entry]
    if not given:
        return
    field, found, entry = given[0]
    for other_field, other_found, other_entry in given[1:]:
        if other_found.value != found.value and other_entry.stored != entry.stored:
            raise invalid(f"{other_field.name} and {field.name} show the same bound data. Give them one value.")
    for slot in slots:
        if not slot.entry:
            are_dates = slot.field.kind is Kind.DATE and field.kind is Kind.DATE
            shared = found.value if are_dates else entry.stored
            slot.entry = entry_for(slot.field, shared, f"{spelled(found.path)} (as {slot.field.name})")
