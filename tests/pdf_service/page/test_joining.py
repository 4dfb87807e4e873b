"""Words become phrases, and phrases text."""

import pytest

from docrelay_pdf.engines.model import Drawings, Style
from docrelay_pdf.geometry import Frame
from docrelay_pdf.page.joining import TextJoiner
from docrelay_pdf.page.lines import phrases
from docrelay_pdf.page.model import Line, Sheet, Word

BODY, SMALL = Style(10), Style(6)


def word(text, x, top=0, style=BODY, spaced=False):
    return Word(text, x, top, x + style.size / 2 * len(text), top + style.size, style, 0, spaced)


def line_of(*pieces):
    """A piece is a word, a gap in points, or a raised word that is marked with ^."""
    words, x = [], 0
    for piece in pieces:
        if isinstance(piece, str):
            words.append(word(piece[1:], x, -1, SMALL) if piece[0] == "^" else word(piece, x))
            x = words[-1].x1
        else:
            x += piece
    return Line(words)


def joined(*lines, mirrored=False):
    words = [each for line in lines for each in line.words]
    return TextJoiner(Sheet(Frame(600, 800), words, Drawings(), mirrored)).lines(lines)


@pytest.mark.parametrize(
    ("pieces", "text"),
    [
        (("\uf0a8", 5, "Item"), "• Item"),
        (("Take", 3, "2", "^n"), "Take 2^n"),
        (("Take", 3, "2", "^nd"), "Take 2nd"),
        (("Take", 3, "1", "^1", "⁄", "2"), "Take 1 1⁄2"),
        (("N", 3, "E", 3, "W", 7, "D", 3, "A", 3, "Y"), "NEW DAY"),
        (("A", 6, "B", 6, "C", 6, "D"), "A B C D"),
        (("日本", 4, "語", 9, "中文"), "日本語 中文"),
    ],
)
def test_a_line_is_joined_as_it_looks(pieces, text):
    assert joined(line_of(*pieces)) == text


def test_stretches_of_a_right_to_left_line_that_are_drawn_apart_go_by_their_place():
    line = line_of("1", 9, "fig", 3, "Blue", 3, "שלום")
    for each, order in zip(line.words, (9, 2, 1, 3), strict=True):
        each.order = order
    assert joined(line, mirrored=True) == "1 Blue fig שלום"


@pytest.mark.parametrize(
    ("end", "start", "text"),
    [
        ("pre-", "and", "pre- and more"),
        ("pay-", "ment", "payment more"),
        ("example.org/an-", "nex", "example.org/an-nex more"),
        ("and/", "or", "and/or more"),
        ("日本", "語", "日本語 more"),
    ],
)
def test_a_line_runs_into_the_next(end, start, text):
    assert joined(line_of(end), line_of(start, 3, "more")) == text


@pytest.mark.parametrize(
    ("words", "expected"),
    [
        ([word("a", 0), word("b", 12), word("c", 50)], ["ab", "c"]),
        ([word("b", 8), word("c", 50), word("a", 0)], ["ab", "c"]),
        ([word("a", 0), word("b", 7, top=-2, style=SMALL), word("c", 12, top=9)], ["ab", "c"]),
    ],
    ids=["drawn in turn", "drawn out of turn", "raised, and on the next line"],
)
def test_near_words_on_one_level_are_one_phrase(words, expected):
    assert sorted("".join(each.text for each in phrase.words) for phrase in phrases(words)) == expected
