"""The Unicode characters behind the symbol fonts' own codes."""

import re
from functools import lru_cache

PRIVATE_CHARACTER = re.compile("[\ue000-\uf8ff]")
SYMBOL_CODE = re.compile("[!-\xff\uf021-\uf0ff]")
PRIVATE_USE = 0xF000  # where Word keeps a symbol font's codes
SYMBOL = {
    **dict(zip(range(0x20, 0x40), " !∀#∃%&∋()∗+,−./0123456789:;<=>?", strict=True)),
    **dict(zip(range(0x40, 0x7F), "≅ΑΒΧΔΕΦΓΗΙϑΚΛΜΝΟΠΘΡΣΤΥςΩΞΨΖ[∴]⊥_‾αβχδεφγηιϕκλμνοπθρστυϖωξψζ{|}∼", strict=True)),
    **dict(zip(range(0xA0, 0xC0), "€ϒ′≤⁄∞ƒ♣♦♥♠↔←↑→↓°±″≥×∝∂•÷≠≡≈…⏐⎯↵", strict=True)),
    **dict(zip(range(0xC0, 0xE6), "ℵℑℜ℘⊗⊕∅∩∪⊃⊇⊄⊂⊆∈∉∠∇®©™∏√⋅¬∧∨⇔⇐⇑⇒⇓◊〈®©™∑", strict=True)),
    0xF1: "〉",
    0xF2: "∫",
}
WINGDINGS = {
    0x28: "☎",
    0x2A: "✉",
    0x46: "☞",
    0x4A: "☺",
    0x4C: "☹",
    0x6C: "●",
    0x6E: "■",
    0x6F: "☐",
    0x71: "❑",
    0x72: "❒",
    0x75: "◆",
    0x76: "❖",
    0x77: "⬥",
    0x78: "☒",
    0x9F: "•",
    0xA1: "○",
    0xA7: "▪",
    0xA8: "☐",
    0xAB: "★",
    0xD8: "➢",
    0xDF: "←",
    0xE0: "→",
    0xE1: "↑",
    0xE2: "↓",
    0xE8: "➔",
    0xF0: "⇨",
    0xFB: "✗",
    0xFC: "✓",
    0xFD: "☒",
    0xFE: "☑",
}
WINGDINGS_2 = {0x4F: "✗", 0x50: "✓", 0x51: "☒", 0x52: "☑", 0x53: "☒", 0x54: "☒", 0xA3: "☐"}
FONTS = {"symbol": SYMBOL, "wingdings": WINGDINGS, "wingdings 2": WINGDINGS_2}
SYMBOL_FONT = re.compile(r"^symbol$|(?<!hea)dings|dingbat|^mt extra$|^marlett$", re.IGNORECASE)
# One of these stands in the bytes of a part that names such a font.
SYMBOL_FONT_WORDS = (b'"Symbol"', b"dings", b"ingbat", b"MT Extra", b"Marlett")
# These draw pictures too, but what was typed says what they show, so it is read as it is.
BARCODE_OR_ICON_FONT = re.compile(r"barcode|code ?(39|128)|awesome|icons", re.IGNORECASE)


@lru_cache
def is_symbol_font(font: str) -> bool:
    return bool(SYMBOL_FONT.search(font))


def is_part_of_text(font: str) -> bool:
    """Whether its text would show something else in another font."""
    return is_symbol_font(font) or bool(BARCODE_OR_ICON_FONT.search(font))


def symbol(font: str, code: int) -> str:
    """A code that is not known stays in the private-use range, where it cannot pass for a letter."""
    if is_symbol_font(font):
        return FONTS.get(font.lower(), {}).get(code & 0xFF) or chr(PRIVATE_USE | code & 0xFF)
    return chr(code) if 0x20 <= code < 0xD800 or 0xE000 <= code < 0xFFFE else "\ufffd"


def read(text: str, font: str) -> str:
    """What a run in a symbol font shows. Word draws the characters that lie outside its codes in another font."""
    spaced = text.replace(chr(PRIVATE_USE | ord(" ")), " ")
    return SYMBOL_CODE.sub(lambda found: symbol(font, ord(found[0])), spaced)
