"""Deletes paragraphs, rows and cells, keeping the structure around them whole and naming what goes with them."""

from collections.abc import Iterable, Iterator
from functools import cached_property

from docrelay.errors import Code, DocrelayError
from docrelay_docx.building import runs
from docrelay_docx.editing import comment_parts
from docrelay_docx.editing.paragraphs.list_levels import drop_number
from docrelay_docx.editing.text import existing_runs
from docrelay_docx.editing.text.paragraph_warnings import ParagraphWarnings
from docrelay_docx.editing.text.replacements import ZONE_REMOVED, describe, is_page_break
from docrelay_docx.editing.tracking.note_keys import NoteKey, note_key, notes_in
from docrelay_docx.editing.tracking.resolution import LAST_EDIT_BOOKMARK
from docrelay_docx.editing.tracking.tracked_blocks import Deletions
from docrelay_docx.editing.tracking.tracker import Tracker
from docrelay_docx.wordml import objects, structure
from docrelay_docx.wordml.document import NOTE_OF_REFERENCE, Document, Paragraph
from docrelay_docx.wordml.elements import Element, W, child, detach, parent_of
from docrelay_docx.wordml.review.revisions import RANGE_MARKS, marks_by_range, range_key
from docrelay_docx.wordml.text.content import Content
from docrelay_docx.wordml.walk import members
from docrelay_runtime.warning_codes import WarningCode
from docrelay_runtime.warnings import Warnings, shortened

# A warning's code, and the thing that goes.
Loss = tuple[WarningCode, str]
NOTE_NUMBERS = W.all("footnoteRef endnoteRef")
HOLDS_A_JOIN = "the paragraph before it is being joined to it by a tracked change"


