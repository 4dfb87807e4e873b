"""Turns what is printed into the type that a schema asks for, and checks it against the schema's constraints."""

import re
from dataclasses import replace
from datetime import date
from decimal import Decimal
from typing import Any

from docrelay_pdf.fields.amounts import find_amounts
from docrelay_pdf.fields.candidates import Candidate
from docrelay_pdf.fields.dates import find_dates
from docrelay_pdf.fields.skills import split_list
from docrelay_pdf.fields.validation import reason
from docrelay_pdf.fields.vocabulary import key_of, vocabulary
from docrelay_pdf.fields.wanted import Field

# These say which text is the value. The rest, such as `maximum`, are for validation to report.
IDENTIFYING = ("pattern", "enum", "const", "format")
TICKS = {"☑": True, "☒": True, "✓": True, "✔": True, "☐": False}


def _number(text: str, decimal_mark: str | None) -> Decimal | None:
    amounts = find_amounts(text, decimal_mark)
    is_whole = len(amounts) == 1 and not amounts[0].start and not re.search(r"\d", text[amounts[0].end :])
    return amounts[0].value if is_whole else None


def coerced(field: Field, found: Candidate, decimal_mark: str | None) -> Any:
    """A value that will not take the type stays the printed text."""
    value = found.value
    text = value if isinstance(value, str) else ", ".join(value) if isinstance(value, list) else found.raw
    match field.type:
        case "number" | "integer":
            number = value if isinstance(value, Decimal) else _number(text, decimal_mark)
            if number is None or (field.type == "integer" and number != int(number)):
                return text
            return int(number) if field.type == "integer" else float(number)
        case "boolean":
            return TICKS.get(text, vocabulary().answers.get(key_of(text), text))
        case "array":
            lines = [span.text for span in found.spans] if isinstance(value, str) else []
            items = value if isinstance(value, list) else _items(lines or [text], field.item)
            return [coerced(field.item, Candidate(item, [], "", 0), decimal_mark) for item in items]
    if field.keywords.get("format") == "date":
        days = [day for day in find_dates(text) if not day.is_ambiguous and day.end - day.start == len(text)]
        value = value if isinstance(value, date) else (days[0].day_first or days[0].month_first) if days else None
        return value.isoformat() if value else text
    if field.type is None and isinstance(value, Decimal | list):
        return float(value) if isinstance(value, Decimal) else value
    options = [option for option in field.keywords.get("enum", []) if isinstance(option, str)]
    return text if text in options else next((o for o in options if o.casefold() == text.casefold()), text)


def _items(lines: list[str], item: Field) -> list[str]:
    if item.type in ("number", "integer"):  # a comma with no space after it is part of a number
        return [part for line in lines for part in re.split(r"[,;]\s+|\s*[;|]\s*", line.rstrip(",")) if part]
    return [part for line in lines for part in split_list(line)]


def is_of_type(field: Field, value: Any) -> bool:
    if field.type == "array":
        return all(is_of_type(field.item, item) for item in value)
    return not isinstance(value, str) or field.type not in ("number", "integer", "boolean", "object")


def objection(field: Field, value: Any) -> str | None:
    for keyword in IDENTIFYING:
        if keyword in field.keywords:
            # Branches are folded into `keywords`, so the whole subschema has the last word.
            errors = field.schema.errors(value, {keyword: field.keywords[keyword]})
            if errors and field.schema.errors(value, field.node):
                return reason(errors[0])
    return None


def narrowed(field: Field, found: Candidate) -> list[Candidate]:
    """The candidate, then each shorter start of it: a pattern may want only "AB-12" of "AB-12 (renewed)"."""
    if not isinstance(found.value, str) or not found.spans or field.keywords.keys().isdisjoint(IDENTIFYING):
        return [found]
    span = found.spans[0]
    starts = (span.part(0, gap.start()) for gap in reversed(list(re.finditer(r"[,;.]?(?: |$)", span.text))))
    shorter = [replace(found, value=start.text, spans=[start]) for start in starts if start.text]
    if "enum" in field.keywords:  # "Paid" is not the value of "Paid in part"
        shorter = [part for part in shorter if not re.match(r" \w", part.spans[0].after)]
    return [found, *shorter]
