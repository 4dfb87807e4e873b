"""The author, date and ids that a call's tracked changes and comments carry."""

from collections.abc import Iterator
from datetime import UTC, datetime
from functools import cached_property
from itertools import chain, count

from docrelay_docx.wordml.document import Document
from docrelay_docx.wordml.elements import Element, W, new

# Word reads an id as a signed 32-bit number. Above this, new ids fill the gaps instead.
HIGHEST_CONTINUED_ID = 2**30


class Annotations:
    def __init__(self, document: Document, author: str) -> None:
        self.author = author
        self.date = datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%SZ")
        self._document = document

    def new(self, tag: str) -> Element:
        return new(tag, id=self.next_id(), author=self.author, date=self.date)

    def next_id(self) -> str:
        return next(self._free_ids)

    def renumber_copies(self, holder: Element) -> None:
        """Splitting a run copies its formatting change, id and all."""
        seen = set()
        for change in holder.iter(W.rPrChange):
            if (key := (change.get(W.id), next(change.iterancestors(W.p), None))) in seen:
                change.set(W.id, self.next_id())
            seen.add(key)

    @cached_property
    def _free_ids(self) -> Iterator[str]:
        """Bookmarks, comments and tracked changes all draw on one series."""
        comments = self._document.part("comments")
        roots = self._document.story_roots() + ([comments.root] if comments else [])
        texts = chain.from_iterable(root.xpath("//@w:id", namespaces={"w": W.URI}) for root in roots)
        taken = {int(text) for text in texts if text.isdecimal() and len(text) <= 10}
        first = 1 + max((number for number in taken if number < HIGHEST_CONTINUED_ID), default=0)
        return (str(number) for number in count(first) if number not in taken)
