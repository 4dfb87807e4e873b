"""replace_text and replace_paragraph."""

from collections.abc import Iterator
from functools import cache

from docrelay.errors import Code, DocrelayError, invalid
from docrelay.v1 import docx_edit_pb2 as pb
from docrelay_docx.editing import matching, word_diff
from docrelay_docx.editing.batch import Batch
from docrelay_docx.editing.splices import Splice, spliced
from docrelay_docx.wordml import joins
from docrelay_docx.wordml.content import Content
from docrelay_docx.wordml.document import Paragraph
from docrelay_docx.wordml.elements import W
from docrelay_docx.wordml.runs import writable
from docrelay_docx.wordml.unread import unread_content


def replace_text(batch: Batch, edit: pb.ReplaceText, result: pb.OperationResult) -> None:
    find, replacement = writable(edit.find, "find"), writable(edit.replace, "replace")
    if not find:
        raise invalid("find is empty. To add text, use insert_paragraph_after or replace_paragraph.")
    scope = [batch.document.paragraph(edit.index)] if edit.HasField("index") else batch.document.paragraphs
    candidates = scope if edit.HasField("index") else batch.sieve.candidates(find)
    every = edit.all or not edit.HasField("all")
    # The phrase as typed is compared, not the text that it matched, so that curly quotes stay curly.
    hunks = cache(word_diff.hunks)
    skipped: list[DocrelayError] = []
    for paragraph, spans in _matches(find, candidates):
        made: list[Splice] = []
        count_before = result.count
        for start, end in spans:
            old, new = matching.spelled_as(paragraph.text[start:end], find, replacement)
            changes = [
                Splice(start + hunk.start, start + hunk.end, new[hunk.new_start : hunk.new_end], (start, end))
                for hunk in word_diff.joined(hunks(old, new), paragraph.content, start)
            ]
            if obstacle := _obstacle(batch, paragraph, (start, end), changes):
                skipped.append(obstacle)
                batch.warn("MATCH_SKIPPED", obstacle.message, paragraph.index)
                continue
            batch.replace(paragraph, start, end, changes)
            made += changes
            result.count += 1
            if not every:
                break
        if result.count > count_before:
            result.changes.add(index=paragraph.index, before=paragraph.text, after=spliced(paragraph.text, made))
        if result.count and not every:
            return
    if not result.count:
        raise skipped[0] if skipped else matching.not_found(find, scope)
    _warn_of_places_not_reached(batch, find, candidates, whole_file=not edit.HasField("index"))


def _matches(find: str, scope: list[Paragraph]) -> Iterator[tuple[Paragraph, list[tuple[int, int]]]]:
    for paragraph in scope:
        if spans := matching.occurrences(find, paragraph.text):
            if "\t" in find or "\n" in find:
                raise matching.across_break(paragraph)
            yield paragraph, spans


def _obstacle(
    batch: Batch, paragraph: Paragraph, match: tuple[int, int], changes: list[Splice]
) -> DocrelayError | None:
    if batch.is_taken(paragraph):
        return invalid(f"The match lies in paragraph {paragraph.index}, which another operation deletes or rewrites.")
    for piece in paragraph.content.pieces_in(*match):
        holds_match = piece.start <= match[0] and match[1] <= piece.end
        if piece.is_computed and any(holds_match or (c.start < piece.end and piece.start < c.end) for c in changes):
            message = f"The match in paragraph {paragraph.index} lies in an equation or a form field, not in text."
            return DocrelayError(Code.UNSUPPORTED_EDIT, message + " replace_paragraph can remove it.")
    return None


def _warn_of_places_not_reached(batch: Batch, find: str, scope: list[Paragraph], whole_file: bool) -> None:
    """Someone who replaces a name everywhere must know where it still stands."""
    for paragraph in scope:
        content = paragraph.content
        if matching.runs_across_a_break(find, content.text) and not batch.is_taken(paragraph):
            batch.warn("MATCH_SKIPPED", matching.across_break(paragraph).message, paragraph.index)
        if content.hidden and matching.occurrences(find, content.hidden):
            batch.warn("HIDDEN_MATCH", f"{find[:60]!r} also stands in hidden text, which was left.", paragraph.index)
    if not whole_file:
        return
    comments = batch.document.part("comments")
    if comments and any(matching.occurrences(find, Content(p).text) for p in comments.root.iter(W.p)):
        batch.warn("COMMENT_MATCH", f"{find[:60]!r} also stands in comments, which were left.")
    for warning in unread_content(batch.document):
        batch.warn(warning.code, warning.message)


def replace_paragraph(batch: Batch, edit: pb.ReplaceParagraph, result: pb.OperationResult) -> None:
    paragraph, text = batch.document.paragraph(edit.index), writable(edit.text)
    is_going = paragraph.setting.removed or joins.is_going(paragraph.element)
    if is_going or (any(paragraph.open_fields) and not paragraph.text):
        message = f"Paragraph {edit.index} lies in a pending deletion or a field's code, where new text would not show."
        raise DocrelayError(Code.UNSUPPORTED_EDIT, message)
    hunks = word_diff.rewrite(paragraph.content, text)
    batch.rewrite(paragraph, [Splice(hunk.start, hunk.end, text[hunk.new_start : hunk.new_end]) for hunk in hunks])
    result.count = 1
    result.changes.add(index=edit.index, before=paragraph.text, after=text)
