"""Lays one sheet out: its tables, paragraphs and figures, in reading order."""

import re
from dataclasses import dataclass
from itertools import pairwise

from docrelay_pdf.geometry import Box, holds, union, x_overlap, y_overlap
from docrelay_pdf.layout import paragraphs
from docrelay_pdf.layout.figures import figures
from docrelay_pdf.layout.model import Block, Line, Paragraph, Sheet, Table, main_style
from docrelay_pdf.layout.reading_order import Part, in_reading_order
from docrelay_pdf.layout.scripts import CAPTION
from docrelay_pdf.layout.wording import Speller
from docrelay_pdf.tables.finding import TableFinder

# The shares of a page's height, at the top and at the bottom, where running headers and footers sit.
HEADER_ZONE, FOOTER_ZONE = 0.1, 0.12
MOST_BLOCKS_IN_PROSE = 300  # a page with more is a map or a drawing
NOTE_MARK = re.compile(r"[¹²³⁰-⁹*∗†‡]|\d{1,3}\.? ?[A-Z]")


@dataclass
class Arrangement:
    sheet: Sheet
    blocks: list[Block]
    figures: list[Box]
    speller: Speller


def arrange(sheet: Sheet) -> Arrangement:
    speller = Speller(sheet)
    if not sheet.words:
        return Arrangement(sheet, [], figures(sheet, [], [], []), speller)
    finder = TableFinder(sheet, speller)
    tables = finder.find()
    lines = paragraphs.with_drawn_bullets(paragraphs.lines_of(finder.phrases), sheet.drawings.dots)
    pictures = figures(sheet, finder.charts, tables, lines)
    size = main_style(sheet.words).size
    header, footer = _margins(sheet, size, lines, [*tables])
    in_margins = {*header, *footer}
    stacks = paragraphs.stacks([line for line in lines if line not in in_margins])
    leads = paragraphs.usual_leads(stacks)
    parts = [_part([table]) for table in tables]
    for stack in stacks:
        parts += [_part([block]) for block in paragraphs.paragraphs(stack, leads, size, speller)]
    parts = _with_figures(parts, pictures, size)

    def running(margin: list[Line]) -> list[Block]:
        found = in_reading_order([_part([paragraphs.paragraph([line], speller)]) for line in margin])
        blocks = [block for part in found for block in part.blocks]
        for block in blocks:
            if isinstance(block, Paragraph):
                block.in_margin = True
        return blocks

    body = [block for part in in_reading_order(parts) for block in part.blocks]
    notes = _footnotes(body, sheet)
    body.sort(key=lambda block: block in notes)
    return Arrangement(sheet, [*running(header), *body, *running(footer)], pictures, speller)


def _footnotes(blocks: list[Block], sheet: Sheet) -> set[Block]:
    """Small print at the foot of a column. It is read last, so that it never breaks into a sentence."""
    prose = [block for block in blocks if isinstance(block, Paragraph) and len(block.lines) > 2]
    size = max((block.style.size for block in prose), default=0)
    large = [block for block in blocks if isinstance(block, Table) or block.style.size > 0.93 * size]
    notes: set[Block] = set()
    if len(blocks) > MOST_BLOCKS_IN_PROSE:
        return notes
    for block in blocks:
        if isinstance(block, Table) or block.style.size > 0.93 * size or block.top < 0.4 * sheet.frame.height:
            continue
        if any(other.top > block.top and x_overlap(other, block) > 0 for other in large):
            continue
        under_a_rule = any(
            0 < block.top - rule.at < 2 * size and abs(rule.start - block.x0) < 3 * size and rule.drawn
            for rule in sheet.drawings.horizontal
        )
        under_a_note = any(note.top < block.top and x_overlap(note, block) > 0 for note in notes)
        if under_a_note or (
            not CAPTION.match(block.text) and (under_a_rule or NOTE_MARK.match(block.text)) and len(block.words) > 2
        ):
            notes.add(block)
    # The end of a note that began on the page before has no mark, and is known by those under it.
    return notes | {
        block
        for block, following in pairwise(blocks)
        if following in notes
        and isinstance(block, Paragraph)
        and isinstance(following, Paragraph)
        and block.style.size == following.style.size
        and 0 <= following.top - block.bottom < block.style.size
    }


def _part(blocks: list[Block]) -> Part:
    return Part(*union(blocks), blocks, min(block.words[0].order for block in blocks))


def _with_figures(parts: list[Part], pictures: list[Box], body_size: float) -> list[Part]:
    """A figure's labels are read together, so that they never break into the text around it."""
    for picture in pictures:
        labels = [part for part in parts if part.blocks and holds(picture, part)]
        texts = [block for part in labels for block in part.blocks if isinstance(block, Paragraph)]
        if sum(len(text.words) >= 10 or text.style.size > 1.5 * body_size for text in texts) >= 2:
            continue  # the text is set over the picture, as on a poster
        for text in texts:
            text.in_figure = True
        others = [part for part in parts if not (part.blocks and holds(picture, part))]
        # Shadows and masks make some figures' bounds reach into their neighbours, and so say nothing of the columns.
        if all(min(x_overlap(part, picture), y_overlap(part, picture)) < 2 * body_size for part in others):
            blocks = [block for part in in_reading_order(labels) for block in part.blocks]
            parts = [*others, Part(*picture, blocks, min((part.order for part in labels), default=0))]
    return parts


def _margins(sheet: Sheet, size: float, lines: list[Line], others: list[Block]) -> tuple[list[Line], list[Line]]:
    """The running header and footer: the outermost line at each end, if it is near the edge, small and set apart."""
    level = [line for line in lines if not line.words[0].askew]
    if not level:
        return [], []
    height = sheet.frame.height
    first, last = min(level, key=lambda line: line.top), max(level, key=lambda line: line.bottom)
    header = [line for line in level if line.top < first.bottom]
    footer = [line for line in level if line.bottom > last.top and line not in header]

    def stands_apart(margin: list[Line]) -> bool:
        box, inside = union(margin), set(margin)
        rest = [*(line for line in level if line not in inside), *others]
        gap = min((max(other.top - box.bottom, box.top - other.bottom) for other in rest), default=0)
        only = margin[0] if len(margin) == 1 else None
        if only and only.style.bold and only.size >= size and gap < 2.5 * size and not only.words[-1].text.isdecimal():
            return False  # a heading at the top of its page
        in_both_corners = (
            len(margin) > 1 and margin[0].top < 0.06 * height and box.x1 - box.x0 > 0.6 * sheet.frame.width
        )
        small = all(line.size < 1.15 * size or paragraphs.letters(line) < 5 for line in margin)
        return gap > 0.9 * size and (small or (in_both_corners and len(margin) == 2))

    return (
        header if first.top < HEADER_ZONE * height and stands_apart(header) else [],
        footer if footer and last.bottom > (1 - FOOTER_ZONE) * height and stands_apart(footer) else [],
    )
