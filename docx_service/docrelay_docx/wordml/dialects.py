"""Respells the values that Strict and ordinary files write differently, for content that moves between the two."""

import re

from docrelay_docx.package.parts import Package
from docrelay_docx.wordml.elements import Element, W, local_name
from docrelay_docx.wordml.measures import TWIPS_PER_POINT, measure

DRAWING = "{http://schemas.openxmlformats.org/drawingml/2006/main}"
STRICT_SIDES = {"left": "start", "right": "end"}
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
DRAWING_UNITS_PER_PERCENT = 1000
TABLE_UNITS_PER_PERCENT = 50
FRACTION = re.compile(r"-?\d+\.\d+")
PERCENT = re.compile(r"-?\d+(\.\d+)?%")


def spell_for(package: Package, root: Element) -> None:
    """Adapts new content to the file that it is for."""
    if package.is_strict:
        to_strict_values(root)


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
        holder = element.getparent()
        _rename_side(element, USUAL_SIDES, in_tag=holder is not None and holder.tag in SIDED)


def to_strict_values(root: Element) -> None:
    for element in root.iter(W.ind, W.jc, W.lvlJc, W.tab, W.left, W.right):
        holder = element.getparent()
        _rename_side(element, STRICT_SIDES, in_tag=holder is not None and holder.tag not in (W.pBdr, W.pgBorders))
    for element in root.iter(DRAWING + "*"):
        for name in PERCENTAGES.get(local_name(element), ()):
            if re.fullmatch(r"-?\d+", text := element.get(name, "")):
                element.set(name, f"{int(text) / DRAWING_UNITS_PER_PERCENT:g}%")
    for element in root.iter(*WITH_LENGTHS):
        for name, text in element.items():
            if FRACTION.fullmatch(text):
                element.set(name, str(round(float(text))))
    for element in root.iter(W.tblW, W.tcW):
        if element.get(W.type) == "pct" and (text := element.get(W.w, "")).isdecimal():
            element.set(W.w, f"{int(text) / TABLE_UNITS_PER_PERCENT:g}%")


def _rename_side(element: Element, names: dict[str, str], in_tag: bool) -> None:
    """Strict files say start and end for left and right: in values, in indents, and in some elements' names."""
    for old, new in names.items():
        if element.get(W.val) == old:
            element.set(W.val, new)
        if element.tag == W.ind and (size := element.attrib.pop(getattr(W, old), None)):
            element.set(getattr(W, new), size)
        if in_tag and element.tag == getattr(W, old):
            element.tag = getattr(W, new)


def _percent_scale(element: Element, attribute: str) -> int | None:
    if str(element.tag).startswith(DRAWING):
        return DRAWING_UNITS_PER_PERCENT
    if element.tag == W.w:
        return 1
    return TABLE_UNITS_PER_PERCENT if attribute == W.w else None
