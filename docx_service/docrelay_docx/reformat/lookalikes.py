"""Finds paragraphs that are headings only by their size, which restyling takes from them."""

from collections import Counter
from collections.abc import Iterable

from docrelay_docx.wordml.document import Document, Paragraph
from docrelay_docx.wordml.elements import W, child, number

DEFAULT_HALF_POINTS = 20
LARGER = 1.2  # than the body text
LONGEST_HEADING_CHARS = 120
SENTENCE_ENDS = (".", "。", ",", ";")


def heading_lookalikes(document: Document, paragraphs: Iterable[Paragraph]) -> list[Paragraph]:
    styles = document.part("styles")
    default = number(styles.root if styles else None, W.docDefaults, W.rPrDefault, W.rPr, W.sz) or DEFAULT_HALF_POINTS
    by_style: dict[str, int] = {}
    smallest: dict[Paragraph, int] = {}
    characters: Counter[int] = Counter()
    for paragraph in paragraphs:
        if paragraph.setting.cell or paragraph.setting.box is not None or not paragraph.text.strip():
            continue
        if (style_id := paragraph.style_id) not in by_style:
            by_style[style_id] = number(document.styles.inherited(style_id, W.rPr, W.sz)) or default
        written = [piece.node.getparent() for piece in paragraph.content.pieces if piece.text.strip()]
        smallest[paragraph] = min(number(child(run, W.rPr), W.sz) or by_style[style_id] for run in written)
        characters[smallest[paragraph]] += len(paragraph.text)
    body_size = max(characters, key=characters.__getitem__, default=default)
    return [item for item, size in smallest.items() if size >= body_size * LARGER and _reads_as_heading(item.text)]


def _reads_as_heading(text: str) -> bool:
    return len(text) <= LONGEST_HEADING_CHARS and not text.rstrip().endswith(SENTENCE_ENDS)
