"""How long a message will be as a tool's JSON, for a service that must fill a reply without making it."""

import json
from functools import cache
from typing import Any

from docrelay.v1 import options_pb2
from docrelay_runtime.declared import AnyDescriptor, option

KEY_PUNCTUATION = len('"":,')
LONGEST_EMPTY_VALUE = len("false")
_as_json = json.JSONEncoder(ensure_ascii=False).encode


def json_size(message: Any) -> int:
    """In characters. It may be a little more than the true size."""
    always_shown, size = _empty_form(message.DESCRIPTOR)
    for field, value in message.ListFields():
        size += -LONGEST_EMPTY_VALUE if field.name in always_shown else len(field.name) + KEY_PUNCTUATION
        if not field.is_repeated:
            size += _value_size(field, value)
        elif field.message_type and field.message_type.GetOptions().map_entry:
            entry = field.message_type.fields_by_name["value"]
            size += 1 + sum(len(key) + KEY_PUNCTUATION + _value_size(entry, item) for key, item in value.items())
        else:
            size += 1 + sum(_value_size(field, item) + 1 for item in value)
    return size


@cache
def _empty_form(message: AnyDescriptor) -> tuple[set[str], int]:
    """The fields that appear though they are not set, and the size of a message that has only those."""
    names = {field.name for field in message.fields if _is_always_shown(field)}
    return names, 1 + sum(len(name) + KEY_PUNCTUATION + LONGEST_EMPTY_VALUE for name in names)


def _is_always_shown(field: AnyDescriptor) -> bool:
    if field.has_presence:
        return bool(option(field, options_pb2.nullable))
    return not (option(field, options_pb2.omit_empty) or option(field, options_pb2.extra))


def _value_size(field: AnyDescriptor, value: Any) -> int:
    if field.message_type:
        return json_size(value)
    if field.enum_type:
        return len(field.enum_type.values_by_number[value].name)  # its prefix stands for the quotes
    return len(_as_json(value) if isinstance(value, str) else str(value))
