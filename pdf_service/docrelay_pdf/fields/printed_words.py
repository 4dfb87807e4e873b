"""The words that a reader sees on a page, from PDFium: its text and its filled-in form fields."""

import ctypes
import math
import unicodedata
from collections import defaultdict
from collections.abc import Iterator
from contextlib import closing
from functools import cache
from typing import Any, NamedTuple

import pypdfium2
import pypdfium2.raw as pdfium

from docrelay_pdf.fields.page import WORD_GAP, Word, even_word
from docrelay_pdf.geometry import Box, Frame

ASCENT, DESCENT = 0.8, 0.2
MOST_SLANT = math.radians(12)  # steeper text is a watermark or a stamp
PALE = 245
LEAST_CONTRAST = 12
MOST_RENDER_SIDE = 1200
SMALLEST_LEGIBLE = 2.0
BOLD_NAMES = (b"bold", b"black", b"heavy", b"demi", b"cmbx")
ICON_NAMES = (b"awesome", b"icon", b"marvosym", b"dingbat", b"wingding")  # their glyphs pose as letters
FORM_TEXT_SIZE = 10.0
# PDFium reports a hyphen at the end of a line as one of the first two.
SAME_AS = {0x02: "-", 0xFFFE: "-", 0xAD: "-", 0x2010: "-", 0x2011: "-", 0x2212: "-"}


class _Style(NamedTuple):
    turns: int | None  # None for what is not read
    size: float
    bold: bool
    unpainted: bool
    pale: bool


