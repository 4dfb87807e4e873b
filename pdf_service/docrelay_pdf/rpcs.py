"""The reading RPCs: they check the request, send the parsing to workers and page the result."""

from docrelay.errors import Code, DocrelayError, invalid
from docrelay.v1 import pdf_pb2 as pb
from docrelay_pdf import facts, outline, page_kind, reading, rendering
from docrelay_runtime.cache import Source
from docrelay_runtime.paging import Pager, requested_range
from docrelay_runtime.rpc_handlers import Rpc
from docrelay_runtime.service import Service

DEFAULT_TOC_LIMIT = 40


async def describe_pdf(service: Service, request: pb.DescribePdfRequest) -> pb.DescribePdfResponse:
    limit = request.toc_limit if request.HasField("toc_limit") else DEFAULT_TOC_LIMIT
    if limit < 0:
        raise invalid("toc_limit cannot be negative.")
    source = await service.cache.source(request.document, request.password)
    response = pb.DescribePdfResponse()
    response.CopyFrom(await service.cached(facts.facts, source))
    facts.add_text_facts(response, await service.cached(page_kind.page_kinds, source))
    top = [entry for entry in (await service.cached(outline.outline, source)).entries if entry.depth == 1]
    response.toc.extend(pb.TocEntry(title=entry.title, page=entry.page or None) for entry in top[:limit])
    if len(top) > limit:
        response.warnings.add(code="TOC_CUT", message=f"toc has {limit} of {len(top)} entries; pdf_outline has all.")
    return response


async def outline_pdf(service: Service, request: pb.OutlinePdfRequest) -> pb.OutlinePdfResponse:
    if request.HasField("max_depth") and request.max_depth < 1:
        raise invalid("max_depth must be 1 or more.")
    whole = await service.cached(outline.outline, await service.cache.source(request.document, request.password))
    entries = [entry for entry in whole.entries if not request.max_depth or entry.depth <= request.max_depth]
    response = pb.OutlinePdfResponse(total=len(entries), warnings=whole.warnings)

    def numbered(index: int) -> pb.OutlineEntry:
        entry = pb.OutlineEntry(index=index)
        entry.MergeFrom(entries[index - 1])
        return entry

    wanted = map(numbered, requested_range(request, len(entries), "bookmark"))
    Pager(request, response).fill(response.entries, wanted, "title", at=lambda entry: entry.index)
    return response


async def read_pdf(service: Service, request: pb.ReadPdfRequest) -> pb.ReadPdfResponse:
    source = await service.cache.source(request.document, request.password)
    known = await service.cached(facts.facts, source)
    response = pb.ReadPdfResponse(page_count=known.page_count, warnings=known.warnings)
    pager = Pager(request, response)
    for number in requested_range(request, known.page_count, "page"):
        page, warnings = await service.cached(reading.read_page, source, number, request.mode == pb.PDF_READ_MODE_LINES)
        has_room = pager.add(response.pages, page, at=number)
        if response.pages and response.pages[-1].page == number:
            response.warnings.extend(warnings)
        if not has_room:
            break
    else:
        pager.finish()
    if all(page.kind != pb.PAGE_KIND_TEXT for page in response.pages):
        await _refuse_a_scan(service, source)
    return response


async def _refuse_a_scan(service: Service, source: Source) -> None:
    if page_kind.is_scanned(await service.cached(page_kind.page_kinds, source)):
        raise DocrelayError(Code.SCANNED_PDF, "This PDF is a scan: it has no text. Look at it with pdf_render_page.")


async def render_pdf_page(service: Service, request: pb.RenderPdfPageRequest) -> pb.RenderPdfPageResponse:
    source = await service.cache.source(request.document, request.password)
    scale = request.scale if request.HasField("scale") else None
    region = request.region if request.HasField("region") else None
    return await service.workers.run(rendering.render_page, source, request.page, scale, region)


RPCS: list[Rpc] = [describe_pdf, outline_pdf, read_pdf, render_pdf_page]
