"""Evens out the characters that a person would not tell apart, one for one, so that offsets stay true."""

ALIKE = {
    "'": "‘’‚‛ʼ",
    '"': "“”„‟",
    " ": "\u00a0\u1680\u2000\u2001\u2002\u2003\u2004\u2005\u2006\u2007\u2008\u2009\u200a\u202f\u205f\u3000",
    "-": "\u2010\u2011",
}
DASHES = "‒–−"
KEEPING_DASHES = {ord(variant): plain for plain, variants in ALIKE.items() for variant in variants}
PLAIN_FORMS = KEEPING_DASHES | dict.fromkeys(map(ord, DASHES), "-")
# Where a word may be broken over two lines. A query matches with or without a hyphen there.
SOFT_HYPHEN = "\xad"
RAISED_DIGITS = "⁰¹²³⁴⁵⁶⁷⁸⁹"
PLAIN_FIGURES = "0123456789+-=()"
RAISED_FIGURES = RAISED_DIGITS + "⁺⁻⁼⁽⁾"
LOWERED_FIGURES = "₀₁₂₃₄₅₆₇₈₉₊₋₌₍₎"
ON_THE_LINE = str.maketrans(RAISED_FIGURES + LOWERED_FIGURES, PLAIN_FIGURES * 2)


def fold(text: str) -> str:
    return text if text.isascii() else text.translate(PLAIN_FORMS)


def fold_keeping_dashes(text: str) -> str:
    return text if text.isascii() else text.translate(KEEPING_DASHES)


def flatten_figures(text: str) -> str:
    """10⁶ becomes 106. That is another number, so `fold` does not do this."""
    return text if text.isascii() else text.translate(ON_THE_LINE)
