"""The words that a reader sees on a page. Each character has its own box here, since a value may be part of a word."""

import ctypes
import math
import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from typing import Any, NamedTuple

import pypdfium2
import pypdfium2.raw as pdfium

from docrelay_pdf import direct_calls
from docrelay_pdf.annotations import FormValue
from docrelay_pdf.characters import LINE_END_HYPHEN, UNDECODED, View, char_box, well_formed
from docrelay_pdf.fields.page import WORD_GAP, Word, even_word
from docrelay_pdf.geometry import Box, Frame

ASCENT, DESCENT = 0.8, 0.2
MOST_SLANT = math.radians(12)  # steeper text is a watermark or a stamp
TOUCHING = 0.3  # points
PALE, LEAST_CONTRAST = 245, 12
MOST_RENDER_SIDE = 1200
SMALLEST_LEGIBLE = 1 / 400  # of the page's height, or of A4's if that is less
A4_HEIGHT = 842
BOLD_NAMES = (b"bold", b"black", b"heavy", b"demi", b"cmbx")
ICON_NAMES = (b"awesome", b"icon", b"marvosym", b"dingbat", b"wingding")  # their glyphs pose as letters
FORM_TEXT_SIZE, FORM_ADVANCE = 10.0, 0.55
DASHES = {LINE_END_HYPHEN, "\xad", "\u2010", "\u2011", "\u2212"}
VARIANTS = re.compile("[\ufb00-\ufb06\u2f00-\u2fdf\uffe0-\uffe6]")  # ligatures, Kangxi radicals, wide currency signs


class _Style(NamedTuple):
    direction: int | None  # in quarter turns; None for what is not read
    size: float
    bold: bool
    unpainted: bool
    pale: bool


class PrintedWords:
    """`upright` holds the words by the frame in which they read from left to right. `text` is from `characters`."""

    def __init__(self, page: pypdfium2.PdfPage, text_page: pypdfium2.PdfTextPage, text: str) -> None:
        self._page = page
        rotation = page.get_rotation() // 90
        self._views = [View(page, direction - rotation) for direction in range(4)]
        self.upright: dict[Frame, list[Word]] = defaultdict(list)
        self.has_hidden_words = False
        words = list(self._words(text_page.raw, text))
        self.is_ocr_layer = 2 * sum(style.unpainted for _, style in words) > len(words) and picture_share(page) > 0
        self._keep_visible(words)

    def _words(self, handle: Any, text: str) -> Iterator[tuple[Word, _Style]]:
        styles: dict[bytes, _Style] = {}
        x, y = ctypes.c_double(), ctypes.c_double()
        word: Word | None = None
        style = word_style = _Style(None, 0, False, False, False)
        spaced, last, shift = False, (0.0, 0.0, 0.0, 0.0), self._page.get_bbox()[0]
        for index, letters in enumerate(map(_plain, text)):
            if not letters or (letters == " " and spaced):
                continue
            if letters == " " and not pdfium.FPDFText_IsGenerated(handle, index):
                spaced = True
                continue
            box = left, bottom, right, top = char_box(handle, index)
            is_level = word is not None and style.direction == 0
            if letters == " ":
                if word and is_level and word.edges[-2] < left - shift < word.x1:
                    word.edges[-1], last = left - shift, box  # where the word ends, which an overhanging f hides
                continue
            if word and is_level and not spaced and abs(left - last[2]) < TOUCHING and (bottom, top) == last[1::2]:
                word.text += letters  # most characters simply follow the last one
                word.edges += [right - shift] * len(letters)
                last = box
                continue
            last = box
            if text[index] != LINE_END_HYPHEN:  # which has no matrix of its own
                key = bytes(pdfium.FPDFText_GetTextObject(handle, index))
                style = styles.get(key) or styles.setdefault(key, _style(handle, index, box))
            if style.direction is None:
                continue
            direct_calls.char_origin(handle, index, ctypes.byref(x), ctypes.byref(y))
            view = self._views[style.direction]
            start, baseline, *_ = view.box(x.value, y.value, x.value, y.value)
            if not (word and not spaced and style == word_style and _goes_on(word, start, baseline)):
                if word:
                    yield word, word_style
                height = (baseline - ASCENT * style.size, baseline + DESCENT * style.size)
                word, word_style, spaced = Word("", [start], *height, style.bold, spaced), style, False
            word.text += letters
            word.edges[-1:] = [start] * len(letters) + [max(start, view.box(*box).x1)]
        if word:
            yield word, word_style

    def _keep_visible(self, words: list[tuple[Word, _Style]]) -> None:
        picture = None
        for word, style in words:
            frame = self._views[style.direction or 0].frame
            is_hidden = word.size < SMALLEST_LEGIBLE * min(frame.height, A4_HEIGHT)
            if style.unpainted:
                is_hidden = is_hidden or not self.is_ocr_layer
            elif style.pale and not is_hidden:
                picture = picture or self._picture()
                is_hidden = _leaves_no_mark(picture, frame, word)
            if is_hidden:
                self.has_hidden_words |= any(map(str.isalnum, word.text))
            elif word.text.strip(UNDECODED):  # alone, that is an icon or a bullet
                self.upright[frame].append(word if word.text.isascii() else _composed(word))

    def _picture(self) -> Any:
        scale = min(1, MOST_RENDER_SIDE / max(self._page.get_size()))
        return self._page.render(scale=scale, grayscale=True).to_pil().convert("L")

    def add_form_value(self, value: FormValue) -> None:
        view = View(self._page)
        x0, top, x1, bottom = view.box(*value.edges)
        shown = value.value if value.checked is None else "☑" if value.checked else "☐"
        lines = [" ".join(line.split()) for line in shown.splitlines() if line.strip()]
        if lines and bottom > top:
            size = min(FORM_TEXT_SIZE, (bottom - top) / len(lines))
            top += min((bottom - top - size * len(lines)) / 2, size)
            for count, line in enumerate(lines):
                end = min(x1, x0 + len(line) * size * FORM_ADVANCE)
                self.upright[view.frame].append(
                    even_word(line, Box(x0, top + count * size, end, top + (count + 1) * size))
                )


