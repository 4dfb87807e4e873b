"""The indents that a list's item ends up with."""

from docrelay_docx.wordml.document import Document
from docrelay_docx.wordml.elements import Element, W, child, value
from docrelay_docx.wordml.lists.definitions import Level, style_indent

FIRST_LINE = ("hanging", "hangingChars", "firstLine", "firstLineChars")


def in_force(document: Document, paragraph: Element, level: Level) -> dict[str, str]:
    """The attributes of a w:ind, from its style, its list and itself."""
    style_id = value(paragraph, W.pPr, W.pStyle) or document.styles.default_id
    is_listed_by_style = child(paragraph, W.pPr, W.numPr, W.numId) is None
    indents = (
        document.styles.inherited(style_id, W.pPr, W.ind),
        child(level.element, W.pPr, W.ind),
        style_indent(document, style_id) if is_listed_by_style else None,
        child(paragraph, W.pPr, W.ind),
    )
    return _laid_over(indents)


def _laid_over(indents: tuple[Element | None, ...]) -> dict[str, str]:
    """A later one overrides an earlier. A first line either hangs or is indented."""
    found: dict[str, str] = {}
    for indent in indents:
        own = {} if indent is None else {key.rpartition("}")[2]: text for key, text in indent.items()}
        if any(name in own for name in FIRST_LINE):
            found = {name: text for name, text in found.items() if name not in FIRST_LINE}
        found |= own
    return found
