"""Writes a paragraph's runs, with their links, fields, bookmarks, notes and objects."""

import re
from typing import TYPE_CHECKING
from urllib.parse import quote

from docrelay.errors import invalid
from docrelay.v1.docx_blocks_pb2 import BlockObject, BlockRun, ParagraphBlock
from docrelay_docx.blocks import objects, properties, values
from docrelay_docx.blocks.losses import Loss
from docrelay_docx.package.xml_part import XmlPart
from docrelay_docx.wordml import equations, notes, pictures
from docrelay_docx.wordml.content import EQUATIONS
from docrelay_docx.wordml.elements import MC, Element, R, W, detach, duplicate, new, put
from docrelay_docx.wordml.runs import XML_SPACE, text_nodes, writable

if TYPE_CHECKING:
    from docrelay_docx.blocks.writing import FileWriter

SOFT_HYPHEN = "\u00ad"
NOTE_KINDS: tuple[notes.NoteKind, ...] = ("footnote", "endnote")
# A font for Chinese, Japanese or Korean is meant for that text, which Word takes from a setting of its own.
EAST_ASIAN_FONT = re.compile(
    r"[\u3000-\uffff]|^(N?Sim(Sun|Hei)|FangSong|KaiTi|DengXian|P?MingLiU|Meiryo|Batang|Gulim|Dotum|Malgun)"
    r"|YaHei|JhengHei|Mincho|^(MS P?|Yu )Gothic|CJK|Source Han|PingFang|Hiragino"
)


def with_east_asian_font(settings: dict[str, object]) -> dict[str, object]:
    font = settings.get("font_name")
    return {"font_name_east_asia": font} | settings if font and EAST_ASIAN_FONT.search(str(font)) else settings


