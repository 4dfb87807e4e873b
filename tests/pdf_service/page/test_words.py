"""Letters become the words that a reader sees."""

import pytest
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.cidfonts import UnicodeCIDFont

from docrelay_pdf.engines.text.glyphs import GlyphReader
from docrelay_pdf.page.folding import folded
from docrelay_pdf.page.model import Purpose
from docrelay_pdf.page.sheets import overprints
from docrelay_pdf.page.sheets.measured import WORD_GAP
from tests.support import pdfs
from tests.support.pages import content_of, words_of
from tests.support.pdfs import PROSE, lines, page, shown, text
from tests.support.programs import lacking


@pytest.mark.parametrize("rotation", [0, 90, 180, 270])
@pytest.mark.parametrize("matrix", ["1 0 0 1", "0 1 -1 0", "-1 0 0 -1", "0 -1 1 0"])
def test_text_reads_the_same_whichever_way_it_and_its_page_are_turned(tmp_path, read, rotation, matrix):
    content = f"{matrix} 300 400 cm" + " " + shown("The goods are delivered to the", 0, 0) + shown("buyer.", 0, -13)
    path = pdfs.raw(tmp_path / "a.pdf", content, entries=f"/Rotate {rotation}")
    assert read(path) == "The goods are delivered to the buyer."


def test_a_label_up_the_margin_is_kept_whole(pdf, read):
    def stamp(canvas):
        canvas.rotate(90)
        canvas.drawString(600, -30, "Draft of 3 May")

    assert sorted(read(pdf(page(text(PROSE), stamp))).split("\n\n")) == ["Draft of 3 May", PROSE]


def test_ligatures_are_spelled_out(tmp_path, read):
    assert read(pdfs.mapped(tmp_path / "a.pdf", shown("oXce Yle"), {"X": "ﬃ", "Y": "ﬁ"})) == "office file"


def test_a_hyphen_at_a_line_end_goes_unless_it_belongs_to_the_word(pdf, read):
    broken = [
        "We signed the final agree-",
        "ment with a firm that is well-",
        "known in the whole of Baden-",
        "Wurttemberg.",
    ]
    path = pdf(lines(*broken))
    assert (
        read(path) == "We signed the final agreement with a firm that is well-known in the whole of Baden-Wurttemberg."
    )
    assert read(path, mode="lines") == "\n".join(broken)


def test_text_printed_twice_to_look_bold_is_read_once(pdf, read):
    path = pdf(
        page(
            text("Total 1100 llamas"), *(text("x", top=300 + 40 * n) for n in range(8)), text("Total 1100 llamas", 60.4)
        )
    )
    assert read(path, mode="lines").split("\n") == ["Total 1100 llamas", *"x" * 8]


def test_pieces_of_a_word_that_are_drawn_again_are_not_read_again(pdf, read):
    again = (text("S"), text("ifi", 60 + pdfmetrics.stringWidth("Spec", "Helvetica", 11)))
    path = pdf(page(text("Specifies"), *(text("x", top=300 + 40 * n) for n in range(8)), *again))
    assert read(path, mode="lines").split("\n") == ["Specifies", *"x" * 8]


def test_a_raised_digit_does_not_join_its_number(tmp_path, read):
    content = "BT /F 11 Tf 60 700 Td (It holds 10) Tj /F 7 Tf 4 Ts (3) Tj /F 11 Tf 0 Ts ( litres) Tj ET"
    assert read(pdfs.raw(tmp_path / "a.pdf", content)) == "It holds 10³ litres"


def test_ticks_and_crosses_in_a_symbol_font_stay_apart(tmp_path, read):
    font = pdfs.HELVETICA.replace("Helvetica", "Wingdings-Regular/ToUnicode 6 0 R")
    cmap = pdfs.stream("begincmap 2 beginbfchar <61> <f0fc> <62> <f0fb> endbfchar endcmap")
    path = pdfs.raw(tmp_path / "a.pdf", shown("2024 a") + shown("2025 b", y=600), font=font, objects=[cmap])
    assert read(path, mode="lines") == "2024 ✓\n2025 ✗"


def texts(path):
    return [word.text for word in words_of(path)]


def test_letters_that_are_each_printed_twice_are_one_bold_word(raw):
    widths = {"T": 611, "o": 556, "p": 556}
    doubled = "".join(f"({letter}) {width - 100} ({letter}) 100 " for letter, width in widths.items())
    (word,) = words_of(raw(f"BT /F 11 Tf 60 700 Td [{doubled}] TJ ET"))
    assert (word.text, word.style.bold) == ("Top", True)


def test_a_leader_is_parted_from_the_words_that_it_touches(raw):
    assert texts(raw(shown("Fees......12"))) == ["Fees", "......", "12"]


def test_letters_set_far_apart_are_parted_whichever_way_they_run(raw):
    for matrix in ("1 0 0 1", "0 1 -1 0"):
        content = f"{matrix} 300 300 cm BT /F 11 Tf 9 Tc (12) Tj ET"
        assert texts(raw(content)) == ["1", "2"]


def test_labels_up_the_page_stay_apart_from_each_other(raw):
    labels = "0 1 -1 0 0 0 cm " + shown("Net sales", 300, -100) + shown("Tax", 400, -100) + shown("Due", 300, -112)
    assert texts(raw(shown("The goods are delivered to the buyer.") + labels))[-3:] == ["Net sales", "Tax", "Due"]


