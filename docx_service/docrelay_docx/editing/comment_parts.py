"""The parts that hold comments and their threads."""

import posixpath
from collections import defaultdict
from collections.abc import Collection
from functools import cached_property

from lxml import etree

from docrelay_docx.building import runs
from docrelay_docx.building.ids import new_hex_id
from docrelay_docx.building.paragraphs import new_paragraph, text_paragraph
from docrelay_docx.building.properties import paragraph_properties, run_properties
from docrelay_docx.editing.text import existing_runs
from docrelay_docx.editing.tracking.annotations import Annotations
from docrelay_docx.package.parts import WORD_PART_TYPE
from docrelay_docx.package.xml_part import DECLARATION, XmlPart
from docrelay_docx.wordml import structure
from docrelay_docx.wordml.document import Document
from docrelay_docx.wordml.elements import MC, W14, W15, Element, Namespace, W, detach, new
from docrelay_docx.wordml.review.comments import ANCHORS, Comments, id_of

W16CID = Namespace("http://schemas.microsoft.com/office/word/2016/wordml/cid")
W16CEX = Namespace("http://schemas.microsoft.com/office/word/2018/wordml/cex")
THREADS_RELATIONSHIP = "http://schemas.microsoft.com/office/2011/relationships/commentsExtended"
MOST_INITIALS = 3


class CommentParts:
    """Writes a call's comments. What it looks up in the file, it looks up once."""

    def __init__(self, document: Document, annotations: Annotations) -> None:
        self.existing = Comments(document)
        self.deleted: set[str] = set()
        self._document = document
        self._annotations = annotations

    def add(self, text: str, parent: Element | None = None) -> Element:
        """Adds a comment, or a reply to `parent`. Its anchors in the text are the caller's job."""
        comment = self._annotations.new(W.comment)
        comment.set(W.initials, "".join(word[0] for word in self._annotations.author.split()[:MOST_INITIALS]).upper())
        for line in text.split("\n"):
            comment.append(text_paragraph(self._document, line, paragraph_properties(self._text_style)))
        existing_runs.prepend(comment[0], [self.mark_run(new(W.annotationRef))])
        self._comments.append(comment)
        parent_entry = None if parent is None else self.entry(parent)
        entry = self.entry(comment)
        if parent_entry is not None:
            entry.set(W15.paraIdParent, parent_entry.get(W15.paraId, ""))
        self._add_durable_id(entry.get(W15.paraId, ""))
        return comment

    def mark_run(self, mark: Element) -> Element:
        """The run for a comment's reference. Word needs no style for it, so none is added to the file."""
        return runs.run_of([mark], run_properties(self._reference_style))

    def entry(self, comment: Element) -> Element:
        """The w15:commentEx that holds a comment's parent and state, added if need be."""
        if (found := self.existing.entry(comment)) is not None:
            return found
        if next(comment.iter(W.p), None) is None:
            comment.append(new_paragraph())
        last_paragraph = list(comment.iter(W.p))[-1]
        key = last_paragraph.get(W14.paraId) or new_hex_id(self._document)
        last_paragraph.set(W14.paraId, key)
        entry = etree.SubElement(self._threads, W15.commentEx, {W15.paraId: key, W15.done: "0"})
        self.existing.entries[key.upper()] = entry
        return entry

    @cached_property
    def anchors(self) -> dict[str, list[Element]]:
        """Where each comment lies in the text, by its id."""
        found = defaultdict(list)
        for root in self._document.story_roots():
            for anchor in root.iter(*ANCHORS):
                found[id_of(anchor)].append(anchor)
        return found

    def _add_durable_id(self, paragraph_id: str) -> None:
        """Word does without these two parts. Where a file has them, they are kept complete."""
        ids, dates = self._durable_parts
        if ids:
            durable_id = new_hex_id(self._document)
            etree.SubElement(ids.root, W16CID.commentId, {W16CID.paraId: paragraph_id, W16CID.durableId: durable_id})
            if dates:
                attributes = {W16CEX.durableId: durable_id, W16CEX.dateUtc: self._annotations.date}
                entry = etree.SubElement(dates.root, W16CEX.commentExtensible, attributes)
                if (previous := entry.getprevious()) is not None and previous.tag == W16CEX.extLst:
                    previous.addprevious(entry)

    @cached_property
    def _text_style(self) -> str | None:
        return self._document.styles.find("annotation text")

    @cached_property
    def _reference_style(self) -> str | None:
        return self._document.styles.find("annotation reference", "character")

    @cached_property
    def _durable_parts(self) -> tuple[XmlPart | None, XmlPart | None]:
        return self._document.part("commentsIds"), self._document.part("commentsExtensible")

    @cached_property
    def _comments(self) -> Element:
        part = self._document.ensure_part("comments")
        part.declare("w14", W14.URI, ignorable=True)
        return part.root

    @cached_property
    def _threads(self) -> Element:
        if found := self._document.part("commentsExtended"):
            return found.root
        package, main = self._document.package, self._document.main.name
        content = (
            DECLARATION + f'<w15:commentsEx xmlns:mc="{MC.URI}" xmlns:w15="{W15.URI}" mc:Ignorable="w15"/>'.encode()
        )
        name = posixpath.join(posixpath.dirname(main), "commentsExtended.xml")
        name = package.add_related(main, THREADS_RELATIONSHIP, name, content, WORD_PART_TYPE.format("commentsExtended"))
        return package.xml(name).root


def remove_comments(document: Document, wanted: Collection[str]) -> None:
    """Removes comments with their replies, their anchors, and their entries in Word's side parts."""
    threads = Comments(document).thread_of
    ids = {*wanted, *(key for key, thread in threads.items() if id_of(thread.first) in wanted)}
    for root in document.story_roots():
        for anchor in list(root.iter(*ANCHORS)):
            if anchor.get(W.id) in ids:
                structure.remove_from_run(anchor)

    def remove(kind: str, key: str, values: Collection[str | None]) -> list[Element]:
        part = document.part(kind)
        removed = [entry for entry in part.root.iterchildren("*") if entry.get(key) in values] if part else []
        for entry in removed:
            detach(entry)
        return removed

    paragraph_ids = {p.get(W14.paraId) for comment in remove("comments", W.id, ids) for p in comment.iter(W.p)} - {None}
    remove("commentsExtended", W15.paraId, paragraph_ids)
    durable_ids = {entry.get(W16CID.durableId) for entry in remove("commentsIds", W16CID.paraId, paragraph_ids)}
    remove("commentsExtensible", W16CEX.durableId, durable_ids - {None})
