"""The RPCs that read, edit and create: they send the parsing to workers and page the result."""

from collections.abc import Sequence
from typing import Any

from docrelay.v1 import docx_read_pb2 as pb
from docrelay.v1.docx_create_pb2 import CreateDocxRequest, CreateDocxResponse
from docrelay.v1.docx_edit_pb2 import EditDocxRequest, EditDocxResponse
from docrelay.v1.docx_read_pb2 import Paragraph, ReadDocxRequest, ReadDocxResponse
from docrelay_docx import creating, reading
from docrelay_docx.delivery import deliver
from docrelay_docx.editing import operations
from docrelay_docx.filling.listing import list_fields
from docrelay_runtime.paging import Pager, Texts, requested_range
from docrelay_runtime.rpc_handlers import Rpc
from docrelay_runtime.service import Service

# What an author and a date add to an item.
BYLINE_CHARS = 40


async def read_docx(service: Service, request: ReadDocxRequest) -> ReadDocxResponse:
    source = await service.cache.source(request.document)
    whole, outline = await service.cached(reading.read, source)
    wanted = requested_range(request, len(whole.paragraphs), "paragraph")
    response = ReadDocxResponse(sha256=source.sha256, warnings=whole.warnings)
    pager = Pager(request, response)

    def fill(into: Any, items: Sequence[Any], field: str | Texts = "text", **options: Any) -> None:
        response.total = len(items)
        # What has no place in the text is listed with the first paragraph.
        pager.fill(
            into, (item for item in items if item.index in wanted or item.index < wanted.start == 1), field, **options
        )

    if request.mode == pb.READ_MODE_COMMENTS:
        fill(response.comments, whole.comments, _thread_texts, extra=_thread_extra)
    elif request.mode == pb.READ_MODE_CHANGES:
        changes = (await service.cached(reading.read_changes, source)).changes
        fill(response.changes, changes, extra=lambda change: BYLINE_CHARS + len(change.detail))
    elif request.mode == pb.READ_MODE_FIELDS:
        form = await service.cached(list_fields, source)
        response.warnings.extend(warning for warning in form.warnings if warning not in whole.warnings)
        fill(response.fields, form.fields, "value", extra=lambda item: len(item.name) + sum(map(len, item.options)))
    else:
        paragraphs: Sequence[Paragraph] = whole.paragraphs
        if request.mode == pb.READ_MODE_OUTLINE:
            paragraphs = [paragraphs[index - 1] for index in outline]
        elif request.mode == pb.READ_MODE_TABLES:
            paragraphs = [paragraph for paragraph in paragraphs if paragraph.in_table]
        fill(response.paragraphs, paragraphs, _paragraph_texts, at=lambda paragraph: paragraph.index, extra=_extra)
    return response


def _thread_texts(comment: pb.Comment) -> list[tuple[Any, str]]:
    return [(comment, "text"), (comment, "quoted_text"), *((reply, "text") for reply in comment.replies)]


def _thread_extra(comment: pb.Comment) -> int:
    return BYLINE_CHARS * (1 + len(comment.replies))


def _paragraph_texts(paragraph: Paragraph) -> list[tuple[Any, str]]:
    return [(paragraph, "text"), (paragraph, "hidden")]


def _extra(paragraph: Paragraph) -> int:
    return sum(map(len, paragraph.alt_texts))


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
