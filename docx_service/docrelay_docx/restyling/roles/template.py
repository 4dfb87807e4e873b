"""The template's style for each job."""

from functools import cached_property

from docrelay_docx.building.properties import paragraph_properties
from docrelay_docx.markdown import destination
from docrelay_docx.restyling.roles.usage import ROLES_BY_NAME, Role, Usage
from docrelay_docx.wordml.document import Document
from docrelay_docx.wordml.elements import W, value

# Word's own styles, which come before any other that does the job.
USUAL_NAMES = {
    Role.TITLE: "Title",
    Role.SUBTITLE: "Subtitle",
    Role.BULLET: "List Bullet",
    Role.NUMBER: "List Number",
    Role.QUOTE: "Quote",
    Role.CAPTION: "Caption",
}


class TemplateRoles:
    def __init__(self, template: Document) -> None:
        self.usage = Usage(template)
        self.styles = template.styles
        self._template = template
        self._by_role: dict[Role, str | None] = {}
        ids = (style.get(W.styleId, "") for style in self.styles.of_type("paragraph"))
        self._most_used_first = sorted(ids, key=lambda style_id: -len(self.usage.by_style.get(style_id, ())))

    @cached_property
    def shown_prose(self) -> str | None:
        """The style of its sample text. Of several, one that leaves a gap between paragraphs."""
        shown = self.usage.prose_styles
        return next(filter(self.sets_apart, shown), shown[0] if shown else None)

    @property
    def intended_prose(self) -> str:
        """For a template that has no sample text."""
        return value(destination.whole_body(self._template, None).body, W.pStyle) or self.styles.default_id

    def sets_apart(self, style_id: str | None) -> bool:
        return destination.sets_apart(self._template, paragraph_properties(style_id))

    @cached_property
    def headings(self) -> dict[int, str]:
        """By level. Of several styles with one level, Word's own heading comes first."""
        headings: dict[int, str] = {}
        for style_id in self._most_used_first:
            if level := self.usage.level_of(style_id):
                headings.setdefault(level, self.styles.counterpart(f"heading {level}") or style_id)
        return headings

    def nearest_heading(self, level: int) -> str | None:
        if not self.headings:
            return None
        return self.headings[min(self.headings, key=lambda other: (abs(other - level), other))]

    def numbers(self, style_id: str | None) -> bool:
        position = self.usage.lists.of_style(style_id) if style_id else None
        return position is not None and not position.is_bullet and "%" in position.level.text

    def suits_clauses(self, style_id: str) -> bool:
        """Whether this heading style is one for whole sentences, as in a template for contracts."""
        font, body = self.usage.fonts.of(style_id), self.usage.fonts.of(self.shown_prose)
        has_colour = value(self.styles.inherited(style_id, W.rPr, W.color)) not in (None, "auto", "000000")
        return self.usage.role_of(style_id) is Role.CLAUSE or (font == body and not has_colour)

    def style_for(self, role: Role) -> str | None:
        if role not in self._by_role:
            usual = self.styles.counterpart(USUAL_NAMES[role]) if role in USUAL_NAMES else None
            self._by_role[role] = usual or next(
                (item for item in self._most_used_first if self._does(item, role)), None
            )
        return self._by_role[role]

    def _does(self, style_id: str, role: Role) -> bool:
        """A cover's or a form's own styles would do the job badly, so a table's text and code go by name."""
        if self.usage.role_of(style_id) is not role or self.styles.inherited(style_id, W.pPr, W.framePr) is not None:
            return False
        if role in ROLES_BY_NAME and not ROLES_BY_NAME[role].search(self.usage.key_of(style_id)):
            return False
        if role in (Role.BULLET, Role.NUMBER):
            position = self.usage.lists.of_style(style_id)
            return position is not None and not self.usage.list_depth(style_id, position)
        return role is not Role.TABLE_TEXT or not self.usage.fonts.of(style_id).is_bold

    def list_style(self, role: Role, depth: int) -> tuple[str | None, bool]:
        """The style for items of this depth, and whether it is made for that very depth."""
        if depth and (exact := self.styles.counterpart(f"{USUAL_NAMES[role]} {depth + 1}")):
            return exact, True
        return self.style_for(role), depth == 0
