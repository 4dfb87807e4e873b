"""EditPdf and AssemblePdf."""

from docrelay.errors import invalid
from docrelay.v1 import pdf_assemble_pb2 as assembling
from docrelay.v1 import pdf_edit_pb2 as editing
from docrelay_pdf.engines import ocr
from docrelay_pdf.page.reader import OcrPage, scanned_pages
from docrelay_pdf.rpcs import recognition
from docrelay_runtime import operations
from docrelay_runtime.cache import Source
from docrelay_runtime.rpc_handlers import Rpc
from docrelay_runtime.service import Service

DEFAULT_LANGUAGE = "eng"
Recognised = dict[int, OcrPage | None]


# pikepdf is slow to import, so only a worker that writes does.
def _edit(source: Source, request: editing.EditPdfRequest, recognised: Recognised) -> editing.EditPdfResponse:
    from docrelay_pdf.writing.runner import edit

    return edit(source, request, recognised)


def _assemble(sources: list[Source], request: assembling.AssemblePdfRequest) -> assembling.AssemblePdfResponse:
    from docrelay_pdf.writing.assembling.assembly import assemble

    return assemble(sources, request)


async def edit_pdf(service: Service, request: editing.EditPdfRequest) -> editing.EditPdfResponse:
    source = await service.cache.source(request.document, request.password)
    request.ClearField("document")
    recognised = await _recognised(service, source, request)
    response = await service.workers.run(_edit, source, request, recognised)
    await service.deliver(response.file, request.output, source)
    return response


async def _recognised(service: Service, source: Source, request: editing.EditPdfRequest) -> Recognised:
    """OCR comes before the edit, so that it can use every worker and report its progress."""
    wanted = [operation.ocr for operation in request.operations if operation.HasField("ocr")]
    if not wanted:
        return {}
    if len(wanted) > 1:
        raise invalid('Give ocr once. For several languages, join their codes: "eng+fra".')
    language = wanted[0].language or DEFAULT_LANGUAGE
    await service.workers.run(ocr.require_language, language)
    return await recognition.all_pages(service, source, await service.cached(scanned_pages, source), language)


async def assemble_pdf(service: Service, request: assembling.AssemblePdfRequest) -> assembling.AssemblePdfResponse:
    if not request.sources:
        raise invalid("sources is empty. Give at least one file.")
    sources = []
    for position, wanted in enumerate(request.sources):
        with operations.blamed_on_source(position, wanted.path):
            sources.append(await service.cache.source(wanted.document, wanted.password))
        wanted.ClearField("document")
    response = await service.workers.run(_assemble, sources, request)
    await service.deliver(response.file, request.output)
    return response


RPCS: list[Rpc] = [edit_pdf, assemble_pdf]
