"""Moves neighbouring paragraphs and tables.

The elements themselves go to the new place, tracked or not. So their bookmarks and comments go along, and so does
whatever else the batch does to them. What stays behind in a redline is a copy, with the old ids.
"""

from collections.abc import Iterator
from itertools import takewhile

from docrelay_docx.building import series
from docrelay_docx.building.copying.copies import FreshIds
from docrelay_docx.building.paragraphs import new_paragraph
from docrelay_docx.editing.paragraphs.list_levels import drop_number
from docrelay_docx.editing.text import existing_runs, looks
from docrelay_docx.editing.text.paragraph_warnings import ParagraphWarnings
from docrelay_docx.editing.tracking import tracked_moves
from docrelay_docx.editing.tracking.note_keys import NoteKey, note_key, notes_in
from docrelay_docx.editing.tracking.tracker import Tracker
from docrelay_docx.wordml import structure
from docrelay_docx.wordml.document import NOTE_OF_REFERENCE, Document
from docrelay_docx.wordml.elements import Element, W, detach, duplicate, insert_after, local_name
from docrelay_docx.wordml.review.revisions import RANGE_MARKS, marks_by_range, range_key
from docrelay_docx.wordml.text import joins
from docrelay_runtime.warning_codes import WarningCode


class Move:
    """Call `leave_stand_in`, put `blocks` in their new place, and call `arrive` and then `depart`."""

    def __init__(
        self, document: Document, start: Element, end: Element, tracker: Tracker | None, warnings: ParagraphWarnings
    ) -> None:
        self.blocks = [start]
        while self.blocks[-1] is not end:
            self.blocks.append(next(self.blocks[-1].itersiblings()))
        self.ends_story = structure.neighbour(end) is None
        self._document = document
        self._tracker = tracker
        self._warnings = warnings
        self._name = tracker.new_move_name() if tracker else ""
        self._stand_in: list[Element] = []

    def leave_stand_in(self) -> None:
        """Before any text changes. Untracked, it is an empty paragraph, in case Word needs one there."""
        staying = self._settle_cut_ranges()
        self.blocks = [block for block in self.blocks if block not in staying]
        existing_runs.insert_before(self.blocks[0], staying)
        if self._tracker:
            self._stand_in = [_copy_without_anchors(block) for block in self.blocks if block.tag in joins.BLOCKS]
            self._give_new_ids()
        else:
            self._stand_in = [new_paragraph(looks.continued_properties(self.blocks[-1]))]
        existing_runs.insert_before(self.blocks[0], self._stand_in)
        insert_after(self._stand_in[-1], (mark for mark in staying if not _is_start(mark)))

    def arrive(self) -> None:
        if self._tracker:
            blocks = [block for block in self.blocks if block.tag in joins.BLOCKS]
            tracked_moves.mark_arrival(self._tracker, blocks, self._name)

    def depart(self) -> None:
        last = self._stand_in[-1]
        if self._tracker:
            reason = tracked_moves.mark_departure(self._tracker, self._stand_in, self._name)
        elif not (reason := structure.reason_to_stay(last)):
            structure.remove_block(last)
        if reason:
            drop_number(self._document, last, self._tracker)
            self._warnings.add(WarningCode.PARAGRAPH_EMPTIED, f"An empty paragraph stays in the old place: {reason}.")

    def inside(self, *tags: str) -> Iterator[Element]:
        return (element for block in self.blocks for element in block.iter(*tags))

    def _settle_cut_ranges(self) -> list[Element]:
        """A bookmark or comment with one end outside must not end before it starts. Returns the ends that stay.

        It goes along if its other end lies just outside, as Word often has it, or if a comment's balloon does.
        """
        inside = list(self.inside(*RANGE_MARKS))
        present = {(mark.tag, mark.get(W.id)) for mark in inside}
        cut = [mark for mark in inside if (_other_end(mark), mark.get(W.id)) not in present]
        if not cut:
            return []
        beside = set(self._marks_beside())
        comments = {reference.get(W.id) for reference in self.inside(W.commentReference)}
        staying = []
        for mark in cut:
            ends = self._document.once(_range_marks).get(range_key(mark), [])
            others = [other for other in ends if other.tag != mark.tag]
            has_balloon = mark.tag in (W.commentRangeStart, W.commentRangeEnd) and mark.get(W.id) in comments
            if others and (has_balloon or others[0] in beside):
                self._take_in(others[0])
            elif others:
                staying.append(mark)
        return staying

    def _marks_beside(self) -> Iterator[Element]:
        """The range marks that no text parts from the blocks."""
        start, end = self.blocks[0], self.blocks[-1]
        stretches = [start.itersiblings(preceding=True), end.itersiblings()]
        if (before := joins.adjacent_paragraph(start, backwards=True)) is not None:
            stretches.append(reversed(before))
        if (after := joins.adjacent_paragraph(end)) is not None:
            stretches.append(iter(after))
        for stretch in stretches:
            yield from takewhile(lambda item: item.tag in structure.UNSEEN, stretch)

    def _take_in(self, mark: Element) -> None:
        paragraphs = [item for item in self.inside(W.p) if next(item.iterancestors(W.txbxContent), None) is self._box]
        if _is_start(mark):
            existing_runs.prepend(paragraphs[0], [mark])
        else:
            paragraphs[-1].append(mark)

    @property
    def _box(self) -> Element | None:
        return next(self.blocks[0].iterancestors(W.txbxContent), None)

    def _give_new_ids(self) -> None:
        """A note is there twice as well, since Word gives each reference a note of its own."""
        notes = []
        for reference in self.inside(*NOTE_OF_REFERENCE):
            note = self._document.once(_notes).get(note_key(reference))
            part = self._document.part(f"{local_name(reference).removesuffix('Reference')}s")
            if note is not None and part is not None:
                note.addprevious(_copy_without_anchors(note))
                detach(note)
                reference.set(W.id, series.append(part, note, W.id))
                notes.append(note)
        fresh_ids = FreshIds(self._document)
        for element in (*self.blocks, *notes):
            anchors = {mark: mark.get(W.id, "") for mark in element.iter(*RANGE_MARKS)}
            fresh_ids.give(element)
            for mark, old_id in anchors.items():
                mark.set(W.id, old_id)


def _copy_without_anchors(original: Element) -> Element:
    copy = duplicate(original)
    for reference in list(copy.iter(W.commentReference)):
        structure.remove_from_run(reference)
    for mark in list(copy.iter(*RANGE_MARKS)):
        detach(mark)
    return copy


def _is_start(mark: Element) -> bool:
    return local_name(mark).endswith("Start")


def _other_end(mark: Element) -> str:
    tag = str(mark.tag)
    return tag.removesuffix("Start") + "End" if _is_start(mark) else tag.removesuffix("End") + "Start"


def _range_marks(document: Document) -> dict[tuple[str, str | None], list[Element]]:
    return marks_by_range(document.story_roots())


def _notes(document: Document) -> dict[NoteKey, Element]:
    return notes_in(document.story_roots())
