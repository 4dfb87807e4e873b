"""Word's mail-merge fields: the name in one's code, and what its switches make of a value."""

from collections.abc import Iterator
from typing import NamedTuple

from docrelay_docx.wordml import codes, dates
from docrelay_docx.wordml.text.content import Content, Zone


class Merged(NamedTuple):
    text: str
    unapplied: list[str]  # the switches that we do not run


def name_in(code: str) -> str:
    """Empty for any other kind of field."""
    parsed = codes.parse(code)
    return parsed.arguments[0] if parsed.kind == "MERGEFIELD" and parsed.arguments else ""


def zones_of(content: Content) -> Iterator[tuple[Zone, bool]]:
    """Each merge field, and whether it can be filled: not in the code of another, such as IF, or across paragraphs."""
    fields = [zone for zone in content.zones if name_in(zone.code)]
    in_codes = {node for zone in content.zones for node in zone.nodes[1:]} if fields else set()
    for zone in fields:
        yield zone, zone.whole and not in_codes.intersection(zone.nodes[:1])


def merged(code: str, text: str) -> Merged:
    """As in Word, an empty value gets no text before or after it."""
    if not text:
        return Merged("", [])
    parsed, unapplied = codes.parse(code), []
    switches = parsed.switches
    if "#" in switches:
        unapplied.append(f'\\# "{switches["#"]}"')
    if "@" in switches:
        if shown := _date(text, switches["@"]):
            text = shown
        else:
            unapplied.append(f'\\@ "{switches["@"]}"')
    for name in parsed.formats:
        if name.lower() in codes.CASES:
            text = codes.CASES[name.lower()](text)
        elif name.lower() not in codes.KEEPS_FONT:
            unapplied.append(f"\\* {name}")
    return Merged(switches.get("b", "") + text + switches.get("f", ""), unapplied)


def _date(text: str, date_format: str) -> str | None:
    if (moment := dates.parse(text.strip())) is None:
        return None
    shown = dates.show_in_format(moment, date_format)
    return shown.text if shown.exact else None
