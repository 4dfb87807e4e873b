"""Keeps the gaps that tell a reader what belongs together, where the template's styles would lose them."""

from collections import defaultdict
from collections.abc import Mapping
from functools import cache, cached_property

from docrelay_docx.building.properties import paragraph_properties, put_property, update_property
from docrelay_docx.markdown.destination import sets_apart
from docrelay_docx.restyling.definitions import StyleSheet
from docrelay_docx.restyling.placing import Placement
from docrelay_docx.restyling.roles.matching import StyleMap
from docrelay_docx.restyling.roles.usage import LEAST_PROSE_CHARS, Role, reads_as_prose
from docrelay_docx.wordml.document import BODY, Paragraph
from docrelay_docx.wordml.elements import Element, M, W, child, value
from docrelay_docx.wordml.inheritance import paragraph_setting
from docrelay_docx.wordml.measures import measure, twips

USUAL_GAP_TWIPS = 120
WIDEST_UNSEEN_GAP_TWIPS = 40
LINE_TO_WRITE_ON = "_" * 8
SIDES = ("before", "after")


class Gaps:
    """Make it before the draft changes, and `write` it once the draft's own spacing has gone."""

    def __init__(self, style_map: StyleMap, sheet: StyleSheet, placements: Mapping[Element, Placement]) -> None:
        self._usage, self._draft = style_map.draft, style_map.draft.document
        self._template = style_map.template
        self._kept: dict[Element, dict[str, int]] = defaultdict(dict)
        self._kept_with_next: list[Element] = []
        self._new_gap = cache(self._gap_in_template)
        self._sets_apart = cache(self._template.sets_apart)
        table_styles = (self._template.style_for(Role.TABLE_TEXT), self._template.style_for(Role.TABLE_HEADING))
        for paragraph in self._draft.paragraphs:
            if paragraph.story != BODY or child(paragraph.element, W.pPr, W.pPrChange) is not None:
                continue
            placement = placements[paragraph.element]
            base = sheet.template_base(placement.style_id) or self._template.styles.default_id
            if paragraph.surroundings.cell:
                if base not in table_styles and placement.role is not Role.HEADING:
                    self._plan_cell(paragraph, base)
            elif next(paragraph.element.iter(W.r, M.oMath), None) is None:
                self._plan_spacer(paragraph, base)
            elif base == self._template.style_for(Role.TITLE):
                self._plan_title(paragraph, base)
            else:
                self._plan_text(paragraph, placement.role, base)

    def write(self) -> None:
        for paragraph, gaps in self._kept.items():
            update_property(paragraph, W.spacing, (), **gaps)
        for paragraph in self._kept_with_next:
            put_property(paragraph, W.keepNext)

    def _plan_spacer(self, paragraph: Paragraph, base: str) -> None:
        """An empty paragraph is a gap already."""
        for side in SIDES:
            if self._new_gap(base, side) and not self._gap(paragraph, side):
                self._kept[paragraph.element][side] = 0

    def _plan_title(self, paragraph: Paragraph, base: str) -> None:
        """A title that was made for a cover has no gap, so prose would touch it."""
        following = self._usage.after(paragraph)
        leads_prose = following and following.index == paragraph.index + 1 and reads_as_prose(following.text)
        if leads_prose and not self._new_gap(base, "after"):
            self._kept[paragraph.element]["after"] = 2 * USUAL_GAP_TWIPS

    def _plan_text(self, paragraph: Paragraph, role: Role | None, base: str) -> None:
        if role not in (Role.PROSE, Role.CLAUSE, Role.CODE) or paragraph.surroundings.box is not None:
            return
        element = paragraph.element
        if role is not Role.CODE and self._is_a_bold_subheading(paragraph):
            self._kept_with_next.append(element)
            if self._gap(paragraph, "before") > self._gap(paragraph, "after"):
                self._kept[element] |= {side: self._gap(paragraph, side) for side in SIDES}
        if not self._sets_apart(base):
            if role is not Role.CODE and sets_apart(self._draft, child(element, W.pPr)):
                self._kept[element].setdefault("after", USUAL_GAP_TWIPS)
        elif following := self._line_that_belongs_with(paragraph, role):
            self._kept[element]["after"] = 0
            if self._new_gap(base, "before"):
                self._kept[following.element]["before"] = 0
            if LINE_TO_WRITE_ON in paragraph.text:
                self._kept_with_next.append(element)
        if LINE_TO_WRITE_ON in paragraph.text and self._gap(paragraph, "before") > WIDEST_UNSEEN_GAP_TWIPS:
            self._kept[element]["before"] = self._gap(paragraph, "before")  # room to sign

    def _plan_cell(self, paragraph: Paragraph, base: str) -> None:
        """The gaps of the template's prose would leave a table half empty."""
        table = next(paragraph.element.iterancestors(W.tbl))
        by_table = self._draft.styles.inherited(value(table, W.tblPr, W.tblStyle), W.pPr, W.spacing)
        by_style = self._template.styles.inherited(base, W.pPr, W.spacing)
        for side in SIDES:
            old = twips(by_table, side)
            if old is not None and twips(by_style, side) is None:
                continue  # a table's style beats the file's defaults
            if twips(child(paragraph.element, W.pPr, W.spacing), side) is None:
                old = self._gap(paragraph, side) if old is None else old
                if self._new_gap(base, side) > old:
                    self._kept[paragraph.element][side] = old

    def _is_a_bold_subheading(self, paragraph: Paragraph) -> bool:
        return bool(paragraph.text.strip()) and self._usage.is_bold(paragraph) and self._usage.leads_text(paragraph)

    def _line_that_belongs_with(self, paragraph: Paragraph, role: Role | None) -> Paragraph | None:
        """The next line of an address, a signature or some code, which the draft sets closer than its prose."""
        following = self._usage.after(paragraph)
        if following is None or following.style_id != paragraph.style_id or self._is_followed_by_a_gap(paragraph):
            return None
        if role is Role.CODE:
            return following if self._usage.is_code(following) else None
        if self._usage.lists.of_paragraph(paragraph.element):
            return None
        lengths = len(paragraph.text.replace("_", "")), len(following.text)
        is_address = max(lengths) < LEAST_PROSE_CHARS and LINE_TO_WRITE_ON not in following.text
        return following if is_address and self._prose_is_set_apart else None

    @cached_property
    def _prose_is_set_apart(self) -> bool:
        prose = self._usage.prose
        return 2 * sum(map(self._is_followed_by_a_gap, prose)) > len(prose)

    def _is_followed_by_a_gap(self, paragraph: Paragraph) -> bool:
        """Of space, or of an empty paragraph."""
        following = self._usage.after(paragraph)
        if following is None or following.index != paragraph.index + 1:
            return True
        return max(self._gap(paragraph, "after"), self._gap(following, "before")) > WIDEST_UNSEEN_GAP_TWIPS

    def _gap(self, paragraph: Paragraph, side: str) -> int:
        properties = child(paragraph.element, W.pPr)
        return measure(paragraph_setting(self._draft, properties, W.spacing, getattr(W, side))) or 0

    def _gap_in_template(self, style_id: str, side: str) -> int:
        template, properties = self._template.usage.document, paragraph_properties(style_id)
        return measure(paragraph_setting(template, properties, W.spacing, getattr(W, side))) or 0
