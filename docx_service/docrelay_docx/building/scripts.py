"""What new text needs in order to look right in East Asian and right-to-left scripts."""

import re
import unicodedata
from itertools import cycle
from typing import NamedTuple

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
LATIN_WORD = re.compile("[A-Za-z]+")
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

    right_to_left: bool = False
    unspaced: bool = False  # mostly Chinese or Japanese

    @classmethod
    def of(cls, text: str, amid_right_to_left: bool = False) -> "Script":
        """The first letter decides. Amid right-to-left text, only a paragraph with no such letter turns away."""
        first = _first_letters_direction(text)
        right_to_left = first in ("R", "AL")
        if amid_right_to_left and (first is None or has_right_to_left(text)):
            right_to_left = True
        unspaced = not text.isascii() and len(UNSPACED.findall(text)) > len(LATIN_WORD.findall(text))
        return cls(right_to_left, unspaced)

    def widens_punctuation_of(self, text: str) -> bool:
        return self.unspaced and bool(SHARED_PUNCTUATION.search(text))

    def stretches(self, text: str) -> list[tuple[str, bool]]:
        """The text, cut where its direction changes. Each piece comes with whether it reads from the right."""
        if not self.right_to_left and not has_right_to_left(text):
            return [(text, False)] if text else []
        opposite_phrase = LEFT_TO_RIGHT_PHRASE if self.right_to_left else RIGHT_TO_LEFT_PHRASE
        directions = cycle((self.right_to_left, not self.right_to_left))
        pieces = zip(opposite_phrase.split(text), directions, strict=False)
        return [(piece, direction) for piece, direction in pieces if piece]


def has_right_to_left(text: str) -> bool:
    return bool(RIGHT_TO_LEFT_LETTER.search(text))


def _first_letters_direction(text: str) -> str | None:
    """Unicode's class of the first character that has a direction of its own."""
    return next((kind for kind in map(unicodedata.bidirectional, text) if kind in ("L", "R", "AL")), None)
