"""Says whether a query is a clause's number, however either is punctuated."""

import re
import unicodedata

from docrelay.v1.docx_read_pb2 import Paragraph
from docrelay_docx.wordml.clauses import DIVISIONS
from docrelay_docx.wordml.number_formats import roman

LEADING_DIVISION = re.compile(rf"\s*({DIVISIONS})\s*")
PART = re.compile(r"\d+|[^\W\d_]+")
ROMAN_VALUES = {roman(count).lower(): str(count) for count in range(1, 100)}
LONGEST_NUMBER = 40


def _parts(number: str) -> tuple[str, list[str]]:
    """`Section 1.01(a)` is ("sec", ["1", "1", "a"]), and `Article IV` is ("art", ["4"])."""
    number = unicodedata.normalize("NFKC", number)
    division = LEADING_DIVISION.match(number)
    parts = [part.lstrip("0") or "0" for part in PART.findall(number[division.end() if division else 0 :].casefold())]
    if division and parts:
        parts[0] = ROMAN_VALUES.get(parts[0], parts[0])
    return division[1][:3].casefold() if division else "", parts


def clauses_numbered(query: str, paragraphs: list[Paragraph]) -> list[Paragraph]:
    """`Section 2` prefers a clause labelled so to `Article 2`. A plain word, such as `a`, is no number."""
    query = query.strip()
    division, wanted = _parts(query[:LONGEST_NUMBER])
    if not wanted or len(query) > LONGEST_NUMBER:
        return []
    is_word = query.isalpha() and query.isascii() and not query.isupper()
    found = []
    for paragraph in paragraphs:
        if paragraph.clause and not is_word:
            own_division, parts = _parts(paragraph.clause)
            if wanted in (parts, _parts(f"§ {paragraph.clause}")[1]) or query == paragraph.label:
                found.append((own_division, paragraph))
    return [item for own, item in found if division and own == division] or [item for _, item in found]
