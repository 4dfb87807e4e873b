"""New text must look as it reads, also where the text that it replaces is raised, struck out or in a symbol font."""

import re
from collections.abc import Iterator, Sequence

from docrelay_docx.building.properties import put_property
from docrelay_docx.editing.text import looks
from docrelay_docx.wordml.elements import Element, W, duplicate, parent_of
from docrelay_docx.wordml.text import figures
from docrelay_docx.wordml.text.appearance import PLAIN, Appearance
from docrelay_docx.wordml.text.content import Piece

# Online editors store a highlight as shading. Any other colour may be part of the design.
YELLOW = re.compile(r"F.[EF].[0-9A-C].", re.IGNORECASE)


def markers_in(font: Element | None) -> list[Element]:
    """The properties that make a blank stand out."""
    if font is None:
        return []
    shading = (item for item in font.iterchildren(W.shd) if YELLOW.fullmatch(item.get(W.fill, "")))
    return [*font.iterchildren(W.highlight), *shading]


def is_at_stake(host: Piece, covered: Sequence[Piece]) -> bool:
    """Whether new text needs runs of its own, since the host's could change what it says."""
    return host.appearance != PLAIN or any(piece.appearance.script for piece in covered)


def stays_struck(covered: Sequence[Piece]) -> bool:
    """Only within struck text. Words that are added beside it, or that also replace live ones, are live."""
    return bool(covered) and all(piece.appearance.struck for piece in covered)


def stretches(text: str, font: Element, host: Piece | None, covered: Sequence[Piece]) -> Iterator[tuple[str, Element]]:
    """The text as it is to be stored, each part with its w:rPr. `font` is the host's, or else a neighbour's."""
    appearance = host.appearance if host else PLAIN
    if appearance.struck and not stays_struck(covered):
        font = looks.without(font, Appearance(struck=True))
    if appearance.symbol_font:
        font = looks.without(font, Appearance(symbol_font=appearance.symbol_font))
    if not appearance.script and not any(piece.appearance.script for piece in covered):
        yield text, font
        return
    on_the_line = looks.without(font, Appearance(script=appearance.script))
    for part, script in figures.stretches(text):
        if script:
            yield figures.stored(part), _font_of_figures(script, font, covered)
        elif _words_stay_off_the_line(text, covered) and figures.spelled(part, appearance.script) == part:
            yield part, font
        else:
            yield part, on_the_line


def _words_stay_off_the_line(text: str, covered: Sequence[Piece]) -> bool:
    """As when a raised "th" becomes "nd". Words that come with a new exponent do not."""
    if not covered or not all(piece.appearance.script for piece in covered):
        return False
    old_has_words = any(character.isalpha() for piece in covered for character in piece.text)
    return old_has_words or not figures.FIGURES.search(text)


def _font_of_figures(script: str, font: Element, covered: Sequence[Piece]) -> Element:
    for piece in covered:
        if piece.appearance == Appearance(script=script):
            return looks.font_of(parent_of(piece.node))
    font = duplicate(font)
    put_property(font, W.vertAlign, val=script)
    return font
