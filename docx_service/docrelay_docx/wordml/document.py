"""A Word document: its stories and their paragraphs, by index."""

import posixpath
from collections import defaultdict
from collections.abc import Callable, Hashable
from dataclasses import dataclass
from functools import cached_property
from typing import Any, TypeVar

from docrelay.errors import Code, DocrelayError, invalid
from docrelay.v1 import docx_read_pb2 as pb
from docrelay_docx.package.parts import WORD_PART_TYPE, Package
from docrelay_docx.package.xml_part import DECLARATION, XmlPart
from docrelay_docx.wordml.elements import Element, R, W, child, ensure, parent_of, value
from docrelay_docx.wordml.styles.sheet import Styles
from docrelay_docx.wordml.text.content import Content, shown_branch
from docrelay_docx.wordml.walk import Surroundings, Walk

T = TypeVar("T")

BODY = pb.STORY_UNSPECIFIED
NOTE_OF_REFERENCE = {W.footnoteReference: W.footnote, W.endnoteReference: W.endnote}
# The stories besides the body, in index order, by the kind of their parts.
STORIES = {
    "header": pb.STORY_HEADER,
    "footer": pb.STORY_FOOTER,
    "footnotes": pb.STORY_FOOTNOTE,
    "endnotes": pb.STORY_ENDNOTE,
}
SEPARATOR_NOTES = ("separator", "continuationSeparator", "continuationNotice")


@dataclass(eq=False, slots=True)
class Paragraph:
    index: int
    element: Element
    story: "pb.Story.ValueType"
    part: XmlPart
    surroundings: Surroundings
    open_fields: tuple[bool, ...]
    document: "Document"
    copies: tuple["Paragraph", ...] = ()  # the same paragraph in a text box's fallback
    _content: Content | None = None

    @property
    def content(self) -> Content:
        """As it was when first asked for, which for an edit is before any change."""
        if self._content is None:
            self._content = self.read()
        return self._content

    @property
    def text(self) -> str:
        return self.content.text

    @property
    def style_id(self) -> str:
        return value(self.element, W.pPr, W.pStyle) or self.document.styles.default_id

    def read(self) -> Content:
        """As it is now."""
        if self.surroundings.removed:
            return Content(None)
        return Content(self.element, self.open_fields, self.document.styles)


