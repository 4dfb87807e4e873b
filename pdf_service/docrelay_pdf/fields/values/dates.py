"""Dates as they are printed. Month names come from CLDR, by way of Babel."""

import re
from contextlib import suppress
from datetime import date
from functools import cache
from typing import NamedTuple

from babel.dates import get_month_names

from docrelay_pdf.fields.vocabulary import key_of, vocabulary

_NAME = r"(?P<name>[^\W\d_]{3,12})\.?"
_DAY = r"(?P<day>\d{1,2})(?:st|nd|rd|th|er|º|°)?"
_YEAR = r"(?P<year>(?:19|20)\d\d)"
_START = r"(?<![\dA-Za-z])(?<!\d[./-])"
_END = r"(?![./-]?\d)"
SHAPES = [
    re.compile(shape, re.IGNORECASE)
    for shape in (
        rf"{_START}{_YEAR}(?P<mark>[./-]) ?(?P<month>\d\d?)(?P=mark) ?(?P<day>\d\d?){_END}",
        rf"{_YEAR} ?[年년] ?(?P<month>\d\d?) ?[月월] ?(?P<day>\d\d?) ?[日일]?",
        r"(?P<era>令和|平成) ?(?P<year>\d\d?) ?年 ?(?P<month>\d\d?) ?月 ?(?P<day>\d\d?) ?日",
        rf"{_START}{_DAY} tháng (?P<month>\d\d?)(?: năm|,) {_YEAR}",
        rf"{_START}(?P<one>\d\d?) ?(?P<mark>[./-]) ?(?P<two>\d\d?) ?(?P=mark) ?(?P<year>(?:19|20)?\d\d){_END}",
        rf"{_START}«?{_DAY}[»\"”]?[ ./-]*(?:(?:de|of) )?{_NAME}[ ,./-]*(?:del? )?{_YEAR}(?!\d)",
        rf"(?<![^\W\d_]){_NAME}[ /-]?{_DAY}(?: ?, ?|[ ./-]+){_YEAR}(?!\d)",
        rf"{_START}{_YEAR}\.?[ /-]{_NAME}[ /-]{_DAY}(?!\d)",
        rf"{_START}{_DAY}(?P<mark>[ /-]){_NAME}(?P=mark)'?(?P<year>\d\d)(?![\d:.,]?\d)",
    )
]
COMPACT = re.compile(rf"{_YEAR}(?P<month>\d\d)(?P<day>\d\d)")
MAY_HOLD_A_DATE = re.compile(r"\d\D+\d")
YEAR_BEFORE_AN_ERA = {"平成": 1988, "令和": 2018}
LAST_SHORT_YEAR = 68  # as in POSIX: 68 is 2068, and 69 is 1969


class PrintedDate(NamedTuple):
    """The two readings are the same unless the order of day and month matters. One that is impossible is None."""

    start: int
    end: int
    day_first: date | None
    month_first: date | None
    mark: str

    def reading(self, is_day_first: bool) -> date | None:
        return self.day_first if is_day_first else self.month_first

    @property
    def is_ambiguous(self) -> bool:
        return bool(self.day_first and self.month_first and self.day_first != self.month_first)


@cache
def _months(language: str) -> dict[str, int]:
    names = {
        key_of(name): number
        for width in ("wide", "abbreviated")
        for context in ("format", "stand-alone")
        for number, name in get_month_names(width, context, language).items()
    }
    # People shorten names in more ways than CLDR lists: "Sept" for "Sep".
    shortened = {name[:length]: number for name, number in names.items() for length in (4, 3)}
    return shortened | names | vocabulary().months[language]


def _month(name: str) -> int | None:
    key = key_of(name)
    for language in ("en", *vocabulary().languages):
        if key in _months(language):
            return _months(language)[key]
    return None


def _year(digits: str) -> int:
    year = int(digits)
    if len(digits) > 2:
        return year
    return year + (2000 if year <= LAST_SHORT_YEAR else 1900)


def _date(year: str, month: str | int | None, day: str) -> date | None:
    with suppress(ValueError):
        return date(_year(year), int(month or 0), int(day))
    return None


def _read(match: re.Match[str]) -> PrintedDate:
    parts = match.groupdict()
    if "era" in parts:
        parts["year"] = str(YEAR_BEFORE_AN_ERA[parts["era"]] + int(parts["year"]))
    if "one" in parts:
        year, one, two = parts["year"], parts["one"], parts["two"]
        return PrintedDate(*match.span(), _date(year, two, one), _date(year, one, two), parts["mark"])
    only = _date(parts["year"], parts.get("month") or _month(parts["name"]), parts["day"])
    return PrintedDate(*match.span(), only, only, "")


def find_dates(text: str) -> list[PrintedDate]:
    if not MAY_HOLD_A_DATE.search(text):
        return []
    found: list[PrintedDate] = []
    for shape in SHAPES:
        for printed in map(_read, shape.finditer(text)):
            is_new = all(printed.end <= other.start or printed.start >= other.end for other in found)
            if is_new and (printed.day_first or printed.month_first):
                found.append(printed)
    return sorted(found, key=lambda printed: printed.start)


def compact_date(text: str) -> PrintedDate | None:
    """20300131 is a date only where a label says so."""
    printed = _read(match) if (match := COMPACT.fullmatch(text)) else None
    return printed if printed and printed.day_first else None
