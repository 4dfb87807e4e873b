"""SearchPdf."""

import asyncio
from bisect import bisect_left, bisect_right
from collections.abc import AsyncIterator
from contextlib import aclosing, suppress
from itertools import groupby

from docrelay.errors import DocrelayError, invalid
from docrelay.v1 import pdf_search_pb2 as pb
from docrelay.v1.document_pb2 import Progress, Region
from docrelay.v1.pdf_pb2 import PAGE_KIND_GARBLED, PAGE_KIND_SCAN
from docrelay_pdf import facts, outline, page_index
from docrelay_pdf.page_index import IndexedPage
from docrelay_pdf.search import matching, placing
from docrelay_runtime.cache import Source
from docrelay_runtime.paging import Pager, requested_range
from docrelay_runtime.ranges import as_ranges
from docrelay_runtime.rpc_handlers import Rpc
from docrelay_runtime.service import Service
from docrelay_runtime.worker_process import JobFailedError

# What a hit's page, section and region add to its snippet.
HIT_OVERHEAD = 90
PAGES_PER_MATCHING_JOB = 200
PROGRESS_SECONDS = 0.1
PAGES_BACK_FOR_A_HEADING = 2


class _Found:
    """Counts every match, and keeps those that may fit in this reply."""

    def __init__(self, service: Service, query: matching.Query, skip: int, room: int) -> None:
        self._service, self._query, self._skip, self._room = service, query, skip, room
        self._waiting: list[IndexedPage] = []
        self.total = 0
        self.kept: list[matching.Match] = []
        self.pages: dict[int, IndexedPage] = {}

    async def add(self, pages: list[IndexedPage]) -> None:
        self._waiting += matching.candidates(self._query, pages)
        if len(self._waiting) >= PAGES_PER_MATCHING_JOB:
            await self.flush()

    async def flush(self) -> None:
        pages, self._waiting = self._waiting, []
        skip, most = max(self._skip - self.total, 0), self._room // HIT_OVERHEAD + 1 if self._room >= 0 else 0
        count, matches = await self._service.workers.run(matching.matches, self._query, pages, skip, most)
        self.total += count
        for match in matches:
            self._room -= len(match.snippet) + HIT_OVERHEAD
            if self._room >= 0 or not self.kept:
                self.kept.append(match)
        numbers = {match.page for match in self.kept}
        self.pages |= {page.number: page for page in pages if page.number in numbers}


async def search_pdf(service: Service, request: pb.SearchPdfRequest) -> AsyncIterator[pb.SearchPdfResponse]:
    query = matching.checked(matching.Query(request.query, request.regex, request.match_case))
    response = pb.SearchPdfResponse()
    found = _Found(service, query, request.offset, Pager(request, response).room)
    source = await service.cache.source(request.document, request.password)
    known = await service.cached(facts.facts, source)
    wanted = requested_range(request, known.page_count, "page")
    if query.is_pattern:
        await found.flush()  # a mistake in the pattern shows before any page is read
    clock = asyncio.get_running_loop().time
    reported = 0.0
    async with aclosing(page_index.batches(service, source, wanted, known.page_count)) as batches:
        async for batch in batches:
            await found.add(batch)
            response.unsearched_pages.extend(p.number for p in batch if p.kind in (PAGE_KIND_SCAN, PAGE_KIND_GARBLED))
            if batch and batch[-1].number < wanted[-1] and clock() - reported > PROGRESS_SECONDS:
                reported = clock()
                yield pb.SearchPdfResponse(
                    progress=Progress(done=batch[-1].number - wanted.start + 1, total=len(wanted))
                )
    await found.flush()
    if response.unsearched_pages and not found.total:
        await page_index.refuse_a_scan(service, source, known.page_count)
    if request.offset and request.offset >= found.total:
        raise invalid("offset is past the end. Pass the value from the last reply's next, or leave it out.")
    response.total = found.total
    response.hits.extend(await _hits(service, source, found))
    if (passed := request.offset + len(response.hits)) < found.total:
        response.truncated, response.next.offset = True, passed
    response.warnings.extend(known.warnings)
    if response.unsearched_pages:
        pages = as_ranges(response.unsearched_pages)
        message = f"Not searched, having no usable text: page {pages}. Use pdf_read with ocr=true."
        response.warnings.add(code="PAGES_NOT_SEARCHED", message=message)
    yield response


async def _hits(service: Service, source: Source, found: _Found) -> list[pb.PdfHit]:
    if not found.kept:
        return []
    bookmarks = await service.cached(outline.destinations, source)
    pages = []
    for number, matches in groupby(found.kept, lambda match: match.page):
        first, last = (find(bookmarks, number, key=lambda entry: entry.page) for find in (bisect_left, bisect_right))
        pages.append(placing.PageMatches(found.pages[number], list(matches), bookmarks[max(first - 1, 0) : last]))
    share = -(-len(pages) // service.workers.size)
    async with asyncio.TaskGroup() as group:
        shares = (pages[start : start + share] for start in range(0, len(pages), share))
        jobs = [group.create_task(service.workers.run(placing.place, source, some)) for some in shares]
    hits = [hit for job in jobs for hit in job.result()]
    if not bookmarks:
        async with asyncio.TaskGroup() as group:
            for job in jobs:
                group.create_task(_name_sections(service, source, job.result()))
    return hits


async def _name_sections(service: Service, source: Source, hits: list[pb.PdfHit]) -> None:
    for hit in hits:
        with suppress(DocrelayError, JobFailedError):  # a hit is good without its section
            if heading := await _heading_before(service, source, hit):
                hit.section = heading


async def _heading_before(service: Service, source: Source, hit: pb.PdfHit) -> str:
    x, y = hit.region.x + hit.region.w / 2, hit.region.y + hit.region.h / 2

    def distance(block: Region) -> float:
        return max(block.x - x, x - block.x - block.w, 0) + max(block.y - y, y - block.y - block.h, 0)

    blocks = await service.cached(placing.headed_blocks, source, hit.page)
    heading = min(blocks, key=lambda block: distance(block[0]))[1] if blocks else ""
    for number in range(hit.page - 1, max(hit.page - PAGES_BACK_FOR_A_HEADING, 1) - 1, -1):
        if not heading and (blocks := await service.cached(placing.headed_blocks, source, number)):
            heading = blocks[-1][1]
    return heading


RPCS: list[Rpc] = [search_pdf]
