"""Where a label's value may stand: after it, in the cell to its right, under it or over it."""

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

from docrelay_pdf.fields.labels import forms
from docrelay_pdf.fields.labels.printed import Label, Printed
from docrelay_pdf.fields.phrases import NEXT_LINE, Phrase, Span
from docrelay_pdf.fields.values.candidates import Candidate
from docrelay_pdf.geometry import x_overlap, y_overlap

# What joins a label to its value: marks, dot leaders, and a dash unless it is a minus.
JOINERS = re.compile(r"(?:[\s:：.,…_=#|*)\]]|[-–—](?![\d$€£]))*")
ASIDE = re.compile(r"\s*[(（][^()（）]*[^\W\d][^()（）]*[)）]| \(\d{3}\)(?= [^\W\d]|:)")  # or a type code
AS_OF = re.compile(r"(?:[a-z]{2,3} ){1,2}")
SECOND_CAPTION = re.compile(r"\.? ?(?:[/&]|and(?= [Dd]ate)) ?[^\d:]+(?::|$)")

# In font sizes.
MOST_GAP_BELOW = 2.6
OWN_CAPTION_GAP = 1.2
LEAST_SHARED_HEIGHT = 0.25
SMALL_CAPTION = 0.85
LARGEST_TRANSLATION = 1.15
SAME_SIZE = 0.05

FAR = 0.35  # of the page's width
MOST_ROWS_OFF = 2
MOST_CAPTION_LINES = 4
LEAST_COLUMNS_IN_TURN = 3

# Weights.
OVER = 0.15
BELOW = -0.15
OWNED_BY_ANOTHER = -0.6
FAR_AWAY = -0.25
PAST_A_DATE = -0.5


class Neighbour(NamedTuple):
    """Text that may be a label's value, with the weight of where it stands."""

    span: Span
    rule: str
    weight: float


# Gives the value that a span starts with, scored 0 or less.
Reader = Callable[[Span], Candidate | None]


def value_beside(printed: Printed, label: Label, read: Reader, score: float) -> Candidate | None:
    """The best value that one label has."""
    found = []
    for neighbour in neighbours(printed, label):
        if candidate := read(neighbour.span):
            candidate.rule = neighbour.rule
            candidate.label = label.span
            candidate.score += score + neighbour.weight
            found.append(candidate)
    return max(found, key=lambda candidate: candidate.score, default=None)


def neighbours(printed: Printed, label: Label) -> Iterator[Neighbour]:
    for found in _neighbours(printed, label):
        yield found._replace(span=_own_share(printed, label, found.span))


def _own_share(printed: Printed, label: Label, value: Span) -> Span:
    """In "Customer no / Invoice no: 41 / 17" each label has one of the values. A translation has none of its own."""
    captions = label.phrase.text[: value.start if value.phrase is label.phrase else None].split("/")
    values = value.text.split(" / ")
    if len(values) != len(captions) or len(values) == 1:
        return value
    others = [other for other in printed.labels[label.phrase] if other != label]
    if not others or any(other.means(*label.concepts) for other in others):
        return value
    at = label.span.before.count("/")
    start = sum(len(part) + len(" / ") for part in values[:at])
    return value.part(start, start + len(values[at])) if at < len(values) else value


def _neighbours(printed: Printed, label: Label) -> Iterator[Neighbour]:
    rest = without_joiners(label.phrase.span(caption_end(label)))
    if rest.text:
        yield Neighbour(rest, "right_of_label", 0)
        if label.leads and _is_only_a_date(printed, rest) and (right := _to_the_right(printed, label)):
            yield right._replace(weight=right.weight + PAST_A_DATE)
        if label.has_colon or not printed.is_only_labels(rest):
            return
    elif right := _to_the_right(printed, label):
        yield right
    over = label.phrase.above(NEXT_LINE)
    if over and _is_caption_of_a_blank(label.phrase, over):
        yield Neighbour(over.span(), "over_label", OVER)
    if under := _underneath(printed, label):
        yield under


def _is_only_a_date(printed: Printed, rest: Span) -> bool:
    """As in "Balance on 31 March 2030", whose value is in the next cell."""
    words = AS_OF.match(rest.text)
    return words is not None and any(day.start == rest.start + words.end() for day in printed.dates[rest.phrase])


def without_joiners(span: Span) -> Span:
    match = JOINERS.match(span.text)
    return span.part(match.end() if match else 0).stripped()


def caption_end(label: Label) -> int:
    """Where a label ends, with its translation and remarks: "Datum / Date (dd/mm/yy):"."""
    text = label.phrase.text
    end = label.span.end
    while aside := ASIDE.match(text, end):
        end = aside.end()
    second = SECOND_CAPTION.match(text, end)
    return second.end() if second else end


def right_of(phrase: Phrase) -> list[Phrase]:
    """The phrases to the right, with those that sit half a line off, as beside a label of two lines."""
    rows = phrase.page.rows[max(0, phrase.row - MOST_ROWS_OFF) : phrase.row + MOST_ROWS_OFF + 1]
    start = phrase.x1 - phrase.size / 2
    further = [other for row in rows for other in row if other.x0 >= start and other is not phrase]
    in_row = [other for other in further if other.row == phrase.row]
    level = [other for other in further if other in in_row or _is_half_a_line_off(phrase, other, in_row)]
    return sorted(level, key=lambda other: other.x0)


