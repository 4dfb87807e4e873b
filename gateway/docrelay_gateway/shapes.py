"""How protobuf messages appear to MCP clients, so that each shape is defined once, in protos/.

- A field's comment is its description. One that starts with "Required." is required; a list whose comment starts
  with "Optional." is left out of replies when empty.
- A field whose comment starts with "Nullable." is null in replies when not set. One that starts with "Extra." is
  accepted, but left out of the schema to keep that short, and out of replies when not set.
- A message's `null_fields` is not an argument: it lists the arguments that were given as null.
- An enum value is its name in lower case without the prefix: READ_MODE_TEXT is "text".
- A message that is a single oneof is flattened, and tagged with the oneof's name: {"op": "replace_text", ...}.
- A message whose only field is a list named `values` is that list.
- A message in BARE_TEXT may also be given as a string, which becomes its `text`.
"""

import json
import re
from functools import cache
from importlib.resources import files
from typing import Any

from google.protobuf.descriptor import FieldDescriptor

# Descriptors come in a pure-Python and a native kind that share no type.
AnyDescriptor = Any
Json = dict[str, Any]

RENAMED = {"first": "from", "last": "to", "has_text_layer": "hasTextLayer", "last_modified_by": "lastModifiedBy"}
BARE_TEXT = {"NewParagraph"}
NULL_FIELDS = "null_fields"
MARKERS = re.compile(r"^(Required|Optional|Nullable)\.")
# Lists whose items need no tag, and the variant that they then are.
DEFAULT_VARIANTS = {"docrelay.v1.BlockCell.paragraphs": "paragraph", "docrelay.v1.BlockCell.tables": "table"}
FREE_FORM = {"google.protobuf.Struct": {"type": "object"}, "google.protobuf.Value": {}}
SCALAR_TYPES = {
    FieldDescriptor.CPPTYPE_BOOL: "boolean",
    FieldDescriptor.CPPTYPE_STRING: "string",
    FieldDescriptor.CPPTYPE_DOUBLE: "number",
    FieldDescriptor.CPPTYPE_FLOAT: "number",
}


@cache
def _comments(proto_file: str) -> dict[str, str]:
    name = proto_file.rpartition("/")[2].replace(".proto", ".comments.json")
    found: dict[str, str] = json.loads(files("docrelay.v1").joinpath(name).read_bytes())
    return found


def comment(field: AnyDescriptor) -> str:
    return _comments(field.file.name)[f"{field.containing_type.name}.{field.name}"]


def is_nullable(field: AnyDescriptor) -> bool:
    return comment(field).startswith("Nullable.")


def is_extra(field: AnyDescriptor) -> bool:
    return comment(field).startswith("Extra.")


def is_required(field: AnyDescriptor) -> bool:
    return comment(field).startswith("Required.")


def public_name(field: AnyDescriptor) -> str:
    name: str = field.name
    return RENAMED.get(name, name)


def scalar_type(field: AnyDescriptor) -> str:
    return SCALAR_TYPES.get(field.cpp_type, "integer")


@cache
def enum_values(enum: AnyDescriptor) -> dict[str, int]:
    prefix = enum.values[0].name.removesuffix("UNSPECIFIED")
    return {value.name.removeprefix(prefix).lower(): value.number for value in enum.values[1:]}


def union_tag(message: AnyDescriptor) -> str | None:
    whole = len(message.oneofs) == 1 and len(message.oneofs[0].fields) == len(message.fields) > 1
    return message.oneofs[0].name if whole else None


def is_list(message: AnyDescriptor) -> bool:
    return len(message.fields) == 1 and message.fields[0].name == "values" and bool(message.fields[0].is_repeated)


def is_map(field: AnyDescriptor) -> bool:
    return bool(field.message_type and field.message_type.GetOptions().map_entry)


def object_schema(fields: list[AnyDescriptor]) -> Json:
    properties = {}
    for field in fields:
        if is_extra(field):
            continue
        description, schema = MARKERS.sub("", comment(field)).strip(), _field_schema(field)
        if is_nullable(field):
            schema = {"anyOf": [schema, {"type": "null"}]}
        properties[public_name(field)] = schema | ({"description": description} if description else {})
    required = [public_name(field) for field in fields if is_required(field)]
    return {"type": "object", "properties": properties} | ({"required": required} if required else {})


def _field_schema(field: AnyDescriptor) -> Json:
    if is_map(field):
        return {"type": "object", "additionalProperties": _field_schema(field.message_type.fields_by_name["value"])}
    if field.full_name in DEFAULT_VARIANTS:  # these nest in their own kind, which a schema cannot show without $ref
        schema: Json = {"type": "object"}
    elif field.message_type:
        schema = _message_schema(field.message_type)
    elif field.enum_type:
        schema = {"type": "string", "enum": list(enum_values(field.enum_type))}
    else:
        schema = {"type": scalar_type(field)}
    return {"type": "array", "items": schema} if field.is_repeated else schema


def _message_schema(message: AnyDescriptor) -> Json:
    if message.full_name in FREE_FORM:
        return dict(FREE_FORM[message.full_name])
    if is_list(message):
        return _field_schema(message.fields[0])
    if tag := union_tag(message):
        return {"anyOf": [_variant_schema(tag, field) for field in message.fields]}
    schema = object_schema(list(message.fields))
    return {"anyOf": [{"type": "string"}, schema]} if message.name in BARE_TEXT else schema


def _variant_schema(tag: str, field: AnyDescriptor) -> Json:
    message = field.message_type
    schema = object_schema(list(message.fields))
    return {
        "type": "object",
        "description": _comments(message.file.name)[message.name],
        "properties": {tag: {"type": "string", "enum": [field.name]}} | schema["properties"],
        "required": [tag, *schema.get("required", [])],
    }
