"""Keeps a heading clear of its number. Templates leave room for "9", and seldom for "10"."""

import math
from collections import defaultdict

from docrelay_docx.building.widths.text import longest_line_ems
from docrelay_docx.wordml.document import Document
from docrelay_docx.wordml.elements import Element, W, child, value
from docrelay_docx.wordml.fonts import Font, Fonts
from docrelay_docx.wordml.lists.numbering import Numbering
from docrelay_docx.wordml.measures import TWIPS_PER_POINT, twips

GAP_EMS = 0.25


def make_room_for_numbers(document: Document) -> None:
    """It changes the lists' definitions, so it is for a file that is new or restyled."""
    fonts = Fonts(document)
    by_level: dict[Element, list[tuple[str, Font]]] = defaultdict(list)
    for paragraph, label in Numbering(document).labels().items():
        if document.styles.heading_level(paragraph):
            by_level[label.position.level.element].append((label.text, fonts.of(value(paragraph, W.pPr, W.pStyle))))
    for level, labels in by_level.items():
        grows = len({len(text) for text, _ in labels}) > 1
        if grows and _text_starts_at_indent(level):
            _widen(level, max(_room_for(text, font) for text, font in labels))


def _text_starts_at_indent(level: Element) -> bool:
    is_from_the_left = value(level, W.lvlJc) in (None, "left", "start")
    return is_from_the_left and value(level, W.suff) in (None, "tab") and child(level, W.pPr, W.tabs) is None


def _room_for(text: str, font: Font) -> int:
    return math.ceil((longest_line_ems(text, font) + GAP_EMS) * font.half_points / 2 * TWIPS_PER_POINT)


def _widen(level: Element, room: int) -> None:
    indent = child(level, W.pPr, W.ind)
    hanging = twips(indent, "hanging")
    if indent is None or not hanging or hanging >= room:
        return
    indent.set(W.hanging, str(room))
    side = W.start if W.start in indent.attrib else W.left
    indent.set(side, str((twips(indent, "left", "start") or 0) + room - hanging))
