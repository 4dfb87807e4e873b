"""LayOutDocx and ConvertDocx."""

from docrelay.errors import invalid
from docrelay.v1 import docx_layout_pb2 as pb
from docrelay_docx.references import printing
from docrelay_docx.rendering import layout, libreoffice, other_formats
from docrelay_runtime.rpc_handlers import Rpc
from docrelay_runtime.service import Service


async def lay_out_docx(service: Service, request: pb.LayOutDocxRequest) -> pb.LayOutDocxResponse:
    source = await service.cache.source(request.document)
    view = request.view or pb.VIEW_MARKUP
    index = request.index if request.HasField("index") else None
    key = (source.key, layout.lay_out, view)
    known: layout.Layout | None = service.cache.get(key)
    if known is None or (index is not None and index not in known.pages):
        with libreoffice.workspace() as folder:
            latest = await service.workers.run(layout.lay_out, source, view, index, folder)
        known = latest._replace(pages=known.pages | latest.pages) if known else latest
        service.cache.put(key, known, known.response.ByteSize())
    page = None if index is None else known.pages[index]
    return pb.LayOutDocxResponse(pdf=known.response.pdf, warnings=known.response.warnings, page=page)


async def convert_docx(service: Service, request: pb.ConvertDocxRequest) -> pb.ConvertDocxResponse:
    source = await service.cache.source(request.document)
    with libreoffice.workspace() as folder:
        if request.target == pb.CONVERSION_TARGET_PDF:
            return await service.workers.run(printing.export, source, request.view, folder)
        if request.target != pb.CONVERSION_TARGET_DOCX:
            raise invalid("target is required.")
        if request.view:
            raise invalid("view is for a PDF. A Word file keeps its changes, until docx_edit accepts them.")
        return await service.workers.run(other_formats.to_docx, source, folder)


RPCS: list[Rpc] = [lay_out_docx, convert_docx]
