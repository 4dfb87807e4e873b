"""Reads a form box by box, so that each value follows its own label."""

from collections import defaultdict
from typing import NamedTuple

from docrelay_pdf.geometry import Box, union
from docrelay_pdf.layout.model import Block, lettered
from docrelay_pdf.layout.paragraphs import paragraph_of
from docrelay_pdf.layout.reading_order import Zone
from docrelay_pdf.page.boxes import Boxes
from docrelay_pdf.page.joining import TextJoiner
from docrelay_pdf.page.lines import ByHeight, merged, rows
from docrelay_pdf.page.lines import phrases as phrases_of
from docrelay_pdf.page.model import Line, Sheet, Word
from docrelay_pdf.tables.model import Table

TALLEST_BOX_POINTS = 80
SLACK_POINTS = 3
LEAST_VALUE_SIZE = 1.1  # times its label's
LEAST_PRINTED_ENTRIES = 3
LEAST_PATCHWORK_SHARE = 0.4  # of a table's filled cells
LONGEST_LINE_NUMBER = 3
MOST_RULES = 1000  # more are a drawing's


class BoxedText(NamedTuple):
    zones: list[Zone]  # one for each row of boxes
    rest: list[Line]


def boxed_text(phrases: list[Line], sheet: Sheet, joiner: TextJoiner) -> BoxedText:
    by_box = _by_box(phrases, sheet)
    entries = [box for box, inside in by_box.items() if _is_an_entry(inside)]
    is_fillable = any(phrase.has_form_value for box in entries for phrase in by_box[box])
    if not is_fillable and len(entries) < LEAST_PRINTED_ENTRIES:
        return BoxedText([], phrases)
    zones = []
    taken: set[Line] = set()
    for row in _rows_of_boxes(list(by_box)):
        if any(box in entries for box in row):
            blocks = [_entry(by_box[box], joiner) for box in row]
            zones.append(Zone(*union(blocks), blocks, blocks[0].words[0].order))
            taken.update(phrase for box in row for phrase in by_box[box])
    return BoxedText(zones, [phrase for phrase in phrases if phrase not in taken])


def is_part_of_a_form(table: Table, sheet: Sheet) -> bool:
    return _holds_only_amounts(table) or _is_a_patchwork_of_entries(table, sheet)


def _is_a_patchwork_of_entries(table: Table, sheet: Sheet) -> bool:
    """Boxes of many sizes, each with its own label, have no rows and columns in common."""
    merged_cells = sum(cell.rows > 1 or cell.columns > 1 for cell in table.cells)
    if merged_cells < LEAST_PATCHWORK_SHARE * len(table.texts):
        return False
    boxes = _by_box(phrases_of(table.words), sheet).values()
    return sum(map(_is_an_entry, boxes)) >= max(LEAST_PRINTED_ENTRIES, LEAST_PATCHWORK_SHARE * len(table.texts))


def _holds_only_amounts(table: Table) -> bool:
    """A column of fields with their line numbers. Its labels are printed beside it, and each line is read across."""
    printed = [word for word in table.words if not word.form_value]
    return all(map(_is_a_line_number, printed)) and 0 < len(printed) < len(table.words)


def with_amounts_on_their_lines(lines: list[Line]) -> list[Line]:
    """A form repeats a line's number beside its field, which may be drawn apart from the line's words."""
    amounts = [line for line in lines if len(line.words) > 1 and _is_a_numbered_field(line)]
    if not amounts:
        return lines
    page = ByHeight(lines)
    replaced: dict[Line, Line | None] = {}
    for amount in amounts:
        for line in page.between(amount.top, amount.bottom):
            if line.x1 < amount.x0 and line.words[0].text == amount.words[0].text and line not in replaced:
                replaced |= {line: merged([line, amount]), amount: None}
                break
    return [kept for line in lines if (kept := replaced.get(line, line))]


def _is_a_numbered_field(line: Line) -> bool:
    number, *value = line.words
    return value[0].form_value and _is_a_line_number(number) and all(word.form_value for word in value)


def _is_a_line_number(word: Word) -> bool:
    return word.text[0].isdigit() and len(word.text) <= LONGEST_LINE_NUMBER


def _by_box(phrases: list[Line], sheet: Sheet) -> dict[Box, list[Line]]:
    by_box: dict[Box, list[Line]] = defaultdict(list)
    if 1 < len(sheet.drawings.horizontal) <= MOST_RULES and sheet.drawings.vertical:
        boxes = Boxes(sheet.drawings, sheet.frame)
        for phrase in phrases:
            box = None if phrase.words[0].askew else boxes.around(phrase)
            if box and box.bottom - box.top <= TALLEST_BOX_POINTS:
                by_box[box].append(phrase)
    return by_box


def _is_an_entry(inside: list[Line]) -> bool:
    """A label, and under it one row with a field, or text in larger type."""
    *label, value = rows(inside)
    words = [word for row in label for phrase in row for word in phrase.words]
    if not lettered(words) or any(word.form_value for word in words):
        return False
    if any(phrase.has_form_value for phrase in value):
        return not any(lettered([word for word in phrase.words if not word.form_value]) for phrase in value)
    return value[0].size >= LEAST_VALUE_SIZE * max(word.style.size for phrase in label[0] for word in phrase.words)


def _rows_of_boxes(boxes: list[Box]) -> list[list[Box]]:
    found: list[list[Box]] = []
    for box in sorted(boxes, key=lambda box: (box.top, box.x0)):
        if found and abs(found[-1][-1].top - box.top) + abs(found[-1][-1].bottom - box.bottom) < SLACK_POINTS:
            found[-1].append(box)
        else:
            found.append([box])
    return [sorted(row) for row in found]


def _entry(inside: list[Line], joiner: TextJoiner) -> Block:
    paragraph = paragraph_of([merged(row) for row in rows(inside)], joiner)
    paragraph.in_box = True
    return paragraph
