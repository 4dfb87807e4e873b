"""How a document uses its styles: the job that each does, and what its prose looks like."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from enum import Enum, auto
from functools import cached_property

from docrelay_docx.editing.text import looks
from docrelay_docx.wordml.document import BODY, Document, Paragraph
from docrelay_docx.wordml.elements import W, child, parent_of, switch
from docrelay_docx.wordml.fonts import Font, Fonts
from docrelay_docx.wordml.lists.definitions import ListDefinitions, ListPosition
from docrelay_docx.wordml.sections import covers
from docrelay_docx.wordml.styles.names import name_key
from docrelay_docx.wordml.styles.sheet import shown_name


class Role(Enum):
    PROSE = auto()
    TITLE = auto()
    SUBTITLE = auto()
    HEADING = auto()
    CLAUSE = auto()  # whole sentences in a heading style, as in many contracts
    BULLET = auto()
    NUMBER = auto()
    QUOTE = auto()
    CODE = auto()
    CAPTION = auto()
    TABLE_TEXT = auto()
    TABLE_HEADING = auto()
    COVER_LINE = auto()
    STRUCTURE = auto()


# Word makes these itself when it needs them, so few templates store them; as prose, they would stop doing their job.
STRUCTURAL = re.compile(
    r"(sub)?title|caption|header|footer|(foot|end)notetext|annotation(text|subject)|balloontext|bibliography"
    r"|(toc|index)(\d|heading)|toaheading|tableof(figures|authorities)"
)
TABLE = r"(table|tabelle|tabla|tabel|cell|column|表)"
ROLES_BY_NAME = {
    Role.CAPTION: re.compile(r"caption$|^(table|figure)(sub)?title"),
    Role.TABLE_HEADING: re.compile(rf"{TABLE}.*(head|kopf|头)"),
    Role.TABLE_TEXT: re.compile(rf"{TABLE}(?!.*(bullet|list|note|source))"),
    Role.QUOTE: re.compile(r"quot|blocktext|zitat|引用"),
    Role.CODE: re.compile(r"^(source)?code|listing|preformatted|verbatim"),
}
TITLES_BY_NAME = {Role.SUBTITLE: re.compile(r"subtitle$"), Role.TITLE: re.compile(r"title$")}
HEADING_NAME = re.compile(r"head(ing|line)?\d?$|subsection|überschrift|标题")
LEAST_PROSE_CHARS = 60
LONGEST_HEADING_CHARS = 120
LONGEST_LIST_ITEM_CHARS = 250  # numbered paragraphs that are longer are clauses
LARGER = 1.2  # than the body text, for a size to mean something
MOST_STACKED_HEADINGS = 4
SENTENCE_ENDS = (".", "。", ",", ";")


class Usage:
    """Ask before the document changes."""

    def __init__(self, document: Document) -> None:
        self.document = document
        self.fonts = Fonts(document)
        self.lists = ListDefinitions(document)
        body = (item for item in document.paragraphs if item.story == BODY and item.surroundings.box is None)
        self.written = [item for item in body if item.text.strip()]
        self.by_style: dict[str, list[Paragraph]] = defaultdict(list)
        for paragraph in self.written:
            self.by_style[paragraph.style_id].append(paragraph)
        self._following = dict(zip(self.written, self.written[1:], strict=False))
        self._fonts_in: dict[Paragraph, Counter[Font]] = {}
        self._roles: dict[str, Role] = {}

    def fonts_in(self, paragraph: Paragraph) -> list[Font]:
        return list(self._characters_by_font(paragraph))

    def _characters_by_font(self, paragraph: Paragraph) -> Counter[Font]:
        if paragraph not in self._fonts_in:
            characters = self._fonts_in[paragraph] = Counter()
            style_id = paragraph.style_id
            for piece in paragraph.content.pieces:
                if piece.text.strip():
                    characters[self.fonts.of(style_id, parent_of(piece.node))] += len(piece.text)
        return self._fonts_in[paragraph]

    def is_bold(self, paragraph: Paragraph) -> bool:
        return all(font.is_bold for font in self.fonts_in(paragraph))

    def size_of(self, paragraph: Paragraph) -> int:
        """Of its smallest text, in half points."""
        return min((font.half_points for font in self.fonts_in(paragraph)), default=0)

    def usual_size(self, style_id: str) -> int:
        """That which most of the style's paragraphs show, whatever the style says. 0 if it has none."""
        sizes = Counter(map(self.size_of, self.by_style.get(style_id, ())))
        return max(sizes, key=sizes.__getitem__, default=0)

    def after(self, paragraph: Paragraph) -> Paragraph | None:
        """The next that has text."""
        return self._following.get(paragraph)

    @cached_property
    def body_font(self) -> Font:
        """That of most of the text outside tables."""
        characters: Counter[Font] = Counter()
        for paragraph in [item for item in self.written if not item.surroundings.cell] or self.written:
            characters.update(self._characters_by_font(paragraph))
        return max(characters, key=characters.__getitem__, default=self.fonts.of(None))

    @cached_property
    def is_typed(self) -> bool:
        """Whether fixed pitch is the look of the prose, as in a script, and so no sign of code."""
        sentences = [item for item in self.written if reads_as_prose(item.text)]
        return self.fonts.of(None).is_fixed_pitch or _most(sentences, self._is_fixed_pitch)

    def is_code(self, paragraph: Paragraph) -> bool:
        return self._is_fixed_pitch(paragraph) and not self.is_typed

    def _is_fixed_pitch(self, paragraph: Paragraph) -> bool:
        fonts = self.fonts_in(paragraph)
        return bool(fonts) and all(font.is_fixed_pitch for font in fonts)

    @cached_property
    def prose(self) -> list[Paragraph]:
        """The paragraphs of running text."""
        long = (item for item in self.written if len(item.text) >= LEAST_PROSE_CHARS and not item.surroundings.cell)
        plain = (item for item in long if self.role_of(item.style_id) is Role.PROSE and "___" not in item.text)
        return [item for item in plain if looks.is_body_text(self.document, item.element)]

    @cached_property
    def prose_styles(self) -> list[str]:
        """From the one with most text."""
        characters: Counter[str] = Counter()
        for paragraph in self.prose:
            characters[paragraph.style_id] += len(paragraph.text)
        return [style_id for style_id, _ in characters.most_common()]

    def key_of(self, style_id: str) -> str:
        style = self.document.styles.by_id.get(style_id)
        return name_key(style_id if style is None else shown_name(style))

    def level_of(self, style_id: str) -> int | None:
        """A title has no level here: as the first heading, it would take that heading's number."""
        return None if STRUCTURAL.fullmatch(self.key_of(style_id)) else self.document.styles.level_of(style_id) or None

    def list_depth(self, style_id: str, position: ListPosition) -> int:
        """From 0. List Bullet 2 is a list of its own, which only its name and indent put below List Bullet."""
        by_name = re.search(r"(bullet|number|list)([2-9])$", self.key_of(style_id))
        return max(position.depth, int(by_name[2]) - 1 if by_name else 0)

    def role_of(self, style_id: str) -> Role:
        if style_id not in self._roles:
            self._roles[style_id] = self._role(style_id)
        return self._roles[style_id]

    def _role(self, style_id: str) -> Role:
        key, members = self.key_of(style_id), self.by_style.get(style_id, [])
        if style_id == self.document.styles.default_id:
            return Role.PROSE
        if STRUCTURAL.fullmatch(key):
            return Role.STRUCTURE
        if self.level_of(style_id):
            return Role.CLAUSE if _most(members, lambda item: reads_as_prose(item.text)) else Role.HEADING
        position = self.lists.of_style(style_id)
        if position and position.is_bullet:
            return Role.BULLET
        if by_name := next((role for role, name in ROLES_BY_NAME.items() if name.search(key)), None):
            return by_name
        if _most(members, lambda item: bool(item.surroundings.cell)) and not position:
            return Role.TABLE_TEXT
        return self._role_by_look(style_id, members, position)

    def _role_by_look(self, style_id: str, members: Sequence[Paragraph], position: ListPosition | None) -> Role:
        if self.fonts.of(style_id).is_fixed_pitch and not self.is_typed:
            return Role.CODE
        if len(members) == 1 and self._stands_out(style_id):
            for role, name in TITLES_BY_NAME.items():
                if name.search(self.key_of(style_id)):
                    return role
        # One bold line may as well be a salutation or a name.
        is_a_series = len(members) > 1 or HEADING_NAME.search(self.key_of(style_id))
        if is_a_series and self._stands_out(style_id) and _most(members, self._leads_other_text):
            return Role.HEADING
        return Role.NUMBER if position and is_plain_list(position, members) else Role.PROSE

    def _stands_out(self, style_id: str) -> bool:
        font = self.fonts.of(style_id)
        keeps_with_next = switch(self.document.styles.inherited(style_id, W.pPr, W.keepNext))
        if font.half_points > self.body_font.half_points or (font.is_bold and not self.body_font.is_bold):
            return True
        return bool(keeps_with_next and HEADING_NAME.search(self.key_of(style_id)))

    def _leads_other_text(self, paragraph: Paragraph) -> bool:
        following = self.after(paragraph)
        return following is not None and following.style_id != paragraph.style_id and self.leads_text(paragraph)

    def leads_text(self, paragraph: Paragraph) -> bool:
        """Whether it is a short line soon followed by text on its page, as a cover's or an address's lines are not."""
        if not reads_as_a_line(paragraph.text) or paragraph.surroundings.cell:
            return False
        line = paragraph
        for _ in range(MOST_STACKED_HEADINGS):
            following = self.after(line)
            if following is None or self._page_ends_between(line, following):
                return False
            if self._is_text(following, paragraph.style_id):
                return True
            line = following
        return False

    def _page_ends_between(self, first: Paragraph, second: Paragraph) -> bool:
        between = self.document.paragraphs[first.index : second.index - 1]
        breaks_after = first.text.endswith("\n") or child(first.element, W.pPr, W.sectPr) is not None
        return any(map(covers.ends_a_page, [first, *between] if breaks_after else between)) or covers.starts_a_page(
            second
        )

    def _is_text(self, paragraph: Paragraph, heading_style_id: str) -> bool:
        if len(paragraph.text) >= LEAST_PROSE_CHARS or paragraph.surroundings.cell:
            return True
        position = self.lists.of_paragraph(paragraph.element)
        is_item = position is not None and (position.is_bullet or paragraph.style_id != heading_style_id)
        return is_item or paragraph.text.rstrip().endswith((*SENTENCE_ENDS, ":", "?"))


def reads_as_a_line(text: str) -> bool:
    return len(text.strip()) <= LONGEST_HEADING_CHARS and not text.rstrip().endswith(SENTENCE_ENDS)


def reads_as_prose(text: str) -> bool:
    return len(text) > LONGEST_HEADING_CHARS or (
        len(text) >= LEAST_PROSE_CHARS and text.rstrip().endswith(SENTENCE_ENDS)
    )


def is_plain_list(position: ListPosition, members: Sequence[Paragraph]) -> bool:
    """Short steps, and not a contract's clauses."""
    return position.level.text.count("%") == 1 and not _most(
        members, lambda item: len(item.text) > LONGEST_LIST_ITEM_CHARS
    )


def _most(paragraphs: Sequence[Paragraph], test: Callable[[Paragraph], bool]) -> bool:
    return 2 * sum(map(test, paragraphs)) > len(paragraphs)
