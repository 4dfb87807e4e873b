"""Builds runs, each in the direction of its own text."""

import re
from collections.abc import Iterable

from docrelay.errors import invalid
from docrelay_docx.building.properties import put_property, run_properties, update_property
from docrelay_docx.building.scripts import Script
from docrelay_docx.wordml.elements import Element, W, child, discard, duplicate, new, place, switch

FORBIDDEN_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
SPECIAL_CHARACTERS = {"\t": W.tab, "\n": W.br, "\u2011": W.noBreakHyphen}
SPECIAL = re.compile(f"([{''.join(SPECIAL_CHARACTERS)}])")
SOFT_HYPHEN = "\u00ad"
COMPLEX_SCRIPT_PROPERTIES = {W.b: W.bCs, W.i: W.iCs, W.sz: W.szCs}
XML_SPACE = "{http://www.w3.org/XML/1998/namespace}space"


def writable(text: str, what: str = "text") -> str:
    """A user's text, checked, with every kind of line end as a line break."""
    if found := FORBIDDEN_IN_XML.search(text):
        code = f"U+{ord(found[0]):04X}"
        raise invalid(f"{what} has the character {code} at position {found.start()}, which XML forbids. Remove it.")
    return text.replace("\r\n", "\n").replace("\r", "\n")


def set_text(node: Element, text: str) -> None:
    node.text = text
    if text != text.strip() or "  " in text:
        node.set(XML_SPACE, "preserve")


def text_nodes(text: str) -> list[Element]:
    """What a run holds to show this text."""
    nodes = []
    for piece in filter(None, SPECIAL.split(text)):
        nodes.append(new(SPECIAL_CHARACTERS.get(piece, W.t)))
        if piece not in SPECIAL_CHARACTERS:
            set_text(nodes[-1], piece)
    return nodes


def text_nodes_with_soft_hyphens(text: str) -> list[Element]:
    """For text that was read with its optional hyphens, as blocks are."""
    first, *rest = text.split(SOFT_HYPHEN)
    nodes = text_nodes(first)
    for piece in rest:
        nodes += [new(W.softHyphen), *text_nodes(piece)]
    return nodes


def run_of(content: Iterable[Element], font: Element | None = None) -> Element:
    """A run around marks, a drawing or text nodes. It gets a copy of `font`, a w:rPr."""
    run = new(W.r, *content)
    if font is not None and len(font):
        run.insert(0, duplicate(font))
    return run


def new_run(text: str, font: Element | None = None) -> Element:
    """One run, whatever way its text reads. Users' text goes through `text_runs`."""
    return run_of(text_nodes(text), font)


def text_runs(text: str, font: Element | None = None, script: Script | None = None) -> list[Element]:
    """A run for each stretch of the text that reads one way; none for no text.

    `script` is the paragraph's. Without it, digits and punctuation run the way that `font` does, which suits
    text that goes in beside the run that `font` is from.
    """
    return [new_run(piece, own_font) for piece, own_font in directed_pieces(text, font, script)]


def directed_pieces(text: str, font: Element | None, script: Script | None) -> list[tuple[str, Element | None]]:
    """As `text_runs`, but gives each run's text and w:rPr."""
    if script is None:
        script = Script(right_to_left=bool(switch(font, W.rtl)))
    if script.widens_punctuation_of(text):
        font = _copy(font)
        update_property(font, W.rFonts, hint="eastAsia")
    return [(piece, _turned(font, right_to_left)) for piece, right_to_left in script.stretches(text)]


def break_run(kind: str, font: Element | None = None) -> Element:
    """`kind` is "page" or "column"."""
    return run_of([new(W.br, type=kind)], font)


def _turned(font: Element | None, right_to_left: bool) -> Element | None:
    """Word keeps weight, slant and size apart for each direction, so text that turns takes them along."""
    if bool(switch(font, W.rtl)) == right_to_left:
        return font
    font = _copy(font)
    discard(font, W.rtl)
    if right_to_left:
        put_property(font, W.rtl)
    for usual, complex_script in COMPLEX_SCRIPT_PROPERTIES.items():
        source, target = (usual, complex_script) if right_to_left else (complex_script, usual)
        if (setting := child(font, source)) is not None and child(font, target) is None:
            place(font, new(target)).attrib.update(setting.attrib)
    return font


def _copy(font: Element | None) -> Element:
    return run_properties() if font is None else duplicate(font)
