"""Adds list definitions to a document's numbering part."""

from collections.abc import Iterable
from typing import NamedTuple

from docrelay_docx.building import series
from docrelay_docx.wordml import dialects
from docrelay_docx.wordml.document import Document
from docrelay_docx.wordml.elements import Element, W, discard, duplicate, new, number, value
from docrelay_docx.wordml.lists.definitions import LEVELS, ListDefinition

INDENT_TWIPS = 360
# What ties a definition to its styles, or tells Word that two definitions are one.
IDENTITY = (W.nsid, W.tmpl, W.name, W.styleLink)


class ListKind(NamedTuple):
    """Each level's number format and text, repeating. `%` stands for the level's own number."""

    name: str
    levels: tuple[tuple[str, str], ...]


BULLETS = ListKind("DocrelayBullets", (("bullet", "•"), ("bullet", "–"), ("bullet", "▪")))
NUMBERS = ListKind("DocrelayNumbers", (("decimal", "%."), ("lowerLetter", "%."), ("lowerRoman", "%.")))


def definition(document: Document, kind: ListKind) -> Element:
    """The w:abstractNum of this kind, added on first use."""
    for found in document.ensure_part("numbering").root.iterchildren(W.abstractNum):
        if value(found, W.name) == kind.name:
            return found
    added = new_definition(_level(kind, depth) for depth in range(LEVELS))
    added.insert(1, new(W.name, val=kind.name))
    dialects.spell_for(document.package, added)
    return add_definition(document, added)


def add_definition(document: Document, abstract: Element) -> Element:
    """Adds a w:abstractNum under a free id."""
    series.append(document.ensure_part("numbering"), abstract, W.abstractNumId)
    return abstract


def instance(document: Document, abstract: Element) -> Element:
    """A new w:num for a definition."""
    added = new(W.num, new(W.abstractNumId, val=abstract.get(W.abstractNumId)))
    series.append(document.ensure_part("numbering"), added, W.numId)
    return added


def add(document: Document, abstract: Element) -> str:
    """Adds a definition under a free id, and returns the numId of a new list of it."""
    return instance(document, add_definition(document, abstract)).get(W.numId, "")


def for_style(document: Document, kind: ListKind, style: Element) -> str:
    """Ties a list style to its level of the definition, and returns the numId that the style must name."""
    abstract = definition(document, kind)
    level = list(abstract.iterchildren(W.lvl))[number(style, W.pPr, W.numPr, W.ilvl) or 0]
    level.insert(2, new(W.pStyle, val=style.get(W.styleId)))
    return first_instance(document, abstract)


def first_instance(document: Document, abstract: Element) -> str:
    """The numId of a definition's first list, added if it has none."""
    lists = document.ensure_part("numbering").root.iterchildren(W.num)
    first = next((item for item in lists if value(item, W.abstractNumId) == abstract.get(W.abstractNumId)), None)
    return (instance(document, abstract) if first is None else first).get(W.numId, "")


def separate_copy(model: ListDefinition, depth: int, start: int) -> Element:
    """A w:abstractNum that looks as this list does but counts apart from it, from `start` at this depth."""
    copy = duplicate(model.abstract)
    copy.attrib.clear()
    discard(copy, *IDENTITY, W.lvl)
    for original in model.levels.values():
        level = duplicate(original.element)
        discard(level, W.pStyle, W.start)
        level.insert(0, new(W.start, val=start if level.get(W.ilvl) == str(depth) else 1))
        copy.append(level)
    return copy


def number_plainly(abstract: Element, depth: int) -> None:
    """Makes a level read 1. 2. 3., whatever the levels above it say."""
    for level in abstract.iterchildren(W.lvl):
        if level.get(W.ilvl) == str(depth):
            for number_format in level.iterchildren(W.numFmt):
                number_format.set(W.val, "decimal")
            for text in level.iterchildren(W.lvlText):
                text.set(W.val, f"%{depth + 1}.")


def new_definition(levels: Iterable[Element]) -> Element:
    return new(W.abstractNum, new(W.multiLevelType, val="multilevel"), *levels)


def new_level(
    depth: int,
    number_format: str,
    text: str,
    *,
    start: int = 1,
    restart_after: int | None = None,
    is_legal: bool = False,
    suffix: str = "",
    alignment: str = "",
    properties: Iterable[Element] = (),
) -> Element:
    """A w:lvl. It takes over `properties`: a w:pPr and a w:rPr, which are left out if they are empty."""
    level = new(W.lvl, new(W.start, val=start), new(W.numFmt, val=number_format), ilvl=depth)
    if restart_after is not None:
        level.append(new(W.lvlRestart, val=restart_after))
    if is_legal:
        level.append(new(W.isLgl))
    if suffix:
        level.append(new(W.suff, val=suffix))
    level.append(new(W.lvlText, val=text))
    if alignment:
        level.append(new(W.lvlJc, val=alignment))
    level.extend(holder for holder in properties if len(holder))
    return level


def usual_indent(depth: int) -> Element:
    """A level's w:pPr."""
    return new(W.pPr, new(W.ind, left=INDENT_TWIPS * (depth + 2), hanging=INDENT_TWIPS))


def override(list_instance: Element, depth: int, start: int | None, level: Element | None) -> None:
    """Lets one list of a definition restart at a depth, or have another w:lvl there. Go from the top level down."""
    changes = new(W.lvlOverride, ilvl=depth)
    if start is not None:
        changes.append(new(W.startOverride, val=start))
    if level is not None:
        changes.append(level)
    if len(changes):
        list_instance.append(changes)


def _level(kind: ListKind, depth: int) -> Element:
    number_format, text = kind.levels[depth % len(kind.levels)]
    return new_level(depth, number_format, text.replace("%", f"%{depth + 1}"), properties=[usual_indent(depth)])
