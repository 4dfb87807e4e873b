"""The spacing and breaks that depend on a block's neighbours."""

from docrelay_docx.markdown.destination import Destination, sets_apart
from docrelay_docx.wordml.elements import Element, W, child, ensure, new
from docrelay_docx.wordml.inheritance import is_justified
from docrelay_docx.wordml.strict_values import name_sides_strictly

SPACE_AFTER_TABLE_TWIPS = 200
GAP_TWIPS = 120


def set_property(paragraph: Element, tag: str, **attributes: object) -> None:
    """Keeps the property's other attributes."""
    ensure(paragraph, W.pPr, tag).attrib.update({getattr(W, name): str(item) for name, item in attributes.items()})


def is_item(block: Element | None) -> bool:
    return child(block, W.pPr, W.numPr) is not None


def finished(blocks: list[Element], destination: Destination) -> list[Element]:
    document, result = destination.document, []
    for block, following in zip(blocks, [*blocks[1:], None], strict=False):
        paragraph_follows = following is not None and following.tag == W.p
        if _is_only_a_page_break(block) and paragraph_follows and following is not None:
            set_property(following, W.pageBreakBefore)  # as a paragraph of its own, it leaves an empty line or page
            continue
        result.append(block)
        if block.tag == W.p:
            _finish_paragraph(block, following, destination)
        elif following is None or not paragraph_follows:  # Word joins tables that touch, and ends no story with one
            result.append(new(W.p, new(W.pPr, new(W.spacing, before=0, after=0))))
        elif document.styles.heading_level(following) is None:
            set_property(following, W.spacing, before=SPACE_AFTER_TABLE_TWIPS)
    for block in result * document.package.is_strict:
        name_sides_strictly(block)
    return result


def _finish_paragraph(paragraph: Element, following: Element | None, destination: Destination) -> None:
    document, properties = destination.document, child(paragraph, W.pPr)
    if next(paragraph.iter(W.br), None) is not None and is_justified(document, properties):
        set_property(paragraph, W.jc, val="left")
    goes_on = (is_item(paragraph) and is_item(following)) or child(properties, W.keepNext) is not None
    if destination.needs_gaps and not goes_on and not sets_apart(document, properties):
        set_property(paragraph, W.spacing, after=GAP_TWIPS)


def _is_only_a_page_break(block: Element) -> bool:
    return len(block) == 1 and len(block[0]) == 1 and block[0][0].get(W.type) == "page"
