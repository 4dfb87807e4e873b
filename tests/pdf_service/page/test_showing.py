"""What a page shows beyond its letters: strikes, layers, watermarks, line numbers and fonts that lie."""

import textwrap

import pytest

from docrelay_pdf.page.index import index_pages, index_visible
from docrelay_pdf.page.model import Purpose
from docrelay_pdf.reading.pages import read_page
from tests.support import pdfs, programs
from tests.support.pages import content_of, source_of, text_of
from tests.support.pdfs import PROSE, shown
from tests.support.product import warning_codes
from tests.support.written import unpacked

# "30" spans 107.1 to 119.4, and "60" goes on to 131.6.
NOTICE = shown("Notice is 3060 days.")
STRIKE = "0.6 w 107 703.2 m 119.4 703.2 l S "


def page_of(path, lines=False):
    return read_page(source_of(path), 1, lines, None, (), None)[0]


def values_of(path):
    return [word.text for word in content_of(path, purpose=Purpose.VALUES).sheets[0].words]


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        (STRIKE, "Notice is ~~30~~60 days."),
        ("107 703 6 0.5 re f 113 703 6.4 0.5 re f ", "Notice is ~~30~~60 days."),
        ("107 703 6 0.5 re f ", "Notice is ~~3~~060 days."),
        ("60 703 101 0.5 re f ", "~~Notice is 3060 days.~~"),
        ("107 698.5 25 0.5 re f ", "Notice is 3060 days."),
        ("107 706.4 25 0.3 re f ", "Notice is 3060 days."),
        ("10 703 500 0.5 re f ", "Notice is 3060 days."),
    ],
    ids=["line", "pieces", "one digit", "all", "underline", "too high", "gridline"],
)
def test_a_line_through_letters_strikes_them(raw, line, expected):
    assert text_of(raw(NOTICE + line)) == expected


@pytest.mark.parametrize(("turn", "entries"), [("", "/Rotate 90"), ("0 1 -1 0 800 0 cm ", "")])
def test_a_strike_is_seen_on_a_turned_page(raw, turn, entries):
    assert text_of(raw(turn + NOTICE + STRIKE, entries=entries)) == "Notice is ~~30~~60 days."


def test_a_dash_that_is_drawn_over_its_glyph_is_no_strike(raw):
    assert text_of(raw(shown("12-34") + "72.2 703 3.7 0.6 re f")) == "12-34"


def test_a_strike_goes_on_over_a_line_end(raw):
    lines = shown("The fee is due at the begin-") + shown("ning of each month of term", y=687)
    assert text_of(raw(lines + "162 703 32 .5 re f 60 690 21 .5 re f")) == (
        "The fee is due at the ~~beginning~~ of each month of term"
    )


def test_struck_words_are_marked_in_snippets_and_are_no_values(product, raw):
    path = raw(NOTICE + STRIKE + shown("Total: 500 300", y=600) + "90 603 19 0.5 re f")
    assert product.call("pdf_search", path=path, query="days")["hits"][0]["snippet"].startswith("Notice is ~~30~~60")
    reply = product.call("extract_fields", pdf_path=path, schema="invoice")
    assert (reply["data"]["total_amount"], "STRUCK_TEXT" in warning_codes(reply)) == (300, True)


def layered(tmp_path, content, state="OFF"):
    """The layer /L; the membership /M, which shows when it is off; and the forms /OnLayer and /Plain."""
    form = "<</Subtype/Form/BBox[0 0 600 800]{}/Length {}>>stream\n{}\nendstream"
    old = shown("Total 900", y=600)
    return pdfs.raw(
        tmp_path / "a.pdf",
        shown("Total 350", y=600) + content,
        catalogue=f"/OCProperties<</OCGs[6 0 R]/D<</{state}[6 0 R]>>>>",
        resources="/Properties<</L 6 0 R/M 9 0 R>>/XObject<</OnLayer 7 0 R/Plain 8 0 R>>",
        objects=[
            "<</Type/OCG/Name(Earlier)>>",
            form.format("/OC 6 0 R", len(old), old),
            form.format("", len(old), old),
            "<</Type/OCMD/OCGs[6 0 R]/P/AllOff>>",
        ],
    )


