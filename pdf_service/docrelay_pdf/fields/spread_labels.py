"""Chinese forms spread a label's characters to fill a box, across or down. This closes them up again."""

import re
from collections.abc import Callable
from dataclasses import replace

from docrelay_pdf.fields.vocabulary import HAN, key_of, vocabulary
from docrelay_pdf.page.model import Word

ONE_CHARACTER = re.compile(f"[{HAN}]")
LAST_CHARACTER = re.compile(f"[{HAN}](?:[:：].*)?")
MOST_ACROSS, MOST_DOWN = 6, 1.5  # font sizes
LONGEST_LABEL = 6
MOST_PIECES = 300  # with more, the whole page is set character by character


def _is_next_across(one: Word, other: Word) -> bool:
    return abs(one.top - other.top) < one.size / 3 and 0 < other.x0 - one.x1 < MOST_ACROSS * one.size


def _is_next_down(one: Word, other: Word) -> bool:
    return abs(one.x0 - other.x0) < one.size / 3 and one.size / 2 < other.top - one.top < (1 + MOST_DOWN) * one.size


def _label_from(first: Word, pieces: list[Word], is_next: Callable[[Word, Word], bool]) -> list[Word]:
    chain, label = [first], []
    while len(chain) < LONGEST_LABEL and ONE_CHARACTER.fullmatch(chain[-1].text):
        following = [piece for piece in pieces if is_next(chain[-1], piece)]
        if not following:
            break
        chain.append(min(following, key=lambda piece: piece.x0 + piece.top))
        if key_of("".join(piece.text[0] for piece in chain)) in vocabulary().meanings:
            label = list(chain)
    return label


def closed_up(words: list[Word]) -> list[Word]:
    pieces = [word for word in words if LAST_CHARACTER.fullmatch(word.text)]
    if len(pieces) > MOST_PIECES:
        return words
    joined = []
    used: set[int] = set()
    for is_next in (_is_next_down, _is_next_across):
        for first in pieces:
            free = [piece for piece in pieces if id(piece) not in used]
            if id(first) not in used and (label := _label_from(first, free, is_next)):
                used.update(map(id, label))
                starts = [piece.x0 if is_next is _is_next_across else first.x0 for piece in label[:-1]]
                text, last = "".join(piece.text for piece in label), label[-1]
                joined.append(replace(first, text=text, x1=last.x1, starts=starts + last.edges[:-1]))
    return [word for word in words if id(word) not in used] + joined
