"""Lays headings out as a header's rows: the columns that each spans, and its tier."""

from itertools import pairwise, product

from docrelay_pdf.engines.model import Rule
from docrelay_pdf.geometry import Box, union, x_overlap
from docrelay_pdf.tables import tolerances as tol
from docrelay_pdf.tables.cells.grid import Span
from docrelay_pdf.tables.cells.headings import Heading, repeats_under
from docrelay_pdf.tables.cells.text_lines import LABELS


def header_spans(headings: list[Heading], columns: list[Box], rules: list[Rule]) -> list[Span]:
    """They cover the header's grid exactly. `columns` are the boxes of the text under it."""
    beside = {one: [other for other in headings if _are_side_by_side(one, other)] for one in headings}
    for heading in headings:
        heading.columns = _columns_met(heading, beside[heading], columns)
    for heading in sorted(headings, key=lambda heading: -heading.box.bottom):
        if _has_room_to_span(heading, beside[heading], len(columns)):
            heading.columns = _columns_headed(heading, beside[heading], headings, columns, rules)
    return _in_tiers(_without_clashes(headings), len(columns), rules)


def _are_side_by_side(one: Heading, other: Heading) -> bool:
    return (
        one is not other
        and one.box.top + tol.FLUSH_POINTS < other.box.bottom
        and other.box.top + tol.FLUSH_POINTS < one.box.bottom
    )


def _has_room_to_span(heading: Heading, beside: list[Heading], column_count: int) -> bool:
    taken = {LABELS, column_count, *(index for other in beside for index in other.columns)}
    return heading.columns.start != LABELS and not {heading.columns.start - 1, heading.columns.stop} <= taken


def _columns_met(heading: Heading, beside: list[Heading], columns: list[Box]) -> range:
    """The nearest, and any other that it covers more of than its neighbours do."""
    overlaps = [x_overlap(heading.box, column) for column in columns]
    met = [overlaps.index(max(overlaps))]
    least = tol.COLUMN_OVERHANG_EMS * heading.lines[0].size
    for index, overlap in enumerate(overlaps):
        if (
            overlap > least
            and index not in (LABELS, met[0])
            and all(x_overlap(other.box, columns[index]) < overlap for other in beside)
        ):
            met.append(index)
    return _from_first_to_last(met)


def _columns_headed(
    heading: Heading, beside: list[Heading], headings: list[Heading], columns: list[Box], rules: list[Rule]
) -> range:
    members = _next_tier(heading, headings)
    groups = sorted((one for one in [heading, *beside] if one.columns.start != LABELS), key=lambda one: one.box.x0)
    touched = {index for one in members if x_overlap(one.box, heading.box) > 0 for index in one.columns}
    touched -= {index for group in groups for index in group.columns}
    heading.columns = _from_first_to_last([*heading.columns, *touched])
    return (
        _along_its_rule(heading, headings, columns, rules)
        or _equal_share(heading, groups, members)
        or _centred_over(heading, beside, headings, columns)
        or _flush_over(heading, groups, members)
        or heading.columns
    )


def _next_tier(heading: Heading, headings: list[Heading]) -> list[Heading]:
    """The highest heading in each column, of those lower than this one. `headings` are from the top down."""
    highest, headed = [], {LABELS}
    for other in filter(heading.is_over, headings):
        if headed.isdisjoint(other.columns) and not other.is_a_note:
            highest.append(other)
        headed.update(other.columns)
    return sorted(highest, key=lambda one: one.box.x0)


def _from_first_to_last(columns: list[int]) -> range:
    return range(min(columns), max(columns) + 1)


def _along_its_rule(heading: Heading, headings: list[Heading], columns: list[Box], rules: list[Rule]) -> range | None:
    """The rule is under this heading and no other, and leaves out the labels."""
    last = heading.lines[-1]
    under = (rule for rule in rules if 0 < rule.at - last.baseline < tol.FARTHEST_OWN_RULE_EMS * last.size)
    rule = next((rule for rule in under if _is_along(heading.box, rule)), None)
    if not rule or rule.start < columns[LABELS].x0 + tol.DOUBLE_RULE_POINTS:
        return None
    others = (other for other in headings if other is not heading and not other.is_over(heading))
    if any(_is_along(other.box, rule) and other.lines[-1].baseline < rule.at for other in others):
        return None
    along = [index for index, column in enumerate(columns) if index != LABELS and _is_along(column, rule)]
    for other in headings:
        if heading.is_over(other) and len(other.columns) == 1 and _is_along(other.box, rule):
            along += other.columns
    return _from_first_to_last([*along, *heading.columns])


def _is_along(box: Box, rule: Rule) -> bool:
    return rule.start < (box.x0 + box.x1) / 2 < rule.end


def _equal_share(heading: Heading, groups: list[Heading], members: list[Heading]) -> range | None:
    """Where the same headings are repeated under each of a tier."""
    if not repeats_under([one.lines[-1] for one in groups], [one.lines[0] for one in members]):
        return None
    count = len(members) // len(groups)
    own = members[groups.index(heading) * count :][:count]
    share = range(own[0].columns.start, own[-1].columns.stop)
    return share if heading.columns.start in share else None


