"""Keeps the fields that name styles or heading levels, such as a table of contents, true to the same paragraphs."""

import re
from collections import defaultdict
from collections.abc import Iterator

from docrelay_docx.building.copying.field_codes import respell_codes
from docrelay_docx.restyling.definitions import StyleSheet
from docrelay_docx.restyling.placing import Placer
from docrelay_docx.restyling.roles.matching import StyleKey, StyleMap
from docrelay_docx.wordml.elements import Element

STYLE_LIST = re.compile(r'^\s*TOC\b.*?\\t\s*"([^"]*)"', re.DOTALL)
LEVEL_RANGE = re.compile(r'^\s*TOC\b.*?\\o\s*"(([1-9])-([1-9]))"', re.DOTALL)
STYLE_REFERENCE = re.compile(r'^\s*STYLEREF\s+(?:"([^"]+)"|([^\s"\\]+))')
Change = tuple[int, int, str]


class StyleFields:
    """`lost` collects the styles that a field names, and that no style now stands for alone."""

    def __init__(self, style_map: StyleMap, sheet: StyleSheet, placer: Placer) -> None:
        self._styles = style_map.draft.document.styles
        self._sheet, self._placer, self._style_map = sheet, placer, style_map
        self._new_levels: dict[int, set[int]] = defaultdict(set)
        for heading in placer.outline.headings:
            level = style_map.template.usage.level_of(heading.style_id) if heading.style_id else heading.old_level
            if level and not heading.is_inferred and style_map.draft.level_of(heading.old_style_id):
                self._new_levels[heading.old_level].add(level)
        self.lost: list[str] = []

    def respell(self, root: Element) -> None:
        respell_codes(root, lambda code: sorted(self._changes(code)))

    def _changes(self, code: str) -> Iterator[Change]:
        if listed := STYLE_LIST.match(code):
            for name in re.finditer(r"[^,;]+", listed[1]):
                if not name[0].strip().isdecimal() and (new_name := self._new_name(name[0].strip())):
                    yield listed.start(1) + name.start(), listed.start(1) + name.end(), new_name
        if (levels := LEVEL_RANGE.match(code)) and (new_range := self._new_range(int(levels[2]), int(levels[3]))):
            yield *levels.span(1), new_range
        if reference := STYLE_REFERENCE.match(code):
            if reference[1] and (new_name := self._new_name(reference[1])):
                yield *reference.span(1), new_name
            elif reference[2] and (new_name := self._new_name(reference[2])):
                yield *reference.span(2), f'"{new_name}"'

    def _new_name(self, name: str) -> str | None:
        """None if the field is to stay as it is. A bare digit means that heading."""
        old_id = self._styles.find(f"heading {name}" if name.isdecimal() else name)
        if old_id is None or old_id not in self._style_map.draft.by_style:
            return None
        new_id = self._placer.usual_style(StyleKey("paragraph", old_id))
        new_name = self._sheet.name_of(new_id)
        if new_id in (self._style_map.prose, self._style_map.template.styles.default_id):
            self.lost += [name] if new_name.casefold() != name.casefold() else []
            return None
        return None if self._styles.find(new_name) == old_id else new_name.partition(",")[0]

    def _new_range(self, first: int, last: int) -> str | None:
        moved = {old: new for old, new in self._new_levels.items() if first <= old <= last}
        if all(new == {old} for old, new in moved.items()):
            return None
        levels = set.union(*moved.values())
        return f"{min(levels)}-{max(levels)}"
