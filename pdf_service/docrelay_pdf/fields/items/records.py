"""Line items set as records, with a caption before each value: "Quantity: 2", "Price: 4.50"."""

import re
from collections.abc import Iterator

from docrelay_pdf.fields.items.columns import FACTORS, WORD
from docrelay_pdf.fields.items.header import meaning_of
from docrelay_pdf.fields.labels.neighbours import without_joiners
from docrelay_pdf.fields.labels.printed import Printed
from docrelay_pdf.fields.phrases import Phrase, Span

LIST_NUMBER = re.compile(r"(?:\d{1,3}[.)]|[-•*]) ")
SEPARATORS = " ,;|-–("

Record = dict[str, list[Span]]  # by the meaning of each value


def records(printed: Printed, rows: list[list[Phrase]]) -> list[Record]:
    """A record starts with its description. It has a quantity, and a price or an amount."""
    found: list[Record] = [{}]
    for meaning, value in (pair for row in rows for pair in _values(printed, row)):
        record = found[-1]
        if meaning == "description":
            found.append({meaning: [value]})
        elif meaning in FACTORS and meaning not in record and "amount" not in record:
            record[meaning] = [value]
    whole = [record for record in found if {"description", "quantity"} < record.keys()]
    if whole and "amount" not in whole[0]:
        whole[-1].pop("amount", None)  # it is the total of them all
    return [record for record in whole if record.keys() & {"unit_price", "amount"}]


def _values(printed: Printed, row: list[Phrase]) -> Iterator[tuple[str | None, Span]]:
    """Each value with what its caption means. Words with no caption are a description."""
    for phrase in row:
        captions = [label for label in printed.labels[phrase] if label.has_colon]
        opening = phrase.span(0, captions[0].span.start if captions else None).stripped(SEPARATORS)
        number = LIST_NUMBER.match(opening.text)
        is_a_value = any(left.text.endswith(":") for left in phrase.to_the_left()[:1])
        is_a_caption = ":" in opening.text or (captions and not captions[0].leads)
        if WORD.search(opening.text) and not is_a_caption and not is_a_value:
            yield "description", opening.part(number.end() if number else 0)
        ends = [*(caption.span.start for caption in captions[1:]), None]
        for caption, end in zip(captions, ends, strict=False):
            own = without_joiners(phrase.span(caption.span.end, end)).stripped(SEPARATORS)
            values = [own] if own.text else [other.span() for other in phrase.to_the_right()[:1]]
            yield from ((meaning_of(set(caption.concepts)), value) for value in values)
