"""Lengths in WordprocessingML, which may be bare numbers or carry a unit."""

import re

from docrelay_docx.wordml.elements import Element, W

TWIPS_PER_POINT = 20
TWIPS_PER_CM = 1440 / 2.54
EMU_PER_TWIP = 635  # drawings are measured in EMU
POINTS_PER_UNIT = {"pt": 1, "pc": 12, "pi": 12, "in": 72, "cm": 72 / 2.54, "mm": 72 / 25.4}
MEASURE = re.compile(rf"(-?\d{{1,10}}(?:\.\d+)?)({'|'.join(POINTS_PER_UNIT)})?")


def measure(text: str | None, per_point: int = TWIPS_PER_POINT) -> int | None:
    """In twips, or in the unit of which a point has `per_point`. None if the text is no length."""
    if not (found := MEASURE.fullmatch(text or "")):
        return None
    return round(float(found[1]) * (POINTS_PER_UNIT[found[2]] * per_point if found[2] else 1))


def twips(element: Element | None, *names: str) -> int | None:
    """The first of these attributes that the element has."""
    lengths = () if element is None else (measure(element.get(getattr(W, name))) for name in names)
    return next((length for length in lengths if length is not None), None)
