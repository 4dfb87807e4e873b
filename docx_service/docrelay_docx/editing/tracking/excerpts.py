"""Cuts the long stretches that a batch leaves alone out of the body, so that a redline is proved on the rest.

Where to cut is only a guess. A stretch is left out once it is seen to be the same, byte for byte, before and after.
"""

import re
import secrets
from bisect import bisect_right
from collections.abc import Iterable
from itertools import islice, pairwise
from typing import NamedTuple

from lxml import etree

from docrelay_docx.package.xml_part import spelled
from docrelay_docx.wordml.document import NOTE_OF_REFERENCE, Document, Paragraph
from docrelay_docx.wordml.elements import Element, W, parent_of
from docrelay_docx.wordml.review.revisions import RANGE_ENDS

# A change reaches its neighbours, as when a paragraph's mark goes. A text box's host is one more.
CONTEXT_PARAGRAPHS = 3
FEWEST_PARAGRAPHS_CUT = 8
# A search for all of a long stretch would take longer than the rest of the proof.
PROBE_BYTES = 20_000
NOTE_REFERENCE = re.compile(rb"<(?:[\w.-]+:)?(?:foot|end)noteReference\s[^>]*/>")
# It keeps the text on its two sides apart, and cites the stretch's notes, which a proof would otherwise pass by.
STAND_IN = f'<p xmlns="{W.URI}"><r><t>\ufffc</t>%b</r></p>'.encode()


class Gap(NamedTuple):
    """From one paragraph of the body up to, but without, another."""

    start: Paragraph
    end: Paragraph
    left_out: int  # how many paragraphs shorter the excerpt is by its end


class Excerpts(NamedTuple):
    """The main part's XML."""

    original: bytes
    redlined: bytes
    whole_redlined: bytes


def gaps_between(document: Document, touched: Iterable[int]) -> list[Gap]:
    """Call it before the batch is applied. `touched` has the indices of the paragraphs that the batch concerns."""
    if next(document.main.root.iter(*RANGE_ENDS), None) is not None:
        return []  # a pending move is resolved as one, however far apart its halves lie
    count = len(document.paragraphs)
    gaps, left_out = [], 0
    for low, high in pairwise(sorted({0, count + 1, *(index for index in touched if 0 < index <= count)})):
        start = _after_context(document, range(low + 1, high), CONTEXT_PARAGRAPHS)
        end = _after_context(document, range(high - 1, low, -1), CONTEXT_PARAGRAPHS - 1)
        if start and end and end.index - start.index >= FEWEST_PARAGRAPHS_CUT:
            left_out += end.index - start.index - 1
            gaps.append(Gap(start, end, left_out))
    return gaps


def _after_context(document: Document, indices: range, context: int) -> Paragraph | None:
    """The body can be cut before a paragraph that is in no table, control or field."""
    body = document.body
    paragraphs = map(document.paragraph, indices)
    free = (item for item in paragraphs if item.element.getparent() is body and not item.open_fields)
    return next(islice(free, context, None), None)


def index_without(gaps: list[Gap], index: int) -> int:
    """A paragraph's index in the original's excerpt."""
    passed = bisect_right(gaps, index, key=lambda gap: gap.end.index)
    return index - (gaps[passed - 1].left_out if passed else 0)


def cut(document: Document, gaps: list[Gap]) -> Excerpts | None:
    """Call it once the batch is applied to the file as it was opened. None if a gap is not as it was."""
    edges = [paragraph.element for gap in gaps for paragraph in (gap.start, gap.end)]
    if {edge.getparent() for edge in edges} != {document.body}:
        return None
    pieces = _spelled_in_pieces(document.main.root, edges)
    before, position = document.main.as_opened, 0
    original: list[bytes] = []
    redlined: list[bytes] = []
    cites_notes = next(document.main.root.iter(*NOTE_OF_REFERENCE), None) is not None
    for kept, gap in zip(pieces[::2], pieces[1::2], strict=False):
        start = before.find(gap[:PROBE_BYTES], position)
        if start < 0 or not before.startswith(gap, start):
            return None
        stand_in = STAND_IN % b"".join(NOTE_REFERENCE.findall(gap) if cites_notes else ())
        original += (before[position:start], stand_in)
        redlined += (kept, stand_in)
        position = start + len(gap)
    return Excerpts(b"".join([*original, before[position:]]), b"".join([*redlined, pieces[-1]]), b"".join(pieces))


def _spelled_in_pieces(root: Element, edges: list[Element]) -> list[bytes]:
    """The XML, cut before each of these."""
    token = secrets.token_hex(8)
    dividers = [etree.Comment(token) for _ in edges]
    for edge, divider in zip(edges, dividers, strict=True):
        edge.addprevious(divider)
    pieces = spelled(root).split(f"<!--{token}-->".encode())
    for divider in dividers:
        parent_of(divider).remove(divider)
    return pieces
