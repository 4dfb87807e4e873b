"""Writes blocks as a story's paragraphs and tables."""

from collections.abc import Iterable
from functools import partial
from typing import Any

from docrelay.errors import invalid
from docrelay.v1 import docx_blocks_pb2 as pb
from docrelay_docx.blocks import borders, properties, values
from docrelay_docx.blocks.writing import tables
from docrelay_docx.blocks.writing.file import FileWriter
from docrelay_docx.blocks.writing.runs import RunWriter
from docrelay_docx.building import paragraphs
from docrelay_docx.building.properties import mirror_alignment, put_numbering, put_property, put_tab_stops
from docrelay_docx.package.xml_part import XmlPart
from docrelay_docx.wordml.elements import Element, W

NUMBER_LOOK = ("font_name", "font_size_pt", "font_color", "bold")


def write_story(file: FileWriter, blocks: pb.Blocks, part: XmlPart, width: int) -> list[Element]:
    """The content of a note, a box, a header or a footer."""
    writer = StoryWriter(file, part, is_body=False)
    with_paths = [(f"[{position}]", block) for position, block in enumerate(blocks.values)]
    elements = writer.closed(with_paths, width)
    writer.finish()
    return elements


class StoryWriter:
    def __init__(self, file: FileWriter, part: XmlPart, is_body: bool) -> None:
        self.file = file
        self._runs = RunWriter(file, part, is_body, partial(write_story, file))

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
        return paragraphs.closed(elements)

    def block(self, block: pb.Block, width: int) -> Element:
        """`width` is the room that it has, in twips."""
        if not block.paragraph.HasField("list"):
            self.file.lists.interrupt()
        if block.HasField("table"):
            return tables.write(block.table, self.file, self.closed, width)
        if not block.HasField("paragraph"):
            raise invalid("A block must be a paragraph or a table.")
        return self._paragraph(block.paragraph, width)

    def _paragraph(self, block: pb.ParagraphBlock, width: int) -> Element:
        own = self.file.formatted(W.pPr, block)
        self._put_style(block, own)
        self._put_numbering(block, own)
        right_to_left = self._put_direction(block, own)
        if right_to_left:
            mirror_alignment(own)
        paragraph = paragraphs.new_paragraph(own)
        if block.tabs:
            with values.at(".tabs"):
                stops = [borders.new_tab(stop, width) for stop in block.tabs]
                put_tab_stops(paragraph, self.file.document.styles, stops)
        self._runs.write(block, paragraph, right_to_left, width)
        if block.HasField("list") and (look := _shared_look(block)):
            properties.write(own, W.rPr, pb.BlockRun.DESCRIPTOR, look)
        return paragraph

    def _put_direction(self, block: pb.ParagraphBlock, own: Element) -> bool:
        """A block that says no direction takes its text's. Returns whether it reads from the right."""
        if block.HasField("right_to_left"):
            return block.right_to_left
        text = "".join(run.text for run in block.runs)
        return paragraphs.take_direction(self.file.document, own, text).right_to_left

    def _put_style(self, block: pb.ParagraphBlock, own: Element) -> None:
        if not block.HasField("style"):
            return
        with values.at(".style"):
            values.one_of(block.style.style_type or "paragraph", ["paragraph"], "style_type")
            style_id = self.file.named_styles.ensure(block.style.name)
        if style_id != self.file.document.styles.default_id:
            put_property(own, W.pStyle, val=style_id)

    def _put_numbering(self, block: pb.ParagraphBlock, own: Element) -> None:
        if block.HasField("list") and block.unnumbered:
            raise invalid("A paragraph cannot have both list and unnumbered.")
        if block.HasField("list"):
            with values.at(".list"):
                put_numbering(own, *self.file.lists.list_and_level(block.list))
        elif block.unnumbered:
            put_numbering(own, "0")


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
        elements.append(paragraphs.new_paragraph())
    elements.append(element)
