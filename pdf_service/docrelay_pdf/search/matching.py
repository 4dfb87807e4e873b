"""Finds a query on indexed pages."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from docrelay.errors import invalid
from docrelay_pdf.geometry import Edges
from docrelay_pdf.page.folding import folded
from docrelay_pdf.page.index import IndexedPage
from docrelay_runtime.search.finding import Finder, Query, finder
from docrelay_runtime.search.folding import SOFT_HYPHEN
from docrelay_runtime.search.snippets import snippet

LONGEST_QUERY = 1000
CONTEXT_CHARS = 60
PAGE_TEXT = -1


class Match(NamedTuple):
    page: int
    note: int  # which of the page's notes it is in, or PAGE_TEXT
    start: int
    end: int
    snippet: str


class Matches(NamedTuple):
    total: int
    found: list[Match]  # the ones asked for
    pages: set[int]  # of all


def checked(query: Query) -> Query:
    if not folded(query.text).strip(SOFT_HYPHEN):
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


def notes(page: IndexedPage) -> list[tuple[str, Edges]]:
    """The text and edges of its form values and comments."""
    if not page.annotations:
        return []
    values = [(value.value, value.edges) for value in page.annotations.values if value.checked is None]
    return values + [(comment.text, comment.edges) for comment in page.annotations.comments]


def matches(query: Query, pages: list[IndexedPage], skip: int, most: int) -> Matches:
    """Counts all, and gives up to `most` of them after the first `skip`."""
    find = finder(query, folded)
    total = 0
    found = []
    numbers = set()
    for page in pages:
        for note, text, start, end in _page_matches(find, page):
            if skip <= total < skip + most:
                found.append(Match(page.number, note, start, end, snippet(text, start, end, CONTEXT_CHARS)))
            total += 1
            numbers.add(page.number)
    return Matches(total, found, numbers)


def _page_matches(find: Finder, page: IndexedPage) -> Iterator[tuple[int, str, int, int]]:
    texts = [page.text, *(folded(text) for text, _ in notes(page))]
    for note, text in enumerate(texts, PAGE_TEXT):
        for start, end in find.spans(text):
            if text[start:end].strip():  # a space has no place on the page
                yield note, text, start, end
