"""Blanks as templates write them, and what only looks like one."""

from types import SimpleNamespace

import pytest

from docrelay_docx.filling.listing import list_fields
from tests.support import forms, word
from tests.support.batches import File
from tests.support.edits import operation
from tests.support.word import field, field_mark, p, run, table

MARKED = '<w:b/><w:highlight w:val="yellow"/>'
BREAK = "<w:r><w:br/></w:r>"


def fill(values, **options):
    return operation("fill", values=values, **options)


def listed(file):
    return list_fields(SimpleNamespace(content=file.content))


def names(*blocks):
    return [item.name for item in listed(File.of(*blocks)).fields]


def code(text):
    return f'<w:r><w:instrText xml:space="preserve"> {text} </w:instrText></w:r>'


@pytest.mark.parametrize(
    "blank",
    [
        *("{customer_name}", "{ Start Date }", "[Provider Name]", "[COMPANY]", "[[Buyer]]", "[date]", "[Address 1]"),
        *("[insert the 2026 price]", "[Date by which the offer must be accepted]", "[DD/MM/YYYY]", "[P.O. number]"),
        *("[Straße]", "[氏名]", "[start_at]"),
    ],
)
def test_a_blank_is_listed_by_its_name(blank):
    assert names(p(f"Write {blank} here.")) == [blank.strip("[]{} ")]


@pytest.mark.parametrize(
    "text",
    [
        *("[12]", "[1, 7–9]", "[2019] EWCA", "[Smith 2020]", "[§ 704(a)]", "[Knu84]", "[iv]", "[Exhibit A]", "[sic]"),
        *("[Emphasis added]", "[Reserved]", "[Signature page follows]", "[T]he", "Service[s]", "[…]", "[***]", "{x}"),
        *("{a, b}", '{"key": 1}', "{A28C88D8-C0E3-44F0-B5D7-F65D8B9F7EC9}"),
    ],
)
def test_prose_in_brackets_is_no_blank(text):
    found = listed(File.of(p(f"As said {text} here.")))
    assert (list(found.fields), list(found.warnings)) == ([], [])


@pytest.mark.parametrize(
    "words",
    ["not", "OR", "Buyer/Seller", "30/60", "and its name", "The Buyer shall pay", "Drafting note: choose", "exclusive"],
)
def test_an_option_is_not_missed_but_can_be_filled(words):
    file = File.of(p(f"{{name}} may [{words}] sell."))
    assert [item.name for item in listed(file).fields] == ["name"]
    assert list(file.edit(fill({"name": "Ann"})).warnings) == ["BRACKETS_LEFT"]
    both = file.edit(fill({"name": "Ann", words: "never"}))
    assert (both.texts, both.warnings) == (["Ann may never sell."], {})


def test_a_highlight_makes_a_blank_of_a_small_word():
    assert names(p("To ", run("[vendor]", MARKED))) == ["vendor"]


def test_a_prompt_a_citation_field_and_struck_text_are_no_blanks():
    blocks = p(forms.blank("who", prompt="[Your Name]"), field("CITATION a", "[Smith]"), run("[Old]", "<w:strike/>"))
    assert names(blocks) == ["who"]


def test_a_name_fills_all_and_an_id_one_without_the_highlight():
    file = File.of(p(run("[Party]", MARKED), " and ", run("[Party]", MARKED), " on [●]"), p("{Party}"))
    _, second, nameless, _ = listed(file).fields
    filled = file.edit_both_ways(fill({"Party": "Ann", second.id: "Bo", nameless.name: "Monday"}))
    assert filled.texts == ["Ann and Bo on Monday", "Ann"]
    assert (filled.find("//w:highlight"), filled.find("//w:r[w:rPr/w:b]/w:t/text()")) == ([], ["Ann", "Bo"])


def test_boxes_are_ticked_by_their_labels_and_never_missed():
    file = File.of(p("[   ] Monthly"), p("[ x ] Yearly"), p("Yes [ ] No [ ]"), p("Pay within [  ] days."))
    assert [(item.name, item.type, item.value) for item in listed(file).fields] == [
        ("Monthly", "checkbox", "false"),
        ("Yearly", "checkbox", "true"),
        ("Yes", "checkbox", "false"),
        ("No", "checkbox", "false"),
        ("#b4-1", "placeholder", ""),
    ]
    filled = file.edit_both_ways(fill({"Monthly": True, "Yearly": False, "Yes": "yes", "#b4-1": 1}))
    assert filled.texts == ["[ x ] Monthly", "[   ] Yearly", "Yes [x] No [ ]", "Pay within 1 days."]
    assert filled.warnings == {}


