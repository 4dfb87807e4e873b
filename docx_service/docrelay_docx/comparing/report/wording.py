"""Puts the edits of a paragraph into words."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import groupby

from docrelay_docx.comparing.model import BOOKMARK, OBJECT, PARAGRAPH_BREAK, Block, Look, Piece, with_inner
from docrelay_docx.comparing.steps import Edit, Kept, Replaced, kept_in
from docrelay_docx.comparing.versions import Version
from docrelay_docx.wordml.elements import Element
from docrelay_docx.wordml.review.descriptions import PROPERTY_NAMES
from docrelay_docx.wordml.styles.sheet import Styles
from docrelay_docx.wordml.text.content import Content
from docrelay_runtime.warnings import listed, shortened

CONTEXT_WORDS = 6
MOST_QUOTES = 3
NAMES = PROPERTY_NAMES | {
    **dict.fromkeys(("tblW", "tcW"), "width"),
    **dict.fromkeys(("tblCellMar", "tcMar", "pgMar"), "margins"),
    **dict.fromkeys(("gridSpan", "vMerge", "hMerge"), "merging"),
    "gridCol": "columns",
    "cols": "columns",
    "tblInd": "indent",
    "tblLayout": "layout",
    "tblLook": "style options",
    "trHeight": "height",
    "pgSz": "page size",
    "vanish": "hiding",
    "vertAlign": "raising or lowering",
    "keepNext": "keep with next",
    "keepLines": "keep together",
    "widowControl": "widow control",
    "pageBreakBefore": "page break before",
    "contextualSpacing": "spacing",
    "outlineLvl": "outline level",
}
# These read as text, so they need no name.
SPELLED_OUT = ("", "tab", "symbol", "character", "direction", BOOKMARK)


class Texts:
    """One file's text as docx_read gives it, with raised figures and symbols as they look."""

    def __init__(self, version: Version, styles: Styles) -> None:
        self._stored = version.stored
        self._styles = styles
        self._shown: dict[Element, str] = {}  # by node, for the paragraphs that have been read

    def of_block(self, block: Block) -> str:
        if not block.is_paragraph:
            return (" | " if block.is_row else "\n").join(map(self.of_block, block.children))
        stored = self._stored.get(block.element)
        content = Content(block.element, stored.open_fields if stored else (), self._styles)
        self._shown.update((piece.node, piece.text) for piece in content.pieces)
        return content.text

    def of_piece(self, piece: Piece) -> str:
        """Read its paragraph first. Hidden text is given too, since it is compared."""
        if piece.inner:
            return "".join(map(self.of_piece, piece.inner))
        if piece.node not in self._shown:
            return piece.text.replace(OBJECT, "")
        shown = self._shown[piece.node]
        return shown if piece.name else shown[piece.start : piece.start + len(piece.text)]

    def described(self, pieces: Iterable[Piece]) -> str:
        """Their text, with the name of whatever is more than text."""
        return "".join(map(self._described, pieces))

    def _described(self, piece: Piece) -> str:
        if piece.name == PARAGRAPH_BREAK:
            return "¶"
        text = self.described(piece.inner) if piece.inner else self.of_piece(piece)
        if piece.name in SPELLED_OUT or piece.is_end_of_long_field:
            return text
        about = self.of_block(piece.stories[0]).strip() if piece.stories else piece.about
        name = f"⟨{piece.name}: {about}⟩" if about else f"⟨{piece.name}⟩"
        return name if piece.name == "break" else text + name


def has_more_than_text(block: Block) -> bool:
    pieces = (piece for paragraph in block.paragraphs() for piece in with_inner(paragraph.pieces))
    return any(piece.name not in SPELLED_OUT for piece in pieces)


def marked(edits: Iterable[Edit], old: Texts, new: Texts) -> str:
    """Empty if they change no content."""
    stretches = [list(group) for _, group in groupby(_innermost(edits), type)]
    parts = []
    is_changed = False
    for position, stretch in enumerate(stretches):
        if kept := [edit.old for edit in stretch if isinstance(edit, Kept)]:
            text = "".join(map(old.of_piece, kept))
            parts.append(_context(text, follows=position > 0, precedes=position < len(stretches) - 1))
            continue
        replaced = [edit for edit in stretch if isinstance(edit, Replaced)]
        gone = old.described(piece for edit in replaced for piece in edit.old)
        come = new.described(piece for edit in replaced for piece in edit.new)
        parts += [f"[-{gone}-]" if gone else "", f"{{+{come}+}}" if come else ""]
        is_changed = is_changed or bool(gone or come)
    return "".join(parts).rstrip("\n") if is_changed else ""


def _innermost(edits: Iterable[Edit]) -> Iterator[Edit]:
    """A link or field that stays is given as the edits inside it. Bookmarks show nothing, and are left out."""
    for edit in edits:
        if isinstance(edit, Kept):
            yield from _innermost(edit.inner) if edit.inner else [edit]
        elif any(piece.name != BOOKMARK for piece in (*edit.old, *edit.new)):
            yield edit


def _context(text: str, follows: bool, precedes: bool) -> str:
    """Unchanged text, cut to the few words that follow one change and precede the next."""
    words = text.split(" ")
    head = words[: CONTEXT_WORDS + 1] if follows else []
    tail = words[-CONTEXT_WORDS - 1 :] if precedes else []
    return text if len(head) + len(tail) + 1 >= len(words) else " ".join([*head, "…", *tail])


def property_names(old: Look, new: Look) -> list[str]:
    """Of those that differ."""
    names = sorted(tag.rpartition("}")[2] for tag, _ in old ^ new)
    return list(dict.fromkeys(NAMES.get(name, name) for name in names))


def block_formatting(*versions: tuple[Block, Block]) -> list[str]:
    """Such as "paragraph alignment, indent", for one or more blocks as they were and are."""
    differing: dict[str, list[str]] = defaultdict(list)
    for old, new in versions:
        for what, names in zip(old.look_names, map(property_names, old.looks, new.looks), strict=True):
            differing[what] += names
    return [f"{what} {', '.join(dict.fromkeys(names))}" for what, names in differing.items() if names]


def text_formatting(edits: Iterable[Edit], old: Texts) -> list[str]:
    """Such as "bold of 'Term'"."""
    quotes: dict[str, list[str]] = defaultdict(list)
    for names, group in groupby(kept_in(edits), lambda kept: property_names(kept.old.look, kept.new.look)):
        if names:
            quotes[", ".join(names)].append(repr(shortened(old.described(kept.old for kept in group))))
    return [f"{names} of {listed(texts, MOST_QUOTES)}" for names, texts in quotes.items()]