class Removal:
    """`deleted` is everything that the batch deletes, paragraphs, rows or cells, so that a range inside goes whole."""

    def __init__(
        self, document: Document, deleted: Iterable[Element], warnings: Warnings, tracker: Tracker | None
    ) -> None:
        self._document = document
        self._deleted = set(deleted)
        self._warnings = warnings
        self._tracker = tracker
        self._deletions = Deletions(tracker) if tracker else None
        self._comments: set[str] = set()
        self._lost_references: list[Element] = []
        self._roots = document.story_roots()
        self._ranges = marks_by_range(self._roots)

    def _is_deleted(self, element: Element) -> bool:
        return element in self._deleted or any(ancestor in self._deleted for ancestor in element.iterancestors())

    def delete(self, paragraph: Paragraph, holds_a_join: bool = False) -> None:
        """Give it the paragraphs in document order."""
        element = paragraph.element
        if element.getparent() is None:
            return  # it only filled a merged cell, which the content from a deleted row above has taken over
        self.name_losses(paragraph, "paragraph")
        if self._is_deleted(parent_of(element)):
            return  # it lies in a text box or a row that goes too
        self._release(element)
        field_nodes = self._field_nodes_to_keep(element)
        reason = HOLDS_A_JOIN if holds_a_join else self._reason_to_stay(element, field_nodes)
        numbers = list(element.iter(*NOTE_NUMBERS))
        if reason:
            self._empty(element, numbers, field_nodes)
            if not holds_a_join:
                drop_number(self._document, element, self._tracker)
            message = f"The paragraph was emptied rather than removed: {reason}."
            ParagraphWarnings(self._warnings, paragraph.index).add(WarningCode.PARAGRAPH_EMPTIED, message)
            return
        controls = self._deletions.delete(element, numbers) if self._deletions else self._remove(element, numbers)
        if controls:
            self._name(WarningCode.CONTROL_REMOVED, "paragraph", "the content control around it", paragraph.index)

    def _reason_to_stay(self, paragraph: Element, field_nodes: list[Element]) -> str | None:
        if self._deletions:
            reason = structure.reason_to_stay(paragraph, self._deletions.is_gone)
        else:
            reason = structure.reason_to_stay(paragraph)
        if field_nodes and not reason:
            return "it holds part of a field that goes on"
        return reason

    def delete_from_table(self, element: Element) -> None:
        """A w:tr, the content control around rows, or a w:tc."""
        if self._is_deleted(parent_of(element)):
            if self._tracker and element.tag == W.tc:  # its row's deletion may be rejected
                self._tracker.mark_block(element, W.del_)
            return
        if self._field_nodes_to_keep(element):
            kind = "column" if element.tag == W.tc else "row"
            message = f"A {kind} to delete holds part of a field that goes on outside it."
            raise DocrelayError(Code.UNSUPPORTED_EDIT, f"{message} Delete its paragraphs instead.")
        self._release(element)
        if self._tracker:
            self._tracker.mark_whole(element, W.del_)
            holder = parent_of(element)
            if holder.tag == W.sdtContent and all(map(_is_marked_deleted, members(holder, W.tr, W.tc))):
                self._tracker.mark_block(parent_of(holder), W.del_)
            return
        for mark in self._marks_to_keep(element):
            element.addprevious(mark)
        structure.remove_block(element)

    def name_losses(self, paragraph: Paragraph, deleted: str) -> None:
        """Names what goes with a paragraph. `deleted` is the word for what was asked to go."""
        for code, what in (*_shown_losses(paragraph.content), *self._anchored_losses(paragraph.element)):
            self._name(code, deleted, what, paragraph.index)

    def _anchored_losses(self, paragraph: Element) -> Iterator[Loss]:
        """Under tracking, comments and others' changes stay."""
        untracked_only = () if self._tracker else (W.commentReference, W.del_, W.ins, W.moveFrom, W.moveTo)
        for item in paragraph.iter(*NOTE_OF_REFERENCE, W.bookmarkStart, *untracked_only):
            if item.tag in NOTE_OF_REFERENCE:
                yield WarningCode.NOTE_REMOVED, self._describe_note(item)
            elif item.tag == W.commentReference:
                yield WarningCode.COMMENT_REMOVED, f"comment {item.get(W.id)}"
            elif item.tag != W.bookmarkStart:
                yield WarningCode.TRACKED_CHANGE_REMOVED, f"tracked changes by {item.get(W.author)}"
            elif item.get(W.name) != LAST_EDIT_BOOKMARK and not self._goes_on(item):
                what = f"the bookmark {item.get(W.name)}, to which cross-references may point"
                yield WarningCode.BOOKMARK_REMOVED, what

    def _describe_note(self, reference: Element) -> str:
        note = self._notes.get(note_key(reference))
        words = "" if note is None else "".join(text.text or "" for text in note.iter(W.t))
        kind = "footnote" if reference.tag == W.footnoteReference else "endnote"
        return f"the {kind} {shortened(words.strip())!r}"

    def finish(self) -> None:
        """Removes the notes and comments that nothing refers to any more."""
        if not self._lost_references:
            return
        kinds = (*NOTE_OF_REFERENCE, W.commentReference)
        in_use = {(item.tag, item.get(W.id)) for root in self._roots for item in root.iter(*kinds)}
        for reference in self._lost_references:
            if (reference.tag, reference.get(W.id)) in in_use:
                continue
            if reference.tag == W.commentReference:
                self._comments.add(reference.get(W.id, ""))
                continue
            if (note := self._notes.pop(note_key(reference), None)) is not None:
                for comment_id in (item.get(W.id, "") for item in note.iter(W.commentReference)):
                    self._comments.add(comment_id)
                    self._name(WarningCode.COMMENT_REMOVED, "note", f"comment {comment_id}")
                detach(note)
        if self._comments:
            comment_parts.remove_comments(self._document, self._comments)

    def _name(self, code: WarningCode, deleted: str, what: str, index: int | None = None) -> None:
        fate = "Once accepted, removed" if self._tracker else "Removed"
        ParagraphWarnings(self._warnings, index).add(code, f"{fate} with the {deleted}: {what}.")

    def _release(self, element: Element) -> None:
        if not self._tracker:
            self._lost_references += element.iter(*NOTE_OF_REFERENCE, W.commentReference)

    @cached_property
    def _notes(self) -> dict[NoteKey, Element]:
        return notes_in(self._roots)

    def _empty(self, paragraph: Element, numbers: list[Element], field_nodes: list[Element]) -> None:
        if self._deletions:
            self._deletions.empty(paragraph, [*numbers, *field_nodes])
            return
        marks = self._marks_to_keep(paragraph)
        number_runs = list(map(_in_new_run, numbers))
        field_runs = list(map(_in_new_run, field_nodes))
        paragraph[:] = [*paragraph.iterchildren(W.pPr), *number_runs, *marks, *field_runs]
        self._deleted.discard(paragraph)

    def _remove(self, paragraph: Element, numbers: list[Element]) -> int:
        """Returns how many content controls went with it."""
        for mark in self._marks_to_keep(paragraph):
            paragraph.addprevious(mark)
        if numbers and (following := next(paragraph.itersiblings(W.p), None)) is not None:
            existing_runs.prepend(following, map(_in_new_run, numbers))
        return structure.remove_block(paragraph)

    def _marks_to_keep(self, element: Element) -> list[Element]:
        """The ends of bookmarks and other ranges that go on outside what is deleted."""
        return [mark for mark in element.iter(*RANGE_MARKS) if self._goes_on(mark) and not _in_box(mark, element)]

    def _goes_on(self, mark: Element) -> bool:
        return any(self._survives(other) for other in self._ranges.get(range_key(mark), []))

    def _survives(self, element: Element) -> bool:
        return not self._is_deleted(element) and existing_runs.top_of(element) in self._roots

    def _field_nodes_to_keep(self, element: Element) -> list[Element]:
        """The marks and code of fields that go on outside what is deleted."""
        kept: list[Element] = []
        in_kept_code = False
        for node in element.iter(W.fldChar, W.instrText):
            field, kind = self._document.walk.fields.get(node), node.get(W.fldCharType)
            goes_on = field is not None and any(map(self._survives, field.marks))
            if goes_on:
                in_kept_code = kind == "begin"
            if goes_on or (in_kept_code and (field is not None or node.tag == W.instrText)):
                kept.append(node)
        return kept


def _shown_losses(content: Content) -> Iterator[Loss]:
    for zone in content.zones:
        if zone.whole:
            yield ZONE_REMOVED[zone.kind], describe(zone, content)
    if content.hidden:
        yield WarningCode.HIDDEN_TEXT_REMOVED, "hidden text"
    if any(map(is_page_break, content.pieces)):
        yield WarningCode.BREAK_REMOVED, "a page or column break"
    for item in content.objects:
        if objects.is_text_box(item):
            yield WarningCode.TEXT_BOX_REMOVED, "a text box"
        elif item.tag in objects.DRAWINGS:
            alt_text = shortened(objects.alt_text(item))
            yield WarningCode.PICTURE_REMOVED, f"a picture or drawing {alt_text}".strip()


def _is_marked_deleted(row_or_cell: Element) -> bool:
    return child(row_or_cell, W.trPr, W.del_) is not None or child(row_or_cell, W.tcPr, W.cellDel) is not None


def _in_new_run(node: Element) -> Element:
    return runs.run_of([node], child(parent_of(node), W.rPr))


def _in_box(mark: Element, outer: Element) -> bool:
    return any(outer in box.iterancestors() for box in mark.iterancestors(W.txbxContent))
