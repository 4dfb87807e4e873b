"""Accepts and rejects tracked changes."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import islice, takewhile

from docrelay_docx.building import runs
from docrelay_docx.building.paragraphs import new_paragraph
from docrelay_docx.building.widths import grid
from docrelay_docx.editing.text import existing_runs, looks
from docrelay_docx.editing.tracking import move_anchors
from docrelay_docx.editing.tracking.note_keys import NoteKey, note_key, uncited_notes
from docrelay_docx.wordml import structure, tables
from docrelay_docx.wordml.document import NOTE_OF_REFERENCE
from docrelay_docx.wordml.elements import MC, Element, M, W, child, detach, discard, ensure, new, parent_of, put, unwrap
from docrelay_docx.wordml.review import revisions
from docrelay_docx.wordml.review.revisions import ADDING, RANGE_MARKS, REMOVING, STRUCK_TEXT, subject_of
from docrelay_docx.wordml.text import joins
from docrelay_runtime.warning_codes import WarningCode
from docrelay_runtime.warnings import Warnings

LIVE_TEXT = {struck: live for live, struck in STRUCK_TEXT.items()}
# They mean nothing once their text has gone.
TEXT_HOLDERS = revisions.WRAPPERS | W.all("hyperlink fldSimple smartTag dir bdo") | M.all("oMath oMathPara")
HOLDER_PROPERTIES = W.all("smartTagPr fldData") | {M.oMathParaPr}
# Word's own note of where the cursor was, which nobody misses.
LAST_EDIT_BOOKMARK = "_GoBack"
MERGE_VALUES = {"rest": "restart", "cont": "continue"}


@dataclass
class _Removals:
    """What goes with the decisions, in order. The dictionaries are ordered sets."""

    inline: dict[Element, None] = field(default_factory=dict)
    controls: dict[Element, None] = field(default_factory=dict)
    cells: dict[Element, None] = field(default_factory=dict)
    rows: dict[Element, None] = field(default_factory=dict)
    paragraph_marks: dict[Element, None] = field(default_factory=dict)

    def add(self, subject: Element) -> None:
        by_tag = {W.p: self.paragraph_marks, W.tr: self.rows, W.tc: self.cells}
        by_tag.get(str(subject.tag), self.inline)[subject] = None


class Resolution:
    """Works on the trees of a file's stories. A comment outlives the text that it was on."""

    def __init__(self, roots: Sequence[Element]) -> None:
        self._comments_moved: dict[str, None] = {}
        self._bookmarks_removed: list[str] = []
        self._roots = roots
        self._displaced: dict[Element, None] = {}
        self._thinned: set[Element] = set()  # the paragraphs that lost content
        self._lost_notes: dict[NoteKey, Element] = {}  # with a place for their comments

    def resolve(self, decisions: Mapping[Element, bool]) -> None:
        """True accepts a mark, and False rejects it."""
        if any(mark.tag in revisions.MOVE_RANGES for mark in decisions):
            for root in self._roots:
                move_anchors.carry_over(root, decisions)
        removals, spent_marks = self._outcome(decisions)
        staying = _rows_marked_by(spent_marks) - removals.rows.keys()
        for mark in spent_marks:
            _retire(mark, decisions.get(mark, True))
        for subject in removals.inline:
            self._remove_inline(subject)
        self._remove_notes()
        for control in removals.controls:
            _unwrap_control(control)
        for row in removals.rows:
            if not _is_replaced(row, staying):
                _restart_merges_below(row)
            self._remove_from_table(row)
        for table in dict.fromkeys(table for cell in removals.cells for table in islice(cell.iterancestors(W.tbl), 1)):
            grid.close_up(table, removals.cells)
        for cell in removals.cells:
            self._remove_from_table(cell)
        self._remove_notes()
        if removals.paragraph_marks:
            for root in self._roots:
                in_order = [paragraph for paragraph in root.iter(W.p) if paragraph in removals.paragraph_marks]
                for paragraph in in_order:
                    self._remove_mark(paragraph)
        self._remove_emptied_bookmarks()

    def _outcome(self, decisions: Mapping[Element, bool]) -> tuple[_Removals, list[Element]]:
        """What goes, and the marks that have to be taken off what they are on."""
        ends: dict[Element, Element] = {}
        for root in self._roots:
            ends |= revisions.range_ends(root)
        removals = _Removals()
        spent_marks = []
        for mark, accepted in decisions.items():
            goes = mark.tag in (REMOVING if accepted else ADDING)
            if mark.tag in revisions.RANGE_ENDS:
                if goes and (control := revisions.control_between(mark, ends.get(mark))) is not None:
                    removals.controls[control] = None
                spent_marks.append(mark)
                if mark in ends:
                    spent_marks.append(ends[mark])
            elif goes:
                subject = subject_of(mark)
                removals.add(subject)
                if subject is not mark:
                    spent_marks.append(mark)
            else:
                spent_marks.append(mark)
        return removals, spent_marks

    def report(self, warnings: Warnings) -> None:
        for comment_id in self._comments_moved:
            message = f"Comment {comment_id} was kept, beside where its text was. delete_comment removes it."
            warnings.add(WarningCode.COMMENT_KEPT, message)
        for name in self._bookmarks_removed:
            message = f"Removed with its text: the bookmark {name}, to which cross-references may point."
            warnings.add(WarningCode.BOOKMARK_REMOVED, message)

    def _anchors_in(self, removed: Element) -> list[Element]:
        """Takes out what must stay behind, and notes what else has to go."""
        kept = []
        for node in list(removed.iter(*RANGE_MARKS, W.commentReference, *NOTE_OF_REFERENCE)):
            if node.tag in NOTE_OF_REFERENCE:
                stand_in = new(W.permEnd)
                self._lost_notes[note_key(node)] = stand_in
                kept.append(stand_in)
            elif any(removed in branch.iterancestors() for branch in node.iterancestors(MC.Fallback)):
                continue
            elif node.tag == W.commentReference:
                self._comments_moved[node.get(W.id, "")] = None
                kept.append(runs.run_of([node], looks.font_of(parent_of(node))))
            else:
                self._displaced[node] = None
                kept.append(node)
        return kept

    def _remove_inline(self, subject: Element) -> None:
        self._thinned.update(subject.iterancestors(W.p))
        while (holder := subject.getparent()) is not None:
            outside_equations = [subject, *subject.iterancestors(M.oMath, M.oMathPara)][-1]
            for anchor in self._anchors_in(subject):
                outside_equations.addprevious(anchor)
            detach(subject)
            if holder.tag not in TEXT_HOLDERS or _holds_text(holder):
                return
            subject = holder

    def _remove_notes(self) -> None:
        if not self._lost_notes:
            return
        lost, self._lost_notes = self._lost_notes, {}
        for note in uncited_notes(self._roots):
            if note_key(note) in lost:
                for anchor in self._anchors_in(note):
                    lost[note_key(note)].addprevious(anchor)
                detach(note)
        for stand_in in lost.values():
            detach(stand_in)

    def _remove_from_table(self, subject: Element) -> None:
        if existing_runs.top_of(subject) not in self._roots:
            return
        if anchors := self._anchors_in(subject):
            paragraph = _paragraph_beside(subject)
            if paragraph is None:
                paragraph = new_paragraph()
                list(subject.iterancestors(W.tbl))[-1].addnext(paragraph)
            existing_runs.prepend(paragraph, anchors)
        structure.remove_block(subject)

    def _remove_mark(self, paragraph: Element) -> None:
        """Its content runs on into the next paragraph, whose properties are the ones that stay."""
        is_empty = not structure.has_content(paragraph)
        receiver = joins.adjacent_paragraph(paragraph)
        if receiver is None:
            discard(child(paragraph, W.pPr), W.sectPr)  # a section break is its mark, so it goes in any case
            if not is_empty or structure.reason_to_stay(paragraph):
                return
            receiver = _paragraph_beside(paragraph)
        content = [node for node in paragraph if node.tag != W.pPr]
        if not is_empty:
            content += _range_marks_after(paragraph)
        if is_empty and paragraph in self._thinned:
            self._displaced.update(dict.fromkeys(content))
            self._comments_moved.update((item.get(W.id, ""), None) for item in paragraph.iter(W.commentReference))
        if receiver is not None:
            if not is_empty and not structure.has_content(receiver):
                receiver.attrib.clear()
                receiver.attrib.update(paragraph.attrib)
            existing_runs.prepend(receiver, content)
        structure.remove_block(paragraph)

    def _remove_emptied_bookmarks(self) -> None:
        """One that slid onto the next clause would make its cross-references point there."""
        for start in (mark for mark in self._displaced if mark.tag == W.bookmarkStart):
            for node in start.itersiblings():
                if node.tag == W.bookmarkEnd and node.get(W.id) == start.get(W.id) and node in self._displaced:
                    if start.get(W.name) != LAST_EDIT_BOOKMARK:
                        self._bookmarks_removed.append(start.get(W.name, ""))
                    detach(start)
                    detach(node)
                    break
                if node.tag not in structure.UNSEEN and child(node, W.commentReference) is None:
                    break


