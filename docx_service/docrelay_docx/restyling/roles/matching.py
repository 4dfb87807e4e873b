"""Decides which of the template's styles takes the place of each of the draft's."""

from collections.abc import Mapping
from functools import cached_property
from typing import NamedTuple

from docrelay.errors import DocrelayError, invalid
from docrelay_docx.building.styles.adding import ensure_style
from docrelay_docx.restyling.roles.lookalikes import find_lookalikes
from docrelay_docx.restyling.roles.meaning import is_all_in, meaning_of
from docrelay_docx.restyling.roles.template import TemplateRoles
from docrelay_docx.restyling.roles.usage import Role, Usage
from docrelay_docx.wordml.document import Document
from docrelay_docx.wordml.elements import Element, W, new, put, value
from docrelay_docx.wordml.styles.sheet import Styles, aliases, is_default, shown_name, style_not_found

KINDS = {W.pStyle: "paragraph", W.rStyle: "character", W.tblStyle: "table"}
# The template's style for one of these says all that the draft's did.
WHOLE_ROLES = (Role.TITLE, Role.SUBTITLE, Role.QUOTE, Role.CODE, Role.CAPTION)


class StyleKey(NamedTuple):
    kind: str
    id: str


class Match(NamedTuple):
    target: str | None  # the template's style id; None if the draft's own style stays
    is_exact: bool = True  # False where the template had nothing of the kind
    role: Role | None = None  # if that, and not its name, placed it
    stand_in: Element | None = None  # the style that stays, if it has only the meaning of the draft's
    keeps_list_look: bool = False  # its new style is not made for its sort of list


