"""The numbers and bullets that Word displays, with tracked changes accepted."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from docrelay_docx.wordml import tables
from docrelay_docx.wordml.document import Document, Paragraph
from docrelay_docx.wordml.elements import Element, W, child, switch, value
from docrelay_docx.wordml.lists.definitions import LEVELS, ListDefinitions, ListPosition
from docrelay_docx.wordml.lists.number_formats import WORDED, formatted
from docrelay_docx.wordml.text import joins
from docrelay_docx.wordml.text.symbols import PRIVATE_CHARACTER, symbol

PLACEHOLDER = re.compile(r"%([1-9])")


class Label(NamedTuple):
    text: str
    position: ListPosition
    ordinal: int

    @property
    def is_bullet(self) -> bool:
        return self.position.is_bullet


@dataclass
class _Counts:
    by_depth: dict[int, int] = field(default_factory=dict)
    begun: set[tuple[int, int]] = field(default_factory=set)

    def advance(self, position: ListPosition) -> None:
        definition, depth = position
        for upper in range(depth + 1):
            first_use = (definition.id, upper) not in self.begun
            restarts = upper == depth and first_use and upper in definition.restarts
            if restarts or upper not in self.by_depth:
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
        self.guessed: dict[str, None] = {}

    def labels(self) -> dict[Element, Label]:
        """By w:p. Each story counts on its own, and so do its text boxes."""
        lists = ListDefinitions(self._document)
        if lists.is_empty:
            return {}
        found: dict[Element, Label] = {}
        every_count: dict[object, _Counts] = defaultdict(_Counts)
        for paragraph, mark_holder in self._accepted_paragraphs():
            position = lists.of_paragraph(mark_holder)
            if position and _is_counted(paragraph):
                counts = every_count[paragraph.part, paragraph.surroundings.box is None, position.list.abstract]
                counts.advance(position)
                text = self._text(position, counts)
                found[paragraph.element] = Label(text, position, counts.by_depth[position.depth])
        return found

    def _accepted_paragraphs(self) -> Iterator[tuple[Paragraph, Element]]:
        """Each paragraph, with the w:p whose mark it will have. Of several that will be joined, the first with text."""
        paragraphs = self._document.by_element
        joined: set[Element] = set()
        for element, paragraph in paragraphs.items():
            if element in joined or paragraph.surroundings.removed:
                continue
            if not joins.mark_is_deleted(element):
                yield paragraph, element
                continue
            group = joins.joined_with(element)
            joined.update(group)
            with_text = (paragraphs[member] for member in group if paragraphs[member].text)
            yield next(with_text, paragraphs[group[-1]]), group[-1]

    def _text(self, position: ListPosition, counts: _Counts) -> str:
        own = position.level
        if position.is_bullet:
            shown = "".join(symbol(own.font, ord(character)) for character in own.text.strip())
            return PRIVATE_CHARACTER.sub("•", shown)
        return PLACEHOLDER.sub(lambda found: self._number(position, int(found[1]) - 1, counts), own.text).strip()

    def _number(self, position: ListPosition, depth: int, counts: _Counts) -> str:
        """The count at a depth, as the label of an item in this position shows it."""
        level = position.list.levels.get(depth)
        if level is None or depth > position.depth:
            return ""
        name = level.format
        if position.level.legal and name not in ("decimalZero", "none"):
            name = "decimal"
        text = formatted(counts.by_depth[depth], name)
        in_wrong_language = name in WORDED and not (level.language or self._language).startswith("en")
        if text is None or in_wrong_language:
            self.guessed[name] = None
        return str(counts.by_depth[depth]) if text is None else text

    @cached_property
    def _language(self) -> str:
        return value(self._document.styles.defaults(W.rPr), W.lang) or "en"


def _is_counted(paragraph: Paragraph) -> bool:
    """Word numbers no empty paragraph that only holds a section break, or that is hidden or deleted with its mark."""
    element = paragraph.element
    if paragraph.surroundings.cell and tables.continues(next(element.iterancestors(W.tc))):
        return False  # the cell is merged into the one above, and shows nothing
    unseen = switch(element, W.pPr, W.rPr, W.vanish) or joins.mark_is_deleted(element)
    if not unseen and child(element, W.pPr, W.sectPr) is None:
        return True
    return bool(paragraph.text or paragraph.content.objects)
