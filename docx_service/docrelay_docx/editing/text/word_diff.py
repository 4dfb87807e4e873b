"""The smallest word-level changes that turn one text into another."""

import re
from collections.abc import Sequence
from difflib import SequenceMatcher
from itertools import accumulate, pairwise
from typing import NamedTuple

from docrelay_docx.wordml.text.content import Content, Zone, ZoneKind

UNSPACED_SCRIPTS = "\u3040-\u30ff\u3400-\u9fff\uf900-\ufaff"
LETTER = rf"(?:[^\W{UNSPACED_SCRIPTS}]|[\u0300-\u036f\u0591-\u05c7\u064b-\u065f\u0900-\u0dff])"
# A word, with the marks that hold 3.2.1, 1,000 and don't together; or any other single character.
TOKEN = re.compile(rf"{LETTER}+(?:(?:['’]|(?<=\d)[.,](?=\d)){LETTER}+)*|.", re.DOTALL)
# Below this share of common text, matches are chance ("the", "of"), and keeping them would patch the formatting.
LEAST_COMMON_SHARE = 0.4
LEAST_KEPT_ENDING_WORDS = 3
# difflib is quadratic in repeated tokens; beyond this many it may skip the commonest.
MOST_EXACT_TOKENS = 2000


class Hunk(NamedTuple):
    """old[start:end] becomes new[new_start:new_end]."""

    start: int
    end: int
    new_start: int
    new_end: int


def hunks(old: str, new: str) -> list[Hunk]:
    before, after = TOKEN.findall(old), TOKEN.findall(new)
    head = _common_start(before, after)
    tail = _common_start(before[head:][::-1], after[head:][::-1])
    starts = [0, *accumulate(map(len, before))][head:]
    new_starts = [0, *accumulate(map(len, after))][head:]
    before, after = before[head : len(before) - tail], after[head : len(after) - tail]
    matcher = SequenceMatcher(None, before, after, autojunk=len(after) > MOST_EXACT_TOKENS)
    return [
        Hunk(starts[a], starts[b], new_starts[c], new_starts[d])
        for kind, a, b, c, d in matcher.get_opcodes()
        if kind != "equal"
    ]


def joined(found: list[Hunk], content: Content, shift: int = 0) -> list[Hunk]:
    """Makes one change of neighbours that only a space divides, unless a field, link or control is near.

    `shift` is where the hunks' old text starts in the content.
    """
    result: list[Hunk] = []
    for hunk in found:
        last = result[-1] if result else None
        if last and content.text[shift + last.end : shift + hunk.start] == " ":
            pieces = content.pieces_in(shift + last.start, shift + hunk.end)
            if len({piece.zones for piece in pieces}) == 1:
                result[-1] = Hunk(last.start, hunk.end, last.new_start, hunk.new_end)
                continue
        result.append(hunk)
    return result


def rewrite(content: Content, new: str) -> list[Hunk]:
    """The changes for a whole paragraph. A field, link or equation whose text is still there is left out of them."""
    old = content.text
    zones = [
        zone for zone in content.zones if zone.kind is not ZoneKind.CONTROL and zone.whole and zone.start < zone.end
    ]

    def changes_in(stretches: list[Hunk]) -> list[Hunk]:
        found = [hunk for stretch in stretches for hunk in _rewrite_stretch(content, new, stretch)]
        for zone in zones:
            if zone.kind is not ZoneKind.LINK:
                found = _covering(found, zone)
        return [part for hunk in found for part in _around_kept_zones(hunk, zones, old, new)]

    found = changes_in([Hunk(0, len(old), 0, len(new))])
    anchors = _anchors(zones, old, new)
    if any(hunk.start < anchor.end and anchor.start < hunk.end for hunk in found for anchor in anchors):
        # One has moved in its sentence. It stays where it is, and the words move around it.
        edges = pairwise([Hunk(0, 0, 0, 0), *anchors, Hunk(len(old), len(old), len(new), len(new))])
        return changes_in([Hunk(left.end, right.start, left.new_end, right.new_start) for left, right in edges])
    return found


