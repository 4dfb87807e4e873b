"""Adds list definitions to a document's numbering part."""

from typing import TYPE_CHECKING, NamedTuple

from docrelay_docx.wordml import series
from docrelay_docx.wordml.elements import Element, W, new, number, place, value
from docrelay_docx.wordml.series import next_id as next_id
from docrelay_docx.wordml.strict_values import name_sides_strictly

if TYPE_CHECKING:
    from docrelay_docx.wordml.document import Document

LEVELS = 9
INDENT_TWIPS = 360


class ListKind(NamedTuple):
    """Each level's number format and text, repeating. `%` stands for the level's own number."""

    name: str
    levels: tuple[tuple[str, str], ...]


BULLETS = ListKind("DocrelayBullets", (("bullet", "•"), ("bullet", "–"), ("bullet", "▪")))
NUMBERS = ListKind("DocrelayNumbers", (("decimal", "%."), ("lowerLetter", "%."), ("lowerRoman", "%.")))


def definition(document: "Document", kind: ListKind) -> Element:
    """The w:abstractNum of this kind, added on first use."""
    numbering = document.ensure_part("numbering").root
    for found in numbering.iterchildren(W.abstractNum):
        if value(found, W.name) == kind.name:
            return found
    added = new(
        W.abstractNum,
        new(W.multiLevelType, val="multilevel"),
        new(W.name, val=kind.name),
        *(_level(kind, depth) for depth in range(LEVELS)),
        abstractNumId=next_id(numbering, W.abstractNum, W.abstractNumId),
    )
    if document.package.is_strict:
        name_sides_strictly(added)
    return place(numbering, added)


def instance(document: "Document", abstract: Element) -> Element:
    """A new w:num for a definition."""
    added = new(W.num, new(W.abstractNumId, val=abstract.get(W.abstractNumId)))
    series.append(series.part_for(document, "numbering"), added, W.numId)
    return added


def add(document: "Document", abstract: Element) -> str:
    """Adds a definition under a free id, and returns the numId of a new list of it."""
    series.append(series.part_for(document, "numbering"), abstract, W.abstractNumId)
    return instance(document, abstract).get(W.numId, "")


def for_style(document: "Document", kind: ListKind, style: Element) -> str:
    """Ties a list style to its level of the definition, and returns the numId that the style must name."""
    abstract = definition(document, kind)
    level = list(abstract.iterchildren(W.lvl))[number(style, W.pPr, W.numPr, W.ilvl) or 0]
    level.insert(2, new(W.pStyle, val=style.get(W.styleId)))
    return first_instance(document, abstract)


def first_instance(document: "Document", abstract: Element) -> str:
    """The numId of a definition's first list, added if it has none."""
    lists = document.ensure_part("numbering").root.iterchildren(W.num)
    first = next((item for item in lists if value(item, W.abstractNumId) == abstract.get(W.abstractNumId)), None)
    return (instance(document, abstract) if first is None else first).get(W.numId, "")


def _level(kind: ListKind, depth: int) -> Element:
    number_format, text = kind.levels[depth % len(kind.levels)]
    return new(
        W.lvl,
        new(W.start, val=1),
        new(W.numFmt, val=number_format),
        new(W.lvlText, val=text.replace("%", f"%{depth + 1}")),
        new(W.pPr, new(W.ind, left=INDENT_TWIPS * (depth + 2), hanging=INDENT_TWIPS)),
        ilvl=depth,
    )
