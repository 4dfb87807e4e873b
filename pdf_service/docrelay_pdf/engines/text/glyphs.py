"""Reads PDFium's characters as runs: stretches of letters that sit together in one style."""

import ctypes
import re
from bisect import bisect
from collections.abc import Iterator
from itertools import pairwise
from typing import Any

import pypdfium2.raw as pdfium

from docrelay_pdf.engines import direct_calls
from docrelay_pdf.engines.direct_calls import FOUR_FLOATS
from docrelay_pdf.engines.model import Characters, Run, TextState
from docrelay_pdf.engines.strings import CJK, FILLER, LINE_END_HYPHEN, RIGHT_TO_LEFT, has_right_to_left
from docrelay_pdf.engines.text.characters import char_box
from docrelay_pdf.engines.text.states import TextStates
from docrelay_pdf.geometry import Edges, around

TOKEN = re.compile(rf"[^\s{LINE_END_HYPHEN}{FILLER}][^\s{LINE_END_HYPHEN}]*{LINE_END_HYPHEN}?|{LINE_END_HYPHEN}")
SPACES = frozenset(" \xa0")
LEADER = "...."
# Letters that may be printed twice, or a leader that touches a word.
DOUBLED = re.compile(r"([^\W\d])\1+(\w)\2")
TOUCHED_LEADER = re.compile(r"\.(?<=[^.\s]\.)\.{3}|\.{4}[^.\s]")

# The rest are in font sizes. A word whose two ends are within these is taken whole.
SAME_PLACE, SAME_TOP = 0.12, 0.25
NARROWEST_LETTER, WIDEST_LETTER, WIDTH_SLACK = 0.2, 0.65, 0.4
# One letter goes on from another within these.
SAME_SIZE = 0.1
WIDEST_INNER_GAP, MOST_OVERLAP, MOST_STEP_ASIDE = 0.45, 0.2, 0.5
LEAST_STEP_DOWN, MOST_STEP_DOWN = 0.4, 1.3
SIZE_PER_GLYPH_HEIGHT = 0.7


class GlyphReader:
    def __init__(self, text_page: Any, characters: Characters, states: TextStates) -> None:
        self._text_page, self._text, self._places = text_page, characters.text, characters.places
        self._states = states
        self._x, self._y = ctypes.c_double(), ctypes.c_double()

    def runs(self) -> Iterator[Run]:
        """Most words are measured by their two ends. Each call and look-up counts here, so the loop is spelt out."""
        text_page, text, x, y = self._text_page, self._text, self._x, self._y
        measure, locate, object_at = direct_calls.char_box, direct_calls.char_origin, direct_calls.char_object
        known_state, unpack = self._states.by_object.get, FOUR_FLOATS.unpack_from
        rect, is_generated = pdfium.FS_RECTF(), pdfium.FPDFText_IsGenerated
        into_rect, into_x, into_y = ctypes.byref(rect), ctypes.byref(x), ctypes.byref(y)
        places = self._places
        spans = [token.span() for token in TOKEN.finditer(text)]
        suspects, placed_line = _suspect_starts(text, spans), None
        objects = [object_at(text_page, places[start]) for start, _ in spans]
        for (start, end), (its_object, next_object) in zip(spans, pairwise([*objects, 0]), strict=True):
            word, count, first = text[start:end], end - start, places[start]
            state = known_state(its_object) or self._states.at(first)
            measure(text_page, first, into_rect)
            left, top, right, bottom = unpack(rect)
            if count > 1:
                measure(text_page, places[end - 1], into_rect)
                last_left, last_top, right, last_bottom = unpack(rect)
                size = state.style.size
                is_level = abs(bottom - last_bottom) < SAME_PLACE * size and abs(top - last_top) < SAME_TOP * size
                fits = NARROWEST_LETTER * size * count < right - left < size * (WIDEST_LETTER * count + WIDTH_SLACK)
                has_one_ink = its_object == next_object or self._state_at(end - 1).ink is state.ink
                is_even = is_level and fits and has_one_ink and FILLER not in word
                if state.direction or last_left < left or start in suspects or not is_even:
                    yield from self._turned_or_uneven(start, end, state)
                    continue
            # The words of an upright object share their baseline, so it is asked for once.
            if state.direction or placed_line != (its_object, bottom):
                locate(text_page, first, into_x, into_y)
                placed_line, origin = (its_object, bottom), (x.value, y.value)
            # PDFium puts spaces of its own between letters that are merely set wide.
            spaced = text[end : end + 1] in SPACES and (count > 1 or not is_generated(text_page, places[end]))
            edges = (left, bottom, right, top)
            yield tuple.__new__(Run, (word, start, end, edges, origin, state, spaced, False, False))

    def _turned_or_uneven(self, start: int, end: int, state: TextState) -> Iterator[Run]:
        text = self._text[start:end]
        is_suspect = DOUBLED.search(text) or TOUCHED_LEADER.search(text)
        if state.direction and not is_suspect and not RIGHT_TO_LEFT.search(text) and FILLER not in text:
            first, last = self._box_at(start), self._box_at(end - 1)
            if _is_one_turned_word(first, last, len(text), state) and self._state_at(end - 1).ink is state.ink:
                yield self._run(text, start, end, around(first, last), state)
                return
        yield from self._letter_by_letter(start, end)

    def _letter_by_letter(self, start: int, end: int) -> Iterator[Run]:
        text, state = self._text[start], self._state_at(start)
        edges = previous = self._box_at(start)
        downwards = False
        for position in range(start + 1, end):
            letter, box, its_state = self._text[position], self._box_at(position), self._state_at(position)
            if letter == FILLER:
                continue
            if letter == text[-1] and _is_overprint(previous, box, state):
                state = state._replace(style=state.style._replace(bold=True))
                continue
            may_go_down = downwards or (len(text) == 1 and bool(CJK.match(letter)))
            below = may_go_down and _is_below(previous, box, state)
            beside = not downwards and not self._is_edge_of_leader(text, position) and _adjoins(edges, box, state)
            if _are_alike(state, its_state) and (below or beside):
                text, edges, downwards = text + letter, around(edges, box), below
            else:
                yield self._run(text, start, position, edges, state, downwards)
                text, start, edges, state, downwards = letter, position, box, its_state, False
            previous = box
        yield self._run(text, start, end, edges, state, downwards)

    def _box_at(self, position: int) -> Edges:
        return char_box(self._text_page, self._places[position])

    def _state_at(self, position: int) -> TextState:
        return self._states.at(self._places[position])

    def _is_edge_of_leader(self, before: str, position: int) -> bool:
        starts = before[-1] != "." and self._text.startswith(LEADER, position)
        return starts or (self._text[position] != "." and before.endswith(LEADER))

    def _run(self, text: str, start: int, end: int, edges: Edges, state: TextState, downwards: bool = False) -> Run:
        pdfium.FPDFText_GetCharOrigin(self._text_page, self._places[start], self._x, self._y)
        spaced = self._text[end : end + 1] in SPACES
        return Run(text, start, end, edges, (self._x.value, self._y.value), state, spaced, downwards)


