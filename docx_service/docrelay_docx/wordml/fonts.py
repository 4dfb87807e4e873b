"""The font that a run ends up with: its own, then its styles', then the document's defaults."""

import re
from functools import cached_property
from typing import NamedTuple

from docrelay_docx.wordml.document import Document
from docrelay_docx.wordml.elements import OFF, Element, W, child, value
from docrelay_docx.wordml.measures import measure

DEFAULT_HALF_POINTS = 20  # what Word assumes where nothing says
FIXED_PITCH = re.compile(r"courier|consol|\bmono\b|menlo|monaco|typewriter|\bcode\b|cascadia|fixedsys", re.IGNORECASE)


class Font(NamedTuple):
    name: str = ""  # of the typeface for Latin text
    half_points: int = DEFAULT_HALF_POINTS
    is_bold: bool = False
    is_capitals: bool = False

    @property
    def is_fixed_pitch(self) -> bool:
        return bool(FIXED_PITCH.search(self.name))


class Fonts:
    """Remembers each style's font as it was when first asked for."""

    def __init__(self, document: Document) -> None:
        self._document = document
        self._by_styles: dict[tuple[str, str | None], Font] = {}

    def of(self, style_id: str | None, run: Element | None = None) -> Font:
        """`style_id` is the paragraph's style."""
        styles, own = self._document.styles, child(run, W.rPr)
        key = style_id or styles.default_id, value(own, W.rStyle)
        if key not in self._by_styles:
            font = self._with(Font(), styles.defaults(W.rPr))
            for style in reversed([*styles.chain(key[1]), *styles.chain(key[0])]):
                font = self._with(font, child(style, W.rPr))
            self._by_styles[key] = font
        return self._with(self._by_styles[key], own)

    def _with(self, font: Font, properties: Element | None) -> Font:
        if properties is None:
            return font
        name, size, is_bold, is_capitals = font
        for item in properties.iterchildren(W.rFonts, W.sz, W.b, W.caps):
            if item.tag == W.rFonts:
                slot = item.get(W.asciiTheme, "").removesuffix("HAnsi").removesuffix("Ascii")
                name = self._theme_fonts.get(slot) or item.get(W.ascii) or name
            elif item.tag == W.sz:
                size = measure(item.get(W.val), 2) or size
            elif item.tag == W.b:
                is_bold = item.get(W.val) not in OFF
            else:
                is_capitals = item.get(W.val) not in OFF
        return Font(name, size, is_bold, is_capitals)

    @cached_property
    def _theme_fonts(self) -> dict[str, str]:
        theme = self._document.part("theme")
        if theme is None:
            return {}
        found = {slot: theme.root.find(f".//{{*}}{slot}Font/{{*}}latin") for slot in ("major", "minor")}
        return {slot: latin.get("typeface", "") for slot, latin in found.items() if latin is not None}
