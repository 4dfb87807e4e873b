"""The one rule for text that nobody can see: it is on a layer that is off, minute, or pale or unpainted with no mark.

An OCR layer is unpainted too, but it says what its picture shows, and so counts as seen.
"""

from collections.abc import Iterable
from typing import NamedTuple

from docrelay_pdf.engines.model import PALE, Characters, Drawings, Ink, Run
from docrelay_pdf.engines.page import PdfPage
from docrelay_pdf.geometry import Box, area, holds, union
from docrelay_pdf.page.runs import read_runs

SMALLEST_LEGIBLE = 1 / 400  # of the page's long side, or of A4's if that is less
A4_HEIGHT = 842
SIZE_ROUNDING = 0.1
TALLEST_GLYPH = 2  # in font sizes; a taller one shows that its font misstates its size
MOST_BACKDROPS = 300
LONG_SIDE_PIXELS = 1200
BLUR_PIXELS = 1
LEAST_CONTRAST = 12  # of 255
# In points. Larger type is a watermark or a poster's, and other words show through it.
LARGEST_COVERING_TYPE = 30
SHORTEST_COVERING_RULE, RULE_REACH = 30, 2
Span = tuple[int, int]  # of a page's characters


class Visibility(NamedTuple):
    visible: list[Run]
    hidden: list[Run]


def sort_by_visibility(page: PdfPage, runs: list[Run]) -> Visibility:
    """Only a page with doubtful runs costs any time, and it is drawn only if their backdrops leave a doubt."""
    smallest = _smallest_size(page)
    solid = Ink.SOLID
    small = [run for run in runs if run.state.style.size < smallest]
    faint = [run for run in runs if run.state.ink is not solid]
    if not small and not faint:
        return Visibility(runs, [])
    hidden = {run.start for run in small if _is_minute(run, smallest)}
    hidden.update(run.start for run in faint if run.state.ink is Ink.OFF)
    faint = [run for run in faint if run.state.ink is not Ink.OFF]
    if doubtful := _without_plainly_seen(faint, page, is_ocr_layer([run.state.ink for run in runs])):
        marks = _Marks(page, runs, doubtful)
        hidden.update(run.start for run in doubtful if not marks.show(run))
    return _parted(runs, hidden)


def _parted(runs: list[Run], hidden: set[int]) -> Visibility:
    return Visibility([run for run in runs if run.start not in hidden], [run for run in runs if run.start in hidden])


def may_hide_text(page: PdfPage) -> bool:
    """A quick look, which clears most pages."""
    smallest = _smallest_size(page) + SIZE_ROUNDING
    return page.has_a_layer_off or any(ink is not Ink.SOLID or size < smallest for ink, size in page.inks_and_sizes())


def hidden_spans(page: PdfPage, characters: Characters) -> tuple[Span, ...]:
    """For those who want the page's characters and not its words."""
    if not may_hide_text(page):
        return ()
    return spans_of(sort_by_visibility(page, read_runs(page, characters)).hidden)


def spans_of(runs: Iterable[Run]) -> tuple[Span, ...]:
    return tuple((run.start, run.end) for run in runs)


def blanked(text: str, spans: tuple[Span, ...]) -> str:
    """With spaces in their place, so that the other characters keep their positions."""
    pieces: list[str] = []
    done = 0
    for start, end in sorted(set(spans)):
        pieces += (text[done:start], " " * (end - start))
        done = end
    return "".join([*pieces, text[done:]])


def is_ocr_layer(inks: list[Ink]) -> bool:
    return 2 * inks.count(Ink.NONE) > len(inks)


def _smallest_size(page: PdfPage) -> float:
    return SMALLEST_LEGIBLE * min(max(page.size), A4_HEIGHT)


def _is_minute(run: Run, smallest: float) -> bool:
    left, bottom, right, top = run.edges
    height = right - left if run.state.direction % 2 else top - bottom
    return run.state.slanted or height < TALLEST_GLYPH * smallest


def _without_plainly_seen(faint: list[Run], page: PdfPage, has_ocr_layer: bool) -> list[Run]:
    if not faint:
        return []
    view, drawings = page.view(), page.drawings()
    pictures = sorted(drawings.pictures, key=area)[-MOST_BACKDROPS:] if has_ocr_layer else []

    def is_plainly_seen(run: Run) -> bool:
        box = view.box(*run.edges)
        if run.state.ink is Ink.PALE:
            return _lies_on_a_dark_fill(box, drawings)
        return any(holds(picture, box) for picture in pictures)

    return [run for run in faint if not is_plainly_seen(run)]


def _lies_on_a_dark_fill(box: Box, drawings: Drawings) -> bool:
    from_the_top = reversed(drawings.backdrops[-MOST_BACKDROPS:])
    return next((backdrop.is_dark for backdrop in from_the_top if holds(backdrop.box, box)), False)


class _Marks:
    """The page's pixels, and which of them its rules and ordinary text account for."""

    def __init__(self, page: PdfPage, runs: list[Run], doubtful: list[Run]) -> None:
        from PIL import Image

        self._view = page.view()
        reach = union([self._view.box(*run.edges) for run in doubtful])
        self._picture = page.grey_detail(LONG_SIDE_PIXELS / max(page.size), reach)
        self._scale = self._picture.width / self._view.frame.width
        self._unexplained = Image.new("1", self._picture.size, 1)
        texts = [self._view.box(*run.edges) for run in runs if _is_ordinary_text(run)]
        for box in (*texts, *_rule_boxes(page.drawings())):
            left, top, right, bottom = self._pixels(box)
            self._unexplained.paste(
                0, (left - BLUR_PIXELS, top - BLUR_PIXELS, right + BLUR_PIXELS, bottom + BLUR_PIXELS)
            )

    def show(self, run: Run) -> bool:
        """On paper, a rule or a word that merely crosses the run does not make it visible."""
        place = self._pixels(self._view.box(*run.edges))
        crop = self._picture.crop(place)
        counts = crop.histogram()
        if _is_paper(counts):
            counts = crop.histogram(self._unexplained.crop(place))
        greys = [grey for grey, count in enumerate(counts) if count]
        return bool(greys) and greys[-1] - greys[0] >= LEAST_CONTRAST

    def _pixels(self, box: Box) -> tuple[int, int, int, int]:
        """At least one pixel, and none outside the picture."""
        width, height = self._picture.size
        left, top, right, bottom = (
            int(min(max(0, edge * self._scale), limit - 1))
            for edge, limit in zip(box, (width, height, width, height), strict=True)
        )
        return left, top, max(left, right) + 1, max(top, bottom) + 1


def _is_paper(histogram: list[int]) -> bool:
    return 2 * sum(histogram[PALE:]) > sum(histogram)


def _is_ordinary_text(run: Run) -> bool:
    state = run.state
    return state.ink is Ink.SOLID and not state.slanted and state.style.size <= LARGEST_COVERING_TYPE


def _rule_boxes(drawings: Drawings) -> Iterable[Box]:
    for at, start, end, _ in drawings.horizontal:
        if end - start >= SHORTEST_COVERING_RULE:
            yield Box(start, at - RULE_REACH, end, at + RULE_REACH)
    for at, start, end, _ in drawings.vertical:
        if end - start >= SHORTEST_COVERING_RULE:
            yield Box(at - RULE_REACH, start, at + RULE_REACH, end)
