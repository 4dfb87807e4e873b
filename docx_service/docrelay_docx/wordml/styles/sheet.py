"""A document's styles: finding one, and what it inherits."""

import difflib
import re
from collections.abc import Iterable, Iterator
from functools import cached_property

from docrelay.errors import Code, DocrelayError
from docrelay_docx.package.parts import Package
from docrelay_docx.wordml.elements import OFF, Element, W, child, number, value
from docrelay_docx.wordml.styles.finder import NAMES_ONLY, Clue, StyleFinder
from docrelay_docx.wordml.styles.names import name_key

MOST_CANDIDATES = 5
LEAST_LIKENESS = 0.3
HEADING_NAME = re.compile(r"heading([1-9])")
TITLE_LEVEL = 0
BODY_TEXT_OUTLINE = 9


def style_type(style: Element) -> str:
    return style.get(W.type, "paragraph")


def shown_name(style: Element) -> str:
    """Word stores some built-in names in lower case, and shows them capitalised."""
    name = value(style, W.name) or style.get(W.styleId, "")
    if re.fullmatch(r"(toc|toa) .*", name):
        return name[:3].upper() + name[3:].title()
    lowered = r"(heading|index) \d|header|footer|caption|(footnote|endnote) (text|reference)"
    return name.title() if re.fullmatch(lowered, name) else name


def aliases(style: Element) -> list[str]:
    """Its other names, which are stored apart, or after commas in its name."""
    listed = [*shown_name(style).split(",")[1:], *(value(style, W.aliases) or "").split(",")]
    return [alias for alias in listed if alias.strip()]


def is_default(style: Element) -> bool:
    return style.get(W.default, "0") not in OFF


