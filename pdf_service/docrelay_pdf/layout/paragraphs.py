"""Joins phrases into lines, stacks lines that follow one another down the page, and cuts stacks into paragraphs."""

import re
from collections import Counter, defaultdict
from dataclasses import replace
from itertools import pairwise

from docrelay_pdf.geometry import Box, union, x_overlap
from docrelay_pdf.layout.lines import level_with, merged
from docrelay_pdf.layout.model import Line, Paragraph, main_style
from docrelay_pdf.layout.scripts import BULLET, CAPTION, CJK, LEADER, MARKER, NUMBER, SECTION_NUMBER
from docrelay_pdf.layout.wording import Speller

# In font sizes.
WIDEST_LEAD, WIDEST_JOIN, LEAST_INDENT = 2.5, 3.5, 0.6
SENTENCE_END = re.compile(r"[.!?:;。！？：][\"'”’)\]]*\d{0,3}$")
PAGE_REFERENCE = re.compile(r"\d{1,4}|[ivxlc]{1,6}|\(\d[\d.]*[a-z]?\)")
NARROWEST_COLUMN = 7  # shorter lines than this are a list of labels
LEAST_COLUMN_LETTERS = 22
DISPLAY_TYPE = 1.2  # times the body's size


def letters(line: Line) -> int:
    return sum([len(word.text) for word in line.words])


def lines_of(phrases: list[Line]) -> list[Line]:
    """Closes the gaps that tabs and justification leave, but not those between columns."""
    starts = Counter(round(phrase.x0 / 2) for phrase in phrases if letters(phrase) >= LEAST_COLUMN_LETTERS)
    lines: list[Line] = []
    for phrase in phrases:
        left = lines[-1] if lines else None
        if left and _is_one_line(left, phrase, sum(starts[round(phrase.x0 / 2) + step] for step in (-1, 0, 1)) >= 3):
            lines[-1] = merged([left, phrase])
        else:
            lines.append(phrase)
    return _with_strays_placed(lines)


def with_drawn_bullets(lines: list[Line], dots: list[Box]) -> list[Line]:
    """Browsers draw a list's bullets as shapes."""
    if not 0 < len(dots) <= len(lines):
        return lines

    def bulleted(line: Line) -> Line:
        for dot in dots:
            beside = (
                0.2 * line.size < line.x0 - dot.x1 < 1.6 * line.size and line.top < dot.top < dot.bottom < line.bottom
            )
            if beside and dot.x1 - dot.x0 < 0.5 * line.size:
                return Line([replace(line.words[0], text="•", x0=dot.x0, x1=dot.x1), *line.words])
        return line

    return list(map(bulleted, lines))


def _is_label(line: Line) -> bool:
    text = line.words[0].text
    return len(line.words) == 1 and bool(
        MARKER.fullmatch(text) or SECTION_NUMBER.fullmatch(text) or (text.isdecimal() and len(text) < 4)
    )


