"""Finds the pictures and drawings that a reader would call a figure."""

from itertools import filterfalse

from docrelay_pdf.geometry import Box, area, holds, union
from docrelay_pdf.layout.lines import ByHeight
from docrelay_pdf.layout.model import Line, Sheet, Table

# In points.
NEAR, LEAST_SIDE = 6.0, 40.0
BACKDROP_SHARE = 0.8
MOST_PIECES = 200
LEAST_PROSE_WORDS, MOST_PROSE_LINES = 8, 2


def figures(sheet: Sheet, charts: list[Box], tables: list[Table], lines: list[Line]) -> list[Box]:
    page = sheet.frame.width * sheet.frame.height
    pieces = sorted([*charts, *sheet.drawings.pictures, *sheet.drawings.curves], key=area, reverse=True)[:MOST_PIECES]
    if not pieces:
        return []
    prose = ByHeight(line for line in lines if len(line.words) >= LEAST_PROSE_WORDS)

    def is_backdrop(box: Box) -> bool:
        covered = sum(holds(box, line) for line in prose.between(box.top, box.bottom))
        return area(box) > BACKDROP_SHARE * page or covered > MOST_PROSE_LINES

    clusters: list[Box] = []
    for box in filterfalse(is_backdrop, pieces):
        while near := [other for other in clusters if _are_near(box, other)]:
            if (joined := union([box, *near])) not in near and is_backdrop(joined):
                break  # two figures side by side, which must not swallow the text around them
            clusters, box = [other for other in clusters if other not in near], joined
        if not any(holds(other, box) for other in near):
            clusters.append(box)
    return [
        box
        for box in sorted(clusters, key=lambda box: (box.top, box.x0))
        if min(box.x1 - box.x0, box.bottom - box.top) >= LEAST_SIDE
        and not any(holds(table, box) or holds(box, table) for table in tables)
    ]


def _are_near(one: Box, other: Box) -> bool:
    level = other.top - NEAR < one.bottom and one.top - NEAR < other.bottom
    return level and other.x0 - NEAR < one.x1 and one.x0 - NEAR < other.x1
