"""Tells the name of a company or a person from the other lines of an address."""

import re

from docrelay_pdf.fields.labels.addresses import (
    DETAILS,
    POSTCODE,
    ends_in_a_country,
    has_street,
    is_address,
    is_country,
    is_detail,
)
from docrelay_pdf.fields.labels.printed import INTERNET_ADDRESS, Label, Printed
from docrelay_pdf.fields.phrases import Phrase, Span
from docrelay_pdf.fields.vocabulary import CHINESE, DIGIT, key_of, vocabulary

# What follows the town in "Leeds, LS1 5AB" and "New York, NY, 10001".
AFTER_A_TOWN = re.compile(r",? (?:[A-Z][A-Za-z. ]{1,16},? )?(?:- )?[A-Z]{0,2}\d[\dA-Z -]{3,9}(?:,? [A-Za-z ]{2,20})?")
BAR = re.compile(r"\s*[|•·∙⋅●▪◆;]\s*|\s[*/]\s")
TRANSLATED_CAPTION = re.compile(r"[^/|•\d]+ / [^/|•\d]+:")
DASH = re.compile(r"\s[-–—]\s")
COMMA = re.compile(r"[,，]\s*")
# An address or a sentence that follows a company's legal form.
AFTER_A_FORM = re.compile(r"\.? (?:[A-Za-z]+ (?:[a-z]{2}|a )|[^,]*\d)")
PARTICULARS = re.compile(r"\d{5}|@|www\.")
COPYRIGHT = re.compile(r"(?i)(?:copyright )?(?:©|\(c\)) ?(?:\d{4}\b[ ,–-]*)*")
SIGNED_FOR = re.compile(r"(?i)for ")
NOT_IN_A_NAME = re.compile(r"(?i)[:：!?%]|\d{5}|^c/o")
LISTED = re.compile(r" [-–—+] ")
PERSON = re.compile(r"[^\W\d][^\s\d&]*(?: [^\W\d][^\s\d&]*){1,3}")
BRANCH_NUMBER = re.compile(r" - \d+$")
SENDER_LINE_MARK = re.compile(r"[,|•·∙⋅●*/–-]")
# A line that starts with one of these is about something else.
NEVER_STARTS_A_NAME = ("attention", "greeting", "invoice_number", "order_number", "issue_date", "due_date", "payee")
TITLES = ("invoice_title", "sellers_title", "order_title")
LEAST_LETTERS = 2
LINES_OF_AN_ADDRESS = 4
LARGER = 1.15
MOST_WORDS = 9
MOST_SMALL_WORDS = 3
MOST_SMALL_WORDS_OVER_CAPITALISED = 2
LONGEST_SHORT_FORM = 2  # letters
FORM_CONTEXT = 8  # characters


def name_in(printed: Printed, span: Span, *, is_expected: bool = False) -> Span | None:
    """The name that a span starts with, if any. Where one is expected, it may be made of label words."""
    name = _before_the_address(_without_preamble(span, printed), printed).stripped(" ,;-–—(")
    if not _is_spelt_like_a_name(name.text) or _holds_a_value(printed, name):
        return None
    if name.text[0].isdigit() and has_street(printed, name) and is_address(printed, name):
        return None  # the "SA" that ends it is a state
    if legal_forms(printed, name):
        is_more_than_a_form = " " in name.text or CHINESE.search(name.text) or printed.plain_words(name)
        return name if is_more_than_a_form else None
    if (
        _is_a_job(printed, name)
        or _is_a_place(printed, name, span, is_expected)
        or _is_wording(printed, name, is_expected)
    ):
        return None
    return name


def name_over(printed: Printed, first: Span, under: list[Span]) -> Span | None:
    """The first line of an address is a name, though it be made of label words or look like a street: "Studio 54"."""
    addresses = [line for line in under[:LINES_OF_AN_ADDRESS] if is_address(printed, line)]
    if not addresses or addresses[0] is not under[0]:
        return None
    if name := name_in(printed, first, is_expected=True):
        return name
    stands_out = first.phrase.bold > under[0].phrase.bold or first.phrase.size > LARGER * under[0].phrase.size
    is_whole = len(addresses) > 1 or len(re.findall(r"\d+", under[0].text)) > 1
    is_a_street = has_street(printed, first) or POSTCODE.search(first.text)
    is_a_name = _is_spelt_like_a_name(first.text) and not _holds_a_value(printed, first) and not is_a_street
    return first if is_a_name and DIGIT.search(first.text) and (is_whole or stands_out) else None


