"""The one way to find a query in text, for searching and editing, in Word files and PDFs."""

import re
import time
import unicodedata
from bisect import bisect_right
from collections.abc import Callable, Iterator
from functools import cached_property
from typing import NamedTuple, Protocol

from docrelay.errors import Code, DocrelayError, invalid
from docrelay_runtime.limits import limits
from docrelay_runtime.search.folding import SOFT_HYPHEN
from docrelay_runtime.search.words import WORD_EDGE, is_whole_word

Span = tuple[int, int]
Fold = Callable[[str], str]
# No useful pattern takes this long, and the caller should not wait out the whole call's deadline to hear so.
PATTERN_SECONDS = 10.0
GAP_BETWEEN_WORDS = re.compile(r"(?<=\S)\s+(?=\S)")
NO_ACCENT_FOLLOWS = "(?![\u0300-\u036f])"


class Query(NamedTuple):
    text: str
    is_pattern: bool = False
    match_case: bool = False
    whole_word: bool = False


class Finder(Protocol):
    def spans(self, folded: str) -> Iterator[Span]:
        """The matches, in text that has been folded as the query was."""


def finder(query: Query, fold: Fold) -> Finder:
    """Only a worker should run a pattern, since one can run for a long time."""
    return _PatternFinder(query) if query.is_pattern else _PhraseFinder(query, fold)


class _PhraseFinder:
    """Any white space may stand between the words, and an accent may be stored with its letter or apart."""

    def __init__(self, query: Query, fold: Fold) -> None:
        phrase = fold(query.text)
        phrase = phrase.replace(SOFT_HYPHEN, "") if phrase.strip(SOFT_HYPHEN) else phrase
        forms = (phrase, unicodedata.normalize("NFC", phrase), unicodedata.normalize("NFD", phrase))
        self._spellings = list(dict.fromkeys(forms))
        self._flags = re.NOFLAG if query.match_case else re.IGNORECASE
        self._whole_word = query.whole_word

    def spans(self, folded: str) -> Iterator[Span]:
        pattern = self._hyphenated if SOFT_HYPHEN in folded else self._plain
        if self._whole_word:
            return _whole_word_spans(pattern, folded)
        return (match.span() for match in pattern.finditer(folded))

    @cached_property
    def _plain(self) -> re.Pattern[str]:
        return self._compiled(re.escape, r"\s+")

    @cached_property
    def _hyphenated(self) -> re.Pattern[str]:
        return self._compiled(_breakable, rf"{SOFT_HYPHEN}?\s+{SOFT_HYPHEN}?")

    def _compiled(self, word_pattern: Callable[[str], str], gap: str) -> re.Pattern[str]:
        choices = (gap.join(map(word_pattern, GAP_BETWEEN_WORDS.split(spelling))) for spelling in self._spellings)
        return re.compile(f"(?:{'|'.join(choices)}){NO_ACCENT_FOLLOWS}", self._flags)


def _whole_word_spans(pattern: re.Pattern[str], text: str) -> Iterator[Span]:
    """A match that cuts a word may overlap one that does not."""
    position = 0
    while position < len(text) and (match := pattern.search(text, position)):
        position = match.start() + 1
        if is_whole_word(text, *match.span()):
            yield match.span()
            position = max(position, match.end())


def _breakable(word: str) -> str:
    """A hyphen in the word may have fallen at a line's end, and so may one that is not in it."""
    letters = (f"[-{SOFT_HYPHEN}]" if letter == "-" else re.escape(letter) for letter in word)
    return f"{SOFT_HYPHEN}?".join(letters)


class _PatternFinder:
    def __init__(self, query: Query) -> None:
        import regex  # unlike re, it can stop a match that runs away

        flags = 0 if query.match_case else regex.IGNORECASE
        try:
            self._pattern = regex.compile(query.text, flags)
            if query.whole_word:
                self._pattern = regex.compile(f"{WORD_EDGE}(?:{query.text}){WORD_EDGE}", flags)
        except (regex.error, RecursionError, OverflowError, ValueError) as error:
            message = f"query is not a regular expression: {error}. Correct it, or leave regex out."
            raise invalid(message, argument="query") from None
        self._seconds = min(PATTERN_SECONDS, limits().timeout)
        self._seconds_left = self._seconds

    def spans(self, folded: str) -> Iterator[Span]:
        """Broken words are tried whole, and then with their hyphens."""
        if SOFT_HYPHEN not in folded:
            return iter(self._matches(folded))
        whole = self._matches_in_joined_words(folded)
        ends = [end for _, end in whole]
        with_hyphens = []
        for start, end in self._matches(folded.replace(SOFT_HYPHEN, "-")):
            following = bisect_right(ends, start)
            is_found_already = following < len(whole) and whole[following][0] < end
            if SOFT_HYPHEN in folded[start + 1 : end - 1] and not is_found_already:
                with_hyphens.append((start, end))
        return iter(sorted(whole + with_hyphens))

    def _matches_in_joined_words(self, folded: str) -> list[Span]:
        joins = [place.start() - count for count, place in enumerate(re.finditer(SOFT_HYPHEN, folded))]
        return [
            (start + bisect_right(joins, start), end + bisect_right(joins, end - 1))
            for start, end in self._matches(folded.replace(SOFT_HYPHEN, ""))
        ]

    def _matches(self, text: str) -> list[Span]:
        """An empty match counts only in empty text, so that ^$ finds empty paragraphs."""
        began = time.monotonic()
        try:
            if self._seconds_left <= 0:
                raise TimeoutError
            matches = self._pattern.finditer(text, timeout=self._seconds_left)
            return [match.span() for match in matches if match[0] or not text]
        except TimeoutError:
            message = f"The pattern was still running after {self._seconds:g} s. Simplify it: avoid nested repeats."
            raise DocrelayError(Code.TIMEOUT, message) from None
        finally:
            self._seconds_left -= time.monotonic() - began
