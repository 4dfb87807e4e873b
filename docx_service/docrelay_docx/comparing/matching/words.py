"""The edits that turn one row of pieces into another: few, in whole words, and with no islands between them."""

from bisect import bisect_right
from collections.abc import Hashable, Iterator, Sequence
from itertools import accumulate, pairwise

from docrelay_docx.comparing.matching.sequences import common
from docrelay_docx.comparing.model import OBJECT, WORD, Piece
from docrelay_docx.comparing.steps import Edit, Kept, Replaced
from docrelay_docx.editing.text.word_diff import TOKEN, Hunk

# Unchanged text between two changes is an island if it is one word of at most so many letters, such as "the".
MOST_ISLAND_LETTERS = 4
# So are a few words that are this small a share of the change on either side of them.
MOST_ISLAND_WORDS = 2
MOST_ISLAND_SHARE = 0.2
BRACKETS = (("(", ")"), ("[", "]"), ("“", "”"))


class _Line:
    """Pieces as tokens: words, single signs, and one for each thing that is not text."""

    def __init__(self, pieces: Sequence[Piece], others: Sequence[Piece]) -> None:
        self._pieces = pieces
        texts = [OBJECT if piece.name else piece.text for piece in pieces]
        self._piece_starts = [0, *accumulate(map(len, texts))]
        self.text = "".join(texts)
        words: list[str] = TOKEN.findall(self.text)
        self.starts = [0, *accumulate(map(len, words))]
        self.tokens: list[Hashable] = list(words)
        other_keys = {piece.key for piece in others}
        for piece, start in zip(pieces, self._piece_starts, strict=False):
            if piece.name:  # it matches an identical piece if there is one, and else any of its kin
                self.tokens[bisect_right(self.starts, start) - 1] = piece.key if piece.key in other_keys else piece.kin

    def between(self, first_token: int, end_token: int) -> str:
        return self.text[self.starts[first_token] : self.starts[end_token]]

    def pieces(self, first_token: int, end_token: int) -> list[Piece]:
        start, end = self.starts[first_token], self.starts[end_token]
        found = []
        position = bisect_right(self._piece_starts, start) - 1
        while start < end and (offset := self._piece_starts[position]) < end:
            piece = self._pieces[position]
            found.append(piece if piece.name else piece.slice(max(0, start - offset), end - offset))
            position += 1
        return found


def edits(old_pieces: Sequence[Piece], new_pieces: Sequence[Piece]) -> list[Edit]:
    old, new = _Line(old_pieces, new_pieces), _Line(new_pieces, old_pieces)
    found: list[Edit] = []
    end = Hunk(len(old.tokens), len(old.tokens), len(new.tokens), len(new.tokens))
    for last, hunk in pairwise([Hunk(0, 0, 0, 0), *_without_islands(old, new), end]):
        found += _kept(old.pieces(last.end, hunk.start), new.pieces(last.new_end, hunk.new_start))
        if hunk is not end:
            found.append(Replaced(old.pieces(hunk.start, hunk.end), new.pieces(hunk.new_start, hunk.new_end)))
    return found


def _shortest(old: _Line, new: _Line) -> Iterator[Hunk]:
    """In tokens. Spaces play no part in the matching, since they would match anywhere."""
    if old.tokens == new.tokens:
        return
    before, after = ([n for n, token in enumerate(line.tokens) if token != " "] for line in (old, new))
    matches = common([old.tokens[n] for n in before], [new.tokens[n] for n in after])
    kept = [(-1, -1), *((before[a], after[b]) for a, b in matches), (len(old.tokens), len(new.tokens))]
    for (i, j), (next_i, next_j) in pairwise(kept):
        if old.tokens[i + 1 : next_i] != new.tokens[j + 1 : next_j]:
            yield _trimmed(Hunk(i + 1, next_i, j + 1, next_j), old, new)


def _trimmed(hunk: Hunk, old: _Line, new: _Line) -> Hunk:
    start, end, new_start, new_end = hunk
    while start < end and new_start < new_end and old.tokens[start] == new.tokens[new_start]:
        start, new_start = start + 1, new_start + 1
    while start < end and new_start < new_end and old.tokens[end - 1] == new.tokens[new_end - 1]:
        end, new_end = end - 1, new_end - 1
    return Hunk(start, end, new_start, new_end)


def _without_islands(old: _Line, new: _Line) -> list[Hunk]:
    found: list[Hunk] = []
    for hunk in _shortest(old, new):
        found.append(hunk)
        while len(found) > 1:
            left, right = found[-2:]
            joined = _trimmed(Hunk(left.start, right.end, left.new_start, right.new_end), old, new)
            sizes = _size(left, old, new), _size(right, old, new)
            between = old.between(left.end, right.start)
            struck = old.between(joined.start, joined.end)
            is_island = _is_island(between, min(sizes)) and not _parts_brackets(between, struck)
            if _size(joined, old, new) > sum(sizes) and not is_island:
                break
            found[-2:] = [joined]
    return found


def _size(hunk: Hunk, old: _Line, new: _Line) -> int:
    return old.starts[hunk.end] - old.starts[hunk.start] + new.starts[hunk.new_end] - new.starts[hunk.new_start]


def _is_island(text: str, smaller_change: int) -> bool:
    words = WORD.findall(text)
    if OBJECT in text or len(words) > MOST_ISLAND_WORDS:
        return False
    letters = sum(map(len, words))
    return (len(words) <= 1 and letters <= MOST_ISLAND_LETTERS) or letters <= MOST_ISLAND_SHARE * smaller_change


def _parts_brackets(island: str, joined: str) -> bool:
    """As marking "thirty (30" would, in "thirty (30) days"."""
    return any(
        (opening in island or closing in island) and joined.count(opening) != joined.count(closing)
        for opening, closing in BRACKETS
    )


def _kept(old: list[Piece], new: list[Piece]) -> Iterator[Kept]:
    """The two spell the same. Their text is cut wherever either side starts another run."""
    old, new = old[::-1], new[::-1]
    while old:
        before, after = old.pop(), new.pop()
        if not before.name:
            length = min(len(before.text), len(after.text))
            for piece, rest in ((before, old), (after, new)):
                if len(piece.text) > length:
                    rest.append(piece.slice(length, len(piece.text)))
            before, after = before.slice(0, length), after.slice(0, length)
        yield Kept(before, after)
