"""The street, town, state, postcode and country in a party's address."""

import re

from docrelay_pdf.fields.labels.addresses import POSTCODE, has_street, is_country
from docrelay_pdf.fields.labels.printed import Printed
from docrelay_pdf.fields.phrases import Span
from docrelay_pdf.fields.values.candidates import Candidate
from docrelay_pdf.fields.vocabulary import key_of

# What a schema may call each part.
PARTS = {
    "street": ("street", "streetaddress", "line1", "addressline1", "address1"),
    "town": ("town", "city", "locality"),
    "state": ("state", "province", "region"),
    "postcode": ("postcode", "postalcode", "zip", "zipcode"),
    "country": ("country",),
}
_CODE = (
    r"\d{4,5}-\d{3,4}|\d\d-\d{3}|\d{3} \d\d|\d{4} ?[A-Z]{2}\b|\d{4,6}"
    r"|[A-Z]{1,2}\d[A-Z\d]? ?\d[A-Z]{2}|[A-Z]\d[A-Z] ?\d[A-Z]\d"  # British and Canadian
)
_TOWN = r"[^\W\d][^\d,|·•]*?"
TOWN_LINES = [
    re.compile(rf"(?:^|[,|·•] )(?P<town>{_TOWN})(?:,? (?P<state>[A-Z]{{2,3}}))?,? (?P<postcode>{_CODE})(?=$|,| [|·•])"),
    re.compile(rf"(?:^|[,|·•] )(?:[A-Z]{{1,2}}-)?(?P<postcode>{_CODE}) (?P<town>{_TOWN})(?=$|,| [|·•])"),
]
TOWN_AND_STATE = re.compile(rf"(?P<town>{_TOWN}), (?P<state>{_TOWN}),? (?P<postcode>{_CODE})")
PART_OF_AN_ADDRESS = 2.0  # a score


def part_named(name: str) -> str | None:
    return next((part for part, names in PARTS.items() if key_of(name) in names), None)


def address_part(printed: Printed, lines: list[Span], part: str) -> Candidate | None:
    """All hangs on the line with the postcode: the street is before it, and the country after."""
    for at, line in reversed(list(enumerate(lines))):
        if match := _town_line(printed, line):
            parts = {name: [line.part(*match.span(name))] for name, text in match.groupdict().items() if text}
            parts["street"] = [span for span in [*lines[:at], line.part(0, match.start())] if span.text]
            after = [line.part(match.end()).stripped(" ,|·•"), *lines[at + 1 :]]
            parts["country"] = [span for span in after if span.text and is_country(printed, span)][:1]
            spans = parts.get(part)
            text = ", ".join(span.text for span in spans or [])
            return Candidate(text, spans, "address_block", PART_OF_AN_ADDRESS) if spans else None
    return None


def _town_line(printed: Printed, line: Span) -> re.Match[str] | None:
    if not POSTCODE.search(line.text):
        return None
    matches = [TOWN_AND_STATE.fullmatch(line.text), *(shape.search(line.text) for shape in TOWN_LINES)]
    return next((match for match in matches if match and not has_street(printed, line.part(*match.span("town")))), None)
