"""Redacting a page's text."""

import ctypes
from itertools import pairwise

import pikepdf
import pypdfium2
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from reportlab.lib.pdfencrypt import StandardEncryption

from docrelay.errors import DocrelayError
from docrelay.v1.pdf_edit_pb2 import EditPdfRequest
from docrelay_pdf.writing import files, runner
from docrelay_pdf.writing.redaction import hits, pages
from docrelay_pdf.writing.redaction.content import eraser, text
from docrelay_pdf.writing.redaction.content.interpreter import Interpreter
from docrelay_pdf.writing.redaction.phrases import Phrase
from docrelay_runtime.search.finding import Query
from tests.support import pdfs
from tests.support.pdfs import lines, shown
from tests.support.product import warning_codes
from tests.support.written import changed_region, lies_within, picture, poppler_picture, poppler_text, unpacked

NAME = "Jane Roe"


def letters(file):
    """Each with its place."""
    found = []
    for page in pypdfium2.PdfDocument(file):
        characters = page.get_textpage()
        for index in range(characters.count_chars()):
            x, y = ctypes.c_double(), ctypes.c_double()
            pypdfium2.raw.FPDFText_GetCharOrigin(characters, index, x, y)
            if (letter := chr(pypdfium2.raw.FPDFText_GetUnicode(characters, index))).strip():
                found.append((letter, complex(x.value, y.value)))
    return found


def stand_where_they_stood(after, before):
    return all(any(letter == old and abs(place - was) < 0.01 for old, was in before) for letter, place in after)


def spelt(found):
    return "".join(letter for letter, _ in found)


def with_form(path, content, form):
    entries = "/Resources<</Font<</F 5 0 R>>/XObject<</X 6 0 R>>>>"
    stream = pdfs.stream(form).replace("<<", "<</Subtype/Form/BBox[0 0 600 800]", 1)
    return pdfs.raw(path, content, entries=entries, objects=[stream])


def redacted_here(content, **target):
    request = EditPdfRequest(operations=[{"redact": target}])
    return runner.edit(files.source_of(content), request, {}).file.segments[0].content


DRAWN = {
    "one string": "(Ask Jane Roe now) Tj",
    "kerned": "[(Ask J) 20 (ane) -300 (R) 15 (oe now)] TJ",
    "several strings": "(Ask Ja) Tj (ne R) Tj (oe now) Tj",
    "spaced and stretched": "0.4 Tc 3 Tw 80 Tz 2 Ts (Ask Jane Roe now) Tj",
    "over a line end": "14 TL (Ask Jane) Tj (Roe now) '",
    "hyphenated": '14 TL (Ask Ja-) Tj 1 0.2 (ne Roe now) "',
    "out of order": "(Ask) Tj 48 0 Td (Roe now) Tj -26 0 Td (Jane) Tj",
    "upside down": "-1 0 0 -1 300 500 Tm (Ask JANE ROE now) Tj",
    "invisible": "3 Tr (Ask Jane Roe now) Tj",
    "off the page": "0 300 Td (Ask Jane Roe now) Tj",
}


@pytest.mark.parametrize("how", DRAWN)
def test_the_phrase_goes_however_it_is_drawn_and_nothing_else_moves(tmp_path, redact, output, how):
    path = pdfs.raw(tmp_path / "a.pdf", f"{shown('Top', y=750)}BT /F 11 Tf 60 700 Td {DRAWN[how]} ET")
    assert redact(path, NAME)["results"] == [{"op": "redact", "count": 1, "pages": "1"}]
    kept = letters(output)
    assert sorted(spelt(kept)) == sorted("TopAsknow")
    assert stand_where_they_stood(kept, letters(path))


@pytest.mark.parametrize("font", ["Helvetica", "Times-Bold", "Courier"])
@pytest.mark.parametrize("by", ["find", "region"])
def test_euro_signs_and_hard_spaces_take_room_in_a_standard_font(product, tmp_path, redact, output, font, by):
    entries = f"<</Type/Font/Subtype/Type1/BaseFont/{font}/Encoding/WinAnsiEncoding>>"
    path = pdfs.raw(tmp_path / "a.pdf", shown(r"\200\2401  98\240kg  now"), font=entries)
    (hit,) = product.call("pdf_search", path=path, query="98 kg")["hits"]
    redact(path, "98 kg" if by == "find" else {"page": 1, "region": hit["region"]})
    assert spelt(letters(output)) == "€1now"
    assert stand_where_they_stood(letters(output), letters(path))


