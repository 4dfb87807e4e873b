"""How protobuf messages appear to MCP clients, as `docrelay/v1/options.proto` lets each declare.

An enum value is its name in lower case without the prefix: READ_MODE_TEXT is "text".
"""

import json
from functools import cache
from importlib.resources import files
from typing import Any

from google.protobuf.descriptor import FieldDescriptor

from docrelay.v1 import options_pb2
from docrelay_runtime.declared import AnyDescriptor, fields_with, option

Json = dict[str, Any]

FREE_FORM = {"google.protobuf.Struct": {"type": "object"}, "google.protobuf.Value": {}}
SCALAR_TYPES = {
    FieldDescriptor.CPPTYPE_BOOL: "boolean",
    FieldDescriptor.CPPTYPE_STRING: "string",
    FieldDescriptor.CPPTYPE_DOUBLE: "number",
    FieldDescriptor.CPPTYPE_FLOAT: "number",
}


@cache
def public_fields(message: AnyDescriptor) -> dict[str, AnyDescriptor]:
    """The fields that clients see, by the names that they see."""
    return {public_name(field): field for field in message.fields if not _is_internal(field)}


def advertised(fields: dict[str, AnyDescriptor]) -> dict[str, AnyDescriptor]:
    """Those that the tool list shows. The others are accepted all the same."""
    return {name: field for name, field in fields.items() if not option(field, options_pb2.extra)}


def _is_internal(field: AnyDescriptor) -> bool:
    if field.message_type and option(field.message_type, options_pb2.shape) == options_pb2.SHAPE_INTERNAL:
        return True
    return bool(option(field, options_pb2.lists_nulls))


@cache
def public_name(field: AnyDescriptor) -> str:
    name: str = option(field, options_pb2.public_name) or field.name
    return name


def scalar_type(field: AnyDescriptor) -> str:
    return SCALAR_TYPES.get(field.cpp_type, "integer")


@cache
def enum_values(enum: AnyDescriptor) -> dict[str, int]:
    prefix = enum.values[0].name.removesuffix("UNSPECIFIED")
    return {value.name.removeprefix(prefix).lower(): value.number for value in enum.values[1:]}


@cache
def union_tag(message: AnyDescriptor) -> str | None:
    is_union = option(message, options_pb2.shape) == options_pb2.SHAPE_UNION
    return message.oneofs[0].name if is_union else None


@cache
def list_field(message: AnyDescriptor) -> AnyDescriptor | None:
    """For a message that appears as a list, the field that holds the items."""
    is_list = option(message, options_pb2.shape) == options_pb2.SHAPE_LIST
    return message.fields[0] if is_list else None


@cache
def shorthand_field(message: AnyDescriptor) -> AnyDescriptor | None:
    return next(iter(fields_with(message, options_pb2.shorthand)), None)


@cache
def nulls_field(message: AnyDescriptor) -> AnyDescriptor | None:
    return next(iter(fields_with(message, options_pb2.lists_nulls)), None)


@cache
def default_variant(field: AnyDescriptor) -> str:
    variant: str = option(field, options_pb2.default_variant)
    return variant


def is_map(field: AnyDescriptor) -> bool:
    return bool(field.message_type and field.message_type.GetOptions().map_entry)


def comment(described: AnyDescriptor) -> str:
    """Of a message or a field."""
    return _comments(described.file.name)[described.full_name.removeprefix(f"{described.file.package}.")]


@cache
def _comments(proto_file: str) -> dict[str, str]:
    name = proto_file.rpartition("/")[2].replace(".proto", ".comments.json")
    found: dict[str, str] = json.loads(files("docrelay.v1").joinpath(name).read_bytes())
    return found
