"""Updates a document's fields, and its typed references.

Entries take room, so page numbers are read from a copy that has had the rest of the update.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path

from docrelay.errors import Code, DocrelayError
from docrelay_docx.editing import application
from docrelay_docx.editing.batch import Batch
from docrelay_docx.editing.text.replacements import Replacement
from docrelay_docx.package.parts import Package
from docrelay_docx.references.changes import Changes
from docrelay_docx.references.contents.entries import Entry, entries
from docrelay_docx.references.contents.planning import ContentsPlanner
from docrelay_docx.references.contents.tables import Table, paragraphs_of, tables_in
from docrelay_docx.references.fields import Field
from docrelay_docx.references.results import GONE, Results
from docrelay_docx.rendering.pages import page_numbers
from docrelay_docx.wordml.codes import NotComputedError
from docrelay_docx.wordml.document import Document, Paragraph
from docrelay_docx.wordml.elements import W
from docrelay_runtime.warning_codes import WarningCode
from docrelay_runtime.warnings import Warnings, listed, shortened

LOCKED = "is locked"


@dataclass(frozen=True)
class Update:
    """What an update needs beside the document. Paragraphs go by index, so it holds for a copy too."""

    typed: Mapping[int, list[Replacement]] = field(default_factory=dict)
    reported_as: Mapping[int, int] | None = None  # the indices by which the caller knows paragraphs, if others
    only: frozenset[int] | None = None  # the paragraphs whose fields are updated, if not all
    pages: Mapping[str, str] = field(default_factory=dict)  # by bookmark
    warnings: Warnings = field(default_factory=Warnings)

    def covers(self, reference: Field) -> bool:
        return self.only is None or reference.paragraph.index in self.only

    def index_of(self, paragraph: Paragraph) -> int:
        """0 for a paragraph that the caller does not know."""
        return paragraph.index if self.reported_as is None else self.reported_as.get(paragraph.index, 0)


def refresh(package: Package, folder: Path | None = None) -> Warnings:
    """Updates every field of a file that is being made, with no tracking."""
    batch = Batch(Document(package), {})
    Planner(batch, with_pages(package, Update(), folder)).plan()
    application.apply(batch)
    for step in batch.last_steps:
        step()
    return batch.warnings


def with_pages(package: Package, update: Update, folder: Path | None) -> Update:
    """Runs LibreOffice in `folder`, if any field shows a page."""
    trial = Batch(Document(Package(package.content())), {})
    planner = Planner(trial, update)
    planner.plan()
    if not planner.paged:
        return update
    application.apply(trial)
    try:
        pages = page_numbers(trial.document.package.content(), planner.paged, folder)
    except DocrelayError as error:
        if error.code not in (Code.UNAVAILABLE, Code.PARSE_ERROR):
            raise
        message = f"Page numbers are marked for Word to refresh when it opens the file. {error.message}"
        update.warnings.add(WarningCode.PAGE_NUMBERS_PENDING, message)
        return update
    message = "Page numbers are as LibreOffice lays the file out. Word's may differ by a page or two."
    update.warnings.add(WarningCode.PAGE_NUMBERS_ESTIMATED, message)
    if unplaced := len(planner.paged - pages.keys()):
        message = (
            f"{unplaced} of the places cited are on no page that LibreOffice drew. Word will refresh their fields."
        )
        update.warnings.add(WarningCode.PAGE_NUMBERS_PENDING, message)
    return replace(update, pages=pages)


class Planner:
    """`paged` collects the bookmarks whose pages are shown."""

    def __init__(self, batch: Batch, update: Update) -> None:
        self._batch, self._update = batch, update
        self._typed = {batch.document.paragraph(index): changes for index, changes in update.typed.items()}
        self._results = Results(batch.document, self._typed)
        self._tables = tables_in(self._results)
        self._contents = paragraphs_of(self._tables)
        self._left: dict[str, list[Field]] = defaultdict(list)
        self.changes = Changes(batch)
        self.paged: set[str] = set()

    def plan(self) -> None:
        for paragraph, replacements in self._typed.items():
            for replacement in replacements:
                self.changes.replace(paragraph, replacement)
        for reference, text in self._new_results():
            if text != reference.shown and reference.is_locked:
                self._left[LOCKED].append(reference)
            else:
                self.changes.set_result(reference, text)
        self._plan_tables()
        self.changes.plan()
        self._batch.warnings.extend(self._update.warnings)
        for reason, fields in self._left.items():
            places = listed(map(self._describe, fields))
            index = self._update.index_of(fields[0].paragraph) or None
            self._batch.warnings.add(
                WarningCode.REFERENCE_LEFT, f"A field {reason}, and was left: {places}.", index=index
            )

    def _new_results(self) -> Iterator[tuple[Field, str]]:
        pages = [item for item in self._results.fields if item.code.kind == "PAGEREF" and not item.is_unseen]
        for reference in (*self._results.references(), *pages):
            if reference.paragraph in self._contents or not self._update.covers(reference):
                continue
            try:
                text = self._page(reference) if reference.code.kind == "PAGEREF" else self._results.expected(reference)
            except NotComputedError as error:
                self._left[str(error)].append(reference)
            else:
                yield reference, text

    def _page(self, reference: Field) -> str:
        code = reference.code
        if not self._results.bookmarks.find(code.target):
            raise NotComputedError(GONE)
        if "p" in code.switches or not reference.zone.whole:
            raise NotComputedError("gives its page in words, which only Word writes")
        self.paged.add(code.target)
        if code.target not in self._update.pages:
            self._leave_to_word(reference)
            return reference.shown
        return code.format(self._update.pages[code.target])

    def _plan_tables(self) -> None:
        planner = ContentsPlanner(self._results, self.changes, self._update.pages)
        for table in self._tables:
            if not self._update.covers(table.field):
                continue
            try:
                paged = planner.plan(table, self._entries(table))
            except NotComputedError as error:
                self._left[str(error)].append(table.field)
                continue
            self.paged |= paged
            if paged - self._update.pages.keys():
                self._leave_to_word(table.field)

    def _entries(self, table: Table) -> list[Entry]:
        toc = table.field
        if toc.is_locked:
            raise NotComputedError(LOCKED)
        if toc.paragraph.copies:
            raise NotComputedError("lies in a text box that is stored twice")
        if not toc.zone.whole and len(table.lines) == 1:
            raise NotComputedError("has no end")
        if not (found := entries(self._results, toc.code, self._contents)):
            raise NotComputedError("has nothing to list")
        return found

    def _leave_to_word(self, reference: Field) -> None:
        self._batch.prepare(reference.paragraph, lambda _: reference.opening.set(W.dirty, "true"))

    def _describe(self, reference: Field) -> str:
        index = self._update.index_of(reference.paragraph)
        return f"{shortened(reference.code.text)} in {f'paragraph {index}' if index else 'a new paragraph'}"
