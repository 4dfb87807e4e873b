"""Tells the name of a company or a person from the other lines of an address."""

import re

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
    """As "sa" is, and the "Co" of "Co-op". A form that comes first is in capitals."""
    text = form.span.text
    return text.isalpha() and ((text.islower() and len(text) < 3) or (form.span.start == name.start and text.istitle()))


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
    form_starts = {form.span.start - span.start for form in legal_forms(printed, span)}
    for mark in sorted([*COMMA.finditer(span.text), *DASH.finditer(span.text)], key=re.Match.start):
        rest = span.text[mark.end() :]
        if mark.end() not in form_starts and (_has_particulars(rest) or any(s < mark.start() for s in form_starts)):
            span = span.part(0, mark.start())
            break
    for form in legal_forms(printed, span)[-1:]:
        rest = span.phrase.text[form.span.end : span.end]
        if form.span.start > span.start and re.search(r"\d|^\.? [a-z]+ [a-z]", rest):
            return span.phrase.span(span.start, form.span.end + rest.startswith("."))
    return span


def name_in(printed: Printed, span: Span, *, is_expected: bool = False) -> Span | None:
    """The name that a span starts with, if any. Where one is expected, it may be made of label words."""
    for label in printed.labels_in(span)[:1]:
        if label.span.start == span.start and label.means("salutation") and not label.span.after[:1].isalpha():
            span = span.phrase.span(label.span.end, span.end).stripped(" .:")
    name = _before_the_address(printed, span.stripped(" •·|©*")).stripped(" ,;-–—(")
    text, labels = name.text, printed.labels_in(name)
    letters, words = sum(map(str.isalpha, text)), text.split()
    if letters < 2 or letters < len(text) / 2 or len(words) > MOST_WORDS or re.search(r"[:：!?%]|\d{5}", text):
        return None
    if INTERNET_ADDRESS.search(text) or any(name.start <= d.start < name.end for d in printed.dates[span.phrase]):
        return None
    if any(a.looks_like_money and name.start <= a.start < name.end for a in printed.amounts(span.phrase)):
        return None
    first = labels[0] if labels and labels[0].span.start == name.start else None
    if text.lower().startswith("c/o"):
        return None
    if first and (_is_detail(first) or first.means(*NEVER_STARTS_A_NAME)):
        return None
    if legal_forms(printed, name):
        return name if len(words) > 1 or re.search(f"[{HAN}]", text) or printed.plain_words(name) else None
    is_heading = labels and not printed.plain_words(name) and not (len(labels) == 2 and labels[0].means("dated"))
    is_title = any(label.means("invoice_title", "order_title") for label in labels)
    is_sentence = sum(word.islower() for word in words) > min(MOST_SMALL_WORDS, 2 + sum(not w.islower() for w in words))
    is_thanks = first and first.means("furniture") and " " in first.span.text
    is_town = name.after.startswith((",", " -")) and AFTER_A_TOWN.fullmatch(span.phrase.text, name.end, span.end)
    if is_expected:
        is_heading = is_title = name.text.isalpha() and bool(is_heading)
    is_street = is_address(printed, name) and not (is_expected and re.search(r" - \d+$", text))
    return None if is_heading or is_title or is_sentence or is_thanks or is_town or is_street else name


def numbered_name(printed: Printed, span: Span) -> Span | None:
    """A line such as "Studio 54" looks like a street, and is a name only if a whole address follows it."""
    return span if re.fullmatch(r"[^\d,:]+ \d{1,3}", span.text) and not _has_street(printed, span) else None


def is_sender_line(printed: Printed, phrase: Phrase, name: Span) -> bool:
    """A name and its address on one line, as over the window of an envelope."""
    rest = phrase.span(name.end)
    has_street = len(re.findall(r"\d+", rest.text)) > 1 or _has_street(printed, rest)
    return has_street and bool(POSTCODE.search(rest.text)) and len(re.findall(r"[,|•·∙⋅●*/–-]", rest.text)) >= 2