class Styles:
    """The styles part is parsed only when something needs it: it is often larger than the text."""

    def __init__(self, package: Package, main_name: str) -> None:
        self._package = package
        self._main_name = main_name
        self._found_root: Element | None = None
        self._levels: dict[str, int | None] = {}
        self._mentions: dict[tuple[bytes, ...], bool] = {}
        self._font_settings: dict[tuple[str, tuple[str, ...]], list[Element]] = {}

    @cached_property
    def by_id(self) -> dict[str, Element]:
        root = self._root()
        if root is None:
            return {}
        return {style.get(W.styleId, ""): style for style in root.iterchildren(W.style)}

    def defaults(self, tag: str) -> Element | None:
        """The w:pPr or w:rPr that lies beneath every style."""
        return child(self._root(), W.docDefaults, f"{tag}Default", tag)

    def _root(self) -> Element | None:
        # Finding the part reads every relationship, links included. Until there is one, it may yet be added.
        if self._found_root is None and (names := self._package.related(self._main_name, "styles")):
            self._found_root = self._package.xml(names[0]).root
        return self._found_root

    def of_type(self, kind: str) -> list[Element]:
        return [style for style in self.by_id.values() if style_type(style) == kind]

    @cached_property
    def default_id(self) -> str:
        """The style of a paragraph that names none."""
        return self._declared_default() or self.find("Normal") or "Normal"

    def _declared_default(self) -> str | None:
        defaults = [style.get(W.styleId, "") for style in self.of_type("paragraph") if is_default(style)]
        return defaults[-1] if defaults else None

    def chain(self, style_id: str | None) -> Iterator[Element]:
        """The style, then those that it is based on."""
        seen = set()
        while style_id in self.by_id and style_id is not None and style_id not in seen:
            seen.add(style_id)
            yield (style := self.by_id[style_id])
            style_id = value(style, W.basedOn)

    def inherited(self, style_id: str | None, *path: str) -> Element | None:
        """The nearest element at this path along the chain."""
        return next((found for style in self.chain(style_id) if (found := child(style, *path)) is not None), None)

    def heading_level(self, paragraph: Element) -> int | None:
        """From 1 for headings, 0 for a title, None for body text."""
        properties = child(paragraph, W.pPr)
        if (direct := number(properties, W.outlineLvl)) is not None:
            return _level(direct)
        return self.level_of(value(properties, W.pStyle) or self.default_id)

    def level_of(self, style_id: str) -> int | None:
        if style_id not in self._levels:
            self._levels[style_id] = self._style_level(style_id)
        return self._levels[style_id]

    def _style_level(self, style_id: str) -> int | None:
        if style_id not in self.by_id:
            return _level_by_name(style_id)
        for style in self.chain(style_id):
            by_name = _level_by_name(shown_name(style))
            if by_name is not None and (by_name != TITLE_LEVEL or style.get(W.styleId) == style_id):
                return by_name
            if (outline := number(style, W.pPr, W.outlineLvl)) is not None:
                return _level(outline)
        return None

    def mentions(self, words: tuple[bytes, ...]) -> bool:
        """Whether any of these stands in the part, which is much quicker to learn than to parse it."""
        if words not in self._mentions:
            stored = map(self._package.read, self._package.related(self._main_name, "styles"))
            self._mentions[words] = any(word in content for content in stored for word in words)
        return self._mentions[words]

    def font_settings(self, style_id: str, tags: tuple[str, ...]) -> list[Element]:
        """These run properties of the style and of those that it is based on. A later one overrides an earlier."""
        if (style_id, tags) not in self._font_settings:
            fonts = [font for style in self.chain(style_id) for font in style.iterchildren(W.rPr)]
            self._font_settings[style_id, tags] = [
                item for font in reversed(fonts) for item in font.iterchildren(*tags)
            ]
        return self._font_settings[style_id, tags]

    def find(self, wanted: str, kind: str = "paragraph") -> str | None:
        """The id of the file's style that has this id, name, alias or name in another language."""
        if wanted in self.by_id and style_type(self.by_id[wanted]) == kind:
            return wanted
        return self._finder.find(wanted, kind, Clue)

    def named(self, name: str, kind: str = "paragraph") -> str | None:
        """The id of the style that has this very name, in any case."""
        return self._finder.find(name, kind, [Clue.NAME])

    def counterpart(self, name: str, kind: str = "paragraph") -> str | None:
        """As `find`, for the name of another file's style: ids play no part."""
        return self._finder.find(name, kind, NAMES_ONLY)

    def register(self, style: Element) -> None:
        """Takes note of a style that has just been added to the part.

        It answers to its own name alone: a call that brings both "Footnote" and "Footnote Text" means two styles.
        """
        style_id = style.get(W.styleId, "")
        for clue in (Clue.NAME, Clue.SPELLING):
            self._finder.enter(style_id, style_type(style), clue, shown_name(style))
        self.by_id[style_id] = style
        self._levels.clear()
        self._font_settings.clear()

    @cached_property
    def _finder(self) -> StyleFinder:
        finder = StyleFinder()
        # The default goes first: text pasted from the web brings a second "normal", which must not pass for it.
        default_id = self._declared_default()
        for style_id in sorted(self.by_id, key=lambda other: other != default_id):
            style = self.by_id[style_id]
            kind, name = style_type(style), shown_name(style)
            for clue in (Clue.NAME, Clue.SPELLING, Clue.TRANSLATION):
                finder.enter(style_id, kind, clue, name)
            for alias in aliases(style):
                finder.enter(style_id, kind, Clue.ALIAS, alias)
            finder.enter(style_id, kind, Clue.ID, style_id)
        return finder


def style_not_found(problem: str, wanted: str, names: Iterable[str]) -> DocrelayError:
    """The error, with the names that are most like the wanted one."""
    known = list(dict.fromkeys(names))
    near = difflib.get_close_matches(wanted, known, n=MOST_CANDIDATES, cutoff=LEAST_LIKENESS)
    near = near or known[:MOST_CANDIDATES]
    return DocrelayError(Code.STYLE_NOT_FOUND, f"{problem} The nearest are: {', '.join(near)}.", {"candidates": near})


def _level(outline: int) -> int | None:
    return outline + 1 if 0 <= outline < BODY_TEXT_OUTLINE else None


def _level_by_name(name: str) -> int | None:
    key = name_key(name)
    if heading := HEADING_NAME.fullmatch(key):
        return int(heading[1])
    return TITLE_LEVEL if key == "title" else None
