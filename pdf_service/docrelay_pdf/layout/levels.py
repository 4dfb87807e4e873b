"""Gives headings their levels from one survey of the document, so that no level depends on which pages are read."""

from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from contextlib import suppress
from statistics import mode
from typing import NamedTuple

from docrelay.errors import DocrelayError
from docrelay.v1.pdf_pb2 import PAGE_KIND_SCAN, OutlineEntry
from docrelay_pdf.engines.document import page_count
from docrelay_pdf.engines.model import Style
from docrelay_pdf.engines.outline import outline
from docrelay_pdf.layout.headings import (
    DEEPEST_LEVEL,
    LARGEST_BODY_POINTS,
    Bookmark,
    body_style,
    headings_of,
    stated_level,
)
from docrelay_pdf.layout.model import Paragraph
from docrelay_pdf.layout.page import PageLayout, lay_out
from docrelay_pdf.page.model import main_style
from docrelay_pdf.page.scripts import SECTION_NUMBER, comparable
from docrelay_runtime.cache import Source

# The survey reads the first pages, and some spread over the rest.
FIRST_PAGES = 3
SPREAD_PAGES = 7
# It stops after this many words and rules, so that it is short even for drawings. A scan counts as heavy.
MOST_WORK = 15_000
WORK_OF_A_SCAN = 4000

# A running header is among a page's first paragraphs, at about one height on many pages.
HEADER_PARAGRAPHS = 2
HEADER_DEPTH_POINTS = 70
HEADER_STEP_POINTS = 10
LEAST_HEADER_REPEATS = 2
MOST_PAGES_PER_HEADER = 3

LARGEST_BODY_SHARE = 0.02  # of a slide's width
LEAST_PAGES_WITH_A_COVER = 3
FEW_RANKS = 4
LEAST_LETTERS_TO_RANK_AS_CAPITALS = 7


class Rank(NamedTuple):
    """How prominent a heading is. Greater is higher, and an earlier field counts for more."""

    size: int
    shallowness: int  # of its number: 0 for "2", -1 for "2.1"
    bold: bool
    capitals: bool
    upright: bool


Levels = tuple[tuple[Rank, int], ...]  # from the highest heading down


class Survey(NamedTuple):
    body: Style | None
    levels: Levels
    running_headers: frozenset[str]  # what heads many pages, however large it is set


class _Sample(NamedTuple):
    rank: Rank
    stated_level: int
    on_the_cover: bool = False


def bookmarks_on(entries: Sequence[OutlineEntry], page: int) -> tuple[Bookmark, ...]:
    return tuple((comparable(entry.title), entry.depth) for entry in entries if entry.page == page)


def survey(source: Source) -> Survey:
    entries = outline(source).entries
    pages = []
    work = 0
    for number in _pages_to_survey(page_count(source), entries):
        with suppress(DocrelayError):  # reading that page reports it
            layout = lay_out(source, number)
            pages.append((layout, bookmarks_on(entries, number)))
            work += _work_of(layout)
        if work > MOST_WORK:
            break
    return _survey_of(pages)


