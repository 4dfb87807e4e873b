"""Reads PDFium's characters as runs: stretches of letters that sit together in one style."""

import ctypes
import math
import re
from collections.abc import Iterator
from typing import Any, NamedTuple

import pypdfium2.raw as pdfium

from docrelay_pdf import direct_calls
from docrelay_pdf.characters import FILLER, LINE_END_HYPHEN, RECT, char_box
from docrelay_pdf.layout.model import Style
from docrelay_pdf.layout.scripts import CJK, RIGHT_TO_LEFT

LETTER = rf"[^\s{LINE_END_HYPHEN}{FILLER}]"
TOKEN = re.compile(rf"{LETTER}+{LINE_END_HYPHEN}?|{LINE_END_HYPHEN}")
LEADER = "...."
# Letters that may be printed twice, or a leader that touches a word.
SUSPECT = re.compile(r"([^\W\d])\1+(\w)\2|[^.]\.{4}|\.{4}[^.]")
BOLD_NAME = re.compile(r"bold|black|heavy|demi|semib|[-,.](bd|b|sb|bi|medi)(it|ital)?$|cmbx|cmb\d|sfbx|cmssbx", re.I)
ITALIC_NAME = re.compile(r"ital|oblique|[-,.](bold|semibold)?(it|i)$|cmti|cmmi|sfti", re.I)
FIXED_NAME = re.compile(r"courier|mono(?!type)|consol|cmtt|sftt|typewriter|menlo|nimbusmon", re.I)
# PDFium works a weight out from the stem width, which files often misstate, so it counts only for want of a name.
NO_NAME, LEAST_BOLD_WEIGHT = re.compile(r"(TT|T3Font_|F|R|font|CIDFont)?[\dA-Fa-ft_]*"), 600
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
    mark: int = -1


class Run(NamedTuple):
    """Its edges and origin are in PDF coordinates."""

    text: str
    edges: Edges
    origin: tuple[float, float]
    pen: Pen
    spaced: bool
    downwards: bool = False  # upright letters, one under another


