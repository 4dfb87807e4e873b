"""SearchPdf."""

import asyncio
from collections import defaultdict
from collections.abc import AsyncIterator
from contextlib import aclosing

from docrelay.v1 import pdf_search_pb2 as pb
from docrelay.v1.document_pb2 import Progress
from docrelay.v1.pdf_pb2 import PAGE_KIND_GARBLED
from docrelay_pdf.engines import ocr
from docrelay_pdf.page.index import IndexedPage, index_recognised
from docrelay_pdf.page.reader import OcrPage
from docrelay_pdf.page.warnings import summary, unreadable_for_search
from docrelay_pdf.reading import facts
from docrelay_pdf.rpcs import indexing, recognition
from docrelay_pdf.rpcs.pacing import PageFailedError, page_job
from docrelay_pdf.rpcs.search_hits import Hits
from docrelay_pdf.search import matching
from docrelay_runtime.cache import Source
from docrelay_runtime.paging import ITEM_OVERHEAD, Pager, requested_range
from docrelay_runtime.rpc_handlers import Rpc
from docrelay_runtime.search.finding import Query
from docrelay_runtime.service import Service
from docrelay_runtime.warning_codes import WarningCode

# What a hit's section and region add to its snippet.
HIT_OVERHEAD = 70
PAGES_PER_MATCHING_JOB = 200
PROGRESS_SECONDS = 0.1
FEW_MATCHES = 20


class _Found:
    """Counts every match, and keeps those that fit in this reply."""

    def __init__(self, service: Service, source: Source, query: Query, pager: Pager, hits: Hits | None) -> None:
        self._service = service
        self._source = source
        self._query = query
        self._pager = pager
        self._hits = hits
        self._waiting: list[IndexedPage] = []
        self.total = 0
        self.kept: list[matching.Match] = []
        self.pages: dict[int, IndexedPage] = {}
        self.unsearched: list[int] = []
        self.concerned: dict[WarningCode, list[int]] = defaultdict(list)
        self.ocr_pages: dict[int, OcrPage] = {}

    async def add(self, pages: list[IndexedPage]) -> None:
        pages = [await self._with_recognised(page) if page.number in self.ocr_pages else page for page in pages]
        for page in pages:
            self._note(page)
        self._waiting += matching.candidates(self._query, pages)
        if len(self._waiting) >= PAGES_PER_MATCHING_JOB:
            await self.flush()

    async def _with_recognised(self, page: IndexedPage) -> IndexedPage:
        try:
            return await page_job(
                self._service, index_recognised, self._source, page.number, self.ocr_pages[page.number]
            )
        except PageFailedError:
            return IndexedPage(page.number, PAGE_KIND_GARBLED)

    def _note(self, page: IndexedPage) -> None:
        if page.is_unread:
            self.unsearched.append(page.number)
        elif page.recognised:
            self.concerned[WarningCode.RECOGNISED].append(page.number)
        elif page.garbled:
            self.concerned[WarningCode.CHARACTERS_UNDECODED].append(page.number)
        if page.mostly_picture and page.recognised is None:
            self.concerned[WarningCode.PAGE_MOSTLY_PICTURE].append(page.number)
        if page.hidden:
            self.concerned[WarningCode.HIDDEN_TEXT].append(page.number)

    async def flush(self) -> None:
        pages, self._waiting = self._waiting, []
        matches = await self._matches(pages)
        if self._hits and self.total + matches.total <= FEW_MATCHES:
            # These will be in the reply. Placing them first spares opening each page twice.
            await self._hits.place(matches.found, {page.number: page for page in pages})
        unchecked = matches.pages - self.ocr_pages.keys()
        if changed := await indexing.without_hidden_text(self._service, self._source, unchecked):
            for page in changed.values():
                self._note(page)
            if self._hits:
                self._hits.forget(changed)
            pages = [changed.get(page.number, page) for page in pages]
            matches = await self._matches(pages)
        self.total += matches.total
        self._pager.skip(matches.total)
        for match in matches.found:
            if not self._pager.add(self.kept, match, None, extra=len(match.snippet) + HIT_OVERHEAD):
                break
        numbers = {match.page for match in self.kept}
        self.pages |= {page.number: page for page in pages if page.number in numbers}

    async def _matches(self, pages: list[IndexedPage]) -> matching.Matches:
        most = self._pager.most_items(ITEM_OVERHEAD + HIT_OVERHEAD)
        return await self._service.workers.run(matching.matches, self._query, pages, self._pager.to_skip, most)


async def search_pdf(service: Service, request: pb.SearchPdfRequest) -> AsyncIterator[pb.SearchPdfResponse]:
    query = matching.checked(Query(request.query, request.regex, request.match_case, request.whole_word))
    response = pb.SearchPdfResponse()
    pager = Pager(request, response)
    source = await service.cache.source(request.document, request.password)
    hits = None if request.unplaced else Hits(service, source)
    found = _Found(service, source, query, pager, hits)
    known = await service.cached(facts.facts, source)
    wanted = requested_range(request, known.page_count, "page")
    if query.is_pattern:
        await found.flush()  # a mistake in the pattern shows before any page is read
    if request.ocr_language:
        await service.workers.run(ocr.require_language, request.ocr_language)
        read = await recognition.all_pages(service, source, wanted, request.ocr_language)
        found.ocr_pages = {number: page for number, page in read.items() if page and page.words is not None}
    clock = asyncio.get_running_loop().time
    reported = 0.0
    async with aclosing(indexing.batches(service, source, wanted, known.page_count)) as batches:
        async for batch in batches:
            await found.add(batch)
            if batch and batch[-1].number < wanted[-1] and clock() - reported > PROGRESS_SECONDS:
                reported = clock()
                yield pb.SearchPdfResponse(
                    progress=Progress(done=batch[-1].number - wanted.start + 1, total=len(wanted))
                )
    await found.flush()
    response.unsearched_pages.extend(sorted(found.unsearched))
    if response.unsearched_pages and not found.total and not request.ocr_language:
        await indexing.refuse_a_scan(service, source, known.page_count)
    pager.finish()
    response.total = found.total
    if hits:
        response.hits.extend(await hits.of(found.kept, found.pages, found.ocr_pages))
    else:
        response.hits.extend(pb.PdfHit(page=match.page, snippet=match.snippet) for match in found.kept)
    response.warnings.extend(known.warnings)
    if response.unsearched_pages:
        response.warnings.append(unreadable_for_search(response.unsearched_pages, after_ocr=bool(request.ocr_language)))
    response.warnings.extend(summary(code, sorted(set(numbers))) for code, numbers in found.concerned.items())
    yield response


RPCS: list[Rpc] = [search_pdf]
