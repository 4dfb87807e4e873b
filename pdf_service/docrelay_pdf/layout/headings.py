"""Tells a page's headings from its body text: by the file's bookmarks and tags, by their looks, and by their style."""

import re
from collections.abc import Sequence
from itertools import pairwise

from docrelay_pdf.engines.model import Style
from docrelay_pdf.layout.heading_looks import BLOCKS_AHEAD, Candidate, looks_like_heading
from docrelay_pdf.layout.heading_text import MOST_HEADING_LINES, MOST_HEADING_WORDS, could_be_heading
from docrelay_pdf.layout.model import LARGER_TYPE, LEAST_PROSE_WORDS, Block, Paragraph, length_in_words
from docrelay_pdf.layout.paragraphs import SENTENCE_END
from docrelay_pdf.page.model import Word, main_style
from docrelay_pdf.page.scripts import CAPTION, comparable
from docrelay_pdf.tables.model import Table

DEEPEST_LEVEL = 6
MOST_STATED_HEADING_LETTERS = 300
MOST_PROSE_PER_BODY_WORD = 6  # how far footnotes and quotations may outweigh the body
LARGEST_BODY_POINTS = 14

ABSTRACT = re.compile(r"abstract|résumé|resumen|zusammenfassung", re.I)
CHAPTER_NUMBER = re.compile(r"\d{1,2}|[IVX]{1,5}")

Bookmark = tuple[str, int]  # its comparable title, and its depth


def body_style(paragraphs: Sequence[Paragraph]) -> Style | None:
    """That of the running text, or None if there is none."""
    prose = [paragraph for paragraph in paragraphs if _is_prose(paragraph)]
    words = _words_of(prose)
    if _may_be_only_a_title(prose, words):
        return None
    commonest = main_style(words)
    larger = _words_of([paragraph for paragraph in prose if _is_text_in_larger_type(paragraph, commonest)])
    if _is_enough_for_a_body(larger, words):
        return main_style(larger)
    return commonest


def _words_of(paragraphs: Sequence[Paragraph]) -> list[Word]:
    return [word for paragraph in paragraphs for word in paragraph.words]


def _is_prose(paragraph: Paragraph) -> bool:
    return length_in_words(paragraph) >= LEAST_PROSE_WORDS and not paragraph.in_margin and not paragraph.in_figure


def _may_be_only_a_title(prose: list[Paragraph], words: list[Word]) -> bool:
    """A cover's long title is not its body text."""
    return len(words) <= MOST_HEADING_WORDS and not any(SENTENCE_END.search(paragraph.text) for paragraph in prose)


def _is_text_in_larger_type(paragraph: Paragraph, commonest: Style) -> bool:
    """Footnotes may outweigh the text that they belong to."""
    return len(paragraph.lines) > MOST_HEADING_LINES and paragraph.style.size > LARGER_TYPE * commonest.size


def _is_enough_for_a_body(larger: list[Word], words: list[Word]) -> bool:
    """Less is an introduction, set large."""
    return MOST_PROSE_PER_BODY_WORD * len(larger) > len(words)


def stated_level(paragraph: Paragraph, bookmarks: Sequence[Bookmark]) -> int:
    """The level that the file's bookmarks or tags give it, or 0."""
    if not bookmarks and not paragraph.words[0].tagged_level:
        return 0
    if not _may_be_stated(paragraph) or not (title := comparable(paragraph.text)):
        return 0
    for name, depth in bookmarks:
        if name == title:
            return min(depth, DEEPEST_LEVEL)
    if _is_too_long_for_its_tag(paragraph):
        return 0
    return min(word.tagged_level for word in paragraph.words)


def _may_be_stated(paragraph: Paragraph) -> bool:
    """Captions have bookmarks and heading tags too."""
    return len(paragraph.text) <= MOST_STATED_HEADING_LETTERS and not CAPTION.match(paragraph.text)


def _is_too_long_for_its_tag(paragraph: Paragraph) -> bool:
    """Writers give whole paragraphs a heading's style, for its looks."""
    return len(paragraph.lines) > MOST_HEADING_LINES


def headings_of(blocks: Sequence[Block], body: Style, bookmarks: Sequence[Bookmark]) -> list[Paragraph]:
    flow = [block for block in blocks if isinstance(block, Table) or not block.in_margin]
    found = []
    for index, block in enumerate(flow):
        if isinstance(block, Table):
            continue
        if stated_level(block, bookmarks):
            found.append(block)
        elif could_be_heading(block):
            before = flow[index - 1] if index else None
            after = flow[index + 1 : index + 1 + BLOCKS_AHEAD]
            if looks_like_heading(Candidate(block, before, after, body)):
                found.append(block)
    found = _without_byline(_with_others_in_their_style(found, flow, body), flow)
    return _with_chapter_number(found, flow)


def _without_byline(found: list[Paragraph], flow: list[Block]) -> list[Paragraph]:
    """Between a paper's title and its abstract stand its authors and their addresses."""
    abstract = next((heading for heading in found if ABSTRACT.fullmatch(heading.text)), None)
    front = [heading for heading in found if abstract and flow.index(heading) < flow.index(abstract)]
    title_size = max((heading.style.size for heading in front), default=0)
    if not abstract or title_size <= abstract.style.size:
        return found
    byline = [heading for heading in front if heading.style.size < title_size and "," in heading.text]
    return [heading for heading in found if heading not in byline]


def _with_chapter_number(found: list[Paragraph], flow: list[Block]) -> list[Paragraph]:
    """A number that opens the page over a title, and is as large, is part of the heading."""
    if not found or len(flow) < 2 or found[0] is not flow[1] or not isinstance(number := flow[0], Paragraph):
        return found
    is_as_large = number.style.size >= found[0].style.size > LARGEST_BODY_POINTS
    return [number, *found] if is_as_large and CHAPTER_NUMBER.fullmatch(number.text) else found


def _with_others_in_their_style(found: list[Paragraph], flow: list[Block], body: Style) -> list[Paragraph]:
    """A heading that is cramped by its neighbours is still known by its style."""
    styles = {heading.style for heading in found} - {body}
    known = set(found)
    others = []
    for block, following in pairwise(flow):
        if isinstance(block, Table) or block.style not in styles or block in known:
            continue
        if _is_plain_title(block) and _is_body_text(following, body):
            others.append(block)
    return found + others


def _is_plain_title(paragraph: Paragraph) -> bool:
    """One line in one style, with a capital and no closing punctuation."""
    if len(paragraph.lines) > 1 or any(word.style != paragraph.style for word in paragraph.words):
        return False
    return paragraph.text[0].isupper() and paragraph.text[-1].isalnum() and could_be_heading(paragraph)


def _is_body_text(block: Block, body: Style) -> bool:
    return isinstance(block, Paragraph) and block.style == body and len(block.lines) > 1
