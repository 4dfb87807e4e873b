"""The reading RPCs: they check the request, send the parsing to workers and page the result."""

from contextlib import aclosing, suppress

from docrelay.errors import invalid
from docrelay.v1 import pdf_pb2 as pb
from docrelay.v1.document_pb2 import Warning
from docrelay_pdf import facts, ocr, outline, page_index, reading, rendering
from docrelay_pdf.layout import levels
from docrelay_pdf.layout.headings import Bookmark
from docrelay_pdf.pacing import Pace, PageFailedError, page_job
from docrelay_runtime.cache import Source
from docrelay_runtime.paging import Pager, requested_range
from docrelay_runtime.rpc_handlers import Rpc
from docrelay_runtime.service import Service

DEFAULT_TOC_LIMIT = 40
FIGURE_OVERHEAD = 50


async def describe_pdf(service: Service, request: pb.DescribePdfRequest) -> pb.DescribePdfResponse:
    limit = request.toc_limit if request.HasField("toc_limit") else DEFAULT_TOC_LIMIT
    if limit < 0:
        raise invalid("toc_limit cannot be negative.")
    source = await service.cache.source(request.document, request.password)
    response = pb.DescribePdfResponse()
    response.CopyFrom(await service.cached(facts.facts, source))
    count = response.page_count
    async with aclosing(page_index.batches(service, source, range(1, count + 1), count)) as batches:
        facts.add_page_facts(response, [page._replace(text="") async for batch in batches for page in batch])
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
    known, contents = await service.cached(facts.facts_and_outline, source)
    response = pb.ReadPdfResponse(page_count=known.page_count, warnings=known.warnings)
    pager, pace, wanted = Pager(request, response), Pace(), requested_range(request, known.page_count, "page")
    if request.ocr_language:
        await service.workers.run(ocr.require_language, request.ocr_language)
    survey = None
    if known.page_count > 1 and request.mode != pb.PDF_READ_MODE_LINES:
        with suppress(PageFailedError):  # each page then stands for the document
            survey = await page_job(service, levels.survey, source)
    for number in wanted:
        if response.pages and pace.is_late:
            response.truncated, response.next.first = True, number
            break
        bookmarks = levels.bookmarks_on(contents.entries, number)
        page, warnings = await _read_page(service, source, number, request, bookmarks, survey)
        has_room = pager.add(response.pages, page, at=number, extra=FIGURE_OVERHEAD * len(page.figures))
        if response.pages and response.pages[-1].page == number:
            response.warnings.extend(warnings)
        if not has_room:
            break
    else:
        pager.finish()
    if not request.ocr_language and all(page.kind != pb.PAGE_KIND_TEXT for page in response.pages):
        await page_index.refuse_a_scan(service, source, known.page_count)
    return response


async def _read_page(
    service: Service,
    source: Source,
    number: int,
    request: pb.ReadPdfRequest,
    bookmarks: tuple[Bookmark, ...],
    survey: levels.Survey | None,
) -> reading.ReadPage:
    options = (request.mode == pb.PDF_READ_MODE_LINES, request.ocr_language, bookmarks, survey)
    with suppress(PageFailedError):
        return await page_job(service, reading.read_page, source, number, *options)
    with suppress(PageFailedError):
        return await page_job(service, reading.read_page_plainly, source, number)
    message = f"Page {number} is damaged or too complex, and could not be read. The other pages are not affected."
    return pb.Page(page=number, kind=pb.PAGE_KIND_GARBLED), [
        Warning(code="PAGE_UNREADABLE", message=message, page=number)
    ]


async def render_pdf_page(service: Service, request: pb.RenderPdfPageRequest) -> pb.RenderPdfPageResponse:
    source = await service.cache.source(request.document, request.password)
    scale = request.scale if request.HasField("scale") else None
    region = request.region if request.HasField("region") else None
    return await service.workers.run(rendering.render_page, source, request.page, scale, region)


RPCS: list[Rpc] = [describe_pdf, outline_pdf, read_pdf, render_pdf_page]
