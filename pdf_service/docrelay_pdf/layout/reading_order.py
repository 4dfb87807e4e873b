"""Puts the zones of a page in the order that a person reads them, by cutting it along its white space (an XY cut)."""

import math
from dataclasses import dataclass
from itertools import pairwise

from docrelay_pdf.geometry import union, y_overlap
from docrelay_pdf.layout.model import Block

SLACK_POINTS = 2.0  # how far two zones may overlap and still count as apart
LEAST_SECTION_GAP_POINTS = 8.0
DEEPEST_CUT = 40
MOST_ENTRY_WORDS = 25  # a column whose zones have more, on average, is prose
MOST_STEPS_BACK_PER_BAND = 0.15


@dataclass(eq=False)
class Zone:
    """Blocks that are read together. A figure is a zone too, with or without text, since it shapes the page."""

    x0: float
    top: float
    x1: float
    bottom: float
    blocks: list[Block]
    order: float  # where the file draws it


Group = list[Zone]


def zone_of(block: Block) -> Zone:
    return Zone(block.x0, block.top, block.x1, block.bottom, [block], block.words[0].order)


def blocks_in_order(zones: list[Zone]) -> list[Block]:
    return [block for zone in _in_reading_order(zones, 0) for block in zone.blocks]


def _in_reading_order(zones: list[Zone], depth: int) -> list[Zone]:
    if len(zones) < 2:
        return zones
    groups = _cut(zones)
    if len(groups) == 1 or depth > DEEPEST_CUT:
        return _ordered_without_a_cut(zones, depth)
    return [zone for group in groups for zone in _in_reading_order(group, depth + 1)]


def _cut(zones: list[Zone]) -> list[Group]:
    columns, bands = _columns(zones), _bands(zones)
    if len(columns) == 1:
        return _sections(bands)
    if len(bands) > 1 and _reads_in_rows(columns, bands):
        return bands
    return columns


def _ordered_without_a_cut(zones: list[Zone], depth: int) -> list[Zone]:
    """Figures with no text may be in the way of a cut; otherwise the file's own order must do."""
    texts = _with_text(zones)
    if len(texts) < len(zones):
        return _in_reading_order(texts, depth + 1)
    return sorted(zones, key=lambda zone: zone.order)


def _with_text(zones: list[Zone]) -> list[Zone]:
    return [zone for zone in zones if zone.blocks]


def _columns(zones: list[Zone]) -> list[Group]:
    columns: list[Group] = []
    reach = -math.inf
    for zone in sorted(zones, key=lambda zone: zone.x0):
        if zone.x0 > reach - SLACK_POINTS:
            columns.append([])
        columns[-1].append(zone)
        reach = max(reach, zone.x1)
    return columns


def _bands(zones: list[Zone]) -> list[Group]:
    bands: list[Group] = []
    reach = -math.inf
    for zone in sorted(zones, key=lambda zone: zone.top):
        if zone.top > reach - SLACK_POINTS:
            bands.append([])
        bands[-1].append(zone)
        reach = max(reach, zone.bottom)
    return bands


def _sections(bands: list[Group]) -> list[Group]:
    """A gap that happens to cross two columns at one height does not end them."""
    sections = [bands[0]]
    for band in bands[1:]:
        if _goes_on_in_columns(sections[-1], band):
            sections[-1] = sections[-1] + band
        else:
            sections.append(band)
    return sections


def _goes_on_in_columns(section: Group, band: Group) -> bool:
    if len(_columns(section + band)) == 1:
        return False
    if len(_columns(section)) > 1:
        return not _starts_anew(section, band)
    return len(_columns(band)) > 1 and _is_drawn_within(section, band)


def _starts_anew(section: Group, band: Group) -> bool:
    """The file draws the band after all of the section, although it starts further left: the columns had ended."""
    if union(band).top - union(section).bottom < LEAST_SECTION_GAP_POINTS:
        return False
    last_column = _columns(section)[-1]
    if not _with_text(last_column):
        return False
    texts = _with_text(band)
    edge = union(last_column).x0 + SLACK_POINTS
    if not any(zone.x1 < edge for zone in texts):
        return False
    return min(zone.order for zone in texts) > max(zone.order for zone in _with_text(section))


def _is_drawn_within(section: Group, band: Group) -> bool:
    """A right-hand column may start higher than the left-hand one. The file then draws its top later."""
    texts = _with_text(band)
    if not texts:
        return False
    first = min(zone.order for zone in texts)
    return all(zone.order > first for zone in _with_text(section))


def _reads_in_rows(columns: list[Group], bands: list[Group]) -> bool:
    """Labels beside their entries look like columns. The file's own order tells the two apart, unless it is prose."""
    if _are_staggered(columns):
        return True
    return _is_drawn_in_rows(columns, bands) and not all(map(_is_prose, columns))


def _are_staggered(columns: list[Group]) -> bool:
    """One lies wholly above the other, as a letter's date does above its address."""
    return len(columns) == 2 and y_overlap(union(columns[0]), union(columns[1])) <= 0


def _is_drawn_in_rows(columns: list[Group], bands: list[Group]) -> bool:
    tolerated = 1 + MOST_STEPS_BACK_PER_BAND * len(bands)
    return _steps_back(bands) < min(_steps_back(columns), tolerated)


def _steps_back(groups: list[Group]) -> int:
    """How often reading the groups in turn goes against the order in which the file draws them."""
    orders: list[float] = []
    for group in groups:
        for band in _bands(group):
            from_the_left = sorted(band, key=lambda zone: zone.x0)
            orders += [zone.order for zone in from_the_left if zone.blocks]
    return sum(one > other for one, other in pairwise(orders))


def _is_prose(column: Group) -> bool:
    words = sum(len(block.words) for zone in column for block in zone.blocks)
    return words > MOST_ENTRY_WORDS * len(column)
