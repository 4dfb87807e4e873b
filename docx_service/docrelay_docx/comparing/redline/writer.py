"""Tracks the steps, block by block, in the original."""

from collections.abc import Iterator

from docrelay_docx.building.notes import put_in_order
from docrelay_docx.comparing.plan import Plan
from docrelay_docx.comparing.redline.copier import Copier
from docrelay_docx.comparing.redline.formatting import Formatter
from docrelay_docx.comparing.redline.passages import PassageWriter
from docrelay_docx.comparing.steps import Addition, Pair, Passage, Removal, Step, flattened
from docrelay_docx.editing.tracking import tracked_blocks, tracked_moves
from docrelay_docx.editing.tracking.annotations import Annotations
from docrelay_docx.editing.tracking.tracker import Tracker
from docrelay_docx.wordml.elements import Element, W, ensure, insert_after, place
from docrelay_docx.wordml.review.revisions import CONTROL_RANGES, RANGE_ENDS
from docrelay_runtime.warnings import Warnings

# What closes a block that came or moved, and so must stay beside it.
CLOSING_MARKS = {RANGE_ENDS[start] for start in (*CONTROL_RANGES, W.moveToRangeStart)}


def write_redline(plan: Plan, author: str) -> None:
    writer = _Writer(plan, author)
    for story in plan.stories:
        writer.story(story)
    for old, new in plan.tracked_styles:
        writer.formatter.block(old, new)
    plan.running_parts.show(writer.copier.sections)
    put_in_order(plan.old.document.story_roots())


class _Writer:
    def __init__(self, plan: Plan, author: str) -> None:
        document = plan.old.document
        self._annotations = Annotations(document, author)
        self._tracker = Tracker(document, self._annotations, Warnings())
        self.copier = Copier(plan)
        self.formatter = Formatter(self._tracker, self.copier, plan.old.fingerprints)
        self._written: set[Element] = set()
        self._move_names: dict[Step, str] = {}

    def story(self, story: Pair) -> None:
        if story.old.element in self._written:  # a note that is cited twice
            return
        self._written.add(story.old.element)
        self._name_moves(story)
        self._pair(story)

    def _name_moves(self, story: Pair) -> None:
        """Neighbours that are still neighbours have moved together."""
        steps = list(flattened(story))
        before = dict(zip(steps[1:], steps, strict=False))
        for step in steps:
            if isinstance(step, Addition) and (origin := step.moved_from):
                previous = before.get(step)
                follows = isinstance(previous, Addition) and previous.moved_from is before.get(origin, origin)
                if previous and follows and _are_siblings(previous, step) and _are_siblings(before[origin], origin):
                    name = self._move_names[previous]
                else:
                    name = self._tracker.new_move_name()
                self._move_names[step] = self._move_names[origin] = name

    def _pair(self, pair: Pair) -> None:
        """What goes is marked last, since how to mark a last paragraph depends on whether anything follows it."""
        if pair.old.is_same(pair.new):
            return
        self.formatter.block(pair.old.element, pair.new.element)
        for step in pair.steps:
            if isinstance(step, Pair):
                self._pair(step)
        groups = list(self._groups(pair.steps))
        last = None
        for group in groups:
            step = group[-1]
            if isinstance(step, Addition):
                last = self._add([item for item in group if isinstance(item, Addition)], last, pair)
            elif isinstance(step, Passage):
                last = step.old[-1].element
            else:
                last = step.old.element if isinstance(step, Pair) else step.block.element
            if isinstance(step, Passage):
                self._passage_writer().write(step)
        deletions = tracked_blocks.Deletions(self._tracker)
        for group in groups:
            if removals := [step for step in group if isinstance(step, Removal)]:
                self._remove(removals, deletions)

    def _groups(self, steps: list[Step]) -> Iterator[list[Step]]:
        """Blocks that come or go together, and each other step alone."""
        group: list[Step] = []
        for step in steps:
            is_alike = group and isinstance(step, Addition | Removal) and type(step) is type(group[-1])
            if group and not (is_alike and self._move_names.get(step) == self._move_names.get(group[-1])):
                yield group
                group = []
            group.append(step)
        if group:
            yield group

    def _add(self, additions: list[Addition], last: Element | None, pair: Pair) -> Element:
        """Puts them after `last`, or else first. Returns the last of them."""
        copies = [self._copy(addition, pair.old.element) for addition in additions]
        if last is None:
            for copy in copies:
                pair.old.children[0].element.addprevious(copy)
        else:
            while (following := last.getnext()) is not None and following.tag in CLOSING_MARKS:
                last = following
            insert_after(last, copies)
        if name := self._move_names.get(additions[0]):
            tracked_moves.mark_arrival(self._tracker, copies, name)
        elif copies[0].tag == W.tc:
            self._mark_cells(copies, W.ins, W.cellIns)
        else:
            tracked_blocks.mark_added(self._tracker, copies, W.ins)
        return copies[-1]

    def _copy(self, addition: Addition, holder: Element) -> Element:
        if addition.edits:
            return self._passage_writer().copy_with_new_words(addition.block, addition.edits, holder)
        return self.copier.element(addition.block.element, holder)

    def _remove(self, removals: list[Removal], deletions: tracked_blocks.Deletions) -> None:
        blocks = [removal.block.element for removal in removals]
        if name := self._move_names.get(removals[0]):
            for removal in removals:
                self._passage_writer().delete_words(removal.moved_to.edits if removal.moved_to else ())
            tracked_moves.mark_departure(self._tracker, blocks, name)
        elif blocks[0].tag == W.tc:
            self._mark_cells(blocks, W.del_, W.cellDel)
        else:
            for block in blocks:
                if block.tag == W.p:
                    deletions.delete(block, ())
                else:
                    self._tracker.mark_whole(block, W.del_)

    def _mark_cells(self, cells: list[Element], content_tag: str, cell_tag: str) -> None:
        for cell in cells:
            self._tracker.mark_content(cell, content_tag)
            place(ensure(cell, W.tcPr), self._annotations.new(cell_tag))

    def _passage_writer(self) -> PassageWriter:
        return PassageWriter(self._tracker, self.copier, self.formatter, self.story)


def _are_siblings(one: Step, other: Step) -> bool:
    holders = {step.block.element.getparent() for step in (one, other) if isinstance(step, Addition | Removal)}
    return len(holders) == 1
