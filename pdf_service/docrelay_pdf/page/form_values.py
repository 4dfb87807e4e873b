"""Puts each form value where the page shows it, since its label is printed beside it and its name may mean nothing."""

import re

from docrelay_pdf.engines.model import FormValue, Style
from docrelay_pdf.geometry import Box, View, y_overlap
from docrelay_pdf.page.lines import NEAR_POINTS, ByHeight, phrases
from docrelay_pdf.page.model import Line, Sheet, Word, main_style
from docrelay_pdf.page.scripts import comparable

GENERATED_NAME = re.compile(r"|.*[\[\]_#].*|.*\d|undefined|.{60,}")
BALLOT_BOXES = {True: "☑", False: "☐"}
USUAL_SIZE = 10.0
INSET = 1  # in points
# In font sizes.
ADVANCE, BARE_ADVANCE, LEAST_SHARED_HEIGHT = 0.5, 0.55, 0.4
WIDEST_GAP_AFTER_A_TICK = 1.5
WIDEST_GAP_UNDER_A_LABEL, WIDEST_GAP_OVER_A_CAPTION = 1.0, 0.8
MOST_CAPTION_WORDS = 5


def add_bare_values(sheet: Sheet, view: View, values: list[FormValue]) -> None:
    """As if they were printed there."""
    for value in values:
        x0, top, x1, bottom = view.box(*value.edges)
        text = value.value if value.checked is None else BALLOT_BOXES[value.checked]
        size = min(USUAL_SIZE, bottom - top)
        if size > 0:
            top += min((bottom - top - size) / 2, size)
            box = Box(x0, top, min(x1, x0 + BARE_ADVANCE * size * len(text)), top + size)
            sheet.words.append(Word(text, *box, Style(size), len(sheet.words), form_value=True, after_space=True))


def add_bracketed_values(sheet: Sheet, view: View, values: list[FormValue]) -> None:
    """So that a reader can tell them from the printed text."""
    if not values:
        return
    size = main_style(sheet.words).size if sheet.words else USUAL_SIZE
    printed = ByHeight(phrases(sheet.words))
    captions: set[Line] = set()
    for value in sorted(values, key=lambda value: view.box(*value.edges).top):
        box = view.box(*value.edges)
        if sheet.mirrored:
            box = box._replace(x0=sheet.frame.width - box.x1, x1=sheet.frame.width - box.x0)
        if value.checked is None and (caption := _caption_under(value, box, printed, captions)):
            captions.add(caption)
            box = Box(
                caption.x1 + ADVANCE * caption.size, caption.top, max(box.x1, caption.x1 + caption.size), caption.bottom
            )
        _insert(sheet.words, value, box, size)
    sheet.number_words()


def _caption_under(value: FormValue, box: Box, printed: ByHeight, used: set[Line]) -> Line | None:
    """Some forms name each field under its line. Read in place, the value would seem to belong to the caption above."""
    across = [line for line in printed.across(box, box.top - NEAR_POINTS, box.bottom + NEAR_POINTS) if line not in used]
    under = [line for line in across if abs(line.top - box.bottom) < WIDEST_GAP_OVER_A_CAPTION * line.size]
    if len(under) != 1 or not _is_a_caption(under[0], box):
        return None
    has_a_label = any(-line.size < box.top - line.bottom < WIDEST_GAP_UNDER_A_LABEL * line.size for line in across)
    is_its_name = comparable(value.name.rpartition(".")[2]) == comparable("".join(word.text for word in under[0].words))
    return under[0] if is_its_name or not has_a_label else None


def _is_a_caption(line: Line, box: Box) -> bool:
    last = line.words[-1].text
    fits = box.x0 - line.size < line.x0 and line.x1 < box.x1 + line.size
    return fits and len(line.words) <= MOST_CAPTION_WORDS and (last[-1].isalpha() or last[-1] == ")")


def _insert(words: list[Word], value: FormValue, box: Box, size: float) -> None:
    """The value takes the look of the words beside it, and its turn after them."""
    top = min((box.top + box.bottom) / 2, box.top + size) - size / 2
    x0 = box.x0 + INSET
    word = Word("", x0, top, max(box.x1 - INSET, x0 + INSET), top + size, Style(size), 0, form_value=True)
    beside = [other for other in words if y_overlap(other, word) > LEAST_SHARED_HEIGHT * size and not other.askew]
    word.text = _bracketed(value, " ".join(other.text for other in beside if not other.form_value))
    word.x1 = min(word.x1, word.x0 + ADVANCE * size * len(word.text))
    before = max((other for other in beside if other.x0 < box.x0), key=lambda other: other.x1, default=None)
    after = min((other for other in beside if other.x0 >= box.x0), key=lambda other: other.x0, default=None)
    # A box to tick usually stands before its words.
    leads = after and value.checked is not None and after.x0 - box.x1 < WIDEST_GAP_AFTER_A_TICK * size
    if after and (leads or not before):
        neighbour = after
        words.insert(words.index(neighbour), word)
    elif before:
        neighbour = before
        words.insert(words.index(neighbour) + 1, word)
    else:
        words.append(word)
        return
    word.style, word.top, word.bottom = neighbour.style, neighbour.top, neighbour.bottom


def _bracketed(value: FormValue, printed_beside: str) -> str:
    is_named = _name_adds_something(value.name, printed_beside)
    if value.checked is None:
        return f"[{value.name}: {value.value}]" if is_named else f"[{value.value}]"
    box = "[x]" if value.checked else "[ ]"
    if printed_beside or not is_named:
        return box
    if value.value in ("checked", "unchecked"):
        return f"{box} {value.name}"
    # The buttons of one group share a name, and only the chosen one's value tells them apart.
    return f"{box} {value.name}: {value.value}"


def _name_adds_something(name: str, printed_beside: str) -> bool:
    return not GENERATED_NAME.fullmatch(name) and name.lower() not in printed_beside.lower()
