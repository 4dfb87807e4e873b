"""The fonts on this machine that may be embedded."""

import re
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import NamedTuple

import uharfbuzz

from docrelay_pdf.writing.typesetting.model import Look

FOLDERS = (
    "/usr/share/fonts",
    "/usr/local/share/fonts",
    "~/.local/share/fonts",
    "~/.fonts",
    "/System/Library/Fonts",
    "/Library/Fonts",
    "~/Library/Fonts",
)
SUFFIXES = (".ttf", ".otf", ".ttc")
# The first ones have the widths of Helvetica, Times and Courier, which most forms are laid out for.
FAVOURITES = (r"Liberation\w+|Arial|TimesNewRoman|CourierNew", r"DejaVu(Sans|Serif|SansMono)", r"Noto(Sans|Serif)\w*")
BOLD = re.compile("bold|black|heavy", re.IGNORECASE)
ITALIC = re.compile("italic|oblique|-it$", re.IGNORECASE)
MONO = re.compile("mono|cour|consol", re.IGNORECASE)
SERIF = re.compile("serif|times|georgia|garamond|minion|cambria|mincho|song", re.IGNORECASE)
UNUSUAL_CUT = re.compile("narrow|condensed|light|thin|black|semi|extra|medium|display|UI", re.IGNORECASE)
LICENCE_BYTE, LICENCE_BITS, NO_EMBEDDING = 9, 0x0F, 0x02  # of the table OS/2


class Typeface(NamedTuple):
    name: str
    face: uharfbuzz.Face
    font: uharfbuzz.Font

    def covers(self, text: str) -> bool:
        return all(self.font.get_nominal_glyph(ord(letter)) for letter in text)


def look_of(font_name: str) -> Look:
    family = "Mono" if MONO.search(font_name) else "Serif" if SERIF.search(font_name) else "Sans"
    return Look(family, bool(BOLD.search(font_name)), bool(ITALIC.search(font_name)))


def nearest(look: Look, text: str) -> Typeface | None:
    """The one most like `look` among those that have all the letters."""
    return next((typeface for typeface in _by_likeness(look) if typeface.covers(text)), None)


@cache
def _by_likeness(wanted: Look) -> list[Typeface]:
    def unlikeness(typeface: Typeface) -> tuple[object, ...]:
        look = look_of(typeface.name)
        is_other_cut = look[1:] != wanted[1:] or bool(UNUSUAL_CUT.search(typeface.name.partition("-")[2]))
        family = typeface.name.partition("-")[0]
        no_favourite = [not re.fullmatch(favourite, family) or "Narrow" in family for favourite in FAVOURITES]
        return is_other_cut, look.family != wanted.family, no_favourite, typeface.name

    return sorted(_typefaces(), key=unlikeness)


@cache
def _typefaces() -> list[Typeface]:
    found = []
    for face in _faces():
        if _can_be_embedded(face):
            name = face.get_name(uharfbuzz.OTNameIdPredefined.POSTSCRIPT_NAME) or "Unnamed"
            found.append(Typeface(re.sub(r"[^\w-]", "", name, flags=re.ASCII), face, uharfbuzz.Font(face)))
    return found


def _faces() -> Iterator[uharfbuzz.Face]:
    """The files are mapped into memory, and not read."""
    for folder in FOLDERS:
        for path in Path(folder).expanduser().rglob("*"):
            if path.suffix.lower() in SUFFIXES and path.is_file():
                blob = uharfbuzz.Blob.from_file_path(path)
                yield from (uharfbuzz.Face(blob, index) for index in range(uharfbuzz.Face(blob).count))


def _can_be_embedded(face: uharfbuzz.Face) -> bool:
    tables = set(face.table_tags)
    has_plain_outlines = bool(tables & {"glyf", "CFF "}) and not tables & {"COLR", "sbix", "CBDT"}
    licence = int.from_bytes(face.reference_table("OS/2").data[LICENCE_BYTE : LICENCE_BYTE + 1])
    return has_plain_outlines and licence & LICENCE_BITS != NO_EMBEDDING
