"""What the operations that take `as_markdown` share."""

from docrelay_docx.building import paragraphs, runs
from docrelay_docx.editing.batch import Batch
from docrelay_docx.editing.text.looks import Look
from docrelay_docx.wordml.document import Paragraph
from docrelay_docx.wordml.elements import Element
from docrelay_runtime.search.finding import Span


class NewText:
    """`plain` is what it reads as. `name` is the argument's, for errors."""

    def __init__(self, batch: Batch, typed: str, as_markdown: bool, name: str = "text") -> None:
        self._batch = batch
        self.plain = runs.writable(typed, name)
        self._phrase = None
        if as_markdown:
            # Imported late, since most edits need no parser.
            from docrelay_docx.markdown.phrases import Phrase

            self._phrase = Phrase(batch, self.plain)
            self.plain = self._phrase.plain_text()

    def paragraph(self, near: Paragraph | None, look: Look, section: Element) -> Element:
        if self._phrase:
            return self._phrase.paragraph(near, look, section)
        return paragraphs.text_paragraph(self._batch.document, self.plain, look.properties, look.font)

    def mark_up(self, paragraph: Paragraph, match: Span) -> None:
        """For a stretch that is to be replaced by `plain`."""
        if self._phrase:
            self._batch.mark_up(paragraph, match, self._phrase.paragraph(paragraph))
