"""Puts the parts of a page in the order that a person reads them, by cutting it along its white space."""

from dataclasses import dataclass
from itertools import pairwise

from docrelay_pdf.geometry import Box, union
from docrelay_pdf.layout.model import Block

# In points: how far two parts may overlap and still count as apart.
SLACK = 2.0
LEAST_BREAK = 8.0  # between two sections
DEEPEST_CUT = 40


@dataclass(eq=False)
class Part:
    """Blocks that are read together. A figure is a part too, since it shapes the page."""

    x0: float
    top: float
    x1: float
    bottom: float
    blocks: list[Block]
    order: float  # where the file draws it


def in_reading_order(parts: list[Part], depth: int = 0) -> list[Part]:
    if len(parts) < 2:
        return parts
    columns, bands = _columns(parts), _bands(parts)
    if len(columns) > 1 and not (len(bands) > 1 and _is_drawn_in_rows(columns, bands)):
        groups = columns
    else:
        groups = bands if len(columns) > 1 else _sections(bands)
    if len(groups) == 1 or depth > DEEPEST_CUT:
        return _tangled(parts, depth)
    return [part for group in groups for part in in_reading_order(group, depth + 1)]


def _columns(parts: list[Part]) -> list[list[Part]]:
    groups: list[list[Part]] = []
    reach = -1e9
    for part in sorted(parts, key=lambda part: part.x0):
        if part.x0 > reach - SLACK:
            groups.append([])
        groups[-1].append(part)
        reach = max(reach, part.x1)
    return groups


def _bands(parts: list[Part]) -> list[list[Part]]:
    groups: list[list[Part]] = []
    reach = -1e9
    for part in sorted(parts, key=lambda part: part.top):
        if part.top > reach - SLACK:
            groups.append([])
        groups[-1].append(part)
        reach = max(reach, part.bottom)
    return groups


def _sections(bands: list[list[Part]]) -> list[list[Part]]:
    """A gap that happens to cross two columns at one height does not end them."""
    sections = [bands[0]]
    for band in bands[1:]:
        if _goes_on_in_columns(sections[-1], band):
            sections[-1] = sections[-1] + band
        else:
            sections.append(band)
    return sections


def _goes_on_in_columns(section: list[Part], band: list[Part]) -> bool:
    if len(_columns(section + band)) == 1:
        return False
    if len(_columns(section)) > 1:
        return not _starts_anew(section, band)
    return len(_columns(band)) > 1 and _is_drawn_within(section, band)


def _starts_anew(section: list[Part], band: list[Part]) -> bool:
    """Whether the file draws the band after all of the section, although it starts further left."""
    if union(band).top - union(section).bottom < LEAST_BREAK:
        return False
    last_column = union(_columns(section)[-1])
    texts = [part for part in band if part.blocks]
    earlier = [part.order for part in section if part.blocks]
    left = [part.order for part in texts if part.x1 < last_column.x0 + SLACK]
    return (
        bool(left and earlier)
        and min(part.order for part in texts) > max(earlier)
        and any(p.blocks for p in _columns(section)[-1])
    )


def _is_drawn_within(section: list[Part], band: list[Part]) -> bool:
    """A right-hand column may start higher than the left-hand one."""
    orders = [part.order for part in band if part.blocks]
    return bool(orders) and all(part.order > min(orders) for part in section if part.blocks)


def _is_drawn_in_rows(columns: list[list[Part]], bands: list[list[Part]]) -> bool:
    """Labels beside their entries look like columns. The file's own order tells the two apart, unless it is prose."""

    def steps_back(groups: list[list[Part]]) -> int:
        orders = [
            part.order
            for group in groups
            for band in _bands(group)
            for part in sorted(band, key=lambda p: p.x0)
            if part.blocks
        ]
        return sum(one > other for one, other in pairwise(orders))

    def is_prose(column: list[Part]) -> bool:
        return sum(len(block.words) for part in column for block in part.blocks) > 25 * len(column)

    overlapping = all(_overlap(union(one), union(other)) for one, other in pairwise(columns))
    if not overlapping and len(columns) == 2:
        return True
    return steps_back(bands) < min(steps_back(columns), 1 + 0.15 * len(bands)) and not all(map(is_prose, columns))


def _overlap(one: Box, other: Box) -> bool:
    return min(one.bottom, other.bottom) > max(one.top, other.top)


def _tangled(parts: list[Part], depth: int) -> list[Part]:
    """No straight cut parts these. Empty figures may be in the way; otherwise the file's own order must do."""
    texts = [part for part in parts if part.blocks]
    if len(texts) < len(parts):
        return in_reading_order(texts, depth + 1)
    return sorted(parts, key=lambda part: part.order)
