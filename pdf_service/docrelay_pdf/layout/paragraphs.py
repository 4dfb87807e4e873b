"""Cuts stacks of lines into paragraphs."""

import re
from collections import defaultdict
from dataclasses import dataclass
from itertools import pairwise, zip_longest
from statistics import median_high

from docrelay_pdf.engines.strings import CJK
from docrelay_pdf.geometry import union
from docrelay_pdf.layout.model import Paragraph, lettered
from docrelay_pdf.layout.stacks import Stack
from docrelay_pdf.layout.text_lines import PAGE_REFERENCE, is_marker
from docrelay_pdf.page.joining import TextJoiner
from docrelay_pdf.page.model import Line, main_style
from docrelay_pdf.page.scripts import BULLET, CAPTION, LEADER, MARKER

SENTENCE_END = re.compile(r"[.!?:;。！？：][\"'”’)\]]*\d{0,3}$")

# Leading is the distance from one baseline to the next. In font sizes.
DEFAULT_LEADING = 1.3
SINGLE_LEADING = 1.15
TIGHTEST_LEADING = 0.9
WIDEST_TITLE_LEADING = 1.7
LEAST_PARAGRAPH_SPACE = 0.25

# Across the page, in font sizes.
LEAST_INDENT = 0.6
LEAST_CENTRING_SHIFT = 0.3
LEAST_SPARE_ROOM = 1.5
LEAST_TAB = 1.5
NARROWEST_COLUMN = 7

ALIGNMENT_POINTS = 1
LEAST_TITLE_SIZE = 1.2  # times the body's
MOST_TITLE_LINES = 3
LEAST_WRAPPED_WORDS = 4
CAPTION_LABEL_WORDS = 3


@dataclass(slots=True)
class _LineBreak:
    """The place between two lines, where a paragraph may end."""

    paragraph: list[Line]  # so far
    upper: Line
    lower: Line
    ends_sentence: bool
    leaves_room: bool


def paragraphs_of(stacks: list[Stack], body_size: float, joiner: TextJoiner) -> list[Paragraph]:
    """A paragraph's leading is that of its own stack if that shows one, and otherwise that of the page."""
    measured = [_leadings_within_sentences(stack) for stack in stacks]
    page_leadings = _usual_leadings([leading for leadings in measured for leading in leadings])
    found = []
    for stack, leadings in zip(stacks, measured, strict=True):
        for lines in _cut(stack, page_leadings | _usual_leadings(leadings), body_size):
            found.append(paragraph_of(lines, joiner))
    return found


def paragraph_of(lines: list[Line], joiner: TextJoiner) -> Paragraph:
    words = [word for line in lines for word in line.words]
    return Paragraph(lines, joiner.lines(lines), *union(lines), main_style(words), words)


def _leadings_within_sentences(stack: Stack) -> list[tuple[float, float]]:
    """The font size and the leading, wherever a line surely runs on from the last."""
    right = max([line.x1 for line in stack])
    pairs = [(upper, lower) for upper, lower in pairwise(stack) if _runs_on(upper, lower, right)]
    return [(lower.size, lower.baseline - upper.baseline) for upper, lower in pairs]


def _usual_leadings(measured: list[tuple[float, float]]) -> dict[float, float]:
    by_size: dict[float, list[float]] = defaultdict(list)
    for size, leading in measured:
        by_size[size].append(leading)
    return {size: median_high(leadings) for size, leadings in by_size.items()}


def _runs_on(upper: Line, lower: Line, right: float) -> bool:
    """A full line, and no capital after it."""
    first = lower.words[0].text
    if not (first[0].islower() or CJK.match(first)):
        return False
    return not _leaves_room(upper, lower, right) and lower.baseline - upper.baseline > TIGHTEST_LEADING * lower.size


def _cut(stack: Stack, leadings: dict[float, float], body_size: float) -> list[list[Line]]:
    right = max([line.x1 for line in stack])
    paragraphs = [[stack[0]]]
    for line, following in zip_longest(stack[1:], stack[2:]):
        leading = leadings.get(line.size, DEFAULT_LEADING * line.size)
        so_far = paragraphs[-1]
        in_a_title = _continues_a_title(so_far, line, body_size)
        if not in_a_title and _starts_paragraph(so_far, line, following, leading, right):
            paragraphs.append([])
        paragraphs[-1].append(line)
    return paragraphs


def _continues_a_title(title: list[Line], line: Line, body_size: float) -> bool:
    """Large type is broken by hand, and spaced freely."""
    if line.size <= LEAST_TITLE_SIZE * body_size or len(title) >= MOST_TITLE_LINES:
        return False
    upper = title[-1]
    if upper.style != line.style or line.baseline - upper.baseline > WIDEST_TITLE_LEADING * line.size:
        return False
    if is_marker(line.words[0].text) or _ends_with_a_page_reference(upper):
        return False
    return not upper.words[-1].text.endswith((".", "?", "!"))


def _starts_paragraph(paragraph: list[Line], line: Line, following: Line | None, leading: float, right: float) -> bool:
    upper = paragraph[-1]
    if _has_space_above(upper, line, leading) or _opens_with_a_bullet(line) or _changes_tag(upper, line):
        return True
    if _ends_with_a_page_reference(upper) or _has_form_value(upper) or _has_form_value(line):
        return True
    at = _LineBreak(paragraph, upper, line, _ends_sentence(upper), _leaves_room(upper, line, right))
    if _opens_in_lower_case(line):
        return at.ends_sentence and at.leaves_room
    if _changes_face(at) or _starts_next_item(at):
        return True
    if _is_centred_text(at):
        return False
    if at.leaves_room or _is_narrow_list(at, right):
        return not _continues_a_bold_heading(at)
    return _is_first_line_indent(at, following) or _ends_hanging_indent(at) or _opens_a_caption(at)


