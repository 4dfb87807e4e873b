"""Rules out, cheaply, the paragraphs that cannot hold a phrase. Reading one properly takes ten times as long."""

import unicodedata
from collections.abc import Iterator

from lxml import etree

from docrelay_docx.wordml.document import Document, Paragraph
from docrelay_docx.wordml.elements import Element, W
from docrelay_docx.wordml.objects import DRAWINGS
from docrelay_docx.wordml.styles.sheet import Styles
from docrelay_docx.wordml.text.appearance import PLAIN, TELLING_WORDS, of_style
from docrelay_docx.wordml.text.content import EQUATIONS, REMOVED
from docrelay_docx.wordml.text.symbols import is_symbol_font
from docrelay_runtime.search.folding import SOFT_HYPHEN, flatten_figures, fold

# With any of these, what a paragraph shows may be other than the text in its XML.
IRREGULAR = W.all("vanish sym noBreakHyphen ruby fldChar fldData instrText delInstrText delText")
IRREGULAR |= REMOVED | EQUATIONS | DRAWINGS
ASCII_NON_LETTERS = b"-" + bytes(code for code in range(128) if chr(code).isspace())


def _letters(utf8: bytes) -> bytes:
    """Without spaces, since tabs and line breaks are not in w:t, or hyphens, which a soft one may stand for."""
    if utf8.isascii():
        return utf8.translate(None, ASCII_NON_LETTERS)
    letters = fold(flatten_figures(utf8.decode())).replace(SOFT_HYPHEN, "").replace("-", "")
    return "".join(unicodedata.normalize("NFD", letters).split()).encode()


def _irregular_nodes(root: Element, styles: Styles) -> Iterator[Element]:
    yield from root.iter(*IRREGULAR)
    yield from (fonts for fonts in root.iter(W.rFonts) if is_symbol_font(fonts.get(W.ascii, "")))
    for reference in root.iter(W.rStyle, W.pStyle):
        if not styles.mentions(TELLING_WORDS):
            break
        if of_style(styles, reference.get(W.val)) != PLAIN:
            yield reference


class PhraseFilter:
    def __init__(self, document: Document) -> None:
        nodes = (node for _, part in document.stories for node in _irregular_nodes(part.root, document.styles))
        irregular = {paragraph for node in nodes for paragraph in node.iterancestors(W.p)}
        self._paragraphs = document.paragraphs
        self._texts = []
        for paragraph in self._paragraphs:
            if paragraph.element in irregular:
                text = (paragraph.text + paragraph.content.hidden).encode()
            else:
                text = etree.tostring(paragraph.element, method="text", encoding="utf-8")
            self._texts.append(_letters(text))

    def candidates(self, phrase: str) -> list[Paragraph]:
        """Every paragraph whose text or hidden text holds the phrase, and perhaps a few more."""
        letters = _letters(phrase.encode())
        return [paragraph for paragraph, text in zip(self._paragraphs, self._texts, strict=True) if letters in text]
