"""Plans the steps for a whole file: its body with its notes and text boxes, its headers and footers, its styles."""

from dataclasses import dataclass

from docrelay_docx.building.copying.transplant import Transplant
from docrelay_docx.building.paragraphs import new_paragraph
from docrelay_docx.comparing.matching import definitions, headers, long_fields, planning
from docrelay_docx.comparing.matching.bookmarks import Bookmarks
from docrelay_docx.comparing.matching.definitions import StylePair
from docrelay_docx.comparing.matching.headers import RunningParts
from docrelay_docx.comparing.model import Block
from docrelay_docx.comparing.reader import BLOCKS, Reader
from docrelay_docx.comparing.steps import Pair, every_step, flattened
from docrelay_docx.wordml.document import Document
from docrelay_docx.wordml.elements import Element, W, detach
from docrelay_docx.wordml.sections.sections import sections


@dataclass
class Plan:
    old: Reader
    new: Reader
    stories: list[Pair]  # the body, then the headers and footers
    running_parts: RunningParts
    styles: list[StylePair]
    bookmarks: set[Element]  # the starts and ends that are to be copied
    transplant: Transplant

    @property
    def tracked_styles(self) -> list[StylePair]:
        """Word tracks no change of a table style."""
        return [pair for pair in self.styles if not pair.is_for_tables]


def make_plan(old: Document, revised: Document) -> Plan:
    """Adds to `old` the definitions and empty headers that a redline would need, and changes `revised` freely."""
    transplant = Transplant(revised.package, old.package)
    for document in (old, revised):
        _complete(document)
    styles = definitions.unify(old, revised, transplant)
    bookmarks = Bookmarks(old, revised)
    apart: set[Element] = set()
    known: dict[int, Block] = {}
    readers = Reader(old, old, known), Reader(revised, old, known)
    body = planning.plan(readers[0].body(), readers[1].body())
    was_renamed = bookmarks.rename_to_suit(flattened(body))
    if (added := bookmarks.to_add()) or was_renamed:
        readers = readers[0], Reader(revised, old, known, added)
        body = planning.plan(readers[0].body(), readers[1].body())
    while parted := long_fields.to_replace_whole(every_step(body), *readers) - apart:
        apart |= parted
        readers = Reader(old, old, known, (), apart), Reader(revised, old, known, added, apart)
        body = planning.plan(readers[0].body(), readers[1].body())
    running_parts = RunningParts(old, revised, headers.section_pairs(body, flattened(body)))
    running = [
        planning.plan(readers[0].running_part(part), readers[1].running_part(new_part))
        for part, new_part in running_parts.stories
    ]
    return Plan(*readers, [body, *running], running_parts, styles, added, transplant)


def _complete(document: Document) -> None:
    """Adds what Word would: the body's section, and a paragraph for each story or cell that has nothing.

    A table with no rows goes. It shows nothing, cannot be tracked, and would keep two paragraphs from joining.
    """
    last_section = sections(document)[-1]
    for root in document.story_roots():
        for table in list(root.iter(W.tbl)):
            if next(table.iter(W.tr), None) is None:
                detach(table)
        for holder in root.iter(W.body, W.hdr, W.ftr, W.tc, W.txbxContent, W.footnote, W.endnote):
            if next(holder.iterchildren(*BLOCKS), None) is None:
                if holder.tag == W.body:
                    last_section.addprevious(new_paragraph())
                else:
                    holder.append(new_paragraph())