def _has_space_above(upper: Line, lower: Line, leading: float) -> bool:
    """More than the lines of a paragraph have between them."""
    widest = max(leading, SINGLE_LEADING * lower.size) + LEAST_PARAGRAPH_SPACE * lower.size
    return lower.baseline - upper.baseline > widest


def _opens_with_a_bullet(line: Line) -> bool:
    """Unlike a dash or a number, a bullet never stands inside a sentence."""
    return bool(BULLET.match(line.words[0].text))


def _changes_tag(upper: Line, lower: Line) -> bool:
    """The file's tags say where a heading begins and ends."""
    return upper.words[-1].tagged_level != lower.words[0].tagged_level


def _ends_with_a_page_reference(line: Line) -> bool:
    """After a tab or a leader, as an entry in a table of contents does."""
    if len(line.words) < 2 or not PAGE_REFERENCE.fullmatch(line.words[-1].text):
        return False
    before, reference = line.words[-2:]
    if reference.x0 - before.x1 > LEAST_TAB * line.size:
        return True
    return before.text == "." or bool(LEADER.fullmatch(before.text))


def _has_form_value(line: Line) -> bool:
    """Each line of a form stands alone."""
    return line.has_form_value


def _ends_sentence(line: Line) -> bool:
    return bool(SENTENCE_END.search(line.words[-1].text))


def _leaves_room(upper: Line, lower: Line, right: float) -> bool:
    """The next line's first word would have fitted, with some to spare, so the writer broke the line."""
    first = lower.words[0]
    width = lower.size if CJK.match(first.text) else first.x1 - first.x0
    return upper.x1 + width + LEAST_SPARE_ROOM * lower.size < right


def _opens_in_lower_case(line: Line) -> bool:
    """Such a line goes on with a sentence, unless its letter numbers an item."""
    first = line.words[0].text
    return first[0].islower() and not MARKER.fullmatch(first)


def _changes_face(at: _LineBreak) -> bool:
    """A heading above or below body text, and not a phrase that is stressed inside it."""
    if at.upper.style == at.lower.style or _faces(at.upper) & _faces(at.lower):
        return False
    return at.ends_sentence or at.leaves_room or at.upper.style.bold != at.lower.style.bold


def _faces(line: Line) -> set[tuple[str, bool, int]]:
    styles = [word.style for word in lettered(line.words) or line.words]
    return {(style.font, style.bold, style.colour) for style in styles}


def _starts_next_item(at: _LineBreak) -> bool:
    """A number may also fall at the start of a line by chance, in the middle of a sentence."""
    if len(at.lower.words) == 1 or not is_marker(at.lower.words[0].text):
        return False
    if at.ends_sentence or at.leaves_room:
        return True
    first = at.paragraph[0]
    return is_marker(first.words[0].text) and at.lower.x0 < first.x0 + at.lower.size


def _is_centred_text(at: _LineBreak) -> bool:
    """Centred lines are short by design, so the room that they leave means nothing."""
    upper, lower = at.upper, at.lower
    if at.ends_sentence or abs(upper.x0 - lower.x0) <= LEAST_CENTRING_SHIFT * lower.size:
        return False
    return abs((upper.x0 + upper.x1) - (lower.x0 + lower.x1)) < lower.size


def _is_narrow_list(at: _LineBreak, right: float) -> bool:
    """Nobody sets prose in so narrow a column."""
    is_narrow = right - at.lower.x0 < NARROWEST_COLUMN * at.lower.size
    return is_narrow and abs(at.upper.x0 - at.lower.x0) < ALIGNMENT_POINTS


def _continues_a_bold_heading(at: _LineBreak) -> bool:
    """A long heading is often broken short of the margin."""
    if not (at.upper.style.bold and at.lower.style.bold) or at.ends_sentence:
        return False
    return len(at.paragraph) < MOST_TITLE_LINES and len(at.upper.words) >= LEAST_WRAPPED_WORDS


def _indent(at: _LineBreak) -> float:
    return (at.lower.x0 - at.upper.x0) / at.lower.size


def _is_first_line_indent(at: _LineBreak, following: Line | None) -> bool:
    """In a hanging indent, as under a list's marker, the lines after this one are indented too."""
    if _indent(at) <= LEAST_INDENT or not at.ends_sentence:
        return False
    if len(at.paragraph) == 1 and is_marker(at.upper.words[0].text):
        return False
    return following is None or following.x0 <= at.lower.x0 - ALIGNMENT_POINTS


def _ends_hanging_indent(at: _LineBreak) -> bool:
    """The next entry of a bibliography goes back to the margin where the last one began."""
    if _indent(at) >= -LEAST_INDENT:
        return False
    return at.paragraph[0].x0 < at.upper.x0 - LEAST_INDENT * at.lower.size


def _opens_a_caption(at: _LineBreak) -> bool:
    """Its label is bold, which that of a sentence about the figure is not."""
    if not at.ends_sentence or not at.lower.words[0].style.bold or _indent(at) > LEAST_INDENT:
        return False
    label = " ".join(word.text for word in at.lower.words[:CAPTION_LABEL_WORDS])
    return bool(CAPTION.match(label))
