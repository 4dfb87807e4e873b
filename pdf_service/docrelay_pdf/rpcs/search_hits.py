"""Has the workers turn a search's matches into hits, each with its region and section."""

import asyncio
from bisect import bisect_left, bisect_right
from collections.abc import Collection, Mapping
from contextlib import suppress
from itertools import groupby

from docrelay.errors import DocrelayError
from docrelay.v1 import pdf_search_pb2 as pb
from docrelay.v1.document_pb2 import Region
from docrelay_pdf.engines import outline
from docrelay_pdf.page.index import IndexedPage
from docrelay_pdf.page.reader import OcrPage
from docrelay_pdf.rpcs import indexing
from docrelay_pdf.search import placing
from docrelay_pdf.search.matching import Match
from docrelay_runtime.cache import Source
from docrelay_runtime.service import Service
from docrelay_runtime.worker_process import JobFailedError

PAGES_BACK_FOR_A_HEADING = 2


class Hits:
    def __init__(self, service: Service, source: Source) -> None:
        self._service = service
        self._source = source
        self._placed: dict[Match, pb.PdfHit] = {}

    async def place(self, matches: list[Match], pages: Mapping[int, IndexedPage]) -> None:
        service, source = self._service, self._source
        new = [match for match in matches if match not in self._placed]
        if not new:
            return
        bookmarks = await service.cached(outline.destinations, source)
        wanted = [
            placing.PageMatches(pages[number], list(on_page), _bookmarks_for(number, bookmarks))
            for number, on_page in groupby(new, lambda match: match.page)
        ]
        jobs = (service.workers.run(placing.place, source, share) for share in indexing.shared_out(wanted, service))
        for placed in await asyncio.gather(*jobs):
            indexing.note_doubts(service, source, {number: page.may_hide_text for number, page in placed.items()})
            for page in placed.values():
                self._placed |= page.hits

    def forget(self, numbers: Collection[int]) -> None:
        """For pages whose text has changed."""
        self._placed = {match: hit for match, hit in self._placed.items() if match.page not in numbers}

    async def of(
        self, matches: list[Match], pages: Mapping[int, IndexedPage], ocr_pages: dict[int, OcrPage]
    ) -> list[pb.PdfHit]:
        await self.place(matches, pages)
        hits = [self._placed[match] for match in matches]
        if hits and not await self._service.cached(outline.destinations, self._source):
            by_page = [list(on_page) for _, on_page in groupby(hits, lambda hit: hit.page)]
            async with asyncio.TaskGroup() as group:
                for share in indexing.shared_out(by_page, self._service):
                    own = [hit for on_page in share for hit in on_page]
                    group.create_task(_name_sections(self._service, self._source, own, ocr_pages))
        return hits


def _bookmarks_for(number: int, bookmarks: list[outline.Destination]) -> list[outline.Destination]:
    first = bisect_left(bookmarks, number, key=lambda entry: entry.page)
    last = bisect_right(bookmarks, number, key=lambda entry: entry.page)
    return bookmarks[max(first - 1, 0) : last]


async def _name_sections(
    service: Service, source: Source, hits: list[pb.PdfHit], ocr_pages: dict[int, OcrPage]
) -> None:
    for hit in hits:
        with suppress(DocrelayError, JobFailedError):  # a hit is good without its section
            if heading := await _heading_before(service, source, hit, ocr_pages):
                hit.section = heading


async def _heading_before(service: Service, source: Source, hit: pb.PdfHit, ocr_pages: dict[int, OcrPage]) -> str:
    x, y = hit.region.x + hit.region.w / 2, hit.region.y + hit.region.h / 2

    def distance(block: Region) -> float:
        return max(block.x - x, x - block.x - block.w, 0) + max(block.y - y, y - block.y - block.h, 0)

    blocks = await service.cached(placing.headed_blocks, source, hit.page, ocr_pages.get(hit.page))
    heading = min(blocks, key=lambda block: distance(block[0]))[1] if blocks else ""
    for number in range(hit.page - 1, max(hit.page - PAGES_BACK_FOR_A_HEADING, 1) - 1, -1):
        if not heading and (
            blocks := await service.cached(placing.headed_blocks, source, number, ocr_pages.get(number))
        ):
            heading = blocks[-1][1]
    return heading
