"""A frame often holds a table's title and notes as well."""

from docrelay_pdf.engines.model import Rule
from docrelay_pdf.geometry import Box, holds
from docrelay_pdf.page.lines import ByHeight
from docrelay_pdf.page.scripts import CAPTION, NOTE
from docrelay_pdf.tables import tolerances as tol
from docrelay_pdf.tables.fragments import Level, levels_of, text_of
from docrelay_pdf.tables.rules import heights_across


def without_captions(box: Box, page: ByHeight, horizontal: list[Rule]) -> Box:
    inner = [rule for rule in horizontal if box.top + tol.TOUCHING_POINTS < rule.at < box.bottom - tol.TOUCHING_POINTS]
    heights = heights_across(box, inner, tol.CAPTION_RULE_SHARE)
    if not heights:
        return box
    levels = levels_of(phrase for phrase in page.between(box.top, box.bottom) if holds(box, phrase))
    if not levels:
        return box
    first_rule = min((at for at in heights if at > levels[0][0].baseline), default=box.top)
    if _is_a_caption([level for level in levels if level[0].baseline < first_rule]):
        box = box._replace(top=first_rule)
    if _are_notes([level for level in levels if level[0].baseline > heights[-1]]):
        box = box._replace(bottom=heights[-1])
    return box


def _is_a_caption(levels: list[Level]) -> bool:
    if not levels or max(map(len, levels)) > tol.MOST_CAPTION_PHRASES:
        return False
    return bool(CAPTION.match(" ".join(map(text_of, levels[0]))))


def _are_notes(levels: list[Level]) -> bool:
    if not levels or max(map(len, levels)) > tol.MOST_CAPTION_PHRASES:
        return False
    return any(NOTE.match(text_of(level[0])) for level in levels)
