"""Finds the phrase that an edit names, and says what comes nearest when it is not there."""

import difflib
import re
import unicodedata
from collections.abc import Iterable
from typing import Literal

from docrelay.errors import Code, DocrelayError, invalid
from docrelay_docx.editing.text import word_diff
from docrelay_docx.wordml.document import Paragraph
from docrelay_docx.wordml.text.phrases import phrase_finder
from docrelay_runtime.search.finding import Span
from docrelay_runtime.search.folding import SOFT_HYPHEN, fold

WORDS_AND_GAPS = re.compile(r"\S+|\s+")
MOST_CANDIDATES = 3
PARAGRAPHS_COMPARED = 20
LONGEST_COMPARED = 300
LEAST_LIKENESS = 0.4
MOST_QUOTED_PHRASE_CHARS = 80
# How far a candidate may grow on each side to end at a whole word.
LONGEST_WORD_ADDED = 15


def _has_break(text: str) -> bool:
    return "\t" in text or "\n" in text


def occurrences(phrase: str, text: str, whole_word: bool = False) -> list[Span]:
    """A tab or line break is not a space to an edit, which would lose it."""
    spans = phrase_finder(phrase, whole_word)(text)
    return [(start, end) for start, end in spans if _has_break(text[start:end]) == _has_break(phrase)]


def runs_across_a_break(phrase: str, text: str) -> bool:
    """Whether the phrase's words stand in the text with a tab or line break between them."""
    if not _has_break(text) or not phrase.strip():
        return False
    return any(_has_break(text[start:end]) for start, end in phrase_finder(phrase.strip())(text))


def spelled_as(found: str, phrase: str, replacement: str) -> tuple[str, str]:
    """The phrase and its replacement, with accents and spaces as they are in the text that the phrase matched."""
    if fold(found) == fold(phrase):
        return phrase, replacement
    if SOFT_HYPHEN in found + phrase:
        return found, replacement
    if fold(found).split() != fold(phrase).split():
        form: Literal["NFC", "NFD"] = "NFC" if unicodedata.is_normalized("NFC", found) else "NFD"
        phrase = unicodedata.normalize(form, phrase)
        replacement = unicodedata.normalize(form, replacement)
    return _spaced_as(found, phrase, replacement)


def _spaced_as(found: str, phrase: str, replacement: str) -> tuple[str, str]:
    """A double space between words that stay is no part of the edit, so it stays too."""
    stored: list[str] = []  # what stands in the text for each character of the phrase
    for typed, matched in zip(WORDS_AND_GAPS.findall(phrase), WORDS_AND_GAPS.findall(found), strict=True):
        if len(typed) == len(matched):
            stored += typed
        else:
            last = len(typed) - 1
            stored += [matched[position : position + 1] for position in range(last)]
            stored.append(matched[last:])
    new = list(stored)
    for hunk in reversed(word_diff.hunks(phrase, replacement)):
        new[hunk.start : hunk.end] = replacement[hunk.new_start : hunk.new_end]
    return "".join(stored), "".join(new)


def spans_in(paragraph: Paragraph, phrase: str) -> list[Span]:
    """Where a phrase that must be there lies in one paragraph."""
    if not phrase:
        raise invalid("find is empty. Leave it out to take the whole paragraph.")
    spans = occurrences(phrase, paragraph.text)
    if not spans:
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
    quoted = phrase[:MOST_QUOTED_PHRASE_CHARS]
    return DocrelayError(
        Code.NO_MATCH,
        f"{quoted!r} was not found. Case counts, and a match lies within one paragraph. {advice}",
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
        word_start = text.rfind(" ", 0, start + 1) + 1
        word_end = (text + " ").find(" ", min(end, len(text)))
        start = max(word_start, start - LONGEST_WORD_ADDED)
        end = min(word_end, end + LONGEST_WORD_ADDED)
        if likeness >= LEAST_LIKENESS:
            scored.append((-likeness, paragraph.index, paragraph.text[start:end]))
    return [(index, text) for _, index, text in sorted(scored)[:MOST_CANDIDATES]]
