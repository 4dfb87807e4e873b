"""Parties that a heading names: "Bill to", "Seller", "From"."""

import re
from collections.abc import Iterator
from itertools import takewhile
from typing import NamedTuple

from docrelay_pdf.fields.labels.addresses import POSTCODE, is_address
from docrelay_pdf.fields.labels.money_lines import heads_line_items
from docrelay_pdf.fields.labels.names import legal_forms, name_in, name_over
from docrelay_pdf.fields.labels.neighbours import Neighbour, caption_end, neighbours, without_joiners
from docrelay_pdf.fields.labels.printed import DEEPEST, Label, Printed
from docrelay_pdf.fields.phrases import NEXT_LINE, Phrase, Span
from docrelay_pdf.fields.roles.parties.address_blocks import USUAL_GAP, best_name, block_under, holds_an_address, party
from docrelay_pdf.fields.values.candidates import Candidate
from docrelay_pdf.fields.vocabulary import COLONS, key_of, vocabulary
from docrelay_pdf.geometry import x_overlap

CODE = re.compile(r"[A-Z#-]*\d[\w/-]*")
MOST_HEADINGS_IN_A_ROW = 3
MOST_WORDS_TRANSLATED = 3
# A slip to tear off, at the foot of a page, is sent back "To" the seller.
PAYMENT_SLIP = 0.65  # of the page's height
LEAST_ROWS_OVER_A_SLIP = 8
# How far from its heading a "Name:" may be, in rows.
NAME_ROWS_ABOVE = 2
NAME_ROWS_BELOW = 7
# In font sizes.
NAME_DROP = 8
NAME_SHIFT = 3
NAME_LEVEL = 2
MOST_REACH = 12

SCORES = {
    "bill_to": 3.3,
    "seller": 3.1,
    "buyer": 2.9,
    "from": 2.7,
    "to": 2.7,
    "likely_seller": 2.0,
    "likely_buyer": 1.7,
    "payee": 1.7,
    "ship_to": 0.0,
    "other_party": 0.0,
}
# Weights.
CAPTIONED_AS_THE_NAME = 0.1
WORST_POSITION = -0.3
PER_DEPTH = -0.3
OFF_TO_THE_SIDE = -0.4  # a heading with a block under it does not own what happens to stand to its right
MAY_BE_A_SALESPERSON = -1.3


class HeadedParty(NamedTuple):
    concept: str
    name: Candidate
    lines: list[Phrase]


def headed_parties(printed: Printed) -> Iterator[HeadedParty]:
    for label in printed.labelled(*SCORES):
        if not _is_heading(printed, label):
            continue
        found = max(_names_after(printed, label), key=lambda option: option[0].score, default=None)
        if not found:
            continue
        name, lines = found
        concept = next(concept for concept in SCORES if label.means(concept))
        if concept in ("from", "to") and _is_a_route(printed, label, name, lines):
            continue
        if (
            concept == "to"
            and printed.depth(label.phrase) % 1 > PAYMENT_SLIP
            and label.phrase.row > LEAST_ROWS_OVER_A_SLIP
        ):
            concept = "payee"
        elif concept == "payee" and _is_issued_for(printed, label):
            concept = "seller"
        name.score += SCORES[concept] + PER_DEPTH * printed.depth(label.phrase, DEEPEST)
        if concept == "seller" and _may_be_a_salesperson(printed, label, name, lines):
            name.score += MAY_BE_A_SALESPERSON
        yield HeadedParty(concept, name, lines)


def _may_be_a_salesperson(printed: Printed, label: Label, name: Candidate, lines: list[Phrase]) -> bool:
    """In many languages one word is both the seller and the salesperson, who has no legal form and no address."""
    if name.rule != "right_of_label" or " " in label.span.text:
        return False
    return not legal_forms(printed, name.spans[0]) and not holds_an_address(printed, lines[1:])


def _is_a_route(printed: Printed, label: Label, name: Candidate, lines: list[Phrase]) -> bool:
    """The "From" and "To" of a journey are two of a table's many headings."""
    is_a_column = not label.has_colon and len(label.phrase.whole_row) > MOST_HEADINGS_IN_A_ROW
    has_details = any("@" in line.text or POSTCODE.search(line.text) for line in lines)
    return is_a_column and not has_details and not legal_forms(printed, name.spans[0])


def _is_issued_for(printed: Printed, label: Label) -> bool:
    """A platform bills in a seller's name: "Invoice issued by Acme on behalf of"."""
    first = printed.labels[label.phrase][0]
    return first is not label and first.starts_its_phrase and first.means("from", "issue_date", "invoice_title")