def test_vertical_japanese_is_read_down_and_from_the_right(pdf, read):
    pdfmetrics.registerFont(UnicodeCIDFont("HeiseiMin-W3", isVertical=True))
    columns = ["これは縦書きの文章の一行目で", "あり二行目に続きます"]
    path = pdf(page(*(text(column, 400 - 18 * n, 200, 12, "HeiseiMin-W3") for n, column in enumerate(columns))))
    if content_of(path).lacks_a_font:
        lacking("A Japanese font")
    assert read(path, mode="lines") == "\n".join(columns)
    with_a_footer = pdf(page(text(columns[0], 400, 200, 12, "HeiseiMin-W3"), text("Page", top=700)))
    assert [word.askew for word in words_of(with_a_footer)] == [False, True]


def test_a_font_that_misstates_its_size_is_measured(raw):
    widths = "/FirstChar 97/LastChar 99/Widths[5000 5000 5000]"
    font = f"<</Type/Font/Subtype/TrueType/BaseFont/Bitmap{widths}>>"
    (word,) = words_of(raw(shown("abc", size=1), font=font))
    assert word.style.size == 10


def test_a_font_of_wide_letters_keeps_its_stated_size(raw):
    font = "<</Type/Font/Subtype/TrueType/BaseFont/Wide/FirstChar 97/LastChar 97/Widths[2100]>>"
    assert {word.style.size for word in words_of(raw(shown("a"), font=font))} == {11}


def test_a_private_code_in_an_ordinary_font_is_not_taken_for_a_greek_letter(raw):
    assert texts(raw(shown("Grade x"), {"x": "\uf061"})) == ["Grade", "\uf061"]


def test_words_that_only_look_alike_or_overlap_are_all_kept(raw):
    apart = "".join(shown("x", y=300 + 40 * n) for n in range(8))
    assert texts(raw(shown("to to") + shown("into", y=650) + apart + shown("XX", 62, 650) + shown("in", 90, 650))) == [
        *("to", "to", "into"),
        *"x" * 8,
        *("XX", "in"),
    ]


def test_text_off_the_page_is_not_read(raw):
    assert texts(raw(shown("Inside") + shown("Outside", y=-100))) == ["Inside"]


def test_a_lam_alef_ligature_is_spelt_in_order(raw):
    assert texts(raw(shown("mLs"), {"m": "م", "L": "لا", "s": "س"})) == ["سلام"]


def test_a_right_to_left_page_has_its_drawings_mirrored_too(raw):
    (sheet,) = content_of(raw(shown("ab") + "100 50 m 100 90 l S 50 500 4 4 re f", {"a": "א", "b": "ב"})).sheets
    assert (sheet.mirrored, [rule.at for rule in sheet.drawings.vertical]) == (True, [500])
    assert [dot.x0 for dot in sheet.drawings.dots] == [546]


def test_an_overhanging_letter_does_not_hide_the_gap_after_it(raw):
    font = pdfs.HELVETICA.replace("Helvetica", "Times-Italic")
    path = raw(shown("of", size=12) + shown("it", 72.3, size=12), font=font)
    first, second = content_of(path, purpose=Purpose.VALUES).sheets[0].words
    assert second.x0 - first.x1 > WORD_GAP * 12


def test_a_measured_word_knows_where_its_letters_start_and_is_parted_at_a_gap(raw):
    words = content_of(raw(shown("Wi", size=10) + "3 Tc " + shown("12", y=600)), purpose=Purpose.VALUES).sheets[0].words
    assert [word.text for word in words] == ["Wi", "1", "2"]
    assert words[0].edges == pytest.approx([60, 69.44, 71.66], abs=0.1)


def test_letter_shapes_and_letters_beyond_the_basic_plane_are_given_whole(raw):
    assert texts(raw(shown("a x b y"), {"x": "\U00020bb7", "y": "\ufee3"})) == ["a", "\U00020bb7", "b", "م"]
    assert folded("ﬁ\u200bn ２") == "fin 2"


def test_a_tall_glyph_in_a_font_of_a_minute_size_is_seen(raw):
    metrics = "/FontDescriptor<</Flags 32/Ascent 8000/Descent -2000/FontBBox[0 -2000 5000 8000]>>"
    font = f"<</Type/Font/Subtype/TrueType/BaseFont/Bitmap/FirstChar 36/LastChar 36/Widths[5000]{metrics}>>"
    assert texts(raw(shown("$", size=1), font=font)) == ["$"]


@pytest.mark.parametrize("matrix", ["1 0 0 1", "0 1 -1 0"])
def test_ordinary_words_take_no_slow_way(raw, monkeypatch, matrix):
    monkeypatch.delattr(GlyphReader, "_letter_by_letter")
    monkeypatch.delattr(overprints, "_once_each")
    assert texts(raw(f"{matrix} 300 300 cm " + shown("Plain words", 0, 0))) == ["Plain", "words"]


def test_japanese_letters_side_by_side_are_not_vertical_writing(raw):
    (sheet,) = content_of(raw(shown("WM"), {"W": "日", "M": "本"})).sheets
    assert ([word.text for word in sheet.words], sheet.frame.turns) == (["日本"], 0)
