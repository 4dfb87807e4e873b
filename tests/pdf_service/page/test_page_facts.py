"""Printed page numbers, portfolios, and the regions that may be drawn."""

import pytest

from docrelay.errors import DocrelayError
from docrelay.v1.document_pb2 import Region
from docrelay_pdf.engines.document import is_portfolio
from docrelay_pdf.reading.page_labels import label_ranges
from docrelay_pdf.reading.rendering import render_page
from tests.support.pages import source_of
from tests.support.pdfs import page, text


def test_page_labels_run_on_until_their_count_breaks(pdf):
    def numbering(canvas):
        canvas.addPageLabel(0, "ROMAN_LOWER", 3)
        canvas.addPageLabel(2, "ARABIC", 9)

    ranges = label_ranges(source_of(pdf(page(numbering), page(), page())))
    assert [(each.label, each.last_label) for each in ranges] == [("iii", "iv"), ("9", "9")]


def test_a_region_beyond_the_page_is_refused(pdf):
    with pytest.raises(DocrelayError, match="fractions"):
        render_page(source_of(pdf(text("Word"))), 1, 1, Region(x=0.5, y=0, w=0.7, h=1))


def test_only_its_catalogue_makes_a_file_a_portfolio(raw):
    assert is_portfolio(source_of(raw("", catalogue="/Collection<</View/D>>")))
    assert not is_portfolio(source_of(raw("")))
