"""Evens out the ways in which a PDF may spell the same text, and maps places in the result back."""

import re
import unicodedata

from docrelay_pdf.engines.strings import CJK, LINE_END_HYPHEN, well_formed
from docrelay_runtime.search.folding import PLAIN_FORMS, SOFT_HYPHEN

UNSEEN_MARKS = "\u200b\u200c\u200d\ufeff\u0640"
PDF_FORMS = PLAIN_FORMS | str.maketrans(LINE_END_HYPHEN, SOFT_HYPHEN, UNSEEN_MARKS)
NOT_ASCII = re.compile(r"[^\x00-\x7f][^\x00-\x7f]*")  # a pattern that opens with a repeat is slow to find
# Lines of Chinese or Japanese break anywhere, and a line may end in a hyphen that PDFium has not marked.
LINE_END_IN_CJK = re.compile(rf"(?<={CJK.pattern})[^\S\r\n]*[\r\n]\s*(?={CJK.pattern})")
SPACE_IN_CJK = re.compile(f" (?<={CJK.pattern} )(?={CJK.pattern})")
HYPHEN_AT_LINE_END = re.compile(r"-(?<=\w-) ?\r\n")
PIECE = re.compile(
    r"([!-,.-~]+(?![\u0300-\u036f]))|[\ud800-\udbff][\udc00-\udfff]|.[\u0300-\u036f\u3099\u309a\uff9e\uff9f]*",
    re.DOTALL,
)


def folded(text: str) -> str:
    has_cjk = not text.isascii() and bool(CJK.search(text))
    if has_cjk:
        text = LINE_END_IN_CJK.sub("", text)  # first, since full-width punctuation is about to become ASCII
    text = HYPHEN_AT_LINE_END.sub(SOFT_HYPHEN, _plain(text))
    text = " ".join(text.split()).replace(SOFT_HYPHEN + " ", SOFT_HYPHEN)
    return SPACE_IN_CJK.sub("", text) if has_cjk else text


def _plain(text: str) -> str:
    if text.isascii():
        return text
    text = NOT_ASCII.sub(lambda run: well_formed(run[0]).translate(PDF_FORMS), text)
    return unicodedata.normalize("NFKC", text)


def sources(text: str, result: str) -> list[int]:
    """For each character of `result`, which is `folded(text)`, the position in `text` that it came from."""
    found: list[int] = []
    for piece in PIECE.finditer(text):
        if piece[1]:
            found += range(*piece.span())
            continue
        for char in piece[0] if piece[0].isascii() else _plain(piece[0]):
            wanted = result[len(found) : len(found) + 1]
            # Folding only drops or evens out spaces and hyphens, so any other character keeps its turn.
            if wanted and (wanted == " " if char.isspace() else wanted != " "):
                found.append(piece.start())
    return found + [len(text) - 1] * (len(result) - len(found))
