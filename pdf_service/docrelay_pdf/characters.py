"""A page's text, with one character for each of PDFium's, so that a position in it also names a box."""

import ctypes
import re
import struct
from itertools import repeat
from typing import Any, NamedTuple

import pypdfium2
import pypdfium2.raw as pdfium

from docrelay_pdf import direct_calls
from docrelay_pdf.geometry import Box, Frame

# Stands for a hyphen at the end of a line, which may or may not belong to the word.
LINE_END_HYPHEN = "\ufffe"
UNDECODED = "\ufffd"
CONTROL_CODES = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\uffff]")
ARABIC_RUN = re.compile("[\u0621-\u064a\u0671-\u06d3]{2,}")
ALEF_THEN_LAM = re.compile("[\u0622\u0623\u0625\u0627]\u0644")
# Bitmap fonts from TeX have no Unicode map, but their codes are ASCII apart from these.
TEX_CODES = dict(zip("\x0b\x0c\x0d\x0e\x0f\x1b\x1c\x1d\x1e\x1f\x10\x11\x15\x16", "ﬀﬁﬂﬃﬄﬀﬁﬂﬃﬄ“”–—", strict=True))
# Every so many characters are asked whether their font has a Unicode map; one that has none brings a full check.
QUICK_STEP, THOROUGH_STEP = 40, 5
# Takes the place of a character that is not really there.
FILLER = "\ufeff"
# Word maps each glyph of an equation to its letter twice.
DOUBLED_MATHS = re.compile("(\ud835[\udc00-\udfff])\\1")
LEAST_WORDLIKE_LETTERS = 20
FAR = 1e7
RECT = struct.Struct("4f")  # left, top, right and bottom


class Characters(NamedTuple):
    text: str
    assumed: int  # how many come from fonts with no Unicode map, and are kept because they read as words


class View:
    """Maps PDF coordinates to points from the top left of the displayed page, turned `turns` times clockwise."""

    def __init__(self, page: pypdfium2.PdfPage, turns: int = 0) -> None:
        self._left, self._bottom, self._right, self._top = page.get_bbox()
        self._quarters = (pdfium.FPDFPage_GetRotation(page) + turns) % 4
        sides = (self._right - self._left, self._top - self._bottom)
        width, height = sides[:: -1 if self._quarters % 2 else 1]
        self.frame = Frame(width or 1, height or 1, turns % 4)

    def box(self, left: float, bottom: float, right: float, top: float) -> Box:
        if self._quarters == 0:
            return Box(left - self._left, self._top - top, right - self._left, self._top - bottom)
        if self._quarters == 1:
            return Box(bottom - self._bottom, left - self._left, top - self._bottom, right - self._left)
        if self._quarters == 2:
            return Box(self._right - right, bottom - self._bottom, self._right - left, top - self._bottom)
        return Box(self._top - top, self._right - right, self._top - bottom, self._right - left)

    def along_baseline(
        self, edges: tuple[float, float, float, float], origin: tuple[float, float]
    ) -> tuple[float, float, float]:
        """A word's left and right, and how far down its baseline is."""
        if not self._quarters:
            return edges[0] - self._left, edges[2] - self._left, self._top - origin[1]
        box = self.box(*edges)
        return box.x0, box.x1, self.box(*origin, *origin).top


def characters(text_page: pypdfium2.PdfTextPage, *, thorough: bool = False) -> Characters:
    """Text off the page becomes spaces, and what cannot be decoded becomes U+FFFD."""
    text = _aligned_text(text_page)
    text = _without_off_page(text_page, text)
    text, assumed = _with_undecoded_marked(text_page.raw, text, THOROUGH_STEP if thorough else QUICK_STEP)
    if "\ud835" in text:
        text = DOUBLED_MATHS.sub(lambda pair: _once_if_one_glyph(text_page.raw, pair), text)
    return Characters(_with_arabic_ligatures_in_order(text_page.raw, CONTROL_CODES.sub(UNDECODED, text)), assumed)


def char_box(handle: Any, index: int) -> tuple[float, float, float, float]:
    """Left, bottom, right and top in PDF coordinates: the glyph's advance by its font's height."""
    rect = pdfium.FS_RECTF()
    direct_calls.char_box(handle, index, ctypes.byref(rect))
    return rect.left, rect.bottom, rect.right, rect.top


def well_formed(text: str) -> str:
    """Joins the halves of characters beyond U+FFFF, which PDFium counts apart."""
    return text.encode("utf-16-le", "surrogatepass").decode("utf-16-le", "replace")


