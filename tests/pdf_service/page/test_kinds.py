"""What kind a page is, and when OCR reads it."""

import random

import pytest

from docrelay.v1 import pdf_pb2 as pb
from docrelay_pdf.engines import ocr
from docrelay_pdf.engines.page import PdfPage
from docrelay_pdf.geometry import Frame
from docrelay_pdf.page.kind import is_scanned
from tests.support import pdfs
from tests.support.pages import content_of, words_of
from tests.support.pdfs import shown

SCAN = "q 600 0 0 800 0 0 cm BI /W 1 /H 1 /BPC 8 /CS /G /F /AHx ID 80> EI Q "
NOTE = "/Annots[<</Subtype/FreeText/Rect[60 600 300 630]/Contents(Left blank)>>]"
UNMAPPED = (
    "<</Type/Font/Subtype/Type0/BaseFont/Lost/Encoding/{}/DescendantFonts[<</Type/Font/Subtype/CIDFontType2"
    "/BaseFont/Lost/CIDSystemInfo<</Registry(Adobe)/Ordering(Identity)/Supplement 0>>>>]>>"
)


def codes(said):
    return f"BT /F 5 Tf 60 700 Td <{said.encode('utf-16-be').hex()}> Tj ET"


@pytest.mark.parametrize(
    ("content", "options", "kind"),
    [
        ("", {}, pb.PAGE_KIND_BLANK),
        ("1 g 0 0 600 800 re f", {}, pb.PAGE_KIND_BLANK),
        ("20 760 m 580 760 l S", {}, pb.PAGE_KIND_BLANK),
        ("20 760 m 580 760 l 300 300 l S", {}, pb.PAGE_KIND_SCAN),
        (SCAN, {}, pb.PAGE_KIND_SCAN),
        (SCAN, {"entries": NOTE}, pb.PAGE_KIND_SCAN),
        ("", {"entries": NOTE}, pb.PAGE_KIND_TEXT),
        (shown('!"#$%& *+#"!;'), {}, pb.PAGE_KIND_GARBLED),
        (shown("+5% <10% $4*"), {}, pb.PAGE_KIND_TEXT),
        (codes("The goods are delivered to the buyer"), {"font": UNMAPPED.format("Identity-H")}, pb.PAGE_KIND_TEXT),
        (codes("Wkh jrrgv duh gholyhuhg wr wkh exbhu"), {"font": UNMAPPED.format("Identity-H")}, pb.PAGE_KIND_GARBLED),
    ],
)
def test_a_page_is_known_by_what_it_shows(raw, content, options, kind):
    assert content_of(raw(content, **options)).kind == kind


def test_a_file_is_a_scan_only_if_no_page_has_text():
    assert is_scanned([pb.PAGE_KIND_SCAN, pb.PAGE_KIND_BLANK])
    assert not is_scanned([pb.PAGE_KIND_SCAN, pb.PAGE_KIND_TEXT])


def test_a_heavy_picture_is_a_scan_without_being_drawn(raw, monkeypatch):
    monkeypatch.delattr(PdfPage, "is_blank")
    pixels = random.Random(1).randbytes(200 * 200).hex()
    assert content_of(raw(f"BI /W 200 /H 200 /BPC 8 /CS /G /F /AHx ID {pixels}> EI")).kind == pb.PAGE_KIND_SCAN


def test_only_vertical_text_without_shapes_lacks_a_font(raw):
    assert content_of(raw(codes("\uf001\uf002"), font=UNMAPPED.format("Identity-V"))).lacks_a_font
    assert not content_of(raw(shown("a"))).lacks_a_font


def recognised(text, x, top, confidence=90, width=40, turns=0):
    return ocr.OcrWord(text, x, top, x + width, top + 10, confidence, (1, 1, top), Frame(600, 800, turns))


@pytest.fixture
def tesseract_sees(monkeypatch):
    """Stands in for Tesseract with the words that it sees each way up, and lists the ways that were tried."""

    def arrange(by_turns):
        tried = []
        monkeypatch.setattr(ocr, "require_language", lambda language: None)
        monkeypatch.setattr(ocr, "_read", lambda page, turns, language: tried.append(turns) or by_turns.get(turns, []))
        return tried

    return arrange


@pytest.mark.parametrize(
    ("content", "mostly_picture", "is_recognised"),
    [
        (shown("Typed"), False, False),
        (SCAN + shown("Stamp"), True, True),
        (SCAN + "3 Tr " + shown("Layer"), False, False),
    ],
)
def test_ocr_runs_only_where_a_picture_may_hold_unread_words(
    raw, tesseract_sees, content, mostly_picture, is_recognised
):
    tesseract_sees({})
    found = content_of(raw(content), "eng")
    assert (found.mostly_picture, found.recognised is not None) == (mostly_picture, is_recognised)


def test_ocr_adds_neither_typed_words_nor_illegible_ones(raw, tesseract_sees):
    tesseract_sees({0: [recognised("Starnp", 60, 92), recognised("Scanned", 60, 300), recognised("xq", 60, 400, 20)]})
    assert [word.text for word in words_of(raw(SCAN + shown("Stamp")), "eng")] == ["Stamp", "Scanned"]


def test_a_scan_is_turned_until_its_words_are_sure_and_wide(raw, tesseract_sees):
    sideways, unsure = recognised("Sideways", 9, 9, width=5), recognised("Unsure", 9, 9, 30)
    tried = tesseract_sees({0: [sideways], 1: [unsure], 3: [recognised("Right", 9, 9, turns=3)]})
    assert ([word.text for word in words_of(raw(SCAN), "eng")], tried) == (["Right"], [0, 1, 3])


@pytest.mark.parametrize(("name", "expected"), [("Surname", "[Surname: Byron]"), ("f1_01", "[Byron]")])
def test_a_form_value_is_given_its_name_only_if_that_means_something(pdf, name, expected):
    def field(canvas):
        canvas.acroForm.textfield(name=name, value="Byron", x=150, y=595, height=16)

    assert words_of(pdf(pdfs.page(pdfs.text("Form"), field)))[-1].text == expected
