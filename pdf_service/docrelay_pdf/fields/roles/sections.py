"""The lines under one of a resume's headings, in a column or a sidebar."""

import re
from collections.abc import Iterator

from docrelay_pdf.fields.labels.printed import Printed
from docrelay_pdf.fields.phrases import Phrase

MOST_PLAIN_WORDS = 2  # in a heading
ROWS_THAT_SHOW_THE_WIDTH = 3
# In font sizes.
MOST_GAP = 5
MOST_OVERRUN = 2
AS_LARGE = 0.95
LARGER_THAN_TEXT = 1.12
HIGHER_HEADING = 1.15
# Of the page's height.
FULL_PAGE = 0.8
FOOT = 0.93


def is_heading(printed: Printed, phrase: Phrase, *concepts: str) -> bool:
    if len(printed.plain_words(phrase.span())) > MOST_PLAIN_WORDS or re.search(r"[,\d]|:.", phrase.text):
        return False
    return any(label.means(*concepts) for label in printed.labels[phrase][:2])


def half_points(phrase: Phrase) -> int:
    return round(phrase.size * 2)


def section_under(printed: Printed, heading: Phrase) -> Iterator[Phrase]:
    """It goes on to the next page only if it fills this one."""
    left, right = _column(printed, heading)
    last = heading
    for phrase in printed.phrases[printed.order[heading] + 1 :]:
        if phrase.x1 <= left or phrase.x0 >= right:
            continue
        is_on_a_new_page = phrase.page is not last.page
        is_far_below = not is_on_a_new_page and phrase.top - last.bottom > MOST_GAP * last.size
        if (is_on_a_new_page or is_far_below) and last.bottom < FULL_PAGE * last.page.frame.height:
            return
        if is_far_below:
            continue
        if _ends_section(printed, heading, phrase):
            return
        if not _is_a_footer(phrase, last):
            yield phrase
            last = phrase


def _is_a_footer(phrase: Phrase, last: Phrase) -> bool:
    return phrase.top >= FOOT * phrase.page.frame.height and phrase.top - last.bottom >= last.size


def _ends_section(printed: Printed, heading: Phrase, phrase: Phrase) -> bool:
    """A heading as strong as the section's does, unless it only names a category: "Languages:"."""
    is_category = phrase.text.endswith(":") and not heading.text.endswith(":")
    is_known = is_heading(printed, phrase, "section", "skills") and not is_category
    if phrase.look != heading.look:
        is_as_strong = phrase.size >= heading.size and phrase.bold >= heading.bold and not heading.text.isupper()
        return phrase.size > heading.size * HIGHER_HEADING or (is_known and is_as_strong)
    if heading.size > printed.usual_size * LARGER_THAN_TEXT and heading.is_aligned_with(phrase):
        return True
    return is_known and (heading.text.isupper() or heading.bold or not printed.plain_words(phrase.span()))


def _column(printed: Printed, heading: Phrase) -> tuple[float, float]:
    """The left and right edge. The headings of other columns mark where this one ends."""
    page = heading.page
    others = [
        phrase
        for phrase in page.phrases
        if printed.is_only_labels(phrase.span())
        and printed.has(phrase, "section")
        and phrase.size >= heading.size * AS_LARGE
    ]
    left = heading.x0 - heading.size if any(other.x1 < heading.x0 for other in others) else 0
    right = min((other.x0 - heading.size for other in others if other.x0 > heading.x1), default=page.frame.width)
    return left, page.frame.width if _runs_past(heading, right) else right


def _runs_past(heading: Phrase, right: float) -> bool:
    """Whether the lines under a heading do: the page then has one column here, and two elsewhere."""
    rows = heading.page.rows[heading.row + 1 : heading.row + 1 + ROWS_THAT_SHOW_THE_WIDTH]
    edge = right + MOST_OVERRUN * heading.size
    return any(phrase.x0 < heading.x1 and phrase.x1 > edge for row in rows for phrase in row)