def test_merge_fields_become_text_by_their_switches():
    simple = f'<w:fldSimple w:instr=" MERGEFIELD Last \\* Upper \\* MERGEFORMAT ">{run("«Last»", MARKED)}</w:fldSimple>'
    unshown = field_mark("begin") + code("MERGEFIELD Town") + field_mark("end")
    file = File.of(
        p(field('MERGEFIELD "First Name" \\f " "', "«First Name»"), field('MERGEFIELD Middle \\f " "', "«M»"), simple),
        p("In ", unshown, " on ", field('MERGEFIELD Day \\@ "d MMMM yyyy"', "«Day»")),
        p(field('MERGEFIELD Sum \\# "0.00"', "{Sum}")),
    )
    assert {item.type for item in listed(file).fields} == {"merge_field"}
    edit = fill({"First Name": "Ann", "Middle": "", "Last": "Lee", "Town": "Oslo", "Day": "2026-03-05", "Sum": "7"})
    filled = file.edit(edit)
    assert filled.texts == file.edit(edit, track_changes=True).texts == ["Ann LEE", "In Oslo on 5 March 2026", "7"]
    assert filled.find("//w:fldChar | //w:instrText | //w:fldSimple | //w:highlight") == []
    assert filled.find("//w:r[w:rPr/w:b]/w:t/text()") == ["LEE"]
    assert list(filled.warnings) == ["MERGE_FORMAT_NOT_APPLIED"]


def test_a_merge_field_in_a_condition_is_named():
    inner = field("MERGEFIELD Sex", "«Sex»")
    condition = field_mark("begin") + code("IF") + inner + code('= "f" "Ms" "Mr"') + field_mark("separate")
    found = listed(File.of(p(condition, "Mr", field_mark("end"))))
    assert (list(found.fields), [item.code for item in found.warnings]) == ([], ["MERGE_FIELD_NOT_REACHED"])


@pytest.mark.parametrize("tag", ["{% if late %}", "{%tr for a in b %}", "{{#items}}", "{/items}", "{IF a}", "{END-IF}"])
def test_a_tag_is_named_and_left(tag):
    filled = File.of(p(f"{tag}{{name}}")).edit(fill({"name": "Ann"}))
    assert filled.texts == [f"{tag}Ann"]
    assert list(filled.warnings) == ["TAG_NOT_RUN"]
    assert f"{tag} (paragraph 1)" in filled.warnings["TAG_NOT_RUN"]


def test_drop_empty_closes_up_an_address():
    file = File.of(
        p("{name}"),
        p(field("MERGEFIELD unit", "«unit»")),
        p("{town}, {zip}"),
        p("Unit {unit}"),
        p(),
        p("{unit}", BREAK, "{name}", BREAK, "{town}", BREAK, "[Country]", BREAK, "{town}", BREAK, "{zip}"),
        p("{unit}", word.picture()),
    )
    values = {"name": "Ann", "unit": "", "town": None, "zip": ""}
    assert len(file.edit(fill(values)).texts) == 7
    filled = file.edit_both_ways(fill(values, drop_empty=True))
    assert filled.texts == ["Ann", "Unit ", "", "Ann\n[Country]", ""]
    assert list(filled.warnings) == ["UNFILLED", "FIELD_REMOVED"]


def test_drop_empty_takes_controls_and_leaves_each_cell_a_paragraph():
    file = File.of(p(forms.blank("unit")), table([p("{to.name}") + p("{to.unit}"), "{to.unit}"]), p("End"))
    people = [{"name": "Ann", "unit": ""}, {"name": "Bo", "unit": ""}]
    edit = fill({"unit": "", "to": people}, drop_empty=True)
    assert file.edit(edit).texts == ["Ann", "", "Bo", "", "End"]
    assert file.edit(edit, track_changes=True).edit(operation("accept_changes")).texts == ["Ann", "", "Bo", "", "End"]


def test_a_blank_that_has_no_name_is_listed_with_the_words_around_it():
    file = File.of(p("The buyer will pay a fee of [$______] each month, and will do so within [ # ] days."))
    fee, days = (item.prompt for item in listed(file).fields)
    assert "fee of [$______] each month" in fee and "within [ # ] days" in days
