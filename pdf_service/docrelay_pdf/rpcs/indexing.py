"""Has all the workers index a file's pages, a batch at a time, and remembers the result."""

import asyncio
import math
from collections.abc import AsyncGenerator
from contextlib import aclosing, suppress
from typing import TypeVar

from docrelay.errors import Code, DocrelayError
from docrelay.v1 import pdf_pb2 as pb
from docrelay_pdf.page.index import IndexedPage, index_pages, index_visible, pages_that_may_hide_text
from docrelay_pdf.page.kind import is_scanned
from docrelay_pdf.rpcs.pacing import PageFailedError, page_job
from docrelay_runtime.cache import Source
from docrelay_runtime.service import Service

T = TypeVar("T")
BATCH_PAGES = 24
SCANNED = "This PDF is a scan: it has no text. Look at it with pdf_render_page, or give ocr=true to read or search it."


async def batches(
    service: Service, source: Source, wanted: range, page_count: int
) -> AsyncGenerator[list[IndexedPage]]:
    """The wanted pages in order, a batch at a time. Only a few batches are ever held or queued."""
    starts = range(wanted.start - (wanted.start - 1) % BATCH_PAGES, wanted.stop, BATCH_PAGES)
    running: list[asyncio.Task[list[IndexedPage]]] = []
    try:
        for start in starts:
            last = min(start + BATCH_PAGES - 1, page_count)
            running.append(asyncio.create_task(_batch(service, source, start, last)))
            if len(running) >= 2 * service.workers.size:
                yield [page for page in await running.pop(0) if page.number in wanted]
        while running:
            yield [page for page in await running.pop(0) if page.number in wanted]
    finally:
        for task in running:
            task.cancel()
        await asyncio.gather(*running, return_exceptions=True)


async def _batch(service: Service, source: Source, first: int, last: int) -> list[IndexedPage]:
    with suppress(PageFailedError):
        return await page_job(service, index_pages, source, first, last)
    # A page crashed the parser. Halving finds it, and keeps the others.
    middle = (first + last) // 2
    if first == last:
        pages = [IndexedPage(first, pb.PAGE_KIND_GARBLED)]
    else:
        pages = await _batch(service, source, first, middle) + await _batch(service, source, middle + 1, last)
    service.keep((source.key, index_pages, (first, last)), pages)
    return pages


def shared_out(things: list[T], service: Service) -> list[list[T]]:
    """One share for each worker."""
    size = max(math.ceil(len(things) / service.workers.size), 1)
    return [things[start : start + size] for start in range(0, len(things), size)]


async def without_hidden_text(service: Service, source: Source, numbers: set[int]) -> dict[int, IndexedPage]:
    """Those of these pages that a close look changes, in order."""
    shares = shared_out(await _doubtful(service, source, numbers), service)
    looked_at = await asyncio.gather(*(_visible_pages(service, source, share) for share in shares))
    return {
        page.number: page for share in looked_at for page in share if page.hidden or page.kind == pb.PAGE_KIND_GARBLED
    }


async def _doubtful(service: Service, source: Source, numbers: set[int]) -> list[int]:
    """Those that may hide text. A page is asked once, whatever is searched for later."""
    known = _known_doubts(service, source)
    if new := sorted(numbers - known.keys()):
        jobs = (service.workers.run(pages_that_may_hide_text, source, share) for share in shared_out(new, service))
        doubtful = set[int]().union(*await asyncio.gather(*jobs))
        known = known | {number: number in doubtful for number in new}
        note_doubts(service, source, known)
    return sorted(number for number in numbers if known[number])


def note_doubts(service: Service, source: Source, may_hide_text: dict[int, bool]) -> None:
    service.keep((source.key, pages_that_may_hide_text), _known_doubts(service, source) | may_hide_text)


def _known_doubts(service: Service, source: Source) -> dict[int, bool]:
    return service.cache.get((source.key, pages_that_may_hide_text)) or {}


async def _visible_pages(service: Service, source: Source, numbers: list[int]) -> list[IndexedPage]:
    pages = []
    for number in numbers:
        try:
            pages.append(await page_job(service, index_visible, source, number))
        except PageFailedError:
            pages.append(IndexedPage(number, pb.PAGE_KIND_GARBLED))
    return pages


async def refuse_a_scan(service: Service, source: Source, page_count: int) -> None:
    if any(page.kind == pb.PAGE_KIND_TEXT for page in await _batch(service, source, 1, min(BATCH_PAGES, page_count))):
        return
    async with aclosing(batches(service, source, range(1, page_count + 1), page_count)) as pages:
        if is_scanned([page.kind async for batch in pages for page in batch]):
            raise DocrelayError(Code.SCANNED_PDF, SCANNED)
