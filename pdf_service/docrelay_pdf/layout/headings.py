"""Tells a page's headings from its body text."""

import re
from collections.abc import Sequence
from itertools import pairwise

from docrelay_pdf.geometry import x_overlap, y_overlap
from docrelay_pdf.layout.model import Block, Paragraph, Style, Table, Word, main_style
from docrelay_pdf.layout.paragraphs import SENTENCE_END
from docrelay_pdf.layout.scripts import BULLET, CAPTION, CJK, ENUMERATOR, LEADER, NOTE, SECTION_NUMBER

MOST_LINES, MOST_WORDS = 3, 24
# Relative to the body's size.
LARGER, MUCH_LARGER, SMALLER = 1.09, 1.3, 0.93
LEAST_PROSE_WORDS = 12
FORMULA_OR_ADDRESS = re.compile(r"[=∑∫≈≤≥@]|https?:|www\.|\b[Pp]age \d+( of \d+)?$")
DATE = re.compile(r"(\d{1,2}\.? )?(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)\w*\.?,? (\d{1,2}, )?\d{4}", re.I)
WORD = re.compile(rf"[^\W\d_]{{3}}|{CJK.pattern}")
Bookmark = tuple[str, int]


def body_style(paragraphs: Sequence[Paragraph]) -> Style | None:
    """That of the running text, or None if there is none. Footnotes may outweigh the text that they belong to."""
    prose = [p for p in paragraphs if len(p.words) >= LEAST_PROSE_WORDS and not (p.in_margin or p.in_figure)]
    words = [word for paragraph in prose for word in paragraph.words]
    if len(words) <= MOST_WORDS and not any(SENTENCE_END.search(paragraph.text) for paragraph in prose):
        return None
    style = main_style(words)
    larger = [w for p in prose if len(p.lines) > MOST_LINES and p.style.size > LARGER * style.size for w in p.words]
    return main_style(larger) if 6 * len(larger) > len(words) else style


def comparable(title: str) -> str:
    """A bookmark often leaves out its heading's number, or adds one."""
    return "".join(filter(str.isalpha, title.casefold()))


def stated_level(paragraph: Paragraph, bookmarks: Sequence[Bookmark]) -> int:
    """The level that the file's bookmarks or tags give it, or 0."""
    if paragraph.in_margin or len(paragraph.text) > 300 or CAPTION.match(paragraph.text):
        return 0
    title = comparable(paragraph.text)
    depth = next((depth for name, depth in bookmarks if name and name == title), 0)
    tagged = min(word.tagged_level for word in paragraph.words)
    return min(depth, 6) or (tagged if len(paragraph.lines) <= MOST_LINES and title else 0)


def headings(blocks: Sequence[Block], body: Style, bookmarks: Sequence[Bookmark]) -> list[Paragraph]:
    flow = [block for block in blocks if isinstance(block, Table) or not block.in_margin]
    found = []
    for index, block in enumerate(flow):
        if isinstance(block, Paragraph):
            before = flow[index - 1] if index else None
            if stated_level(block, bookmarks) or _looks_like_one(block, before, flow[index + 1 : index + 4], body):
                found.append(block)
    # One that is cramped by its neighbours is still known by its style.
    styles = {heading.style for heading in found} - {body}
    return found + [
        block
        for block, following in pairwise(flow)
        if isinstance(block, Paragraph)
        and block not in found
        and all(word.style == block.style for word in block.words)
        and block.style in styles
        and len(block.lines) == 1
        and block.text[0].isupper()
        and block.text[-1].isalnum()
        and _could_be_one(block)
        and isinstance(following, Paragraph)
        and following.style == body
        and len(following.lines) > 1
    ]


def _lettered(paragraph: Paragraph) -> list[Word]:
    return [word for word in paragraph.words if any(map(str.isalpha, word.text))]


def _could_be_one(paragraph: Paragraph) -> bool:
    text, words = paragraph.text, paragraph.words
    if len(paragraph.lines) > MOST_LINES or len(words) > MOST_WORDS or paragraph.in_figure:
        return False
    if words[0].askew or any(word.form_value for word in words) or not WORD.search(text):
        return False
    if CAPTION.match(text) or NOTE.match(text) or BULLET.match(text) or LEADER.search(text):
        return False
    if FORMULA_OR_ADDRESS.search(text) or DATE.fullmatch(text) or text[0] in "([*—–" or text[-1] in ",;":
        return False
    last = paragraph.lines[-1].words
    is_contents_entry = (
        len(last) > 1 and last[-1].text.isdecimal() and last[-1].x0 - last[-2].x1 > 2 * paragraph.style.size
    )
    return not is_contents_entry and sum(map(str.isalpha, text)) > 0.45 * len(text.replace(" ", ""))


