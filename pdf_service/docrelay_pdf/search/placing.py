"""Says where matches are: their region on the page, and the section that they fall in."""

import re
from collections.abc import Sequence
from contextlib import closing
from typing import NamedTuple

from docrelay.v1 import pdf_search_pb2 as pb
from docrelay.v1.document_pb2 import Region
from docrelay_pdf.characters import View, char_box, characters
from docrelay_pdf.geometry import union
from docrelay_pdf.labels import page_label
from docrelay_pdf.layout.levels import mark_headings
from docrelay_pdf.layout.model import Paragraph
from docrelay_pdf.layout.page import lay_out
from docrelay_pdf.opening import open_page
from docrelay_pdf.outline import Destination
from docrelay_pdf.page_index import IndexedPage
from docrelay_pdf.search.folding import folded, sources
from docrelay_pdf.search.matching import PAGE_TEXT, Match, notes
from docrelay_runtime.cache import Source

PADDING_POINTS = 2


class PageMatches(NamedTuple):
    page: IndexedPage
    matches: list[Match]
    bookmarks: list[Destination]  # the last one before the page, and those on it


def place(source: Source, pages: Sequence[PageMatches]) -> list[pb.PdfHit]:
    return [hit for page in pages for hit in _hits(source, *page)]


def _hits(source: Source, indexed: IndexedPage, matches: list[Match], bookmarks: list[Destination]) -> list[pb.PdfHit]:
    hits, label = [], page_label(source, indexed.number)
    with open_page(source, indexed.number) as page, closing(page.get_textpage()) as text_page:
        view, text = View(page), characters(text_page).text
        origins = sources(text, indexed.text)

        def start_of(bookmark: Destination) -> int | None:
            """Where its title is printed. A running header may repeat it, so the place nearest its target wins."""
            title = re.escape(folded(bookmark.title))
            places = [found.start() for found in re.finditer(title, indexed.text, re.IGNORECASE) if found[0]]
            if places and (height := bookmark.height) is not None:
                return min(places, key=lambda at: abs(char_box(text_page.raw, origins[at])[3] - height))
            return places[0] if places else None

        starts = [start_of(bookmark) if bookmark.page == indexed.number else 0 for bookmark in bookmarks]
        for match in matches:
            if match.note == PAGE_TEXT:
                indices = (origins[at] for at in range(match.start, match.end) if indexed.text[at] != " ")
                boxes = [char_box(text_page.raw, index) for index in indices]
            else:
                boxes = [notes(indexed)[match.note][1]]
            x0, top, x1, bottom = union(view.box(*box) for box in boxes)
            region = view.frame.region(
                x0 - PADDING_POINTS, top - PADDING_POINTS, x1 + PADDING_POINTS, bottom + PADDING_POINTS
            )
            passed = (
                bookmark.title
                for bookmark, start in zip(reversed(bookmarks), reversed(starts), strict=True)
                if (
                    start <= match.start
                    if start is not None and match.note == PAGE_TEXT
                    else bookmark.page < indexed.number or bookmark.height is None or bookmark.height >= boxes[0][1]
                )
            )
            hits.append(
                pb.PdfHit(
                    page=indexed.number, label=label, section=next(passed, None), snippet=match.snippet, region=region
                )
            )
    return hits


def headed_blocks(source: Source, number: int) -> list[tuple[Region, str]]:
    """For a file with no bookmarks: each block's region, and the last heading on the page up to it."""
    layout, heading, found = lay_out(source, number), "", []
    mark_headings(layout, (), None)
    for part in layout.arrangements:
        for block in part.blocks:
            heading = block.text if isinstance(block, Paragraph) and block.level else heading
            found.append((part.sheet.region(block), heading))
    return found
