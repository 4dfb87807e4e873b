"""Sheets whose words know where each of their letters is, since a value may be part of a word."""

from collections import defaultdict
from collections.abc import Iterator
from functools import reduce
from itertools import pairwise

from docrelay_pdf.engines.model import Characters, Run
from docrelay_pdf.engines.page import PdfPage
from docrelay_pdf.geometry import Box, Edges, View, around
from docrelay_pdf.page.model import Sheet, Word
from docrelay_pdf.page.runs import letter_positions
from docrelay_pdf.page.sheets.overprints import without_overprints
from docrelay_pdf.page.sheets.words import upright_word

WORD_GAP = 0.14  # in font sizes


def measured_sheets(page: PdfPage, characters: Characters, runs: list[Run]) -> list[Sheet]:
    """One for each direction, the fullest first. There is always one. Slanted text, such as a stamp, is in none."""
    views = [page.view(direction - page.rotation) for direction in range(4)]
    text = characters.text
    edges, spaces = page.character_edges(characters, range(len(text))), page.typed_spaces(characters)
    words: dict[int, list[Word]] = defaultdict(list)
    last_end = 0
    for run in runs:
        if not run.state.slanted:
            pieces = list(_pieces(run, [edges[at] for at in letter_positions(run, text)], views[run.state.direction]))
            pieces[0].after_space = not spaces.isdisjoint(range(last_end, run.start))
            if text.startswith(" ", run.end) and run.end not in spaces:
                _end_at(pieces[-1], views[run.state.direction].box(*edges[run.end]).x0)
            words[run.state.direction] += pieces
        last_end = run.end
    sheets = []
    for direction in sorted(words, key=lambda direction: -len(words[direction])) or [page.rotation]:
        frame = views[direction].frame
        sheets.append(Sheet(frame, without_overprints(words[direction]), page.drawings(frame.turns)))
        sheets[-1].number_words()
    return sheets


def _pieces(run: Run, edges: list[Edges], view: View) -> Iterator[Word]:
    """A run is parted wherever a letter does not follow the last one closely."""
    if len(edges) != len(run.text):  # some of its letters were printed twice
        yield upright_word(run, view)
        return
    boxes = [view.box(*letter) for letter in edges]
    slack = WORD_GAP * run.state.style.size
    cuts = [at for at in range(1, len(boxes)) if run.downwards or not _follows(boxes[at - 1], boxes[at], slack)]
    for start, end in pairwise([0, *cuts, len(boxes)]):
        word = upright_word(_part(run, edges, start, end) if cuts else run, view)
        word.starts = [box.x0 for box in boxes[start:end]]
        yield word


def _end_at(word: Word, space: float) -> None:
    """An overhanging f hides where its word ends. The space that PDFium adds after it shows that."""
    if word.edges[-2] < space < word.x1:
        word.x1 = space


def _follows(last: Box, letter: Box, slack: float) -> bool:
    return last.x0 - slack <= letter.x0 <= last.x1 + slack


def _part(run: Run, edges: list[Edges], start: int, end: int) -> Run:
    x, y = run.origin
    if run.downwards:
        y += edges[start][1] - edges[0][1]
    return run._replace(text=run.text[start:end], edges=reduce(around, edges[start:end]), origin=(x, y))
