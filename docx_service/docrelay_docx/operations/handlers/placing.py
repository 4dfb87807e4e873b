"""What the operations that add or move paragraphs share: `where` they go."""

from docrelay.errors import Code, DocrelayError, invalid
from docrelay.v1 import docx_create_pb2 as pb
from docrelay_docx.editing.batch import Batch
from docrelay_docx.editing.paragraphs import places, ranges
from docrelay_docx.editing.paragraphs.places import Place, Side
from docrelay_docx.editing.removal import NOTE_NUMBERS
from docrelay_docx.wordml import structure
from docrelay_docx.wordml.document import Document, Paragraph
from docrelay_docx.wordml.elements import Element, W, child
from docrelay_docx.wordml.sections import sections
from docrelay_runtime.warning_codes import WarningCode

SIDES: dict[object, Side] = {pb.PLACEMENT_BEFORE: Side.BEFORE, pb.PLACEMENT_AFTER_TABLE: Side.AFTER_TABLE}


def place_of(batch: Batch, index: int, where: "pb.Placement.ValueType", has_heading: bool = False) -> Place:
    """Index 0 is the very start. `has_heading` says that what goes there has one."""
    side = SIDES.get(where, Side.AFTER)
    anchor = batch.document.paragraph(index) if index else None
    if side is Side.AFTER_TABLE and (anchor is None or anchor.surroundings.cell is None):
        raise invalid(f"Paragraph {index} is not in a table, so where cannot be after_table.")
    if anchor is None:
        return Place(None)
    if side is Side.AFTER_TABLE:
        return Place(anchor, side)
    if anchor.surroundings.removed:
        message = f"Paragraph {index} lies in a row or box whose deletion is pending. Insert after another."
        raise DocrelayError(Code.UNSUPPORTED_EDIT, message)
    if has_heading and where == pb.PLACEMENT_UNSPECIFIED and _heading_leaves_table(batch, anchor):
        return Place(anchor, Side.AFTER_TABLE)
    edge = places.run_in_edge(anchor, backwards=side is Side.BEFORE)
    if edge is not anchor:
        message = f"It shows as one with paragraph {edge.index}, as a run-in heading and its text. They stay together."
        batch.warn(WarningCode.RUN_IN_HEADING, message, index)
    if side is Side.BEFORE and next(edge.element.iter(*NOTE_NUMBERS), None) is not None:
        raise DocrelayError(Code.UNSUPPORTED_EDIT, f"Paragraph {index} holds its note's number, which must come first.")
    if side is Side.AFTER and edge.text and child(edge.element, W.pPr, W.sectPr) is not None:
        message = "It ends a section, so what follows it starts the next section."
        batch.warn(WarningCode.AFTER_SECTION_BREAK, message, edge.index)
    return Place(edge, side)


def neighbour_of(place: Place) -> Paragraph | None:
    """A paragraph of the cell or story that the place is in, beside it if there is one."""
    if place.paragraph is None or place.side is not Side.AFTER_TABLE:
        return place.paragraph
    table = _table_of(place.paragraph)
    beside = (structure.neighbour(table, backwards) for backwards in (False, True))
    paragraphs = (place.paragraph.document.by_element.get(block) for block in beside if block is not None)
    return next(filter(None, paragraphs), None)


def section_of(document: Document, place: Place) -> Element:
    """The w:sectPr of the section that the place is in."""
    if place.paragraph and place.side is Side.AFTER:
        return sections.section_after(document, place.paragraph)
    return sections.section_of(document, place.paragraph)


def blocks_around(place: Place, body: Element) -> tuple[Element | None, Element | None]:
    """The one before the place, and the one after it."""
    if place.paragraph is None:
        return None, next(body.iterchildren(W.p, W.tbl, W.sdt), None)
    block = _table_of(place.paragraph) if place.side is Side.AFTER_TABLE else place.paragraph.element
    beside = next(block.itersiblings(W.p, W.tbl, W.sdt, preceding=place.side is Side.BEFORE), None)
    return (beside, block) if place.side is Side.BEFORE else (block, beside)


def _table_of(paragraph: Paragraph) -> Element:
    return next(paragraph.element.iterancestors(W.tbl))


def _heading_leaves_table(batch: Batch, anchor: Paragraph) -> bool:
    """A heading sent after a table's last paragraph starts a new section, unless the table lays out headings."""
    if anchor.surroundings.cell is None or not ranges.ends_with(table := _table_of(anchor), anchor.element):
        return False
    if any(batch.document.styles.heading_level(paragraph) is not None for paragraph in table.iter(W.p)):
        message = "The heading went into the table's last cell, since the table has others. See where: after_table."
        batch.warn(WarningCode.TABLE_EDGE, message, anchor.index)
        return False
    message = "It ends a table, so the heading went after the table. where: after keeps it in the cell."
    batch.warn(WarningCode.TABLE_EDGE, message, anchor.index)
    return True


def warn_if_parted(batch: Batch, going: list[Paragraph]) -> None:
    """For neighbouring paragraphs that leave their place."""
    first, last = places.run_in_edge(going[0], backwards=True), places.run_in_edge(going[-1])
    if first is not going[0] and not batch.is_deleted(first):
        message = f"Its run-in heading, paragraph {first.index}, stays and runs into what follows. Take that in too."
        batch.warn(WarningCode.RUN_IN_HEADING, message, going[0].index)
    if last is not going[-1]:
        message = f"It is the run-in heading of paragraph {last.index}, which stays unless it is taken in too."
        batch.warn(WarningCode.RUN_IN_HEADING, message, going[-1].index)
