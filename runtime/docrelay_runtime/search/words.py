"""Where a word ends, for `whole_word`."""

from collections.abc import Callable
from functools import cache

from docrelay_runtime.search.folding import RAISED_DIGITS, SOFT_HYPHEN

# These scripts put no space between words, or in Korean before a particle, so a word may end at any letter.
UNSPACED = (
    r"[\p{Han}\p{scx=Hiragana}\p{scx=Katakana}\p{Hangul}\p{Bopomofo}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}\p{Tibetan}]"
)
LETTER = rf"(?:(?!{UNSPACED})[\p{{L}}\p{{Nd}}\p{{M}}])"
JOINER = f"[{SOFT_HYPHEN}\u200c\u200d_]"
PLACES_INSIDE_A_WORD = (
    rf"(?<={LETTER}{JOINER}?)(?={LETTER})",
    rf"(?<={LETTER})(?={JOINER}{LETTER})",
    r"(?<=\p{L})(?=\p{M})",  # no script parts a letter from its accent or vowel sign
    r"(?<=\d)(?=[.,]\d)",  # 1,500 and 3.2 are one word each
    r"(?<=\d[.,])(?=\d)",
    rf"(?<=[\d{RAISED_DIGITS}])(?=[{RAISED_DIGITS}])",  # so is 10⁶, but a word ends before the number of its note
)
# In the syntax of the regex package. It matches no text.
WORD_EDGE = f"(?!{'|'.join(PLACES_INSIDE_A_WORD)})"


def is_whole_word(text: str, start: int, end: int) -> bool:
    """A hyphen or an apostrophe ends a word, so "Buyer" is whole in "Buyer's"."""
    return _is_edge(text, start) and _is_edge(text, end)


def whole_words(text: str, start: int, end: int) -> str:
    """text[start:end], with the rest of any word that it cuts."""
    while not _is_edge(text, start):
        start -= 1
    while not _is_edge(text, end):
        end += 1
    return text[start:end]


def _is_edge(text: str, position: int) -> bool:
    return _edge_matcher()(text, position) is not None


@cache
def _edge_matcher() -> Callable[[str, int], object]:
    import regex  # re knows no scripts, and most calls never need them

    return regex.compile(WORD_EDGE).match
