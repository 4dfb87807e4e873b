"""Reads a story's paragraphs and tables as blocks, with tracked changes accepted."""

from collections.abc import Iterator
from functools import partial

from docrelay.v1 import docx_blocks_pb2 as pb
from docrelay_docx.blocks import borders, properties
from docrelay_docx.blocks.reading import tables
from docrelay_docx.blocks.reading.file import MARKED_LOSSES, FileReader
from docrelay_docx.blocks.reading.runs import RunReader
from docrelay_docx.building.properties import tab_stop
from docrelay_docx.building.scripts import has_right_to_left
from docrelay_docx.building.styles import builtin
from docrelay_docx.package.xml_part import XmlPart
from docrelay_docx.wordml import tab_stops
from docrelay_docx.wordml.elements import MC, Element, W, child, number, switch, value
from docrelay_docx.wordml.inheritance import is_right_to_left
from docrelay_docx.wordml.review.revisions import RANGE_MARKS
from docrelay_docx.wordml.styles.names import name_key
from docrelay_docx.wordml.styles.sheet import shown_name
from docrelay_docx.wordml.text import joins
from docrelay_docx.wordml.text.content import REMOVED, Content, shown_branch
from docrelay_runtime.warning_codes import WarningCode

# A tool's arguments may nest only so deep, and blocks are read in order to be written.
MOST_NESTING = 7


def read_story(file: FileReader, container: Element, part: XmlPart, depth: int = 0) -> pb.Blocks:
    """A note, a box, a header or a footer."""
    file.note_losses(container)
    reader = StoryReader(file, part)
    return pb.Blocks(values=[block for _, block in reader.blocks(container, depth) if block])


class StoryReader:
    def __init__(self, file: FileReader, part: XmlPart) -> None:
        self.file = file
        self._runs = RunReader(file, part, partial(read_story, file))

    def blocks(self, container: Element, depth: int = 0) -> Iterator[tuple[Element, pb.Block | None]]:
        """Each paragraph and table, with None for one that is deleted or joins the next, and for what lies between."""
        if depth > MOST_NESTING:
            self.file.losses.add((WarningCode.NESTING_FLATTENED, ""))
            yield from _plain_blocks(container)
            return
        joining: list[Element] = []  # paragraphs that run on into the next, and the marks between them
        for element in container.iterchildren("*"):
            if joins.runs_on(element) or (joining and element.tag in RANGE_MARKS):
                joining.append(element)
                yield element, None
            elif element.tag == W.p:
                yield element, self._paragraph(element, joining, depth)
                joining = []
            elif element.tag == W.tbl:
                yield element, tables.read(element, self.file, partial(self.blocks, depth=depth + 1))
            elif element.tag == MC.AlternateContent:
                if (branch := shown_branch(element)) is not None:
                    yield from self.blocks(branch, depth)
            elif element.tag not in REMOVED and next(element.iter(W.p), None) is not None:
                if loss := MARKED_LOSSES.get(str(element.tag)):
                    self.file.losses.add(loss)
                yield from self.blocks(element, depth)
            else:
                self._runs.note_bookmark(element)
                yield element, None

    def _paragraph(self, paragraph: Element, joining: list[Element], depth: int) -> pb.Block | None:
        file, own, styles = self.file, child(paragraph, W.pPr), self.file.document.styles
        look = properties.read(own, pb.ParagraphBlock.DESCRIPTOR, file.theme, file.losses)
        block = pb.Block(paragraph=pb.ParagraphBlock(**look))
        found, style_id = block.paragraph, value(own, W.pStyle) or styles.default_id
        self._runs.read([*joining, paragraph], found, style_id, depth)
        mark = child(own, W.rPr)
        if not found.runs and any(child(mark, tag) is not None for tag in REMOVED):
            return None
        if not found.runs and child(mark, W.sz) is not None:
            file.losses.add((WarningCode.FORMATTING_NOT_CARRIED, "the size of blank lines"))
        if switch(mark, W.vanish):
            file.losses.add((WarningCode.FORMATTING_NOT_CARRIED, "hidden paragraph marks"))
            if not found.runs:  # Word shows neither its line nor its number
                return None
        if (style := styles.by_id.get(style_id)) is not None:
            found.style.name, found.style.style_type = shown_name(style), "paragraph"
            level = styles.level_of(style_id)
            if level and not found.HasField("heading_level") and name_key(found.style.name) != f"heading{level}":
                found.heading_level = level
        _say_direction(found, is_right_to_left(file.document, own))
        properties.mirror_side(found)
        if item := file.lists.item(paragraph, style_id, file.losses):
            found.list.CopyFrom(item)
        elif name_key(found.style.name).startswith(tuple(builtin.LIST_STYLES)):
            found.unnumbered = True  # our definition of the style, which a new file gets, has a list
        elif number(own, W.numPr, W.numId) is not None:
            found.unnumbered = file.lists.is_numbered(style_id)
        if any("\t" in run.text for run in found.runs):
            found.tabs.extend(map(borders.read_tab, self._tab_stops(paragraph)))
        return block

    def _tab_stops(self, paragraph: Element) -> list[Element]:
        """A positional tab is its own stop, at the centre or the right margin."""
        if positional := [tab for tab in paragraph.iter(W.ptab) if tab.get(W.alignment) in ("center", "right")]:
            width = self.file.text_width
            kinds = {tab.get(W.alignment, ""): tab.get(W.leader, "") for tab in positional}
            return [tab_stop(kind, width // 2 if kind == "center" else width, leader) for kind, leader in kinds.items()]
        return tab_stops.in_force(paragraph, self.file.document.styles)


def _plain_blocks(container: Element) -> Iterator[tuple[Element, pb.Block | None]]:
    for element in container.iter(W.p):
        if joins.runs_on(element):
            yield element, None
        else:
            text = "".join(Content(member).text for member in joins.joined_with(element))
            yield element, pb.Block(paragraph=pb.ParagraphBlock(runs=[pb.BlockRun(text=text)]))


def _say_direction(block: pb.ParagraphBlock, right_to_left: bool) -> None:
    """What says no direction is written in its text's, so the file's is said wherever the two could differ."""
    marked = [run for run in block.runs if has_right_to_left(run.text)]
    if right_to_left or marked:
        block.right_to_left = right_to_left
    for run in marked:
        if not run.HasField("right_to_left"):
            run.right_to_left = False
