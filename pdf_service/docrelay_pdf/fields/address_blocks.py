"""The lines of an address, and which of them is the party's name."""

import re
from itertools import islice

from docrelay_pdf.fields.candidates import Candidate
from docrelay_pdf.fields.names import (
    identity,
    is_address,
    is_country,
    legal_forms,
    may_be_a_person,
    name_in,
    organisation_words,
)
from docrelay_pdf.fields.page import Phrase, Span, lines_under
from docrelay_pdf.fields.printed import Printed
from docrelay_pdf.fields.vocabulary import vocabulary

# Gaps between lines, in font sizes. Only a line that is plainly an address joins a block across a wide one.
NEW_PARAGRAPH, USUAL_GAP, WIDE_GAP = 0.9, 1.7, 2.8
MOST_LINES = 7
MOST_LINES_BEFORE_THE_STREET = 4
UNFINISHED = re.compile(r" (?:(?i:and|of|for|und|für|et|voor)|de|des|du|del|di|en|y|e|i|и)$")
QUOTES = ('"', "«", "„", "“")


def block_under(printed: Printed, first: Phrase) -> list[Phrase]:
    """The lines that belong with this one, down to where another name starts a block."""
    block: list[Phrase] = []
    above, has_address = first, False
    for line in islice(lines_under(first, WIDE_GAP), MOST_LINES):
        gap, is_place = line.top - above.bottom, is_address(printed, line.span())
        if gap > USUAL_GAP * max(above.size, line.size) and not is_place:
            break
        if has_address and gap > NEW_PARAGRAPH * line.size and name_in(printed, line.span()):
            break
        block.append(line)
        above, has_address = line, has_address or is_place
    return block


def holds_an_address(printed: Printed, block: list[Phrase]) -> bool:
    lines = (line.span() for line in block[:MOST_LINES_BEFORE_THE_STREET])
    return any(is_address(printed, line) or is_country(printed, line) for line in lines)


def best_name(printed: Printed, lines: list[Span]) -> Span | None:
    """The first name before the street, or the company if a person is named above it."""
    names = []
    for line in lines[:MOST_LINES_BEFORE_THE_STREET]:
        if name := name_in(printed, line):
            names.append(name)
        elif is_address(printed, line):
            break
    if not names or _rest_of(printed, names[0]):
        return names[0] if names else None
    if company := next((name for name in names[:2] if legal_forms(printed, name)), None):
        return company
    is_a_contact = len(names) > 1 and may_be_a_person(printed, names[0]) and _is_an_organisation(names[1])
    return names[1] if is_a_contact and names[1].phrase.bold >= names[0].phrase.bold else names[0]


def _is_an_organisation(name: Span) -> bool:
    """As "University of Leeds" and "Alder School" are, but "University Park" is a place."""
    words = organisation_words(name)
    return len(words) > 1 and (words[-1] or (words[0] and len(words) > 2))


def _rest_of(printed: Printed, name: Span) -> Phrase | None:
    """The next line, if it finishes a long name."""
    under = name.below(NEW_PARAGRAPH)
    if not under or name.after or abs(under.size - name.phrase.size) > 0.15 * under.size:
        return None
    rest = under.span()
    is_a_form = printed.is_only_labels(rest) and legal_forms(printed, rest) == printed.labels[under]
    if is_a_form or name.text.endswith("&") or under.text.startswith("& "):
        return under
    if under.bold != name.phrase.bold or name_in(printed, rest) != rest:
        return None
    is_cut_short = bool(UNFINISHED.search(name.text)) or under.text.startswith(QUOTES)
    # "Services Ltd" is no name by itself.
    is_generic = bool(legal_forms(printed, rest)) and identity(printed, rest) in vocabulary().organisation_words
    return under if is_cut_short or (is_generic and not legal_forms(printed, name)) else None


def party(printed: Printed, name: Span, rule: str, score: float, label: Span | None = None) -> Candidate:
    spans = [name, rest.span()] if (rest := _rest_of(printed, name)) else [name]
    return Candidate(" ".join(span.text for span in spans), spans, rule, score, label)
