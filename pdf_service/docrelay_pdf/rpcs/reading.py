"""The reading RPCs: they check the request, send the parsing to workers and page the result."""

from contextlib import aclosing, suppress

from docrelay.errors import invalid
from docrelay.v1 import pdf_pb2 as pb
from docrelay_pdf.engines import ocr, outline
from docrelay_pdf.layout import levels
from docrelay_pdf.layout.headings import Bookmark
from docrelay_pdf.page.warnings import unreadable
from docrelay_pdf.reading import facts, forms, pages, rendering
from docrelay_pdf.rpcs import indexing, recognition
from docrelay_pdf.rpcs.pacing import Pace, PageFailedError, page_job
from docrelay_runtime.cache import Source
from docrelay_runtime.observability import progress
from docrelay_runtime.paging import Pager, requested_range
from docrelay_runtime.rpc_handlers import Rpc
from docrelay_runtime.service import Service
from docrelay_runtime.warning_codes import WarningCode
from docrelay_runtime.warnings import warning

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
    async with aclosing(indexing.batches(service, source, range(1, count + 1), count)) as batches:
        facts.add_page_facts(response, [page._replace(text="") async for batch in batches for page in batch])
    top = [entry for entry in (await service.cached(outline.outline, source)).entries if entry.depth == 1]
    response.toc.extend(pb.TocEntry(title=entry.title, page=entry.page or None) for entry in top[:limit])
    if len(top) > limit:
        message = f"toc has {limit} of {len(top)} entries; pdf_outline has all."
        response.warnings.append(warning(WarningCode.TOC_CUT, message))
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
    pager, pace = Pager(request, response), Pace()
    wanted = requested_range(request, known.page_count, "page")
    if request.mode == pb.PDF_READ_MODE_FIELDS:
        if request.ocr_language:
            raise invalid("ocr does not apply to mode=fields, which lists a form's own fields.", argument="ocr")
        form = await service.cached(forms.form, source)
        response.warnings.extend(form.warnings)
        shown = (field.listing for field in form.fields if not field.pages.isdisjoint(wanted))
        pager.fill(response.fields, shown, forms.text_value, extra=forms.size_without_text)
        return response
    if request.ocr_language:
        await service.workers.run(ocr.require_language, request.ocr_language)
    survey = None
    if known.page_count > 1 and request.mode != pb.PDF_READ_MODE_LINES:
        with suppress(PageFailedError):  # each page then stands for the document
            survey = await page_job(service, levels.survey, source)
    for number in wanted:
        if response.pages and pace.is_late:
            pager.stop_before(number)
            break
        bookmarks = levels.bookmarks_on(contents.entries, number)
        page, warnings = await _read_page(service, source, number, request, bookmarks, survey)
        progress.report(number - wanted.start + 1, len(wanted))
        has_room = pager.add(response.pages, page, at=number, extra=FIGURE_OVERHEAD * len(page.figures))
        if response.pages and response.pages[-1].page == number:
            response.warnings.extend(warnings)
        if not has_room:
            break
    else:
        pager.finish()
    if not request.ocr_language and all(page.kind != pb.PAGE_KIND_TEXT for page in response.pages):
        await indexing.refuse_a_scan(service, source, known.page_count)
    return response


async def _read_page(
    service: Service,
    source: Source,
    number: int,
    request: pb.ReadPdfRequest,
    bookmarks: tuple[Bookmark, ...],
    survey: levels.Survey | None,
) -> pages.ReadPage:
    ocr_page = await recognition.one_page(service, source, number, request.ocr_language)
    options = (request.mode == pb.PDF_READ_MODE_LINES, ocr_page, bookmarks, survey)
    with suppress(PageFailedError):
        return await page_job(service, pages.read_page, source, number, *options)
    with suppress(PageFailedError):
        return await page_job(service, pages.read_page_plainly, source, number, ocr_page)
    return pb.Page(page=number, kind=pb.PAGE_KIND_GARBLED), [unreadable(number)]


async def render_pdf_page(service: Service, request: pb.RenderPdfPageRequest) -> pb.RenderPdfPageResponse:
    source = await service.cache.source(request.document, request.password)
    scale = request.scale if request.HasField("scale") else None
    region = request.region if request.HasField("region") else None
    as_jpeg = request.format == pb.PICTURE_FORMAT_JPEG
    return await service.workers.run(rendering.render_page, source, request.page, scale, region, as_jpeg)


RPCS: list[Rpc] = [describe_pdf, outline_pdf, read_pdf, render_pdf_page]
