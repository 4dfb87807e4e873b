"""Whose resume it is."""

import re
from collections.abc import Iterator

from docrelay_pdf.fields.labels.neighbours import value_beside
from docrelay_pdf.fields.labels.printed import Printed
from docrelay_pdf.fields.phrases import NEXT_LINE, Phrase, Span, joined, present
from docrelay_pdf.fields.roles.sections import is_heading
from docrelay_pdf.fields.values.candidates import Candidate, text_candidate
from docrelay_pdf.fields.vocabulary import CHINESE, key_of, vocabulary

NOT_A_PERSON = ("section", "skills", "job", "resume_title", "invoice_title", "order_title")
NAME_WORD = re.compile(r"[\"“(]?[^\W\d_]+(?:[-'’.][^\W\d_]+)*\.?[\"”)]?")
AFTER_THE_NAME = re.compile(r",|\s[-–—|•·/]\s|\s?\|")
AROUND_A_TITLE = " :-–—|"
MOST_WORDS = 5
TOP_ROWS = 4
LEAST_SECTIONS = 3
LEAST_LETTERS_IN_A_MAILBOX = 3
MOST_NAMES_BACK = 3  # the second part of a name comes soon after the first

# In font sizes.
SAME_SIZE = 0.12
MOST_GAP = 3
AS_LARGE = 0.97
LARGE = 1.1
LARGE_FOR_ONE_WORD = 1.5

# Scores.
CAPTIONED = 3.2
ANY_NAME = 0.5
# Weights.
LARGEST = 1.2
FIRST_LINE = 0.7
PER_DEPTH = -0.8
PER_DEPTH_OF_A_CAPTION = -1.0
LIKE_A_SENTENCE = -0.8
IN_THE_EMAIL = 0.9


def is_a_resume(printed: Printed) -> bool:
    """By its title, or by the headings of its sections."""
    headings = {
        key_of(label.span.text) for label in printed.labelled("section") if is_heading(printed, label.phrase, "section")
    }
    return bool(printed.titles("resume_title")) or len(headings) >= LEAST_SECTIONS


def applicant_names(printed: Printed, email: str) -> Iterator[Candidate]:
    yield from _captioned(printed)
    yield from _by_prominence(printed, email)


def _captioned(printed: Printed) -> Iterator[Candidate]:
    def read(span: Span) -> Candidate | None:
        name = _person_in(printed, span)
        return text_candidate(name) if name else None

    for label in printed.labelled("person"):
        if label.starts_its_phrase and (label.has_colon or not label.span.after):
            score = CAPTIONED + PER_DEPTH_OF_A_CAPTION * printed.depth(label.phrase)
            if found := value_beside(printed, label, read, score):
                yield found


def _by_prominence(printed: Printed, email: str) -> Iterator[Candidate]:
    names = _names_on_the_first_page(printed)
    largest = max((spans[0].phrase.first_size for spans in names), default=0)
    for position, spans in enumerate(names):
        phrase = spans[0].phrase
        text = joined(spans)
        is_largest = phrase.first_size >= largest * AS_LARGE and largest > printed.usual_size * LARGE
        is_first = position == 0 and phrase.row < TOP_ROWS
        score = ANY_NAME + LARGEST * is_largest + FIRST_LINE * is_first + PER_DEPTH * printed.depth(phrase)
        if not is_largest and sum(word.islower() for word in text.split()) > 1:
            score += LIKE_A_SENTENCE
        found = Candidate(text, spans, "largest_text" if is_largest else "first_line", score)
        if _is_in_the_email(text, email):
            found.confirm("email_address", IN_THE_EMAIL)
        yield found


def _is_in_the_email(name: str, email: str) -> bool:
    mailbox = key_of(email.partition("@")[0])
    return any(len(key) >= LEAST_LETTERS_IN_A_MAILBOX and key in mailbox for key in map(key_of, name.split()))


def _names_on_the_first_page(printed: Printed) -> list[list[Span]]:
    names: list[list[Span]] = []
    for phrase in printed.pages[0].phrases:
        name = _person_in(printed, phrase.span(0, phrase.first_size_end))
        if not name or any(name in spans for spans in names[-MOST_NAMES_BACK:]):
            continue
        if " " in name.text or CHINESE.search(name.text):
            names.append([name])
        elif rest := _rest_of_name(printed, phrase):
            names.append([name, rest])
        elif phrase.size > LARGE_FOR_ONE_WORD * printed.usual_size:
            names.append([name])
    return names


def _rest_of_name(printed: Printed, phrase: Phrase) -> Span | None:
    """A given name and a family name may be set wide apart, or on two lines."""
    right = [other for other in phrase.to_the_right()[:1] if other.x0 - phrase.x1 < MOST_GAP * phrase.size]
    for other in present(*right, phrase.below(NEXT_LINE)):
        if abs(other.size - phrase.size) <= SAME_SIZE * phrase.size and (rest := _person_in(printed, other.span())):
            return rest
    return None


def _person_in(printed: Printed, span: Span) -> Span | None:
    """The name in "Resume of Ada Example, PhD"."""
    span = _without_title(span, printed)
    if end := AFTER_THE_NAME.search(span.text):
        span = span.part(0, end.start())
    span = span.stripped()
    words = span.text.split()
    if not 1 <= len(words) <= MOST_WORDS or not all(map(NAME_WORD.fullmatch, words)):
        return None
    return None if printed.has(span, *NOT_A_PERSON) or "level" in vocabulary().concepts(span.text) else span


def _without_title(span: Span, printed: Printed) -> Span:
    """Without a "Resume of" or a "Dr." before the name, or a "CV" after it."""
    for label in printed.labels_in(span):
        is_title = label.means("resume_title")
        is_of = label.means("dated") and span.start > 0
        if label.span.start == span.start and (is_title or is_of or label.means("honorific")):
            span = span.phrase.span(label.span.end, span.end).stripped(AROUND_A_TITLE + ".")
        elif is_title:
            span = span.phrase.span(span.start, label.span.start).stripped(AROUND_A_TITLE)
    return span
