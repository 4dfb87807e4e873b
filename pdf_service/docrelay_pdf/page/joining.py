"""Joins words into text: spaces, superscripts, right-to-left order, and hyphens at line ends."""

import re
import unicodedata
from collections.abc import Iterable
from itertools import groupby, pairwise

from docrelay_pdf.engines.strings import CJK, LINE_END_HYPHEN, RIGHT_TO_LEFT
from docrelay_pdf.page.model import Line, Sheet, Word
from docrelay_pdf.page.scripts import BULLET

SOFT_HYPHEN = "\xad"
STRIKE = "~~"
SUPERSCRIPTS = str.maketrans("0123456789-−+", "⁰¹²³⁴⁵⁶⁷⁸⁹⁻⁻⁺")
RAISABLE = re.compile(r"[-−+]?\d+(,\d+)*,?", re.ASCII)
BROKEN_WORD = re.compile(rf"(?<!\S)\S+[-{LINE_END_HYPHEN}] \S+")
LETTERS = re.compile(r"[^\W\d_]+")
# These seldom end a syllable without ending a part of a compound.
COMPOUND_STARTS = {"self", "well", "non", "cross", "half", "anti", "high", "low", "long", "short", "third", "two"}
COMPOUND_ENDS = {"based", "related", "specific", "term", "level", "scale", "up", "free", "like", "known", "to", "of"}
ORDINAL_ENDINGS = {"st", "nd", "rd", "th", "e", "er", "re", "ème", "o"}
SYMBOL = re.compile("[\ue000-\uf8ff]")
FRACTION_SLASH = "⁄"
NUMERATOR = re.compile(f"([0-9]?)([¹²³⁰⁴-⁹]+)(?={FRACTION_SLASH})")
SUSPENDED_BEFORE = {"and", "or", "und", "oder"}
SHORTEST_TELLING_WORD = 4  # shorter words are syllables too
LEAST_SPACED_LETTERS, LEAST_SPACED_SHARE = 3, 0.55

# In font sizes.
LEAST_WORD_GAP = 0.12
WIDEST_LETTER_SPACING = 0.5
CJK_GAP, CJK_GAP_AFTER_SPACE = 0.6, 0.2
LARGEST_RAISED, LEAST_RISE = 0.85, 0.2


class TextJoiner:
    def __init__(self, sheet: Sheet) -> None:
        self._mirrored = sheet.mirrored
        self._text = " ".join([word.text for word in sheet.words]).lower()
        self._has_right_to_left = not self._text.isascii() and bool(RIGHT_TO_LEFT.search(self._text))
        self._has_strikes = True in [word.struck for word in sheet.words]
        self._whole_words: set[str] | None = None

    def line(self, line: Line) -> str:
        return self._joined(line).replace(SOFT_HYPHEN, "-")

    def lines(self, lines: Iterable[Line]) -> str:
        """One run of text, with words that were broken over lines made whole."""
        pieces: list[str] = []
        for text in map(self._joined, lines):
            if pieces and self._has_strikes and pieces[-1].endswith(STRIKE) and text.startswith(STRIKE):
                pieces[-1], text = pieces[-1].removesuffix(STRIKE), text.removeprefix(STRIKE)
            if pieces and text:
                pieces[-1] = self._ended(pieces[-1], text)
            pieces.append(text)
        return "".join(pieces).replace(SOFT_HYPHEN, "-")

    def _joined(self, line: Line) -> str:
        words = _in_logical_order(line.words, self._mirrored) if self._has_right_to_left else line.words
        least_gap = _least_word_gap(words)
        pieces = ["•" if _starts_with_a_symbol(words) else _raised(words[0], line, None)]
        for before, word in pairwise(words):
            is_plain = word.style is line.style and word.text.isascii()  # most are, and need no closer look
            if is_plain and before.spaced and word.x0 - before.x1 > least_gap * line.size:
                pieces += (" ", word.text)
            else:
                space = _space(before, word, least_gap)
                pieces += (space, _raised(word, line, None if space else before))
        if self._has_strikes:
            _mark_strikes(pieces, words)
        text = "".join(pieces).replace(LINE_END_HYPHEN, "-")
        if FRACTION_SLASH in text:
            text = _with_numerators_lowered(text)
        return text[:-1].replace(SOFT_HYPHEN, "") + text[-1]

    def _ended(self, text: str, following: str) -> str:
        """A line's text, with whatever must stand between it and the next."""
        if CJK.match(text[-1]) and CJK.match(following[0]):
            return text
        touches_a_word = bool(text[-2:-1].strip())
        if touches_a_word and text[-1] in "-‐" + SOFT_HYPHEN:
            return self._unhyphenated(text, following)
        if touches_a_word and text[-1] in "/—":
            return text
        return text + " "

    def _unhyphenated(self, text: str, following: str) -> str:
        word, hyphen = text[:-1].rpartition(" ")[2], text[-1]
        # Matched backwards, since a search for a word's last letters tries every start.
        last_letters, rest = LETTERS.match(word[::-1]), LETTERS.match(following)
        if not (last_letters and rest):
            return text
        start = last_letters[0][::-1]
        prefix = word.removesuffix(start)
        if hyphen == SOFT_HYPHEN:
            return text[:-1]
        if _is_suspended(following):
            return text + " "
        return text if _is_in_an_address(prefix) or self._is_compound(start, rest[0]) else text[:-1]

    def _is_compound(self, start: str, end: str) -> bool:
        if end[0].isupper() != start.isupper():
            return True
        if self._whole_words is None:
            self._whole_words = set(LETTERS.findall(BROKEN_WORD.sub("", self._text)))
        start, end = start.lower(), end.lower()
        if start + end in self._whole_words:
            return False
        both_are_words = min(len(start), len(end)) >= SHORTEST_TELLING_WORD and {start, end} <= self._whole_words
        return f"{start}-{end}" in self._text or both_are_words or start in COMPOUND_STARTS or end in COMPOUND_ENDS


