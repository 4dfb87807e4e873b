"""Picks the words that may be part of a label or a value, and spells them plainly."""

import re
import unicodedata
from dataclasses import replace
from functools import cache

from docrelay_pdf.engines.strings import LINE_END_HYPHEN, UNDECODED
from docrelay_pdf.page.model import Word

ICON_FONT = re.compile("awesome|icon|marvosym|dingbat|wingding", re.I)  # their glyphs pose as letters
DASHES = {LINE_END_HYPHEN, "\xad", "\u2010", "\u2011", "\u2212"}
VARIANTS = re.compile("[\u2f00-\u2fdf\uffe0-\uffe6]")  # Kangxi radicals and wide currency signs
WHOLE_PART = re.compile(r"\D{0,4}\d+(?:[.,']\d{3})*[.,]?")
CENTS = re.compile(r"\d\d[€$£]?")
YEAR = re.compile(r"(?:19|20)\d\d")
# In font sizes.
SMALL = 0.85
LEAST_RISE = 0.1
MOST_GAP = 0.35


def plain_words(words: list[Word]) -> list[Word]:
    spelt = (word if word.text.isascii() else _plainly_spelt(word) for word in words if not _is_icon(word.style.font))
    return _with_raised_cents([word for word in spelt if word.text.strip(UNDECODED)])  # alone, that is an icon


def _with_raised_cents(words: list[Word]) -> list[Word]:
    """A price tag prints 149.95 as a large 149 and a small, raised 95."""
    joined: list[Word] = []
    for word in words:
        if joined and _are_cents_of(joined[-1], word):
            whole = joined.pop()
            mark = "" if whole.text[-1] in ".," else "," if "." in whole.text else "."
            starts = [*whole.edges[:-1], *[whole.x1] * len(mark), *word.edges[:-1]]
            joined.append(replace(whole, text=whole.text + mark + word.text, x1=word.x1, starts=starts))
        else:
            joined.append(word)
    return joined


def _are_cents_of(whole: Word, cents: Word) -> bool:
    """A year or a sum that has its cents may be followed by a footnote's number."""
    if not CENTS.fullmatch(cents.text) or not WHOLE_PART.fullmatch(whole.text) or YEAR.fullmatch(whole.text):
        return False
    is_raised = LEAST_RISE * whole.size < whole.baseline - cents.baseline < whole.size
    return is_raised and cents.size < SMALL * whole.size and abs(cents.x0 - whole.x1) < MOST_GAP * whole.size


@cache
def _is_icon(font: str) -> bool:
    return bool(ICON_FONT.search(font))


def _plainly_spelt(word: Word) -> Word:
    letters = [_plain(character) for character in word.text]
    starts = [start for start, letter in zip(word.edges, letters, strict=False) if letter]
    return replace(word, text=unicodedata.normalize("NFC", "".join(letters)), starts=starts)


@cache
def _plain(character: str) -> str:
    """Zero-width characters become nothing, and variant forms their letters."""
    if character in DASHES:
        return "-"
    category = unicodedata.category(character)
    if category == "Cf":
        return ""
    if category in ("Co", "Cn"):
        return UNDECODED
    return unicodedata.normalize("NFKC", character) if VARIANTS.match(character) else character
