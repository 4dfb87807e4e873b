"""A page as rows of phrases, and what lies next to each."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from itertools import islice, pairwise
from statistics import median

from docrelay_pdf.geometry import Frame, union, x_overlap
from docrelay_pdf.page.boxes import Boxes
from docrelay_pdf.page.model import Sheet, Word
from docrelay_pdf.page.sheets.measured import WORD_GAP

# Distances are in font sizes. A typed space may be stretched further than a bare gap before it separates two cells.
CELL_GAP = 0.7
CELL_GAP_AFTER_SPACE = 1.1
CELL_GAP_AMONG_SPACES = 0.5
DIVIDER_GAP = 1.8
SAME_ROW = 0.42
ALIGNED = 0.6
NEXT_LINE = 0.8  # the most that lies between two lines of one text
BLOCK_GAP = 1.15  # a block's lines may be double-spaced, and no more
LEVEL = 0.3  # how far up a word its level is
SMALLER_TYPE = 0.7  # of the size of a phrase's first word

TYPED_SHARE = 0.3  # of a page's words
MOST_ROWS_AWAY = 12
LEAST_SPACED_LETTERS = 3
DIVIDERS = {"•", "·", "●", "|", "∙", "▪"}
RULING = re.compile(r"[-=_.…*─━]{4,}")


class Phrase:
    """Words that follow each other closely on one line: a cell, a label, a line of an address."""

    def __init__(self, words: list[Word], page: "PhrasePage", row: int) -> None:
        self.page = page
        self.row = row
        self.x0, self.top, self.x1, self.bottom = union(words)
        self.size = median(word.size for word in words)
        self.bold = all(word.style.bold for word in words)
        self.first_size = words[0].size
        self.first_size_end = 0  # a name may be followed closely by a job title in smaller type
        self.edges: list[float] = []
        self.bare_gaps: set[int] = set()  # the places in `text` of spaces that were not typed
        pieces = []
        for before, word in zip([None, *words], words, strict=False):
            if before and (word.after_space or word.x0 - before.x1 > WORD_GAP * word.size):
                if page.has_typed_spaces and not word.after_space:
                    self.bare_gaps.add(len(self.edges))
                pieces.append(" ")
                self.edges.append(before.x1)
            pieces.append(word.text)
            is_unbroken = len(self.edges) - self.first_size_end <= 1
            self.edges += word.edges[:-1]
            if is_unbroken and word.size > SMALLER_TYPE * self.first_size:
                self.first_size_end = len(self.edges)
        self.edges.append(self.x1)
        self.text = "".join(pieces)

    def __repr__(self) -> str:
        return f"Phrase({self.text!r})"

    def span(self, start: int = 0, end: int | None = None) -> "Span":
        return Span(self, start, len(self.text) if end is None else end)

    @property
    def look(self) -> tuple[int, bool, bool]:
        """Its size in half points, and whether it is bold and in capitals."""
        return round(self.size * 2), self.bold, self.text.isupper()

    @property
    def whole_row(self) -> list["Phrase"]:
        return self.page.rows[self.row]

    def to_the_right(self) -> list["Phrase"]:
        row = self.whole_row
        return row[row.index(self) + 1 :]

    def to_the_left(self) -> list["Phrase"]:
        """Nearest first."""
        row = self.whole_row
        return row[: row.index(self)][::-1]

    def left(self) -> "Phrase | None":
        return next(iter(self.to_the_left()), None)

    def above(self, most_gap: float) -> "Phrase | None":
        return self.span().above(most_gap)

    def below(self, most_gap: float) -> "Phrase | None":
        return self.span().below(most_gap)

    def is_aligned_with(self, other: "Phrase") -> bool:
        """At the left, at the right or in the centre."""
        left = self.x0 - other.x0
        right = self.x1 - other.x1
        return min(abs(left), abs(right), abs(left + right) / 2) <= ALIGNED * max(self.size, other.size)


@dataclass(frozen=True, slots=True)
class Span:
    """Part of a phrase."""

    phrase: Phrase
    start: int
    end: int

    @property
    def text(self) -> str:
        return self.phrase.text[self.start : self.end]

    @property
    def x0(self) -> float:
        return self.phrase.edges[self.start]

    @property
    def x1(self) -> float:
        return self.phrase.edges[self.end]

    @property
    def top(self) -> float:
        return self.phrase.top

    @property
    def bottom(self) -> float:
        return self.phrase.bottom

    @property
    def before(self) -> str:
        return self.phrase.text[: self.start]

    @property
    def after(self) -> str:
        return self.phrase.text[self.end :]

    def part(self, start: int, end: int | None = None) -> "Span":
        return Span(self.phrase, self.start + start, self.end if end is None else self.start + end)

    def stripped(self, characters: str = " ") -> "Span":
        text = self.text
        start = len(text) - len(text.lstrip(characters))
        return self.part(start, start + len(text.strip(characters)))

    def below(self, most_gap: float) -> Phrase | None:
        """The nearest phrase under this, if it is within so many font sizes."""
        rows = self.phrase.page.rows
        found = self._first_overlapping(rows[n] for n in range(self.phrase.row + 1, len(rows)))
        if found and found.top - self.bottom <= most_gap * max(self.phrase.size, found.size):
            return found
        return None

    def above(self, most_gap: float) -> Phrase | None:
        rows = self.phrase.page.rows
        found = self._first_overlapping(rows[n] for n in range(self.phrase.row - 1, -1, -1))
        if found and self.top - found.bottom <= most_gap * max(self.phrase.size, found.size):
            return found
        return None

    def _first_overlapping(self, rows: Iterable[list[Phrase]]) -> Phrase | None:
        for row in islice(rows, MOST_ROWS_AWAY):
            if touching := [phrase for phrase in row if x_overlap(self, phrase) > 0]:
                return max(touching, key=lambda phrase: (self.phrase.is_aligned_with(phrase), x_overlap(self, phrase)))
        return None


@dataclass(eq=False)
class PhrasePage:
    """The text that runs in one direction on a page, turned upright."""

    number: int
    frame: Frame
    boxes: Boxes
    has_typed_spaces: bool = False  # some programs place each word, and type no space
    rows: list[list[Phrase]] = field(default_factory=list)

    @property
    def phrases(self) -> Iterator[Phrase]:
        return (phrase for row in self.rows for phrase in row)


def present(*phrases: Phrase | None) -> list[Phrase]:
    return [phrase for phrase in phrases if phrase]


def joined(spans: Iterable[Span]) -> str:
    return " ".join(span.text for span in spans)


def lines_under(phrase: Phrase, most_gap: float = BLOCK_GAP) -> Iterator[Phrase]:
    """The rest of the block that this phrase is in."""
    while (below := phrase.below(most_gap)) and phrase.is_aligned_with(below):
        yield below
        phrase = below


def arrange(number: int, sheet: Sheet, words: list[Word]) -> PhrasePage:
    page = PhrasePage(
        number,
        sheet.frame,
        Boxes(sheet.drawings, sheet.frame),
        sum(word.after_space for word in words) > TYPED_SHARE * len(words),
    )
    wording = [word for word in words if not RULING.fullmatch(word.text)]
    for position, row in enumerate(_rows(wording)):
        page.rows.append([Phrase(group, page, position) for group in _parted_at_gaps(row, page.has_typed_spaces)])
    return page


def _rows(words: list[Word]) -> list[list[Word]]:
    rows: list[list[Word]] = []
    level = size = 0.0
    for word in sorted(words, key=_level):
        if not rows or _level(word) - level > SAME_ROW * min(size, word.size):
            rows.append([])
            level, size = _level(word), word.size
        rows[-1].append(word)
    return rows


def _level(word: Word) -> float:
    """Between the baseline and the middle, since words of two sizes may share either."""
    return word.bottom - LEVEL * word.size


def _parted_at_gaps(row: list[Word], has_typed_spaces: bool) -> list[list[Word]]:
    groups: list[list[Word]] = []
    for word in _without_letter_spacing(sorted(row, key=lambda word: word.x0)):
        last = groups[-1][-1] if groups else None
        if last and _follows_closely(last, word, has_typed_spaces):
            groups[-1].append(word)
        else:
            groups.append([word])
    return groups


def _follows_closely(last: Word, word: Word, has_typed_spaces: bool) -> bool:
    if last.text in DIVIDERS or word.text in DIVIDERS:
        widest = DIVIDER_GAP
    elif word.after_space:
        widest = CELL_GAP_AFTER_SPACE
    elif has_typed_spaces and last.text[-1] != ":" and min(len(last.text), len(word.text)) > 1:
        widest = CELL_GAP_AMONG_SPACES
    else:
        widest = CELL_GAP
    return word.x0 - last.x1 <= widest * min(word.size, last.size)


def _without_letter_spacing(row: list[Word]) -> list[Word]:
    """A heading set as "S K I L L S" becomes one word."""
    groups: list[list[Word]] = []
    for word in row:
        if groups and _are_spaced_letters(groups[-1][-1], word):
            groups[-1].append(word)
        else:
            groups.append([word])
    words: list[Word] = []
    for group in groups:
        words += _as_words(group) if len(group) >= LEAST_SPACED_LETTERS else group
    return words


def _are_spaced_letters(one: Word, other: Word) -> bool:
    pair = one.text + other.text
    return len(pair) == 2 and pair.isalpha() and 0 < other.x0 - one.x1 < CELL_GAP * one.size


def _as_words(letters: list[Word]) -> Iterator[Word]:
    gaps = [after.x0 - before.x1 for before, after in pairwise(letters)]
    word_gap = median(gaps) + WORD_GAP * letters[0].size
    word = letters[0]
    for gap, letter in zip(gaps, letters[1:], strict=True):
        if gap > word_gap:
            yield word
            word = replace(letter, after_space=True)
        else:
            word = replace(word, text=word.text + letter.text, x1=letter.x1, starts=[*word.edges[:-1], letter.x0])
    yield word
