"""Lists as blocks carry them: each item describes its own level, so that any batch stands alone."""

import re
import zlib
from dataclasses import dataclass, field
from functools import cached_property

from docrelay.errors import invalid
from docrelay.v1.docx_blocks_pb2 import ListItem
from docrelay_docx.blocks import properties, values
from docrelay_docx.blocks.losses import Losses
from docrelay_docx.building import new_lists
from docrelay_docx.building.properties import paragraph_properties, run_properties
from docrelay_docx.building.runs import writable
from docrelay_docx.wordml import dialects
from docrelay_docx.wordml.document import Document
from docrelay_docx.wordml.elements import Element, W, child, number, switch, value
from docrelay_docx.wordml.lists.definitions import LEVELS, ListDefinitions, ListPosition, style_indent
from docrelay_docx.wordml.text.symbols import PRIVATE_CHARACTER, symbol
from docrelay_runtime.warning_codes import WarningCode

FORMATS = re.findall(
    r"\w+",
    """bullet decimal lowerLetter upperLetter lowerRoman upperRoman decimalZero ordinal cardinalText ordinalText none
    hex chicago ideographDigital japaneseCounting aiueo iroha decimalFullWidth decimalHalfWidth japaneseLegal
    japaneseDigitalTenThousand decimalEnclosedCircle decimalFullWidth2 aiueoFullWidth irohaFullWidth ganada chosung
    decimalEnclosedFullstop decimalEnclosedParen decimalEnclosedCircleChinese ideographEnclosedCircle
    ideographTraditional ideographZodiac ideographZodiacTraditional taiwaneseCounting ideographLegalTraditional
    taiwaneseCountingThousand taiwaneseDigital chineseCounting chineseLegalSimplified chineseCountingThousand
    koreanDigital koreanCounting koreanLegal koreanDigital2 vietnameseCounting russianLower russianUpper numberInDash
    hebrew1 hebrew2 arabicAlpha arabicAbjad hindiVowels hindiConsonants hindiNumbers hindiCounting thaiLetters
    thaiNumbers thaiCounting bahtText dollarText""",
)
SUFFIXES = ("tab", "space", "nothing")
LARGEST_START = 2**31 - 1
FIRST_IDS = 10**9


class ListReader:
    def __init__(self, document: Document, theme: properties.ThemeFonts) -> None:
        self._document, self._theme = document, theme
        self._definitions = ListDefinitions(document)
        self._ids: dict[Element, int] = {}
        self._described: set[tuple[Element, int]] = set()
        self._begun: set[tuple[int, int]] = set()

    @cached_property
    def _first_id(self) -> int:
        """It comes from the text, so that the lists of two files do not count together when their blocks are joined."""
        text = "".join(node.text or "" for node in self._document.body.iter(W.t))
        return 1 + zlib.crc32(text.encode()) % FIRST_IDS

    def is_numbered(self, style_id: str) -> bool:
        return self._definitions.of_style(style_id) is not None

    def item(self, paragraph: Element, style_id: str, losses: Losses) -> ListItem | None:
        if (found := self._definitions.of_paragraph(paragraph)) is None:
            return None
        definition, depth = found
        item = self._level(found.level.element, depth, losses)
        item.id = self._ids.setdefault(definition.abstract, self._first_id + len(self._ids))
        if number(paragraph, W.pPr, W.numPr, W.numId) is None:
            indent = style_indent(self._document, style_id)
            holder = None if indent is None else indent.getparent()
            item.MergeFrom(ListItem(**properties.read(holder, ListItem.DESCRIPTOR, self._theme)))
        self._describe_outer_levels(item, found, losses)
        if (definition.id, depth) not in self._begun and depth in definition.restarts:
            item.restart_at = max(0, definition.restarts[depth])
        self._begun.add((definition.id, depth))
        self._described.add((definition.abstract, depth))
        return item

    def _describe_outer_levels(self, item: ListItem, position: ListPosition, losses: Losses) -> None:
        """Those whose numbers the item shows, and that no item of their own has described."""
        definition = position.list
        for depth in range(position.depth):
            is_shown = f"%{depth + 1}" in item.text and depth in definition.levels
            if is_shown and (definition.abstract, depth) not in self._described:
                item.outer_levels.append(self._level(definition.levels[depth].element, depth, losses))
                if depth in definition.restarts:
                    item.outer_levels[-1].start = max(0, definition.restarts[depth])
                    self._begun.add((definition.id, depth))

    def _level(self, level: Element, depth: int, losses: Losses) -> ListItem:
        name = next((found for item in level.iter(W.numFmt) if (found := item.get(W.val, "")) in FORMATS), "decimal")
        is_legal = bool(switch(level, W.isLgl))
        item = ListItem(level=depth + 1, format=name, text=value(level, W.lvlText) or "", legal=is_legal)
        for holder in level.iterchildren(W.pPr, W.rPr):
            item.MergeFrom(ListItem(**properties.read(holder, ListItem.DESCRIPTOR, self._theme)))
        if name == "bullet":
            plain = "".join(symbol(item.font_name, ord(character)) for character in item.text)
            if plain != item.text and not PRIVATE_CHARACTER.search(plain):
                item.text = plain
                item.ClearField("font_name")
        elif (start := max(0, min(LARGEST_START, number(level, W.start) or 0))) != 1:
            item.start = start
        if (suffix := value(level, W.suff)) in SUFFIXES[1:] and suffix:
            item.suffix = suffix
        if (restart := number(level, W.lvlRestart)) is not None and 0 <= restart < depth:
            item.restart_after_level = restart
        if child(level, W.lvlPicBulletId) is not None:
            losses.add((WarningCode.FORMATTING_NOT_CARRIED, "picture bullets"))
        return item