def _looks_like_one(paragraph: Paragraph, before: Block | None, after: Sequence[Block], body: Style) -> bool:
    if not _could_be_one(paragraph):
        return False
    text, style, words = paragraph.text, paragraph.style, _lettered(paragraph)
    size = max(word.style.size for word in words) if text.isupper() else style.size
    ratio, number = size / body.size, SECTION_NUMBER.match(text)
    is_sentence = (text.endswith((".", ":")) and len(words) > 6) or (len(words) > 15 and ratio < 1.5 and not style.bold)
    following = after[0] if after else None
    if _continues_a_caption(paragraph, before) or (text[0].islower() and ratio < 2):
        return False
    if number and len(words) <= 8 and not text.endswith(".") and _opens_a_subsection(number[0], following):
        return True
    if ratio >= MUCH_LARGER:
        return not (is_sentence and len(paragraph.lines) > 1) and not _is_one_of_a_run(paragraph, after)
    if following is None or is_sentence or ratio < 0.8 or _is_one_of_a_run(paragraph, after):
        return False
    under = following.style if isinstance(following, Paragraph) else body
    bold = not body.bold and sum(len(w.text) for w in words if w.style.bold) > 0.9 * sum(len(w.text) for w in words)
    own_face = all(word.style.font != body.font for word in words) and not style.italic and not style.fixed_pitch
    own_colour = all(word.style.colour != body.colour for word in words) and style.colour != under.colour
    capitals = text.isupper() and len(text) > 4
    leads_text = sum(len(block.words) for block in after) >= 8
    if not leads_text or not _is_set_apart(paragraph, before, following):
        return False
    if ratio >= LARGER:
        return bold or size > 1.04 * under.size or (own_face and style.font != under.font) or bool(number)
    if ratio < SMALLER:
        return (bold or capitals) and own_face and under.size >= 0.95 * body.size and len(paragraph.lines) == 1
    if bold:
        return len(words) <= 16 and not (text.endswith(".") and not number and len(words) > 3)
    if len(paragraph.lines) > 2 or len(words) > 12 or text.endswith((".", ":")):
        return False
    italic = all(word.style.italic for word in words) and not body.italic
    if number and (italic or own_face or own_colour or capitals or "." in number[0].rstrip(".")):
        return len(after[0].words) >= 6 and not (
            isinstance(following, Paragraph) and SECTION_NUMBER.match(following.text)
        )
    opens_prose = (
        isinstance(following, Paragraph)
        and len(following.words) >= LEAST_PROSE_WORDS
        and under.size >= SMALLER * body.size
    )
    stands_out = capitals or (own_face and style.font != under.font) or own_colour or (italic and len(words) <= 8)
    return opens_prose and stands_out and not ENUMERATOR.match(text) and _is_nearer_below(paragraph, before, following)


def _opens_a_subsection(number: str, following: Block | None) -> bool:
    first = re.escape(number.rstrip(".")) + r"\.1\b.*\D$"
    return isinstance(following, Paragraph) and bool(re.match(first, following.text))


def _continues_a_caption(paragraph: Paragraph, before: Block | None) -> bool:
    """A caption's title may stand on the line under its number."""
    if not isinstance(before, Paragraph) or not CAPTION.match(before.text):
        return False
    if x_overlap(before, paragraph) <= 0:
        return y_overlap(before, paragraph) > 0 and len(before.words) <= 3
    gap = (paragraph.top - before.bottom) / paragraph.style.size
    return gap < 0.5 or (gap < 1.5 and len(before.words) <= 3)


def _is_one_of_a_run(paragraph: Paragraph, after: Sequence[Block]) -> bool:
    """Several alike with no text between them are a list, an address or the names of authors."""
    return len(after) > 1 and all(
        isinstance(block, Paragraph)
        and block.style == paragraph.style
        and len(block.words) <= MOST_WORDS
        and block.text.isupper() == paragraph.text.isupper()
        and block.top > paragraph.top + paragraph.style.size / 2
        for block in after[:2]
    )


def _gap_above(paragraph: Paragraph, before: Block | None) -> float:
    if before is None or before.top > paragraph.top or x_overlap(before, paragraph) <= 0:
        return 1e9
    return paragraph.top - before.bottom


def _is_set_apart(paragraph: Paragraph, before: Block | None, following: Block) -> bool:
    beside = following.top < paragraph.bottom - paragraph.style.size / 2 and following.bottom > paragraph.top
    close_above = _gap_above(paragraph, before) < 0.3 * paragraph.style.size and isinstance(before, Paragraph)
    return not (beside and len(following.words) < 6) and not (close_above and before and len(before.words) < 6)


def _is_nearer_below(paragraph: Paragraph, before: Block | None, following: Block) -> bool:
    below = following.top - paragraph.bottom
    return 0 <= below < 3 * paragraph.style.size and _gap_above(paragraph, before) > max(
        below - 1, 0.6 * paragraph.style.size
    )
