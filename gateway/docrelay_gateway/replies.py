"""Turns a protobuf response into a tool's structured reply. `shapes` has the rules."""

from collections.abc import Callable
from functools import cache
from typing import Any

from docrelay.status import plain_json
from docrelay_gateway import shapes
from docrelay_gateway.shapes import AnyDescriptor, Json

Convert = Callable[[Any], Any]


def to_json(message: Any, *, without: tuple[str, ...] = ()) -> Json:
    """Fields that can be absent are left out when they are, unless nullable; the others always appear."""
    reply: Json = {}
    for field_name, name, has_presence, nullable, sparse, convert in _plan(message.DESCRIPTOR):
        if field_name in without:
            continue
        if has_presence and not message.HasField(field_name):
            if nullable:
                reply[name] = None
            continue
        value = getattr(message, field_name)
        if not sparse or value:
            reply[name] = convert(value) if convert else value
    return reply


@cache
def _plan(descriptor: AnyDescriptor) -> list[tuple[str, str, bool, bool, bool, Convert | None]]:
    return [
        (f.name, shapes.public_name(f), f.has_presence, shapes.is_nullable(f), _is_sparse(f), _converter(f))
        for f in descriptor.fields
        if f.name != shapes.NULL_FIELDS
    ]


def _is_sparse(field: AnyDescriptor) -> bool:
    return shapes.comment(field).startswith("Optional.") or (shapes.is_extra(field) and not field.has_presence)


def _converter(field: AnyDescriptor) -> Convert | None:
    if shapes.is_map(field):
        entry = _converter(field.message_type.fields_by_name["value"])
        return lambda entries: {key: entry(entries[key]) if entry else entries[key] for key in sorted(entries)}
    one: Convert | None = None
    if field.message_type:
        one = _message_converter(field.message_type)
    elif field.enum_type:
        one = {number: name for name, number in shapes.enum_values(field.enum_type).items()}.get
    if field.is_repeated:
        return (lambda items: [one(item) for item in items]) if one else list
    return one


def _message_converter(descriptor: AnyDescriptor) -> Convert:
    if descriptor.full_name in shapes.FREE_FORM:
        return plain_json
    if shapes.is_list(descriptor):
        return lambda message: to_json(message)["values"]
    if tag := shapes.union_tag(descriptor):
        return lambda message: {tag: (variant := message.WhichOneof(tag))} | to_json(getattr(message, variant))
    return to_json
