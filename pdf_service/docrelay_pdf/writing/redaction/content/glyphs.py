"""Where the glyphs of one TJ instruction stand (ISO 32000, 9.4.4)."""

import math
from dataclasses import dataclass
from decimal import Decimal

from pikepdf import Matrix, Object, String

from docrelay_pdf.engines.miner.font_codes import FontCodes
from docrelay_pdf.writing.redaction.content.model import Glyph

TJ_UNITS = 1000  # in the size of the type
UNPAINTED_MODES = (3, 7)


@dataclass
class TextState:
    font: FontCodes
    size: float = 0
    letter_spacing: float = 0
    word_spacing: float = 0
    stretch: float = 1
    leading: float = 0
    rise: float = 0
    mode: float = 0


def shown(items: Object, state: TextState, matrix: Matrix) -> tuple[list[Glyph | int | Decimal], Matrix]:
    """The array with glyphs in place of its strings, and the move that it makes. `matrix` is that of text space."""
    font, size = state.font, state.size
    stretch = 1 if font.is_vertical else state.stretch
    (along_x, along_y), (up_x, up_y), (start_x, start_y) = _axes(state, matrix)
    low, high = (-0.5, 0.5) if font.is_vertical else font.extent
    # The glyph's corners, from a point on its baseline.
    left, right = sorted((low * size * up_x, high * size * up_x))
    bottom, top = sorted((low * size * up_y, high * size * up_y))
    forwards = math.copysign(1, -size if font.is_vertical else size * stretch)
    angle = math.atan2(forwards * along_y, forwards * along_x)
    scale = math.hypot(along_x, along_y)
    height = abs(size * (high - low)) * math.hypot(up_x, up_y)
    is_painted = state.mode not in UNPAINTED_MODES

    parts: list[Glyph | int | Decimal] = []
    moved = 0.0
    for item in items:
        if isinstance(item, int | Decimal):
            parts.append(item)
            moved -= float(item) / TJ_UNITS * size * stretch
        elif isinstance(item, String):
            for code, text, advance in font.codes(bytes(item)):
                x, y = start_x + moved * along_x, start_y + moved * along_y
                width = advance * size * stretch
                end_x, end_y = x + width * along_x, y + width * along_y
                edges = (min(x, end_x) + left, min(y, end_y) + bottom, max(x, end_x) + right, max(y, end_y) + top)
                step = advance * size + state.letter_spacing + (state.word_spacing if code == b" " else 0)
                gap = -step / size * TJ_UNITS if size else 0
                parts.append(Glyph(text, edges, x, y, angle, abs(width) * scale, height, code, gap, is_painted))
                moved += step * stretch
    return parts, Matrix().translated(0, moved) if font.is_vertical else Matrix().translated(moved, 0)


def _axes(state: TextState, matrix: Matrix) -> tuple[tuple[float, float], ...]:
    """The directions along and across the line, and where the line starts."""
    a, b, c, d, e, f = matrix.shorthand
    start = (e + state.rise * c, f + state.rise * d)
    return ((c, d), (a, b), start) if state.font.is_vertical else ((a, b), (c, d), start)
