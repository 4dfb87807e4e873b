"""Email addresses and phone numbers, which need no label to be known."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress

import phonenumbers

from docrelay_pdf.fields.labels.printed import INTERNET_ADDRESS, Printed
from docrelay_pdf.fields.phrases import NEXT_LINE, Phrase, Span, present
from docrelay_pdf.fields.values.candidates import Candidate, text_candidate

EMAIL = re.compile(r"(?<![\w.+%-])\w[\w.+%'-]{0,63}@(?:[A-Za-z\d][A-Za-z\d-]*\.)+[A-Za-z]{2,24}")
END_OF_AN_EMAIL = re.compile(r"[a-z\d.-]+")
PHONE = re.compile(r"(?<![\w/.,-])(?:\(?\+ ?|\()?\d[\d ().–/-]{5,22}\d(?![\w%])")
# A run of years, a US postcode or an amount.
NO_PHONE = re.compile(r"(?:(?:\d\d?[./])?(?:19|20)\d\d(?:[./]\d\d?)?[ –/()-]*){2,}|\d{5}-\d{4}|\d+[.,]\d\d")
OTHER_NUMBERS = {"fax", "tax_id", "other_number", "iban", "invoice_number", "order_number", "customer_number"}
# A number without a country code must be possible in one of these.
REGIONS = ("US", "GB", "DE", "FR", "CN", "IN", "BR", "RU", "PL")
LEAST_DIGITS = 7
LEAST_DIGITS_UNLABELLED = 9
MOST_CHARACTERS_AFTER_A_LABEL = 4
DEEPEST = 1.1  # details in the heading of the second page are still the applicant's

# Scores.
EMAIL_ADDRESS = 2.0
LABELLED_PHONE = 2.5
INTERNATIONAL_PHONE = 2.0
POSSIBLE_PHONE = 1.6
# Weights.
FIRST = 0.1
PER_DEPTH = -0.5


def emails(printed: Printed) -> Iterator[Candidate]:
    for phrase in printed.phrases:
        if "@" not in phrase.text:
            continue
        matches = list(EMAIL.finditer(phrase.text))
        for match in matches:
            yield text_candidate(phrase.span(*match.span()), "email_address", EMAIL_ADDRESS)
        if not matches and (wrapped := _wrapped_email(phrase)):
            yield wrapped


def _wrapped_email(phrase: Phrase) -> Candidate | None:
    under = phrase.below(NEXT_LINE)
    if under and END_OF_AN_EMAIL.fullmatch(under.text) and (match := EMAIL.search(phrase.text + under.text)):
        return Candidate(match[0], [phrase.span(match.start()), under.span()], "email_address", EMAIL_ADDRESS)
    return None


def phones(printed: Printed) -> Iterator[Candidate]:
    for phrase in printed.phrases:
        text = INTERNET_ADDRESS.sub(lambda address: "_" * len(address[0]), phrase.text)
        for match in PHONE.finditer(text):
            number = phrase.span(*match.span())
            if _may_be_a_phone(printed, number) and (score := _score_as_a_phone(printed, number)):
                has_stray_bracket = number.text.count("(") > number.text.count(")")
                yield text_candidate(number.part(1) if has_stray_bracket else number, "phone_number", score)


def _may_be_a_phone(printed: Printed, number: Span) -> bool:
    if any(date.start < number.end and number.start < date.end for date in printed.dates[number.phrase]):
        return False
    return _count_digits(number) >= LEAST_DIGITS and not NO_PHONE.fullmatch(number.text.lstrip("("))


def _score_as_a_phone(printed: Printed, number: Span) -> float | None:
    caption = _caption(printed, number)
    if caption & OTHER_NUMBERS:
        return None
    if "phone" in caption:
        return LABELLED_PHONE
    if "+" in number.text:
        return INTERNATIONAL_PHONE
    if _count_digits(number) < LEAST_DIGITS_UNLABELLED:
        return None
    is_possible = any(phonenumbers.is_possible_number_string(number.text, region) for region in REGIONS)
    return POSSIBLE_PHONE if is_possible else None


def _count_digits(number: Span) -> int:
    return sum(map(str.isdigit, number.text))


def _caption(printed: Printed, number: Span) -> frozenset[str]:
    """The concepts of the label just before a number, or of the caption to its left or above it."""
    phrase = number.phrase
    for label in reversed(printed.labels[phrase]):
        if 0 <= number.start - label.span.end <= MOST_CHARACTERS_AFTER_A_LABEL:
            return label.concepts
    if number.start == 0:
        for other in present(phrase.left(), phrase.above(NEXT_LINE)):
            if printed.is_only_labels(other.span()):
                return printed.labels[other][0].concepts
    return frozenset()


def earliest_first(printed: Printed, found: Iterable[Candidate]) -> Iterator[Candidate]:
    """An applicant's own details come before those of referees."""
    for position, candidate in enumerate(found):
        candidate.score += FIRST * (position == 0) + PER_DEPTH * printed.depth(candidate.spans[0].phrase, DEEPEST)
        yield candidate


def international(text: str) -> str | None:
    """E.164, for a number that names its country."""
    with suppress(phonenumbers.NumberParseException):
        number = phonenumbers.parse(text)
        if phonenumbers.is_possible_number(number):
            return phonenumbers.format_number(number, phonenumbers.PhoneNumberFormat.E164)
    return None
