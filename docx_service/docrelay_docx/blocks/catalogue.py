"""Finds the style that a block or an incoming style names, adding it if the file lacks it."""

import re

from docrelay.errors import invalid
from docrelay_docx.blocks.losses import Loss, Losses
from docrelay_docx.wordml import builtin_styles, dialects
from docrelay_docx.wordml.document import Document
from docrelay_docx.wordml.elements import Element, W, new, put, value
from docrelay_docx.wordml.runs import writable
from docrelay_docx.wordml.style_names import name_key
from docrelay_docx.wordml.styles import shown_name, style_type

PLAIN_TABLE = "Normal Table"
CELL_MARGIN_TWIPS = 108
LONGEST_NAME = 253


class Catalogue:
    def __init__(self, document: Document, losses: Losses) -> None:
        self._document, self._losses = document, losses
        self._exact: dict[tuple[str, str], str] = {}
        self._near: dict[tuple[str, str], str] = {}
        self._indexed = 0

    def find(self, name: str, kind: str = "paragraph", exactly: bool = False) -> str | None:
        """By name; unless `exactly`, also by another spelling of it, and by id."""
        styles = self._document.styles
        for style_id, style in list(styles.by_id.items())[self._indexed :] if self._indexed < len(styles.by_id) else ():
            # Text pasted from the web brings a second "normal", which must not pass for the default style.
            if (
                key := (style_type(style), shown_name(style).casefold())
            ) not in self._exact or style_id == styles.default_id:
                self._exact[key] = style_id
            self._near.setdefault((style_type(style), _key(shown_name(style))), style_id)
        self._indexed = len(styles.by_id)
        if (found := self._exact.get((kind, name.casefold()))) or exactly:
            return found
        by_id = name in styles.by_id and style_type(styles.by_id[name]) == kind
        return self._near.get((kind, _key(name))) or (name if by_id else None)

    def ensure(self, name: str, kind: str = "paragraph") -> str:
        """A style that Word has built in gets our definition of it; any other starts as plain as its base."""
        if found := self.find(checked_name(name), kind) or self.add_builtin(name, kind):
            return found
        if name != PLAIN_TABLE:
            self._losses.add((Loss.STYLES_ADDED, name))
        return self.add(name, kind)

    def add_builtin(self, name: str, kind: str = "paragraph") -> str | None:
        return builtin_styles.add(self._document, _key(name), kind)

    def add(self, name: str, kind: str = "paragraph") -> str:
        styles = self._document.styles
        self._free_name(name)
        style = new(W.style, new(W.name, val=name), type=kind, styleId=re.sub(r"[^A-Za-z0-9]", "", name) or "Style")
        if kind == "paragraph" and styles.default_id in styles.by_id:
            style.extend([new(W.basedOn, val=styles.default_id), new(W.qFormat)])
        elif kind == "table":
            style.append(self._cell_margins())
        return styles.add(style)

    def _cell_margins(self) -> Element:
        sides = (new(side, w=CELL_MARGIN_TWIPS, type="dxa") for side in (W.left, W.right))
        properties = new(W.tblPr, new(W.tblCellMar, *sides))
        if self._document.package.is_strict:
            dialects.to_strict_values(properties)
        return properties

    def _free_name(self, name: str) -> None:
        """Word wants names to be unique over all types of style."""
        for kind in ("paragraph", "character", "table", "numbering"):
            if other := self.find(name, kind, exactly=True):
                style = self._document.styles.by_id[other]
                put(style, new(W.name, val=(renamed := f"{value(style, W.name) or name} ({kind})")))
                self._losses.add((Loss.STYLE_RENAMED, renamed))


def _key(name: str) -> str:
    """Headings and the default style are known in any language. Other names are taken at their word."""
    key = name_key(name)
    return key if re.fullmatch(r"normal|heading\d", key) else builtin_styles.loose(name)


def checked_name(name: str) -> str:
    if not writable(name, "A style's name").strip() or len(name) > LONGEST_NAME:
        raise invalid(f"A style's name must have 1 to {LONGEST_NAME} characters.")
    return name
