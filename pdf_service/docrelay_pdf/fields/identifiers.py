"""A document's own number."""

import re
from collections.abc import Iterator

from docrelay_pdf.fields.candidates import Candidate
from docrelay_pdf.fields.page import Span
from docrelay_pdf.fields.places import beside, without_joiners
from docrelay_pdf.fields.printed import Label, Printed
from docrelay_pdf.fields.vocabulary import key_of, vocabulary
from docrelay_pdf.geometry import x_overlap

PIECE = re.compile(r"[^\s,;|()（）:：，]+")
SERIES = re.compile(r"[A-ZА-Я]{1,5}[-/.]?")  # the FT of "FT 2030/17"
NO_NUMBER, NO_DIGITS = {"na", "tbd", "tba", "none", "null", "pending", "undefined"}, -0.6
SURE = 1.5
NEAR_TITLE = 6  # font sizes
IN_A_SENTENCE, LATER_PAGE = -0.9, -0.3


def read_identifier(printed: Printed, span: Span) -> Candidate | None:
    """A code with a digit in it, which may be printed in groups: "INV-17", "FT 2030/17", "2030 - 017"."""
    for label in printed.labels_in(span)[:1]:
        if label.span.start == span.start and label.means("number") and not label.span.after.startswith(("-", "/")):
            span = without_joiners(span.phrase.span(label.span.end, span.end))
    text, end, reach = span.text, 0, 0
    date_starts = {date.start - span.start for date in printed.dates[span.phrase]}
    for piece in PIECE.finditer(text):
        if text[reach : piece.start()].strip() or (end and piece.start() in date_starts):
            break
        if re.search(r"\d", piece[0]) and (not end or not re.search("[a-z]{2}", piece[0])):
            end = piece.end()
        elif not (piece[0] in "-/" if reach else SERIES.fullmatch(piece[0])):
            break
        reach = piece.end()
    if not end and re.fullmatch(r"[\w/-]{3,}", text) and ":" in span.before[-3:] and not printed.labels_in(span):
        return Candidate(text, [span], "", NO_DIGITS) if key_of(text) not in NO_NUMBER else None
    code = span.part(0, end).stripped(" .-")
    is_money = any(
        a.start <= code.start < a.end and (a.sign or a.is_percent) and a.end >= code.end and not code.text[:1].isalpha()
        for a in printed.amounts(span.phrase)
    )
    return Candidate(code.text, [code], "", 0) if code.text and not is_money and code.text[0] not in "$€£" else None


def _is_date_or_amount(printed: Printed, code: Span) -> bool:
    """With no label to say otherwise, these are not the number."""
    return bool(re.fullmatch(r"[\d.,]*[.,]\d\d", code.text)) or any(
        date.start <= code.start and code.end <= date.end for date in printed.dates[code.phrase]
    )


def _is_part_of_an_address(printed: Printed, code: Span) -> bool:
    """As a house number and a phone number are."""
    return bool(printed.plain_words(code.phrase.span(code.end))) or bool(re.fullmatch(r"[+\d-]+ [\d -]{3,}", code.text))


def titles(printed: Printed, concept: str) -> list[Label]:
    """The labels that name the kind of document, as opposed to the same word in a sentence."""
    return [
        label
        for label in printed.labelled(concept)
        if len(printed.plain_words(label.phrase.span(0, label.span.start))) <= (label.phrase.size > printed.usual_size)
        and len(printed.plain_words(label.phrase.span())) <= 4
    ]


def own_numbers(printed: Printed, concept: str, title: str) -> Iterator[Candidate]:
    """`concept` is invoice_number or order_number, and `title` the matching kind of title."""
    headings = titles(printed, title)

    def proposed(label: Label, score: float) -> Candidate | None:
        if any(earlier.means("register") for earlier in printed.labels_in(label.phrase.span(0, label.span.start))):
            return None  # the company's entry in a register
        found = beside(printed, label, lambda span: read_identifier(printed, span), score)
        if found:
            depth = printed.depth(label.phrase)
            found.score += LATER_PAGE * (depth >= 1) - 0.3 * min(depth, 1)
        return found

    # A credit note has a number of its own, and cites the invoice's.
    scores = {"credit_number": 3.6 if concept == "invoice_number" else 0.0, concept: 3.2, "document_number": 2.6}
    for name, score in scores.items():
        for label in printed.labelled(name):
            if found := proposed(label, score + IN_A_SENTENCE * (not label.leads)):
                yield found
    for label in printed.labelled(title):
        found = proposed(label, 2.4 if label in headings else 1.2)
        if found and not _is_date_or_amount(printed, found.spans[0]):
            code = found.spans[0]
            is_apart = code.phrase is not label.phrase
            if not re.search(r"\d", code.text) or (is_apart and _is_part_of_an_address(printed, code)):
                continue
            found.rule = "after_title"
            yield found
    for label in printed.labelled("number", "reference"):
        is_free = label.leads and ":" not in label.span.before[-3:] and not _is_a_value(printed, label)
        if is_free and not _heads_a_column(printed, label) and (found := proposed(label, 1.5)):
            code = found.spans[0]
            if not _is_date_or_amount(printed, code) and len(printed.plain_words(code.phrase.span(code.end))) < 2:
                found.score += 0.7 * any(_is_near(heading, label) for heading in headings)
                found.score -= 0.25 * label.means("reference") + 0.4 * bool(label.span.start)
                yield found


def start_of_next_document(printed: Printed) -> int | None:
    """In a batch, a later page has another number in the place of the first page's."""
    kinds = (("invoice_number", "invoice_title"), ("order_number", "order_title")) if len(printed.pages) > 1 else ()
    for concept, title in kinds:
        found = sorted((c for c in own_numbers(printed, concept, title) if c.score > SURE), key=lambda c: -c.score)
        if first := next((c for c in found if c.spans[0].phrase.page is printed.pages[0]), None):
            at = first.spans[0]
            same_place = (
                c for c in found if abs(c.spans[0].top - at.top) < at.phrase.size and x_overlap(c.spans[0], at) > 0
            )
            pages = [c.spans[0].phrase.page.number for c in same_place if c.identity != first.identity]
            return min((number for number in pages if number > at.phrase.page.number), default=None)
    return None


def _is_a_value(printed: Printed, label: Label) -> bool:
    """As the "#17" beside "Order:" is, and the "No. 5" that starts an address."""
    neighbours = [*label.phrase.to_the_left()[:1], *filter(None, [label.span.above(0.8)])]
    others = ("order_number", "customer_number", "other_number", "phone", "address")
    above = label.span.above(0.8)
    if above and vocabulary().concepts(above.text) & {"seller", "buyer"}:
        return True  # the party's number
    return printed.has(label.phrase, "street") or any(
        printed.is_only_labels(phrase.span()) and printed.has(phrase, *others) for phrase in neighbours
    )


def _heads_a_column(printed: Printed, label: Label) -> bool:
    return any(printed.has(phrase, "description", "quantity", "unit_price") for phrase in label.phrase.to_the_right())


def _is_near(title: Label, label: Label) -> bool:
    distance = abs(label.phrase.top - title.phrase.bottom)
    return title.phrase.page is label.phrase.page and distance < NEAR_TITLE * label.phrase.size
