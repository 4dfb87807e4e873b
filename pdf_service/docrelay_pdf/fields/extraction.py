"""Fills a schema from a PDF, field by field, and writes down the evidence."""

import json
from collections.abc import Iterator
from datetime import date
from decimal import Decimal
from typing import Any

from docrelay.v1 import fields_pb2 as pb
from docrelay.v1.document_pb2 import Warning
from docrelay_pdf.characters import UNDECODED
from docrelay_pdf.fields import contacts, schema
from docrelay_pdf.fields.candidates import Candidate, Missing
from docrelay_pdf.fields.coercion import coerced, is_of_type
from docrelay_pdf.fields.columns import Wish, meaning_of
from docrelay_pdf.fields.einvoice import embedded_values
from docrelay_pdf.fields.finder import Finder
from docrelay_pdf.fields.identifiers import start_of_next_document
from docrelay_pdf.fields.loading import load_pages
from docrelay_pdf.fields.money_lines import CENT
from docrelay_pdf.fields.printed import Printed
from docrelay_pdf.fields.rows import read_table
from docrelay_pdf.fields.wanted import Field
from docrelay_pdf.geometry import union
from docrelay_pdf.opening import open_pdf
from docrelay_runtime.cache import Source


def extract(source: Source, schema_json: bytes, ocr_language: str) -> pb.ExtractFieldsResponse:
    loaded = schema.load(schema_json)
    root = Field(loaded, "", loaded.root)
    warnings: list[Warning] = []
    printed = Printed(load_pages(source, ocr_language, warnings))
    response = pb.ExtractFieldsResponse(text_length=sum(len(phrase.text) + 1 for phrase in printed.phrases) - 1)
    if second := start_of_next_document(printed):
        message = f"Page {second} starts a document with another number. Only the pages before it were used."
        warnings.append(Warning(code="SEVERAL_DOCUMENTS", message=message, page=second))
        printed = Printed([page for page in printed.pages if page.number < second])
    finder = Finder(printed, list(_leaves(root)), embedded_values(open_pdf(source), warnings))
    response.warnings.extend(warnings)
    response.data_json = json.dumps(_Filler(printed, finder, response).object(root), ensure_ascii=False)
    return response


def _leaves(field: Field) -> Iterator[Field]:
    for member in field.members:
        yield from _leaves(member) if member.members else [member]


def normalized(found: Candidate, value: Any) -> str:
    if isinstance(found.value, Decimal):
        return format(found.value, "f")
    if isinstance(found.value, date):
        return found.value.isoformat()
    if found.rule == "phone_number":
        return contacts.international(found.raw) or found.raw
    return value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)


class _Filler:
    def __init__(self, printed: Printed, finder: Finder, response: pb.ExtractFieldsResponse) -> None:
        self._printed, self._finder, self._response = printed, finder, response

    def object(self, field: Field) -> dict[str, Any]:
        data: dict[str, Any] = {}
        value: Any
        for member in field.members:
            if member.members:
                value = self.object(member) or None
            elif member.type == "array" and member.item.members:
                value = self._rows(member) or None
            else:
                value = self._value(member)
            if value is not None:
                data[member.name] = value
        return data

    def _miss(self, path: str, reason: str) -> None:
        self._response.missing.append(path)
        self._response.missing_reasons[path] = reason

    def _value(self, field: Field) -> Any:
        found = self._finder.find(field)
        if isinstance(found, Missing):
            return self._miss(field.path, found.reason)
        value = self._coerced(field, field.path, found)
        self._cite(field.path, found, normalized(found, value))
        return value

    def _coerced(self, field: Field, path: str, found: Candidate) -> Any:
        value = coerced(field, found, self._printed.decimal_mark)
        doubts = dict(found.doubts)
        if any(UNDECODED in span.phrase.text[max(0, span.start - 1) : span.end + 1] for span in found.spans):
            doubts["CHARACTERS_UNDECODED"] = f"in or beside {found.cited()} is a character that its font does not name."
        if not is_of_type(field, value):
            doubts["NOT_COERCED"] = f"{found.cited()} does not fit the type {field.type}, so it stays text."
        for code, message in doubts.items():
            page = found.spans[0].phrase.page.number if found.spans else None
            self._response.warnings.add(code=code, message=f"{path}: {message}", page=page)
        return value

    def _cite(self, path: str, found: Candidate, normal: str) -> None:
        evidence = self._response.fields[path]
        evidence.raw, evidence.normalized, evidence.rule = found.raw, normal, found.rule
        evidence.confirmed_by.extend(found.confirmed_by)
        if found.label:
            evidence.label = found.label.text
        if found.spans:
            page = found.spans[0].phrase.page
            evidence.page = page.number
            evidence.region.CopyFrom(page.frame.region(*union(s for s in found.spans if s.phrase.page is page)))

    def _rows(self, field: Field) -> list[dict[str, Any]]:
        columns = field.item.members
        table = read_table(self._printed, [Wish(c.name, c.labels, c.type in ("number", "integer")) for c in columns])
        if not table.rows:
            names = ", ".join(column.name for column in columns)
            self._miss(field.path, f"No table has rows under headings for {names}. Name the headings in x-labels.")
            return []
        for column in columns:
            if column.name not in table.columns:
                self._miss(
                    f"{field.path}[].{column.name}", "The table has no such column. Name its heading in x-labels."
                )
        rows, amounts = [], []
        for position, cells in enumerate(table.rows):
            path, row = f"{field.path}[{position}]", {}
            for column in (column for column in columns if column.name in cells):
                found = self._finder.cell(column, cells[column.name])
                if isinstance(found, Missing):
                    self._miss(f"{path}.{column.name}", found.reason)
                    continue
                row[column.name] = self._coerced(column, f"{path}.{column.name}", found)
                if isinstance(found.value, Decimal) and meaning_of(column.concepts, "") == "amount":
                    amounts.append((column.name, found.value))
            whole = Candidate("", [span for spans in cells.values() for span in spans], "table_row", 0)
            self._cite(path, whole, whole.raw)
            rows.append(row)
        heading = Candidate("", table.headings, "table_header", 0)
        self._check_the_sum(field, heading, [value for name, value in amounts if name == amounts[0][0]])
        self._cite(field.path, heading, heading.raw)
        return rows

    def _check_the_sum(self, field: Field, heading: Candidate, amounts: list[Decimal]) -> None:
        sums = self._finder.roles.printed_sums() if amounts else set()
        if any(abs(abs(sum(amounts, Decimal(0))) - abs(printed)) <= CENT for printed in sums):
            heading.confirm("sum_of_lines", 0)
        elif sums:
            message = (
                f"{field.path}: the rows add up to {sum(amounts)}, which is no printed subtotal or total. Check them."
            )
            self._response.warnings.add(code="ROWS_DO_NOT_ADD_UP", message=message)
