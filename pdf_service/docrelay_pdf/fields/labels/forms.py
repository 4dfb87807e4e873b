"""What sets a form apart: a label belongs to the value in its own box, and a line's number is not its amount."""

import re

from docrelay_pdf.fields.phrases import Phrase, Span

LINE_NUMBER = re.compile(r"\d{1,2}[a-z]?\.?|[a-z]")
NUMBERED_CAPTION = re.compile(r"\d{1,2}[a-z]?\.? [^\W\d]{2}")
WORDS = re.compile(r"[^\W\d]{3}")
# In font sizes.
MOST_NUMBER_GAP = 3
LEAST_ROOM = 1.0  # for a value under its caption
TALLEST_BOX = 7
SAME_SIZE = 0.05
MOST_ROWS_IN_A_BOX = 6


def own_number(caption: Phrase) -> str | None:
    """The number of a caption's line or box, which stands just before it."""
    if NUMBERED_CAPTION.match(caption.text):
        return caption.text.split()[0].rstrip(".")
    left = caption.left()
    if left and LINE_NUMBER.fullmatch(left.text) and caption.x0 - left.x1 < MOST_NUMBER_GAP * caption.size:
        return left.text.rstrip(".")
    return None


def without_line_number(caption: Phrase, value: Span) -> Span:
    """A line's number is printed again before its amount. Line "b" is then "9b"."""
    number = own_number(caption)
    first = value.text.partition(" ")[0]
    if not number or not LINE_NUMBER.fullmatch(first) or WORDS.search(value.text, len(first)):
        return value
    is_repeated = first == number or (number.isalpha() and first.endswith(number))
    return value.part(len(first)).stripped() if is_repeated else value


def starts_another_box(caption: Phrase, other: Phrase) -> bool:
    """Whether it is the number or the caption of another box, and so no value."""
    if own_number(caption) and abs(other.size - caption.size) < SAME_SIZE * caption.size:
        following = other.to_the_right()[:1]
        if NUMBERED_CAPTION.match(other.text) or any(own_number(after) == other.text for after in following):
            return True
    own, theirs = caption.page.boxes.around(caption), caption.page.boxes.around(other)
    if not own or not theirs or own == theirs or not _has_room(caption) or not _has_room(other):
        return False
    return (
        other.bold == caption.bold
        and abs(other.size - caption.size) < SAME_SIZE * caption.size
        and bool(in_the_box(other) or in_the_box(caption))
    )


def in_the_box(caption: Phrase) -> Span | None:
    """What is written under a caption in its own box, wherever in it."""
    box = caption.page.boxes.around(caption)
    if not box or not _has_room(caption):
        return None
    rows = caption.page.rows[caption.row + 1 : caption.row + 1 + MOST_ROWS_IN_A_BOX]
    inside = (other for row in rows for other in row if caption.page.boxes.around(other) == box)
    return next((other.span() for other in inside if (other.size, other.bold) != (caption.size, caption.bold)), None)


def share_a_box(one: Phrase, other: Phrase) -> bool:
    return one.page.boxes.around(one) == one.page.boxes.around(other)


def _has_room(caption: Phrase) -> bool:
    """Whether it stands at the top of a small box, with room for a value under it."""
    box = caption.page.boxes.around(caption)
    if not box or box.bottom - box.top > TALLEST_BOX * caption.size:
        return False
    return box.bottom - caption.bottom > LEAST_ROOM * caption.size > caption.top - box.top
