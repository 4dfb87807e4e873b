"""Parties that a heading names: "Bill to", "Seller", "From"."""

import re
from collections.abc import Iterator
from itertools import takewhile
from typing import NamedTuple

from docrelay_pdf.fields.address_blocks import USUAL_GAP, best_name, block_under, holds_an_address, party
from docrelay_pdf.fields.candidates import Candidate
from docrelay_pdf.fields.money_lines import heads_line_items
from docrelay_pdf.fields.names import POSTCODE, is_address, legal_forms, name_in, numbered_name
from docrelay_pdf.fields.page import Phrase, Span
from docrelay_pdf.fields.places import caption_end, is_caption, places, without_joiners
from docrelay_pdf.fields.printed import Label, Printed

SCORES = {
    "bill_to": 3.3,
    "seller": 3.1,
    "buyer": 2.9,
    "from": 2.7,
    "to": 2.7,
    "payee": 1.7,
    "ship_to": 0.0,
    "other_party": 0.0,
}
# A heading with a block under it does not own what happens to stand to its right.
OFF_TO_THE_SIDE, MOST_REACH = -0.4, 12
# In many languages one word is both the seller and the salesperson.
MAY_BE_A_SALESPERSON = -1.3
NAME_ROWS, NAME_DROP, NAME_SHIFT = 6, 8, 3  # how far from its heading a "Name:" may be: rows, then font sizes


class Headed(NamedTuple):
    concept: str
    name: Candidate
    lines: list[Phrase]


def headed_parties(printed: Printed) -> Iterator[Headed]:
    for label in printed.labelled(*SCORES):
        options = _names_after(printed, label) if _is_heading(printed, label) else ()
        if found := max(options, key=lambda option: option[0].score, default=None):
            name, lines = found
            concept = next(concept for concept in SCORES if label.means(concept))
            if concept in ("from", "to") and _is_a_route(printed, label, name, lines):
                continue
            if concept == "payee" and _is_issued_for(printed, label):
                concept = "seller"
            name.score += SCORES[concept] - 0.3 * min(printed.depth(label.phrase), 1.5)
            is_bare = not legal_forms(printed, name.spans[0]) and not holds_an_address(printed, lines[1:])
            if concept == "seller" and is_bare and name.rule == "right_of_label" and " " not in label.span.text:
                name.score += MAY_BE_A_SALESPERSON
            yield Headed(concept, name, lines)


def _is_a_route(printed: Printed, label: Label, name: Candidate, lines: list[Phrase]) -> bool:
    """The "From" and "To" of a journey are two of a table's many headings."""
    is_a_column = not label.has_colon and len(label.phrase.page.rows[label.phrase.row]) > 3
    has_details = any("@" in line.text or POSTCODE.search(line.text) for line in lines)
    return is_a_column and not has_details and not legal_forms(printed, name.spans[0])


def _is_issued_for(printed: Printed, label: Label) -> bool:
    """A platform bills in a seller's name: "Invoice issued by Acme on behalf of"."""
    first = printed.labels[label.phrase][0]
    return first is not label and not first.span.start and first.means("from", "issue_date", "invoice_title")


def _is_heading(printed: Printed, label: Label) -> bool:
    phrase = label.phrase
    rest = phrase.span(caption_end(label))
    is_a_phrase = " " in label.span.text or "." in label.span.text
    if label.means("payee"):
        return label.has_colon or label.leads or is_a_phrase
    if not label.means(*SCORES) or not label.leads or heads_line_items(printed, phrase):
        return False
    if label.span.before == "(" and (above := phrase.span().above(0.8)) and printed.has(above, *label.concepts):
        return False  # the second line of a heading
    if rest.text.lstrip(" .").startswith((":", "：")) or rest.before.endswith(":"):
        return True
    if not re.search(r"\w", rest.text):
        return not printed.plain_words(phrase.span(0, label.span.start)) and not re.search(r"[\d:]", label.span.before)
    # "Sold by Acme" needs no colon, but "Supplier Ltd" is a name.
    return not label.span.start and label.means("bill_to", "seller", "to") and is_a_phrase