@pytest.mark.parametrize("font", ["ArialMT", "Verdana", "Symbol"])
def test_a_region_is_refused_where_a_font_s_widths_are_not_known(product, tmp_path, output, font):
    entries = f"<</Type/Font/Subtype/Type1/BaseFont/{font}>>"
    path = pdfs.raw(tmp_path / "a.pdf", shown("Account number 12345678 is closed"), font=entries)
    (hit,) = product.call("pdf_search", path=path, query="12345678")["hits"]
    operations = [{"op": "redact", "page": 1, "region": hit["region"]}]
    refusal = product.refusal("UNSUPPORTED_EDIT", "pdf_edit", path=path, operations=operations, output_path=output)
    assert "would remain in a region of page 1" in refusal.message and not output.exists()


@pytest.mark.parametrize("entries", ["", "/Rotate 90", "/Rotate 180/CropBox[40 300 500 780]"])
@pytest.mark.parametrize("by", ["find", "region"])
@pytest.mark.parametrize("draw", [picture, poppler_picture])
def test_a_black_box_lies_where_the_words_were(product, tmp_path, redact, output, entries, by, draw):
    path = pdfs.raw(tmp_path / "a.pdf", shown("Ask   Jane Roe   now") + "q 2 0 0 2 0 0 cm", entries=entries)
    (hit,) = product.call("pdf_search", path=path, query=NAME)["hits"]
    redact(path, NAME if by == "find" else {"page": 1, "region": hit["region"]})
    after = draw(output)
    changed = changed_region(draw(path), after)
    assert changed == pytest.approx(hit["region"], abs=0.015) and lies_within(changed, hit["region"])
    assert poppler_text(output).split() == ["Ask", "now"]
    middle = ((changed["x"] + changed["w"] / 2) * after.width, (changed["y"] + changed["h"] / 2) * after.height)
    assert after.getpixel(middle) == (0, 0, 0)


def test_a_phrase_wrapped_in_a_cell_is_found_though_rows_are_drawn_across(tmp_path, redact, output):
    content = shown("Jane") + shown("London", x=300) + shown("Roe", y=687) + shown("Road", x=300, y=687)
    redact(pdfs.raw(tmp_path / "a.pdf", content), NAME)
    assert spelt(letters(output)) == "LondonRoad"


def test_right_to_left_text_is_found_in_the_order_of_reading(tmp_path, redact, output):
    path = pdfs.mapped(tmp_path / "a.pdf", shown("ef dcba"), dict(zip("abcdef", "שלוםאב", strict=True)))
    redact(path, "שלום")
    assert spelt(letters(output)) == "בא"


def test_a_pattern_and_several_phrases_go_in_one_call(pdf, redact, output):
    path = pdf(lines("Ann 123-45-6789 Annual"), lines("ann 987-65-4321 Bob"))
    targets = [{"find": r"\d{3}-\d\d-\d{4}", "regex": True}, {"find": "Ann", "whole_word": True, "match_case": True}]
    reply = redact(path, *targets)
    assert [(result["count"], result["pages"]) for result in reply["results"]] == [(2, "1-2"), (1, "1")]
    assert poppler_text(output) == "Annual ann Bob" and "45-6789" not in str(reply)


def test_words_that_meet_across_the_gap_are_no_match(pdf, redact, output):
    redact(pdf(lines("Jane Jane Roe Roe")), NAME)
    assert poppler_text(output) == "Jane Roe"


def test_a_form_drawn_twice_loses_only_what_lies_in_the_region(tmp_path, redact, output):
    path = with_form(tmp_path / "a.pdf", "/X Do 1 0 0 1 0 -400 cm /X Do", shown("Twice"))
    redact(path, {"page": 1, "region": {"x": 0, "y": 0, "w": 1, "h": 0.3}})
    assert spelt(letters(output)) == "Twice"


