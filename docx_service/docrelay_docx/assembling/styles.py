"""Gives a later file's text the result's styles where they look the same, and copies of its own where they do not."""

from collections import Counter
from collections.abc import Hashable

from docrelay_docx.assembling.defaults import ensure_default_style
from docrelay_docx.assembling.lists import ListCopier
from docrelay_docx.building.copying.transplant import Transplant
from docrelay_docx.building.properties import put_property
from docrelay_docx.building.styles.adding import STYLE_TYPES, add_style
from docrelay_docx.wordml.document import Document
from docrelay_docx.wordml.elements import Element, W, child, detach, discard, duplicate, ensure, new, put, value
from docrelay_docx.wordml.lists.definitions import ListDefinitions
from docrelay_docx.wordml.review.revisions import shape
from docrelay_docx.wordml.styles.sheet import is_default, shown_name, style_type

REFERENCES = (W.pStyle, W.rStyle, W.tblStyle)
FORMATTING = (W.pPr, W.rPr, W.tblPr, W.trPr, W.tcPr, W.tblStylePr)


class JoinedStyles:
    """The result's styles, by name and look, so that each is there once however many files bring it."""

    def __init__(self, result: Document) -> None:
        self.result = result
        self._lists = ListDefinitions(result)
        self._by_look: dict[Hashable, str] = {}
        self._namesakes: Counter[str] = Counter()
        self._undefined = {item.get(W.val) for root in result.story_roots() for item in root.iter(*REFERENCES)}
        self._undefined -= result.styles.by_id.keys()

    def find(self, look: Hashable, name: str, kind: str) -> str | None:
        styles = self.result.styles
        if look not in self._by_look and (own := styles.named(name, kind)):
            base = value(styles.by_id[own], W.basedOn)
            own_look = look_of(styles.by_id[own], base if base in styles.by_id else None, self._lists)
            self._by_look.setdefault(own_look, own)
        return self._by_look.get(look)

    def add(self, look: Hashable, style: Element) -> str:
        name = shown_name(style)
        while any(self.result.styles.named(shown_name(style), kind) for kind in STYLE_TYPES):
            self._namesakes[name] += 1
            put(style, new(W.name, val=f"{name.partition(',')[0]} ({self._namesakes[name] + 1})"))
            style.set(W.customStyle, "1")
        if style.get(W.styleId) in self._undefined:  # the first file's text would take on its look
            style.set(W.styleId, f"{style.get(W.styleId)}0")
        self._by_look[look] = add_style(self.result, style)
        return self._by_look[look]


def look_of(style: Element, base_id: str | None, lists: ListDefinitions) -> Hashable:
    """Equal for styles of two files that can stand in for each other. `base_id` is its base's, in the result."""
    formatting = [duplicate(item) for item in style.iterchildren(*FORMATTING)]
    for item in formatting:
        discard(item, W.numPr)  # each paragraph names its own list
    is_numbered = lists.of_style(style.get(W.styleId, "")) is not None
    shapes = repr([shape(item) for item in formatting if len(item)])
    return style_type(style), shown_name(style).casefold(), base_id, is_numbered, shapes


class StyleCopier:
    """For one file. `renamed` holds the new name of each style that had to have one."""

    def __init__(self, source: Document, joined: JoinedStyles, lists: ListCopier, transplant: Transplant) -> None:
        self._source = source
        self._joined = joined
        self._lists = lists
        self._transplant = transplant
        self._ids: dict[str, str | None] = {}
        self.renamed: dict[str, str] = {}
        ensure_default_style(joined.result)

    def rename_in(self, root: Element) -> None:
        own, theirs = self._source.styles, self._joined.result.styles
        for reference in list(root.iter(*REFERENCES)):
            old_id = reference.get(W.val, "")
            if reference.tag == W.pStyle and next(reference.iterancestors(W.lvl), None) is not None:
                continue  # a list's tie to a style that has been copied
            if new_id := self._new_id(old_id):
                reference.set(W.val, new_id)
            elif old_id in theirs.by_id or self._new_id(own.default_id) != theirs.default_id:
                detach(reference)  # it named no style, and so had the default's look
        if (default_id := self._new_id(own.default_id)) != theirs.default_id:
            for paragraph in root.iter(W.p):
                for properties in (ensure(paragraph, W.pPr), child(paragraph, W.pPr, W.pPrChange, W.pPr)):
                    if properties is not None and child(properties, W.pStyle) is None:
                        put_property(properties, W.pStyle, val=default_id)
        self._name_default_table_style(root)

    def _name_default_table_style(self, root: Element) -> None:
        unstyled = [item for item in root.iterfind(f".//{W.tbl}/{W.tblPr}") if child(item, W.tblStyle) is None]
        default = next(filter(is_default, self._source.styles.of_type("table")), None) if unstyled else None
        new_id = None if default is None else self._new_id(default.get(W.styleId, ""))
        if new_id and not is_default(self._joined.result.styles.by_id[new_id]):
            for properties in unstyled:
                put_property(properties, W.tblStyle, val=new_id)

    def _new_id(self, old_id: str) -> str | None:
        """None if the file does not define it."""
        styles = self._source.styles
        if old_id not in self._ids and old_id in styles.by_id:
            base_id = None
            for style in reversed(list(styles.chain(old_id))):
                if (style_id := style.get(W.styleId, "")) not in self._ids:
                    self._ids[style_id] = self._in_result(style, base_id)
                base_id = self._ids[style_id]
        return self._ids.get(old_id)

    def _in_result(self, style: Element, base_id: str | None) -> str:
        name, look = shown_name(style), look_of(style, base_id, self._lists.definitions)
        new_id = self._joined.find(look, name, style_type(style)) or self._copy(style, base_id, look)
        new_name = shown_name(self._joined.result.styles.by_id[new_id])
        if new_name.casefold() != name.casefold():
            self.renamed[new_name] = name
        return new_id

    def _copy(self, style: Element, base_id: str | None, look: Hashable) -> str:
        old_id = style.get(W.styleId, "")
        origin, destination = self._source.ensure_part("styles"), self._joined.result.ensure_part("styles")
        copy = self._transplant.element(style, origin, destination)
        copy.attrib.pop(W.default, None)
        discard(copy, W.basedOn, W.link, W.next, W.aliases)
        if base_id:
            put(copy, new(W.basedOn, val=base_id))
        if following := self._ids.get(value(style, W.next) or ""):
            put(copy, new(W.next, val=following))
        if style_type(style) == "paragraph" and (level := self._source.styles.level_of(old_id)):
            put_property(ensure(copy, W.pPr), W.outlineLvl, val=level - 1)  # its new name may not say so
        self._lists.rename_in(copy)
        new_id = self._joined.add(look, copy)
        self._lists.tie(old_id, new_id)
        return new_id