def _is_heading(printed: Printed, label: Label) -> bool:
    if label.means("payee"):
        return label.has_colon or label.leads or _has_several_words(label)
    if not label.means(*SCORES) or not label.leads:
        return False
    if heads_line_items(printed, label.phrase) or _is_second_line_of_a_heading(printed, label):
        return False
    rest = label.phrase.span(caption_end(label))
    if rest.text.lstrip(" .").startswith(COLONS) or rest.before.endswith(":"):
        return True
    if not re.search(r"\w", rest.text):
        before = label.span.before.rstrip()
        is_a_translation = before.endswith(("/", "(")) and len(before.split()) <= MOST_WORDS_TRANSLATED
        return (is_a_translation or not printed.plain_words(label.before)) and not re.search(r"[\d:]", before)
    return label.starts_its_phrase and _needs_no_colon(printed, label)


def _needs_no_colon(printed: Printed, label: Label) -> bool:
    """As in "Sold by Acme" and "Seller - Acme". But "Supplier Ltd" is a name."""
    if label.has_colon or (label.means("from", "to") and _is_one_of_a_pair(printed, label)):
        return True
    return label.means("bill_to", "seller", "from", "to") and _has_several_words(label)


def _has_several_words(label: Label) -> bool:
    return " " in label.span.text or "." in label.span.text


def _is_one_of_a_pair(printed: Printed, label: Label) -> bool:
    """As "From Alder" is, near "To Birch"."""
    others = printed.labelled("to" if label.means("from") else "from")
    near = [
        other
        for other in others
        if other.phrase.page is label.phrase.page and abs(other.phrase.row - label.phrase.row) <= NAME_ROWS_BELOW
    ]
    return _opens_a_name(label) and any(other.phrase is not label.phrase and _opens_a_name(other) for other in near)


def _opens_a_name(label: Label) -> bool:
    return (
        label.starts_its_phrase
        and key_of(label.span.text) in ("from", "to")
        and label.span.text[0].isupper()
        and label.span.after[1:2].isupper()
    )


def _is_second_line_of_a_heading(printed: Printed, label: Label) -> bool:
    """As "(Contractor):" is, under "Supplier"."""
    above = label.phrase.above(NEXT_LINE) if label.span.before == "(" else None
    return above is not None and printed.has(above, *label.concepts)


def _starts_a_party(printed: Printed, line: Phrase) -> bool:
    return any(_is_heading(printed, label) for label in printed.labels[line])


def _heads_another_party(printed: Printed, line: Phrase) -> bool:
    """A sample's buyer may be called "Customer", but then no colon follows."""
    return any(label.has_colon and _is_heading(printed, label) for label in printed.labels[line])


def _names_after(printed: Printed, label: Label) -> Iterator[tuple[Candidate, list[Phrase]]]:
    """Each name that a heading may stand for, with the lines of its block."""
    form = _form_under(printed, label.phrase)
    if captioned := _name_in_form(printed, label.phrase, form):
        values = [
            name.phrase
            for phrase in form
            for caption in printed.labels[phrase][:1]
            if (name := name_beside(printed, caption))
        ]
        yield party(printed, captioned, "under_label", CAPTIONED_AS_THE_NAME, label.span), [captioned.phrase, *values]
    for neighbour in neighbours(printed, label):
        if not _belongs_to_another_caption(printed, label, neighbour):
            yield from _name_at(printed, label, neighbour)


def _belongs_to_another_caption(printed: Printed, label: Label, neighbour: Neighbour) -> bool:
    first = neighbour.span.phrase
    if first is label.phrase:
        return False
    if neighbour.rule == "under_label" and _is_the_next_in_a_column_of_captions(printed, label.phrase, first):
        return True
    return _heads_another_party(printed, first) or heads_line_items(printed, first)


def _name_at(printed: Printed, label: Label, neighbour: Neighbour) -> Iterator[tuple[Candidate, list[Phrase]]]:
    first = neighbour.span
    block = list(takewhile(lambda line: not _starts_a_party(printed, line), block_under(printed, first.phrase)))
    is_in_the_next_cell = first.phrase is not label.phrase and neighbour.rule == "right_of_label"
    lines = [first, *(line.span() for line in block if not is_in_the_next_cell or not line.left())]
    if is_in_the_next_cell and _is_the_next_caption(printed, label, lines):
        return
    name = (
        _name_in_block(printed, neighbour, lines, block)
        or name_over(printed, first, lines[1:])
        or _unlikely_name(printed, label, neighbour)
    )
    is_far = is_in_the_next_cell and first.x0 - label.span.x1 > MOST_REACH * label.phrase.size
    if name and not (is_far and holds_an_address(printed, block_under(printed, label.phrase))):
        is_off = is_in_the_next_cell and (is_far or not label.has_colon)
        score = max(neighbour.weight, WORST_POSITION) + OFF_TO_THE_SIDE * is_off
        yield party(printed, name, neighbour.rule, score, label.span), [first.phrase, *block]


def _is_the_next_in_a_column_of_captions(printed: Printed, heading: Phrase, under: Phrase) -> bool:
    """Each has its value beside it. The lower is a known caption, or is in the heading's type."""
    values = [*heading.to_the_right()[:1], *under.to_the_right()[:1]]
    if len(values) < 2 or not values[0].is_aligned_with(values[1]) or printed.is_caption(values[0]):
        return False
    is_near = values[0].x0 - heading.x1 < MOST_REACH * heading.size
    return is_near and (printed.is_caption(under) or heading.look == under.look != values[0].look == values[1].look)


