"""What a redaction looks for, in text as a file stores it."""

import html
import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from docrelay_pdf.page.folding import folded, sources
from docrelay_pdf.search import matching
from docrelay_runtime.search.finding import Query, finder

MARKUP = re.compile("<[^<>]*>")


class Phrase:
    def __init__(self, query: Query) -> None:
        self.query = matching.checked(query)
        self.finder = finder(query, folded)


class Match(NamedTuple):
    phrase: Phrase
    start: int
    end: int


def matches(phrases: Sequence[Phrase], text: str) -> Iterator[Match]:
    """Found as pdf_search finds them. The offsets are in `text` itself."""
    searchable = folded(text)
    positions: list[int] = []
    for phrase in phrases:
        for start, end in phrase.finder.spans(searchable):
            if searchable[start:end].strip():
                positions = positions or [*sources(text, searchable), len(text)]
                last = positions[end - 1]
                # One letter may be stored as several characters, or several as one.
                stored = text[last : positions[end]].rstrip()
                yield Match(phrase, positions[start], last + max(len(stored), 1))


def occurs(phrases: Sequence[Phrase], text: str) -> bool:
    return any(matches(phrases, text))


def literal(phrases: Sequence[Phrase]) -> list[Phrase]:
    """Only these are looked for in raw bytes, where a pattern would match by chance."""
    return [phrase for phrase in phrases if not phrase.query.is_pattern]


def occurs_in_bytes(phrases: Sequence[Phrase], data: bytes) -> bool:
    """In any encoding that text is usually stored in."""
    encodings = ["utf-8", "cp1252"]
    if b"\0" in data:
        encodings += ["utf-16-le", "utf-16-be"]
    return bool(phrases) and any(occurs(phrases, data.decode(encoding, "replace")) for encoding in encodings)


def without_markup(text: str) -> list[str]:
    """A tag may stand inside a word, or between two."""
    return [html.unescape(MARKUP.sub(gap, text)) for gap in ("", " ")]
