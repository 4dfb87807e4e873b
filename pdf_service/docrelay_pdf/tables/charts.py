"""Tells when gridlines and labels that look like a table belong to a chart."""

import re
from collections import defaultdict
from itertools import combinations, pairwise
from statistics import median

from docrelay_pdf.engines.model import Drawings, Rule
from docrelay_pdf.geometry import Box, area, holds, x_overlap, y_overlap
from docrelay_pdf.tables import tolerances as tol
from docrelay_pdf.tables.model import Table

VALUE = re.compile(r"(\d+(?:\.\d+)?)%?", re.ASCII)
TICK = re.compile(r"-?\d[\d,]*(\.\d+)?%?", re.ASCII)


def large_shapes(shapes: list[Box]) -> list[Box]:
    return [shape for shape in shapes if min(shape.x1 - shape.x0, shape.bottom - shape.top) > tol.LARGE_SHAPE_POINTS]


def is_chart(box: Box, table: Table | None, drawings: Drawings) -> bool:
    """Plotted lines, slices and bars cut across cells, or leave most of them empty. `table` is the box's text."""
    background = tol.BACKGROUND_SHARE * area(box)
    curves = [curve for curve in drawings.curves if holds(box, curve) and area(curve) < background]
    if table is None:
        return _has_plotted_marks(curves) or _has_gridlines(box, drawings.horizontal)
    if table.filled_share < tol.SPARSE_SHARE and _has_plotted_marks(curves):
        return True
    if table.filled_share < tol.WELL_FILLED_SHARE and _has_a_plot_or_arrows(box, curves):
        return True
    return _labels_bars(table, drawings.shades) or _has_an_axis(table) or _has_bare_bars(box, table, drawings.shades)


def _has_plotted_marks(curves: list[Box]) -> bool:
    return len(curves) >= tol.LEAST_PLOTTED_MARKS or bool(large_shapes(curves))


def _has_gridlines(box: Box, horizontal: list[Rule]) -> bool:
    level = [rule for rule in horizontal if box.top <= rule.at <= box.bottom]
    return sum(box.x0 <= rule.end and rule.start <= box.x1 for rule in level) >= tol.LEAST_GRIDLINES


def _has_a_plot_or_arrows(box: Box, curves: list[Box]) -> bool:
    if any(area(curve) > tol.PLOT_SHARE * area(box) for curve in large_shapes(curves)):
        return True
    arrows = sum(max(curve.x1 - curve.x0, curve.bottom - curve.top) > tol.LARGE_SHAPE_POINTS for curve in curves)
    return arrows >= tol.LEAST_ARROWS


def _has_an_axis(table: Table) -> bool:
    """Numbers that count down the first column in equal steps, beside little else."""
    if table.filled_share >= tol.FILLED_BESIDE_AN_AXIS_SHARE:
        return False
    ticks = [float(re.sub("[,%]", "", text)) for text in table.column_texts(0) if TICK.fullmatch(text)]
    steps = {round(upper - lower, tol.TICK_DECIMALS) for upper, lower in pairwise(ticks)}
    return len(ticks) >= tol.LEAST_TICKS and len(steps) == 1 and min(steps) > 0


def _has_bare_bars(box: Box, table: Table, shades: list[Box]) -> bool:
    """Shaded areas of several lengths, with no text on them. A table's shading has few sizes, and holds text."""
    if table.filled_share >= tol.FILLED_AMONG_BARS_SHARE:
        return False
    bars = [shade for shade in shades if holds(box, shade) and area(shade) > tol.SMALLEST_BAR_SQUARE_POINTS]
    bars = _without_bands(bars, box)
    bare = [bar for bar in bars[: tol.MOST_SHADES] if not any(holds(bar, word) for word in table.words)]
    widths = {round(bar.x1 - bar.x0) for bar in bare}
    heights = {round(bar.bottom - bar.top) for bar in bare}
    lengths = max(len(widths), len(heights))
    if table.filled_share < tol.SPARSE_SHARE:
        return lengths >= tol.LEAST_BAR_LENGTHS
    return lengths >= tol.LEAST_BARS and len(bare) > tol.BARE_BARS_SHARE * len(bars)


def _without_bands(shades: list[Box], box: Box) -> list[Box]:
    """A row's band of colour is often drawn cell by cell, the empty ones too."""
    widths: dict[int, float] = defaultdict(float)
    for shade in shades:
        widths[round(shade.top)] += shade.x1 - shade.x0
    return [shade for shade in shades if widths[round(shade.top)] < tol.BAND_WIDTH_SHARE * (box.x1 - box.x0)]


def _labels_bars(table: Table, shades: list[Box]) -> bool:
    """Most of its numbers are written on shapes that are as long, or as tall, as they say."""
    bars = [shade for shade in shades if x_overlap(table, shade) > 0 and y_overlap(table, shade) > 0]
    if not tol.LEAST_BARS <= len(bars) <= tol.MOST_BARS:
        return False
    values = [(word, float(match[1])) for word in table.words if (match := VALUE.fullmatch(word.text))]
    if len(values) > tol.MOST_BARS:
        return False
    widths, heights = [], []
    for word, value in values:
        bar = min((bar for bar in bars if holds(bar, word)), key=area, default=None)
        if bar and value:
            widths.append((value, bar.x1 - bar.x0))
            heights.append((value, bar.bottom - bar.top))
    least = max(tol.LEAST_BARS, tol.VALUES_ON_BARS_SHARE * len(values))
    return len(widths) >= least and (_are_to_scale(widths, least) or _are_to_scale(heights, least))


def _are_to_scale(lengths: list[tuple[float, float]], least: float) -> bool:
    """`lengths` pairs each value with the length of its bar. Values that are much alike prove nothing."""
    scale = median(length / value for value, length in lengths)
    values = [value for value, length in lengths if abs(length / value - scale) < tol.SAME_SCALE_SHARE * scale]
    if len(values) < least or len(set(values)) < tol.LEAST_BAR_LENGTHS:
        return False
    return max(values) > tol.LEAST_BAR_RANGE_RATIO * min(values)


def labels_a_pie(table: Table, drawings: Drawings) -> bool:
    """The bounds of slices overlap in part, as those of rounded cells do not."""
    slices = [curve for curve in large_shapes(drawings.curves) if holds(table, curve)][: tol.MOST_SLICES]
    labelled = [curve for curve in slices if any(holds(curve, word) for word in table.words)]
    shares = (_overlap_share(one, other) for one, other in combinations(labelled, 2))
    return any(tol.LEAST_SLICE_OVERLAP_SHARE < share < tol.MOST_SLICE_OVERLAP_SHARE for share in shares)


def _overlap_share(one: Box, other: Box) -> float:
    """Of the smaller."""
    overlap = max(x_overlap(one, other), 0) * max(y_overlap(one, other), 0)
    return overlap / min(area(one), area(other))
