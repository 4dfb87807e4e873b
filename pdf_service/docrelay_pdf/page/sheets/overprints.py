"""Text that is printed twice in one place is read once."""

import math
from bisect import bisect
from collections import defaultdict

from docrelay_pdf.geometry import x_overlap
from docrelay_pdf.page.model import Word

# In points.
SAME_PLACE, TOUCHING, SLACK = 0.5, 0.1, 1
BAND_POINTS = 32
MOST_SHIFT = 0.15  # of a second printing, in font sizes
LEAST_SHARED_WIDTH = 0.6
MOST_STRETCHES_COMPARED = 40


def without_overprints(words: list[Word]) -> list[Word]:
    return _once_each(_without_fragments(words)) if _may_overlap(words) else words


def _may_overlap(words: list[Word]) -> bool:
    """Most pages draw each line once, from left to right, and need no closer look."""
    stretches: list[list[float]] = []  # top, left and right
    top = right = math.inf
    for word in words:
        if word.top == top and word.x0 > right - SAME_PLACE and word.x1 - word.x0 > SLACK:
            right = stretches[-1][2] = word.x1
        else:
            top, right = word.top, word.x1
            stretches.append([top, word.x0, right])
    stretches.sort()
    reach = max(SAME_PLACE, MOST_SHIFT * max([word.style.size for word in words], default=0))
    for index, (top, left, right) in enumerate(stretches):
        level = stretches[index + 1 : bisect(stretches, [top + reach, math.inf])]
        if len(level) > MOST_STRETCHES_COMPARED:
            return True
        if any(left < end - TOUCHING and start < right - TOUCHING for _, start, end in level):
            return True
    return False


def _without_fragments(words: list[Word]) -> list[Word]:
    """Printer drivers that work in bands draw the tops of some letters again."""
    fragments, whole = set(), None
    for word in sorted(words, key=lambda word: (round(word.top), word.x0)):
        if whole and _starts_inside(word, whole):
            part, word = sorted((word, whole), key=lambda word: len(word.text))
            if _is_part_of(part, word):
                fragments.add(part)
        whole = word
    return [word for word in words if word not in fragments]


def _starts_inside(word: Word, other: Word) -> bool:
    return word.x0 < other.x1 - SLACK and word.style == other.style and abs(word.top - other.top) < SAME_PLACE


def _is_part_of(part: Word, word: Word) -> bool:
    lies_inside = word.x0 - SLACK < part.x0 and part.x1 < word.x1 + SLACK
    return lies_inside and part.text != word.text and part.text in word.text


def _once_each(words: list[Word]) -> list[Word]:
    """Text printed twice in almost the same place is one bold word, unless one printing is a pale halo."""
    seen: dict[tuple[str, float], list[Word]] = defaultdict(list)
    kept: list[Word] = []
    for word in words:
        reach = MOST_SHIFT * word.style.size
        upper, lower = (word.top - reach) // BAND_POINTS, (word.top + reach) // BAND_POINTS
        nearby = seen.get((word.text, upper), [])
        if lower != upper:
            nearby = nearby + seen.get((word.text, lower), [])
        for first in nearby:
            if _is_reprint(word, first):
                first.style = first.style._replace(bold=first.style.bold or first.ink is word.ink)
                break
        else:
            seen[word.text, word.top // BAND_POINTS].append(word)
            kept.append(word)
    return kept


def _is_reprint(word: Word, first: Word) -> bool:
    shift = max(abs(first.x0 - word.x0), abs(first.top - word.top))
    return shift <= MOST_SHIFT * word.style.size and x_overlap(first, word) > LEAST_SHARED_WIDTH * (word.x1 - word.x0)
