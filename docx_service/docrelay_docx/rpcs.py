"""The RPCs that read, edit and create: they send the parsing to workers and page the result."""

from docrelay.v1.docx_create_pb2 import CreateDocxRequest, CreateDocxResponse
from docrelay.v1.docx_edit_pb2 import EditDocxRequest, EditDocxResponse
from docrelay.v1.docx_read_pb2 import READ_MODE_OUTLINE, READ_MODE_TABLES, Paragraph, ReadDocxRequest, ReadDocxResponse
from docrelay_docx import creating, reading
from docrelay_docx.delivery import deliver
from docrelay_docx.editing import operations
from docrelay_runtime.paging import Pager, requested_range
from docrelay_runtime.rpc_handlers import Rpc
from docrelay_runtime.service import Service


async def read_docx(service: Service, request: ReadDocxRequest) -> ReadDocxResponse:
    source = await service.cache.source(request.document)
    whole = await service.cached(reading.read, source)
    wanted = requested_range(request, len(whole.paragraphs), "paragraph")
    paragraphs = list(whole.paragraphs)
    if request.mode == READ_MODE_OUTLINE:
        paragraphs = [paragraph for paragraph in paragraphs if paragraph.HasField("level") and paragraph.text.strip()]
    elif request.mode == READ_MODE_TABLES:
        paragraphs = [paragraph for paragraph in paragraphs if paragraph.in_table]
    response = ReadDocxResponse(sha256=source.sha256, total=len(paragraphs), warnings=whole.warnings)
    in_range = (paragraph for paragraph in paragraphs if paragraph.index in wanted)
    Pager(request, response).fill(response.paragraphs, in_range, at=lambda paragraph: paragraph.index, extra=_extra)
    return response


def _extra(paragraph: Paragraph) -> int:
    return len(paragraph.hidden) + sum(map(len, paragraph.alt_texts))


async def edit_docx(service: Service, request: EditDocxRequest) -> EditDocxResponse:
    source = await service.cache.source(request.document)
    request.ClearField("document")
    response = await service.workers.run(operations.edit, source, request)
    await deliver(service, response.file, request.output, source)
    return response


async def create_docx(service: Service, request: CreateDocxRequest) -> CreateDocxResponse:
    response = await service.workers.run(creating.create, request)
    await deliver(service, response.file, request.output)
    return response


RPCS: list[Rpc] = [read_docx, edit_docx, create_docx]