def pdfium_string(getter: Any, *arguments: Any) -> str:
    """Calls one of PDFium's functions that fill a UTF-16 buffer."""
    size = getter(*arguments, None, 0)
    if size <= 2:
        return ""
    buffer = ctypes.create_string_buffer(size)
    getter(*arguments, ctypes.cast(buffer, getter.argtypes[-2]), size)
    return buffer.raw.decode("utf-16-le", "replace").rstrip("\0")


def _aligned_text(text_page: pypdfium2.PdfTextPage) -> str:
    count = pdfium.FPDFText_CountChars(text_page)
    if count <= 0:
        return ""
    buffer = (ctypes.c_ushort * (2 * count + 1))()
    written = pdfium.FPDFText_GetText(text_page, 0, count, buffer) - 1
    text = bytes(buffer)[: 2 * max(written, 0)].decode("utf-16-le", "surrogatepass")
    if len(text) == written == count:
        return text
    handle = text_page.raw
    codes = (pdfium.FPDFText_GetUnicode(handle, index) for index in range(count))
    return "".join(
        LINE_END_HYPHEN if code == 2 and pdfium.FPDFText_IsHyphen(handle, index) else chr(min(code, 0x10FFFF))
        for index, code in enumerate(codes)
    )


def _without_off_page(text_page: pypdfium2.PdfTextPage, text: str) -> str:
    left, bottom, right, top = text_page.page.get_bbox()
    on_the_page = pdfium.FPDFText_GetBoundedText(text_page, left, top, right, bottom, None, 0)
    if on_the_page == pdfium.FPDFText_GetBoundedText(text_page, -FAR, FAR, FAR, -FAR, None, 0):
        return text
    handle, rect, kept = text_page.raw, pdfium.FS_RECTF(), list(text)
    into_rect = ctypes.byref(rect)
    for index, char in enumerate(text):
        if char not in " \r\n":
            direct_calls.char_box(handle, index, into_rect)
            x0, y1, x1, y0 = RECT.unpack_from(rect)
            if not (x1 > left and x0 < right and y1 > bottom and y0 < top):
                kept[index] = " "
    return "".join(kept)


def _with_undecoded_marked(handle: Any, text: str, step: int) -> tuple[str, int]:
    """Where a font has no Unicode map, PDFium passes its codes off as letters."""
    unmapped = direct_calls.char_is_unmapped
    if 1 not in map(unmapped, repeat(handle), range(0, len(text), step)) and not CONTROL_CODES.search(text):
        return text, 0
    places = [index for index, char in enumerate(text) if char != " " and unmapped(handle, index) == 1]
    if not places:
        return text, 0
    readable = _reads_as_words("".join(text[index] for index in places))
    marked = list(text)
    for index in places:
        marked[index] = TEX_CODES.get(text[index], text[index]) if readable else UNDECODED
    return "".join(marked), len(places) * readable


def _once_if_one_glyph(handle: Any, pair: re.Match[str]) -> str:
    return pair[1] + 2 * FILLER if char_box(handle, pair.start()) == char_box(handle, pair.end() - 1) else pair[0]


def _reads_as_words(codes: str) -> bool:
    """Latin-script text is mostly letters and digits, and two letters in five are vowels. Glyph numbers are not."""
    if len(codes) >= LEAST_WORDLIKE_LETTERS and not codes.strip("0123456789.,%-"):
        return True
    letters, others = re.sub("[^a-z]", "", codes.lower()), re.sub("[-a-zA-Z0-9.,]", "", codes)
    vowels = sum(map(letters.count, "aeiou"))
    return len(letters) >= max(LEAST_WORDLIKE_LETTERS, 2 * len(others)) and 0.3 <= vowels / len(letters) <= 0.55


def _with_arabic_ligatures_in_order(handle: Any, text: str) -> str:
    """PDFium reverses right-to-left runs letter by letter, and with them the letters that share one glyph."""
    if not ALEF_THEN_LAM.search(text):
        return text
    ligatures = []
    for run in ARABIC_RUN.finditer(text):
        start, box = run.start(), char_box(handle, run.start())
        for index in range(start + 1, run.end() + 1):
            following = char_box(handle, index) if index < run.end() else None
            if following != box:
                ligatures += [(start, index)] * (index - start > 1)
                start, box = index, following or box
    # No glyph spells alef and then lam, so one that seems to shows that this page's are backwards.
    if not any(ALEF_THEN_LAM.fullmatch(text, start, end) for start, end in ligatures):
        return text
    letters = list(text)
    for start, end in ligatures:
        letters[start:end] = text[start:end][::-1]
    return "".join(letters)
