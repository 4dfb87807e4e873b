"""Collects the changes that a call's operations plan. `application.apply` then makes them all.

Operations only look at the document. That is why every index and every match refers to the document as it was before
the call, and why an operation need not know whether its changes will be tracked.
"""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from docrelay.errors import invalid
from docrelay_docx.building.runs import writable
from docrelay_docx.building.widths.grid import Extent
from docrelay_docx.editing.comment_parts import CommentParts
from docrelay_docx.editing.paragraphs.moves import Move
from docrelay_docx.editing.paragraphs.places import Place, Side
from docrelay_docx.editing.phrase_filter import PhraseFilter
from docrelay_docx.editing.text.paragraph_warnings import ParagraphWarnings
from docrelay_docx.editing.text.replacements import Replacement
from docrelay_docx.editing.tracking.annotations import Annotations
from docrelay_docx.editing.tracking.note_keys import NoteKey, note_key
from docrelay_docx.editing.tracking.tracker import Tracker
from docrelay_docx.package.xml_part import XmlPart
from docrelay_docx.wordml.document import NOTE_OF_REFERENCE, Document, Paragraph
from docrelay_docx.wordml.elements import Element, W
from docrelay_docx.wordml.review.changes import Change, tracked_changes
from docrelay_runtime.warning_codes import WarningCode
from docrelay_runtime.warnings import Warnings

DEFAULT_AUTHOR = "Docrelay"
MOST_AUTHOR_CHARS = 255  # Word's limit


@dataclass
class Addition:
    """New blocks beside a paragraph, or moved ones."""

    side: Side
    blocks: list[Element] = field(default_factory=list)
    moves: Sequence[Move] = ()  # one, and one more for each copy in a text box's fallback


@dataclass
class Markup:
    """The emphasis, links and notes for a stretch of text that is replaced."""

    match: tuple[int, int]
    model: Element  # a w:p that has them, and the new text


@dataclass
class Plan:
    """What is to happen to one paragraph."""

    # Formatting and comments' anchors. They leave the text as it is, and come first, while its offsets still hold.
    preparations: list[Callable[[Paragraph], None]] = field(default_factory=list)
    replacements: list[Replacement] = field(default_factory=list)
    matches: list[tuple[int, int]] = field(default_factory=list)  # in order
    markups: list[Markup] = field(default_factory=list)
    followers: list[Addition] = field(default_factory=list)
    rewritten: bool = False
    deleted: bool = False


@dataclass
class NewColumn:
    beside: Extent  # where the cell lies that it follows
    texts: dict[Element, str]  # by row


@dataclass
class ColumnPlan:
    """What is to happen to one table's columns."""

    index: int  # of a paragraph in it, for warnings
    added: list[NewColumn] = field(default_factory=list)
    deleted: list[Extent] = field(default_factory=list)


