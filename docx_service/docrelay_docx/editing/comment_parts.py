"""The parts that hold comments and their threads."""

import posixpath
import secrets
from collections.abc import Collection

from lxml import etree

from docrelay_docx.editing.annotations import Annotations
from docrelay_docx.package.parts import WORD_PART_TYPE
from docrelay_docx.package.xml_part import DECLARATION, XmlPart
from docrelay_docx.wordml import runs
from docrelay_docx.wordml.comments import ANCHORS, Comments, id_of
from docrelay_docx.wordml.document import Document
from docrelay_docx.wordml.elements import MC, W14, W15, Element, Namespace, W, detach, new

W16CID = Namespace("http://schemas.microsoft.com/office/word/2016/wordml/cid")
W16CEX = Namespace("http://schemas.microsoft.com/office/word/2018/wordml/cex")
THREADS_RELATIONSHIP = "http://schemas.microsoft.com/office/2011/relationships/commentsExtended"
# Word wants these ids above zero and below this.
HEX_ID_LIMIT = 0x7FFFFFFF


def add_comment(document: Document, annotations: Annotations, text: str, parent: Element | None = None) -> Element:
    """Adds a comment, or a reply to `parent`. Its anchors in the text are the caller's job."""
    comment = annotations.new(W.comment)
    comment.set(W.initials, "".join(word[0] for word in annotations.author.split()[:3]).upper())
    style_id = document.styles.find("annotation text")
    for line in text.split("\n"):
        properties = [new(W.pPr, new(W.pStyle, val=style_id))] if style_id else []
        comment.append(new(W.p, *properties, *[runs.new_run(line)] * bool(line)))
    comment[0].insert(int(bool(style_id)), mark_run(document, new(W.annotationRef)))
    document.ensure_part("comments").root.append(comment)
    if parent is not None:
        parent_id = thread_entry(document, parent).get(W15.paraId, "")
        thread_entry(document, comment).set(W15.paraIdParent, parent_id)
    else:
        thread_entry(document, comment)
    if durable := document.part("commentsIds"):
        durable_id = _hex_id(durable.root.xpath("//@*"))
        ids = {W16CID.paraId: comment[-1].get(W14.paraId, ""), W16CID.durableId: durable_id}
        etree.SubElement(durable.root, W16CID.commentId, ids)
        if dates := document.part("commentsExtensible"):
            entry = dates.root.makeelement(
                W16CEX.commentExtensible, {W16CEX.durableId: durable_id, W16CEX.dateUtc: annotations.date}
            )
            dates.root.insert(len(dates.root.findall(W16CEX.commentExtensible)), entry)
    return comment


def mark_run(document: Document, mark: Element) -> Element:
    """The run for a comment's reference. Word needs no style for it, so none is added to the file."""
    style_id = document.styles.find("annotation reference", "character")
    return new(W.r, *([new(W.rPr, new(W.rStyle, val=style_id))] if style_id else []), mark)


def thread_entry(document: Document, comment: Element) -> Element:
    """The w15:commentEx that holds a comment's parent and state, added if need be."""
    if not (paragraphs := list(comment.iter(W.p))):
        comment.append(new(W.p))
        paragraphs = [comment[-1]]
    threads = _threads_part(document).root
    keys = {key.upper() for paragraph in paragraphs if (key := paragraph.get(W14.paraId))}
    for entry in threads.iterchildren(W15.commentEx) if keys else ():
        if entry.get(W15.paraId, "").upper() in keys:
            return entry
    if not paragraphs[-1].get(W14.paraId):
        part = document.ensure_part("comments")
        part.declare("w14", W14.URI, ignorable=True)
        roots = [*document.story_roots(), part.root]
        taken = [key for root in roots for key in root.xpath("//@w14:paraId", namespaces={"w14": W14.URI})]
        paragraphs[-1].set(W14.paraId, _hex_id(taken))
    return etree.SubElement(threads, W15.commentEx, {W15.paraId: paragraphs[-1].get(W14.paraId, ""), W15.done: "0"})


def _threads_part(document: Document) -> XmlPart:
    if found := document.part("commentsExtended"):
        return found
    root = f'<w15:commentsEx xmlns:mc="{MC.URI}" xmlns:w15="{W15.URI}" mc:Ignorable="w15"/>'
    name = posixpath.join(posixpath.dirname(document.main.name), "commentsExtended.xml")
    content_type = WORD_PART_TYPE.format("commentsExtended")
    package = document.package
    return package.xml(
        package.add_related(document.main.name, THREADS_RELATIONSHIP, name, DECLARATION + root.encode(), content_type)
    )


def _hex_id(taken: Collection[str]) -> str:
    while (key := f"{1 + secrets.randbelow(HEX_ID_LIMIT - 1):08X}") in taken:
        pass
    return key


def remove_comments(document: Document, wanted: Collection[str]) -> None:
    """Removes comments with their replies, their anchors, and their entries in Word's side parts."""
    threads = Comments(document).thread_of
    ids = {*wanted, *(key for key, thread in threads.items() if id_of(thread.first) in wanted)}
    for root in document.story_roots():
        for anchor in list(root.iter(*ANCHORS)):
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
