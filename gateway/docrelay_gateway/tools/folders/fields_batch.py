"""extract_fields_batch."""

import json

from docrelay.errors import Code, DocrelayError, invalid
from docrelay.v1 import folders_pb2 as pb
from docrelay.v1.document_pb2 import Warning
from docrelay.v1.fields_pb2 import ExtractFieldsRequest, ExtractFieldsResponse, FieldSchema, ValidateFieldsRequest
from docrelay_gateway.calls import bounds
from docrelay_gateway.calls.call import Call
from docrelay_gateway.calls.reply import Reply
from docrelay_gateway.calls.saving import Destination
from docrelay_gateway.calls.tool import Argument, Effect, Tool
from docrelay_gateway.files import kinds
from docrelay_gateway.schema.replies import to_json
from docrelay_gateway.schema.shapes import Json
from docrelay_gateway.tools import ocr_argument, schema_argument
from docrelay_gateway.tools.folders.choosing import about, choose
from docrelay_gateway.tools.folders.fields_table import FieldsTable
from docrelay_gateway.tools.folders.sweep import Sweep, reason
from docrelay_gateway.tools.saved_file import note_out_path
from docrelay_runtime.paging import DEFAULT_BUDGET, Pager
from docrelay_runtime.warning_codes import WarningCode
from docrelay_runtime.warnings import warning

OUT_PATH = Argument("out_path", "Also write a .csv here, with a row for every file, whatever the reply has room for.")
# Invoices come as these too, and would be missed from a table.
OTHER_DOCUMENTS = kinds.WORD + kinds.CONVERTIBLE + kinds.PICTURE
ADVICE = {Code.PASSWORD_REQUIRED: "It is encrypted. Use extract_fields with its password."}
Outcome = ExtractFieldsResponse | DocrelayError


class _Batch:
    """Fills one reply. With a table, it goes on through the files that do not fit."""

    def __init__(self, call: Call) -> None:
        self._call = call
        self._request: pb.ExtractFieldsBatchRequest = call.request
        self._response = pb.ExtractFieldsBatchResponse()
        self._pager = Pager(self._request, self._response)
        self._rows: list[Json] = []
        self._schema = FieldSchema()
        self._table: FieldsTable | None = None
        self._pages_done: dict[str, int] = {}

    async def run(self) -> Json:
        async with Sweep(self._extract, self._call.progress) as sweep:
            await self._prepare()
            paths = await self._paths()
            async for path, outcome in sweep.outcomes(paths):
                if self._ocr_goes_on(path, outcome):
                    break
                self._add(path, outcome)
                if self._response.truncated and self._table is None:
                    break
        if len(self._rows) < len(paths):
            start, offset = paths[len(self._rows)], self._request.offset + len(self._rows)
            self._response.truncated = True
            self._response.next.CopyFrom(pb.NextRows(offset=offset, start=start, pages_done=self._pages_read(start)))
        data: Json = {"ok": True, "rows": self._rows} | to_json(self._response)
        if self._table is not None:
            note_out_path(await self._table.save(paths), data)
            data["rows_written"] = len(self._table)
        return data

    async def _prepare(self) -> None:
        """Whatever is wrong with the call shows here, before any file is read."""
        call = self._call
        destination = Destination.of(call, OUT_PATH.name, kinds.CSV) if OUT_PATH.name in call.own else None
        self._schema = await schema_argument.read(call)
        checked = await call.environment.pdf.call(ValidateFieldsRequest(data_json="{}", schema=self._schema))
        if destination:
            self._table = FieldsTable(destination, list(checked.properties))
            if self._request.offset or self._request.HasField("start"):
                await self._table.resume(call)

    async def _paths(self) -> list[str]:
        choice = await choose(self._call, kinds.PDF, unread=OTHER_DOCUMENTS)
        paths, offset = choice.paths, self._request.offset
        if not self._request.HasField("start"):
            if offset > len(paths):
                raise invalid("offset is past the end. Pass the values from the last reply's next, or leave it out.")
            paths = paths[offset:]
        self._pager.skip(offset)
        self._response.total = offset + len(paths)
        self._response.warnings.extend(choice.warnings)
        return paths

    async def _extract(self, path: str) -> ExtractFieldsResponse:
        if self._response.truncated and self._table is not None and self._table.has(path):
            return ExtractFieldsResponse()  # neither the reply nor the table needs it

        async def note_pages(done: int, _total: int) -> None:
            self._pages_done[path] = done

        language = self._request.ocr_language
        asked = ExtractFieldsRequest(schema=self._schema, ocr_language=language)
        async with self._call.borrow(path) as file:
            answer: ExtractFieldsResponse = await self._call.environment.pdf.call(
                asked, file, note_pages if language else None
            )
        return answer

    def _pages_read(self, path: str) -> int:
        return self._pages_done.get(path, 0)

    def _ocr_goes_on(self, path: str, outcome: Outcome) -> bool:
        """The service keeps the pages that it has read, so a long scan is finished by the next calls."""
        if not isinstance(outcome, DocrelayError) or outcome.code is not Code.TIMEOUT:
            return False
        self._pages_done[path] = outcome.details.get("pages_done", self._pages_read(path))
        return self._pages_read(path) > (self._request.pages_done if path == self._request.start else 0)

    def _add(self, path: str, outcome: Outcome) -> None:
        row: Json = {"path": path, "data": {}, "missing": [], "doubtful": []}
        warnings: list[Warning] = []
        if isinstance(outcome, DocrelayError):
            row["error"] = reason(outcome, ADVICE)
        elif outcome.data_json:
            row |= {
                "data": json.loads(outcome.data_json),
                "missing": [*outcome.missing],
                "doubtful": [*outcome.doubtful],
            }
            warnings += outcome.warnings
        if self._table is not None:
            self._table.add(row, {} if isinstance(outcome, DocrelayError) else outcome.fields, warnings)
        if not self._response.truncated:
            self._show(row, warnings)

    def _show(self, row: Json, warnings: list[Warning]) -> None:
        row, left_out = bounds.shortened(row, max(self._pager.budget, DEFAULT_BUDGET))
        if left_out:
            message = f"This row leaves out {left_out}. out_path and extract_fields give them all."
            warnings = [*warnings, warning(WarningCode.REPLY_SHORTENED, message)]
        warnings = [about(row["path"], item) for item in warnings]
        size = len(json.dumps([row, *map(to_json, warnings)], ensure_ascii=False, separators=(",", ":")))
        if self._pager.add(self._rows, row, None, extra=size):
            self._response.warnings.extend(warnings)


async def extract_fields_batch(call: Call) -> Reply:
    ocr_argument.apply(call)
    return Reply.json(await _Batch(call).run())


TOOL = Tool(
    "extract_fields_batch",
    "Extract fields from a folder of PDFs",
    "extract_fields for every PDF in a folder and its subfolders: a row a file, with an error for one that cannot be "
    "read. Use out_path to put invoices in a spreadsheet.",
    Effect.CREATES,
    pb.ExtractFieldsBatchRequest,
    extract_fields_batch,
    own=(schema_argument.SCHEMA, ocr_argument.OCR, OUT_PATH),
    hidden=(ocr_argument.OCR_FIELD,),
    error_fields=schema_argument.failure,
)
