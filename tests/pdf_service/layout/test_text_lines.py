from math import cos, pi, sin

import pytest

from tests.pdf_service.layout.drawings import FULL, dot, field, prose, sideways, stacked
from tests.support.pdfs import HEIGHT, PROSE, text


def test_a_wide_space_stays_in_its_line_and_a_much_wider_one_parts_it(blocks):
    assert blocks(text("Signed by"), text("the buyer", 130)) == ["Signed by the buyer"]
    assert blocks(text("Signed by"), text("the buyer", 300)) == ["Signed by", "the buyer"]


@pytest.mark.parametrize(
    ("left", "right", "x"),
    [
        pytest.param("(a)", "Open the valve", 130, id="a marker and its item"),
        pytest.param("2.1", "Open the valve", 130, id="a section number and its title"),
        pytest.param("117", "Open the valve", 130, id="a bare number and its item"),
        pytest.param("[x]", "Paid in advance", 300, id="a checkbox and its label"),
        pytest.param("Preface", "........ 12", 300, id="a leader"),
        pytest.param("Buyer:", "Ash Limited", 300, id="a label and its value"),
        pytest.param("Carriage", "12.50", 400, id="an amount"),
        pytest.param("Preface", "v", 500, id="a page reference"),
    ],
)
def test_a_tab_does_not_part_what_belongs_together(blocks, left, right, x):
    assert blocks(text(left), text(right, x)) == [f"{left} {right}"]


def test_a_field_is_read_with_its_label(blocks):
    assert blocks(text("Name of buyer"), field("Ash Limited", 300, 100)) == ["Name of buyer [Entry: Ash Limited]"]


def test_a_narrow_gutter_parts_columns_that_are_drawn_line_by_line(blocks):
    left, right = "and the buyer shall inspect them all", "so that any fault can be put right soon"
    lines = [text(said, x, top) for top in range(200, 256, 14) for said, x in ((left, 60), (right, 252))]
    assert blocks(*lines) == [" ".join([left] * 4), " ".join([right] * 4)]


def test_markers_that_are_drawn_after_their_items_begin_them(blocks):
    items = stacked("Open the valve", "Wait a minute", x=85)
    assert blocks(items, stacked("1.", "2.")) == ["1. Open the valve", "2. Wait a minute"]


def test_a_lone_letter_that_is_drawn_apart_is_no_marker(blocks):
    assert blocks(text("Open the valve", 85, 200), text(PROSE, top=300), text("X", top=200))[0] == "X"


def test_a_drop_capital_begins_the_first_line_beside_it(blocks):
    beside = stacked("elivery is made to the address that is given by", "the buyer.", x=88)
    assert blocks(text("D", top=214, size=34), beside) == [
        "Delivery is made to the address that is given by the buyer."
    ]


def test_a_dot_is_a_bullet_only_just_before_a_line(blocks):
    assert blocks(dot(50, 197), text("Valves", top=200)) == ["- Valves"]
    assert blocks(dot(300, 197), text("Valves", top=200)) == ["Valves"]


def test_sideways_text_joins_no_line(blocks):
    assert "Draft" in blocks(prose("First"), text(FULL, top=400), sideways("Draft", 400, 410))


def test_a_large_word_is_no_drop_capital(blocks):
    found = blocks(text("SALE", top=214, size=34), stacked(FULL, "the buyer.", x=155))
    assert found == ["# SALE", f"{FULL} the buyer."]


def test_a_long_line_that_ends_in_a_colon_is_no_label(blocks):
    left, right = "The buyer shall do as follows:", "Prices exclude tax"
    assert blocks(text(left), text(right, 320)) == [left, right]


def test_more_dots_than_lines_are_no_bullets(blocks):
    assert blocks(dot(50, 197), dot(200, 300), text("Valves", top=200)) == ["Valves"]


def test_a_number_that_is_raised_almost_clear_of_its_line_stays_in_it(blocks):
    def sentence(canvas):
        line = canvas.beginText(60, 600)
        for words, size, rise in (("as agreed", 11, 0), ("23", 7, 8), (" in writing", 11, 0)):
            line.setFont("Helvetica", size)
            line.setRise(rise)
            line.textOut(words)
        canvas.drawText(line)

    assert blocks(sentence) == ["as agreed²³ in writing"]


def test_a_bullet_may_be_drawn_with_many_segments(blocks):
    def bullet(canvas):
        outline = canvas.beginPath()
        outline.moveTo(53.6, HEIGHT - 196)
        for step in range(1, 33):
            outline.lineTo(52 + 1.6 * cos(step * pi / 16), HEIGHT - 196 + 1.6 * sin(step * pi / 16))
        canvas.drawPath(outline, stroke=0, fill=1)

    assert blocks(bullet, text("Check the tide", 60, 200)) == ["- Check the tide"]
