"""Reads a tool's JSON arguments into a protobuf request, strictly. `shapes` has the rules."""

import difflib
import json
import math
from collections.abc import Collection, Mapping
from contextlib import suppress
from functools import cache
from typing import Any

from google.protobuf import json_format

from docrelay.errors import DocrelayError, invalid
from docrelay_gateway.schema import shapes, unions
from docrelay_runtime.declared import AnyDescriptor, is_required

PYTHON_TYPES: dict[str, type | tuple[type, ...]] = {
    "string": str,
    "boolean": bool,
    "integer": int,
    "number": (int, float),
    "array": list,
    "object": dict,
}
INTEGERS = range(-(2**31), 2**31)
MOST_NESTING = 30  # each list may add three messages, and protobuf reads 100


def checked(value: Any, where: str, *types: str) -> Any:
    """The value, if it has one of the JSON types. Some clients send it as JSON text, which is read."""
    if isinstance(value, str) and "string" not in types:
        with suppress(ValueError, RecursionError):
            value = json.loads(value)
    if "integer" in types and isinstance(value, float) and value.is_integer():
        value = int(value)
    if not any(isinstance(value, PYTHON_TYPES[t]) and isinstance(value, bool) == (t == "boolean") for t in types):
        raise invalid(f"{where} must be of type {' or '.join(types)}; got {_kind(value)}.", argument=where)
    if (isinstance(value, int) and "integer" in types and value not in INTEGERS) or (
        isinstance(value, float) and not math.isfinite(value)
    ):
        raise invalid(f"{where} is out of range.", argument=where)
    return value


def refuse_unknown(given: Mapping[str, Any], known: Collection[str], prefix: str = "") -> None:
    for name in given:
        if name not in known:
            raise not_one_of(f"Unknown argument {prefix}{name}", name, known)


def not_one_of(problem: str, given: object, known: Collection[str]) -> DocrelayError:
    near = difflib.get_close_matches(str(given).lower(), list(known), n=1)
    hint = f" Did you mean {near[0]}?" if near else ""
    return invalid(f"{problem}.{hint} Allowed: {', '.join(known) or 'nothing'}.", allowed=list(known))


def read_fields(given: Mapping[str, Any], message: Any, fields: Mapping[str, AnyDescriptor], prefix: str = "") -> None:
    """`fields` are some or all of the message's `public_fields`."""
    required = _required_names(message.DESCRIPTOR)
    for name, field in fields.items():
        if given.get(name) is not None:
            _read_field(given[name], message, field, prefix + name)
        elif name in required:
            raise invalid(f"{prefix}{name} is required.", argument=prefix + name)


@cache
def _required_names(descriptor: AnyDescriptor) -> set[str]:
    return {name for name, field in shapes.public_fields(descriptor).items() if is_required(field)}


def read_message(value: Any, message: Any, where: str) -> None:
    descriptor = message.DESCRIPTOR
    message.SetInParent()
    if where.count("[") > MOST_NESTING:
        argument = where.partition(".")[0]
        raise invalid(f"{argument} is nested too deeply. Flatten it.", argument=argument)
    if descriptor.full_name in shapes.FREE_FORM:
        _read_free_form(value, message, where)
    elif items := shapes.list_field(descriptor):
        _read_field(value, message, items, where)
    elif isinstance(value, str) and (shorthand := shapes.shorthand_field(descriptor)):
        _read_object({shapes.public_name(shorthand): value}, message, where)
    elif tag := shapes.union_tag(descriptor):
        _read_union(value, message, tag, where)
    else:
        _read_object(value, message, where)


def _read_free_form(value: Any, message: Any, where: str) -> None:
    if shapes.FREE_FORM[message.DESCRIPTOR.full_name]:
        value = checked(value, where, "object")
    try:
        json_format.ParseDict(value, message)
    except (json_format.ParseError, ValueError, OverflowError):
        raise invalid(f"{where} is nested too deeply, or holds a value that JSON cannot.", argument=where) from None


def _read_union(value: Any, message: Any, tag: str, where: str) -> None:
    rest = dict(checked(value, where, "object"))
    variant = rest.pop(tag, None)
    variants = list(message.DESCRIPTOR.fields_by_name)
    if variant not in variants:
        problem = "is required" if variant is None else f"cannot be {json.dumps(variant)}"
        raise not_one_of(f"{where}.{tag} {problem}", variant, variants)
    member = message.DESCRIPTOR.fields_by_name[variant]
    if rest.pop(unions.HELP, False):
        raise invalid(f"Nothing was done, as {where} asks for help.\n{unions.full_help(member)}", explained=variant)
    try:
        read_message(rest, getattr(message, variant), where)
    except DocrelayError as error:
        if "explained" in error.details:  # by a union inside this one
            raise
        raise invalid(f"{error.message}\n{unions.full_help(member)}", **error.details, explained=variant) from None


def _read_object(value: Any, message: Any, where: str) -> None:
    fields = shapes.public_fields(message.DESCRIPTOR)
    value = checked(value, where, "object")
    refuse_unknown(value, fields, where + ".")
    read_fields(value, message, fields, where + ".")
    if nulls := shapes.nulls_field(message.DESCRIPTOR):
        getattr(message, nulls.name).extend(fields[name].name for name, item in value.items() if item is None)


def _read_field(value: Any, message: Any, field: AnyDescriptor, where: str) -> None:
    target = getattr(message, field.name)
    if shapes.is_map(field):
        entry = field.message_type.fields_by_name["value"]
        for key, item in checked(value, where, "object").items():
            if entry.message_type:
                read_message(item, target[key], f"{where}.{key}")
            else:
                target[key] = _scalar(item, entry, f"{where}.{key}")
    elif field.is_repeated:
        for position, item in enumerate(checked(value, where, "array")):
            if shapes.default_variant(field) and isinstance(item, dict):
                item = {shapes.union_tag(field.message_type): shapes.default_variant(field)} | item
            if field.message_type:
                read_message(item, target.add(), f"{where}[{position}]")
            else:
                target.append(_scalar(item, field, f"{where}[{position}]"))
    elif field.message_type:
        read_message(value, target, where)
    else:
        setattr(message, field.name, _scalar(value, field, where))


def _scalar(value: Any, field: AnyDescriptor, where: str) -> Any:
    if field.enum_type:
        values = shapes.enum_values(field.enum_type)
        if checked(value, where, "string") not in values:
            raise not_one_of(f"{where} cannot be {json.dumps(value)}", value, values)
        return values[value]
    value = checked(value, where, shapes.scalar_type(field))
    try:
        if isinstance(value, str):
            value.encode()
        return float(value) if shapes.scalar_type(field) == "number" else value
    except (UnicodeError, OverflowError):
        raise invalid(f"{where} holds half of a surrogate pair, or too large a number.", argument=where) from None


def _kind(value: Any) -> str:
    return next((name for name, types in PYTHON_TYPES.items() if isinstance(value, types)), "null")
