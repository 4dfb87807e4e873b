"""Finds a query in a Word file's text, the same way for a search and for an edit."""

import re
from collections.abc import Callable
from functools import lru_cache

from docrelay_runtime.search.finding import Query, Span, finder
from docrelay_runtime.search.folding import flatten_figures, fold, fold_keeping_dashes

Find = Callable[[str], list[Span]]
NAMES_CHARACTERS = re.compile(r"\\[uUxNpP]")
PHRASES_REMEMBERED = 16


def query_finder(query: Query) -> Find:
    folding = _folding_for(query)
    found = finder(query, folding)

    def find(text: str) -> list[Span]:
        """SO2 also finds SO₂, as it does in Word. But 10⁶ does not find 106."""
        text = folding(text)
        spans = list(found.spans(text))
        if (flat := flatten_figures(text)) == text:
            return spans
        return _merged(spans, list(found.spans(flat)))

    return find


def _merged(spans: list[Span], others: list[Span]) -> list[Span]:
    """Of two that overlap, the earlier, or else the longer."""
    merged: list[Span] = []
    for start, end in sorted({*spans, *others}, key=lambda span: (span[0], -span[1])):
        if not merged or start >= merged[-1][1]:
            merged.append((start, end))
    return merged


@lru_cache(PHRASES_REMEMBERED)
def phrase_finder(phrase: str, whole_word: bool = False) -> Find:
    """An edit looks for one phrase in many paragraphs, and its case counts."""
    return query_finder(Query(phrase, match_case=True, whole_word=whole_word))


def _folding_for(query: Query) -> Callable[[str], str]:
    if query.is_pattern:
        # A pattern that asks for a curly quote or a special space must see the text as it is.
        asks_for_variants = fold(query.text) != query.text or NAMES_CHARACTERS.search(query.text)
        return str if asks_for_variants else fold
    # A phrase with no word is about the marks themselves: changing every "–" must leave the hyphens alone.
    return fold if any(map(str.isalnum, query.text)) else fold_keeping_dashes
