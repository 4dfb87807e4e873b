"""Estimates the room that text takes. The reader's fonts are not at hand, so it errs on the wide side."""

import re
import unicodedata
from functools import lru_cache

from docrelay_docx.building.scripts import UNSPACED
from docrelay_docx.wordml.fonts import Font

# Widths in ems, of a plain sans-serif typeface.
LETTERS_BY_WIDTH = {0.24: "ijl'|", 0.28: " \u00a0\u202f.,:;!/ftI[]", 0.34: "r-()", 0.5: "cksvxyz", 0.9: "mMW%@"}
LETTER_EMS = {letter: ems for ems, letters in LETTERS_BY_WIDTH.items() for letter in letters}
USUAL_EMS, CAPITAL_EMS, FIXED_PITCH_EMS, FULL_EMS = 0.56, 0.72, 0.61, 1.0
# Typefaces that are no wider than that, and that every viewer has or replaces with one of the same widths.
KNOWN_TYPEFACES = re.compile(r"(arial|calibri|carlito|helvetica|times|liberation \w+)( new roman| narrow)?|", re.I)
KNOWN_TYPEFACE_FACTOR, OTHER_TYPEFACE_FACTOR, BOLD_FACTOR = 1.03, 1.2, 1.1
# A line may end at a space, or after a hyphen between letters. A date or a range of numbers is one word.
WORD_BREAK = re.compile(r"[ \t\n\u200b\u3000]+|(?<=[^\W\d][-–—])(?=[^\W\d])")
# Chinese and Japanese break anywhere, but a column should hold two of their characters.
UNSPACED_STAND_IN = " mm "
# An address, a key or a line to write on may break after this many letters: it must not starve the other columns.
LEAST_OF_AN_ADDRESS = 18
ADDRESS = re.compile(r"://|www\.|\w@\w|.{31}")


def longest_word_ems(text: str, font: Font) -> float:
    words = set(WORD_BREAK.split(UNSPACED.sub(UNSPACED_STAND_IN, text)))
    return max(_word_ems(word, font) for word in words)


def longest_line_ems(text: str, font: Font) -> float:
    return max(_ems(line, font) for line in text.split("\n"))


@lru_cache(maxsize=4096)
def _word_ems(word: str, font: Font) -> float:
    word = word.strip("_\u00a0")
    return _ems(word[:LEAST_OF_AN_ADDRESS] if ADDRESS.search(word) else word, font)


def _ems(text: str, font: Font) -> float:
    if font.is_fixed_pitch:
        return len(text) * FIXED_PITCH_EMS
    ems = sum(map(_letter_ems, text.upper() if font.is_capitals else text))
    ems *= KNOWN_TYPEFACE_FACTOR if KNOWN_TYPEFACES.fullmatch(font.name) else OTHER_TYPEFACE_FACTOR
    return ems * BOLD_FACTOR if font.is_bold else ems


@lru_cache(maxsize=4096)
def _letter_ems(letter: str) -> float:
    if letter in LETTER_EMS:
        return LETTER_EMS[letter]
    if unicodedata.combining(letter):
        return 0
    if unicodedata.east_asian_width(letter) in "WF":
        return FULL_EMS
    return CAPITAL_EMS if letter.isupper() or letter == "w" else USUAL_EMS
