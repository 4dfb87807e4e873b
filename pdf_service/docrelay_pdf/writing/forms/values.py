"""Checks a value against its field, and stores it."""

from typing import Any

from pikepdf import Array, Dictionary, Name, Object, String

from docrelay.errors import DocrelayError, invalid
from docrelay_pdf.writing.forms.fields import Field, Flag, Kind, on_state
from docrelay_pdf.writing.objects import dictionary, discard
from docrelay_runtime.warnings import listed

MOST_OPTIONS = 60


def store(field: Field, value: Any) -> None:
    """None empties a field of any kind."""
    if field.kind in (Kind.SIGNATURE, Kind.PUSH_BUTTON):
        what = "a signature" if field.kind is Kind.SIGNATURE else "a push button"
        raise invalid(f"{field.name} is {what}, and takes no value.", field=field.name)
    if field.has(Flag.READ_ONLY):
        raise invalid(f"{field.name} is read-only. Leave it out.", field=field.name)
    if field.kind is Kind.TEXT:
        field.node.V = String(_text(field, value))
        discard(field.node, Name.RV)  # the old value with its formatting
    elif field.kind is Kind.CHOICE:
        _store_choice(field, value)
    else:
        _name_nameless_states(field)
        _store_state(field, _chosen_state(field, value))
    for widget in field.widgets:
        if Name.T not in widget and Name.Parent in widget and Name.V in widget:
            widget.V = field.node.get(Name.V, String(""))  # some viewers look here first


def _text(field: Field, value: Any) -> str:
    if isinstance(value, bool | list | dict):
        raise invalid(f"{field.name} takes text.", field=field.name)
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    return "" if value is None else str(value)


def _store_choice(field: Field, value: Any) -> None:
    wanted = [text for item in (value if isinstance(value, list) else [value]) if (text := _text(field, item))]
    if len(wanted) > 1 and not field.has(Flag.MULTIPLE):
        raise invalid(f"{field.name} takes one option.", field=field.name)
    options = field.options
    shown = [option.shown for option in options]
    stored = []
    positions = []
    for text in wanted:
        position = _position(text, shown, [option.stored for option in options])
        if position is None and not (field.has(Flag.COMBO) and field.has(Flag.EDITABLE)):
            raise _not_offered(field, text, shown)
        stored.append(String(text if position is None else options[position].stored))
        positions += [] if position is None else [position]
    field.node.V = Array(stored) if len(stored) > 1 else stored[0] if stored else String("")
    discard(field.node, Name.I)
    if positions:
        field.node.I = Array(sorted(set(positions)))


def _position(text: str, shown: list[str], stored: list[str]) -> int | None:
    """As displayed, or as stored, or else the only one that differs in nothing but case and spaces."""
    for names in (shown, stored):
        if text in names:
            return names.index(text)
    near = [position for position, name in enumerate(shown) if name.casefold().split() == text.casefold().split()]
    return near[0] if len(near) == 1 else None


def _name_nameless_states(field: Field) -> None:
    """LibreOffice gives a lone radio button a state with an empty name, which viewers take for no state."""
    for widget in field.widgets:
        for kind in (Name.N, Name.D):
            states = dictionary(dictionary(widget, Name.AP), kind)
            if named := [drawing for key, drawing in states.items() if key == "/"]:
                widget.AP[kind] = Dictionary({key: drawing for key, drawing in states.items() if key != "/"})
                widget.AP[kind].Yes = named[0]


def _chosen_state(field: Field, value: Any) -> Name:
    states = [state_of(field, widget) for widget in field.widgets]
    if value is None or value is False or value == "" or not states:
        return Name.Off
    if value is True and (field.kind is Kind.CHECKBOX or len(states) == 1):
        return states[0]
    stored = [_spelt(state) for state in states]
    listed_names = [option.shown for option in field.options]
    shown = listed_names if len(listed_names) == len(states) else stored
    text = str(value).lower() if isinstance(value, bool) else _text(field, value)
    if (position := _position(text, shown, stored)) is not None:
        return states[position]
    if field.kind is Kind.CHECKBOX and text.lower() in ("true", "false"):
        return _chosen_state(field, text.lower() == "true")
    raise _not_offered(
        field, text, ["true", "false"] if len(set(stored)) == 1 and field.kind is Kind.CHECKBOX else shown
    )


def state_of(field: Field, widget: Object) -> Name:
    """A button with no appearance has no name of its own, and is given the one that viewers give it."""
    if (state := on_state(widget)) is not None:
        return state
    if field.kind is Kind.CHECKBOX and len(field.widgets) == 1:
        stored = field.node.get(Name.V)
        return stored if isinstance(stored, Name) and stored != Name.Off else Name.Yes
    return Name(f"/{[other.objgen for other in field.widgets].index(widget.objgen)}")


def _spelt(state: Name) -> str:
    """As pdf_read lists it."""
    name = bytes(state)[1:]
    try:
        return name.decode()
    except UnicodeDecodeError:
        return str(String(name))


def _store_state(field: Field, state: Name) -> None:
    for widget in field.widgets:
        widget.AS = state if state_of(field, widget) == state else Name.Off
    field.node.V = state


def _not_offered(field: Field, text: str, options: list[str]) -> DocrelayError:
    offered = list(dict.fromkeys(options))
    message = f"{field.name} has no option {text!r}. It offers: {listed(offered, MOST_OPTIONS)}."
    return invalid(message, field=field.name, options=offered[:MOST_OPTIONS])
