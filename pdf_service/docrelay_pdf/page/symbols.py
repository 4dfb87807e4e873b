"""What symbol fonts show. Their text is a letter or a private-use code, so a tick would read as "ü"."""

import re

PRIVATE_USE = 0xF000
DINGBAT_FONT = re.compile("wingding|webding|dingbat", re.I)
_WINGDINGS = dict(zip("\xfb\xfc\xfd\xfe\xa8oqx\xa7\xd8lnv\xe0\xe8\x9f", "✗✓☒☑☐☐☐☒▪➢●■❖→➔•", strict=True))
_SYMBOL = (
    {chr(code): chr(code) for code in range(0x28, 0x40)}
    | dict(zip("abcdefghijklmnopqrstuvwxyz", "αβχδεφγηιϕκλμνοπθρστυϖωξψζ", strict=True))
    | dict(zip("DFGLPQSWXY%[]-", "ΔΦΓΛΠΘΣΩΞΨ%[]−", strict=True))
    | dict(zip("\xa2\xa3\xa5\xac\xae\xb0\xb1\xb3\xb4\xb7\xb8\xb9\xbb\xd6\xe5", "′≤∞←→°±≥×•÷≠≈√∑", strict=True))
)
SYMBOL = {PRIVATE_USE + ord(code): shown for code, shown in _SYMBOL.items()}
WINGDINGS = {base + ord(code): shown for code, shown in _WINGDINGS.items() for base in (0, PRIVATE_USE)}


def is_symbol_font(font: str) -> bool:
    return "symbol" in font.lower() or bool(DINGBAT_FONT.search(font))


def as_shown(text: str, font: str) -> str:
    """A picture that has no entry here gets its private-use code, which at least is no letter."""
    if not DINGBAT_FONT.search(font):
        return text.translate(SYMBOL)
    if re.search(r"wingdings(?![ -]?\d)", font, re.I):
        text = text.translate(WINGDINGS)
    return chr(PRIVATE_USE + ord(text)) if len(text) == 1 and text < "\u0100" else text
