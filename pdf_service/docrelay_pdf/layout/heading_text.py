"""Rules out the paragraphs that are no heading, however they are set."""

import re

from docrelay_pdf.engines.strings import CJK
from docrelay_pdf.layout.model import Paragraph
from docrelay_pdf.page.scripts import BULLET, CAPTION, LEADER, NOTE

MOST_HEADING_LINES = 3
MOST_HEADING_WORDS = 24
LEAST_LETTER_SHARE = 0.45
LEAST_GAP_BEFORE_PAGE_NUMBER = 2  # in font sizes

FORMULA_OR_ADDRESS = re.compile(r"[=∑∫≈≤≥@]|https?:|www\.")
PAGE_NUMBER = re.compile(r"\b[Pp]age \d+( of \d+)?$")
DATE = re.compile(r"(\d{1,2}\.? )?(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)\w*\.?,? (\d{1,2}, )?\d{4}", re.I)
WORD = re.compile(rf"[^\W\d_]{{3}}|{CJK.pattern}")


def could_be_heading(paragraph: Paragraph) -> bool:
    text = paragraph.text
    return not (
        _is_too_long(paragraph)
        or _labels_a_figure(paragraph)
        or _holds_a_form_value(paragraph)
        or _is_caption_or_its_note(text)
        or _is_list_item(text)
        or _is_fragment(text)
        or _is_formula_or_address(text)
        or _is_date_or_page_number(text)
        or _is_contents_entry(paragraph)
        or _lacks_words(text)
    )


def _is_too_long(paragraph: Paragraph) -> bool:
    return len(paragraph.lines) > MOST_HEADING_LINES or len(paragraph.words) > MOST_HEADING_WORDS


def _labels_a_figure(paragraph: Paragraph) -> bool:
    """It lies in one, or runs sideways as the title of an axis does."""
    return paragraph.in_figure or paragraph.words[0].askew


def _holds_a_form_value(paragraph: Paragraph) -> bool:
    """A form's labels are often bold."""
    return paragraph.in_box or any(word.form_value for word in paragraph.words)


def _is_caption_or_its_note(text: str) -> bool:
    return bool(CAPTION.match(text) or NOTE.match(text))


def _is_list_item(text: str) -> bool:
    return bool(BULLET.match(text))


def _is_fragment(text: str) -> bool:
    """An aside, an attribution, or a part of a sentence."""
    return text[0] in "([*—–" or text[-1] in ",;"


def _is_formula_or_address(text: str) -> bool:
    """Both have a face of their own, and a line to themselves."""
    return bool(FORMULA_OR_ADDRESS.search(text))


def _is_date_or_page_number(text: str) -> bool:
    return bool(DATE.fullmatch(text) or PAGE_NUMBER.search(text))


def _is_contents_entry(paragraph: Paragraph) -> bool:
    """It repeats a heading, often in the heading's style, with a leader or a page number."""
    if LEADER.search(paragraph.text):
        return True
    words = paragraph.lines[-1].words
    if len(words) < 2 or not words[-1].text.isdecimal():
        return False
    return words[-1].x0 - words[-2].x1 > LEAST_GAP_BEFORE_PAGE_NUMBER * paragraph.style.size


def _lacks_words(text: str) -> bool:
    """Amounts and codes are set large to catch the eye."""
    if not WORD.search(text):
        return True
    return sum(map(str.isalpha, text)) <= LEAST_LETTER_SHARE * len(text.replace(" ", ""))
