"""add_comment, reply_comment, resolve_comment and delete_comment."""

from functools import partial

from docrelay.errors import Code, DocrelayError, invalid
from docrelay.v1 import docx_edit_pb2 as pb
from docrelay.v1.docx_read_pb2 import STORY_FOOTER, STORY_HEADER
from docrelay_docx.building import runs
from docrelay_docx.editing import comment_parts, matching
from docrelay_docx.editing.batch import Batch
from docrelay_docx.editing.text import existing_runs, replacements
from docrelay_docx.wordml.document import Paragraph
from docrelay_docx.wordml.elements import OFF, W15, Element, W, new, parent_of
from docrelay_docx.wordml.review.comments import Thread, id_of, text_of
from docrelay_docx.wordml.review.revisions import WRAPPERS
from docrelay_docx.wordml.text.content import Piece, ZoneKind
from docrelay_runtime.search.finding import Span
from docrelay_runtime.warning_codes import WarningCode
from docrelay_runtime.warnings import shortened

MOST_CANDIDATES = 20


def add_comment(batch: Batch, edit: pb.AddComment, result: pb.OperationResult) -> None:
    paragraph, text = batch.document.paragraph(edit.index), _comment_text(edit.text)
    if paragraph.story in (STORY_HEADER, STORY_FOOTER):
        message = f"Paragraph {edit.index} lies in a header or footer, where Word has no comments. Use one in the body."
        raise DocrelayError(Code.UNSUPPORTED_EDIT, message)
    spans = matching.spans_in(paragraph, edit.find) if edit.HasField("find") else []
    if len(spans) > 1:
        message = f"{shortened(edit.find)!r} stands there {len(spans)} times. The comment is on the first."
        batch.warn(WarningCode.FIRST_MATCH_TAKEN, message, edit.index)
    quoted = paragraph.text[slice(*spans[0])] if spans else paragraph.text
    if paragraph.surroundings.box is not None:
        host = list(paragraph.element.iterancestors(W.p))[-1]
        paragraph, spans = next(other for other in batch.document.paragraphs if other.element is host), []
        message = f"Word has no comments in text boxes, so it is on paragraph {paragraph.index}, which holds the box."
        batch.warn(WarningCode.COMMENT_MOVED, message, edit.index)
    if batch.is_deleted(paragraph) and not batch.tracking:
        raise invalid(f"Another operation deletes paragraph {paragraph.index}. Keep one, or track the changes.")
    result.comment_id = id_of(batch.comments.add(text))
    batch.prepare(paragraph, partial(_anchor, batch, result.comment_id, spans[0] if spans else None))
    result.count = 1
    result.changes.add(index=paragraph.index, before=quoted, after=text)


def _anchor(batch: Batch, comment_id: str, span: Span | None, paragraph: Paragraph) -> None:
    start, end = new(W.commentRangeStart, id=comment_id), new(W.commentRangeEnd, id=comment_id)
    element = paragraph.element
    if span is None:
        existing_runs.prepend(element, [start])
        element.append(end)
    else:
        pieces = paragraph.read().pieces_in(*span)
        _edge(pieces[-1], span, -1).addnext(end)
        _edge(paragraph.read().pieces_in(*span)[0], span, 0).addprevious(start)
    # The reference is a run. In a control, field or tracked change it would be part of that, and go with it.
    outermost = next(item for item in (end, *end.iterancestors()) if item.getparent() is element)
    outermost.addnext(batch.comments.mark_run(new(W.commentReference, id=comment_id)))


def _edge(piece: Piece, span: Span, side: int) -> Element:
    """The element that starts (side 0) or ends (side -1) the passage. A field is taken whole, as Word replaces it."""
    for zone in piece.zones:
        if zone.whole and zone.kind in (ZoneKind.FIELD, ZoneKind.EQUATION):
            return existing_runs.isolate(zone.nodes[side]) if zone.element is None else zone.element
    return replacements.own_run(piece, *span)


def reply_comment(batch: Batch, edit: pb.ReplyComment, result: pb.OperationResult) -> None:
    _reply(batch, _thread(batch, edit.id, "kept"), edit.text, result)


def _reply(batch: Batch, thread: Thread, text: str, result: pb.OperationResult) -> None:
    """A reply has anchors of its own, each just after the last of its kind in the thread."""
    parts = batch.comments
    text = _comment_text(text)
    index = parts.existing.index_of(thread)
    last_anchors: dict[object, Element] = {}
    for comment in (thread.first, *thread.replies):
        last_anchors |= {anchor.tag: anchor for anchor in parts.anchors[id_of(comment)]}
    reply = parts.add(text, thread.first)
    thread.replies.append(reply)
    for tag, earlier in last_anchors.items():
        anchor = new(str(tag), id=id_of(reply))
        parts.anchors[id_of(reply)].append(anchor)
        if tag == W.commentReference:
            preceding = existing_runs.split_after(earlier)
            while parent_of(preceding).tag in WRAPPERS:
                preceding = parent_of(preceding)
            preceding.addnext(parts.mark_run(anchor))
        else:
            earlier.addnext(anchor)
    result.comment_id = id_of(reply)
    result.count = 1
    result.changes.add(index=index, before=text_of(thread.first), after=text)


def resolve_comment(batch: Batch, edit: pb.ResolveComment, result: pb.OperationResult) -> None:
    thread, resolved = _thread(batch, edit.id, "kept"), edit.resolved or not edit.HasField("resolved")
    batch.claim(f"whether comment {id_of(thread.first)} is resolved", resolved)
    if edit.HasField("text"):
        _reply(batch, thread, edit.text, result)
    else:
        result.changes.add(
            index=batch.comments.existing.index_of(thread), before=text_of(thread.first), after=text_of(thread.first)
        )
    result.count = 1
    for comment in (thread.first, *thread.replies):
        entry = batch.comments.entry(comment)
        if (entry.get(W15.done, "0") not in OFF) != resolved:
            entry.set(W15.done, str(int(resolved)))


def delete_comment(batch: Batch, edit: pb.DeleteComment, result: pb.OperationResult) -> None:
    thread, comment = _thread(batch, edit.id, "deleted"), batch.comments.existing.by_id[edit.id]
    replies = thread.replies if comment is thread.first else []
    for deleted in (comment, *replies):
        batch.claim(f"comment {id_of(deleted)}", "deleted")
        result.count += 1
        result.changes.add(index=batch.comments.existing.index_of(thread), before=text_of(deleted))
    if not batch.comments.deleted:
        batch.afterwards(partial(comment_parts.remove_comments, batch.document, batch.comments.deleted))
    batch.comments.deleted.add(edit.id)


def _thread(batch: Batch, comment_id: str, fate: str) -> Thread:
    threads = batch.comments.existing.thread_of
    if comment_id not in threads:
        message = f"There is no comment with the id {comment_id!r}. docx_read with mode comments lists them."
        raise DocrelayError(Code.NO_MATCH, message, {"candidates": list(threads)[:MOST_CANDIDATES]})
    batch.claim(f"comment {comment_id}", fate)
    return threads[comment_id]


def _comment_text(text: str) -> str:
    if not text.strip():
        raise invalid("text is empty. Give the comment's words.")
    return runs.writable(text)
