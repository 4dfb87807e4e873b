"""ExtractPdfTables. Its `offset` counts rows from the first table of the range."""

from collections.abc import AsyncGenerator
from contextlib import aclosing

from docrelay.errors import invalid
from docrelay.v1 import pdf_tables_pb2 as pb
from docrelay.v1.pdf_pb2 import PAGE_KIND_GARBLED, PAGE_KIND_SCAN
from docrelay_pdf import facts, page_index
from docrelay_pdf.pacing import Pace, PageFailedError, page_job
from docrelay_pdf.tables import pieces
from docrelay_pdf.tables.pieces import Piece
from docrelay_runtime.cache import Source
from docrelay_runtime.paging import Pager, requested_range
from docrelay_runtime.ranges import as_ranges
from docrelay_runtime.rpc_handlers import Rpc
from docrelay_runtime.service import Service

CELL_OVERHEAD, TABLE_OVERHEAD = 3, 100


class _Reader:
    def __init__(self, service: Service, source: Source, response: pb.ExtractPdfTablesResponse) -> None:
        self._service, self._source, self._response = service, source, response
        self.unread: list[int] = []

    async def _pieces(self, number: int) -> tuple[int, list[Piece]]:
        try:
            return await page_job(self._service, pieces.page_pieces, self._source, number)
        except PageFailedError:
            return PAGE_KIND_GARBLED, []

    async def tables(self, wanted: range) -> AsyncGenerator[tuple[pb.PdfTable, int]]:
        """Each whole table, with the number of rows above it on its first page."""
        whole, last, above, pace = pb.PdfTable(), None, 0, Pace()
        for number in wanted:
            kind, found = await self._pieces(number)
            if last and not (found and pieces.runs_on(whole, last, found[0])):
                yield whole, above
                last = None
            if not last and number > wanted.start and pace.is_late:
                self._response.truncated, self._response.next.first = True, number
                return
            self.unread += [number] * (kind in (PAGE_KIND_SCAN, PAGE_KIND_GARBLED))
            for index, piece in enumerate(found):
                if last and not index:
                    pieces.extend(whole, piece.table)
                else:
                    if last:
                        yield whole, above
                    whole, above = pb.PdfTable(), sum(len(earlier.table.rows) for earlier in found[:index])
                    whole.CopyFrom(piece.table)
                last = piece
        if last:
            yield whole, above

    async def warn_if_cut_after(self, number: int) -> None:
        before, after = (await self._pieces(number))[1], (await self._pieces(number + 1))[1]
        if before and after and pieces.runs_on(before[-1].table, before[-1], after[0]):
            message = (
                f"A table runs on from page {number} to {number + 1}, across the end of the range. Widen from and to."
            )
            self._response.warnings.add(code="TABLE_CONTINUES", message=message, page=number)


async def extract_pdf_tables(service: Service, request: pb.ExtractPdfTablesRequest) -> pb.ExtractPdfTablesResponse:
    response = pb.ExtractPdfTablesResponse()
    room, skip = Pager(request, response).room, request.offset
    source = await service.cache.source(request.document, request.password)
    known = await service.cached(facts.facts, source)
    wanted, reader = requested_range(request, known.page_count, "page"), _Reader(service, source, response)
    response.warnings.extend(known.warnings)
    async with aclosing(reader.tables(wanted)) as tables:
        async for table, above in tables:
            if skip >= len(table.rows):
                skip -= len(table.rows)
                continue
            count, room = _fitting_rows(table, skip, room, may_cut=not response.tables)
            if count:
                response.tables.append(_rows_of(table, skip, skip + count))
            if skip + count < len(table.rows):
                response.truncated, response.next.first, response.next.offset = True, table.page, above + skip + count
                break
            skip = 0
    if skip and not response.tables:
        raise invalid("offset is past the end. Pass the values from the last reply's next, or leave it out.")
    if wanted.start > 1 and not request.offset:
        await reader.warn_if_cut_after(wanted.start - 1)
    if wanted.stop <= known.page_count and not response.truncated:
        await reader.warn_if_cut_after(wanted.stop - 1)
    if reader.unread:
        await page_index.refuse_a_scan(service, source, known.page_count)
        message = f"Not looked at, having no usable text: page {as_ranges(reader.unread)}. Use pdf_read with ocr=true."
        response.warnings.add(code="PAGES_NOT_READ", message=message)
    return response


def _fitting_rows(table: pb.PdfTable, start: int, room: int, *, may_cut: bool) -> tuple[int, int]:
    """How many rows to give, and the room left after them."""
    room -= TABLE_OVERHEAD + len(table.caption)
    for count, row in enumerate(table.rows[start:]):
        room -= sum(len(text) + CELL_OVERHEAD for text in row.values)
        if room < 0:
            return (max(count, 1) if may_cut else 0), room
    return len(table.rows) - start, room


def _rows_of(table: pb.PdfTable, start: int, end: int) -> pb.PdfTable:
    if (start, end) == (0, len(table.rows)):
        return table
    piece = pb.PdfTable(page=table.page, last_page=table.last_page, region=table.region, caption=table.caption or None)
    piece.rows.extend(table.rows[start:end])
    piece.spans.extend(span for span in table.spans if start < span.row <= end)
    piece.partial, piece.first_row = True, start + 1
    return piece


RPCS: list[Rpc] = [extract_pdf_tables]
