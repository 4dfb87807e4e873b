"""Decides each paragraph's new style. One style of a draft, usually Normal, may do many jobs."""

from collections import Counter, defaultdict
from typing import NamedTuple

from docrelay_docx.restyling.definitions import StyleSheet
from docrelay_docx.restyling.roles.matching import StyleKey, StyleMap
from docrelay_docx.restyling.roles.outline import Outline
from docrelay_docx.restyling.roles.usage import Role
from docrelay_docx.wordml.document import Paragraph
from docrelay_docx.wordml.elements import Element, W, child, parent_of, value
from docrelay_docx.wordml.sections import covers


class Placement(NamedTuple):
    style_id: str
    role: Role | None = None  # if that, and not its style's name, placed it
    is_unnumbered: bool = False
    keeps_list_look: bool = False  # its new style is not made for its sort of list


class Placer:
    """Make it before the draft changes."""

    def __init__(self, style_map: StyleMap, sheet: StyleSheet) -> None:
        self._style_map, self._sheet = style_map, sheet
        self._draft, self._template = style_map.draft, style_map.template
        self._subtitles = set(style_map.lookalikes.subtitles)
        cover = covers.short_first_page(self._draft.document) or []
        self._cover_lines = set(cover).intersection(style_map.lookalikes.others)
        self.outline = Outline(style_map)
        self._heading_styles: dict[StyleKey, Counter[str]] = defaultdict(Counter)
        headings = {heading.paragraph: heading for heading in self.outline.headings}
        self._placed: dict[Element, Placement] = {}
        for paragraph in self._draft.written:
            if (heading := headings.get(paragraph)) and heading.style_id:
                placement = Placement(heading.style_id, Role.HEADING, heading.is_unnumbered)
                if not heading.is_inferred:
                    self._heading_styles[StyleKey("paragraph", paragraph.style_id)][heading.style_id] += 1
            else:
                placement = self._of_text(paragraph)
            self._placed[paragraph.element] = placement
        for style_id in self._draft.by_style:
            sheet.new_id(StyleKey("paragraph", style_id))  # so that the reply lists it

    def usual_style(self, key: StyleKey) -> str:
        """What stands for one of the draft's styles. Its headings may have gone to several levels."""
        if key in self._heading_styles:
            return self._heading_styles[key].most_common(1)[0][0]
        return self._sheet.new_id(key)

    def place(self, paragraph: Element) -> Placement:
        if paragraph in self._placed:
            return self._placed[paragraph]
        key = StyleKey("paragraph", value(paragraph, W.pPr, W.pStyle) or self._draft.document.styles.default_id)
        placement = self._of_style(key)
        if not self._is_plain(key):
            has_text = next(paragraph.iter(W.t, W.delText), None) is not None
            is_in_flow = has_text and self._is_in_body(paragraph)  # its deletion is pending
            return placement._replace(is_unnumbered=not is_in_flow and bool(self._style_map.heading_level(key)))
        if next(paragraph.iter(W.delText), None) is not None and parent_of(paragraph).tag == W.body:
            return placement  # prose again, if its deletion is rejected
        # Notes, boxes, pictures and empty lines are no prose, whose indents and gaps would not suit them.
        in_body_cell = next(paragraph.iterancestors(W.tc), None) is not None and self._is_in_body(paragraph)
        table_text = self._template.style_for(Role.TABLE_TEXT) if in_body_cell else None
        return Placement(table_text or self._template.styles.default_id)

    def _is_in_body(self, paragraph: Element) -> bool:
        holder = next(paragraph.iterancestors(W.body, W.txbxContent), None)
        return holder is not None and holder.tag == W.body

    def _of_style(self, key: StyleKey) -> Placement:
        style_id = self._sheet.new_id(key)
        match = self._sheet.matches[key]
        return Placement(style_id, match.role, keeps_list_look=match.keeps_list_look)

    def _is_plain(self, key: StyleKey) -> bool:
        """Whether the style says nothing of its paragraphs."""
        match = self._style_map.match(key)
        return match.role is Role.PROSE and match.target is not None

    def _of_text(self, paragraph: Paragraph) -> Placement:
        key = StyleKey("paragraph", paragraph.style_id)
        match = self._style_map.match(key)
        if match.role is not Role.PROSE:
            return self._of_style(key)
        if paragraph in self._subtitles and (subtitle := self._template.style_for(Role.SUBTITLE)):
            return Placement(subtitle, Role.SUBTITLE)
        if paragraph in self._cover_lines:
            return self._of_style(key)._replace(role=Role.COVER_LINE)
        position = self._draft.lists.of_paragraph(paragraph.element)
        # An indent, which is all that List Paragraph has, says nothing of a bullet.
        if position and position.is_bullet and not paragraph.surroundings.cell and child(match.stand_in, W.rPr) is None:
            bullets, _ = self._template.list_style(Role.BULLET, position.depth)
            if bullets:
                return Placement(bullets, Role.BULLET, keeps_list_look=True)
        return self._of_plain_text(paragraph) if match.target else self._of_style(key)

    def _of_plain_text(self, paragraph: Paragraph) -> Placement:
        default_id = self._template.styles.default_id
        if paragraph.surroundings.cell:
            style_id = self._template.style_for(Role.TABLE_TEXT) or default_id
            return Placement(style_id, Role.TABLE_TEXT, keeps_list_look=True)
        if self._draft.is_code(paragraph):
            return Placement(self._template.style_for(Role.CODE) or default_id, Role.CODE, keeps_list_look=True)
        return self._of_style(StyleKey("paragraph", paragraph.style_id))._replace(keeps_list_look=True)
