"""Finding what two sequences have in common, in order."""

from collections.abc import Hashable, Iterable, Sequence
from typing import NamedTuple

from rapidfuzz.distance import LCSseq, Levenshtein

# The exact method takes a bit of memory for every pair of items. Beyond this, a near one that takes next to none.
MOST_EXACT_PAIRS = 500_000_000


class Candidate(NamedTuple):
    old: int
    new: int
    worth: float


def common(old: Sequence[Hashable], new: Sequence[Hashable]) -> list[tuple[int, int]]:
    """The positions of a longest common subsequence."""
    numbers: dict[Hashable, int] = {}
    before, after = ([numbers.setdefault(item, len(numbers)) for item in side] for side in (old, new))
    method = LCSseq if len(old) * len(new) <= MOST_EXACT_PAIRS else Levenshtein
    blocks = method.editops(before, after).as_matching_blocks()
    return [(block.a + step, block.b + step) for block in blocks for step in range(block.size)]


def common_length(old: Sequence[str], new: Sequence[str]) -> int:
    return LCSseq.similarity(old, new)


def best_chain(candidates: Iterable[Candidate], new_count: int) -> list[tuple[int, int]]:
    """The pairs that rise on both sides and are worth most in all. Of equal chains, the one that pairs earliest."""
    ordered = sorted(candidates, key=lambda item: (item.old, -item.new))
    # A Fenwick tree over the new positions, of the best chain that ends at or before each: its worth and its last pair.
    # That pair's number is negated, so that the earlier one wins a tie.
    empty = (0.0, 1)
    tree = [empty] * (new_count + 1)

    def best_before(position: int) -> tuple[float, int]:
        best = empty
        while position:
            best = max(best, tree[position])
            position &= position - 1
        return best

    previous = []
    for number, item in enumerate(ordered):
        worth, last = best_before(item.new)
        previous.append(-last)
        chain, position = (worth + item.worth, -number), item.new + 1
        while position <= new_count and chain > tree[position]:
            tree[position] = chain
            position += position & -position
    found = []
    number = -best_before(new_count)[1]
    while number >= 0:
        found.append((ordered[number].old, ordered[number].new))
        number = previous[number]
    return found[::-1]
