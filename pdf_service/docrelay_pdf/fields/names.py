"""Tells the name of a company or a person from the other lines of an address."""

import re
from functools import cache

from babel import Locale

from docrelay_pdf.fields.page import Phrase, Span
from docrelay_pdf.fields.printed import INTERNET_ADDRESS, Label, Printed
from docrelay_pdf.fields.vocabulary import HAN, key_of, vocabulary

POSTCODE = re.compile(
    r"(?<![\d/.,])(?<!\d-)(?:\d{4,6}|\d{3} \d\d|\d\d-\d{3}|\d{4,5}-\d{3,4}|\d{4} ?[A-Z]{2}),? [^\W\d]{2}"  # then a town
    r"|[^\W\d]{2}[,.]? (?:- )?\d{4,6}(?:-\d{3,4})?(?:$|,| [A-Z])"  # after a town
    r"|\b[A-Z]{1,2}\d[A-Z\d]? ?\d[A-Z]{2}\b|\b[A-Z]\d[A-Z] ?\d[A-Z]\d\b"  # British and Canadian
)
HOUSE_NUMBER = re.compile(
    r"^\d{1,5}[A-Za-z]?,? [^\W\d]{2}"  # before the street
    r"|[^\W\d]{2}[.,]? \d{1,4} ?[A-Za-z]?(?:[-/]\d+)?(?:$|,)|[路街]\d+号"  # after it
)
# What follows the town in "Leeds, LS1 5AB" and "New York, NY, 10001".
AFTER_A_TOWN = re.compile(r",? (?:[A-Z][A-Za-z. ]{1,16},? )?(?:- )?[A-Z]{0,2}\d[\dA-Z -]{3,9}(?:,? [A-Za-z ]{2,20})?")
BAR = re.compile(r"\s*[|•·∙⋅●▪◆;]\s*|\s[*/]\s")
DASH, COMMA = re.compile(r"\s[-–—]\s"), re.compile(r"[,，]\s*")
# An address or a sentence that follows a company's legal form.
AFTER_A_FORM = re.compile(r"\.? (?:[A-Za-z]+ (?:[a-z]{2}|a )|[^,]*\d)")
COPYRIGHT, SIGNED_FOR = re.compile(r"(?i)(?:copyright )?(?:©|\(c\)) ?[\d –-]*"), re.compile(r"(?i)for ")
NOT_IN_A_NAME = re.compile(r"(?i)[:：!?%]|\d{5}|^c/o")
LISTED = re.compile(r" [-–—+] ")
PERSON = re.compile(r"[^\W\d][^\s\d&]*(?: [^\W\d][^\s\d&]*){1,3}")
BRANCH_NUMBER = re.compile(r" - \d+$")
DETAILS = ("phone", "fax", "email", "web", "tax_id", "other_number", "iban", "bic", "customer_number")
# A line that starts with one of these is about something else.
NEVER_STARTS_A_NAME = ("attention", "greeting", "invoice_number", "order_number", "issue_date", "due_date", "payee")
MOST_WORDS, MOST_SMALL_WORDS = 9, 3


def is_address(printed: Printed, span: Span) -> bool:
    text = span.text
    labels = printed.labels_in(span)
    if not re.search(r"\d", text) or printed.dates[span.phrase] or any(_is_detail(label) for label in labels[:1]):
        return False
    return _has_street(printed, span) or bool(POSTCODE.search(text)) or (not labels and bool(HOUSE_NUMBER.search(text)))


@cache
def _countries(language: str) -> frozenset[str]:
    return frozenset({"usa", "uk", "uae", *map(key_of, Locale(language).territories.values())})


def is_country(printed: Printed, span: Span) -> bool:
    return any(key_of(span.text) in _countries(language) for language in ("en", printed.languages[0]))


def _has_street(printed: Printed, span: Span) -> bool:
    return any(label.means("street") for label in printed.labels_in(span)) or any(
        key_of(word).endswith(vocabulary().street_endings) for word in span.text.split()
    )


