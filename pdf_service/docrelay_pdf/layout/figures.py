"""Finds the pictures and drawings that a reader would call a figure, and the text that labels them."""

from docrelay_pdf.geometry import Box, Frame, area, holds, union, x_overlap, y_overlap
from docrelay_pdf.layout.model import Paragraph
from docrelay_pdf.layout.reading_order import Zone, blocks_in_order
from docrelay_pdf.page.lines import ByHeight
from docrelay_pdf.page.model import Line, Sheet
from docrelay_pdf.tables.model import Table

NEAR_POINTS = 6.0
LEAST_SIDE_POINTS = 40.0
MOST_PIECES = 200

# A line that is plotted against an axis.
LEAST_PLOT_WIDTH, WIDEST_TICK_POINTS, LOWER_TICKS_POINTS = 60.0, 24.0, 14.0
MOST_PLOT_INSET, TALLEST_PLOT = 0.2, 1.5  # in its widths
LEAST_TICKS = 2
TICK_STARTS = "0123456789-−$€£"

# A backdrop fills most of the page, or lies under lines of prose.
LEAST_BACKDROP_SHARE = 0.8
LEAST_PROSE_LINE_WORDS = 8
MOST_PROSE_LINES = 2

# Text over a picture. Sizes and distances are in the body's font size.
MOST_LABEL_WORDS = 9
LARGEST_LABEL = 1.5
LEAST_POSTER_TEXTS = 2
MOST_OVERLAP = 2


def figures_of(sheet: Sheet, charts: list[Box], tables: list[Table], lines: list[Line]) -> list[Box]:
    pieces = sorted([*charts, *sheet.drawings.pictures, *sheet.drawings.curves], key=area, reverse=True)
    if not pieces:
        return []
    pieces = [_with_its_axes(piece, sheet) for piece in pieces[:MOST_PIECES]]
    prose = ByHeight(line for line in lines if len(line.words) >= LEAST_PROSE_LINE_WORDS)
    pieces = [piece for piece in pieces if not _is_backdrop(piece, sheet.frame, prose)]
    clusters = sorted(_clustered(pieces, sheet.frame, prose), key=lambda box: (box.top, box.x0))
    return [box for box in clusters if not _is_ornament(box) and not _belongs_to_a_table(box, tables)]


def _with_its_axes(piece: Box, sheet: Sheet) -> Box:
    """A plotted line may be nearly flat. Its chart is as tall as the axis that it starts from, with its ticks."""
    if piece.x1 - piece.x0 < LEAST_PLOT_WIDTH or piece in sheet.drawings.pictures:
        return piece
    for at, top, bottom, drawn in sheet.drawings.vertical:
        starts_there = -NEAR_POINTS < piece.x0 - at < MOST_PLOT_INSET * (piece.x1 - piece.x0)
        is_within = top - 1 < piece.top and piece.bottom < bottom + 1 and bottom - top < TALLEST_PLOT * (piece.x1 - at)
        if drawn and starts_there and is_within:
            beside = Box(at - WIDEST_TICK_POINTS, top, at, bottom)
            ticks = [word for word in sheet.words if word.text[0] in TICK_STARTS and holds(beside, word, NEAR_POINTS)]
            if len(ticks) >= LEAST_TICKS:
                return union([piece, *ticks, Box(at, top, at, bottom + LOWER_TICKS_POINTS)])
    return piece


def _is_backdrop(box: Box, frame: Frame, prose: ByHeight) -> bool:
    return _fills_the_page(box, frame) or _lies_under_prose(box, prose)


def _fills_the_page(box: Box, frame: Frame) -> bool:
    return area(box) > LEAST_BACKDROP_SHARE * (frame.width * frame.height)


def _lies_under_prose(box: Box, prose: ByHeight) -> bool:
    return sum([holds(box, line) for line in prose.between(box.top, box.bottom)]) > MOST_PROSE_LINES


def _clustered(pieces: list[Box], frame: Frame, prose: ByHeight) -> list[Box]:
    """A drawing is made of many shapes that touch."""
    clusters: list[Box] = []
    for box in pieces:
        while near := [other for other in clusters if _are_near(box, other)]:
            joined = union([box, *near])
            if joined not in near and _is_backdrop(joined, frame, prose):
                break  # two figures side by side, which must not swallow the text around them
            clusters = [other for other in clusters if other not in near]
            box = joined
        if not any(holds(other, box) for other in near):
            clusters.append(box)
    return clusters


def _are_near(one: Box, other: Box) -> bool:
    are_level = other.top - NEAR_POINTS < one.bottom and one.top - NEAR_POINTS < other.bottom
    return are_level and other.x0 - NEAR_POINTS < one.x1 and one.x0 - NEAR_POINTS < other.x1


def _is_ornament(box: Box) -> bool:
    """An icon, or a strip."""
    return min(box.x1 - box.x0, box.bottom - box.top) < LEAST_SIDE_POINTS


def _belongs_to_a_table(box: Box, tables: list[Table]) -> bool:
    """A picture in a cell, or the table's own frame."""
    return any(holds(table, box) or holds(box, table) for table in tables)


def with_figures(zones: list[Zone], figures: list[Box], body_size: float) -> list[Zone]:
    """Makes one zone of each figure and its labels, so that they never break into the text around it."""
    for figure in figures:
        labels = [zone for zone in zones if zone.blocks and holds(figure, zone)]
        texts = [block for zone in labels for block in zone.blocks if isinstance(block, Paragraph)]
        if _is_poster(texts, body_size):
            continue
        for text in texts:
            text.in_figure = True
        inside = set(labels)
        others = [zone for zone in zones if zone not in inside]
        if not _reaches_into(figure, others, body_size):
            order = min((zone.order for zone in labels), default=0)
            zones = [*others, Zone(*figure, blocks_in_order(labels), order)]
    return zones


def _is_poster(texts: list[Paragraph], body_size: float) -> bool:
    """Long or large texts are set over the picture, and do not label it."""
    long_or_large = [
        text for text in texts if len(text.words) > MOST_LABEL_WORDS or text.style.size > LARGEST_LABEL * body_size
    ]
    return len(long_or_large) >= LEAST_POSTER_TEXTS


def _reaches_into(figure: Box, zones: list[Zone], body_size: float) -> bool:
    """Shadows and masks stretch some figures' bounds over their neighbours. Those say nothing of the columns."""
    most = MOST_OVERLAP * body_size
    return any(y_overlap(zone, figure) >= most and x_overlap(zone, figure) >= most for zone in zones)
