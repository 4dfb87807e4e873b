"""Writes lines of glyphs as the operators of a content stream."""

from itertools import groupby

from pikepdf import Dictionary, Object

from docrelay_pdf.writing.drawing import numbers
from docrelay_pdf.writing.typesetting.model import Glyph, Line

EM = 1000
LEAST_SHIFT = 0.002  # in font sizes


class TextContent:
    """The text of one drawing, and the fonts that it needs."""

    def __init__(self) -> None:
        self._fonts: dict[tuple[int, int], tuple[str, Object]] = {}
        self._operators: list[bytes] = []

    def show(self, line: Line, size: float, x: float, y: float) -> None:
        """`x` and `y` are the left end of its baseline."""
        self._operators.append(b"BT %s Td" % numbers(x, y))
        for font, clusters in groupby(line, lambda cluster: cluster.font):
            name, _ = self._fonts.setdefault(font.dictionary.objgen, (f"/F{len(self._fonts)}", font.dictionary))
            self._operators.append(b"%s %s Tf" % (name.encode(), numbers(size)))
            for is_readable, alike in groupby(clusters, font.use):
                stretch = list(alike)
                shown = _shown([glyph for cluster in stretch for glyph in cluster.glyphs], size)
                if not is_readable:
                    text = "".join(cluster.text for cluster in stretch).encode("utf-16-be").hex().encode()
                    shown = b"/Span <</ActualText <feff%s>>> BDC %s EMC" % (text, shown)
                self._operators.append(shown)
        self._operators.append(b"ET")

    def operators(self) -> bytes:
        return b"\n".join(self._operators)

    def resources(self) -> Dictionary:
        return Dictionary(Font=Dictionary(dict(self._fonts.values())))


def _shown(glyphs: list[Glyph], size: float) -> bytes:
    operators = []
    for up, level in groupby(glyphs, lambda glyph: glyph.up):
        pieces = b"".join(
            b"%s<%s>%s" % (_shift(glyph.right), glyph.code.hex().encode(), _shift(_rest_of_advance(glyph)))
            for glyph in level
        )
        shown = b"[%s] TJ" % pieces.replace(b"><", b"")
        operators.append(b"%s Ts %s 0 Ts" % (numbers(up * size), shown) if up else shown)
    return b" ".join(operators)


def _rest_of_advance(glyph: Glyph) -> float:
    return glyph.advance - glyph.width - glyph.right


def _shift(distance: float) -> bytes:
    return b" %d " % round(-distance * EM) if abs(distance) >= LEAST_SHIFT else b""
