"""The author, date and ids that a call's tracked changes and comments carry."""

from datetime import UTC, datetime

from docrelay_docx.building.ids import new_annotation_id
from docrelay_docx.wordml.document import Document
from docrelay_docx.wordml.elements import Element, W, detach, new, parent_of


class Annotations:
    def __init__(self, document: Document, author: str) -> None:
        self.author = author
        self.date = datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%SZ")
        self._document = document

    def new(self, tag: str) -> Element:
        return new(tag, id=self.next_id(), author=self.author, date=self.date)

    def next_id(self) -> str:
        return new_annotation_id(self._document)

    def step_out_of_insertions(self, item: Element) -> None:
        """Splits the pending insertions or moves around a new run or link, so that it is no part of them."""
        while (holder := parent_of(item)).tag in (W.ins, W.moveTo):
            if (following := item.getnext()) is not None:
                self._split_holder_before(following)
            holder.addnext(item)
            if not len(holder):
                detach(holder)

    def split_insertion_before(self, run: Element) -> Element:
        """Makes the run the first thing in any pending insertion around it. Returns that insertion, or else the run."""
        if parent_of(run).tag != W.ins:
            return run
        if run.getprevious() is not None:
            self._split_holder_before(run)
        return parent_of(run)

    def _split_holder_before(self, item: Element) -> None:
        holder = parent_of(item)
        second_half = holder.makeelement(holder.tag, holder.attrib)
        holder.addnext(second_half)
        second_half.set(W.id, self.next_id())
        second_half.extend([item, *item.itersiblings()])

    def renumber_copies(self, holder: Element) -> None:
        """Splitting a run copies its formatting change, id and all."""
        seen = set()
        for change in holder.iter(W.rPrChange):
            key = (change.get(W.id), next(change.iterancestors(W.p), None))
            if key in seen:
                change.set(W.id, self.next_id())
            seen.add(key)
