"""replace_text and replace_paragraph."""

import re
from collections.abc import Iterator
from functools import cache

from docrelay.errors import Code, DocrelayError, invalid
from docrelay.v1 import docx_edit_pb2 as pb
from docrelay_docx.building.runs import writable
from docrelay_docx.editing import matching, mirrored_links
from docrelay_docx.editing.batch import Batch
from docrelay_docx.editing.text import respelling, word_diff
from docrelay_docx.editing.text.replacements import Replacement, replaced
from docrelay_docx.operations.handlers.new_text import NewText
from docrelay_docx.wordml.document import Paragraph
from docrelay_docx.wordml.elements import W
from docrelay_docx.wordml.text import joins
from docrelay_docx.wordml.text.content import Content
from docrelay_docx.wordml.unread import unread_content
from docrelay_runtime.search.finding import Span
from docrelay_runtime.search.words import is_whole_word, whole_words
from docrelay_runtime.warning_codes import WarningCode
from docrelay_runtime.warnings import listed, shortened

# Enough of an address to tell it from a word: "old.example", "ann@".
PART_OF_ADDRESS = re.compile(r"\S*\w(@|\.\w)\S*")


def replace_text(batch: Batch, edit: pb.ReplaceText, result: pb.OperationResult) -> None:
    find, new_text = writable(edit.find, "find"), NewText(batch, edit.replace, edit.as_markdown, "replace")
    if not find:
        raise invalid("find is empty. To add text, use insert_paragraph_after or replace_paragraph.")
    scope = [batch.document.paragraph(edit.index)] if edit.HasField("index") else batch.document.paragraphs
    candidates = scope if edit.HasField("index") else batch.phrase_filter.candidates(find)
    every = edit.all or not edit.HasField("all")
    # The phrase as typed is compared, not the text that it matched, so that curly quotes stay curly.
    hunks = cache(word_diff.hunks)
    skipped: list[DocrelayError] = []
    longer_words: dict[str, int] = {}  # each with the first paragraph that has it
    for paragraph, spans in _matches(edit, find, candidates):
        made: list[Replacement] = []
        count_before = result.count
        for start, end in spans:
            old, typed = matching.spelled_as(paragraph.text[start:end], find, new_text.plain)
            old, new = respelling.as_matched(paragraph.text[start:end], old, typed)
            changes = [
                Replacement(start + hunk.start, start + hunk.end, new[hunk.new_start : hunk.new_end], (start, end))
                for hunk in word_diff.joined(hunks(old, new), paragraph.content, start)
            ]
            if obstacle := _obstacle(batch, paragraph, (start, end), changes):
                skipped.append(obstacle)
                batch.warn(WarningCode.MATCH_SKIPPED, obstacle.message, paragraph.index)
                continue
            batch.replace(paragraph, start, end, changes)
            new_text.mark_up(paragraph, (start, end))
            _warn_of_respelling(batch, paragraph, typed, new)
            if not is_whole_word(paragraph.text, start, end):
                longer_words.setdefault(whole_words(paragraph.text, start, end), paragraph.index)
            made += changes
            result.count += 1
            if not every:
                break
        if result.count > count_before:
            result.changes.add(index=paragraph.index, before=paragraph.text, after=replaced(paragraph.text, made))
        if result.count and not every:
            break
    if not result.count:
        raise skipped[0] if skipped else _no_match(find, candidates, scope)
    _warn_of_longer_words(batch, find, longer_words)
    _warn_of_idle_exceptions(batch, edit, candidates)
    if every:
        _warn_of_places_not_reached(batch, edit, find, candidates)
        _warn_of_links_not_reached(batch, find, scope)


def _wanted_spans(edit: pb.ReplaceText, find: str, text: str) -> list[Span]:
    spans = matching.occurrences(find, text, edit.whole_word)
    if not spans:
        return spans
    spared: set[int] = set()
    for phrase in filter(None, edit.except_in):
        for start, end in matching.occurrences(phrase, text):
            spared.update(range(start, end))
    return [span for span in spans if not spared.issuperset(range(*span))]


def _no_match(find: str, candidates: list[Paragraph], scope: list[Paragraph]) -> DocrelayError:
    if any(matching.occurrences(find, paragraph.text) for paragraph in candidates):
        message = f"{shortened(find)!r} stands only where whole_word or except leaves it."
        return DocrelayError(Code.NO_MATCH, message, {"candidates": []})
    return matching.not_found(find, scope)


def _warn_of_respelling(batch: Batch, paragraph: Paragraph, typed: str, written: str) -> None:
    if written != typed:
        words = listed(word for word, other in zip(written.split(), typed.split(), strict=True) if word != other)
        message = f"Figures that were raised or lowered stay so: {words}. To undo that, find them as spelt here."
        batch.warn(WarningCode.FIGURES_RESPELLED, message, paragraph.index)