class Document:
    def __init__(self, package: Package) -> None:
        self.package = package
        self.main = package.xml(package.main_name)
        if self.main.root.tag != W.document:
            message = "This is not a Word file: its main part is of another kind. Save it as .docx."
            raise DocrelayError(Code.PARSE_ERROR, message)
        self._part_names: dict[str, list[str]] = {}  # finding one reads every relationship, links included
        self.styles = Styles(package, self.main.name)
        self.walk = Walk()
        self.unpaired_boxes: set[Element] = set()  # paragraphs whose box has a fallback that is no true copy
        self._remembered: dict[Hashable, Any] = {}

    def once(self, survey: Callable[..., T], *arguments: Hashable) -> T:
        """What `survey(document, *arguments)` gave when first asked, so that many operations share one pass."""
        if (key := (survey, arguments)) not in self._remembered:
            self._remembered[key] = survey(self, *arguments)
        found: T = self._remembered[key]
        return found

    @property
    def body(self) -> Element:
        return ensure(self.main.root, W.body)

    def part(self, kind: str) -> XmlPart | None:
        """The main part's one related part of a kind, such as `numbering`."""
        names = self._part_names.get(kind)
        if not names or not self.package.find(names[0]):
            names = self._part_names[kind] = self.package.related(self.main.name, kind)
        return self.package.xml(names[0]) if names else None

    def ensure_part(self, kind: str) -> XmlPart:
        """As `part`, adding an empty one if need be. For parts whose root is named after their kind."""
        if found := self.part(kind):
            return found
        content = DECLARATION + f'<w:{kind} xmlns:w="{W.URI}" xmlns:r="{R.URI}"/>'.encode()
        name = posixpath.join(posixpath.dirname(self.main.name), f"{kind}.xml")
        name = self.package.add_related(self.main.name, kind, name, content, WORD_PART_TYPE.format(kind))
        return self.package.xml(name)

    def setting(self, tag: str) -> Element | None:
        settings = self.part("settings")
        return child(settings.root, tag) if settings else None

    @cached_property
    def stories(self) -> list[tuple["pb.Story.ValueType", XmlPart]]:
        """In index order. Headers and footers follow the order of the sections that use them."""
        relationships = self.package.relationships(self.main.name)
        first_uses: dict[str | None, int] = {}
        for reference in self.main.root.iter(W.headerReference, W.footerReference):
            first_uses.setdefault(reference.get(R.id), len(first_uses))
        relationships.sort(key=lambda item: first_uses.get(item.id, len(first_uses)))
        by_part: dict[str, pb.Story.ValueType] = {}
        for kind, story in STORIES.items():
            by_part |= {item.part: story for item in relationships if item.kind == kind and item.part}
        return [(BODY, self.main), *((story, self.package.xml(name)) for name, story in by_part.items())]

    def story_roots(self) -> list[Element]:
        """The stories' trees as they are now, with any part that an edit has added."""
        names = self.package.related(self.main.name, *STORIES)
        return [self.main.root, *(self.package.xml(name).root for name in names)]

    @cached_property
    def paragraphs(self) -> list[Paragraph]:
        """As they were when first asked for."""
        shown: list[Paragraph] = []
        spare: dict[Element, list[Paragraph]] = defaultdict(list)
        for story, part in self.stories:
            for element, surroundings, open_fields in self.walk.paragraphs(part.root):
                if surroundings.note is not None and _is_separator(surroundings.note):
                    continue
                paragraph = Paragraph(len(shown) + 1, element, story, part, surroundings, open_fields, self)
                if surroundings.spare_branch is None:
                    shown.append(paragraph)
                else:
                    spare[surroundings.spare_branch].append(paragraph)
        if spare:
            self._pair_copies({paragraph.element: paragraph for paragraph in shown}, spare)
        return shown

    @cached_property
    def by_element(self) -> dict[Element, Paragraph]:
        """`paragraphs`, by their w:p."""
        return {paragraph.element: paragraph for paragraph in self.paragraphs}

    def paragraphs_in(self, part: XmlPart) -> list[Paragraph]:
        """Those of a header or footer. In one that was added since `paragraphs` was asked for, their index is 0."""
        if known := [paragraph for paragraph in self.paragraphs if paragraph.part is part]:
            return known
        story = pb.STORY_HEADER if part.root.tag == W.hdr else pb.STORY_FOOTER
        found = self.walk.paragraphs(part.root)
        added = [Paragraph(0, element, story, part, around, fields, self) for element, around, fields in found]
        return [paragraph for paragraph in added if paragraph.surroundings.spare_branch is None]

    def paragraph(self, index: int) -> Paragraph:
        if not 1 <= index <= len(self.paragraphs):
            message = f"There is no paragraph {index}: indices run from 1 to {len(self.paragraphs)}. See docx_read."
            raise invalid(message, total=len(self.paragraphs))
        return self.paragraphs[index - 1]

    def _pair_copies(self, by_element: dict[Element, Paragraph], spare: dict[Element, list[Paragraph]]) -> None:
        for branch, copies in spare.items():
            shown = shown_branch(parent_of(branch))
            originals = [] if shown is None else [by_element[p] for p in shown.iter(W.p) if p in by_element]
            in_step = [original.text for original in originals] == [copy.text for copy in copies]
            for position, original in enumerate(originals):
                copy = copies[position] if in_step else _take_by_text(copies, original.text)
                if copy is None:
                    self.unpaired_boxes.add(original.element)
                else:
                    copy.index = original.index
                    original.copies += (copy,)


def _is_separator(note: Element) -> bool:
    """The rule above the notes, unless someone has typed into it."""
    return note.get(W.type) in SEPARATOR_NOTES and next(note.iter(W.t), None) is None


def _take_by_text(copies: list[Paragraph], text: str) -> Paragraph | None:
    """Out of step, as when a group's boxes come in another order, a copy is known by its text."""
    for position, copy in enumerate(copies):
        if copy.text == text:
            return copies.pop(position)
    return None
