"""The one way to find the list that a paragraph or a style is in, and the elements that define it."""

from dataclasses import dataclass
from typing import NamedTuple

from docrelay_docx.wordml.document import Document
from docrelay_docx.wordml.elements import Element, W, child, integer, number, switch, value

LEVELS = 9
NO_LIST = 0  # the id that switches numbering off


@dataclass(frozen=True, eq=False)
class Level:
    element: Element  # the w:lvl in force: the list's override, or else its definition's
    start: int
    format: str
    text: str  # with %1 to %9 for the counts
    restarts_below: int  # an item at a depth below this restarts the level
    legal: bool
    style_id: str | None
    font: str
    language: str | None


@dataclass(frozen=True, eq=False)
class ListDefinition:
    id: int
    instance: Element  # the w:num
    abstract: Element  # the w:abstractNum that has the levels; all lists with the same one count together
    levels: dict[int, Level]  # by depth
    restarts: dict[int, int]  # by depth, the number at which this list starts again where it first uses that depth


class ListPosition(NamedTuple):
    list: ListDefinition
    depth: int  # from 0

    @property
    def level(self) -> Level:
        return self.list.levels[self.depth]

    @property
    def is_bullet(self) -> bool:
        return self.level.format == "bullet"


class ListDefinitions:
    """Knows the lists that the document had when this was made."""

    def __init__(self, document: Document) -> None:
        self._styles = document.styles
        part = document.part("numbering")
        root = part.root if part else None
        self._instances = _by_id(root, W.num, W.numId)
        self._abstracts = _by_id(root, W.abstractNum, W.abstractNumId)
        self._lists: dict[int, ListDefinition | None] = {NO_LIST: None}
        self._by_style: dict[str, tuple[int | None, int | None]] = {}

    @property
    def is_empty(self) -> bool:
        return not self._instances

    def of_paragraph(self, paragraph: Element) -> ListPosition | None:
        """The list and depth of a w:p, from its own properties or its style's."""
        properties = child(paragraph, W.pPr)
        style_id = value(properties, W.pStyle) or self._styles.default_id
        own = child(properties, W.numPr)
        return self._position(style_id, number(own, W.numId), number(own, W.ilvl))

    def of_style(self, style_id: str) -> ListPosition | None:
        return self._position(style_id or self._styles.default_id, None, None)

    def at(self, list_id: int, depth: int) -> ListPosition | None:
        definition = self.definition(list_id)
        if definition is None or depth not in definition.levels:
            return None
        return ListPosition(definition, depth)

    def definition(self, list_id: int) -> ListDefinition | None:
        if list_id not in self._lists:
            self._lists[list_id] = self._read(list_id)
        return self._lists[list_id]

    def _position(self, style_id: str, list_id: int | None, depth: int | None) -> ListPosition | None:
        style_list, style_depth = self._named_by_style(style_id)
        if list_id is None:
            list_id = style_list or NO_LIST
        definition = self.definition(list_id)
        if definition is None:
            return None
        if depth is None:
            tied = (at for at, level in definition.levels.items() if level.style_id == style_id)
            depth = next(tied, style_depth or 0)
        return self.at(list_id, depth)

    def _named_by_style(self, style_id: str) -> tuple[int | None, int | None]:
        """The list's id and the depth, each of which a style may inherit."""
        if style_id not in self._by_style:
            list_id = number(self._styles.inherited(style_id, W.pPr, W.numPr, W.numId))
            depth = number(self._styles.inherited(style_id, W.pPr, W.numPr, W.ilvl))
            self._by_style[style_id] = list_id, depth
        return self._by_style[style_id]

    def _read(self, list_id: int) -> ListDefinition | None:
        abstract = self._own_abstract(list_id)
        if abstract is None:
            return None
        abstract = self._through_list_style(abstract)
        instance = self._instances[list_id]
        elements = _by_id(abstract, W.lvl, W.ilvl)
        restarts = {}
        for override in instance.iterchildren(W.lvlOverride):
            depth = integer(override.get(W.ilvl)) or 0
            if (level := child(override, W.lvl)) is not None:
                elements[depth] = level
            if (start := number(override, W.startOverride)) is not None:
                restarts[depth] = start
        depths = [depth for depth in range(LEVELS) if depth in elements]
        levels = {depth: _level(elements[depth], depth, restarts.get(depth)) for depth in depths}
        return ListDefinition(list_id, instance, abstract, levels, restarts)

    def _own_abstract(self, list_id: int | None) -> Element | None:
        abstract_id = number(self._instances.get(list_id or NO_LIST), W.abstractNumId)
        return None if abstract_id is None else self._abstracts.get(abstract_id)

    def _through_list_style(self, abstract: Element) -> Element:
        """A definition may only name a list style, whose own definition has the levels."""
        style_id = value(abstract, W.numStyleLink)
        if not style_id:
            return abstract
        for other in self._abstracts.values():
            if value(other, W.styleLink) == style_id:
                return other
        list_id, _ = self._named_by_style(style_id)
        linked = self._own_abstract(list_id)
        return abstract if linked is None else linked


def style_indent(document: Document, style_id: str) -> Element | None:
    """A style's indent beats that of its list, unless it comes from further up the chain than the list does."""
    for style in document.styles.chain(style_id):
        indent = child(style, W.pPr, W.ind)
        if indent is not None or child(style, W.pPr, W.numPr, W.numId) is not None:
            return indent
    return None


def _by_id(parent: Element | None, tag: str, attribute: str) -> dict[int, Element]:
    found: dict[int, Element] = {}
    if parent is None:
        return found
    for element in parent.iterchildren(tag):
        if (key := integer(element.get(attribute))) is not None:
            found[key] = element
    return found


def _level(element: Element, depth: int, restart: int | None) -> Level:
    start = number(element, W.start) if restart is None else restart
    restarts_below = number(element, W.lvlRestart)
    fonts = child(element, W.rPr, W.rFonts)
    return Level(
        element=element,
        start=max(0, start or 0),
        format=_format(element),
        text=value(element, W.lvlText) or "",
        restarts_below=depth if restarts_below is None else min(restarts_below, depth),
        legal=bool(switch(element, W.isLgl)),
        style_id=value(element, W.pStyle),
        font="" if fonts is None else fonts.get(W.ascii) or fonts.get(W.hAnsi, ""),
        language=value(element, W.rPr, W.lang),
    )


def _format(level: Element) -> str:
    found = next(level.iter(W.numFmt), None)  # a custom one lies in an mc:AlternateContent
    if found is None:
        return "decimal"
    return found.get(W.format) or found.get(W.val, "decimal")
