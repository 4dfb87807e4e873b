"""Marked content, which ties a part of a drawing to a tag and may carry a text that stands for it."""

from collections.abc import Collection, Iterator

from pikepdf import Dictionary, Name, Object

from docrelay_pdf.writing.objects import dictionary, discard
from docrelay_pdf.writing.redaction.content.interpreter import instruction
from docrelay_pdf.writing.redaction.content.model import Drawing
from docrelay_pdf.writing.redaction.content.tags import TagFinder
from docrelay_pdf.writing.redaction.content.text import Changes

# Screen readers and copying give these in place of what is drawn.
STAND_INS = (Name.ActualText, Name.Alt, Name.E)


def inline_properties(drawing: Drawing) -> Iterator[tuple[int, Object]]:
    for position, item in enumerate(drawing.instructions):
        if str(item.operator) in ("BDC", "DP") and len(item.operands) > 1 and isinstance(item.operands[1], Dictionary):
            yield position, item.operands[1]


def with_properties(drawing: Drawing, position: int, properties: Object) -> Changes:
    item = drawing.instructions[position]
    return {position: [instruction(str(item.operator), item.operands[0], properties)]}


def without_stand_ins(tags: TagFinder, drawing: Drawing, changed: Collection[int]) -> Changes:
    """Of the marks around the changed instructions. Their tags lose theirs at once."""
    changes: Changes = {}
    mark_ids: set[int] = set()
    for position in _marks_around(drawing, changed):
        _, properties = [*drawing.instructions[position].operands, None, None][:2]
        if isinstance(properties, Name):
            properties = dictionary(drawing.resources, Name.Properties).get(properties)
        if not isinstance(properties, Dictionary):
            continue
        if any(key in properties for key in STAND_INS):
            kept = {key: value for key, value in properties.items() if Name(key) not in STAND_INS}
            changes |= with_properties(drawing, position, Dictionary(kept))
            _discard_stand_ins(properties)
        if isinstance(mark_id := properties.get(Name.MCID), int):
            mark_ids.add(mark_id)
    for tag in tags.over(drawing.owner, mark_ids):
        _discard_stand_ins(tag)
    return changes


def _discard_stand_ins(owner: Object) -> None:
    for key in STAND_INS:
        discard(owner, key)


def _marks_around(drawing: Drawing, changed: Collection[int]) -> set[int]:
    around = set()
    open_marks = []
    for position, item in enumerate(drawing.instructions):
        operator = str(item.operator)
        if operator in ("BMC", "BDC"):
            open_marks.append(position)
        elif operator == "EMC" and open_marks:
            open_marks.pop()
        elif position in changed:
            around.update(open_marks)
    return around
