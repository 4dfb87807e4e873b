"""Collects the changes that a call's operations plan, then makes them all.

Operations only look at the document; nothing moves until `apply`. That is why every index and every match refers to
the document as it was before the call.
"""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial

from docrelay.errors import invalid
from docrelay.v1.document_pb2 import Warning
from docrelay_docx.editing import controls, splices
from docrelay_docx.editing.removal import Removal
from docrelay_docx.editing.splices import Splice
from docrelay_docx.wordml.content import ZoneKind
from docrelay_docx.wordml.document import Document, Paragraph
from docrelay_docx.wordml.elements import W14, Element, W, child, detach, duplicate, insert_after, parent_of

# A control of these kinds holds one value, so a new paragraph goes after it.
ONE_VALUE_CONTROLS = (W.text, W.date, W.dropDownList, W.comboBox, W.picture, W14.checkbox, W.dataBinding)


@dataclass
class Plan:
    """What is to happen to one paragraph."""

    splices: list[Splice] = field(default_factory=list)
    matches: list[tuple[int, int]] = field(default_factory=list)
    followers: list[Element] = field(default_factory=list)
    rewritten: bool = False
    deleted: bool = False


class Batch:
    def __init__(self, document: Document, pictures: Mapping[str, bytes], tracking: bool = False) -> None:
        self.document = document
        self.pictures = pictures
        self.tracking = tracking
        self._new_rows: dict[Element, list[Element]] = defaultdict(list)
        self._doomed_rows: dict[Element, None] = {}
        self.plans: dict[Paragraph, Plan] = defaultdict(Plan)
        self._opening: list[Element] = []
        self._claims: dict[str, object] = {}
        self._afterwards: list[Callable[[], None]] = []
        self._warnings: dict[tuple[str, str, int | None], None] = {}

    @property
    def warnings(self) -> list[Warning]:
        return [
            Warning(code=code, message=f"Paragraph {index}: {message}" if index else message, index=index)
            for code, message, index in self._warnings
        ]

    def warn(self, code: str, message: str, index: int | None = None) -> None:
        self._warnings[code, message, index] = None

    def is_taken(self, paragraph: Paragraph) -> bool:
        """Whether another operation deletes or rewrites the whole paragraph."""
        return paragraph in self.plans and (self.plans[paragraph].deleted or self.plans[paragraph].rewritten)

    def rewrite(self, paragraph: Paragraph, changes: Sequence[Splice]) -> None:
        self._require_free(paragraph)
        self.plans[paragraph].rewritten = True
        self.plans[paragraph].splices += changes

    def replace(self, paragraph: Paragraph, start: int, end: int, changes: Sequence[Splice]) -> None:
        """Changes within text[start:end], which no other operation may touch."""
        self._require_free(paragraph)
        plan = self.plans[paragraph]
        if any(start < other_end and other_start < end for other_start, other_end in plan.matches):
            raise invalid(
                f"Two operations change {paragraph.text[start:end]!r} in paragraph {paragraph.index}. Keep one."
            )
        plan.matches.append((start, end))
        plan.splices += changes

    def delete(self, paragraph: Paragraph) -> None:
        if not self.plans[paragraph].deleted:
            self._require_free(paragraph)
        self.plans[paragraph].deleted = True

    def insert_after(self, anchor: Paragraph | None, blocks: Sequence[Element]) -> None:
        """Paragraphs or tables. With no anchor, at the very start."""
        (self.plans[anchor].followers if anchor else self._opening).extend(blocks)

    def insert_rows_after(self, row: Element, new_rows: Sequence[Element]) -> None:
        """Works even if `row` is deleted. Both may also be the content controls around rows."""
        self._new_rows[row].extend(new_rows)

    def delete_row(self, row: Element) -> None:
        """A w:tr, or the content control around rows."""
        self._doomed_rows[row] = None

    def claim(self, thing: str, outcome: object) -> None:
        """Refuses a batch in which two operations want different outcomes for one thing."""
        if self._claims.setdefault(thing, outcome) != outcome:
            raise invalid(f"Two operations contradict each other about {thing}. Keep one.")

    def afterwards(self, step: Callable[[], None]) -> None:
        """A step to run once the text and the paragraphs have changed."""
        self._afterwards.append(step)

    def _require_free(self, paragraph: Paragraph) -> None:
        if self.is_taken(paragraph):
            raise invalid(f"Another operation deletes or rewrites paragraph {paragraph.index}. Keep one of the two.")

    def apply(self) -> None:
        planned = sorted(self.plans.items(), key=lambda item: item[0].index)
        doomed = [copy for paragraph, plan in planned if plan.deleted for copy in (paragraph, *paragraph.copies)]
        removal = Removal(self.document, (paragraph.element for paragraph in doomed), self.warn) if doomed else None
        for paragraph, plan in planned:
            if removal and (plan.splices or plan.followers) and self._goes_with_another(paragraph, removal):
                raise invalid(f"Paragraph {paragraph.index} is changed, but goes with a paragraph that is deleted.")
            if paragraph.element in self.document.unpaired_boxes:
                message = "Its text box has a copy for old versions of Word that differs, and was left as it is."
                self.warn("FALLBACK_NOT_EDITED", message, paragraph.index)
            for copy in (paragraph, *paragraph.copies):
                self._splice(copy, plan.splices)
                if plan.followers:
                    followers = plan.followers if copy is paragraph else map(duplicate, plan.followers)
                    insert_after(_insertion_point(copy.element), followers)
        self.document.body[:0] = self._opening
        if removal:
            for paragraph in doomed:
                removal.delete(paragraph)
            removal.finish()
        for row, new_rows in self._new_rows.items():
            insert_after(row, new_rows)
        for row in self._doomed_rows:
            detach(row)
        for step in self._afterwards:
            step()

    def _goes_with_another(self, paragraph: Paragraph, removal: Removal) -> bool:
        """Whether it lies in a text box or a note whose own paragraph is deleted."""
        note = paragraph.setting.note
        references = [] if note is None else self.document.main.root.iter(f"{note.tag!s}Reference")
        return removal.is_doomed(parent_of(paragraph.element)) or any(
            note is not None and item.get(W.id) == note.get(W.id) and removal.is_doomed(item) for item in references
        )

    def _splice(self, paragraph: Paragraph, changes: list[Splice]) -> None:
        warn = partial(self.warn, index=paragraph.index)
        touched = dict.fromkeys(paragraph.element.iterancestors(W.sdt)) if changes else {}
        for change in splices.in_safe_order(changes):
            content = paragraph.read()
            start, end = change.match or (change.start, change.end)
            for zone in content.zones:
                if zone.kind is ZoneKind.CONTROL and zone.element is not None and zone.start < end and start < zone.end:
                    touched[zone.element] = None
            splices.apply(paragraph.element, content, change, warn)
        for control in touched:
            self.afterwards(partial(self._keep_in_step, control, paragraph.index))

    def _keep_in_step(self, control: Element, index: int) -> None:
        controls.clear_placeholder(self.document, control)
        if child(control, W.sdtPr, W.dataBinding) is None:
            return
        if not controls.is_plain_text(control):
            message = "Its content control is bound to a typed value, from which Word will restore it. Use fill."
            self.warn("BOUND_VALUE_NOT_UPDATED", message, index)
        elif controls.store(self.document, control, controls.text_of(control)):
            message = "Its content control is bound to data, which changed too. Word shows that in every such control."
            self.warn("BOUND_VALUE_UPDATED", message, index)


def _insertion_point(paragraph: Element) -> Element:
    point = paragraph
    while (holder := parent_of(point)).tag == W.sdtContent and next(point.itersiblings(W.p, W.tbl), None) is None:
        control = parent_of(holder)
        if all(child(control, W.sdtPr, kind) is None for kind in ONE_VALUE_CONTROLS):
            break
        point = control
    return point