def _range_marks_after(paragraph: Element) -> list[Element]:
    """Those before the next block. Left there, a bookmark's end would come before the text that it closes."""
    return list(takewhile(lambda node: node.tag in RANGE_MARKS, paragraph.itersiblings()))


def _rows_marked_by(marks: list[Element]) -> set[Element]:
    return {subject_of(mark) for mark in marks if mark.tag in revisions.WRAPPERS and parent_of(mark).tag == W.trPr}


def _is_replaced(row: Element, staying: set[Element]) -> bool:
    """By a tracked row beside it that stays, which then says how the cells are merged."""
    return any(next(row.itersiblings(W.tr, preceding=backwards), None) in staying for backwards in (False, True))


def _restart_merges_below(row: Element) -> None:
    if next(row.iterancestors(W.tbl), None) is not None:
        for _, below in tables.merged_below(row):
            if below:
                put(ensure(below[0], W.tcPr), new(W.vMerge, val="restart"))


def _holds_text(holder: Element) -> bool:
    if any(item.tag in HOLDER_PROPERTIES for item in holder):
        return next(holder.iter(W.r, M.r), None) is not None
    return structure.has_content(holder)


def _retire(mark: Element, accepted: bool) -> None:
    """Removes a mark, leaving what it was on as the decision has it."""
    if (holder := mark.getparent()) is None:
        return
    if mark.tag in revisions.PROPERTY_CHANGES and not accepted:
        revisions.replace_formatting(holder, revisions.formatting_in(revisions.old_properties(mark)))
    elif mark.tag == W.cellMerge:
        discard(holder, W.vMerge)
        if merge := MERGE_VALUES.get(mark.get(W.vMerge if accepted else W.vMergeOrig, "")):
            put(holder, new(W.vMerge, val=merge))
    if mark.tag in revisions.WRAPPERS:
        struck = list(mark.iter(*LIVE_TEXT))
        unwrap(mark)
        for node in struck:
            if next(node.iterancestors(W.del_, W.p), mark).tag != W.del_:
                node.tag = LIVE_TEXT[str(node.tag)]
    else:
        detach(mark)
    existing_runs.prune(holder)


def _unwrap_control(control: Element) -> None:
    if control.getparent() is None:
        return
    discard(control, W.sdtPr, W.sdtEndPr, W.customXmlPr)
    for content in list(control.iterchildren(W.sdtContent)):
        unwrap(content)
    unwrap(control)


def _paragraph_beside(block: Element) -> Element | None:
    """The next paragraph in the same story, or else the one before."""
    for backwards in (False, True):
        for holder in (block, *block.iterancestors(W.tc, W.tr, W.tbl, *structure.TRANSPARENT)):
            for sibling in holder.itersiblings(preceding=backwards):
                if (found := next(sibling.iter(W.p), None)) is not None:
                    return found
    return None