def _starts_a_party(printed: Printed, line: Phrase) -> bool:
    return any(_is_heading(printed, label) for label in printed.labels[line])


def _names_after(printed: Printed, label: Label) -> Iterator[tuple[Candidate, list[Phrase]]]:
    if captioned := _captioned_name(printed, label.phrase):
        yield party(printed, captioned, "under_label", 0.1, label.span), [captioned.phrase]
    for first, rule, weight in places(printed, label):
        is_beside = first.phrase is not label.phrase and rule == "right_of_label"
        if is_beside and first.phrase.text.endswith(":"):
            continue
        block = list(takewhile(lambda line: not _starts_a_party(printed, line), block_under(printed, first.phrase)))
        lines = [first, *(line.span() for line in block if not is_beside or not line.to_the_left())]
        is_over_an_address = len(lines) > 1 and is_address(printed, lines[1])
        if is_beside and is_caption(printed, first.phrase) and not (is_over_an_address and label.has_colon):
            continue
        is_a_code = bool(re.fullmatch(r"[A-Z#-]*\d[\w/-]*", first.text)) and holds_an_address(printed, block)
        name = best_name(printed, lines) if rule == "under_label" or is_a_code or name_in(printed, first) else None
        if not name and (is_over_an_address or (first.phrase is label.phrase and label.has_colon)):
            name = name_in(printed, first, is_expected=True)
        if not name and is_over_an_address and len(lines) > 2 and is_address(printed, lines[2]):
            name = numbered_name(printed, first)
        if not name and rule == "under_label":
            name = _for_the_attention_of(printed, first)
        if name:
            is_off = is_beside and (first.x0 - label.span.x1 > MOST_REACH * label.phrase.size or not label.has_colon)
            score = max(weight, -0.3) + OFF_TO_THE_SIDE * is_off
            yield party(printed, name, rule, score, label.span), [first.phrase, *block]


def _for_the_attention_of(printed: Printed, line: Span) -> Span | None:
    labels = [label for label in printed.labels_in(line)[:1] if label.means("attention")]
    return name_in(printed, without_joiners(line.phrase.span(labels[0].span.end))) if labels else None


def name_beside(printed: Printed, label: Label) -> Span | None:
    """The value of a "Name:" or "Company:"."""
    if label.means("name") and not label.span.start and (label.has_colon or is_caption(printed, label.phrase)):
        return next(filter(None, (name_in(printed, place.span) for place in places(printed, label))), None)
    return None


def _captioned_name(printed: Printed, heading: Phrase) -> Span | None:
    """A "Name:" under a heading, or just to its right."""
    rows, shift = heading.page.rows, NAME_SHIFT * heading.size
    spans_the_page = len(rows[heading.row]) == 1
    under = heading.span().below(USUAL_GAP)
    is_a_form, over_the_address = bool(under and ":" in under.text and is_caption(printed, heading)), None
    for phrase in (phrase for row in rows[max(0, heading.row - 2) : heading.row + NAME_ROWS] for phrase in row):
        is_in_column = abs(phrase.x0 - heading.x0) < shift or (spans_the_page and phrase.x0 < heading.x0)
        is_under = 0 < phrase.top - heading.top < NAME_DROP * heading.size and is_in_column
        is_beside = abs(phrase.top - heading.top) < 2 * heading.size and 0 < phrase.x0 - heading.x1 < shift
        for label in printed.labels[phrase][:1] if is_under or is_beside else []:
            if is_under and _is_heading(printed, label):
                return over_the_address
            if name := name_beside(printed, label):
                return name
            if is_a_form and not over_the_address:
                over_the_address = _name_in_address(printed, label)
    return over_the_address


def _name_in_address(printed: Printed, label: Label) -> Span | None:
    """An "Address:" whose first line is a company."""
    if not label.means("address") or label.span.start or not label.has_colon:
        return None
    first = next((place.span for place in places(printed, label)), None)
    name = name_in(printed, first) if first else None
    return name if name and legal_forms(printed, name) else None
