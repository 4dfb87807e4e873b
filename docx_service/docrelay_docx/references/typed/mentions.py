"""Finds references that were typed, such as "Sections 5.4 and 6"."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from docrelay_docx.wordml.document import Paragraph
from docrelay_docx.wordml.lists.clauses import TYPED, division_of, number_key
from docrelay_docx.wordml.lists.number_formats import roman
from docrelay_docx.wordml.text.content import ZoneKind

Parts = tuple[str, ...]  # of a number: ("3", "2", "a") for 3.2(a)

CLAUSE_WORDS = r"(?:sub-?)?(?:section|clause|paragraph|article)|artikel|artículo|ziffer|art\.|sec\.|para\."
# These are numbered apart from the clauses, so the word is part of the number.
CAPTION_WORDS = ("table", "figure")
ANNEX_WORDS = "|".join(("schedule", "exhibit", "annex", "appendix", *CAPTION_WORDS))
OPENING = re.compile(
    rf"(?:\b(?:{CLAUSE_WORDS}|(?P<annex>{ANNEX_WORDS}))(?P<plural>e?s)?|§(?P<signs>§)?)\s*", re.IGNORECASE
)
ITEM = r"\((?:[a-zA-Z]{1,2}|[ivxl]+|[IVXL]+|\d{1,2})\)"
NUMBER = re.compile(rf"(?:\d+|(?<=\s)(?:[IVXLC]+|[A-Z]))(?:\.(?:\d+|[a-z]\b|[ivx]+\b))*+(?![\w%]|,\d{{3}})(?:{ITEM})*")
ITEMS = re.compile(f"(?:{ITEM})+")
TITLE = re.compile(r"\s*\(([^()]{3,80})\)")
CONNECTOR = re.compile(r"\s*+,?\s*(?:and/or|and|or|through|to|&)\s+|\s*[-–]\s*|(?P<comma>\s*,\s*)", re.IGNORECASE)
QUANTITY = re.compile(
    r"\s+(?:\w+\s+)?(?:days?|weeks?|months?|years?|hours?|times|per ?cent|copies)\b|\s*%", re.IGNORECASE
)
NAME_AFTER = re.compile(r",?\s+(?:of|under)\s+(?:the\s+|that\s+|such\s+)?(?!(?i:this|these)\b)((?:[A-Z]\w*\s?)+)")
ACRONYM_AFTER = re.compile(r"\s+[A-Z]{3,}\b(?!\s+[A-Z]{2})")
LAW_BEFORE = re.compile(r"(?:\b(?:Act|Code|Regulations?|Directive|[A-Z]{3,})|(?:[A-Z]\.){2,}),?\s+$")
SENTENCE_GOES_ON = re.compile(r",? (?!to\b)[a-z]")
LONGEST_LAW_NAME = 20
SIGN = re.compile(r"[^\W_]+")
LEADING_WORD = re.compile(rf"\s*(?:{CLAUSE_WORDS}|§)\s*", re.IGNORECASE)


class Mention(NamedTuple):
    """One number in a reference."""

    start: int
    end: int
    text: str
    parts: Parts
    division: str  # for its word, such as "Article"
    title: str  # what follows in brackets, as in "Section 8 (Liability)"
    source: str | None  # the name of a document that it is said to be in; empty for a law that has no other


def parts_of(number: str) -> Parts:
    """The same however a number is punctuated, and with or without a word such as "Section"."""
    word = LEADING_WORD.match(number)
    signs = SIGN.findall(number[word.end() :] if word else number)
    return tuple(sign.lower() if re.fullmatch(ANNEX_WORDS, sign, re.IGNORECASE) else sign for sign in signs)


def mentions_in(paragraph: Paragraph) -> list[Mention]:
    """Not those that a field shows, nor the paragraph's own typed number."""
    text = paragraph.text
    own_number = TYPED.match(text)
    fields = [zone for zone in paragraph.content.zones if zone.kind is ZoneKind.FIELD]
    found = []
    for opening in OPENING.finditer(text, own_number.end() if own_number else 0):
        listed = list(_listed(text, opening))
        if not listed or _is_a_title(text, opening, listed[0]):
            continue
        source = _source(text, opening, listed[-1])
        for mention in listed:
            if not any(zone.start < mention.end and mention.start < zone.end for zone in fields):
                found.append(mention._replace(source=source))
    return found


