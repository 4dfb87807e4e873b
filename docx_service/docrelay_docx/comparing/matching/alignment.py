"""Says which old blocks became which new ones: first those that are the same, then those that are alike."""

from collections import Counter, defaultdict
from collections.abc import Container, Iterator, Sequence
from itertools import pairwise, product, takewhile
from typing import NamedTuple

from docrelay_docx.comparing.matching.sequences import Candidate, best_chain, common, common_length
from docrelay_docx.comparing.model import Block
from docrelay_docx.wordml.elements import W

# A shorter block, such as an empty line or "Reserved", may be the same by chance, so it cannot fix the alignment.
LEAST_ANCHOR_WORDS = 5
# Two blocks are versions of one if they share this much of their words, or this much of the shorter one's.
LEAST_SHARE = 0.3
LEAST_SHARE_OF_SHORTER = 0.6
LEAST_SHARED_WORDS = 3
# Beside the words that a pair shares, which are what it is worth.
SAME_CONTENT_WORTH = 0.5
SAME_FORMATTING_WORTH = 0.25
# In a long stretch of changes, a block is tried against this many on either side of its place, and those that share
# a rare phrase with it.
REACH = 20
PHRASE_WORDS = 3


class Group(NamedTuple):
    """One block that went or came, a pair, or a paragraph with those that it was split into or joined from."""

    old: list[Block]
    new: list[Block]


def align(old: Sequence[Block], new: Sequence[Block], movable: Container[str]) -> list[Group]:
    """`movable` has the texts that both files have. Such a paragraph is not taken for a rewrite of another."""
    if len(old) == len(new) and all(before.key == after.key for before, after in zip(old, new, strict=True)):
        return [Group([before], [after]) for before, after in zip(old, new, strict=True)]
    pairs = []
    for (i, j), (next_i, next_j) in pairwise([(-1, -1), *_anchors(old, new), (len(old), len(new))]):
        alike = _alike(old[i + 1 : next_i], new[j + 1 : next_j])
        pairs += [*((i + 1 + a, j + 1 + b) for a, b in alike), (next_i, next_j)]
    groups: list[Group] = []
    for (i, j), (next_i, next_j) in pairwise([(-1, -1), *pairs]):
        gone, come = list(old[i + 1 : next_i]), list(new[j + 1 : next_j])
        following = Group(list(old[next_i : next_i + 1]), list(new[next_j : next_j + 1]))
        if groups:
            _take_in_parts(groups[-1], gone, come, at_end=True)
        if following.old:
            _take_in_parts(following, gone, come, at_end=False)
        groups += [*_leftovers(gone, come, movable), following]
    return groups[:-1]


def _anchors(old: Sequence[Block], new: Sequence[Block]) -> list[tuple[int, int]]:
    """Where one of several twins was changed, only what lies around them can tell which."""
    old_counts, new_counts = (Counter(block.key for block in side) for side in (old, new))
    shared = {key for key, count in old_counts.items() if new_counts[key] == count}
    telling = {block.key for block in old if block.key in shared and len(block.words) >= LEAST_ANCHOR_WORDS}
    before, after = ([n for n, block in enumerate(side) if block.key in telling] for side in (old, new))
    found = common([old[n].key for n in before], [new[n].key for n in after])
    return [(before[a], after[b]) for a, b in found]


def _alike(old: Sequence[Block], new: Sequence[Block]) -> list[tuple[int, int]]:
    same = sum(1 for _ in takewhile(bool, map(Block.is_same, old, new)))  # a shared start needs no search
    old, new = old[same:], new[same:]
    rated = (Candidate(i, j, _worth(old[i], new[j])) for i, j in _worth_trying(old, new))
    chain = best_chain((candidate for candidate in rated if candidate.worth), len(new))
    return [*((n, n) for n in range(same)), *((same + i, same + j) for i, j in chain)]


