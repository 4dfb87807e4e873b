"""The numbers and bullets that Word displays, with tracked changes accepted."""

import re
from collections import defaultdict
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from docrelay_docx.wordml import joins, tables
from docrelay_docx.wordml.document import Document, Paragraph
from docrelay_docx.wordml.elements import Element, W, child, number, switch, value
from docrelay_docx.wordml.number_formats import WORDED, formatted
from docrelay_docx.wordml.symbols import symbol

LEVELS = 9
PLACEHOLDER = re.compile(r"%([1-9])")
PRIVATE_USE = re.compile("[\ue000-\uf8ff]")


@dataclass(frozen=True)
class Level:
    start: int
    format: str
    text: str  # with %1 to %9 for the counts
    restarts_below: int  # an item at a depth below this restarts the level
    legal: bool
    style_id: str | None
    font: str
    language: str | None


class ListDefinition(NamedTuple):
    """A w:num. Those with one `family`, their w:abstractNum, share their counts."""

    id: int
    family: str
    levels: dict[int, Level]
    restarted: frozenset[int]  # the depths that start again where this list first uses them


class Place(NamedTuple):
    list: ListDefinition
    depth: int  # from 0

    @property
    def level(self) -> Level:
        return self.list.levels[self.depth]


class Label(NamedTuple):
    text: str
    place: Place
    ordinal: int

    @property
    def is_bullet(self) -> bool:
        return self.place.level.format == "bullet"


@dataclass
class _Counts:
    by_depth: dict[int, int] = field(default_factory=dict)
    begun: set[tuple[int, int]] = field(default_factory=set)

    def advance(self, place: Place) -> None:
        definition, depth = place
        for upper in range(depth + 1):
            first_use = (definition.id, upper) not in self.begun
            if upper not in self.by_depth or (upper == depth and first_use and upper in definition.restarted):
                self.by_depth[upper] = definition.levels[upper].start if upper in definition.levels else 1
                self.begun.add((definition.id, upper))
            elif upper == depth:
                self.by_depth[upper] += 1
        for lower in range(depth + 1, LEVELS):
            if lower not in definition.levels or depth < definition.levels[lower].restarts_below:
                self.by_depth.pop(lower, None)


