"""Turns a protobuf response into a tool's structured reply. `shapes` has the rules."""

from collections.abc import Callable
from functools import cache
from typing import Any, NamedTuple

from docrelay.status import plain_json
from docrelay.v1 import options_pb2
from docrelay_gateway.schema import shapes
from docrelay_gateway.schema.shapes import Json
from docrelay_runtime.declared import AnyDescriptor, option

Convert = Callable[[Any], Any]


class _FieldPlan(NamedTuple):
    field_name: str
    public_name: str
    has_presence: bool
    nullable: bool
    omit_empty: bool
    convert: Convert | None


def to_json(message: Any, *, without: tuple[str, ...] = ()) -> Json:
    """Fields that can be absent are left out when they are, unless nullable; the others always appear."""
    reply: Json = {}
    for field_name, name, has_presence, nullable, omit_empty, convert in _plan(message.DESCRIPTOR):
        if field_name in without:
            continue
        if has_presence and not message.HasField(field_name):
            if nullable:
                reply[name] = None
            continue
        value = getattr(message, field_name)
        if value or not omit_empty:
            reply[name] = convert(value) if convert else value
    return reply


@cache
def _plan(descriptor: AnyDescriptor) -> list[_FieldPlan]:
    plans = []
    for name, field in shapes.public_fields(descriptor).items():
        nullable = option(field, options_pb2.nullable)
        empty_means_unset = option(field, options_pb2.extra) and not field.has_presence
        omit_empty = option(field, options_pb2.omit_empty) or empty_means_unset
        plans.append(_FieldPlan(field.name, name, field.has_presence, nullable, omit_empty, _converter(field)))
    return plans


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
    if items := shapes.list_field(descriptor):
        return lambda message: to_json(message)[items.name]
    if tag := shapes.union_tag(descriptor):
        return lambda message: {tag: (variant := message.WhichOneof(tag))} | to_json(getattr(message, variant))
    return to_json
