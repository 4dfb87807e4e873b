"""Reads what protos/ declares about a field or a message. `docrelay/v1/options.proto` explains each option."""

from collections.abc import Iterable, Iterator
from typing import Any

from google.api.field_behavior_pb2 import REQUIRED, field_behavior
from google.protobuf.message import Message
from google.protobuf.struct_pb2 import Struct, Value

from docrelay.v1 import options_pb2

# Descriptors come in a pure-Python and a native kind that share no type.
AnyDescriptor = Any


def option(descriptor: AnyDescriptor, extension: Any) -> Any:
    """An option's value, or its default: `option(field, options_pb2.nullable)`."""
    return descriptor.GetOptions().Extensions[extension]


def fields_with(message: AnyDescriptor, extension: Any) -> list[AnyDescriptor]:
    return [field for field in message.fields if option(field, extension)]


def is_required(field: AnyDescriptor) -> bool:
    return REQUIRED in option(field, field_behavior)


def edit_kind(edit: Message) -> "options_pb2.EditKind.ValueType":
    """`edit` is the member of an operation's oneof, such as a ReplaceText."""
    kind: options_pb2.EditKind.ValueType = option(edit.DESCRIPTOR, options_pb2.edit_kind)
    return kind


def may_replay(operations: Iterable[Message]) -> bool:
    """Whether a batch means the same in a file that has changed since the caller read it."""
    return all(_is_replayable(edit) for operation in operations for _, edit in operation.ListFields())


def _is_replayable(edit: Message) -> bool:
    if not option(edit.DESCRIPTOR, options_pb2.replayable):
        return False
    return not any(_holds_address(field, value) for field, value in edit.ListFields())


def _holds_address(field: AnyDescriptor, value: Any) -> bool:
    if prefix := option(field, options_pb2.address_prefix):
        return any(key.startswith(prefix) for key in _keys_in(value))
    return bool(option(field, options_pb2.address))


def _keys_in(value: Any) -> Iterator[str]:
    if isinstance(value, Struct):
        for key, inner in value.fields.items():
            yield key
            yield from _keys_in(inner)
    elif isinstance(value, Value) and value.HasField("struct_value"):
        yield from _keys_in(value.struct_value)
    elif isinstance(value, Value):
        for item in value.list_value.values:
            yield from _keys_in(item)
