"""Judges whether a paragraph looks like a heading, by its type and by the blocks around it."""

import math
import re
from collections.abc import Sequence

from docrelay_pdf.engines.model import Style
from docrelay_pdf.geometry import x_overlap, y_overlap
from docrelay_pdf.layout.heading_text import MOST_HEADING_WORDS
from docrelay_pdf.layout.model import (
    LARGER_TYPE,
    LEAST_PROSE_WORDS,
    SMALLER_TYPE,
    Block,
    Paragraph,
    is_in_title_case,
    length_in_words,
    lettered,
)
from docrelay_pdf.layout.paragraphs import SENTENCE_END
from docrelay_pdf.page.scripts import CAPTION, ENUMERATOR, SECTION_NUMBER, word_count

# Sizes, as multiples of the body's.
SMALLEST_HEADING = 0.8
SMALLEST_TEXT_UNDER_SMALL_HEADING = 0.95
MUCH_LARGER_TYPE = 1.3
LEAST_LONG_TITLE_SIZE = 1.5
LEAST_LOWER_CASE_TITLE_SIZE = 2
LEAST_STEP_IN_SIZE = 1.04  # over the text under it

# The less a heading stands out, the shorter it must be.
MOST_WORDS_IN_BOLD = 16
MOST_WORDS_IN_REGULAR_WEIGHT = 15
MOST_WORDS_IN_BODY_TYPE = 12
MOST_WORDS_IF_ONLY_NUMBERED = 8
MOST_WORDS_BEFORE_A_STOP = 6
MOST_BOLD_WORDS_BEFORE_A_STOP = 3
MOST_LINES_IN_BODY_TYPE = 2

LEAST_BOLD_SHARE = 0.9
LONGEST_ACRONYM = 4

# Its neighbours.
BLOCKS_AHEAD = 3
LEAST_WORDS_AHEAD = 8
MOST_LABEL_WORDS = 5
MOST_CAPTION_LABEL_WORDS = 3
LEAST_ALIKE_IN_A_LIST = 2

# Gaps, in the heading's font size.
WIDEST_GAP_IN_CAPTION = 0.5
WIDEST_GAP_UNDER_CAPTION_LABEL = 1.5
LEAST_GAP_UNDER_LABEL = 0.3
LEAST_GAP_ABOVE = 0.6
WIDEST_GAP_BELOW = 3
GAP_SLACK_POINTS = 1


class Candidate:
    """A paragraph that may be a heading, with the block before it and a few after it."""

    def __init__(self, paragraph: Paragraph, before: Block | None, after: Sequence[Block], body: Style) -> None:
        self.paragraph = paragraph
        self.before = before
        self.after = after
        self.body = body
        self.text = paragraph.text
        self.style = paragraph.style
        self.words = lettered(paragraph.words)
        number = SECTION_NUMBER.match(self.text)
        self.number = number[0].rstrip(".") if number else ""
        self.size = self.style.size
        if self.text.isupper():  # small capitals count at the size of their initials
            self.size = max(word.style.size for word in self.words)
        self.relative_size = self.size / body.size
        self.next_paragraph = after[0] if after and isinstance(after[0], Paragraph) else None
        self.style_below = self.next_paragraph.style if self.next_paragraph else body


def looks_like_heading(candidate: Candidate) -> bool:
    if _continues_a_caption(candidate) or _opens_in_lower_case(candidate):
        return False
    if _precedes_its_first_subsection(candidate):
        return True
    if _is_one_of_a_list(candidate):
        return False
    if _is_much_larger(candidate):
        return not (_is_pull_quote(candidate) or _is_closing_remark(candidate))
    if _is_sentence(candidate) or _is_fine_print(candidate):
        return False
    return _leads_text(candidate) and _is_set_apart(candidate) and _stands_out(candidate)


def _stands_out(candidate: Candidate) -> bool:
    if candidate.relative_size >= LARGER_TYPE:
        return _stands_out_in_larger_type(candidate)
    if candidate.relative_size < SMALLER_TYPE:
        return _stands_out_in_smaller_type(candidate)
    if _is_bold(candidate):
        return not _is_bold_statement(candidate)
    if not _is_brief(candidate):
        return False
    if _has_telling_number(candidate):
        return _leads_unnumbered_text(candidate)
    if not (_differs_from_body(candidate) or _is_plainly_typed_title(candidate)) or _is_enumerated(candidate):
        return False
    return _leads_prose(candidate) and _is_nearer_below(candidate)


# What it says


def _opens_in_lower_case(candidate: Candidate) -> bool:
    """Such a line goes on with a sentence, unless it opens with a name like "eBay" or is set to stand out."""
    if not candidate.text[0].islower() or not candidate.text.split()[0].islower():
        return False
    if candidate.text.endswith("."):
        return True
    least = LARGER_TYPE if _is_bold(candidate) else LEAST_LOWER_CASE_TITLE_SIZE
    return candidate.relative_size < least


