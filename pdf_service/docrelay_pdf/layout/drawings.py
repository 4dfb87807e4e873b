"""What is drawn on a page besides text: rules, shading, pictures and curves."""

import ctypes
from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise, repeat
from typing import Any

import pypdfium2
import pypdfium2.raw as pdfium

from docrelay_pdf import direct_calls
from docrelay_pdf.characters import View
from docrelay_pdf.geometry import Box, area
from docrelay_pdf.layout.model import Drawings, Rule

# In points.
THICKEST_RULE, STRAIGHT, SAME_PLACE, WIDEST_BREAK = 3.2, 0.8, 1.6, 2.5
# A longer path with a curve in it is artwork; a shorter one may be a rounded frame.
MOST_FRAME_SEGMENTS = 24
# Maps and plots have far more than any table, and each costs several calls into PDFium.
MOST_SEGMENTS = 30_000
SMALLEST_DOT, LARGEST_DOT, SMALLEST_CELL = 1.9, 7.0, 16.0
LEAST_CROPPED_SIDE = 60.0
BACKGROUND_SHARE = 0.85
NEARLY_WHITE = 252
Colour = tuple[int, ...]
Point = tuple[float, float]


def drawings(page: pypdfium2.PdfPage, view: View) -> Drawings:
    reader = _Reader(view)
    count = pdfium.FPDFPage_CountObjects(page)
    reader.read(map(direct_calls.page_object, repeat(page.raw), range(count)), None)
    return reader.finish()


def mirror_image(found: Drawings, width: float) -> Drawings:
    def boxes(originals: list[Box]) -> list[Box]:
        return [Box(width - box.x1, box.top, width - box.x0, box.bottom) for box in originals]

    return Drawings(
        [rule._replace(start=width - rule.end, end=width - rule.start) for rule in found.horizontal],
        [rule._replace(at=width - rule.at) for rule in reversed(found.vertical)],
        boxes(found.shades),
        boxes(found.pictures),
        boxes(found.curves),
        boxes(found.dots),
        found.has_shapeless_text,
    )


