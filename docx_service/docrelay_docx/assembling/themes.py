"""A file has one theme. What a later file takes from another theme is written out, so that it looks as it did."""

from typing import NamedTuple

from docrelay_docx.wordml.dialects import DRAWING
from docrelay_docx.wordml.document import Document
from docrelay_docx.wordml.elements import Element, W, local_name

# By attribute of w:rFonts, the one that names a theme's font in its place.
THEME_FONTS = {W.ascii: W.asciiTheme, W.hAnsi: W.hAnsiTheme, W.eastAsia: W.eastAsiaTheme, W.cs: W.cstheme}
SCRIPTS = {"Ascii": "latin", "HAnsi": "latin", "EastAsia": "ea", "Bidi": "cs"}
# A theme with no one font for these scripts has one for each language's.
LANGUAGE_ATTRIBUTES = {"EastAsia": W.eastAsia, "Bidi": W.bidi}
LANGUAGE_SCRIPTS = {"ja": "Jpan", "ko": "Hang", "zh": "Hans", "zh-TW": "Hant", "ar": "Arab", "he": "Hebr", "th": "Thai"}
# Each of these stands beside the colour's own value, which is left to speak.
THEME_COLOURS = {
    W.themeColor: (W.themeTint, W.themeShade),
    W.themeFill: (W.themeFillTint, W.themeFillShade),
}
COLOUR_SLOTS = {
    **dict.fromkeys(("tx1", "text1", "dark1"), "dk1"),
    **dict.fromkeys(("tx2", "text2", "dark2"), "dk2"),
    **dict.fromkeys(("bg1", "background1", "light1"), "lt1"),
    **dict.fromkeys(("bg2", "background2", "light2"), "lt2"),
    "hyperlink": "hlink",
    "followedHyperlink": "folHlink",
}


class Theme(NamedTuple):
    fonts: dict[str, str]  # by a name such as minorHAnsi
    colours: dict[str, str]  # RRGGBB, by a name such as accent1

    def colour(self, name: str) -> str | None:
        return self.colours.get(COLOUR_SLOTS.get(name, name))


def read(document: Document) -> Theme:
    theme = Theme({}, {})
    part = document.part("theme")
    if part is None:
        return theme
    for colour in part.root.iterfind("{*}themeElements/{*}clrScheme/*/*"):
        holder = next(colour.iterancestors())
        theme.colours[local_name(holder)] = colour.get("lastClr") or colour.get("val", "")
    languages = document.setting(W.themeFontLang)
    for size in ("major", "minor"):
        for fonts in part.root.iter(f"{{*}}{size}Font"):
            theme.fonts.update({size + script: _typeface(fonts, script, languages) for script in SCRIPTS})
    return theme


def _typeface(fonts: Element, script: str, languages: Element | None) -> str:
    paths = [f"{{*}}{SCRIPTS[script]}"]
    if languages is not None and script in LANGUAGE_ATTRIBUTES:
        language = languages.get(LANGUAGE_ATTRIBUTES[script], "")
        code = LANGUAGE_SCRIPTS.get(language) or LANGUAGE_SCRIPTS.get(language.partition("-")[0])
        paths.insert(0, f"{{*}}font[@script='{code}']")
    found = (font.get("typeface") for path in paths for font in fonts.iterfind(path))
    return next(filter(None, found), "")


def spell_out(roots: list[Element], own: Theme, other: Theme) -> None:
    """Only where the two themes differ."""
    for root in roots:
        for fonts in root.iter(W.rFonts):
            _spell_fonts(fonts, own, other)
        for element in root.xpath(".//*[@w:themeColor or @w:themeFill]", namespaces={"w": W.URI}):
            _spell_text_colours(element, own, other)
        for element in root.iter(f"{DRAWING}schemeClr"):
            colour = own.colour(name := element.get("val", ""))
            if colour and colour != other.colour(name):
                element.tag = f"{DRAWING}srgbClr"
                element.set("val", colour)


def _spell_fonts(fonts: Element, own: Theme, other: Theme) -> None:
    for plain, themed in THEME_FONTS.items():
        name = fonts.get(themed, "")
        if (typeface := own.fonts.get(name)) and typeface != other.fonts.get(name):
            del fonts.attrib[themed]
            fonts.set(plain, typeface)


def _spell_text_colours(element: Element, own: Theme, other: Theme) -> None:
    for themed, shadings in THEME_COLOURS.items():
        name = element.get(themed, "")
        if own.colour(name) != other.colour(name):
            for attribute in (themed, *shadings):
                element.attrib.pop(attribute, None)
