"""OCR, a page a job. What it finds is kept, so every RPC shares it, and a call that ran out of time loses nothing."""

import asyncio
from collections.abc import Sequence

from docrelay.errors import Code, DocrelayError
from docrelay_pdf.page.reader import OcrPage, recognise_page
from docrelay_pdf.rpcs.pacing import Pace, PageFailedError, page_job
from docrelay_runtime.cache import Source
from docrelay_runtime.observability import progress
from docrelay_runtime.service import Service

# A call that needs every page has nothing to give before it has them, so it uses most of its time.
PATIENCE_FOR_ALL_PAGES = 0.75


async def one_page(service: Service, source: Source, number: int, language: str) -> OcrPage | None:
    """For the page reader. None without a language, and for a damaged page, which the reader reports."""
    if not language:
        return None
    try:
        return await page_job(service, recognise_page, source, number, language)
    except PageFailedError:
        return None


async def all_pages(
    service: Service, source: Source, numbers: Sequence[int], language: str
) -> dict[int, OcrPage | None]:
    """On all the workers. If time runs short, the error says that the same call goes on from there."""
    found: dict[int, OcrPage | None] = {}
    remaining, pace = iter(numbers), Pace(PATIENCE_FOR_ALL_PAGES)

    async def work() -> None:
        for number in remaining:
            found[number] = await one_page(service, source, number, language)
            progress.report(len(found), len(numbers))
            if pace.is_late:
                break

    async with asyncio.TaskGroup() as group:
        for _ in range(service.workers.size):
            group.create_task(work())
    if len(found) < len(numbers):
        message = f"OCR has read {len(found)} of {len(numbers)} pages, and keeps them. Repeat this call to go on."
        raise DocrelayError(Code.TIMEOUT, message, {"pages_done": len(found), "pages": len(numbers)})
    return found
