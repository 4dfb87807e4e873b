"""Text whose meaning lies in more than its letters: in reading, searching and editing."""

import pytest

from tests.support import word
from tests.support.edits import insert, reject, replace, rewrite
from tests.support.product import warning_codes
from tests.support.word import cell, field, level, numbered, numbering, p, run, style, table

RAISED = '<w:vertAlign w:val="superscript"/>'
LOWERED = '<w:vertAlign w:val="subscript"/>'
STRUCK = "<w:strike/>"
FILLER = "The supplier shall keep complete records of every delivery and show them on request. " * 3


def font(name):
    return f'<w:rFonts w:ascii="{name}" w:hAnsi="{name}"/>'


def lines(product, path, tool="docx_read", **options):
    return product.result(tool, path=path, **options).content[0].text.splitlines()[1:]


def stored(path, condition):
    return "".join(word.find(path, f"//w:r[w:rPr/{condition}]/w:t/text()"))


def test_struck_words_and_links_are_marked(product, docx):
    path = docx(
        p("It is ", run("not", STRUCK), run(" now ", "<w:dstrike/>"), "due. ", word.link("See"), "."),
        p("Gone ", run("but this", '<w:strike w:val="0"/>'), style="Old"),
        p(field('HYPERLINK "mailto:ann@example.com"', "Write")),
        styles=style("Old", "Old", f"<w:rPr>{STRUCK}</w:rPr>"),
    )
    first, second, third = product.paragraphs(path)
    assert (first["struck"], second["struck"]) == (["not now"], ["Gone"])
    assert [(link["text"], link["target"]) for link in third["links"]] == [("Write", "mailto:ann@example.com")]
    assert lines(product, path)[0] == "[1] It is ~~not now~~ due. [See](#top)."
    assert product.call("docx_search", path=path, query="due")["hits"][0]["struck"] == ["not now"]
    assert warning_codes(product.call("docx_search", path=path, query="example.com")) == {"LINK_MATCH"}


def test_each_piece_of_a_long_paragraph_keeps_its_own_struck_words(product, docx):
    path = docx(p(FILLER, run("never", STRUCK), " ", FILLER))
    pieces = product.collect("paragraphs", "docx_read", path=path, max_chars=200)
    (piece,) = (item for item in pieces if "struck" in item)
    assert piece["text"][piece["struck_starts"][0] :].startswith("never")


def test_figures_and_symbols_read_as_they_look(product, docx):
    path = docx(
        p("10", run("-6", RAISED), " of SO", run("2", LOWERED), " on the 1", run("st", RAISED)),
        p("5 ", run("m", font("Symbol")), "g ", run("þ", font("Wingdings"))),
        p(run("a", font("Webdings"))),
    )
    reply = product.call("docx_read", path=path)
    assert [item["text"] for item in reply["paragraphs"][:2]] == ["10⁻⁶ of SO₂ on the 1st", "5 μg ☑"]
    assert warning_codes(reply) == {"SYMBOL_NOT_READ"}


@pytest.mark.parametrize(("query", "indices"), [("10⁶", [1]), ("106", [1, 2])])
def test_a_raised_figure_is_found_by_either_spelling(product, docx, query, indices):
    path = docx(p("10", run("6", RAISED)), p("106"))
    assert [hit["index"] for hit in product.call("docx_search", path=path, query=query)["hits"]] == indices


@pytest.mark.parametrize("tracked", [False, True])
@pytest.mark.parametrize(
    ("edit", "text", "raised", "is_guessed"),
    [
        (replace("10⁶", "10⁸"), "Give 10⁸ cells", "8", False),
        (replace("⁶", "¹² more"), "Give 10¹² more cells", "12", False),
        (replace("10⁶", "10⁶ live"), "Give 10⁶ live cells", "6", False),
        (replace("10⁶", "106"), "Give 106 cells", "", False),
        (replace("106", "108"), "Give 10⁸ cells", "8", True),
        (replace("6", "8"), "Give 10⁸ cells", "8", True),
        (replace("106", "100"), "Give 100 cells", "", False),
        (replace("106", "1250"), "Give 1250 cells", "", False),
        (rewrite(1, "Give 10⁸ cells"), "Give 10⁸ cells", "8", False),
        (rewrite(1, "Take 106 cells"), "Take 10⁶ cells", "6", True),
    ],
)
def test_a_figure_stays_raised_when_edited(product, docx, edit, text, raised, is_guessed, tracked):
    path = docx(p("Give 10", run("6", RAISED), " cells"))
    reply = product.edit(path, edit, track_changes=tracked)
    assert product.texts(path) == [text]
    assert stored(path, "w:vertAlign") == raised
    assert ("FIGURES_RESPELLED" in warning_codes(reply)) == is_guessed


