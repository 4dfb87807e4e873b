"""Gives headings their levels from one survey of the document, so that no level depends on which pages are read."""

from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from contextlib import suppress
from statistics import mode
from typing import NamedTuple

from docrelay.errors import DocrelayError
from docrelay.v1.pdf_pb2 import PAGE_KIND_SCAN, OutlineEntry
from docrelay_pdf.layout.headings import Bookmark, body_style, comparable, headings, stated_level
from docrelay_pdf.layout.model import Paragraph, Style, main_style
from docrelay_pdf.layout.page import PageLayout, lay_out
from docrelay_pdf.layout.scripts import SECTION_NUMBER
from docrelay_pdf.opening import open_pdf
from docrelay_pdf.outline import outline
from docrelay_runtime.cache import Source

FIRST_PAGES, SPREAD_PAGES = 3, 7
DEEPEST, FEW_STYLES = 6, 4
HEADER_POINTS = 70
# The survey stops after this many words and rules, so that it is short even for drawings. A scan counts as heavy.
MOST_WORK, WORK_OF_A_SCAN = 15_000, 4000
# Its size, how shallow its number is, and whether it is bold, in capitals and upright. Greater is higher.
Rank = tuple[int, int, bool, bool, bool]


class Survey(NamedTuple):
    body: Style | None
    levels: tuple[tuple[Rank, int], ...]  # from the highest heading down
    running: frozenset[str]  # what heads or foots most pages, however large it is set


class _Sample(NamedTuple):
    heading: Paragraph
    stated_level: int
    on_the_cover: bool = False


def bookmarks_on(entries: Sequence[OutlineEntry], page: int) -> tuple[Bookmark, ...]:
    return tuple((comparable(entry.title), entry.depth) for entry in entries if entry.page == page)


def survey(source: Source) -> Survey:
    count, entries = len(open_pdf(source)), outline(source).entries
    spread = (1 + count * step // (SPREAD_PAGES + 1) for step in range(1, SPREAD_PAGES + 1))
    one_of_each_depth = {
        entry.depth: entry.page for entry in reversed(entries) if entry.page and entry.depth <= DEEPEST
    }
    pages, work = [], 0
    for number in sorted({*range(1, min(FIRST_PAGES, count) + 1), *spread, *one_of_each_depth.values()}):
        with suppress(DocrelayError):  # reading that page reports it
            pages.append((layout := lay_out(source, number), bookmarks_on(entries, number)))
            drawn = layout.arrangements[0].sheet.drawings
            work += (
                len(layout.words)
                + len(drawn.horizontal)
                + len(drawn.curves)
                + WORK_OF_A_SCAN * (layout.kind == PAGE_KIND_SCAN)
            )
        if work > MOST_WORK:
            break
    return _survey_of(pages)


def mark_headings(layout: PageLayout, bookmarks: Sequence[Bookmark], known: Survey | None) -> None:
    """Without a survey, the page stands for its document."""
    found = _headings(layout, bookmarks, known.body, known.running) if known else _headings(layout, bookmarks)
    known = known or Survey(
        None, _levels([_Sample(heading, stated_level(heading, bookmarks)) for heading in found]), frozenset()
    )
    for heading in found:
        heading.level = stated_level(heading, bookmarks) or _level(_rank(heading), known)


def _headings(
    layout: PageLayout, bookmarks: Sequence[Bookmark], usual: Style | None = None, running: Collection[str] = ()
) -> list[Paragraph]:
    if not (words := layout.words):
        return []
    own = body_style(layout.paragraphs)
    # A page of notes or tables is judged by the document's text; a page set in larger type, by its own.
    body = max((style for style in (own, usual) if style), key=lambda style: style.size, default=None)
    found = (
        heading
        for part in layout.arrangements
        for heading in headings(part.blocks, body or main_style(words), bookmarks)
    )
    return [heading for heading in found if _placed_text(heading) not in running or stated_level(heading, bookmarks)]


def _placed_text(paragraph: Paragraph) -> str:
    return f"{round(paragraph.top / 10)} {paragraph.text}"


def _survey_of(pages: Sequence[tuple[PageLayout, Sequence[Bookmark]]]) -> Survey:
    body = body_style([paragraph for layout, _ in pages for paragraph in layout.paragraphs])
    repeats = Counter(
        _placed_text(paragraph)
        for layout, _ in pages
        for paragraph in layout.paragraphs[:2]
        if paragraph.top < HEADER_POINTS
    )
    running = frozenset(text for text, count in repeats.items() if count >= max(2, len(pages) / 3))
    found = [
        _Sample(heading, stated_level(heading, bookmarks), on_the_cover=not index and len(pages) > 2)
        for index, (layout, bookmarks) in enumerate(pages)
        for heading in _headings(layout, bookmarks, body, running)
    ]
    return Survey(body, _levels(found), running)


def _levels(samples: Sequence[_Sample]) -> tuple[tuple[Rank, int], ...]:
    """A cover's many sizes, and a style used once in a long document, push no other heading down."""
    stated: dict[Rank, list[int]] = defaultdict(list)
    for sample in samples:
        stated[_rank(sample.heading)] += [sample.stated_level] * bool(sample.stated_level)
    uses = Counter(_rank(sample.heading) for sample in samples if not sample.on_the_cover)
    levels: list[tuple[Rank, int]] = []
    above = 0
    for rank in sorted(stated, reverse=True):
        lower = [mode(stated[other]) for other in stated if other <= rank and stated[other]]
        level = mode(stated[rank]) if stated[rank] else min(above + 1, DEEPEST, *lower)
        if not levels or stated[rank] or uses[rank] > (len(stated) > FEW_STYLES):
            above = level
        levels.append((rank, level))
    return tuple(levels)


def _rank(heading: Paragraph) -> Rank:
    number = SECTION_NUMBER.match(heading.text)
    depth = number[0].rstrip(".").count(".") if number else 0
    return (
        round(heading.style.size),
        -depth,
        heading.style.bold,
        heading.text.isupper() and len(heading.text) > 6,
        not heading.style.italic,
    )


def _level(rank: Rank, known: Survey) -> int:
    for other, level in reversed(known.levels):
        if other >= rank:
            return level if other == rank else min(level + 1, DEEPEST)
    return 1
