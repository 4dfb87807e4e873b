"""Text that lines up like a table and is none: contents pages, lists, formulas and columns of prose."""

import re
from itertools import pairwise

from docrelay_pdf.page.scripts import LEADER, MARKER, NUMBER, SECTION_NUMBER, word_count
from docrelay_pdf.tables import tolerances as tol
from docrelay_pdf.tables.model import Table

PAGE_NUMBER = re.compile(r"\d{1,4}|[ivxlc]+")
ITEM_MARKER = re.compile(rf"{MARKER.pattern}|{SECTION_NUMBER.pattern}|\d{{1,3}}")
SENTENCE_BREAK = re.compile(r"[a-z]{3}\.( [A-Z]|$)")
MATHS = re.compile("[=∑∫∂√≈≤≥∈\ufffd]")


def matching_share(texts: list[str], pattern: re.Pattern[str]) -> float:
    return sum(1 for text in texts if pattern.fullmatch(text)) / len(texts) if texts else 0.0


def is_contents(table: Table) -> bool:
    """Titles and rising page numbers, once or twice across the page, with no heading over the numbers but "Page"."""
    pages = table.column_texts(table.column_count - 1)
    if pages and pages[0].lower().startswith("pag"):
        pages = pages[1:]
    if not _are_page_numbers(pages):
        return False
    if matching_share(table.column_texts(table.column_count - 2), NUMBER) >= tol.NUMBER_COLUMN_SHARE:
        return False
    entries = sum(1 for text in pages if PAGE_NUMBER.fullmatch(text))
    if _has_leaders(table):
        return entries >= tol.LEAST_CONTENTS_ENTRIES_WITH_LEADERS and (
            table.column_count <= tol.MOST_CONTENTS_COLUMNS_WITH_LEADERS
        )
    return entries >= tol.LEAST_CONTENTS_ENTRIES and table.column_count <= tol.MOST_CONTENTS_COLUMNS


def _are_page_numbers(texts: list[str]) -> bool:
    if not texts or not PAGE_NUMBER.fullmatch(texts[0]) or matching_share(texts, PAGE_NUMBER) < tol.PAGE_NUMBERS_SHARE:
        return False
    pages = [int(text) for text in texts if text.isdecimal() and PAGE_NUMBER.fullmatch(text)]
    rises = sum(page <= following for page, following in pairwise(pages))
    return rises >= tol.RISING_PAGES_SHARE * (len(pages) - 1)


def _has_leaders(table: Table) -> bool:
    return sum(1 for word in table.words if LEADER.fullmatch(word.text)) >= tol.LEADER_ROWS_SHARE * table.row_count


def is_list(table: Table) -> bool:
    """Markers beside text, in one of the page's columns or in two."""
    if table.column_count not in (2, 4):
        return False
    for column in range(0, table.column_count, 2):
        markers = " ".join(table.column_texts(column)).split()
        if matching_share(markers, ITEM_MARKER) < tol.LIST_MARKERS_SHARE:
            return False
        if matching_share(table.column_texts(column + 1), NUMBER) >= tol.NUMBER_COLUMN_SHARE:
            return False
    return True


def is_formula(table: Table) -> bool:
    return sum(1 for text in table.texts if MATHS.search(text)) > tol.FORMULA_CELLS_SHARE * len(table.texts)


def is_prose(table: Table) -> bool:
    """Every column is running text."""
    columns = map(table.column_texts, range(table.column_count))
    return all(sum(map(word_count, texts)) > tol.PROSE_CELL_WORDS * len(texts) for texts in columns)


def is_justified_text(table: Table) -> bool:
    """Narrow columns stretch their spaces into gutters. Sentences then begin and end in the middle of "cells"."""
    run_ons = sum(text[0].islower() for text in table.texts)
    has_a_header = all(cell.text[:1].isupper() for cell in table.cells if cell.row == 0 and cell.text)
    has_sentences = any(SENTENCE_BREAK.search(text) for text in table.texts)
    return 2 * run_ons > len(table.texts) and has_sentences and not has_a_header
