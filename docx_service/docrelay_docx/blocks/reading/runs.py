"""Reads a paragraph's content as runs."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from typing import Any

from docrelay.v1.docx_blocks_pb2 import BlockRun, Blocks, ParagraphBlock
from docrelay_docx.blocks import objects, properties
from docrelay_docx.blocks.reading.file import FileReader
from docrelay_docx.building.links import address_in_field
from docrelay_docx.building.runs import SOFT_HYPHEN
from docrelay_docx.building.styles import builtin
from docrelay_docx.package.xml_part import XmlPart
from docrelay_docx.wordml.elements import MC, Element, R, W, child, switch, value
from docrelay_docx.wordml.objects import DRAWINGS
from docrelay_docx.wordml.styles.names import name_key
from docrelay_docx.wordml.styles.sheet import shown_name
from docrelay_docx.wordml.text import equations
from docrelay_docx.wordml.text.content import CHARACTERS, EQUATIONS, SKIPPED, drop_down_choice, shown_branch
from docrelay_docx.wordml.text.symbols import symbol
from docrelay_runtime.warning_codes import WarningCode

NOTES = {W.footnoteReference: "footnote", W.endnoteReference: "endnote"}
NEEDS_OTHER_FONTS = re.compile("[\u0590-\u1dff\u2e80-\U0010ffff]")
PRIVATE_USE = re.compile("[\ue000-\uf8ff]")


@dataclass
class _Field:
    code: str = ""
    in_code: bool = True
    is_plain: bool = True  # False for a form field, or one with a field in its code
    link: str = ""
    start: BlockRun | None = None


class RunReader:
    """For one story, since fields and bookmarks run on from one paragraph to the next."""

    def __init__(self, file: FileReader, part: XmlPart, read_story: Callable[[Element, XmlPart, int], Blocks]) -> None:
        """`read_story` reads a note or a box, given its part and how deeply it is nested."""
        self._file, self._part, self._read_story = file, part, read_story
        self._fields: list[_Field] = []
        self._bookmarks: dict[str | None, str] = {}
        self._starting: list[str] = []  # bookmarks that start at the next run
        self._runs: list[BlockRun] = []
        self._last: BlockRun | None = None
        self._last_format: dict[str, Any] | None = None  # of the last run, if more text may join it
        self._texts: list[str] = []  # which has yet to get these
        self._depth, self._hidden = 0, False

    def read(self, joined: list[Element], block: ParagraphBlock, style_id: str, depth: int) -> None:
        """`joined` is a paragraph, or several that will become one, with any bookmarks' marks between them."""
        self._runs, self._last_format, self._depth = [], None, depth
        self._hidden = bool(switch(self._file.document.styles.inherited(style_id, W.rPr, W.vanish)))
        for element in joined:
            self.note_bookmark(element)
            self._inline(element, "")
        if self._starting and not self._runs:
            self._add({})
        self._finish_text()
        block.SetInParent()
        block.runs.extend(self._runs)
        self._last = block.runs[-1] if self._runs else self._last

    def note_bookmark(self, mark: Element) -> None:
        """Word's own bookmarks, whose names start with an underscore, are kept only if something points to them."""
        if mark.tag == W.bookmarkStart:
            if (name := mark.get(W.name, "")) and (name[0] != "_" or name in self._file.pointed_at):
                self._bookmarks[mark.get(W.id)] = name
                self._starting.append(name)
        elif mark.tag == W.bookmarkEnd and (name := self._bookmarks.pop(mark.get(W.id), "")):
            if name not in self._starting and self._last is not None and name not in self._last.bookmarks:
                self._last.bookmarks.append(name)
            self._last_format = None

    def _inline(self, container: Element, link: str) -> None:
        for element in container.iterchildren("*"):
            tag = element.tag
            if tag == W.r:
                self._run(element, link)
            elif tag in EQUATIONS:
                self._add(
                    {}, text=equations.linear(element), equation=self._file.references.describe(element, self._part)
                )
            elif tag == W.hyperlink:
                target, anchor = self._file.link_target(self._part, element.get(R.id, "")), element.get(W.anchor)
                if element.get(W.tooltip):
                    self._file.losses.add((WarningCode.CONTENT_NOT_CARRIED, "links' screen tips"))
                self._inline(element, f"{target}#{anchor}" if anchor else target)
            elif tag == W.fldSimple:
                self._begin(_Field(element.get(W.instr, "")))
                self._show_result({})
                self._inline(element, link)
                self._end({})
            elif tag == MC.AlternateContent and (branch := shown_branch(element)) is not None:
                self._inline(branch, link)
            elif tag not in SKIPPED:
                self.note_bookmark(element)
                self._inline(element, link)

    def _run(self, run: Element, link: str) -> None:
        own = self._format(child(run, W.rPr))
        for node in run.iterchildren("*"):
            link_now = link or next((field.link for field in self._fields if field.link), "")
            look = own | {"link": link_now} if link_now else own
            if node.tag == W.fldChar:
                self._field_mark(node, look)
            elif not self._in_code:
                self._shown_node(node, look, link)
            elif node.tag == W.instrText:
                self._fields[-1].code += node.text or ""

    def _shown_node(self, node: Element, look: dict[str, Any], link: str) -> None:
        tag = node.tag
        if tag == W.t:
            self._text((node.text or "").replace("\n", " ").replace("\r", " "), look)
        elif tag == W.br and node.get(W.type) in ("page", "column"):
            self._add(look, **{f"{node.get(W.type)}_break": True})
        elif tag in CHARACTERS or tag == W.softHyphen:
            self._text(CHARACTERS.get(str(tag), SOFT_HYPHEN), look)
        elif tag == W.sym:
            self._symbol(node, look)
        elif tag == W.pgNum:
            self._add(look, field="PAGE")
        elif tag == W.ruby:
            self._inline(node, link)
        elif tag in NOTES:
            self._note(node, NOTES[str(tag)])
        elif tag == MC.AlternateContent and (plain := child(node, MC.Fallback, W.t)) is not None:
            self._text(plain.text or "", look)
        elif tag in DRAWINGS:
            self._drawing(node, look)

    @property
    def _in_code(self) -> bool:
        return any(field.in_code for field in self._fields)

    def _format(self, own: Element | None) -> dict[str, Any]:
        """A character style of the file's own making would arrive empty, so its formatting is given on the run."""
        file, styles = self._file, self._file.document.styles
        look: dict[str, Any] = {"hidden": True} if self._hidden else {}
        if (style := styles.by_id.get(value(own, W.rStyle) or "")) is not None:
            name = shown_name(style)
            if name_key(name) not in _builtin_names():
                for ancestor in reversed(list(styles.chain(style.get(W.styleId)))):
                    look |= properties.read(child(ancestor, W.rPr), BlockRun.DESCRIPTOR, file.theme, file.losses)
            look = {**look, "character_style": name}
        return look | properties.read(own, BlockRun.DESCRIPTOR, file.theme, file.losses)

    def _text(self, text: str, look: dict[str, Any]) -> None:
        """Neighbours that look alike become one run: Word splits them for reasons of its own."""
        if not text:
            return
        if look != self._last_format or self._starting:
            self._add(look)
            self._last_format = look
        self._texts.append(text)

    def _add(self, look: dict[str, Any], **content: Any) -> BlockRun:
        self._finish_text()
        self._last, self._last_format = BlockRun(**look, **content, bookmarks=self._starting), None
        self._starting = []
        self._runs.append(self._last)
        return self._last

    def _finish_text(self) -> None:
        if self._runs:
            run = self._runs[-1]
            run.text += "".join(self._texts)
            self._texts = []
            if not NEEDS_OTHER_FONTS.search(run.text):
                run.ClearField("font_name_east_asia")
                run.ClearField("font_name_complex")

    def _symbol(self, node: Element, look: dict[str, Any]) -> None:
        font, code = node.get(W.font, ""), node.get(W.char, "")
        text = symbol(font, int(code, 16)) if re.fullmatch(r"[0-9A-Fa-f]{1,4}", code) else "\ufffd"
        self._text(text, look | {"font_name": font} if font and PRIVATE_USE.match(text) else look)

    def _note(self, reference: Element, kind: str) -> None:
        found = self._file.notes.get((kind, reference.get(W.id)))
        if found is None or self._part is not self._file.document.main or self._is_boxed(reference):
            self._file.losses.add((WarningCode.CONTENT_NOT_CARRIED, "references to notes that Word does not show"))
            return
        if reference.get(W.customMarkFollows) in ("1", "true", "on"):
            self._file.losses.add((WarningCode.FORMATTING_NOT_CARRIED, "notes' own marks, which become numbers"))
        self._add({}, **{kind: self._read_story(*found, self._depth + 1)})

    @staticmethod
    def _is_boxed(element: Element) -> bool:
        return next(element.iterancestors(W.txbxContent), None) is not None

    def _drawing(self, drawing: Element, look: dict[str, Any]) -> None:
        described = self._file.references.describe(drawing, self._part)
        described.texts.extend(self._read_story(box, self._part, self._depth + 1) for box in objects.boxes(drawing))
        kept = {name: item for name, item in look.items() if name in ("link", "hidden")}
        self._add(kept, **{"text_box" if described.texts else "picture": described})

    def _field_mark(self, mark: Element, look: dict[str, Any]) -> None:
        kind, form = mark.get(W.fldCharType), child(mark, W.ffData)
        if kind == "begin":
            self._text("" if self._in_code else _form_value(form), look)
            self._begin(_Field(is_plain=form is None))
        elif self._fields and kind == "separate":
            self._show_result(look)
        elif self._fields and kind == "end":
            self._end(look)

    def _begin(self, field: _Field) -> None:
        for outer in self._fields:
            if outer.in_code:
                outer.is_plain = field.is_plain = False
                self._file.losses.add((WarningCode.FIELDS_FLATTENED, (outer.code.split() or ["unnamed"])[0]))
        self._fields.append(field)

    def _show_result(self, look: dict[str, Any]) -> None:
        field = self._fields[-1]
        if field.in_code and field.is_plain and field.code.strip():
            if (address := address_in_field(field.code)) is not None:
                field.link = address
            else:
                field.start = self._add(look, field_start=field.code.strip())
        field.in_code = False

    def _end(self, look: dict[str, Any]) -> None:
        self._show_result(look)
        if (start := self._fields.pop().start) is None:
            return
        last = self._runs[-1] if self._runs else None
        if last is not start and (self._last_format is None or len(self._runs) < 2 or self._runs[-2] is not start):
            self._add({}, field_end=True)
            return
        # The usual field has a result of one run, which can carry the code itself.
        assert last is not None
        code = start.field_start
        if last is not start:
            last.bookmarks.extend(name for name in start.bookmarks if name not in last.bookmarks)
            del self._runs[-2]
        last.field, last.field_start, self._last_format = code, "", None


@cache
def _builtin_names() -> set[str]:
    return {name_key(shown_name(style)) for style in builtin.of_type("character")}


def _form_value(form: Element | None) -> str:
    """What an old-style check box or drop-down shows, which is data of the field and not a result."""
    if (options := child(form, W.ddList)) is not None:
        return drop_down_choice(options)
    if (box := child(form, W.checkBox)) is None:
        return ""
    checked = switch(box, W.checked)
    return "☒" if (switch(box, W.default) if checked is None else checked) else "☐"