ON_A_LAYER = {
    "marked": f"/OC /L BDC {shown('Total 900', y=600)} EMC",
    "tagged too": f"/OC /L BDC /P <</MCID 0>> BDC {shown('Total 900', y=600)} EMC EMC",
    "a form's own": "/OnLayer Do",
    "a marked form": "/OC /L BDC /Plain Do EMC",
    "in many sections": "/OC /L BDC 1 1 1 1 re f EMC " * 400 + f"/OC /L BDC {shown('Total 900', y=600)} EMC",
}


@pytest.mark.parametrize("way", ON_A_LAYER)
def test_text_on_a_layer_is_read_only_while_the_layer_is_on(tmp_path, way):
    content = "1 0 0 1 5 3 cm " + ON_A_LAYER[way]
    path = layered(tmp_path, content)
    assert (text_of(path), content_of(path).hidden_words) == ("Total 350", 2)
    assert index_visible(source_of(path), 1).text == "Total 350"
    assert "900" in index_pages(source_of(path), 1, 1)[0].text  # redaction needs it
    assert "900" in text_of(layered(tmp_path, content, "ON"))


def test_content_that_shows_while_a_layer_is_off_is_read(tmp_path):
    assert "Copy" in text_of(layered(tmp_path, f"/OC /M BDC {shown('Copy')} EMC"))


def test_a_shape_on_a_layer_that_is_off_neither_strikes_nor_backs_text(tmp_path):
    content = "/OC /L BDC 60 603 46 0.5 re f 50 690 200 30 re f EMC 1 g " + shown("Waived")
    assert text_of(layered(tmp_path, content)) == "Total 350"


BODY = "".join(shown(line, y=560 - 14 * n) for n, line in enumerate(textwrap.wrap(PROSE, 80)))


def stamp(matrix, size=60, colour="0.85 g"):
    return f"q {colour} BT /F {size} Tf {matrix} Tm (NOT VALID) Tj ET Q "


@pytest.mark.parametrize(
    "mark",
    [
        stamp(".7 .7 -.7 .7 100 400"),
        stamp(".7 .7 -.7 .7 100 100", colour="1 0 0 rg"),
        stamp("1 0 0 1 100 525"),
        stamp("1 0 0 1 100 525", colour="1 0 0 rg"),
        stamp("0 1 -1 0 300 400"),
        "".join(stamp(f".9 .4 -.4 .9 {x} 500", size=12) for x in (60, 200, 340)),
    ],
    ids=["slanted", "slanted and red", "level", "level and red", "upright", "tiled"],
)
def test_a_watermark_is_given_apart(raw, mark):
    path = raw(mark + BODY)
    assert (page_of(path).text, page_of(path).watermarks) == (PROSE, ["NOT VALID"])
    assert "VALID" not in values_of(path)


@pytest.mark.parametrize("words", [stamp("1 0 0 1 60 600"), stamp(".7 .7 -.7 .7 100 100", 9, "0 g")])
def test_a_pale_title_and_a_slanted_label_are_no_watermarks(raw, words):
    assert "NOT VALID" in text_of(raw(words + BODY))


def numbered(lines, step=1, x=35, leading=14):
    numbers = [shown(str(n), x, 700 - leading * n) if n % step == 0 else "" for n in range(1, len(lines) + 1)]
    texts = [shown(line, y=700 - leading * n) if line else "" for n, line in enumerate(lines, 1)]
    return "".join(number + text for number, text in zip(numbers, texts, strict=True))


@pytest.mark.parametrize(("step", "x", "given"), [(1, 35, "1-20"), (5, 35, "5-20"), (1, 500, "1-20")])
def test_line_numbers_stay_out_of_sentences_and_searches(raw, step, x, given):
    prose = " ".join([PROSE] * 6)
    path = raw(numbered(textwrap.wrap(prose, 66), step, x))
    assert (" ".join(page_of(path).text.split()), page_of(path).line_numbers) == (prose, given)
    assert index_pages(source_of(path), 1, 1)[0].text == prose
    assert page_of(path, lines=True).text.splitlines()[4].startswith("5  ")


