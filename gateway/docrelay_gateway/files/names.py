"""File names as people type them: accents stored either way, and slips."""

import difflib
import heapq
import unicodedata
from collections.abc import Iterable

LEAST_LIKENESS = 0.7
MOST_COMPARED = 30


def composed(name: str) -> str:
    """macOS often stores é as e and an accent, while keyboards give one character."""
    return unicodedata.normalize("NFC", name)


def folded(name: str) -> str:
    return composed(name.casefold())


def nearest(name: str, others: Iterable[str]) -> list[str]:
    """A close comparison is slow, so only the names that share most pairs of letters with `name` get one."""
    wanted = folded(name)
    pairs = {wanted[start : start + 2] for start in range(len(wanted) - 1)}
    spellings = {folded(other): other for other in others if other.isprintable()}

    def likeness(other: str) -> float:
        return sum(map(other.__contains__, pairs)) / (len(wanted) + len(other))

    likely = heapq.nlargest(MOST_COMPARED, spellings, key=likeness)
    return [spellings[match] for match in difflib.get_close_matches(wanted, likely, cutoff=LEAST_LIKENESS)]
