"""Keeps a sublist under its item, where one of them takes the template's indent and the other keeps its own."""

from collections.abc import Iterator

from docrelay_docx.building.properties import update_property
from docrelay_docx.wordml.document import Document
from docrelay_docx.wordml.elements import Element, W, child
from docrelay_docx.wordml.lists import indents
from docrelay_docx.wordml.lists.definitions import ListDefinitions
from docrelay_docx.wordml.measures import measure

LEAST_STEP_TWIPS = 180  # a smaller difference is an accident, and shows no nesting


class Nesting:
    """Make it before the draft changes, and `restore` it once the draft has its new styles and lists."""

    def __init__(self, draft: Document) -> None:
        self._draft = draft
        self._old_indents = dict(self._items())
        self._parents: dict[Element, Element] = {}
        open_items: list[Element] = []
        previous = None
        for item, indent in self._old_indents.items():
            if next(item.itersiblings(W.p, W.tbl, preceding=True), None) is not previous:
                open_items.clear()
            while open_items and self._old_indents[open_items[-1]] + LEAST_STEP_TWIPS > indent:
                open_items.pop()
            if open_items:
                self._parents[item] = open_items[-1]
            open_items.append(item)
            previous = item

    def restore(self) -> None:
        now = dict(self._items()) if self._parents else {}
        for item, parent in self._parents.items():
            is_flattened = item in now and parent in now and now[item] < now[parent] + LEAST_STEP_TWIPS
            if is_flattened and child(item, W.pPr, W.pPrChange) is None:
                now[item] = now[parent] + self._old_indents[item] - self._old_indents[parent]
                side = "start" if self._draft.package.is_strict else "left"
                update_property(item, W.ind, ("left", "start"), **{side: now[item]})

    def _items(self) -> Iterator[tuple[Element, int]]:
        """Each with the indent of its text."""
        lists = ListDefinitions(self._draft)
        for paragraph in self._draft.body.iter(W.p):
            position = lists.of_paragraph(paragraph)
            if position and self._draft.styles.heading_level(paragraph) is None:
                indent = indents.in_force(self._draft, paragraph, position.level)
                yield paragraph, measure(indent.get("left") or indent.get("start")) or 0
