"""Gives the draft the template's styles, list definitions, theme and font table."""

from docrelay_docx.building import fitting
from docrelay_docx.building.copying.lists import renumber_lists
from docrelay_docx.building.copying.transplant import Transplant
from docrelay_docx.building.page_settings import set_setting
from docrelay_docx.package.references import drop_parts
from docrelay_docx.restyling.direct_formatting import strip_look
from docrelay_docx.restyling.roles.matching import Match, StyleKey, StyleMap
from docrelay_docx.wordml.document import Document
from docrelay_docx.wordml.elements import Element, W, child, discard, duplicate, ensure, new, put, value
from docrelay_docx.wordml.styles.names import name_key
from docrelay_docx.wordml.styles.sheet import Styles, is_default, shown_name, style_type

# Styles whose colour tells the reader what the text is.
MEANINGFUL_COLOUR = ("hyperlink", "followedhyperlink", "placeholdertext")


class StyleSheet:
    """The result's styles: all of the template's, and those of the draft that nothing can stand in for."""

    def __init__(self, draft: Document, template: Document, style_map: StyleMap) -> None:
        self._draft, self._template, self._style_map = draft, template, style_map
        self.matches: dict[StyleKey, Match] = {}
        self._ids: dict[StyleKey, str] = {}
        self._kept: dict[str, Element] = {}

    def new_id(self, key: StyleKey) -> str:
        """Empty for a character or table style that neither file defines."""
        if key not in self.matches:
            self.matches[key] = self._style_map.match(key)
            self._ids[key] = self.matches[key].target or self._keep(key)
        return self._ids[key]

    def name_of(self, style_id: str) -> str:
        return shown_name(self._kept[style_id] if style_id in self._kept else self._template.styles.by_id[style_id])

    def template_base(self, style_id: str | None) -> str | None:
        """The template's style that the paragraph's look now starts from."""
        seen = set()
        while style_id in self._kept and style_id is not None and style_id not in seen:
            seen.add(style_id)
            style_id = value(self._kept[style_id], W.basedOn)
        return style_id

    def _keep(self, key: StyleKey) -> str:
        if key in self._ids or key.id not in self._draft.styles.by_id:
            return self._ids.get(key, "")
        original, stand_in = self._draft.styles.by_id[key.id], self._style_map.match(key).stand_in
        style = duplicate(original if stand_in is None else stand_in)
        others = {**self._template.styles.by_id, **self._kept}
        taken_ids = {style_id.lower() for style_id in others}
        taken_names = {shown_name(other).casefold() for other in others.values()}
        style_id, name = key.id, value(original, W.name) or key.id
        while style_id.lower() in taken_ids:
            style_id += "0"
        while name.casefold() in taken_names:
            name += " (draft)"
        self._ids[key] = style_id
        self._kept[style_id] = style
        style.set(W.styleId, style_id)
        style.attrib.pop(W.default, None)
        put(style, new(W.name, val=name))
        discard(style, W.link, W.next, W.aliases)
        if stand_in is None:
            self._rebase(style, key.kind)
            self._tone_down(style, key.kind)
        if key.kind == "paragraph":
            # Its paragraphs name their own lists; it must not pick up a number from the style that it is based on.
            discard(child(style, W.pPr), W.numPr)
            if self._template.styles.inherited(value(style, W.basedOn), W.pPr, W.numPr) is not None:
                put(ensure(style, W.pPr), new(W.numPr, new(W.numId, val=0)))
        return style_id

    def _rebase(self, style: Element, kind: str) -> None:
        base = StyleKey(kind, value(style, W.basedOn) or "")
        discard(style, W.basedOn)
        if base.id in self._draft.styles.by_id and (base_id := self._style_map.counterpart(base) or self._keep(base)):
            put(style, new(W.basedOn, val=base_id))

    def _tone_down(self, style: Element, kind: str) -> None:
        """A table's colours go with its fills, and a paragraph style's size is what sets it apart."""
        name = name_key(shown_name(style))
        for properties in style.iter(W.rPr):
            keep_colour = kind == "table" or name in MEANINGFUL_COLOUR or next(style.iter(W.shd), None) is not None
            keep_size = kind == "paragraph" or name.endswith("reference")
            strip_look(properties, keep_size, keep_colour, keep_fixed_pitch=not self._style_map.draft.is_typed)

    def fit_tab_stops(self, old_width: int, new_width: int) -> None:
        for style in self._kept.values():
            fitting.fit_tab_stops(style.iter(W.tab), old_width, new_width)

    def install(self, transplant: Transplant, list_ids: dict[str, str]) -> None:
        origin, destination = self._template.ensure_part("styles"), self._draft.ensure_part("styles")
        styles = transplant.element(origin.root, origin, destination)
        renumber_lists(styles, list_ids)
        self._keep_language(styles)
        destination.root[:] = [*styles, *self._kept.values()]
        self._draft.styles = Styles(self._draft.package, self._draft.main.name)
        for tag in (W.linkStyles, W.clickAndTypeStyle, W.defaultTableStyle):  # these would bring the old look back
            set_setting(self._draft, tag, None)

    def _keep_language(self, styles: Element) -> None:
        """The language is the text's, not the look's: another would have Word mark every word as misspelt."""
        default = self._draft.styles.by_id.get(self._draft.styles.default_id)
        attributes: dict[str, str] = {}
        for properties in (self._draft.styles.defaults(W.rPr), child(default, W.rPr)):
            if (language := child(properties, W.lang)) is not None:
                attributes.update(language.items())
        if not attributes:
            return
        for style in styles.iterchildren(W.style):
            if style_type(style) == "paragraph" or is_default(style):
                discard(child(style, W.rPr), W.lang)
        holder = styles
        for tag in (W.docDefaults, W.rPrDefault, W.rPr):
            found = child(holder, tag)
            if found is None:
                found = new(tag)
                holder.insert(0, found)
            holder = found
        ensure(holder, W.lang).attrib.update(attributes)


def import_theme(draft: Document, template: Document, transplant: Transplant) -> None:
    package = draft.package
    themes = template.package.related(template.main.name, "theme")
    stale = ["stylesWithEffects"]  # Word 2010 keeps a second copy of the styles
    if themes:
        stale.append("theme")
    drop_parts(package, [item for item in package.relationships(draft.main.name) if item.kind in stale])
    if themes:
        package.relate(draft.main.name, "theme", transplant.part(themes[0]))
        mapping, present = template.setting(W.clrSchemeMapping), draft.setting(W.clrSchemeMapping)
        if mapping is not None and present is not None:
            present.attrib.update(dict(mapping.attrib))
