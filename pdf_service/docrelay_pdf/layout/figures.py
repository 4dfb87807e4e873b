"""Finds the pictures and drawings that a reader would call a figure."""

from docrelay_pdf.geometry import Box, area, holds, union
from docrelay_pdf.layout.model import Line, Sheet, Table

# In points.
NEAR, LEAST_SIDE = 6.0, 40.0
BACKDROP_SHARE = 0.8
MOST_PIECES = 400
LEAST_PROSE_WORDS = 8


def figures(sheet: Sheet, charts: list[Box], tables: list[Table], lines: list[Line]) -> list[Box]:
    page = sheet.frame.width * sheet.frame.height
    pieces = sorted([*charts, *sheet.drawings.pictures, *sheet.drawings.curves], key=area)[-MOST_PIECES:]
    prose = [line for line in lines if len(line.words) >= LEAST_PROSE_WORDS]

    def is_backdrop(box: Box) -> bool:
        return area(box) > BACKDROP_SHARE * page or (is_large(box) and sum(holds(box, line) for line in prose) > 2)

    def is_large(box: Box) -> bool:
        return min(box.x1 - box.x0, box.bottom - box.top) >= LEAST_SIDE

    clusters = _clustered([piece for piece in pieces if not is_backdrop(piece)])
    found = [box for box in clusters if is_large(box) and not is_backdrop(box)]
    return [box for box in found if not any(holds(table, box) or holds(box, table) for table in tables)]


def _clustered(boxes: list[Box]) -> list[Box]:
    clusters: list[Box] = []
    for box in sorted(boxes, key=area, reverse=True):
        while near := [
            other
            for other in clusters
            if other.top - NEAR < box.bottom
            and box.top - NEAR < other.bottom
            and other.x0 - NEAR < box.x1
            and box.x0 - NEAR < other.x1
        ]:
            clusters = [other for other in clusters if other not in near]
            box = union([box, *near])
        clusters.append(box)
    return sorted(clusters, key=lambda box: (box.top, box.x0))
