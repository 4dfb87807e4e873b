"""Reads a page's characters, and mends what PDFium gets wrong about them."""

import ctypes
import math
import re
import sys
from functools import partial
from itertools import repeat
from statistics import mode
from typing import Any

import pypdfium2
import pypdfium2.raw as pdfium

from docrelay_pdf.engines import direct_calls
from docrelay_pdf.engines.model import Characters
from docrelay_pdf.engines.strings import FILLER, LINE_END_HYPHEN, UNDECODED, has_right_to_left, letter_count
from docrelay_pdf.engines.text.direction import in_reading_order
from docrelay_pdf.engines.text.spelling import with_accents_joined, without_roomless_spaces
from docrelay_pdf.geometry import Edges

CONTROL_CODES = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\uffff]")
ARABIC_RUN = re.compile("[\u0621-\u064a\u0671-\u06d3]{2,}")
ALEF_THEN_LAM = re.compile("[\u0622\u0623\u0625\u0627]\u0644")
# Bitmap fonts from TeX have no Unicode map, but their codes are ASCII apart from these.
TEX_CODES = dict(zip("\x0b\x0c\x0d\x0e\x0f\x1b\x1c\x1d\x1e\x1f\x10\x11\x15\x16", "ﬀﬁﬂﬃﬄﬀﬁﬂﬃﬄ“”–—", strict=True))
# Every so many characters are asked whether their font has a Unicode map; one that has none brings a full check.
QUICK_STEP, THOROUGH_STEP = 40, 5
# Word maps each glyph of an equation to its letter twice.
DOUBLED_MATHS = re.compile("(\ud835[\udc00-\udfff])\\1")
LEAST_WORDLIKE_LETTERS = 20
LEAST_VOWEL_SHARE, MOST_VOWEL_SHARE = 0.3, 0.55
DIRECTION_SAMPLES = 9
HYPHEN_CODE = 2
FAR = 1e7

# Making these anew would take longer than the call that fills them.
_rect = pdfium.FS_RECTF()
_into_rect = ctypes.byref(_rect)


def characters(text_page: pypdfium2.PdfTextPage, *, thorough: bool = False) -> Characters:
    """Text off the page becomes spaces, and what cannot be decoded becomes U+FFFD."""
    text = _aligned_text(text_page)
    text = _without_off_page(text, text_page)
    assumed = 0
    if CONTROL_CODES.search(text) or _has_unmapped(text_page.raw, text, THOROUGH_STEP if thorough else QUICK_STEP):
        text, assumed = _with_undecoded_marked(text_page.raw, text)
        text = CONTROL_CODES.sub(UNDECODED, text)
    if "\ud835" in text:
        text = DOUBLED_MATHS.sub(lambda pair: _once_if_one_glyph(text_page.raw, pair), text)
    box = partial(char_box, text_page.raw)
    text = without_roomless_spaces(with_accents_joined(text, box), box, thorough=thorough)
    if not has_right_to_left(text):
        return Characters(text, assumed, range(len(text)))
    text, direction = _with_arabic_ligatures_in_order(text, text_page.raw), main_direction(text_page)
    text, places = in_reading_order(text, lambda position: _upright(box(position), direction))
    return Characters(text, assumed, places)


def main_direction(text_page: pypdfium2.PdfTextPage) -> int:
    """In quarter turns anticlockwise from rightwards, going by a few characters."""
    count = text_page.count_chars()
    spread = range(0, count, count // DIRECTION_SAMPLES + 1)
    typed = (place for place in spread if not pdfium.FPDFText_IsGenerated(text_page.raw, place))
    clockwise: list[float] = [pdfium.FPDFText_GetCharAngle(text_page.raw, place) for place in typed]
    return mode([-round(2 * angle / math.pi) % 4 for angle in clockwise if math.isfinite(angle)] or [0])


def _upright(edges: Edges, direction: int) -> Edges:
    for _ in range(direction):
        left, bottom, right, top = edges
        edges = bottom, -right, top, -left
    return edges


def char_box(handle: Any, index: int) -> Edges:
    """The glyph's advance by its font's height."""
    direct_calls.char_box(handle, index, _into_rect)
    left, top, right, bottom = direct_calls.FOUR_FLOATS.unpack_from(_rect)
    return left, bottom, right, top


def letter_boxes(text_page: pypdfium2.PdfTextPage) -> list[Edges]:
    """Of all but white space, with nothing mended."""
    text = _aligned_text(text_page)
    return [char_box(text_page.raw, index) for index, char in enumerate(text) if not char.isspace()]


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
        LINE_END_HYPHEN
        if code == HYPHEN_CODE and pdfium.FPDFText_IsHyphen(handle, index)
        else chr(min(code, sys.maxunicode))
        for index, code in enumerate(codes)
    )


