"""Where a label's value may stand: after it, in the cell to its right, under it or over it."""

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

from docrelay_pdf.fields.candidates import Candidate
from docrelay_pdf.fields.page import Phrase, Span
from docrelay_pdf.fields.printed import Label, Printed
from docrelay_pdf.geometry import x_overlap, y_overlap

# What joins a label to its value: marks, dot leaders, and a dash unless it is a minus.
JOINERS = re.compile(r"(?:[\s:：.,…_=#|*)\]]|[-–—](?![\d$€£]))*")
ASIDE = re.compile(r"\s*[(（][^()（）]*[^\W\d][^()（）]*[)）]| \(\d{3}\)(?= [^\W\d]|:)")  # or a type code
SECOND_CAPTION = re.compile(r"\.? ?[/&] ?[^\d:]+(?::|$)")
MOST_GAP_BELOW = 2.6
FAR = 0.35  # of the page's width
BELOW, OWNED_BY_ANOTHER, FAR_AWAY = -0.15, -0.6, -0.25


class Place(NamedTuple):
    span: Span
    rule: str
    weight: float


# Gives the value that a span starts with, scored 0 or less.
Reader = Callable[[Span], Candidate | None]


def without_joiners(span: Span) -> Span:
    match = JOINERS.match(span.text)
    return span.part(match.end() if match else 0).stripped()


def caption_end(label: Label) -> int:
    """Where a label ends, with its translation and remarks: "Datum / Date (dd/mm/yy):"."""
    phrase, end = label.phrase, label.span.end
    while True:
        if aside := ASIDE.match(phrase.text, end):
            end = aside.end()
        elif second := SECOND_CAPTION.match(phrase.text, end):
            return second.end()
        else:
            return end


def is_caption(printed: Printed, phrase: Phrase) -> bool:
    return phrase.text.endswith((":", "：")) or printed.is_only_labels(phrase.span())


def right_of(phrase: Phrase) -> list[Phrase]:
    """The phrases to the right, with those that sit half a line off, as beside a label of two lines."""
    rows = phrase.page.rows[max(0, phrase.row - 2) : phrase.row + 3]
    level = [
        other
        for row in rows
        for other in row
        if other.x0 >= phrase.x1 - phrase.size / 2
        and other is not phrase
        and (other.row == phrase.row or y_overlap(phrase, other) > 0.25 * min(phrase.size, other.size))
    ]
    in_row = [other for other in level if other.row == phrase.row]
    clear = [o for o in level if o.row == phrase.row or not any(o.x0 < i.x1 and i.x0 < o.x1 for i in in_row)]
    return sorted(clear, key=lambda other: other.x0)


def cell_under(heading: Span) -> Phrase | None:
    """A heading and its value may sit at opposite sides of their column, and then only their turn pairs them."""
    phrase = heading.phrase
    under = heading.below(MOST_GAP_BELOW) or phrase.span().below(MOST_GAP_BELOW)
    row, *following = phrase.page.rows[phrase.row : phrase.row + 2]
    if following and len(row) == len(following[0]) > 2 and (not under or under.row > phrase.row + 1):
        in_turn = following[0][row.index(phrase)]
        is_free = not any(x_overlap(in_turn, other) > 0 for other in row)
        return in_turn if is_free and in_turn.top - phrase.bottom < MOST_GAP_BELOW * phrase.size else under
    return under


def _is_translation(printed: Printed, label: Label, phrase: Phrase) -> bool:
    is_alike = printed.is_only_labels(phrase.span()) and printed.labels[phrase][0].means(*label.concepts)
    return is_alike and phrase.size < 1.15 * label.phrase.size


def places(printed: Printed, label: Label) -> Iterator[Place]:
    phrase = label.phrase
    rest = without_joiners(phrase.span(caption_end(label)))
    if rest.text:
        yield Place(rest, "right_of_label", 0)
        if label.has_colon or not printed.is_only_labels(rest):
            return
    else:
        yield from _to_the_right(printed, label)
    over = phrase.span().above(0.8)
    if over and phrase.text[0].islower() and phrase.size < 0.85 * over.size:
        yield Place(over.span(), "over_label", -BELOW)  # a form's small caption under its blank
    yield from _underneath(printed, label)


def _to_the_right(printed: Printed, label: Label) -> Iterator[Place]:
    for other in right_of(label.phrase):
        value = without_joiners(other.span())
        if value.text and not _is_translation(printed, label, other):
            above = value.above(1.2)
            has_own = above and is_caption(printed, above) and above.is_aligned_with(other)
            is_far = other.x0 - label.phrase.x1 > FAR * other.page.frame.width
            yield Place(value, "right_of_label", OWNED_BY_ANOTHER * bool(has_own) + FAR_AWAY * is_far)
            return


def _underneath(printed: Printed, label: Label) -> Iterator[Place]:
    ends_a_sentence = label.has_colon and len(printed.plain_words(label.phrase.span(0, label.span.start))) > 0
    under = cell_under(label.phrase.span() if ends_a_sentence else label.span)
    if under and _is_translation(printed, label, under):
        under = under.span().below(MOST_GAP_BELOW)
    if not under:
        return
    value = under.span()
    if label.span.start and not re.search("[/:]", label.phrase.text) and printed.is_only_labels(label.phrase.span()):
        # Headings set so close that they read as one phrase, over numbers that may be too.
        starts = [word.start() for word in re.finditer(r"\S*\d\S*", under.text)]
        start = min(starts, key=lambda start: abs(under.edges[start] - label.span.x0), default=0)
        is_inside = any(day.start < start < day.end for day in printed.dates[under])
        if not is_inside and abs(under.edges[start] - label.span.x0) < abs(under.x0 - label.span.x0):
            value = under.span(start)
    left = next(iter(under.to_the_left()), None)
    is_near = left and (left.text.endswith(":") or under.x0 - left.x1 < FAR * under.page.frame.width)
    has_own = left and is_near and is_caption(printed, left) and not label.phrase.to_the_left()
    yield Place(value, "under_label", BELOW + OWNED_BY_ANOTHER * bool(has_own))


def beside(printed: Printed, label: Label, read: Reader, score: float) -> Candidate | None:
    """The best value that one label has."""
    found = []
    for place in places(printed, label):
        if candidate := read(place.span):
            candidate.rule, candidate.label = place.rule, label.span
            candidate.score += score + place.weight
            found.append(candidate)
    return max(found, key=lambda candidate: candidate.score, default=None)
