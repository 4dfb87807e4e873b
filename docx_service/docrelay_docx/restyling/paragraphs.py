"""Moves the draft's paragraphs, runs and tables onto their new styles."""

from typing import NamedTuple

from docrelay_docx.building.properties import put_property
from docrelay_docx.restyling import lists
from docrelay_docx.restyling.definitions import StyleSheet
from docrelay_docx.restyling.direct_formatting import Cleaner, is_dark, let_rows_grow
from docrelay_docx.restyling.gaps import Gaps
from docrelay_docx.restyling.placing import Placement, Placer
from docrelay_docx.restyling.roles.matching import KINDS, StyleKey, StyleMap
from docrelay_docx.restyling.roles.usage import Role
from docrelay_docx.wordml.document import SEPARATOR_NOTES
from docrelay_docx.wordml.elements import Element, W, child, detach, number, parent_of, value
from docrelay_docx.wordml.lists.definitions import ListDefinitions, ListPosition, style_indent


class _StyleChange(NamedTuple):
    """What all paragraphs of one of the draft's styles have in common."""

    old_list: ListPosition | None
    old_indent: Element | None
    new_list: ListPosition | None
    template_base: str | None
    is_heading: bool


class ParagraphRestyler:
    def __init__(
        self,
        style_map: StyleMap,
        sheet: StyleSheet,
        placer: Placer,
        old_lists: ListDefinitions,
        list_ids: dict[str, str],
    ) -> None:
        """`list_ids` says under which ids the template's lists have been copied into the draft."""
        self._draft = draft = style_map.draft.document
        self._template = template = style_map.template.usage.document
        self._placer = placer
        self._style_map = style_map
        self._code_style = style_map.template.style_for(Role.CODE)
        self._sheet = sheet
        self._old_lists = old_lists
        self._list_ids = list_ids
        self._template_lists = ListDefinitions(template)
        self._all_lists = ListDefinitions(draft)
        self._changes: dict[tuple[str, str], _StyleChange] = {}
        background = child(draft.main.root, W.background)
        page_was_dark = background is not None and is_dark(background.get(W.color))
        self.cleaner = Cleaner(draft.styles, template.styles, page_was_dark, not style_map.draft.is_typed)

    def restyle(self, roots: list[Element]) -> None:
        """Numbering and direct formatting are settled first, while each paragraph still names its old style."""
        numbered = []
        placed: dict[Element, str] = {}
        every = (
            item for root in roots for item in root.iter(W.p) if parent_of(item).get(W.type) not in SEPARATOR_NOTES
        )
        placements = {paragraph: self._placer.place(paragraph) for paragraph in every}
        gaps = Gaps(self._style_map, self._sheet, placements)
        for paragraph, placement in placements.items():
            placed[paragraph] = placement.style_id
            item = self._clean(paragraph, placement)
            if item.old or item.new_style:
                numbered.append(item)
        lists.assign(self._draft, numbered)
        gaps.write()
        for root in roots:
            let_rows_grow(root)
            self._rename_styles(root, placed)

    def _clean(self, paragraph: Element, placement: Placement) -> lists.Item:
        styles = value(paragraph, W.pPr, W.pStyle) or self._draft.styles.default_id, placement.style_id
        if styles not in self._changes:
            self._changes[styles] = self._change_of(*styles)
        change = self._changes[styles]
        own_list = child(paragraph, W.pPr, W.numPr)
        position = change.old_list if own_list is None else self._old_lists.of_paragraph(paragraph)
        indent = change.old_indent if number(own_list, W.numId) is None else None
        role = Role.HEADING if change.is_heading else placement.role
        if role is Role.CODE and placement.style_id == self._code_style:
            role = None  # the template says how code looks
        self.cleaner.clean(paragraph, styles[0], change.template_base, role, in_list=position is not None)
        if role is Role.CLAUSE and (level := self._draft.styles.heading_level(paragraph)):
            put_property(paragraph, W.outlineLvl, val=level - 1)
        return lists.Item(
            paragraph,
            position,
            change.old_list,
            indent,
            change.new_list,
            change.is_heading,
            placement.is_unnumbered,
            placement.keeps_list_look,
        )

    def _change_of(self, old_style: str, new_style: str) -> _StyleChange:
        styles = self._template.styles
        return _StyleChange(
            old_list=self._old_lists.of_style(old_style),
            old_indent=style_indent(self._draft, old_style),
            new_list=self._copied_list(new_style),
            template_base=self._sheet.template_base(new_style),
            is_heading=new_style in styles.by_id and styles.level_of(new_style) is not None,
        )

    def _copied_list(self, style_id: str) -> ListPosition | None:
        """The draft's copy of the list that a style has in the template."""
        position = self._template_lists.of_style(style_id)
        if position is None:
            return None
        copy_id = self._list_ids[position.list.instance.get(W.numId, "")]
        return self._all_lists.at(int(copy_id), position.depth)

    def _rename_styles(self, root: Element, placed: dict[Element, str]) -> None:
        for reference in list(root.iter(*KINDS)):
            if reference.tag == W.pStyle and parent_of(reference).getparent() in placed:
                continue
            old_id = reference.get(W.val)
            new_id = self._sheet.new_id(StyleKey(KINDS[str(reference.tag)], old_id)) if old_id else ""
            if new_id:
                reference.set(W.val, new_id)
            else:
                detach(reference)
        for paragraph in root.iter(W.p):
            present = value(paragraph, W.pPr, W.pStyle) or self._template.styles.default_id
            if placed.get(paragraph, present) != present:
                put_property(paragraph, W.pStyle, val=placed[paragraph])
