"""Fills a schema field by field, and writes down the evidence, the warnings and what is missing."""

import json
from datetime import date
from decimal import Decimal
from typing import Any

from docrelay.v1 import fields_pb2 as pb
from docrelay_pdf.engines.strings import UNDECODED
from docrelay_pdf.fields.finder import Finder
from docrelay_pdf.fields.items.ledger import follows_its_balance
from docrelay_pdf.fields.items.matching import AskedColumn
from docrelay_pdf.fields.items.rows import Item
from docrelay_pdf.fields.items.table import ItemTable, is_a_total, read_table
from docrelay_pdf.fields.labels.language import is_in_an_unknown_language
from docrelay_pdf.fields.labels.printed import Printed
from docrelay_pdf.fields.roles import contacts
from docrelay_pdf.fields.schema.coercion import coerced, is_of_type
from docrelay_pdf.fields.schema.field import Field
from docrelay_pdf.fields.values.candidates import Candidate, Missing
from docrelay_pdf.geometry import union
from docrelay_runtime.warning_codes import WarningCode
from docrelay_runtime.warnings import Warnings


class Reply:
    def __init__(self, printed: Printed, finder: Finder, warnings: Warnings) -> None:
        self._printed = printed
        self._finder = finder
        self._warnings = warnings
        self._response = pb.ExtractFieldsResponse()

    def fill(self, root: Field) -> pb.ExtractFieldsResponse:
        self._response.data_json = json.dumps(self._object(root), ensure_ascii=False)
        if self._response.fields and self._finder.may_be_another_kind():
            self._doubt_everything()
        if (self._response.missing or self._response.doubtful) and is_in_an_unknown_language(self._printed):
            message = "This seems to be in a language whose labels are not known. Give the printed ones in x-labels."
            self._warnings.add(WarningCode.LANGUAGE_UNKNOWN, message)
        self._response.warnings.extend(self._warnings)
        return self._response

    def _doubt_everything(self) -> None:
        """A list is doubted as a whole."""
        reason = "No title, number or tax shows that this is an invoice or an order."
        self._warnings.add(WarningCode.KIND_UNCERTAIN, f"{reason} Every value is doubtful.")
        for path in sorted(self._response.fields):
            if "[" not in path:
                self._doubt(path, reason)

    def _object(self, field: Field) -> dict[str, Any]:
        data: dict[str, Any] = {}
        value: Any
        for member in field.members:
            if member.members:
                value = self._object(member) or None
            elif member.type == "array" and member.item.members:
                value = self._rows(member) or None
            else:
                value = self._value(member)
            if value is not None:
                data[member.name] = value
        return data

    def _value(self, field: Field) -> Any:
        found = self._finder.find(field)
        if isinstance(found, Missing):
            self._miss(field.path, found.reason)
            return None
        value = self._coerced(field, field.path, found)
        self._cite(field.path, found, _normalized(found, value))
        if found.weakness:
            self._doubt(field.path, found.weakness)
        return value

    def _rows(self, field: Field) -> list[dict[str, Any]]:
        columns = field.item.members
        asked = [_asked(column) for column in columns]
        table = read_table(self._printed, asked, self._finder.roles.sums.subtotals_and_totals())
        if not table.rows:
            names = ", ".join(column.name for column in columns)
            self._miss(field.path, f"No table has rows under headings for {names}. Name the headings in x-labels.")
            return []
        for column in columns:
            if column.name not in table.columns:
                reason = "The table has no such column. Name its heading in x-labels."
                self._miss(f"{field.path}[].{column.name}", reason)
        amounts: dict[str, list[Decimal]] = {}
        rows = [self._row(f"{field.path}[{at}]", columns, cells, amounts) for at, cells in enumerate(table.rows)]
        header = Candidate("", table.headings, "table_header" if table.headings else "sum_of_lines")
        if amounts and (message := self._check_the_rows(table, header, next(iter(amounts.values())))):
            self._warnings.add(WarningCode.ROWS_DO_NOT_ADD_UP, f"{field.path}: {message}")
            self._doubt(field.path, message)
        self._cite(field.path, header, header.raw)
        return rows

    def _row(self, path: str, columns: list[Field], item: Item, amounts: dict[str, list[Decimal]]) -> dict[str, Any]:
        """Also adds the row's amounts to `amounts`, by column."""
        row = {}
        cells = item.cells
        for column in columns:
            if column.name not in cells:
                continue
            found = self._finder.cell(column, cells[column.name])
            if isinstance(found, Missing):
                self._miss(f"{path}.{column.name}", found.reason)
                continue
            is_the_amount = isinstance(found.value, Decimal) and _asked(column).meaning == "amount"
            if is_the_amount and item.sign:
                found.value = item.sign * abs(found.value)
            row[column.name] = self._coerced(column, f"{path}.{column.name}", found)
            if is_the_amount:
                amounts.setdefault(column.name, []).append(found.value)
        whole = Candidate("", [span for spans in cells.values() for span in spans], "table_row")
        self._cite(path, whole, whole.raw)
        return row

    def _check_the_rows(self, table: ItemTable, header: Candidate, amounts: list[Decimal]) -> str | None:
        """Confirms the table by its running balance or by a printed sum, or else says what is amiss."""
        balances = [row.balance for row in table.rows]
        follows = (
            follows_its_balance(list(zip(amounts, balances, strict=True))) if len(amounts) == len(balances) else None
        )
        if follows:
            header.confirm("running_balance")
            return None
        whole = sum(amounts, Decimal(0))
        sums = self._finder.roles.sums
        printed_sums = sums.changes_in_the_balance | sums.subtotals_and_totals()
        if any(is_a_total(value, printed_sums) for value in sums.with_charges(whole)):
            header.confirm("sum_of_lines")
        elif follows is False:
            return "the amounts do not lead from each printed balance to the next. Check the rows."
        elif sums.changes_in_the_balance or (printed_sums and not table.is_a_ledger):
            return f"the rows add up to {whole}, which is no printed subtotal or total. Check them."
        return None

    def _coerced(self, field: Field, path: str, found: Candidate) -> Any:
        value = coerced(field, found, self._printed.decimal_mark)
        doubts = dict(found.doubts)
        if any(UNDECODED in span.before[-1:] + span.text + span.after[:1] for span in found.spans):
            message = f"in or beside {found.cited()} is a character that its font does not name."
            doubts[WarningCode.CHARACTERS_UNDECODED] = message
        if not is_of_type(field, value):
            doubts[WarningCode.NOT_COERCED] = f"{found.cited()} does not fit the type {field.type}, so it stays text."
        for code, message in doubts.items():
            self._warnings.add(code, f"{path}: {message}", page=found.page_number)
            self._doubt(path, message)
        return value

    def _doubt(self, path: str, reason: str) -> None:
        """A cell's doubt is its row's."""
        path = path.rpartition("].")[0] + "]" if "]." in path else path
        if path not in self._response.doubtful:
            self._response.doubtful.append(path)
            self._response.fields[path].doubt = reason

    def _miss(self, path: str, reason: str) -> None:
        self._response.missing.append(path)
        self._response.missing_reasons[path] = reason

    def _cite(self, path: str, found: Candidate, normalized: str) -> None:
        evidence = self._response.fields[path]
        evidence.raw = found.raw
        evidence.normalized = normalized
        evidence.rule = found.rule
        evidence.confirmed_by.extend(found.confirmed_by)
        if found.label:
            evidence.label = found.label.text
        if found.spans:
            page = found.spans[0].phrase.page
            box = union(span for span in found.spans if span.phrase.page is page)
            evidence.page = page.number
            evidence.region.CopyFrom(page.frame.region(*box))


def _asked(column: Field) -> AskedColumn:
    return AskedColumn(column.name, column.labels, column.is_numeric, column.hints)


def _normalized(found: Candidate, value: Any) -> str:
    if isinstance(found.value, Decimal):
        return format(found.value, "f")
    if isinstance(found.value, date):
        return found.value.isoformat()
    if found.rule == "phone_number":
        return contacts.international(found.raw) or found.raw
    return value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)
