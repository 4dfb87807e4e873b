"""Lays one sheet out: its tables, paragraphs and figures, in reading order."""

from dataclasses import dataclass

from docrelay_pdf.geometry import Box
from docrelay_pdf.layout.figures import figures_of, with_figures
from docrelay_pdf.layout.footnotes import footnotes
from docrelay_pdf.layout.forms import boxed_text, is_part_of_a_form, with_amounts_on_their_lines
from docrelay_pdf.layout.margins import header_and_footer
from docrelay_pdf.layout.model import Block
from docrelay_pdf.layout.paragraphs import paragraph_of, paragraphs_of
from docrelay_pdf.layout.reading_order import blocks_in_order, zone_of
from docrelay_pdf.layout.stacks import stacks_of
from docrelay_pdf.layout.text_lines import lines_of
from docrelay_pdf.page.joining import TextJoiner
from docrelay_pdf.page.lines import phrases
from docrelay_pdf.page.model import Line, Sheet, main_style
from docrelay_pdf.tables.finding import TableFinder


@dataclass
class Arrangement:
    sheet: Sheet
    blocks: list[Block]
    figures: list[Box]
    joiner: TextJoiner


def arrange(sheet: Sheet) -> Arrangement:
    joiner = TextJoiner(sheet)
    if not sheet.words:
        return Arrangement(sheet, [], figures_of(sheet, [], [], []), joiner)
    finder = TableFinder(sheet, joiner)
    found = finder.find()
    tables = [table for table in found if not is_part_of_a_form(table, sheet)]
    of_forms = [phrase for table in found if table not in tables for phrase in phrases(table.words)]
    boxed = boxed_text(sorted([*finder.phrases, *of_forms], key=lambda phrase: phrase.first), sheet, joiner)
    lines = with_amounts_on_their_lines(lines_of(boxed.rest, sheet.drawings.dots))
    figures = figures_of(sheet, finder.charts, tables, lines)

    body_size = main_style(sheet.words).size
    header, footer = header_and_footer(lines, [*tables, *boxed.zones], sheet.frame, body_size)
    in_margins = {*header, *footer}
    stacks = stacks_of([line for line in lines if line not in in_margins])
    body: list[Block] = [*tables, *paragraphs_of(stacks, body_size, joiner)]

    zones = with_figures([*map(zone_of, body), *boxed.zones], figures, body_size)
    body = _with_footnotes_last(blocks_in_order(zones), sheet)
    blocks = [*_margin_blocks(header, joiner), *body, *_margin_blocks(footer, joiner)]
    return Arrangement(sheet, blocks, figures, joiner)


def _with_footnotes_last(blocks: list[Block], sheet: Sheet) -> list[Block]:
    """So that none breaks into a sentence that runs on in the next column."""
    notes = footnotes(blocks, sheet)
    return sorted(blocks, key=lambda block: block in notes)


def _margin_blocks(lines: list[Line], joiner: TextJoiner) -> list[Block]:
    paragraphs = [paragraph_of([line], joiner) for line in lines]
    for paragraph in paragraphs:
        paragraph.in_margin = True
    return blocks_in_order([zone_of(paragraph) for paragraph in paragraphs])
