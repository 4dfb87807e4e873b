"""Finds the fields that refer to other places in a document, and the bookmarks that they name."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from docrelay_docx.wordml import codes
from docrelay_docx.wordml.codes import FieldCode
from docrelay_docx.wordml.document import Document, Paragraph
from docrelay_docx.wordml.elements import OFF, Element, W
from docrelay_docx.wordml.text import joins
from docrelay_docx.wordml.text.content import Zone

KINDS = ("REF", "NOTEREF", "PAGEREF", "SEQ", "STYLEREF", "TOC", "TC")


@dataclass(eq=False)
class Field:
    paragraph: Paragraph  # the one in which it begins
    zone: Zone
    code: FieldCode

    @property
    def shown(self) -> str:
        return self.paragraph.text[self.zone.start : self.zone.end]

    @property
    def opening(self) -> Element:
        """Its w:fldSimple, or its first w:fldChar."""
        return self.zone.nodes[0] if self.zone.element is None else self.zone.element

    @property
    def is_locked(self) -> bool:
        return self.opening.get(W.fldLock, "0") not in OFF

    @property
    def is_unseen(self) -> bool:
        """Whether it shows nothing for being hidden, or part of another field's code."""
        if self.shown:
            return False
        content = self.paragraph.content
        others = (zone for zone in content.zones if zone is not self.zone)
        holds_code = self.zone.element is not None and next(self.zone.element.iter(W.instrText), None) is not None
        return holds_code or bool(content.hidden) or any(self.opening in zone.nodes for zone in others)


class Place(NamedTuple):
    paragraph: Paragraph
    offset: int

    @property
    def order(self) -> tuple[int, int]:
        return self.paragraph.index, self.offset


class Bookmark(NamedTuple):
    start: Place
    end: Place
    opening: Element  # its w:bookmarkStart


def fields_in(document: Document) -> list[Field]:
    """In order. Only the paragraphs that hold a code are read."""
    nodes = (node for _, part in document.stories for node in part.root.iter(W.instrText, W.fldSimple))
    holders = {next(node.iterancestors(W.p), None) for node in nodes}
    found = []
    for paragraph in document.paragraphs if holders else ():
        if paragraph.element in holders:
            coded = (Field(paragraph, zone, codes.parse(zone.code)) for zone in paragraph.content.zones if zone.code)
            found += [field for field in coded if field.code.kind in KINDS]
    return found


class Bookmarks:
    def __init__(self, document: Document) -> None:
        self._document = document
        self._starts: dict[str, Element] = {}
        self._ends: dict[str | None, Element] = {}
        for _, part in document.stories:
            for mark in part.root.iter(W.bookmarkStart, W.bookmarkEnd):
                if mark.tag == W.bookmarkStart:
                    self._starts.setdefault(mark.get(W.name, "").casefold(), mark)
                else:
                    self._ends.setdefault(mark.get(W.id), mark)

    def __contains__(self, name: str) -> bool:
        return name.casefold() in self._starts

    def find(self, name: str) -> Bookmark | None:
        """None too if all that it marks is in a pending deletion."""
        opening = self._starts.get(name.casefold())
        if opening is None or (start := self.place_of(opening)) is None:
            return None
        end = self.place_of(self._ends.get(opening.get(W.id), opening))
        if end is None or end.order < start.order:
            end = start
        for paragraph in self._document.paragraphs[start.paragraph.index - 1 : end.paragraph.index]:
            if not paragraph.surroundings.removed and not joins.is_going(paragraph.element):
                if paragraph is start.paragraph:
                    return Bookmark(start, end, opening)
                return Bookmark(Place(paragraph, 0), end, opening) if end.order > (paragraph.index, 0) else None
        return None

    def place_of(self, mark: Element) -> Place | None:
        """A bookmark's mark that lies between paragraphs belongs to the one that it opens or closes."""
        if paragraph := self._document.by_element.get(next(mark.iterancestors(W.p), mark)):
            return Place(paragraph, _offset(paragraph, mark))
        closes = mark.tag == W.bookmarkEnd
        for element in _paragraphs_beside(mark, backwards=closes):
            if paragraph := self._document.by_element.get(element):
                return Place(paragraph, len(paragraph.text) if closes else 0)
        return None


def _offset(paragraph: Paragraph, mark: Element) -> int:
    ends = {piece.node: piece.end for piece in paragraph.content.pieces}
    offset = 0
    for node in paragraph.element.iter():
        if node is mark:
            break
        offset = ends.get(node, offset)
    return offset


def _paragraphs_beside(mark: Element, backwards: bool) -> Iterator[Element]:
    for holder in (mark, *mark.iterancestors()):
        for sibling in holder.itersiblings(preceding=backwards):
            inside = [sibling] if sibling.tag == W.p else list(sibling.iter(W.p))
            yield from reversed(inside) if backwards else inside
