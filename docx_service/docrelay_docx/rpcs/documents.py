"""The RPCs that read, edit and create: they send the parsing to workers and page the result."""

from collections.abc import Sequence
from typing import Any

from docrelay.v1 import docx_read_pb2 as pb
from docrelay.v1.docx_create_pb2 import CreateDocxRequest, CreateDocxResponse
from docrelay.v1.docx_edit_pb2 import EditDocxRequest, EditDocxResponse
from docrelay.v1.docx_read_pb2 import ReadDocxRequest, ReadDocxResponse
from docrelay_docx.creating import new_file
from docrelay_docx.filling.listing import list_fields
from docrelay_docx.operations import runner
from docrelay_docx.reading import contents, pages
from docrelay_docx.reading.properties import list_properties
from docrelay_docx.rendering import libreoffice
from docrelay_runtime.paging import Pager, Texts, requested_range
from docrelay_runtime.rpc_handlers import Rpc
from docrelay_runtime.service import Service

# What an author and a date add to an item.
BYLINE_CHARS = 40


async def read_docx(service: Service, request: ReadDocxRequest) -> ReadDocxResponse:
    source = await service.cache.source(request.document)
    pages.check_depth(request)
    reading = await service.cached(contents.read, source)
    whole = reading.whole
    wanted = requested_range(request, len(whole.paragraphs), "paragraph")
    response = ReadDocxResponse(sha256=source.sha256, warnings=whole.warnings)
    pager = Pager(request, response)

    def fill(into: Any, items: Sequence[Any], field: str | Texts = "text", **options: Any) -> None:
        response.total = len(items)
        # What has no place in the text has the index 0, and is listed with the first paragraph.
        in_range = (item for item in items if item.index in wanted or (item.index == 0 and wanted.start == 1))
        pager.fill(into, in_range, field, **options)

    if request.mode == pb.READ_MODE_COMMENTS:
        fill(response.comments, whole.comments, _thread_texts, extra=_thread_extra)
    elif request.mode == pb.READ_MODE_CHANGES:
        changes = (await service.cached(contents.read_changes, source)).changes
        fill(response.changes, changes, extra=lambda change: BYLINE_CHARS + len(change.detail))
    elif request.mode == pb.READ_MODE_FIELDS:
        form = await service.cached(list_fields, source)
        response.warnings.extend(warning for warning in form.warnings if warning not in whole.warnings)
        fill(response.fields, form.fields, "value", extra=lambda item: len(item.name) + sum(map(len, item.options)))
    elif request.mode == pb.READ_MODE_PROPERTIES:
        properties = (await service.cached(list_properties, source)).properties
        response.total = len(properties)
        pager.fill(response.properties, properties, "value", extra=lambda item: len(item.name))
    else:
        pages.add_paragraphs(reading, request, wanted, pager, response)
    return response


def _thread_texts(comment: pb.Comment) -> list[tuple[Any, str]]:
    return [(comment, "text"), (comment, "quoted_text"), *((reply, "text") for reply in comment.replies)]


def _thread_extra(comment: pb.Comment) -> int:
    return BYLINE_CHARS * (1 + len(comment.replies))


async def edit_docx(service: Service, request: EditDocxRequest) -> EditDocxResponse:
    source = await service.cache.source(request.document)
    request.ClearField("document")
    with libreoffice.workspace() as folder:
        response = await service.workers.run(runner.edit, source, request, folder)
    await service.deliver(response.file, request.output, source)
    return response


async def create_docx(service: Service, request: CreateDocxRequest) -> CreateDocxResponse:
    with libreoffice.workspace() as folder:
        response = await service.workers.run(new_file.create, request, folder)
    await service.deliver(response.file, request.output)
    return response


RPCS: list[Rpc] = [read_docx, edit_docx, create_docx]
