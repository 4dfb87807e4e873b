"""The field RPCs. A schema is a user's input too, with patterns that may never end, so only workers read one."""

from docrelay.v1 import fields_pb2 as pb
from docrelay_pdf.fields import builtin_schemas
from docrelay_runtime.cache import Source
from docrelay_runtime.rpc_handlers import Rpc
from docrelay_runtime.service import Service


def _extract(source: Source, schema: bytes, ocr_language: str) -> pb.ExtractFieldsResponse:
    from docrelay_pdf.fields.extraction import extract

    return extract(source, schema, ocr_language)


def _validate(data_json: str, schema: bytes) -> pb.ValidateFieldsResponse:
    from docrelay_pdf.fields.validation import validate

    return validate(data_json, schema)


def _content(schema: pb.FieldSchema) -> bytes:
    return schema.json if schema.HasField("json") else builtin_schemas.named(schema.builtin)


async def extract_fields(service: Service, request: pb.ExtractFieldsRequest) -> pb.ExtractFieldsResponse:
    schema = _content(request.schema)
    source = await service.cache.source(request.document, request.password)
    return await service.cached(_extract, source, schema, request.ocr_language)


async def validate_fields(service: Service, request: pb.ValidateFieldsRequest) -> pb.ValidateFieldsResponse:
    return await service.workers.run(_validate, request.data_json, _content(request.schema))


async def list_document_types(service: Service, request: pb.ListDocumentTypesRequest) -> pb.ListDocumentTypesResponse:
    return pb.ListDocumentTypesResponse(
        schemas_json={name: text.decode() for name, text in builtin_schemas.every().items()}
    )


RPCS: list[Rpc] = [extract_fields, validate_fields, list_document_types]
