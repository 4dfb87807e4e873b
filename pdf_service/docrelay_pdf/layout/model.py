"""The blocks that a page is laid out in."""

from dataclasses import dataclass

from docrelay_pdf.engines.model import Style
from docrelay_pdf.page.model import Line, Word
from docrelay_pdf.page.scripts import word_count
from docrelay_pdf.tables.model import Table

# Type that a reader sees as larger or smaller than the body's, as multiples of its size.
LARGER_TYPE = 1.09
SMALLER_TYPE = 0.93
LEAST_PROSE_WORDS = 12
LONGEST_MINOR_WORD = 4  # such as "of" and "with", which a title leaves in lower case


@dataclass(eq=False)
class Paragraph:
    lines: list[Line]
    text: str
    x0: float
    top: float
    x1: float
    bottom: float
    style: Style
    words: list[Word]
    in_figure: bool = False
    in_box: bool = False  # of a form
    in_margin: bool = False  # a running header or footer
    level: int = 0  # as a heading


Block = Paragraph | Table


def length_in_words(block: Block) -> int:
    """Chinese and Japanese have no spaces to count."""
    if isinstance(block, Table) or block.text.isascii():
        return len(block.words)
    return word_count(block.text)


def lettered(words: list[Word]) -> list[Word]:
    """Numbers and marks are often in another font than their text, so a style is judged without them."""
    return [word for word in words if any(map(str.isalpha, word.text))]


def is_in_title_case(words: list[Word]) -> bool:
    """Two words or more, with initial capitals and no figures."""
    texts = [word.text for word in words]
    if len(texts) < 2 or not (texts[0].istitle() and texts[-1].istitle() and texts[-1].rstrip("?").isalpha()):
        return False
    return all(text[0].isupper() or (text.islower() and len(text) <= LONGEST_MINOR_WORD) for text in texts)
