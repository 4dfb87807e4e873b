"""A field's code, such as `REF _Ref12 \\r \\h`, and the formats that it asks for."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field

from docrelay_docx.wordml.lists.number_formats import formatted

TOKEN = re.compile(r'\\(?P<switch>[^\s"])|"(?P<quoted>[^"]*)"?|(?P<word>[^\s"\\]+)')
GENERAL_SWITCHES = "*#@"
# By kind of field, the switches that a value may follow.
VALUED_SWITCHES = {"TOC": "abcdflnopst", "TC": "fl", "SEQ": "rs", "REF": "d", "MERGEFIELD": "bf"}
KEEPS_FONT = ("mergeformat", "charformat")
# The list format for each name: as written in lower case, and in capitals.
NUMBER_FORMATS = {
    "arabic": ("decimal", "decimal"),
    "roman": ("lowerRoman", "upperRoman"),
    "alphabetic": ("lowerLetter", "upperLetter"),
    "ordinal": ("ordinal", "ordinal"),
}
WORDED_FORMATS = {"cardtext": "cardinalText", "ordtext": "ordinalText"}
CASES: dict[str, Callable[[str], str]] = {
    "upper": str.upper,
    "lower": str.lower,
    "firstcap": lambda text: text[:1].upper() + text[1:],
    "caps": lambda text: re.sub(r"(?<!\S)\w", lambda letter: letter[0].upper(), text),
}


class NotComputedError(Exception):
    """A field's result cannot be worked out. The message says why, to follow the field's name."""


@dataclass
class FieldCode:
    text: str
    kind: str = ""
    arguments: list[str] = field(default_factory=list)
    switches: dict[str, str] = field(default_factory=dict)  # by letter, with any value
    formats: list[str] = field(default_factory=list)  # the values of \*

    @property
    def target(self) -> str:
        """The bookmark or sequence that it names. Word ignores their case."""
        return self.arguments[0].casefold() if self.arguments else ""

    def format(self, result: str) -> str:
        if "#" in self.switches:
            result = _padded(result, self.switches["#"])
        for name in self.formats:
            result = _in_format(result, name)
        return result


def parse(text: str) -> FieldCode:
    code = FieldCode(" ".join(text.split()))
    awaiting = ""
    for token in TOKEN.finditer(text):
        if token["switch"]:
            letter = token["switch"].lower()
            code.switches[letter] = ""
            awaiting = letter if letter in GENERAL_SWITCHES + VALUED_SWITCHES.get(code.kind, "") else ""
            continue
        word = token["word"] or token["quoted"]
        if not code.kind:
            code.kind = word.upper()
        elif awaiting == "*":
            code.formats.append(word)
        elif awaiting:
            code.switches[awaiting] = word
        else:
            code.arguments.append(word)
        awaiting = ""
    return code


def _padded(result: str, picture: str) -> str:
    if not result.isdecimal() or picture.strip("0#"):
        raise NotComputedError("has a number format that only Word applies")
    return result.zfill(picture.count("0"))


def _in_format(result: str, name: str) -> str:
    key = name.lower()
    if key in KEEPS_FONT:
        return result
    if key in CASES:
        return CASES[key](result)
    if key not in NUMBER_FORMATS and key not in WORDED_FORMATS:
        raise NotComputedError(f"has the format {name}, which only Word applies")
    if not re.fullmatch(r"\d{1,6}", result):
        return result
    if key in WORDED_FORMATS:
        return number_in(int(result), WORDED_FORMATS[key]).lower()
    lower, upper = NUMBER_FORMATS[key]
    return number_in(int(result), upper if name[0].isupper() else lower)


def number_in(count: int, list_format: str) -> str:
    text = formatted(count, list_format)
    if text is None:
        raise NotComputedError(f"counts in the format {list_format}, which only Word applies")
    return text
