"""Keeps bound XML data in step with a repeating section, from which Word rebuilds the section's items."""

import re

from docrelay_docx.editing import controls
from docrelay_docx.wordml.document import Document
from docrelay_docx.wordml.elements import Element, W, detach, duplicate, insert_after

POSITION = re.compile(r"\[\d+\]$")
PREFIX = re.compile(r"[\w.-]+:")


def data_key(control: Element) -> tuple[str, str] | None:
    """The same for all controls that show one piece of data."""
    if (bound := controls.binding(control)) is None:
        return None
    return bound.get(W.storeItemID, "").upper(), PREFIX.sub("", bound.get(W.xpath, "")).replace("[1]", "")


def point_at(item: Element, section: Element, position: int) -> set[Element]:
    """Binds the controls of a section's new item to its own data, counted from 0, and returns them."""
    moved: set[Element] = set()
    if (own := controls.binding(section)) is None:
        return moved
    names = _names(own.get(W.xpath, "").split("/"))
    for control in item.iter(W.sdt):
        bound = controls.binding(control)
        steps = [] if bound is None else bound.get(W.xpath, "").split("/")
        if bound is not None and _names(steps[: len(names)]) == names:
            steps[len(names) - 1] = f"{POSITION.sub('', steps[len(names) - 1])}[{position + 1}]"
            bound.set(W.xpath, "/".join(steps))
            moved.add(control)
    return moved


def resize(document: Document, section: Element, count: int) -> None:
    """Repeats or removes the data's last item until there are `count`."""
    first = next(iter(controls.bound_nodes(document, section)), None)
    if first is None or isinstance(first, str) or first.getparent() is None:
        return
    nodes = [first, *first.itersiblings(str(first.tag))]
    insert_after(nodes[-1], (duplicate(nodes[-1]) for _ in range(count - len(nodes))))
    for node in nodes[count:]:
        detach(node)


def _names(steps: list[str]) -> list[str]:
    return [PREFIX.sub("", POSITION.sub("", step)) for step in steps]
