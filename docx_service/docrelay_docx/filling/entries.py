"""Checks a value against its field's type, and says what the field then shows and stores."""

from collections.abc import Callable
from dataclasses import dataclass
from decimal import Decimal
from functools import partial
from typing import Any

from docrelay.errors import Code, DocrelayError, invalid
from docrelay_docx.building.runs import writable
from docrelay_docx.editing import control_values, controls
from docrelay_docx.filling import merge_fields
from docrelay_docx.filling.blanks import Blank, Form, is_ticked
from docrelay_docx.filling.fields import Field, Kind
from docrelay_docx.wordml import dates
from docrelay_docx.wordml.elements import OFF, W14, Element, W, child, number
from docrelay_runtime.warning_codes import WarningCode
from docrelay_runtime.warnings import listed, shortened

LARGEST_EXACT_NUMBER = 2**53
TRUTHS = {"true": True, "yes": True, "1": True, "false": False, "no": False, "0": False, "": False}
# What Word shows in an empty legacy text field, which would otherwise have no width.
EMPTY_FORM_TEXT = "\u2002" * 5
MOST_OPTIONS_NAMED = 30


@dataclass
class Entry:
    text: str | None  # None where Word draws the field from its state
    stored: str = ""
    set_state: Callable[[Element], None] | None = None  # given the field's node, or its copy in a fallback
    warning: tuple[WarningCode, str] | None = None


def entry_for(field: Field, value: Any, name: str) -> Entry:
    """`name` is the value's place among the values, for errors."""
    text = as_text(value, name)
    if field.blank:
        return _blank(field, field.blank, text)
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
        most = number(field.node, W.textInput, W.maxLength)
        if most and len(text) > most:
            raise invalid(f"{name} has {len(text)} characters, and its form field takes {most}.", field=name)
        return Entry(text or EMPTY_FORM_TEXT)
    plain = child(field.node, W.sdtPr, W.text)
    if "\n" in text and plain is not None and plain.get(W.multiLine, "0") in OFF:
        warning = (
            WarningCode.CONTROL_MADE_MULTILINE,
            f"The control {field.name} took one line, and now takes several.",
        )
        return Entry(text, text, control_values.allow_lines, warning)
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


def _blank(field: Field, blank: Blank, text: str) -> Entry:
    """What looks like a box may be a gap to write in, so it takes text too."""
    if (
        blank.form is Form.BOX
        and not text.strip().isdigit()
        and (ticked := TRUTHS.get(text.strip().lower())) is not None
    ):
        return Entry(field.text if ticked == is_ticked(field.text) else _box(len(field.text), ticked))
    if blank.form is not Form.MERGE_FIELD:
        return Entry(text)
    text, unapplied = merge_fields.merged(blank.code, text)
    message = f"The value of {field.name} was written as given, without the field's format {listed(unapplied)}."
    return Entry(text, warning=(WarningCode.MERGE_FORMAT_NOT_APPLIED, message) if unapplied else None)


def _box(length: int, ticked: bool) -> str:
    mark = "x" if ticked else " "
    return f"[{mark.center(length - len('[]'))}]"


def _checkbox(field: Field, text: str, name: str) -> Entry:
    if (checked := TRUTHS.get(text.strip().lower())) is None:
        raise invalid(f"{name} is a check box, so it takes true or false, not {shortened(text)!r}.", field=name)
    if not field.is_control:
        return Entry(None, set_state=partial(control_values.check_form_field, checked))
    box = control_values.setting(field.node, W14.checkbox)
    glyph = controls.glyph(box, checked)
    if glyph.text == field.text and controls.is_checked(box) == checked:
        return Entry(None, str(checked).lower())
    return Entry(glyph.text, str(checked).lower(), partial(control_values.check, checked, glyph))


def _date(field: Field, text: str, name: str) -> Entry:
    if not text:
        return Entry("", "", partial(control_values.set_date, None))
    if (moment := dates.parse(text.strip())) is None:
        raise invalid(f"{name} is a date, so it takes YYYY-MM-DD, not {shortened(text)!r}.", field=name)
    picker = control_values.setting(field.node, W.date)
    shown = dates.show(moment, picker)
    message = f"{field.name} has a date format, language or calendar that Docrelay cannot write. It shows {shown.text}."
    warning = None if shown.exact else (WarningCode.DATE_FORMAT_APPROXIMATED, message)
    return Entry(shown.text, controls.stored_date(picker, moment), partial(control_values.set_date, moment), warning)


def _choice(field: Field, text: str, name: str) -> Entry:
    options = field.options
    shown = text if text in options else next((label for label, stored in options.items() if stored == text), None)
    if shown is None and field.is_control and (field.kind is Kind.COMBOBOX or not text):
        shown = text
    if shown is None:
        allowed = listed([repr(label) for label in options], MOST_OPTIONS_NAMED) or "none"
        message = f"{name} cannot be {shortened(text)!r}. Its drop-down's options are: {allowed}."
        raise invalid(message, field=name, options=list(options))
    if not field.is_control:
        return Entry(None, set_state=partial(control_values.choose_in_form_field, shown))
    stored = options.get(shown, shown)
    return Entry(shown, stored, partial(control_values.choose, stored))
