"""Tools that take a schema's fields out of a PDF, and check them."""

import json

from docrelay.errors import DocrelayError
from docrelay.v1.fields_pb2 import ExtractFieldsRequest, ListDocumentTypesRequest, ValidateFieldsRequest
from docrelay_gateway import ocr_argument
from docrelay_gateway.replies import to_json
from docrelay_gateway.shapes import Json
from docrelay_gateway.tool import Argument, Call, Effect, Reply, Tool

SCHEMA = Argument(
    "schema",
    "invoice, purchase_order, resume, a JSON Schema with properties, or the path of a .json file.",
    ("string", "object"),
    required=True,
)


async def _set_schema(call: Call) -> None:
    given = call.own[SCHEMA.name]
    if isinstance(given, dict):
        call.request.schema.json = json.dumps(given).encode()
    elif given.lstrip().startswith("{"):  # some clients send an object as its text
        call.request.schema.json = given.encode(errors="backslashreplace")
    elif given.lower().endswith(".json"):
        call.request.schema.json = (await call.read(SCHEMA.name)).content
    else:
        call.request.schema.builtin = given.encode(errors="replace").decode()


def _failure(error: DocrelayError) -> Json:
    return {"ok": False, "error": error.message}


async def extract_fields(call: Call) -> Reply:
    ocr_argument.apply(call)
    await _set_schema(call)
    response = await call.environment.pdf.call(call.request, await call.read("pdf_path"))
    return Reply.json({"ok": True, "data": json.loads(response.data_json)} | to_json(response, without=("data_json",)))


async def validate_against_schema(call: Call) -> Reply:
    await _set_schema(call)
    call.request.data_json = json.dumps(call.own["data"])
    return Reply.json({"ok": True} | to_json(await call.environment.pdf.call(call.request)) | {"error": None})


async def list_supported_document_types(call: Call) -> Reply:
    schemas = (await call.environment.pdf.call(call.request)).schemas_json
    names = sorted(schemas)
    return Reply.json({"result": names, "schemas": {name: json.loads(schemas[name]) for name in names}})


TOOLS = [
    Tool(
        "extract_fields",
        "Extract fields from a PDF",
        "Take a schema's fields from a PDF by rules, with no model. Each value comes with its printed text, page and "
        "region; what is absent or doubtful is listed in missing, with why. Your own fields are found by name, title "
        "or x-labels (a list of printed labels).",
        Effect.READS,
        ExtractFieldsRequest,
        extract_fields,
        own=(Argument("pdf_path", required=True), SCHEMA, ocr_argument.OCR),
        hidden=(ocr_argument.OCR_FIELD,),
        error_fields=_failure,
    ),
    Tool(
        "validate_against_schema",
        "Check data against a schema",
        "Check data, such as extract_fields gives, against a schema: which fields pass, fail (and why) or are missing.",
        Effect.READS,
        ValidateFieldsRequest,
        validate_against_schema,
        own=(Argument("data", types=("object",), required=True), SCHEMA),
        hidden=("data_json",),
        error_fields=_failure,
    ),
    Tool(
        "list_supported_document_types",
        "List the built-in schemas",
        "List the built-in schemas of extract_fields, to use by name or to copy and extend.",
        Effect.READS,
        ListDocumentTypesRequest,
        list_supported_document_types,
        own=(),
        error_fields=_failure,
    ),
]
