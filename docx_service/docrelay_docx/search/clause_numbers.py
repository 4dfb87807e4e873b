"""Says whether a query is a clause's number, however either is punctuated."""

import re
import unicodedata

from docrelay.v1.docx_read_pb2 import Paragraph
from docrelay_docx.wordml.lists.clauses import DIVISIONS
from docrelay_docx.wordml.lists.number_formats import roman

LEADING_DIVISION = re.compile(rf"\s*({DIVISIONS})\s*")
PART = re.compile(r"\d+|[^\W\d_]+")
ROMAN_VALUES = {roman(count).lower(): str(count) for count in range(1, 100)}
LONGEST_NUMBER = 40
DIVISION_LETTERS = 3  # "Art." and "Article" agree in these


def _parts(number: str) -> tuple[str, list[str]]:
    """`Section 1.01(a)` is ("sec", ["1", "1", "a"]), and `Article IV` is ("art", ["4"])."""
    number = unicodedata.normalize("NFKC", number)
    division = LEADING_DIVISION.match(number)
    rest = number[division.end() :] if division else number
    parts = [part.lstrip("0") or "0" for part in PART.findall(rest.casefold())]
    if not division:
        return "", parts
    if parts:
        parts[0] = ROMAN_VALUES.get(parts[0], parts[0])
    return division[1][:DIVISION_LETTERS].casefold(), parts


def clauses_numbered(query: str, paragraphs: list[Paragraph]) -> list[Paragraph]:
    """`Section 2` prefers a clause labelled so to `Article 2`. A plain word, such as `a`, is no number."""
    query = query.strip()
    division, wanted = _parts(query[:LONGEST_NUMBER])
    if not wanted or len(query) > LONGEST_NUMBER:
        return []
    is_word = query.isalpha() and query.isascii() and not query.isupper()
    if is_word:
        return []
    found = []
    in_that_division = []
    for paragraph in paragraphs:
        if not paragraph.clause:
            continue
        own_division, parts = _parts(paragraph.clause)
        if wanted == parts or query == paragraph.label or wanted == _in_digits(paragraph.clause):
            found.append(paragraph)
            if division and own_division == division:
                in_that_division.append(paragraph)
    return in_that_division or found


def _in_digits(number: str) -> list[str]:
    """A bare `IV.2` is also 4.2, as it would be after a word such as "Article"."""
    return _parts(f"§ {number}")[1]