def _is_detail(label: Label) -> bool:
    """A caption with its value: "Tel. 0123", "Project: North"."""
    is_numbered = label.means(*DETAILS, "number", "furniture") and re.match(r"\W*[A-Z]{0,3} ?[\d+]", label.span.after)
    return bool(is_numbered) or (label.has_colon and not label.means("address"))


def legal_forms(printed: Printed, span: Span) -> list[Label]:
    return [label for label in printed.labels_in(span) if label.means("legal_form") and not _is_a_word(label, span)]


def _is_a_word(form: Label, name: Span) -> bool:
    """As "sa" is, the "Co" of "Co-op", and the "AB" of a postcode. A form that comes first is in capitals."""
    text, span = form.span.text, form.span
    if re.search(r"\b[A-Z]\.$", span.before) and span.start - name.start == 2:
        return True  # the end of "U.S.A."
    in_postcode = re.search(r"(?:\d|\d{4} )$", span.before) or re.match(r",? \d{4,5}\b(?! [^\W\d]{4})", span.after)
    is_short = len(text) < 3 and (text.islower() or bool(in_postcode))
    return text.isalpha() and (is_short or (span.start == name.start and text.istitle()))


def identity(printed: Printed, name: Span) -> str:
    """The same for "ACME" and "Acme Ltd."."""
    text = name.text
    for form in reversed(legal_forms(printed, name)):
        text = text[: form.span.start - name.start] + text[form.span.end - name.start :]
    return key_of(text) or key_of(name.text)


def _has_particulars(text: str) -> bool:
    """Whether it holds an address, and not just more of a name or a branch's number."""
    return bool(re.search(r"\d.*[^\W\d]|[^\W\d].*\d|\d{5}|@|www\.", text))


def _before_the_address(printed: Printed, span: Span) -> Span:
    """The first part of "Acme, Inc. | 1 High Street | Leeds"."""
    if bar := BAR.search(span.text):
        span = span.part(0, bar.start())
    for label in printed.labels_in(span):
        if label.span.start > span.start and label.means(*DETAILS, "address") and _is_detail(label):
            span = span.phrase.span(span.start, label.span.start)
            break
    first_digit = span.start + len(re.split(r"(?<=\s)\d", span.text)[0])
    forms = [form.span for form in legal_forms(printed, span) if span.start < form.span.start < first_digit]
    start = forms[-1].end - span.start if forms else 0
    if forms and AFTER_A_FORM.match(span.text, start):
        return span.part(0, start + span.text.startswith(".", start))
    for mark in sorted([*COMMA.finditer(span.text, start), *DASH.finditer(span.text, start)], key=re.Match.start):
        if forms or _has_particulars(span.text[mark.end() :]):
            return span.part(0, mark.start())
    return span


def _without_preamble(printed: Printed, span: Span) -> Span:
    """Without a "Mr", a "© 2030", or the "For" over a signature."""
    for label in printed.labels_in(span)[:1]:
        if label.span.start == span.start and label.means("salutation") and not label.span.after[:1].isalpha():
            return span.phrase.span(label.span.end, span.end).stripped(" .:")
    preamble = COPYRIGHT.match(span.text) or (legal_forms(printed, span) and SIGNED_FOR.match(span.text))
    return span.part(preamble.end() if preamble else 0).stripped(" •·|*")


def _is_no_name(printed: Printed, name: Span) -> bool:
    """Whatever the context: it is a number, a date, a sum, a web address or a caption with its value."""
    text, phrase = name.text, name.phrase
    letters = sum(map(str.isalpha, text))
    first = [label for label in printed.labels_in(name)[:1] if label.span.start == name.start]
    return (
        letters < max(2, len(text) / 2)
        or len(text.split()) > MOST_WORDS
        or bool(NOT_IN_A_NAME.search(text) or INTERNET_ADDRESS.search(text))
        or any(name.start <= day.start < name.end for day in printed.dates[phrase])
        or any(a.looks_like_money and name.start <= a.start < name.end for a in printed.amounts(phrase))
        or any(_is_detail(label) or label.means(*NEVER_STARTS_A_NAME) for label in first)
    )