@dataclass
class _List:
    abstract: Element
    levels: dict[int, bytes] = field(default_factory=dict)  # each as the abstract has it
    overrides: dict[int, ListItem] = field(default_factory=dict)  # those that the current instance has otherwise
    num_id: str = ""


class ListWriter:
    def __init__(self, document: Document) -> None:
        self._document = document
        self._lists: dict[int | None, _List] = {}

    def interrupt(self) -> None:
        """Ends the list of the items that have no id."""
        self._lists.pop(None, None)

    def list_and_level(self, item: ListItem) -> tuple[str, int]:
        depth = _depth(item)
        key = item.id if item.HasField("id") else None
        if key not in self._lists:
            self._lists[key] = self._start()
        state = self._lists[key]
        for outer in item.outer_levels:
            self._define(state, outer)
        self._define(state, item)
        look, current = _look(item), state.overrides.get(depth)
        differs = bool(item.format) and look != (state.levels[depth] if current is None else _look(current))
        if differs:
            state.overrides.pop(depth, None)
            if look != state.levels[depth]:
                state.overrides[depth] = item
        if differs or item.HasField("restart_at") or not state.num_id:
            state.num_id = self._instance(state, item)
        return state.num_id, depth

    def _start(self) -> _List:
        levels = (self._level(ListItem(level=depth + 1, format="decimal")) for depth in range(LEVELS))
        abstract = new_lists.new_definition(levels)
        return _List(new_lists.add_definition(self._document, abstract))

    def _define(self, state: _List, item: ListItem) -> None:
        if (depth := _depth(item)) not in state.levels:
            state.levels[depth] = _look(item)
            state.abstract[depth + 1] = self._level(item)

    def _instance(self, state: _List, item: ListItem) -> str:
        instance = new_lists.instance(self._document, state.abstract)
        for depth in range(LEVELS):
            restarts = depth == _depth(item) and item.HasField("restart_at")
            start = _checked_start(item.restart_at, "restart_at") if restarts else None
            level = self._level(state.overrides[depth]) if depth in state.overrides else None
            new_lists.override(instance, depth, start, level)
        return instance.get(W.numId, "")

    def _level(self, item: ListItem) -> Element:
        depth, name = _depth(item), values.one_of(item.format or "bullet", FORMATS, "format")
        if not 0 <= item.restart_after_level <= depth:
            raise invalid("restart_after_level must be 0, or a level above this one.")
        if item.HasField("text"):  # an item that was read from a file is complete, even without indents
            text, indent = writable(item.text), paragraph_properties()
        else:
            text, indent = _usual_text(name, depth), new_lists.usual_indent(depth)
        holders = (indent, run_properties())
        for holder in holders:
            properties.write(holder, str(holder.tag), ListItem.DESCRIPTOR, properties.given(item))
        level = new_lists.new_level(
            depth,
            name,
            text,
            start=_checked_start(item.start, "start") if item.HasField("start") else 1,
            restart_after=item.restart_after_level if item.HasField("restart_after_level") else None,
            is_legal=item.legal,
            suffix=values.one_of(item.suffix, SUFFIXES, "suffix") if item.suffix else "",
            alignment="left",
            properties=holders,
        )
        dialects.spell_for(self._document.package, level)
        return level


def _usual_text(number_format: str, depth: int) -> str:
    if number_format != "bullet":
        return f"%{depth + 1}."
    bullets = new_lists.BULLETS.levels
    return bullets[depth % len(bullets)][1]


def _checked_start(start: int, name: str) -> int:
    return int(values.in_range(start, 0, LARGEST_START, name))


def _depth(item: ListItem) -> int:
    return int(values.in_range(item.level, 1, LEVELS, "level")) - 1 if item.HasField("level") else 0


def _look(item: ListItem) -> bytes:
    look = ListItem()
    look.CopyFrom(item)
    for name in ("id", "level", "restart_at", "outer_levels"):
        look.ClearField(name)
    return look.SerializeToString(deterministic=True)
