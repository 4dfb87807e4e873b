"""The formatting that a paragraph ends up with: its own, then its styles', then the document's defaults."""

from collections.abc import Iterator

from docrelay_docx.wordml.document import Document
from docrelay_docx.wordml.elements import Element, W, child, switch, value


def paragraph_setting(document: Document, properties: Element | None, tag: str, attribute: str = W.val) -> str | None:
    """`properties` is a w:pPr."""
    holders = (properties, *_inherited(document, properties, W.pPr))
    found = (child(holder, tag) for holder in holders)
    return next((item.get(attribute) for item in found if item is not None and attribute in item.attrib), None)


def is_justified(document: Document, properties: Element | None) -> bool:
    """Word stretches such a paragraph's lines to the margin, even one that ends in a line break."""
    return paragraph_setting(document, properties, W.jc) in ("both", "distribute")


def is_right_to_left(document: Document, properties: Element | None) -> bool:
    """`properties` is a w:pPr."""
    for holder in (properties, *_inherited(document, properties, W.pPr)):
        if (setting := switch(holder, W.bidi)) is not None:
            return setting
    return False


def _inherited(document: Document, properties: Element | None, tag: str) -> Iterator[Element | None]:
    for style in document.styles.chain(value(properties, W.pStyle) or document.styles.default_id):
        yield child(style, tag)
    if document.styles.by_id:
        yield document.styles.defaults(tag)
