"""Turns text into glyphs, in the form's own font where that has the letters, and else in the nearest that has."""

import unicodedata
from itertools import groupby

from pikepdf import Name, Object, Pdf

from docrelay.errors import Code, DocrelayError
from docrelay_pdf.writing.typesetting import installed
from docrelay_pdf.writing.typesetting.direction import starts_from_the_right, stretches
from docrelay_pdf.writing.typesetting.embedding import EmbeddedFont
from docrelay_pdf.writing.typesetting.installed import Typeface
from docrelay_pdf.writing.typesetting.model import Line, Look
from docrelay_pdf.writing.typesetting.one_byte import OneByteFont, standard_font

VARIATION_SELECTORS = range(0xFE00, 0xFE10)


class Typesetter:
    """Holds the fonts of one edit, so that each is embedded once."""

    def __init__(self, pdf: Pdf) -> None:
        self._pdf = pdf
        self._own: dict[bytes, OneByteFont] = {}
        self._standard: dict[Look, OneByteFont] = {}
        self._embedded: dict[str, EmbeddedFont] = {}

    def setting(self, text: str, own_font: Object | None = None) -> "Setting":
        """One choice of fonts for all the lines of `text`."""
        look = Look() if own_font is None else installed.look_of(str(own_font.get(Name.BaseFont, "")))
        letters = " " + text.replace("\n", "")
        if own_font is not None and (own := self._own_font(own_font)).covers(letters):
            return Setting(self, look, text, own)
        if look not in self._standard:
            self._standard[look] = standard_font(self._pdf, look)
        standard = self._standard[look]
        return Setting(self, look, text, standard if standard.covers(letters) else None)

    def _own_font(self, font: Object) -> OneByteFont:
        key = font.unparse()
        if key not in self._own:
            self._own[key] = OneByteFont(font if font.is_indirect else self._pdf.make_indirect(font.copy()))
        return self._own[key]

    def embedded(self, typeface: Typeface) -> EmbeddedFont:
        if typeface.name not in self._embedded:
            self._embedded[typeface.name] = EmbeddedFont(self._pdf, typeface)
        return self._embedded[typeface.name]

    def embed_fonts(self) -> None:
        """Call once all text is drawn."""
        for font in self._embedded.values():
            font.embed()


class Setting:
    def __init__(self, typesetter: Typesetter, look: Look, text: str, one_byte_font: OneByteFont | None) -> None:
        self._typesetter = typesetter
        self._look = look
        self._one_byte_font = one_byte_font
        self._typefaces = {} if one_byte_font else self._choose_typefaces(text)
        self.is_from_the_right = starts_from_the_right(text)

    def line(self, text: str) -> Line:
        if self._one_byte_font:
            return self._one_byte_font.shaped(text)
        line: Line = []
        for stretch in stretches(text, from_the_right=self.is_from_the_right):
            runs = [
                self._typesetter.embedded(typeface).shaped(letters, right_to_left=stretch.is_right_to_left)
                for typeface, letters in self._by_typeface(stretch.text)
            ]
            for run in reversed(runs) if stretch.is_right_to_left else runs:
                line += run
        return line

    def _choose_typefaces(self, text: str) -> dict[str, Typeface]:
        """By letter. Each script keeps to one typeface, so that its letters join."""
        chosen = {}
        letters = sorted({letter for letter in " " + text if _is_drawn(letter)}, key=_script)
        for _, same_script in groupby(letters, _script):
            needed = "".join(same_script)
            for_all = installed.nearest(self._look, needed)
            for letter in needed:
                chosen[letter] = for_all or installed.nearest(self._look, letter) or _refuse(letter)
        return chosen

    def _by_typeface(self, text: str) -> list[tuple[Typeface, str]]:
        runs: list[tuple[Typeface, str]] = []
        for letter in text:
            before = runs[-1][0] if runs else self._typefaces[" "]
            stays = not _is_drawn(letter) or (not letter.isalnum() and before.covers(letter))
            typeface = before if stays else self._typefaces[letter]
            if runs and typeface is before:
                runs[-1] = (typeface, runs[-1][1] + letter)
            else:
                runs.append((typeface, letter))
        return runs


def _is_drawn(letter: str) -> bool:
    return unicodedata.category(letter) not in ("Cf", "Cc") and ord(letter) not in VARIATION_SELECTORS


def _script(letter: str) -> str:
    """The first word of a letter's name is its script, such as LATIN or ARABIC."""
    first_word = unicodedata.name(letter, "").partition(" ")[0]
    return "CJK" if first_word in ("HIRAGANA", "KATAKANA", "HANGUL") else first_word


def _refuse(letter: str) -> Typeface:
    message = f"No installed font has {letter} (U+{ord(letter):04X}). Install one that has, such as from Noto."
    raise DocrelayError(Code.UNSUPPORTED_EDIT, message)
