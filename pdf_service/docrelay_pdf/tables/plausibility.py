"""Tells tables from what only looks like one: charts, lists, contents pages, formulas and columns of prose."""

import re
from itertools import pairwise
from statistics import median

from docrelay_pdf.geometry import Box, area, holds, x_overlap, y_overlap
from docrelay_pdf.layout.model import Drawings, Sheet, Table
from docrelay_pdf.layout.scripts import LEADER, MARKER, NUMBER, SECTION_NUMBER, word_count
from docrelay_pdf.tables.chart_labels import labels_bars

PAGE_NUMBER = re.compile(r"\d{1,4}|[ivxlc]+")
TICK = re.compile(r"-?\d[\d,]*(\.\d+)?%?", re.ASCII)
NARROWEST_TABLE = 70  # points
TALLEST_ROW = 120  # points; rules further apart than this part the sections of a page
NOTE_NUMBER = re.compile(r"\d{1,3}")
BROKEN_OFF = re.compile("[a-z]{2}-$")  # a cell never ends in the middle of a word
MATHS = re.compile("[=∑∫∂√≈≤≥∈\ufffd]")


def _filled_share(table: Table) -> float:
    return sum(bool(cell.text) for cell in table.cells) / len(table.cells)


def _column(table: Table, index: int) -> list[str]:
    return [cell.text for cell in table.cells if cell.column == index and cell.text]


def _full_rows(table: Table) -> int:
    filled = [cell.row for cell in table.cells if cell.text]
    return len({row for row, following in pairwise(filled) if row == following})


def is_chart(box: Box, table: Table | None, drawings: Drawings) -> bool:
    """Plotted lines, slices and bars cut across cells, or leave most of them empty."""
    sparse = table is None or _filled_share(table) < 0.5
    curves = [curve for curve in drawings.curves if holds(box, curve) and area(curve) < 0.9 * area(box)]
    large = [curve for curve in curves if curve.x1 - curve.x0 > 25 and curve.bottom - curve.top > 25]
    if sparse and (large or len(curves) > 8):
        return True
    if table is None:
        return (
            sum(
                box.top <= rule.at <= box.bottom and box.x0 <= rule.end and rule.start <= box.x1
                for rule in drawings.horizontal
            )
            > 3
        )
    plotted = any(area(curve) > 0.1 * area(box) for curve in large)
    has_arrows = sum(max(curve.x1 - curve.x0, curve.bottom - curve.top) > 25 for curve in curves) >= 4
    if labels_bars(table, drawings) or _has_an_axis(table) or (_filled_share(table) < 0.8 and (plotted or has_arrows)):
        return True
    bars = [shade for shade in drawings.shades if holds(box, shade) and area(shade) > 60]
    bare = [bar for bar in bars[:200] if not any(holds(bar, word) for word in table.words)]
    lengths = max(len({round(bar.x1 - bar.x0) for bar in bare}), len({round(bar.bottom - bar.top) for bar in bare}))
    return lengths >= 3 and (sparse or (lengths >= 4 and _filled_share(table) < 0.7 and len(bare) > 0.6 * len(bars)))


def _has_an_axis(table: Table) -> bool:
    """Round numbers that count down the first column in equal steps, beside little else."""
    ticks = [float(re.sub("[,%]", "", text)) for text in _column(table, 0) if TICK.fullmatch(text)]
    steps = {round(one - other, 6) for one, other in pairwise(ticks)}
    return len(ticks) >= 4 and len(steps) == 1 and min(steps) > 0 and _filled_share(table) < 0.75


def awaits_entries(table: Table) -> bool:
    """A worksheet: bold headings over short labels, with the rest left to fill in."""
    labels = [cell.text for cell in table.cells if cell.row and not cell.column and cell.text]
    headings = [cell.text for cell in table.cells if not cell.row and (cell.column or table.column_count < 3)]
    headed = len(headings) > 1 and all(headings) and _opens_in_bold(table)
    return headed and _filled_share(table) < 0.9 and len(labels) > 2 and median(map(word_count, labels)) < 5


def _opens_in_bold(table: Table) -> bool:
    return min(table.words, key=lambda word: word.top).style.bold


def is_ruled_in_rows(table: Table, drawings: Drawings) -> bool:
    """Rules under every row, or under a bold header, make a table even of sentences and formulas."""
    if table.column_count < 2 or _full_rows(table) < 3 or _is_contents(table) or _is_list(table):
        return False
    across = [
        rule.at
        for rule in drawings.horizontal
        if min(rule.end, table.x1) - max(rule.start, table.x0) > 0.9 * (table.x1 - table.x0)
    ]
    ruled = [any(abs(at - bottom) < 2 for at in across) for bottom in table.row_bottoms[:-1]]
    brief = all(bottom - top < TALLEST_ROW for top, bottom in pairwise([table.top, *table.row_bottoms]))
    return brief and _filled_share(table) > 0.8 and (all(ruled) or (ruled[0] and _opens_in_bold(table)))


