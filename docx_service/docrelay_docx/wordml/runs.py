"""Writes text as runs."""

import re

from docrelay.errors import invalid
from docrelay_docx.wordml.elements import Element, W, child, detach, discard, duplicate, new, switch

FORBIDDEN_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
SPECIAL_CHARACTERS = {"\t": W.tab, "\n": W.br, "\u2011": W.noBreakHyphen}
SPECIAL = re.compile(f"([{''.join(SPECIAL_CHARACTERS)}])")
XML_SPACE = "{http://www.w3.org/XML/1998/namespace}space"
# Wrappers that mean nothing once their runs are gone.
RUN_WRAPPERS = W.all("ins del moveTo moveFrom smartTag dir bdo")
OPTIONAL_PROPERTIES = W.all("rPr pPr trPr tcPr tblPrEx")
WRAPPER_PROPERTIES = W.all("rPr smartTagPr")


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


def new_run(text: str, properties: Element | None = None) -> Element:
    """`properties` is a w:rPr, which the run takes over."""
    return new(W.r, *([properties] if properties is not None and len(properties) else []), *text_nodes(text))


def formatting_of(run: Element | None) -> Element | None:
    """A copy of a run's or a paragraph mark's w:rPr for new text: visible, and without the old text's history."""
    properties = child(run, W.rPr)
    if properties is None:
        return None
    properties = duplicate(properties)
    discard(properties, W.ins, W.del_, W.moveFrom, W.moveTo, W.rPrChange, W.specVanish)
    if switch(properties, W.vanish):
        discard(properties, W.vanish)
    return properties


def split_after(node: Element) -> Element:
    """Makes the node the last thing in its run, and returns that run."""
    run, rest = node.getparent(), list(node.itersiblings())
    assert run is not None
    if rest:
        run.addnext(new(W.r, *map(duplicate, run.iterchildren(W.rPr)), *rest))
    return run


def split_before(node: Element) -> Element:
    """Makes the node the first thing in its run, and returns that run."""
    if (previous := node.getprevious()) is not None and previous.tag != W.rPr:
        split_after(previous)
    run = node.getparent()
    assert run is not None
    return run


def isolate(node: Element) -> Element:
    """Gives a run's child a run of its own, and returns that run."""
    split_after(node)
    return split_before(node)


def prune(properties: Element) -> None:
    """Removes a properties element that says nothing, and then the one around it."""
    while (
        properties.tag in OPTIONAL_PROPERTIES and not len(properties) and (holder := properties.getparent()) is not None
    ):
        detach(properties)
        properties = holder


def remove_from_run(node: Element) -> None:
    """Removes a run's child, then the run and its wrappers if that leaves them empty."""
    holder = node.getparent()
    detach(node)
    while holder is not None and (holder.tag == W.r or holder.tag in RUN_WRAPPERS):
        if any(item.tag not in WRAPPER_PROPERTIES for item in holder):
            return
        empty, holder = holder, holder.getparent()
        detach(empty)