def _is_wording(printed: Printed, name: Span, is_expected: bool) -> bool:
    """Whether it is a heading, a title or a sentence."""
    labels, words = printed.labels_in(name), name.text.split()
    small = sum(word.islower() for word in words)
    if small > min(MOST_SMALL_WORDS, 2 + len(words) - small):
        return True
    if labels and labels[0].span.start == name.start and labels[0].means("furniture") and " " in labels[0].span.text:
        return True
    if labels and labels[0].span.start == name.start and _opens_a_department_or_street(labels[0], is_expected):
        return True
    if len(LISTED.findall(name.text)) > 1 and not is_expected:
        return True  # a list of trades: "Heating - Plumbing - Solar"
    if not is_expected and key_of(words[-1]) in vocabulary().heading_endings:
        return True
    has_article = len(labels) == 2 and labels[0].means("dated")  # "Le", "Die"
    is_heading = bool(labels) and not printed.plain_words(name) and not has_article
    if is_expected:
        return is_heading and name.text.isalpha()
    return is_heading or any(label.means("invoice_title", "sellers_title", "order_title") for label in labels)


def _opens_a_department_or_street(label: Label, is_expected: bool) -> bool:
    """A street may have no number: "ul. Polna", "Rue Haute". In English its kind comes last."""
    if not label.means("street"):
        return label.means("department", "register")
    languages = vocabulary().meanings[key_of(label.span.text)]
    return not is_expected and "en" not in languages and label.span.after.startswith((" ", "."))


def organisation_words(name: Span) -> list[bool]:
    """For each word, whether it is one such as "University" or "Services"."""
    return [key_of(word) in vocabulary().organisation_words for word in name.text.split()]


def may_be_a_person(printed: Printed, name: Span) -> bool:
    is_plain = not legal_forms(printed, name) and not any(organisation_words(name))
    return is_plain and bool(PERSON.fullmatch(name.text))


def name_in(printed: Printed, span: Span, *, is_expected: bool = False) -> Span | None:
    """The name that a span starts with, if any. Where one is expected, it may be made of label words."""
    name = _before_the_address(printed, _without_preamble(printed, span)).stripped(" ,;-–—(")
    if _is_no_name(printed, name):
        return None
    if legal_forms(printed, name):
        return name if " " in name.text or re.search(f"[{HAN}]", name.text) or printed.plain_words(name) else None
    is_town = name.after.startswith((",", " -")) and AFTER_A_TOWN.fullmatch(span.phrase.text, name.end, span.end)
    is_street = is_address(printed, name) and not (is_expected and BRANCH_NUMBER.search(name.text))
    return (
        None if is_town or is_street or is_country(printed, name) or _is_wording(printed, name, is_expected) else name
    )


def numbered_name(printed: Printed, span: Span) -> Span | None:
    """A line such as "Studio 54" looks like a street, and is a name only if a whole address follows it."""
    return span if re.fullmatch(r"[^\d,:]+ \d{1,3}", span.text) and not _has_street(printed, span) else None


def is_sender_line(printed: Printed, phrase: Phrase, name: Span) -> bool:
    """A name and its address on one line, as over the window of an envelope."""
    rest = phrase.span(name.end)
    has_street = len(re.findall(r"\d+", rest.text)) > 1 or _has_street(printed, rest)
    is_set_off = phrase.size < printed.usual_size or len(re.findall(r"[,|•·∙⋅●*/–-]", rest.text)) >= 2
    return has_street and is_set_off and bool(POSTCODE.search(rest.text))
