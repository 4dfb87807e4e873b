"""A field that runs over paragraphs, such as a table of contents, must keep all its marks or lose them all."""

from collections.abc import Iterable, Iterator

from docrelay_docx.comparing.model import Block, Piece, with_inner
from docrelay_docx.comparing.reader import Reader
from docrelay_docx.comparing.steps import Kept, Pair, Passage, Step, kept_in
from docrelay_docx.wordml.document import Document
from docrelay_docx.wordml.elements import Element, W
from docrelay_docx.wordml.walk import Field


def to_replace_whole(steps: Iterable[Step], old: Reader, new: Reader) -> set[Element]:
    """The paragraphs, in both files, of the fields whose marks the steps would part."""
    if not old.loose_marks or not new.loose_marks:
        return set()
    fields = _fields(old) | _fields(new)
    partners: dict[Element, Field | None] = {}
    for step in steps:
        for before, after in _kept_marks(step):
            partners[before], partners[after] = fields.get(after), fields.get(before)
    paragraphs: set[Element] = set()
    for reader in (old, new):
        for field in {fields[mark] for mark in reader.loose_marks if mark in fields}:
            if len({partners.get(mark) for mark in field.marks if mark in reader.loose_marks}) > 1:
                paragraphs.update(_paragraphs_of(field, reader.document))
    return paragraphs


def _fields(reader: Reader) -> dict[Element, Field]:
    _ = reader.document.paragraphs  # which is when the walk finds the fields
    return reader.document.walk.fields


def _kept_marks(step: Step) -> Iterator[tuple[Element, Element]]:
    if isinstance(step, Pair):
        yield from zip(_marks_in_block(step.old), _marks_in_block(step.new), strict=False)
    elif isinstance(step, Passage):
        for kept in kept_in(step.edits):
            if _is_whole(kept):
                yield from zip(_marks_in([kept.old]), _marks_in([kept.new]), strict=False)


def _is_whole(kept: Kept) -> bool:
    return bool(kept.old.name) and not kept.inner and not kept.stories


def _marks_in_block(block: Block) -> Iterator[Element]:
    return _marks_in(piece for item in block.paragraphs() if not item.is_self_contained for piece in item.pieces)


def _marks_in(pieces: Iterable[Piece]) -> Iterator[Element]:
    for piece in with_inner(pieces):
        if piece.is_loose_mark:
            yield piece.node
        for story in piece.stories:
            yield from _marks_in_block(story)


def _paragraphs_of(field: Field, document: Document) -> list[Element]:
    ends = [next(mark.iterancestors(W.p)) for mark in (field.marks[0], field.marks[-1])]
    first, last = (document.by_element.get(end) for end in ends)
    between = document.paragraphs[first.index : last.index] if first and last else []
    return [*ends, *(paragraph.element for paragraph in between)]