def joined_rules(rules: list[Rule]) -> list[Rule]:
    """Pieces that lie end to end become one rule. The result is sorted."""
    tracks: list[list[Rule]] = []
    for rule in sorted(rules):
        if tracks and rule.at - tracks[-1][0].at <= SAME_PLACE:
            tracks[-1].append(rule)
        else:
            tracks.append([rule])
    joined: list[Rule] = []
    for track in tracks:
        at, begun = track[len(track) // 2].at, len(joined)
        for rule in sorted(track, key=lambda rule: rule.start):
            if len(joined) > begun and rule.start <= (last := joined[-1]).end + WIDEST_BREAK:
                joined[-1] = Rule(at, last.start, max(last.end, rule.end), last.drawn or rule.drawn)
            else:
                joined.append(rule._replace(at=at))
    return [rule for rule in joined if rule.end - rule.start > 2 * THICKEST_RULE]


def _is_upright(text: Any) -> bool:
    """Spaces that are turned on their side have no width either."""
    return not _matrix(text, None).b


def _font_address(text: Any) -> int | None:
    return ctypes.cast(direct_calls.text_font(text), ctypes.c_void_p).value


class _Reader:
    def __init__(self, view: View) -> None:
        self._view = view
        self._found = Drawings()
        self._fills: dict[Colour, list[Box]] = defaultdict(list)
        self._segments_left = MOST_SEGMENTS
        self._wide_texts: list[Any] = []
        self._shapeless_fonts: set[int | None] = set()
        self._floats = [ctypes.c_float() for _ in range(4)]
        self._into_floats = [ctypes.byref(value) for value in self._floats]
        self._channels = [ctypes.c_uint() for _ in range(4)]

    def read(self, objects: Iterator[Any], outer: pypdfium2.PdfMatrix | None) -> None:
        frame, (left, bottom, right, top) = self._view.frame, self._floats
        for item in objects:
            kind = direct_calls.object_type(item)
            if kind == pdfium.FPDF_PAGEOBJ_FORM:
                inner = range(pdfium.FPDFFormObj_CountObjects(item))
                self.read((pdfium.FPDFFormObj_GetObject(item, index) for index in inner), _matrix(item, outer))
                continue
            direct_calls.object_bounds(item, *self._into_floats)
            if kind == pdfium.FPDF_PAGEOBJ_TEXT:
                if left.value != right.value:
                    self._wide_texts.append(item)
                elif top.value > bottom.value and _is_upright(item):
                    self._shapeless_fonts.add(_font_address(item))
                continue
            edges = (left.value, bottom.value, right.value, top.value)
            box = self._view.box(*(outer.on_rect(*edges) if outer else edges))
            if box.x1 - box.x0 > LEAST_CROPPED_SIDE < box.bottom - box.top:
                box = self._cropped(item, box, outer)
            if box.x0 < 0 or box.top < 0 or box.x1 > frame.width or box.bottom > frame.height:
                box = Box(max(box.x0, 0), max(box.top, 0), min(box.x1, frame.width), min(box.bottom, frame.height))
            if not (box.x0 <= box.x1 and box.top <= box.bottom):
                continue
            if kind == pdfium.FPDF_PAGEOBJ_PATH:
                self._path(item, box, outer)
            elif not self._add_rule(box):
                (self._found.pictures if kind == pdfium.FPDF_PAGEOBJ_IMAGE else self._found.shades).append(box)

    def _cropped(self, item: Any, box: Box, outer: pypdfium2.PdfMatrix | None) -> Box:
        """A picture is cropped by clipping it, and its bounds do not show that."""
        clip, (x, y) = pdfium.FPDFPageObj_GetClipPath(item), self._floats[:2]
        for path in range(pdfium.FPDFClipPath_CountPaths(clip)):
            count, points = pdfium.FPDFClipPath_CountPathSegments(clip, path), []
            if not 0 < count <= MOST_FRAME_SEGMENTS:
                continue
            for index in range(count):
                direct_calls.segment_point(
                    pdfium.FPDFClipPath_GetPathSegment(clip, path, index), *self._into_floats[:2]
                )
                points.append(outer.on_point(x.value, y.value) if outer else (x.value, y.value))
            xs, ys = zip(*points, strict=True)
            window = self._view.box(min(xs), min(ys), max(xs), max(ys))
            box = Box(*map(max, box[:2], window[:2]), *map(min, box[2:], window[2:]))
        return box

    def _add_rule(self, box: Box) -> bool:
        width, height = box.x1 - box.x0, box.bottom - box.top
        if min(width, height) > THICKEST_RULE:
            return False
        if width >= height:
            self._found.horizontal.append(Rule((box.top + box.bottom) / 2, box.x0, box.x1))
        if height >= width:
            self._found.vertical.append(Rule((box.x0 + box.x1) / 2, box.top, box.bottom))
        return True

    def _path(self, path: Any, box: Box, outer: pypdfium2.PdfMatrix | None) -> None:
        count, width, height = direct_calls.path_segment_count(path), box.x1 - box.x0, box.bottom - box.top
        is_dot = SMALLEST_DOT < width < LARGEST_DOT and abs(width - height) < 0.3 and count <= MOST_FRAME_SEGMENTS
        if count > 5 and width < SMALLEST_CELL and height < SMALLEST_CELL:
            # Most likely a letter drawn as an outline, of which there may be thousands.
            self._found.curves.append(box)
            self._found.dots += [box] * is_dot
            return
        filled, stroked = ctypes.c_int(), ctypes.c_int()
        direct_calls.path_draw_mode(path, ctypes.byref(filled), ctypes.byref(stroked))
        self._found.dots += [box] * bool(is_dot and filled.value)
        if not (filled.value or stroked.value) or (count <= 5 and self._add_rule(box)):
            return
        may_be_rounded = bool(stroked.value) and count <= MOST_FRAME_SEGMENTS
        outlines = self._outlines(path, count, _matrix(path, outer), may_be_rounded)
        if outlines is None:
            self._found.curves.append(box)
            return
        pdfium.FPDFPageObj_GetFillColor(path, *self._channels)
        colour = tuple(channel.value for channel in self._channels)
        for points in outlines:
            sides = [_between(one, other) for one, other in pairwise(points)]
            straight = [side for side in sides if min(side.x1 - side.x0, side.bottom - side.top) <= STRAIGHT]
            xs, ys = zip(*points, strict=True)
            around = Box(min(xs), min(ys), max(xs), max(ys))
            if not sides or self._add_rule(around):
                continue
            if len(straight) < len(sides):
                self._found.curves.append(around)
            elif filled.value and colour[3]:
                self._fills[colour].append(around)
            if stroked.value:
                for side in straight:
                    self._add_rule(side)

    def _outlines(
        self, path: Any, count: int, matrix: pypdfium2.PdfMatrix, may_be_rounded: bool
    ) -> list[list[Point]] | None:
        """None for artwork."""
        outlines: list[list[Point]] = []
        x, y = self._floats[:2]
        for index in range(count):
            self._segments_left -= 1
            segment = direct_calls.path_segment(path, index)
            kind = direct_calls.segment_type(segment)
            if self._segments_left < 0 or (kind == pdfium.FPDF_SEGMENT_BEZIERTO and not may_be_rounded):
                return None
            direct_calls.segment_point(segment, *self._into_floats[:2])
            point = matrix.on_point(x.value, y.value)
            if kind == pdfium.FPDF_SEGMENT_MOVETO or not outlines:
                outlines.append([])
            outlines[-1].append(self._view.box(*point, *point)[:2])
        return outlines

    def finish(self) -> Drawings:
        if self._shapeless_fonts:  # in a font that has shapes elsewhere, it is only an indent
            self._found.has_shapeless_text = bool(self._shapeless_fonts - set(map(_font_address, self._wide_texts)))
        found, frame = self._found, self._view.frame
        for colour, boxes in self._fills.items():
            if min(colour[:3]) < NEARLY_WHITE:
                found.shades += boxes
                self._add_edges([box for box in boxes if area(box) < BACKGROUND_SHARE * frame.width * frame.height])
        found.horizontal, found.vertical = joined_rules(found.horizontal), joined_rules(found.vertical)
        return found

    def _add_edges(self, boxes: list[Box]) -> None:
        """Only where the colour changes: a cell is often shaded in several pieces."""
        bands = defaultdict(list)
        for box in boxes:
            for band in range(int(box.top // 20), int(box.bottom // 20) + 1):
                bands[band].append(box)

        def bare(x: float, y: float) -> bool:
            return not any(box.x0 <= x <= box.x1 and box.top <= y <= box.bottom for box in bands[int(y // 20)])

        for x0, top, x1, bottom in boxes:
            for y, step in ((top, -0.3), (bottom, 0.3)):
                if bare((x0 + x1) / 2, y + step):
                    self._found.horizontal.append(Rule(y, x0, x1, drawn=False))
            for x, step in ((x0, -0.3), (x1, 0.3)):
                if bare(x + step, (top + bottom) / 2):
                    self._found.vertical.append(Rule(x, top, bottom, drawn=False))


def _between(one: Point, other: Point) -> Box:
    return Box(min(one[0], other[0]), min(one[1], other[1]), max(one[0], other[0]), max(one[1], other[1]))


def _matrix(item: Any, outer: pypdfium2.PdfMatrix | None) -> pypdfium2.PdfMatrix:
    raw = pdfium.FS_MATRIX()
    pdfium.FPDFPageObj_GetMatrix(item, raw)
    own = pypdfium2.PdfMatrix.from_raw(raw)
    return own.multiply(outer) if outer else own
