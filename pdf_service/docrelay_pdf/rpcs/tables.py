"""ExtractPdfTables. Its `offset` counts rows from the first table of the range."""

import copy
from collections import defaultdict
from collections.abc import AsyncGenerator
from contextlib import aclosing
from dataclasses import dataclass, field
from itertools import pairwise

from docrelay.errors import invalid
from docrelay.v1 import pdf_tables_pb2 as pb
from docrelay.v1.document_pb2 import Warning
from docrelay.v1.pdf_pb2 import PAGE_KIND_GARBLED
from docrelay_pdf.engines import ocr
from docrelay_pdf.geometry import WHOLE_PAGE, checked_region
from docrelay_pdf.page.kind import UNREAD_KINDS
from docrelay_pdf.page.warnings import summary, unreadable_for_tables
from docrelay_pdf.reading import facts, table_joining, table_pieces
from docrelay_pdf.reading.table_pieces import Outline, PagePieces, Piece
from docrelay_pdf.rpcs import indexing, recognition
from docrelay_pdf.rpcs.pacing import Pace, PageFailedError, page_job
from docrelay_runtime.cache import Source
from docrelay_runtime.observability import progress
from docrelay_runtime.paging import Pager, requested_range
from docrelay_runtime.rpc_handlers import Rpc
from docrelay_runtime.service import Service
from docrelay_runtime.warning_codes import WarningCode
from docrelay_runtime.warnings import warning

CELL_OVERHEAD = 3
TABLE_OVERHEAD = 100
MOST_COLUMNS = 100


@dataclass
class _Whole:
    """A table, as far as its pages have been read."""

    table: pb.PdfTable
    above: int  # how many rows other tables have before it on its first page
    last: Piece
    warnings: list[tuple[int, Warning]] = field(default_factory=list)  # each with its row, from 0

    @classmethod
    def starting(cls, piece: Piece, above: int) -> "_Whole":
        whole = cls(copy.deepcopy(piece.table), above, piece)
        whole._check_figures(piece)
        return whole

    def runs_on(self, piece: Piece) -> bool:
        return table_joining.runs_on(self.table, self.last, piece)

    def extend(self, piece: Piece) -> None:
        page, row = piece.table.page, len(self.table.rows)
        if table_joining.extend(self.table, piece.table):
            message = f"Row {row} of the table from page {self.table.page} was joined with its rest on page {page}."
            self.warnings.append((row - 1, warning(WarningCode.ROW_JOINED, message, page=page)))
        self.last = piece
        self._check_figures(piece)

    def _check_figures(self, piece: Piece) -> None:
        shift = len(self.table.rows) - len(piece.table.rows)
        for row, column, expected in piece.mismatches:
            message = (
                f"Row {row + shift + 1} of the table from page {self.table.page} is a total in other columns, but "
                f"column {column + 1} has {piece.table.rows[row].values[column]} where the rows above make "
                f"{expected}. Compare with pdf_render_page."
            )
            self.warnings.append((row + shift, warning(WarningCode.TOTAL_MISMATCH, message, page=piece.table.page)))
        for column in piece.crowded_columns:
            message = (
                f"Column {column + 1} of the table on page {piece.table.page} has cells with two figures, and may be "
                "two columns. Look with pdf_render_page, and give region and columns to part them."
            )
            last_row = len(self.table.rows) - 1
            self.warnings.append((last_row, warning(WarningCode.FIGURES_SHARE_CELLS, message, page=piece.table.page)))


