"""Gathers words into phrases, and phrases into rows."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterable
from operator import attrgetter

from docrelay_pdf.geometry import Placed, x_overlap, y_overlap
from docrelay_pdf.page.model import Line, Word

# In font sizes. Words drawn one after another may stand further apart than words that merely end up side by side.
WIDEST_SPACE, WIDEST_CHANCE_SPACE = 0.9, 0.5
FIXED_PITCH_ALLOWANCE, MOST_OVERLAP = 0.5, 0.5
SAME_BASELINE = 0.42
LARGEST_MARK = 0.8
# Of the smaller height.
LEAST_SHARED_HEIGHT, TALLEST_NEIGHBOUR = 0.45, 2.2
BAND_POINTS, NEAR_POINTS = 6, 24
MOST_NEIGHBOURS = 3


class ByHeight:
    """Lines that can be looked up by how far down they are, so that a crowded page takes no quadratic time."""

    def __init__(self, lines: Iterable[Line]) -> None:
        self._lines = sorted(lines, key=lambda line: line.top + line.bottom)
        self._middles = [(line.top + line.bottom) / 2 for line in self._lines]

    def between(self, top: float, bottom: float) -> list[Line]:
        """Those whose middle is in that range, from the top down."""
        return self._lines[bisect_left(self._middles, top) : bisect_right(self._middles, bottom)]

    def near(self, height: float) -> list[Line]:
        return self.between(height - NEAR_POINTS, height + NEAR_POINTS)

    def across(self, box: Placed, top: float, bottom: float) -> list[Line]:
        """As `between`, of those that are over or under the box."""
        return [line for line in self.between(top, bottom) if line.x0 < box.x1 and box.x0 < line.x1]


def level_with(one: Word | Line, other: Word | Line) -> bool:
    """On one line, as a superscript is and a drop capital's second line is not."""
    smaller, larger = sorted((one.bottom - one.top, other.bottom - other.top))
    return y_overlap(one, other) > LEAST_SHARED_HEIGHT * smaller and larger < TALLEST_NEIGHBOUR * smaller


def phrases(words: list[Word]) -> list[Line]:
    """Stretches of a line with no wide gap in them, in the order that they are drawn."""
    chains: list[list[Word]] = []
    last = None
    for word in words:
        if last and _follows(last, word):
            chains[-1].append(word)
        else:
            chains.append([word])
        last = word
    return sorted(map(Line, _with_neighbours_joined(chains)), key=lambda line: line.first)


def _follows(last: Word, word: Word) -> bool:
    size = word.style.size if word.style.size > last.style.size else last.style.size
    widest = WIDEST_SPACE + FIXED_PITCH_ALLOWANCE if word.style.fixed_pitch else WIDEST_SPACE
    if not -MOST_OVERLAP * size < word.x0 - last.x1 < widest * size or last.askew or word.askew:
        return False
    return word.top == last.top or level_with(last, word) or _is_a_high_mark(word, last) or _is_a_high_mark(last, word)


def _is_a_high_mark(mark: Word, word: Word) -> bool:
    """A note's number may be raised almost clear of its line."""
    is_small = mark.style.size < LARGEST_MARK * word.style.size
    return is_small and mark.text.isdecimal() and mark.top < word.top < mark.bottom


def _with_neighbours_joined(chains: list[list[Word]]) -> list[list[Word]]:
    joined: list[list[Word]] = []
    bands: dict[int, list[list[Word]]] = defaultdict(list)
    for chain in sorted(chains, key=lambda chain: chain[0].x0):
        head, band = chain[0], int(chain[0].baseline // BAND_POINTS)
        nearby = (other for step in (0, -1, 1) for other in bands[band + step][-MOST_NEIGHBOURS:])
        host = None if head.askew else next((other for other in nearby if _runs_into(other, head)), None)
        if host:
            host += chain
            host.sort(key=lambda word: word.x0)
        else:
            joined.append(chain)
            if not head.askew:
                bands[band].append(chain)
    return joined


def _runs_into(chain: list[Word], head: Word) -> bool:
    last, size = chain[-1], head.style.size
    if head.x0 - last.x1 > WIDEST_CHANCE_SPACE * size or not level_with(last, head):
        return False
    # Text printed over other text stays apart from it; text that fills a gap in a line belongs there.
    return all(x_overlap(word, head) < MOST_OVERLAP * size for word in chain)


def rows(lines: Iterable[Line]) -> list[list[Line]]:
    """Lines that share a baseline, from the top down and from left to right."""
    found: list[list[Line]] = []
    for line in sorted(lines, key=attrgetter("baseline")):
        if found and line.baseline - found[-1][0].baseline < SAME_BASELINE * max(line.size, found[-1][0].size):
            found[-1].append(line)
        else:
            found.append([line])
    return [sorted(row, key=attrgetter("x0")) for row in found]


def merged(lines: Iterable[Line]) -> Line:
    return Line(sorted((word for line in lines for word in line.words), key=lambda word: word.x0))
