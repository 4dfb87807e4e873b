"""Decides the style of each heading, and whether it takes the template's number."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

from docrelay_docx.building.styles.adding import ensure_style
from docrelay_docx.restyling.roles.matching import StyleKey, StyleMap
from docrelay_docx.restyling.roles.usage import Role
from docrelay_docx.wordml.document import Paragraph
from docrelay_docx.wordml.styles.sheet import TITLE_LEVEL

TYPED_NUMBER = re.compile(
    r"\s*(\d{1,2}([.)、]\d{0,2})+(?![\d.])|\d{1,2}\s+[^\sa-z]|([IVX]+|[A-H])\.\s|第.{1,4}[章节条]|[一二三四五六七八九十]+、"
    r"|(?i:appendix|annex|schedule|exhibit|chapter|part|article|section)\s+([A-Z]|[IVX]+|\d+)\b)"
)
# With fewer, a lone first heading may well be the first chapter of a short text.
LEAST_CHAPTERS_UNDER_A_TITLE = 3


@dataclass
class Heading:
    paragraph: Paragraph
    old_style_id: str
    old_level: int
    style_id: str | None  # the template's; None where the draft's own stays
    is_numbered_in_draft: bool
    is_inferred: bool  # from the paragraph's own look
    is_chosen: bool  # by the caller's style_map
    is_moved: bool = False  # to another level
    is_unnumbered: bool = False

    @property
    def has_typed_number(self) -> bool:
        return not self.is_numbered_in_draft and bool(TYPED_NUMBER.match(self.paragraph.text))


class Outline:
    def __init__(self, style_map: StyleMap) -> None:
        self._style_map, self._template = style_map, style_map.template
        self.headings = list(self._headings())
        chapters = [heading for heading in self.headings if heading.old_level != TITLE_LEVEL]
        if not any(self._template.numbers(heading.style_id) for heading in chapters):
            return
        front_matter = self._front_matter(chapters)
        for heading in front_matter:
            heading.is_unnumbered = True
            title = self._template.style_for(Role.TITLE)
            if title and heading.old_level == front_matter[0].old_level:
                heading.style_id, heading.is_moved = title, True
        chapters = chapters[len(front_matter) :]
        self._close_up(chapters)
        self._spare_from_numbers(chapters)

    def _headings(self) -> Iterator[Heading]:
        usage = self._style_map.draft
        for paragraph in usage.written:
            key = StyleKey("paragraph", paragraph.style_id)
            match, is_chosen = self._style_map.match(key), key in self._style_map.chosen
            level, style_id = self._style_map.heading_level(key), match.target
            is_inferred = level is None and paragraph in self._style_map.lookalikes.levels
            if is_inferred and self._style_map.is_prose(key):
                level = self._style_map.lookalikes.levels[paragraph]
                style_id = self._style_for(level)
            if level is not None:
                position = usage.lists.of_paragraph(paragraph.element)
                is_numbered = position is not None and "%" in position.level.text
                yield Heading(
                    paragraph, key.id, level, style_id, is_numbered, is_inferred, is_chosen and not is_inferred
                )

    def _style_for(self, level: int) -> str:
        """A template that has none gains Word's own."""
        if level == TITLE_LEVEL:
            return self._template.style_for(Role.TITLE) or ensure_style(self._template.usage.document, "Title")
        return self._template.nearest_heading(level) or ensure_style(self._template.usage.document, f"heading {level}")

    def _front_matter(self, headings: list[Heading]) -> list[Heading]:
        """The opening headings that outrank all the others: they name the document, and are not its first chapter."""
        last_level = _top_level_of_later_half(headings)
        count = next(position for position, heading in enumerate(headings) if heading.old_level == last_level)
        opening, rest = headings[:count], headings[count:]
        if not opening or any(heading.old_level < last_level for heading in rest):
            return []
        if any(item.is_chosen or item.is_numbered_in_draft or item.has_typed_number for item in opening):
            return []
        chapters = [heading for heading in rest if heading.old_level == last_level]
        if len(chapters) < LEAST_CHAPTERS_UNDER_A_TITLE or any(item.old_level > last_level for item in opening):
            return []
        opens_the_text = len(opening) == 1 and opening[0].paragraph is self._style_map.draft.written[0]
        return opening if opens_the_text or all(heading.is_numbered_in_draft for heading in chapters) else []

    def _close_up(self, headings: list[Heading]) -> None:
        """Each goes one level below the heading that it lies under."""
        path: list[tuple[int, int]] = []  # the old and new levels of the headings that are still open
        for heading in headings:
            while path and path[-1][0] >= heading.old_level:
                path.pop()
            level = path[-1][1] + 1 if path else 1
            style_id = self._template.nearest_heading(level)
            if heading.is_chosen or not self._template.numbers(style_id):
                level = heading.old_level
            elif level != heading.old_level:
                heading.is_moved = style_id != heading.style_id
                heading.style_id = style_id
            path.append((heading.old_level, level))

    def _spare_from_numbers(self, headings: list[Heading]) -> None:
        """Where the draft numbers a level, typed or not, no other heading may take one of its numbers."""
        by_style: dict[str | None, list[Heading]] = defaultdict(list)
        for heading in headings:
            by_style[heading.style_id].append(heading)
        for peers in by_style.values():
            typed = sum(heading.has_typed_number for heading in peers)
            counts_itself = 2 * typed >= len(peers) or any(heading.is_numbered_in_draft for heading in peers)
            for heading in peers:
                heading.is_unnumbered = heading.has_typed_number or (counts_itself and not heading.is_numbered_in_draft)
        parents: list[Heading] = []
        for heading in headings:
            while parents and parents[-1].old_level >= heading.old_level:
                parents.pop()
            if parents and parents[-1].is_unnumbered and not heading.is_numbered_in_draft:
                heading.is_unnumbered = True  # its number would start with that of another chapter
            parents.append(heading)


def _top_level_of_later_half(headings: list[Heading]) -> int:
    return min(heading.old_level for heading in headings[len(headings) // 2 :])
