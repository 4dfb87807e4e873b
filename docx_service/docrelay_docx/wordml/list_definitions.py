"""The elements that define the list that a paragraph or a style is in, for code that changes or copies them."""

from typing import NamedTuple

from docrelay_docx.wordml.document import Document
from docrelay_docx.wordml.elements import Element, W, child, new, number, value
from docrelay_docx.wordml.numbering import Numbering


class ListPlace(NamedTuple):
    num_id: int
    depth: int
    instance: Element  # the w:num
    abstract: Element  # the w:abstractNum, whose instances all count together
    level: Element  # the w:lvl in force

    @property
    def is_bullet(self) -> bool:
        return value(self.level, W.numFmt) == "bullet"

    def restart(self, depth: int) -> int | None:
        """The number that this instance gives its first item at a depth, if it does not count on."""
        return number(of_depth(self.instance, W.lvlOverride, depth), W.startOverride)


def of_depth(parent: Element, tag: str, depth: int) -> Element | None:
    return next((item for item in parent.iterchildren(tag) if item.get(W.ilvl) == str(depth)), None)


def level_in_force(instance: Element, abstract: Element, depth: int) -> Element | None:
    level = child(of_depth(instance, W.lvlOverride, depth), W.lvl)
    return of_depth(abstract, W.lvl, depth) if level is None else level


def style_indent(document: Document, style_id: str) -> Element | None:
    """A style's indent beats that of its list, unless it comes from further up the chain than the list does."""
    for style in document.styles.chain(style_id):
        if (indent := child(style, W.pPr, W.ind)) is not None or child(style, W.pPr, W.numPr, W.numId) is not None:
            return indent
    return None


class ListDefinitions:
    """Knows the lists that the document had when this was made."""

    def __init__(self, document: Document) -> None:
        self._numbering = Numbering(document)
        part = document.part("numbering")
        items = list(part.root) if part else []
        self._abstracts = {item.get(W.abstractNumId): item for item in items if item.tag == W.abstractNum}
        self._instances = {item.get(W.numId): item for item in items if item.tag == W.num}
        self._places: dict[tuple[int, int], ListPlace | None] = {}

    def of_paragraph(self, paragraph: Element) -> ListPlace | None:
        found = self._numbering.place(paragraph)
        return self.place(found.list.id, found.depth) if found else None

    def of_style(self, style_id: str) -> ListPlace | None:
        return self.of_paragraph(new(W.p, new(W.pPr, new(W.pStyle, val=style_id))))

    def place(self, num_id: int, depth: int) -> ListPlace | None:
        if (num_id, depth) not in self._places:
            instance, abstract, found = self._instances.get(str(num_id)), self.abstract(num_id), None
            if instance is not None and abstract is not None:
                level = level_in_force(instance, abstract, depth)
                found = None if level is None else ListPlace(num_id, depth, instance, abstract, level)
            self._places[num_id, depth] = found
        return self._places[num_id, depth]

    def abstract(self, num_id: int) -> Element | None:
        """The one with the levels, where the instance's own only points to a list style."""
        definition = self._numbering.definition(num_id)
        return self._abstracts.get(definition.family) if definition else None
