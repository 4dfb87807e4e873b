"""Whether a text in a cell goes on in the line under it."""

import re
from itertools import pairwise

from docrelay_pdf.page.scripts import BULLET
from docrelay_pdf.tables import tolerances as tol
from docrelay_pdf.tables.fragments import Fragment, is_number, text_of

UNFINISHED = re.compile(r"([-,/&\ufffe]|\b(and|or|of|the|for|to|in|with|by|on|at|from|a))$")
LETTERED_ITEM = re.compile(r"[a-z][.)] ")
ASIDE = re.compile(r"\(\D\w")


def cannot_be_one_label(earlier: Fragment, label: Fragment) -> bool:
    if label.style.bold != earlier.style.bold or text_of(earlier).endswith(":"):
        return True
    return is_number(earlier) and is_number(label)


def carries_on(above: Fragment | None, fragment: Fragment) -> bool:
    """Whether its wording shows it to be more of the text above."""
    if above is None or is_number(fragment):
        return False
    text = text_of(fragment)
    if text[0].islower() and not LETTERED_ITEM.match(text):
        return True
    return ends_unfinished(above) or bool(BULLET.match(text) or ASIDE.match(text))


def had_to_wrap(earlier: Fragment, label: Fragment, margin: float) -> bool:
    """The label's first word would not have fitted on the line above."""
    word = label.words[0]
    return len(earlier.words) > 1 and earlier.x1 + (word.x1 - word.x0) > margin


def wrapping_margin(labels: list[Fragment], limit: float) -> float:
    """Where labels wrap. The longest shows it only if some plainly do: otherwise there is room as far as `limit`."""
    longest = max((label.x1 for label in labels if label.x1 < limit), default=limit)
    pairs = pairwise(labels)
    if not labels or any(carries_on(upper, lower) and not text_of(upper).endswith(":") for upper, lower in pairs):
        return longest
    return max(longest, limit - tol.LABEL_GUTTER_EMS * labels[0].size)


def ends_unfinished(fragment: Fragment) -> bool:
    return bool(UNFINISHED.search(text_of(fragment)))
