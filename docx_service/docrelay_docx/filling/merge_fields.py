"""Word's mail-merge fields: the name in one's code, and what its switches make of a value."""

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

from docrelay_docx.wordml import dates
from docrelay_docx.wordml.text.content import Content, Zone

ARGUMENT = r'(?:"([^"]*)"|([^\s"\\]+))'
CODE = re.compile(rf"\s*MERGEFIELD\s+{ARGUMENT}", re.IGNORECASE)
SWITCH = re.compile(rf"\\([bf*@#])\s*{ARGUMENT}", re.IGNORECASE)
WORD_START = re.compile(r"(?<!\S)\w")
CASES: dict[str, Callable[[str], str]] = {
    "upper": str.upper,
    "lower": str.lower,
    "firstcap": lambda text: text[:1].upper() + text[1:],
    "caps": lambda text: WORD_START.sub(lambda found: found[0].upper(), text),
    # These two are about the font.
    "mergeformat": str,
    "charformat": str,
}


class Merged(NamedTuple):
    text: str
    unapplied: list[str]  # the switches that we do not run


def name_in(code: str) -> str:
    """Empty for any other kind of field."""
    found = CODE.match(code)
    return (found[1] or found[2] or "") if found else ""


def zones_of(content: Content) -> Iterator[tuple[Zone, bool]]:
    """Each merge field, and whether it can be filled: not in the code of another, such as IF, or across paragraphs."""
    fields = [zone for zone in content.zones if name_in(zone.code)]
    in_codes = {node for zone in content.zones for node in zone.nodes[1:]} if fields else set()
    for zone in fields:
        yield zone, zone.whole and not in_codes.intersection(zone.nodes[:1])


def merged(code: str, text: str) -> Merged:
    """As in Word, an empty value gets no text before or after it."""
    around, unapplied = {"b": "", "f": ""}, []
    for found in SWITCH.finditer(code) if text else ():
        switch, argument = found[1].lower(), found[2] or found[3] or ""
        if switch in around:
            around[switch] = argument
        elif switch == "*" and argument.lower() in CASES:
            text = CASES[argument.lower()](text)
        elif switch == "@" and (shown := _date(text, argument)):
            text = shown
        else:
            unapplied.append(found[0])
    return Merged(around["b"] + text + around["f"], unapplied)


def _date(text: str, date_format: str) -> str | None:
    if (moment := dates.parse(text.strip())) is None:
        return None
    shown = dates.show_in_format(moment, date_format)
    return shown.text if shown.exact else None
