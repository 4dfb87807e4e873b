"""Shows a match among the words around it."""

from docrelay_runtime.search.folding import SOFT_HYPHEN

LONGEST_SHOWN_MATCH = 300


def snippet(text: str, start: int, end: int, context: int) -> str:
    """`context` is how many characters to show on each side. It is cut between words, where there are any."""
    end = min(end, start + LONGEST_SHOWN_MATCH)
    first = max(0, start - context)
    last = min(len(text), end + context)
    before = after = ""
    if first > 0:
        before = "…"
        first = max(first, text.find(" ", first, start) + 1)
    if last < len(text):
        after = "…"
        space = text.rfind(" ", end if context else 1, last + 1)
        last = space if space >= 0 else last
    return before + text[first:last].replace(SOFT_HYPHEN, "") + after
