"""Finds a page's running header and footer: the outermost line at each end, if it is small and set apart."""

from collections.abc import Sequence

from docrelay_pdf.geometry import Frame, Placed, union
from docrelay_pdf.layout.model import is_in_title_case
from docrelay_pdf.layout.text_lines import letter_count
from docrelay_pdf.page.model import Line
from docrelay_pdf.page.scripts import SECTION_NUMBER

# Shares of the page's height.
HEADER_DEPTH = 0.1
USUAL_TOP_MARGIN = 0.08
FOOTER_DEPTH = 0.12
CORNER_DEPTH = 0.06
LEAST_CORNER_SPAN = 0.6  # of its width

# In the body's font size.
LEAST_GAP = 0.9
WIDEST_GAP_UNDER_HEADING = 2.5
LARGEST_TYPE = 1.15

MOST_PAGE_NUMBER_LETTERS = 4


def header_and_footer(
    lines: list[Line], tables: Sequence[Placed], frame: Frame, body_size: float
) -> tuple[list[Line], list[Line]]:
    upright = [line for line in lines if not line.words[0].askew]
    if not upright:
        return [], []
    first = min(upright, key=lambda line: line.top)
    last = max(upright, key=lambda line: line.bottom)
    header = [line for line in upright if line.top < first.bottom]
    footer = [line for line in upright if line.bottom > last.top and line not in header]
    everything = [*upright, *tables]
    if not (_is_near_the_top(first, frame) and _is_running(header, everything, frame, body_size)):
        header = []
    if not (footer and _is_near_the_foot(last, frame) and _is_running(footer, everything, frame, body_size)):
        footer = []
    return header, footer


def _is_near_the_top(line: Line, frame: Frame) -> bool:
    return line.top < HEADER_DEPTH * frame.height


def _is_near_the_foot(line: Line, frame: Frame) -> bool:
    return line.bottom > (1 - FOOTER_DEPTH) * frame.height


def _is_running(row: list[Line], everything: list[Placed], frame: Frame, body_size: float) -> bool:
    gap = _gap_to_the_rest(row, everything)
    if not _stands_apart(gap, body_size) or _is_heading(row, gap, body_size):
        return False
    if _opens_the_text(row, frame, body_size):
        return False
    return _is_small(row, body_size) or _fills_both_corners(row, frame)


def _gap_to_the_rest(row: list[Line], everything: list[Placed]) -> float:
    box = union(row)
    inside: set[Placed] = set(row)
    gaps = [max(other.top - box.bottom, box.top - other.bottom) for other in everything if other not in inside]
    return min(gaps, default=0)


def _stands_apart(gap: float, body_size: float) -> bool:
    """The first or last line of the text itself may be as near the edge."""
    return gap > LEAST_GAP * body_size


def _is_heading(row: list[Line], gap: float, body_size: float) -> bool:
    """One bold line, numbered or close over its text, and with no page number, is a heading at the top of its page."""
    line = row[0]
    is_numbered = "." in line.words[0].text and SECTION_NUMBER.fullmatch(line.words[0].text)
    if len(row) > 1 or (gap >= WIDEST_GAP_UNDER_HEADING * body_size and not is_numbered):
        return False
    return line.style.bold and line.size >= body_size and not line.words[-1].text.isdecimal()


def _opens_the_text(row: list[Line], frame: Frame, body_size: float) -> bool:
    """A title in the text's own size, under a margin of about an inch. A running header is smaller, or higher."""
    line = row[0]
    is_under_the_margin = USUAL_TOP_MARGIN * frame.height < line.top and _is_near_the_top(line, frame)
    return len(row) == 1 and is_under_the_margin and line.size >= body_size and is_in_title_case(line.words)


def _is_small(row: list[Line], body_size: float) -> bool:
    """Larger type is a title, unless it is only a page number."""
    large = [line for line in row if line.size >= LARGEST_TYPE * body_size]
    return all(letter_count(line) <= MOST_PAGE_NUMBER_LETTERS for line in large)


def _fills_both_corners(row: list[Line], frame: Frame) -> bool:
    """No title is set in two halves at the very top, whatever their size."""
    if len(row) != 2 or row[0].top >= CORNER_DEPTH * frame.height:
        return False
    box = union(row)
    return box.x1 - box.x0 > LEAST_CORNER_SPAN * frame.width
