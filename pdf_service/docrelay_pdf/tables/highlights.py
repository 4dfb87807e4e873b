"""The edges of a shade may part cells, but not those of a highlight, which only follows some words."""

from dataclasses import replace

from docrelay_pdf.engines.model import Drawings
from docrelay_pdf.geometry import Box, holds
from docrelay_pdf.page.lines import ByHeight
from docrelay_pdf.tables import tolerances as tol


def without_highlights(drawings: Drawings, page: ByHeight) -> Drawings:
    marks = [shade for shade in drawings.shades[: tol.MOST_SHADES] if _is_a_highlight(shade, page)]
    if not marks:
        return drawings

    def is_marked(x: float, y: float) -> bool:
        return any(holds(mark, Box(x, y, x, y), tol.RULE_SLACK_POINTS) for mark in marks)

    across, down = drawings.horizontal, drawings.vertical
    return replace(
        drawings,
        horizontal=[
            one for one in across if one.drawn or not (is_marked(one.start, one.at) and is_marked(one.end, one.at))
        ],
        vertical=[
            one for one in down if one.drawn or not (is_marked(one.at, one.start) and is_marked(one.at, one.end))
        ],
    )


def _is_a_highlight(shade: Box, page: ByHeight) -> bool:
    """It is one line high, and keeps within a phrase and the space after it."""
    for phrase in page.across(shade, shade.top, shade.bottom):
        is_low = shade.bottom - shade.top < tol.TALLEST_HIGHLIGHT_EMS * phrase.size
        if is_low and shade.x1 < phrase.x1 + tol.WIDEST_WORD_GAP_EMS * phrase.size:
            return phrase.x0 - tol.FLUSH_POINTS < shade.x0
    return False
