"""Tells when what lines up like a table is the labels of a pie or of bars."""

import re
from itertools import combinations
from statistics import median

from docrelay_pdf.geometry import Box, area, holds, x_overlap, y_overlap
from docrelay_pdf.layout.model import Drawings, Table, Word

VALUE = re.compile(r"(\d+(?:\.\d+)?)%?", re.ASCII)
MOST_SLICES, MOST_BARS, LEAST_BARS = 30, 100, 4
SMALLEST_SLICE = 25  # points
SAME_SCALE = 0.05


def labels_a_pie(table: Table, drawings: Drawings) -> bool:
    """The bounds of slices overlap in part, as those of rounded cells do not."""
    large = [c for c in drawings.curves if min(c.x1 - c.x0, c.bottom - c.top) > SMALLEST_SLICE and holds(table, c)]
    labelled = [curve for curve in large[:MOST_SLICES] if any(holds(curve, word) for word in table.words)]
    return any(
        0.1 < max(x_overlap(one, other), 0) * max(y_overlap(one, other), 0) / min(area(one), area(other)) < 0.8
        for one, other in combinations(labelled, 2)
    )


def labels_bars(table: Table, drawings: Drawings) -> bool:
    """Most of its figures are written on shapes that are as long, or as tall, as they say."""
    bars = [shade for shade in drawings.shades if x_overlap(table, shade) > 0 < y_overlap(table, shade)]
    if not LEAST_BARS <= len(bars) <= MOST_BARS:
        return False
    figures = [(word, float(match[1])) for word in table.words if (match := VALUE.fullmatch(word.text))]
    if len(figures) > MOST_BARS:
        return False
    placed = [(value, bar) for word, value in figures if value and (bar := _under(word, bars))]
    least = max(LEAST_BARS, 0.6 * len(figures))
    widths = [(value, bar.x1 - bar.x0) for value, bar in placed]
    heights = [(value, bar.bottom - bar.top) for value, bar in placed]
    return len(placed) >= least and any(_are_to_scale(lengths, least) for lengths in (widths, heights))


def _under(word: Word, bars: list[Box]) -> Box | None:
    return min((bar for bar in bars if holds(bar, word)), key=area, default=None)


def _are_to_scale(lengths: list[tuple[float, float]], least: float) -> bool:
    scale = median(length / value for value, length in lengths)
    values = [value for value, length in lengths if abs(length / value - scale) < SAME_SCALE * scale]
    return len(values) >= least and len(set(values)) > 2 and max(values) > 1.5 * min(values)
