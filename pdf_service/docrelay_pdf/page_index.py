"""Every page's kind, searchable text and annotations: read once by all the workers, and remembered."""

import asyncio
from collections.abc import AsyncGenerator
from contextlib import aclosing, closing, suppress
from typing import NamedTuple

from docrelay.errors import Code, DocrelayError
from docrelay.v1 import pdf_pb2 as pb
from docrelay_pdf.annotations import Annotations, annotations
from docrelay_pdf.characters import characters
from docrelay_pdf.opening import open_page
from docrelay_pdf.pacing import PageFailedError, page_job
from docrelay_pdf.page_kind import is_scanned, kind_of
from docrelay_pdf.search.folding import folded
from docrelay_runtime.cache import Source
from docrelay_runtime.service import Service

BATCH_PAGES = 24
SCANNED = "This PDF is a scan: it has no text. Look at it with pdf_render_page, or use pdf_read with ocr=true."


class IndexedPage(NamedTuple):
    number: int
    kind: "pb.PageKind.ValueType"
    text: str = ""  # folded
    annotations: Annotations | None = None


def index_pages(source: Source, first: int, last: int) -> list[IndexedPage]:
    return [_indexed(source, number) for number in range(first, last + 1)]


def _indexed(source: Source, number: int) -> IndexedPage:
    try:
        with open_page(source, number) as page, closing(page.get_textpage()) as text_page:
            text, notes = characters(text_page).text, annotations(page, text_page)
            kind = kind_of(page, text, annotated=notes.has_text)
    except DocrelayError:
        return IndexedPage(number, pb.PAGE_KIND_GARBLED)
    searchable = folded(text) if kind == pb.PAGE_KIND_TEXT else ""
    return IndexedPage(number, kind, searchable, notes if notes.has_text else None)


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


async def refuse_a_scan(service: Service, source: Source, page_count: int) -> None:
    if any(page.kind == pb.PAGE_KIND_TEXT for page in await _batch(service, source, 1, min(BATCH_PAGES, page_count))):
        return
    async with aclosing(batches(service, source, range(1, page_count + 1), page_count)) as pages:
        if is_scanned([page.kind async for batch in pages for page in batch]):
            raise DocrelayError(Code.SCANNED_PDF, SCANNED)
