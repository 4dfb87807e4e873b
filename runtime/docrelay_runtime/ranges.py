"""Page numbers, written and read the short way."""

import re
from collections.abc import Iterable

from docrelay.errors import invalid

RANGE = re.compile(r"\s*(\d{1,9})\s*(?:([-–])\s*(\d{1,9})?\s*)?")
MOST_PAGES_NAMED = 100_000


def as_ranges(numbers: Iterable[int]) -> str:
    """1, 2, 3, 7 becomes "1-3, 7"."""
    runs: list[list[int]] = []
    for number in numbers:
        if runs and number == runs[-1][-1] + 1:
            runs[-1].append(number)
        else:
            runs.append([number])
    return ", ".join(f"{run[0]}-{run[-1]}" if len(run) > 1 else str(run[0]) for run in runs)


def from_ranges(text: str, page_count: int) -> list[int]:
    """In the order given. "3-1" counts down, and "7-" runs to the end."""
    numbers: list[int] = []
    for part in text.split(","):
        found = RANGE.fullmatch(part)
        if not found:
            raise invalid('pages must be numbers and ranges, such as "1-3,7" or "5-".', argument="pages")
        first = int(found[1])
        last = int(found[3] or page_count) if found[2] else first
        require_page(first, page_count)
        require_page(last, page_count)
        step = 1 if first <= last else -1
        numbers += range(first, last + step, step)
        if len(numbers) > MOST_PAGES_NAMED:
            raise invalid(f"pages names more than {MOST_PAGES_NAMED} pages.", argument="pages")
    return numbers


def require_page(number: int, page_count: int) -> None:
    if not 1 <= number <= page_count:
        raise invalid(f"There is no page {number}: pages run from 1 to {page_count}.", page_count=page_count)
