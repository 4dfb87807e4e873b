"""Adds what OCR reads, and the rules that a scan shows, to a page's sheets."""

import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from docrelay_pdf import ocr
from docrelay_pdf.geometry import Box, x_overlap, y_overlap
from docrelay_pdf.layout.drawings import joined_rules
from docrelay_pdf.layout.model import Drawings, Rule, Sheet, Word
from docrelay_pdf.layout.words import recognised_sheet
from docrelay_pdf.opening import open_page
from docrelay_runtime.cache import Source

# On a page that has text of its own, pictures are often photographs, in which OCR sees letters that are not there.
LEAST_PICTURE_CONFIDENCE = 45
RULE_READ_AS_TEXT = re.compile(r"\|+")
LONG_SIDE_PIXELS, PALEST_INK, CLEAR_PIXELS = 1600, 200, 4
STROKE = re.compile(rb"\x00{45,}")


class Recognition(NamedTuple):
    words: int
    doubtful: int
    illegible: int  # left out


def add_recognised(sheets: list[Sheet], source: Source, number: int, language: str, *, has_text: bool) -> Recognition:
    seen = [word for word in ocr.recognise(source, number, language) if not RULE_READ_AS_TEXT.fullmatch(word.text)]
    words = seen = _not_typed(seen, sheets)
    if has_text:
        words = [word for word in seen if word.confidence >= LEAST_PICTURE_CONFIDENCE]
    if words:
        frame, own = words[0].frame, sheets[0]
        read = recognised_sheet(words, frame, _scanned_rules(source, number, frame.turns))
        if (frame.turns, read.mirrored) == (own.frame.turns, own.mirrored):
            for word in read.words:
                word.order += len(own.words)
            own.words += read.words
            own.drawings.horizontal = joined_rules(own.drawings.horizontal + read.drawings.horizontal)
            own.drawings.vertical = joined_rules(own.drawings.vertical + read.drawings.vertical)
        else:
            sheets.insert(0, read)
    return Recognition(len(words), sum(word.confidence < ocr.SURE_CONFIDENCE for word in words), len(seen) - len(words))


def _not_typed(words: list[ocr.OcrWord], sheets: list[Sheet]) -> list[ocr.OcrWord]:
    """The page's own text and form values are exact, and are not read twice."""

    def shown(sheet: Sheet, word: Word | ocr.OcrWord) -> Box:
        place = sheet.region(word)
        return Box(place.x, place.y, place.x + place.w, place.y + place.h)

    typed = [shown(sheet, word) for sheet in sheets for word in sheet.words]
    boxes = (shown(Sheet(word.frame, [], Drawings()), word) for word in words)
    return [
        word
        for word, box in zip(words, boxes, strict=True)
        if not any(
            y_overlap(other, box) > 0.3 * (box.bottom - box.top) and x_overlap(other, box) > 0 for other in typed
        )
    ]


def _scanned_rules(source: Source, number: int, turns: int) -> Drawings:
    from PIL.Image import Transpose

    with open_page(source, number) as page:
        scale = LONG_SIDE_PIXELS / max(page.get_size())
        picture = page.render(scale=scale, rotation=90 * turns, grayscale=True).to_pil().convert("L")
    ink = picture.point([0] * PALEST_INK + [255] * (256 - PALEST_INK))
    across, down = (joined_rules(list(_strokes(way, scale))) for way in (ink, ink.transpose(Transpose.TRANSPOSE)))
    return Drawings(across, down)


def _strokes(ink: Any, scale: float) -> Iterator[Rule]:
    """Long dark runs along a picture's rows, with paper on both sides."""
    pixels, width = ink.tobytes(), ink.width
    for row in range(CLEAR_PIXELS, ink.height - CLEAR_PIXELS):
        for run in STROKE.finditer(pixels, row * width, (row + 1) * width):
            start, end = run.span()
            sides = (
                pixels.count(0, start + step, end + step) for step in (-CLEAR_PIXELS * width, CLEAR_PIXELS * width)
            )
            if max(sides) < 0.4 * (end - start):
                yield Rule(row / scale, (start - row * width) / scale, (end - row * width) / scale)
