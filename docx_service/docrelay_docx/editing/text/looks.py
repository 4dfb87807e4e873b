"""The one way for new text to take its look from the text that is there.

Words take the font at their offset, a paragraph the look of its neighbour, and many paragraphs that of the body text.
All that is returned is a copy, without tracked changes, for `building/` to take over.
"""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from lxml import etree

from docrelay_docx.building.properties import new_properties, paragraph_properties, put_property, run_properties
from docrelay_docx.wordml.document import Document
from docrelay_docx.wordml.elements import (
    CHILD_ORDER,
    Element,
    W,
    child,
    discard,
    duplicate,
    ensure,
    number,
    parent_of,
    place,
    switch,
    value,
)
from docrelay_docx.wordml.styles.names import name_key
from docrelay_docx.wordml.text.appearance import PLAIN, Appearance, of_font
from docrelay_docx.wordml.text.content import Content

NOT_BODY_TEXT = ("toc", "caption", "subtitle", "quote", "intensequote", "sourcecode", "list", "index")
FIRST_LINE = (W.firstLine, W.firstLineChars)
# Many documents set these on every paragraph, in place of a style.
BODY_PROPERTIES = (W.pStyle, W.spacing, W.ind, W.jc)
BODY_FONT = (W.rFonts, W.sz, W.szCs)


class Look(NamedTuple):
    properties: Element  # a w:pPr
    font: Element  # a w:rPr


def font_of(holder: Element | None) -> Element:
    """The w:rPr of a run, a paragraph mark or a control. New text is never hidden."""
    original = child(holder, W.rPr)
    if original is None:
        return run_properties()
    font = duplicate(original)
    discard(font, W.ins, W.del_, W.moveFrom, W.moveTo, W.rPrChange, W.specVanish)
    if switch(font, W.vanish):
        discard(font, W.vanish)
    return font


def font_at(paragraph: Element, content: Content, offset: int) -> Element:
    """That of the nearest ordinary text, or else the paragraph's own."""
    pieces = [piece for piece in content.pieces if not piece.is_computed]
    if not pieces:
        empty_runs = (run for run in paragraph.iterchildren(W.r) if all(node.tag in (W.rPr, W.t) for node in run))
        return font_of(next(empty_runs, child(paragraph, W.pPr)))
    nearest = min(pieces, key=lambda piece: (piece.appearance != PLAIN, bool(piece.zones), abs(piece.start - offset)))
    font = without(font_of(parent_of(nearest.node)), nearest.appearance)
    if nearest.zones:  # it must not look like the link that it lies beside
        discard(font, W.rStyle, W.u, W.color)
    return font


def without(font: Element, unwanted: Appearance) -> Element:
    """A copy. What the run's own properties do not explain comes from a style, and has to be switched off."""
    own = of_font(font)
    font = duplicate(font)
    if unwanted.struck:
        discard(font, W.strike, W.dstrike)
        if not own.struck:
            put_property(font, W.strike, val="0")
            put_property(font, W.dstrike, val="0")
    if unwanted.script:
        discard(font, W.vertAlign)
        if not own.script or child(font, W.rStyle) is not None:
            put_property(font, W.vertAlign, val="baseline")
    if unwanted.symbol_font:
        discard(font, W.rFonts if own.symbol_font else W.rStyle)
    return font


def look_of(paragraph: Element, content: Content) -> Look:
    """For a paragraph that continues this one. The font is that of most of its text, not a run-in heading's."""
    properties = continued_properties(paragraph)
    usual = _most_used((Look(properties, font_of(run)), length) for run, length in _ordinary_runs(content))
    return usual or Look(properties, font_at(paragraph, content, 0))


