"""Gives the draft the template's styles, list definitions, theme and font table."""

import zlib

from docrelay_docx.reformat.direct_formatting import strip_look
from docrelay_docx.reformat.matching import Match, Matcher, StyleKey
from docrelay_docx.wordml import fitting
from docrelay_docx.wordml.document import Document
from docrelay_docx.wordml.elements import OFF, Element, W, child, discard, duplicate, ensure, new, place, put, value
from docrelay_docx.wordml.new_lists import next_id
from docrelay_docx.wordml.page_settings import set_setting
from docrelay_docx.wordml.style_names import name_key
from docrelay_docx.wordml.styles import Styles, shown_name, style_type
from docrelay_docx.wordml.transplant import Transplant, drop_parts

# Styles whose colour tells the reader what the text is.
MEANINGFUL_COLOUR = ("hyperlink", "followedhyperlink", "placeholdertext")


class StyleSheet:
    """The result's styles: all of the template's, and those of the draft that nothing can stand in for."""

    def __init__(self, draft: Document, template: Document, matcher: Matcher) -> None:
        self._draft, self._template, self._matcher = draft, template, matcher
        self.matches: dict[StyleKey, Match] = {}
        self._ids: dict[StyleKey, str] = {}
        self._kept: dict[str, Element] = {}

    def new_id(self, key: StyleKey) -> str:
        """Empty for a character or table style that neither file defines."""
        if key not in self.matches:
            self.matches[key] = match = self._matcher.match(key)
            self._ids[key] = match.target or self._keep(key)
        return self._ids[key]

    def new_name(self, key: StyleKey) -> str:
        style_id = self.new_id(key)
        return shown_name(self._kept[style_id] if style_id in self._kept else self._template.styles.by_id[style_id])

    def template_base(self, key: StyleKey) -> str | None:
        """The template's style that the paragraph's look now starts from."""
        style_id: str | None = self.new_id(key)
        seen = set()
        while style_id in self._kept and style_id is not None and style_id not in seen:
            seen.add(style_id)
            style_id = value(self._kept[style_id], W.basedOn)
        return style_id

    def _keep(self, key: StyleKey) -> str:
        if key in self._ids or key.id not in self._draft.styles.by_id:
            return self._ids.get(key, "")
        style = duplicate(self._draft.styles.by_id[key.id])
        others = {**self._template.styles.by_id, **self._kept}
        taken_ids = {style_id.lower() for style_id in others}
        taken_names = {shown_name(other).casefold() for other in others.values()}
        style_id, name = key.id, value(style, W.name) or key.id
        while style_id.lower() in taken_ids:
            style_id += "0"
        while name.casefold() in taken_names:
            name += " (draft)"
        self._ids[key], self._kept[style_id] = style_id, style
        style.set(W.styleId, style_id)
        style.attrib.pop(W.default, None)
        put(style, new(W.name, val=name))
        discard(style, W.link, W.next, W.aliases)
        self._rebase(style, key.kind)
        self._tone_down(style, key.kind)
        return style_id

    def _rebase(self, style: Element, kind: str) -> None:
        base = StyleKey(kind, value(style, W.basedOn) or "")
        discard(style, W.basedOn)
        if base.id in self._draft.styles.by_id and (base_id := self._matcher.namesake(base) or self._keep(base)):
            put(style, new(W.basedOn, val=base_id))
        if kind == "paragraph":
            # Its paragraphs name their own lists; it must not pick up a number from the style that it is based on.
            discard(child(style, W.pPr), W.numPr)
            if self._template.styles.inherited(value(style, W.basedOn), W.pPr, W.numPr) is not None:
                put(ensure(style, W.pPr), new(W.numPr, new(W.numId, val=0)))

    @staticmethod
    def _tone_down(style: Element, kind: str) -> None:
        """A table's colours go with its fills, and a paragraph style's size is what sets it apart."""
        name = name_key(shown_name(style))
        for properties in style.iter(W.rPr):
            keep_colour = kind == "table" or name in MEANINGFUL_COLOUR or next(style.iter(W.shd), None) is not None
            strip_look(properties, keep_size=kind == "paragraph" or name.endswith("reference"), keep_colour=keep_colour)

    def fit_tab_stops(self, old_width: int, new_width: int) -> None:
        for style in self._kept.values():
            fitting.fit_tab_stops(style.iter(W.tab), old_width, new_width)

    def install(self, transplant: Transplant, list_ids: dict[str, str]) -> None:
        origin, destination = self._template.ensure_part("styles"), self._draft.ensure_part("styles")
        styles = transplant.element(origin.root, origin, destination)
        renumber(styles, list_ids)
        self._keep_language(styles, destination.root)
        destination.root[:] = [*styles, *self._kept.values()]
        self._draft.styles = Styles(self._draft)
        for tag in (W.linkStyles, W.clickAndTypeStyle, W.defaultTableStyle):  # these would bring the old look back
            set_setting(self._draft, tag, None)

    def _keep_language(self, styles: Element, old: Element) -> None:
        """The language is the text's, not the look's: another would have Word mark every word as misspelt."""
        default = self._draft.styles.by_id.get(self._draft.styles.default_id)
        languages = (child(old, W.docDefaults, W.rPrDefault, W.rPr, W.lang), child(default, W.rPr, W.lang))
        attributes = {name: text for language in languages if language is not None for name, text in language.items()}
        if not attributes:
            return
        for style in styles.iterchildren(W.style):
            if style_type(style) == "paragraph" or style.get(W.default, "0") not in OFF:
                discard(child(style, W.rPr), W.lang)
        holder = styles
        for tag in (W.docDefaults, W.rPrDefault, W.rPr):
            if (found := child(holder, tag)) is None:
                holder.insert(0, found := new(tag))
            holder = found
        ensure(holder, W.lang).attrib.update(attributes)


