"""Says where matches are: their region on the page, and the section that they fall in."""

import re
from collections.abc import Iterable, Sequence
from itertools import groupby
from typing import NamedTuple

from docrelay.v1 import pdf_search_pb2 as pb
from docrelay.v1.document_pb2 import Region
from docrelay_pdf.engines.document import page_label
from docrelay_pdf.engines.outline import Destination
from docrelay_pdf.engines.page import PdfPage, open_page
from docrelay_pdf.geometry import Edges, union
from docrelay_pdf.layout.levels import mark_headings
from docrelay_pdf.layout.model import Paragraph
from docrelay_pdf.layout.page import lay_out
from docrelay_pdf.page.folding import folded, sources
from docrelay_pdf.page.index import IndexedPage
from docrelay_pdf.page.joining import STRIKE
from docrelay_pdf.page.reader import OcrPage
from docrelay_pdf.page.showing.strikes import struck_positions
from docrelay_pdf.page.showing.visibility import may_hide_text
from docrelay_pdf.search.matching import CONTEXT_CHARS, PAGE_TEXT, Match, notes
from docrelay_runtime.cache import Source
from docrelay_runtime.search.snippets import snippet

PADDING_POINTS = 2


class PageMatches(NamedTuple):
    page: IndexedPage
    matches: list[Match]
    bookmarks: list[Destination]  # the last one before the page, and those on it


class PageHits(NamedTuple):
    hits: dict[Match, pb.PdfHit]
    may_hide_text: bool  # cheap to learn while the page is open


def place(source: Source, pages: Sequence[PageMatches]) -> dict[int, PageHits]:
    placed = {}
    for indexed, matches, bookmarks in pages:
        with open_page(source, indexed.number) as page:
            locator = _Locator(page, indexed, bookmarks, page_label(source, indexed.number))
            placed[indexed.number] = PageHits({match: locator.hit(match) for match in matches}, may_hide_text(page))
    return placed


class MatchEdges:
    """Where the letters of a page's searchable text are printed."""

    def __init__(self, page: PdfPage, indexed: IndexedPage) -> None:
        self._page = page
        self._indexed = indexed
        self.characters = page.characters()
        self.positions = sources(indexed.unfolded(self.characters.text), indexed.text)
        self._recognised = [edges for word, edges in indexed.recognised or () for _ in word]

    def of(self, match: Match) -> list[Edges]:
        if match.note != PAGE_TEXT:
            return [notes(self._indexed)[match.note][1]]
        return self.at(offset for offset in range(match.start, match.end) if self._indexed.text[offset] != " ")

    def at(self, offsets: Iterable[int]) -> list[Edges]:
        positions, count = [self.positions[offset] for offset in offsets], len(self.characters.text)
        typed = self._page.character_edges(self.characters, (at for at in positions if at < count))
        return typed + [self._recognised[at - count] for at in positions if at >= count]


class _Locator:
    def __init__(self, page: PdfPage, indexed: IndexedPage, bookmarks: list[Destination], label: str | None) -> None:
        self._indexed = indexed
        self._label = label
        self._view = page.view()
        self._edges = MatchEdges(page, indexed)
        self._struck = struck_positions(page, self._edges.characters)
        self._sections = [(bookmark, self._start_of(bookmark)) for bookmark in bookmarks]

    def hit(self, match: Match) -> pb.PdfHit:
        edges = self._edges.of(match)
        x0, top, x1, bottom = union(self._view.box(*each) for each in edges)
        pad = PADDING_POINTS
        return pb.PdfHit(
            page=self._indexed.number,
            label=self._label,
            section=self._section(match, edges[0][1]),
            snippet=self._snippet(match),
            region=self._view.frame.region(x0 - pad, top - pad, x1 + pad, bottom + pad),
        )

    def _snippet(self, match: Match) -> str:
        if not self._struck or match.note != PAGE_TEXT:
            return match.snippet
        text, positions = self._indexed.text, self._edges.positions
        letters = list(text)
        for word in re.finditer(r"\S+", text):
            for is_struck, group in groupby(range(*word.span()), lambda offset: positions[offset] in self._struck):
                if is_struck:
                    offsets = list(group)
                    letters[offsets[0]] = STRIKE + letters[offsets[0]]
                    letters[offsets[-1]] += STRIKE
        start, end = (len("".join(letters[:offset])) for offset in (match.start, match.end))
        return snippet("".join(letters), start, end, CONTEXT_CHARS).replace(f"{STRIKE} {STRIKE}", " ")

    def _start_of(self, bookmark: Destination) -> int | None:
        """Where its title is printed. A running header may repeat it, so the place nearest its target wins."""
        if bookmark.page != self._indexed.number:
            return 0
        title = re.escape(folded(bookmark.title))
        starts = [found.start() for found in re.finditer(title, self._indexed.text, re.IGNORECASE) if found[0]]
        if not starts:
            return None
        if bookmark.height is None:
            return starts[0]
        edges = self._edges.at(starts)
        distances = [abs(top - bookmark.height) for *_, top in edges]
        return starts[distances.index(min(distances))]

    def _section(self, match: Match, height: float) -> str | None:
        for bookmark, start in reversed(self._sections):
            if start is not None and match.note == PAGE_TEXT:
                has_begun = start <= match.start
            else:
                has_begun = bookmark.page < match.page or bookmark.height is None or bookmark.height >= height
            if has_begun:
                return bookmark.title
        return None


def headed_blocks(source: Source, number: int, ocr_page: OcrPage | None) -> list[tuple[Region, str]]:
    """For a file with no bookmarks: each block's region, and the last heading on the page up to it."""
    layout = lay_out(source, number, ocr_page)
    mark_headings(layout, (), None)
    heading = ""
    found = []
    for part in layout.arrangements:
        for block in part.blocks:
            if isinstance(block, Paragraph) and block.level:
                heading = block.text
            found.append((part.sheet.region(block), heading))
    return found
