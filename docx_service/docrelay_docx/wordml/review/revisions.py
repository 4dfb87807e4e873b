"""The elements that record tracked changes."""

from collections.abc import Iterable, Iterator

from docrelay_docx.wordml.elements import Element, M, W, child, local_name, parent_of

ADDING = W.all("ins moveTo cellIns customXmlInsRangeStart customXmlMoveToRangeStart")
REMOVING = W.all("del moveFrom cellDel customXmlDelRangeStart customXmlMoveFromRangeStart")
# These hold runs; in properties, they stand for a paragraph mark or a row.
WRAPPERS = W.all("ins del moveFrom moveTo")
PROPERTY_CHANGES = W.all(
    "rPrChange pPrChange sectPrChange tblPrChange tblPrExChange tblGridChange trPrChange tcPrChange"
)
# Two of these ranges, one around each of its tags, say that a content control was added, removed or moved.
CONTROL_RANGES = {
    W.customXmlInsRangeStart: W.ins,
    W.customXmlDelRangeStart: W.del_,
    W.customXmlMoveFromRangeStart: W.moveFrom,
    W.customXmlMoveToRangeStart: W.moveTo,
}
MOVE_RANGES = {W.moveFromRangeStart: W.moveFrom, W.moveToRangeStart: W.moveTo}
# A row or a note cannot be marked as moved, so it is deleted in one place and inserted in the other.
PLAIN_MARK_OF = {W.moveFrom: W.del_, W.moveTo: W.ins}
RANGE_ENDS = {start: start.replace("RangeStart", "RangeEnd") for start in (*CONTROL_RANGES, *MOVE_RANGES)}
MARKS = ADDING | REMOVING | PROPERTY_CHANGES | set(MOVE_RANGES) | W.all("cellMerge numberingChange")
# What a properties element holds besides formatting, and so keeps when its old formatting is put back.
NOT_FORMATTING = MARKS | W.all("rPr sectPr headerReference footerReference")
BEFORE_FORMATTING = {W.rPr: WRAPPERS, W.sectPr: W.all("headerReference footerReference")}
RANGE_MARKS = {*RANGE_ENDS, *RANGE_ENDS.values()} | W.all(
    "bookmarkStart bookmarkEnd commentRangeStart commentRangeEnd permStart permEnd"
)
STRUCK_TEXT = {W.t: W.delText, W.instrText: W.delInstrText}


def marks_in(root: Element) -> Iterator[Element]:
    """In document order, without those that are part of the old properties in a formatting change."""
    return (mark for mark in root.iter(*MARKS) if next(mark.iterancestors(*PROPERTY_CHANGES), None) is None)


def author_of(mark: Element) -> str:
    return mark.get(W.author, "")


def subject_of(mark: Element) -> Element:
    """What an insertion, deletion or move is about: a paragraph's mark, a row, a cell, or what the mark holds."""
    holder = parent_of(mark)
    if holder.tag == M.ctrlPr or (holder.tag in WRAPPERS and parent_of(holder).tag == M.ctrlPr):
        properties = parent_of(next(mark.iterancestors(M.ctrlPr)))
        return parent_of(properties) if local_name(properties).endswith("Pr") else mark
    if holder.tag == W.rPr:
        owner = parent_of(holder)
        return parent_of(owner) if owner.tag == W.pPr else owner
    if holder.tag in (W.trPr, W.tcPr):
        return parent_of(holder)
    return holder if holder.tag in (W.numPr, M.r) else mark


def range_ends(root: Element) -> dict[Element, Element]:
    """By their starts."""
    open_ranges: dict[tuple[object, str | None], Element] = {}
    ends = {}
    for mark in root.iter(*RANGE_ENDS, *RANGE_ENDS.values()):
        if mark.tag in RANGE_ENDS:
            open_ranges[RANGE_ENDS[str(mark.tag)], mark.get(W.id)] = mark
        elif (start := open_ranges.pop((mark.tag, mark.get(W.id)), None)) is not None:
            ends[start] = mark
    return ends


def range_key(mark: Element) -> tuple[str, str | None]:
    """The same for both ends of a bookmark, a comment or another range."""
    return local_name(mark).removesuffix("Start").removesuffix("End"), mark.get(W.id)


def marks_by_range(roots: Iterable[Element]) -> dict[tuple[str, str | None], list[Element]]:
    ranges: dict[tuple[str, str | None], list[Element]] = {}
    for root in roots:
        for mark in root.iter(*RANGE_MARKS):
            ranges.setdefault(range_key(mark), []).append(mark)
    return ranges


def control_between(start: Element, end: Element | None) -> Element | None:
    """The content control or custom XML element of which one tag lies in this range."""
    if end is None:
        return None
    around_start = list(start.iterancestors(W.sdt, W.customXml))
    around_end = list(end.iterancestors(W.sdt, W.customXml))
    for control in (*around_start, *around_end):
        if (control in around_start) != (control in around_end):
            return control
    return None


def formatting_in(properties: Element | None) -> list[Element]:
    if properties is None:
        return []
    return [item for item in properties.iterchildren("*") if item.tag not in NOT_FORMATTING]


def replace_formatting(properties: Element, items: Iterable[Element]) -> None:
    """Its tracked changes, its paragraph mark and its headers stay, each where the schema has it."""
    for item in formatting_in(properties):
        properties.remove(item)
    leading = BEFORE_FORMATTING.get(str(properties.tag), ())
    start = sum(item.tag in leading for item in properties)
    properties[start:start] = list(items)


def old_properties(change: Element) -> Element | None:
    return child(change, str(change.tag).removesuffix("Change"))


def shape(element: Element) -> tuple[object, ...]:
    """Equal for properties that say the same, however they are spelled."""
    return element.tag, sorted(element.items()), [shape(item) for item in element.iterchildren("*")]
