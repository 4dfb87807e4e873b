"""Writes the marks that record an author's changes."""

from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import contextmanager

from docrelay_docx.editing.annotations import Annotations
from docrelay_docx.editing.resolution import NOTE_OF_REFERENCE, Resolution
from docrelay_docx.wordml import revisions, runs
from docrelay_docx.wordml.content import EQUATIONS, REMOVED
from docrelay_docx.wordml.document import Document
from docrelay_docx.wordml.elements import (
    Element,
    W,
    child,
    detach,
    duplicate,
    ensure,
    insert_after,
    new,
    parent_of,
    place,
    unwrap,
)
from docrelay_docx.wordml.revisions import CONTROL_RANGES, STRUCK_TEXT, author_of, formatting_in, marks_in, shape

CONTROL_RANGE_OF = {tag: start for start, tag in CONTROL_RANGES.items()}


class Tracker:
    """As in Word, what an author deletes of their own pending insertions leaves no trace."""

    def __init__(self, document: Document, annotations: Annotations, warn: Callable[[str, str], None]) -> None:
        self.author = annotations.author
        self.taken_over: set[tuple[object, str]] = set()  # others' formatting changes, by tag and author
        self._document = document
        self._annotations = annotations
        self._warn = warn
        self._fresh: set[Element] = set()
        self._withdrawn: dict[Element, bool] = {}
        self._notes: dict[tuple[object, str | None], Element] = {}

    def is_own(self, mark: Element | None) -> bool:
        return mark is not None and author_of(mark) == self.author

    def finish(self) -> None:
        if self._withdrawn:
            resolution = Resolution(self._document.story_roots())
            resolution.resolve(self._withdrawn)
            resolution.report(self._warn)

    def _mark(self, tag: str) -> Element:
        self._fresh.add(mark := self._annotations.new(tag))
        return mark

    def _wrap(self, item: Element, tag: str) -> Element:
        previous = item.getprevious()
        if previous is None or previous.tag != tag or previous not in self._fresh:
            item.addprevious(previous := self._mark(tag))
        previous.append(item)
        return previous

    def in_own_insertion(self, item: Element) -> bool:
        holder = next(item.iterancestors(W.ins, W.p), None)
        return holder is not None and holder.tag == W.ins and self.is_own(holder)

    def insert_run(self, run: Element) -> None:
        """Marks a run or an equation that is in place. Another author's insertion around it is split."""
        if self.in_own_insertion(run):
            return
        while (holder := parent_of(run)).tag in (W.ins, W.moveTo):
            rest = list(run.itersiblings())
            holder.addnext(run)
            if rest:
                run.addnext(second_half := holder.makeelement(holder.tag, holder.attrib))
                second_half.set(W.id, self._annotations.next_id())
                second_half.extend(rest)
            if not len(holder):
                detach(holder)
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

    def _mark_notes(self, run: Element, tag: str) -> None:
        for reference in run.iterchildren(*NOTE_OF_REFERENCE):
            if not self._notes:
                notes = (
                    note for root in self._document.story_roots() for note in root.iterchildren(W.footnote, W.endnote)
                )
                self._notes = {(note.tag, note.get(W.id)): note for note in notes}
            if (note := self._notes.get((NOTE_OF_REFERENCE[str(reference.tag)], reference.get(W.id)))) is not None:
                self.mark_whole(note, tag)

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
        for node in list(holder.iter(W.commentReference)) + [node for node in spared if holder in node.iterancestors()]:
            runs.isolate(node)
        for item in list(holder.iterdescendants(W.r, W.p, W.tr, W.sdt, W.customXml, *EQUATIONS)):
            if item.tag in (W.p, W.tr, W.sdt, W.customXml):
                self.mark_block(item, tag)
            elif next(item.iterancestors(*EQUATIONS), None) is not None:
                continue
            elif not any(node.tag == W.commentReference or node in spared for node in item):
                (self.insert_run if tag == W.ins else self.delete_run)(item)

    def mark_whole(self, element: Element, tag: str) -> None:
        self.mark_content(element, tag)
        self.mark_block(element, tag)

    def mark_block(self, block: Element, tag: str) -> None:
        """Marks a paragraph, row or content control itself, and not what it holds."""
        if block.tag == W.p:
            self.mark_paragraph(block, tag)
        elif block.tag == W.tr:
            self._mark_row(block, tag)
        elif block.tag in (W.sdt, W.customXml):
            self._mark_control(block, tag)

    def _mark_row(self, row: Element, tag: str) -> None:
        properties = ensure(row, W.trPr)
        insertion = child(properties, W.ins)
        if tag == W.del_ and insertion is not None and all(map(self.is_own, marks_in(row))):
            self._withdrawn[insertion] = False
        elif child(properties, tag) is None:
            properties.insert(len(properties) - (child(properties, W.trPrChange) is not None), self._mark(tag))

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
            content.insert(int(child(content, W.customXmlPr) is not None), ends[0])
            content.append(starts[1])
            control.addnext(ends[1])

    def record(self, properties: Element, before: list[Element]) -> None:
        """Word keeps one formatting change for each thing, which goes back to the oldest formatting."""
        tag = f"{properties.tag!s}Change"
        if (change := child(properties, tag)) is None:
            properties.append(change := self._mark(tag))
            change.append(new(str(properties.tag), *before))
        elif not self.is_own(change):
            self.taken_over.add((tag, author_of(change)))
            message = f"A pending formatting change by {author_of(change)} is now part of yours, as in Word."
            self._warn("FORMAT_CHANGE_MERGED", message)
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
        runs.prune(properties)


def _same(one: Iterable[Element], other: Iterable[Element]) -> bool:
    return list(map(shape, one)) == list(map(shape, other))


def spell_out(simple_field: Element) -> list[Element]:
    """Turns a w:fldSimple, which cannot be marked, into the same field made of runs. Returns the new runs."""
    first = next(simple_field.iter(W.r), None)

    def run(node: Element) -> Element:
        made = runs.new_run("", runs.formatting_of(first))
        made.append(node)
        return made

    begin, code = new(W.fldChar, *simple_field.iterchildren(W.fldData), fldCharType="begin"), new(W.instrText)
    begin.attrib.update({name: text for name, text in simple_field.items() if name in (W.fldLock, W.dirty)})
    runs.set_text(code, simple_field.get(W.instr, ""))
    added = [run(begin), run(code), *(run(new(W.fldChar, fldCharType=kind)) for kind in ("separate", "end"))]
    simple_field[:0] = added[:-1]
    insert_after(simple_field, added[-1:])
    unwrap(simple_field)
    return added
