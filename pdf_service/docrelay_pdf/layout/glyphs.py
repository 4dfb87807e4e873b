"""Reads PDFium's characters as runs: stretches of letters that sit together in one style."""

import ctypes
import math
import re
from collections.abc import Iterator
from typing import Any, NamedTuple

import pypdfium2.raw as pdfium

from docrelay_pdf.characters import LINE_END_HYPHEN, char_box
from docrelay_pdf.layout.model import Style
from docrelay_pdf.layout.scripts import CJK, RIGHT_TO_LEFT

TOKEN = re.compile(rf"[^\s{LINE_END_HYPHEN}]+{LINE_END_HYPHEN}?|{LINE_END_HYPHEN}")
LEADER = "...."
DOUBLED_OR_LED = re.compile(r"(\w)\1+(\w)\2|[^.]\.{4}|\.{4}[^.]")
BOLD_NAME = re.compile(r"bold|black|heavy|demi|semib|[-,.](bd|b|sb|bi|medi)(it|ital)?$|cmbx|cmb\d|sfbx|cmssbx", re.I)
ITALIC_NAME = re.compile(r"ital|oblique|[-,.](bold|semibold)?(it|i)$|cmti|cmmi|sfti", re.I)
FIXED_NAME = re.compile(r"courier|mono(?!type)|consol|cmtt|sftt|typewriter|menlo|nimbusmon", re.I)
ITALIC_FLAG, FORCE_BOLD_FLAG = 1 << 6, 1 << 18
WHITE = 0xFFFFFF
MOST_SKEW = 0.1  # in quarter turns
# In font sizes: the widest that a word's letters average, and the widest gap inside one.
WIDEST_LETTER, WIDEST_INNER_GAP = 0.65, 0.45
Edges = tuple[float, float, float, float]


class Pen(NamedTuple):
    """How a text object is drawn."""

    style: Style
    direction: int  # in quarter turns anticlockwise from rightwards
    slanted: bool
    inkless: bool
    mark: int


class Run(NamedTuple):
    """Its edges and origin are in PDF coordinates."""

    text: str
    edges: Edges
    origin: tuple[float, float]
    pen: Pen
    spaced: bool
    downwards: bool = False  # upright letters, one under another


