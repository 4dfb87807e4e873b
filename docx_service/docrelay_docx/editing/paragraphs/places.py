"""Where new or moved paragraphs go, and what they must not come between."""

from enum import Enum, auto
from typing import NamedTuple

from docrelay_docx.editing.text.paragraph_warnings import ParagraphWarnings
from docrelay_docx.wordml.document import Paragraph
from docrelay_docx.wordml.elements import W14, Element, W, child, local_name, parent_of, switch
from docrelay_docx.wordml.review.revisions import RANGE_MARKS
from docrelay_docx.wordml.text import joins
from docrelay_runtime.warning_codes import WarningCode

# A control of these kinds holds one value, so a new paragraph goes beside it.
ONE_VALUE_CONTROLS = (W.text, W.date, W.dropDownList, W.comboBox, W.picture, W14.checkbox, W.dataBinding)
MOVE_ENDS = W.all("moveFromRangeEnd moveToRangeEnd")


class Side(Enum):
    AFTER = auto()
    BEFORE = auto()
    AFTER_TABLE = auto()


class Place(NamedTuple):
    paragraph: Paragraph | None  # None is the very start
    side: Side = Side.AFTER


def run_in_edge(paragraph: Paragraph, backwards: bool = False) -> Paragraph:
    """The last, or the first, of the paragraphs that show as one with this one: a run-in heading and its text."""
    by_element = paragraph.document.by_element
    while (beside := joins.adjacent_paragraph(paragraph.element, backwards)) in by_element and beside is not None:
        if not _runs_on(by_element[beside] if backwards else paragraph):
            break
        paragraph = by_element[beside]
    return paragraph


def _runs_on(paragraph: Paragraph) -> bool:
    """Word's style separator is a hidden paragraph mark."""
    mark = child(paragraph.element, W.pPr, W.rPr)
    return bool(switch(mark, W.vanish) and paragraph.text)


def block_beside(paragraph: Element, side: Side, warnings: ParagraphWarnings) -> Element:
    """The paragraph, control or table that added blocks stand next to."""
    if side is Side.AFTER_TABLE:
        return next(paragraph.iterancestors(W.tbl), paragraph)
    if side is Side.BEFORE:
        return _outside_controls(_first_of_joined(paragraph, warnings), backwards=True)
    return _outside_controls(_last_of_joined(paragraph, warnings), backwards=False)


def put_beside(block: Element, added: Element, before: bool) -> None:
    """Keeps it out of a bookmark that starts with the block, and of a tracked move that ends with it."""
    for mark in block.itersiblings(preceding=before):
        is_start = mark.tag in RANGE_MARKS and local_name(mark).endswith("Start")
        if not (is_start if before else mark.tag in MOVE_ENDS):
            break
        block = mark
    if before:
        block.addprevious(added)
    else:
        block.addnext(added)


def _last_of_joined(paragraph: Element, warnings: ParagraphWarnings) -> Element:
    """New blocks must not come between paragraphs that a tracked change joins."""
    group = joins.joined_with(paragraph)
    end = group.index(paragraph) + 1
    if paragraph is group[-1] or all(map(joins.is_blank, group[:end])):
        return paragraph
    if not all(map(joins.is_blank, group[end:])):
        message = "A tracked change joins it to the next paragraph, so the new content follows both."
        warnings.add(WarningCode.AFTER_JOINED_PARAGRAPH, message)
    return group[-1]


def _first_of_joined(paragraph: Element, warnings: ParagraphWarnings) -> Element:
    group = joins.joined_with(paragraph)
    if all(map(joins.is_blank, group[: group.index(paragraph)])):
        return paragraph
    message = "A tracked change joins it to the paragraph before, so the new content comes before both."
    warnings.add(WarningCode.AFTER_JOINED_PARAGRAPH, message)
    return group[0]


def _outside_controls(block: Element, backwards: bool) -> Element:
    while (holder := parent_of(block)).tag == W.sdtContent:
        control = parent_of(holder)
        is_at_edge = next(block.itersiblings(W.p, W.tbl, preceding=backwards), None) is None
        if not is_at_edge or all(child(control, W.sdtPr, kind) is None for kind in ONE_VALUE_CONTROLS):
            break
        block = control
    return block
