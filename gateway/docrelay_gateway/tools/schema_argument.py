"""The `schema` argument of the field tools, and what those add to an error."""

import json

from docrelay.errors import DocrelayError
from docrelay.v1.fields_pb2 import FieldSchema
from docrelay_gateway.calls.call import Call
from docrelay_gateway.calls.tool import Argument
from docrelay_gateway.files import kinds
from docrelay_gateway.schema.shapes import Json

SCHEMA = Argument(
    "schema",
    "invoice, purchase_order, resume, a JSON Schema with properties, or the path of a .json file.",
    ("string", "object"),
    required=True,
)


async def read(call: Call) -> FieldSchema:
    given = call.own[SCHEMA.name]
    if isinstance(given, dict):
        return FieldSchema(json=json.dumps(given).encode())
    if given.lstrip().startswith("{"):  # some clients send an object as its text
        return FieldSchema(json=given.encode(errors="backslashreplace"))
    if kinds.are_of(kinds.JSON, given):
        return FieldSchema(json=(await call.read(SCHEMA.name)).content)
    return FieldSchema(builtin=given.encode(errors="replace").decode())


def failure(error: DocrelayError) -> Json:
    return {"ok": False, "error": error.message}