def _warn_of_longer_words(batch: Batch, find: str, longer_words: dict[str, int]) -> None:
    if longer_words:
        places = listed(f"{shortened(word)!r} (paragraph {index})" for word, index in longer_words.items())
        message = f"{shortened(find)!r} was also replaced inside longer words: {places}."
        batch.warn(WarningCode.INSIDE_WORD, f"{message} whole_word leaves those.")


def _warn_of_idle_exceptions(batch: Batch, edit: pb.ReplaceText, scope: list[Paragraph]) -> None:
    """A mistyped exception would otherwise protect nothing, unnoticed."""
    for phrase in edit.except_in:
        holds_find = matching.occurrences(edit.find, phrase)
        if not (holds_find and any(matching.occurrences(phrase, paragraph.text) for paragraph in scope)):
            message = f"No match lies inside the exception {shortened(phrase)!r}. Case counts."
            batch.warn(WarningCode.VALUE_NOT_USED, message)


def _warn_of_links_not_reached(batch: Batch, find: str, scope: list[Paragraph]) -> None:
    """An address may also lie behind words such as "write to us"."""
    if not PART_OF_ADDRESS.fullmatch(find):
        return
    for paragraph in scope:
        if next(paragraph.element.iter(W.hyperlink, W.instrText, W.fldSimple), None) is None:
            continue
        for link in mirrored_links.links_in(paragraph, paragraph.content):
            if find in link.address and not mirrored_links.mirrors(link) and not batch.is_taken(paragraph):
                message = f"The link {shortened(link.text)!r} still leads to an address with {find!r} in it."
                batch.warn(WarningCode.LINK_NOT_UPDATED, message, paragraph.index)


def _matches(edit: pb.ReplaceText, find: str, scope: list[Paragraph]) -> Iterator[tuple[Paragraph, list[Span]]]:
    for paragraph in scope:
        if spans := _wanted_spans(edit, find, paragraph.text):
            if "\t" in find or "\n" in find:
                raise matching.across_break(paragraph)
            yield paragraph, spans


def _obstacle(
    batch: Batch, paragraph: Paragraph, match: tuple[int, int], changes: list[Replacement]
) -> DocrelayError | None:
    if batch.is_taken(paragraph):
        return invalid(f"The match lies in paragraph {paragraph.index}, which another operation deletes or rewrites.")
    for piece in paragraph.content.pieces_in(*match):
        holds_match = piece.start <= match[0] and match[1] <= piece.end
        is_touched = any(holds_match or (change.start < piece.end and piece.start < change.end) for change in changes)
        if piece.is_computed and is_touched:
            message = f"The match in paragraph {paragraph.index} lies in an equation or a form field, not in text."
            return DocrelayError(Code.UNSUPPORTED_EDIT, message + " replace_paragraph can remove it.")
    return None


def _warn_of_places_not_reached(batch: Batch, edit: pb.ReplaceText, find: str, scope: list[Paragraph]) -> None:
    """Someone who replaces a name everywhere must know where it still stands."""
    for paragraph in scope:
        content = paragraph.content
        if matching.runs_across_a_break(find, content.text) and not batch.is_taken(paragraph):
            batch.warn(WarningCode.MATCH_SKIPPED, matching.across_break(paragraph).message, paragraph.index)
        if content.hidden and _wanted_spans(edit, find, content.hidden):
            batch.warn(
                WarningCode.HIDDEN_MATCH,
                f"{shortened(find)!r} also stands in hidden text, which was left.",
                paragraph.index,
            )
    if edit.HasField("index"):
        return
    comments = batch.document.part("comments")
    if comments and any(_wanted_spans(edit, find, Content(p).text) for p in comments.root.iter(W.p)):
        batch.warn(WarningCode.COMMENT_MATCH, f"{shortened(find)!r} also stands in comments, which were left.")
    batch.warnings.extend(unread_content(batch.document))


def replace_paragraph(batch: Batch, edit: pb.ReplaceParagraph, result: pb.OperationResult) -> None:
    paragraph, new_text = batch.document.paragraph(edit.index), NewText(batch, edit.text, edit.as_markdown)
    is_going = paragraph.surroundings.removed or joins.is_going(paragraph.element)
    if is_going or (any(paragraph.open_fields) and not paragraph.text):
        message = f"Paragraph {edit.index} lies in a pending deletion or a field's code, where new text would not show."
        raise DocrelayError(Code.UNSUPPORTED_EDIT, message)
    text = respelling.respelled(paragraph.text, new_text.plain)
    _warn_of_respelling(batch, paragraph, new_text.plain, text)
    hunks = word_diff.rewrite(paragraph.content, text)
    batch.rewrite(paragraph, [Replacement(hunk.start, hunk.end, text[hunk.new_start : hunk.new_end]) for hunk in hunks])
    new_text.mark_up(paragraph, (0, len(paragraph.text)))
    result.count = 1
    result.changes.add(index=edit.index, before=paragraph.text, after=text)