def _is_the_next_caption(printed: Printed, label: Label, lines: list[Span]) -> bool:
    """Label words are a name only after a colon and over an address."""
    first = lines[0].phrase
    if first.text.endswith(":"):
        return True
    is_over_an_address = len(lines) > 1 and is_address(printed, lines[1])
    return printed.is_caption(first) and not (is_over_an_address and label.has_colon)


def _name_in_block(printed: Printed, neighbour: Neighbour, lines: list[Span], block: list[Phrase]) -> Span | None:
    """A block beside its heading must start with the name, or with the party's number."""
    first = neighbour.span
    is_numbered = CODE.fullmatch(first.text) and holds_an_address(printed, block)
    if neighbour.rule == "under_label" or is_numbered or name_in(printed, first):
        return best_name(printed, lines)
    return None


def _unlikely_name(printed: Printed, label: Label, neighbour: Neighbour) -> Span | None:
    """A first line that does not look like a name, where only a name can stand."""
    first = neighbour.span
    if first.phrase is label.phrase and label.has_colon and (name := name_in(printed, first, is_expected=True)):
        return name
    opening = printed.first_label(first)
    if neighbour.rule == "under_label" and opening and opening.means("attention"):
        return name_in(printed, without_joiners(opening.after))
    return None


def name_beside(printed: Printed, label: Label) -> Span | None:
    """The value of a "Name:" or "Company:"."""
    if label.means("name") and _is_a_caption_of_its_own(printed, label):
        values = (found.span for found in neighbours(printed, label) if not _is_a_caption(printed, found.span))
        return next(filter(None, (name_in(printed, value, is_expected=True) for value in values)), None)
    return None


def _is_a_caption_of_its_own(printed: Printed, label: Label) -> bool:
    """As opposed to the end of "Bank name:", or the heading of a column."""
    if not label.starts_its_phrase and not label.span.before.rstrip().endswith("/"):
        return False
    return label.has_colon or (printed.is_caption(label.phrase) and not heads_line_items(printed, label.phrase))


def _is_a_caption(printed: Printed, value: Span) -> bool:
    return not value.start and (value.text.endswith(COLONS) or bool(vocabulary().concepts(value.text)))


def _form_under(printed: Printed, heading: Phrase) -> list[Phrase]:
    """All that stands under a heading, or just to its right, and is nearer to it than to the heading beside it."""
    rows = heading.page.rows[max(0, heading.row - NAME_ROWS_ABOVE) : heading.row + NAME_ROWS_BELOW + 1]
    near = [phrase for row in rows for phrase in row if phrase is not heading]
    beside = [other for other in near if _is_level(heading, other) and _starts_a_party(printed, other)]
    form = []
    for phrase in near:
        if _is_just_right_of(heading, phrase) or _is_under(heading, phrase, beside):
            if phrase.top > heading.bottom and _starts_a_party(printed, phrase):
                break
            form.append(phrase)
    return form


def _name_in_form(printed: Printed, heading: Phrase, form: list[Phrase]) -> Span | None:
    """A "Company:" counts before a "Name:". With neither, the company in its "Address:"."""
    captions = [label for phrase in form for label in printed.labels[phrase][:1]]
    names = (name_beside(printed, label) for label in sorted(captions, key=lambda label: label.means("person")))
    if name := next(filter(None, names), None):
        return name
    under = heading.below(USUAL_GAP)
    if under and ":" in under.text and printed.is_caption(heading):
        return next(filter(None, (_name_in_address(printed, label) for label in captions)), None)
    return None


def _is_under(heading: Phrase, phrase: Phrase, beside: list[Phrase]) -> bool:
    """A heading may be centred over its captions, or stand at their right."""
    if not 0 < phrase.top - heading.top < NAME_DROP * heading.size:
        return False
    if abs(phrase.x0 - heading.x0) < NAME_SHIFT * heading.size:
        return True
    is_nearest = all(x_overlap(heading, phrase) > x_overlap(other, phrase) for other in beside)
    return phrase.x0 < heading.x0 and is_nearest and (bool(beside) or len(heading.whole_row) == 1)


def _is_level(heading: Phrase, phrase: Phrase) -> bool:
    return abs(phrase.top - heading.top) < NAME_LEVEL * heading.size


def _is_just_right_of(heading: Phrase, phrase: Phrase) -> bool:
    return _is_level(heading, phrase) and 0 < phrase.x0 - heading.x1 < NAME_SHIFT * heading.size


def _name_in_address(printed: Printed, label: Label) -> Span | None:
    """An "Address:" whose first line is a company."""
    if not label.means("address") or not label.starts_its_phrase or not label.has_colon:
        return None
    first = next(neighbours(printed, label), None)
    name = name_in(printed, first.span) if first else None
    return name if name and legal_forms(printed, name) else None
