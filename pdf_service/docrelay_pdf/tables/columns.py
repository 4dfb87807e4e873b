"""Cuts a table's words into pieces of cells, and finds where its columns meet."""

import re
from bisect import bisect
from collections.abc import Iterator
from itertools import pairwise

from docrelay_pdf.layout.lines import merged, rows
from docrelay_pdf.layout.model import Line, Rule, Word
from docrelay_pdf.layout.scripts import BULLET, LEADER, MARKER, NUMBER

# In font sizes. Two numbers stand for two cells at a gap that two words would not.
WIDEST_WORD_GAP, WIDEST_NUMBER_GAP, WIDEST_FIXED_GAP = 0.7, 0.42, 0.9
NARROWEST_EMPTY_COLUMN = 14
LEADS = re.compile(rf"[$€£¥<>]|{BULLET.pattern}")
TRAILS = re.compile(r"[%)]|\*+")


def plain(line: Line) -> str:
    return line.words[0].text if len(line.words) == 1 else " ".join([word.text for word in line.words])


def is_number(line: Line) -> bool:
    return bool(NUMBER.fullmatch(plain(line)))


def pieces(phrases: list[Line], vertical: list[Rule]) -> list[Line]:
    """Stretches of a line that surely belong to one cell. Leaders are rules made of type, and are left out."""
    cut = [
        phrase if len(words) == len(phrase.words) else Line(words)
        for phrase in phrases
        for words in _cut(phrase, vertical)
    ]
    joined: list[Line] = []
    for row in rows(cut):
        for index, piece in enumerate(row):
            if index and _belongs_with(joined[-1], piece) and not _ruled_apart(joined[-1], piece, vertical):
                joined[-1] = merged([joined[-1], piece])
            else:
                joined.append(piece)
    return joined


def _cut(phrase: Line, vertical: list[Rule]) -> Iterator[list[Word]]:
    crossing = [rule for rule in vertical if phrase.x0 < rule.at < phrase.x1]
    dots = [word.text for word in phrase.words].count(".") > 3
    words: list[Word] = []
    for word in phrase.words:
        if (not word.text[0].isalnum() and LEADER.fullmatch(word.text)) or (dots and word.text == "."):
            continue
        if words:
            last = words[-1]
            numbers = last.text[-1].isdigit() and bool(NUMBER.fullmatch(word.text) and NUMBER.fullmatch(last.text))
            widest = WIDEST_NUMBER_GAP if numbers else WIDEST_FIXED_GAP if word.style.fixed_pitch else WIDEST_WORD_GAP
            if word.x0 - last.x1 > widest * phrase.size or (crossing and _ruled_apart(last, word, crossing)):
                yield words
                words = []
        words.append(word)
    if words:
        yield words


def _ruled_apart(left: Word | Line, right: Word | Line, vertical: list[Rule]) -> bool:
    middle, slack = (left.top + left.bottom) / 2, min(2, (left.x1 - left.x0) / 2, (right.x1 - right.x0) / 2)
    return any(left.x1 - slack <= rule.at <= right.x0 + slack and rule.start < middle < rule.end for rule in vertical)


def _belongs_with(left: Line, right: Line) -> bool:
    gap = (right.x0 - left.x1) / right.size
    if LEADS.fullmatch(plain(left)):
        return is_number(right) if plain(left) in "$€£¥" else gap < 2.5 and not LEADS.fullmatch(plain(right))
    return gap < 1 and is_number(left) and bool(TRAILS.fullmatch(plain(right)))


def ruled_edges(
    start: float, end: float, positions: list[float], centres: list[float], narrowest: float
) -> list[float]:
    """The inner rules on one axis, less doubles and those that only frame a margin."""
    centres = sorted(centres)

    def holds_a_cell(low: float, high: float) -> bool:
        return high - low >= narrowest or bisect(centres, high) > bisect(centres, low)

    edges = [start]
    for position in sorted(set(positions)):
        if holds_a_cell(edges[-1], position) and holds_a_cell(position, end):
            edges.append(position)
    return edges[1:]


def gutters(lines: list[list[Line]], ruled: list[float]) -> list[float]:
    """Column edges that only white space shows. Between ruled edges they need better evidence."""
    found = []
    for start, end in pairwise([-1e9, *ruled, 1e9]):
        strip = [[piece for piece in line if start - 2 < piece.x0 and piece.x1 < end + 2] for line in lines]
        found += _gutters([line for line in strip if line], bool(ruled))
    return found if ruled else found + _beside_bare_labels(lines)


def _beside_bare_labels(lines: list[list[Line]]) -> list[float]:
    """In a worksheet with an empty corner, no line has text on both sides of the first edge."""
    head, *rest = lines
    end = max((piece.x1 for line in rest for piece in line), default=head[0].x0)
    return [(end + head[0].x0) / 2] if len(head) > 1 and end < head[0].x0 else []


def _gutters(lines: list[list[Line]], among_rules: bool) -> list[float]:
    pairs = [(left, right) for line in lines for left, right in pairwise(line) if left.x1 < right.x0]
    if not pairs:
        return []
    starts, ends = sorted(p.x0 for line in lines for p in line), sorted(p.x1 for line in lines for p in line)
    stretches = [(a, b) for a, b in pairwise(sorted({*starts, *ends})) if b - a > 0.5]
    places = [((a + b) / 2, b - a, bisect(starts, (a + b) / 2) - bisect(ends, (a + b) / 2)) for a, b in stretches]
    found = []
    while pairs and places:
        opens, closes = sorted(left.x1 for left, _ in pairs), sorted(right.x0 for _, right in pairs)
        scored = (
            (support - 1.5 * crossed, width, x, crossed)
            for x, width, crossed in places
            if (support := bisect(opens, x) - bisect(closes, x))
        )
        if not (best := max(scored, default=None)):
            break
        _, _, x, crossed = best
        parted = [(left, right) for left, right in pairs if left.x1 <= x < right.x0]
        if _is_gutter(parted, crossed, len(lines), among_rules):
            found.append(x)
        pairs = [(left, right) for left, right in pairs if not left.x1 <= x < right.x0]
    return sorted(found)


def _is_gutter(parted: list[tuple[Line, Line]], crossed: int, lines: int, among_rules: bool) -> bool:
    support = len(parted)
    if not among_rules:
        return not crossed or (support >= 2 and crossed <= 0.75 * support)
    if support < 2 or crossed > 0.6 * support or all(MARKER.fullmatch(plain(left)) for left, _ in parted):
        return False
    numbers = sum(is_number(right) for _, right in parted)
    return numbers >= 0.6 * support >= 1.8 or (
        lines >= 4 and not crossed and (support >= 0.7 * lines or _are_headings(parted[0]))
    )


def _are_headings(pair: tuple[Line, Line]) -> bool:
    return all(piece.style.bold for piece in pair)
