"""A font that needs no embedding: the form's own, or one that every viewer has."""

import re

import uharfbuzz
from pikepdf import Dictionary, Name, Object, Pdf, Stream

from docrelay_pdf.writing.fonts import font_codes
from docrelay_pdf.writing.objects import dictionary
from docrelay_pdf.writing.typesetting.model import Cluster, Glyph, Line, Look

# Each family's regular, bold, italic and bold italic.
STANDARD_FONTS = {
    "Sans": ("Helvetica", "Helvetica-Bold", "Helvetica-Oblique", "Helvetica-BoldOblique"),
    "Serif": ("Times-Roman", "Times-Bold", "Times-Italic", "Times-BoldItalic"),
    "Mono": ("Courier", "Courier-Bold", "Courier-Oblique", "Courier-BoldOblique"),
}
# A viewer's stand-in for a font can be trusted with these alone.
WESTERN_LETTERS = set(bytes(range(256)).decode("cp1252", "ignore"))
SUBSET = re.compile(r"/[A-Z]{6}\+")


class OneByteFont:
    def __init__(self, font: Object) -> None:
        self.dictionary = font
        codes = font_codes(font) if _is_whole(font) else None
        offered = codes.by_letter() if codes else {}
        self._codes = {letter: offered[letter] for letter in offered.keys() & _drawn_letters(font)}

    def covers(self, text: str) -> bool:
        return self._codes.keys() >= set(text)

    def shaped(self, text: str) -> Line:
        codes = (self._codes[letter] for letter in text)
        return [Cluster(self, code.text, [Glyph(code.raw, code.advance, code.advance)]) for code in codes]

    def use(self, cluster: Cluster) -> bool:
        return True


def standard_font(pdf: Pdf, look: Look) -> OneByteFont:
    name = STANDARD_FONTS[look.family][look.is_bold + 2 * look.is_italic]
    font = Dictionary(Type=Name.Font, Subtype=Name.Type1, BaseFont=Name(f"/{name}"), Encoding=Name.WinAnsiEncoding)
    return OneByteFont(pdf.make_indirect(font))


def _is_whole(font: Object) -> bool:
    """A subset has only the letters that its page needed. With no encoding, a code's letter is a guess."""
    is_one_byte = font.get(Name.Subtype) in (Name.Type1, Name.TrueType)
    return is_one_byte and Name.Encoding in font and not SUBSET.match(str(font.get(Name.BaseFont)))


def _drawn_letters(font: Object) -> set[str]:
    """A subset is not always named as one."""
    file = dictionary(font, Name.FontDescriptor).get(Name.FontFile2)
    if not isinstance(file, Stream):
        return WESTERN_LETTERS
    outlines = uharfbuzz.Font(uharfbuzz.Face(file.read_bytes()))
    glyphs = {letter: outlines.get_nominal_glyph(ord(letter)) for letter in WESTERN_LETTERS}
    return {letter for letter, glyph in glyphs.items() if glyph and (letter.isspace() or _has_ink(outlines, glyph))}


def _has_ink(outlines: uharfbuzz.Font, glyph: int) -> bool:
    extents = outlines.get_glyph_extents(glyph)
    return bool(extents and extents.width)
