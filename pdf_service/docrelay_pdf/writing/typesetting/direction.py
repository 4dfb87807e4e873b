"""Orders a line that mixes left-to-right and right-to-left text, by Unicode's bidirectional algorithm."""

import unicodedata
from itertools import groupby
from typing import Any, NamedTuple

from bidi import algorithm

# These mark out a stretch in ways that the library does not know, and draw nothing.
WITHOUT_ISOLATES = dict.fromkeys(map(ord, "\u2066\u2067\u2068\u2069"))
CLOSING = {"(": ")", "[": "]", "{": "}"}
DIRECTIONS = {"L": "L", "R": "R", "EN": "R", "AN": "R"}  # beside a bracket, a number counts as right-to-left


class Stretch(NamedTuple):
    text: str  # in the order of reading
    is_right_to_left: bool


def starts_from_the_right(text: str) -> bool:
    return bool(algorithm.get_base_level(text))


def has_right_to_left(text: str) -> bool:
    return not text.isascii() and any(unicodedata.bidirectional(letter) in ("R", "AL") for letter in set(text))


def stretches(text: str, *, from_the_right: bool) -> list[Stretch]:
    """From left to right. The library's own result is reversed letters, which cannot be shaped."""
    text = text.translate(WITHOUT_ISOLATES)
    if not from_the_right and not has_right_to_left(text):
        return [Stretch(text, False)] if text else []
    state = algorithm.get_empty_storage()
    state["base_level"] = int(from_the_right)
    state["base_dir"] = "R" if from_the_right else "L"
    algorithm.get_embedding_levels(text, state)
    for position, letter in enumerate(state["chars"]):
        letter["position"] = position
    algorithm.explicit_embed_and_overrides(state)
    algorithm.resolve_weak_types(state)
    _resolve_brackets(state["chars"], state["base_dir"])
    algorithm.resolve_neutral_types(state, False)
    algorithm.resolve_implicit_levels(state, False)
    algorithm.reorder_resolved_levels(state, False)
    found = []
    for level, letters in groupby(state["chars"], lambda letter: letter["level"]):
        positions = [letter["position"] for letter in letters]
        # A slice keeps the joiners, which the algorithm drops.
        found.append(Stretch(text[min(positions) : max(positions) + 1], bool(level % 2)))
    return found


def _resolve_brackets(letters: list[dict[str, Any]], line_direction: str) -> None:
    """Both brackets of a pair take one direction. This is the algorithm's rule N0, which the library lacks."""
    for start, end in _bracket_pairs(letters):
        inside = _directions(letters[start:end])
        if inside:
            before = [line_direction, *_directions(letters[:start])][-1]
            letters[start]["type"] = letters[end]["type"] = line_direction if line_direction in inside else before


def _bracket_pairs(letters: list[dict[str, Any]]) -> list[tuple[int, int]]:
    pairs = []
    opened: list[int] = []
    for position, letter in enumerate(letters):
        if letter["ch"] in CLOSING:
            opened.append(position)
        elif opened and letter["ch"] == CLOSING[letters[opened[-1]]["ch"]]:
            pairs.append((opened.pop(), position))
    return sorted(pairs)


def _directions(letters: list[dict[str, Any]]) -> list[str]:
    return [DIRECTIONS[letter["type"]] for letter in letters if letter["type"] in DIRECTIONS]
