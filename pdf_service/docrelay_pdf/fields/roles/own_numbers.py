"""A document's own number, and where in a batch another document starts."""

import re
from collections.abc import Iterator
from functools import partial

from docrelay_pdf.fields.labels.identifiers import read_identifier
from docrelay_pdf.fields.labels.neighbours import value_beside
from docrelay_pdf.fields.labels.printed import Label, Printed
from docrelay_pdf.fields.phrases import NEXT_LINE, Span, present
from docrelay_pdf.fields.values.candidates import Candidate, best_first, text_candidate
from docrelay_pdf.fields.vocabulary import DIGIT, vocabulary
from docrelay_pdf.geometry import x_overlap

TITLES = {"invoice_number": "invoice_title", "order_number": "order_title"}
OTHER_NUMBERS = ("order_number", "customer_number", "other_number", "phone", "address")
AMOUNT = re.compile(r"[\d.,]*[.,]\d\d")
PHONE = re.compile(r"[+\d-]+ [\d -]{3,}")
PREFIXED = {
    "invoice_number": re.compile(r"(?<![\w/-])(?:INV|FACT?|FV)[-/_]?(?:[A-Z]{1,6}[-/_])?\d(?:[\w/-]*\w)?"),
    "order_number": re.compile(r"(?<![\w/-])PO[-/_]?(?:[A-Z]{1,6}[-/_])?\d(?:[\w/-]*\w)?"),
}
GLUED = re.compile(r"[A-Z]{2,3}[-/]?")  # the "PO" of "PO-17" is part of the number
TITLE_REACH = 6  # font sizes
MOST_WORDS_AFTER_A_BARE_NUMBER = 1

# Scores, by what the number follows. A credit note has a number of its own, and cites the invoice's.
CREDIT_NUMBER = 3.6
OWN_NUMBER = 3.2
DOCUMENT_NUMBER = 2.6
TITLE = 2.4
BARE_NUMBER = 1.5
BY_ITS_PREFIX = 1.3
TITLE_WORD = 1.2
SURE = 1.5  # a number that scores more can start a document
# Weights.
IN_A_SENTENCE = -0.9
LATER_PAGE = -0.3
PER_DEPTH = -0.3
NEAR_THE_TITLE = 0.7
REFERENCE = -0.25
AFTER_OTHER_WORDS = -0.4


def own_numbers(printed: Printed, role: str) -> Iterator[Candidate]:
    """`role` is invoice_number or order_number."""
    titles = printed.titles(TITLES[role])
    yield from _after_its_label(printed, role)
    yield from _after_the_title(printed, role, titles)
    yield from _after_a_bare_label(printed, titles)
    yield from _by_its_prefix(printed, role)


def _by_its_prefix(printed: Printed, role: str) -> Iterator[Candidate]:
    """With no label that we know, "INV-17" still says what it numbers."""
    for phrase in printed.pages[0].phrases:
        code = PREFIXED[role].search(phrase.text)
        if code and not printed.has(phrase, "other_number"):
            yield text_candidate(phrase.span(*code.span()), "prefix", BY_ITS_PREFIX + PER_DEPTH * printed.depth(phrase))


def _number_beside(printed: Printed, label: Label, score: float) -> Candidate | None:
    if printed.has(label.before, "register"):
        return None  # the company's entry in a register
    found = value_beside(printed, label, partial(read_identifier, printed), score)
    if found:
        depth = printed.depth(label.phrase, at_most=1)
        found.score += LATER_PAGE * (depth == 1) + PER_DEPTH * depth
    return found


def _after_its_label(printed: Printed, role: str) -> Iterator[Candidate]:
    scores = {
        "credit_number": CREDIT_NUMBER if role == "invoice_number" else 0,
        role: OWN_NUMBER,
        "document_number": DOCUMENT_NUMBER,
    }
    for concept, score in scores.items():
        for label in printed.labelled(concept):
            if found := _number_beside(printed, label, score + IN_A_SENTENCE * (not label.leads)):
                yield found


