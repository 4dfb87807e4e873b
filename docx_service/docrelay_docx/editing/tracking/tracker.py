"""Writes the marks that record an author's changes."""

from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager

from docrelay_docx.building import fields, runs
from docrelay_docx.editing.text import existing_runs, looks
from docrelay_docx.editing.tracking.annotations import Annotations
from docrelay_docx.editing.tracking.note_keys import NoteKey, note_key
from docrelay_docx.editing.tracking.resolution import Resolution
from docrelay_docx.wordml.document import NOTE_OF_REFERENCE, Document
from docrelay_docx.wordml.elements import (
    Element,
    W,
    child,
    duplicate,
    ensure,
    new,
    parent_of,
    place,
    unwrap,
)
from docrelay_docx.wordml.review import revisions
from docrelay_docx.wordml.review.revisions import (
    CONTROL_RANGES,
    PLAIN_MARK_OF,
    STRUCK_TEXT,
    author_of,
    formatting_in,
    marks_in,
    shape,
)
from docrelay_docx.wordml.text.content import EQUATIONS, REMOVED
from docrelay_runtime.warning_codes import WarningCode
from docrelay_runtime.warnings import Warnings

CONTROL_RANGE_OF = {tag: start for start, tag in CONTROL_RANGES.items()}


class Tracker:
    """As in Word, what an author deletes of their own pending insertions leaves no trace."""

    def __init__(self, document: Document, annotations: Annotations, warnings: Warnings) -> None:
        self.author = annotations.author
        self.taken_over: set[tuple[object, str]] = set()  # others' formatting changes, by tag and author
        self._document = document
        self._annotations = annotations
        self._warnings = warnings
        self._fresh: set[Element] = set()
        self._withdrawn: dict[Element, bool] = {}
        self._notes: dict[NoteKey, Element] = {}

    def is_own(self, mark: Element | None) -> bool:
        return mark is not None and author_of(mark) == self.author

    def finish(self) -> None:
        if self._withdrawn:
            resolution = Resolution(self._document.story_roots())
            resolution.resolve(self._withdrawn)
            resolution.report(self._warnings)

    def _mark(self, tag: str) -> Element:
        mark = self._annotations.new(tag)
        self._fresh.add(mark)
        return mark

    def _wrap(self, item: Element, tag: str) -> Element:
        previous = item.getprevious()
        if previous is None or previous.tag != tag or previous not in self._fresh:
            previous = self._mark(tag)
            item.addprevious(previous)
        previous.append(item)
        return previous

    def in_own_insertion(self, item: Element) -> bool:
        holder = next(item.iterancestors(W.ins, W.p), None)
        return holder is not None and holder.tag == W.ins and self.is_own(holder)

    def insert_run(self, run: Element) -> None:
        """Marks a run or an equation that is in place. Another author's insertion around it is split."""
        if self.in_own_insertion(run):
            return
        self._annotations.step_out_of_insertions(run)
        self._wrap(run, W.ins)
        self._mark_notes(run, W.ins)

    def delete_run(self, run: Element) -> None:
        """Marks a run or an equation."""
        if next(run.iterancestors(W.p, *REMOVED), run).tag in REMOVED:
            return
        is_own = self.in_own_insertion(run)
        wrapper = self._wrap(run, W.del_)
        if is_own:
            self._withdrawn[wrapper] = True
        for node in run.iter(*STRUCK_TEXT):
            if next(node.iterancestors(W.r), None) is run:
                node.tag = STRUCK_TEXT[str(node.tag)]
        self._mark_notes(run, W.del_)

    def _move_run(self, run: Element, tag: str) -> None:
        """A pending insertion or deletion lies inside the move, and so stays pending in whichever half is kept."""
        item = run
        while parent_of(item).tag in (W.ins, W.del_):
            item = parent_of(item)
        if parent_of(item).tag != tag:
            self._wrap(item, tag)
        self._mark_notes(run, PLAIN_MARK_OF[tag])

    def new_move_range(self, start_tag: str, name: str) -> tuple[Element, Element]:
        """Its start and its end. The two ranges of one move have the same name."""
        start = self._mark(start_tag)
        start.set(W.name, name)
        return start, new(revisions.RANGE_ENDS[start_tag], id=start.get(W.id))

    def new_move_name(self) -> str:
        return f"move{self._annotations.next_id()}"

    def _mark_notes(self, run: Element, tag: str) -> None:
        for reference in run.iterchildren(*NOTE_OF_REFERENCE):
            if (note := self._note_of(reference)) is not None:
                self.mark_whole(note, tag)

    def _note_of(self, reference: Element) -> Element | None:
        """Notes are added and renumbered as we go. New ones come last, so the search is from the end."""
        key = note_key(reference)
        if key in self._notes and note_key(self._notes[key]) == key:
            return self._notes[key]
        part = self._document.part("footnotes" if reference.tag == W.footnoteReference else "endnotes")
        for note in part.root.iterchildren(W.footnote, W.endnote, reversed=True) if part else ():
            self._notes[note_key(note)] = note
            if note_key(note) == key:
                return note
        return None

    def mark_paragraph(self, paragraph: Element, tag: str) -> None:
        """Marks only the paragraph mark."""
        properties = ensure(paragraph, W.pPr, W.rPr)
        if tag == W.del_ and any(item.tag in REMOVED for item in properties):
            return
        insertion = child(properties, W.ins)
        if tag == W.del_ and insertion is not None and all(map(self.is_own, marks_in(paragraph))):
            self._withdrawn[insertion] = False
        elif child(properties, tag) is None:
            place(properties, self._mark(tag))

    def mark_content(self, holder: Element, tag: str, spared: Collection[Element] = ()) -> None:
        """Marks everything inside the element, but for the `spared` children of runs. Comments stay unmarked."""
        for simple_field in list(holder.iter(W.fldSimple)):
            spell_out(simple_field)
        spared_here = [node for node in spared if holder in node.iterancestors()]
        for node in [*holder.iter(W.commentReference), *spared_here]:
            existing_runs.isolate(node)
        for item in list(holder.iterdescendants(W.r, W.p, W.tr, W.sdt, W.customXml, *EQUATIONS)):
            if item.tag in (W.p, W.tr, W.sdt, W.customXml):
                self.mark_block(item, tag)
            elif next(item.iterancestors(*EQUATIONS), None) is not None or any(
                node.tag == W.commentReference or node in spared for node in item
            ):
                continue
            elif tag in PLAIN_MARK_OF:
                self._move_run(item, tag)
            elif tag == W.ins:
                self.insert_run(item)
            else:
                self.delete_run(item)

    def mark_whole(self, element: Element, tag: str) -> None:
        self.mark_content(element, tag)
        self.mark_block(element, tag)

    def mark_block(self, block: Element, tag: str) -> None:
        """Marks a paragraph, row, cell or content control itself, and not what it holds."""
        if block.tag == W.p:
            self.mark_paragraph(block, tag)
        elif block.tag == W.tr:
            self._mark_row(block, PLAIN_MARK_OF.get(tag, tag))
        elif block.tag == W.tc:
            self._mark_cell(block, W.cellIns if tag == W.ins else W.cellDel)
        elif block.tag in (W.sdt, W.customXml):
            self._mark_control(block, tag)

    def _mark_cell(self, cell: Element, tag: str) -> None:
        """A cell has room for one mark, so an insertion that is there must be this author's."""
        properties = ensure(cell, W.tcPr)
        if (insertion := child(properties, W.cellIns)) is not None:
            self._withdrawn[insertion] = False
        elif child(properties, tag) is None:
            place(properties, self._mark(tag))

    def _mark_row(self, row: Element, tag: str) -> None:
        properties = ensure(row, W.trPr)
        insertion = child(properties, W.ins)
        if tag == W.del_ and insertion is not None and all(map(self.is_own, marks_in(row))):
            self._withdrawn[insertion] = False
        elif child(properties, tag) is None:
            properties.append(self._mark(tag))
            properties.extend(properties.findall(W.trPrChange))  # the schema wants it last

    def _mark_control(self, control: Element, tag: str) -> None:
        content = control if control.tag == W.customXml else child(control, W.sdtContent)
        if content is None:
            return
        earlier = [
            mark for mark in (control.getprevious(), *content[-1:]) if mark is not None and mark.tag in CONTROL_RANGES
        ]
        is_marked = len(earlier) == 2 and earlier[0].tag == earlier[1].tag
        if is_marked and tag == W.del_ and earlier[0].tag == W.customXmlInsRangeStart and self.is_own(earlier[0]):
            self._withdrawn.update(dict.fromkeys(earlier, False))
        elif not (is_marked and earlier[0].tag == CONTROL_RANGE_OF[tag]):
            starts = [self._mark(CONTROL_RANGE_OF[tag]) for _ in ("opening tag", "closing tag")]
            ends = [new(revisions.RANGE_ENDS[str(start.tag)], id=start.get(W.id)) for start in starts]
            control.addprevious(starts[0])
            existing_runs.prepend(content, [ends[0]])
            content.append(starts[1])
            control.addnext(ends[1])

    def record_grid(self, table: Element, old_columns: list[Element]) -> None:
        """The change of a grid names no author, and goes back to the oldest grid."""
        self.taken_over.add((W.tblGridChange, ""))
        grid = next(table.iterchildren(W.tblGrid))
        if child(grid, W.tblGridChange) is None:
            grid.append(new(W.tblGridChange, new(W.tblGrid, *old_columns), id=self._annotations.next_id()))

    def record(self, properties: Element, before: list[Element]) -> None:
        """Word keeps one formatting change for each thing, which goes back to the oldest formatting."""
        tag = f"{properties.tag!s}Change"
        if (change := child(properties, tag)) is None:
            change = self._mark(tag)
            properties.append(change)
            change.append(new(str(properties.tag), *before))
        elif not self.is_own(change):
            self.taken_over.add((tag, author_of(change)))
            message = f"A pending formatting change by {author_of(change)} is now part of yours, as in Word."
            self._warnings.add(WarningCode.FORMAT_CHANGE_MERGED, message)
            change.set(W.author, self.author)
            change.set(W.date, self._annotations.date)
        if _same(formatting_in(revisions.old_properties(change)), formatting_in(properties)):
            properties.remove(change)