def test_text_beside_a_figure_that_a_style_raises_is_on_the_line(product, docx):
    path = docx(
        p("See", run("3", '<w:rStyle w:val="Up"/>')),
        styles=style("Up", "Up", f"<w:rPr>{RAISED}</w:rPr>", "character"),
    )
    product.edit(path, replace("³", "³ and 4"))
    assert product.texts(path) == ["See³ and 4"]


def test_new_letters_do_not_take_a_symbol_font(product, docx):
    path = docx(p("5 ", run("m", font("Symbol")), "g"))
    product.edit(path, replace("μg", "mg"), track_changes=True)
    assert product.texts(path) == ["5 mg"]
    product.edit(path, reject())
    assert product.texts(path) == ["5 μg"]


def test_a_new_paragraph_takes_no_symbol_font_or_strike_from_its_neighbour(product, docx):
    path = docx(p(run("abg", font("Symbol"))), p(run("Old terms", STRUCK)), p(run("12", RAISED)))
    product.edit(path, insert(1, "Greek"), insert(2, "New terms"), insert(3, "Page 4"))
    added = product.paragraphs(path)[1::2]
    assert [(item["text"], item.get("struck")) for item in added] == [
        ("Greek", None),
        ("New terms", None),
        ("Page 4", None),
    ]


def test_new_text_is_struck_only_within_struck_text(product, docx):
    path = docx(p("Pay ", run("ten", STRUCK)), p(run("ten", STRUCK), " days"), p(run("in ten days", STRUCK)))
    reply = product.edit(
        path, rewrite(1, "Pay ten twenty"), rewrite(2, "a week"), replace("ten", "six", index=3)
    )  # fmt: skip
    assert [item.get("struck") for item in product.paragraphs(path)] == [["ten"], None, ["in six days"]]
    assert [(item["code"], item["index"]) for item in reply["warnings"]] == [("NEW_TEXT_STRUCK", 3)]


def test_an_outline_gives_a_clause_by_its_title_and_down_to_a_depth(product, docx):
    first, second = '<w:outlineLvl w:val="0"/>', '<w:outlineLvl w:val="1"/>'
    path = docx(
        p("Fees", properties=first), p(f"U.S. Taxes. {FILLER}", properties=second), p(FILLER, properties=second)
    )
    heading, titled, untitled = product.paragraphs(path, mode="outline")
    assert ("clipped" in heading, titled["clipped"], titled["text"]) == (False, True, "U.S. Taxes.")
    assert untitled["text"].startswith("The supplier shall") and len(untitled["text"]) < 70
    assert [item["index"] for item in product.paragraphs(path, mode="outline", depth=1)] == [1]
    product.refusal("INVALID_ARGUMENT", "docx_read", path=path, depth=1)


def test_a_clause_comes_before_its_line_in_the_contents(product, docx):
    path = docx(
        p("1. Orders ........ 2"),
        p("2. Delivery ...... 3"),
        p("Orders", properties=numbered(1)),
        p("Delivery", properties=numbered(1)),
        numbering=numbering(1, level(0, "%1.")),
    )
    assert [hit["index"] for hit in product.call("docx_search", path=path, query="Section 2")["hits"]] == [4, 2]


def test_a_table_is_a_line_for_each_row(product, docx):
    wide = cell("Total", '<w:gridSpan w:val="2"/>')
    path = docx(table(["Item", "a|b", p("Net") + p("EUR")], [wide, "[9] 4"]), p("After"))
    assert lines(product, path) == [
        r"[1, table 1 r1c1] Item | [2] a\|b | [3] Net [4] EUR",
        r"[5, table 1 r2c1] Total | [6, c3] \[9] 4",
        "[7] After",
    ]