def lay_under(paragraph: Element, look: Look) -> None:
    """Gives a new paragraph this look, wherever it has no formatting of its own. It keeps its direction."""
    _add_missing(paragraph, W.pPr, look.properties)
    for run in paragraph.iter(W.r):
        if child(run, W.rPr, W.rStyle) is None:
            _add_missing(run, W.rPr, look.font)
        elif child(run, W.t) is not None:  # a link or code keeps its colour and typeface
            _add_missing(run, W.rPr, look.font.iterchildren(W.sz, W.szCs))


def _add_missing(owner: Element, tag: str, settings: Iterable[Element]) -> None:
    for setting in settings:
        is_wanted = setting.tag in CHILD_ORDER[tag] and setting.tag not in (W.bidi, W.rtl)
        if is_wanted and child(owner, tag, str(setting.tag)) is None:
            place(ensure(owner, tag), duplicate(setting))


def continued_properties(paragraph: Element) -> Element:
    """Its w:pPr, without what is for it alone: a break, a drop cap, or its history."""
    original = child(paragraph, W.pPr)
    if original is None:
        return paragraph_properties()
    properties = duplicate(original)
    discard(properties, W.sectPr, W.pPrChange, W.pageBreakBefore, W.rPr)
    discard(child(properties, W.numPr), W.ins, W.numberingChange)
    frame = child(properties, W.framePr)
    if frame is not None and frame.get(W.dropCap):
        properties.remove(frame)
    mark_font = font_of(original)
    if len(mark_font):
        place(properties, mark_font)
    return properties


def body_look(document: Document, paragraphs: Iterable[Element]) -> Look | None:
    """The style, spacing and typeface of most of the body text among these. None if there is none."""
    weighted = []
    for paragraph in paragraphs:
        if is_body_text(document, paragraph):
            properties = new_properties(W.pPr, _general(child(paragraph, W.pPr), BODY_PROPERTIES))
            for run, length in _ordinary_runs(Content(paragraph)):
                font = new_properties(W.rPr, _general(child(run, W.rPr), BODY_FONT))
                weighted.append((Look(properties, font), length))
    return _most_used(weighted)


def is_body_text(document: Document, paragraph: Element) -> bool:
    """Centred text in the body is a title that has no style."""
    centred = value(paragraph, W.pPr, W.jc) == "center" and parent_of(paragraph).tag == W.body
    if centred or number(paragraph, W.pPr, W.numPr, W.numId) or document.styles.heading_level(paragraph) is not None:
        return False
    return is_body_style(document, value(paragraph, W.pPr, W.pStyle))


def is_body_style(document: Document, style_id: str | None) -> bool:
    styles = document.styles
    if style_id is None:
        return True
    numbered = number(styles.inherited(style_id, W.pPr, W.numPr, W.numId))
    name = name_key(value(styles.by_id.get(style_id), W.name) or "")
    return not numbered and styles.level_of(style_id) is None and not name.startswith(NOT_BODY_TEXT)


def _ordinary_runs(content: Content) -> Iterator[tuple[Element, int]]:
    """Those that show plain text outside any link, field or control, each with the length of a piece of it."""
    for piece in content.pieces:
        if not piece.zones and piece.appearance == PLAIN:
            yield parent_of(piece.node), len(piece.text)


def _most_used(weighted: Iterable[tuple[Look, int]]) -> Look | None:
    weights: Counter[bytes] = Counter()
    examples: dict[bytes, Look] = {}
    for look, weight in weighted:
        key = b"".join(map(etree.tostring, [*look.properties, *look.font]))
        weights[key] += weight
        examples[key] = look
    return examples[weights.most_common(1)[0][0]] if weights else None


def _general(properties: Element | None, tags: tuple[str, ...]) -> Iterator[Element]:
    """Copies of these properties. Of an indent, only the first line's: the rest belongs to the clause."""
    for tag in tags:
        found = child(properties, tag)
        if found is None:
            continue
        copy = duplicate(found)
        if tag == W.ind:
            for name in set(copy.keys()).difference(FIRST_LINE):
                del copy.attrib[name]
        if len(copy.attrib):
            yield copy