def legal_forms(printed: Printed, span: Span) -> list[Label]:
    return [label for label in printed.labels_in(span) if label.means("legal_form") and not _is_a_word(label, span)]


def _is_a_word(form: Label, name: Span) -> bool:
    """As "sa" is, the "Co" of "Co-op", and the "AB" of a postcode. A form that comes first is in capitals."""
    span = form.span
    before = span.before[-FORM_CONTEXT:]
    if re.search(r"\b[A-Z]\.$", before) and span.start - name.start == 2:
        return True  # the end of "U.S.A."
    if not span.text.isalpha():
        return False
    if span.start == name.start and span.text.istitle():
        return True
    in_postcode = re.search(r"(?:\d|\d{4} )$", before) or re.match(r",? \d{4,5}\b(?! [^\W\d]{4})", span.after)
    return len(span.text) <= LONGEST_SHORT_FORM and (span.text.islower() or bool(in_postcode))


def identity(printed: Printed, name: Span) -> str:
    """The same for "ACME" and "Acme Ltd."."""
    text = name.text
    for form in reversed(legal_forms(printed, name)):
        text = text[: form.span.start - name.start] + text[form.span.end - name.start :]
    return key_of(text) or key_of(name.text)


def organisation_words(name: Span) -> list[bool]:
    """For each word, whether it is one such as "University" or "Services"."""
    return [key_of(word) in vocabulary().organisation_words for word in name.text.split()]


def may_be_a_person(printed: Printed, name: Span) -> bool:
    is_plain = not legal_forms(printed, name) and not any(organisation_words(name))
    return is_plain and bool(PERSON.fullmatch(name.text))


def is_sender_line(printed: Printed, phrase: Phrase, name: Span) -> bool:
    """A name and its address on one line, as over the window of an envelope."""
    rest = phrase.span(name.end)
    names_a_street = len(re.findall(r"\d+", rest.text)) > 1 or has_street(printed, rest)
    is_set_off = phrase.size < printed.usual_size or len(SENDER_LINE_MARK.findall(rest.text)) > 1
    is_whole = (names_a_street and bool(POSTCODE.search(rest.text))) or (
        "," in rest.text[1:] and ends_in_a_country(printed, rest)
    )
    return is_whole and is_set_off and not printed.dates[phrase]


def _without_preamble(span: Span, printed: Printed) -> Span:
    """Without a "Mr", a "© 2030", or the "For" over a signature."""
    label = printed.opening_label(span)
    if label and label.means("salutation") and not label.span.after[:1].isalpha():
        return span.phrase.span(label.span.end, span.end).stripped(" .:")
    preamble = COPYRIGHT.match(span.text) or (legal_forms(printed, span) and SIGNED_FOR.match(span.text))
    return span.part(preamble.end() if preamble else 0).stripped(" •·|*")


def _before_the_address(span: Span, printed: Printed) -> Span:
    """The first part of "Acme, Inc. | 1 High Street | Leeds"."""
    if (bar := BAR.search(span.text)) and not TRANSLATED_CAPTION.match(span.text):
        span = span.part(0, bar.start())
    span = _before_the_title(_before_the_details(span, printed), printed)
    first_number = span.start + len(re.split(r"(?<=\s)\d", span.text)[0])
    forms = [form.span for form in legal_forms(printed, span) if span.start < form.span.start < first_number]
    form_end = forms[-1].end - span.start if forms else 0
    if forms and AFTER_A_FORM.match(span.text, form_end):
        has_full_stop = span.text.startswith(".", form_end)
        return span.part(0, form_end + has_full_stop)
    marks = [*COMMA.finditer(span.text, form_end), *DASH.finditer(span.text, form_end)]
    for mark in sorted(marks, key=re.Match.start)[:MOST_WORDS]:  # what stands before any later one is no name
        rest = span.part(mark.end())
        is_abroad = "," in rest.text and ends_in_a_country(printed, rest) and not DIGIT.search(span.text)
        if forms or is_abroad or _holds_particulars(rest.text):
            return span.part(0, mark.start())
    return span


