"""When a move is accepted or rejected, takes bookmarks and comments from the half that goes to the half that stays."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field

from docrelay_docx.editing.text import existing_runs
from docrelay_docx.editing.text.replacements import put_beside
from docrelay_docx.wordml.elements import Element, W
from docrelay_docx.wordml.review.revisions import MOVE_RANGES, RANGE_ENDS, range_key
from docrelay_docx.wordml.text.appearance import PLAIN
from docrelay_docx.wordml.text.content import Piece

ANCHORS = W.all("bookmarkStart bookmarkEnd commentRangeStart commentRangeEnd commentReference permStart permEnd")
TEXTS = W.all("t delText instrText delInstrText")
NOT_CONTENT = W.all("rPr lastRenderedPageBreak commentReference")
OTHER_HALF = {W.moveFromRangeStart: W.moveToRangeStart, W.moveToRangeStart: W.moveFromRangeStart}


@dataclass
class _Half:
    """Its moved content by paragraph. Whatever is not text counts as one character."""

    start: Element
    pieces: dict[Element, list[Piece]] = field(default_factory=dict)
    anchors: list[tuple[Element, int, int]] = field(default_factory=list)  # each with its paragraph and offset

    def read_run(self, run: Element) -> None:
        paragraph = next(run.iterancestors(W.p))
        for node in run.iterchildren("*"):
            if node.tag not in NOT_CONTENT:
                pieces = self.pieces.setdefault(paragraph, [])
                text = (node.text or "") if node.tag in TEXTS else " "
                pieces.append(Piece(pieces[-1].end if pieces else 0, text, node, (), PLAIN))

    def read_anchor(self, anchor: Element) -> None:
        if pieces := self.pieces.get(next(anchor.iterancestors(W.p), anchor)):
            self.anchors.append((anchor, len(self.pieces) - 1, pieces[-1].end))
        else:  # before the first text of a paragraph
            self.anchors.append((anchor, len(self.pieces), 0))


def carry_over(root: Element, decisions: Mapping[Element, bool]) -> None:
    """True accepts a mark. Call it before anything is removed."""
    halves: dict[tuple[object, str | None], list[_Half]] = defaultdict(list)
    for half in _halves(root, decisions):
        halves[half.start.tag, half.start.get(W.name)].append(half)
    for (tag, name), (going, *others) in halves.items():
        staying = halves.get((OTHER_HALF[str(tag)], name), [])
        goes = decisions[going.start] == (tag == W.moveFromRangeStart)
        if goes and not others and len(staying) == 1 and 0 < len(going.pieces) == len(staying[0].pieces):
            _carry(going, staying[0])


def _halves(root: Element, decisions: Mapping[Element, bool]) -> Iterator[_Half]:
    half = None
    for node in root.iter(W.r, *ANCHORS, *MOVE_RANGES, W.moveFromRangeEnd, W.moveToRangeEnd):
        if node.tag in MOVE_RANGES and node in decisions:
            half = _Half(node)
        elif half is None:
            continue
        elif node.tag == RANGE_ENDS[str(half.start.tag)] and node.get(W.id) == half.start.get(W.id):
            yield half
            half = None
        elif _is_in_other_box(node, half.start):
            continue
        elif node.tag in ANCHORS:
            half.read_anchor(node)
        elif node.tag == W.r and next(node.iterancestors(MOVE_RANGES[str(half.start.tag)]), None) is not None:
            half.read_run(node)


def _is_in_other_box(node: Element, start: Element) -> bool:
    return next(node.iterancestors(W.txbxContent), None) is not next(start.iterancestors(W.txbxContent), None)


def _carry(going: _Half, staying: _Half) -> None:
    """From the right, so that splitting a run moves no offset that is still needed."""
    lines = list(staying.pieces.values())
    ends = Counter(range_key(anchor) for anchor, _, _ in going.anchors)
    last_placed: tuple[tuple[int, int], Element] | None = None
    for anchor, line, offset in reversed(going.anchors):
        if anchor.tag == W.commentReference:
            anchor = existing_runs.isolate(anchor)
        elif ends[range_key(anchor)] < 2:
            continue  # its other end is outside the move
        pieces = lines[min(line, len(lines) - 1)]
        piece = next((piece for piece in pieces if offset < piece.end), None) if line < len(lines) else None
        if last_placed and last_placed[0] == (line, offset):
            last_placed[1].addprevious(anchor)
        elif piece is None:
            put_beside(pieces[-1], pieces[-1].end, [anchor])
        else:
            put_beside(piece, offset, [anchor])
        last_placed = (line, offset), anchor
