"""Opens each of the two files as it would be with its pending changes accepted."""

from dataclasses import dataclass
from functools import cached_property

from docrelay.errors import Code, DocrelayError
from docrelay_docx.editing.tracking.resolution import Resolution
from docrelay_docx.package.parts import Package
from docrelay_docx.references.staleness import Survey
from docrelay_docx.references.typed.citations import text_if_numbered
from docrelay_docx.wordml.document import Document, Paragraph
from docrelay_docx.wordml.elements import Element
from docrelay_docx.wordml.lists.clauses import Clause, clauses
from docrelay_docx.wordml.review.changes import roots_with_changes
from docrelay_docx.wordml.review.revisions import marks_in


@dataclass
class Version:
    document: Document
    stored: dict[Element, Paragraph]  # with the indices that the file's readers are given
    survey: Survey  # of its numbers and references, before comparing renames its styles, lists and bookmarks
    had_changes: bool

    def index_of(self, paragraph: Element) -> int | None:
        return self.stored[paragraph].index if paragraph in self.stored else None

    def number_of(self, paragraph: Element) -> str | None:
        """As Word displays it, but with those of the clauses above it where it lacks them: 3.2(a) for (a)."""
        label, clause = self.survey.labels.get(paragraph), self._clauses.get(paragraph)
        if label is None:
            return None
        return clause.number if clause and len(clause.number) > len(label.text) else label.text

    @cached_property
    def _clauses(self) -> dict[Element, Clause]:
        paragraphs = self.document.paragraphs
        found = clauses(paragraphs, [text_if_numbered(paragraph) for paragraph in paragraphs], self.survey.labels)
        return {paragraphs[index - 1].element: clause for index, clause in found.items()}


def open_original(content: bytes, editable: bool) -> Version:
    return _open(Package(content, editable))


def open_revised(content: bytes) -> Version:
    """Its errors say which file they are about."""
    try:
        if not content:
            raise DocrelayError(Code.PARSE_ERROR, "It is empty. Give a Word file.")
        return _open(Package(content, editable=False))
    except DocrelayError as error:
        raise DocrelayError(error.code, f"The revised file: {error.message}", {"file": "revised"}) from None


def decide_all(document: Document, accept: bool) -> bool:
    """Returns whether there was any change to accept or reject."""
    changed = roots_with_changes(document)
    if changed:
        roots = list(dict.fromkeys([*document.story_roots(), *changed]))
        Resolution(roots).resolve({mark: accept for root in changed for mark in marks_in(root)})
    return bool(changed)


def _open(package: Package) -> Version:
    document = Document(package)
    for kind in ("settings", "theme"):  # so that a damaged part is found here, and blamed on the right file
        document.part(kind)
    stored = document.by_element
    had_changes = decide_all(document, accept=True)
    if had_changes:
        document = Document(package)  # a Document remembers its paragraphs as it first found them
    survey = Survey(document)
    survey.indices = {element: paragraph.index for element, paragraph in stored.items()}
    return Version(document, stored, survey, had_changes)
