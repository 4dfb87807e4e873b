"""Finds footnotes: small print at the foot of a column."""

import re
from collections.abc import Iterable
from itertools import pairwise

from docrelay_pdf.engines.model import Rule
from docrelay_pdf.geometry import x_overlap
from docrelay_pdf.layout.model import SMALLER_TYPE, Block, Paragraph
from docrelay_pdf.page.model import Sheet
from docrelay_pdf.page.scripts import CAPTION

NOTE_MARK = re.compile(r"[¹²³⁰-⁹*∗†‡]|\d{1,3}\.? ?[A-Z]")
MOST_BLOCKS = 300  # a page with more is a map or a drawing
LEAST_TEXT_LINES = 3
LEAST_NOTE_WORDS = 3
HIGHEST_NOTE = 0.4  # as a share of the page's height, from the top

# From the separator to the first note, in the text's font size.
WIDEST_GAP_UNDER_SEPARATOR = 2
WIDEST_SEPARATOR_INDENT = 3


def footnotes(blocks: list[Block], sheet: Sheet) -> set[Block]:
    """`blocks` are in reading order."""
    if len(blocks) > MOST_BLOCKS:
        return set()
    paragraphs = [block for block in blocks if isinstance(block, Paragraph)]
    text_size = max((each.style.size for each in paragraphs if len(each.lines) >= LEAST_TEXT_LINES), default=0)
    small_print = [paragraph for paragraph in paragraphs if _is_small_print(paragraph, text_size)]
    text = set(blocks).difference(small_print)

    notes: set[Block] = set()
    for paragraph in small_print:
        if not _is_low_on_the_page(paragraph, sheet) or _has_text_under_it(paragraph, text):
            continue
        if _is_under_a_note(paragraph, notes) or _opens_the_notes(paragraph, sheet, text_size):
            notes.add(paragraph)
    carried_over = [block for block, note in pairwise(blocks) if note in notes and _is_carried_over(block, note)]
    return notes.union(carried_over)


def _is_small_print(paragraph: Paragraph, text_size: float) -> bool:
    return paragraph.style.size <= SMALLER_TYPE * text_size


def _is_low_on_the_page(paragraph: Paragraph, sheet: Sheet) -> bool:
    return paragraph.top >= HIGHEST_NOTE * sheet.frame.height


def _has_text_under_it(paragraph: Paragraph, text: Iterable[Block]) -> bool:
    """Small print in the middle of a column is a quotation, or a note to a table."""
    return any(block.top > paragraph.top and x_overlap(block, paragraph) > 0 for block in text)


def _is_under_a_note(paragraph: Paragraph, notes: Iterable[Block]) -> bool:
    """A note's later paragraphs have no mark."""
    return any(note.top < paragraph.top and x_overlap(note, paragraph) > 0 for note in notes)


def _opens_the_notes(paragraph: Paragraph, sheet: Sheet, text_size: float) -> bool:
    """A caption under a figure's frame looks much the same."""
    if len(paragraph.words) < LEAST_NOTE_WORDS or CAPTION.match(paragraph.text):
        return False
    if _opens_with_a_mark(paragraph):
        return True
    return any(_is_separator(rule, paragraph, text_size) for rule in sheet.drawings.horizontal)


def _opens_with_a_mark(paragraph: Paragraph) -> bool:
    return bool(NOTE_MARK.match(paragraph.text))


def _is_separator(rule: Rule, paragraph: Paragraph, text_size: float) -> bool:
    """The short rule that parts the notes from the text."""
    if not 0 < paragraph.top - rule.at < WIDEST_GAP_UNDER_SEPARATOR * text_size:
        return False
    return rule.drawn and abs(rule.start - paragraph.x0) < WIDEST_SEPARATOR_INDENT * text_size


def _is_carried_over(block: Block, note: Block) -> bool:
    """The end of a note that began on the page before has no mark, and is known by the note under it."""
    if not isinstance(block, Paragraph) or not isinstance(note, Paragraph):
        return False
    return block.style.size == note.style.size and 0 <= note.top - block.bottom < block.style.size
