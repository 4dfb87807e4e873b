"""Finds phrases among a page's letters, both in the order of drawing and in the order that the eye meets them."""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple, TypeVar

from docrelay_pdf.engines.miner.letters import Letter
from docrelay_pdf.engines.strings import RIGHT_TO_LEFT
from docrelay_pdf.writing.redaction.phrases import Phrase, matches

AnyLetter = TypeVar("AnyLetter", bound=Letter)
# In the size of the type.
NARROWEST_SPACE, MOST_BASELINE_SHIFT, NARROWEST_GUTTER, WIDEST_LEADING = 0.15, 0.45, 1.5, 2.6
ANGLE_STEP = math.radians(15)  # letters whose directions round to the same step may share a line
LINE_END, COLUMN_END = "\r\n", " \0 "


class _Stretch(NamedTuple):
    """The part of a line that lies in one column. Its measures are along and across the line."""

    positions: list[int]  # in the page's letters
    start: float
    end: float
    baseline: float


def find(phrases: Sequence[Phrase], letters: Sequence[AnyLetter]) -> Iterator[tuple[Phrase, list[AnyLetter]]]:
    """Most matches come twice, once for each order."""
    if not phrases or not letters:
        return
    for columns in ([list(range(len(letters)))], list(_columns(letters))):
        text, owners = _spelt(letters, columns)
        for phrase, start, end in matches(phrases, text):
            if COLUMN_END.strip() not in text[start:end]:
                positions = dict.fromkeys(owners[start:end])
                yield phrase, [letters[position] for position in positions if position is not None]


def _spelt(letters: Sequence[Letter], columns: list[list[int]]) -> tuple[str, list[int | None]]:
    """The text, and which letter each of its characters belongs to."""
    pieces = []
    owners: list[int | None] = []
    for column in columns:
        previous = None
        for position in column:
            letter = letters[position]
            if gap := _between(previous, letter) if previous else "":
                pieces.append(gap)
                owners += [None] * len(gap)
            text = letter.text.replace("\0", "")
            pieces.append(text)
            owners += [position] * len(text)
            previous = letter
        pieces.append(COLUMN_END)
        owners += [None] * len(COLUMN_END)
    return "".join(pieces[:-1]), owners


def _between(previous: Letter, letter: Letter) -> str:
    along, across = _turned(letter.x - previous.x, letter.y - previous.y, previous.angle)
    size = max(previous.size, letter.size)
    if abs(across) > MOST_BASELINE_SHIFT * size:
        return LINE_END
    gap = max(along - previous.advance, -along - letter.advance)
    return " " if gap > NARROWEST_SPACE * size else ""


def _turned(x: float, y: float, angle: float) -> tuple[float, float]:
    if not angle:
        return x, y
    cosine, sine = math.cos(angle), math.sin(angle)
    return x * cosine + y * sine, y * cosine - x * sine


def _columns(letters: Sequence[Letter]) -> Iterator[list[int]]:
    """Each stretch is followed by the one below it, as in a column or a table's cell."""
    by_direction = defaultdict(list)
    for position, letter in enumerate(letters):
        by_direction[round(letter.angle / ANGLE_STEP)].append(position)
    for step, positions in by_direction.items():
        columns: list[list[_Stretch]] = []
        within_reach: list[list[_Stretch]] = []
        for stretch in _stretches(letters, positions, step * ANGLE_STEP):
            reach = WIDEST_LEADING * letters[stretch.positions[0]].size
            within_reach = [column for column in within_reach if column[-1].baseline - stretch.baseline <= reach]
            above = next((column for column in within_reach if _lies_over(column[-1], stretch)), None)
            if above is None:
                columns.append([stretch])
                within_reach.append(columns[-1])
            else:
                above.append(stretch)
        for column in columns:
            yield [position for stretch in column for position in stretch.positions]


def _lies_over(upper: _Stretch, lower: _Stretch) -> bool:
    return upper.baseline > lower.baseline and upper.start < lower.end and lower.start < upper.end


def _stretches(letters: Sequence[Letter], positions: list[int], angle: float) -> Iterator[_Stretch]:
    """From the top down."""
    places = {position: _turned(letters[position].x, letters[position].y, angle) for position in positions}
    for baseline, line in _lines(letters, places):
        line.sort(key=lambda position: places[position][0])
        parts = [[line[0]]]
        for left, right in pairwise(line):
            gap = places[right][0] - places[left][0] - letters[left].advance
            if gap > NARROWEST_GUTTER * letters[left].size:
                parts.append([])
            parts[-1].append(right)
        for part in parts:
            start, end = places[part[0]][0], places[part[-1]][0] + letters[part[-1]].advance
            yield _Stretch(_in_reading_order(letters, part), start, end, baseline)


def _lines(letters: Sequence[Letter], places: dict[int, tuple[float, float]]) -> list[tuple[float, list[int]]]:
    lines: list[tuple[float, list[int]]] = []
    for position in sorted(places, key=lambda position: -places[position][1]):
        baseline = places[position][1]
        if not lines or lines[-1][0] - baseline > MOST_BASELINE_SHIFT * letters[position].size:
            lines.append((baseline, []))
        lines[-1][1].append(position)
    return lines


def _in_reading_order(letters: Sequence[Letter], positions: list[int]) -> list[int]:
    is_right_to_left = RIGHT_TO_LEFT.search("".join(letters[position].text for position in positions))
    return positions[::-1] if is_right_to_left else positions
