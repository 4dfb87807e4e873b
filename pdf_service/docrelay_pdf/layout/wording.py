"""Spells lines out: spaces, superscripts, right-to-left order, and hyphens at line ends."""

import re
import unicodedata
from collections.abc import Iterable
from itertools import groupby, pairwise

from docrelay_pdf.characters import LINE_END_HYPHEN
from docrelay_pdf.layout.model import Line, Sheet, Word
from docrelay_pdf.layout.scripts import BULLET, CJK, RIGHT_TO_LEFT

SOFT_HYPHEN = "\xad"
SUPERSCRIPTS = str.maketrans("0123456789-−+", "⁰¹²³⁴⁵⁶⁷⁸⁹⁻⁻⁺")
RAISABLE = re.compile(r"[-−+]?\d+(,\d+)*,?", re.ASCII)
BROKEN_WORD = re.compile(rf"(\S*?)([^\W\d_]*)([-‐{SOFT_HYPHEN}])$")
LETTERS = re.compile(r"[^\W\d_]+")
# These seldom end a syllable without ending a part of a compound.
COMPOUND_STARTS = {"self", "well", "non", "cross", "half", "anti", "high", "low", "long", "short", "third", "two"}
COMPOUND_ENDS = {"based", "related", "specific", "term", "level", "scale", "up", "free", "like", "known", "to", "of"}
ORDINAL_ENDINGS = {"st", "nd", "rd", "th", "e", "er", "re", "ème", "o"}
SYMBOL = re.compile("[\ue000-\uf8ff]")
LEAST_WORD_GAP = 0.12
FRACTION_SLASH = "⁄"
NUMERATOR = re.compile(f"([0-9]?)([¹²³⁰⁴-⁹]+)(?={FRACTION_SLASH})")
SUSPENDED_BEFORE = {"and", "or", "und", "oder"}


class Speller:
    def __init__(self, sheet: Sheet) -> None:
        self._mirrored = sheet.mirrored
        self._text = " ".join([word.text for word in sheet.words]).lower()
        self._has_right_to_left = not self._text.isascii() and bool(RIGHT_TO_LEFT.search(self._text))
        self._whole_words: set[str] | None = None

    def line(self, line: Line) -> str:
        return self._spelled(line).replace(SOFT_HYPHEN, "-")

    def lines(self, lines: Iterable[Line]) -> str:
        """One run of text, with words that were broken over lines made whole."""
        pieces: list[str] = []
        for text in map(self._spelled, lines):
            if pieces:
                pieces[-1] = self._ended(pieces[-1], text)
            pieces.append(text)
        return "".join(pieces).replace(SOFT_HYPHEN, "-")

    def _spelled(self, line: Line) -> str:
        words = _in_logical_order(line.words, self._mirrored) if self._has_right_to_left else line.words
        least_gap = _least_word_gap(words)
        pieces = ["•" if len(words) > 1 and SYMBOL.fullmatch(words[0].text) else _raised(words[0], line, None)]
        for before, word in pairwise(words):
            if (
                before.spaced
                and word.style is line.style
                and word.x0 - before.x1 > least_gap * line.size
                and word.text.isascii()
            ):
                pieces += (" ", word.text)
            else:
                space = _space(before, word, least_gap)
                pieces += (space, _raised(word, line, None if space else before))
        text = "".join(pieces).replace(LINE_END_HYPHEN, "-")
        if FRACTION_SLASH in text:
            text = NUMERATOR.sub(
                lambda digits: digits[1] + " " * bool(digits[1]) + unicodedata.normalize("NFKC", digits[2]), text
            )
        return text[:-1].replace(SOFT_HYPHEN, "") + text[-1]

    def _ended(self, text: str, following: str) -> str:
        if CJK.match(text[-1]) and CJK.match(following[0]):
            return text
        if text[-1] not in "-‐" + SOFT_HYPHEN or len(text) < 2 or text[-2] == " ":
            return text if text[-1] in "/—" and text[-2:-1].strip() else text + " "
        broken, rest = BROKEN_WORD.search(text.rpartition(" ")[2]), LETTERS.match(following)
        if not (broken and broken[2] and rest):
            return text
        if broken[3] == SOFT_HYPHEN:
            return text[:-1]
        if rest[0] in SUSPENDED_BEFORE and following[rest.end() :].startswith(" "):
            return text + " "
        in_address = "/" in broken[1] or broken[1].endswith("-")
        return text if in_address or self._is_compound(broken[2], rest[0]) else text[:-1]

    def _is_compound(self, start: str, end: str) -> bool:
        if end[0].isupper() != start.isupper():
            return True
        if self._whole_words is None:
            self._whole_words = set(LETTERS.findall(re.sub(rf"\S+[-{LINE_END_HYPHEN}] \S+", "", self._text)))
        start, end = start.lower(), end.lower()
        if start + end in self._whole_words:
            return False
        both_are_words = min(len(start), len(end)) > 3 and {start, end} <= self._whole_words
        return f"{start}-{end}" in self._text or both_are_words or start in COMPOUND_STARTS or end in COMPOUND_ENDS


