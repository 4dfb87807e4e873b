"""New text runs in its own direction, whichever operation writes it."""

import pytest

from tests.support.edits import comment, insert, insert_row, operation, replace, restyle, rewrite
from tests.support.word import MAIN, control, find, p, run, style, table

HEBREW = "שלום עולם."
BIDI, RTL = "<w:bidi/>", "<w:rtl/>"
NAME = '<w:tag w:val="name"/>'
either_way = pytest.mark.parametrize("tracked", [False, True])


def hebrew(text=HEBREW):
    return p(run(text, RTL), properties=BIDI)


def right_to_left(path, part=MAIN):
    """The text of each such run, and whether each paragraph is so."""
    runs = find(path, "//w:r[w:rPr/w:rtl]/w:t/text()", part)
    return runs, [paragraph.find("{*}pPr/{*}bidi") is not None for paragraph in find(path, "//w:p", part)]


@either_way
def test_a_new_paragraph_takes_its_own_direction_and_figures_their_neighbours(product, docx, tracked):
    path = docx(p("Hello."), hebrew("אחד"))
    product.edit(path, insert(1, HEBREW), insert(2, "English."), insert(2, "12"), track_changes=tracked)
    assert right_to_left(path) == ([HEBREW, "אחד", "12"], [False, True, True, False, True])


def test_each_cell_of_a_new_row_takes_its_own_direction(product, docx):
    path = docx(table([p("Name"), hebrew("שם")]), p())
    product.edit(path, insert_row(1, HEBREW, "English"))
    assert right_to_left(path) == (["שם", HEBREW], [False, True, True, False, False])


def test_each_line_of_a_comment_takes_its_own_direction(product, docx):
    path = docx(p("Hello."))
    product.edit(path, comment(1, f"{HEBREW}\nEnglish."))
    assert right_to_left(path, "word/comments.xml") == ([HEBREW], [True, False])


@either_way
@pytest.mark.parametrize(
    ("paragraph", "edit", "expected"),
    [
        (p("Dear Sir, hello."), replace("Sir", "דוד כהן"), ["דוד כהן"]),
        (p("Dear Sir, hello."), replace("Dear Sir", "Dear דוד Sir"), ["דוד"]),
        (p("One and two."), rewrite(1, "One אחד and שתיים."), ["אחד", "שתיים"]),
        (p("Hello there."), rewrite(1, HEBREW), [HEBREW]),
        (hebrew(), replace("עולם", "Acme Ltd"), ["שלום ", "."]),
        (hebrew(), rewrite(1, "Hello there."), []),
        (p("Dear {{name}},"), operation("fill", values={"name": "דוד"}), ["דוד"]),
        (p("Dear ", control(properties=NAME)), operation("fill", values={"name": "דוד"}), ["דוד"]),
        (p(HEBREW), replace("עולם", "דוד"), []),  # a file that marks no direction is followed
    ],
)
def test_words_written_into_a_paragraph_take_their_own_direction(product, docx, paragraph, edit, expected, tracked):
    path = docx(paragraph)
    _, directions = right_to_left(path)
    reply = product.edit(path, edit, track_changes=tracked)
    assert right_to_left(path) == (expected, directions)
    assert product.texts(path) == [reply["results"][0]["changes"][0]["after"]]


def test_words_of_the_same_direction_and_figures_stay_in_their_run(product, docx):
    path = docx(hebrew("שלום עולם 12"))
    product.edit(path, replace("עולם", "דוד"), replace("12", "30"))
    assert right_to_left(path) == (["שלום דוד 30"], [True])


def test_words_that_change_direction_stay_bold(product, docx):
    path = docx(p(run("Dear Sir", "<w:b/>")))
    product.edit(path, replace("Sir", "דוד"))
    assert find(path, "//w:r[w:rPr/w:bCs]/w:t/text()") == ["דוד"]


@either_way
@pytest.mark.parametrize(
    ("prompt", "text", "expected"),
    [
        (p("Terms"), f"{HEBREW}\nEnglish.", ([HEBREW], [True, False, False])),
        (
            p(run("תנאים", RTL), properties=f"{BIDI}<w:rPr>{RTL}</w:rPr>"),
            f"English.\n{HEBREW}",
            ([HEBREW], [False, True, False]),
        ),
    ],
)
def test_each_paragraph_of_a_rich_text_control_takes_its_own_direction(product, docx, prompt, text, expected, tracked):
    path = docx(control(prompt, properties=NAME), p("End."))
    product.edit(path, operation("fill", values={"name": text}), track_changes=tracked)
    assert right_to_left(path) == expected


def test_right_is_the_pages_right_where_the_default_direction_is_from_the_right(product, docx):
    defaults = f"<w:docDefaults><w:pPrDefault><w:pPr>{BIDI}</w:pPr></w:pPrDefault></w:docDefaults>"
    path = docx(p(run(HEBREW, RTL)), styles=defaults + style("Normal", "Normal"))
    product.edit(path, restyle(1, alignment="right"))
    assert find(path, "//w:jc/@w:val") == ["left"]