def _pages_to_survey(count: int, entries: Sequence[OutlineEntry]) -> list[int]:
    first = range(1, min(FIRST_PAGES, count) + 1)
    spread = [1 + count * step // (SPREAD_PAGES + 1) for step in range(1, SPREAD_PAGES + 1)]
    first_of_each_depth: dict[int, int] = {}
    for entry in entries:
        if entry.page and entry.depth <= DEEPEST_LEVEL:
            first_of_each_depth.setdefault(entry.depth, entry.page)
    return sorted({*first, *spread, *first_of_each_depth.values()})


def _work_of(layout: PageLayout) -> int:
    drawings = layout.arrangements[0].sheet.drawings
    work = len(layout.words) + len(drawings.horizontal) + len(drawings.curves)
    if layout.kind == PAGE_KIND_SCAN:
        work += WORK_OF_A_SCAN
    return work


def _survey_of(pages: Sequence[tuple[PageLayout, Sequence[Bookmark]]]) -> Survey:
    layouts = [layout for layout, _ in pages]
    body = body_style([paragraph for layout in layouts for paragraph in layout.paragraphs])
    running_headers = _running_headers(layouts)
    samples = []
    for index, (layout, bookmarks) in enumerate(pages):
        for heading in _headings(layout, bookmarks, body, running_headers):
            samples.append(_Sample(_rank(heading), stated_level(heading, bookmarks), _is_cover(index, len(pages))))
    return Survey(body, _levels(samples), running_headers)


def _is_cover(index: int, page_count: int) -> bool:
    """A cover's many sizes must push no other heading down."""
    return index == 0 and page_count >= LEAST_PAGES_WITH_A_COVER


def _running_headers(layouts: Sequence[PageLayout]) -> frozenset[str]:
    firsts = [paragraph for layout in layouts for paragraph in layout.paragraphs[:HEADER_PARAGRAPHS]]
    repeats = Counter(_text_and_height(paragraph) for paragraph in firsts if _is_at_the_top(paragraph))
    return frozenset(text for text, count in repeats.items() if _is_on_many_pages(count, len(layouts)))


def _is_at_the_top(paragraph: Paragraph) -> bool:
    """Lower down, a heading may rightly open every page."""
    return paragraph.top < HEADER_DEPTH_POINTS


def _is_on_many_pages(repeats: int, page_count: int) -> bool:
    return repeats >= LEAST_HEADER_REPEATS and repeats * MOST_PAGES_PER_HEADER >= page_count


def _text_and_height(paragraph: Paragraph) -> str:
    return f"{round(paragraph.top / HEADER_STEP_POINTS)} {paragraph.text}"


def mark_headings(layout: PageLayout, bookmarks: Sequence[Bookmark], known: Survey | None) -> None:
    """Without a survey, the page stands for its document."""
    if known:
        found = _headings(layout, bookmarks, known.body, known.running_headers)
        levels = known.levels
    else:
        found = _headings(layout, bookmarks, None, ())
        levels = _levels([_Sample(_rank(heading), stated_level(heading, bookmarks)) for heading in found])
    for heading in found:
        heading.level = stated_level(heading, bookmarks) or _level(_rank(heading), levels)


def _headings(
    layout: PageLayout, bookmarks: Sequence[Bookmark], usual_body: Style | None, running_headers: Collection[str]
) -> list[Paragraph]:
    words = layout.words
    if not words:
        return []
    body = _larger_body(body_style(layout.paragraphs), usual_body) or _body_without_prose(layout)
    found = []
    for arrangement in layout.arrangements:
        for heading in headings_of(arrangement.blocks, body, bookmarks):
            if _text_and_height(heading) not in running_headers or stated_level(heading, bookmarks):
                found.append(heading)
    return found


def _body_without_prose(layout: PageLayout) -> Style:
    """On a cover, or a slide with only a picture, the commonest type may be the title's."""
    style, frame = main_style(layout.words), layout.arrangements[0].sheet.frame
    return style._replace(size=min(style.size, max(LARGEST_BODY_POINTS, LARGEST_BODY_SHARE * frame.width)))


def _larger_body(own: Style | None, usual: Style | None) -> Style | None:
    """A page of notes or tables is judged by the document's text; a page set in larger type, by its own."""
    if own and usual:
        return usual if usual.size > own.size else own
    return own or usual


def _levels(samples: Sequence[_Sample]) -> Levels:
    """Each rank has the level that the file states for it, or else the one under the rank above."""
    ranks = sorted({sample.rank for sample in samples}, reverse=True)
    stated = _stated_levels(samples)
    uses = Counter(sample.rank for sample in samples if not sample.on_the_cover)
    levels: list[tuple[Rank, int]] = []
    above = 0
    for rank in ranks:
        stated_below = [level for other, level in stated.items() if other < rank]
        level = stated.get(rank) or min(above + 1, DEEPEST_LEVEL, *stated_below)
        if not levels or rank in stated or _is_in_regular_use(uses[rank], len(ranks)):
            above = level
        levels.append((rank, level))
    return tuple(levels)


def _stated_levels(samples: Sequence[_Sample]) -> dict[Rank, int]:
    stated: dict[Rank, list[int]] = defaultdict(list)
    for sample in samples:
        if sample.stated_level:
            stated[sample.rank].append(sample.stated_level)
    return {rank: mode(levels) for rank, levels in stated.items()}


def _is_in_regular_use(uses: int, rank_count: int) -> bool:
    """Among many ranks, one that is used once pushes no other heading down."""
    if rank_count > FEW_RANKS:
        return uses > 1
    return uses > 0


def _rank(heading: Paragraph) -> Rank:
    number = SECTION_NUMBER.match(heading.text)
    depth = number[0].rstrip(".").count(".") if number else 0
    return Rank(
        size=round(heading.style.size),
        shallowness=-depth,
        bold=heading.style.bold,
        capitals=_ranks_as_capitals(heading.text),
        upright=not heading.style.italic,
    )


def _ranks_as_capitals(text: str) -> bool:
    """An acronym is in capitals at any level."""
    return text.isupper() and len(text) >= LEAST_LETTERS_TO_RANK_AS_CAPITALS


def _level(rank: Rank, levels: Levels) -> int:
    """A rank that the survey did not meet goes under the nearest one above it."""
    for other, level in reversed(levels):
        if other == rank:
            return level
        if other > rank:
            return min(level + 1, DEEPEST_LEVEL)
    return 1
