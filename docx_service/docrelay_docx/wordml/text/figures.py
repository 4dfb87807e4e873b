"""Raised and lowered figures. Word stores 10⁶ as 106 with a property on the 6, and we read it as it looks."""

import re
from collections.abc import Iterator

from docrelay_runtime.search.folding import (
    LOWERED_FIGURES,
    PLAIN_FIGURES,
    RAISED_DIGITS,
    RAISED_FIGURES,
    flatten_figures,
)

# By their values of w:vertAlign.
SCRIPTS = {"superscript": RAISED_FIGURES, "subscript": LOWERED_FIGURES}
FIGURES = re.compile(f"(?P<superscript>[{RAISED_FIGURES}]+)|(?P<subscript>[{LOWERED_FIGURES}]+)")
DIGITS = {
    script: str.maketrans(PLAIN_FIGURES[: len(RAISED_DIGITS)], figures[: len(RAISED_DIGITS)])
    for script, figures in SCRIPTS.items()
}
MINUS_SIGNS = str.maketrans("−–", "--")
DIGITS_AND_SIGNS = {script: str.maketrans(PLAIN_FIGURES, figures) for script, figures in SCRIPTS.items()}


def spelled(text: str, script: str) -> str:
    """Letters stay as they are, as in "1st". So do the signs among them, which are punctuation."""
    if any(map(str.isalpha, text)):
        return text.translate(DIGITS[script])
    return text.translate(MINUS_SIGNS).translate(DIGITS_AND_SIGNS[script])


def stored(figures: str) -> str:
    """What a raised or lowered run holds to show these."""
    return flatten_figures(figures).replace("-", "−")


def stretches(text: str) -> Iterator[tuple[str, str]]:
    """The text cut at the edges of its figures, each part with its script, or "" if it lies on the line."""
    done = 0
    for found in FIGURES.finditer(text):
        if found.start() > done:
            yield text[done : found.start()], ""
        yield found[0], found.lastgroup or ""
        done = found.end()
    if done < len(text):
        yield text[done:], ""