class GlyphReader:
    def __init__(self, handle: Any, text: str) -> None:
        self._handle, self._text = handle, text
        self._pens: dict[bytes, Pen] = {}
        self._fonts: dict[bytes, tuple[str, bool, bool, bool]] = {}
        self._x, self._y = ctypes.c_double(), ctypes.c_double()
        self._matrix = pdfium.FS_MATRIX()
        self._channels = [ctypes.c_uint() for _ in range(4)]

    def runs(self) -> Iterator[Run]:
        """Most words are measured by their two ends, since each call into PDFium counts."""
        for token in TOKEN.finditer(self._text):
            start, end = token.span()
            pen, first = self._pen(start), char_box(self._handle, start)
            last = char_box(self._handle, end - 1) if end - start > 1 else first
            if self._is_plain(token[0], pen, first, last):
                yield self._run(token[0], start, end, _around(first, last), pen)
            else:
                yield from self._letter_by_letter(start, end)

    def _is_plain(self, text: str, pen: Pen, first: Edges, last: Edges) -> bool:
        if len(text) == 1:
            return True
        along, size = pen.direction % 2, pen.style.size
        length = max(first[along + 2], last[along + 2]) - min(first[along], last[along])
        return (
            abs(first[1 - along] - last[1 - along]) < 0.12 * size
            and abs(first[3 - along] - last[3 - along]) < 0.25 * size
            and 0.2 * size * len(text) < length < size * (WIDEST_LETTER * len(text) + 0.4)
            and not DOUBLED_OR_LED.search(text)
            and (text.isascii() or not RIGHT_TO_LEFT.search(text))
        )

    def _letter_by_letter(self, start: int, end: int) -> Iterator[Run]:
        text, pen = self._text[start], self._pen(start)
        edges = previous = char_box(self._handle, start)
        downwards = False
        for index in range(start + 1, end):
            char, box, its_pen = self._text[index], char_box(self._handle, index), self._pen(index)
            size = pen.style.size
            if char == text[-1] and 0 < abs(box[0] - previous[0]) + abs(box[1] - previous[1]) < 0.12 * size:
                pen = pen._replace(style=pen.style._replace(bold=True))  # printed again, to look bold
                continue
            below = (
                pen.direction == 0
                and abs(box[2] - previous[2]) < 0.5 * size
                and 0.4 * size < previous[3] - box[3] < 1.3 * size
                and (downwards or (len(text) == 1 and bool(CJK.match(char))))
            )
            leader_starts = text[-1] != "." and self._text.startswith(LEADER, index)
            leader_ends = char != "." and text.endswith(LEADER)
            beside = not (downwards or leader_starts or leader_ends) and _adjoins(edges, box, pen)
            if abs(its_pen.style.size - size) <= 0.1 * size and (below or beside):
                text, edges, downwards = text + char, _around(edges, box), below
            else:
                yield self._run(text, start, index, edges, pen)._replace(downwards=downwards)
                text, start, edges, pen, downwards = char, index, box, its_pen, False
            previous = box
        yield self._run(text, start, end, edges, pen)._replace(downwards=downwards)

    def _run(self, text: str, start: int, end: int, edges: Edges, pen: Pen) -> Run:
        pdfium.FPDFText_GetCharOrigin(self._handle, start, self._x, self._y)
        return Run(text, edges, (self._x.value, self._y.value), pen, self._text[end : end + 1] == " ")

    def _pen(self, index: int) -> Pen:
        text_object = pdfium.FPDFText_GetTextObject(self._handle, index)
        key = bytes(text_object)
        if key not in self._pens:
            self._pens[key] = self._new_pen(index, text_object)
        return self._pens[key]

    def _new_pen(self, index: int, text_object: Any) -> Pen:
        matrix = self._matrix
        pdfium.FPDFText_GetMatrix(self._handle, index, matrix)
        nominal = pdfium.FPDFText_GetFontSize(self._handle, index)
        stretch = math.hypot(matrix.a, matrix.b) or 1
        size = abs(nominal * (matrix.a * matrix.d - matrix.b * matrix.c)) / stretch
        quarters = math.atan2(matrix.b, matrix.a) * 2 / math.pi + 2 * (nominal < 0)
        if not math.isfinite(size + quarters):
            size = quarters = 0
        red, green, blue, alpha = self._channels
        pdfium.FPDFText_GetFillColor(self._handle, index, red, green, blue, alpha)
        colour = red.value << 16 | green.value << 8 | blue.value
        mode = pdfium.FPDFTextObj_GetTextRenderMode(text_object)
        name, bold, italic, fixed = self._font(pdfium.FPDFTextObj_GetFont(text_object))
        bold = bold or mode == pdfium.FPDF_TEXTRENDERMODE_FILL_STROKE
        return Pen(
            Style(max(round(size, 1), 0.1), name, bold, italic, fixed, colour),
            round(quarters) % 4,
            abs(quarters - round(quarters)) > MOST_SKEW,
            mode == pdfium.FPDF_TEXTRENDERMODE_INVISIBLE or colour == WHITE or not alpha.value,
            pdfium.FPDFPageObj_GetMarkedContentID(text_object),
        )

    def _font(self, font: Any) -> tuple[str, bool, bool, bool]:
        key = bytes(font)
        if key not in self._fonts:
            buffer = ctypes.create_string_buffer(256)
            pdfium.FPDFFont_GetBaseFontName(font, buffer, len(buffer))
            name = buffer.value.decode("latin-1").rpartition("+")[2]
            flags = max(pdfium.FPDFFont_GetFlags(font), 0)
            bold = bool(BOLD_NAME.search(name) or flags & FORCE_BOLD_FLAG)
            italic = bool(ITALIC_NAME.search(name) or flags & ITALIC_FLAG)
            self._fonts[key] = (name, bold, italic, bool(FIXED_NAME.search(name)))
        return self._fonts[key]


def _around(one: Edges, other: Edges) -> Edges:
    return min(one[0], other[0]), min(one[1], other[1]), max(one[2], other[2]), max(one[3], other[3])


def _adjoins(edges: Edges, box: Edges, pen: Pen) -> bool:
    along = pen.direction % 2
    gap, apart = (max(edges[axis], box[axis]) - min(edges[axis + 2], box[axis + 2]) for axis in (along, 1 - along))
    # A bitmap font may state no real size, so the glyph's own counts too.
    size = max(pen.style.size, 0.7 * (edges[3 - along] - edges[1 - along]))
    return gap < WIDEST_INNER_GAP * size and (apart < 0 or pen.slanted or (apart < 0.5 * size and gap > -0.2 * size))
