"""Tools that take a schema's fields out of a PDF, and check them."""

import json

from docrelay.v1.fields_pb2 import ExtractFieldsRequest, ListDocumentTypesRequest, ValidateFieldsRequest
from docrelay_gateway.calls.call import Call
from docrelay_gateway.calls.reply import MOST_DATA_CHARS, Reply
from docrelay_gateway.calls.tool import Argument, Effect, Tool
from docrelay_gateway.schema.replies import to_json
from docrelay_gateway.tools import ocr_argument, schema_argument
from docrelay_gateway.tools.schema_argument import SCHEMA


async def extract_fields(call: Call) -> Reply:
    ocr_argument.apply(call)
    call.request.schema.CopyFrom(await schema_argument.read(call))
    if not call.request.HasField("max_chars"):
        call.request.max_chars = MOST_DATA_CHARS
    response = await call.environment.pdf.call(call.request, await call.read("pdf_path"), call.progress)
    data = {"ok": True, "data": json.loads(response.data_json)} | to_json(response, without=("data_json",))
    return Reply.json(data)


async def validate_against_schema(call: Call) -> Reply:
    call.request.schema.CopyFrom(await schema_argument.read(call))
    call.request.data_json = json.dumps(call.own["data"])
    report = to_json(await call.environment.pdf.call(call.request), without=("properties",))
    return Reply.json({"ok": True} | report | {"error": None})


async def list_supported_document_types(call: Call) -> Reply:
    schemas = (await call.environment.pdf.call(call.request)).schemas_json
    names = sorted(schemas)
    return Reply.json({"result": names, "schemas": {name: json.loads(schemas[name]) for name in names}})


TOOLS = [
    Tool(
        "extract_fields",
        "Extract fields from a PDF",
        "Take a schema's fields from a PDF by rules, with no model. Each value comes with its printed text, page and "
        "region. missing lists what is absent, and doubtful the values to check. Your own fields are found by name, "
        "title, description or x-labels (a list of printed labels).",
        Effect.READS,
        ExtractFieldsRequest,
        extract_fields,
        own=(Argument("pdf_path", required=True), SCHEMA, ocr_argument.OCR),
        hidden=(ocr_argument.OCR_FIELD,),
        error_fields=schema_argument.failure,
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
        error_fields=schema_argument.failure,
    ),
    Tool(
        "list_supported_document_types",
        "List the built-in schemas",
        "List the built-in schemas of extract_fields, to use by name or to copy and extend.",
        Effect.READS,
        ListDocumentTypesRequest,
        list_supported_document_types,
        own=(),
        error_fields=schema_argument.failure,
    ),
]
