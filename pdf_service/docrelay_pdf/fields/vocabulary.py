"""The labels in `languages/`, and how they are found in text. A label stands for one or more concepts."""

import re
import tomllib
import unicodedata
from collections.abc import Callable, Iterator
from functools import cache, lru_cache
from importlib.resources import files
from itertools import product
from typing import Any, NamedTuple

HAN = "\u3041-\u3096\u30a1-\u30fa\u30fc\u3400-\u9fff"  # with Japanese kana
# Chinese and Japanese have no spaces, so each character is a word. "n°" is one word, and digits are apart from letters.
TOKEN = re.compile(rf"[{HAN}]|(?<![^\W\d_])[nN] ?[°º]|[nN]\.[°º]|[#№]|\d+|[^\W\d_{HAN}]+")
CHINESE = re.compile(f"[{HAN}]")
DIGIT = re.compile(r"\d")
COLONS = (":", "：")
CHOICE = re.compile(r"\(([^()]*)\)")
UNACCENTED = str.maketrans({"ł": "l", "ı": "i", "ø": "o", "đ": "d", "°": "o", "#": "no", " ": "", ".": ""})


class Token(NamedTuple):
    key: str
    start: int
    end: int


@lru_cache(maxsize=20_000)
def _folded(word: str) -> str:
    letters = unicodedata.normalize("NFKD", word).casefold().translate(UNACCENTED)
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


def tokens(text: str) -> list[Token]:
    return [Token(_folded(match[0]), *match.span()) for match in TOKEN.finditer(text)]


def key_of(text: str) -> str:
    """What is left of a text without case, accents, spaces and punctuation."""
    return "".join(map(_folded, TOKEN.findall(text)))


def _spellings(entry: str) -> Iterator[str]:
    parts = CHOICE.split(entry)
    choices = [part.split("|") if position % 2 else [part] for position, part in enumerate(parts)]
    keys = [list(map(key_of, group)) for group in choices]
    return map("".join, product(*keys))


class Vocabulary:
    def __init__(self) -> None:
        self.languages: list[str] = []
        self.meanings: dict[str, dict[str, set[str]]] = {}  # label, language, concepts
        self.currencies: dict[str, dict[str, str]] = {}  # language, sign, code
        self.answers: dict[str, bool] = {}
        self.months: dict[str, dict[str, int]] = {}  # language, name, number
        self.organisation_words: set[str] = set()
        self.heading_endings: set[str] = set()
        self.street_endings: tuple[str, ...] = ()
        for file in sorted(files(__package__).joinpath("languages").iterdir(), key=lambda file: file.name):
            self._add_language(file.name.removesuffix(".toml"), tomllib.loads(file.read_text(encoding="utf-8")))
        self._beginnings = {key[:length] for key in self.meanings for length in range(1, len(key) + 1)}

    def _add_language(self, language: str, content: dict[str, Any]) -> None:
        self.languages.append(language)
        self.currencies[language] = content.get("currencies", {})
        self.months[language] = {key_of(name): number for name, number in content.get("months", {}).items()}
        for concept, entries in content["labels"].items():
            keys = {key for entry in entries.split(",") for key in _spellings(entry) if key}
            self._add_concept(language, concept, keys)

    def _add_concept(self, language: str, concept: str, keys: set[str]) -> None:
        if concept in ("yes", "no"):
            self.answers |= dict.fromkeys(keys, concept == "yes")
        elif concept == "street_ending":
            self.street_endings += tuple(keys)
        elif concept == "heading_ending":
            self.heading_endings |= keys
        elif concept == "organisation_word":
            self.organisation_words |= keys
        else:
            for key in keys:
                self.meanings.setdefault(key, {}).setdefault(language, set()).add(concept)

    def concepts(self, text: str) -> set[str]:
        """What the whole of a text means, in any language."""
        return set().union(*self.meanings.get(key_of(text), {}).values())

    def matches(self, words: list[Token], accept: Callable[[str], object]) -> Iterator[Token]:
        """The longest label at each place, so that "due date" is never read as "date"."""
        position = 0
        while position < len(words):
            key = ""
            longest = None
            after = position + 1
            for last in range(position, len(words)):
                key += words[last].key
                if key not in self._beginnings:
                    break
                if key in self.meanings and accept(key):
                    longest = Token(key, words[position].start, words[last].end)
                    after = last + 1
            if longest:
                yield longest
            position = after


@cache
def vocabulary() -> Vocabulary:
    return Vocabulary()