@contextmanager
def changing(tracker: Tracker | None, owner: Element, *path: str) -> Iterator[Element]:
    """Gives the w:rPr, w:pPr or w:tcPr at a path. With a tracker, what is done to it is recorded."""
    was_there = child(owner, *path) is not None
    properties = ensure(owner, *path)
    before = list(map(duplicate, formatting_in(properties)))
    yield properties
    is_changed = not _same(before, formatting_in(properties))
    if tracker and is_changed and not (owner.tag == W.r and tracker.in_own_insertion(owner)):
        tracker.record(properties, before)
    if is_changed or not was_there:
        existing_runs.prune(properties)


def _same(one: Iterable[Element], other: Iterable[Element]) -> bool:
    return list(map(shape, one)) == list(map(shape, other))


def spell_out(simple_field: Element) -> list[Element]:
    """Turns a w:fldSimple, which cannot be marked, into the same field made of runs. Returns the new runs."""
    font = looks.font_of(next(simple_field.iter(W.r), None))
    begin = new(W.fldChar, *simple_field.iterchildren(W.fldData), fldCharType="begin")
    begin.attrib.update({name: text for name, text in simple_field.items() if name in (W.fldLock, W.dirty)})
    code = new(W.instrText)
    runs.set_text(code, simple_field.get(W.instr, ""))
    start = [runs.run_of([begin], font), runs.run_of([code], font), fields.field_mark("separate", font)]
    end = fields.field_mark("end", font)
    simple_field[:0] = start
    simple_field.addnext(end)
    unwrap(simple_field)
    return [*start, end]
