"""Tells text that reads as words from what a font yields that names the wrong letters, or none."""

import re
from collections import defaultdict

from docrelay_pdf.engines.model import Run
from docrelay_pdf.engines.strings import UNDECODED, letter_count

# What a font with no Unicode map yields: control codes, private-use characters and replacement marks.
NO_LETTER = re.compile("[\x00\x01\x03-\x08\x0e-\x1f\x7f-\x9f\ue000-\uf8ff\ufffd]")
MOST_UNDECODED_SHARE = 0.3
ODD_SYMBOL = re.compile(r"""[!"#$%&'*+;<=>?@]""")
SENSIBLE = re.compile(r"[a-z]{3}|^[-+<>=$(]*[\d.,]+[%*)]*$")
# The start of a page is enough to show that it has few odd symbols.
SAMPLED_CHARACTERS, SAMPLED_LETTERS, LEAST_ODD_SHARE = 500, 400, 0.1

# Signs that some font on a page may be garbled. Each is rare in sound text.
UNDECODED_WORD = re.compile(3 * f"[{UNDECODED}\ue000-\uf8ff]")  # a pattern that opens with a repeat is slow to find
MIXED_SYMBOLS = re.compile(rf"({ODD_SYMBOL.pattern})[^\s\da-z]{{0,2}}(?!\1)[!#&'*+;<=>?@]\S{{0,3}}{ODD_SYMBOL.pattern}")
VOWELLESS = re.compile(" [b-df-hj-np-tv-xz]{4,}(?!\\S)")
PLAIN_WORD = re.compile(" [a-z]{4,}(?!\\S)")
LEAST_VOWELLESS_WORDS, LEAST_VOWELLESS_SHARE = 5, 0.25
LEAST_LETTERS_IN_A_FONT = 20


def is_garbled(text: str) -> bool:
    letters = letter_count(text)
    return len(NO_LETTER.findall(text)) > MOST_UNDECODED_SHARE * letters or _is_symbol_soup(text, letters)


def _is_symbol_soup(text: str, letters: int) -> bool:
    """Some fonts number their glyphs from "!" upwards, and claim that those numbers are the letters."""
    if len(ODD_SYMBOL.findall(text, 0, SAMPLED_CHARACTERS)) < LEAST_ODD_SHARE * min(letters, SAMPLED_LETTERS):
        return False
    soup = (word for word in text.split() if len(set(ODD_SYMBOL.findall(word))) > 1 and not SENSIBLE.search(word))
    return 2 * sum(map(len, soup)) > letters


def may_have_a_garbled_font(text: str) -> bool:
    """A look at the text alone, which clears most pages."""
    if MIXED_SYMBOLS.search(text) or (not text.isascii() and UNDECODED_WORD.search(text)):
        return True
    return len(VOWELLESS.findall(text)) >= LEAST_VOWELLESS_WORDS


def garbled_runs(runs: list[Run]) -> list[Run]:
    """All that is set in a font whose words make no sense, since its digits are as wrong as its letters."""
    by_font = defaultdict(list)
    for run in runs:
        by_font[run.state.font].append(run)
    return [run for alike in by_font.values() if _is_a_garbled_font(alike) for run in alike]


def _is_a_garbled_font(runs: list[Run]) -> bool:
    """Fonts for symbols and formulas name no letters either, but they spell no words."""
    text = " " + " ".join(run.text for run in runs)
    if len(text) - len(runs) < LEAST_LETTERS_IN_A_FONT:
        return False
    if NO_LETTER.search(text) and not UNDECODED_WORD.search(text):
        return False
    return is_garbled(text) or _lacks_vowels(text)


def _lacks_vowels(text: str) -> bool:
    """A map that is off by a few places gives other letters."""
    vowelless, words = set(VOWELLESS.findall(text)), set(PLAIN_WORD.findall(text))
    return len(vowelless) >= max(LEAST_VOWELLESS_WORDS, LEAST_VOWELLESS_SHARE * len(words))