def _suspect_starts(text: str, spans: list[tuple[int, int]]) -> set[int]:
    """Of the words that need a look at each letter."""
    found = list(DOUBLED.finditer(text))
    if LEADER in text:
        found += TOUCHED_LEADER.finditer(text)
    if has_right_to_left(text):
        found += RIGHT_TO_LEFT.finditer(text)
    starts = [start for start, _ in spans] if found else []
    return {starts[bisect(starts, match.start()) - 1] for match in found}


def _is_one_turned_word(first: Edges, last: Edges, count: int, state: TextState) -> bool:
    edges, along, size = around(first, last), state.direction % 2, state.style.size
    is_level = all(abs(first[side] - last[side]) < SAME_PLACE * size for side in (1 - along, 3 - along))
    goes_forwards = (last[along] >= first[along]) == (state.direction < 2) or count == 1
    fits = edges[along + 2] - edges[along] < size * (WIDEST_LETTER * count + WIDTH_SLACK)
    return is_level and goes_forwards and fits


def _is_overprint(previous: Edges, box: Edges, state: TextState) -> bool:
    """Printed again a hair aside, to look bold. The letters of a ligature share their box exactly."""
    shift = abs(box[0] - previous[0]) + abs(box[1] - previous[1])
    return 0 < shift < SAME_PLACE * state.style.size


def _are_alike(one: TextState, other: TextState) -> bool:
    return one.ink is other.ink and abs(other.style.size - one.style.size) <= SAME_SIZE * one.style.size


def _is_below(previous: Edges, box: Edges, state: TextState) -> bool:
    size = state.style.size
    in_line = abs(box[2] - previous[2]) < MOST_STEP_ASIDE * size
    return not state.direction and in_line and LEAST_STEP_DOWN * size < previous[3] - box[3] < MOST_STEP_DOWN * size


def _adjoins(edges: Edges, box: Edges, state: TextState) -> bool:
    along = state.direction % 2
    gap, aside = (max(edges[axis], box[axis]) - min(edges[axis + 2], box[axis + 2]) for axis in (along, 1 - along))
    # A bitmap font may state no real size, so the glyph's own counts too.
    size = max(state.style.size, SIZE_PER_GLYPH_HEIGHT * (edges[3 - along] - edges[1 - along]))
    nearly_level = aside < MOST_STEP_ASIDE * size and gap > -MOST_OVERLAP * size
    return gap < WIDEST_INNER_GAP * size and (aside < 0 or state.slanted or nearly_level)
