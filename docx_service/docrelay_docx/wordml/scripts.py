"""What new text needs in order to look right in East Asian and right-to-left scripts."""

import re
import unicodedata
from typing import NamedTuple

from docrelay_docx.wordml.elements import Element, W, duplicate, ensure, new
from docrelay_docx.wordml.runs import new_run

HAN, KANA, HANGUL = "\u3400-\u9fff\uf900-\ufaff\U00020000-\U0003ffff", "\u3040-\u30ff", "\u1100-\u11ff\uac00-\ud7af"
FULL_WIDTH = "\u3001-\u303f\uff01-\uff9f"
UNSPACED = re.compile(f"[{HAN}{KANA}{FULL_WIDTH}]")
EAST_ASIAN = re.compile(f"[{HAN}{KANA}{FULL_WIDTH}{HANGUL}]")
# Word draws these narrow, in the Latin font, unless the run says that they are East Asian.
SHARED_PUNCTUATION = re.compile("[‘’“”—…·]")
RIGHT_TO_LEFT = "\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc"
RIGHT_TO_LEFT_LETTER = re.compile(f"[{RIGHT_TO_LEFT}]")
RIGHT_TO_LEFT_PHRASE = re.compile(rf"([{RIGHT_TO_LEFT}](?:[\W\d]*[{RIGHT_TO_LEFT}])*)")
LEFT_TO_RIGHT_PHRASE = re.compile(rf"([^\W\d{RIGHT_TO_LEFT}](?:[^{RIGHT_TO_LEFT}]*[^\W{RIGHT_TO_LEFT}])?)")
# Japanese has at least this many kana to a kanji; Chinese that quotes a Japanese name has far fewer.
LEAST_KANA_SHARE = 0.1


class Language(NamedTuple):
    """Its font comes with Office on both Windows and macOS."""

    tag: str
    font: str


def east_asian_language(text: str) -> Language | None:
    han, kana, hangul = ("".join(re.findall(f"[{letters}]+", text)) for letters in (HAN, KANA, HANGUL))
    if len(hangul) > len(han) + len(kana):
        return Language("ko-KR", "Malgun Gothic")
    if len(kana) > LEAST_KANA_SHARE * len(han):
        return Language("ja-JP", "Yu Gothic")
    if len(han.encode("big5", "ignore")) > len(han.encode("gb2312", "ignore")):
        return Language("zh-TW", "Microsoft JhengHei")
    return Language("zh-CN", "DengXian") if han else None


class Script(NamedTuple):
    """How one paragraph's text is written."""

    right_to_left: bool
    unspaced: bool

    @classmethod
    def of(cls, text: str) -> "Script":
        if text.isascii():
            return cls(False, False)
        first = next((kind for kind in map(unicodedata.bidirectional, text) if kind in ("L", "R", "AL")), "L")
        latin_words = len(re.findall("[A-Za-z]+", text))
        return cls(first != "L", len(UNSPACED.findall(text)) > latin_words)

    def runs(self, text: str, properties: Element) -> list[Element]:
        """One run, or one for each change of direction. They take over `properties`, a w:rPr."""
        if self.unspaced and SHARED_PUNCTUATION.search(text):
            ensure(properties, W.rFonts).set(W.hint, "eastAsia")
        if not self.right_to_left and not RIGHT_TO_LEFT_LETTER.search(text):
            return [new_run(text, properties)]
        against_the_grain = LEFT_TO_RIGHT_PHRASE if self.right_to_left else RIGHT_TO_LEFT_PHRASE
        found = []
        for position, piece in enumerate(against_the_grain.split(text)):
            if piece:
                own = duplicate(properties)
                if self.right_to_left != bool(position % 2):
                    ensure(own, W.rtl)
                found.append(new_run(piece, own))
        return found

    def paragraph(self, properties: Element, content: list[Element]) -> Element:
        """It takes over `properties`, a w:pPr."""
        if self.right_to_left:
            ensure(properties, W.bidi)
        return new(W.p, *[properties] * bool(len(properties)), *content)