class PrintedWords:
    """`upright[turns]` holds the words that read from left to right after so many quarter turns of the page."""

    def __init__(self, page: pypdfium2.PdfPage) -> None:
        self._page = page
        self._box = page.get_bbox()
        self._rotation = page.get_rotation() // 90
        self.upright: dict[int, list[Word]] = defaultdict(list)
        self.hidden_words = 0
        with closing(page.get_textpage()) as text_page:
            self._keep_visible(list(self._words(text_page.raw)))
        self.upright[self._rotation] += self._form_words()

    def frame(self, turns: int) -> Frame:
        left, bottom, right, top = self._box
        width, height = (right - left, top - bottom)[:: -1 if turns % 2 else 1]
        return Frame(width, height, (turns - self._rotation) % 4)

    def _turned(self, x: float, y: float, turns: int) -> tuple[float, float]:
        left, bottom, right, top = self._box
        if turns % 2:
            return (y - bottom, x - left) if turns == 1 else (top - y, right - x)
        return (right - x, y - bottom) if turns else (x - left, top - y)

    def _words(self, text_page: Any) -> Iterator[tuple[Word, _Style]]:
        styles: dict[bytes, _Style] = {}
        box, x, y = pdfium.FS_RECTF(), ctypes.c_double(), ctypes.c_double()
        word: Word | None = None
        style = word_style = _Style(None, 0, False, False, False)
        spaced, right, extent = False, 0.0, (0.0, 0.0)
        for index, text in _characters(text_page):
            if text == " ":
                if not pdfium.FPDFText_IsGenerated(text_page, index):
                    spaced = True
                elif word and style.turns == 0:  # it stands where the word ends, which an overhanging f hides
                    pdfium.FPDFText_GetLooseCharBox(text_page, index, box)
                    if word.edges[-2] < box.left - self._box[0] < word.x1:
                        word.edges[-1], right = box.left - self._box[0], box.left
                continue
            pdfium.FPDFText_GetLooseCharBox(text_page, index, box)
            # Most characters simply follow the last one, and need no more calls to PDFium.
            if (
                word
                and not spaced
                and style.turns == 0
                and abs(box.left - right) < 0.3
                and (box.top, box.bottom) == extent
            ):
                right = box.right
                word.text += text
                word.edges += [right - self._box[0]] * len(text)
                continue
            right, extent = box.right, (box.top, box.bottom)
            if text != "-" or not word or not pdfium.FPDFText_IsHyphen(text_page, index):  # which has no matrix
                key = bytes(pdfium.FPDFText_GetTextObject(text_page, index))
                style = styles.get(key) or styles.setdefault(key, _style(text_page, index))
            if style.turns is None:
                continue
            pdfium.FPDFText_GetCharOrigin(text_page, index, x, y)
            start, baseline = self._turned(x.value, y.value, style.turns)
            end = max(start, self._turned(*_far_corner(box, style.turns), style.turns)[0])
            if not (word and not spaced and style == word_style and _goes_on(word, start, baseline)):
                if word:
                    yield word, word_style
                top, bottom = baseline - ASCENT * style.size, baseline + DESCENT * style.size
                word, word_style, spaced = Word("", [start], top, bottom, style.bold, spaced), style, False
            word.text += text
            word.edges[-1:] = [start] * len(text) + [end]
        if word:
            yield word, word_style

    def _keep_visible(self, words: list[tuple[Word, _Style]]) -> None:
        is_ocr_layer = 2 * sum(style.unpainted for _, style in words) > len(words) and self._has_picture()
        picture = None
        for word, style in words:
            frame = self.frame(style.turns or 0)
            hidden = not (word.x1 > 0 and word.x0 < frame.width and word.bottom > 0 and word.top < frame.height)
            hidden = hidden or word.size < SMALLEST_LEGIBLE * min(1, frame.height / 800)
            if style.unpainted:
                hidden = hidden or not is_ocr_layer
            elif style.pale and not hidden:
                picture = picture or self._picture()
                hidden = _is_plain(picture, frame, word)
            if hidden:
                self.hidden_words += any(map(str.isalnum, word.text))
            else:
                word.text = word.text if word.text.isascii() else _composed(word)
                self.upright[style.turns or 0].append(word)

    def _has_picture(self) -> bool:
        return any(self._page.get_objects([pdfium.FPDF_PAGEOBJ_IMAGE]))

    def _picture(self) -> Any:
        scale = min(1, MOST_RENDER_SIDE / max(self._page.get_size()))
        return self._page.render(scale=scale, grayscale=True).to_pil().convert("L")

    def _form_words(self) -> Iterator[Word]:
        form = self._page.pdf.formenv
        for index in range(pdfium.FPDFPage_GetAnnotCount(self._page) if form else 0):
            annotation = pdfium.FPDFPage_GetAnnot(self._page, index)
            value, rect = _form_value(form, annotation), pdfium.FS_RECTF()
            pdfium.FPDFAnnot_GetRect(annotation, rect)
            pdfium.FPDFPage_CloseAnnot(annotation)
            corners = (self._turned(*at, self._rotation) for at in ((rect.left, rect.top), (rect.right, rect.bottom)))
            (x0, x1), (top, bottom) = map(sorted, zip(*corners, strict=True))
            lines = [" ".join(line.split()) for line in value.splitlines() if line.strip()]
            if lines and bottom > top:
                size = min(FORM_TEXT_SIZE, (bottom - top) / len(lines))
                top += min((bottom - top - size * len(lines)) / 2, size)
                for count, line in enumerate(lines):
                    end = min(x1, x0 + len(line) * size * 0.6)
                    yield even_word(line, Box(x0, top + count * size, end, top + (count + 1) * size))


def _goes_on(word: Word, start: float, baseline: float) -> bool:
    slack, descent = WORD_GAP * word.size, DESCENT * word.size
    return word.edges[-2] - slack <= start <= word.x1 + slack and abs(baseline + descent - word.bottom) < descent


def _far_corner(box: Any, turns: int) -> tuple[float, float]:
    return (box.right, box.top) if turns < 2 else (box.left, box.bottom)


def _characters(text_page: Any) -> Iterator[tuple[int, str]]:
    high = 0
    for index in range(pdfium.FPDFText_CountChars(text_page)):
        code = pdfium.FPDFText_GetUnicode(text_page, index)
        if 0xD800 <= code < 0xDC00:
            high = code
        elif 0xDC00 <= code < 0xE000 and high:
            yield index, _plain(0x10000 + ((high - 0xD800) << 10) + code - 0xDC00)
        elif text := _plain(code):
            yield index, text


