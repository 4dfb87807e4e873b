"""A document's tracked changes as a reviewer counts them: marks that belong together are one change."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from docrelay.v1 import docx_read_pb2 as pb
from docrelay_docx.wordml.document import NOTE_OF_REFERENCE, Document
from docrelay_docx.wordml.elements import Element, M, W, parent_of, value
from docrelay_docx.wordml.review import revisions
from docrelay_docx.wordml.review.descriptions import changed_properties, text_in, unseen_content
from docrelay_docx.wordml.review.revisions import CONTROL_RANGES, MOVE_RANGES, WRAPPERS, author_of, marks_in, subject_of
from docrelay_docx.wordml.text import joins
from docrelay_docx.wordml.walk import spare_branch_of

Kinds = dict[object, "pb.ChangeKind.ValueType"]
KINDS: Kinds = {
    W.ins: pb.CHANGE_KIND_INSERTION,
    W.del_: pb.CHANGE_KIND_DELETION,
    W.moveFrom: pb.CHANGE_KIND_MOVE_FROM,
    W.moveTo: pb.CHANGE_KIND_MOVE_TO,
    W.cellIns: pb.CHANGE_KIND_CELL_INSERTION,
    W.cellDel: pb.CHANGE_KIND_CELL_DELETION,
    W.cellMerge: pb.CHANGE_KIND_CELL_MERGE,
}
# In a row's properties a mark is about the row. In a list's, it is a change of formatting.
KINDS_BY_HOLDER: dict[object, Kinds] = {
    W.trPr: {W.ins: pb.CHANGE_KIND_ROW_INSERTION, W.del_: pb.CHANGE_KIND_ROW_DELETION},
    W.numPr: {},
}
CONTAINER_MARKS = {W.ins: W.cellIns, W.del_: W.cellDel}
TABLE_CHANGES = W.all("tblPrChange tblPrExChange tblGridChange trPrChange tcPrChange")
OTHER_PARTS = ("comments", "styles", "numbering")
UNITS = (W.r, M.r, M.ctrlPr)


class Key(NamedTuple):
    """Neighbouring marks with one key are one change."""

    tag: object  # None for a change of formatting
    author: str
    date: str


@dataclass(eq=False)
class Change:
    kind: "pb.ChangeKind.ValueType"
    index: int
    marks: list[Element] = field(default_factory=list)
    texts: list[str] = field(default_factory=list)
    details: dict[str, None] = field(default_factory=dict)
    partners: list["Change"] = field(default_factory=list)  # the rest of a move, or of a table's columns
    leads_with_mark: bool = False
    id: str = ""

    @property
    def author(self) -> str:
        return author_of(self.marks[0])

    def message(self) -> pb.TrackedChange:
        moves = [f"goes with {' and '.join(other.id for other in self.partners)}"] if self.partners else []
        return pb.TrackedChange(
            id=self.id,
            kind=self.kind,
            author=self.author,
            date=self.marks[0].get(W.date, ""),
            text="".join(self.texts),
            index=self.index,
            detail=", ".join([*self.details, *moves]) or None,
        )


def tracked_changes(document: Document) -> list[Change]:
    """In index order. Every mark in the file belongs to one of them."""
    grouping = _Grouping(document)
    for root in roots_with_changes(document):
        grouping.read(root)
    changes = list(dict.fromkeys(grouping.owners.values()))
    changes.sort(key=lambda change: (change.index, grouping.order[change.marks[0]]))
    uses: Counter[str] = Counter()
    for change in changes:  # producers repeat ids, or leave them out
        wanted = change.marks[0].get(W.id) or "0"
        uses[wanted] += 1
        change.id = wanted if uses[wanted] == 1 else f"{wanted}-{uses[wanted]}"
    return changes


def roots_with_changes(document: Document) -> list[Element]:
    package = document.package
    others = [package.xml(name).root for name in package.related(document.main.name, *OTHER_PARTS)]
    return [root for root in (*document.story_roots(), *others) if next(marks_in(root), None) is not None]


def _key(mark: Element) -> Key:
    return Key(mark.tag if mark.tag in KINDS else None, author_of(mark), mark.get(W.date, ""))


def _paragraph_of(element: Element) -> Element | None:
    return element if element.tag == W.p else next(element.iterancestors(W.p), None)


class _Grouping:
    def __init__(self, document: Document) -> None:
        self.owners: dict[Element, Change] = {}
        self.order: dict[Element, int] = {}
        self._indices = {paragraph.element: paragraph.index for paragraph in document.paragraphs}
        self._notes: dict[tuple[object, str | None], list[Element]] = {}  # the marks on each note's reference
        self._reaching_the_end: dict[Element | None, dict[Key, Change]] = {}  # by paragraph
        self._fields: list[dict[object, Change]] = []
        self._shared: dict[object, Change] = {}
        self._cell_changes: dict[tuple[Element | None, str], dict[object, Change]] = defaultdict(dict)

    def read(self, root: Element) -> None:
        every = list(marks_in(root))
        self.order.update((mark, position) for position, mark in enumerate(every))
        marks = [mark for mark in every if spare_branch_of(mark) is None]
        for mark in marks:
            if parent_of(mark).tag in (W.trPr, W.tcPr) and mark.tag in KINDS:
                self._add_alone(mark)
        for paragraph in dict.fromkeys(map(_paragraph_of, marks)):
            if paragraph is not None:
                self._read_paragraph(paragraph)
        for mark in sorted(marks, key=lambda mark: mark.tag == W.tblGridChange):  # which names no author
            if mark not in self.owners and mark.tag not in revisions.RANGE_ENDS:
                self._add_alone(mark)
        self._read_ranges(root, set(marks))
        self._read_copies(every)

    def _index(self, mark: Element) -> int:
        for holder in (mark, *mark.iterancestors()):
            found = self._indices.get(holder)
            if found is None and holder.tag in (W.tc, W.tr, W.tbl, W.sdt, W.body):
                inner = list(holder.iter(W.p))
                if holder.tag == W.body:  # the mark is the last section's
                    inner.reverse()
                found = next(filter(None, map(self._indices.get, inner)), None)
            if found:
                return found
        return 0

    def _start(self, mark: Element) -> Change:
        tag = (CONTROL_RANGES | MOVE_RANGES).get(str(mark.tag), mark.tag)
        kinds = KINDS_BY_HOLDER.get(parent_of(mark).tag, KINDS)
        return Change(kinds.get(str(tag), pb.CHANGE_KIND_FORMAT), self._index(mark))

    def _join(self, change: Change, mark: Element) -> None:
        if mark not in self.owners:
            self.owners[mark] = change
            change.marks.append(mark)
            if change.kind == pb.CHANGE_KIND_FORMAT:
                change.details.update(dict.fromkeys(changed_properties(mark)))

    def _merge(self, change: Change, into: Change) -> None:
        if change is not into:
            self.owners.update(dict.fromkeys(change.marks, into))
            into.marks += change.marks
            into.texts += change.texts
            into.details |= change.details

    def _add_alone(self, mark: Element) -> None:
        """For a mark that is not on text."""
        known = self._container(mark) or self._column_change(mark) or self._table_change(mark)
        self._join(known or self._start_alone(mark), mark)

    def _column_change(self, mark: Element) -> Change | None:
        """An author's new and deleted cells in one table stand or fall together, with the widths that they changed."""
        table = next(mark.iterancestors(W.tbl), None)
        changes = self._cell_changes[table, author_of(mark)]
        if mark.tag not in CONTAINER_MARKS.values():
            return next(iter(changes.values()), None) if mark.tag in TABLE_CHANGES else None
        if mark.tag in changes:
            changes[mark.tag].texts += [" | ", text_in(subject_of(mark))]
            return changes[mark.tag]
        change = self._start_alone(mark)
        for other in changes.values():
            other.partners, change.partners = [change], [other]
        changes[mark.tag] = change
        self._shared.setdefault(table, change)  # for the change of its grid
        return change

    def _table_change(self, mark: Element) -> Change | None:
        """The marks that reformat one table are one change."""
        table = next(mark.iterancestors(W.tbl), None)
        if mark.tag not in TABLE_CHANGES or table is None:
            return None
        key = table if mark.tag == W.tblGridChange else (table, _key(mark))
        if key not in self._shared:
            self._shared[key] = self._start(mark)
        self._shared.setdefault(table, self._shared[key])
        return self._shared[key]

    def _start_alone(self, mark: Element) -> Change:
        change = self._start(mark)
        if parent_of(mark).tag in (W.trPr, W.tcPr):
            change.texts.append(" | ".join(map(text_in, subject_of(mark).iter(W.tc))))
        elif (style := next(mark.iterancestors(W.style), None)) is not None:
            change.details[f"in the style {value(style, W.name)}"] = None
        return change

    def _container(self, mark: Element) -> Change | None:
        """The same author's like change of the row, cell, text box or note that the mark lies in."""
        for holder in mark.iterancestors(W.tr, W.tc, *WRAPPERS, *NOTE_OF_REFERENCE.values()):
            on_holder = [holder, *self._notes.get((holder.tag, holder.get(W.id)), [])]
            for properties in holder.iterchildren(W.trPr, W.tcPr):
                on_holder += properties
            for other in on_holder:
                tag = revisions.PLAIN_MARK_OF.get(str(other.tag), other.tag)
                alike = mark.tag in (other.tag, tag) or tag == CONTAINER_MARKS.get(str(mark.tag))
                if alike and mark.tag in WRAPPERS and other in self.owners and author_of(other) == author_of(mark):
                    return self.owners[other]
        return None

    def _read_paragraph(self, paragraph: Element) -> None:
        going_on = self._reaching_the_end.get(joins.adjacent_paragraph(paragraph, backwards=True), {})
        for unit in paragraph.iter(*UNITS):
            if _paragraph_of(unit) is paragraph and _has_content(unit):
                going_on = self._read_unit(unit, going_on)
        self._reaching_the_end[paragraph] = {}
        for mark in _marks_on_paragraph_mark(paragraph):
            if container := self._container(mark):
                self._join(container, mark)
            elif mark.tag in KINDS and parent_of(mark).tag != W.numPr:
                self._read_break(paragraph, mark, going_on)
            else:
                self._read_paragraph_format(paragraph, mark, going_on)

    def _read_break(self, paragraph: Element, mark: Element, going_on: dict[Key, Change]) -> None:
        """For a paragraph mark that comes, goes or moves."""
        key = _key(mark)
        change = going_on.get(key) or self._start(mark)
        going_on[key] = change
        if not change.marks:
            change.leads_with_mark = True
        change.texts.append("\n")
        if change.leads_with_mark or mark.tag in MOVE_RANGES.values():
            self._reaching_the_end[paragraph][key] = change
        self._join(change, mark)

    def _read_paragraph_format(self, paragraph: Element, mark: Element, going_on: dict[Key, Change]) -> None:
        key = _key(mark)._replace(tag=None)
        # At the end of a cell or story, the last paragraph's properties change as part of what comes or goes.
        alike = (change for other, change in going_on.items() if other._replace(tag=None) == key)
        carrier = next((change for change in alike if change.leads_with_mark), None)
        change = carrier or going_on.get(key) or self._start(mark)
        going_on[key] = change
        if not change.marks:
            change.texts.append(text_in(paragraph))
        self._join(change, mark)

    def _read_unit(self, unit: Element, before: dict[Key, Change]) -> dict[Key, Change]:
        """Returns the changes that cover this run."""
        paragraph = _paragraph_of(unit)
        around = [mark for mark in unit.iterancestors(*WRAPPERS) if _paragraph_of(mark) is paragraph]
        inside = [mark for mark in marks_in(unit) if _paragraph_of(mark) is paragraph]
        of_field = self._follow_fields(unit)
        covering = {}
        for mark in (*reversed(around), *inside):
            key = _key(mark)
            container = self._container(mark)
            known = self.owners.get(mark) or container or of_field.get((key.tag, key.author)) or before.get(key)
            change = known or self._start(mark)
            self._join(change, mark)
            if key not in covering and not container:
                change.texts.append(text_in(unit))
                change.details.update(dict.fromkeys(unseen_content(unit)))
            covering[key] = change
            of_field[key.tag, key.author] = change
        for reference in unit.iterchildren(*NOTE_OF_REFERENCE):
            self._notes[NOTE_OF_REFERENCE[str(reference.tag)], reference.get(W.id)] = around
        return covering

    def _follow_fields(self, unit: Element) -> dict[object, Change]:
        """The changes to the field whose marks or code this run holds: half a field must never go without the rest."""
        kinds = [mark.get(W.fldCharType) for mark in unit.iterchildren(W.fldChar)]
        self._fields += [{} for _ in range(kinds.count("begin"))]
        is_of_field = self._fields and (kinds or not text_in(unit))
        changes = self._fields[-1] if is_of_field else {}
        still_open = max(0, len(self._fields) - kinds.count("end"))
        del self._fields[still_open:]
        return changes

    def _read_ranges(self, root: Element, marks: set[Element]) -> None:
        """A range goes with the changes in it, and the two halves of a move go together."""
        ends = revisions.range_ends(root)
        moves = self._read_moves(root, marks, ends)
        for start in root.iter(*revisions.RANGE_ENDS):
            if start in marks and start not in self.owners:
                self._read_other_range(start, ends.get(start))
        for starts in moves.values():
            halves = dict.fromkeys(self.owners[start] for start in starts)
            for change in halves:
                change.partners = [other for other in halves if other is not change]

    def _read_moves(
        self, root: Element, marks: set[Element], ends: dict[Element, Element]
    ) -> dict[str | None, list[Element]]:
        """Returns the starts of each move's ranges, by its name."""
        moves: dict[str | None, list[Element]] = defaultdict(list)
        open_moves: dict[Element | None, Element] = {}  # by their ends
        for mark in root.iter(*MOVE_RANGES, *WRAPPERS, W.moveFromRangeEnd, W.moveToRangeEnd):
            open_moves.pop(mark, None)
            if mark in marks and mark.tag in MOVE_RANGES:
                open_moves[ends.get(mark)] = mark
            for start in open_moves.values():
                if _is_part_of_move(mark, start) and mark in self.owners:
                    self._join(self.owners[mark], start)
                    self._merge(self.owners[mark], into=self.owners[start])
                    moves[start.get(W.name)].append(start)
        return moves

    def _read_other_range(self, start: Element, end: Element | None) -> None:
        """One around a content control's tag goes with the same author's change of its text."""
        control = revisions.control_between(start, end) if start.tag in CONTROL_RANGES else None
        if control is None:
            self._join(self._start(start), start)
            return
        key = control, start.tag
        if key not in self._shared:
            inner = (mark for mark in control.iter(CONTROL_RANGES[str(start.tag)]) if mark in self.owners)
            alike = (self.owners[mark] for mark in inner if author_of(mark) == author_of(start))
            self._shared[key] = next(alike, None) or self._start(start)
        self._join(self._shared[key], start)
        self._shared[key].details["a content control"] = None

    def _read_copies(self, marks: list[Element]) -> None:
        """A mark in a text box's fallback copy goes with its original."""
        originals: dict[tuple[Element, Key], Iterator[Element]] = {}
        for mark in marks:
            branch = None if mark in self.owners else spare_branch_of(mark)
            if branch is None:
                continue
            key = _key(mark)
            if (branch, key) not in originals:
                alike = [other for other in marks_in(parent_of(branch)) if _key(other) == key and other in self.owners]
                originals[branch, key] = iter(alike)
            original = next(originals[branch, key], None)
            self._join(self._start(mark) if original is None else self.owners[original], mark)


def _is_part_of_move(mark: Element, start: Element) -> bool:
    """For a mark in the range that begins at `start`."""
    tag = MOVE_RANGES[str(start.tag)]
    if parent_of(mark).tag == W.trPr:
        return mark.tag == revisions.PLAIN_MARK_OF[tag] and author_of(mark) == author_of(start)
    return mark.tag == tag


def _has_content(unit: Element) -> bool:
    return any(node.tag not in (W.rPr, W.commentReference) for node in unit)


def _marks_on_paragraph_mark(paragraph: Element) -> Iterator[Element]:
    """Without those of a section that ends there."""
    for properties in paragraph.iterchildren(W.pPr):
        yield from (mark for mark in marks_in(properties) if parent_of(mark).tag != W.sectPr)
