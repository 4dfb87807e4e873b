"""Puts each run-in heading on the line of its text, as Word does and LibreOffice does not."""

from docrelay_docx.editing.paragraphs.places import run_in_edge
from docrelay_docx.editing.text import existing_runs
from docrelay_docx.wordml.document import Document, Paragraph
from docrelay_docx.wordml.elements import Element, W, child, detach, duplicate, ensure, place, put

# Word lays both out as the heading.
LAYOUT = (W.pageBreakBefore, W.tabs, W.ind, W.jc)
FONT = (W.rFonts, W.b, W.bCs, W.i, W.iCs, W.caps, W.smallCaps, W.color, W.sz, W.szCs, W.u)


def find(document: Document) -> list[tuple[Paragraph, Paragraph]]:
    """Each with its text."""
    edges = ((paragraph, run_in_edge(paragraph)) for paragraph in document.paragraphs)
    return [(heading, text) for heading, text in edges if text is not heading]


def join(heading: Paragraph, text: Paragraph) -> None:
    """The text's paragraph is the one that stays, so the heading's words take along what their style gave them."""
    styles = heading.document.styles
    for tag in LAYOUT:
        own = child(heading.element, W.pPr, tag)
        setting = styles.inherited(heading.style_id, W.pPr, tag) if own is None else own
        if setting is not None:
            put(ensure(text.element, W.pPr), duplicate(setting))
    for run in heading.element.iter(W.r):
        _add_missing(run, styles.font_settings(heading.style_id, FONT))
    existing_runs.prepend(text.element, [item for item in heading.element if item.tag != W.pPr])
    detach(heading.element)


def _add_missing(run: Element, settings: list[Element]) -> None:
    for setting in reversed(settings):
        if child(run, W.rPr, str(setting.tag)) is None:
            place(ensure(run, W.rPr), duplicate(setting))
