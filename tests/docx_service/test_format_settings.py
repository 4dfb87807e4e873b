"""format's ranges, typefaces, spacing and list levels."""

import pytest

from tests.support import word
from tests.support.batches import File
from tests.support.edits import delete, operation, restyle
from tests.support.word import level, numbered, p, run, style

LISTS = word.numbering(1, level(0, "%1."), level(1, "%1.%2"))


def items(*depths, numbering=LISTS):
    return File.of(*(p("Item", properties=numbered(1, depth)) for depth in depths), numbering=numbering)


def test_a_range_takes_a_typeface_a_size_and_a_highlight():
    themed, greek = run("a", '<w:rFonts w:asciiTheme="minorHAnsi"/>'), run("m", '<w:rFonts w:ascii="Symbol"/>')
    edit = restyle(1, through=3, font="Georgia", size_pt=10.5, highlight="light grey")
    edited = File.of(p(themed, greek), p("gone"), p("b"), p("c")).edit_both_ways(edit, delete(2))
    assert edited.find("//w:r/w:rPr/w:rFonts/@w:ascii | //@w:asciiTheme") == ["Georgia", "Symbol", "Georgia"]
    assert edited.find("//w:r[w:rPr/w:sz/@w:val=21][w:rPr/w:highlight/@w:val='lightGray']/w:t/text()") == [
        "a",
        "m",
        "b",
    ]
    assert not edited.edit(restyle(1, through=2, highlight="none")).find("//w:highlight")


def test_find_in_a_range_formats_only_its_matches():
    edited = File.of(p("a fee"), p("none"), p("fee")).edit_both_ways(restyle(1, through=3, find="fee", bold=True))
    assert (edited.find("//w:r[w:rPr/w:b]/w:t/text()"), edited.reply.results[0].count) == (["fee", "fee"], 2)


def test_spacing_and_keeping_win_over_the_style():
    web = style("Web", "Web", '<w:pPr><w:keepNext/><w:spacing w:beforeAutospacing="1"/></w:pPr>')
    file = File.of(p("a", style="Web", properties='<w:spacing w:line="300"/>'), p("b"), styles=web)
    edited = file.edit_both_ways(
        restyle(1, space_before_pt=0, space_after_pt=6, keep_with_next=False), restyle(2, keep_with_next=True)
    )
    assert edited.find("//w:spacing[@w:line=300][@w:before=0][@w:beforeAutospacing=0][@w:after=120]")
    assert [item.values() for item in edited.find("//w:keepNext")] == [["0"], []]


@pytest.mark.parametrize(
    ("edits", "labels"),
    [
        ([restyle(3, list_level=2)], "1. 1.1 1.2 2."),
        ([restyle(2, list_level=1)], "1. 2. 3. 4."),
        ([restyle(2, through=4, list_level=2)], "1. 1.1 1.2 1.3"),
        ([restyle(3, restart=True)], "1. 1.1 1. 2."),
        ([restyle(3, list_level=2, restart=True)], "1. 1.1 1.1 2."),
    ],
)
def test_items_are_promoted_demoted_and_restarted(edits, labels):
    assert " ".join(items(0, 1, 0, 0).edit_both_ways(*edits).labels) == labels


def test_restarting_a_list_that_starts_at_five_takes_its_other_items_along():
    from_five = '<w:lvlOverride w:ilvl="0"><w:startOverride w:val="5"/></w:lvlOverride>'
    file = File.of(*[p("Item", properties=numbered(2))] * 2, numbering=LISTS + word.list_of(1, 2, from_five))
    assert (file.labels, file.edit_both_ways(restyle(1, restart=True)).labels) == (["5.", "6."], ["1.", "2."])


def test_a_demoted_clause_takes_the_style_and_the_indent_of_its_new_siblings():
    tied = [level(depth, text, extra=f'<w:pStyle w:val="H{depth}"/>') for depth, text in enumerate(["%1.", "%1.%2"])]
    styles = "".join(style(f"H{n}", f"heading {n + 1}", f"<w:pPr>{numbered(1, n)}</w:pPr>") for n in (0, 1))
    clauses = [p("Clause", style=f"H{n}", properties=f'<w:ind w:left="{n}00"/>') for n in (0, 1, 0)]
    edited = File.of(*clauses, styles=styles, numbering=word.numbering(1, *tied)).edit_both_ways(
        restyle(3, list_level=2)
    )
    assert edited.labels == ["1.", "1.1", "1.2"]
    assert edited.find("//w:p[3]/w:pPr/*/@*") == ["H1", "100"]


def test_an_item_from_markdown_is_demoted():
    file = File.of(p()).edit(operation("insert_markdown_after", index=0, markdown="1. One\n2. Two\n3. Three"))
    assert file.edit_both_ways(restyle(2, list_level=2)).labels[:3] == ["1.", "a.", "2."]


@pytest.mark.parametrize(
    "settings",
    [
        {"size_pt": 0},
        {"size_pt": 10.2},
        {"highlight": "pink"},
        {"font": " "},
        {"space_after_pt": -1},
        {"list_level": 0},
    ],
    ids=str,
)
def test_a_setting_that_word_does_not_have_is_refused(settings):
    assert next(iter(settings)) in items(0).refusal(restyle(1, **settings)).message


def test_a_level_needs_a_list_that_has_it():
    assert "no level 3" in items(0).refusal(restyle(1, list_level=3)).message
    assert "in no list" in File.of(p("1. Typed")).refusal(restyle(1, restart=True)).message


def test_a_typeface_spares_a_symbol_font_that_comes_from_a_style():
    symbol = '<w:rPr><w:rFonts w:ascii="Symbol"/></w:rPr>'
    styles = style("Greek", "Greek", symbol, "character") + style("Formula", "Formula", symbol)
    dose = p("5 ", run("m", '<w:rStyle w:val="Greek"/>'), "g")
    file = File.of(dose, p("a", run("x", '<w:rFonts w:ascii="Georgia"/>'), style="Formula"), styles=styles)
    edited = file.edit_both_ways(restyle(1, through=2, font="Arial"))
    assert edited.texts == ["5 μg", "αx"]
    assert edited.find("//w:r[w:rPr/w:rFonts/@w:ascii='Arial']/w:t/text()") == ["5 ", "g", "x"]


@pytest.mark.parametrize(
    ("font", "stays"),
    [("ZapfDingbats", True), ("MT Extra", True), ("Libre Barcode 39", True), ("Calibri (Headings)", False)],
)
def test_a_typeface_spares_every_font_that_draws_pictures(font, stays):
    edited = File.of(p(run("4", f'<w:rFonts w:ascii="{font}"/>'))).edit(restyle(1, font="Arial"))
    assert edited.find("//w:r//@w:ascii") == [font if stays else "Arial"]


def test_a_new_style_spares_the_symbol_font_that_the_old_one_gave():
    symbol = '<w:rPr><w:rFonts w:ascii="Symbol"/></w:rPr>'
    styles = style("Greek", "Greek", symbol, "character") + style("Formula", "Formula", symbol)
    styles += style("Strong", "Strong", "<w:rPr><w:b/></w:rPr>", "character") + style("Body", "Body")
    file = File.of(p("5 ", run("m", '<w:rStyle w:val="Greek"/>'), "g"), p("a", style="Formula"), styles=styles)
    edited = file.edit_both_ways(restyle(1, find="5 μg", style="Strong"), restyle(2, style="Body"))
    assert edited.texts == ["5 μg", "α"]
