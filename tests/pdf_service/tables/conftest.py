from itertools import count

import pytest

from docrelay_pdf.reading.table_pieces import page_pieces
from docrelay_runtime.cache import Source
from tests.pdf_service.tables.sketches import sketch
from tests.support.pdfs import page


@pytest.fixture
def pieces():
    """The tables of one page of a file."""
    return lambda path, number=1: page_pieces(Source(str(path), "", "", path.read_bytes()), number)[1]


@pytest.fixture
def draw(pdf):
    """Writes a page of drawings. A string is a sketch."""
    numbers = count()

    def written(*drawings):
        parts = [sketch(part) if isinstance(part, str) else part for part in drawings]
        return pdf(page(*parts), name=f"{next(numbers)}.pdf")

    return written


@pytest.fixture
def tables(draw, pieces):
    """Each table on a page of these drawings, as rows with bars between their cells."""
    return lambda *drawings: [["|".join(row.values) for row in piece.table.rows] for piece in pieces(draw(*drawings))]


@pytest.fixture
def spans(draw, pieces):
    """The merged cells of the page's one table: the text of each, with its number of rows and of columns."""

    def found(*drawings):
        (table,) = (piece.table for piece in pieces(draw(*drawings)))
        return [(table.rows[span.row - 1].values[span.column - 1], span.rows, span.columns) for span in table.spans]

    return found
