"""Follows what one call does to cross-references and tables of contents, to update them or to warn of them."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping
from pathlib import Path

from google.protobuf.message import Message

from docrelay.errors import invalid
from docrelay.v1 import docx_edit_pb2 as pb
from docrelay.v1.options_pb2 import EDIT_KIND_COMMENT
from docrelay_docx.editing.batch import Batch
from docrelay_docx.editing.text.replacements import Replacement
from docrelay_docx.package.parts import Package
from docrelay_docx.references import staleness, updating
from docrelay_docx.references.staleness import Comparison, Survey
from docrelay_docx.references.typed.mentions import Parts, is_number, parts_of, respelled
from docrelay_docx.references.typed.renumbering import Renumbering
from docrelay_docx.references.updating import Update
from docrelay_docx.wordml import codes
from docrelay_docx.wordml.document import Document
from docrelay_docx.wordml.elements import Element, W
from docrelay_docx.wordml.text.symbols import is_symbol_font
from docrelay_runtime import declared
from docrelay_runtime.warnings import Warnings, shortened

REWORDING = (pb.ReplaceText, pb.ReplaceParagraph)
# References are read as if changes were accepted.
HARMLESS = (pb.AcceptChanges, pb.SetMetadata, pb.Clean)
FILLED_IN_WHEN_NEW = ("SEQ", "TOC")


class Upkeep:
    """`edits` are all of the call's. `folder` is LibreOffice's."""

    def __init__(self, edits: Collection[Message], folder: Path | None) -> None:
        self._edits = edits
        self._folder = folder
        self._is_asked = any(isinstance(edit, pb.UpdateFields) for edit in edits)
        self._before: Survey | None = None
        self._new_paragraphs: set[Element] = set()

    def watch(self, batch: Batch) -> None:
        """For the call's first batch, once it is planned and before it is applied."""
        self._new_paragraphs = set(_with_new_fields(batch))
        if self._is_asked or self._may_outdate(batch):
            self._before = Survey(batch.document)

    @property
    def has_new_fields(self) -> bool:
        """Whether the call adds captions or contents, which are filled in even with no update_fields."""
        return bool(self._new_paragraphs)

    def update_for(self, edit: pb.UpdateFields, document: Document) -> Update:
        """`document` is what the other operations left."""
        after = Survey(document)
        comparison = Comparison(self._before or after, after)
        indices = {paragraph.index: comparison.index_of(paragraph) or 0 for paragraph in document.paragraphs}
        if self._is_asked:
            typed, warnings = _typed_changes(edit, comparison)
            update = Update(typed, indices, warnings=warnings)
        else:
            new = frozenset(item.index for item in document.paragraphs if item.element in self._new_paragraphs)
            update = Update(reported_as=indices, only=new)
        return updating.with_pages(document.package, update, self._folder)

    def warnings(self, package: Package) -> Warnings:
        """Once the call has made its changes. An update has given its own."""
        if self._is_asked or not self._before or not self._before.has_references:
            return Warnings()
        return staleness.outdated_warnings(self._before, Survey(Document(package)))

    def _may_outdate(self, batch: Batch) -> bool:
        edits = [edit for edit in self._edits if declared.edit_kind(edit) != EDIT_KIND_COMMENT]
        edits = [edit for edit in edits if not _is_harmless(edit)]
        if any(not isinstance(edit, REWORDING) or edit.as_markdown for edit in edits):
            return True
        return bool(edits) and staleness.rewords_something_cited(batch)


def _is_harmless(edit: Message) -> bool:
    if isinstance(edit, pb.Format):
        may_renumber = edit.HasField("style") or edit.HasField("list_level") or edit.HasField("restart")
        return not may_renumber and not is_symbol_font(edit.font)  # which changes what the text says
    return isinstance(edit, HARMLESS)


def _with_new_fields(batch: Batch) -> Iterator[Element]:
    additions = [*batch.opening, *(addition for plan in batch.plans.values() for addition in plan.followers)]
    for block in (block for addition in additions for block in addition.blocks):
        for code in block.iter(W.instrText):
            if codes.parse(code.text or "").kind in FILLED_IN_WHEN_NEW:
                yield next(code.iterancestors(W.p))


def _typed_changes(edit: pb.UpdateFields, comparison: Comparison) -> tuple[dict[int, list[Replacement]], Warnings]:
    given = _given(edit.renumbered)
    if not edit.typed and not given:
        return {}, comparison.typed_warnings()
    renumbering = Renumbering(comparison.before.citations, comparison.after.citations, comparison.earlier, given)
    outcomes = list(renumbering.outcomes())
    changes = defaultdict(list)
    for paragraph, mention, new, _ in outcomes:
        if new:
            span = (mention.start, mention.end)
            changes[paragraph.index].append(Replacement(*span, respelled(mention, new), span))
    return changes, comparison.left_warnings(outcomes)


def _given(renumbered: Mapping[str, str]) -> dict[Parts, Parts]:
    for number in (*renumbered, *renumbered.values()):
        if not is_number(number):
            raise invalid(f'renumbered has {shortened(number)!r}, which is no clause number. Write {{"5.4": "5.5"}}.')
    return {parts_of(old): parts_of(new) for old, new in renumbered.items()}
