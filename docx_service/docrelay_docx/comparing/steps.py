"""The steps that turn the old file into the new one. The list of differences and the redline are both made of them."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from docrelay_docx.comparing.model import Block, Piece


@dataclass(eq=False, slots=True)
class Kept:
    """The same text or thing on both sides. Its formatting, and what it holds, may differ."""

    old: Piece
    new: Piece
    inner: "list[Edit]" = field(default_factory=list)
    stories: "list[Pair]" = field(default_factory=list)


@dataclass(eq=False, slots=True)
class Replaced:
    """Either side may be empty."""

    old: list[Piece]
    new: list[Piece]


Edit = Kept | Replaced


@dataclass(eq=False)
class Pair:
    """Two versions of a block, with the steps for the blocks in it. Two that are the same need no steps."""

    old: Block
    new: Block
    steps: "list[Step]" = field(default_factory=list)


@dataclass(eq=False)
class Passage:
    """Paragraphs that differ, with the edits of their pieces and of the paragraph marks that end them."""

    old: list[Block]
    new: list[Block]
    edits: list[Edit]


@dataclass(eq=False)
class Removal:
    block: Block
    moved_to: "Addition | None" = None


@dataclass(eq=False)
class Addition:
    block: Block
    moved_from: Removal | None = None
    edits: list[Edit] = field(default_factory=list)  # of a paragraph that was reworded as it moved


Step = Pair | Passage | Removal | Addition


def flattened(pair: Pair) -> Iterator[Step]:
    """The steps of one story at every depth, in order. A pair that has steps is given as those."""
    if not pair.steps:
        yield pair
    for step in pair.steps:
        yield from flattened(step) if isinstance(step, Pair) else [step]


def kept_in(edits: Iterable[Edit]) -> Iterator[Kept]:
    """With what is kept inside links, fields and controls."""
    for edit in edits:
        if isinstance(edit, Kept):
            yield edit
            yield from kept_in(edit.inner)


def every_step(story: Pair) -> Iterator[Step]:
    """As `flattened`, with the steps of its notes and text boxes."""
    for step in flattened(story):
        yield step
        for kept in kept_in(step.edits) if isinstance(step, Passage) else ():
            for inner in kept.stories:
                yield from every_step(inner)


def paired_paragraphs(steps: Iterable[Step]) -> Iterator[tuple[Block, Block]]:
    """Each old paragraph with each that it became where it stands."""
    for step in steps:
        if isinstance(step, Pair):
            yield from zip(step.old.paragraphs(), step.new.paragraphs(), strict=False)
        elif isinstance(step, Passage):
            yield from ((old, new) for old in step.old for new in step.new)