def test_a_form_inherits_the_spacing_and_its_original_leaves_the_file(tmp_path, redact, output):
    path = with_form(tmp_path / "a.pdf", "0.5 Tc 4 Tw /X Do", shown("Ask Jane Roe now"))
    redact(path, NAME)
    assert "Jane" not in unpacked(output)
    assert changed_region(poppler_picture(path), poppler_picture(output))["w"] < 0.1


@pytest.mark.parametrize("move", ["{step} 0 Td", "{step} 0 TD", "1 0 0 1 {x} 700 Tm"])
def test_the_widths_of_single_letters_do_not_remain(tmp_path, redact, output, move):
    places = [(60, "A"), (80, "J"), (85.5, "a"), (91.625, "n"), (97.75, "e"), (120, "B")]
    moves = [move.format(x=x, step=x - before) for (x, _), (before, _) in zip(places[1:], places, strict=False)]
    content = "".join(f"{step} ({letter}) Tj " for step, (_, letter) in zip(moves, places[1:], strict=True))
    path = pdfs.raw(tmp_path / "a.pdf", f"BT /F 11 Tf 60 700 Td (A) Tj {content} ET")
    redact(path, "Jane")
    assert letters(output) == [("A", 60 + 700j), ("B", 120 + 700j)]
    assert not any(number in unpacked(output) for number in ("5.5 ", "6.125", "91.625"))


def test_text_printed_twice_for_boldness_goes_twice(tmp_path, redact, output):
    path = pdfs.raw(tmp_path / "a.pdf", shown(NAME) + shown(NAME, x=60.3))
    redact(path, NAME)
    assert letters(output) == []


@pytest.mark.parametrize("lead", ["1 g 1 0 0 1 60 700", "0.8 g 0.7 0.7 -0.7 0.7 60 680"])
def test_hidden_text_and_a_watermark_take_no_other_words_with_them(tmp_path, redact, output, lead):
    colour, _, matrix = lead.partition(" g ")
    path = pdfs.raw(
        tmp_path / "a.pdf", f"q {colour} g BT /F 11 Tf {matrix} Tm ({NAME}) Tj ET Q " + shown("Plain words stay")
    )
    assert warning_codes(redact(path, NAME)) == {"REDACTED_ELSEWHERE"}
    assert spelt(letters(output)) == "Plainwordsstay"


def test_text_that_the_same_call_adds_is_redacted_too(pdf, redact, output):
    typed = {"op": "add_text", "page": 1, "region": {"x": 0.1, "y": 0.5, "w": 0.5, "h": 0.1}, "text": "Łoś, Jane Roe"}
    redact(pdf(lines("Top")), NAME, typed)
    assert poppler_text(output) == "Top Łoś,"


def test_an_encrypted_file_stays_so(pdf, redact, output):
    redact(pdf(lines("Ask Jane Roe"), encrypt=StandardEncryption("open")), NAME, password="open")
    assert "Jane" not in unpacked(output, "open") and "Ask" in unpacked(output, "open")
    with pytest.raises(pikepdf.PasswordError):
        pikepdf.open(output)


def test_the_result_must_be_a_new_file(product, pdf, output, refused):
    path = pdf(lines(NAME))
    refused(path, "John Doe", "NO_MATCH")
    operations = [{"op": "redact", "find": NAME}]
    product.refusal("INVALID_ARGUMENT", "pdf_edit", path=path, operations=operations)
    for existing in (path, pdf(lines("other"), name=output.name)):
        product.refusal("FILE_EXISTS", "pdf_edit", path=path, operations=operations, output_path=existing)
    assert sorted(path.parent.iterdir()) == [path, output]


@pytest.mark.parametrize(
    ("module", "name", "broken", "problem"),
    [
        (eraser, "without_glyphs", lambda *_: {}, "remain on page 1"),
        (pages.hits, "on_page", lambda *_: [], "remain on page 1"),
        (text, "_with_gaps", lambda *_: pikepdf.Array(), "outside the black boxes"),
    ],
)
def test_the_proof_notices_a_faulty_redaction(pdf, monkeypatch, module, name, broken, problem):
    path = pdf(lines("Please ask Jane Roe about it"), pdfs.bookmark(NAME))
    monkeypatch.setattr(module, name, broken)
    with pytest.raises(DocrelayError, match=problem):
        redacted_here(path.read_bytes(), find=NAME)


