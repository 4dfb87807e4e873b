"""Merges incoming paragraph styles into a file's: on the same name, the incoming one wins."""

from collections.abc import Collection, Sequence
from typing import Any

from lxml import etree

from docrelay.errors import Code, DocrelayError, invalid
from docrelay.v1 import options_pb2
from docrelay.v1.docx_blocks_pb2 import ParagraphStyle, WriteStylesResponse
from docrelay_docx.blocks import properties, values
from docrelay_docx.blocks.losses import Losses
from docrelay_docx.blocks.named_styles import checked_name
from docrelay_docx.blocks.writing.file import FileWriter
from docrelay_docx.blocks.writing.runs import with_east_asian_font
from docrelay_docx.building.properties import new_properties, put_property
from docrelay_docx.building.styles.adding import ensure_style
from docrelay_docx.wordml import dialects
from docrelay_docx.wordml.document import Document
from docrelay_docx.wordml.elements import Element, W, discard, value
from docrelay_docx.wordml.styles.sheet import shown_name
from docrelay_runtime import declared

STYLE = ParagraphStyle.DESCRIPTOR
# The keys that a style always has; the others are left out when not set.
NULLABLE = [field.name for field in declared.fields_with(STYLE, options_pb2.nullable)]
HOLDERS = (W.pPr, W.rPr)
KEYS = [name for holder in HOLDERS for name in properties.keys_of(STYLE, holder)]
INDENTS = ("left_indent_cm", "first_line_indent_cm")
BLACK = "000000"


def _defaults(document: Document) -> list[Element]:
    found = map(document.styles.defaults, HOLDERS)
    return [holder for holder in found if holder is not None]


def own_values(
    document: Document, style: Element, theme: properties.ThemeFonts, losses: Losses | None, is_root: bool
) -> dict[str, Any]:
    """What a style sets. One without a base has the file's defaults too, since nothing else could carry them."""
    found: dict[str, Any] = {}
    holders = _defaults(document) if is_root else []
    holders += style.iterchildren(*HOLDERS)
    for holder in holders:
        settings = properties.read(holder, STYLE, theme, losses)
        if settings.keys() & properties.LINE_RULES.keys():
            found = {name: item for name, item in found.items() if name not in properties.LINE_RULES}
        found |= settings
    inherited_colour = value(document.styles.inherited(value(style, W.basedOn), W.rPr, W.color))
    if value(style, W.rPr, W.color) == "auto" and values.stored_colour(inherited_colour):
        found["font_color"] = BLACK  # null would say that it inherits
    return found


def _first_to_set(chain: list[dict[str, Any]], names: Collection[str]) -> dict[str, Any]:
    for given in chain:
        if any(given.get(name) is not None for name in names):
            return given
    return {}