def _holds_particulars(text: str) -> bool:
    """An address, and not just more of a name or a branch's number."""
    has_a_number_and_words = DIGIT.search(text) and any(map(str.isalpha, text))
    return bool(has_a_number_and_words or PARTICULARS.search(text))


def _before_the_title(span: Span, printed: Printed) -> Span:
    """The name in "Acme - Invoice" and "Acme Ltd Invoice"."""
    for label in printed.labels_in(span):
        name = span.phrase.span(span.start, label.span.start)
        if label.means(*TITLES) and (DASH.search(name.text) or legal_forms(printed, name)):
            return name.stripped(" -–—")
    return span


def _before_the_details(span: Span, printed: Printed) -> Span:
    """The name in "Acme Tel. 0123"."""
    for label in printed.labels_in(span):
        if label.span.start > span.start and label.means(*DETAILS, "address") and is_detail(label):
            return span.phrase.span(span.start, label.span.start)
    return span


def _is_spelt_like_a_name(text: str) -> bool:
    letters = sum(map(str.isalpha, text))
    if letters < max(LEAST_LETTERS, len(text) / 2) or len(text.split()) > MOST_WORDS:
        return False
    return not NOT_IN_A_NAME.search(text) and not INTERNET_ADDRESS.search(text)


def _holds_a_value(printed: Printed, name: Span) -> bool:
    """A date, a sum, or a caption with its value."""
    starts = [day.start for day in printed.dates[name.phrase]]
    starts += [amount.start for amount in printed.amounts(name.phrase) if amount.looks_like_money]
    if any(name.start <= start < name.end for start in starts):
        return True
    label = printed.opening_label(name)
    if label and label.means(*TITLES) and DIGIT.search(name.text):
        return True
    return label is not None and (is_detail(label) or label.means(*NEVER_STARTS_A_NAME))


def _is_a_job(printed: Printed, name: Span) -> bool:
    """As "Project Manager" is."""
    return any(label.means("job_title") and label.span.end == name.end for label in printed.labels_in(name))


def _is_a_place(printed: Printed, name: Span, line: Span, is_expected: bool) -> bool:
    """A town, a street or a country."""
    if name.after.startswith((",", " -")) and AFTER_A_TOWN.fullmatch(line.phrase.text, name.end, line.end):
        return True
    is_a_branch = is_expected and BRANCH_NUMBER.search(name.text)
    return (is_address(printed, name) and not is_a_branch) or is_country(printed, name)


def _is_wording(printed: Printed, name: Span, is_expected: bool) -> bool:
    """Whether it is a heading, a title or a sentence."""
    opening = printed.opening_label(name)
    is_a_list_of_trades = len(LISTED.findall(name.text)) > 1  # "Heating - Plumbing - Solar"
    if is_a_list_of_trades or _is_a_sentence(name) or (opening and _opens_something_else(opening, is_expected)):
        return True
    if is_expected:
        return _is_made_of_labels(printed, name) and name.text.isalpha()
    ends_like_a_heading = key_of(name.text.split()[-1]) in vocabulary().heading_endings
    return ends_like_a_heading or _is_made_of_labels(printed, name) or printed.has(name, *TITLES)


def _is_a_sentence(name: Span) -> bool:
    """Most of a name's words start with a capital."""
    words = name.text.split()
    small = sum(word.islower() for word in words)
    capitalised = len(words) - small
    return small > MOST_SMALL_WORDS or small > capitalised + MOST_SMALL_WORDS_OVER_CAPITALISED


def _is_made_of_labels(printed: Printed, name: Span) -> bool:
    labels = printed.labels_in(name)
    has_article = len(labels) == 2 and labels[0].means("dated")  # "Le", "Die"
    return bool(labels) and not printed.plain_words(name) and not has_article


def _opens_something_else(label: Label, is_expected: bool) -> bool:
    """A stock phrase, a department, or a street with no number: "ul. Polna". In English a street's kind comes last."""
    if label.means("furniture") and " " in label.span.text:
        return True
    if not label.means("street"):
        return label.means("department", "register")
    languages = vocabulary().meanings[key_of(label.span.text)]
    return not is_expected and "en" not in languages and label.span.after.startswith((" ", "."))