def test_the_proof_notices_text_left_in_a_region(pdf, monkeypatch):
    monkeypatch.setattr(eraser, "without_glyphs", lambda *_: {})
    with pytest.raises(DocrelayError, match="remain in a region"):
        redacted_here(pdf(lines(NAME)).read_bytes(), page=1, region={"w": 1, "h": 1})


WORDS = ["amber", "birch", "cedar", "dusk", "Elm", "fjord", "4711", "gulf,", "hyx"]
SETTINGS = ["", "0.3 Tc", "2 Tw", "85 Tz", "/F 9 Tf", "0 Tc 0 Tw 100 Tz"]


@st.composite
def pages_of_words(draw):
    """A page's words, and content that draws them in pieces of any length."""
    rows = draw(st.lists(st.lists(st.sampled_from(WORDS), min_size=1, max_size=6), min_size=1, max_size=5))
    content = f"{draw(st.sampled_from(['', '0.8 0 0 0.8 20 20 cm', '0 1 -1 0 750 0 cm']))} BT /F 11 Tf 60 600 Td 15 TL "
    for row in rows:
        line = " ".join(row)
        cuts = sorted(draw(st.sets(st.integers(0, len(line)), max_size=4)) | {0, len(line)})
        pieces = [f"({line[start:end]})" for start, end in pairwise(cuts)]
        joined = f"[{' 20 '.join(pieces)}] TJ" if draw(st.booleans()) else " Tj ".join(pieces) + " Tj"
        content += f"{draw(st.sampled_from(SETTINGS))} {joined} {draw(st.sampled_from(['T*', '0 -15 Td']))} "
    return [word for row in rows for word in row], content + "ET"


@settings(max_examples=60, deadline=None, derandomize=True)
@given(page=pages_of_words(), data=st.data(), in_a_form=st.booleans())
def test_a_random_phrase_goes_and_every_other_letter_stays_in_place(tmp_path_factory, page, data, in_a_form):
    words, content = page
    start = data.draw(st.integers(0, len(words) - 1))
    phrase = " ".join(words[start : start + data.draw(st.integers(1, 3))])
    path = tmp_path_factory.mktemp("random") / "a.pdf"
    path = with_form(path, "/X Do", content) if in_a_form else pdfs.raw(path, content)
    after = letters(redacted_here(path.read_bytes(), find=phrase))
    assert sorted(spelt(after)) == sorted(" ".join(words).replace(phrase, "").replace(" ", ""))
    assert stand_where_they_stood(after, letters(path))


@pytest.mark.parametrize(("first", "second"), [("AB,", "CD"), ("AB", ",CD"), ("A", "B,CD")])
def test_a_chinese_phrase_goes_wherever_its_line_breaks(product, tmp_path, redact, output, first, second):
    meanings = dict(zip("AB,CDE", "张三\uff0c李四和", strict=True))
    path = pdfs.mapped(tmp_path / "a.pdf", shown(f"EE{first}") + shown(f"{second}EE", y=686), meanings)
    phrase = "张三\uff0c李四"
    assert product.call("pdf_search", path=path, query=phrase)["total"] == 1
    redact(path, phrase)
    assert spelt(letters(output)) == "和和和和"


def test_redaction_s_own_matcher_joins_chinese_lines_as_search_does(tmp_path):
    meanings = dict(zip("AB,CD", "张三\uff0c李四", strict=True))
    with pikepdf.open(pdfs.mapped(tmp_path / "a.pdf", shown("AB,") + shown("CD", y=686), meanings)) as document:
        page = document.pages[0].obj
        _, glyphs = Interpreter().read(page, page.Resources)
        (hit,) = hits.among([Phrase(Query("张三\uff0c李四"))], glyphs)
    assert hit.glyphs == glyphs
