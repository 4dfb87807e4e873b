"""Whose resume it is."""

import re
from collections.abc import Iterator

from docrelay_pdf.fields.candidates import Candidate
from docrelay_pdf.fields.page import Phrase, Span
from docrelay_pdf.fields.places import beside
from docrelay_pdf.fields.printed import Printed
from docrelay_pdf.fields.vocabulary import HAN, key_of

NOT_A_PERSON = ("section", "skills", "job", "resume_title", "level", "invoice_title", "order_title")
NAME_WORD = re.compile(r"[\"“(]?[^\W\d_]+(?:[-'’.][^\W\d_]+)*\.?[\"”)]?")
AFTER_THE_NAME = re.compile(r",|\s[-–—|•·/]\s|\s?\|")
MOST_WORDS = 5
SAME_SIZE = 0.12


def _name_part(printed: Printed, span: Span) -> Span | None:
    """The name in "Resume of Ada Example, PhD"."""
    for label in printed.labels_in(span):
        if label.span.start == span.start and label.means("resume_title", "dated"):
            if label.means("resume_title") or span.start:
                span = span.phrase.span(label.span.end, span.end).stripped(" :-–—|")
        elif label.means("resume_title"):
            span = span.phrase.span(span.start, label.span.start).stripped(" :-–—|")
    if end := AFTER_THE_NAME.search(span.text):
        span = span.part(0, end.start())
    span = span.stripped()
    words = span.text.split()
    if not 1 <= len(words) <= MOST_WORDS or not all(map(NAME_WORD.fullmatch, words)):
        return None
    return None if any(label.means(*NOT_A_PERSON) for label in printed.labels_in(span)) else span


def _rest_of_name(printed: Printed, phrase: Phrase) -> Span | None:
    """A given name and a family name may be set wide apart, or on two lines."""
    near = [other for other in phrase.to_the_right()[:1] if other.x0 - phrase.x1 < 3 * phrase.size]
    for other in [*near, *filter(None, [phrase.span().below(0.8)])]:
        if abs(other.size - phrase.size) <= SAME_SIZE * phrase.size and (rest := _name_part(printed, other.span())):
            return rest
    return None


def names(printed: Printed, email: str) -> Iterator[Candidate]:
    def read(span: Span) -> Candidate | None:
        return Candidate(name.text, [name], "", 0) if (name := _name_part(printed, span)) else None

    for label in printed.labelled("person"):
        is_caption = not label.span.start and (label.has_colon or not label.span.after)
        if is_caption and (found := beside(printed, label, read, 3.2 - printed.depth(label.phrase))):
            yield found
    phrases = list(printed.pages[0].phrases)
    proposals: list[list[Span]] = []
    for phrase in phrases:
        if (name := _name_part(printed, phrase.span(0, phrase.first_size_end))) and not any(
            name in spans for spans in proposals[-3:]
        ):
            is_short = " " not in name.text and not re.search(f"[{HAN}]", name.text)
            rest = _rest_of_name(printed, phrase) if is_short else None
            if rest or not is_short or phrase.size > 1.5 * printed.usual_size:
                proposals.append([name, rest] if rest else [name])
    largest = max((spans[0].phrase.first_size for spans in proposals), default=0)
    mailbox = key_of(email.partition("@")[0])
    for position, spans in enumerate(proposals):
        phrase, text = spans[0].phrase, " ".join(span.text for span in spans)
        is_largest = phrase.first_size >= largest * 0.97 and largest > printed.usual_size * 1.1
        score = 0.5 + 1.2 * is_largest + 0.7 * (position == 0 and phrase.row < 4) - 0.8 * printed.depth(phrase)
        score -= 0.8 * (sum(word.islower() for word in text.split()) > 1 and not is_largest)
        found = Candidate(text, spans, "largest_text" if is_largest else "first_line", score)
        if any(len(key_of(word)) > 2 and key_of(word) in mailbox for word in text.split()):
            found.confirm("email_address", 0.9)
        yield found