class Union:
    def __init__(self, file: FileWriter, incoming: Sequence[ParagraphStyle]) -> None:
        self._file = file
        self._document = file.document
        self._incoming = incoming
        self._theme = properties.theme_fonts(file.document)
        self._given = [self._checked(style, position) for position, style in enumerate(incoming)]
        self._by_id: dict[str, dict[str, Any]] = {}
        self._cleared: set[str] = set()
        self._positions: dict[str, int] = {}
        for position, style in enumerate(incoming):
            if (earlier := self._positions.setdefault(style.name.casefold(), position)) != position:
                with values.at(f".paragraph_styles[{position}]"):
                    raise invalid(f"{style.name} is also paragraph_styles[{earlier}]. Give each style once.")

    @staticmethod
    def _checked(style: ParagraphStyle, position: int) -> dict[str, Any]:
        """The keys that were given, None for a null."""
        with values.at(f".paragraph_styles[{position}]"):
            checked_name(style.name)
            nulls = [values.one_of(name, ["base_style", *KEYS], "null_fields") for name in style.null_fields]
            given = dict.fromkeys(nulls) | properties.given(style)
            for holder in HOLDERS:
                properties.write(new_properties(holder), holder, STYLE, given)
        return {name: item for name, item in given.items() if name in ("base_style", *KEYS)}

    def merge(self) -> WriteStylesResponse:
        styles = self._document.styles
        before = {style_id: etree.tostring(style) for style_id, style in styles.by_id.items()}
        ids = self._claim_styles()
        self._by_id = dict(zip(ids, self._given, strict=True))
        bases = {}
        for position, (style_id, given) in enumerate(self._by_id.items()):
            if "base_style" in given:
                with values.at(f".paragraph_styles[{position}]"):
                    bases[style_id] = self._base_id(given["base_style"], ids)
        self._refuse_cycles(bases)
        # Judged before anything changes: a style that already says all this is left as it is, links to the theme too.
        settled = {style_id for style_id in ids if style_id in before and self._is_settled(style_id, bases)}
        for style_id in ids:
            if style_id not in settled:
                self._apply(styles.by_id[style_id], bases, with_east_asian_font(self._resolved(style_id, bases)))
        response = WriteStylesResponse()
        for style_id in ids:
            if style_id not in before:
                response.styles_added += 1
            elif style_id in self._cleared or etree.tostring(styles.by_id[style_id]) != before[style_id]:
                response.styles_updated += 1
            else:
                response.styles_unchanged += 1
        return response

    def _claim_styles(self) -> list[str]:
        """The file's style for each incoming one, added if need be. An exact name comes before a near one."""
        named = self._file.named_styles
        exact = [self._document.styles.named(style.name) for style in self._incoming]
        ids = []
        taken = set(exact)
        for style, style_id in zip(self._incoming, exact, strict=True):
            if style_id is None:
                style_id = named.find(style.name) or named.add_builtin(style.name)
                if style_id is None or style_id in taken:
                    style_id = named.add_plain(style.name)
                taken.add(style_id)
            ids.append(style_id)
        return ids

    def _base_id(self, name: str | None, ids: list[str]) -> str | None:
        if name is None:
            return None
        if (position := self._positions.get(name.casefold())) is not None:
            return ids[position]
        try:
            return self._file.named_styles.find(name) or ensure_style(self._document, name)
        except DocrelayError as error:
            message = f"base_style is neither among these styles nor in the file. {error.message}"
            raise DocrelayError(Code.STYLE_NOT_FOUND, message, error.details) from None

    def _refuse_cycles(self, bases: dict[str, str | None]) -> None:
        by_id = self._document.styles.by_id
        for position, start in enumerate(self._by_id):
            chain: dict[str, None] = {}
            current: str | None = start
            while current in by_id and current is not None and current not in chain:
                chain[current] = None
                current = bases[current] if current in bases else value(by_id[current], W.basedOn)
            if current == start and start in bases:
                names = " -> ".join(shown_name(by_id[style_id]) for style_id in (*chain, start))
                with values.at(f".paragraph_styles[{position}]"):
                    raise invalid(f"base_style leads in a circle: {names}.")

    def _is_settled(self, style_id: str, bases: dict[str, str | None]) -> bool:
        style = self._document.styles.by_id[style_id]
        base = value(style, W.basedOn)
        if bases.get(style_id, base) != base:
            return False
        present = own_values(self._document, style, self._theme, None, is_root=base is None)
        given = {name: item for name, item in self._by_id[style_id].items() if name != "base_style"}
        if "line_spacing" in given:
            given = dict.fromkeys(properties.LINE_RULES) | given
        return all(present.get(name) == item for name, item in given.items())

    def _resolved(self, style_id: str, bases: dict[str, str | None]) -> dict[str, Any]:
        """Each null takes the nearest value along the incoming chain."""
        chain, base = [self._by_id[style_id]], bases.get(style_id)
        while base is not None and base in self._by_id:
            chain.append(self._by_id[base])
            base = bases.get(base)
        is_listed = self._document.styles.inherited(style_id, W.pPr, W.numPr) is not None
        resolved = {}
        for name in chain[0]:
            # An inherited indent would override the list's, and a fixed line height is a line spacing too.
            rivals = properties.LINE_RULES if name in properties.LINE_RULES else (name,)
            sources = chain[:1] if is_listed and name in INDENTS else chain
            resolved[name] = _first_to_set(sources, rivals).get(name)
        return resolved

    def _apply(self, style: Element, bases: dict[str, str | None], settings: dict[str, Any]) -> None:
        document, style_id = self._document, style.get(W.styleId, "")
        if style_id in bases and bases[style_id] != value(style, W.basedOn):
            discard(style, W.basedOn)
            if base := bases[style_id]:
                put_property(style, W.basedOn, val=base)
        present = own_values(document, style, self._theme, None, is_root=False)
        changes = {name: item for name, item in settings.items() if item is None or item != present.get(name)}
        if settings.get("line_spacing", 0) is None:  # it clears whichever kind is there, so the others come after it
            changes |= {name: settings[name] for name in properties.LINE_RULES if name in settings}
        for holder in HOLDERS:
            properties.write(style, holder, STYLE, changes)
        # The character half of a linked style must say the same.
        half = document.styles.by_id.get(value(style, W.link) or "")
        if half is not None and half.get(W.type) == "character":
            properties.write(half, W.rPr, STYLE, changes)
        if style_id == document.styles.default_id:
            self._clear_defaults(style_id, settings)
        if document.package.is_strict:
            dialects.to_strict_values(style)

    def _clear_defaults(self, style_id: str, settings: dict[str, Any]) -> None:
        """The default style shows the file's defaults, so a null there clears those too."""
        nulls = {name: None for name, item in settings.items() if item is None}
        for holder in _defaults(self._document):
            if properties.read(holder, STYLE, self._theme).keys() & nulls.keys():
                properties.write(holder, str(holder.tag), STYLE, nulls)
                self._cleared.add(style_id)
