"""Joins phrases into lines, and gives each line the marker, bullet or drop capital that is drawn apart from it."""

import re
from collections import Counter
from dataclasses import replace

from docrelay_pdf.geometry import Box
from docrelay_pdf.page.lines import level_with, merged
from docrelay_pdf.page.model import Line
from docrelay_pdf.page.scripts import LEADER, MARKER, NUMBER, SECTION_NUMBER

PAGE_REFERENCE = re.compile(r"\d{1,4}|[ivxlc]{1,6}|\(\d[\d.]*[a-z]?\)")  # or the number of an equation
CHECKBOXES = ("[x]", "[ ]")

# Between two phrases of a line, in font sizes.
MOST_OVERLAP = 0.5
WIDEST_GAP = 3.5
WIDEST_GAP_AFTER_MARKER = 7

# A column shows as several long phrases that start at one place.
LEAST_COLUMN_LINES = 3
LEAST_COLUMN_LETTERS = 22
LEAST_LETTERS_BEFORE_COLUMN = 11
COLUMN_STEP_POINTS = 2

# A marker or drop capital beside its line. Distances are in font sizes.
MOST_MARKER_DIGITS = 3
MARKER_SLACK = 0.3
WIDEST_GAP_AFTER_DETACHED_MARKER = 2.5
LEAST_LETTERS_AFTER_MARKER = 4
LEAST_DROP_CAPITAL_SIZE = 2
MOST_MARKER_COMPARISONS = 200_000  # a page that needs more is a map or a drawing

# A bullet that is drawn as a shape, in font sizes.
WIDEST_BULLET = 0.5
LEAST_BULLET_GAP = 0.2
WIDEST_BULLET_GAP = 1.6


def letter_count(line: Line) -> int:
    return sum([len(word.text) for word in line.words])


def is_marker(text: str) -> bool:
    """A list's bullet or number, or a section's number."""
    return bool(MARKER.fullmatch(text) or SECTION_NUMBER.fullmatch(text))


def lines_of(phrases: list[Line], dots: list[Box]) -> list[Line]:
    lines = _with_gaps_closed(phrases)
    lines = _with_detached_starts(lines)
    return _with_drawn_bullets(lines, dots)


def _with_gaps_closed(phrases: list[Line]) -> list[Line]:
    """Closes the gaps that tabs and justification leave, but not those between columns."""
    starts = Counter(_start(phrase) for phrase in phrases if letter_count(phrase) >= LEAST_COLUMN_LETTERS)
    lines: list[Line] = []
    for phrase in phrases:
        if lines and _are_side_by_side(lines[-1], phrase) and _are_one_line(lines[-1], phrase, starts):
            lines[-1] = merged([lines[-1], phrase])
        else:
            lines.append(phrase)
    return lines


def _start(phrase: Line) -> int:
    return round(phrase.x0 / COLUMN_STEP_POINTS)


def _gap(left: Line, right: Line) -> float:
    return (right.x0 - left.x1) / max(left.size, right.size)


def _are_side_by_side(left: Line, right: Line) -> bool:
    if left.words[0].askew or right.words[0].askew:
        return False
    return level_with(left, right) and _gap(left, right) >= -MOST_OVERLAP


def _are_one_line(left: Line, right: Line, starts: Counter[int]) -> bool:
    if _is_form_entry(left, right):
        return True
    if _is_lone_marker(left):
        return _gap(left, right) < WIDEST_GAP_AFTER_MARKER
    if _is_label(left) or _is_leader_or_numbers(right) or _is_page_reference(right):
        return True
    return _gap(left, right) < WIDEST_GAP and not _starts_a_column(left, right, starts)


def _is_form_entry(left: Line, right: Line) -> bool:
    """A field belongs with its label, however far apart the form sets them."""
    return right.words[0].form_value or left.words[-1].text in CHECKBOXES


def _is_lone_marker(line: Line) -> bool:
    """A tab parts it from its item."""
    if len(line.words) > 1:
        return False
    text = line.words[0].text
    return is_marker(text) or (text.isdecimal() and len(text) <= MOST_MARKER_DIGITS)


