"""Turns what is printed into the type that a schema asks for, and checks it against the schema's constraints."""

import re
from dataclasses import replace
from datetime import date
from decimal import Decimal
from typing import Any

from docrelay_pdf.fields.schema.field import Field
from docrelay_pdf.fields.schema.validation import reason
from docrelay_pdf.fields.values.amounts import find_amounts
from docrelay_pdf.fields.values.candidates import Candidate
from docrelay_pdf.fields.values.dates import find_dates
from docrelay_pdf.fields.values.lists import split_list, split_numbers
from docrelay_pdf.fields.vocabulary import DIGIT, key_of, vocabulary

# These say which text is the value. The rest, such as `maximum`, are for validation to report.
IDENTIFYING = ("pattern", "enum", "const", "format")
TICKS = {"☑": True, "☒": True, "✓": True, "✔": True, "☐": False}
WORD_END = re.compile(r"[,;.]?(?: |$)")


def coerced(field: Field, found: Candidate, decimal_mark: str | None) -> Any:
    """A value that will not take the type stays the printed text."""
    value = found.value
    text = _as_text(found)
    if field.is_numeric:
        number = value if isinstance(value, Decimal) else _only_number(text, decimal_mark)
        return _as_number(field, number, text)
    if field.type == "boolean":
        return TICKS.get(text, vocabulary().answers.get(key_of(text), text))
    if field.type == "array":
        return [coerced(field.item, Candidate(item, []), decimal_mark) for item in _items(found, field.item)]
    if field.keywords.get("format") == "date":
        day = value if isinstance(value, date) else _only_date(text)
        return day.isoformat() if day else text
    if field.type is None and isinstance(value, Decimal):
        return float(value)
    if field.type is None and isinstance(value, list):
        return value
    return _spelt_as_in_the_enum(text, field)


def _as_text(found: Candidate) -> str:
    if isinstance(found.value, str):
        return found.value
    if isinstance(found.value, list):
        return ", ".join(found.value)
    return found.raw


def _only_number(text: str, decimal_mark: str | None) -> Decimal | None:
    """The number that a text starts with, if it has no other."""
    amounts = find_amounts(text, decimal_mark)
    if len(amounts) != 1 or amounts[0].start or DIGIT.search(text, amounts[0].end):
        return None
    return amounts[0].value


def _as_number(field: Field, number: Decimal | None, text: str) -> float | str:
    if number is None:
        return text
    if field.type == "number":
        return float(number)
    return int(number) if number == int(number) else text


def _only_date(text: str) -> date | None:
    """The date that the whole text is, if it can be read only one way."""
    for found in find_dates(text):
        if not found.is_ambiguous and found.end - found.start == len(text):
            return found.day_first or found.month_first
    return None


def _items(found: Candidate, item: Field) -> list[str]:
    if isinstance(found.value, list):
        return found.value
    lines = [_as_text(found)]
    if isinstance(found.value, str) and found.spans:
        lines = [span.text for span in found.spans]
    split = split_numbers if item.is_numeric else split_list
    return [part for line in lines for part in split(line)]


def _spelt_as_in_the_enum(text: str, field: Field) -> str:
    options = [option for option in field.keywords.get("enum", []) if isinstance(option, str)]
    if text in options:
        return text
    return next((option for option in options if option.casefold() == text.casefold()), text)


def is_of_type(field: Field, value: Any) -> bool:
    if field.type == "array":
        return all(is_of_type(field.item, item) for item in value)
    return not isinstance(value, str) or field.type not in ("number", "integer", "boolean", "object")


def objection(field: Field, value: Any) -> str | None:
    """Why this cannot be the field's value."""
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
    starts = [span.part(0, end.start()) for end in WORD_END.finditer(span.text)]
    if "enum" in field.keywords:  # "Paid" is not the value of "Paid in part"
        starts = [start for start in starts if not re.match(r" \w", start.after)]
    shorter = [replace(found, value=start.text, spans=[start]) for start in reversed(starts) if start.text]
    return [found, *shorter]
