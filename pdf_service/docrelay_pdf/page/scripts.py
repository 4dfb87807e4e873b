"""Kinds of characters and words that layout treats in their own way."""

import re
import unicodedata

from docrelay_pdf.engines.strings import CJK

# Symbol fonts put their bullets in the private-use area.
BULLETS = "•●○◦▪▫■□◆◇❖➢➤►▶▸‣⁃·∙✓✔➔\ue000-\uf8ff"
BULLET = re.compile(f"[{BULLETS}]")
ENUMERATOR = re.compile(r"\(?(\d{1,3}|[a-zA-Z]|[ivx]{1,5}|[IVX]{1,5})[.)]|\[\d{1,3}\]")
MARKER = re.compile(rf"[-–—*o§\ufffd{BULLETS}]|{ENUMERATOR.pattern}")
SECTION_NUMBER = re.compile(r"(\d{1,2}(?:\.\d{1,2})*\.?|[A-Z](?:\.\d{1,2})+\.?|[IVX]{1,5}\.|[A-Z]\.)(?=\s|$)")
NUMBER = re.compile(
    r"[-–−+±△▲<>≤≥~(\[$€£¥ ]*\.?\d[-–−+±\d.,%()\[\]*/:$€£ ¹²³⁰-⁹]*([eE][-+]\d+|[a-zA-Z†‡])?"
    r"|(?=[ivx]{2})x{0,3}(ix|iv|v?i{0,3})"
    r"|[-–—―]+|[nN]\.?/?[aA]\.?"  # what stands for a missing number
)
LEADER = re.compile(r"[.…·]{4,}|…{2,}|[-_=]{6,}")
CAPTION = re.compile(
    r"(table|figure|fig\.|tab\.|exhibit|chart|diagram|graph|tabelle|abbildung|tableau|tabla|figura|tabella|[图表図])"
    r"\s*([A-Z]{0,3}[-.]?\d|[IVX]+\b|[A-Z]\b[.:]|:|(?<=(?-i:[A-Z]))\. )",
    re.I,
)
NOTE = re.compile(r"(sources?|notes?|quelle|fuente)\s*[:.]", re.I)


def comparable(title: str) -> str:
    """Its bare letters. A bookmark may leave out its heading's number, and a field's name its label's accents."""
    return "".join(filter(str.isalpha, unicodedata.normalize("NFKD", title.casefold())))


def word_count(text: str) -> int:
    """Chinese and Japanese have no spaces; about two characters make a word."""
    return text.count(" ") + 1 + (0 if text.isascii() else len(CJK.findall(text)) // 2)
