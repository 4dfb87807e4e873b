"""What is drawn on a page besides text: rules, shading, pictures and curves."""

import ctypes
from collections import defaultdict
from collections.abc import Sequence
from itertools import pairwise, product, starmap
from typing import Any

import pypdfium2.raw as pdfium
from pypdfium2 import PdfMatrix

from docrelay_pdf.engines import direct_calls
from docrelay_pdf.engines.model import Backdrop, Drawings, Rule
from docrelay_pdf.engines.objects import PageObject, matrix_of
from docrelay_pdf.engines.rules import THICKEST_RULE, joined_rules, outer_edges, over_text
from docrelay_pdf.geometry import Box, View, area, intersection

RECTANGLE_SEGMENTS = 5
# A longer path with a curve in it is artwork; a shorter one may be a rounded frame.
MOST_FRAME_SEGMENTS = 24
# Maps and plots have far more than any table, and each costs several calls into PDFium.
MOST_SEGMENTS = 30_000
# In points.
STRAIGHT = 0.8
SMALLEST_DOT, LARGEST_DOT, ROUND = 1.9, 7.0, 0.3
SMALLEST_CELL = 16.0
LEAST_CROPPED_SIDE = 60.0

BACKGROUND_SHARE = 0.85
NEARLY_WHITE = 252
PALEST_DARK, OPAQUE = 225, 255
Colour = tuple[int, ...]  # red, green, blue and alpha
Point = tuple[float, float]


def drawings(objects: list[PageObject], view: View) -> Drawings:
    return _Reader(view).read(objects)


class _Reader:
    def __init__(self, view: View) -> None:
        self._view = view
        self._to_view = PdfMatrix(*view.matrix())
        self._page_box = Box(0, 0, view.frame.width, view.frame.height)
        self._found = Drawings()
        self._fills: dict[Colour, list[Box]] = defaultdict(list)
        self._segments_left = MOST_SEGMENTS
        self._floats = (ctypes.c_float * 4)()
        self._into_floats = [ctypes.byref(self._floats, index * ctypes.sizeof(ctypes.c_float)) for index in range(4)]
        self._channels = [ctypes.c_uint() for _ in range(4)]
        self._into_channels = [ctypes.byref(channel) for channel in self._channels]

    def read(self, objects: list[PageObject]) -> Drawings:
        measure, unpack = direct_calls.object_bounds, direct_calls.FOUR_FLOATS.unpack_from
        wide_texts, shapeless_texts, text_edges = [], [], []
        for item, kind, outer in objects:
            measure(item, *self._into_floats)
            left, bottom, right, top = edges = unpack(self._floats)
            if outer:
                edges = outer.on_rect(*edges)
            if kind != pdfium.FPDF_PAGEOBJ_TEXT:
                self._add_shape(item, kind, self._view.box(*edges), outer)
            elif left != right:
                wide_texts.append(item)
                text_edges.append(edges)
            elif top > bottom:
                shapeless_texts.append(item)
        found = self._found
        found.has_shapeless_text = _lacks_a_font(shapeless_texts, wide_texts)
        if found.horizontal:
            found.over_text = over_text(found.horizontal, starmap(self._view.box, text_edges))
        self._add_shades()
        found.horizontal, found.vertical = joined_rules(found.horizontal), joined_rules(found.vertical)
        return found

    def _add_shape(self, item: Any, kind: int, box: Box, outer: PdfMatrix | None) -> None:
        page = self._page_box
        if box.x1 - box.x0 > LEAST_CROPPED_SIDE and box.bottom - box.top > LEAST_CROPPED_SIDE:
            box = self._cropped(box, item, outer)
        if box.x0 < 0 or box.top < 0 or box.x1 > page.x1 or box.bottom > page.bottom:
            box = intersection(box, page)
        if not (box.x0 <= box.x1 and box.top <= box.bottom):
            return
        if kind == pdfium.FPDF_PAGEOBJ_PATH:
            self._add_path(item, box, outer)
        elif _is_thin(box):
            self._add_rule(box)
        elif kind == pdfium.FPDF_PAGEOBJ_IMAGE:
            self._found.pictures.append(box)
            self._found.backdrops.append(Backdrop(box))
        else:
            self._found.shades.append(box)
            self._found.backdrops.append(Backdrop(box))

    def _cropped(self, box: Box, item: Any, outer: PdfMatrix | None) -> Box:
        """A picture is cropped by clipping it, and its bounds do not show that."""
        clip = pdfium.FPDFPageObj_GetClipPath(item)
        matrix = outer.multiply(self._to_view) if outer else self._to_view
        for path in range(pdfium.FPDFClipPath_CountPaths(clip)):
            count = pdfium.FPDFClipPath_CountPathSegments(clip, path)
            if 0 < count <= MOST_FRAME_SEGMENTS:
                segments = (pdfium.FPDFClipPath_GetPathSegment(clip, path, index) for index in range(count))
                box = intersection(box, _bounds([self._point(segment, matrix) for segment in segments]))
        return box

    def _point(self, segment: Any, matrix: PdfMatrix) -> Point:
        """`matrix` leads all the way to the view."""
        direct_calls.segment_point(segment, self._into_floats[0], self._into_floats[1])
        point: Point = matrix.on_point(self._floats[0], self._floats[1])
        return point

    def _add_rule(self, box: Box) -> None:
        width, height = box.x1 - box.x0, box.bottom - box.top
        if width >= height:
            self._found.horizontal.append(Rule((box.top + box.bottom) / 2, box.x0, box.x1))
        if height >= width:
            self._found.vertical.append(Rule((box.x0 + box.x1) / 2, box.top, box.bottom))

    def _add_path(self, path: Any, box: Box, outer: PdfMatrix | None) -> None:
        count = direct_calls.path_segment_count(path)
        if _is_outlined_letter(box, count):
            self._found.curves.append(box)
            if _is_dot(box):
                self._found.dots.append(box)
            return
        filled, stroked = ctypes.c_int(), ctypes.c_int()
        direct_calls.path_draw_mode(path, ctypes.byref(filled), ctypes.byref(stroked))
        if not (filled.value or stroked.value):
            return
        if filled.value and _is_dot(box):
            self._found.dots.append(box)
        if count <= RECTANGLE_SEGMENTS and _is_thin(box):
            self._add_rule(box)
            return
        may_be_rounded = bool(stroked.value) and count <= MOST_FRAME_SEGMENTS
        outlines = self._outlines(path, count, matrix_of(path, outer).multiply(self._to_view), may_be_rounded)
        fill = self._fill_colour(path) if filled.value else None
        if fill:
            self._found.backdrops += _backdrops(box, outlines, fill)
        if outlines is None:
            self._found.curves.append(box)
            return
        for points in outlines:
            if len(points) > 1:
                self._add_outline(points, fill, stroked=bool(stroked.value))

    def _fill_colour(self, path: Any) -> Colour | None:
        direct_calls.object_colour(path, *self._into_channels)
        colour = tuple(channel.value for channel in self._channels)
        return colour if colour[3] else None

    def _outlines(self, path: Any, count: int, matrix: PdfMatrix, may_be_rounded: bool) -> list[list[Point]] | None:
        """None for artwork."""
        outlines: list[list[Point]] = []
        for index in range(count):
            self._segments_left -= 1
            segment = direct_calls.path_segment(path, index)
            kind = direct_calls.segment_type(segment)
            if self._segments_left < 0 or (kind == pdfium.FPDF_SEGMENT_BEZIERTO and not may_be_rounded):
                return None
            if kind == pdfium.FPDF_SEGMENT_MOVETO or not outlines:
                outlines.append([])
            outlines[-1].append(self._point(segment, matrix))
        return outlines

    def _add_outline(self, points: list[Point], fill: Colour | None, *, stroked: bool) -> None:
        box = _bounds(points)
        if _is_thin(box):
            self._add_rule(box)
            return
        straight = [(one, other) for one, other in pairwise(points) if _is_level_or_upright(one, other)]
        if len(straight) < len(points) - 1:
            self._found.curves.append(box)
        elif fill:
            self._fills[fill].append(box)
        if stroked:
            for side in straight:
                self._add_rule(_bounds(side))

    def _add_shades(self) -> None:
        largest = BACKGROUND_SHARE * area(self._page_box)
        for colour, boxes in self._fills.items():
            if min(colour[:3]) < NEARLY_WHITE:
                horizontal, vertical = outer_edges([box for box in boxes if area(box) < largest])
                self._found.shades += boxes
                self._found.horizontal += horizontal
                self._found.vertical += vertical


