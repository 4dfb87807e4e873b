"""Checks a value against its field's type, and says what the field then shows and stores."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime
from decimal import Decimal
from functools import partial
from typing import Any

from docrelay.errors import Code, DocrelayError, invalid
from docrelay_docx.editing import controls
from docrelay_docx.filling.fields import Field, Kind
from docrelay_docx.filling.unreached import listed
from docrelay_docx.wordml import dates
from docrelay_docx.wordml.content import REMOVED
from docrelay_docx.wordml.elements import OFF, W14, Element, W, child, discard, ensure, new, number, parent_of
from docrelay_docx.wordml.runs import writable
from docrelay_docx.wordml.symbols import PRIVATE_USE

LARGEST_EXACT_NUMBER = 2**53
TRUTHS = {"true": True, "yes": True, "1": True, "false": False, "no": False, "0": False, "": False}
# What Word shows in an empty legacy text field, which would otherwise have no width.
EMPTY_FORM_TEXT = "\u2002" * 5
MOST_OPTIONS_NAMED = 30


@dataclass
class Entry:
    text: str | None  # None where Word draws the field from its state
    stored: str = ""
    set_state: Callable[[Element], None] | None = None  # given the field's node, or its twin in a fallback
    warning: tuple[str, str] | None = None


def entry_for(field: Field, value: Any, name: str) -> Entry:
    """`name` is the value's place among the values, for errors."""
    text = as_text(value, name)
    match field.kind:
        case Kind.CHECKBOX:
            return _checkbox(field, text, name)
        case Kind.DATE:
            return _date(field, text, name)
        case Kind.DROPDOWN | Kind.COMBOBOX:
            return _choice(field, text, name)
        case Kind.PICTURE:
            message = f"{name} names a picture control, which fill cannot set. insert_markdown_after adds pictures."
            raise DocrelayError(Code.UNSUPPORTED_EDIT, message, {"field": name})
        case Kind.SECTION:
            raise invalid(f"{name} names a repeating section. Give a list, with an object for each item.", field=name)
    if field.node.tag == W.ffData:
        if len(text) > (most := number(field.node, W.textInput, W.maxLength) or len(text)):
            raise invalid(f"{name} has {len(text)} characters, and its form field takes {most}.", field=name)
        return Entry(text or EMPTY_FORM_TEXT)
    plain = child(field.node, W.sdtPr, W.text)
    if "\n" in text and plain is not None and plain.get(W.multiLine, "0") in OFF:
        warning = ("CONTROL_MADE_MULTILINE", f"The control {field.name} took one line, and now takes several.")
        return Entry(text, text, lambda control: _setting(control, W.text).set(W.multiLine, "1"), warning)
    return Entry(text, text)


def as_text(value: Any, name: str) -> str:
    if isinstance(value, dict | list):
        what = "an object" if isinstance(value, dict) else "a list"
        raise invalid(f"{name} is {what}, and its field takes one value. Give a string.", field=name)
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, int | float):
        if abs(value) >= LARGEST_EXACT_NUMBER:
            raise invalid(f"{name} is too large a number to arrive exactly. Give it as a string.", field=name)
        return format(Decimal(repr(value)), "f")
    return writable(value or "", name)


def _setting(control: Element, tag: str) -> Element:
    """A fallback's twin may lack it; then the change goes nowhere."""
    found = child(control, W.sdtPr, tag)
    return new(tag) if found is None else found


def _checkbox(field: Field, text: str, name: str) -> Entry:
    if (checked := TRUTHS.get(text.strip().lower())) is None:
        raise invalid(f"{name} is a check box, so it takes true or false, not {text[:60]!r}.", field=name)
    if not field.is_control:
        return Entry(None, set_state=partial(_check_form_field, checked))
    glyph = controls.glyph(box := _setting(field.node, W14.checkbox), checked)
    if glyph.text == field.text and controls.is_checked(box) == checked:
        return Entry(None, str(checked).lower())
    return Entry(glyph.text, str(checked).lower(), partial(_check, checked, glyph))


def _check(checked: bool, glyph: controls.Glyph, control: Element) -> None:
    box = _setting(control, W14.checkbox)
    if controls.is_checked(box) != checked:
        discard(box, W14.checked)
        box.insert(0, box.makeelement(W14.checked, {W14.val: str(int(checked))}))
    for text in list(control.iter(W.t)):
        run = parent_of(text)
        if text.text != glyph.text or not glyph.font or parent_of(run).tag in REMOVED:
            continue
        if glyph.text != chr(glyph.code) or glyph.code >= PRIVATE_USE:  # a symbol font, such as Wingdings
            run.replace(text, new(W.sym, font=glyph.font, char=f"{PRIVATE_USE | glyph.code:04X}"))
        else:
            fonts = ensure(run, W.rPr, W.rFonts)
            fonts.attrib.update(dict.fromkeys((W.ascii, W.eastAsia, W.hAnsi), glyph.font))


def _check_form_field(checked: bool, data: Element) -> None:
    for box in data.iterchildren(W.checkBox):
        discard(box, W.checked)
        box.append(new(W.checked, val=int(checked)))


def _date(field: Field, text: str, name: str) -> Entry:
    if not text:
        return Entry("", "", partial(_set_date, None))
    if (moment := dates.parse(text.strip())) is None:
        raise invalid(f"{name} is a date, so it takes YYYY-MM-DD, not {text[:60]!r}.", field=name)
    picker = _setting(field.node, W.date)
    shown = dates.show(moment, picker)
    message = f"{field.name} has a date format, language or calendar that Docrelay cannot write. It shows {shown.text}."
    warning = None if shown.exact else ("DATE_FORMAT_APPROXIMATED", message)
    return Entry(shown.text, controls.stored_date(picker, moment), partial(_set_date, moment), warning)


def _set_date(moment: datetime | None, control: Element) -> None:
    picker = _setting(control, W.date)
    if moment:
        picker.set(W.fullDate, moment.isoformat(timespec="seconds") + "Z")
    else:
        picker.attrib.pop(W.fullDate, None)


def _choice(field: Field, text: str, name: str) -> Entry:
    options = field.options
    shown = text if text in options else next((label for label, stored in options.items() if stored == text), None)
    if shown is None and field.is_control and (field.kind is Kind.COMBOBOX or not text):
        shown = text
    if shown is None:
        allowed = listed([repr(label) for label in options], MOST_OPTIONS_NAMED) or "none"
        message = f"{name} cannot be {text[:60]!r}. Its drop-down's options are: {allowed}."
        raise invalid(message, field=name, options=list(options))
    if not field.is_control:
        return Entry(None, set_state=partial(_choose_in_form_field, shown))
    stored = options.get(shown, shown)
    return Entry(shown, stored, partial(_choose, stored))


def _choose(stored: str, control: Element) -> None:
    """Word shows a bound list's last value while the data has one that is not among the options."""
    for tag in (W.dropDownList, W.comboBox):
        if controls.binding(control) is not None or _setting(control, tag).get(W.lastValue) is not None:
            _setting(control, tag).set(W.lastValue, stored)


def _choose_in_form_field(shown: str, data: Element) -> None:
    for entries in data.iterchildren(W.ddList):
        discard(entries, W.result)
        labels = [entry.get(W.val) for entry in entries.iterchildren(W.listEntry)]
        entries.insert(0, new(W.result, val=labels.index(shown)))