def import_lists(draft: Document, template: Document, transplant: Transplant) -> dict[str, str]:
    """Copies the template's list definitions under ids that the draft does not use, and returns each w:num's."""
    origin = template.part("numbering")
    if origin is None or child(origin.root, W.num) is None:
        return {}
    destination = draft.ensure_part("numbering")
    copy, numbering = transplant.element(origin.root, origin, destination), destination.root
    # A paragraph may name a list that nothing defines. It must not come to mean one of these.
    named = (item.get(W.val, "") for _, part in draft.stories for item in part.root.iter(W.numId))
    unused = 1 + max((int(text) for text in named if text.isdecimal()), default=0)
    taken_nsids = {value(item, W.nsid) for item in numbering.iterchildren(W.abstractNum)}
    new_ids: dict[str, str] = {}
    for tag, attribute, reference in (
        (W.numPicBullet, W.numPicBulletId, W.lvlPicBulletId),
        (W.abstractNum, W.abstractNumId, W.abstractNumId),
        (W.num, W.numId, W.numId),
    ):
        first = max(next_id(numbering, tag, attribute), unused if tag == W.num else 0)
        new_ids = {item.get(attribute, ""): str(first + n) for n, item in enumerate(copy.iterchildren(tag))}
        for pointer in copy.iter(reference):
            pointer.set(W.val, new_ids.get(pointer.get(W.val, ""), str(first + len(new_ids))))
        for item in list(copy.iterchildren(tag)):
            item.set(attribute, new_ids[item.get(attribute, "")])
    for item in list(copy.iterchildren(W.numPicBullet, W.abstractNum, W.num)):
        # Word takes two definitions with one nsid for one list, and drafts often come from the template.
        while (nsid := child(item, W.nsid)) is not None and nsid.get(W.val) in taken_nsids:
            nsid.set(W.val, f"{zlib.crc32(nsid.get(W.val, '').encode()) & 0x7FFFFFFF:08X}")
        place(numbering, item)
    return new_ids


def renumber(root: Element, list_ids: dict[str, str]) -> None:
    for reference in root.iter(W.numId):
        reference.set(W.val, list_ids.get(reference.get(W.val, ""), "0"))


def import_theme(draft: Document, template: Document, transplant: Transplant) -> None:
    package, themes = draft.package, template.package.related(template.main.name, "theme")
    # Word 2010 keeps a second copy of the styles, which would now be stale.
    stale = ("stylesWithEffects", *(("theme",) if themes else ()))
    drop_parts(package, [item for item in package.relationships(draft.main.name) if item.kind in stale])
    if themes:
        package.relate(draft.main.name, "theme", transplant.part(themes[0]))
        mapping, present = template.setting(W.clrSchemeMapping), draft.setting(W.clrSchemeMapping)
        if mapping is not None and present is not None:
            present.attrib.update(dict(mapping.attrib))


def import_fonts(draft: Document, template: Document, transplant: Transplant) -> None:
    """The font table tells Word what to show for a font that is not installed, and may embed it."""
    origin, destination = template.part("fontTable"), draft.part("fontTable")
    if origin is None:
        return
    if destination is None:
        draft.package.relate(draft.main.name, "fontTable", transplant.part(origin.name))
    else:
        known = {font.get(W.name): font for font in destination.root.iterchildren(W.font)}
        for font in origin.root.iterchildren(W.font):
            present = known.get(font.get(W.name))
            if present is None:
                destination.root.append(transplant.element(font, origin, destination))
            elif child(font, W.embedRegular) is not None and child(present, W.embedRegular) is None:
                destination.root.replace(present, transplant.element(font, origin, destination))
    if template.setting(W.embedTrueTypeFonts) is not None:
        set_setting(draft, W.embedTrueTypeFonts, new(W.embedTrueTypeFonts))
