"""Writes blocks as a story's paragraphs and tables."""

from collections.abc import Hashable, Iterable, Mapping
from functools import cached_property
from itertools import count
from typing import Any

from docrelay.errors import invalid
from docrelay.v1 import docx_blocks_pb2 as pb
from docrelay_docx.blocks import borders, properties, tables, values
from docrelay_docx.blocks.catalogue import Catalogue
from docrelay_docx.blocks.lists import ListWriter
from docrelay_docx.blocks.losses import Losses
from docrelay_docx.blocks.objects import Copier
from docrelay_docx.blocks.run_writing import RunWriter
from docrelay_docx.package.xml_part import XmlPart
from docrelay_docx.wordml import tab_stops
from docrelay_docx.wordml.document import Document
from docrelay_docx.wordml.elements import Element, W, duplicate, new, put

NUMBER_LOOK = ("font_name", "font_size_pt", "font_color", "bold")


class FileWriter:
    """What the stories of one file share."""

    def __init__(self, document: Document, sources: Mapping[str, bytes]) -> None:
        self.document = document
        self.losses: Losses = set()
        self.catalogue, self.lists = Catalogue(document, self.losses), ListWriter(document)
        self.copier = Copier(document, sources, self.losses)
        self.run_formats: dict[Hashable, Element] = {}
        self._formats: dict[bytes, Element] = {}
        self._links: dict[tuple[str, str], str] = {}

    @cached_property
    def bookmark_ids(self) -> "count[int]":
        marks = (mark.get(W.id, "") for _, part in self.document.stories for mark in part.root.iter(W.bookmarkStart))
        return count(1 + max((int(text) for text in marks if text.isdecimal()), default=0))

    def formatted(self, tag: str, message: Any) -> Element:
        """A new w:pPr or w:tcPr with a message's formatting keys. Most are like an earlier one, and copying is fast."""
        keys = properties.keys_of(message.DESCRIPTOR, tag)
        settings = {name: item for name, item in properties.given(message).items() if name in keys}
        if (key := tag.encode() + type(message)(**settings).SerializeToString()) not in self._formats:
            properties.write(holder := new(tag), tag, message.DESCRIPTOR, settings)
            self._formats[key] = holder
        return duplicate(self._formats[key])

    def link_id(self, part: XmlPart, target: str) -> str:
        if (part.name, target) not in self._links:
            self._links[part.name, target] = self.document.package.relate(part.name, "hyperlink", target, external=True)
        return self._links[part.name, target]

    def story(self, blocks: pb.Blocks, part: XmlPart, width: int) -> list[Element]:
        """The content of a note, a box, a header or a footer."""
        writer = StoryWriter(self, part, is_body=False)
        elements = writer.closed(((f"[{position}]", block) for position, block in enumerate(blocks.values)), width)
        writer.finish()
        return elements


class StoryWriter:
    def __init__(self, file: FileWriter, part: XmlPart, is_body: bool) -> None:
        self.file = file
        self._runs = RunWriter(file, part, is_body)

    def finish(self) -> None:
        self._runs.finish()

    def closed(self, blocks: Iterable[tuple[str, pb.Block]], width: int) -> list[Element]:
        """For anything but the body: Word needs it to end in a paragraph. Each block comes with its path."""
        elements: list[Element] = []
        for step, block in blocks:
            with values.at(step):
                if section_start(block):
                    raise invalid(
                        "new_section belongs on a block of the body, not in a table, a note, a box or a header."
                    )
                append(elements, self.block(block, width))
        return elements if elements and elements[-1].tag == W.p else [*elements, new(W.p)]

    def block(self, block: pb.Block, width: int) -> Element:
        """`width` is the room that it has, in twips."""
        if not block.paragraph.HasField("list"):
            self.file.lists.interrupt()
        if block.HasField("table"):
            return tables.write(block.table, self, width)
        if not block.HasField("paragraph"):
            raise invalid("A block must be a paragraph or a table.")
        return self._paragraph(block.paragraph, width)

    def _paragraph(self, block: pb.ParagraphBlock, width: int) -> Element:
        own = self.file.formatted(W.pPr, block)
        paragraph, styles = new(W.p, own), self.file.document.styles
        if block.HasField("style"):
            with values.at(".style"):
                values.one_of(block.style.style_type or "paragraph", ["paragraph"], "style_type")
                if (style_id := self.file.catalogue.ensure(block.style.name)) != styles.default_id:
                    put(own, new(W.pStyle, val=style_id))
        if block.HasField("list") and block.unnumbered:
            raise invalid("A paragraph cannot have both list and unnumbered.")
        if block.HasField("list"):
            with values.at(".list"):
                put(own, self.file.lists.numbering(block.list))
        elif block.unnumbered:
            put(own, new(W.numPr, new(W.numId, val=0)))
        if block.tabs:
            with values.at(".tabs"):
                tab_stops.set_only(paragraph, styles, (borders.new_tab(stop, width) for stop in block.tabs))
        self._runs.write(block, paragraph, width)
        if block.HasField("list") and (look := _shared_look(block)):
            properties.write(own, W.rPr, pb.BlockRun.DESCRIPTOR, look)
        if not len(own):
            paragraph.remove(own)
        return paragraph


def _shared_look(block: pb.ParagraphBlock) -> dict[str, Any]:
    """What all of a paragraph's text has in common, for its mark: a list number is shown in the mark's format."""
    looks = [properties.given(run) for run in block.runs if run.text.strip()]
    shared = {name: looks[0][name] for name in NUMBER_LOOK if looks and name in looks[0]}
    return {name: item for name, item in shared.items() if all(look.get(name) == item for look in looks)}


def section_start(block: pb.Block) -> pb.SectionStart | None:
    content = block.table if block.HasField("table") else block.paragraph
    return content.new_section if content.HasField("new_section") else None


def append(elements: list[Element], element: Element) -> None:
    """Word would join two tables that touch."""
    if elements and elements[-1].tag == element.tag == W.tbl:
        elements.append(new(W.p))
    elements.append(element)
