"""Paragraphs that become one when the pending deletion of a paragraph mark is accepted."""

from docrelay_docx.wordml.elements import Element, W, child
from docrelay_docx.wordml.text.content import Content

BLOCKS = W.all("p tbl sdt customXml altChunk")


def mark_is_deleted(paragraph: Element) -> bool:
    mark = child(paragraph, W.pPr, W.rPr)
    return mark is not None and next(mark.iterchildren(W.del_, W.moveFrom), None) is not None


def adjacent_paragraph(block: Element, backwards: bool = False) -> Element | None:
    """The block beside this one, if that is a paragraph."""
    beside = next(block.itersiblings(*BLOCKS, preceding=backwards), None)
    return beside if beside is not None and beside.tag == W.p else None


def runs_on(block: Element) -> bool:
    """Whether it is a paragraph whose content will become part of the next one."""
    return block.tag == W.p and mark_is_deleted(block) and adjacent_paragraph(block) is not None


def joined_with(paragraph: Element) -> list[Element]:
    """The paragraph among those that it will be joined with, in order. The last one's mark is the one that stays."""
    while (previous := adjacent_paragraph(paragraph, backwards=True)) is not None and mark_is_deleted(previous):
        paragraph = previous
    group = [paragraph]
    while mark_is_deleted(group[-1]) and (following := adjacent_paragraph(group[-1])) is not None:
        group.append(following)
    return group


def is_blank(paragraph: Element) -> bool:
    """Whether it will show nothing once tracked changes are accepted."""
    content = Content(paragraph)
    return not (content.text or content.hidden or any(item.tag != W.commentReference for item in content.objects))


def is_going(paragraph: Element) -> bool:
    """Whether its deletion is pending: it is blank, and loses its mark or gives it to the text before."""
    if not is_blank(paragraph):
        return False
    return mark_is_deleted(paragraph) or not all(map(is_blank, joined_with(paragraph)))
