"""A Word file as comparing sees it: blocks within blocks, and in each paragraph a row of pieces.

Both have fingerprints. Equal `key`s mean the same content, and equal `exact`s the same formatting too. Things of one
`kin`, such as two links to one address, can be turned into each other by tracking changes inside them.
"""

import re
from collections.abc import Callable, Hashable, Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from itertools import chain, islice

from docrelay_docx.editing.text.word_diff import LETTER, UNSPACED_SCRIPTS
from docrelay_docx.wordml.elements import Element, W, child

WORD = re.compile(rf"{LETTER}+|[{UNSPACED_SCRIPTS}\ufffc]")
# Stands in the text for whatever has none, such as a picture.
OBJECT = "\ufffc"
# The start of a long table says enough about which table it is.
MOST_WORDS = 5000
# The names of pieces that need special care.
BOOKMARK, PARAGRAPH_BREAK = "bookmark", "paragraph break"
# Where each kind of block keeps its formatting, and what to call that.
FORMATTING: dict[object, dict[tuple[str, ...], str]] = {
    W.p: {(W.pPr,): "paragraph", (W.pPr, W.rPr): "paragraph mark", (W.pPr, W.sectPr): "section"},
    W.tbl: {(W.tblPr,): "table", (W.tblGrid,): "table"},
    W.tr: {(W.tblPrEx,): "row", (W.trPr,): "row"},
    W.tc: {(W.tcPr,): "cell"},
    W.style: {(W.pPr,): "paragraph", (W.rPr,): "text"},
    W.body: {(W.sectPr,): "section"},
}

# The fingerprint of each property, by its tag.
Look = frozenset[tuple[str, int]]
NO_LOOK: Look = frozenset()


@dataclass(eq=False, slots=True)
class Piece:
    """Text from one w:t, or else one named thing: a tab, picture, note reference, link, field and so on."""

    node: Element  # for a field that is made of runs, its first mark
    text: str
    look: Look = NO_LOOK
    start: int = 0  # of the text, in its w:t
    name: str = ""
    about: str = ""  # for people: a link's address, a field's code, a picture's description
    kin: Hashable = None
    key: int = 0
    exact: int = 0
    inner: "list[Piece] | None" = None  # what a link, control or field shows
    stories: "tuple[Block, ...]" = ()  # a note, or text boxes
    code: tuple[Element, ...] = ()  # the rest of a field's marks and code, up to what it shows
    end: Element | None = None  # a field's last mark

    @property
    def is_loose_mark(self) -> bool:
        """Whether it is a mark of a field that runs over paragraphs."""
        return self.end is None and self.node.tag == W.fldChar

    @property
    def is_end_of_long_field(self) -> bool:
        """Whether it is the last mark, or another that has no code, of a field that runs over paragraphs."""
        return self.name == "field" and self.inner is None and not self.about

    def slice(self, start: int, end: int) -> "Piece":
        return Piece(self.node, self.text[start:end], self.look, self.start + start)


@dataclass(eq=False)
class Block:
    """A paragraph, or what holds blocks: a table, row, cell, content control or whole story."""

    element: Element
    kin: Hashable
    key: int
    exact: int
    looks: tuple[Look, ...]  # in the order of FORMATTING
    children: "list[Block]" = field(default_factory=list)
    text: str = ""
    read_pieces: Callable[[], list[Piece]] = list
    is_self_contained: bool = False  # a paragraph with no note, text box or end of a field that goes on elsewhere

    @cached_property
    def pieces(self) -> list[Piece]:
        """Most paragraphs are the same in both files, and nobody asks for theirs."""
        return self.read_pieces()

    @property
    def is_paragraph(self) -> bool:
        return self.element.tag == W.p

    @property
    def is_row(self) -> bool:
        return self.element.tag == W.tr

    @property
    def look_names(self) -> Iterable[str]:
        return FORMATTING.get(self.element.tag, {}).values()

    @property
    def section(self) -> Element | None:
        """The w:sectPr of the section that this paragraph ends."""
        return child(self.element, W.pPr, W.sectPr) if self.is_paragraph else None

    @cached_property
    def words(self) -> tuple[str, ...]:
        """For judging how alike two blocks are."""
        pieces = [] if self.is_self_contained else self.pieces
        inside = [*self.children, *(story for piece in pieces for story in piece.stories[:1])]
        every = chain(WORD.findall(self.text.lower()), *(block.words for block in inside))
        return tuple(islice(every, MOST_WORDS))

    def paragraphs(self) -> "Iterator[Block]":
        """Itself or those in it, but not those in its notes and text boxes."""
        if self.is_paragraph:
            yield self
        for block in self.children:
            yield from block.paragraphs()

    def is_same(self, other: "Block") -> bool:
        return (self.key, self.exact) == (other.key, other.exact)


def with_inner(pieces: Iterable[Piece]) -> Iterator[Piece]:
    for piece in pieces:
        yield piece
        yield from with_inner(piece.inner or ())
