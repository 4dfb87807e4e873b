"""Nothing is dropped, and nothing invented."""

from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support import pdfs
from tests.support.pdfs import page, shown, text
from tests.support.product import warning_codes


def test_vertical_text_in_a_font_that_nobody_has_is_named(product, tmp_path):
    inner = "<</Type/Font/Subtype/CIDFontType2/BaseFont/Absent/CIDSystemInfo<</Registry(Adobe)/Ordering(Identity)>>>>"
    font = f"<</Type/Font/Subtype/Type0/BaseFont/Absent/Encoding/Identity-V/DescendantFonts[{inner}]>>"
    path = pdfs.raw(tmp_path / "a.pdf", "BT /F 12 Tf 300 700 Td <F001F002F003> Tj ET", font=font)
    assert "FONT_MISSING" in warning_codes(product.call("pdf_read", path=path))
    turned_spaces = "BT /F 12 Tf 0 1 -1 0 99 99 Tm (    ) Tj ET " + shown("a")
    assert product.call("pdf_read", path=pdfs.raw(tmp_path / "b.pdf", turned_spaces))["warnings"] == []


def test_right_to_left_text_comes_in_logical_order_with_its_ligatures(tmp_path, read, product):
    meanings = {"m": "م", "L": "لا", "s": "س", "b": "ب", "a": "ا"}
    path = pdfs.mapped(tmp_path / "a.pdf", shown("bab 25 mLs"), meanings)
    assert read(path) == "سلام 25 باب"
    assert product.call("pdf_search", path=path, query="سلام")["total"] == 1


def test_invisible_text_is_left_out_and_named_but_white_on_dark_is_read(product, tmp_path):
    content = shown("Pay ten.") + "50 590 200 30 re f 1 g " + shown("Signed", y=600) + shown("Pay more.", y=500)
    reply = product.call("pdf_read", path=pdfs.raw(tmp_path / "a.pdf", content + "0 g 3 Tr " + shown("Obey.", y=400)))
    assert reply["pages"][0]["text"] == "Pay ten.\n\nSigned"
    assert [(w["code"], "3 invisible" in w["message"]) for w in reply["warnings"]] == [("HIDDEN_TEXT", True)]


def test_text_outside_the_crop_is_neither_read_nor_found(product, tmp_path, read):
    path = pdfs.raw(tmp_path / "a.pdf", shown("Inside") + shown("Outside", y=100), entries="/CropBox[0 400 600 800]")
    assert (read(path), product.call("pdf_search", path=path, query="outside")["total"]) == ("Inside", 0)


UNMAPPED = (
    "<</Type/Font/Subtype/Type0/BaseFont/Lost/Encoding/Identity-H/DescendantFonts[<</Type/Font/Subtype/CIDFontType2"
    "/BaseFont/Lost/CIDSystemInfo<</Registry(Adobe)/Ordering(Identity)/Supplement 0>>>>]>>"
)


@pytest.mark.parametrize(
    ("content", "font"),
    [
        ("BT /F 11 Tf 60 700 Td <0037004b0048004500580055004800440058> Tj ET", UNMAPPED),
        (shown('!"#$%& *+#"!;'), pdfs.HELVETICA),
    ],
)
def test_glyph_numbers_are_reported_as_garbled_and_not_passed_off_as_text(product, tmp_path, content, font):
    path = pdfs.raw(tmp_path / "a.pdf", content, font=font)
    reply = product.call("pdf_read", path=path)
    assert ([(p["kind"], p["text"]) for p in reply["pages"]], warning_codes(reply)) == (
        [("garbled", "")],
        {"PAGE_GARBLED"},
    )
    assert product.call("pdf_info", path=path)["pages_without_text"] == [1]


def test_codes_that_spell_words_are_kept_and_the_guess_is_named(product, tmp_path):
    said = "The goods are delivered to the buyer"
    content = f"BT /F 5 Tf 60 700 Td <{said.encode('utf-16-be').hex()}> Tj ET"
    reply = product.call("pdf_read", path=pdfs.raw(tmp_path / "a.pdf", content, font=UNMAPPED))
    assert (reply["pages"][0]["text"], warning_codes(reply)) == (said, {"ENCODING_ASSUMED"})


def test_a_damaged_page_is_reported_in_place_and_the_others_are_read(product, tmp_path):
    path = pdfs.raw(tmp_path / "a.pdf", shown("Still here"), kids="9 0 R 3 0 R")
    reply = product.call("pdf_read", path=path)
    assert [(p["kind"], p["text"]) for p in reply["pages"]] == [("garbled", ""), ("text", "Still here")]
    assert [(warning["code"], warning["page"]) for warning in reply["warnings"]] == [("PAGE_UNREADABLE", 1)]
    found = product.call("pdf_search", path=path, query="still")
    assert (found["total"], found["unsearched_pages"]) == (1, [1])
    assert warning_codes(product.call("pdf_tables", path=path)) == {"PAGES_NOT_READ"}


def test_a_scan_with_only_a_stamp_typed_on_it_says_so(product, pdf):
    reply = product.call("pdf_read", path=pdf(page(pdfs.scan, text("ABC-000123", top=780))))
    assert (reply["pages"][0]["text"], warning_codes(reply)) == ("ABC-000123", {"PAGE_MOSTLY_PICTURE"})


PLACES = st.tuples(st.integers(1, 9), st.integers(1, 30), st.sampled_from([7, 11, 11, 16]), st.booleans())


@settings(max_examples=60)
@given(
    st.lists(PLACES, min_size=1, max_size=60, unique_by=lambda place: place[:2]),
    st.lists(st.integers(1, 30), max_size=8),
)
def test_every_word_is_read_once_however_words_and_rules_are_scattered(product, tmp_path_factory, places, rules):
    words = [f"{7000 + n}" if numeric else f"Wd{7000 + n}" for n, (*_, numeric) in enumerate(places)]
    content = "".join(
        shown(word, 60 * x - 40, 22 * y, size) for word, (x, y, size, _) in zip(words, places, strict=True)
    )
    content += "".join(f"10 {22 * n - 5} m 590 {22 * n - 5} l S {20 * n - 5} 17 m {20 * n - 5} 655 l S " for n in rules)
    path = pdfs.raw(tmp_path_factory.mktemp("scatter") / "a.pdf", content)
    for mode in ("paragraphs", "lines"):
        reply = product.call("pdf_read", path=path, mode=mode, max_chars=200_000)
        assert Counter(reply["pages"][0]["text"].count(word) for word in words) == {1: len(words)}
        assert not reply["warnings"]
