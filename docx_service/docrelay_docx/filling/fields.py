"""Finds the places in a document that take a value, and the keys that name them."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from enum import StrEnum
from itertools import takewhile

from docrelay_docx.editing import controls
from docrelay_docx.filling.blanks import Blank, Form, find_blanks, is_ticked
from docrelay_docx.wordml.document import Document, Paragraph
from docrelay_docx.wordml.elements import W14, Element, W, child, local_name, value
from docrelay_docx.wordml.text import joins
from docrelay_docx.wordml.text.content import ZoneKind, drop_down_choice

LONGEST_PROMPT_AS_NAME = 60


class Kind(StrEnum):
    PLACEHOLDER = "placeholder"
    MERGE_FIELD = "merge_field"
    TEXT = "text"
    DATE = "date"
    CHECKBOX = "checkbox"
    DROPDOWN = "dropdown"
    COMBOBOX = "combobox"
    PICTURE = "picture"
    SECTION = "repeating_section"


# By local name, since early versions of Word 2013 wrote repeating sections in another namespace.
KINDS = {
    "date": Kind.DATE,
    "checkbox": Kind.CHECKBOX,
    "dropDownList": Kind.DROPDOWN,
    "comboBox": Kind.COMBOBOX,
    "picture": Kind.PICTURE,
    "repeatingSection": Kind.SECTION,
    "checkBox": Kind.CHECKBOX,
    "ddList": Kind.DROPDOWN,
}
BLANK_KINDS = {Form.BOX: Kind.CHECKBOX, Form.MERGE_FIELD: Kind.MERGE_FIELD}
# Controls that Word keeps for its own purposes, such as a table of contents or a citation.
NOT_FOR_VALUES = {"docPartObj", "docPartList", "bibliography", "citation", "equation", "group", "repeatingSectionItem"}


@dataclass(eq=False)
class Field:
    kind: Kind
    node: Element  # the w:sdt, a legacy form field's w:ffData, or a blank's w:p
    paragraphs: list[Paragraph]
    span: tuple[int, int] | None = None  # in its one paragraph; None for a control around whole paragraphs
    names: tuple[str, ...] = ()  # the first is the one that is listed
    id: str = ""
    sections: tuple[str, ...] = ()  # the names of the repeating section around it
    is_alone: bool = False  # the only field of its section's item
    blank: Blank | None = None  # for one that is written into the text

    @property
    def is_listed(self) -> bool:
        return not self.blank or self.blank.form not in (Form.OPTION, Form.DOUBTFUL)

    @property
    def extent(self) -> tuple[int, int]:
        """In its first paragraph."""
        return self.span or (0, len(self.paragraphs[0].text))

    @property
    def index(self) -> int:
        return self.paragraphs[0].index

    @property
    def is_control(self) -> bool:
        return self.node.tag == W.sdt

    @property
    def keys(self) -> tuple[str, ...]:
        """What fills it, the most particular first."""
        within = [f"{section}.{name}" for section in self.sections for name in self.names]
        keys = [self.id, *within, *self.names]
        if self.is_alone:
            keys += self.sections
        return tuple(dict.fromkeys(filter(None, keys)))

    @property
    def name(self) -> str:
        own = self.names[0]
        is_whole = not self.sections or own.startswith(tuple(f"{section}." for section in self.sections))
        return own if is_whole else f"{self.sections[0]}.{own}"

    @property
    def text(self) -> str:
        if self.span:
            return self.paragraphs[0].text[slice(*self.span)]
        text = ""
        for line in self.paragraphs[:-1]:
            text += line.text if joins.mark_is_deleted(line.element) else f"{line.text}\n"
        return text + self.paragraphs[-1].text

    @property
    def shows_prompt(self) -> bool:
        return child(self.node, W.sdtPr, W.showingPlcHdr) is not None

    @property
    def takes_paragraphs(self) -> bool:
        """Whether it is a rich-text control around whole paragraphs, and bound to nothing."""
        is_rich = self.kind is Kind.TEXT and child(self.node, W.sdtPr, W.text) is None
        return is_rich and self.span is None and controls.binding(self.node) is None

    @property
    def options(self) -> dict[str, str]:
        if self.is_control:
            return controls.options(self.node)
        return {entry.get(W.val, ""): entry.get(W.val, "") for entry in self.node.iterfind(f"{W.ddList}/{W.listEntry}")}

    @property
    def value(self) -> str:
        if self.blank:
            return str(is_ticked(self.text)).lower() if self.kind is Kind.CHECKBOX else ""
        if self.kind is Kind.CHECKBOX:
            box = child(self.node, W.sdtPr, W14.checkbox)
            if box is None:
                return str(self.text.startswith("☒")).lower()
            # A rejected change restores the glyph and not the state, and the glyph is what a reader sees.
            states = {controls.glyph(box, state).text: state for state in (True, False)}
            return str(states.get(self.text, controls.is_checked(box))).lower()
        if self.shows_prompt or self.kind in (Kind.SECTION, Kind.PICTURE):
            return ""
        if (entries := child(self.node, W.ddList)) is not None:
            return drop_down_choice(entries)
        return self.text if self.text.strip() else ""


def items_of(section: Element) -> list[Element]:
    found = section.iterfind(f"{W.sdtContent}/{W.sdt}")
    return [item for item in found if child(item, W.sdtPr, "{*}repeatingSectionItem") is not None]


def find_fields(document: Document) -> list[Field]:
    """In index order; a section comes before what it holds."""
    fields: list[Field] = []
    around: dict[Element, Field | None] = {}
    for paragraph in document.paragraphs:
        if paragraph.surroundings.removed:
            continue
        outward = takewhile(lambda item: item.tag == W.sdt, paragraph.element.iterancestors(W.sdt, W.txbxContent))
        for control in reversed(list(outward)):
            if control not in around:
                around[control] = _control(control, [], None)
                fields += filter(None, [around[control]])
            if field := around[control]:
                field.paragraphs.append(paragraph)
        fields += sorted(_within(paragraph), key=lambda field: field.span or ())
    _name(fields)
    return fields


def _within(paragraph: Paragraph) -> Iterator[Field]:
    content = paragraph.content
    for zone in content.zones:
        span = (zone.start, zone.end)
        if zone.kind is ZoneKind.CONTROL and zone.element is not None:
            yield from filter(None, [_control(zone.element, [paragraph], span)])
        elif zone.whole and zone.nodes and (data := child(zone.nodes[0], W.ffData)) is not None:
            kind = next((KINDS[name] for name in map(local_name, data) if name in KINDS), Kind.TEXT)
            yield Field(kind, data, [paragraph], span, tuple(filter(None, [value(data, W.name)])))
    for blank in find_blanks(content):
        kind, names = BLANK_KINDS.get(blank.form, Kind.PLACEHOLDER), (blank.name,) if blank.name else ()
        yield Field(kind, paragraph.element, [paragraph], blank.span, names, blank=blank)


def _control(control: Element, paragraphs: list[Paragraph], span: tuple[int, int] | None) -> Field | None:
    """None for one that only groups other things."""
    settings = [local_name(item) for item in control.iterfind(f"{W.sdtPr}/*")]
    kind = next((KINDS[tag] for tag in settings if tag in KINDS), Kind.TEXT)
    inner = next(control.iterdescendants(W.sdt, W.tr, W.txbxContent), None)
    is_group = inner is not None or len(control.findall(f"{W.sdtContent}/{W.tc}")) > 1
    if NOT_FOR_VALUES.intersection(settings) or (is_group and kind is not Kind.SECTION):
        return None
    names = (value(control, W.sdtPr, tag) or "" for tag in (W.tag, W.alias))
    return Field(kind, control, paragraphs, span, tuple(dict.fromkeys(filter(None, map(str.strip, names)))))


def _name(fields: list[Field]) -> None:
    """Gives each field an id, and one that has no name its prompt or that id. A section's items share names."""
    _give_ids(fields)
    sections = {field.node: field for field in fields if field.kind is Kind.SECTION}
    section_of = {item: section for node, section in sections.items() for item in items_of(node)}
    item_of: dict[Field, Element] = {}
    members: dict[Element, list[Field]] = defaultdict(list)
    for field in fields:
        item = next((outer for outer in field.node.iterancestors(W.sdt) if outer in section_of), None)
        if item is not None and field.is_listed:
            item_of[field] = item
            members[item].append(field)
    _name_the_nameless(fields, _models(sections, members))
    for field, item in item_of.items():
        section = section_of[item]
        field.sections = tuple(dict.fromkeys((section.name, *section.keys)))
        field.is_alone = len(members[item]) == 1 and field.kind is not Kind.SECTION


