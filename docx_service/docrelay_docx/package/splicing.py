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
LEAF, END_TAG, START_TAG = 1, 2, 3
SLASH = ord("/")


class Span(NamedTuple):
    start: int
    content_start: int
    content_end: int
    end: int


def root_tag(xml: bytes) -> re.Match[bytes]:
    return next(token for token in MARKUP.finditer(xml) if token.lastindex == START_TAG)


def same_spelling(original: bytes, before: bytes) -> bool:
    """Whether lxml spells everything inside the root as the original does, as it does for most files."""
    return original[root_tag(original).end() :].rstrip() == before[root_tag(before).end() :]


def splice_root(original: bytes, before: bytes, after: bytes) -> bytes:
    """For an original in lxml's spelling: only the declaration and the root's tag need to be put back."""
    theirs, old, new = root_tag(original), root_tag(before), root_tag(after)
    tag = theirs[0] if old[0] == new[0] else new[0]
    return original[: theirs.start()] + tag + after[new.end() :] + original[len(original.rstrip()) :]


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
