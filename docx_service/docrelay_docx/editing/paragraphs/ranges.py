"""What lies between the `index` and the `through` of an operation."""

from docrelay.errors import invalid
from docrelay_docx.wordml import structure
from docrelay_docx.wordml.document import Document, Paragraph
from docrelay_docx.wordml.elements import Element, W, parent_of
from docrelay_docx.wordml.text.joins import BLOCKS

BLOCK_CONTAINERS = W.all("body tc txbxContent hdr ftr footnote endnote")


def paragraphs_between(document: Document, index: int, through: int | None) -> list[Paragraph]:
    first = document.paragraph(index)
    if through is None:
        return [first]
    last = document.paragraph(through)
    if through < index:
        raise invalid(f"through ({through}) comes before index ({index}).")
    if first.part is not last.part:
        raise invalid(f"Paragraphs {index} and {through} lie in different stories, such as the body and a header.")
    return document.paragraphs[index - 1 : through]


def whole_rows(paragraphs: list[Paragraph]) -> dict[Element, list[Paragraph]]:
    """The outermost rows that lie wholly among these neighbouring paragraphs, each with its own."""
    rows: dict[Element, list[Paragraph]] = {}
    for paragraph in paragraphs:
        for row in paragraph.element.iterancestors(W.tr):
            rows.setdefault(row, []).append(paragraph)
    whole = {row for row, own in rows.items() if _covers(own[0].element, own[-1].element, row)}
    return {row: own for row, own in rows.items() if row in whole and whole.isdisjoint(row.iterancestors(W.tr))}


def whole_blocks(first: Element, last: Element) -> tuple[Element, Element] | None:
    """The two siblings that start and end with these paragraphs. None if that would cut a table or a control."""
    ends = {block.getparent(): block for block in (last, *last.iterancestors()) if block.tag in BLOCKS}
    for start in (first, *first.iterancestors(*BLOCKS)):
        end = ends.get(start.getparent())
        if end is None or structure.container_of(start).tag not in BLOCK_CONTAINERS:
            continue
        if not (_starts_with(start, first) and ends_with(end, last)):
            return None
        while (control := _control_around(start)) is not None and _covers(first, last, control):
            start = end = control
        return start, end
    return None


def _control_around(block: Element) -> Element | None:
    holder = parent_of(block)
    return parent_of(holder) if holder.tag == W.sdtContent else None


def _covers(first: Element, last: Element, holder: Element) -> bool:
    return _starts_with(holder, first) and ends_with(holder, last)


def _starts_with(holder: Element, paragraph: Element) -> bool:
    return next(holder.iter(W.p), None) is paragraph


def ends_with(holder: Element, paragraph: Element) -> bool:
    """A text box counts as part of the paragraph that holds it."""
    host = next(holder.iterancestors(W.p), None)
    own = [item for item in holder.iter(W.p) if next(item.iterancestors(W.p), None) is host]
    return bool(own) and own[-1] in (paragraph, *paragraph.iterancestors(W.p))