def test_pleading_paper_has_line_numbers_whatever_is_typed_on_it(raw):
    path = raw(numbered(["Q. Where were you on that day?", "A. At home.", *[""] * 23], leading=24))
    assert (page_of(path).line_numbers, "1" in page_of(path).text) == ("1-25", False)


@pytest.mark.parametrize("item", ["Deliver the goods to the address in writing", "deliver the goods to the buyer;"])
def test_the_numbers_of_a_list_stay(raw, item):
    assert f"3 {item}" in text_of(raw(numbered([item] * 6)))


def test_the_reply_names_watermarks_and_line_numbers(product, raw):
    path = raw(stamp(".7 .7 -.7 .7 100 400") + numbered(textwrap.wrap(PROSE, 45)))
    page = product.call("pdf_read", path=path)["pages"][0]
    assert (page["watermarks"], page["line_numbers"]) == (["NOT VALID"], "1-5")
    assert product.call("pdf_search", path=path, query="not valid")["total"] == 1


def miscoded(tmp_path, wrong):
    """Sound lines, and then PROSE in a font whose map names other letters."""
    letters = dict.fromkeys(PROSE.replace(" ", ""))
    pairs = "".join(f"<{ord(letter):02x}> <{ord(wrong(n, letter)):04x}>\n" for n, letter in enumerate(letters))
    cmap = f"begincmap 1 begincodespacerange <00> <ff> endcodespacerange {len(letters)} beginbfchar\n{pairs}endbfchar"
    sound = "".join(shown("This opening part is set in a sound font.", y=760 - 14 * n) for n in range(14))
    font = pdfs.HELVETICA.replace(">>", "/ToUnicode 7 0 R>>")
    content = sound + BODY.replace("/F ", "/G ").replace(" 5", " 4")
    return pdfs.raw(tmp_path / "a.pdf", content, fonts="/G 6 0 R", objects=[font, pdfs.stream(cmap + " endcmap")])


WRONG_MAPS = {
    "numbered": lambda n, letter: chr(33 + n),
    "shifted": lambda n, letter: chr(ord(letter) + 3) if "a" <= letter <= "w" else letter,
    "private": lambda n, letter: chr(0xE000 + n),
}


@pytest.mark.parametrize("way", WRONG_MAPS)
def test_one_garbled_font_is_withheld_and_named(product, tmp_path, way):
    path = miscoded(tmp_path, WRONG_MAPS[way])
    assert set(text_of(path).rpartition("font.")[2]) == set("\n \ufffd")
    for tool, options in (("pdf_read", {}), ("pdf_search", {"query": "supplier"})):
        assert warning_codes(product.call(tool, path=path, **options)) == {"CHARACTERS_UNDECODED"}


def test_a_garbled_font_is_redacted_only_with_ocr(product, tmp_path):
    programs.require("tesseract")
    path, output = miscoded(tmp_path, WRONG_MAPS["numbered"]), tmp_path / "redacted.pdf"
    operations = [{"op": "redact", "find": "supplier"}]
    product.refusal("UNSUPPORTED_EDIT", "pdf_edit", path=path, operations=operations, output_path=output)
    product.call("pdf_edit", path=path, operations=[*operations, {"op": "ocr"}], output_path=output)
    assert "supplier" not in unpacked(output) and "deliver" in unpacked(output)


def test_ocr_rescues_a_garbled_font_for_reading_and_searching(product, tmp_path):
    programs.require("tesseract")
    path = miscoded(tmp_path, WRONG_MAPS["numbered"])
    reply = product.call("pdf_read", path=path, ocr=True)
    assert (reply["pages"][0]["text"].rpartition("font.\n\n")[2], warning_codes(reply)) == (PROSE, {"RECOGNISED"})
    reply = product.call("pdf_search", path=path, query="The supplier shall|opening", regex=True, ocr=True)
    assert (reply["total"], warning_codes(reply)) == (15, {"RECOGNISED"})
