"""Reads a story's paragraphs and tables as blocks, with tracked changes accepted."""

import re
from collections.abc import Iterator
from functools import cached_property

from docrelay.v1 import docx_blocks_pb2 as pb
from docrelay_docx.blocks import borders, properties, tables
from docrelay_docx.blocks.lists import ListReader
from docrelay_docx.blocks.losses import Loss, Losses
from docrelay_docx.blocks.objects import References
from docrelay_docx.blocks.run_reading import RunReader
from docrelay_docx.package.xml_part import XmlPart
from docrelay_docx.wordml import builtin_styles, sections, tab_stops
from docrelay_docx.wordml.content import REMOVED, Content, shown_branch
from docrelay_docx.wordml.document import Document
from docrelay_docx.wordml.elements import MC, Element, W, child, new, number, switch, value
from docrelay_docx.wordml.style_names import name_key
from docrelay_docx.wordml.styles import shown_name

# A tool's arguments may nest only so deep, and blocks are read in order to be written.
MOST_NESTING = 7
REVISIONS = W.all("ins del moveFrom moveTo rPrChange pPrChange tblPrChange trPrChange tcPrChange cellIns cellDel")
MARKED_LOSSES = {
    **dict.fromkeys(REVISIONS, (Loss.CHANGES_ACCEPTED, "")),
    W.commentReference: (Loss.COMMENTS_NOT_CARRIED, ""),
    W.sdt: (Loss.CONTROLS_FLATTENED, ""),
    W.ffData: (Loss.CONTROLS_FLATTENED, ""),
    W.ruby: (Loss.CONTENT_NOT_CARRIED, "phonetic guides (ruby)"),
    W.altChunk: (Loss.CONTENT_NOT_CARRIED, "imported chunks (altChunk)"),
    W.subDoc: (Loss.CONTENT_NOT_CARRIED, "subdocuments"),
    W.contentPart: (Loss.CONTENT_NOT_CARRIED, "ink"),
    W.permStart: (Loss.CONTENT_NOT_CARRIED, "editing permissions"),
    W.customXml: (Loss.CONTENT_NOT_CARRIED, "custom XML tags"),
    W.tblPrEx: (Loss.FORMATTING_NOT_CARRIED, "single rows' exceptions to their table's format"),
}


class FileReader:
    """What the stories of one file share. `losses` collects for the block in hand; swap it between blocks."""

    def __init__(self, document: Document) -> None:
        self.document = document
        self.theme = properties.theme_fonts(document)
        self.lists, self.references = ListReader(document, self.theme), References(document)
        self.losses: Losses = set()
        self._links: dict[str, dict[str, str]] = {}

    @cached_property
    def notes(self) -> dict[tuple[str, str | None], tuple[Element, XmlPart]]:
        parts = [(kind, part) for kind in ("footnote", "endnote") if (part := self.document.part(f"{kind}s"))]
        return {(kind, note.get(W.id)): (note, part) for kind, part in parts for note in part.root.iterchildren("*")}

    @cached_property
    def pointed_at(self) -> set[str]:
        """The words of all field codes and link anchors, which may name bookmarks."""
        roots = [part.root for _, part in self.document.stories]
        codes = "".join(code.text or "" for root in roots for code in root.iter(W.instrText))
        others = (item for root in roots for item in root.iter(W.fldSimple, W.hyperlink))
        pointers = " ".join([codes, *(item.get(W.instr) or item.get(W.anchor, "") for item in others)])
        return set(re.findall(r"\w+", pointers))

    @cached_property
    def text_width(self) -> int:
        return sections.text_width(sections.main_section(self.document))

    def link_target(self, part: XmlPart, link_id: str) -> str:
        if part.name not in self._links:
            self._links[part.name] = {item.id: item.target for item in self.document.package.relationships(part.name)}
        return self._links[part.name].get(link_id, "")

    def story(self, container: Element, part: XmlPart, depth: int = 0) -> pb.Blocks:
        """A note, a box, a header or a footer."""
        self.note_losses(container)
        reader = StoryReader(self, part)
        return pb.Blocks(values=[block for _, block in reader.blocks(container, depth) if block])

    def note_losses(self, element: Element) -> None:
        self.losses |= {MARKED_LOSSES[str(mark.tag)] for mark in element.iter(*MARKED_LOSSES)}


class StoryReader:
    def __init__(self, file: FileReader, part: XmlPart) -> None:
        self.file = file
        self._runs = RunReader(file, part)

    def blocks(self, container: Element, depth: int = 0) -> Iterator[tuple[Element, pb.Block | None]]:
        """Each paragraph and table, with None for one that is deleted, and for whatever else lies between them."""
        if depth > MOST_NESTING:
            self.file.losses.add((Loss.NESTING_FLATTENED, ""))
            for element in container.iter(W.p):
                yield element, pb.Block(paragraph=pb.ParagraphBlock(runs=[pb.BlockRun(text=Content(element).text)]))
            return
        for element in container.iterchildren("*"):
            if element.tag == W.p:
                yield element, self._paragraph(element, depth)
            elif element.tag == W.tbl:
                yield element, tables.read(element, self, depth)
            elif element.tag == MC.AlternateContent:
                yield from self.blocks(branch, depth) if (branch := shown_branch(element)) is not None else ()
            elif element.tag not in REMOVED and next(element.iter(W.p), None) is not None:
                self.file.losses |= {MARKED_LOSSES[tag]} if (tag := str(element.tag)) in MARKED_LOSSES else set()
                yield from self.blocks(element, depth)
            else:
                self._runs.note_bookmark(element)
                yield element, None

    def _paragraph(self, paragraph: Element, depth: int) -> pb.Block | None:
        file, own, styles = self.file, child(paragraph, W.pPr), self.file.document.styles
        look = properties.read(own, pb.ParagraphBlock.DESCRIPTOR, file.theme, file.losses)
        block = pb.Block(paragraph=pb.ParagraphBlock(**look))
        found, style_id = block.paragraph, value(own, W.pStyle) or styles.default_id
        self._runs.read(paragraph, found, style_id, depth)
        mark = child(own, W.rPr)
        if not found.runs and any(child(mark, tag) is not None for tag in REMOVED):
            return None
        if not found.runs and child(mark, W.sz) is not None:
            file.losses.add((Loss.FORMATTING_NOT_CARRIED, "the size of blank lines"))
        if switch(mark, W.vanish):
            file.losses.add((Loss.FORMATTING_NOT_CARRIED, "hidden paragraph marks"))
            if not found.runs:  # Word shows neither its line nor its number
                return None
        if (style := styles.by_id.get(style_id)) is not None:
            found.style.name, found.style.style_type = shown_name(style), "paragraph"
            level = styles.level_of(style_id)
            if level and not found.HasField("heading_level") and name_key(found.style.name) != f"heading{level}":
                found.heading_level = level
            if not found.HasField("right_to_left") and switch(styles.inherited(style_id, W.pPr, W.bidi)):
                found.right_to_left = True
        if item := file.lists.item(paragraph, style_id, file.losses):
            found.list.CopyFrom(item)
        elif name_key(found.style.name).startswith(tuple(builtin_styles.LIST_STYLES)):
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
            kinds = {tab.get(W.alignment): tab.get(W.leader) for tab in positional}
            return [
                new(W.tab, val=kind, leader=leader, pos=width // 2 if kind == "center" else width)
                for kind, leader in kinds.items()
            ]
        return tab_stops.in_force(paragraph, self.file.document.styles)
