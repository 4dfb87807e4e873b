"""Inline Markdown, for text that goes into one paragraph."""

from collections.abc import Callable

from docrelay_docx.building import paragraphs, runs
from docrelay_docx.building.properties import paragraph_properties
from docrelay_docx.editing.batch import Batch
from docrelay_docx.editing.text import looks
from docrelay_docx.markdown import blocks, destination, parsing
from docrelay_docx.markdown.conversion import Context, Conversion
from docrelay_docx.markdown.inlines import Inlines
from docrelay_docx.markdown.parsing import Node
from docrelay_docx.package.references import used_ids
from docrelay_docx.wordml import dialects
from docrelay_docx.wordml.document import Paragraph
from docrelay_docx.wordml.elements import Element
from docrelay_docx.wordml.text.content import Content


class Phrase:
    def __init__(self, batch: Batch, markdown: str) -> None:
        self._batch = batch
        self._markdown = parsing.parse_inline(markdown)
        self._conversion = Conversion(batch, self._markdown)

    def plain_text(self) -> str:
        """What it reads as. Asking adds no note to the file."""
        room = destination.beside(self._batch.document, None)
        return Content(self._write(room, None, lambda _: runs.run_of([]))).text

    def paragraph(
        self, near: Paragraph | None, look: looks.Look | None = None, section: Element | None = None
    ) -> Element:
        """For the story of `near`, with notes of its own. Without a look, it has only what the Markdown says."""
        room = destination.beside(self._batch.document, near, section)
        return self._write(room, look, blocks.note_writer(self._conversion, room))

    def _write(
        self, room: destination.Destination, look: looks.Look | None, write_note: Callable[[Node], Element]
    ) -> Element:
        room.takes_page_breaks = False
        properties, font = look or (paragraph_properties(), None)
        at = Context(self._conversion, room, write_note)
        content = Inlines(at, self._markdown.blocks[0], properties, font).content()
        paragraph = paragraphs.new_paragraph(properties, content)
        dialects.spell_for(room.document.package, paragraph)
        self._batch.old_relationships[room.part] |= used_ids(paragraph)  # in case they are not needed after all
        return paragraph
