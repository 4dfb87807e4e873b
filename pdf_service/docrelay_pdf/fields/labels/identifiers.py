"""Reads a code, such as an invoice's or a customer's number."""

import re

from docrelay_pdf.fields.labels.neighbours import without_joiners
from docrelay_pdf.fields.labels.printed import Printed
from docrelay_pdf.fields.phrases import Span
from docrelay_pdf.fields.values.candidates import Candidate, text_candidate
from docrelay_pdf.fields.vocabulary import DIGIT, key_of

PIECE = re.compile(r"[^\s,;|()（）:：，]+")
SERIES = re.compile(r"[A-ZА-Я]{1,5}[-/.]?")  # the FT of "FT 2030/17"
WORD = re.compile("[a-z]{2}")
PLACEHOLDERS = {"na", "tbd", "tba", "none", "null", "pending", "undefined"}
NO_DIGITS = -0.6  # a weight


def read_identifier(printed: Printed, span: Span) -> Candidate | None:
    """A code with a digit in it, which may be printed in groups: "INV-17", "FT 2030/17", "2030 - 017"."""
    span = _without_number_sign(span, printed)
    length = _length_of_code(printed, span)
    if not length and _is_a_code_of_letters(printed, span):
        return text_candidate(span, score=NO_DIGITS)
    code = span.part(0, length).stripped(" .-")
    if not code.text or _is_money(printed, code):
        return None
    return text_candidate(code)


def _without_number_sign(span: Span, printed: Printed) -> Span:
    """The "No." of "No. 17" is not part of the code, but that of "NO-17" is."""
    label = printed.opening_label(span)
    if label and label.means("number") and not label.span.after.startswith(("-", "/")):
        return without_joiners(span.phrase.span(label.span.end, span.end))
    return span


def _length_of_code(printed: Printed, span: Span) -> int:
    """Up to its last group with a digit. Punctuation, a date or a word ends it."""
    text = span.text
    date_starts = {date.start - span.start for date in printed.dates[span.phrase]}
    length = read_until = 0
    for piece in PIECE.finditer(text):
        if text[read_until : piece.start()].strip():
            break
        if length and (piece.start() in date_starts or WORD.search(piece[0])):
            break
        if DIGIT.search(piece[0]):
            length = piece.end()
        elif not (piece[0] in "-/" if read_until else SERIES.fullmatch(piece[0])):
            break
        read_until = piece.end()
    return length


def _is_a_code_of_letters(printed: Printed, span: Span) -> bool:
    """One word straight after a colon, such as a booking's "QXJZPL"."""
    if not re.fullmatch(r"[\w/-]{3,}", span.text) or ":" not in span.before[-3:]:
        return False
    return not printed.labels_in(span) and key_of(span.text) not in PLACEHOLDERS


def _is_money(printed: Printed, code: Span) -> bool:
    """Or a percentage. A series may look like a currency, so a code that starts with a letter is neither."""
    if code.text[0] in "$€£":
        return True
    if code.text[0].isalpha():
        return False
    marked = (amount for amount in printed.amounts(code.phrase) if amount.sign or amount.is_percent)
    return any(amount.start <= code.start and code.end <= amount.end for amount in marked)
