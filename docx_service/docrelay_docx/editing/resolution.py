"""Accepts and rejects tracked changes."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence

from docrelay_docx.wordml import joins, revisions, runs, structure, tables
from docrelay_docx.wordml.elements import MC, Element, M, W, child, detach, discard, new, parent_of, put, unwrap
from docrelay_docx.wordml.revisions import ADDING, RANGE_MARKS, REMOVING, STRUCK_TEXT, subject_of

NOTE_OF_REFERENCE = {W.footnoteReference: W.footnote, W.endnoteReference: W.endnote}
LIVE_TEXT = {struck: live for live, struck in STRUCK_TEXT.items()}
# They mean nothing once their text has gone.
TEXT_HOLDERS = revisions.WRAPPERS | W.all("hyperlink fldSimple smartTag dir bdo") | M.all("oMath oMathPara")
HOLDER_PROPERTIES = W.all("smartTagPr fldData") | {M.oMathParaPr}
MERGE_VALUES = {"rest": "restart", "cont": "continue"}


class Resolution:
    """Works on the trees of a file's stories. A comment outlives the text that it was on."""

    def __init__(self, roots: Sequence[Element]) -> None:
        self._comments_moved: dict[str, None] = {}
        self._bookmarks_removed: list[str] = []
        self._roots = roots
        self._displaced: dict[Element, None] = {}
        self._thinned: set[Element] = set()  # the paragraphs that lost content
        self._lost_notes: dict[tuple[object, str | None], Element] = {}  # with a place for their comments

    def resolve(self, decisions: Mapping[Element, bool]) -> None:
        """True accepts a mark, and False rejects it."""
        ends = {start: end for root in self._roots for start, end in revisions.range_ends(root).items()}
        going: dict[object, dict[Element, None]] = defaultdict(dict)
        spent = []
        for mark, accepted in decisions.items():
            goes = mark.tag in (REMOVING if accepted else ADDING)
            if mark.tag in revisions.RANGE_ENDS:
                if goes and (control := revisions.control_between(mark, ends.get(mark))) is not None:
                    going[W.sdt][control] = None
                spent += [mark, *([ends[mark]] if mark in ends else [])]
            elif goes:
                subject = subject_of(mark)
                going[subject.tag if subject.tag in (W.p, W.tr, W.tc) else None][subject] = None
                spent += [mark] * (subject is not mark)
            else:
                spent.append(mark)
        for mark in spent:
            _retire(mark, decisions.get(mark, True))
        for subject in going[None]:
            self._remove_inline(subject)
        self._remove_notes()
        for control in going[W.sdt]:
            _unwrap_control(control)
        for subject in (*going[W.tc], *going[W.tr]):
            self._remove_from_table(subject)
        self._remove_notes()
        for root in self._roots:
            for paragraph in [item for item in root.iter(W.p) if item in going[W.p]] if going[W.p] else ():
                self._remove_mark(paragraph)
        self._remove_emptied_bookmarks()

    def report(self, warn: Callable[[str, str], None]) -> None:
        for comment_id in self._comments_moved:
            warn(
                "COMMENT_KEPT", f"Comment {comment_id} was kept, beside where its text was. delete_comment removes it."
            )
        for name in self._bookmarks_removed:
            warn(
                "BOOKMARK_REMOVED", f"Removed with its text: the bookmark {name}, to which cross-references may point."
            )

    def _anchors_in(self, doomed: Element) -> list[Element]:
        """Takes out what must stay behind, and notes what else has to go."""
        kept = []
        for node in list(doomed.iter(*RANGE_MARKS, W.commentReference, *NOTE_OF_REFERENCE)):
            if node.tag in NOTE_OF_REFERENCE:
                kept.append(place_holder := new(W.permEnd))
                self._lost_notes[NOTE_OF_REFERENCE[str(node.tag)], node.get(W.id)] = place_holder
            elif any(doomed in branch.iterancestors() for branch in node.iterancestors(MC.Fallback)):
                continue
            elif node.tag == W.commentReference:
                self._comments_moved[node.get(W.id, "")] = None
                kept.append(runs.new_run("", runs.formatting_of(parent_of(node))))
                kept[-1].append(node)
            else:
                self._displaced[node] = None
                kept.append(node)
        return kept

    def _remove_inline(self, subject: Element) -> None:
        self._thinned.update(subject.iterancestors(W.p))
        while (holder := subject.getparent()) is not None:
            for anchor in self._anchors_in(subject):
                (next(reversed(list(subject.iterancestors(M.oMath, M.oMathPara))), subject)).addprevious(anchor)
            detach(subject)
            if holder.tag not in TEXT_HOLDERS or _holds_text(holder):
                return
            subject = holder

    def _remove_notes(self) -> None:
        if not self._lost_notes:
            return
        lost, self._lost_notes = self._lost_notes, {}
        references = (item for root in self._roots for item in root.iter(*NOTE_OF_REFERENCE))
        in_use = {(NOTE_OF_REFERENCE[str(item.tag)], item.get(W.id)) for item in references}
        for note in [note for root in self._roots for note in root.iterchildren(W.footnote, W.endnote)]:
            if (key := (note.tag, note.get(W.id))) in lost and key not in in_use:
                for anchor in self._anchors_in(note):
                    lost[key].addprevious(anchor)
                detach(note)
        for place_holder in lost.values():
            detach(place_holder)

    def _remove_from_table(self, subject: Element) -> None:
        if not self._is_in_the_file(subject):
            return
        if subject.tag == W.tr:
            for _, below in tables.merged_below(subject):
                for heir in below[:1]:
                    put(heir[0], new(W.vMerge, val="restart"))
        anchors = self._anchors_in(subject)
        heir_paragraph = _paragraph_beside(subject) if anchors else None
        if anchors and heir_paragraph is None:
            list(subject.iterancestors(W.tbl))[-1].addnext(heir_paragraph := new(W.p))
        if heir_paragraph is not None:
            _prepend(heir_paragraph, anchors)
        structure.remove_block(subject)

    def _remove_mark(self, paragraph: Element) -> None:
        """Its content runs on into the next paragraph, whose properties are the ones that stay."""
        is_empty, heir = not structure.has_content(paragraph), joins.adjacent_paragraph(paragraph)
        if heir is None:
            if not is_empty or structure.reason_to_stay(paragraph):
                return
            heir = _paragraph_beside(paragraph)
        content = [node for node in paragraph if node.tag != W.pPr]
        if is_empty and paragraph in self._thinned:
            self._displaced.update(dict.fromkeys(content))
            self._comments_moved.update((item.get(W.id, ""), None) for item in paragraph.iter(W.commentReference))
        if heir is not None:
            if not is_empty and not structure.has_content(heir):
                heir.attrib.clear()
                heir.attrib.update(paragraph.attrib)
            _prepend(heir, content)
        structure.remove_block(paragraph)

    def _remove_emptied_bookmarks(self) -> None:
        """One that slid onto the next clause would make its cross-references point there."""
        for start in (mark for mark in self._displaced if mark.tag == W.bookmarkStart):
            for node in start.itersiblings():
                if node.tag == W.bookmarkEnd and node.get(W.id) == start.get(W.id) and node in self._displaced:
                    self._bookmarks_removed += [name] if (name := start.get(W.name, "")) != "_GoBack" else []
                    detach(start)
                    detach(node)
                    break
                if node.tag not in structure.UNSEEN and child(node, W.commentReference) is None:
                    break

    def _is_in_the_file(self, element: Element) -> bool:
        return [element, *element.iterancestors()][-1] in self._roots