def _give_ids(fields: list[Field]) -> None:
    """A control's own id if no other has it, or else its place. Blanks are counted apart from controls."""
    uses = Counter(value(field.node, W.sdtPr, W.id) for field in fields)
    ordinals = Counter[str]()
    for field in fields:
        if field.is_listed:
            place = f"#b{field.index}" if field.blank else f"#p{field.index}"
            ordinals[place] += 1
            own = value(field.node, W.sdtPr, W.id)
            field.id = f"#{own}" if own and uses[own] == 1 else f"{place}-{ordinals[place]}"


def _models(sections: Iterable[Element], members: dict[Element, list[Field]]) -> dict[Field, Field]:
    """For each field of a section's later items, the same field of its first item."""
    models: dict[Field, Field] = {}
    for section in sections:
        items = [members[item] for item in items_of(section)]
        for later in items[1:]:
            if len(later) == len(items[0]):
                models.update(zip(later, items[0], strict=True))
    return models


def _name_the_nameless(fields: list[Field], models: dict[Field, Field]) -> None:
    uses, uses_by_controls = Counter[str](), Counter[str]()
    for field in fields:
        if field not in models:
            uses.update(field.names or [_prompt(field)])
            if not field.blank:
                uses_by_controls.update(field.names or [_prompt(field)])
    for field in fields:
        if field.names:
            continue
        prompt = _prompt(field)
        if field in models:
            field.names = models[field].names
        elif prompt and (uses if field.blank else uses_by_controls)[prompt] == 1:
            field.names = (prompt,)
        else:
            field.names = (field.id,)


def _prompt(field: Field) -> str:
    if field.blank:
        words = " ".join(field.blank.label.split()).strip(" .:,;")
    else:
        words = " ".join(field.text.split()).strip("[]<> .") if field.shows_prompt else ""
    return words if len(words) <= LONGEST_PROMPT_AS_NAME else ""
