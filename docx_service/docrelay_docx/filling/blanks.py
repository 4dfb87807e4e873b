"""Finds the blanks that are written into a paragraph: {{name}}, {name}, [Name], [   ] and merge fields."""

import re
from collections.abc import Iterator
from enum import Enum, auto
from typing import NamedTuple

from docrelay_docx.filling import brackets, merge_fields
from docrelay_docx.filling.brackets import Bracket
from docrelay_docx.filling.tags import REGION_NAME, TAG
from docrelay_docx.wordml.elements import W, child, parent_of, value
from docrelay_docx.wordml.text.content import Content, Piece, ZoneKind
from docrelay_runtime.search.finding import Span

PLACEHOLDER = re.compile(r"\{\{\s*([^{}\s](?:[^{}\n]{0,200}[^{}\s])?)\s*\}\}")
IN_BRACES = re.compile(r"(?<!\{)\{ ?([^\W\d][\w.'’ -]{0,79}?) ?\}(?!\})")
GUID = re.compile(r"[0-9A-F]{8}(-[0-9A-F]{4}){3}-[0-9A-F]{12}", re.IGNORECASE)
IN_BRACKETS = re.compile(r"\[\[[^\[\]{}\n]+\]\]|\[[^\[\]{}\n]+\]")
BOX = re.compile(r"\[(?:[^\S\n\t]+|[^\S\n\t]*[xX✓✔][^\S\n\t]*)\]")
# A rule or a blob to write over, perhaps with a currency or a percent sign.
NAMELESS = re.compile(r"[$€£]?\s*(?:[_●•#][_●•#\s]*|\.{4,})\s*%?")
LINE_BREAKS = re.compile(r"[\n\t]")
PROMPT_FIELD = re.compile(r"\s*MACROBUTTON\s", re.IGNORECASE)
# "[T]he", "word[s]" and "items[i]".
LONGEST_PART_OF_A_WORD = 3


class Form(Enum):
    TEXT = auto()
    BOX = auto()
    MERGE_FIELD = auto()
    # These two take a value that names them exactly, but are not listed, and never missed.
    OPTION = auto()
    DOUBTFUL = auto()


class Blank(NamedTuple):
    form: Form
    span: Span
    name: str = ""
    label: str = ""  # the words beside a box
    code: str = ""  # of the field that shows it, and goes when it is filled


def find_blanks(content: Content) -> list[Blank]:
    """None overlaps another: where two would, the surer form is taken."""
    found = list(_merge_fields(content)) if content.zones else []
    if "{" not in content.text and "[" not in content.text:
        return found
    taken = {position for blank in found for position in range(*blank.span)}
    for blank in (*_placeholders(content), *_typed(content)):
        if taken.isdisjoint(range(*blank.span)):
            taken.update(range(*blank.span))
            found.append(blank)
    return found


def is_ticked(box: str) -> bool:
    return bool(box[1:-1].strip())


def _merge_fields(content: Content) -> Iterator[Blank]:
    for zone, is_reached in merge_fields.zones_of(content):
        name = merge_fields.name_in(zone.code)
        if is_reached and not REGION_NAME.match(name):
            yield Blank(Form.MERGE_FIELD, (zone.start, zone.end), name, code=zone.code)


def _placeholders(content: Content) -> Iterator[Blank]:
    for found in PLACEHOLDER.finditer(content.text):
        if not any(piece.is_computed for piece in content.pieces_in(*found.span())):
            yield Blank(Form.DOUBTFUL if TAG.fullmatch(found[0]) else Form.TEXT, found.span(), found[1])


def _typed(content: Content) -> Iterator[Blank]:
    """The forms that ordinary text has too. What a field shows, such as a citation, is not the author's typing."""
    for blank in (*_in_braces(content.text), *_boxes(content.text), *_in_brackets(content)):
        pieces = content.pieces_in(*blank.span)
        if any(piece.is_computed or piece.appearance.struck or _is_a_prompt(piece) for piece in pieces):
            continue
        fields = [zone for piece in pieces for zone in piece.zones if zone.kind is ZoneKind.FIELD]
        if not fields:
            yield blank
        elif PROMPT_FIELD.match(fields[0].code) and (fields[0].start, fields[0].end) == blank.span:
            yield blank._replace(code=fields[0].code)


def _is_a_prompt(piece: Piece) -> bool:
    """Then the content control is the blank."""
    control = next(piece.node.iterancestors(W.sdt), None)
    return child(control, W.sdtPr, W.showingPlcHdr) is not None


def _in_braces(text: str) -> Iterator[Blank]:
    for found in IN_BRACES.finditer(text):
        if not TAG.fullmatch(found[0]) and not GUID.fullmatch(found[1]):
            is_notation = len(found[1]) == 1 and found[1].isascii()
            yield Blank(Form.DOUBTFUL if is_notation else Form.TEXT, found.span(), found[1])


def _boxes(text: str) -> Iterator[Blank]:
    """Each with its label, which follows it unless the line reads "Yes [ ] No [ ]"."""
    boxes = [found for found in BOX.finditer(text) if not _is_part_of_a_word(found)]
    edges = [0, *(edge for found in boxes for edge in found.span()), len(text)]
    between = [text[start:end].strip() for start, end in zip(edges[::2], edges[1::2], strict=True)]
    labels_lead = bool(between[0]) and not between[-1]
    for position, found in enumerate(boxes):
        before, after = between[position], between[position + 1]
        if len(boxes) == 1 and _is_a_gap_in_a_sentence(found):
            yield Blank(Form.TEXT, found.span())
        else:
            label = LINE_BREAKS.split(before)[-1] if labels_lead else LINE_BREAKS.split(after)[0]
            yield Blank(Form.BOX, found.span(), label=label)


def _is_a_gap_in_a_sentence(box: re.Match[str]) -> bool:
    """As in "within [   ] days"."""
    before = LINE_BREAKS.split(box.string[: box.start()])[-1].strip()
    after = box.string[box.end() :].lstrip(" ")[:1]
    goes_on = after.islower() or after in ("%", ".", ",", ";")
    return bool(before) and not before.endswith((":", ")", ".")) and goes_on


def _is_part_of_a_word(found: re.Match[str]) -> bool:
    beside = found.string[max(0, found.start() - 1) : found.start()] + found.string[found.end() : found.end() + 1]
    is_short = len(found[0].strip("[]")) <= LONGEST_PART_OF_A_WORD and found[0].strip("[]").isalpha()
    return is_short and any(letter.islower() or letter.isupper() for letter in beside)


def _in_brackets(content: Content) -> Iterator[Blank]:
    for found in IN_BRACKETS.finditer(content.text):
        words = " ".join(found[0].strip("[]").split())
        if not words or _is_part_of_a_word(found):
            continue
        if NAMELESS.fullmatch(words):
            yield Blank(Form.TEXT, found.span())
            continue
        runs = (parent_of(piece.node) for piece in content.pieces_in(*found.span()))
        is_highlighted = any(value(run, W.rPr, W.highlight) not in (None, "none", "white") for run in runs)
        meaning = brackets.meaning_of(words, is_highlighted)
        if meaning is not Bracket.PROSE:
            yield Blank(Form.TEXT if meaning is Bracket.BLANK else Form.OPTION, found.span(), words)