def _is_sentence(candidate: Candidate) -> bool:
    count = max(len(candidate.words), word_count(candidate.text) - candidate.text.count(" "))
    if candidate.text.endswith((".", ":", "。")) and count > MOST_WORDS_BEFORE_A_STOP:
        return True
    is_plain = candidate.relative_size < LEAST_LONG_TITLE_SIZE and not candidate.style.bold
    return is_plain and count > MOST_WORDS_IN_REGULAR_WEIGHT


def _is_pull_quote(candidate: Candidate) -> bool:
    """A sentence of several lines, set large."""
    return len(candidate.paragraph.lines) > 1 and _is_sentence(candidate)


def _is_closing_remark(candidate: Candidate) -> bool:
    """A sentence under a table in small print is large only by contrast."""
    return candidate.text.endswith(".") and candidate.before is not None and not _leads_text(candidate)


def _is_bold_statement(candidate: Candidate) -> bool:
    """Warnings are bold too, but are long or end in a full stop."""
    count = len(candidate.words)
    if count > MOST_WORDS_IN_BOLD:
        return True
    return candidate.text.endswith(".") and not candidate.number and count > MOST_BOLD_WORDS_BEFORE_A_STOP


def _is_brief(candidate: Candidate) -> bool:
    """With neither size nor weight to show for it, a heading is short and has no closing stop."""
    if len(candidate.paragraph.lines) > MOST_LINES_IN_BODY_TYPE or len(candidate.words) > MOST_WORDS_IN_BODY_TYPE:
        return False
    return not candidate.text.endswith((".", ":"))


def _is_plainly_typed_title(candidate: Candidate) -> bool:
    """A few words with initial capitals, on a line of their own between two whole paragraphs."""
    before, prose = candidate.before, candidate.next_paragraph
    if not prose or not prose.text[0].isupper() or len(prose.lines) == 1:
        return False
    if before and not (isinstance(before, Paragraph) and SENTENCE_END.search(before.text)):
        return False
    return len(candidate.paragraph.lines) == 1 and is_in_title_case(candidate.paragraph.words)


def _has_telling_number(candidate: Candidate) -> bool:
    """A number such as 2.1 is a section's. A plain 2 may be a list's, unless the type differs too."""
    if not candidate.number:
        return False
    if "." in candidate.number:
        return True
    return _is_italic(candidate) or _has_own_face(candidate) or _has_own_colour(candidate) or _is_in_capitals(candidate)


def _is_enumerated(candidate: Candidate) -> bool:
    """A letter such as "a)" opens a list's item."""
    return bool(ENUMERATOR.match(candidate.text))


# Its type


def _is_much_larger(candidate: Candidate) -> bool:
    """Such a title needs no text under it."""
    return candidate.relative_size >= MUCH_LARGER_TYPE


def _is_fine_print(candidate: Candidate) -> bool:
    return candidate.relative_size < SMALLEST_HEADING


def _stands_out_in_larger_type(candidate: Candidate) -> bool:
    """A little more size is not enough where the text under it has as much."""
    if candidate.number or candidate.size > LEAST_STEP_IN_SIZE * candidate.style_below.size:
        return True
    return _is_bold(candidate) or _changes_face_below(candidate)


def _stands_out_in_smaller_type(candidate: Candidate) -> bool:
    """Journals set minor headings small, in a second face, on one line over the running text."""
    if len(candidate.paragraph.lines) > 1:
        return False
    if candidate.style_below.size < SMALLEST_TEXT_UNDER_SMALL_HEADING * candidate.body.size:
        return False
    return _has_own_face(candidate) and (_is_bold(candidate) or _is_in_capitals(candidate))


def _differs_from_body(candidate: Candidate) -> bool:
    signs = (_is_in_capitals, _is_italic, _changes_face_below, _has_own_colour)
    return any(sign(candidate) for sign in signs)


def _is_bold(candidate: Candidate) -> bool:
    """Nearly all of it, where the body is not."""
    if candidate.body.bold:
        return False
    letters = sum([len(word.text) for word in candidate.words])
    bold_letters = sum([len(word.text) for word in candidate.words if word.style.bold])
    return bold_letters > LEAST_BOLD_SHARE * letters


def _is_italic(candidate: Candidate) -> bool:
    return not candidate.body.italic and all(word.style.italic for word in candidate.words)


def _is_in_capitals(candidate: Candidate) -> bool:
    return candidate.text.isupper() and len(candidate.text) > LONGEST_ACRONYM


def _has_own_face(candidate: Candidate) -> bool:
    """Italics and code are other fonts too, but mean something else."""
    if candidate.style.italic or candidate.style.fixed_pitch:
        return False
    return all(word.style.font != candidate.body.font for word in candidate.words)