class RunWriter:
    """For one story, since fields and bookmarks run on from one paragraph to the next."""

    def __init__(self, file: "FileWriter", part: XmlPart, is_body: bool) -> None:
        self._file, self._part, self._is_body = file, part, is_body
        self._open_fields: list[tuple[str, list[Element]]] = []
        self._bookmark_ends: dict[str, Element] = {}

    def write(self, block: ParagraphBlock, paragraph: Element, width: int) -> None:
        holder, link = paragraph, ""
        for position, run in enumerate(block.runs):
            with values.at(f".runs[{position}]"):
                if run.link != link:
                    holder, link = self._link(run.link, paragraph), run.link
                ends = [self._bookmark(name, holder) for name in run.bookmarks]
                holder.extend([*self._run(run, width), *ends])

    def finish(self) -> None:
        """A field without its end would take the rest of the story as its result."""
        for code, marks in self._open_fields:
            self._file.losses.add((Loss.FIELD_REMOVED, code.split()[0]))
            for mark in marks:
                detach(mark)

    def _link(self, link: str, paragraph: Element) -> Element:
        if not link:
            return paragraph
        target, _, anchor = writable(link, "link").partition("#")
        paragraph.append(element := new(W.hyperlink, **({"anchor": anchor} if anchor and not target else {})))
        if target:
            self._part.declare("r", R.URI)
            element.set(R.id, self._file.link_id(self._part, re.sub(r'[\s"<>]', lambda found: quote(found[0]), link)))
        return element

    def _bookmark(self, name: str, holder: Element) -> Element:
        """Starts a bookmark if it is new. Its end is returned, to be moved behind each run that names it."""
        if name not in self._bookmark_ends:
            if not writable(name, "A bookmark's name"):
                raise invalid("A bookmark needs a name.")
            bookmark_id = next(self._file.bookmark_ids)
            holder.append(new(W.bookmarkStart, id=bookmark_id, name=name))
            self._bookmark_ends[name] = new(W.bookmarkEnd, id=bookmark_id)
        return self._bookmark_ends[name]

    def _run(self, run: BlockRun, width: int) -> list[Element]:
        look = self._format(run)

        def formatted(*content: Element) -> Element:
            return new(W.r, *([duplicate(look)] if len(look) else []), *content)

        def field_start(code: str) -> list[Element]:
            if not writable(code, "A field's code").strip():
                raise invalid("A field needs a code, such as PAGE.")
            instruction = new(W.instrText)
            instruction.text = f" {code} "
            instruction.set(XML_SPACE, "preserve")
            return [formatted(_mark("begin")), formatted(instruction), formatted(_mark("separate"))]

        elements = []
        if run.field_start:
            elements += field_start(run.field_start)
            self._open_fields.append((run.field_start, list(elements)))
        elements += field_start(run.field) if run.field else []
        if (equation := self._equation(run, width)) is not None:
            elements.append(equation)
        elif run.text:
            elements.append(formatted(*_text(writable(run.text))))
        if run.HasField("picture"):
            with values.at(".picture"):
                elements.append(formatted(self._drawing(run.picture, width, is_box=False)))
        if run.HasField("text_box"):
            with values.at(".text_box"):
                elements.append(formatted(self._drawing(run.text_box, width, is_box=True)))
        elements += [formatted(_mark("end"))] if run.field else []
        elements += [self._note(run, kind, width) for kind in NOTE_KINDS if run.HasField(kind)]
        breaks = {"page": run.page_break, "column": run.column_break}
        elements += [formatted(new(W.br, type=kind)) for kind, wanted in breaks.items() if wanted]
        if run.field_end and self._open_fields:
            self._open_fields.pop()
            elements.append(formatted(_mark("end")))
        elif run.field_end:
            self._file.losses.add((Loss.FIELD_REMOVED, "one without a start"))
        return elements

    def _format(self, run: BlockRun) -> Element:
        """Shared among runs, so copy it."""
        settings = {field.name: item for field, item in run.ListFields() if field.name in properties.RUN}
        shows_as_link = run.link[:1] not in "#" and run.text and not run.HasField("underline")
        style = run.character_style or ("Hyperlink" if shows_as_link else "")
        if (key := (style, *settings.items())) not in self._file.run_formats:
            properties.write(look := new(W.rPr), W.rPr, run.DESCRIPTOR, with_east_asian_font(settings))
            if style:
                put(look, new(W.rStyle, val=self._file.catalogue.ensure(style, "character")))
            self._file.run_formats[key] = look
        return self._file.run_formats[key]

    def _note(self, run: BlockRun, kind: notes.NoteKind, width: int) -> Element:
        if not self._is_body:
            raise invalid(f"Word allows a {kind} only in the body, not in a note, a box, a header or a footer.")
        document = self._file.document
        with values.at(f".{kind}"):
            blocks = self._file.story(getattr(run, kind), notes.notes_part(document, kind), width)
        return notes.add_note(document, kind, blocks)

    def _equation(self, run: BlockRun, width: int) -> Element | None:
        if not run.HasField("equation"):
            return None
        with values.at(".equation"):
            original, _ = self._file.copier.original(run.equation)
            if original.tag not in EQUATIONS:
                raise invalid("This ref is that of a picture or a box.")
            if run.text and run.text != equations.linear(original):
                self._file.losses.add((Loss.EQUATION_FLATTENED, run.text))
                return None
            return self._file.copier.copy(run.equation, self._part, width)

    def _drawing(self, wanted: BlockObject, width: int, is_box: bool) -> Element:
        if is_box and not wanted.ref:
            drawing, count = objects.plain_box(wanted, width), 1
        else:
            original = self._file.copier.original(wanted)[0] if wanted.ref else None
            if original is not None and original.tag in EQUATIONS:
                raise invalid("This ref is that of an equation.")
            drawing = self._file.copier.copy(wanted, self._part, width)
            count = 0 if original is None else len(objects.boxes(original))
        if len(wanted.texts) != count:
            raise invalid(f"texts needs one list of blocks for each box in the object, which has {count}.")
        contents = []
        for position, blocks in enumerate(wanted.texts):
            with values.at(f".texts[{position}]"):
                contents.append(self._file.story(blocks, self._part, width))
        self._fill_boxes(drawing, contents)
        return drawing

    def _fill_boxes(self, drawing: Element, contents: list[list[Element]]) -> None:
        """The fallback for older programs gets a copy, or goes if its boxes are not the same ones."""
        branches = list(drawing.iterchildren(MC.Choice, MC.Fallback)) if contents else []
        filled = False
        for branch in branches or [drawing]:
            boxes = list(branch.iter(W.txbxContent))
            if branches and len(boxes) != len(contents):
                if branch.tag == MC.Fallback:
                    drawing.remove(branch)
                continue
            for box, content in zip(boxes, contents, strict=False):
                box.extend(map(self._twin, content) if filled else content)
            filled = True
        for box in drawing.iter(W.txbxContent):
            box.extend([] if len(box) else [new(W.p)])

    def _twin(self, element: Element) -> Element:
        copy = duplicate(element)
        for mark in list(copy.iter(W.bookmarkStart, W.bookmarkEnd)):
            detach(mark)
        for name in copy.iter("{*}docPr"):
            name.set("id", str(pictures.new_drawing_id(self._file.document)))
        return copy


def _mark(kind: str) -> Element:
    return new(W.fldChar, fldCharType=kind)


def _text(text: str) -> list[Element]:
    first, *rest = text.split(SOFT_HYPHEN)
    return [*text_nodes(first), *(node for piece in rest for node in (new(W.softHyphen), *text_nodes(piece)))]
