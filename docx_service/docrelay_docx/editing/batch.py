"""Collects the changes that a call's operations plan. `application.apply` then makes them all.

Operations only look at the document. That is why every index and every match refers to the document as it was before
the call, and why an operation need not know whether its changes will be tracked.
"""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from docrelay.errors import invalid
from docrelay.v1.document_pb2 import Warning
from docrelay_docx.editing.annotations import Annotations
from docrelay_docx.editing.comment_parts import CommentParts
from docrelay_docx.editing.sieve import Sieve
from docrelay_docx.editing.splices import Splice
from docrelay_docx.editing.tracker import Tracker
from docrelay_docx.wordml.changes import Change, tracked_changes
from docrelay_docx.wordml.document import Document, Paragraph
from docrelay_docx.wordml.elements import Element, W

DEFAULT_AUTHOR = "Docrelay"


@dataclass
class Plan:
    """What is to happen to one paragraph."""

    # Formatting and comments' anchors. They leave the text as it is, and come first, while its offsets still hold.
    preparations: list[Callable[[Paragraph], None]] = field(default_factory=list)
    splices: list[Splice] = field(default_factory=list)
    matches: list[tuple[int, int]] = field(default_factory=list)  # in order
    followers: list[Element] = field(default_factory=list)
    rewritten: bool = False
    deleted: bool = False


class Batch:
    def __init__(
        self, document: Document, pictures: Mapping[str, bytes], tracking: bool = False, author: str = DEFAULT_AUTHOR
    ) -> None:
        self.document = document
        self.pictures = pictures
        self.tracking = tracking
        self.annotations = Annotations(document, author)
        self.tracker = Tracker(document, self.annotations, self.warn) if tracking else None
        self.plans: dict[Paragraph, Plan] = defaultdict(Plan)
        self.opening: list[Element] = []
        self.new_rows: dict[Element, list[Element]] = defaultdict(list)
        self.doomed_rows: dict[Element, list[Paragraph]] = {}
        self.last_steps: list[Callable[[], None]] = []
        self.decided: list[Change] = []  # the tracked changes to accept or reject
        self._doomed: set[Element] = set()
        self._doomed_notes: set[tuple[str, str | None]] = set()
        self._claims: dict[str, object] = {}
        self._warnings: dict[tuple[str, str, int | None], None] = {}

    @cached_property
    def comments(self) -> CommentParts:
        return CommentParts(self.document, self.annotations)

    @cached_property
    def sieve(self) -> Sieve:
        return Sieve(self.document)

    @cached_property
    def changes(self) -> list[Change]:
        """The tracked changes that were pending before the call."""
        return tracked_changes(self.document)

    @property
    def warnings(self) -> list[Warning]:
        return [
            Warning(code=code, message=f"Paragraph {index}: {message}" if index else message, index=index)
            for code, message, index in self._warnings
        ]

    def warn(self, code: str, message: str, index: int | None = None) -> None:
        self._warnings[code, message, index or None] = None

    def is_taken(self, paragraph: Paragraph) -> bool:
        """Whether another operation deletes or rewrites the whole paragraph."""
        plan = self.plans.get(paragraph)
        return bool(plan and (plan.deleted or plan.rewritten)) or self.goes_with_another(paragraph)

    def goes_with_another(self, paragraph: Paragraph) -> bool:
        """Whether it lies in a row that is deleted, or in a text box or note whose own paragraph is."""
        if not self._doomed:
            return False
        note = paragraph.setting.note
        if note is not None and (f"{note.tag!s}Reference", note.get(W.id)) in self._doomed_notes:
            return True
        return any(holder in self._doomed for holder in paragraph.element.iterancestors(W.p, W.tr, W.sdt))

    def rewrite(self, paragraph: Paragraph, changes: Sequence[Splice]) -> None:
        self._require_free(paragraph)
        self.plans[paragraph].rewritten = True
        self.plans[paragraph].splices += changes

    def replace(self, paragraph: Paragraph, start: int, end: int, changes: Sequence[Splice]) -> None:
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
        plan.splices += changes

    def prepare(self, paragraph: Paragraph, step: Callable[[Paragraph], None]) -> None:
        """A step that leaves the text as it is. It is given the paragraph, and then each copy of it."""
        self.plans[paragraph].preparations.append(step)

    def delete(self, paragraph: Paragraph) -> None:
        if self.plans[paragraph].rewritten:
            self._require_free(paragraph)
        self.plans[paragraph].deleted = True
        self._doom(paragraph.element)

    def insert_after(self, anchor: Paragraph | None, blocks: Sequence[Element]) -> None:
        """Paragraphs or tables. With no anchor, at the very start."""
        (self.plans[anchor].followers if anchor else self.opening).extend(blocks)

    def insert_rows_after(self, row: Element, new_rows: Sequence[Element]) -> None:
        """Works even if `row` is deleted. Both may also be the content controls around rows."""
        self.new_rows[row].extend(new_rows)

    def delete_row(self, row: Element, paragraphs: Sequence[Paragraph] = ()) -> None:
        """A w:tr, or the content control around rows. What goes with the `paragraphs` is named in warnings."""
        self.doomed_rows[row] = list(paragraphs)
        self._doom(row)

    def claim(self, thing: str, outcome: object) -> None:
        """Refuses a batch in which two operations want different outcomes for one thing."""
        if self._claims.setdefault(thing, outcome) != outcome:
            raise invalid(f"Two operations contradict each other about {thing}. Keep one.")

    def afterwards(self, step: Callable[[], None]) -> None:
        """A step to run once the text and the paragraphs have changed. What it does is not tracked."""
        self.last_steps.append(step)

    def _doom(self, element: Element) -> None:
        self._doomed.add(element)
        references = element.iter(W.footnoteReference, W.endnoteReference)
        self._doomed_notes.update((str(reference.tag), reference.get(W.id)) for reference in references)

    def _require_free(self, paragraph: Paragraph) -> None:
        if self.is_taken(paragraph):
            raise invalid(f"Another operation deletes or rewrites paragraph {paragraph.index}. Keep one of the two.")
