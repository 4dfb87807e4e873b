"""Cuts a reply's lists of rows to a budget. `offset` counts rows, through one list after another."""

import json
import re
from collections import Counter
from collections.abc import Iterator
from typing import Any, NamedTuple

from docrelay.v1 import fields_pb2 as pb
from docrelay_runtime.json_size import json_size
from docrelay_runtime.paging import Pager

ROW_PATH = re.compile(r".*\[\d+\]")


class _Row(NamedTuple):
    path: str
    owner: list[Any]
    cells: dict[str, Any]


def part_of(whole: pb.ExtractFieldsResponse, request: pb.ExtractFieldsRequest) -> pb.ExtractFieldsResponse:
    """Every part has all the single values. A row keeps its path, and brings what is said about it."""
    data = json.loads(whole.data_json)
    rows = list(_taken_out(data, ""))
    sizes = _sizes(whole)
    part = pb.ExtractFieldsResponse(text_length=whole.text_length, warnings=whole.warnings)
    pager = Pager(request, part)
    given: list[_Row] = []
    pager.fill(given, rows, None, extra=lambda row: sizes[row.path] + len(json.dumps(row.cells, ensure_ascii=False)))
    for row in given:
        row.owner.append(row.cells)
    part.data_json = json.dumps(data, ensure_ascii=False)
    left_out = {row.path for row in rows} - {row.path for row in given}
    part.doubtful.extend(path for path in whole.doubtful if path not in left_out)
    part.missing.extend(path for path in whole.missing if _row_of(path) not in left_out)
    part.missing_reasons.update({path: whole.missing_reasons[path] for path in part.missing})
    for path in whole.fields.keys() - left_out:
        part.fields[path].CopyFrom(whole.fields[path])
    return part


def _taken_out(data: dict[str, Any], prefix: str) -> Iterator[_Row]:
    """Empties each list of rows."""
    for name, value in data.items():
        if isinstance(value, dict):
            yield from _taken_out(value, f"{prefix}{name}.")
        elif isinstance(value, list) and value and isinstance(value[0], dict):
            owner: list[Any] = []
            data[name] = owner
            yield from (_Row(f"{prefix}{name}[{at}]", owner, cells) for at, cells in enumerate(value))


def _sizes(whole: pb.ExtractFieldsResponse) -> Counter[str]:
    """Of the evidence and the reasons, by row."""
    sizes = Counter({path: len(path) + json_size(evidence) for path, evidence in whole.fields.items()})
    for path, reason in whole.missing_reasons.items():
        sizes[_row_of(path)] += 2 * len(path) + len(reason)
    return sizes


def _row_of(path: str) -> str:
    row = ROW_PATH.match(path)
    return row[0] if row else path
