"""Knows the lines of an address: a street, a postcode, a country, or a detail such as a phone number."""

import re
from functools import cache

from babel import Locale

from docrelay_pdf.fields.labels.printed import Label, Printed
from docrelay_pdf.fields.phrases import Span
from docrelay_pdf.fields.vocabulary import DIGIT, key_of, vocabulary

POSTCODE = re.compile(
    r"(?<![\d/.,])(?<!\d-)(?:\d{4,6}|\d{3} \d\d|\d\d-\d{3}|\d{4,5}-\d{3,4}|\d{4} ?[A-Z]{2}),? [^\W\d]{2}"  # then a town
    r"|[^\W\d]{2}[,.]? (?:- )?\d{4,6}(?:-\d{3,4})?(?:$|,| [A-Z])"  # after a town
    r"|\b[A-Z]{1,2}\d[A-Z\d]? ?\d[A-Z]{2}\b|\b[A-Z]\d[A-Z] ?\d[A-Z]\d\b"  # British and Canadian
)
HOUSE_NUMBER = re.compile(
    r"^\d{1,5}[A-Za-z]?,? [^\W\d]{2}"  # before the street
    r"|[^\W\d]{2}[.,]? \d{1,4} ?[A-Za-z]?(?:[-/]\d+)?(?:$|,)|[路街]\d+号"  # after it
)
DETAILS = ("phone", "fax", "email", "web", "tax_id", "other_number", "iban", "bic", "customer_number")
DETAIL_NUMBER = re.compile(r"\W*[A-Z]{0,3} ?[\d+]")


def is_address(printed: Printed, span: Span) -> bool:
    if not DIGIT.search(span.text) or printed.dates[span.phrase]:
        return False
    label = printed.first_label(span)
    if label and is_detail(label):
        return False
    if has_street(printed, span) or POSTCODE.search(span.text):
        return True
    return not label and bool(HOUSE_NUMBER.search(span.text))


def has_street(printed: Printed, span: Span) -> bool:
    endings = vocabulary().street_endings
    return printed.has(span, "street") or any(key_of(word).endswith(endings) for word in span.text.split())


def is_country(printed: Printed, span: Span) -> bool:
    return any(key_of(span.text) in _countries(language) for language in ("en", printed.languages[0]))


def ends_in_a_country(printed: Printed, span: Span) -> bool:
    """As "Nairobi, Kenya" does."""
    return is_country(printed, span.part(span.text.rfind(",") + 1))


@cache
def _countries(language: str) -> frozenset[str]:
    return frozenset({"usa", "uk", "uae", *map(key_of, Locale(language).territories.values())})


def is_detail(label: Label) -> bool:
    """A caption with its value: "Tel. 0123", "Project: North"."""
    if label.means(*DETAILS, "number", "furniture") and DETAIL_NUMBER.match(label.span.after):
        return True
    return label.has_colon and not label.means("address")