def _is_a_title(text: str, opening: re.Match[str], first: Mention) -> bool:
    """As "Schedule 2" is at the start of a paragraph, unless a sentence goes on from it."""
    starts_paragraph = bool(opening["annex"]) and not text[: opening.start()].strip()
    return starts_paragraph and not SENTENCE_GOES_ON.match(text, first.end)


def _listed(text: str, opening: re.Match[str]) -> Iterator[Mention]:
    annex = (opening["annex"].lower(),) if opening["annex"] else ()
    is_plural = bool(opening["plural"] or opening["signs"])
    number = NUMBER.match(text, opening.end())
    outer: Parts = annex
    while number:
        title = TITLE.match(text, number.end())
        parts = outer + parts_of(number[0])
        yield Mention(
            number.start(), number.end(), number[0], parts, division_of(opening[0]), title[1] if title else "", None
        )
        connector = CONNECTOR.match(text, (title or number).end())
        if not connector:
            return
        if number[0].endswith(")") and (items := ITEMS.match(text, connector.end())):  # as in "3(a) and (b)"
            number, outer = items, parts[: -len(parts_of(items[0]))]
            continue
        number, outer = NUMBER.match(text, connector.end()), annex
        if number and not _goes_on(text, number, is_plural or not connector["comma"], parts[len(annex)]):
            return


def _goes_on(text: str, number: re.Match[str], list_is_likely: bool, first_sign: str) -> bool:
    """Not so in "Section 3 and 30 days", "Under Section 3, 2 copies" or "Section 3 and I agree"."""
    if QUANTITY.match(text, number.end()) or number[0][0].isdigit() != first_sign.isdigit():
        return False
    return list_is_likely or not SIGN.fullmatch(number[0])


def _source(text: str, opening: re.Match[str], last: Mention) -> str | None:
    title = TITLE.match(text, last.end)
    end = title.end() if title else last.end
    if name := NAME_AFTER.match(text, end):
        return name[1].strip()
    if opening[0].strip().isupper():
        return None  # amid capitals, any word looks like an acronym
    before = text[max(0, opening.start() - LONGEST_LAW_NAME) : opening.start()]
    return "" if LAW_BEFORE.search(before) or ACRONYM_AFTER.match(text, end) else None


def spelled(parts: Parts) -> str:
    """As a number is usually cited: 3.2(a)(i)."""
    first, *rest = parts
    if re.fullmatch(ANNEX_WORDS, first) and rest:
        return f"{first.title()} {spelled(tuple(rest))}"
    text = first
    for sign in rest:
        text += f".{sign}" if sign.isdigit() and not text.endswith(")") else f"({sign})"
    return text


def in_notation(cited: Parts, old: Parts, new: Parts) -> Parts:
    """A clause's new number, written as its old one was cited: 3 for III, where II was cited as 2."""
    signs = list(new)
    for position, (as_cited, was, now) in enumerate(zip(cited, old, new, strict=False)):
        if as_cited == was:
            continue
        count = number_key(now, may_be_roman=not position)[0]
        if now == was:
            signs[position] = as_cited
        elif count.isdecimal() and as_cited.isdecimal():
            signs[position] = count.zfill(len(as_cited)) if as_cited.startswith("0") else count
        elif count.isdecimal() and not position:
            signs[position] = roman(int(count))
    return tuple(signs)


def respelled(mention: Mention, new: Parts) -> str:
    """The text that makes a mention cite another number, in its own punctuation if that fits."""
    shown = len(SIGN.findall(mention.text))
    if [sign.isdigit() for sign in mention.parts] != [sign.isdigit() for sign in new]:
        return spelled(new)
    signs = iter(new[-shown:])
    return SIGN.sub(lambda _: next(signs), mention.text)


def is_number(text: str) -> bool:
    """Whether this is one reference and no more, with or without its word."""
    word = OPENING.match(text := text.strip().rstrip("."))
    return bool(NUMBER.fullmatch(" " + text, 1 + (word.end() if word else 0)))