def _rewrite_stretch(content: Content, whole_new: str, stretch: Hunk) -> list[Hunk]:
    start, end, new_start, new_end = stretch
    old, new = content.text[start:end], whole_new[new_start:new_end]
    found = joined(hunks(old, new), content, start)
    changed = sum(hunk.end - hunk.start for hunk in found)
    if found and len(old) - changed < LEAST_COMMON_SHARE * min(len(old), len(new)):
        found = [_all_but_the_ends(old, new, found)]
    return [Hunk(start + a, start + b, new_start + c, new_start + d) for a, b, c, d in found]


def _anchors(zones: list[Zone], old: str, new: str) -> list[Hunk]:
    """Where zones lie in both texts, in order. Only text that stands as often in both can be paired with certainty."""
    anchors = [Hunk(0, 0, 0, 0)]
    for zone in zones:
        pattern = _as_whole_words(old[zone.start : zone.end])
        before = [match.span() for match in pattern.finditer(old)]
        after = [match.span() for match in pattern.finditer(new)]
        if len(before) == len(after) and (zone.start, zone.end) in before:
            anchor = Hunk(zone.start, zone.end, *after[before.index((zone.start, zone.end))])
            if anchor.start >= anchors[-1].end and anchor.new_start >= anchors[-1].new_end:
                anchors.append(anchor)
    return anchors[1:]


def _common_start(one: Sequence[str], other: Sequence[str]) -> int:
    return next((n for n, (a, b) in enumerate(zip(one, other, strict=False)) if a != b), min(len(one), len(other)))


def _all_but_the_ends(old: str, new: str, found: list[Hunk]) -> Hunk:
    """A shared opening, such as a bold run-in heading, is no chance match; nor is a shared ending of some length."""
    first, last = found[0], found[-1]
    start = first.start if any(map(str.isalnum, old[: first.start])) else 0
    kept = len(old) - last.end if len(old[last.end :].split()) >= LEAST_KEPT_ENDING_WORDS else 0
    return Hunk(start, len(old) - kept, start, len(new) - kept)


def _covering(found: list[Hunk], zone: Zone) -> list[Hunk]:
    """A field or an equation cannot change in part, so the changes that touch one grow to cover it."""
    touching = [n for n, hunk in enumerate(found) if hunk.start < zone.end and hunk.end > zone.start]
    if not touching:
        return found
    low, high = touching[0], touching[-1]
    first, last = found[low], found[high]
    left, right = max(0, first.start - zone.start), max(0, zone.end - last.end)
    grown = Hunk(first.start - left, last.end + right, first.new_start - left, last.new_end + right)
    return [*found[:low], grown, *found[high + 1 :]]


def _around_kept_zones(hunk: Hunk, zones: list[Zone], old: str, new: str) -> list[Hunk]:
    parts = []
    for zone in zones:
        covered = hunk.start <= zone.start and zone.end <= hunk.end
        if covered and (kept := _as_whole_words(old[zone.start : zone.end]).search(new, hunk.new_start, hunk.new_end)):
            parts.append(Hunk(hunk.start, zone.start, hunk.new_start, kept.start()))
            hunk = Hunk(zone.end, hunk.end, kept.end(), hunk.new_end)
    return [part for part in [*parts, hunk] if part.start < part.end or part.new_start < part.new_end]


def _as_whole_words(text: str) -> re.Pattern[str]:
    """So that the field `3` is not found again in `30` or `3.1`."""
    before = rf"(?<!{LETTER})(?<!\d[.,])" if re.match(LETTER, text[0]) else ""
    after = rf"(?!{LETTER}|[.,]\d)" if re.match(LETTER, text[-1]) else ""
    return re.compile(before + re.escape(text) + after)
