"""Text that nobody can see is left out of every tool alike, and text that can be seen is not."""

import pytest

from docrelay_pdf.engines.page import PdfPage
from docrelay_pdf.page.index import index_visible, pages_that_may_hide_text
from docrelay_pdf.reading.pages import read_page_plainly
from tests.support import pdfs
from tests.support.pages import content_of, source_of, text_of
from tests.support.pdfs import shown
from tests.support.product import warning_codes

FEE = shown("The fee is 45.00 a month.", y=750)
WAIVER = shown("Total: 900.00", y=600)
DARK_BAND = "0 0 0.4 rg 50 590 200 30 re f "
MOTTLED = "q 200 0 0 30 50 590 cm BI /W 8 /H 1 /BPC 8 /CS /G /F /AHx ID 00ff00ff00ff00ff> EI Q "
WHITE_PICTURE = MOTTLED.replace("00ff", "ffff")
HIDDEN = {
    "white": "1 g " + WAIVER,
    "nearly white": "0.98 g " + WAIVER,
    "minute": shown("Total: 900.00", y=600, size=1),
    "scaled down": "0.1 0 0 0.1 0 0 cm " + WAIVER,
    "unpainted": "3 Tr " + WAIVER,
    "unpainted on shading": DARK_BAND + "3 Tr " + WAIVER,
    "unpainted on a blank picture": WHITE_PICTURE + "3 Tr " + WAIVER,
    "unpainted over other words": "3 Tr " + shown("Total: 900.00", y=750),
    "white on a white card on a dark band": DARK_BAND + "1 g 55 595 150 20 re f " + WAIVER,
    "white on the palest grey": "0.98 g 50 590 200 30 re f 1 g " + WAIVER,
    "white inside a dark frame": "50 580 200 50 re 55 585 190 40 re f* 1 g " + WAIVER,
    "white between two dark cells": "20 590 30 30 re 260 590 90 30 re f 1 g " + WAIVER,
    "white beside a dark triangle": "50 500 m 400 500 l 400 640 l f 1 g " + WAIVER,
    "white across rules": "20 604 m 300 604 l S 100 500 m 100 700 l S 1 g " + WAIVER,
}
SEEN = {
    "white on a dark band": DARK_BAND + "1 g " + WAIVER,
    "white on a dark curve": "40 570 m 40 690 300 690 300 570 c f 1 g " + WAIVER,
    "white on dark strips": "".join(f"50 {590 + 2 * n} 200 2 re f " for n in range(15)) + "1 g " + WAIVER,
    "outlined": "1 g 2 Tr " + WAIVER,
    "outlined under a watermark": "0.9 g " + shown("I     I", 45, 590, 90) + "1 g 2 Tr " + WAIVER,
    "grey": "0.8 g " + WAIVER,
    "small print": shown("Total: 900.00", y=600, size=3),
    "a picture's own text": MOTTLED.replace("200 0 0 30", "80 0 0 30") + "3 Tr " + WAIVER,
}


@pytest.mark.parametrize("rotation", [0, 90])
@pytest.mark.parametrize("way", HIDDEN)
def test_unseen_words_are_left_out_and_counted(tmp_path, way, rotation):
    path = pdfs.raw(tmp_path / "a.pdf", FEE + HIDDEN[way], entries=f"/Rotate {rotation}")
    assert text_of(path) == "The fee is 45.00 a month."
    assert content_of(path).hidden_words == 2
    assert index_visible(source_of(path), 1).text == "The fee is 45.00 a month."


@pytest.mark.parametrize("way", SEEN)
def test_words_that_show_are_read(tmp_path, way):
    path = pdfs.raw(tmp_path / "a.pdf", FEE + SEEN[way])
    assert "Total: 900.00" in text_of(path)
    assert content_of(path).hidden_words == 0


@pytest.mark.parametrize("matrix", ["1 0 0 1", "0 1 -1 0"])
def test_a_white_digit_does_not_join_the_amount_that_it_touches(tmp_path, matrix):
    path = pdfs.raw(tmp_path / "a.pdf", f"{matrix} 300 400 cm BT /F 11 Tf (Pay 450) Tj 1 g (0) Tj ET")
    assert text_of(path) == "Pay 450"


@pytest.mark.parametrize(
    "content",
    [SEEN["white on a dark band"], "50 590 200 30 re 260 590 90 30 re f 1 g " + WAIVER, MOTTLED + "3 Tr " + WAIVER],
    ids=["band", "cells", "scan"],
)
def test_a_page_whose_backdrops_leave_no_doubt_is_not_drawn(tmp_path, monkeypatch, content):
    monkeypatch.delattr(PdfPage, "grey_detail")
    assert text_of(pdfs.raw(tmp_path / "a.pdf", content)) == "Total: 900.00"


def test_an_ordinary_page_needs_no_close_look(tmp_path):
    assert pages_that_may_hide_text(source_of(pdfs.raw(tmp_path / "a.pdf", FEE)), [1]) == set()


def test_plain_lines_leave_hidden_words_out_too(tmp_path):
    page, warnings = read_page_plainly(source_of(pdfs.raw(tmp_path / "a.pdf", FEE + HIDDEN["white"])), 1)
    assert page.text.strip() == "The fee is 45.00 a month."
    assert [warning.code for warning in warnings] == ["LAYOUT_UNKNOWN", "HIDDEN_TEXT"]


def test_search_neither_counts_nor_quotes_hidden_words_and_places_the_others(product, tmp_path):
    path = pdfs.raw(tmp_path / "a.pdf", "1 g " + shown("No fee is due.", y=780) + "0 g " + FEE)
    plain = product.call("pdf_search", path=pdfs.raw(tmp_path / "b.pdf", FEE), query="fee")
    reply = product.call("pdf_search", path=path, query="fee")
    assert (reply["total"], reply["hits"], warning_codes(reply)) == (1, plain["hits"], {"HIDDEN_TEXT"})
    reply = product.call("pdf_search", path=path, query="due")
    assert (reply["total"], warning_codes(reply)) == (0, {"HIDDEN_TEXT"})


def test_tables_and_fields_name_the_hidden_text_that_they_leave_out(product, tmp_path):
    path = pdfs.raw(tmp_path / "a.pdf", FEE + HIDDEN["unpainted on shading"])
    assert warning_codes(product.call("pdf_tables", path=path)) == {"HIDDEN_TEXT"}
    reply = product.call("extract_fields", pdf_path=path, schema="invoice")
    assert (reply["data"].get("total_amount"), warning_codes(reply)) == (None, {"HIDDEN_TEXT"})
