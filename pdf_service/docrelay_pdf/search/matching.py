"""Finds a query in folded text. Only workers run a caller's pattern, since one can run for ever."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from typing import Any, NamedTuple

from docrelay.errors import Code, DocrelayError, invalid
from docrelay_pdf.page_index import IndexedPage
from docrelay_pdf.search.folding import BREAK, folded

LONGEST_QUERY = 1000
PATTERN_SECONDS = 5
CONTEXT, LONGEST_SHOWN_MATCH = 60, 200
PAGE_TEXT = -1


class Query(NamedTuple):
    text: str
    is_pattern: bool
    match_case: bool


class Match(NamedTuple):
    page: int
    note: int  # which of the page's notes it is in, or PAGE_TEXT
    start: int
    end: int
    snippet: str


def checked(query: Query) -> Query:
    if not folded(query.text).strip(BREAK):
        raise invalid("query is empty. Give the words to find.", argument="query")
    if len(query.text) > LONGEST_QUERY:
        raise invalid(f"query is over {LONGEST_QUERY} characters. Search for a part of it.", argument="query")
    return query


def candidates(query: Query, pages: list[IndexedPage]) -> list[IndexedPage]:
    """A quick test that spares the workers most pages: they lack the query's longest run of plain letters."""
    longest = max(re.split("[^0-9a-z]", folded(query.text).lower()), key=len).encode()
    if query.is_pattern:
        return pages
    return [page for page in pages if page.annotations or longest in page.text.encode("ascii", "ignore").lower()]


def notes(page: IndexedPage) -> list[tuple[str, tuple[float, float, float, float]]]:
    """The text and edges of its form values and comments."""
    if not page.annotations:
        return []
    values = [(value.value, value.edges) for value in page.annotations.values if value.checked is None]
    return values + [(comment.text, comment.edges) for comment in page.annotations.comments]


def matches(query: Query, pages: list[IndexedPage], skip: int, most: int) -> tuple[int, list[Match]]:
    """How many there are, and up to `most` of them after the first `skip`."""
    pattern, total, found = _compiled(query), 0, list[Match]()
    for page in pages:
        for note, text in enumerate([page.text, *(folded(text) for text, _ in notes(page))], PAGE_TEXT):
            for start, end in (
                _pattern_spans(pattern, text) if query.is_pattern else (m.span() for m in pattern.finditer(text))
            ):
                if skip <= total < skip + most:
                    found.append(Match(page.number, note, start, end, _snippet(text, start, end)))
                total += 1
    return total, found


def _compiled(query: Query) -> Any:
    if not query.is_pattern:
        # A hyphen in the query may have fallen at a line's end, and so may one that is not in it.
        parts = (f"[-{BREAK}]" if char == "-" else re.escape(char) for char in folded(query.text).replace(BREAK, ""))
        return re.compile(f"{BREAK}?".join(parts), 0 if query.match_case else re.IGNORECASE)
    import regex

    try:
        return regex.compile(query.text, 0 if query.match_case else regex.IGNORECASE)
    except (regex.error, RecursionError, OverflowError, ValueError) as error:
        raise invalid(f"query is not a valid regular expression: {error}.", argument="query") from None


def _pattern_spans(pattern: Any, text: str) -> list[tuple[int, int]]:
    """Broken words are tried whole, and then with their hyphens."""
    if BREAK not in text:
        return list(_spans(pattern, text))
    breaks = [place.start() - count for count, place in enumerate(re.finditer(BREAK, text))]
    whole = [
        (start + bisect_right(breaks, start), end + bisect_right(breaks, end - 1))
        for start, end in _spans(pattern, text.replace(BREAK, ""))
    ]
    hyphenated = (
        span for span in _spans(pattern, text.replace(BREAK, "-")) if BREAK in text[span[0] + 1 : span[1] - 1]
    )
    return sorted(whole + [span for span in hyphenated if not any(a < span[1] and span[0] < b for a, b in whole)])


def _spans(pattern: Any, text: str) -> Iterator[tuple[int, int]]:
    try:
        yield from (match.span() for match in pattern.finditer(text, timeout=PATTERN_SECONDS) if match[0].strip())
    except TimeoutError:
        message = (
            f"The pattern ran for over {PATTERN_SECONDS} seconds on one page. Simplify it, or avoid nested repeats."
        )
        raise DocrelayError(Code.TIMEOUT, message) from None


def _snippet(text: str, start: int, end: int) -> str:
    first, last = max(start - CONTEXT, 0), min(end, start + LONGEST_SHOWN_MATCH) + CONTEXT
    if first and (space := text.find(" ", first, start)) >= 0:
        first = space + 1
    if last < len(text) and (space := text.rfind(" ", end, last)) >= 0:
        last = space
    return "…" * bool(first) + text[first:last].replace(BREAK, "") + "…" * (last < len(text))
