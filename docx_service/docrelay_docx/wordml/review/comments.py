"""A document's comments: their threads, and the text that each is on."""

from dataclasses import dataclass, field
from functools import cached_property

from docrelay.v1 import docx_read_pb2 as pb
from docrelay_docx.wordml.document import Document, Paragraph
from docrelay_docx.wordml.elements import OFF, W14, W15, Element, W
from docrelay_docx.wordml.text.content import CHARACTERS, EQUATIONS, Content
from docrelay_runtime.warnings import shortened

ANCHORS = W.all("commentRangeStart commentRangeEnd commentReference")
MOST_QUOTED_CHARS = 1000


@dataclass
class _Passage:
    index: int = 0
    text: str = ""
    struck: str = ""

    @property
    def quotation(self) -> str:
        """A comment on a pending deletion quotes the struck text."""
        text = self.text.strip("\n") or self.struck
        return shortened(text, MOST_QUOTED_CHARS)


@dataclass
class Thread:
    first: Element
    replies: list[Element] = field(default_factory=list)


def id_of(comment: Element) -> str:
    return comment.get(W.id, "")


def text_of(comment: Element) -> str:
    return "\n".join(Content(paragraph).text for paragraph in comment.iter(W.p))


class Comments:
    """As they were when first asked for."""

    def __init__(self, document: Document) -> None:
        self._document = document
        part = document.part("comments")
        self.by_id = {id_of(comment): comment for comment in part.root.iterchildren(W.comment)} if part else {}

    @cached_property
    def entries(self) -> dict[str | None, Element]:
        part = self._document.part("commentsExtended")
        return {entry.get(W15.paraId, "").upper(): entry for entry in part.root.iterchildren("*")} if part else {}

    def entry(self, comment: Element) -> Element | None:
        """Its w15:commentEx, which Word ties to the id of its last paragraph."""
        keys = [paragraph.get(W14.paraId, "none").upper() for paragraph in comment.iter(W.p)]
        return next((self.entries[key] for key in reversed(keys) if key in self.entries), None)

    @cached_property
    def thread_of(self) -> dict[str, Thread]:
        """By the id of each of its comments."""
        by_paragraph_id: dict[str, Element] = {}
        for comment in self.by_id.values():
            by_paragraph_id |= {paragraph.get(W14.paraId, "").upper(): comment for paragraph in comment.iter(W.p)}
        threads: dict[Element, Thread] = {}
        found = {}
        for comment_id, comment in self.by_id.items():
            first = self._first_of_thread(comment, by_paragraph_id)
            thread = threads.setdefault(first, Thread(first))
            if comment is not first:
                thread.replies.append(comment)
            found[comment_id] = thread
        return found

    def _first_of_thread(self, comment: Element, by_paragraph_id: dict[str, Element]) -> Element:
        """A comment whose parents lead in a circle starts a thread of its own."""
        chain = [comment]
        while (entry := self.entry(chain[-1])) is not None:
            parent = by_paragraph_id.get(entry.get(W15.paraIdParent, "none").upper())
            if parent is None:
                break
            if parent in chain:
                return comment
            chain.append(parent)
        return chain[-1]

    def index_of(self, thread: Thread) -> int:
        return self.passages.get(id_of(thread.first), _Passage()).index

    def threads(self) -> list[pb.Comment]:
        found = []
        for comment_id, thread in self.thread_of.items():
            if id_of(thread.first) == comment_id:
                passage, entry = self.passages.get(comment_id, _Passage()), self.entry(thread.first)
                item = pb.Comment(index=passage.index, quoted_text=passage.quotation)
                item.resolved = entry is not None and entry.get(W15.done, "0") not in OFF
                _describe(thread.first, item)
                for reply in thread.replies:
                    _describe(reply, item.replies.add())
                found.append(item)
        return sorted(found, key=lambda item: item.index)

    @cached_property
    def passages(self) -> dict[str, _Passage]:
        reader = _PassageReader(self._document)
        for _, part in self._document.stories:
            reader.read(part.root)
        return reader.found


class _PassageReader:
    """Finds the text that each comment is on, and the paragraph in which that starts."""

    def __init__(self, document: Document) -> None:
        self.found: dict[str, _Passage] = {}
        self._paragraphs = document.by_element
        self._quoting: dict[str, _Passage] = {}
        self._unplaced: list[_Passage] = []  # these began between paragraphs

    def read(self, story: Element) -> None:
        self._quoting.clear()
        self._unplaced.clear()
        ended = {anchor.get(W.id) for anchor in story.iter(W.commentRangeEnd)}
        for node in story.iter(*ANCHORS, W.p, W.t, W.delText, W.sym, *CHARACTERS, *EQUATIONS):
            if not (self._quoting or self._unplaced or node.tag in ANCHORS):
                continue
            holder = node if node.tag == W.p else next(node.iterancestors(W.p), None)
            paragraph = None if holder is None else self._paragraphs.get(holder)
            if holder is not None and paragraph is None:
                continue  # a text box's fallback copy
            if node.tag in ANCHORS:
                self._read_anchor(node, ended)
            elif paragraph:
                self._quote(node, paragraph)
            while paragraph and self._unplaced:
                self._unplaced.pop().index = paragraph.index

    def _read_anchor(self, anchor: Element, ended: set[str | None]) -> None:
        comment_id = id_of(anchor)
        if comment_id not in self.found:
            self.found[comment_id] = _Passage()
            self._unplaced.append(self.found[comment_id])
        if anchor.tag == W.commentRangeStart and comment_id in ended:
            self._quoting[comment_id] = self.found[comment_id]
        elif anchor.tag == W.commentRangeEnd:
            self._quoting.pop(comment_id, None)

    def _quote(self, node: Element, paragraph: Paragraph) -> None:
        shown = next((piece.text for piece in paragraph.content.pieces if piece.node is node), "")
        for comment_id, passage in list(self._quoting.items()):
            passage.text += "\n" if node.tag == W.p and passage.text else shown
            if node.tag == W.delText:
                passage.struck += node.text or ""
            if len(passage.text) > MOST_QUOTED_CHARS + 1:
                del self._quoting[comment_id]


def _describe(comment: Element, item: pb.Comment | pb.CommentReply) -> None:
    item.id = id_of(comment)
    item.text = text_of(comment)
    item.author = comment.get(W.author, "")
    item.date = comment.get(W.date, "")
