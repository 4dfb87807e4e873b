"""A page as rows of phrases, and what lies next to each."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from itertools import islice, pairwise
from statistics import median

from docrelay_pdf.geometry import Box, Frame, union, x_overlap

# Distances are in font sizes. A typed space may be stretched further than a bare gap before it separates two cells.
WORD_GAP, CELL_GAP, CELL_GAP_AFTER_SPACE = 0.14, 0.7, 1.1
DIVIDERS, DIVIDER_GAP = {"•", "·", "●", "|", "∙", "▪"}, 1.8
SAME_ROW = 0.42
ALIGNED = 0.6
# A block's lines may be double-spaced, and no more.
BLOCK_GAP = 1.15
MOST_ROWS_AWAY = 12
LEAST_SPACED_LETTERS = 3
RULING = re.compile(r"[-=_.…*─━]{4,}")


@dataclass(slots=True)
class Word:
    text: str
    edges: list[float]  # where each character starts, then where the last one ends
    top: float
    bottom: float
    bold: bool = False
    after_space: bool = False

    @property
    def x0(self) -> float:
        return self.edges[0]

    @property
    def x1(self) -> float:
        return self.edges[-1]

    @property
    def size(self) -> float:
        return self.bottom - self.top


def even_word(text: str, box: Box) -> Word:
    """For text whose characters have no boxes of their own."""
    step = (box.x1 - box.x0) / len(text)
    return Word(text, [box.x0 + step * count for count in range(len(text) + 1)], box.top, box.bottom, after_space=True)


class Phrase:
    """Words that follow each other closely on one line: a cell, a label, a line of an address."""

    def __init__(self, words: list[Word], page: "Page", row: int) -> None:
        self.page, self.row = page, row
        self.x0, self.top, self.x1, self.bottom = union(words)
        self.size = median(word.size for word in words)
        self.bold = all(word.bold for word in words)
        self.first_size = words[0].size
        self.first_size_end = 0  # a name may be followed closely by a job title in smaller type
        self.edges: list[float] = []
        pieces = []
        for before, word in zip([None, *words], words, strict=False):
            if before and (word.after_space or word.x0 - before.x1 > WORD_GAP * word.size):
                pieces.append(" ")
                self.edges.append(before.x1)
            pieces.append(word.text)
            is_unbroken = len(self.edges) - self.first_size_end <= 1
            self.edges += word.edges[:-1]
            if is_unbroken and word.size > 0.7 * self.first_size:
                self.first_size_end = len(self.edges)
        self.edges.append(self.x1)
        self.text = "".join(pieces)

    def __repr__(self) -> str:
        return f"Phrase({self.text!r})"

    def span(self, start: int = 0, end: int | None = None) -> "Span":
        return Span(self, start, len(self.text) if end is None else end)

    def to_the_right(self) -> list["Phrase"]:
        row = self.page.rows[self.row]
        return row[row.index(self) + 1 :]

    def to_the_left(self) -> list["Phrase"]:
        """Nearest first."""
        row = self.page.rows[self.row]
        return row[: row.index(self)][::-1]

    def is_aligned_with(self, other: "Phrase") -> bool:
        left, right = self.x0 - other.x0, self.x1 - other.x1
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

    def _overlapping(self, rows: Iterable[list[Phrase]]) -> Iterator[Phrase]:
        for row in islice(rows, MOST_ROWS_AWAY):
            if touching := [phrase for phrase in row if x_overlap(self, phrase) > 0]:
                yield max(touching, key=lambda phrase: (self.phrase.is_aligned_with(phrase), x_overlap(self, phrase)))

    def below(self, most_gap: float) -> Phrase | None:
        """The nearest phrase under this, if it is within so many font sizes."""
        rows = self.phrase.page.rows
        found = next(self._overlapping(rows[n] for n in range(self.phrase.row + 1, len(rows))), None)
        return found if found and found.top - self.bottom <= most_gap * max(self.phrase.size, found.size) else None

    def above(self, most_gap: float) -> Phrase | None:
        rows = self.phrase.page.rows
        found = next(self._overlapping(rows[n] for n in range(self.phrase.row - 1, -1, -1)), None)
        return found if found and self.top - found.bottom <= most_gap * max(self.phrase.size, found.size) else None


@dataclass(eq=False)
class Page:
    """The text that runs in one direction on a page, turned upright."""

    number: int
    frame: Frame
    rows: list[list[Phrase]] = field(default_factory=list)

    @property
    def phrases(self) -> Iterator[Phrase]:
        return (phrase for row in self.rows for phrase in row)


def lines_under(phrase: Phrase, most_gap: float = BLOCK_GAP) -> Iterator[Phrase]:
    """The rest of the block that this phrase is in."""
    while (below := phrase.span().below(most_gap)) and phrase.is_aligned_with(below):
        yield below
        phrase = below


def arrange(number: int, frame: Frame, words: list[Word]) -> Page:
    page = Page(number, frame)
    for position, row in enumerate(_rows([word for word in words if not RULING.fullmatch(word.text)])):
        page.rows.append([Phrase(run, page, position) for run in _runs(row)])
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
    return word.bottom - 0.3 * word.size


def _runs(row: list[Word]) -> list[list[Word]]:
    runs: list[list[Word]] = []
    for word in _without_letter_spacing(sorted(row, key=lambda word: word.x0)):
        last = runs[-1][-1] if runs else None
        if last and last.text == word.text and abs(last.x0 - word.x0) < WORD_GAP * word.size:
            continue  # printed twice to look bold
        widest = CELL_GAP_AFTER_SPACE if word.after_space else CELL_GAP
        if last and not DIVIDERS.isdisjoint((last.text, word.text)):
            widest = DIVIDER_GAP
        if last and word.x0 - last.x1 <= widest * min(word.size, last.size):
            runs[-1].append(word)
        else:
            runs.append([word])
    return runs


def _without_letter_spacing(row: list[Word]) -> Iterator[Word]:
    """A heading set as "S K I L L S" becomes one word."""
    start = 0
    while start < len(row):
        end = start + 1
        while end < len(row) and _are_spaced_letters(row[end - 1], row[end]):
            end += 1
        letters, start = row[start:end], end
        if len(letters) < LEAST_SPACED_LETTERS:
            yield from letters
            continue
        gaps = [after.x0 - before.x1 for before, after in pairwise(letters)]
        word_gap = median(gaps) + WORD_GAP * letters[0].size
        word = letters[0]
        for gap, letter in zip(gaps, letters[1:], strict=True):
            if gap > word_gap:
                yield word
                word = replace(letter, after_space=True)
            else:
                word = replace(word, text=word.text + letter.text, edges=word.edges[:-1] + letter.edges)
        yield word


def _are_spaced_letters(one: Word, other: Word) -> bool:
    pair = one.text + other.text
    return len(pair) == 2 and pair.isalpha() and 0 < other.x0 - one.x1 < CELL_GAP * one.size
