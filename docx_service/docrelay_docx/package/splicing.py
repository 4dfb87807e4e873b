"""Serialises a changed tree so that every element that did not change keeps its original bytes.

lxml spells XML its own way: quotes, empty tags, character references, line ends. So the changed tree is compared
with the unchanged one in lxml's spelling, and wherever they agree the original spelling is copied.
"""

import re
from collections.abc import Sequence
from typing import NamedTuple

from lxml import etree

Element = etree._Element
TAG_BODY = rb"""[^>"']*(?:(?:"[^"]*"|'[^']*')[^>"']*)*"""
MARKUP = re.compile(rb"<!\[CDATA\[.*?\]\]>|(<!--.*?-->|<\?.*?\?>)|(</[^>]*>)|(<" + TAG_BODY + rb">)", re.DOTALL)
TAG = re.compile(TAG_BODY + rb">")
LEAF, END_TAG, START_TAG = 1, 2, 3
SLASH = ord("/")


class Span(NamedTuple):
    start: int
    content_start: int
    content_end: int
    end: int


def root_tag(xml: bytes) -> re.Match[bytes]:
    return next(token for token in MARKUP.finditer(xml) if token.lastindex == START_TAG)


def is_spelled_alike(original: bytes, spelled: bytes) -> bool:
    """After the root's tag. Parts can be large, so nothing is copied."""
    start, content = root_tag(original).end(), memoryview(spelled)[root_tag(spelled).end() :]
    return start + len(content) == _end(original) and original.startswith(content, start)


def _end(xml: bytes) -> int:
    """Where the white space after the root starts."""
    return xml.rindex(b">") + 1


def own_spellings(original: bytes, before: bytes) -> dict[bytes, bytes] | None:
    """How the original spells each tag, with the text after it, that lxml spells otherwise. Empty for most files.

    None if no such table gives the original back, as when it spells one thing in two ways.
    """
    if is_spelled_alike(original, before):
        return {}
    theirs, ours = original[root_tag(original).end() : _end(original)], before[root_tag(before).end() :]
    if b"<!" in theirs or b"<?" in theirs or theirs.count(b"<") != ours.count(b"<"):
        return None
    pairs = set(zip(ours.split(b"<"), theirs.split(b"<"), strict=True))
    tags = {(_tag(mine), _tag(their)) for mine, their in pairs}
    if len(dict(pairs)) < len(pairs) or len(dict(tags)) < len(tags):
        return None
    return {mine: their for mine, their in pairs if mine != their}


def _tag(piece: bytes) -> bytes:
    """Without its opening bracket. Empty for the text at the start of the root."""
    found = TAG.match(piece)
    return found[0] if found else b""


def splice_by_table(original: bytes, before: bytes, after: bytes, spellings: dict[bytes, bytes]) -> bytes:
    """Puts back the declaration, the root's tag and the original's own spellings."""
    theirs, old, new = root_tag(original), root_tag(before), root_tag(after)
    tag = theirs[0] if old[0] == new[0] else new[0]
    content: bytes | memoryview = memoryview(after)[new.end() :]
    if spellings:
        pieces = bytes(content).split(b"<")
        table = _with_changed_texts(spellings, set(pieces).difference(before[old.end() :].split(b"<")))
        content = b"<".join([table.get(piece, piece) for piece in pieces])
    return b"".join([original[: theirs.start()], tag, content, original[_end(original) :]])


def _with_changed_texts(spellings: dict[bytes, bytes], new_pieces: set[bytes]) -> dict[bytes, bytes]:
    """A tag keeps its spelling when the text after it changes."""
    tags = {_tag(mine): _tag(their) for mine, their in spellings.items()}
    changed = {piece: tags[tag] + piece[len(tag) :] for piece in new_pieces if (tag := _tag(piece)) in tags}
    return spellings | changed


def splice(original: bytes, before: bytes, old_nodes: Sequence[Element], after: bytes, root: Element) -> bytes:
    """`old_nodes` is `root.iter()` as it was when `before` was taken. `after` is the tree as it is now."""
    theirs, olds = _spans(original), _spans(before)
    position = {node: number for number, node in enumerate(old_nodes)}
    position[root] = 0
    news = dict(zip(root.iter(), _spans(after), strict=True))
    output = [original[: theirs[0].start]]

    def text_after(old_at: int, their_at: int, new_at: int) -> bytes:
        text = _text_from(after, new_at)
        return _text_from(original, their_at) if text == _text_from(before, old_at) else text

    def write(node: Element) -> None:
        new = news[node]
        if node not in position:
            output.append(after[new.start : new.content_start])
            if len(node):
                output.append(_text_from(after, new.content_start))
                write_children(node)
                output.append(after[new.content_end : new.end])
            else:
                output.append(after[new.content_start : new.end])
            return
        old, their = olds[position[node]], theirs[position[node]]
        if after[new.start : new.end] == before[old.start : old.end]:
            output.append(original[their.start : their.end])
            return
        same_tag = after[new.start : new.content_start] == before[old.start : old.content_start]
        same_tag = same_tag and their.content_start < their.end
        output.append(original[their.start : their.content_start] if same_tag else after[new.start : new.content_start])
        if new.content_start < new.end:
            output.append(text_after(old.content_start, their.content_start, new.content_start))
            write_children(node)
            output.append(original[their.content_end : their.end] if same_tag else after[new.content_end : new.end])

    def write_children(node: Element) -> None:
        for child in node:
            write(child)
            number, end = position.get(child), news[child].end
            output.append(
                _text_from(after, end) if number is None else text_after(olds[number].end, theirs[number].end, end)
            )

    write(root)
    return b"".join(output) + original[theirs[0].end :]


def _spans(xml: bytes) -> list[Span]:
    """Where the root and each node in it lie, in the order of lxml's `iter`."""
    spans: list[Span] = []
    unclosed: list[int] = []
    for token in MARKUP.finditer(xml, root_tag(xml).start()):
        start, end = token.span()
        if token.lastindex == END_TAG:
            number = unclosed.pop()
            spans[number] = Span(spans[number].start, spans[number].content_start, start, end)
        elif token.lastindex:
            if token.lastindex == START_TAG and xml[end - 2] != SLASH:
                unclosed.append(len(spans))
            spans.append(Span(start, end, end, end))
        if not unclosed:
            break
    return spans


def _text_from(xml: bytes, start: int) -> bytes:
    end = xml.find(b"<", start)
    while xml.startswith(b"<![CDATA[", end):
        end = xml.find(b"<", xml.index(b"]]>", end))
    return xml[start:end]
