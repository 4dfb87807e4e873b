"""Reads a tool's JSON arguments into a protobuf request, strictly. `shapes` has the rules."""

import difflib
import json
import math
from collections.abc import Collection, Mapping
from functools import cache
from typing import Any

from google.protobuf import json_format

from docrelay.errors import DocrelayError, invalid
from docrelay_gateway import shapes
from docrelay_gateway.shapes import AnyDescriptor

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
    """The value, if it has one of the JSON types."""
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


def read_fields(given: Mapping[str, Any], message: Any, fields: list[AnyDescriptor], prefix: str = "") -> None:
    for field in fields:
        name = shapes.public_name(field)
        if given.get(name) is not None:
            _read_field(given[name], message, field, prefix + name)
        elif shapes.is_required(field):
            raise invalid(f"{prefix}{name} is required.", argument=prefix + name)


def read_message(value: Any, message: Any, where: str) -> None:
    descriptor = message.DESCRIPTOR
    message.SetInParent()
    if where.count("[") > MOST_NESTING:
        raise invalid(f"{where.partition('.')[0]} is nested too deeply. Flatten it.", argument=where.partition(".")[0])
    if descriptor.full_name in shapes.FREE_FORM:
        if shapes.FREE_FORM[descriptor.full_name]:
            checked(value, where, "object")
        try:
            json_format.ParseDict(value, message)
        except (json_format.ParseError, ValueError, OverflowError):
            raise invalid(f"{where} is nested too deeply, or holds a value that JSON cannot.", argument=where) from None
    elif shapes.is_list(descriptor):
        _read_field(value, message, descriptor.fields[0], where)
    elif descriptor.name in shapes.BARE_TEXT and isinstance(value, str):
        read_message({"text": value}, message, where)
    elif tag := shapes.union_tag(descriptor):
        rest = dict(checked(value, where, "object"))
        variant, variants = rest.pop(tag, None), list(descriptor.fields_by_name)
        if variant not in variants:
            problem = "is required" if variant is None else f"cannot be {json.dumps(variant)}"
            raise not_one_of(f"{where}.{tag} {problem}", variant, variants)
        read_message(rest, getattr(message, variant), where)
    else:
        fields = _arguments(descriptor)
        refuse_unknown(checked(value, where, "object"), fields, where + ".")
        wanted = [field for name, (field, required) in fields.items() if required or name in value]
        read_fields(value, message, wanted, where + ".")
        if shapes.NULL_FIELDS in descriptor.fields_by_name:
            message.null_fields.extend(fields[name][0].name for name, item in value.items() if item is None)


@cache
def _arguments(descriptor: AnyDescriptor) -> dict[str, tuple[AnyDescriptor, bool]]:
    """Each field by its public name, and whether it is required."""
    fields = (field for field in descriptor.fields if field.name != shapes.NULL_FIELDS)
    return {shapes.public_name(field): (field, shapes.is_required(field)) for field in fields}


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
            if field.full_name in shapes.DEFAULT_VARIANTS and isinstance(item, dict):
                item = {shapes.union_tag(field.message_type): shapes.DEFAULT_VARIANTS[field.full_name]} | item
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
