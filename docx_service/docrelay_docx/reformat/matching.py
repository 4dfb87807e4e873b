"""Decides which of the template's styles takes the place of each of the draft's."""

import difflib
import re
from collections.abc import Mapping
from typing import NamedTuple

from docrelay.errors import Code, DocrelayError, invalid
from docrelay_docx.wordml.elements import OFF, Element, W, value
from docrelay_docx.wordml.style_names import name_key
from docrelay_docx.wordml.styles import Styles, shown_name, style_type

KINDS = {W.pStyle: "paragraph", W.rStyle: "character", W.tblStyle: "table"}
# Word makes these itself when it needs them, so few templates store them; as Normal, they would stop doing their job.
STRUCTURAL = re.compile(
    r"(sub)?title|caption|header|footer|(foot|end)notetext|annotation(text|subject)|balloontext|bibliography"
    r"|(toc|index)(\d|heading)|toaheading|tableof(figures|authorities)|heading\d"
)


class StyleKey(NamedTuple):
    kind: str
    id: str


class Match(NamedTuple):
    target: str | None  # the template's style id; None if the draft's own style stays
    is_exact: bool = True  # False where the template had nothing of the kind


class Matcher:
    def __init__(self, draft: Styles, template: Styles, style_map: Mapping[str, str]) -> None:
        self._draft, self._template = draft, template
        self._by_name: dict[tuple[str, str], str] = {}
        self._headings: dict[int, str] = {}
        # Later names give way to earlier ones: a style's own name, then its translation, then its aliases.
        for names in (_own_name, _translated_name, _aliases):
            for style_id, style in template.by_id.items():
                for name in names(style):
                    self._by_name.setdefault((style_type(style), name), style_id)
        for style_id, style in template.by_id.items():
            if style_type(style) == "paragraph" and (level := _heading_level(template, style_id)):
                self._headings.setdefault(level, self._by_name.get(("paragraph", f"heading{level}"), style_id))
        self.chosen: dict[StyleKey, str] = {}
        for old, new in sorted(style_map.items()):
            key, target = self._choice(old, new)
            if self.chosen.setdefault(key, target) != target:
                raise invalid(f"style_map names the draft's {self.name(key)!r} twice, with different styles. Keep one.")

    def match(self, key: StyleKey) -> Match:
        if key in self.chosen:
            return Match(self.chosen[key])
        if same := self.namesake(key):
            return Match(same)
        if key.kind != "paragraph":
            return Match(None, is_exact=False)
        level = _heading_level(self._draft, key.id)
        if level and self._headings:
            return Match(self._headings[min(self._headings, key=lambda other: (abs(other - level), other))])
        stays = key.id in self._draft.by_id and (level or STRUCTURAL.fullmatch(name_key(self.name(key))))
        return Match(None if stays else self._template.default_id, is_exact=False)

    def namesake(self, key: StyleKey) -> str | None:
        style = self._draft.by_id.get(key.id)
        if key == ("paragraph", self._draft.default_id):
            return self._template.default_id
        if style is None:
            return self._by_name.get((key.kind, name_key(key.id)))
        for name in (*_own_name(style), *_translated_name(style), *_aliases(style)):
            if found := self._by_name.get((key.kind, name)):
                return found
        if style.get(W.default, "0") not in OFF:
            defaults = (item for item in self._template.by_id.values() if item.get(W.default, "0") not in OFF)
            return next((item.get(W.styleId) for item in defaults if style_type(item) == key.kind), None)
        # The character half of a paragraph style has a name in the writer's language: "Überschrift 1 Zchn".
        if key.kind == "character" and (link := value(style, W.link)) in self._draft.by_id and link:
            twin = self._by_name.get(("paragraph", name_key(shown_name(self._draft.by_id[link]))), "")
            if (half := value(self._template.by_id.get(twin), W.link)) in self._template.by_id:
                return half
        return None

    def name(self, key: StyleKey) -> str:
        return shown_name(self._draft.by_id[key.id]) if key.id in self._draft.by_id else key.id

    def _choice(self, old: str, new: str) -> tuple[StyleKey, str]:
        key = next((StyleKey(kind, found) for kind in KINDS.values() if (found := self._draft.find(old, kind))), None)
        if key is None:
            names = [shown_name(style) for style in self._draft.by_id.values()]
            near = difflib.get_close_matches(old, names, n=5, cutoff=0.3) or names[:5]
            message = f"style_map: the draft has no style {old!r}. The nearest are: {', '.join(near)}."
            raise DocrelayError(Code.STYLE_NOT_FOUND, message, {"candidates": near})
        try:
            return key, self._template.resolve(new, key.kind)
        except DocrelayError as error:
            if other := next((kind for kind in KINDS.values() if self._template.find(new, kind)), None):
                raise invalid(f"style_map: {old!r} is a {key.kind} style, but {new!r} is a {other} style.") from None
            raise DocrelayError(error.code, f"style_map, in the template: {error.message}", error.details) from None


def _own_name(style: Element) -> list[str]:
    return [shown_name(style).casefold()]


def _translated_name(style: Element) -> list[str]:
    return [name_key(shown_name(style))]


def _aliases(style: Element) -> list[str]:
    return [name_key(alias) for alias in (value(style, W.aliases) or "").split(",") if alias.strip()]


def _heading_level(styles: Styles, style_id: str) -> int | None:
    """A title has no level here: as the first heading, it would take that heading's number."""
    key = name_key(shown_name(styles.by_id[style_id]) if style_id in styles.by_id else style_id)
    if by_name := re.fullmatch(r"heading([1-9])", key):
        return int(by_name[1])
    return None if STRUCTURAL.fullmatch(key) else styles.level_of(style_id) or None
