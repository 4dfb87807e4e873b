"""A document's tracked changes as a reviewer counts them: marks that belong together are one change."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field

from docrelay.v1 import docx_read_pb2 as pb
from docrelay_docx.wordml import joins, objects, revisions
from docrelay_docx.wordml.content import CHARACTERS, shown_branch
from docrelay_docx.wordml.document import Document
from docrelay_docx.wordml.elements import MC, Element, M, W, local_name, parent_of, value
from docrelay_docx.wordml.revisions import CONTROL_RANGES, MOVE_RANGES, WRAPPERS, author_of, marks_in, subject_of

KINDS: dict[object, "pb.ChangeKind.ValueType"] = {
    W.ins: pb.CHANGE_KIND_INSERTION,
    W.del_: pb.CHANGE_KIND_DELETION,
    W.moveFrom: pb.CHANGE_KIND_MOVE_FROM,
    W.moveTo: pb.CHANGE_KIND_MOVE_TO,
    W.cellIns: pb.CHANGE_KIND_CELL_INSERTION,
    W.cellDel: pb.CHANGE_KIND_CELL_DELETION,
    W.cellMerge: pb.CHANGE_KIND_CELL_MERGE,
}
ROW_KINDS = {W.ins: pb.CHANGE_KIND_ROW_INSERTION, W.del_: pb.CHANGE_KIND_ROW_DELETION}
CONTAINER_MARKS = {W.ins: W.cellIns, W.del_: W.cellDel}
TABLE_CHANGES = W.all("tblPrChange tblPrExChange tblGridChange trPrChange tcPrChange")
NOTE_REFERENCES = {W.footnoteReference: W.footnote, W.endnoteReference: W.endnote}
OTHER_PARTS = ("comments", "styles", "numbering")
UNITS = (W.r, M.r, M.ctrlPr)
PROPERTY_NAMES = {
    **dict.fromkeys(("b", "bCs"), "bold"),
    **dict.fromkeys(("i", "iCs"), "italic"),
    **dict.fromkeys(("sz", "szCs"), "size"),
    **dict.fromkeys(("pStyle", "rStyle", "tblStyle"), "style"),
    "u": "underline",
    "rFonts": "font",
    "jc": "alignment",
    "ind": "indent",
    "numPr": "numbering",
    "shd": "shading",
    "lang": "language",
    **dict.fromkeys(("pBdr", "tblBorders", "tcBorders"), "borders"),
}
Key = tuple[object, str, str]


@dataclass(eq=False)
class Change:
    kind: "pb.ChangeKind.ValueType"
    index: int
    marks: list[Element] = field(default_factory=list)
    texts: list[str] = field(default_factory=list)
    details: dict[str, None] = field(default_factory=dict)
    partners: list["Change"] = field(default_factory=list)  # the rest of a move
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
    changes = sorted(dict.fromkeys(grouping.owners.values()), key=lambda c: (c.index, grouping.order[c.marks[0]]))
    uses: Counter[str] = Counter()
    for change in changes:  # producers repeat ids, or leave them out
        uses[wanted := change.marks[0].get(W.id) or "0"] += 1
        change.id = wanted if uses[wanted] == 1 else f"{wanted}-{uses[wanted]}"
    return changes


def roots_with_changes(document: Document) -> list[Element]:
    package = document.package
    others = [package.xml(name).root for name in package.related(document.main.name, *OTHER_PARTS)]
    return [root for root in (*document.story_roots(), *others) if next(marks_in(root), None) is not None]


def _key(mark: Element) -> Key:
    return mark.tag if mark.tag in KINDS else None, author_of(mark), mark.get(W.date, "")


def _text(container: Element) -> str:
    nodes = container.iter(W.t, W.delText, M.t, *CHARACTERS)
    own = (node for node in nodes if parent_of(node).tag != W.tabs and _spare_branch(node) is None)
    return "".join(CHARACTERS.get(str(node.tag)) or node.text or "" for node in own)


def _spare_branch(element: Element) -> Element | None:
    """The outermost copy of a text box that holds the element, where Word shows another."""
    branches = reversed(list(element.iterancestors(MC.Choice, MC.Fallback)))
    return next((branch for branch in branches if shown_branch(parent_of(branch)) is not branch), None)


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

    def read(self, root: Element) -> None:
        every = list(marks_in(root))
        self.order.update((mark, position) for position, mark in enumerate(every))
        marks = [mark for mark in every if _spare_branch(mark) is None]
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
                inner = list(holder.iter(W.p))[:: -1 if holder.tag == W.body else 1]
                found = next(filter(None, map(self._indices.get, inner)), None)
            if found:
                return found
        return 0

    def _start(self, mark: Element) -> Change:
        tag = (CONTROL_RANGES | MOVE_RANGES).get(str(mark.tag), mark.tag)
        kinds = ROW_KINDS if parent_of(mark).tag == W.trPr else {} if parent_of(mark).tag == W.numPr else KINDS
        return Change(kinds.get(str(tag), pb.CHANGE_KIND_FORMAT), self._index(mark))

    def _join(self, change: Change, mark: Element) -> None:
        if mark not in self.owners:
            self.owners[mark] = change
            change.marks.append(mark)
            if change.kind == pb.CHANGE_KIND_FORMAT:
                change.details.update(dict.fromkeys(_changed_properties(mark)))

    def _merge(self, change: Change, into: Change) -> None:
        if change is not into:
            self.owners.update(dict.fromkeys(change.marks, into))
            into.marks += change.marks
            into.texts += change.texts
            into.details |= change.details

    def _add_alone(self, mark: Element) -> None:
        """For a mark that is not on text. Those that reformat one table are one change."""
        change = self._container(mark)
        if (
            change is None
            and mark.tag in TABLE_CHANGES
            and (table := next(mark.iterancestors(W.tbl), None)) is not None
        ):
            key = table if mark.tag == W.tblGridChange else (table, _key(mark))
            change = self._shared[key] = self._shared.get(key) or self._start(mark)
            self._shared.setdefault(table, change)
        elif change is None:
            change = self._start(mark)
            if parent_of(mark).tag in (W.trPr, W.tcPr):
                change.texts.append(" | ".join(map(_text, subject_of(mark).iter(W.tc))))
            elif (style := next(mark.iterancestors(W.style), None)) is not None:
                change.details[f"in the style {value(style, W.name)}"] = None
        self._join(change, mark)

    def _container(self, mark: Element) -> Change | None:
        """The same author's like change of the row, cell, text box or note that the mark lies in."""
        for holder in mark.iterancestors(W.tr, W.tc, *WRAPPERS, *NOTE_REFERENCES.values()):
            on_holder = [holder, *self._notes.get((holder.tag, holder.get(W.id)), [])]
            for properties in holder.iterchildren(W.trPr, W.tcPr):
                on_holder += properties
            for other in on_holder:
                alike = other.tag in (mark.tag, CONTAINER_MARKS.get(str(mark.tag)))
                if alike and mark.tag in WRAPPERS and other in self.owners and author_of(other) == author_of(mark):
                    return self.owners[other]
        return None

    def _read_paragraph(self, paragraph: Element) -> None:
        going_on = self._reaching_the_end.get(joins.adjacent_paragraph(paragraph, backwards=True), {})
        for unit in paragraph.iter(*UNITS):
            if _paragraph_of(unit) is paragraph and any(node.tag not in (W.rPr, W.commentReference) for node in unit):
                going_on = self._read_unit(unit, going_on)
        on_mark = [mark for properties in paragraph.iterchildren(W.pPr) for mark in marks_in(properties)]
        reaching_the_end = {}
        for mark in (mark for mark in on_mark if parent_of(mark).tag != W.sectPr):
            is_format = mark.tag not in KINDS or parent_of(mark).tag == W.numPr
            key = (None, *_key(mark)[1:]) if is_format else _key(mark)
            # At the end of a cell or story, the last paragraph's properties change as part of what comes or goes.
            carriers = (c for k, c in going_on.items() if is_format and c.leads_with_mark and k[1:] == key[1:])
            if (change := self._container(mark)) is None:
                change = going_on[key] = next(carriers, None) or going_on.get(key) or self._start(mark)
                change.leads_with_mark |= not is_format and not change.marks
                if not is_format:
                    change.texts.append("\n")
                    if change.leads_with_mark or mark.tag in MOVE_RANGES.values():
                        reaching_the_end[key] = change
                elif not change.marks:
                    change.texts.append(_text(paragraph))
            self._join(change, mark)
        self._reaching_the_end[paragraph] = reaching_the_end

    def _read_unit(self, unit: Element, before: dict[Key, Change]) -> dict[Key, Change]:
        """Returns the changes that cover this run."""
        paragraph = _paragraph_of(unit)
        around = [mark for mark in unit.iterancestors(*WRAPPERS) if _paragraph_of(mark) is paragraph]
        inside = [mark for mark in marks_in(unit) if _paragraph_of(mark) is paragraph]
        field_marks = [mark.get(W.fldCharType) for mark in unit.iterchildren(W.fldChar)]
        self._fields += [{} for kind in field_marks if kind == "begin"]
        # Half a field must never go without the other half.
        of_field = self._fields[-1] if self._fields and (field_marks or not _text(unit)) else {}
        covering = {}
        for mark in (*reversed(around), *inside):
            key, container = _key(mark), self._container(mark)
            change = self.owners.get(mark) or container or of_field.get(key[:2]) or before.get(key) or self._start(mark)
            self._join(change, mark)
            if key not in covering and not container:
                change.texts.append(_text(unit))
                change.details.update(dict.fromkeys(_unseen_content(unit)))
            covering[key] = of_field[key[:2]] = change
        for reference in unit.iterchildren(*NOTE_REFERENCES):
            self._notes[NOTE_REFERENCES[str(reference.tag)], reference.get(W.id)] = around
        del self._fields[max(0, len(self._fields) - field_marks.count("end")) :]
        return covering

    def _read_ranges(self, root: Element, marks: set[Element]) -> None:
        """A range goes with the changes in it, and the two halves of a move go together."""
        ends = revisions.range_ends(root)
        moves: dict[str | None, list[Element]] = defaultdict(list)
        open_moves: dict[Element | None, Element] = {}  # by their ends
        for mark in root.iter(*MOVE_RANGES, *MOVE_RANGES.values(), W.moveFromRangeEnd, W.moveToRangeEnd):
            open_moves.pop(mark, None)
            if mark in marks and mark.tag in MOVE_RANGES:
                open_moves[ends.get(mark)] = mark
            for start in open_moves.values():
                if mark.tag == MOVE_RANGES[str(start.tag)] and mark in self.owners:
                    self._join(self.owners[mark], start)
                    self._merge(self.owners[mark], into=self.owners[start])
                    moves[start.get(W.name)].append(start)
        for start in (mark for mark in root.iter(*revisions.RANGE_ENDS) if mark in marks and mark not in self.owners):
            control = revisions.control_between(start, ends.get(start)) if start.tag in CONTROL_RANGES else None
            inner = () if control is None else control.iter(CONTROL_RANGES[str(start.tag)])
            alike = (self.owners[m] for m in inner if m in self.owners and author_of(m) == author_of(start))
            key = (start if control is None else control, start.tag)
            change = self._shared[key] = self._shared.get(key) or next(alike, None) or self._start(start)
            self._join(change, start)
            if control is not None:
                change.details["a content control"] = None
        for starts in moves.values():
            halves = dict.fromkeys(self.owners[start] for start in starts)
            for change in halves:
                change.partners = [other for other in halves if other is not change]

    def _read_copies(self, marks: list[Element]) -> None:
        """A mark in a text box's fallback copy goes with its twin."""
        twins: dict[tuple[Element, Key], Iterator[Element]] = {}
        for mark in marks:
            if mark not in self.owners and (branch := _spare_branch(mark)) is not None:
                if (branch, key := _key(mark)) not in twins:
                    shown = [twin for twin in marks_in(parent_of(branch)) if _key(twin) == key]
                    twins[branch, key] = iter([twin for twin in shown if twin in self.owners])
                twin = next(twins[branch, key], None)
                self._join(self._start(mark) if twin is None else self.owners[twin], mark)


def _unseen_content(run: Element) -> Iterator[str]:
    for node in run:
        if node.tag in NOTE_REFERENCES:
            yield f"the {local_name(node).removesuffix('Reference')} {node.get(W.id)}"
        elif node.tag in objects.DRAWINGS:
            yield "a text box" if objects.is_text_box(node) else "a picture or drawing"
        elif node.tag == W.fldChar:
            yield "a field"


def _changed_properties(mark: Element) -> list[str]:
    """By their names in the file, such as `b` and `jc`, unless people know them by another."""
    if mark.tag not in revisions.PROPERTY_CHANGES:
        return ["numbering"]
    old, now = (
        {local_name(item): revisions.shape(item) for item in revisions.formatting_in(properties)}
        for properties in (revisions.old_properties(mark), parent_of(mark))
    )
    return [PROPERTY_NAMES.get(name, name) for name in old | now if old.get(name) != now.get(name)]
