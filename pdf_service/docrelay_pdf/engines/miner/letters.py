"""A letter on a page, as any reader gives it."""

from dataclasses import dataclass

from docrelay_pdf.geometry import Edges


@dataclass(slots=True, eq=False)
class Letter:
    """Its measures are in the PDF's own coordinates."""

    text: str
    edges: Edges
    x: float  # with y, where it stands on its baseline
    y: float
    angle: float  # of the baseline, in radians
    advance: float
    size: float
