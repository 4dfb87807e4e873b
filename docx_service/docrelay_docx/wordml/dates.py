"""Writes a date as a date picker's format and language show it."""

import re
from datetime import datetime
from typing import NamedTuple

from docrelay_docx.wordml.elements import Element, W, value

TOKEN = re.compile(r"'[^']*'|(?i:am/pm)|([A-Za-z])\1*")
# Word's tokens, as CLDR spells them.
PATTERNS = {
    **{
        token: token
        for token in ("d", "dd", "M", "MM", "MMM", "MMMM", "yy", "h", "hh", "H", "HH", "m", "mm", "s", "ss")
    },
    "ddd": "EEE",
    "dddd": "EEEE",
    "y": "yy",
    "yyy": "yyyy",
    "yyyy": "yyyy",
    "am/pm": "a",
}
ANY_CASE = ("d", "y", "s", "a")
GREGORIAN = ("gregorian", "gregorianUs", "none")


class Shown(NamedTuple):
    text: str
    exact: bool  # False if we cannot write the format or the calendar, and used the language's usual one


def parse(text: str) -> datetime | None:
    """ISO 8601 only: 01/02/2026 is two dates. The time is kept as written, whatever its zone."""
    try:
        return datetime.fromisoformat(text).replace(tzinfo=None) if re.match(r"\d{4}-\d\d-\d\d", text) else None
    except ValueError:
        return None


def show(moment: datetime, picker: Element) -> Shown:
    """`picker` is a w:date."""
    shown = show_in_format(moment, value(picker, W.dateFormat), value(picker, W.lid))
    is_gregorian = (value(picker, W.calendar) or GREGORIAN[0]) in GREGORIAN
    return Shown(shown.text, shown.exact and is_gregorian)


def show_in_format(moment: datetime, picture: str | None, language: str | None = None) -> Shown:
    """`picture` is a format as Word writes it, such as "d MMMM yyyy"."""
    from babel import Locale, UnknownLocaleError
    from babel.dates import format_date, format_datetime

    exact = True
    try:
        locale = Locale.parse(language or "en-US", sep="-")
    except (ValueError, UnknownLocaleError):
        locale, exact = Locale("en", "US"), False
    if not picture:
        return Shown(format_date(moment, "medium", locale), exact)
    tokens = [found[0] for found in TOKEN.finditer(picture) if not found[0].startswith("'")]
    patterns = {token: PATTERNS.get(token.lower() if token[0].lower() in ANY_CASE else token) for token in tokens}
    if None in patterns.values():
        return Shown(format_date(moment, "long", locale), False)
    # Russian and others decline a month's name after a day, and not when it stands alone.
    month = "M" if {"d", "dd"} & set(patterns.values()) else "L"

    def written(found: re.Match[str]) -> str:
        pattern = patterns.get(found[0])
        return format_datetime(moment, pattern.replace("M", month), locale=locale) if pattern else found[0][1:-1]

    return Shown(TOKEN.sub(written, picture), exact)
