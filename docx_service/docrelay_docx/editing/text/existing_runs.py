"""Splits and tidies the runs that a file already has."""

from collections.abc import Iterable

from docrelay_docx.building import runs
from docrelay_docx.wordml.elements import Element, W, detach, duplicate

OPTIONAL_PROPERTIES = W.all("rPr pPr trPr tcPr tblPrEx")


def split_after(node: Element) -> Element:
    """Makes the node the last thing in its run, and returns that run."""
    run, rest = node.getparent(), list(node.itersiblings())
    assert run is not None
    if rest:
        run.addnext(runs.run_of([*map(duplicate, run.iterchildren(W.rPr)), *rest]))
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


def insert_before(anchor: Element, nodes: Iterable[Element]) -> None:
    for node in nodes:
        anchor.addprevious(node)


def prepend(holder: Element, nodes: Iterable[Element]) -> None:
    """Puts nodes at the start of a paragraph's or a control's content, which is after its properties."""
    start = 0 if next(holder.iterchildren(W.pPr, W.customXmlPr), None) is None else 1
    holder[start:start] = list(nodes)


def top_of(element: Element) -> Element:
    """Its outermost ancestor. For an element that was removed, lxml's getroottree still gives its old tree."""
    return [element, *element.iterancestors()][-1]


def prune(properties: Element) -> None:
    """Removes a properties element that says nothing, and then the one around it."""
    while properties.tag in OPTIONAL_PROPERTIES and not len(properties):
        holder = properties.getparent()
        if holder is None:
            return
        detach(properties)
        properties = holder