def _flush_over(heading: Heading, groups: list[Heading], members: list[Heading]) -> range | None:
    """Where all the headings of a tier have empty columns after them, each spans its own."""
    if len(groups) < 2 or not any(abs(member.box.x0 - heading.box.x0) < tol.FLUSH_POINTS for member in members):
        return None
    starts = [*(group.columns.start for group in groups), members[-1].columns.stop]
    shares = [range(start, stop) for start, stop in pairwise(starts)]
    return shares[groups.index(heading)] if all(len(share) > 1 for share in shares) else None


def _centred_over(heading: Heading, beside: list[Heading], headings: list[Heading], columns: list[Box]) -> range | None:
    """The most columns that it is centred over, of those that no neighbour heads."""
    lower = [other for other in headings if heading.is_over(other)]
    rivals = list(beside)
    if not heading.is_a_note:
        rivals += [other for other in headings if other.is_over(heading) and len(other.columns) == 1]
    taken = {LABELS, *(index for rival in rivals for index in rival.columns)}
    lefts = _free_columns(heading.columns.start, -1, taken, len(columns))
    rights = _free_columns(heading.columns[-1], 1, taken, len(columns))
    spans = [range(left, right + 1) for left, right in product(lefts, rights) if left < right]
    return max((span for span in spans if _is_centred(heading, span, lower, columns)), key=len, default=None)


def _free_columns(start: int, step: int, taken: set[int], count: int) -> list[int]:
    free = [start]
    while len(free) <= tol.MOST_SPANNED_COLUMNS and (index := free[-1] + step) < count and index not in taken:
        free.append(index)
    return free


def _is_centred(heading: Heading, span: range, lower: list[Heading], columns: list[Box]) -> bool:
    """On the headings under it, or on the columns' text."""
    under = [other for other in lower if set(other.columns) & set(span)]
    if any(not set(other.columns) <= set(span) for other in under if not other.is_a_note):
        return False
    text = union(columns[span.start : span.stop])
    extents = [text]
    if under:
        headed = union(other.box for other in under)
        extents += [headed, union([headed, text])]
    box = heading.box
    off_centre = min(abs(extent.x0 + extent.x1 - box.x0 - box.x1) / 2 for extent in extents)
    return off_centre < tol.OFF_CENTRE_EMS * heading.lines[0].size


def _share_a_column(one: Heading, other: Heading) -> bool:
    return one.columns.start < other.columns.stop and other.columns.start < one.columns.stop


def _without_clashes(headings: list[Heading]) -> list[Heading]:
    """Headings that stand side by side over one column are one."""
    kept: list[Heading] = []
    for heading in headings:
        while clash := next((one for one in kept if _clash(one, heading)), None):
            kept.remove(clash)
            lines = sorted(clash.lines + heading.lines, key=lambda line: line.baseline)
            heading = Heading(lines, _from_first_to_last([*clash.columns, *heading.columns]))
        kept.append(heading)
    return kept


def _clash(one: Heading, other: Heading) -> bool:
    return _share_a_column(one, other) and not (one.is_over(other) or other.is_over(one))


def _in_tiers(headings: list[Heading], column_count: int, rules: list[Rule]) -> list[Span]:
    """A heading stands right on those under it, and reaches up to those over it, or to a rule."""
    headings = sorted(headings, key=lambda heading: heading.box.top)
    under: dict[Heading, int] = {}  # how many tiers are under each
    for heading in reversed(headings):
        under[heading] = max((under[lower] + 1 for lower in under if _share_a_column(lower, heading)), default=0)
    tiers = max(under.values()) + 1
    ends: dict[Heading, int] = {}
    spans, filled = [], [0] * column_count
    for heading in headings:
        ceiling = max(
            (rule.at for rule in rules if rule.at < heading.box.top and _is_along(heading.box, rule)), default=0
        )
        ruled_off = max((end for upper, end in ends.items() if upper.lines[-1].baseline < ceiling), default=0)
        end = tiers - _tiers_under(heading, under)
        row = end - 1 if heading.is_a_note else min(ruled_off, end - 1)
        row = max(row, *(filled[index] for index in heading.columns))
        ends[heading] = end = max(end, row + 1)
        spans += _blanks(filled, heading.columns, row)
        spans.append(Span(row, heading.columns.start, heading.columns[-1], heading.lines, end - row))
        filled[heading.columns.start : heading.columns.stop] = [end] * len(heading.columns)
    return spans + _blanks(filled, range(column_count), max(filled))


def _tiers_under(heading: Heading, under: dict[Heading, int]) -> int:
    """A heading stands beside a group and its members, but over a line of units, even if it has none itself."""
    if under[heading]:
        return under[heading]
    level = [other for other in under if abs(other.box.bottom - heading.box.bottom) < tol.FLUSH_POINTS]
    has_units = all(other.is_a_note for other in under if heading.is_over(other))
    return max(under[other] for other in level if has_units or len(other.columns) == 1 or other is heading)


def _blanks(filled: list[int], columns: range, row: int) -> list[Span]:
    """Empty cells for these columns, from where each is filled down to `row`."""
    return [Span(filled[index], index, index, [], row - filled[index]) for index in columns if filled[index] < row]
