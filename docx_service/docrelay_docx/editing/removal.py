"""Deletes paragraphs, keeping the structure around them whole and naming what goes with them."""

from collections.abc import Callable, Iterable

from docrelay_docx.editing import comment_parts
from docrelay_docx.editing.splices import describe
from docrelay_docx.wordml import objects
from docrelay_docx.wordml.document import Document, Paragraph
from docrelay_docx.wordml.elements import (
    Element,
    W,
    child,
    detach,
    discard,
    duplicate,
    ensure,
    local_name,
    new,
    parent_of,
    put,
)
from docrelay_docx.wordml.walk import members

WarnAt = Callable[[str, str, int], None]
RANGES = "bookmark commentRange perm moveFromRange moveToRange customXmlInsRange customXmlDelRange"
RANGE_MARKS = W.all(" ".join(f"{name}Start {name}End" for name in RANGES.split()))
NOTE_PARTS = {W.footnoteReference: "footnotes", W.endnoteReference: "endnotes"}
NOTE_NUMBERS = W.all("footnoteRef endnoteRef")
TRANSPARENT = W.all("sdt sdtContent customXml")
CONTAINER_NAMES = {"tc": "cell", "txbxContent": "text box", "footnote": "note", "endnote": "note", "body": "document"}


class Removal:
    """`doomed` is everything that the batch deletes, paragraphs or whole rows, so that a range inside goes whole."""

    def __init__(self, document: Document, doomed: Iterable[Element], warn: WarnAt) -> None:
        self._document = document
        self._doomed = set(doomed)
        self._warn = warn
        self._comments: set[str] = set()
        self._ranges: dict[tuple[str, str | None], list[Element]] = {}
        for _, part in document.stories:
            for mark in part.root.iter(*RANGE_MARKS):
                self._ranges.setdefault(_range_key(mark), []).append(mark)

    def is_doomed(self, element: Element) -> bool:
        return element in self._doomed or any(ancestor in self._doomed for ancestor in element.iterancestors())

    def delete(self, paragraph: Paragraph) -> None:
        self.release_contents(paragraph)
        element = paragraph.element
        if any(ancestor in self._doomed for ancestor in element.iterancestors()):
            return  # it lies in a text box that goes too
        marks, kept_runs = self.marks_to_keep(element), self._runs_to_keep(element)
        reason = self.reason_to_stay(element) or ("it holds part of a field that goes on" if kept_runs else None)
        numbers = [parent_of(mark) for mark in element.iter(*NOTE_NUMBERS)]
        if reason:
            element[:] = [*element.iterchildren(W.pPr), *numbers, *marks, *kept_runs]
            self._doomed.discard(element)
            self._drop_number(paragraph)
            self._warn(
                "PARAGRAPH_EMPTIED", f"The paragraph was emptied rather than removed: {reason}.", paragraph.index
            )
            return
        for mark in marks:
            element.addprevious(mark)
        heir = next(element.itersiblings(W.p), None)
        if numbers and heir is not None:
            start = int(child(heir, W.pPr) is not None)
            heir[start:start] = numbers
        self._detach_with_empty_controls(element, paragraph.index)

    def release_contents(self, paragraph: Paragraph) -> None:
        """Names what a paragraph takes with it, and removes the notes and comments that only it refers to."""
        content = paragraph.content
        lost = [(zone.kind.name, describe(zone, content)) for zone in content.zones if zone.whole]
        lost += [("HIDDEN_TEXT", "hidden text")] * bool(content.hidden)
        for item in content.objects:
            if objects.is_text_box(item):
                lost.append(("TEXT_BOX", "a text box"))
            elif item.tag in objects.DRAWINGS:
                lost.append(("PICTURE", f"a picture or drawing {objects.alt_text(item)[:60]}".strip()))
        for item in paragraph.element.iter(*NOTE_PARTS, W.commentReference, W.bookmarkStart, W.del_, W.ins):
            if item.tag in NOTE_PARTS:
                lost.append(("NOTE", f"the {local_name(item).removesuffix('Reference')} {self._remove_note(item)!r}"))
            elif item.tag == W.commentReference:
                self._comments.add(item.get(W.id, ""))
                lost.append(("COMMENT", f"comment {item.get(W.id)}"))
            elif item.tag != W.bookmarkStart:
                lost.append(("TRACKED_CHANGE", f"tracked changes by {item.get(W.author)}"))
            elif item.get(W.name) != "_GoBack" and not self._goes_on(item):
                lost.append(("BOOKMARK", f"the bookmark {item.get(W.name)}, to which cross-references may point"))
        for kind, what in lost:
            self._warn(f"{kind}_REMOVED", f"Removed with the paragraph: {what}.", paragraph.index)

    def finish(self) -> None:
        if self._comments:
            comment_parts.remove_comments(self._document, self._comments)

    def marks_to_keep(self, element: Element) -> list[Element]:
        """The ends of bookmarks and other ranges that go on outside what is deleted."""
        return [mark for mark in element.iter(*RANGE_MARKS) if self._goes_on(mark) and not _in_box(mark, element)]

    def reason_to_stay(self, element: Element) -> str | None:
        if child(element, W.pPr, W.sectPr) is not None:
            return "it holds a section break"
        container = next(ancestor for ancestor in element.iterancestors() if ancestor.tag not in TRANSPARENT)
        before, after = (_neighbour(element, backwards) for backwards in (True, False))
        if after is None and (before is None or before.tag == W.tbl):
            return f"Word needs a paragraph at the end of a {CONTAINER_NAMES.get(local_name(container), 'story')}"
        if before is not None and after is not None and before.tag == after.tag == W.tbl:
            return "Word would join the tables before and after it"
        return None

    def _goes_on(self, mark: Element) -> bool:
        return any(self._survives(other) for other in self._ranges.get(_range_key(mark), []))

    def _survives(self, element: Element) -> bool:
        top = [element, *element.iterancestors()][-1]
        return not self.is_doomed(element) and any(top is part.root for _, part in self._document.stories)

    def _runs_to_keep(self, element: Element) -> list[Element]:
        """The marks and code of fields that go on outside what is deleted."""
        kept, keeping_code = [], False
        for node in list(element.iter(W.fldChar, W.instrText)):
            if node.tag == W.fldChar:
                field = self._document.walk.fields.get(node)
                keep = field is not None and any(map(self._survives, field.marks))
                keeping_code = keep and node.get(W.fldCharType) == "begin"
            if keeping_code or (node.tag == W.fldChar and keep):
                kept.append(new(W.r, *map(duplicate, parent_of(node).iterchildren(W.rPr)), node))
        return kept

    def _drop_number(self, paragraph: Paragraph) -> None:
        """An emptied list item must not leave its bare number behind."""
        styles, element = self._document.styles, paragraph.element
        discard(child(element, W.pPr), W.numPr)
        if styles.inherited(paragraph.style_id, W.pPr, W.numPr) is not None:
            put(ensure(element, W.pPr), new(W.numPr, new(W.numId, val=0)))

    def _remove_note(self, reference: Element) -> str:
        part = self._document.part(NOTE_PARTS[str(reference.tag)])
        for note in part.root if part else ():
            if note.get(W.id) == reference.get(W.id):
                self._comments.update(item.get(W.id, "") for item in note.iter(W.commentReference))
                detach(note)
                return "".join(text.text or "" for text in note.iter(W.t)).strip()[:60]
        return ""

    def _detach_with_empty_controls(self, element: Element, index: int) -> None:
        holder = parent_of(element)
        detach(element)
        while holder.tag in TRANSPARENT and next(members(holder, W.p, W.tbl), None) is None:
            control = parent_of(holder) if holder.tag == W.sdtContent else holder
            holder = parent_of(control)
            for mark in list(control.iter(*RANGE_MARKS)):
                control.addprevious(mark)
            detach(control)
            self._warn("CONTROL_REMOVED", "Removed with the paragraph: the content control around it.", index)


def _range_key(mark: Element) -> tuple[str, str | None]:
    return local_name(mark).removesuffix("Start").removesuffix("End"), mark.get(W.id)


def _in_box(mark: Element, outer: Element) -> bool:
    return any(outer in box.iterancestors() for box in mark.iterancestors(W.txbxContent))


def _neighbour(element: Element, backwards: bool) -> Element | None:
    """The next paragraph or table in the same cell or story, looking through content controls."""
    while True:
        for sibling in element.itersiblings(preceding=backwards):
            if sibling.tag in (W.p, W.tbl):
                return sibling
            if sibling.tag in TRANSPARENT and (inner := list(members(sibling, W.p, W.tbl))):
                return inner[-1 if backwards else 0]
        element = parent_of(element)
        if element.tag not in TRANSPARENT:
            return None
