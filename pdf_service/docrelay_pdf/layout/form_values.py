"""Puts each form value where the page shows it, since its label is printed beside it and its name may mean nothing."""

import re

from docrelay_pdf.annotations import FormValue
from docrelay_pdf.characters import View
from docrelay_pdf.geometry import y_overlap
from docrelay_pdf.layout.model import Sheet, Style, Word, main_style

GENERATED_NAME = re.compile(r"|.*[\[\]_#].*|.*\d|undefined|.{60,}")
USUAL_SIZE = 10.0


def add_form_values(sheet: Sheet, view: View, values: list[FormValue]) -> None:
    if not values:
        return
    words, size = sheet.words, main_style(sheet.words).size if sheet.words else USUAL_SIZE
    for value in values:
        x0, top, x1, bottom = view.box(*value.edges)
        if sheet.mirrored:
            x0, x1 = sheet.frame.width - x1, sheet.frame.width - x0
        middle = min((top + bottom) / 2, top + size)
        word = Word(
            "", x0 + 1, middle - size / 2, max(x1 - 1, x0 + 2), middle + size / 2, Style(size), 0, form_value=True
        )
        beside = [other for other in words if y_overlap(other, word) > 0.4 * size and not other.askew]
        left = max((other for other in beside if other.x0 < x0), key=lambda other: other.x1, default=None)
        right = min((other for other in beside if other.x0 >= x0), key=lambda other: other.x0, default=None)
        word.text = _spelled(value, " ".join(other.text for other in beside if not other.form_value))
        word.x1 = min(word.x1, word.x0 + size * len(word.text) / 2)
        if neighbour := left or right:
            word.style, word.top, word.bottom = neighbour.style, neighbour.top, neighbour.bottom
        words.insert(words.index(left) + 1 if left else words.index(right) if right else len(words), word)
    for order, word in enumerate(words):
        word.order = order


def _spelled(value: FormValue, printed_beside: str) -> str:
    adds_nothing = GENERATED_NAME.fullmatch(value.name) or value.name.lower() in printed_beside.lower()
    if value.checked is not None:
        box = "[x]" if value.checked else "[ ]"
        if adds_nothing or printed_beside:
            return box
        # The buttons of one group share a name, and only the chosen one's value tells them apart.
        return f"{box} {value.name}" + (f": {value.value}" if value.value not in ("checked", "unchecked") else "")
    return f"[{value.value}]" if adds_nothing else f"[{value.name}: {value.value}]"
