"""Whether a document is in a language that has no labels in `languages/`."""

import unicodedata
from functools import cache

from docrelay_pdf.fields.labels.printed import LONGEST_SHORT_LABEL, Printed
from docrelay_pdf.fields.vocabulary import key_of, vocabulary

EVERYDAY_ENGLISH = {"the", "and", "with", "your", "this"}
LEAST_WORDS = 15
LEAST_LABELS = 3


def is_in_an_unknown_language(printed: Printed) -> bool:
    """Most of its words are in another script, or it has next to no labels and is not plain English."""
    words = [word.key for words in printed.tokens.values() for word in words if word.key.isalpha()]
    if 2 * sum(_script(word) not in _known_scripts() for word in words) > len(words):
        return True
    labels = {key_of(label.span.text) for labels in printed.labels.values() for label in labels}
    telling = [key for key in labels if len(key) > LONGEST_SHORT_LABEL or not key.isascii()]
    return len(set(words)) >= LEAST_WORDS and len(telling) < LEAST_LABELS and EVERYDAY_ENGLISH.isdisjoint(words)


def _script(word: str) -> str:
    return unicodedata.name(word[0], "").partition(" ")[0]


@cache
def _known_scripts() -> set[str]:
    return set(map(_script, vocabulary().meanings))
