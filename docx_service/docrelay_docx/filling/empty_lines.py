"""fill's drop_empty: finds the lines that held only blanks, and are left empty."""

import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import groupby

from docrelay_docx.editing.text.replacements import is_page_break
from docrelay_docx.filling.slots import Slot
from docrelay_docx.wordml.document import Paragraph
from docrelay_runtime.search.finding import Span

LINE = re.compile(r"^.*$", re.MULTILINE)
# What stands between the blanks of a line such as "{city}, {state} {zip}".
SEPARATORS = re.compile(r"[\s,;·|/–-]*")


def mark_empty_lines(slots: list[Slot]) -> None:
    """A line is a paragraph, or the part of one between line breaks."""
    emptied: dict[Paragraph, list[Slot]] = defaultdict(list)
    for slot in slots:
        is_emptied = slot.entry and slot.entry.text is not None and not slot.entry.text.strip()
        if is_emptied and len(slot.field.paragraphs) == 1:
            emptied[slot.field.paragraphs[0]].append(slot)
    for paragraph, own in emptied.items():
        content = paragraph.content
        if any(map(is_page_break, content.pieces)):
            continue
        holds_more = content.objects or content.hidden
        if not holds_more and _is_left_empty(paragraph, (0, len(content.text)), own):
            _drop(own, (0, len(content.text)))
            own[0].drops_paragraph = True
        else:
            _drop_lines(paragraph, [slot for slot in own if slot.field.blank])


def _drop_lines(paragraph: Paragraph, slots: list[Slot]) -> None:
    """Each run of them goes with one line break, the one after it if there is any."""
    lines = (found.span() for found in LINE.finditer(paragraph.text))
    for is_empty, group in groupby(lines, lambda line: _is_left_empty(paragraph, line, slots)):
        if is_empty:
            spans = list(group)
            start, end = spans[0][0], spans[-1][1]
            with_break = (start, end + 1) if end < len(paragraph.text) else (max(0, start - 1), end)
            _drop(list(_within((start, end), slots)), with_break)


def _drop(slots: list[Slot], span: Span) -> None:
    for slot in slots:
        slot.is_dropped = True
    slots[0].drops = span


def _within(line: Span, slots: list[Slot]) -> Iterator[Slot]:
    return (slot for slot in slots if line[0] <= slot.field.extent[0] and slot.field.extent[1] <= line[1])


def _is_left_empty(paragraph: Paragraph, line: Span, slots: list[Slot]) -> bool:
    blanks = sorted(slot.field.extent for slot in _within(line, slots))
    edges = [line[0], *(edge for blank in blanks for edge in blank), line[1]]
    rest = "".join(paragraph.text[start:end] for start, end in zip(edges[::2], edges[1::2], strict=True))
    return bool(blanks) and bool(SEPARATORS.fullmatch(rest))
