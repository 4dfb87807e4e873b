"""Which printed column answers each that is asked for."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from docrelay_pdf.fields.items.columns import wording
from docrelay_pdf.fields.items.header import Column, meaning_of
from docrelay_pdf.fields.labels.printed import Printed
from docrelay_pdf.fields.vocabulary import DIGIT, key_of, tokens, vocabulary

REMARK = re.compile(r"[(\[].*")

Matches = dict[str, list[Column]]  # by the name of the column that is asked for


@dataclass
class AskedColumn:
    """A column that the schema asks for. Its name is the last of its labels."""

    name: str
    labels: list[str]
    is_numeric: bool
    hints: Sequence[str] = ()  # from its description

    @property
    def meaning(self) -> str | None:
        meanings = (meaning_of(vocabulary().concepts(label), label) for label in [*self.labels, *self.hints])
        return next(filter(None, meanings), None)


def match_columns(printed: Printed, columns: list[Column], asked: list[AskedColumn]) -> Matches:
    """One each, but a statement's amount may be in either of two, and a description may have a name beside it."""
    matched: Matches = {}
    free = list(columns)
    for wanted in asked:
        answers = _answers(printed, free, wanted)
        if found := next((column for column in answers if not wanted.is_numeric or _may_hold_numbers(column)), None):
            matched[wanted.name] = [found]
            free.remove(found)
    for wanted in asked:
        if wanted.meaning == "amount" and wanted.name not in matched:
            if both := [column for column in columns if column.meaning in ("debit", "credit")]:
                matched[wanted.name] = both
        elif wanted.meaning == "description" and wanted.name in matched and len(wanted.labels) == 1:
            names = [column for column in free if column.meaning == "description" and wording(column)]
            matched[wanted.name] = sorted([*matched[wanted.name], *names], key=columns.index)
    return matched


def _may_hold_numbers(column: Column) -> bool:
    """The "Units" of one invoice are quantities, and of another kilograms."""
    return not column.cells or any(DIGIT.search(cell.text) or not cell.text.strip("-–—") for cell in column.cells)


def _answers(printed: Printed, columns: list[Column], wanted: AskedColumn) -> Iterator[Column]:
    """The best first: those that have its label, then those that have its meaning or start with its label."""
    keys = [key_of(label) for label in wanted.labels]
    meaning = wanted.meaning
    named = [column for key in keys for column in columns if key in _keys_of(column)]
    if meaning and len(keys) == 1:  # with only its name to go by, an "Amount" that counts things is no amount
        named = [column for column in named if column.meaning in (meaning, None) or meaning == "tax"]
    yield from named
    yield from (column for hint in wanted.hints for column in columns if key_of(hint) in _keys_of(column))
    if meaning:
        yield from _with_meaning(printed, columns, meaning)
    else:
        yield from (column for key in keys for column in columns if key and key == _first_word(column))


def _keys_of(column: Column) -> tuple[str, str]:
    return key_of(column.text), key_of(REMARK.sub("", column.text))


def _first_word(column: Column) -> str:
    return next((word.key for word in tokens(column.text)), "")


def _with_meaning(printed: Printed, columns: list[Column], meaning: str) -> list[Column]:
    """Of several amounts the last net one comes first, and of several descriptions the wordiest."""
    alike = [column for column in columns if column.meaning == meaning]
    alike = [column for column in alike if any(cell.text.strip("-–—") for cell in column.cells)] or alike
    if meaning == "amount":
        nets = [column for column in alike if _is_net(printed, column)]
        return (nets or alike)[::-1]
    if meaning == "description":
        alike.sort(key=lambda column: -wording(column))
    return alike


def _is_net(printed: Printed, column: Column) -> bool:
    return any(printed.has(span, "net", "excluding") for span in column.heading)
