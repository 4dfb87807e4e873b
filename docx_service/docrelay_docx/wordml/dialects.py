"""Respells the values that Strict and ordinary files write differently, for content that moves between the two."""

import re

from docrelay_docx.wordml.elements import Element, W, local_name, parent_of
from docrelay_docx.wordml.measures import TWIPS_PER_POINT, measure
from docrelay_docx.wordml.strict_values import STRICT_SIDES, name_sides_strictly

DRAWING = "{http://schemas.openxmlformats.org/drawingml/2006/main}"
USUAL_SIDES = {strict: usual for usual, strict in STRICT_SIDES.items()}
SIDED = W.all("tblBorders tcBorders tblCellMar tcMar")
HALF_POINTS = W.all("sz szCs kern position")
WITH_LENGTHS = HALF_POINTS | W.all(
    """ind spacing tab pgSz pgMar cols col gridCol tblW tcW tblInd tblCellSpacing trHeight wBefore wAfter framePr
    tblpPr top bottom left right start end lnNumType"""
)
# DrawingML's attributes that are thousandths of a percent in ordinary files, and "50%" in Strict ones.
PERCENTAGES = {
    **dict.fromkeys("alpha tint shade lumMod lumOff satMod satOff hueMod spcPct".split(), ("val",)),  # noqa: SIM905
    **dict.fromkeys(("fillToRect", "fillRect", "srcRect", "tileRect"), ("l", "t", "r", "b")),
    "gs": ("pos",),
    "miter": ("lim",),
}
FRACTION = re.compile(r"-?\d+\.\d+")
PERCENT = re.compile(r"-?\d+(\.\d+)?%")


def to_usual_values(root: Element) -> None:
    for element in root.iter("*"):
        for name, text in element.items():
            if PERCENT.fullmatch(text) and (scale := _percent_scale(element, name)):
                element.set(name, str(round(float(text[:-1]) * scale)))
            elif element.tag in WITH_LENGTHS:
                per_point = 2 if element.tag in HALF_POINTS else TWIPS_PER_POINT
                if text[-1:].isalpha() and (length := measure(text, per_point)) is not None:
                    element.set(name, str(length))
    for element in root.iter(W.ind, W.jc, W.lvlJc, W.tab, W.start, W.end):
        for strict, usual in USUAL_SIDES.items():
            if element.get(W.val) == strict:
                element.set(W.val, usual)
            if element.tag == W.ind and (size := element.attrib.pop(getattr(W, strict), None)):
                element.set(getattr(W, usual), size)
            if element.tag == getattr(W, strict) and parent_of(element).tag in SIDED:
                element.tag = getattr(W, usual)


def to_strict_values(root: Element) -> None:
    name_sides_strictly(root)
    for element in root.iter(DRAWING + "*"):
        for name in PERCENTAGES.get(local_name(element), ()):
            if re.fullmatch(r"-?\d+", text := element.get(name, "")):
                element.set(name, f"{int(text) / 1000:g}%")
    for element in root.iter(*WITH_LENGTHS):
        for name, text in element.items():
            if FRACTION.fullmatch(text):
                element.set(name, str(round(float(text))))
    for element in root.iter(W.tblW, W.tcW):
        if element.get(W.type) == "pct" and (text := element.get(W.w, "")).isdecimal():
            element.set(W.w, f"{int(text) / 50:g}%")


def _percent_scale(element: Element, attribute: str) -> int | None:
    if str(element.tag).startswith(DRAWING):
        return 1000
    if element.tag == W.w:
        return 1
    return 50 if attribute == W.w else None