def picture_share(page: pypdfium2.PdfPage) -> float:
    bounds = (picture.get_bounds() for picture in page.get_objects([pdfium.FPDF_PAGEOBJ_IMAGE]))
    covered: float = sum((right - left) * (top - bottom) for left, bottom, right, top in bounds)
    return covered / max(float(math.prod(page.get_size())), 1)


def _goes_on(word: Word, start: float, baseline: float) -> bool:
    slack, descent = WORD_GAP * word.size, DESCENT * word.size
    return word.edges[-2] - slack <= start <= word.x1 + slack and abs(baseline + descent - word.bottom) < descent


@cache
def _plain(character: str) -> str:
    """Zero-width characters become nothing, and variant forms their letters."""
    if character in DASHES:
        return "-"
    if character.isspace():
        return " "
    if (category := unicodedata.category(character)) in ("Cf", "Co", "Cn"):
        return "" if category == "Cf" else UNDECODED
    return unicodedata.normalize("NFKC", character) if VARIANTS.match(character) else character


def _composed(word: Word) -> Word:
    text = unicodedata.normalize("NFC", well_formed(word.text))
    if len(text) != len(word.text):
        word.edges = even_word(text, Box(word.x0, word.top, word.x1, word.bottom)).edges
    word.text = text
    return word


def _style(handle: Any, index: int, box: tuple[float, float, float, float]) -> _Style:
    matrix = pdfium.FS_MATRIX()
    direct_calls.char_matrix(handle, index, ctypes.byref(matrix))
    size = direct_calls.char_size(handle, index)
    angle = math.atan2(matrix.b * size, matrix.a * size)
    turns = round(angle / (math.pi / 2))
    size = abs(size) * math.hypot(matrix.c, matrix.d)
    height = box[2] - box[0] if turns % 2 else box[3] - box[1]
    if height > 0 and not size / 4 < height < size * 4:  # a Type 3 font may use any unit
        size = height
    name = ctypes.create_string_buffer(128)
    pdfium.FPDFText_GetFontInfo(handle, index, name, len(name), None)
    font = name.value.lower()
    *colour, alpha = channels = [ctypes.c_uint(255) for _ in range(4)]
    direct_calls.char_colour(handle, index, *map(ctypes.byref, channels))
    mode = pdfium.FPDFTextObj_GetTextRenderMode(pdfium.FPDFText_GetTextObject(handle, index))
    is_read = abs(angle - turns * math.pi / 2) <= MOST_SLANT and not any(mark in font for mark in ICON_NAMES)
    return _Style(
        turns % 4 if is_read else None,
        max(round(size, 2), 0.01),
        any(mark in font for mark in BOLD_NAMES),
        mode == pdfium.FPDF_TEXTRENDERMODE_INVISIBLE,
        min(channel.value for channel in colour) >= PALE or not alpha.value,  # Type 3 text has no alpha either
    )


def _leaves_no_mark(picture: Any, frame: Frame, word: Word) -> bool:
    """White text on a coloured band shows; on white paper it does not."""
    region = frame.region(word.x0, word.top, word.x1, word.bottom)
    left, top = region.x * picture.width, region.y * picture.height
    crop = picture.crop((left, top, left + max(1, region.w * picture.width), top + max(1, region.h * picture.height)))
    darkest, lightest = crop.getextrema() or (0, 0)
    return bool(lightest - darkest < LEAST_CONTRAST)
