"""The JSON Schema of a request. A field's comment is its description, and `shapes` has the other rules."""

from docrelay.v1 import options_pb2
from docrelay_gateway.schema import shapes, unions
from docrelay_gateway.schema.shapes import Json
from docrelay_runtime.declared import AnyDescriptor, is_required, option


def object_schema(fields: dict[str, AnyDescriptor]) -> Json:
    """`fields` are some or all of a message's `public_fields`."""
    properties = {}
    for name, field in shapes.advertised(fields).items():
        properties[name] = _property_schema(field)
        if not option(field, options_pb2.undescribed):
            properties[name]["description"] = shapes.comment(field)
    schema: Json = {"type": "object", "properties": properties}
    if required := [name for name, field in fields.items() if is_required(field)]:
        schema["required"] = required
    return schema


def _property_schema(field: AnyDescriptor) -> Json:
    schema = _field_schema(field)
    if option(field, options_pb2.nullable):
        return {"anyOf": [schema, {"type": "null"}]}
    return schema


def _field_schema(field: AnyDescriptor) -> Json:
    if shapes.is_map(field):
        return {"type": "object", "additionalProperties": _field_schema(field.message_type.fields_by_name["value"])}
    if shapes.default_variant(field):  # these nest in their own kind, which a schema cannot show without $ref
        schema: Json = {"type": "object"}
    elif field.message_type:
        schema = _message_schema(field.message_type)
    elif field.enum_type:
        schema = {"type": "string", "enum": list(shapes.enum_values(field.enum_type))}
    else:
        schema = {"type": shapes.scalar_type(field)}
    return {"type": "array", "items": schema} if field.is_repeated else schema


def _message_schema(message: AnyDescriptor) -> Json:
    if message.full_name in shapes.FREE_FORM:
        return dict(shapes.FREE_FORM[message.full_name])
    if items := shapes.list_field(message):
        return _field_schema(items)
    if tag := shapes.union_tag(message):
        return _union_schema(message, tag)
    schema = object_schema(shapes.public_fields(message))
    return {"anyOf": [{"type": "string"}, schema]} if shapes.shorthand_field(message) else schema


def _union_schema(union: AnyDescriptor, tag: str) -> Json:
    """One object for all members, since one for each would outgrow what clients take. `unions` tells them apart."""
    meanings: dict[str, list[Json]] = {}
    for member in union.fields:
        for name, field in shapes.advertised(shapes.public_fields(member.message_type)).items():
            schema = _property_schema(field)
            if schema not in meanings.setdefault(name, []):
                meanings[name].append(schema)
    properties = {tag: {"type": "string", "enum": list(union.fields_by_name), "description": unions.summaries(union)}}
    for name, schemas in meanings.items():
        properties[name] = schemas[0] if len(schemas) == 1 else {"anyOf": schemas}
    return {"type": "object", "properties": properties, "required": [tag]}
