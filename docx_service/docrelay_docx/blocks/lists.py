"""Lists as blocks carry them: each item describes its own level, so that any batch stands alone."""

import re
from dataclasses import dataclass, field

from docrelay.errors import invalid
from docrelay.v1.docx_blocks_pb2 import ListItem
from docrelay_docx.blocks import properties, values
from docrelay_docx.blocks.losses import Loss, Losses
from docrelay_docx.wordml import dialects, new_lists
from docrelay_docx.wordml.document import Document
from docrelay_docx.wordml.elements import Element, W, child, new, number, place, switch, value
from docrelay_docx.wordml.list_definitions import ListDefinitions, level_in_force, style_indent
from docrelay_docx.wordml.runs import writable
from docrelay_docx.wordml.symbols import symbol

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
PLACEHOLDER = re.compile(r"%([1-9])")
PRIVATE_USE = re.compile("[\ue000-\uf8ff]")
LARGEST_START = 2**31 - 1


class ListReader:
    def __init__(self, document: Document, theme: properties.ThemeFonts) -> None:
        self._document, self._theme = document, theme
        self._definitions = ListDefinitions(document)
        self._ids: dict[Element, int] = {}
        self._described: set[tuple[Element, int]] = set()
        self._begun: set[tuple[int, int]] = set()

    def is_numbered(self, style_id: str) -> bool:
        return self._definitions.of_style(style_id) is not None

    def item(self, paragraph: Element, style_id: str, losses: Losses) -> ListItem | None:
        if (found := self._definitions.of_paragraph(paragraph)) is None:
            return None
        item = self._level(found.level, found.depth, losses)
        item.id = self._ids.setdefault(found.abstract, len(self._ids) + 1)
        if number(paragraph, W.pPr, W.numPr, W.numId) is None:
            indent = style_indent(self._document, style_id)
            holder = None if indent is None else indent.getparent()
            item.MergeFrom(ListItem(**properties.read(holder, ListItem.DESCRIPTOR, self._theme)))
        for depth in range(found.depth):
            level = level_in_force(found.instance, found.abstract, depth)
            if f"%{depth + 1}" in item.text and (found.abstract, depth) not in self._described and level is not None:
                item.outer_levels.append(self._level(level, depth, losses))
                if (start := found.restart(depth)) is not None:
                    item.outer_levels[-1].start = max(0, start)
                    self._begun.add((found.num_id, depth))
        if (found.num_id, found.depth) not in self._begun and (start := found.restart(found.depth)) is not None:
            item.restart_at = max(0, start)
        self._begun.add((found.num_id, found.depth))
        self._described.add((found.abstract, found.depth))
        return item

    def _level(self, level: Element, depth: int, losses: Losses) -> ListItem:
        name = next((found for item in level.iter(W.numFmt) if (found := item.get(W.val, "")) in FORMATS), "decimal")
        is_legal = bool(switch(level, W.isLgl))
        item = ListItem(level=depth + 1, format=name, text=value(level, W.lvlText) or "", legal=is_legal)
        for holder in level.iterchildren(W.pPr, W.rPr):
            item.MergeFrom(ListItem(**properties.read(holder, ListItem.DESCRIPTOR, self._theme)))
        if name == "bullet":
            plain = "".join(symbol(item.font_name, ord(character)) for character in item.text)
            if plain != item.text and not PRIVATE_USE.search(plain):
                item.text = plain
                item.ClearField("font_name")
        elif (start := max(0, min(LARGEST_START, number(level, W.start) or 0))) != 1:
            item.start = start
        if (suffix := value(level, W.suff)) in SUFFIXES[1:] and suffix:
            item.suffix = suffix
        if (restart := number(level, W.lvlRestart)) is not None and 0 <= restart < depth:
            item.restart_after_level = restart
        if child(level, W.lvlPicBulletId) is not None:
            losses.add((Loss.FORMATTING_NOT_CARRIED, "picture bullets"))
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

    def numbering(self, item: ListItem) -> Element:
        """The paragraph's w:numPr."""
        depth, key = _depth(item), item.id if item.HasField("id") else None
        state = self._lists.get(key) or self._lists.setdefault(key, self._start())
        for outer in item.outer_levels:
            self._define(state, outer)
        self._define(state, item)
        look, current = _look(item), state.overrides.get(depth)
        differs = bool(item.format) and look != (state.levels[depth] if current is None else _look(current))
        if differs:
            state.overrides = {n: other for n, other in state.overrides.items() if n != depth}
            state.overrides |= {depth: item} if look != state.levels[depth] else {}
        if differs or item.HasField("restart_at") or not state.num_id:
            state.num_id = self._instance(state, item)
        return new(W.numPr, new(W.ilvl, val=depth), new(W.numId, val=state.num_id))

    def _start(self) -> _List:
        numbering = self._document.ensure_part("numbering").root
        levels = (self._level(ListItem(level=depth + 1, format="decimal")) for depth in range(new_lists.LEVELS))
        abstract_id = new_lists.next_id(numbering, W.abstractNum, W.abstractNumId)
        abstract = new(W.abstractNum, new(W.multiLevelType, val="multilevel"), *levels, abstractNumId=abstract_id)
        return _List(place(numbering, abstract))

    def _define(self, state: _List, item: ListItem) -> None:
        if (depth := _depth(item)) not in state.levels:
            state.levels[depth] = _look(item)
            state.abstract[depth + 1] = self._level(item)

    def _instance(self, state: _List, item: ListItem) -> str:
        instance = new_lists.instance(self._document, state.abstract)
        for depth in range(new_lists.LEVELS):
            override = new(W.lvlOverride, ilvl=depth)
            if depth == _depth(item) and item.HasField("restart_at"):
                override.append(
                    new(W.startOverride, val=values.in_range(item.restart_at, 0, LARGEST_START, "restart_at"))
                )
            if depth in state.overrides:
                override.append(self._level(state.overrides[depth]))
            instance.extend([override] if len(override) else [])
        return instance.get(W.numId, "")

    def _level(self, item: ListItem) -> Element:
        depth, name = _depth(item), values.one_of(item.format or "bullet", FORMATS, "format")
        bullets = new_lists.BULLETS.levels
        text = bullets[depth % len(bullets)][1] if name == "bullet" else f"%{depth + 1}."
        start = values.in_range(item.start, 0, LARGEST_START, "start") if item.HasField("start") else 1
        level = new(W.lvl, new(W.start, val=start), new(W.numFmt, val=name), ilvl=depth)
        if item.HasField("restart_after_level"):
            if not 0 <= item.restart_after_level <= depth:
                raise invalid("restart_after_level must be 0, or a level above this one.")
            level.append(new(W.lvlRestart, val=item.restart_after_level))
        level.extend([new(W.isLgl)] if item.legal else [])
        level.extend([new(W.suff, val=values.one_of(item.suffix, SUFFIXES, "suffix"))] if item.suffix else [])
        level.extend(
            [new(W.lvlText, val=writable(item.text) if item.HasField("text") else text), new(W.lvlJc, val="left")]
        )
        level.extend(holders := [new(W.pPr), new(W.rPr)])
        if not item.HasField("text"):  # an item that was read from a file is complete, even without indents
            holders[0].append(new(W.ind, left=new_lists.INDENT_TWIPS * (depth + 2), hanging=new_lists.INDENT_TWIPS))
        for holder in holders:
            properties.write(holder, str(holder.tag), ListItem.DESCRIPTOR, properties.given(item))
            if not len(holder):
                level.remove(holder)
        if self._document.package.is_strict:
            dialects.to_strict_values(level)
        return level


def _depth(item: ListItem) -> int:
    return int(values.in_range(item.level, 1, new_lists.LEVELS, "level")) - 1 if item.HasField("level") else 0


def _look(item: ListItem) -> bytes:
    look = ListItem()
    look.CopyFrom(item)
    for name in ("id", "level", "restart_at", "outer_levels"):
        look.ClearField(name)
    return look.SerializeToString(deterministic=True)
