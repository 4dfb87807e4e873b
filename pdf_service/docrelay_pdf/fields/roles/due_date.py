"""The day to pay by."""

import re
from collections.abc import Iterator
from datetime import date

from docrelay_pdf.fields.labels.date_reader import DateReader
from docrelay_pdf.fields.labels.neighbours import value_beside
from docrelay_pdf.fields.labels.printed import Label, Printed
from docrelay_pdf.fields.phrases import NEXT_LINE, Phrase, Span, present
from docrelay_pdf.fields.values.candidates import Candidate, text_candidate
from docrelay_runtime.warnings import shortened

CLAUSE_BREAK = re.compile(r"[,;] |(?<=[^\W\d]{3})\. ")
# In characters.
MOST_BEFORE_THE_VERB = 20
MOST_WITHIN_A_PERIOD = 2
MOST_QUOTED = 80

# Scores.
OWN_LABEL = 3.0
OWN_LABEL_IN_A_SENTENCE = 2.5
BEFORE_THE_VERB = 2.4
AFTER_THE_AMOUNT_DUE = 2.3
IN_A_REQUEST = 2.0
IN_THE_TERMS = 1.5
LATEST = 0.1  # a weight: of two days that sentences name, the later is the deadline


def due_dates(printed: Printed, dates: DateReader) -> list[Candidate]:
    candidates = []
    for label in printed.labelled("due_date", "by", "payment_terms", "amount_due"):
        found = _date_for(printed, dates, label)
        if found and not _earns_a_discount(printed, found.spans[0]):
            candidates.append(found)
    latest = max((found.value for found in candidates), default=date.min)
    for found in candidates:
        if found.value == latest and found.rule == "in_sentence":
            found.score += LATEST
    return candidates


def words_in_place_of_a_date(printed: Printed) -> Iterator[str]:
    """A term such as "upon receipt" is no date, but whoever misses one should hear of it."""
    for label in printed.labelled("due_date"):
        if label.has_colon and (found := value_beside(printed, label, text_candidate, 0)):
            yield f" Beside {label.span.text!r} stands {shortened(found.raw, MOST_QUOTED)!r}."


def _date_for(printed: Printed, dates: DateReader, label: Label) -> Candidate | None:
    if label.means("due_date"):
        score = OWN_LABEL if label.leads else OWN_LABEL_IN_A_SENTENCE
        return _before_the_verb(printed, dates, label) or dates.beside(label, score)
    if label.means("amount_due"):  # "To pay on 31 January"
        following = printed.first_label(label.after)
        if following and following.means("dated") and following.span.start == label.span.end + 1:
            return dates.beside(following, AFTER_THE_AMOUNT_DUE)
        return None
    if label.means("payment_terms"):
        return dates.beside(label, IN_THE_TERMS)
    return _in_a_request_to_pay(printed, dates, label)


def _before_the_verb(printed: Printed, dates: DateReader, label: Label) -> Candidate | None:
    """German ends the sentence with the verb: "ist am 31.01.2030 fällig."."""
    if not label.span.text.islower() or label.span.after[:1] not in ("", ".", ","):
        return None
    for day in printed.dates[label.phrase]:
        if 0 < label.span.start - day.end <= MOST_BEFORE_THE_VERB:
            found = dates.candidate(label.phrase, day, "in_sentence", BEFORE_THE_VERB)
            found.label = label.span
            return found
    return None


def _in_a_request_to_pay(printed: Printed, dates: DateReader, label: Label) -> Candidate | None:
    """The date after a word such as "by", which may have wrapped to the next line."""
    if not _is_about_paying(printed, label.phrase) or _ends_a_period(printed, label):
        return None
    found = dates.beside(label, IN_A_REQUEST)
    if not found and not label.span.after.strip():
        under = label.phrase.below(NEXT_LINE)
        if under and (found := dates.read(under.span())):
            found.label = label.span
            found.score += IN_A_REQUEST
    if found:
        found.rule = "in_sentence"
    return found


def _is_about_paying(printed: Printed, phrase: Phrase) -> bool:
    above = phrase.above(NEXT_LINE)
    around = present(phrase, phrase.left(), above, above and above.left())
    if printed.has(phrase, "amount_due"):
        return True
    return any(printed.has(other, "payment", "payment_terms", "due_date") for other in around)


def _ends_a_period(printed: Printed, label: Label) -> bool:
    """As the "until" of "1 May 2030 until 31 May 2030" does."""
    return any(0 <= label.span.start - day.end <= MOST_WITHIN_A_PERIOD for day in printed.dates[label.phrase])


def _earns_a_discount(printed: Printed, day: Span) -> bool:
    """Whether this date's clause offers a discount for paying early."""
    breaks = [match.start() for match in CLAUSE_BREAK.finditer(day.phrase.text)]
    start = max((at for at in breaks if at < day.start), default=0)
    end = min((at for at in breaks if at >= day.end), default=None)
    clause = day.phrase.span(start, end)
    return "%" in clause.text and printed.has(clause, "early_discount")
