"""A table's rows and columns, before any cells are merged."""

from dataclasses import dataclass, field

from docrelay_pdf.engines.model import Rule
from docrelay_pdf.geometry import Box
from docrelay_pdf.tables.fragments import Fragment


@dataclass
class Row:
    top: float
    bottom: float
    fragments: list[Fragment]
    opens_band: bool  # it is the first under a horizontal rule


@dataclass(slots=True)
class Span:
    """The places that one cell covers, from its `first` column to its `last`."""

    row: int
    first: int
    last: int
    fragments: list[Fragment]
    rows: int = 1


@dataclass
class Grid:
    box: Box
    edges: list[float]  # between columns
    ruled_edges: set[float]
    rows: list[Row]
    header_rows: int
    horizontal: list[Rule]
    vertical: list[Rule]
    header: list[Span] = field(default_factory=list)  # its cells, where no vertical rules show them
