"""Lays text out in a box: on one line, wrapped, or a letter to a cell."""

import re
import unicodedata
from collections.abc import Callable
from enum import IntEnum
from functools import cache
from typing import NamedTuple

from docrelay_pdf.writing.typesetting.model import Line, width
from docrelay_pdf.writing.typesetting.showing import TextContent
from docrelay_pdf.writing.typesetting.typesetter import Setting

# In font sizes.
LINE_HEIGHT, ASCENT, DESCENT, CAPITAL_HEIGHT = 1.15, 0.9, 0.22, 0.7
SMALLEST_SIZE, SIZE_STEP = 6.0, 0.5  # in points
LINE_BREAK = re.compile(r"\r\n|[\r\v\f\x85\u2028\u2029]")
# Chinese and Japanese may break anywhere.
UNBREAKABLE = re.compile(r"[\u2e80-\u9fff][\u3001\u3002\uff0c]? *|[^ \u2e80-\u9fff]+ *| +")


class Align(IntEnum):
    """As a field's Q."""

    START = 0
    CENTRE = 1
    RIGHT = 2


class Room(NamedTuple):
    x: float
    y: float
    width: float
    height: float


class Laid(NamedTuple):
    content: TextContent
    size: float
    fits: bool


def drawable(text: str) -> str:
    """Composed, with one kind of line break and no other control character."""
    text = LINE_BREAK.sub("\n", unicodedata.normalize("NFC", text))
    return "".join(" " if letter != "\n" and unicodedata.category(letter) == "Cc" else letter for letter in text)


def on_one_line(setting: Setting, text: str, room: Room, size: float, align: Align) -> Laid:
    """In smaller type if need be, as with all of these."""
    line = setting.line(text)
    fitting_size = room.width / (width(line) or 1)
    size = min(size, max(fitting_size, SMALLEST_SIZE))
    content = TextContent()
    content.show(line, size, _left(setting, line, room, size, align), _middle_baseline(room, size))
    return Laid(content, size, size <= fitting_size)


def in_cells(setting: Setting, text: str, room: Room, size: float, align: Align, cells: int) -> Laid:
    cell = room.width / cells
    clusters = setting.line(text)
    size = min(size, cell / max(width([cluster]) or 1 for cluster in clusters))
    first = (cells - len(clusters)) * align // Align.RIGHT
    content = TextContent()
    for position, cluster in enumerate(clusters, first):
        x = room.x + cell * position + (cell - width([cluster]) * size) / 2
        content.show([cluster], size, x, _middle_baseline(room, size))
    return Laid(content, size, True)


def wrapped(setting: Setting, text: str, room: Room, size: float, align: Align) -> Laid:
    measure = cache(lambda piece: width(setting.line(piece)))
    while True:
        lines = [line for paragraph in text.split("\n") for line in _broken(paragraph, room.width / size, measure)]
        fits = size * (ASCENT + DESCENT + LINE_HEIGHT * (len(lines) - 1)) <= room.height
        if fits or size <= SMALLEST_SIZE:
            break
        size = max(size - SIZE_STEP, SMALLEST_SIZE)
    content = TextContent()
    for number, letters in enumerate(lines):
        line = setting.line(letters.rstrip())
        baseline = room.y + room.height - size * (ASCENT + LINE_HEIGHT * number)
        content.show(line, size, _left(setting, line, room, size, align), baseline)
    return Laid(content, size, fits)


def _broken(paragraph: str, most: float, measure: Callable[[str], float]) -> list[str]:
    lines = [""]
    used = 0.0
    for word in UNBREAKABLE.findall(paragraph):
        for piece in word if measure(word.rstrip()) > most else [word]:
            if lines[-1] and used + measure(piece.rstrip()) > most:
                lines.append("")
                used = 0
            lines[-1] += piece
            used += measure(piece)
    return lines


def _left(setting: Setting, line: Line, room: Room, size: float, align: Align) -> float:
    """What does not fit is lost at its end."""
    spare = room.width - width(line) * size
    if spare < 0 or align is Align.START:
        return room.x + spare if setting.is_from_the_right else room.x
    return room.x + spare * align / Align.RIGHT


def _middle_baseline(room: Room, size: float) -> float:
    return room.y + max((room.height - CAPITAL_HEIGHT * size) / 2, DESCENT * size)
