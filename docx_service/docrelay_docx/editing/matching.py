"""Finds a phrase as a person would: quotes of either shape, and any kind of space, are the same.

So is an accented letter, whether it is stored as one character or as a letter and its accent.
"""

import difflib
import re
import unicodedata
from collections.abc import Iterable
from typing import Literal

from docrelay.errors import Code, DocrelayError, invalid
from docrelay_docx.wordml.document import Paragraph

# One character for one, so that offsets in folded text are offsets in the text.
ALIKE = {
    "'": "‘’‚‛ʼ",
    '"': "“”„‟",
    " ": "\u00a0\u1680\u2000\u2001\u2002\u2003\u2004\u2005\u2006\u2007\u2008\u2009\u200a\u202f\u205f\u3000",
    "-": "\u2010\u2011",
}
FOLDING = str.maketrans({variant: plain for plain, variants in ALIKE.items() for variant in variants})
NO_ACCENT_FOLLOWS = "(?![\u0300-\u036f])"
MOST_CANDIDATES = 3
PARAGRAPHS_COMPARED = 20
LONGEST_COMPARED = 300


def fold(text: str) -> str:
    return text if text.isascii() else text.translate(FOLDING)


def pattern_for(phrase: str) -> str:
    """A regular expression for the phrase in folded text."""
    spellings = dict.fromkeys((phrase, unicodedata.normalize("NFC", phrase), unicodedata.normalize("NFD", phrase)))
    return f"(?:{'|'.join(re.escape(fold(spelling)) for spelling in spellings)}){NO_ACCENT_FOLLOWS}"


def occurrences(phrase: str, text: str) -> list[tuple[int, int]]:
    return [match.span() for match in re.finditer(pattern_for(phrase), fold(text))]


def spelled_as(found: str, phrase: str, replacement: str) -> tuple[str, str]:
    """The phrase and its replacement, with accents stored as they are in the text that the phrase matched."""
    if fold(found) == fold(phrase):
        return phrase, replacement
    form: Literal["NFC", "NFD"] = "NFC" if fold(found) == fold(unicodedata.normalize("NFC", phrase)) else "NFD"
    return unicodedata.normalize(form, phrase), unicodedata.normalize(form, replacement)


def runs_across_a_break(phrase: str, text: str) -> bool:
    """Whether the phrase's words stand in the text with a tab or line break between them."""
    if "\t" not in text and "\n" not in text:
        return False
    loose = r"\s*".join(map(pattern_for, phrase.split())) or "$^"
    return any("\t" in found or "\n" in found for found in re.findall(loose, fold(text)))


def spans_in(paragraph: Paragraph, phrase: str) -> list[tuple[int, int]]:
    """Where a phrase that must be there lies in one paragraph."""
    if not phrase:
        raise invalid("find is empty. Leave it out to take the whole paragraph.")
    if not (spans := occurrences(phrase, paragraph.text)):
        raise not_found(phrase, [paragraph])
    return spans


def not_found(phrase: str, paragraphs: Iterable[Paragraph]) -> DocrelayError:
    """The error for a phrase that has no match, with what comes nearest."""
    paragraphs = list(paragraphs)
    for paragraph in paragraphs:
        if runs_across_a_break(phrase, paragraph.text):
            return across_break(paragraph)
    near = _nearest(phrase[:LONGEST_COMPARED], paragraphs)
    shown = "; ".join(f"[{index}] {text!r}" for index, text in near)
    advice = f"Nearest: {shown}." if near else "Copy the phrase from docx_read."
    return DocrelayError(
        Code.NO_MATCH,
        f"{phrase[:80]!r} was not found. Case counts, and a match lies within one paragraph. {advice}",
        {"candidates": [{"index": index, "text": text} for index, text in near]},
    )


def across_break(paragraph: Paragraph) -> DocrelayError:
    return DocrelayError(
        Code.UNSUPPORTED_EDIT,
        f"The match in paragraph {paragraph.index} runs across a tab or line break. Edit each side on its own, "
        "or use replace_paragraph.",
        {"index": paragraph.index},
    )


def _nearest(phrase: str, paragraphs: list[Paragraph]) -> list[tuple[int, str]]:
    wanted = fold(phrase).lower()
    triples = {wanted[n : n + 3] for n in range(max(1, len(wanted) - 2))}
    texts = [(fold(paragraph.text).lower(), paragraph) for paragraph in paragraphs if paragraph.text]
    texts.sort(key=lambda pair: -sum(triple in pair[0] for triple in triples))
    scored = []
    for text, paragraph in texts[:PARAGRAPHS_COMPARED]:
        longest = difflib.SequenceMatcher(None, text, wanted, autojunk=False).find_longest_match()
        start = max(0, longest.a - longest.b)
        end = start + len(wanted)
        likeness = difflib.SequenceMatcher(None, text[start:end], wanted, autojunk=False).ratio()
        start, end = (
            max(text.rfind(" ", 0, start + 1) + 1, start - 15),
            min((text + " ").find(" ", min(end, len(text))), end + 15),
        )
        scored.append((-likeness, paragraph.index, paragraph.text[start:end]))
    return [(index, text) for score, index, text in sorted(scored)[:MOST_CANDIDATES] if score <= -0.4]