class Batch:
    def __init__(
        self, document: Document, pictures: Mapping[str, bytes], tracking: bool = False, author: str = DEFAULT_AUTHOR
    ) -> None:
        self.document = document
        self.pictures = pictures
        self.tracking = tracking
        self.is_rehearsal = False  # an untracked edit that is made only to prove a redline
        self.warnings = Warnings()
        self.annotations = Annotations(document, author)
        self.tracker = Tracker(document, self.annotations, self.warnings) if tracking else None
        self.plans: dict[Paragraph, Plan] = defaultdict(Plan)
        self.opening: list[Addition] = []
        self.moves: list[Move] = []
        self.new_rows: dict[Element, list[Element]] = defaultdict(list)
        self.deleted_rows: dict[Element, list[Paragraph]] = {}
        self.columns: dict[Element, ColumnPlan] = {}  # by table
        self.deleted_cells: dict[Element, list[Paragraph]] = {}
        self.old_relationships: dict[XmlPart, set[str]] = defaultdict(set)  # of replaced links and pictures
        self.last_steps: list[Callable[[], object]] = []
        self.decided: list[Change] = []  # the tracked changes to accept or reject
        self._moved: set[Element] = set()
        self._deleted: set[Element] = set()
        self._deleted_notes: set[NoteKey] = set()
        self._claims: dict[str, object] = {}

    @cached_property
    def comments(self) -> CommentParts:
        return CommentParts(self.document, self.annotations)

    @cached_property
    def phrase_filter(self) -> PhraseFilter:
        return PhraseFilter(self.document)

    @cached_property
    def changes(self) -> list[Change]:
        """The tracked changes that were pending before the call."""
        return tracked_changes(self.document)

    def warnings_about(self, index: int | None) -> ParagraphWarnings:
        return ParagraphWarnings(self.warnings, index)

    def warn(self, code: WarningCode, message: str, index: int | None = None) -> None:
        self.warnings_about(index).add(code, message)

    def is_taken(self, paragraph: Paragraph) -> bool:
        """Whether another operation deletes or rewrites the whole paragraph."""
        plan = self.plans.get(paragraph)
        return bool(plan and plan.rewritten) or self.is_deleted(paragraph)

    def is_deleted(self, paragraph: Paragraph) -> bool:
        """Whether another operation deletes it, or something that it goes with."""
        plan = self.plans.get(paragraph)
        return bool(plan and plan.deleted) or self.goes_with_another(paragraph)

    def goes_with_another(self, paragraph: Paragraph) -> bool:
        """Whether it lies in a row or cell that is deleted, or in a text box or note whose own paragraph is."""
        return bool(self._deleted) and (self.is_in_deleted_note(paragraph) or self.lies_in_deleted(paragraph.element))

    def is_in_deleted_note(self, paragraph: Paragraph) -> bool:
        note = paragraph.surroundings.note
        return note is not None and note_key(note) in self._deleted_notes

    def lies_in_deleted(self, element: Element) -> bool:
        return not self._deleted.isdisjoint(element.iterancestors(W.p, W.tr, W.tc, W.sdt))

    def rewrite(self, paragraph: Paragraph, changes: Sequence[Replacement]) -> None:
        self._require_free(paragraph)
        self.plans[paragraph].rewritten = True
        self.plans[paragraph].replacements += changes

    def replace(self, paragraph: Paragraph, start: int, end: int, changes: Sequence[Replacement]) -> None:
        """Changes within text[start:end], which no other operation may touch."""
        self._require_free(paragraph)
        plan = self.plans[paragraph]
        position = bisect_left(plan.matches, (start, end))
        beside = plan.matches[max(0, position - 1) : position + 1]
        if any(start < other_end and other_start < end for other_start, other_end in beside):
            raise invalid(
                f"Two operations change {paragraph.text[start:end]!r} in paragraph {paragraph.index}. Keep one."
            )
        plan.matches.insert(position, (start, end))
        plan.replacements += changes

    def mark_up(self, paragraph: Paragraph, match: tuple[int, int], model: Element) -> None:
        """For a match that was given to `replace`, or all of a paragraph that was given to `rewrite`."""
        self.plans[paragraph].markups.append(Markup(match, model))

    def prepare(self, paragraph: Paragraph, step: Callable[[Paragraph], None]) -> None:
        """A step that leaves the text as it is. It is given the paragraph, and then each copy of it."""
        self.plans[paragraph].preparations.append(step)

    def delete(self, paragraph: Paragraph) -> None:
        if self.plans[paragraph].rewritten:
            self._require_free(paragraph)
        self.plans[paragraph].deleted = True
        self._note_deletion(paragraph.element)

    def insert_after(self, anchor: Paragraph | None, blocks: Sequence[Element]) -> None:
        """Paragraphs or tables. With no anchor, at the very start."""
        self.insert(Place(anchor), blocks)

    def insert(self, place: Place, blocks: Sequence[Element]) -> None:
        additions = self._additions_at(place)
        if not additions or additions[-1].moves or additions[-1].side is not place.side:
            additions.append(Addition(place.side))
        additions[-1].blocks += blocks

    def move(self, place: Place, moves: Sequence[Move]) -> None:
        """One move, and the same for each copy in a text box's fallback."""
        self._additions_at(place).append(Addition(place.side, moves=moves))
        self.moves += moves
        self._moved.update(block for move in moves for block in move.blocks)

    def is_moved(self, element: Element) -> bool:
        """Whether an operation moves it, or something that it lies in."""
        return bool(self._moved) and not self._moved.isdisjoint((element, *element.iterancestors()))

    def _additions_at(self, place: Place) -> list[Addition]:
        return self.plans[place.paragraph].followers if place.paragraph else self.opening

    def insert_rows_after(self, row: Element, new_rows: Sequence[Element]) -> None:
        """Works even if `row` is deleted. Both may also be the content controls around rows."""
        self.new_rows[row].extend(new_rows)

    def delete_row(self, row: Element, paragraphs: Sequence[Paragraph] = ()) -> None:
        """A w:tr, or the content control around rows. What goes with the `paragraphs` is named in warnings."""
        self.deleted_rows[row] = list(paragraphs)
        self._note_deletion(row)

    def delete_cell(self, cell: Element, paragraphs: Sequence[Paragraph] = ()) -> None:
        """As `delete_row`, for a cell of a column that `columns` has as deleted."""
        self.deleted_cells[cell] = list(paragraphs)
        self._note_deletion(cell)

    def claim(self, thing: str, outcome: object) -> None:
        """Refuses a batch in which two operations want different outcomes for one thing."""
        if self._claims.setdefault(thing, outcome) != outcome:
            raise invalid(f"Two operations contradict each other about {thing}. Keep one.")

    def is_first(self, thing: str) -> bool:
        """Whether no other operation has taken on this piece of work, which must be done only once."""
        token = object()
        return self._claims.setdefault(thing, token) is token

    def afterwards(self, step: Callable[[], object]) -> None:
        """A step to run once the text and the paragraphs have changed. What it does is not tracked."""
        self.last_steps.append(step)

    def _note_deletion(self, element: Element) -> None:
        self._deleted.add(element)
        self._deleted_notes.update(map(note_key, element.iter(*NOTE_OF_REFERENCE)))

    def _require_free(self, paragraph: Paragraph) -> None:
        if self.is_taken(paragraph):
            raise invalid(f"Another operation deletes or rewrites paragraph {paragraph.index}. Keep one of the two.")


def requested_author(request: Any) -> str:
    """Of any request that has an optional `author`."""
    if not request.HasField("author"):
        return DEFAULT_AUTHOR
    author = writable(request.author, "author")
    if not author.strip() or len(author) > MOST_AUTHOR_CHARS or "\n" in author:
        raise invalid(f"author must be a name on one line, of 1 to {MOST_AUTHOR_CHARS} characters.")
    return author
