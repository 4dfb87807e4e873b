"""What Word needs of the blocks in a cell or story, and removing one without breaking that."""

from collections.abc import Callable

from docrelay_docx.wordml.elements import Element, W, child, detach, local_name, new, parent_of
from docrelay_docx.wordml.review.revisions import RANGE_MARKS
from docrelay_docx.wordml.walk import members

TRANSPARENT = W.all("sdt sdtContent customXml")
CONTAINER_NAMES = {"tc": "cell", "txbxContent": "text box", "footnote": "note", "endnote": "note", "body": "document"}
UNSEEN = RANGE_MARKS | W.all("pPr proofErr")
# Wrappers that mean nothing once their runs are gone.
RUN_WRAPPERS = W.all("ins del moveTo moveFrom smartTag dir bdo")
WRAPPER_PROPERTIES = W.all("rPr smartTagPr")


def has_content(holder: Element) -> bool:
    """Whether a paragraph or link holds more than its properties, bookmarks and comments' anchors."""
    return any(map(_is_content, holder.iterchildren("*")))


def _is_content(item: Element) -> bool:
    if item.tag == W.r:
        return any(node.tag not in (W.rPr, W.commentReference) for node in item)
    return item.tag not in UNSEEN


def container_of(block: Element) -> Element:
    return next(ancestor for ancestor in block.iterancestors() if ancestor.tag not in TRANSPARENT)


def neighbour(block: Element, backwards: bool = False) -> Element | None:
    """The next paragraph or table in the same cell or story, looking through content controls."""
    while True:
        for sibling in block.itersiblings(preceding=backwards):
            if sibling.tag in (W.p, W.tbl, W.altChunk):
                return sibling
            if sibling.tag in TRANSPARENT and (inner := list(members(sibling, W.p, W.tbl))):
                return inner[-1 if backwards else 0]
        block = parent_of(block)
        if block.tag not in TRANSPARENT:
            return None


def reason_to_stay(paragraph: Element, is_gone: Callable[[Element], bool] = lambda _: False) -> str | None:
    """`is_gone` names the tables and the earlier paragraphs that are as good as removed."""
    if child(paragraph, W.pPr, W.sectPr) is not None:
        return "it holds a section break"
    after = neighbour(paragraph)
    while after is not None and after.tag == W.tbl and is_gone(after):
        after = neighbour(after)
    if after is not None and after.tag != W.tbl:
        return None
    before = neighbour(paragraph, backwards=True)
    while before is not None and is_gone(before):
        before = neighbour(before, backwards=True)
    if after is None and (before is None or before.tag == W.tbl):
        container = CONTAINER_NAMES.get(local_name(container_of(paragraph)), "story")
        return f"Word needs a paragraph at the end of a {container}"
    if before is not None and before.tag == W.tbl:
        return "Word would join the tables before and after it"
    return None


def remove_from_run(node: Element) -> None:
    """Removes a run's child, then the run and its wrappers if that leaves them empty."""
    holder = node.getparent()
    detach(node)
    while holder is not None and (holder.tag == W.r or holder.tag in RUN_WRAPPERS):
        if any(item.tag not in WRAPPER_PROPERTIES for item in holder):
            return
        empty, holder = holder, holder.getparent()
        detach(empty)


def remove_block(block: Element) -> int:
    """Removes a paragraph, table, row or cell, with whatever that leaves empty. Returns how many controls went."""
    controls = 0
    while (holder := block.getparent()) is not None:
        detach(block)
        if next(members(holder, W.p, W.tbl, W.tr, W.tc, W.altChunk), None) is not None:
            break
        if holder.tag not in (*TRANSPARENT, W.tr, W.tbl):
            has_properties = holder.tag == W.tc and child(holder, W.tcPr) is not None
            holder.insert(1 if has_properties else 0, new(W.p))
            break
        block = parent_of(holder) if holder.tag == W.sdtContent else holder
        if block.tag in TRANSPARENT:
            controls += 1
        for mark in list(block.iter(*RANGE_MARKS)):
            block.addprevious(mark)
    return controls
