"""A page's runs, put right where their fonts mislead."""

from collections import defaultdict
from statistics import median
from typing import NamedTuple

from docrelay_pdf.engines.model import Characters, Run, Style
from docrelay_pdf.engines.page import PdfPage
from docrelay_pdf.engines.strings import FILLER
from docrelay_pdf.geometry import View
from docrelay_pdf.page.symbols import as_shown, is_symbol_font

# A letter's usual advance, and the bounds outside which its font's stated size cannot be true, in font sizes.
USUAL_ADVANCE, LEAST_ADVANCE, MOST_ADVANCE = 0.5, 0.15, 2.0
SMALLEST_LIKELY_SIZE = 3


class PlacedRun(NamedTuple):
    baseline: float
    x0: float
    x1: float
    run: Run


def placed_run(run: Run, view: View) -> PlacedRun:
    x0, x1, baseline = view.along_baseline(run.edges, run.origin)
    return PlacedRun(baseline, x0, x1, run)


def read_runs(page: PdfPage, characters: Characters) -> list[Run]:
    runs = page.runs(characters)
    styles = {run.state.style for run in runs}
    if doubted := set(filter(_may_misstate_its_size, styles)):
        runs = _with_true_sizes(runs, doubted)
    if symbol_fonts := set(filter(is_symbol_font, {style.font for style in styles})):
        runs = _with_symbols_shown(runs, symbol_fonts)
    return runs


def letter_positions(run: Run, text: str) -> list[int]:
    """In the page's characters. There are more than it has letters where some were printed twice."""
    return [position for position in range(run.start, run.end) if text[position] != FILLER]


def _may_misstate_its_size(style: Style) -> bool:
    return style.size < SMALLEST_LIKELY_SIZE or not style.font


def _with_true_sizes(runs: list[Run], doubted: set[Style]) -> list[Run]:
    """Bitmap fonts are drawn at a size of 1, or 0.1, whatever their glyphs measure."""
    advances = defaultdict(list)
    for run in runs:
        if run.state.style in doubted and run.text.isalnum() and not run.downwards:
            along = run.state.direction % 2
            advances[run.state.style].append((run.edges[along + 2] - run.edges[along]) / len(run.text))
    resized = {}
    for style, measured in advances.items():
        advance = median(measured)
        if advance and not LEAST_ADVANCE < advance / style.size < MOST_ADVANCE:
            resized[style] = style._replace(size=max(round(advance / USUAL_ADVANCE), 1))
    return [
        run._replace(state=run.state._replace(style=resized[run.state.style])) if run.state.style in resized else run
        for run in runs
    ]


def _with_symbols_shown(runs: list[Run], fonts: set[str]) -> list[Run]:
    return [
        run._replace(text=as_shown(run.text, run.state.style.font)) if run.state.style.font in fonts else run
        for run in runs
    ]
