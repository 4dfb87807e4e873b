"""The header over columns of amounts, and the subheadings between it and the first of them."""

from docrelay_pdf.engines.model import Rule
from docrelay_pdf.geometry import Box, union
from docrelay_pdf.page.lines import ByHeight
from docrelay_pdf.page.model import Line
from docrelay_pdf.tables import tolerances as tol
from docrelay_pdf.tables.extents.figure_columns import Body
from docrelay_pdf.tables.fragments import Level, fragments_of, is_caption_or_note, is_sentence, levels_of, text_of


def with_header(body: Body, page: ByHeight, horizontal: list[Rule], ceiling: float) -> Box:
    """Goes up from the body, as far as `ceiling`, while the lines head its columns."""
    box = body.box
    subheadings: list[Line] = []  # they are in the table if a header is over them
    highest = box.top
    right = _right_side(body, horizontal)
    above = levels_of(page.across(box, max(ceiling, box.top - tol.TALLEST_OPEN_ROW_POINTS), box.top))
    for level in filter(None, (fragments_of(phrases, []) for phrases in reversed(above))):
        extent = union(level)
        has_header = box != body.box
        widest = tol.WIDEST_TIER_GAP_EMS if has_header else tol.WIDEST_SECTION_GAP_EMS
        is_far = highest - extent.bottom > widest * body.size
        if (is_far and not _is_a_loose_tier(level, box, body, page)) or _is_a_title(level, body):
            break
        if (extent.x1 <= right or _is_flush_left(level, body)) and _heads_columns(level, body):
            box = union([box, *subheadings, *level])
            subheadings = []
        elif len(level) > 1 or len(subheadings) == tol.MOST_OPENING_LINES:
            break
        elif not has_header or (body.is_label(level[0]) and extent.bottom > highest):
            subheadings += level
        else:
            break
        highest = extent.top
    if box == body.box:
        return union([box, *_opening_label(subheadings, body)])
    return union([box, *subheadings])


def _is_a_loose_tier(level: Level, box: Box, body: Body, page: ByHeight) -> bool:
    """A table that is set loosely has as much space in its header as over its last row."""
    return box.top - union(level).bottom < body.last_row_space(page) + tol.TOUCHING_POINTS


def _is_flush_left(level: Level, body: Body) -> bool:
    """A heading that starts where its amounts do may be of any length."""
    return len(level) > 1 and abs(level[-1].x0 - body.columns[-1].x0) < tol.FLUSH_POINTS


def has_rows_over_it(box: Box, body: Body, page: ByHeight, ceiling: float) -> bool:
    """Then the amounts are only some rows of a larger table."""
    reach = tol.WIDEST_ROW_GAP_EMS * body.size
    # A tall first cell may begin above its amounts, so the search goes on from the highest line in reach.
    near = page.across(body.box, max(ceiling, box.top - reach), box.top)
    top = min((line.top for line in near), default=box.top)
    over = body.levels(page, max(ceiling, top - reach), box.top)
    return any(len(level) > 1 and _keeps_to_the_columns(level, body) for level in over)


def _keeps_to_the_columns(level: Level, body: Body) -> bool:
    counts = [len(body.columns_under(fragment)) for fragment in level]
    return max(counts) == 1 and 2 * sum(counts) > len(body.columns)


def _right_side(body: Body, horizontal: list[Rule]) -> float:
    """A heading may be wider than its amounts, and as wide as the rule under it."""
    ends = [rule.end for rule in horizontal if abs(rule.at - body.box.top) < body.size and rule.start < body.box.x1]
    return max([body.box.x1 + tol.HEADING_OVERHANG_EMS * body.size, *ends])


def _is_a_title(level: Level, body: Body) -> bool:
    if level[0].size > tol.LARGEST_SUBHEADING_RATIO * body.size or is_caption_or_note(" ".join(map(text_of, level))):
        return True
    return len(level) == 1 and is_sentence(level[0]) and level[0].x0 < body.columns[0].x0 < level[0].x1


def _heads_columns(level: Level, body: Body) -> bool:
    box, last = body.box, level[-1]
    if len(level) > 1:
        return not body.is_label(last) and not _runs_from_the_labels(level[0], body)
    if _runs_from_the_labels(last, body) or _is_centred_on(last, box):
        return False
    return last.x1 > body.columns[0].x0 - tol.HEADING_OVERHANG_EMS * body.size and last.x0 > _labels_middle(body)


def _labels_middle(body: Body) -> float:
    return (body.box.x0 + min(body.columns[0].x0, min(row[1].x0 for row in body.rows))) / 2


def _runs_from_the_labels(line: Line, body: Body) -> bool:
    return body.has_labels and line.x0 < _labels_middle(body) and line.x1 > body.columns[0].x1


def _is_centred_on(line: Line, box: Box) -> bool:
    """A title is centred on the whole table, and a heading on its amounts."""
    return abs(line.x0 + line.x1 - box.x0 - box.x1) / 2 < tol.TITLE_OFF_CENTRE_EMS * line.size


def _opening_label(lines: list[Line], body: Body) -> list[Line]:
    """With no header, only the first label's own beginning is taken, or a subheading that it is indented under."""
    label = body.rows[0][0]
    if not lines or label.top - lines[0].bottom > tol.WIDEST_HEADER_GAP_EMS * body.size or is_sentence(lines[0]):
        return []
    is_outdented = 0 < label.x0 - lines[0].x0 - tol.OUTDENT_POINTS < tol.SECTION_INDENT_EMS * body.size
    is_close = label.top - lines[0].bottom < tol.WIDEST_WRAP_GAP_EMS * body.size
    opens_it = is_outdented or text_of(label)[0].islower() or (is_close and text_of(lines[0]).endswith(":"))
    return lines[:1] if opens_it and body.is_label(lines[0]) else []
