"""Reading, searching and field extraction spell a word alike, as it looks."""

import pytest

from docrelay_pdf.page.index import index_pages
from docrelay_pdf.page.model import Purpose
from tests.support.pages import content_of, source_of, text_of
from tests.support.pdfs import shown

HEBREW = {"A": "א", "B": "ב", "C": "ג", "D": "ד"}


def spellings(path):
    return {text_of(path), index_pages(source_of(path), 1, 1)[0].text}


@pytest.mark.parametrize(
    ("drawn", "expected"),
    [
        (r"[(Herr M) -110 (\310) 445 (uller)] TJ", "Herr Müller"),
        (r"[(Jose) 445 (\302) -110 ( Marti)] TJ", "José Marti"),
        (r"[(Mart) 28 (\302) 305 (\365n here)] TJ", "Martín here"),
        (r"[(Herr ) -190 ] TJ 2.5 Ts (\310) Tj 0 Ts [527 (Ubel)] TJ", "Herr Übel"),
        (r"[(Type \301a\301 or x^a)] TJ", "Type `a` or x^a"),
        (r"[(Ru ) 278 (bber du ) 278 (ck)] TJ", "Rubber duck"),
        (r"[(Set ) 200 (tight)] TJ", "Set tight"),
    ],
    ids=["accent before", "accent after", "dotless", "raised", "beside", "roomless space", "narrow space"],
)
def test_accents_and_spaces_count_where_they_stand(raw, drawn, expected):
    path = raw(f"BT /F 11 Tf 60 700 Td {drawn} ET")
    assert spellings(path) == {expected}
    assert [word.text for word in content_of(path, purpose=Purpose.VALUES).sheets[0].words] == expected.split()


@pytest.mark.parametrize(
    ("printed", "expected"),
    [
        ("DCDCDC blue fig BABABA", "אבאבאב blue fig גדגדגד"),
        ("DCDCDC Model 3 BABABA", "אבאבאב Model 3 גדגדגד"),
        ("DCDCDC kg 30 BABABA", "אבאבאב 30 kg גדגדגד"),
        ("DCDCDC me@x.org -4.5% BABABA", "אבאבאב me@x.org -4.5% גדגדגד"),
        (r"DC \(DC BA\) BA", "אב (אב גד) גד"),
        (r"DC \)DC BA\( BA", "אב (אב גד) גד"),
        (r".DCDCDC \(blue fig\) BABABA", "אבאבאב (blue fig) גדגדגד."),
        (".Nova Limited DC Green Widget BA", "אב Green Widget גד Nova Limited."),
        ("we say DC BA in the morning", "we say אב גד in the morning"),
    ],
    ids=[
        "name",
        "name and number",
        "unit",
        "address",
        "brackets",
        "mirrored",
        "bracketed name",
        "mostly Latin",
        "quoted",
    ],
)
@pytest.mark.parametrize("turn", ["", "0 1 -1 0 800 0 cm "])
def test_a_line_of_two_directions_is_put_in_reading_order(raw, printed, expected, turn):
    assert spellings(raw(turn + shown(printed), HEBREW)) == {expected}


def test_a_narrow_no_break_space_parts_two_words(raw):
    path = raw("BT /F 11 Tf 60 700 Td [(except_) 460 (per)] TJ ET", {"_": "\xa0"})
    assert spellings(path) == {"except per"}
