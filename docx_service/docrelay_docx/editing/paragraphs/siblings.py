"""Finds the nearest paragraph of a style or a list level, whose look another can take."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Hashable

from docrelay_docx.building.properties import paragraph_properties, run_properties
from docrelay_docx.editing.text import looks
from docrelay_docx.wordml.document import Document, Paragraph
from docrelay_docx.wordml.elements import Element, W, child, discard, switch, value
from docrelay_docx.wordml.lists.definitions import ListDefinitions, ListPosition

# On each side. Enough to get past a title page or a signature block.
MOST_SIBLINGS_TRIED = 20


class Siblings:
    """Get it with `document.once(Siblings)`. It knows the paragraphs that have text, as they were before the call."""

    def __init__(self, document: Document) -> None:
        self._document = document
        self.lists = ListDefinitions(document)
        self._groups: dict[Hashable, list[Paragraph]] = defaultdict(list)
        for paragraph in document.paragraphs:
            if paragraph.surroundings.removed or next(paragraph.element.iter(W.t), None) is None:
                continue
            position, setting = self.lists.of_paragraph(paragraph.element), _setting(paragraph)
            self._groups[setting, paragraph.style_id].append(paragraph)
            self._groups[setting, paragraph.style_id, _depth(position)].append(paragraph)
            if position:
                self._groups[setting, position.list.abstract, position.depth].append(paragraph)

    def item_at(self, near: Paragraph, position: ListPosition, depth: int) -> Paragraph | None:
        """The nearest item of the same list at that depth."""
        return next(iter(self._nearest(near, position.list.abstract, depth)), None)

    def of_new(self, paragraph: Element, near: Paragraph | None) -> list[Paragraph]:
        """Those of a new paragraph's style and level, nearest first."""
        style_id = value(paragraph, W.pPr, W.pStyle) or self._document.styles.default_id
        return self._nearest(near, style_id, _depth(self.lists.of_paragraph(paragraph)))

    def look_in_style(self, near: Paragraph | None, style_id: str) -> looks.Look:
        """For a new paragraph. Where the file has none of that style and level, the style alone."""
        styles = self._document.styles
        in_list = self.lists.of_style(style_id)
        for model in self._nearest(near, style_id, _depth(in_list)):
            look = looks.look_of(model.element, model.content)
            if self._is_typical(model, look):
                if in_list:
                    discard(look.properties, W.numPr)
                return look
        if styles.level_of(style_id) is not None and not in_list:  # such headings may be numbered one by one
            for model in self._nearest(near, style_id):
                return looks.look_of(model.element, model.content)
        return looks.Look(paragraph_properties(None if style_id == styles.default_id else style_id), run_properties())

    def _nearest(self, near: Paragraph | None, *kind: Hashable) -> list[Paragraph]:
        """Of two that are as near, the later comes first: text after a heading belongs with what follows."""
        index = near.index if near else 0
        group = self._groups.get((_setting(near) if near else (self._document.main, False, False), *kind), [])
        middle = bisect_left(group, index, key=lambda paragraph: paragraph.index)
        around = group[max(0, middle - MOST_SIBLINGS_TRIED) : middle + MOST_SIBLINGS_TRIED]
        return sorted(around, key=lambda paragraph: (abs(paragraph.index - index), -paragraph.index))

    def _is_typical(self, model: Paragraph, look: looks.Look) -> bool:
        """Titles and headings are often set in the style of body text, centred or in bold."""
        if not model.text.strip() or child(look.properties, W.framePr) is not None:
            return False
        if not looks.is_body_style(self._document, model.style_id):
            return True
        return looks.is_body_text(self._document, model.element) and not switch(look.font, W.b)


def _setting(paragraph: Paragraph) -> Hashable:
    """Text in a table or a box is no model for text outside it."""
    return paragraph.part, paragraph.surroundings.cell is not None, paragraph.surroundings.box is not None


def _depth(position: ListPosition | None) -> int | None:
    return position.depth if position else None
