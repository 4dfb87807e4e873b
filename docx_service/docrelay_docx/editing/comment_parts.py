"""The parts that hold comments and their threads."""

from collections.abc import Collection

from docrelay_docx.wordml import runs
from docrelay_docx.wordml.document import Document
from docrelay_docx.wordml.elements import W14, W15, Element, Namespace, W, detach

W16CID = Namespace("http://schemas.microsoft.com/office/word/2016/wordml/cid")
W16CEX = Namespace("http://schemas.microsoft.com/office/word/2018/wordml/cex")


def remove_comments(document: Document, ids: Collection[str]) -> None:
    """Removes comments with their anchors, and their entries in Word's side parts."""
    for _, story in document.stories:
        for anchor in list(story.root.iter(W.commentRangeStart, W.commentRangeEnd, W.commentReference)):
            if anchor.get(W.id) in ids:
                runs.remove_from_run(anchor)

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