class Numbering:
    """`guessed` collects the formats that had to be shown in another form than Word's."""

    def __init__(self, document: Document) -> None:
        self._document = document
        self._lists: dict[int, ListDefinition | None] = {}
        self._style_places: dict[str, tuple[int | None, int | None]] = {}
        self.guessed: dict[str, None] = {}

    def place(self, paragraph: Element) -> Place | None:
        """The list and depth of a w:p, from its own properties or its style's."""
        properties = child(paragraph, W.pPr)
        style_id = value(properties, W.pStyle) or self._document.styles.default_id
        style_list, style_depth = self._style_place(style_id)
        own = child(properties, W.numPr)
        list_id, depth = number(own, W.numId), number(own, W.ilvl)
        definition = self.definition((style_list if list_id is None else list_id) or 0)
        if definition is None:
            return None
        if depth is None:
            linked = (n for n, level in definition.levels.items() if level.style_id == style_id)
            depth = next(linked, style_depth or 0)
        return Place(definition, depth) if depth in definition.levels else None

    def labels(self) -> dict[Element, Label]:
        """By w:p. Each story counts on its own, and so do its text boxes."""
        if not self._elements:
            return {}
        found: dict[Element, Label] = {}
        counts: dict[object, _Counts] = defaultdict(_Counts)
        paragraphs = {paragraph.element: paragraph for paragraph in self._document.paragraphs}
        joined: set[Element] = set()
        for element, paragraph in paragraphs.items():
            if element in joined or paragraph.setting.removed:
                continue
            marked = element
            if joins.mark_is_deleted(element):
                joined.update(group := joins.joined_with(element))
                marked = group[-1]
                paragraph = next((paragraphs[item] for item in group if paragraphs[item].text), paragraphs[marked])
            if (place := self.place(marked)) and _is_counted(paragraph):
                tally = counts[paragraph.part, paragraph.setting.box is None, place.list.family]
                tally.advance(place)
                found[paragraph.element] = Label(self._text(place, tally), place, tally.by_depth[place.depth])
        return found

    def definition(self, list_id: int) -> ListDefinition | None:
        if list_id not in self._lists:
            self._lists[list_id] = self._read_list(list_id) if list_id else None
        return self._lists[list_id]

    @cached_property
    def _elements(self) -> dict[tuple[object, int], Element]:
        part = self._document.part("numbering")
        found: dict[tuple[object, int], Element] = {}
        for item in part.root.iterchildren(W.num, W.abstractNum) if part else ():
            if (key := _integer(item.get(W.numId) or item.get(W.abstractNumId))) is not None:
                found[item.tag, key] = item
        return found

    def _style_place(self, style_id: str) -> tuple[int | None, int | None]:
        if style_id not in self._style_places:
            inherited = self._document.styles.inherited
            list_id, depth = (number(inherited(style_id, W.pPr, W.numPr, tag)) for tag in (W.numId, W.ilvl))
            self._style_places[style_id] = list_id, depth
        return self._style_places[style_id]

    def _abstract(self, list_id: int | None) -> Element | None:
        abstract_id = number(self._elements.get((W.num, list_id or 0)), W.abstractNumId)
        return None if abstract_id is None else self._elements.get((W.abstractNum, abstract_id))

    def _read_list(self, list_id: int) -> ListDefinition | None:
        if (abstract := self._abstract(list_id)) is None:
            return None
        if link := value(abstract, W.numStyleLink):  # the levels are those of a list style
            defining = (item for item in self._elements.values() if value(item, W.styleLink) == link)
            linked = next(defining, self._abstract(self._style_place(link)[0]))
            abstract = abstract if linked is None else linked
        elements = {_integer(item.get(W.ilvl)): item for item in abstract.iterchildren(W.lvl)}
        starts = {}
        for override in self._elements[W.num, list_id].iterchildren(W.lvlOverride):
            depth = _integer(override.get(W.ilvl)) or 0
            if (level := child(override, W.lvl)) is not None:
                elements[depth] = level
            if (start := number(override, W.startOverride)) is not None:
                starts[depth] = start
        levels = {n: _level(elements[n], n, starts.get(n)) for n in range(LEVELS) if n in elements}
        return ListDefinition(list_id, abstract.get(W.abstractNumId, ""), levels, frozenset(starts))

    def _text(self, place: Place, counts: _Counts) -> str:
        own = place.level
        if own.format == "bullet":
            shown = "".join(symbol(own.font, ord(character)) for character in own.text.strip())
            return PRIVATE_USE.sub("•", shown)

        def count(placeholder: re.Match[str]) -> str:
            depth = int(placeholder[1]) - 1
            if depth > place.depth or not (level := place.list.levels.get(depth)):
                return ""
            name = "decimal" if own.legal and level.format not in ("decimalZero", "none") else level.format
            text = formatted(counts.by_depth[depth], name)
            if text is None or (name in WORDED and not (level.language or self._language).startswith("en")):
                self.guessed[name] = None
            return str(counts.by_depth[depth]) if text is None else text

        return PLACEHOLDER.sub(count, own.text).strip()

    @cached_property
    def _language(self) -> str:
        styles = self._document.part("styles")
        return value(styles.root if styles else None, W.docDefaults, W.rPrDefault, W.rPr, W.lang) or "en"


def _is_counted(paragraph: Paragraph) -> bool:
    """Word numbers no empty paragraph that only holds a section break, or that is hidden or deleted with its mark."""
    element = paragraph.element
    if paragraph.setting.cell and tables.continues(next(element.iterancestors(W.tc))):
        return False  # the cell is merged into the one above, and shows nothing
    unseen = switch(element, W.pPr, W.rPr, W.vanish) or joins.mark_is_deleted(element)
    if not unseen and child(element, W.pPr, W.sectPr) is None:
        return True
    return bool(paragraph.text or paragraph.content.objects)


def _integer(text: str | None) -> int | None:
    try:
        return int(text or "")
    except ValueError:
        return None


def _level(element: Element, depth: int, start: int | None) -> Level:
    number_format = next(element.iter(W.numFmt), None)  # a custom one lies in an mc:AlternateContent
    name = "decimal" if number_format is None else number_format.get(W.format) or number_format.get(W.val, "decimal")
    restart, fonts = number(element, W.lvlRestart), child(element, W.rPr, W.rFonts)
    return Level(
        start=max(0, (number(element, W.start) or 0) if start is None else start),
        format=name,
        text=value(element, W.lvlText) or "",
        restarts_below=depth if restart is None else min(restart, depth),
        legal=bool(switch(element, W.isLgl)),
        style_id=value(element, W.pStyle),
        font="" if fonts is None else fonts.get(W.ascii) or fonts.get(W.hAnsi, ""),
        language=value(element, W.rPr, W.lang),
    )
