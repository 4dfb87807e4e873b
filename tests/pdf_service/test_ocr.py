import pytest

from tests.support import pdfs, programs
from tests.support.pdfs import GRID, PROSE, page, table, text
from tests.support.product import warning_codes


@pytest.fixture(autouse=True)
def tesseract():
    programs.require("tesseract")


@pytest.mark.parametrize("turns", [0, 1])
def test_a_scan_is_read_on_request_whichever_way_up_it_is(product, pdf, turns):
    path = pdf(pdfs.scan_of(pdf(text(PROSE), name="original.pdf"), turns))
    assert "ocr" in product.refusal("SCANNED_PDF", "pdf_read", path=path).message
    reply = product.call("pdf_read", path=path, ocr=True)
    assert reply["pages"] == [{"page": 1, "kind": "scan", "text": PROSE, "recognised": True}]
    assert warning_codes(reply) == {"RECOGNISED"}


def test_a_scanned_table_is_read_as_a_table_and_typed_text_only_once(pdf, read):
    rows = [["Item", "Colour"], ["Table", "Green"], ["Chair", "Yellow"]]
    picture = pdfs.scan_of(pdf(table(rows, GRID, rowHeights=30), name="original.pdf"))
    markdown = read(pdf(page(picture, text("Exhibit number seven", top=770))), ocr="eng")
    assert markdown == "| Item | Colour |\n|---|---|\n| Table | Green |\n| Chair | Yellow |\n\nExhibit number seven"


def test_a_page_of_text_is_not_recognised(product, pdf):
    assert product.call("pdf_read", path=pdf(text(PROSE)), ocr=True)["pages"] == [
        {"page": 1, "kind": "text", "text": PROSE}
    ]


def test_a_language_that_is_missing_says_how_to_install_it(product, pdf):
    assert "tesseract-ocr-zzz" in product.refusal("UNAVAILABLE", "pdf_read", path=pdf(pdfs.scan), ocr="zzz").message
    product.refusal("INVALID_ARGUMENT", "pdf_read", path=pdf(pdfs.scan), ocr="../eng")


@pytest.mark.parametrize("turns", [0, 1])
def test_a_scan_is_searched_on_request_and_its_hits_are_placed(product, pdf, turns):
    original = pdf(text(PROSE), name="original.pdf")
    path = pdf(pdfs.scan_of(original, turns))
    assert "ocr" in product.refusal("SCANNED_PDF", "pdf_search", path=path, query="ten days").message
    reply = product.call("pdf_search", path=path, query="ten days", ocr=True)
    assert (reply["total"], reply["unsearched_pages"], warning_codes(reply)) == (1, [], {"RECOGNISED"})
    found, typed = reply["hits"][0], product.call("pdf_search", path=original, query="ten days")["hits"][0]
    assert found["snippet"] == typed["snippet"]
    assert found["region"]["y" if turns else "x"] == pytest.approx(typed["region"]["x"], abs=0.01)
