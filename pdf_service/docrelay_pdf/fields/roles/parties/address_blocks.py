"""The lines of an address, and which of them is the party's name."""

import re
from itertools import islice

from docrelay_pdf.fields.labels.addresses import ends_in_a_country, is_address, is_country
from docrelay_pdf.fields.labels.names import TITLES, identity, legal_forms, may_be_a_person, name_in, organisation_words
from docrelay_pdf.fields.labels.printed import Printed
from docrelay_pdf.fields.phrases import Phrase, Span, joined, lines_under
from docrelay_pdf.fields.values.candidates import Candidate
from docrelay_pdf.fields.vocabulary import vocabulary

# In font sizes. Only a line that is plainly an address joins a block across a wide gap.
NEW_PARAGRAPH = 0.9
USUAL_GAP = 1.7
WIDE_GAP = 2.8
SAME_SIZE = 0.15
DISPLAY_TYPE = 1.5

LEAST_LINES = 2
MOST_LINES = 7
PLAIN_LINE = re.compile(r"(?=.*[^\W\d]{3})[^:a-z][^:!?]{1,45}(?<![a-z]\.)")
MOST_LINES_BEFORE_THE_STREET = 4
UNFINISHED = re.compile(r" (?:(?i:and|of|for|und|für|et|voor)|de|des|du|del|di|en|y|e|i|и)$")
OF_THE_DOCUMENT = ("invoice_number", "issue_date", "due_date", "date", "amount_due")
QUOTES = ('"', "«", "„", "“")

ADDRESS_OF_A_PARTY = 2.0  # a score


def block_under(printed: Printed, first: Phrase) -> list[Phrase]:
    """The lines that belong with this one, down to where another name starts a block."""
    block: list[Phrase] = []
    above = first
    has_address = False
    for line in islice(lines_under(first, WIDE_GAP), MOST_LINES):
        gap = line.top - above.bottom
        is_an_address = is_address(printed, line.span())
        if gap > USUAL_GAP * max(above.size, line.size) and not is_an_address:
            break
        if printed.has(line, *TITLES) and line.size > printed.usual_size:
            break
        if has_address and gap > NEW_PARAGRAPH * line.size and name_in(printed, line.span()):
            break
        block.append(line)
        above = line
        has_address |= is_an_address or "@" in line.text
    return block


def holds_an_address(printed: Printed, block: list[Phrase]) -> bool:
    lines = (line.span() for line in block[:MOST_LINES_BEFORE_THE_STREET])
    if len(block) == 1 and is_country(printed, block[0].span()):
        return False  # "Country of origin"
    return any(is_address(printed, line) or ends_in_a_country(printed, line) for line in lines)


def is_shaped_like_an_address(printed: Printed, block: list[Phrase]) -> bool:
    """Short, close lines of words. Much of the world has no postcodes, and a sample has only "Street" and "City"."""
    lines = block[:LEAST_LINES]
    if len(lines) < LEAST_LINES or not all(line.above(NEW_PARAGRAPH) for line in lines):
        return False
    if any(vocabulary().concepts(line.text) - {"address", "street"} for line in lines):
        return False  # a column of captions
    return all(PLAIN_LINE.fullmatch(line.text) and not line.bold and not printed.dates[line] for line in lines)


def address_after(printed: Printed, name: Span) -> Candidate | None:
    """On the rest of the name's line, or else in the block under it."""
    rest = name.phrase.span(name.end).stripped(" ,|•·-–")
    lines = [rest] if rest.text else [line.span() for line in block_under(printed, name.phrase)]
    positions = [position for position, line in enumerate(lines) if is_address(printed, line)]
    if not positions:
        return None
    end = positions[-1] + 1
    spans = lines[positions[0] : end + any(is_country(printed, line) for line in lines[end : end + 1])]
    return Candidate(", ".join(span.text for span in spans), spans, "address_block", ADDRESS_OF_A_PARTY)


def best_name(printed: Printed, lines: list[Span]) -> Span | None:
    """The first name before the street, or the company if a person is named above it."""
    names = []
    for line in lines[:MOST_LINES_BEFORE_THE_STREET]:
        if name := name_in(printed, line):
            names.append(name)
        elif is_address(printed, line) or printed.has(line, *OF_THE_DOCUMENT):
            break
    if len(names) < 2:
        return names[0] if names else None
    first, second = names[:2]
    if legal_forms(printed, first) or _rest_of(printed, first):
        return first
    if legal_forms(printed, second):
        return second
    is_a_contact = may_be_a_person(printed, first) and _is_an_organisation(second)
    return second if is_a_contact and second.phrase.bold >= first.phrase.bold else first


def _is_an_organisation(name: Span) -> bool:
    """As "University of Leeds" and "Alder School" are, but "University Park" is a place."""
    words = organisation_words(name)
    return len(words) > 1 and (words[-1] or (words[0] and name.text.split()[1].islower()))


def _rest_of(printed: Printed, name: Span) -> Span | None:
    """The next line, if it finishes a long name."""
    under = name.below(NEW_PARAGRAPH)
    if not under or name.after or abs(under.size - name.phrase.size) > SAME_SIZE * under.size:
        return None
    rest = under.span()
    forms = legal_forms(printed, rest)
    is_only_a_form = printed.is_only_labels(rest) and forms == printed.labels[under]
    if is_only_a_form or name.text.endswith("&") or rest.text.startswith("& "):
        return rest
    if under.bold != name.phrase.bold or name_in(printed, rest) != rest:
        return None
    is_a_wrapped_brand = under.size > DISPLAY_TYPE * printed.usual_size and name.phrase.is_aligned_with(under)
    if is_a_wrapped_brand or UNFINISHED.search(name.text) or rest.text.startswith(QUOTES):
        return rest
    is_generic = forms and identity(printed, rest) in vocabulary().organisation_words  # "Services Ltd"
    return rest if is_generic and not legal_forms(printed, name) else None


def party(printed: Printed, name: Span, rule: str, score: float, label: Span | None = None) -> Candidate:
    spans = [name, rest] if (rest := _rest_of(printed, name)) else [name]
    return Candidate(joined(spans), spans, rule, score, label)
