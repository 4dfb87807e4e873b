"""What depends on replaced text: longer words, links, list numbers and bound controls."""

import pytest

from tests.support import word
from tests.support.batches import File
from tests.support.edits import accept, operation, reject, replace, rewrite
from tests.support.word import control, field, p, text_box

RELATIONSHIPS = "word/_rels/document.xml.rels"
TITLE = (
    "<w:dataBinding w:prefixMappings=\"xmlns:a='http://purl.org/dc/elements/1.1/' "
    "xmlns:b='http://schemas.openxmlformats.org/package/2006/metadata/core-properties'\" "
    'w:xpath="/b:coreProperties[1]/a:title[1]" w:storeItemID="{6C3C8BC8-F283-45AE-878A-BAB7291924A1}"/><w:text/>'
)
TERMS = File.of(p("The Term ends on Termination."), p("A Renewal Term follows the Term."))


def test_a_match_inside_a_longer_word_is_named():
    assert "'Termination' (paragraph 1)" in TERMS.edit(replace("Term", "Period")).warnings["INSIDE_WORD"]


def test_whole_word_and_except_leave_their_matches():
    edited = TERMS.edit_both_ways(replace("Term", "Period", whole_word=True, **{"except": ["Renewal Term"]}))
    assert edited.texts == ["The Period ends on Termination.", "A Renewal Term follows the Period."]
    assert not edited.warnings


def test_an_exception_that_spares_nothing_is_named():
    edited = TERMS.edit(replace("Term", "Period", whole_word=True, **{"except": ["renewal Term"]}))
    assert "'renewal Term'" in edited.warnings["VALUE_NOT_USED"]


def test_no_match_says_when_the_options_left_them_all():
    assert "whole_word" in TERMS.refusal(replace("Termin", "x", whole_word=True)).message


def linking(markdown):
    return File.of(p()).edit(operation("insert_markdown_after", index=0, markdown=markdown))


def targets(file):
    return file.find("//*[@TargetMode]/@Target", RELATIONSHIPS)


@pytest.mark.parametrize(
    ("markdown", "edit", "target"),
    [
        ("To <ann@old.example> only.", replace("old.example", "new.example"), "mailto:ann@new.example"),
        ("To <ann@old.example> only.", rewrite(1, "To bob@old.example only."), "mailto:bob@old.example"),
        ("[a@old.example](mailto:a@old.example?subject=Hi)", replace("old", "new"), "mailto:a@new.example?subject=Hi"),
        ("[www.old.example](http://old.example/)", replace("old", "new"), "http://www.new.example"),
        ("<https://old.example/a>", replace("https://old.example/a", "bob@new.example"), "mailto:bob@new.example"),
        ("[+1 555 0100](tel:+15550100)", replace("0100", "0199"), "tel:+15550199"),
    ],
)
def test_a_link_follows_the_address_that_it_shows(markdown, edit, target):
    original = linking(markdown)
    edited, tracked = original.edit_both_ways(edit), original.edit(edit, track_changes=True)
    assert "LINK_UPDATED" in edited.warnings
    assert targets(edited) == targets(tracked.edit(accept())) == [target]
    assert targets(tracked.edit(reject())) == targets(original)


@pytest.mark.parametrize(
    "link",
    [
        field('HYPERLINK "mailto:ann@old.example"', "ann@old.example"),
        f"""<w:fldSimple w:instr='HYPERLINK "mailto:ann@old.example"'>{word.run("ann@old.example")}</w:fldSimple>""",
    ],
)
def test_a_link_that_is_a_field_follows_too(link):
    edited = File.of(p("To ", link)).edit_both_ways(replace("old.example", "new.example"))
    assert b"mailto:ann@new.example" in edited.part()
    assert b"old.example" not in edited.part()


@pytest.mark.parametrize(
    ("markdown", "edit"),
    [
        ("<https://old.example>", replace("https://old.example", "our site")),
        ("<https://old.example>", replace("https://old.example", "javascript:run()")),
        ("[Write to us](mailto:ann@old.example) at old.example", replace("old.example", "new.example")),
    ],
)
def test_a_link_that_cannot_follow_is_named(markdown, edit):
    original = linking(markdown)
    edited = original.edit(edit)
    assert targets(edited) == targets(original)
    assert "LINK_NOT_UPDATED" in edited.warnings


@pytest.mark.parametrize("edit", [replace("Sweep.", ""), rewrite(2, " ")])
def test_an_emptied_item_names_its_number(edit):
    items = (p(text, properties=word.numbered(1)) for text in ("Paint.", "Sweep."))
    edited = File.of(*items, numbering=word.numbering(1, word.level(0, "%1."))).edit(edit)
    assert "'2.'" in edited.warnings["LABEL_LEFT"]


def test_bound_controls_follow_their_property():
    around_paragraph = f"<w:sdt><w:sdtPr>{TITLE}</w:sdtPr><w:sdtContent>{p('Old')}</w:sdtContent></w:sdt>"
    bound, empty = control("Old", properties=TITLE), control(properties=TITLE)
    original = File.of(around_paragraph, p("On ", empty, "."), p("Old", text_box(p(bound))), footer=p(bound, " 1"))
    title = operation("set_metadata", title="New")
    edited = original.edit_both_ways(title, title)
    assert edited.texts == ["New", "On New.", "Old", "New", "New 1"]
    assert edited.find("//w:txbxContent//w:t/text()") == ["New", "New"]
    assert original.edit(replace("Old", "New"), title).texts == ["New", "On New.", "New", "New", "New 1"]


def test_a_property_that_no_control_shows_is_not_said_to_be_tracked():
    assert not TERMS.edit(operation("set_metadata", title="New"), track_changes=True).reply.tracked
