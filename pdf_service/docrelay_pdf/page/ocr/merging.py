"""Adds what OCR reads to a page's sheets."""

import re
from collections.abc import Sequence
from itertools import groupby
from statistics import median
from typing import NamedTuple

from docrelay.v1.document_pb2 import Region
from docrelay_pdf.engines.model import Style
from docrelay_pdf.engines.ocr import OcrWord
from docrelay_pdf.engines.page import PdfPage
from docrelay_pdf.engines.rules import joined_rules
from docrelay_pdf.geometry import Box, x_overlap, y_overlap
from docrelay_pdf.page.model import ASCENT, Purpose, Sheet, Word
from docrelay_pdf.page.ocr.rules import scanned_rules
from docrelay_pdf.page.sheets.prose import facing_right

# On a page that has text of its own, pictures are often photographs, in which OCR sees letters that are not there.
LEAST_PICTURE_CONFIDENCE = 45
RULE_READ_AS_TEXT = re.compile(r"\|+")
LEAST_SHARED_HEIGHT = 0.3
CAPITAL_HEIGHT = 0.72  # in font sizes
# A paragraph whose ink is between these shares of the usual height is of the usual size.
LEAST_USUAL_HEIGHT, MOST_USUAL_HEIGHT = 0.65, 1.25


class Recognition(NamedTuple):
    words: int
    doubtful: int
    illegible: int  # left out
    added: Sequence[OcrWord] = ()


def add_recognised(
    sheets: list[Sheet], page: PdfPage, words: Sequence[OcrWord], purpose: Purpose, *, has_text: bool
) -> Recognition:
    seen = [word for word in words if not RULE_READ_AS_TEXT.fullmatch(word.text)]
    seen = _not_typed(seen, sheets)
    legible = [word for word in seen if not has_text or word.confidence >= LEAST_PICTURE_CONFIDENCE]
    if legible:
        frame = legible[0].frame
        rules = scanned_rules(page, frame.turns)
        lines = [list(line) for _, line in groupby(legible, lambda word: word.line)]
        if purpose is Purpose.PROSE:
            _merge(sheets, facing_right(Sheet(frame, _sized_by_paragraph(lines), rules)))
        else:
            _merge(sheets, Sheet(frame, [word for line in lines for word in _sized_by_line(line)], rules))
    doubtful = sum(word.is_doubtful for word in legible)
    return Recognition(len(legible), doubtful, len(seen) - len(legible), legible)


def _not_typed(words: list[OcrWord], sheets: list[Sheet]) -> list[OcrWord]:
    """The page's own text and form values are exact, and are not read twice."""
    typed = [_box(sheet.region(word)) for sheet in sheets for word in sheet.words]

    def is_typed(word: OcrWord) -> bool:
        box = _box(word.frame.region(word.x0, word.top, word.x1, word.bottom))
        least = LEAST_SHARED_HEIGHT * (box.bottom - box.top)
        return any(y_overlap(other, box) > least and x_overlap(other, box) > 0 for other in typed)

    return [word for word in words if not is_typed(word)]


def _box(region: Region) -> Box:
    return Box(region.x, region.y, region.x + region.w, region.y + region.h)


def _sized_by_paragraph(lines: list[list[OcrWord]]) -> list[Word]:
    """Ink is all that OCR measures, so a paragraph's size is that of its tall words, and near sizes are one."""
    usual = max(median(_height(line) for line in lines for _ in line), 1)
    words: list[Word] = []
    for _, same_paragraph in groupby(lines, lambda line: line[0].line[:2]):
        paragraph = list(same_paragraph)
        height = median(map(_height, paragraph))
        if LEAST_USUAL_HEIGHT < height / usual < MOST_USUAL_HEIGHT:
            height = usual
        size = max(round(height), 1)
        for line in paragraph:
            top = median((word.top + word.bottom) / 2 for word in line) - size / 2
            words += [_word(word, top, size) for word in line]
    return words


def _sized_by_line(line: list[OcrWord]) -> list[Word]:
    """On a form, each line has a size of its own. Its upper words show its capitals' top and its baseline."""
    upper = len(line) // 3
    baseline = sorted(word.bottom for word in line)[upper]
    size = max(baseline - sorted(word.top for word in line)[upper], 1) / CAPITAL_HEIGHT
    return [_word(word, baseline - ASCENT * size, size) for word in line]


def _word(word: OcrWord, top: float, size: float) -> Word:
    box = Box(word.x0, top, word.x1, top + size)
    return Word(word.text, *box, Style(size), 0, doubtful=word.is_doubtful, after_space=True)


def _height(line: list[OcrWord]) -> float:
    return max(word.bottom - word.top for word in line)


def _merge(sheets: list[Sheet], read: Sheet) -> None:
    main = sheets[0]
    if (read.frame.turns, read.mirrored) != (main.frame.turns, main.mirrored):
        read.number_words()
        sheets.insert(0, read)
        return
    main.words += read.words
    main.number_words()
    main.drawings.horizontal = joined_rules(main.drawings.horizontal + read.drawings.horizontal)
    main.drawings.vertical = joined_rules(main.drawings.vertical + read.drawings.vertical)