def _mark_strikes(pieces: list[str], words: list[Word]) -> None:
    """`pieces` has each word's text, and between each two their space."""
    for is_struck, group in groupby(range(len(words)), lambda index: words[index].struck):
        if is_struck:
            indices = list(group)
            pieces[2 * indices[0]] = STRIKE + pieces[2 * indices[0]]
            pieces[2 * indices[-1]] += STRIKE


def _starts_with_a_symbol(words: list[Word]) -> bool:
    """A picture from a symbol font that leads a line is a bullet."""
    return len(words) > 1 and bool(SYMBOL.fullmatch(words[0].text))


def _is_suspended(following: str) -> bool:
    """As in "pre- and post-war"."""
    first, space, _ = following.partition(" ")
    return bool(space) and first in SUSPENDED_BEFORE


def _is_in_an_address(prefix: str) -> bool:
    return "/" in prefix or prefix.endswith("-")


def _with_numerators_lowered(text: str) -> str:
    """1¹⁄2 becomes 1 1⁄2."""

    def lowered(match: re.Match[str]) -> str:
        whole, numerator = match[1], unicodedata.normalize("NFKC", match[2])
        return f"{whole} {numerator}" if whole else numerator

    return NUMERATOR.sub(lowered, text)


def _is_raised(word: Word, line: Line) -> bool:
    return word.style.size < LARGEST_RAISED * line.size and word.baseline < line.baseline - LEAST_RISE * line.size


def _raised(word: Word, line: Line, touched: Word | None) -> str:
    """So that 10² does not read as 102, nor 2^p as 2p."""
    if not _is_raised(word, line):
        return word.text
    if RAISABLE.fullmatch(word.text):
        return word.text.translate(SUPERSCRIPTS)
    if touched and _is_exponent(word, touched) and not _is_raised(touched, line):
        return "^" + word.text
    return word.text


def _is_exponent(word: Word, base: Word) -> bool:
    return base.text[-1] in "0123456789)" and word.text[0].isalpha() and word.text not in ORDINAL_ENDINGS


def _least_word_gap(words: list[Word]) -> float:
    """In font sizes. In a l e t t e r - s p a c e d line it is wider than the gaps that part the letters."""
    if len(words) <= LEAST_SPACED_LETTERS or len(words[1].text) > 2:
        return LEAST_WORD_GAP
    gaps = sorted(
        (word.x0 - before.x1) / word.style.size
        for before, word in pairwise(words)
        if len(before.text) == 1 and before.text.isalpha() and word.style == before.style and not before.spaced
    )
    if not _is_letter_spaced(gaps, len(words)):
        return LEAST_WORD_GAP
    return max(gaps[len(gaps) // 2], 0) + LEAST_WORD_GAP


def _is_letter_spaced(gaps: list[float], words: int) -> bool:
    return len(gaps) >= max(LEAST_SPACED_LETTERS, LEAST_SPACED_SHARE * words) and gaps[0] < WIDEST_LETTER_SPACING


def _space(before: Word, word: Word, least_gap: float = LEAST_WORD_GAP) -> str:
    return " " if _stand_apart(before, word, least_gap) else ""


def _stand_apart(before: Word, word: Word, least_gap: float) -> bool:
    if word.attached and word.order == before.order + 1:
        return False
    gap = max(word.x0 - before.x1, before.x0 - word.x1) / max(before.style.size, word.style.size)
    if not word.text.isascii() and CJK.match(before.text[-1]) and CJK.match(word.text[0]):
        return gap > (CJK_GAP_AFTER_SPACE if before.spaced else CJK_GAP)
    if gap > least_gap or word.askew or BULLET.fullmatch(before.text):
        return True
    return before.spaced and word.order == before.order + 1 and not RIGHT_TO_LEFT.search(before.text + word.text)


def _in_logical_order(words: list[Word], mirrored: bool) -> list[Word]:
    """The file's text is in that order already. Only stretches that are drawn apart go by their place."""
    if not mirrored and not any(RIGHT_TO_LEFT.search(word.text) for word in words):
        return words
    drawn = enumerate(sorted(words, key=lambda word: word.order))
    stretches = [[word for _, word in group] for _, group in groupby(drawn, lambda pair: pair[1].order - pair[0])]
    stretches.sort(key=lambda stretch: min(word.x0 for word in stretch))
    return [word for stretch in stretches for word in stretch]
