"""Every place where a query stands on a file's pages, line by line, for the operations that mark it."""

from collections.abc import Iterable
from typing import NamedTuple

from docrelay_pdf.engines.page import open_page
from docrelay_pdf.geometry import Edges, around
from docrelay_pdf.page.index import IndexedPage, index_pages, index_visible
from docrelay_pdf.page.kind import UNREAD_KINDS
from docrelay_pdf.page.warnings import summary, unreadable_for_search
from docrelay_pdf.search import matching
from docrelay_pdf.search.placing import MatchEdges
from docrelay_runtime.cache import Source
from docrelay_runtime.search.finding import Query
from docrelay_runtime.warning_codes import WarningCode
from docrelay_runtime.warnings import Warnings

# In heights of a letter.
MOST_BASELINE_SHIFT, WIDEST_GAP = 0.5, 3
MOST_MATCHES_ON_A_PAGE = 1_000_000


class Occurrence(NamedTuple):
    page: int
    lines: list[Edges]


def visible_occurrences(source: Source, query: Query, pages: Iterable[int], warnings: Warnings) -> list[Occurrence]:
    """The hits that pdf_search gives, with its warnings."""
    matching.checked(query)
    found = []
    unsearched = []
    with_hidden_text = []
    with_a_garbled_font = []
    mostly_pictures = []
    for number in pages:
        (page,) = index_pages(source, number, number)
        if _matches(query, page):
            page = index_visible(source, number)
            found += occurrences_on(source, query, page)
        if page.kind in UNREAD_KINDS:
            unsearched.append(number)
        if page.hidden:
            with_hidden_text.append(number)
        if page.garbled:
            with_a_garbled_font.append(number)
        if page.mostly_picture:
            mostly_pictures.append(number)
    if with_a_garbled_font:
        warnings.extend([summary(WarningCode.CHARACTERS_UNDECODED, with_a_garbled_font)])
    if unsearched:
        warnings.extend([unreadable_for_search(unsearched)])
    if mostly_pictures:
        warnings.extend([summary(WarningCode.PAGE_MOSTLY_PICTURE, mostly_pictures)])
    if with_hidden_text:
        warnings.extend([summary(WarningCode.HIDDEN_TEXT, with_hidden_text)])
    return found


def occurrences_on(source: Source, query: Query, indexed: IndexedPage) -> list[Occurrence]:
    if not (found := _matches(query, indexed)):
        return []
    with open_page(source, indexed.number) as page:
        edges = MatchEdges(page, indexed)
        return [Occurrence(indexed.number, lines_of(edges.of(match))) for match in found]


def _matches(query: Query, page: IndexedPage) -> list[matching.Match]:
    return matching.matches(query, matching.candidates(query, [page]), 0, MOST_MATCHES_ON_A_PAGE).found


def lines_of(letters: list[Edges]) -> list[Edges]:
    """One box for each line that the letters run over."""
    lines: list[Edges] = []
    for letter in letters:
        if lines and (_continues(lines[-1], letter) or _continues(_turned(lines[-1]), _turned(letter))):
            lines[-1] = around(lines[-1], letter)
        else:
            lines.append(letter)
    return lines


def _continues(line: Edges, letter: Edges) -> bool:
    left, bottom, right, top = letter
    height = top - bottom
    shift = max(abs(line[1] - bottom), abs(line[3] - top))
    gap = max(left - line[2], line[0] - right)
    return shift <= MOST_BASELINE_SHIFT * height and gap <= WIDEST_GAP * height


def _turned(edges: Edges) -> Edges:
    """So that a line that runs up or down the page can be followed too."""
    left, bottom, right, top = edges
    return bottom, left, top, right
