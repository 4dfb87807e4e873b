"""Mends words that their file spells otherwise than they look. Every character keeps its position."""

import re
import unicodedata
from collections.abc import Callable
from functools import cache

from docrelay_pdf.engines.strings import FILLER
from docrelay_pdf.geometry import Edges

COMBINING = dict(
    zip(
        "`´ˆ^˜~¯˘˙¨˚˝ˇ¸˛",
        "\u0300\u0301\u0302\u0302\u0303\u0303\u0304\u0306\u0307\u0308\u030a\u030b\u030c\u0327\u0328",
        strict=True,
    )
)
ACCENT = re.compile(f"[{re.escape(''.join(COMBINING))}]")
DOTTED = {"ı": "i", "ȷ": "j"}
NEAR_LETTERS, FAR_LETTERS = 3, 120
INNER_SPACE = re.compile(r" (?<=\S )(?![\s.])")
SAMPLED_SPACES, THOROUGHLY_SAMPLED_SPACES = 24, 96
NO_ROOM, WIDEST_KERNING = 0.015, 0.1  # in heights of a letter
BoxAt = Callable[[int], Edges]


def with_accents_joined(text: str, box: BoxAt) -> str:
    """TeX draws an accent as a glyph of its own, and steps back to put its letter under it."""
    accents = [found.start() for found in ACCENT.finditer(text)]
    if not accents:
        return text
    letters = list(text)
    for accent in accents:
        for base in _letters_in_reach(text, accent):
            joined = _accented(letters[base], text[accent])
            if joined and _stands_on(box(accent), box(base)):
                letters[base], letters[accent] = joined, FILLER
                _close_up(letters, accent, box)
                break
    return "".join(letters)


def _letters_in_reach(text: str, accent: int) -> list[int]:
    """An accent over a capital is drawn higher, and PDFium may give it after the rest of the line."""
    reach = NEAR_LETTERS if text[accent].isascii() else FAR_LETTERS
    ahead, back = range(accent + 1, min(accent + NEAR_LETTERS, len(text))), range(max(accent - reach, 0), accent)
    return [*ahead, *reversed(back)]


def _close_up(letters: list[str], accent: int, box: BoxAt) -> None:
    """Takes out the space that PDFium adds beside an accent in the middle of a word."""
    before = accent - 2 if letters[accent - 1] == " " else accent - 1
    after = accent + 2 if letters[accent + 1 : accent + 2] == [" "] else accent + 1
    if before >= 0 and after < len(letters) and letters[before].isalpha() and letters[after].isalpha():
        left, bottom, _, top = box(after)
        if abs(left - box(before)[2]) < WIDEST_KERNING * (top - bottom):
            letters[before + 1 : after] = FILLER * (after - before - 1)


@cache
def _accented(letter: str, accent: str) -> str | None:
    joined = unicodedata.normalize("NFC", DOTTED.get(letter, letter) + COMBINING[accent])
    return joined if len(joined) == 1 and joined.isalpha() else None


def _stands_on(accent: Edges, letter: Edges) -> bool:
    return letter[0] < (accent[0] + accent[2]) / 2 < letter[2] and accent[1] < letter[3] and letter[1] < accent[3]


def without_roomless_spaces(text: str, box: BoxAt, *, thorough: bool) -> str:
    """Some files kern with a space, or leave one where a word might break. They do so often, so a sample tells."""
    starts = range(0, len(text), len(text) // (THOROUGHLY_SAMPLED_SPACES if thorough else SAMPLED_SPACES) + 1)
    sample = {found.start() for start in starts if (found := INNER_SPACE.search(text, start))}
    if not any(_takes_no_room(space, box) for space in sample):
        return text
    return INNER_SPACE.sub(lambda space: FILLER if _takes_no_room(space.start(), box) else " ", text)


def _takes_no_room(space: int, box: BoxAt) -> bool:
    left, bottom, _, top = box(space + 1)
    slack = NO_ROOM * (top - bottom)
    if not abs(left - box(space)[0]) < slack:
        return False
    before = box(space - 1)
    return abs(left - before[2]) < slack and before[1] < top and bottom < before[3]