def _is_one_line(left: Line, right: Line, starts_a_column: bool) -> bool:
    if left.words[0].askew or right.words[0].askew or not level_with(left, right):
        return False
    gap = (right.x0 - left.x1) / max(left.size, right.size)
    if gap < -0.5:
        return False
    if right.words[0].form_value or left.words[-1].text in ("[x]", "[ ]"):
        return True
    if _is_label(left):
        return gap < 2 * WIDEST_JOIN
    if left.words[-1].text.endswith(":") and letters(left) < LEAST_COLUMN_LETTERS:
        return True
    if all(LEADER.fullmatch(word.text) or word.text == "." or NUMBER.fullmatch(word.text) for word in right.words):
        return True
    if len(right.words) == 1 and PAGE_REFERENCE.fullmatch(right.words[0].text):
        return True
    return gap < WIDEST_JOIN and not (starts_a_column and letters(left) >= LEAST_COLUMN_LETTERS // 2)


def _with_strays_placed(lines: list[Line]) -> list[Line]:
    """List markers and drop capitals are often drawn apart from the line that they begin."""
    strays = [line for line in lines if _is_label(line) or letters(line) == 1]
    if not strays or len(strays) * len(lines) > 200_000:
        return lines
    replaced: dict[Line, Line | None] = {}
    for stray in strays:
        beside = [
            line
            for line in lines
            if -0.3 * line.size < line.x0 - stray.x1 < 2.5 * line.size
            and stray.top - 0.3 * line.size < (line.top + line.bottom) / 2 < stray.bottom
            and line not in replaced
            and letters(line) > 3
        ]
        if not beside or stray in replaced:
            continue
        host = min(beside, key=lambda line: line.top)
        drop_capital = stray.words[0].text.isupper() and stray.size > 2 * host.size
        if drop_capital:
            capital = stray.words[0]
            capital.style, capital.top, capital.bottom = host.words[0].style, host.top, host.bottom
            capital.x1, capital.spaced = host.x0, False
        if drop_capital or (_is_label(stray) and level_with(stray, host)):
            replaced[stray], replaced[host] = None, merged([stray, host])
    return [kept for line in lines if (kept := replaced.get(line, line))]


def stacks(lines: list[Line]) -> list[list[Line]]:
    """Runs of lines of one size, each of which is the only one close under the last."""
    ordered = sorted(lines, key=lambda line: line.baseline)
    above: dict[Line, list[Line]] = {}
    below: dict[Line, list[Line]] = defaultdict(list)
    for index, line in enumerate(ordered):
        above[line] = []
        for earlier in (ordered[n] for n in range(index - 1, -1, -1)):
            lead = line.baseline - earlier.baseline
            if lead > WIDEST_LEAD * line.size or (
                above[line] and above[line][0].baseline - earlier.baseline > line.size / 2
            ):
                break
            if x_overlap(line, earlier) > 0 and not (_is_mark(line, earlier) or _is_mark(earlier, line)):
                above[line].append(earlier)
                below[earlier].append(line)
    found: dict[Line, list[Line]] = {}
    stacked = []
    for line in ordered:
        over = above[line][0] if len(above[line]) == 1 else None
        rivals = [other for other in below[over] if other.baseline < line.baseline + line.size / 2] if over else []
        if over and rivals == [line] and _are_alike(over, line):
            found[line] = found[over]
        else:
            found[line] = []
            stacked.append(found[line])
        found[line].append(line)
    return stacked


def _is_mark(line: Line, neighbour: Line) -> bool:
    """A stray superscript or subscript does not part two lines."""
    return line.size < 0.8 * neighbour.size and line.x1 - line.x0 < 1.5 * neighbour.size


def _are_alike(upper: Line, lower: Line) -> bool:
    if upper.words[0].askew or lower.words[0].askew:
        return False
    if upper.size == lower.size:
        return True
    sizes = [(upper.size, lower.size), tuple(max(w.style.size for w in line.words) for line in (upper, lower))]
    return any(abs(one - other) <= 0.07 * one for one, other in sizes)


def usual_leads(stacked: list[list[Line]]) -> dict[float, float]:
    """For each font size, the distance between the lines of a paragraph."""
    leads: dict[float, list[float]] = defaultdict(list)
    for stack in stacked:
        right = max(line.x1 for line in stack)
        for upper, lower in pairwise(stack):
            runs_on = lower.words[0].text[0].islower() or CJK.match(lower.words[0].text)
            if runs_on and not _has_room(upper, lower, right) and lower.baseline - upper.baseline > 0.9 * lower.size:
                leads[lower.size].append(lower.baseline - upper.baseline)
    return {size: sorted(values)[len(values) // 2] for size, values in leads.items()}


def paragraphs(stack: list[Line], leads: dict[float, float], body_size: float, speller: Speller) -> list[Paragraph]:
    right = max(line.x1 for line in stack)
    groups, leads = [[stack[0]]], leads | usual_leads([stack])
    for index, line in enumerate(stack[1:], 1):
        following = stack[index + 1] if index + 1 < len(stack) else None
        goes_on = line.size > DISPLAY_TYPE * body_size and _continues_a_title(groups[-1], line)
        if not goes_on and _starts_paragraph(groups[-1], line, following, leads.get(line.size, 1.3 * line.size), right):
            groups.append([])
        groups[-1].append(line)
    return [paragraph(group, speller) for group in groups]


def paragraph(lines: list[Line], speller: Speller) -> Paragraph:
    words = [word for line in lines for word in line.words]
    return Paragraph(lines, speller.lines(lines), *union(lines), main_style(words), words)


def _continues_a_title(group: list[Line], line: Line) -> bool:
    """Large type is broken by hand, and spaced freely."""
    upper, first = group[-1], line.words[0].text
    if len(group) > 2 or upper.style != line.style or line.baseline - upper.baseline > 1.7 * line.size:
        return False
    listed = MARKER.fullmatch(first) or SECTION_NUMBER.fullmatch(first) or _ends_with_a_tab(upper)
    return not listed and not upper.words[-1].text.endswith((".", "?", "!"))


def _has_room(upper: Line, lower: Line, right: float) -> bool:
    """Whether the next line's first word would have fitted, with some to spare."""
    first = lower.words[0]
    width = lower.size if CJK.match(first.text) else first.x1 - first.x0
    return upper.x1 + width + 1.5 * lower.size < right


def _changes_face(upper: Line, lower: Line) -> bool:
    """A heading above or below body text, and not a phrase that is stressed inside it."""

    def faces(line: Line) -> set[tuple[str, bool, int]]:
        lettered = [word for word in line.words if any(map(str.isalpha, word.text))] or line.words
        return {(word.style.font, word.style.bold, word.style.colour) for word in lettered}

    return upper.style != lower.style and not faces(upper) & faces(lower)


def _is_item(line: Line) -> bool:
    return bool(MARKER.fullmatch(line.words[0].text) or SECTION_NUMBER.fullmatch(line.words[0].text))


def _starts_paragraph(group: list[Line], line: Line, following: Line | None, lead: float, right: float) -> bool:
    upper, size, first = group[-1], line.size, line.words[0].text
    if line.baseline - upper.baseline > max(lead, 1.15 * size) + 0.25 * size or BULLET.match(first):
        return True
    if upper.words[-1].tagged_level != line.words[0].tagged_level:
        return True
    ended, room = bool(SENTENCE_END.search(upper.words[-1].text)), _has_room(upper, line, right)
    small_letter = first[0].islower() and not MARKER.fullmatch(first)
    if _changes_face(upper, line) and not small_letter and (ended or room or upper.style.bold != line.style.bold):
        return True
    numbered = len(line.words) > 1 and _is_item(line)
    in_a_list = _is_item(group[0])
    if numbered and (ended or room or (in_a_list and line.x0 < group[0].x0 + size)):
        return True
    if _ends_with_a_tab(upper) or any(word.form_value for word in (*upper.words, *line.words)):
        return True
    centred = abs((upper.x0 + upper.x1) - (line.x0 + line.x1)) < size and abs(upper.x0 - line.x0) > 0.3 * size
    if small_letter or (centred and not ended):
        return small_letter and room and ended
    if room or (right - line.x0 < NARROWEST_COLUMN * size and abs(upper.x0 - line.x0) < 1):
        return not (len(group) < 3 and upper.style.bold and line.style.bold and not ended and len(upper.words) > 3)
    indent = (line.x0 - upper.x0) / size
    if indent > LEAST_INDENT:
        return ended and not (len(group) == 1 and in_a_list) and not (following and following.x0 > line.x0 - 1)
    hung = indent < -LEAST_INDENT and len(group) > 1 and group[0].x0 < upper.x0 - LEAST_INDENT * size
    return hung or (
        ended and bool(CAPTION.match(" ".join(word.text for word in line.words[:3]))) and line.words[0].style.bold
    )


def _ends_with_a_tab(line: Line) -> bool:
    """As an entry in a table of contents does."""
    if len(line.words) < 2 or not PAGE_REFERENCE.fullmatch(line.words[-1].text):
        return False
    before = line.words[-2]
    return line.words[-1].x0 - before.x1 > 1.5 * line.size or before.text == "." or bool(LEADER.fullmatch(before.text))