def _without_off_page(text: str, text_page: pypdfium2.PdfTextPage) -> str:
    left, bottom, right, top = text_page.page.get_bbox()
    buffer = (ctypes.c_ushort * (3 * len(text) + 1))()  # it may end a line before any character
    count = pdfium.FPDFText_GetBoundedText(text_page, left, top, right, bottom, buffer, len(buffer))
    on_the_page = bytes(buffer)[: 2 * count].decode("utf-16-le", "surrogatepass").removesuffix("\0")
    if letter_count(on_the_page) == letter_count(text) or _length_within(text_page) == _length_within(text_page, FAR):
        return text
    handle, kept = text_page.raw, list(text)
    for index, char in enumerate(text):
        if char not in " \r\n":
            x0, y0, x1, y1 = char_box(handle, index)
            if not (x1 > left and x0 < right and y1 > bottom and y0 < top):
                kept[index] = " "
    return "".join(kept)


def _length_within(text_page: pypdfium2.PdfTextPage, margin: float = 0) -> int:
    """Of the text on the page, and that far around it. Characters with no box are in neither."""
    left, bottom, right, top = text_page.page.get_bbox()
    edges = (left - margin, top + margin, right + margin, bottom - margin)
    return int(pdfium.FPDFText_GetBoundedText(text_page, *edges, None, 0))


def _has_unmapped(handle: Any, text: str, step: int) -> bool:
    return 1 in map(direct_calls.char_is_unmapped, repeat(handle), range(0, len(text), step))


def _with_undecoded_marked(handle: Any, text: str) -> tuple[str, int]:
    """Where a font has no Unicode map, PDFium passes its codes off as letters."""
    unmapped = direct_calls.char_is_unmapped
    places = [index for index, char in enumerate(text) if char != " " and unmapped(handle, index) == 1]
    if not places:
        return text, 0
    readable = _reads_as_words("".join(text[index] for index in places))
    marked = list(text)
    for index in places:
        marked[index] = TEX_CODES.get(text[index], text[index]) if readable else UNDECODED
    return "".join(marked), len(places) if readable else 0


def _once_if_one_glyph(handle: Any, pair: re.Match[str]) -> str:
    return pair[1] + 2 * FILLER if char_box(handle, pair.start()) == char_box(handle, pair.end() - 1) else pair[0]


def _reads_as_words(codes: str) -> bool:
    """Latin-script text is mostly letters and digits, and two letters in five are vowels. Glyph numbers are not."""
    if len(codes) >= LEAST_WORDLIKE_LETTERS and not codes.strip("0123456789.,%-"):
        return True
    letters, others = re.sub("[^a-z]", "", codes.lower()), re.sub("[-a-zA-Z0-9.,]", "", codes)
    vowels = sum(map(letters.count, "aeiou"))
    is_mostly_letters = len(letters) >= max(LEAST_WORDLIKE_LETTERS, 2 * len(others))
    return is_mostly_letters and LEAST_VOWEL_SHARE <= vowels / len(letters) <= MOST_VOWEL_SHARE


def _with_arabic_ligatures_in_order(text: str, handle: Any) -> str:
    """PDFium reverses right-to-left runs letter by letter, and with them the letters that share one glyph."""
    if not ALEF_THEN_LAM.search(text):
        return text
    ligatures = []
    for run in ARABIC_RUN.finditer(text):
        start, box = run.start(), char_box(handle, run.start())
        for index in range(start + 1, run.end() + 1):
            following = char_box(handle, index) if index < run.end() else None
            if following != box:
                if index - start > 1:
                    ligatures.append((start, index))
                start, box = index, following or box
    # No glyph spells alef and then lam, so one that seems to shows that this page's are backwards.
    if not any(ALEF_THEN_LAM.fullmatch(text, start, end) for start, end in ligatures):
        return text
    letters = list(text)
    for start, end in ligatures:
        letters[start:end] = text[start:end][::-1]
    return "".join(letters)