def _is_label(line: Line) -> bool:
    """A few words and a colon belong with the value after them."""
    return line.words[-1].text.endswith(":") and letter_count(line) < LEAST_COLUMN_LETTERS


def _is_leader_or_numbers(phrase: Line) -> bool:
    """These mean nothing without the text to their left."""
    texts = (word.text for word in phrase.words)
    return all(text == "." or LEADER.fullmatch(text) or NUMBER.fullmatch(text) for text in texts)


def _is_page_reference(phrase: Line) -> bool:
    """It is set at the right margin, far from its entry."""
    return len(phrase.words) == 1 and bool(PAGE_REFERENCE.fullmatch(phrase.words[0].text))


def _starts_a_column(left: Line, right: Line, starts: Counter[int]) -> bool:
    """Some files draw each line across both columns, and the gutter may be narrow."""
    start = _start(right)
    aligned = starts[start - 1] + starts[start] + starts[start + 1]
    return aligned >= LEAST_COLUMN_LINES and letter_count(left) >= LEAST_LETTERS_BEFORE_COLUMN


def _with_detached_starts(lines: list[Line]) -> list[Line]:
    """List markers and drop capitals are often drawn long before or after the line that they begin."""
    starts = [line for line in lines if _may_be_detached(line)]
    if not starts or len(starts) * len(lines) > MOST_MARKER_COMPARISONS:
        return lines
    replaced: dict[Line, Line | None] = {}
    for start in starts:
        beside = [line for line in _lines_beside(start, lines) if line not in replaced]
        if not beside or start in replaced:
            continue
        line = min(beside, key=lambda line: line.top)
        if _is_drop_capital(start, line):
            _shrink_to_line(start, line)
        elif not _is_marker_of(start, line):
            continue
        replaced[start] = None
        replaced[line] = merged([start, line])
    return [kept for line in lines if (kept := replaced.get(line, line))]


def _may_be_detached(line: Line) -> bool:
    if len(line.words) > 1:
        return False
    return len(line.words[0].text) == 1 or _is_lone_marker(line)


def _lines_beside(start: Line, lines: list[Line]) -> list[Line]:
    return [
        line
        for line in lines
        if -MARKER_SLACK * line.size < line.x0 - start.x1 < WIDEST_GAP_AFTER_DETACHED_MARKER * line.size
        and start.top - MARKER_SLACK * line.size < (line.top + line.bottom) / 2 < start.bottom
        and letter_count(line) >= LEAST_LETTERS_AFTER_MARKER
    ]


def _is_drop_capital(start: Line, line: Line) -> bool:
    """It stands beside several lines, and begins the first."""
    return start.words[0].text.isupper() and start.size > LEAST_DROP_CAPITAL_SIZE * line.size


def _is_marker_of(start: Line, line: Line) -> bool:
    """Any other lone letter may be a figure's label, and stays apart."""
    return _is_lone_marker(start) and level_with(start, line)


def _shrink_to_line(drop_capital: Line, line: Line) -> None:
    letter = drop_capital.words[0]
    letter.style = line.words[0].style
    letter.top, letter.bottom = line.top, line.bottom
    letter.x1 = line.x0
    letter.spaced = False


def _with_drawn_bullets(lines: list[Line], dots: list[Box]) -> list[Line]:
    """Browsers draw a list's bullets as shapes. More dots than lines are a chart's."""
    if not 0 < len(dots) <= len(lines):
        return lines
    return [_with_its_bullet(line, dots) for line in lines]


def _with_its_bullet(line: Line, dots: list[Box]) -> Line:
    for dot in dots:
        if line.top < dot.top < dot.bottom < line.bottom and _is_bullet_of(dot, line):
            bullet = replace(line.words[0], text="•", x0=dot.x0, x1=dot.x1)
            return Line([bullet, *line.words])
    return line


def _is_bullet_of(dot: Box, line: Line) -> bool:
    """A bullet is small, and stands just before the text."""
    is_small = dot.x1 - dot.x0 < WIDEST_BULLET * line.size
    return is_small and LEAST_BULLET_GAP * line.size < line.x0 - dot.x1 < WIDEST_BULLET_GAP * line.size
