"""Checks the values that blocks and styles give, and converts their units."""

import re
from collections.abc import Collection, Iterator
from contextlib import contextmanager

from docrelay.errors import DocrelayError, invalid
from docrelay_docx.wordml.measures import TWIPS_PER_CM

LONGEST_CM = 55.87  # 22 inches, Word's limit on pages and indents
COLOUR = re.compile(r"[0-9A-Fa-f]{6}")


@contextmanager
def at(step: str) -> Iterator[None]:
    """Puts a step in front of the path that an error inside names: `contents[2]`, then `.runs[0]`."""
    try:
        yield
    except DocrelayError as error:
        inner = error.details.get("argument", "")
        problem = error.message.removeprefix(f"{inner}: ") if inner else error.message
        details = error.details | {"argument": step + inner}
        raise DocrelayError(error.code, f"{step}{inner}: {problem}", details) from None


def in_range(number: float, least: float, most: float, name: str) -> float:
    if not least <= number <= most:
        raise invalid(f"{name} must be from {least:g} to {most:g}; got {number:g}.")
    return number


def one_of(word: str, allowed: Collection[str], name: str) -> str:
    if word not in allowed:
        raise invalid(f"{name} cannot be {word!r}. Allowed: {', '.join(allowed)}.", allowed=list(allowed))
    return word


def colour(text: str, name: str) -> str:
    if not COLOUR.fullmatch(text.removeprefix("#")):
        raise invalid(f"{name} must be six hex digits, RRGGBB; got {text!r}.")
    return text.removeprefix("#").upper()


def stored_colour(text: str | None) -> str | None:
    return text.upper() if text and COLOUR.fullmatch(text) else None


def to_twips(cm: float, name: str, least: float = -LONGEST_CM) -> int:
    return round(in_range(cm, least, LONGEST_CM, name) * TWIPS_PER_CM)


def to_cm(twips: int) -> float:
    """With the fewest decimals that convert back to the same twips: 2.5 rather than 2.499."""
    cm = max(-LONGEST_CM, min(LONGEST_CM, twips / TWIPS_PER_CM))
    for short in (round(cm, 1), round(cm, 2)):
        if round(short * TWIPS_PER_CM) == twips:
            return short
    return round(cm, 3)