class StyleMap:
    """`chosen` holds the caller's own choices, which come before any rule."""

    def __init__(self, draft: Document, template: Document, choices: Mapping[str, str]) -> None:
        self._draft = draft.styles
        self._template = template.styles
        self.draft = Usage(draft)
        self.template = TemplateRoles(template)
        self.lookalikes = find_lookalikes(self.draft)
        self._matches: dict[StyleKey, Match] = {}
        self.chosen: dict[StyleKey, str] = {}
        for old, wanted in sorted(choices.items()):
            key = _key_of(draft.styles, old)
            if key is None:
                names = map(shown_name, draft.styles.by_id.values())
                raise style_not_found(f"style_map: the draft has no style {old!r}.", old, names)
            target = _chosen_target(template, old, wanted, key.kind)
            if self.chosen.setdefault(key, target) != target:
                raise invalid(f"style_map names the draft's {self.name(key)!r} twice, with different styles. Keep one.")

    def match(self, key: StyleKey) -> Match:
        if key not in self._matches:
            self._matches[key] = self._match(key)
        return self._matches[key]

    def _match(self, key: StyleKey) -> Match:
        if key in self.chosen:
            return Match(self.chosen[key])
        same = self.counterpart(key)
        if key.kind != "paragraph":
            return Match(same, is_exact=same is not None)
        role = self.draft.role_of(key.id)
        if role is Role.PROSE and key.id in (self._draft.default_id, self._main_prose):
            return Match(self.prose, role=Role.PROSE)
        if role is Role.CLAUSE:
            return self._of_clauses(key, same)
        if same:
            return Match(same)
        if role is Role.STRUCTURE and key.id in self._draft.by_id:
            return Match(None, is_exact=False)
        if role is Role.HEADING:
            return self._of_headings(key)
        return self._by_role(key, role)

    @cached_property
    def _main_prose(self) -> str | None:
        """The style of most of the draft's prose, unless it has none, or that style means more."""
        main = next(iter(self.draft.prose_styles), None)
        if main is None or meaning_of(self.draft, main, None, keeps_indent=False) is not None:
            return None
        return main

    @cached_property
    def prose(self) -> str:
        """The template's style for the draft's prose."""
        if self.template.shown_prose:
            return self.template.shown_prose
        own = [style_id for style_id in self.draft.prose_styles[:1] if style_id != self._draft.default_id]
        same = self.counterpart(StyleKey("paragraph", own[0])) if own else None
        return same or self.template.intended_prose

    def _of_clauses(self, key: StyleKey, same: str | None) -> Match:
        heading = same or self.template.nearest_heading(self.draft.level_of(key.id) or 1)
        if heading and self.template.suits_clauses(heading):
            return Match(heading)
        return self._based_on(key, self.prose, Role.CLAUSE)._replace(keeps_list_look=True)

    def _of_headings(self, key: StyleKey) -> Match:
        if level := self.draft.level_of(key.id):
            nearest = self.template.nearest_heading(level)
            return Match(nearest, is_exact=nearest is not None)
        # As the nearest heading, it could come to look like the one that it lies under.
        level = self.lookalikes.style_levels.get(key.id, 1)
        if level in self.template.headings:
            return Match(self.template.headings[level], role=Role.HEADING)
        return Match(None, is_exact=False)

    def _by_role(self, key: StyleKey, role: Role) -> Match:
        if role in (Role.BULLET, Role.NUMBER) and (position := self.draft.lists.of_style(key.id)):
            style_id, has_depth = self.template.list_style(role, self.draft.list_depth(key.id, position))
            match = self._based_on(key, style_id or self.prose, role if style_id else Role.PROSE)
            # Text may cite an item by its number, so only bullets take the template's form.
            return match._replace(keeps_list_look=not (style_id and has_depth and role is Role.BULLET))
        style_id = None if role in (Role.PROSE, Role.STRUCTURE) else self.template.style_for(role)
        if style_id and role in WHOLE_ROLES:
            return Match(style_id, role=role)
        if role in (Role.TITLE, Role.SUBTITLE, Role.CAPTION):
            return Match(None, is_exact=False)
        if role is Role.TABLE_HEADING:
            style_id = style_id or self.template.style_for(Role.TABLE_TEXT)
        if style_id:
            return self._based_on(key, style_id, role)._replace(keeps_list_look=True)
        is_prose = role in (Role.PROSE, Role.QUOTE)
        base = self.prose if is_prose else self._template.default_id
        match = self._based_on(key, base, Role.PROSE if is_prose else role)
        return match._replace(is_exact=False, keeps_list_look=True)

    def _based_on(self, key: StyleKey, base: str, role: Role) -> Match:
        """The template's style, or one based on it if the draft's says more."""
        meaning = meaning_of(self.draft, key.id, self._main_prose, keeps_indent=not self.draft.lists.of_style(key.id))
        if meaning is None or is_all_in(meaning, self._template, base):
            return Match(base, is_exact=role is not Role.PROSE, role=role)
        put(meaning, new(W.basedOn, val=base))
        return Match(None, is_exact=False, role=role, stand_in=meaning)

    def is_prose(self, key: StyleKey) -> bool:
        """Whether the style's paragraphs become prose, plain or not."""
        match = self.match(key)
        return match.role is Role.PROSE or match.target in (self.prose, self._template.default_id)

    def heading_level(self, key: StyleKey) -> int | None:
        """The level that the style's paragraphs have in the draft, or by the caller's choice, if they stay headings."""
        match = self.match(key)
        if key in self.chosen:
            return self.template.usage.level_of(self.chosen[key])
        if match.role is Role.HEADING:
            return self.lookalikes.style_levels.get(key.id)
        return None if match.role else self.draft.level_of(key.id)

    def counterpart(self, key: StyleKey) -> str | None:
        """The template's style that is the same one, by its name or by being the default."""
        if key == ("paragraph", self._draft.default_id):
            return self._template.default_id
        style = self._draft.by_id.get(key.id)
        if style is None:
            return self._template.counterpart(key.id, key.kind)
        for name in (shown_name(style), *aliases(style)):
            if found := self._template.counterpart(name, key.kind):
                return found
        if is_default(style):
            defaults = filter(is_default, self._template.of_type(key.kind))
            return next((default.get(W.styleId) for default in defaults), None)
        return self._linked_counterpart(style) if key.kind == "character" else None

    def _linked_counterpart(self, style: Element) -> str | None:
        """The character half of a paragraph style has a name in the writer's language: "Überschrift 1 Zchn"."""
        paragraph_half = self._draft.by_id.get(value(style, W.link) or "")
        if paragraph_half is None:
            return None
        counterpart = self._template.counterpart(shown_name(paragraph_half))
        character_half = value(self._template.by_id.get(counterpart or ""), W.link)
        return character_half if character_half in self._template.by_id else None

    def name(self, key: StyleKey) -> str:
        return shown_name(self._draft.by_id[key.id]) if key.id in self._draft.by_id else key.id


def _key_of(styles: Styles, wanted: str) -> StyleKey | None:
    for kind in KINDS.values():
        if found := styles.find(wanted, kind):
            return StyleKey(kind, found)
    return None


def _chosen_target(template: Document, old: str, new: str, kind: str) -> str:
    try:
        return ensure_style(template, new, kind)
    except DocrelayError as error:
        if other := _key_of(template.styles, new):
            raise invalid(f"style_map: {old!r} is a {kind} style, but {new!r} is a {other.kind} style.") from None
        raise DocrelayError(error.code, f"style_map, in the template: {error.message}", error.details) from None