def fills_a_grid(table: Table, sheet: Sheet) -> bool:
    if table.row_count < 2 or table.x1 - table.x0 < min(NARROWEST_TABLE, table.bottom - table.top):
        return False
    if table.column_count == 1:
        return table.row_count > 3 and _filled_share(table) > 0.8 and all(len(c.text) < 200 for c in table.cells)
    # Rules that part a page's columns and stories make a grid too.
    fills_the_page = area(table) > 0.6 * sheet.frame.width * sheet.frame.height
    if fills_the_page and sum(bool(cell.text) for cell in table.cells) <= 6:
        return False
    headed = all(cell.text for cell in table.cells if cell.row == 0 and cell.column)
    return _full_rows(table) >= 1 and (headed or (_full_rows(table) >= 2 and _filled_share(table) > 0.25))


def fits_its_rules(table: Table) -> bool:
    if table.column_count < 2 or _full_rows(table) < 2 or _filled_share(table) < 0.35:
        return False
    return not (_is_contents(table) or _is_list(table) or _is_formula(table) or _is_prose(table))


def stands_without_rules(table: Table, drawings: Drawings) -> bool:
    if not fits_its_rules(table) or _full_rows(table) < 3 or _filled_share(table) < 0.55:
        return False
    texts = [cell.text for cell in table.cells if cell.text]
    if sum(cell.columns > 1 for cell in table.cells) > 0.25 * len(texts):
        return False
    if sum(bool(BROKEN_OFF.search(text)) for text in texts) > 1:
        return False
    artwork = (box for box in (*drawings.curves, *drawings.pictures) if min(box.x1 - box.x0, box.bottom - box.top) > 25)
    labels_artwork = any(
        x_overlap(box, table) > 10 and y_overlap(box, table) > 10 and area(box) < 2 * area(table) for box in artwork
    )
    if labels_artwork and _filled_share(table) < 0.95:
        return False
    values = [cell.text for cell in table.cells if cell.column and cell.text]
    numbers = sum(bool(NUMBER.fullmatch(text)) for text in values) / len(values)
    short = median(word_count(text) for text in texts) <= 4
    if table.column_count > 2:
        return short or numbers > 0.3 or _full_rows(table) >= 4
    return numbers >= 0.6 or (short and _full_rows(table) >= 4)


def _is_contents(table: Table) -> bool:
    """Titles and rising page numbers, once or twice across the page, with no heading over the numbers but "Page"."""
    led = sum(bool(LEADER.fullmatch(word.text)) for word in table.words) >= 0.5 * table.row_count
    last = _column(table, table.column_count - 1)
    last = last[1:] if last and last[0].lower().startswith("pag") else last
    pages = [int(text) for text in last if text.isdecimal() and len(text) < 5]
    front_matter = sum(bool(PAGE_NUMBER.fullmatch(text)) and not text.isdecimal() for text in last)
    if (
        len(pages) + front_matter < (2 if led else 3)
        or table.column_count > (6 if led else 3)
        or not PAGE_NUMBER.fullmatch(last[0])
    ):
        return False
    titles = _column(table, table.column_count - 2)
    rising = sum(one <= other for one, other in pairwise(pages)) >= 0.9 * (len(pages) - 1)
    numbered = sum(bool(PAGE_NUMBER.fullmatch(text)) for text in last) >= 0.8 * len(last)
    return rising and numbered and 2 * sum(bool(NUMBER.fullmatch(text)) for text in titles) < len(titles)


def _is_list(table: Table) -> bool:
    """Markers beside text, in one of the page's columns or in two."""

    def share(column: int, *patterns: re.Pattern[str]) -> float:
        texts = [word for text in _column(table, column) for word in (text.split() if len(patterns) > 1 else [text])]
        return sum(any(pattern.fullmatch(text) for pattern in patterns) for text in texts) / max(len(texts), 1)

    return table.column_count in (2, 4) and all(
        share(column, MARKER, SECTION_NUMBER, NOTE_NUMBER) >= 0.9 and share(column + 1, NUMBER) < 0.5
        for column in range(0, table.column_count, 2)
    )


def _is_formula(table: Table) -> bool:
    texts = [cell.text for cell in table.cells if cell.text]
    return sum(bool(MATHS.search(text)) for text in texts) > 0.25 * len(texts)


def _is_prose(table: Table) -> bool:
    """Every column is running text."""
    columns = [_column(table, index) for index in range(table.column_count)]
    return all(texts and sum(word_count(text) for text in texts) / len(texts) > 8 for texts in columns)
