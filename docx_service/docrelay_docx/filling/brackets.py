"""Tells what words in square brackets are: templates write blanks so, but also options, notes and citations."""

import re
from enum import Enum, auto

LONGEST_NAME = 80
LONGEST_INSTRUCTION = 160


def _pattern(text: str) -> re.Pattern[str]:
    return re.compile(text, re.IGNORECASE | re.VERBOSE)


THINGS = """names?|date|day|month|year|time|address|amount|sum|number|no\\.|title|e-?mail|(?:tele)?phone|price|fee|rate
    |city|state|country|jurisdiction|location|place|company|party|client|customer|description|details|dd|yyyy|tbd|tbc"""
NAMES_A_THING = _pattern(rf"\b(?:{THINGS})(?!\w)|\w_\w")
DESCRIBES_A_THING = _pattern(rf"(?:{THINGS})\s(?:of|by|on|for|in|from|at)\b")
INSTRUCTION = _pattern(r"(?:insert|enter|type|describe|specify|add|fill\sin|pick|click)\b")
# [12], [2019], [Smith 2020], [§ 704(a)], [RFC2119]; but not [Address 1] or [address_1].
CITATION = _pattern(r"""^\d | [§¶] | \d{3} | [^\W\d_]\d\d | \bet\sal\b | ^(?:see|cf|ibid|id(?=\.)|supra|op\.\s?cit)\b
    | ^(?:section|clause|article|exhibit|schedule|annex|appendix|table|fig(?:ure)?|ref|pp?)\.?\s?(?:\d|\b[a-z]$)""")
ROMAN_NUMBER = re.compile(r"[ivx]{1,5}|[IVX]{2,5}")
EDITORS_WORDS = _pattern(r"""^(?:sic|reserved|redacted|repealed|deleted|not\sused
    |inaudible|laughter|applause|continued)\.?$
    | \b(?:emphasis|omitted|intentionally|citation\sneeded|remainder\sof|follows?\.?$|to\sfollow)\b""")
OPTION_LABEL = _pattern(r"(?:or|and|and/or|not|optional|(?:option|alternative)\s\w{1,3})")
# Wording to keep or strike has a verb of obligation, ends a sentence, or hangs on the words before it.
WORDING = _pattern(r"""\b(?:shall|will|may|must|is|are|agrees?)\b | (?<=\w{4})[.;!?]$ | :
    | ^(?:[,;]|(?:and|or|but|if|unless|except|including|excluding|subject|provided
    |with|without|not|to|in|on|for|at)\s)""")
ALTERNATIVES = _pattern(r"(?<!and)/ | \| | (?-i:\sOR\s) | ^\S+\sor\s\S+$")


class Bracket(Enum):
    BLANK = auto()
    OPTION = auto()  # or a note to whoever drafts: a person has to decide on it
    PROSE = auto()


def meaning_of(words: str, is_highlighted: bool = False) -> Bracket:
    """`words` stands between the brackets. The words that this knows are English; the forms are any language's."""
    if not any(map(str.isalpha, words)) or ROMAN_NUMBER.fullmatch(words):
        return Bracket.OPTION if is_highlighted or "/" in words else Bracket.PROSE
    if INSTRUCTION.match(words) and len(words) <= LONGEST_INSTRUCTION:
        return Bracket.BLANK
    if len(words) > LONGEST_NAME or OPTION_LABEL.fullmatch(words):
        return Bracket.OPTION
    if not is_highlighted and (CITATION.search(words) or EDITORS_WORDS.search(words)):
        return Bracket.PROSE
    if DESCRIBES_A_THING.match(words):
        return Bracket.BLANK
    if WORDING.search(words):
        return Bracket.OPTION
    if NAMES_A_THING.search(words):
        return Bracket.BLANK
    if ALTERNATIVES.search(words) or words[0].isdigit():
        return Bracket.OPTION
    return Bracket.OPTION if words[0].islower() and not is_highlighted else Bracket.BLANK
