"""Writes a paragraph's runs, with their links, fields, bookmarks, notes and objects."""

import re
from collections.abc import Callable

from docrelay.errors import invalid
from docrelay.v1.docx_blocks_pb2 import BlockObject, BlockRun, Blocks, ParagraphBlock
from docrelay_docx.blocks import objects, properties, values
from docrelay_docx.blocks.writing.file import FileWriter
from docrelay_docx.building import fields, links, notes, runs
from docrelay_docx.building.drawings import boxes
from docrelay_docx.building.ids import new_annotation_id
from docrelay_docx.building.properties import put_property, run_properties
from docrelay_docx.building.runs import writable
from docrelay_docx.building.scripts import Script, has_right_to_left
from docrelay_docx.package.xml_part import XmlPart
from docrelay_docx.wordml.elements import Element, W, detach
from docrelay_docx.wordml.text import equations
from docrelay_docx.wordml.text.content import EQUATIONS
from docrelay_runtime.warning_codes import WarningCode

NOTE_KINDS: tuple[notes.NoteKind, ...] = ("footnote", "endnote")
# A font for Chinese, Japanese or Korean is meant for that text, which Word takes from a setting of its own.
EAST_ASIAN_FONT = re.compile(
    r"[\u3000-\uffff]|^(N?Sim(Sun|Hei)|FangSong|KaiTi|DengXian|P?MingLiU|Meiryo|Batang|Gulim|Dotum|Malgun)"
    r"|YaHei|JhengHei|Mincho|^(MS P?|Yu )Gothic|CJK|Source Han|PingFang|Hiragino"
)


def with_east_asian_font(settings: dict[str, object]) -> dict[str, object]:
    font = settings.get("font_name")
    if font and EAST_ASIAN_FONT.search(str(font)):
        return {"font_name_east_asia": font} | settings
    return settings