def _changes_face_below(candidate: Candidate) -> bool:
    """A sidebar is in a face of its own throughout."""
    return candidate.style.font != candidate.style_below.font and _has_own_face(candidate)


def _has_own_colour(candidate: Candidate) -> bool:
    if candidate.style.colour == candidate.style_below.colour:
        return False
    return all(word.style.colour != candidate.body.colour for word in candidate.words)


# Its neighbours


def _continues_a_caption(candidate: Candidate) -> bool:
    """A caption's title may stand under its label, or beside it."""
    caption, paragraph = candidate.before, candidate.paragraph
    if not isinstance(caption, Paragraph) or not CAPTION.match(caption.text):
        return False
    is_only_a_label = len(caption.words) <= MOST_CAPTION_LABEL_WORDS
    if x_overlap(caption, paragraph) <= 0:
        return is_only_a_label and y_overlap(caption, paragraph) > 0
    gap = (paragraph.top - caption.bottom) / paragraph.style.size
    return gap < (WIDEST_GAP_UNDER_CAPTION_LABEL if is_only_a_label else WIDEST_GAP_IN_CAPTION)


def _precedes_its_first_subsection(candidate: Candidate) -> bool:
    """Section 2 is followed by 2.1. In a table of contents, that would end in a page number."""
    if not candidate.number or not candidate.next_paragraph:
        return False
    if len(candidate.words) > MOST_WORDS_IF_ONLY_NUMBERED or candidate.text.endswith("."):
        return False
    first_subsection = re.escape(candidate.number) + r"\.1\b.*\D$"
    return bool(re.match(first_subsection, candidate.next_paragraph.text))


def _is_one_of_a_list(candidate: Candidate) -> bool:
    """Several alike with no text between them are a list, an address or the names of authors."""
    following = candidate.after[:LEAST_ALIKE_IN_A_LIST]
    if len(following) < LEAST_ALIKE_IN_A_LIST:
        return False
    return all(_is_alike_and_lower(block, candidate.paragraph) for block in following)


def _is_alike_and_lower(block: Block, paragraph: Paragraph) -> bool:
    return (
        isinstance(block, Paragraph)
        and block.style == paragraph.style
        and len(block.words) <= MOST_HEADING_WORDS
        and block.text.isupper() == paragraph.text.isupper()
        and block.top > paragraph.top + paragraph.style.size / 2
    )


def _leads_text(candidate: Candidate) -> bool:
    """With next to nothing after it, it is a signature or a label."""
    return sum(map(length_in_words, candidate.after)) >= LEAST_WORDS_AHEAD


def _leads_unnumbered_text(candidate: Candidate) -> bool:
    """Numbered lines that follow one another are clauses or a table of contents."""
    if len(candidate.after[0].words) <= MOST_LABEL_WORDS:
        return False
    return not (candidate.next_paragraph and SECTION_NUMBER.match(candidate.next_paragraph.text))


def _leads_prose(candidate: Candidate) -> bool:
    """Or a table, or the short sentence that introduces one."""
    prose = candidate.next_paragraph
    if not prose:
        return True
    is_text = length_in_words(prose) >= LEAST_PROSE_WORDS or prose.text.endswith(":")
    return is_text and prose.style.size >= SMALLER_TYPE * candidate.body.size


def _is_set_apart(candidate: Candidate) -> bool:
    return not _has_a_value_beside_it(candidate) and not _is_close_under_a_label(candidate)


def _has_a_value_beside_it(candidate: Candidate) -> bool:
    """It is then the value's label."""
    paragraph, following = candidate.paragraph, candidate.after[0]
    if len(following.words) > MOST_LABEL_WORDS:
        return False
    return following.top < paragraph.bottom - paragraph.style.size / 2 and following.bottom > paragraph.top


def _is_close_under_a_label(candidate: Candidate) -> bool:
    """It is then the label's value, or a line of an address."""
    if not isinstance(candidate.before, Paragraph) or len(candidate.before.words) > MOST_LABEL_WORDS:
        return False
    if candidate.style.bold and candidate.before.style.bold and candidate.before.style.size >= candidate.style.size:
        return False  # a subheading under its heading
    return _gap_above(candidate) < LEAST_GAP_UNDER_LABEL * candidate.style.size


def _is_nearer_below(candidate: Candidate) -> bool:
    """A heading is closer to the text that it opens than to the text before."""
    below = candidate.after[0].top - candidate.paragraph.bottom
    if not 0 <= below < WIDEST_GAP_BELOW * candidate.style.size:
        return False
    return _gap_above(candidate) > max(below - GAP_SLACK_POINTS, LEAST_GAP_ABOVE * candidate.style.size)


def _gap_above(candidate: Candidate) -> float:
    before, paragraph = candidate.before, candidate.paragraph
    if before is None or before.top > paragraph.top or x_overlap(before, paragraph) <= 0:
        return math.inf
    return paragraph.top - before.bottom