@cache
def _plain(code: int) -> str:
    """Icons, control codes and zero-width characters become nothing; ligatures and wide forms their letters."""
    if code in SAME_AS:
        return SAME_AS[code]
    character = chr(code) if code <= 0x10FFFF else "\0"
    if character.isspace():
        return " "
    if unicodedata.category(character)[0] == "C":
        return ""
    is_variant = 0xFB00 <= code <= 0xFB06 or 0x2F00 <= code <= 0x2FDF or 0xFFE0 <= code <= 0xFFE6
    return unicodedata.normalize("NFKC", character) if is_variant else character


def _composed(word: Word) -> str:
    text = unicodedata.normalize("NFC", word.text)
    if len(text) != len(word.text):
        word.edges = even_word(text, Box(word.x0, word.top, word.x1, word.bottom)).edges
    return text


def _style(text_page: Any, index: int) -> _Style:
    matrix = pdfium.FS_MATRIX()
    pdfium.FPDFText_GetMatrix(text_page, index, matrix)
    size = pdfium.FPDFText_GetFontSize(text_page, index)
    angle = math.atan2(matrix.b * size, matrix.a * size)
    turns = round(angle / (math.pi / 2))
    size = abs(size) * math.hypot(matrix.c, matrix.d)
    box = pdfium.FS_RECTF()
    pdfium.FPDFText_GetLooseCharBox(text_page, index, box)
    height = box.right - box.left if turns % 2 else box.top - box.bottom
    if height > 0 and not size / 4 < height < size * 4:  # a Type 3 font may use any unit
        size = height
    name = ctypes.create_string_buffer(128)
    pdfium.FPDFText_GetFontInfo(text_page, index, name, len(name), None)
    red, green, blue, alpha = (ctypes.c_uint(255) for _ in range(4))
    pdfium.FPDFText_GetFillColor(text_page, index, red, green, blue, alpha)
    mode = pdfium.FPDFTextObj_GetTextRenderMode(pdfium.FPDFText_GetTextObject(text_page, index))
    is_read = abs(angle - turns * math.pi / 2) <= MOST_SLANT and not any(n in name.value.lower() for n in ICON_NAMES)
    return _Style(
        turns % 4 if is_read else None,
        round(size, 2),
        any(mark in name.value.lower() for mark in BOLD_NAMES),
        mode == pdfium.FPDF_TEXTRENDERMODE_INVISIBLE,
        min(red.value, green.value, blue.value) >= PALE or alpha.value == 0,  # Type 3 text has no alpha either
    )


def _is_plain(picture: Any, frame: Frame, word: Word) -> bool:
    """White text on a coloured band shows; on white paper it does not."""
    region = frame.region(word.x0, word.top, word.x1, word.bottom)
    left, top = region.x * picture.width, region.y * picture.height
    crop = picture.crop((left, top, left + max(1, region.w * picture.width), top + max(1, region.h * picture.height)))
    darkest, lightest = crop.getextrema() or (0, 0)
    return bool(lightest - darkest < LEAST_CONTRAST)


def _form_value(form: Any, annotation: Any) -> str:
    kinds = (pdfium.FPDF_FORMFIELD_TEXTFIELD, pdfium.FPDF_FORMFIELD_COMBOBOX, pdfium.FPDF_FORMFIELD_LISTBOX)
    unseen = pdfium.FPDF_ANNOT_FLAG_HIDDEN | pdfium.FPDF_ANNOT_FLAG_NOVIEW
    if (
        pdfium.FPDFAnnot_GetFormFieldType(form, annotation) not in kinds
        or pdfium.FPDFAnnot_GetFlags(annotation) & unseen
    ):
        return ""
    size = pdfium.FPDFAnnot_GetFormFieldValue(form, annotation, None, 0)
    buffer = ctypes.create_string_buffer(size)
    pdfium.FPDFAnnot_GetFormFieldValue(form, annotation, ctypes.cast(buffer, ctypes.POINTER(ctypes.c_ushort)), size)
    return buffer.raw[:-2].decode("utf-16-le", errors="replace")