class _Reader:
    def __init__(self, service: Service, source: Source, request: pb.ExtractPdfTablesRequest) -> None:
        self._service, self._source = service, source
        self._language, self._outline = request.ocr_language, _outline(request)
        self.unread: list[int] = []
        self.notices: dict[WarningCode, list[int]] = defaultdict(list)

    async def _pieces(self, number: int) -> PagePieces:
        service, source = self._service, self._source
        ocr_page = await recognition.one_page(service, source, number, self._language)
        try:
            if self._outline:
                return await page_job(service, table_pieces.outlined_piece, source, number, ocr_page, self._outline)
            return await page_job(service, table_pieces.page_pieces, source, number, ocr_page)
        except PageFailedError:
            return PagePieces(PAGE_KIND_GARBLED, [])

    async def tables(self, wanted: range, pager: Pager) -> AsyncGenerator[_Whole]:
        whole, pace = None, Pace()
        for number in wanted:
            page = await self._pieces(number)
            progress.report(number - wanted.start + 1, len(wanted))
            rest = _rest_of(whole, page) if whole else None
            if whole and rest:
                whole.extend(rest)
            elif whole:
                yield whole
                whole = None
            if not whole and number > wanted.start and pace.is_late:
                pager.stop_before(number)
                return
            self._note(number, page)
            above = 0
            for piece in page.pieces:
                if piece is not rest:
                    if whole:
                        yield whole
                    whole = _Whole.starting(piece, above)
                above += len(piece.table.rows)
        if whole:
            yield whole

    def _note(self, number: int, page: PagePieces) -> None:
        if page.kind in UNREAD_KINDS:
            self.unread.append(number)
        for code in page.notices:
            self.notices[code].append(number)

    async def cut_after(self, number: int) -> list[Warning]:
        before, after = await self._pieces(number), await self._pieces(number + 1)
        if not (before.pieces and _rest_of(_Whole.starting(before.pieces[-1], 0), after)):
            return []
        message = f"A table runs on from page {number} to {number + 1}, across the end of the range. Widen from and to."
        return [warning(WarningCode.TABLE_CONTINUES, message, page=number)]


def _rest_of(whole: _Whole, page: PagePieces) -> Piece | None:
    return next((piece for piece in (*page.pieces[:1], page.leftover) if piece and whole.runs_on(piece)), None)


def _outline(request: pb.ExtractPdfTablesRequest) -> Outline | None:
    if not (request.HasField("region") or request.columns):
        return None
    region = checked_region(request.region) if request.HasField("region") else WHOLE_PAGE
    if len(request.columns) > MOST_COLUMNS:
        raise invalid(f"columns may have at most {MOST_COLUMNS} edges.", argument="columns")
    if not all(left < right for left, right in pairwise([0, *request.columns, 1])):
        message = "columns are the edges between columns, in rising order, as fractions of the page: above 0, below 1."
        raise invalid(message, argument="columns")
    return Outline((region.x, region.y, region.w, region.h), tuple(request.columns))


async def extract_pdf_tables(service: Service, request: pb.ExtractPdfTablesRequest) -> pb.ExtractPdfTablesResponse:
    response = pb.ExtractPdfTablesResponse()
    pager = Pager(request, response)
    source = await service.cache.source(request.document, request.password)
    known = await service.cached(facts.facts, source)
    wanted, reader = requested_range(request, known.page_count, "page"), _Reader(service, source, request)
    if request.ocr_language:
        await service.workers.run(ocr.require_language, request.ocr_language)
    response.warnings.extend(known.warnings)
    async with aclosing(reader.tables(wanted, pager)) as tables:
        async for whole in tables:
            _add(whole, pager, response)
            if response.truncated:
                break
    pager.finish()
    if wanted.start > 1 and not request.offset:
        response.warnings.extend(await reader.cut_after(wanted.start - 1))
    if wanted.stop <= known.page_count and not response.truncated:
        response.warnings.extend(await reader.cut_after(wanted.stop - 1))
    if reader.unread:
        if not request.ocr_language:
            await indexing.refuse_a_scan(service, source, known.page_count)
        response.warnings.append(unreadable_for_tables(reader.unread, after_ocr=bool(request.ocr_language)))
    response.warnings.extend(summary(code, numbers) for code, numbers in reader.notices.items())
    return response


def _add(whole: _Whole, pager: Pager, response: pb.ExtractPdfTablesResponse) -> None:
    table = whole.table
    costs = [_cost(row) for row in table.rows]
    if rows := pager.take_rows(costs, at=table.page, above=whole.above, extra=TABLE_OVERHEAD + len(table.caption)):
        response.tables.append(_rows_of(table, rows.start, rows.stop))
        response.warnings.extend(found for row, found in whole.warnings if row in rows)


def _cost(row: pb.PdfTableRow) -> int:
    return sum(len(text) + CELL_OVERHEAD for text in row.values)


def _rows_of(table: pb.PdfTable, start: int, end: int) -> pb.PdfTable:
    if (start, end) == (0, len(table.rows)):
        return table
    piece = pb.PdfTable(page=table.page, last_page=table.last_page, region=table.region, caption=table.caption or None)
    piece.rows.extend(table.rows[start:end])
    piece.spans.extend(span for span in table.spans if start < span.row <= end)
    piece.header_rows = max(min(table.header_rows, end) - start, 0)
    piece.partial, piece.first_row = True, start + 1
    return piece


RPCS: list[Rpc] = [extract_pdf_tables]
