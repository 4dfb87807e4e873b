"""Tells the name of a company or a person from the other lines of an address."""

import re

from docrelay_pdf.fields.page import Phrase, Span
from docrelay_pdf.fields.printed import INTERNET_ADDRESS, Label, Printed
from docrelay_pdf.fields.vocabulary import HAN, key_of, vocabulary

POSTCODE = re.compile(
    r"(?<![\d/.,])(?<!\d-)(?:\d{4,6}|\d{3} \d\d|\d\d-\d{3}|\d{4}-\d{3,4}|\d{4} ?[A-Z]{2}),? [^\W\d]{2}"  # before the town
    r"|[^\W\d]{2}[,.]? (?:- )?\d{4,6}(?:-\d{4})?(?:$|,| [A-Z])"  # after it
    r"|\b[A-Z]{1,2}\d[A-Z\d]? ?\d[A-Z]{2}\b|\b[A-Z]\d[A-Z] ?\d[A-Z]\d\b"  # British and Canadian
)
HOUSE_NUMBER = re.compile(
    r"^\d{1,5}[A-Za-z]?,? [^\W\d]{2}|[^\W\d]{2}[.,]? \d{1,4} ?[A-Za-z]?(?:[-/]\d+)?(?:$|,)|[路街]\d+号"
)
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
    has_street = any(label.means("street") for label in labels) or any(
        key_of(word).endswith(vocabulary().street_endings) for word in text.split()
    )
    return has_street or bool(POSTCODE.search(text)) or (not labels and bool(HOUSE_NUMBER.search(text)))


def _is_detail(label: Label) -> bool:
    """A caption with its value: "Tel. 0123", "Project: North"."""
    is_numbered = label.means(*DETAILS, "number", "furniture") and re.match(r"\W*[A-Z]{0,3} ?[\d+]", label.span.after)
    return bool(is_numbered) or (label.has_colon and not label.means("address"))


def legal_forms(printed: Printed, span: Span) -> list[Label]:
    """Two small letters, such as "sa" or "as", are more often a word."""
    return [
        label
        for label in printed.labels_in(span)
        if label.means("legal_form")
        and not (label.span.text.isalpha() and label.span.text.islower() and len(label.span.text) < 3)
    ]


def identity(printed: Printed, name: Span) -> str:
    """The same for "ACME" and "Acme Ltd."."""
    text = name.text
    for form in reversed(legal_forms(printed, name)):
        text = text[: form.span.start - name.start] + text[form.span.end - name.start :]
    return key_of(text) or key_of(name.text)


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
        if mark.end() not in form_starts and (
            re.search(r"\d|@|www\.", rest) or any(s < mark.start() for s in form_starts)
        ):
            span = span.part(0, mark.start())
            break
    for form in legal_forms(printed, span)[-1:]:
        rest = span.phrase.text[form.span.end : span.end]
        if form.span.start > span.start and re.search(r"\d|^\.? [a-z]+ [a-z]", rest):
            return span.phrase.span(span.start, form.span.end + rest.startswith("."))
    return span


def name_in(printed: Printed, span: Span) -> Span | None:
    """The name that a span starts with, if it starts with one."""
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
    is_sentence = sum(word.islower() for word in words) > MOST_SMALL_WORDS
    is_thanks = first and first.means("furniture") and " " in first.span.text
    return None if is_heading or is_title or is_sentence or is_thanks or is_address(printed, name) else name


def is_sender_line(printed: Printed, phrase: Phrase, name: Span) -> bool:
    """A name and its address on one line, as over the window of an envelope."""
    rest = phrase.span(name.end)
    return bool(POSTCODE.search(rest.text)) and len(re.findall(r"[,|•·∙⋅●*/–-]", rest.text)) >= 2
