"""Deletes paragraphs and rows, keeping the structure around them whole and naming what goes with them."""

from collections.abc import Callable, Iterable

from docrelay.errors import Code, DocrelayError
from docrelay_docx.editing import comment_parts
from docrelay_docx.editing.splices import describe, is_page_break
from docrelay_docx.editing.tracked_blocks import Deletions
from docrelay_docx.editing.tracker import Tracker, changing
from docrelay_docx.wordml import joins, objects, structure, tables
from docrelay_docx.wordml.document import Document, Paragraph
from docrelay_docx.wordml.elements import Element, W, child, detach, discard, duplicate, local_name, new, parent_of, put
from docrelay_docx.wordml.revisions import RANGE_MARKS

WarnAt = Callable[[str, str, int], None]
NOTE_PARTS = {W.footnoteReference: "footnotes", W.endnoteReference: "endnotes"}
NOTE_NUMBERS = W.all("footnoteRef endnoteRef")
HOLDS_A_JOIN = "the paragraph before it is being joined to it by a tracked change"


class Removal:
    """`doomed` is everything that the batch deletes, paragraphs or whole rows, so that a range inside goes whole."""

    def __init__(self, document: Document, doomed: Iterable[Element], warn: WarnAt, tracker: Tracker | None) -> None:
        self._document = document
        self._doomed = set(doomed)
        self._warn = warn
        self._tracker = tracker
        self._deletions = Deletions(tracker) if tracker else None
        self._comments: set[str] = set()
        self._lost_references: list[Element] = []
        self._ranges: dict[tuple[str, str | None], list[Element]] = {}
        self._roots = document.story_roots()
        for root in self._roots:
            for mark in root.iter(*RANGE_MARKS):
                self._ranges.setdefault(_range_key(mark), []).append(mark)

    def is_doomed(self, element: Element) -> bool:
        return element in self._doomed or any(ancestor in self._doomed for ancestor in element.iterancestors())

    def delete(self, paragraph: Paragraph, holds_a_join: bool = False) -> None:
        """Give it the paragraphs in document order."""
        element = paragraph.element
        self.name_losses(paragraph, "paragraph")
        if self.is_doomed(parent_of(element)):
            return  # it lies in a text box or a row that goes too
        self._release(element)
        field_nodes = self._field_nodes_to_keep(element)
        if self._deletions:
            reason = structure.reason_to_stay(element, self._deletions.is_gone)
        else:
            reason = structure.reason_to_stay(element)
        reason = reason or ("it holds part of a field that goes on" if field_nodes else None)
        reason = HOLDS_A_JOIN if holds_a_join else reason
        numbers = list(element.iter(*NOTE_NUMBERS))
        if reason:
            self._empty(element, numbers, field_nodes)
            if not holds_a_join:
                self._drop_number(paragraph)
            message = f"The paragraph was emptied rather than removed: {reason}."
            self._warn("PARAGRAPH_EMPTIED", message, paragraph.index)
        elif self._deletions.delete(element, numbers) if self._deletions else self._remove(element, numbers):
            self._name("CONTROL", "paragraph", "the content control around it", paragraph.index)

    def delete_row(self, row: Element) -> None:
        """A w:tr, or the content control around rows."""
        if self.is_doomed(parent_of(row)):
            return
        if self._field_nodes_to_keep(row):
            message = "A row to delete holds part of a field that goes on outside it. Delete its paragraphs instead."
            raise DocrelayError(Code.UNSUPPORTED_EDIT, message)
        self._release(row)
        if self._tracker:
            self._tracker.mark_whole(row, W.del_)
            holder = parent_of(row)
            if holder.tag == W.sdtContent and all(child(r, W.trPr, W.del_) is not None for r in tables.rows_in(holder)):
                self._tracker.mark_block(parent_of(holder), W.del_)
            return
        for mark in self._marks_to_keep(row):
            row.addprevious(mark)
        structure.remove_block(row)

    def name_losses(self, paragraph: Paragraph, deleted: str) -> None:
        """Names what goes with a paragraph. Under tracking, comments and others' changes stay."""
        content = paragraph.content
        lost = [(zone.kind.name, describe(zone, content)) for zone in content.zones if zone.whole]
        lost += [("HIDDEN_TEXT", "hidden text")] * bool(content.hidden)
        lost += [("BREAK", "a page or column break")] * any(map(is_page_break, content.pieces))
        for item in content.objects:
            if objects.is_text_box(item):
                lost.append(("TEXT_BOX", "a text box"))
            elif item.tag in objects.DRAWINGS:
                lost.append(("PICTURE", f"a picture or drawing {objects.alt_text(item)[:60]}".strip()))
        untracked_only = () if self._tracker else (W.commentReference, W.del_, W.ins, W.moveFrom, W.moveTo)
        for item in paragraph.element.iter(*NOTE_PARTS, W.bookmarkStart, *untracked_only):
            if item.tag in NOTE_PARTS:
                words = "".join(text.text or "" for note in self._notes(item) for text in note.iter(W.t))
                lost.append(("NOTE", f"the {local_name(item).removesuffix('Reference')} {words.strip()[:60]!r}"))
            elif item.tag == W.commentReference:
                lost.append(("COMMENT", f"comment {item.get(W.id)}"))
            elif item.tag != W.bookmarkStart:
                lost.append(("TRACKED_CHANGE", f"tracked changes by {item.get(W.author)}"))
            elif item.get(W.name) != "_GoBack" and not self._goes_on(item):
                lost.append(("BOOKMARK", f"the bookmark {item.get(W.name)}, to which cross-references may point"))
        for kind, what in lost:
            self._name(kind, deleted, what, paragraph.index)

    def finish(self) -> None:
        """Removes the notes and comments that nothing refers to any more."""
        if not self._lost_references:
            return
        kinds = (*NOTE_PARTS, W.commentReference)
        in_use = {(item.tag, item.get(W.id)) for root in self._roots for item in root.iter(*kinds)}
        for reference in self._lost_references:
            if (reference.tag, reference.get(W.id)) in in_use:
                continue
            if reference.tag == W.commentReference:
                self._comments.add(reference.get(W.id, ""))
                continue
            for note in self._notes(reference):
                for comment_id in (item.get(W.id, "") for item in note.iter(W.commentReference)):
                    self._comments.add(comment_id)
                    self._name("COMMENT", "note", f"comment {comment_id}", 0)
                detach(note)
        if self._comments:
            comment_parts.remove_comments(self._document, self._comments)

    def _name(self, kind: str, deleted: str, what: str, index: int) -> None:
        fate = "Once accepted, removed" if self._tracker else "Removed"
        self._warn(f"{kind}_REMOVED", f"{fate} with the {deleted}: {what}.", index)

    def _release(self, element: Element) -> None:
        if not self._tracker:
            self._lost_references += element.iter(*NOTE_PARTS, W.commentReference)

    def _notes(self, reference: Element) -> list[Element]:
        part = self._document.part(NOTE_PARTS[str(reference.tag)])
        return [note for note in part.root if note.get(W.id) == reference.get(W.id)] if part else []

    def _empty(self, paragraph: Element, numbers: list[Element], field_nodes: list[Element]) -> None:
        if self._deletions:
            self._deletions.empty(paragraph, [*numbers, *field_nodes])
            return
        marks = self._marks_to_keep(paragraph)
        number_runs, field_runs = (list(map(_in_new_run, nodes)) for nodes in (numbers, field_nodes))
        paragraph[:] = [*paragraph.iterchildren(W.pPr), *number_runs, *marks, *field_runs]
        self._doomed.discard(paragraph)

    def _remove(self, paragraph: Element, numbers: list[Element]) -> int:
        """Returns how many content controls went with it."""
        for mark in self._marks_to_keep(paragraph):
            paragraph.addprevious(mark)
        if numbers and (heir := next(paragraph.itersiblings(W.p), None)) is not None:
            start = int(child(heir, W.pPr) is not None)
            heir[start:start] = map(_in_new_run, numbers)
        return structure.remove_block(paragraph)

    def _marks_to_keep(self, element: Element) -> list[Element]:
        """The ends of bookmarks and other ranges that go on outside what is deleted."""
        return [mark for mark in element.iter(*RANGE_MARKS) if self._goes_on(mark) and not _in_box(mark, element)]

    def _goes_on(self, mark: Element) -> bool:
        return any(self._survives(other) for other in self._ranges.get(_range_key(mark), []))

    def _survives(self, element: Element) -> bool:
        return not self.is_doomed(element) and [element, *element.iterancestors()][-1] in self._roots

    def _field_nodes_to_keep(self, element: Element) -> list[Element]:
        """The marks and code of fields that go on outside what is deleted."""
        kept: list[Element] = []
        in_kept_code = 0  # how many fields deep, counting from the one that is kept
        for node in element.iter(W.fldChar, W.instrText):
            field, kind = self._document.walk.fields.get(node), node.get(W.fldCharType)
            goes_on = field is not None and any(map(self._survives, field.marks))
            if goes_on:
                in_kept_code = int(kind == "begin")
            if goes_on or (in_kept_code and (field is not None or node.tag == W.instrText)):
                kept.append(node)
        return kept

    def _drop_number(self, paragraph: Paragraph) -> None:
        """An emptied list item must not leave its bare number behind."""
        by_style = self._document.styles.inherited(paragraph.style_id, W.pPr, W.numPr) is not None
        if (by_style or child(paragraph.element, W.pPr, W.numPr) is not None) and not joins.mark_is_deleted(
            paragraph.element
        ):
            with changing(self._tracker, paragraph.element, W.pPr) as properties:
                discard(properties, W.numPr)
                if by_style:
                    put(properties, new(W.numPr, new(W.numId, val=0)))


def _in_new_run(node: Element) -> Element:
    return new(W.r, *map(duplicate, parent_of(node).iterchildren(W.rPr)), node)


def _range_key(mark: Element) -> tuple[str, str | None]:
    return local_name(mark).removesuffix("Start").removesuffix("End"), mark.get(W.id)


def _in_box(mark: Element, outer: Element) -> bool:
    return any(outer in box.iterancestors() for box in mark.iterancestors(W.txbxContent))
