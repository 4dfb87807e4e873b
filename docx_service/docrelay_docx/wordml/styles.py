"""A document's styles: finding one by id or name, what it inherits, and adding a built-in one."""

import difflib
import re
from collections.abc import Callable, Iterator
from functools import cached_property
from itertools import count
from typing import TYPE_CHECKING

from docrelay.errors import Code, DocrelayError
from docrelay_docx.wordml import builtin_styles
from docrelay_docx.wordml.elements import OFF, Element, W, child, number, switch, value

if TYPE_CHECKING:
    from docrelay_docx.wordml.document import Document

HEADING_NAME = re.compile(r"heading ?([1-9])", re.IGNORECASE)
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


class Styles:
    """The styles part is parsed only when something needs it: it is often larger than the text."""

    def __init__(self, document: "Document") -> None:
        self._document = document
        self._levels: dict[str, int | None] = {}

    @cached_property
    def by_id(self) -> dict[str, Element]:
        part = self._document.part("styles")
        return {style.get(W.styleId, ""): style for style in part.root.iterchildren(W.style)} if part else {}

    @cached_property
    def default_id(self) -> str:
        defaults = [
            style_id
            for style_id, style in self.by_id.items()
            if style_type(style) == "paragraph" and style.get(W.default, "0") not in OFF
        ]
        return defaults[-1] if defaults else self.find("Normal") or "Normal"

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
            by_name = _level_by_name(value(style, W.name) or "")
            if by_name is not None and (by_name != TITLE_LEVEL or style.get(W.styleId) == style_id):
                return by_name
            if (outline := number(style, W.pPr, W.outlineLvl)) is not None:
                return _level(outline)
        return None

    @cached_property
    def hides_text(self) -> bool:
        package = self._document.package
        return any(b"vanish" in package.read(name) for name in package.related(self._document.main.name, "styles"))

    def hiding_rule(self, paragraph: Element) -> Callable[[Element | None], bool] | None:
        """Says whether styles hide a run of this paragraph, given its w:rPr. None if no style hides anything."""
        if not self.hides_text:
            return None
        by_paragraph = self._hides(value(paragraph, W.pPr, W.pStyle))
        return lambda properties: by_paragraph != self._hides(value(properties, W.rStyle))  # a toggle property

    def _hides(self, style_id: str | None) -> bool:
        return style_id is not None and bool(switch(self.inherited(style_id, W.rPr, W.vanish)))

    def find(self, wanted: str, kind: str = "paragraph") -> str | None:
        """The id of the file's style with this id or name."""
        styles = {style_id: style for style_id, style in self.by_id.items() if style_type(style) == kind}
        if wanted in styles:
            return wanted
        names = {style_id: (value(style, W.name) or "") for style_id, style in styles.items()}
        for same in (str, builtin_styles.loose):
            for style_id, name in names.items():
                if same(name) == same(wanted):
                    return style_id
        return next(
            (style_id for style_id in styles if builtin_styles.loose(style_id) == builtin_styles.loose(wanted)), None
        )

    def resolve(self, wanted: str, kind: str = "paragraph") -> str:
        """As `find`, adding a built-in style that the file lacks."""
        if found := self.find(wanted, kind) or builtin_styles.add(self._document, wanted, kind):
            return found
        names = [shown_name(style) for style in self.by_id.values() if style_type(style) == kind]
        known = list(dict.fromkeys([*names, *map(shown_name, builtin_styles.of_type(kind))]))
        near = difflib.get_close_matches(wanted, known, n=5, cutoff=0.3) or known[:5]
        message = f"There is no {kind} style {wanted!r}. The nearest are: {', '.join(near)}."
        raise DocrelayError(Code.STYLE_NOT_FOUND, message, {"candidates": near})

    def add(self, style: Element) -> str:
        """Adds a style, under another id if its own is taken, and returns the id."""
        wanted, taken = style.get(W.styleId, "Style"), {style_id.lower() for style_id in self.by_id}
        style_id = next(name for n in count() if (name := f"{wanted}{n or ''}").lower() not in taken)
        style.set(W.styleId, style_id)
        self._document.ensure_part("styles").root.append(style)
        self.by_id[style_id] = style
        self._levels.clear()
        return style_id


def _level(outline: int) -> int | None:
    return outline + 1 if 0 <= outline < BODY_TEXT_OUTLINE else None


def _level_by_name(name: str) -> int | None:
    if heading := HEADING_NAME.fullmatch(name):
        return int(heading[1])
    return TITLE_LEVEL if name.lower() == "title" else None
