"""The spacing and breaks that depend on a block's neighbours."""

from itertools import zip_longest

from docrelay_docx.building import paragraphs
from docrelay_docx.building.properties import update_property
from docrelay_docx.markdown.destination import Destination, sets_apart
from docrelay_docx.wordml import dialects
from docrelay_docx.wordml.elements import Element, W, child
from docrelay_docx.wordml.inheritance import is_justified

SPACE_AFTER_TABLE_TWIPS = 200
GAP_TWIPS = 120
LONGEST_LEAD_IN_CHARS = 200


def is_item(block: Element | None) -> bool:
    return child(block, W.pPr, W.numPr) is not None


def finished(blocks: list[Element], destination: Destination) -> list[Element]:
    document, result = destination.document, []
    for block, following in zip_longest(blocks, blocks[1:]):
        paragraph_follows = following is not None and following.tag == W.p
        if _is_only_a_page_break(block) and paragraph_follows:
            update_property(following, W.pageBreakBefore)  # as a paragraph of its own, it leaves an empty line or page
            continue
        result.append(block)
        if block.tag == W.p:
            _finish_paragraph(block, following, destination)
        elif not paragraph_follows:  # Word joins tables that touch, and ends no story with one
            result.append(paragraphs.new_paragraph())
            update_property(result[-1], W.spacing, before=0, after=0)
        elif document.styles.heading_level(following) is None:
            update_property(following, W.spacing, before=SPACE_AFTER_TABLE_TWIPS)
    for block in result:
        dialects.spell_for(document.package, block)
    return result


def _finish_paragraph(paragraph: Element, following: Element | None, destination: Destination) -> None:
    document, properties = destination.document, child(paragraph, W.pPr)
    if next(paragraph.iter(W.br), None) is not None and is_justified(document, properties):
        update_property(paragraph, W.jc, val="left")
    goes_on = (is_item(paragraph) and is_item(following)) or child(properties, W.keepNext) is not None
    if destination.needs_gaps and not goes_on and not sets_apart(document, properties):
        update_property(paragraph, W.spacing, after=GAP_TWIPS)
    if following is not None and _leads_in(paragraph):
        update_property(paragraph, W.keepNext)


def _leads_in(paragraph: Element) -> bool:
    """A line that ends in a colon belongs on the page of the list, table or code that it announces."""
    text = "".join(node.text or "" for node in paragraph.iter(W.t))
    return text.endswith((":", "：")) and len(text) <= LONGEST_LEAD_IN_CHARS and not is_item(paragraph)


def _is_only_a_page_break(block: Element) -> bool:
    return len(block) == 1 and len(block[0]) == 1 and block[0][0].get(W.type) == "page"