def _after_the_title(printed: Printed, role: str, titles: list[Label]) -> Iterator[Candidate]:
    for label in printed.labelled(TITLES[role]):
        found = _number_beside(printed, label, TITLE if label in titles else TITLE_WORD)
        if not found:
            continue
        code = found.spans[0]
        if not DIGIT.search(code.text) or _is_date_or_amount(printed, code):
            continue
        if code.phrase is label.phrase and GLUED.fullmatch(code.before, label.span.start):
            whole = code.phrase.span(label.span.start, code.end)
            found.value, found.spans = whole.text, [whole]
        if code.phrase is label.phrase or not _is_part_of_an_address(printed, code):
            found.rule = "after_title"
            yield found


def _after_a_bare_label(printed: Printed, titles: list[Label]) -> Iterator[Candidate]:
    """A "No." or "Ref." that says nothing of what it numbers."""
    for label in printed.labelled("number", "reference"):
        ends_a_title = any(title.phrase is label.phrase and title.starts_its_phrase for title in titles)
        if (
            not (label.leads or ends_a_title)
            or _numbers_something_else(printed, label)
            or _heads_a_column(printed, label)
        ):
            continue
        found = _number_beside(printed, label, BARE_NUMBER)
        if not found:
            continue
        code = found.spans[0]
        words_after = len(printed.plain_words(code.phrase.span(code.end)))
        if words_after <= MOST_WORDS_AFTER_A_BARE_NUMBER and not _is_date_or_amount(printed, code):
            found.score += NEAR_THE_TITLE * any(_is_near(title, label) for title in titles)
            found.score += REFERENCE * label.means("reference") + AFTER_OTHER_WORDS * (not label.starts_its_phrase)
            yield found


def _is_date_or_amount(printed: Printed, code: Span) -> bool:
    """With no label to say otherwise, these are not the number."""
    if AMOUNT.fullmatch(code.text) or any(
        amount.looks_like_money and code.end < amount.end for amount in printed.amounts_in(code)
    ):
        return True
    return any(date.start <= code.start and code.end <= date.end for date in printed.dates[code.phrase])


def _is_part_of_an_address(printed: Printed, code: Span) -> bool:
    """As a house number and a phone number are."""
    return bool(printed.plain_words(code.phrase.span(code.end)) or PHONE.fullmatch(code.text))


def _numbers_something_else(printed: Printed, label: Label) -> bool:
    """As the "#17" beside "Order:" does, the "No. 5" that starts an address, and a number under "Seller"."""
    if ":" in label.span.before[-3:] or printed.has(label.phrase, "street"):
        return True
    above = label.span.above(NEXT_LINE)
    if above and vocabulary().concepts(above.text) & {"seller", "buyer"}:
        return True
    near = present(label.phrase.left(), above)
    return any(printed.is_only_labels(phrase.span()) and printed.has(phrase, *OTHER_NUMBERS) for phrase in near)


def _heads_a_column(printed: Printed, label: Label) -> bool:
    return any(printed.has(phrase, "description", "quantity", "unit_price") for phrase in label.phrase.to_the_right())


def _is_near(title: Label, label: Label) -> bool:
    distance = abs(label.phrase.top - title.phrase.bottom)
    return title.phrase.page is label.phrase.page and distance < TITLE_REACH * label.phrase.size


def start_of_next_document(printed: Printed) -> int | None:
    """In a batch, a later page has another number in the place of the first page's."""
    if len(printed.pages) == 1:
        return None
    for role in TITLES:
        numbers = best_first(found for found in own_numbers(printed, role) if found.score > SURE)
        on_the_first_page = [found for found in numbers if found.spans[0].phrase.page is printed.pages[0]]
        if on_the_first_page:
            return _next_page_numbered_otherwise(on_the_first_page[0], numbers)
    return None


def _next_page_numbered_otherwise(first: Candidate, numbers: list[Candidate]) -> int | None:
    place = first.spans[0]
    others = [found.spans[0] for found in numbers if found.identity != first.identity]
    pages = [other.phrase.page.number for other in others if _is_in_the_same_place(other, place)]
    return min((number for number in pages if number > place.phrase.page.number), default=None)


def _is_in_the_same_place(one: Span, other: Span) -> bool:
    return abs(one.top - other.top) < other.phrase.size and x_overlap(one, other) > 0
