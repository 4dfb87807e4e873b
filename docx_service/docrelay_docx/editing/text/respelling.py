"""A caller may type 10⁶ as 106, as Word's own Find does. Its figure then stays raised, changed or not."""

import re

from docrelay_docx.editing.text import word_diff
from docrelay_docx.wordml.text import figures
from docrelay_runtime.search.folding import flatten_figures

WORD = re.compile(r"\S+")


def respelled(old: str, new: str) -> str:
    """`new` with the raised and lowered figures of `old`. Text that has any of its own is meant as it is typed."""
    if not figures.FIGURES.search(old) or figures.FIGURES.search(new):
        return new
    flat = flatten_figures(old)
    characters = list(old)
    for hunk in reversed(word_diff.hunks(flat, new)):
        changed = new[hunk.new_start : hunk.new_end]
        for word in WORD.findall(old, hunk.start, hunk.end):
            if figures.FIGURES.search(word):
                changed = _shaped_like(word, changed)
        characters[hunk.start : hunk.end] = changed
    return "".join(characters)


def _shaped_like(word: str, text: str) -> str:
    """Respells the first word of the text that differs from `word` only in its figures."""
    parts = list(figures.stretches(word))
    pattern = ""
    for position, (part, script) in enumerate(parts):
        if not script:
            pattern += f"({re.escape(part)})"
        elif position > 0 and parts[position - 1][0][-1].isdigit():
            pattern += rf"((?!0)[-+\d]{{{len(part)}}})"  # 108 may be 10⁸, but 100 and 1000 are themselves
        else:
            pattern += r"([-+]?\d+)"

    def spelled(found: re.Match[str]) -> str:
        pairs = zip(found.groups(), parts, strict=True)
        return "".join(figures.spelled(typed, script) if script else typed for typed, (_, script) in pairs)

    return re.sub(rf"(?<!\w){pattern}(?!\w)", spelled, text, count=1)


def as_matched(found: str, phrase: str, replacement: str) -> tuple[str, str]:
    """The phrase and its replacement, with figures as in the text that the phrase matched."""
    if len(found) != len(phrase) or not figures.FIGURES.search(found):
        return phrase, replacement
    if figures.FIGURES.search(phrase) and not figures.FIGURES.fullmatch(phrase):
        return phrase, replacement  # 10⁶ to 106 is asked for in so many words
    pairs = zip(found, phrase, strict=True)
    phrase = "".join(shown if figures.FIGURES.match(shown) else typed for shown, typed in pairs)
    return phrase, respelled(phrase, replacement)
