"""The lines of an address, and which of them is the party's name."""

from itertools import islice

from docrelay_pdf.fields.candidates import Candidate
from docrelay_pdf.fields.names import is_address, legal_forms, name_in
from docrelay_pdf.fields.page import Phrase, Span, lines_under
from docrelay_pdf.fields.printed import Printed

# Gaps between lines, in font sizes. Only a line that is plainly an address joins a block across a wide one.
NEW_PARAGRAPH, USUAL_GAP, WIDE_GAP = 0.9, 1.7, 2.8
MOST_LINES = 7
MOST_LINES_BEFORE_THE_STREET = 4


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
    return any(is_address(printed, line.span()) for line in block[:MOST_LINES_BEFORE_THE_STREET])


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
    return next((name for name in names[:2] if legal_forms(printed, name)), names[0])


def _rest_of(printed: Printed, name: Span) -> Phrase | None:
    """The next line, if it finishes a long name."""
    under = name.below(NEW_PARAGRAPH)
    if not under or name.after or abs(under.size - name.phrase.size) > 0.15 * under.size:
        return None
    is_a_form = printed.is_only_labels(under.span()) and legal_forms(printed, under.span()) == printed.labels[under]
    return under if is_a_form or name.text.endswith("&") or under.text.startswith("& ") else None


def party(printed: Printed, name: Span, rule: str, score: float, label: Span | None = None) -> Candidate:
    spans = [name, rest.span()] if (rest := _rest_of(printed, name)) else [name]
    return Candidate(" ".join(span.text for span in spans), spans, rule, score, label)
