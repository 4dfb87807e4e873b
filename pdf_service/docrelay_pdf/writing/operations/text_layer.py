"""ocr: lays the recognised words over a scan, in a font that draws nothing."""

from collections.abc import Iterator
from itertools import groupby
from statistics import median

from pikepdf import Array, Dictionary, Name, Object, Pdf

from docrelay.v1.pdf_edit_pb2 import RecognisePages
from docrelay_pdf.engines.ocr import OcrWord
from docrelay_pdf.geometry import WHOLE_PAGE, View
from docrelay_pdf.page.reader import read_content
from docrelay_pdf.page.warnings import summary
from docrelay_pdf.writing.batch import Batch, Outcome
from docrelay_pdf.writing.drawing import draw_over, new_form, numbers
from docrelay_pdf.writing.typesetting.direction import has_right_to_left
from docrelay_pdf.writing.typesetting.meanings import to_unicode
from docrelay_runtime.ranges import as_ranges
from docrelay_runtime.warning_codes import WarningCode

# Every glyph has this box, in thousandths of the font's size.
EM, WIDTH, DESCENT, ASCENT = 1000, 500, -200, 800
# A code is one byte. Viewers give codes up to 32 meanings of their own.
FIRST_CODE, CODES_IN_A_FONT = 33, 200
HEIGHT_NOISE = 0.25  # lines of one paragraph differ this much in their ink, and must not read as several sizes
INVISIBLE = b"3 Tr"


def add_text_layer(batch: Batch, _edit: RecognisePages) -> Outcome:
    pages = {}
    for number, found in sorted(batch.recognised.items()):
        recognised = read_content(batch.source, number, found).recognised
        if recognised and recognised.added:
            pages[number] = list(recognised.added)
    fonts = _BlankFonts(batch.pdf, {letter for words in pages.values() for word in words for letter in word.text})
    for number, words in pages.items():
        view = batch.view(number, words[0].frame.turns)
        content = b"BT %s\n%s\nET" % (INVISIBLE, b"\n".join(_shown(words, view, fonts)))
        layer = new_form(batch.pdf, content, view.region_edges(WHOLE_PAGE), fonts.resources)
        draw_over(batch.pdf, batch.page(number), layer)
    if pages:
        batch.warnings.extend([summary(WarningCode.RECOGNISED, list(pages))])
    if empty := [number for number in sorted(batch.recognised) if number not in pages]:
        batch.warnings.add(WarningCode.NOTHING_RECOGNISED, f"OCR found no words on page {as_ranges(empty)}.")
    if not batch.recognised:
        batch.warnings.add(WarningCode.NOTHING_RECOGNISED, "No page is a scan without text, so none was recognised.")
    return Outcome(len(pages), pages)


class _BlankFonts:
    """Type 3 fonts, which need no font file and so serve every script."""

    def __init__(self, pdf: Pdf, letters: set[str]) -> None:
        in_order = sorted(letters | {" "})
        self._numbers = {letter: number for number, letter in enumerate(in_order)}
        glyph = pdf.make_stream(b"%d 0 0 %d %d %d d1" % (WIDTH, DESCENT, WIDTH, ASCENT))
        fonts = {}
        for font, start in enumerate(range(0, len(in_order), CODES_IN_A_FONT)):
            fonts[f"/F{font}"] = _blank_font(pdf, glyph, in_order[start : start + CODES_IN_A_FONT])
        self.resources = pdf.make_indirect(Dictionary(Font=Dictionary(fonts)))

    def show(self, text: str, size: float) -> Iterator[bytes]:
        places = [divmod(self._numbers[letter], CODES_IN_A_FONT) for letter in text]
        for font, same_font in groupby(places, lambda place: place[0]):
            codes = bytes(FIRST_CODE + position for _, position in same_font)
            yield b"/F%d %s Tf <%s> Tj" % (font, numbers(size), codes.hex().encode())


def _blank_font(pdf: Pdf, glyph: Object, letters: list[str]) -> Object:
    font = Dictionary(
        Type=Name.Font,
        Subtype=Name.Type3,
        FontBBox=Array([0, DESCENT, WIDTH, ASCENT]),
        FontMatrix=Array([1 / EM, 0, 0, 1 / EM, 0, 0]),
        CharProcs=Dictionary(blank=glyph),
        Encoding=Dictionary(Differences=Array([FIRST_CODE, *[Name.blank] * len(letters)])),
        FirstChar=FIRST_CODE,
        LastChar=FIRST_CODE + len(letters) - 1,
        Widths=Array([WIDTH] * len(letters)),
        ToUnicode=to_unicode(pdf, {bytes([code]): letter for code, letter in enumerate(letters, FIRST_CODE)}),
    )
    return pdf.make_indirect(font)


def _shown(words: list[OcrWord], view: View, fonts: _BlankFonts) -> Iterator[bytes]:
    """A line's words share a size and a baseline, and each is stretched over its own ink."""
    lines = [sorted(line, key=lambda word: word.x0) for _, line in groupby(words, lambda word: word.line)]
    heights = [max(1, *(word.bottom - word.top for word in line)) for line in lines]
    usual = median(heights)
    for line, height in zip(lines, heights, strict=True):
        size = usual if abs(height - usual) <= HEIGHT_NOISE * usual else height
        baseline = median((word.top + word.bottom) / 2 for word in line) + size * (ASCENT + DESCENT) / EM / 2
        for word, following in zip(line, [*line[1:], None], strict=True):
            # A PDF holds right-to-left text in the order that the eye meets from the left.
            text = word.text[::-1] if has_right_to_left(word.text) else word.text
            stretches = [(text, word.x0, word.x1)]
            if following:
                stretches.append((" ", word.x1, following.x0))
            for letters, left, right in stretches:
                stretch = max(right - left, 1) / (len(letters) * size * WIDTH / EM)
                yield b"%s Tz %s Tm" % (numbers(100 * stretch), numbers(*view.upright_matrix(left, baseline)))
                yield from fonts.show(letters, size)
