"""A Word document: its stories and their paragraphs, by index."""

import posixpath
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property

from docrelay.errors import Code, DocrelayError, invalid
from docrelay.v1 import docx_read_pb2 as pb
from docrelay_docx.package.parts import WORD_PART_TYPE, Package
from docrelay_docx.package.xml_part import DECLARATION, XmlPart
from docrelay_docx.wordml.content import Content, shown_branch
from docrelay_docx.wordml.elements import Element, R, W, child, ensure, parent_of, value
from docrelay_docx.wordml.styles import Styles
from docrelay_docx.wordml.walk import Found, Setting, Walk

BODY = pb.STORY_UNSPECIFIED
SEPARATOR_NOTES = ("separator", "continuationSeparator", "continuationNotice")


@dataclass(eq=False, slots=True)
class Paragraph:
    index: int
    element: Element
    story: "pb.Story.ValueType"
    part: XmlPart
    setting: Setting
    open_fields: tuple[bool, ...]
    document: "Document"
    copies: list["Paragraph"] = field(default_factory=list)  # its twins in a text box's fallback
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
        if self.setting.removed:
            return Content(None)
        return Content(self.element, self.open_fields, self.document.styles.hiding_rule(self.element))


class Document:
    def __init__(self, package: Package) -> None:
        self.package = package
        self.main = package.xml(package.main_name)
        if self.main.root.tag != W.document:
            message = "This is not a Word file: its main part is of another kind. Save it as .docx."
            raise DocrelayError(Code.PARSE_ERROR, message)
        self._part_names: dict[str, list[str]] = {}  # finding one reads every relationship, links included
        self.styles = Styles(self)
        self.walk = Walk()
        self.unpaired_boxes: set[Element] = set()  # paragraphs whose box has a fallback that is no true copy

    @property
    def body(self) -> Element:
        return ensure(self.main.root, W.body)

    def part(self, kind: str) -> XmlPart | None:
        """The main part's one related part of a kind, such as `numbering`."""
        if not (names := self._part_names.get(kind)) or not self.package.find(names[0]):
            names = self._part_names[kind] = self.package.related(self.main.name, kind)
        return self.package.xml(names[0]) if names else None

    def ensure_part(self, kind: str) -> XmlPart:
        """As `part`, adding an empty one if need be. For parts whose root is named after their kind."""
        if found := self.part(kind):
            return found
        content = DECLARATION + f'<w:{kind} xmlns:w="{W.URI}" xmlns:r="{R.URI}"/>'.encode()
        name = posixpath.join(posixpath.dirname(self.main.name), f"{kind}.xml")
        return self.package.xml(
            self.package.add_related(self.main.name, kind, name, content, WORD_PART_TYPE.format(kind))
        )

    def setting(self, tag: str) -> Element | None:
        settings = self.part("settings")
        return child(settings.root, tag) if settings else None

    @cached_property
    def stories(self) -> list[tuple["pb.Story.ValueType", XmlPart]]:
        """In index order. Headers and footers follow the order of the sections that use them."""
        relationships = self.package.relationships(self.main.name)
        references = self.main.root.iter(W.headerReference, W.footerReference)
        used = {name: n for n, name in enumerate(dict.fromkeys(reference.get(R.id) for reference in references))}
        relationships.sort(key=lambda item: used.get(item.id, len(used)))
        kinds = {
            "header": pb.STORY_HEADER,
            "footer": pb.STORY_FOOTER,
            "footnotes": pb.STORY_FOOTNOTE,
            "endnotes": pb.STORY_ENDNOTE,
        }
        others = {r.part: story for kind, story in kinds.items() for r in relationships if r.kind == kind and r.part}
        return [(BODY, self.main), *((story, self.package.xml(name)) for name, story in others.items())]

    def story_roots(self) -> list[Element]:
        """The stories' trees as they are now, with any part that an edit has added."""
        names = self.package.related(self.main.name, "header", "footer", "footnotes", "endnotes")
        return [self.main.root, *(self.package.xml(name).root for name in names)]

    @cached_property
    def paragraphs(self) -> list[Paragraph]:
        """As they were when first asked for."""
        shown: list[Paragraph] = []
        spare: dict[Element, list[Paragraph]] = defaultdict(list)
        for story, part in self.stories:
            for element, setting, open_fields in self._content_paragraphs(part):
                paragraph = Paragraph(len(shown) + 1, element, story, part, setting, open_fields, self)
                (shown if setting.spare_branch is None else spare[setting.spare_branch]).append(paragraph)
        if spare:
            self._pair_copies({paragraph.element: paragraph for paragraph in shown}, spare)
        return shown

    def paragraph(self, index: int) -> Paragraph:
        if not 1 <= index <= len(self.paragraphs):
            message = f"There is no paragraph {index}: indices run from 1 to {len(self.paragraphs)}. See docx_read."
            raise invalid(message, total=len(self.paragraphs))
        return self.paragraphs[index - 1]

    def _content_paragraphs(self, part: XmlPart) -> Iterator[Found]:
        for found in self.walk.paragraphs(part.root):
            note = found.setting.note
            if note is None or note.get(W.type) not in SEPARATOR_NOTES or next(note.iter(W.t), None) is not None:
                yield found

    def _pair_copies(self, by_element: dict[Element, Paragraph], spare: dict[Element, list[Paragraph]]) -> None:
        for branch, copies in spare.items():
            shown = shown_branch(parent_of(branch))
            originals = [] if shown is None else [by_element[p] for p in shown.iter(W.p) if p in by_element]
            in_step = len(originals) == len(copies) and all(
                original.text == copy.text for original, copy in zip(originals, copies, strict=True)
            )
            for position, original in enumerate(originals):
                # Out of step, as when a group's boxes come in another order, a copy is known by its text.
                same_text = (copy for copy in copies if copy.text == original.text)
                twin = copies[position] if in_step else next(same_text, None)
                if twin is None:
                    self.unpaired_boxes.add(original.element)
                    continue
                twin.index = original.index
                original.copies.append(twin)
                if not in_step:
                    copies.remove(twin)