class GlyphReader:
    def __init__(self, handle: Any, text: str, *, tagged: bool) -> None:
        self._handle, self._text, self._tagged = handle, text, tagged
        self._pens: dict[int, Pen] = {}
        self._settings: dict[object, Pen] = {}
        self.styles: dict[Style, Style] = {}
        self._fonts: dict[bytes, tuple[str, bool, bool, bool]] = {}
        self._x, self._y = ctypes.c_double(), ctypes.c_double()
        self._matrix = pdfium.FS_MATRIX()
        self._channels = [ctypes.c_uint() for _ in range(4)]
        self._into_matrix, self._into_channels = ctypes.byref(self._matrix), [*map(ctypes.byref, self._channels)]

    def runs(self) -> Iterator[Run]:
        """Most words are measured by their two ends, since each call into PDFium counts."""
        handle, text, known_pen, x, y = self._handle, self._text, self._pens.get, self._x, self._y
        measure, locate, object_at = direct_calls.char_box, direct_calls.char_origin, direct_calls.char_object
        rect, unpack = pdfium.FS_RECTF(), RECT.unpack_from
        box, x_out, y_out = ctypes.byref(rect), ctypes.byref(x), ctypes.byref(y)
        suspect, leftward = SUSPECT.search, not text.isascii() and RIGHT_TO_LEFT.search(text)
        for token in TOKEN.finditer(text):
            start, end = token.span()
            pen, count = known_pen(object_at(handle, start)) or self._pen(start), end - start
            measure(handle, start, box)
            left, top, right, bottom = unpack(rect)
            if count > 1:
                measure(handle, end - 1, box)
                last_left, last_top, last_right, last_bottom = unpack(rect)
                size = pen.style.size
                if not (
                    -0.12 * size < bottom - last_bottom < 0.12 * size
                    and -0.25 * size < top - last_top < 0.25 * size
                    and last_left >= left
                    and 0.2 * size * count < last_right - left < size * (WIDEST_LETTER * count + 0.4)
                    and not pen.direction
                    and not (leftward and RIGHT_TO_LEFT.search(text, start, end))
                    and not (count > 3 and suspect(text, start, end))
                ):
                    yield from self._turned_or_uneven(start, end, pen)
                    continue
                right = last_right
            locate(handle, start, x_out, y_out)
            spaced = text[end : end + 1] == " " and (count > 1 or not pdfium.FPDFText_IsGenerated(handle, end))
            yield Run(token[0], (left, bottom, right, top), (x.value, y.value), pen, spaced, False)

    def _turned_or_uneven(self, start: int, end: int, pen: Pen) -> Iterator[Run]:
        if pen.direction and not any(odd.search(self._text, start, end) for odd in (SUSPECT, RIGHT_TO_LEFT)):
            first, last = char_box(self._handle, start), char_box(self._handle, end - 1)
            edges, along, size = _around(first, last), pen.direction % 2, pen.style.size
            level = all(abs(first[side] - last[side]) < 0.12 * size for side in (1 - along, 3 - along))
            if level and edges[along + 2] - edges[along] < size * (WIDEST_LETTER * (end - start) + 0.4):
                return iter([self._run(self._text[start:end], start, end, edges, pen)])
        return self._letter_by_letter(start, end)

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
        if not (pen := self._pens.get(address := direct_calls.char_object(self._handle, index))):
            pen = self._pens[address] = self._new_pen(index, ctypes.c_void_p(address))
        return pen

    def _new_pen(self, index: int, text_object: ctypes.c_void_p) -> Pen:
        """Some files make an object of every word, so those that are drawn alike share the work."""
        direct_calls.char_matrix(self._handle, index, self._into_matrix)
        direct_calls.char_colour(self._handle, index, *self._into_channels)
        red, green, blue, alpha = self._channels
        font = direct_calls.text_font(text_object)
        setting = (
            RECT.unpack_from(self._matrix),
            direct_calls.char_size(self._handle, index),
            red.value << 16 | green.value << 8 | blue.value,
            direct_calls.text_render_mode(text_object) if alpha.value else pdfium.FPDF_TEXTRENDERMODE_INVISIBLE,
        )
        if not (pen := self._settings.get(key := (font, setting))):
            pen = self._settings[key] = self._pen_for(ctypes.cast(font, pdfium.FPDF_FONT), *setting)
        return Pen(*pen[:4], direct_calls.object_mark(text_object)) if self._tagged else pen

    def _pen_for(self, font: Any, matrix: tuple[float, ...], nominal: float, colour: int, mode: int) -> Pen:
        a, b, c, d = matrix
        size = abs(nominal * (a * d - b * c)) / (math.hypot(a, b) or 1)
        quarters = math.atan2(b, a) * 2 / math.pi + 2 * (nominal < 0)
        if not math.isfinite(size + quarters):
            size = quarters = 0
        name, bold, italic, fixed = self._font(font)
        bold = bold or mode == pdfium.FPDF_TEXTRENDERMODE_FILL_STROKE
        style = Style(max(round(size, 1), 0.1), name, bold, italic, fixed, colour)
        style = self.styles.setdefault(style, style)  # one object for each, which compares quickly
        inkless = mode == pdfium.FPDF_TEXTRENDERMODE_INVISIBLE or colour == WHITE
        return Pen(style, round(quarters) % 4, abs(quarters - round(quarters)) > MOST_SKEW, inkless)

    def _font(self, font: Any) -> tuple[str, bool, bool, bool]:
        key = bytes(font)
        if key not in self._fonts:
            buffer = ctypes.create_string_buffer(256)
            pdfium.FPDFFont_GetBaseFontName(font, buffer, len(buffer))
            name = buffer.value.decode("latin-1").rpartition("+")[2]
            flags = max(pdfium.FPDFFont_GetFlags(font), 0)
            heavy = pdfium.FPDFFont_GetWeight(font) >= LEAST_BOLD_WEIGHT and bool(NO_NAME.fullmatch(name))
            bold = heavy or bool(BOLD_NAME.search(name) or flags & FORCE_BOLD_FLAG)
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
