"""What is drawn besides text is told apart as rules, shading, pictures, curves and dots."""

import pytest

from tests.support.pages import content_of
from tests.support.pdfs import shown

PICTURE = "BI /W 1 /H 1 /BPC 8 /CS /G /F /AHx ID 80> EI "


@pytest.fixture
def drawn(raw):
    return lambda content: content_of(raw(shown("Text") + content)).sheets[0].drawings


def test_a_rule_drawn_in_pieces_is_one(drawn):
    drawings = drawn("50 500 50 1 re f 101 500.5 99 1 re f 300 500 50 1 re f")
    assert [rule[1:] for rule in drawings.horizontal] == [(50, 200, True), (300, 350, True)]


def test_a_cell_shaded_in_pieces_has_edges_only_outside(drawn):
    drawings = drawn("0.8 g 50 500 100 20 re f 50 520 100 20 re f")
    assert [(rule.at, rule.drawn) for rule in drawings.horizontal] == [(260, False), (300, False)]


def test_a_picture_is_as_large_as_its_clip(drawn):
    assert drawn("100 400 100 100 re W n 400 0 0 400 50 200 cm " + PICTURE).pictures == [(100, 300, 200, 400)]


def test_a_small_square_is_a_dot_and_a_larger_one_is_not(drawn):
    assert drawn("50 500 4 4 re f 80 500 12 12 re f").dots == [(50, 296, 54, 300)]


def test_a_letter_drawn_as_an_outline_gives_no_rules(drawn):
    drawings = drawn("50 500 m 60 500 l 60 502 l 52 502 l 52 512 l 50 512 l h f")
    assert (len(drawings.curves), drawings.horizontal, drawings.vertical) == (1, [], [])
