"""Writes page numbers the short way."""

from collections.abc import Iterable
from itertools import groupby


def as_ranges(numbers: Iterable[int]) -> str:
    """1, 2, 3, 7 becomes "1-3, 7"."""
    runs = ([number for _, number in run] for _, run in groupby(enumerate(numbers), lambda pair: pair[1] - pair[0]))
    return ", ".join(f"{run[0]}-{run[-1]}" if len(run) > 1 else str(run[0]) for run in runs)
