"""The field RPCs. A schema is a user's input too, with patterns that may never end, so only workers read one."""

from docrelay.v1 import fields_pb2 as pb
from docrelay_pdf.engines import ocr
from docrelay_pdf.fields import paging
from docrelay_pdf.fields.schema import builtin_schemas
from docrelay_pdf.page.reader import OcrPage
from docrelay_pdf.rpcs import recognition
from docrelay_runtime.cache import Source
from docrelay_runtime.rpc_handlers import Rpc
from docrelay_runtime.service import Service


def _extract(source: Source, schema: bytes, ocr_pages: dict[int, OcrPage | None]) -> pb.ExtractFieldsResponse:
    from docrelay_pdf.fields.extraction import extract

    return extract(source, schema, ocr_pages)


def _pages_to_recognise(source: Source, schema: bytes, language: str) -> list[int]:
    """Whatever is wrong with the call shows here, before minutes of OCR."""
    from docrelay_pdf.fields.loading import pages_to_read
    from docrelay_pdf.fields.schema import json_schema

    json_schema.load(schema)
    ocr.require_language(language)
    return pages_to_read(source)


def _validate(data_json: str, schema: bytes) -> pb.ValidateFieldsResponse:
    from docrelay_pdf.fields.schema.validation import validate

    return validate(data_json, schema)


def _content(schema: pb.FieldSchema) -> bytes:
    return schema.json if schema.HasField("json") else builtin_schemas.named(schema.builtin)


async def extract_fields(service: Service, request: pb.ExtractFieldsRequest) -> pb.ExtractFieldsResponse:
    schema = _content(request.schema)
    source = await service.cache.source(request.document, request.password)
    language = request.ocr_language
    key = (source.key, _extract, schema, language)
    response: pb.ExtractFieldsResponse | None = service.cache.get(key)
    if response is None:
        ocr_pages = {}
        if language:
            numbers = await service.workers.run(_pages_to_recognise, source, schema, language)
            ocr_pages = await recognition.all_pages(service, source, numbers, language)
        response = await service.workers.run(_extract, source, schema, ocr_pages)
        service.keep(key, response)
    if request.HasField("max_chars") or request.offset:
        return paging.part_of(response, request)
    return response


async def validate_fields(service: Service, request: pb.ValidateFieldsRequest) -> pb.ValidateFieldsResponse:
    return await service.workers.run(_validate, request.data_json, _content(request.schema))


async def list_document_types(service: Service, request: pb.ListDocumentTypesRequest) -> pb.ListDocumentTypesResponse:
    return pb.ListDocumentTypesResponse(
        schemas_json={name: text.decode() for name, text in builtin_schemas.every().items()}
    )


RPCS: list[Rpc] = [extract_fields, validate_fields, list_document_types]
