"""The CSV of extract_fields_batch: a row a file, each once, however many calls it takes.

A call that goes on from another reads which files the table has. So any gateway can take it, and it may be repeated.
"""

import asyncio
import re
from collections.abc import Mapping, Sequence

from docrelay.errors import Code, DocrelayError
from docrelay.v1.document_pb2 import Warning
from docrelay.v1.fields_pb2 import FieldEvidence
from docrelay_gateway.calls.call import Call
from docrelay_gateway.calls.saving import Destination, NewFile, Saved
from docrelay_gateway.files.reading import Snapshot
from docrelay_gateway.schema.shapes import Json
from docrelay_gateway.tools import csv_file
from docrelay_runtime.limits import check_file_size
from docrelay_runtime.warning_codes import WarningCode
from docrelay_runtime.warnings import listed, warning

NOTES = ("missing", "doubtful", "warnings", "error")
MOST_CELL_CHARS = 32_767  # Excel's
ISO_DATE = re.compile(r"\d{4}-\d\d-\d\d")
START_AGAIN = "Start again, without the values from next."


class FieldsTable:
    def __init__(self, destination: Destination, properties: Sequence[str]) -> None:
        self._destination = destination
        self._properties = properties
        self._header = [self._own_heading("path"), *properties, *map(self._own_heading, NOTES)]
        self._earlier: Snapshot | None = None
        self._paths: set[str] = set()
        self._new_lines = bytearray()
        self._with_long_cells: list[str] = []

    def _own_heading(self, name: str) -> str:
        return self._own_heading(f"_{name}") if name in self._properties else name

    async def resume(self, call: Call) -> None:
        path = self._destination.path
        if not await self._destination.exists():
            raise DocrelayError(Code.CONFLICT, f"{path} is not there to add rows to. {START_AGAIN}")
        self._earlier = await call.read_path(str(path))
        content = self._earlier.content
        if not (content.startswith(csv_file.content([self._header])) and content.endswith(b"\n")):
            raise DocrelayError(Code.CONFLICT, f"{path} is not the table that this job began. {START_AGAIN}")
        self._paths = set((await asyncio.to_thread(csv_file.first_cells, content))[1:])

    def has(self, path: str) -> bool:
        return csv_file.cell(path) in self._paths

    def add(self, row: Json, evidence: Mapping[str, FieldEvidence], warnings: Sequence[Warning]) -> None:
        if self.has(row["path"]):
            return
        self._paths.add(csv_file.cell(row["path"]))
        notes = row | {"warnings": " ".join(item.message for item in warnings)}
        data = row["data"] | _iso_dates(evidence)
        values = [row["path"], *map(data.get, self._properties), *(notes.get(name) or None for name in NOTES)]
        if any(len(csv_file.cell(value)) > MOST_CELL_CHARS for value in values):
            self._with_long_cells.append(row["path"])
        self._new_lines += csv_file.lines([values])

    async def save(self, paths: Sequence[str]) -> Saved:
        """`paths` are the files that should have a row."""
        start = self._earlier.content if self._earlier else csv_file.content([self._header])
        check_file_size(len(start) + len(self._new_lines))
        if self._earlier:
            saved = await self._destination.extend(self._earlier, bytes(self._new_lines))
        else:
            saved = await self._destination.replace(await NewFile.of(start + self._new_lines))
        if lacking := sum(not self.has(path) for path in paths):
            message = f"{saved.path} lacks the rows of {lacking:,} files so far. Go on with next to add them."
            saved.warnings.append(warning(WarningCode.TABLE_INCOMPLETE, message))
        if self._with_long_cells:
            message = f"Excel cannot hold the longest cell of these rows: {listed(self._with_long_cells)}."
            saved.warnings.append(warning(WarningCode.CELL_TOO_LONG, message))
        return saved

    def __len__(self) -> int:
        return len(self._paths)


def _iso_dates(evidence: Mapping[str, FieldEvidence]) -> dict[str, str]:
    """A spreadsheet would read a printed 02/03/2030 by its own country's custom, not the document's."""
    return {name: item.normalized for name, item in evidence.items() if ISO_DATE.fullmatch(item.normalized)}