def _is_half_a_line_off(phrase: Phrase, other: Phrase, in_row: list[Phrase]) -> bool:
    if y_overlap(phrase, other) <= LEAST_SHARED_HEIGHT * min(phrase.size, other.size):
        return False
    return not any(other.x0 < nearer.x1 and nearer.x0 < other.x1 for nearer in in_row)


def cell_under(heading: Span) -> Phrase | None:
    phrase = heading.phrase
    under = heading.below(MOST_GAP_BELOW) or phrase.below(MOST_GAP_BELOW)
    if under and under.row == phrase.row + 1:
        return under
    return _cell_in_turn(phrase) or under


def _cell_in_turn(heading: Phrase) -> Phrase | None:
    """A heading and its value may sit at opposite sides of their column, and then only their turn pairs them."""
    row, *following = heading.page.rows[heading.row : heading.row + 2]
    if not following or len(row) != len(following[0]) or len(row) < LEAST_COLUMNS_IN_TURN:
        return None
    cell = following[0][row.index(heading)]
    is_free = not any(x_overlap(cell, other) > 0 for other in row)
    is_near = cell.top - heading.bottom < MOST_GAP_BELOW * heading.size
    return cell if is_free and is_near else None


def _is_caption_of_a_blank(phrase: Phrase, over: Phrase) -> bool:
    """A form puts a small caption, in lower case, under the line to fill in."""
    return phrase.text[0].islower() and phrase.size < SMALL_CAPTION * over.size


def _is_translation(printed: Printed, label: Label, phrase: Phrase) -> bool:
    is_alike = printed.is_only_labels(phrase.span()) and printed.labels[phrase][0].means(*label.concepts)
    return is_alike and phrase.size < LARGEST_TRANSLATION * label.phrase.size


def _to_the_right(printed: Printed, label: Label) -> Neighbour | None:
    for other in right_of(label.phrase):
        value = forms.without_line_number(label.phrase, without_joiners(other.span()))
        if value.text and not _is_translation(printed, label, other):
            if forms.starts_another_box(label.phrase, other):
                return None
            is_far = other.x0 - label.phrase.x1 > FAR * other.page.frame.width
            weight = OWNED_BY_ANOTHER * _has_a_caption_above(printed, value) + FAR_AWAY * is_far
            return Neighbour(value, "right_of_label", weight)
    return None


def _has_a_caption_above(printed: Printed, value: Span) -> bool:
    above = value.above(OWN_CAPTION_GAP)
    return above is not None and printed.is_caption(above) and above.is_aligned_with(value.phrase)


def _underneath(printed: Printed, label: Label) -> Neighbour | None:
    ends_a_sentence = label.has_colon and printed.plain_words(label.before)
    under = cell_under(label.phrase.span() if ends_a_sentence else label.span)
    for _ in range(MOST_CAPTION_LINES):
        if under and (_is_translation(printed, label, under) or _carries_on_a_caption(printed, label, under)):
            under = under.below(MOST_GAP_BELOW)
    boxed = forms.in_the_box(label.phrase)
    if boxed and not (under and forms.share_a_box(label.phrase, under)):
        return Neighbour(boxed, "under_label", BELOW)
    if not under or forms.starts_another_box(label.phrase, under):
        return None
    value = _part_under(under.span(), printed, label)
    is_owned = not label.phrase.left() and _has_a_caption_to_the_left(printed, under)
    return Neighbour(value, "under_label", BELOW + OWNED_BY_ANOTHER * is_owned)


def _carries_on_a_caption(printed: Printed, label: Label, line: Phrase) -> bool:
    """In a narrow cell a heading and its translation take several lines: "Datum /", "Invoice", "date"."""
    heading, above = label.phrase, line.above(NEXT_LINE)
    is_alike = heading.bold and line.bold and abs(heading.size - line.size) < SAME_SIZE * line.size
    is_a_caption = printed.is_only_labels(line.span()) and not line.text.endswith(":")
    is_in_a_row = any(other.bold for other in heading.whole_row if other is not heading)
    return bool(above and is_alike and is_a_caption and is_in_a_row)


def _part_under(line: Span, printed: Printed, label: Label) -> Span:
    """Headings may be set so close that they read as one phrase, over numbers that do too."""
    if label.starts_its_phrase or re.search("[/:]", label.phrase.text):
        return line
    if not printed.is_only_labels(label.phrase.span()):
        return line
    numbers = [line.part(word.start()) for word in re.finditer(r"\S*\d\S*", line.text)]
    nearest = min([line, *numbers], key=lambda number: abs(number.x0 - label.span.x0))
    is_in_a_date = any(day.start < nearest.start < day.end for day in printed.dates[line.phrase])
    return line if is_in_a_date else nearest


def _has_a_caption_to_the_left(printed: Printed, value: Phrase) -> bool:
    left = value.left()
    if not left or not printed.is_caption(left):
        return False
    return left.text.endswith(":") or value.x0 - left.x1 < FAR * value.page.frame.width