def _worth_trying(old: Sequence[Block], new: Sequence[Block]) -> set[tuple[int, int]]:
    if min(len(old), len(new)) <= 2 * REACH:
        return set(product(range(len(old)), range(len(new))))
    pairs: set[tuple[int, int]] = set()
    for i in range(len(old)):
        place = i * len(new) // len(old)
        pairs.update((i, j) for j in range(max(0, place - REACH), min(len(new), place + REACH + 1)))
    return pairs | set(common([block.key for block in old], [block.key for block in new])) | sharing_a_phrase(old, new)


def sharing_a_phrase(old: Sequence[Block], new: Sequence[Block]) -> set[tuple[int, int]]:
    """The positions of those that share a phrase which stands as often on both sides."""
    guides: set[tuple[int, int]] = set()
    before, after = _places_of_phrases(old), _places_of_phrases(new)
    for phrase in before.keys() & after.keys():
        if len(before[phrase]) == len(after[phrase]):
            guides.update(zip(before[phrase], after[phrase], strict=True))
    return guides


def _places_of_phrases(blocks: Sequence[Block]) -> dict[tuple[str, ...], list[int]]:
    places = defaultdict(list)
    for position, block in enumerate(blocks):
        for phrase in set(zip(*(block.words[start:] for start in range(PHRASE_WORDS)), strict=False)):
            places[phrase].append(position)
    return places


def _worth(old: Block, new: Block) -> float:
    """0 for two that are not versions of one block."""
    if old.kin != new.kin:
        return 0
    if old.key == new.key:
        return len(old.words) + SAME_CONTENT_WORTH + SAME_FORMATTING_WORTH * (old.exact == new.exact)
    shared, sizes = common_length(old.words, new.words), (len(old.words), len(new.words))
    is_contained = shared >= LEAST_SHARED_WORDS and shared >= LEAST_SHARE_OF_SHORTER * min(sizes)
    if not is_contained and 2 * shared < LEAST_SHARE * sum(sizes):
        return 0
    return shared + SAME_FORMATTING_WORTH * shared / max(*sizes, 1)


def _take_in_parts(group: Group, gone: list[Block], come: list[Block], at_end: bool) -> None:
    """Adds to a pair of paragraphs the neighbours that were split off it, or joined to it."""
    for parts, whole, spare in ((group.old, group.new, gone), (group.new, group.old, come)):
        while spare and len(whole) == 1:
            part = spare[0 if at_end else -1]
            grown = [*parts, part] if at_end else [part, *parts]
            if not all(block.is_paragraph and block.section is None for block in (*grown, *whole)):
                break
            gain = _shared(grown, whole[0]) - _shared(parts, whole[0])
            if not gain or gain < LEAST_SHARE_OF_SHORTER * len(part.words):
                break
            parts[:] = grown
            spare.remove(part)


def _shared(parts: list[Block], whole: Block) -> int:
    return common_length([word for part in parts for word in part.words], whole.words)


def _leftovers(gone: list[Block], come: list[Block], movable: Container[str]) -> Iterator[Group]:
    """Blocks that have nothing in common are still a pair if each stands in the other's place."""
    if gone and gone[0].element.tag == W.tc:
        count = min(len(gone), len(come))
    else:
        in_step = len(gone) == len(come) and all(_can_replace(*pair, movable) for pair in zip(gone, come, strict=True))
        count = len(gone) if in_step else 0
    yield from (Group([before], [after]) for before, after in zip(gone[:count], come[:count], strict=True))
    yield from (Group([block], []) for block in gone[count:])
    yield from (Group([], [block]) for block in come[count:])


def _can_replace(old: Block, new: Block, movable: Container[str]) -> bool:
    if old.kin != new.kin:
        return False
    if old.is_paragraph:
        return old.text not in movable and new.text not in movable
    if old.element.tag == W.tbl:
        return _can_replace(old.children[0], new.children[0], movable)
    return old.element.tag != W.tr or len(old.children) == len(new.children)
