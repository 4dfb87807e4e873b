"""How each of a page's text objects is drawn: its font, size, direction and ink."""

import ctypes
import math
import re
from typing import Any, NamedTuple

import pypdfium2.raw as pdfium
from pypdfium2 import PdfMatrix

from docrelay_pdf.engines import direct_calls
from docrelay_pdf.engines.direct_calls import FOUR_FLOATS
from docrelay_pdf.engines.model import PALE, Ink, Style, TextState
from docrelay_pdf.engines.objects import PageObject

BOLD_NAME = re.compile(r"bold|black|heavy|demi|semib|[-,.](bd|b|sb|bi|medi)(it|ital)?$|cmbx|cmb\d|sfbx|cmssbx", re.I)
ITALIC_NAME = re.compile(r"ital|oblique|[-,.](bold|semibold)?(it|i)$|cmti|cmmi|sfti", re.I)
FIXED_NAME = re.compile(r"courier|mono(?!type)|consol|cmtt|sftt|typewriter|menlo|nimbusmon", re.I)
# PDFium works a weight out from the stem width, which files often misstate, so it counts only for want of a name.
MEANINGLESS_NAME = re.compile(r"(TT|T3Font_|F|R|font|CIDFont)?[\dA-Fa-ft_]*")
LEAST_BOLD_WEIGHT = 600
ITALIC_FLAG, FORCE_BOLD_FLAG = 1 << 6, 1 << 18
LONGEST_FONT_NAME = 256
MOST_SKEW = 0.1  # in quarter turns
LEAST_SIZE = 0.1
DARKEST_LIGHT = 0.45  # of the way from white to black


class _Font(NamedTuple):
    name: str
    bold: bool
    italic: bool
    fixed_pitch: bool


class TextStates:
    """Some files make an object of every word, so those that are drawn alike share the work."""

    def __init__(self, text_page: Any, switched_off: set[int], *, tagged: bool) -> None:
        self._text_page, self._switched_off, self._tagged = text_page, switched_off, tagged
        self.by_object: dict[int, TextState] = {}
        self._by_setting: dict[object, TextState] = {}
        self._styles: dict[Style, Style] = {}
        self._fonts: dict[int, _Font] = {}
        self._matrix = pdfium.FS_MATRIX()
        self._into_matrix = ctypes.byref(self._matrix)
        self._channels = [ctypes.c_uint() for _ in range(4)]
        self._into_channels = [ctypes.byref(channel) for channel in self._channels]

    def at(self, position: int) -> TextState:
        """That of the character at this position."""
        address = direct_calls.char_object(self._text_page, position)
        state = self.by_object.get(address)
        if not state:
            state = self.by_object[address] = self._read(position, ctypes.c_void_p(address))
        return state

    def _read(self, position: int, text_object: ctypes.c_void_p) -> TextState:
        direct_calls.char_matrix(self._text_page, position, self._into_matrix)
        direct_calls.char_colour(self._text_page, position, *self._into_channels)
        red, green, blue, alpha = self._channels
        setting = (
            direct_calls.text_font(text_object),
            FOUR_FLOATS.unpack_from(self._matrix),
            direct_calls.char_size(self._text_page, position),
            (red.value, green.value, blue.value, alpha.value),
            direct_calls.text_render_mode(text_object),
        )
        state = self._by_setting.get(setting)
        if not state:
            state = self._by_setting[setting] = self._state(*setting)
        if text_object.value in self._switched_off:
            return state._replace(ink=Ink.OFF)
        if self._tagged:
            return TextState(*state[:-1], direct_calls.object_mark(text_object))
        return state

    def _state(
        self, address: int, matrix: tuple[float, ...], nominal: float, colour: tuple[int, ...], mode: int
    ) -> TextState:
        size = _drawn_size(nominal, matrix)
        quarters = math.atan2(matrix[1], matrix[0]) * 2 / math.pi
        if nominal < 0:
            quarters += 2
        if not math.isfinite(size + quarters):
            size = quarters = 0
        if address not in self._fonts:
            self._fonts[address] = _font(ctypes.cast(address, pdfium.FPDF_FONT))
        font = self._fonts[address]
        bold = font.bold or mode == pdfium.FPDF_TEXTRENDERMODE_FILL_STROKE
        rgb = int.from_bytes(bytes(colour[:3]))
        style = Style(max(round(size, 1), LEAST_SIZE), font.name, bold, font.italic, font.fixed_pitch, rgb)
        style = self._styles.setdefault(style, style)  # one object for each, which compares quickly
        slanted = abs(quarters - round(quarters)) > MOST_SKEW
        return TextState(style, round(quarters) % 4, slanted, _ink(colour, mode), address, _is_light(colour, mode))


def inks_and_sizes(objects: list[PageObject]) -> set[tuple[Ink, float]]:
    """Of all the text among them, without reading any of its characters."""
    red, green, blue, alpha = channels = [ctypes.c_uint() for _ in range(4)]
    nominal, matrix = ctypes.c_float(), pdfium.FS_MATRIX()
    into_nominal, into_matrix, *into_channels = map(ctypes.byref, (nominal, matrix, *channels))
    settings = set()
    for item, kind, outer in objects:
        if kind == pdfium.FPDF_PAGEOBJ_TEXT:
            direct_calls.text_size(item, into_nominal)
            direct_calls.object_matrix(item, into_matrix)
            has_colour = direct_calls.object_colour(item, *into_channels)
            colour = (red.value, green.value, blue.value, alpha.value if has_colour else 0)
            turn = PdfMatrix.from_raw(matrix).multiply(outer).get()[:4] if outer else FOUR_FLOATS.unpack_from(matrix)
            settings.add((colour, direct_calls.text_render_mode(item), nominal.value, turn))
    return {(_ink(colour, mode), _drawn_size(size, turn)) for colour, mode, size, turn in settings}


def _drawn_size(nominal: float, matrix: tuple[float, ...]) -> float:
    """A font's size on the page, square to its baseline."""
    a, b, c, d = matrix
    return abs(nominal * (a * d - b * c)) / (math.hypot(a, b) or 1)


def _ink(colour: tuple[int, ...], render_mode: int) -> Ink:
    *channels, alpha = colour
    if render_mode == pdfium.FPDF_TEXTRENDERMODE_INVISIBLE or not alpha:
        return Ink.NONE
    return Ink.PALE if min(channels) >= PALE else Ink.SOLID


def _is_light(colour: tuple[int, ...], render_mode: int) -> bool:
    *channels, alpha = (value / 255 for value in colour)
    darkness = alpha * (1 - sum(channels) / len(channels))
    return darkness <= DARKEST_LIGHT or render_mode == pdfium.FPDF_TEXTRENDERMODE_STROKE


def _font(font: Any) -> _Font:
    buffer = ctypes.create_string_buffer(LONGEST_FONT_NAME)
    pdfium.FPDFFont_GetBaseFontName(font, buffer, len(buffer))
    name = buffer.value.decode("latin-1").rpartition("+")[2]
    flags = max(pdfium.FPDFFont_GetFlags(font), 0)
    heavy = pdfium.FPDFFont_GetWeight(font) >= LEAST_BOLD_WEIGHT and MEANINGLESS_NAME.fullmatch(name)
    bold = bool(heavy or BOLD_NAME.search(name) or flags & FORCE_BOLD_FLAG)
    italic = bool(ITALIC_NAME.search(name) or flags & ITALIC_FLAG)
    return _Font(name, bold, italic, bool(FIXED_NAME.search(name)))
