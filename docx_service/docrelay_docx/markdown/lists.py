"""Gives each Markdown list the look of the document's list styles, and a count of its own."""

from collections.abc import Iterable
from typing import NamedTuple

from docrelay_docx.building import new_lists
from docrelay_docx.markdown.conversion import Conversion
from docrelay_docx.wordml.elements import Element, W, child
from docrelay_docx.wordml.lists.definitions import LEVELS, ListDefinition, ListDefinitions, ListPosition
from docrelay_docx.wordml.measures import twips

# Word has List Bullet and List Number up to 5.
STYLED_LEVELS = 5


class Level(NamedTuple):
    """How the items of one list are marked. Lengths are in twips."""

    style_id: str
    list_id: str
    level: int
    left: int
    hanging: int
    source: ListDefinition  # the document's list that it looks like
    is_the_styles: bool  # the style alone gives this list and level


class Lists:
    def __init__(self, conversion: Conversion) -> None:
        self._conversion, self._document = conversion, conversion.document
        self._styled: dict[tuple[bool, int], Level] = {}

    def bullets(self, depth: int) -> Level:
        return self._of_style(False, depth)

    def numbers(self, depth: int, start: int, parent: Level | None) -> Level:
        """`parent` is the numbered list in whose item this is the first sublist, if so.

        Lists that share a definition share a count in Word, so any other gets a copy of the definition. That also
        keeps it from renumbering a list of the document that goes on after it.
        """
        styled = self._of_style(True, depth)
        if parent and start == 1 and parent.source.abstract is styled.source.abstract and parent.level < styled.level:
            return styled._replace(list_id=parent.list_id, is_the_styles=False)
        copy = new_lists.separate_copy(styled.source, styled.level, start)
        if styled.level and not (parent and start == 1):
            # With no number above it, a sublist reads as it was typed, not a. or 1.1.
            new_lists.number_plainly(copy, styled.level)
        return styled._replace(list_id=new_lists.add(self._document, copy), is_the_styles=False)

    def _of_style(self, numbered: bool, depth: int) -> Level:
        if (numbered, depth) not in self._styled:
            self._styled[numbered, depth] = self._look_up(numbered, depth)
        return self._styled[numbered, depth]

    def _look_up(self, numbered: bool, depth: int) -> Level:
        name = "List Number" if numbered else "List Bullet"
        style_id = self._conversion.style(f"{name} {min(depth + 1, STYLED_LEVELS)}" if depth else name)
        position = ListDefinitions(self._document).of_style(style_id)
        if position and depth < STYLED_LEVELS and _marks(position, numbered):
            style_indent = child(self._document.styles.by_id[style_id], W.pPr, W.ind)
            return _level(style_id, position, style_indent, is_the_styles=True)
        abstract = new_lists.definition(self._document, new_lists.NUMBERS if numbered else new_lists.BULLETS)
        list_id = int(new_lists.first_instance(self._document, abstract))
        position = ListDefinitions(self._document).at(list_id, min(depth, LEVELS - 1))
        assert position
        return _level(style_id, position, None, is_the_styles=False)


def _level(style_id: str, position: ListPosition, style_indent: Element | None, is_the_styles: bool) -> Level:
    """The style's own w:ind comes before the list's."""
    indents = (style_indent, child(position.level.element, W.pPr, W.ind))
    left = _first_length(indents, "left", "start")
    hanging = _first_length(indents, "hanging")
    return Level(style_id, str(position.list.id), position.depth, left, hanging, position.list, is_the_styles)


def _first_length(indents: Iterable[Element | None], *names: str) -> int:
    for indent in indents:
        if (size := twips(indent, *names)) is not None:
            return size
    return 0


def _marks(position: ListPosition, numbered: bool) -> bool:
    """Whether a level shows the kind of mark that is wanted."""
    return position.level.format not in ("bullet", "none") if numbered else position.is_bullet
