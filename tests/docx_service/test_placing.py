"""Where new paragraphs go, and whose look they take."""

import pytest

from tests.support import word
from tests.support.batches import File
from tests.support.edits import insert, operation
from tests.support.word import level, numbered, p, run, style, table

SMALL = '<w:rFonts w:ascii="Arial"/><w:sz w:val="16"/>'
STYLES = style("Heading1", "heading 1", '<w:next w:val="Normal"/>') + style("Normal", "Normal")
LISTS = word.numbering(1, level(0, "%1."), level(1, "(%2)", "lowerLetter"))
PRICES = File.of(p(run("Intro", SMALL)), table([p(run("Bolt", "<w:b/>")), "2"]), p(run("Net.", SMALL)), styles=STYLES)


def markdown(index, text, **options):
    return operation("insert_markdown_after", index=index, markdown=text, **options)


def sizes(file, text):
    return file.find(f"//w:r[w:t='{text}']/w:rPr/w:sz/@w:val")


@pytest.mark.parametrize("edit", [insert(2, "New", style="Heading 1"), markdown(2, "# New")])
def test_a_heading_looks_like_the_nearest_of_its_style(edit):
    heading = p(run("Term", SMALL), style="Heading1", properties='<w:spacing w:before="90"/>')
    edited = File.of(heading, p("Text."), p("End."), styles=STYLES).edit_both_ways(edit)
    assert sizes(edited, "New") == ["16"]
    assert edited.find("//w:spacing/@w:before") == ["90", "90"]


def test_text_after_a_heading_looks_like_body_text_and_not_like_a_title():
    title, bold = p("TERMS", properties='<w:jc w:val="center"/>'), p(run("Scope", "<w:b/>"))
    file = File.of(title, p("Term", style="Heading1"), bold, p(run("Text.", SMALL)), styles=STYLES)
    assert sizes(file.edit_both_ways(insert(2, "New")), "New") == ["16"]


@pytest.mark.parametrize(
    "edit", [insert(3, "New", like=2), markdown(3, "New", like=2), markdown(3, "1. New", like=2)], ids=str
)
def test_like_gives_the_look_the_list_and_the_level(edit):
    blocks = p("One", properties=numbered(1)), p(run("Sub", SMALL), properties=numbered(1, 1)), p("Plain"), p("End")
    edited = File.of(*blocks, numbering=LISTS).edit_both_ways(edit)
    assert (edited.labels[3], sizes(edited, "New")) == ("(b)", ["16"])


def test_before_a_clause_is_outside_its_bookmark_and_in_its_list():
    clause = '<w:bookmarkStart w:id="1" w:name="_Ref1"/>' + p(
        "One", '<w:bookmarkEnd w:id="1"/>', properties=numbered(1)
    )
    edited = File.of(clause, numbering=LISTS).edit_both_ways(
        insert(1, "A", where="before"), insert(1, "B", where="before")
    )
    assert (edited.texts, edited.labels) == (["A", "B", "One"], ["1.", "2.", "3."])
    assert edited.find("//w:bookmarkStart/following::w:t/text()") == ["One"]


@pytest.mark.parametrize("edit", [insert(2, "New", where="after_table"), markdown(2, "New", where="after_table")])
def test_text_after_a_table_is_body_text(edit):
    edited = PRICES.edit_both_ways(edit)
    assert edited.find("//w:tbl/following-sibling::w:p//w:t/text()") == ["New", "Net."]
    assert sizes(edited, "New") == ["16"]


def test_a_table_after_a_table_is_kept_apart_from_it():
    edited = PRICES.edit_both_ways(markdown(3, "|a|\n|-|", where="after_table"))
    assert not edited.find("//w:tbl/following-sibling::*[1][self::w:tbl]")


@pytest.mark.parametrize("edit", [insert(3, "New", style="Heading 1"), markdown(3, "# New\n\nBy road.")])
def test_a_heading_after_the_last_cell_leaves_the_table_unless_told_to_stay(edit):
    edited = PRICES.edit_both_ways(edit)
    assert "TABLE_EDGE" in edited.warnings
    assert edited.find("//w:tbl//w:t/text()") == ["Bolt", "2"]
    assert "New" in PRICES.edit(edit | {"where": "after"}).find("//w:tbl//w:t/text()")


@pytest.mark.parametrize(
    ("edit", "texts"),
    [(insert(1, "New"), ["Fees", ". Due.", "New"]), (insert(2, "New", where="before"), ["New", "Fees", ". Due."])],
)
def test_nothing_comes_between_a_run_in_heading_and_its_text(edit, texts):
    heading = p("Fees", style="Heading1", properties="<w:rPr><w:vanish/><w:specVanish/></w:rPr>")
    edited = File.of(heading, p(". Due."), styles=STYLES).edit_both_ways(edit)
    assert (edited.texts, len(edited.find("//w:vanish"))) == (texts, 1)
    assert "RUN_IN_HEADING" in edited.warnings


@pytest.mark.parametrize(
    "edit",
    [insert(1, "New", where="after_table"), insert(1, "New", like=9), insert(1, "New", like=1, style="Heading 1")],
)
def test_a_wrong_place_or_model_is_refused(edit):
    assert PRICES.refusal(edit).code == "INVALID_ARGUMENT"


@pytest.mark.parametrize(
    ("edit", "underlined", "bold"),
    [
        (insert(1, "Audit of Records.  Once a year."), ["Audit of Records"], []),
        (insert(2, "Late payment: Interest runs."), ["Late payment"], []),
        (insert(1, "“Fees” means all charges."), [], ["Fees"]),
        (insert(1, "The buyer keeps records. They are audited."), [], []),
        (insert(1, "Audit. Once a year.", as_markdown=True), [], []),
    ],
    ids=str,
)
def test_a_title_or_a_defined_term_is_set_apart_as_in_its_siblings(edit, underlined, bold):
    titled = p(run("Term", '<w:u w:val="single"/>'), ".  It lasts for a year.")
    defining = p("“", run("Site", "<w:b/>"), "” means the depot.")
    edited = File.of(titled, p("Nothing is set apart."), defining).edit_both_ways(edit)
    new = f"//w:p[{edit['index'] + 1}]"
    assert edited.texts[edit["index"]] == edit["text"]
    assert edited.find(f"{new}/w:r[w:rPr/w:u]/w:t/text()") == underlined
    assert edited.find(f"{new}/w:r[w:rPr/w:b]/w:t/text()") == bold


UPRIGHT = '<w:sectPr><w:pgSz w:w="11906" w:h="16838"/></w:sectPr>'
TURNED = '<w:sectPr><w:pgSz w:w="16838" w:h="11906" w:orient="landscape"/></w:sectPr>'


@pytest.mark.parametrize(
    ("index", "where", "width"),
    [(0, "after", 9026), (2, "before", 9026), (1, "after_table", 9026), (2, "after", 13958), (3, "before", 13958)],
)
def test_markdown_is_as_wide_as_the_section_that_it_lands_in(index, where, width):
    file = File.of(table(["Cell"]), p("Upright", properties=UPRIGHT), p("Turned", properties=TURNED), p("End"))
    edited = file.edit(markdown(index, "| New |\n|---|\n| 1 |", where=where))
    assert edited.find("sum(//w:tbl[.//w:t='New']//w:gridCol/@w:w)") == width
