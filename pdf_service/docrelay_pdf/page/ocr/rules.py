"""Finds the rules that a scan shows, so that its tables can be read."""

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING

from docrelay_pdf.engines.model import Drawings, Rule
from docrelay_pdf.engines.page import PdfPage
from docrelay_pdf.engines.rules import joined_rules

if TYPE_CHECKING:
    from PIL.Image import Image

LONG_SIDE_PIXELS = 1600
PALEST_INK = 200
STROKE = re.compile(rb"\x00{45,}")
# So many pixels to either side of a rule, at most this share is ink.
CLEAR_PIXELS, MOST_INK_BESIDE = 4, 0.4


def scanned_rules(page: PdfPage, turns: int) -> Drawings:
    from PIL.Image import Transpose

    scale = LONG_SIDE_PIXELS / max(page.size)
    ink = page.grey_picture(scale, turns).point([0] * PALEST_INK + [255] * (256 - PALEST_INK))
    across = joined_rules(list(_strokes(ink, scale)))
    down = joined_rules(list(_strokes(ink.transpose(Transpose.TRANSPOSE), scale)))
    return Drawings(across, down)


def _strokes(ink: "Image", scale: float) -> Iterator[Rule]:
    """Long dark stretches along a picture's rows, with paper on both sides."""
    pixels, width = ink.tobytes(), ink.width
    aside = CLEAR_PIXELS * width
    for row in range(CLEAR_PIXELS, ink.height - CLEAR_PIXELS):
        row_start = row * width
        for stroke in STROKE.finditer(pixels, row_start, row_start + width):
            start, end = stroke.span()
            beside = max(pixels.count(0, start + step, end + step) for step in (-aside, aside))
            if beside < MOST_INK_BESIDE * (end - start):
                yield Rule(row / scale, (start - row_start) / scale, (end - row_start) / scale)