def _holds_text(holder: Element) -> bool:
    if any(item.tag in HOLDER_PROPERTIES for item in holder):
        return next(holder.iter(W.r, M.r), None) is not None
    return structure.has_content(holder)


def _retire(mark: Element, accepted: bool) -> None:
    """Removes a mark, leaving what it was on as the decision has it."""
    if (holder := mark.getparent()) is None:
        return
    if mark.tag in revisions.PROPERTY_CHANGES and not accepted:
        for item in revisions.formatting_in(holder):
            holder.remove(item)
        leading = W.all("ins del moveFrom moveTo") if holder.tag == W.rPr else W.all("headerReference footerReference")
        start = sum(item.tag in leading for item in holder)
        holder[start:start] = revisions.formatting_in(revisions.old_properties(mark))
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
    runs.prune(holder)


def _unwrap_control(control: Element) -> None:
    if control.getparent() is None:
        return
    discard(control, W.sdtPr, W.sdtEndPr, W.customXmlPr)
    for content in list(control.iterchildren(W.sdtContent)):
        unwrap(content)
    unwrap(control)


def _prepend(paragraph: Element, nodes: list[Element]) -> None:
    start = int(child(paragraph, W.pPr) is not None)
    paragraph[start:start] = nodes


def _paragraph_beside(block: Element) -> Element | None:
    """The next paragraph in the same story, or else the one before."""
    for backwards in (False, True):
        for holder in (block, *block.iterancestors(W.tc, W.tr, W.tbl, *structure.TRANSPARENT)):
            for sibling in holder.itersiblings(preceding=backwards):
                if (found := next(sibling.iter(W.p), None)) is not None:
                    return found
    return None
