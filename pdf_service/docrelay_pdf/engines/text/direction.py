"""Puts lines with right-to-left letters in the order in which they are read.

PDFium turns such a line round piece by piece, which leaves a Latin name's words backwards, and it mirrors brackets
whether or not the file had. So the order is worked out again from where the characters stand.
"""

import re
from collections.abc import Callable, Iterator
from functools import reduce
from itertools import pairwise
from typing import NamedTuple

from docrelay_pdf.engines.strings import RIGHT_TO_LEFT, is_mostly_right_to_left
from docrelay_pdf.geometry import Edges, around

LINE = re.compile("[^\r\n]+")
MIXED = re.compile(r"[^\s.,:;!?\u060c" + RIGHT_TO_LEFT.pattern[1:])
# PDFium keeps a right-to-left word's letters together, and in order.
PIECE = re.compile(rf"{RIGHT_TO_LEFT.pattern}+|\S")
LEAST_SPACE = 0.1  # in heights of a letter

# These match a line from left to right, with one character for each piece. A right-to-left word is an alef.
ALEF = "\u05d0"
LETTER = rf"[^\W\d_{ALEF}]"
MINUS = r"(?<!\w)[-−](?![-\d]*$)"  # at the right end it is the dash after a clause's number
NUMBER = rf"(?:{MINUS})?[$€£₪#+]?\d+(?:[-.,:/]\d+)*%?"
# A name takes the number after it, as in "Windows 10". A unit is printed in the same place, but is read after it.
UNIT = rf"(?:[a-z]{{1,4}}|USD|EUR|GBP|ILS|NIS|AED|SAR|[KMGT]B)(?= {NUMBER}(?![^{ALEF}]*{LETTER}))"
LATIN = rf"(?:{NUMBER}-?)?{LETTER}(?:[^{ALEF}]*{LETTER})?(?:[- ]?{NUMBER}|\+\+|#)?"
RIGHTWARD = re.compile(rf"{UNIT}|(?=[^ ]*\w[(\[]){LATIN}[)\]]?|{LATIN}|{NUMBER}")
LEFTWARD = re.compile(rf"{ALEF}(?:(?:(?!{LETTER}).)*{ALEF})?")
# However much Latin it has, such a line begins with a right-to-left word, and ends with one or with a stop.
OPENS_ON_THE_RIGHT = re.compile(rf"(?:[.!?:,]|[\W\d]*{ALEF}).*{ALEF}[\W\d]*")

BRACKET = re.compile(r"[()\[\]{}]")
PAIRS = {bracket: pair for pair in ("()", "[]", "{}") for bracket in pair}
AFTER_A_CLOSING_BRACKET = " .,:;!?\u060c"


class _Piece(NamedTuple):
    positions: range
    edges: Edges


def in_reading_order(text: str, box: Callable[[int], Edges]) -> tuple[str, list[int]]:
    """The text, and for each of its characters the position that it came from. `box` sees the text upright."""
    places = list(range(len(text)))
    page_runs_left = is_mostly_right_to_left(text)
    for line in LINE.finditer(text):
        if MIXED.search(line[0]):
            runs_left = bool(RIGHT_TO_LEFT.search(line[0])) and (page_runs_left or is_mostly_right_to_left(line[0]))
            places[line.start() : line.end()] = _reordered(text, range(*line.span()), box, runs_left)
    return LINE.sub(lambda line: _with_brackets_paired(line[0]), "".join([text[place] for place in places])), places


def _reordered(text: str, line: range, box: Callable[[int], Edges], runs_left: bool) -> list[int]:
    spans = [range(*found.span()) for found in PIECE.finditer(text, line.start, line.stop)]
    pieces = [_Piece(span, reduce(around, map(box, span))) for span in spans]
    if not _is_level(pieces):
        return list(line)
    spaces = [position for position in line if text[position].isspace()]
    shown = list(_from_the_left(pieces, spaces))
    outline = "".join(ALEF if RIGHT_TO_LEFT.match(text, span.start) else text[span.start] for span in shown)
    if runs_left or OPENS_ON_THE_RIGHT.fullmatch(outline):
        _turn_round(shown, RIGHTWARD, outline)
        shown.reverse()
    else:
        for stretch in LEFTWARD.finditer(outline):
            part = shown[stretch.start() : stretch.end()]
            _turn_round(part, RIGHTWARD, stretch[0])
            shown[stretch.start() : stretch.end()] = reversed(part)
    return [position for span in shown for position in span] + spaces


def _is_level(pieces: list[_Piece]) -> bool:
    """Not so a line that runs up the page."""
    middles = [(piece.edges[1] + piece.edges[3]) / 2 for piece in pieces]
    heights = [piece.edges[3] - piece.edges[1] for piece in pieces]
    return min(heights) > 0 and max(middles) - min(middles) < max(heights)


def _from_the_left(pieces: list[_Piece], spaces: list[int]) -> Iterator[range]:
    """Takes one of the spaces for each gap. PDFium's own spaces have no true place."""
    pieces = sorted(pieces, key=lambda piece: piece.edges[0] + piece.edges[2])
    gaps = {
        right: (right.edges[0] - left.edges[2]) / (right.edges[3] - right.edges[1]) for left, right in pairwise(pieces)
    }
    widest = set(sorted(gaps, key=gaps.__getitem__, reverse=True)[: len(spaces)])
    for piece in pieces:
        if piece in widest and gaps[piece] > LEAST_SPACE:
            space = spaces.pop()
            yield range(space, space + 1)
        yield piece.positions


def _turn_round(shown: list[range], stretches: re.Pattern[str], outline: str) -> None:
    for stretch in stretches.finditer(outline):
        shown[stretch.start() : stretch.end()] = reversed(shown[stretch.start() : stretch.end()])


def _with_brackets_paired(line: str) -> str:
    """A bracket opens if it clings to what follows, and closes if it clings to what went before."""
    if not RIGHT_TO_LEFT.search(line):
        return line
    letters, padded = list(line), f" {line} "
    is_open = False
    for bracket in BRACKET.finditer(line):
        clings_back = padded[bracket.start()] != " "
        clings_on = padded[bracket.end() + 1] not in AFTER_A_CLOSING_BRACKET
        is_open = clings_on if clings_on != clings_back else not is_open
        opening, closing = PAIRS[bracket[0]][0], PAIRS[bracket[0]][1]
        letters[bracket.start()] = opening if is_open else closing
    return "".join(letters)