class RunWriter:
    """For one story, since fields and bookmarks run on from one paragraph to the next."""

    def __init__(
        self,
        file: FileWriter,
        part: XmlPart,
        is_body: bool,
        write_story: Callable[[Blocks, XmlPart, int], list[Element]],
    ) -> None:
        """`write_story` writes a note or a box, given its part and its width."""
        self._write_story = write_story
        self._file, self._part, self._is_body = file, part, is_body
        self._open_fields: list[tuple[str, list[Element]]] = []
        self._bookmark_ends: dict[str, Element] = {}

    def write(self, block: ParagraphBlock, paragraph: Element, right_to_left: bool, width: int) -> None:
        holder, address = paragraph, ""
        for position, run in enumerate(block.runs):
            with values.at(f".runs[{position}]"):
                if run.link != address:
                    holder, address = self._link(run.link, paragraph), run.link
                ends = [self._bookmark(name, holder) for name in run.bookmarks]
                holder.extend([*self._run(run, _script_of(run, block, right_to_left), width), *ends])

    def finish(self) -> None:
        """A field without its end would take the rest of the story as its result."""
        for code, marks in self._open_fields:
            self._file.losses.add((WarningCode.FIELD_REMOVED, code.split()[0]))
            for mark in marks:
                detach(mark)

    def _link(self, address: str, paragraph: Element) -> Element:
        """What holds the runs that have this address: a new link in the paragraph, or the paragraph itself."""
        if not writable(address, "link"):
            return paragraph
        link: Element | None
        if address.startswith("#"):
            link = links.internal_link(address[1:])
        else:
            link = links.external_link(self._file.document, self._part, address)
        if link is None:
            self._note_unsafe_link(address)
            return paragraph
        paragraph.append(link)
        return link

    def _note_unsafe_link(self, address: str) -> None:
        self._file.losses.add((WarningCode.LINK_NOT_MADE, address[: links.MOST_ADDRESS_CHARS_SHOWN]))

    def _bookmark(self, name: str, holder: Element) -> Element:
        """Starts a bookmark if it is new. Its end is returned, to be moved behind each run that names it."""
        if name not in self._bookmark_ends:
            if not writable(name, "A bookmark's name"):
                raise invalid("A bookmark needs a name.")
            start, self._bookmark_ends[name] = links.bookmark(new_annotation_id(self._file.document), name)
            holder.append(start)
        return self._bookmark_ends[name]

    def _run(self, run: BlockRun, script: Script | None, width: int) -> list[Element]:
        font = self._font(run)
        elements = []
        if run.field_start:
            elements += self._open_field(run.field_start, font)
        if run.field:
            elements += self._open_field(run.field, font)
        elements += self._content(run, font, script, width)
        if run.field:
            elements += self._close_field(font)
        elements += [self._note(run, kind, width) for kind in NOTE_KINDS if run.HasField(kind)]
        if run.page_break:
            elements.append(runs.break_run("page", font))
        if run.column_break:
            elements.append(runs.break_run("column", font))
        if run.field_end:
            elements += self._close_field(font)
        return elements

    def _content(self, run: BlockRun, font: Element, script: Script | None, width: int) -> list[Element]:
        elements = []
        if (equation := self._equation(run, width)) is not None:
            elements.append(equation)
        elif run.text:
            elements += _text_runs(writable(run.text), font, script)
        if run.HasField("picture"):
            with values.at(".picture"):
                elements.append(runs.run_of([self._drawing(run.picture, width, is_box=False)], font))
        if run.HasField("text_box"):
            with values.at(".text_box"):
                elements.append(runs.run_of([self._drawing(run.text_box, width, is_box=True)], font))
        return elements

    def _open_field(self, code: str, font: Element) -> list[Element]:
        marks = fields.field_start(code, font)
        if (address := links.address_in_field(code)) and not links.is_safe(address):
            self._note_unsafe_link(address)
            marks = []
        self._open_fields.append((code, marks))
        return marks

    def _close_field(self, font: Element) -> list[Element]:
        if not self._open_fields:
            self._file.losses.add((WarningCode.FIELD_REMOVED, "one without a start"))
            return []
        _, start_marks = self._open_fields.pop()
        return [fields.field_mark("end", font)] if start_marks else []

    def _font(self, run: BlockRun) -> Element:
        """A w:rPr that is shared among runs, so change only a copy."""
        settings = {field.name: item for field, item in run.ListFields() if field.name in properties.RUN}
        leads_outside = run.link and not run.link.startswith("#") and links.is_safe(run.link)
        shows_as_link = leads_outside and run.text and not run.HasField("underline")
        style = run.character_style or ("Hyperlink" if shows_as_link else "")
        if (key := (style, *settings.items())) not in self._file.run_formats:
            font = run_properties()
            properties.write(font, W.rPr, run.DESCRIPTOR, with_east_asian_font(settings))
            if style:
                put_property(font, W.rStyle, val=self._file.named_styles.ensure(style, "character"))
            self._file.run_formats[key] = font
        return self._file.run_formats[key]

    def _note(self, run: BlockRun, kind: notes.NoteKind, width: int) -> Element:
        if not self._is_body:
            raise invalid(f"Word allows a {kind} only in the body, not in a note, a box, a header or a footer.")
        document = self._file.document
        with values.at(f".{kind}"):
            blocks = self._write_story(getattr(run, kind), notes.notes_part(document, kind), width)
        return notes.add_note(document, kind, blocks)

    def _equation(self, run: BlockRun, width: int) -> Element | None:
        if not run.HasField("equation"):
            return None
        with values.at(".equation"):
            original, _ = self._file.copier.original(run.equation)
            if original.tag not in EQUATIONS:
                raise invalid("This ref is that of a picture or a box.")
            if run.text and run.text != equations.linear(original):
                self._file.losses.add((WarningCode.EQUATION_FLATTENED, run.text))
                return None
            return self._file.copier.copy(run.equation, self._part, width)

    def _drawing(self, wanted: BlockObject, width: int, is_box: bool) -> Element:
        if is_box and not wanted.ref:
            drawing, count = objects.new_box(wanted, width), 1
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
                contents.append(self._write_story(blocks, self._part, width))
        boxes.fill_boxes(self._file.document, drawing, contents)
        return drawing


def _script_of(run: BlockRun, block: ParagraphBlock, right_to_left: bool) -> Script | None:
    """None for a run that is written as given: one that says its direction, or has none to be given."""
    if run.HasField("right_to_left"):
        return None
    turned_by_its_text = right_to_left and not block.HasField("right_to_left")
    return Script(right_to_left) if turned_by_its_text or has_right_to_left(run.text) else None


def _text_runs(text: str, font: Element, script: Script | None) -> list[Element]:
    pieces = runs.directed_pieces(text, font, script) if script else [(text, font)]
    return [runs.run_of(runs.text_nodes_with_soft_hyphens(piece), own_font) for piece, own_font in pieces]
