"""What the bytes of a PDF string mean in a font, and how far each glyph advances. PDFium does not tell."""

import logging
from statistics import median
from typing import Any, NamedTuple

from pdfminer.cmapdb import CMap, IdentityCMapByte
from pdfminer.pdffont import PDFCIDFont, PDFSimpleFont, PDFType3Font, PDFUnicodeNotDefined
from pdfminer.pdfinterp import PDFResourceManager
from pdfminer.pdftypes import PDFStream
from pdfminer.psparser import LIT

from docrelay_pdf.engines.miner import standard_widths
from docrelay_pdf.engines.strings import UNDECODED

logging.getLogger("pdfminer").setLevel(logging.CRITICAL)  # its warnings quote the file
standard_widths.complete()

LONGEST_CODE = 4  # in bytes
USUAL_EXTENT = (-0.22, 0.82)
LETTERS_IN_AN_EM, USUAL_SIZES = 2, (0.5, 2.1)


class FontStream(NamedTuple):
    entries: dict[str, Any]
    data: bytes


class Code(NamedTuple):
    raw: bytes
    text: str
    advance: float  # in font sizes; below zero for vertical writing


class FontCodes:
    def __init__(self, entries: dict[str, Any]) -> None:
        """`entries` is the font's dictionary in plain values. A name is a str, and a string is bytes."""
        self._entries = entries
        self._font = PDFResourceManager().get_font(None, _for_pdfminer(entries))
        self._known: dict[bytes, Code] = {}
        self.is_vertical = self._font.is_vertical()
        self.extent = self._extent()

    def _extent(self) -> tuple[float, float]:
        """How far letters reach below and above the baseline, in font sizes. A Type 3 font has units of its own."""
        if not isinstance(self._font, PDFType3Font):
            return USUAL_EXTENT
        widths = [abs(width * self._font.hscale) for width in self._entries.get("Widths") or [] if width]
        size = LETTERS_IN_AN_EM * median(widths) if widths else 1
        if USUAL_SIZES[0] < size < USUAL_SIZES[1]:
            size = 1
        _, bottom, _, top = self._font.bbox
        if abs(max(bottom * self._font.vscale, top * self._font.vscale)) < abs((top - bottom) * self._font.vscale) / 2:
            size = -size  # it is drawn upside down, under a matrix that turns it back
        return USUAL_EXTENT[0] * size, USUAL_EXTENT[1] * size

    def codes(self, string: bytes) -> list[Code]:
        return [self._known.get(raw) or self._learn(raw) for raw in self._split(string)]

    def by_letter(self) -> dict[str, Code]:
        """What the encoding of a one-byte font offers."""
        if not isinstance(self._font, PDFSimpleFont):
            return {}
        encoding = sorted(self._font.cid2unicode.items(), reverse=True)  # so that the lowest code wins
        offered = {letter: Code(bytes([number]), letter, self._advance(number)) for number, letter in encoding}
        return {letter: code for letter, code in offered.items() if code.advance}

    def _split(self, string: bytes) -> list[bytes]:
        if not isinstance(self._font, PDFCIDFont) or isinstance(self._font.cmap, IdentityCMapByte):
            return [string[start : start + 1] for start in range(len(string))]
        if not (isinstance(self._font.cmap, CMap) and self._font.cmap.code2cid):
            return [string[start : start + 2] for start in range(0, len(string), 2)]
        pieces = []
        start = 0
        while start < len(string):
            lengths = range(1, LONGEST_CODE + 1)
            length = next((n for n in lengths if list(self._font.decode(string[start : start + n]))), 1)
            pieces.append(string[start : start + length])
            start += length
        return pieces

    def _learn(self, raw: bytes) -> Code:
        number = next(iter(self._font.decode(raw)), int.from_bytes(raw))
        try:
            text = self._font.to_unichr(number)
        except PDFUnicodeNotDefined:
            text = UNDECODED
        self._known[raw] = Code(raw, text, self._advance(number))
        return self._known[raw]

    def _advance(self, number: int) -> float:
        """pdfminer prefers its own widths for a well-known name, and viewers prefer the file's."""
        widths = self._entries.get("Widths") or []
        position = number - self._entries.get("FirstChar", 0)
        if 0 <= position < len(widths) and widths[position] is not None:
            return float(widths[position] * self._font.hscale)
        if isinstance(self._font, PDFSimpleFont):  # it goes by what a code means, and viewers by what it draws
            drawn = self._font.cid2unicode.get(number, "")
            if drawn in self._font.widths:
                return self._font.widths[drawn] * self._font.hscale
        return self._font.char_width(number)


def _for_pdfminer(item: Any) -> Any:
    if isinstance(item, FontStream):
        return PDFStream(_for_pdfminer(item.entries), item.data)
    if isinstance(item, dict):
        return {key: _for_pdfminer(value) for key, value in item.items()}
    if isinstance(item, list):
        return [_for_pdfminer(value) for value in item]
    return LIT(item) if isinstance(item, str) else item
