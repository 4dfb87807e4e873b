"""Rules out, cheaply, the paragraphs that cannot hold a phrase. Reading one properly takes ten times as long."""

import unicodedata

from docrelay_docx.editing.matching import fold
from docrelay_docx.wordml.content import EQUATIONS, REMOVED
from docrelay_docx.wordml.document import Document, Paragraph
from docrelay_docx.wordml.elements import MC, W

# With any of these, a paragraph's text may be other than its w:t elements, joined.
IRREGULAR = W.all("vanish fldChar sym noBreakHyphen txbxContent ruby") | REMOVED | EQUATIONS | {MC.AlternateContent}


def _letters(text: str) -> str:
    """Without spaces, since tabs and line breaks are not in w:t."""
    return "".join(unicodedata.normalize("NFD", fold(text)).split())


class Sieve:
    def __init__(self, document: Document) -> None:
        tags = IRREGULAR | ({W.rStyle} if document.styles.hides_text else set())
        nodes = (node for _, part in document.stories for node in part.root.iter(*tags))
        irregular = {paragraph for node in nodes for paragraph in node.iterancestors(W.p)}
        self._paragraphs = document.paragraphs
        self._texts = []
        text_tag = W.t
        for paragraph in self._paragraphs:
            if paragraph.element in irregular:
                text = paragraph.text + paragraph.content.hidden
            else:
                text = "".join([node.text or "" for node in paragraph.element.iter(text_tag)])
            self._texts.append(_letters(text))

    def candidates(self, phrase: str) -> list[Paragraph]:
        """Every paragraph whose text or hidden text holds the phrase, and perhaps a few more."""
        phrase = _letters(phrase)
        return [paragraph for paragraph, text in zip(self._paragraphs, self._texts, strict=True) if phrase in text]
