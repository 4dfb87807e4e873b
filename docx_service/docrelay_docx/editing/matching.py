"""Finds a phrase as a person would: quotes of either shape, and any kind of space, are the same."""

import difflib
import re
from collections.abc import Iterable, Iterator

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
MOST_CANDIDATES = 3
PARAGRAPHS_COMPARED = 20
LONGEST_COMPARED = 300


def fold(text: str) -> str:
    return text if text.isascii() else text.translate(FOLDING)


def occurrences(phrase: str, text: str) -> Iterator[int]:
    """Where the phrase starts, without overlaps."""
    phrase, text = fold(phrase), fold(text)
    start = text.find(phrase)
    while start >= 0:
        yield start
        start = text.find(phrase, start + len(phrase))


def spans_in(paragraph: Paragraph, phrase: str) -> list[tuple[int, int]]:
    """Where a phrase that must be there lies in one paragraph."""
    if not phrase:
        raise invalid("find is empty. Leave it out to take the whole paragraph.")
    if not (starts := list(occurrences(phrase, paragraph.text))):
        raise not_found(phrase, [paragraph])
    return [(start, start + len(phrase)) for start in starts]


def not_found(phrase: str, paragraphs: Iterable[Paragraph]) -> DocrelayError:
    """The error for a phrase that has no match, with what comes nearest."""
    paragraphs = list(paragraphs)
    loose = re.compile(r"\s*".join(map(re.escape, fold(phrase).split())) or "$^")
    for paragraph in paragraphs:
        if any(re.search("[\t\n]", found) for found in loose.findall(fold(paragraph.text))):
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
