"""A running header is read before both columns and a footer after them, wherever the file draws them."""

from tests.pdf_service.layout.drawings import prose
from tests.support.pdfs import PROSE, bold, text


def columns(top):
    return prose("Left", top=top), prose("Right", 320, top)


def test_a_header_over_the_right_column_is_read_first(first_words):
    assert first_words(*columns(100), text("Report", 320, 50)) == ["Report", "Left", "Right"]


def test_a_footer_under_the_left_column_is_read_last(first_words):
    left, right = columns(600)
    assert first_words(left, text("Report", top=760), right) == ["Left", "Right", "Report"]


def test_a_line_far_from_the_top_is_no_header(first_words):
    left, right = columns(200)
    assert first_words(left, text("Report", 320, 150), right) == ["Left", "Report", "Right"]


def test_a_line_far_from_the_foot_is_no_footer(first_words):
    left, right = columns(200)
    assert first_words(left, text("Report", top=400), right) == ["Left", "Report", "Right"]


def test_the_first_line_of_a_paragraph_is_no_header(blocks):
    assert blocks(text(PROSE, top=50)) == [PROSE]


def test_a_bold_line_at_the_top_is_a_heading_unless_it_has_a_page_number(headings):
    assert headings(bold("Delivery", 50), text(PROSE, top=75)) == ["Delivery"]
    assert headings(bold("Delivery 17", 50), text(PROSE, top=75)) == []


def test_large_type_at_the_top_is_a_title_unless_it_fills_both_corners(headings):
    title, body = text("Annual report", top=40, size=16), text(PROSE, top=120)
    assert headings(title, body) == ["Annual report"]
    assert headings(title, text("Ash Limited", 450, 40, size=16), body) == []


def test_the_last_line_of_a_paragraph_is_no_footer(blocks):
    assert blocks(text(PROSE, top=740)) == [PROSE]


def test_a_large_page_number_is_a_footer(first_words):
    left, right = columns(600)
    assert first_words(left, text("17", top=760, size=18), right) == ["Left", "Right", "17"]


def test_a_small_bold_line_at_the_top_is_a_header(first_words):
    assert first_words(*columns(75), bold("Report", 50, 9, x=320)) == ["Report", "Left", "Right"]
