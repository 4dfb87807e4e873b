"""Email addresses and phone numbers, which need no label to be known."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress

import phonenumbers

from docrelay_pdf.fields.candidates import Candidate
from docrelay_pdf.fields.page import Phrase
from docrelay_pdf.fields.printed import INTERNET_ADDRESS, Printed

EMAIL = re.compile(r"(?<![\w.+%-])\w[\w.+%'-]{0,63}@(?:[A-Za-z\d][A-Za-z\d-]*\.)+[A-Za-z]{2,24}")
PHONE = re.compile(r"(?<![\w/.,-])(?:\(?\+ ?|\()?\d[\d ().–/-]{5,22}\d(?![\w%])")
YEARS = re.compile(r"(?:(?:\d\d?[./])?(?:19|20)\d\d(?:[./]\d\d?)?[ –/()-]*){2,}|\d{5}-\d{4}|\d+[.,]\d\d")
# A number without a country code must be possible in one of these.
REGIONS = ("US", "GB", "DE", "FR", "CN", "IN", "BR", "RU", "PL")
LEAST_DIGITS, LEAST_DIGITS_UNLABELLED = 7, 9


def emails(printed: Printed) -> Iterator[Candidate]:
    for phrase in printed.phrases:
        if "@" not in phrase.text:
            continue
        under = phrase.span().below(0.8)
        tail = under.text if under and re.fullmatch(r"[a-z\d.-]+", under.text) else ""
        for match in EMAIL.finditer(phrase.text):
            yield Candidate(match[0], [phrase.span(*match.span())], "email_address", 2.0)
        if under and tail and not EMAIL.search(phrase.text) and (wrapped := EMAIL.search(phrase.text + tail)):
            yield Candidate(wrapped[0], [phrase.span(wrapped.start()), under.span()], "email_address", 2.0)


def earliest_first(printed: Printed, found: Iterable[Candidate]) -> Iterator[Candidate]:
    """An applicant's own details come before those of referees."""
    for position, candidate in enumerate(found):
        candidate.score += 0.1 * (position == 0) - 0.5 * min(printed.depth(candidate.spans[0].phrase), 1.1)
        yield candidate


def international(text: str) -> str | None:
    """E.164, for a number that names its country."""
    with suppress(phonenumbers.NumberParseException):
        number = phonenumbers.parse(text)
        if phonenumbers.is_possible_number(number):
            return phonenumbers.format_number(number, phonenumbers.PhoneNumberFormat.E164)
    return None


def _caption(printed: Printed, phrase: Phrase, start: int) -> frozenset[str]:
    before = [label for label in printed.labels[phrase] if 0 <= start - label.span.end <= 4]
    if not before and not start:
        neighbours = [*phrase.to_the_left()[:1], *filter(None, [phrase.span().above(0.8)])]
        before = [printed.labels[other][0] for other in neighbours if printed.is_only_labels(other.span())][:1]
    return before[-1].concepts if before else frozenset()


def phones(printed: Printed) -> Iterator[Candidate]:
    for phrase in printed.phrases:
        for match in PHONE.finditer(INTERNET_ADDRESS.sub(lambda found: "_" * len(found[0]), phrase.text)):
            text, caption = match[0], _caption(printed, phrase, match.start())
            is_labelled, digits = "phone" in caption, sum(map(str.isdigit, text))
            if any(date.start < match.end() and match.start() < date.end for date in printed.dates[phrase]):
                continue
            if digits < LEAST_DIGITS or YEARS.fullmatch(text.lstrip("(")):
                continue
            if caption & {"fax", "tax_id", "other_number", "iban", "invoice_number", "order_number", "customer_number"}:
                continue
            is_possible = any(phonenumbers.is_possible_number_string(text, region) for region in REGIONS)
            if is_labelled or "+" in text or (digits >= LEAST_DIGITS_UNLABELLED and is_possible):
                span = phrase.span(match.start() + (text.count("(") > text.count(")")), match.end())
                yield Candidate(span.text, [span], "phone_number", 2.5 if is_labelled else 2.0 if "+" in text else 1.6)