def _is_thin(box: Box) -> bool:
    return box.x1 - box.x0 <= THICKEST_RULE or box.bottom - box.top <= THICKEST_RULE


def _is_dark(colour: Colour) -> bool:
    return colour[3] == OPAQUE and min(colour[:3]) <= PALEST_DARK


def _backdrops(box: Box, outlines: list[list[Point]] | None, fill: Colour) -> list[Backdrop]:
    """One path may fill a whole row of cells. Where its outlines overlap, one may be a hole in another."""
    if not outlines or not _is_dark(fill) or not all(map(_is_rectangle, outlines)):
        return [Backdrop(box)]
    if len(outlines) == 1:
        return [Backdrop(box, is_dark=True)]
    cells = sorted(map(_bounds, outlines))
    if all(left.x1 <= right.x0 + STRAIGHT for left, right in pairwise(cells)):
        return [Backdrop(cell, is_dark=True) for cell in cells]
    return [Backdrop(box)]


def _is_rectangle(outline: list[Point]) -> bool:
    """Unlike a triangle, it fills its bounds."""
    corners = {(round(x), round(y)) for x, y in outline}
    xs, ys = zip(*corners, strict=True)
    return corners == set(product(xs, ys))


def _is_outlined_letter(box: Box, segments: int) -> bool:
    """There may be thousands, so they get no closer look."""
    return segments > RECTANGLE_SEGMENTS and box.x1 - box.x0 < SMALLEST_CELL and box.bottom - box.top < SMALLEST_CELL


def _is_dot(box: Box) -> bool:
    width, height = box.x1 - box.x0, box.bottom - box.top
    return SMALLEST_DOT < width < LARGEST_DOT and abs(width - height) < ROUND


def _lacks_a_font(shapeless_texts: list[Any], wide_texts: list[Any]) -> bool:
    """Spaces on their side have no width either, and nor has an indent in a font that has shapes elsewhere."""
    fonts = {direct_calls.text_font(text) for text in shapeless_texts if not matrix_of(text).b}
    return bool(fonts and fonts - set(map(direct_calls.text_font, wide_texts)))


def _bounds(points: Sequence[Point]) -> Box:
    xs, ys = zip(*points, strict=True)
    return Box(min(xs), min(ys), max(xs), max(ys))


def _is_level_or_upright(one: Point, other: Point) -> bool:
    return abs(one[0] - other[0]) <= STRAIGHT or abs(one[1] - other[1]) <= STRAIGHT
