"""Gives a later file's paragraphs lists of their own, so that none counts on from another file's."""

from docrelay_docx.building import new_lists, series
from docrelay_docx.building.copying.lists import keep_indent
from docrelay_docx.building.copying.transplant import Transplant
from docrelay_docx.wordml.document import Document
from docrelay_docx.wordml.elements import Element, W, child, discard, ensure, integer, new, number, put, value
from docrelay_docx.wordml.lists.definitions import NO_LIST, ListDefinition, ListDefinitions, style_indent
from docrelay_docx.wordml.review.revisions import shape


class JoinedLists:
    def __init__(self, result: Document) -> None:
        self.result = result
        self.bullets: dict[str, str] = {}  # the lists that count nothing, which files may share, by their look
        defined = ListDefinitions(result)
        named = (item for root in result.story_roots() for item in root.iter(W.numId))
        self._undefined = [item for item in named if number(item) and not defined.definition(number(item) or NO_LIST)]

    def add(self, instance: Element) -> str:
        while self._undefined:  # the first file's must not come to mean a new list
            self._undefined.pop().set(W.val, str(NO_LIST))
        return series.append(self.result.ensure_part("numbering"), instance, W.numId)


class ListCopier:
    """For one file. Only the lists that it uses are copied. `copies` holds their definitions."""

    def __init__(self, source: Document, joined: JoinedLists, transplant: Transplant) -> None:
        self._source = source
        self._joined = joined
        self._transplant = transplant
        self._ids: dict[int, str] = {}
        self._abstracts: dict[Element, Element] = {}
        self.definitions = ListDefinitions(source)
        self.copies: list[Element] = []

    def name_in_paragraphs(self, root: Element) -> None:
        """A paragraph must not take its list from its style, which it may come to share with another file's."""
        for paragraph in () if self.definitions.is_empty else root.iter(W.p):
            if position := self.definitions.of_paragraph(paragraph):
                numbering = ensure(paragraph, W.pPr, W.numPr)
                if child(numbering, W.numId) is None:
                    style_id = value(paragraph, W.pPr, W.pStyle) or self._source.styles.default_id
                    keep_indent(paragraph, style_indent(self._source, style_id))
                put(numbering, new(W.ilvl, val=position.depth))
                put(numbering, new(W.numId, val=position.list.id))

    def rename_in(self, root: Element) -> None:
        for reference in root.iter(W.numId):
            definition = self.definitions.definition(integer(reference.get(W.val)) or NO_LIST)
            if definition and definition.id not in self._ids:
                self._ids[definition.id] = self._in_result(definition)
            reference.set(W.val, self._ids[definition.id] if definition else str(NO_LIST))

    def tie(self, old_style: str, new_style: str) -> None:
        """Word finds a numbered style's level by the level's naming it."""
        position = self.definitions.of_style(old_style)
        if position is None or position.level.style_id != old_style or position.list.abstract not in self._abstracts:
            return
        for level in self._abstracts[position.list.abstract].iterfind(f"{W.lvl}[@{W.ilvl}='{position.depth}']"):
            earlier = list(level.iterchildren(W.start, W.numFmt, "{*}AlternateContent", W.lvlRestart))
            level.insert(len(earlier), new(W.pStyle, val=new_style))

    def _in_result(self, definition: ListDefinition) -> str:
        levels = definition.levels.values()
        names_more = any(next(level.element.iter(W.lvlPicBulletId, W.rStyle), None) is not None for level in levels)
        if names_more or any(level.format != "bullet" for level in levels):
            return self._copy(definition)
        look = repr([shape(level.element) for level in levels])
        if look not in self._joined.bullets:
            self._joined.bullets[look] = self._copy(definition)
        return self._joined.bullets[look]

    def _copy(self, definition: ListDefinition) -> str:
        if definition.abstract not in self._abstracts:
            abstract = self._transplanted(definition.abstract)
            discard(abstract, *new_lists.IDENTITY, W.numStyleLink)
            self._abstracts[definition.abstract] = new_lists.add_definition(self._joined.result, abstract)
        instance = self._transplanted(definition.instance)
        instance.attrib.clear()
        for reference in instance.iterchildren(W.abstractNumId):
            reference.set(W.val, self._abstracts[definition.abstract].get(W.abstractNumId, ""))
        return self._joined.add(instance)

    def _transplanted(self, element: Element) -> Element:
        origin, destination = self._source.ensure_part("numbering"), self._joined.result.ensure_part("numbering")
        copy = self._transplant.element(element, origin, destination)
        for level in copy.iter(W.lvl):
            discard(level, W.pStyle)
        for reference in copy.iter(W.lvlPicBulletId):
            for picture in origin.root.iterchildren(W.numPicBullet):
                if picture.get(W.numPicBulletId) == reference.get(W.val):
                    bullet = self._transplant.element(picture, origin, destination)
                    reference.set(W.val, series.append(destination, bullet, W.numPicBulletId))
                    break
        self.copies.append(copy)
        return copy
