"""The formatting that changes what a run says: hidden, struck out, raised or lowered, or in a symbol font."""

from collections.abc import Iterable
from typing import NamedTuple

from docrelay_docx.wordml.elements import OFF, Element, W, child, parent_of, value
from docrelay_docx.wordml.styles.sheet import Styles
from docrelay_docx.wordml.text import figures, symbols

TELLING_PROPERTIES = (W.vanish, W.strike, W.dstrike, W.vertAlign, W.rFonts)
# Without one of these in its bytes, the styles part need not be parsed for every paragraph.
TELLING_WORDS = (b"vanish", b"strike", *symbols.SYMBOL_FONT_WORDS)
SAYS_NOTHING = (*OFF, "baseline")
FONTS, ASCII_FONT, VALUE = W.rFonts, W.ascii, W.val


class Appearance(NamedTuple):
    hidden: bool = False
    struck: bool = False
    script: str = ""  # superscript or subscript
    symbol_font: str = ""

    def read(self, text: str, in_own_font: bool) -> str:
        """The stored text as it looks, one character for one. A w:sym names its own font."""
        if self.symbol_font and not in_own_font:
            text = symbols.read(text, self.symbol_font)
        return figures.spelled(text, self.script) if self.script else text


PLAIN = Appearance()


def unusual_runs(paragraph: Element, styles: Styles | None) -> dict[Element, Appearance]:
    """All but the plain ones. Those are few, so libxml2 looks for them and Python reads no other run's properties."""
    by_paragraph = PLAIN
    style_id = value(paragraph, W.pPr, W.pStyle)
    if style_id and styles and styles.mentions(TELLING_WORDS):
        by_paragraph = of_style(styles, style_id)
    if by_paragraph != PLAIN:
        runs = list(paragraph.iter(W.r))
    else:
        settings = filter(_may_tell, paragraph.iter(W.rStyle, *TELLING_PROPERTIES))
        runs = [parent_of(parent_of(setting)) for setting in settings]
    found = {}
    for run in runs:
        if (appearance := _of_run(run, by_paragraph, styles)) != PLAIN:
            found[run] = appearance
    return found


def _may_tell(setting: Element) -> bool:
    if setting.tag == FONTS:
        return symbols.is_symbol_font(setting.get(ASCII_FONT, ""))
    return setting.get(VALUE) not in SAYS_NOTHING


def _of_run(run: Element, by_paragraph: Appearance, styles: Styles | None) -> Appearance:
    properties = child(run, W.rPr)
    if properties is None:
        return by_paragraph
    by_style = of_style(styles, value(properties, W.rStyle)) if styles else PLAIN
    inherited = Appearance(
        hidden=by_paragraph.hidden != by_style.hidden,  # where two styles both set these, they cancel out
        struck=by_paragraph.struck != by_style.struck,
        script=by_style.script or by_paragraph.script,
        symbol_font=by_style.symbol_font or by_paragraph.symbol_font,
    )
    return _overlaid(inherited, properties.iterchildren(*TELLING_PROPERTIES))


def of_style(styles: Styles, style_id: str | None) -> Appearance:
    return _overlaid(PLAIN, styles.font_settings(style_id, TELLING_PROPERTIES)) if style_id else PLAIN


def of_font(font: Element) -> Appearance:
    """What a w:rPr says by itself, without its style."""
    return _overlaid(PLAIN, font.iterchildren(*TELLING_PROPERTIES))


def indispensable_font(styles: Styles, style_id: str, font: Element | None) -> str:
    """The typeface that a w:rPr ends up with in a paragraph of this style, if that is part of its text."""
    settings = [
        *styles.font_settings(style_id, (FONTS,)),
        *styles.font_settings(value(font, W.rStyle) or "", (FONTS,)),
        *(() if font is None else font.iterchildren(FONTS)),
    ]
    for setting in reversed(settings):
        if setting.get(W.asciiTheme):
            break
        if name := setting.get(ASCII_FONT):
            return name if symbols.is_part_of_text(name) else ""
    return ""


def _overlaid(appearance: Appearance, settings: Iterable[Element]) -> Appearance:
    hidden, struck, script, symbol_font = appearance
    strikes = {W.strike: struck, W.dstrike: False}
    for setting in settings:
        tag, stated = str(setting.tag), setting.get(VALUE, "")
        if tag == W.vanish:
            hidden = stated not in OFF
        elif tag in strikes:
            strikes[tag] = stated not in OFF
        elif tag == W.vertAlign:
            script = stated if stated in figures.SCRIPTS else ""
        elif setting.get(W.asciiTheme):
            symbol_font = ""
        elif font := setting.get(ASCII_FONT):
            symbol_font = font if symbols.is_symbol_font(font) else ""
    return Appearance(hidden, any(strikes.values()), script, symbol_font)
