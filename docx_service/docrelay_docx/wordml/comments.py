"""A document's comments: their threads, and the text that each is on."""

from dataclasses import dataclass, field
from functools import cached_property

from docrelay.v1 import docx_read_pb2 as pb
from docrelay_docx.wordml.content import CHARACTERS, EQUATIONS, Content
from docrelay_docx.wordml.document import Document
from docrelay_docx.wordml.elements import OFF, W14, W15, Element, W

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
        return text if len(text) <= MOST_QUOTED_CHARS else text[:MOST_QUOTED_CHARS] + "…"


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
        owners = {p.get(W14.paraId, "").upper(): item for item in self.by_id.values() for p in item.iter(W.p)}
        threads: dict[Element, Thread] = {}
        found = {}
        for comment_id, comment in self.by_id.items():
            chain = [comment]
            while (entry := self.entry(chain[-1])) is not None:
                parent = owners.get(entry.get(W15.paraIdParent, "none").upper())
                if parent is None:
                    break
                if parent in chain:
                    chain = [comment]
                    break
                chain.append(parent)
            found[comment_id] = thread = threads.setdefault(chain[-1], Thread(chain[-1]))
            if comment is not thread.first:
                thread.replies.append(comment)
        return found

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
        paragraphs = {paragraph.element: paragraph for paragraph in self._document.paragraphs}
        found: dict[str, _Passage] = {}
        for _, part in self._document.stories:
            ended = {anchor.get(W.id) for anchor in part.root.iter(W.commentRangeEnd)}
            quoting: dict[str, _Passage] = {}
            unplaced: list[_Passage] = []
            for node in part.root.iter(*ANCHORS, W.p, W.t, W.delText, W.sym, *CHARACTERS, *EQUATIONS):
                if not (quoting or unplaced or node.tag in ANCHORS):
                    continue
                holder = node if node.tag == W.p else next(node.iterancestors(W.p), None)
                paragraph = None if holder is None else paragraphs.get(holder)
                if holder is not None and paragraph is None:
                    continue  # a text box's fallback copy
                if node.tag in ANCHORS:
                    comment_id = id_of(node)
                    if comment_id not in found:
                        unplaced.append(found.setdefault(comment_id, _Passage()))
                    if node.tag == W.commentRangeStart and comment_id in ended:
                        quoting[comment_id] = found[comment_id]
                    elif node.tag == W.commentRangeEnd:
                        quoting.pop(comment_id, None)
                elif paragraph:
                    shown = next((piece.text for piece in paragraph.content.pieces if piece.node is node), "")
                    for comment_id, passage in list(quoting.items()):
                        passage.text += "\n" if node.tag == W.p and passage.text else shown
                        passage.struck += node.text or "" if node.tag == W.delText else ""
                        if len(passage.text) > MOST_QUOTED_CHARS + 1:
                            del quoting[comment_id]
                while paragraph and unplaced:
                    unplaced.pop().index = paragraph.index
        return found


def _describe(comment: Element, item: pb.Comment | pb.CommentReply) -> None:
    item.id, item.text = id_of(comment), text_of(comment)
    item.author, item.date = comment.get(W.author, ""), comment.get(W.date, "")