def _is_raised(word: Word, line: Line) -> bool:
    return word.style.size < 0.85 * line.size and word.baseline < line.baseline - 0.2 * line.size


def _raised(word: Word, line: Line, touched: Word | None) -> str:
    """So that 10² does not read as 102, nor 2^p as 2p."""
    if not _is_raised(word, line):
        return word.text
    if RAISABLE.fullmatch(word.text):
        return word.text.translate(SUPERSCRIPTS)
    is_power = touched and touched.text[-1] in "0123456789)" and not _is_raised(touched, line)
    return "^" + word.text if is_power and word.text[0].isalpha() and word.text not in ORDINAL_ENDINGS else word.text


def _least_word_gap(words: list[Word]) -> float:
    """In font sizes. In a l e t t e r - s p a c e d line it is wider than the gaps that part the letters."""
    if len(words) < 4 or len(words[1].text) > 2:
        return LEAST_WORD_GAP
    gaps = sorted(
        (word.x0 - before.x1) / word.style.size
        for before, word in pairwise(words)
        if len(before.text) == 1 and before.text.isalpha() and word.style == before.style and not before.spaced
    )
    return (
        max(LEAST_WORD_GAP, gaps[len(gaps) // 2] + LEAST_WORD_GAP)
        if len(gaps) >= max(3, 0.55 * len(words)) and gaps[0] < 0.5
        else LEAST_WORD_GAP
    )


def _space(before: Word, word: Word, least_gap: float = LEAST_WORD_GAP) -> str:
    gap = max(word.x0 - before.x1, before.x0 - word.x1) / max(before.style.size, word.style.size)
    if not word.text.isascii() and CJK.match(before.text[-1]) and CJK.match(word.text[0]):
        return " " if gap > 0.6 or (before.spaced and gap > 0.2) else ""
    said = before.spaced and word.order == before.order + 1 and not RIGHT_TO_LEFT.search(before.text + word.text)
    return " " if gap > least_gap or said or word.askew or BULLET.fullmatch(before.text) else ""


def _in_logical_order(words: list[Word], mirrored: bool) -> list[Word]:
    """Turns round each stretch that runs against the sheet. Numbers and marks inside one go with it."""
    against: list[bool | None] = [
        bool(RIGHT_TO_LEFT.search(word.text)) != mirrored if any(map(str.isalpha, word.text)) else None
        for word in words
    ]
    if mirrored and True in against and False not in against:
        return words[::-1]
    lettered = [index for index, runs_against in enumerate(against) if runs_against is not None]
    for one, other in pairwise(lettered):
        if against[one] and against[other]:
            against[one:other] = [True] * (other - one)
    if mirrored:
        for index, (one_word, next_word) in enumerate(pairwise(words)):
            parts_of_a_number = one_word.text[0] in "0123456789.,%" and next_word.text[-1] in "0123456789.,"
            if parts_of_a_number and not _space(one_word, next_word):
                against[index] = against[index + 1] = True
    ordered: list[Word] = []
    for turned, stretch in groupby(zip(against, words, strict=True), lambda pair: bool(pair[0])):
        ordered += [word for _, word in stretch][:: -1 if turned else 1]
    return ordered
