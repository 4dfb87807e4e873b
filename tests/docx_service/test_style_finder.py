"""Every tool means the same style by one name, and adds a missing one in the same way."""

import pytest

from tests.support.batches import File
from tests.support.edits import restyle
from tests.support.looks import NORMAL, STYLES
from tests.support.product import warning_codes
from tests.support.programs import schema_errors
from tests.support.word import find, level, numbered, numbering, p, style

OWN_STYLES = (
    NORMAL
    + style("berschrift1", "Überschrift 1")
    + style("Zitat", "Zitat")
    + style("a7", "Clause Text", '<w:aliases w:val="CT,Clause"/>')
    + style("normal0", "normal")
)
MEANINGS = {
    "Heading 1": "berschrift1",
    "标题 1": "berschrift1",
    "Quote": "Zitat",
    "clausetext": "a7",
    "A7": "a7",
    "CT": "a7",
}


def style_ids(path):
    return find(path, "//w:style/@w:styleId", STYLES)


def by_format(product, path, name):
    product.edit(path, restyle(1, style=name))


def by_block(product, path, name):
    block = {"block_type": "paragraph", "runs": [{"text": "Text"}], "style": {"name": name}}
    product.call("write_contents_to_docx", file_path=path, contents=[block])


@pytest.mark.parametrize("write", [by_format, by_block])
@pytest.mark.parametrize("name", MEANINGS)
def test_a_style_is_found_by_id_name_alias_and_translation(product, docx, write, name):
    path = docx(p("Text"), styles=OWN_STYLES)
    before = style_ids(path)
    write(product, path, name)
    assert find(path, "//w:pStyle/@w:val") == [MEANINGS[name]]
    assert style_ids(path) == before


def test_a_translated_heading_has_its_level():
    file = File.of(p("Umfang", style="berschrift1"), styles=OWN_STYLES)
    assert file.read().paragraphs[0].level == 1


def test_what_follows_a_translated_heading_is_body_text():
    file = File.of(p("Umfang", style="berschrift1"), p("Text."), styles=OWN_STYLES)
    edited = file.edit({"op": "insert_paragraph_after", "index": 1, "text": "New"})
    assert edited.find("//w:p[.//w:pStyle/@w:val='berschrift1']//w:t/text()") == ["Umfang"]


def test_a_translated_quotation_is_not_taken_for_body_text():
    file = File.of(p("Text."), p("A quotation that outweighs the text.", style="Zitat"), styles=OWN_STYLES)
    edited = file.edit({"op": "insert_markdown_after", "index": 1, "markdown": "New"})
    assert edited.find("//w:p[.//w:pStyle/@w:val='Zitat']//w:t/text()") == ["A quotation that outweighs the text."]


def test_markdown_takes_the_translated_styles(product, docx):
    path = docx(p("Text"), styles=OWN_STYLES)
    product.edit(path, {"op": "insert_markdown_after", "index": 1, "markdown": "# Head\n\n> Said"})
    assert find(path, "//w:pStyle/@w:val") == ["berschrift1", "Zitat"]


def test_an_incoming_style_updates_its_translation(product, docx):
    path = docx(p("Text"), styles=OWN_STYLES)
    product.call("write_styles_to_docx", file_path=path, styles={"paragraph_styles": [{"name": "Quote", "bold": True}]})
    assert find(path, "//w:style[w:rPr/w:b]/@w:styleId", STYLES) == ["Zitat"]


def test_a_second_style_called_normal_does_not_pass_for_the_default(product, docx):
    path = docx(p("Text", style="a7"), styles=OWN_STYLES)
    by_format(product, path, "normal")
    assert product.call("docx_read", path=path)["paragraphs"][0]["style"] == "Normal"


@pytest.mark.parametrize("write", [by_format, by_block])
def test_a_missing_heading_is_added_whatever_the_language_of_its_name(product, docx, write):
    path = docx(p("Text"), styles=OWN_STYLES)
    write(product, path, "Überschrift 2")
    assert find(path, "//w:pStyle/@w:val") == ["Heading2"]


def test_two_names_that_one_call_brings_stay_two_styles(product, tmp_path):
    path = tmp_path / "new.docx"
    blocks = [{"block_type": "paragraph", "style": {"name": name}} for name in ("Footnote Text", "Footnote")]
    product.call("write_contents_to_docx", file_path=path, contents=blocks)
    assert find(path, "//w:pStyle/@w:val") == ["FootnoteText", "Footnote"]


def test_a_built_in_style_that_we_do_not_define_comes_from_python_docx(product, docx):
    path = docx(p("Text"), styles=OWN_STYLES)
    product.edit(path, restyle(1, style="List Continue 2"), restyle(1, find="Text", style="Intense Emphasis"))
    assert find(path, "//w:style[@w:styleId='ListContinue2']//w:ind/@w:left", STYLES) == ["720"]
    assert find(path, "//w:style[@w:styleId='IntenseEmphasis']//w:color/@*", STYLES) == ["4F81BD"]
    assert not schema_errors(path)


def test_a_built_in_table_style_has_its_look_and_changes_no_other_table(product, tmp_path):
    path = tmp_path / "new.docx"
    table = {"block_type": "table", "table_style": "Medium Grid 2 Accent 1", "rows": [[{"paragraphs": []}]]}
    reply = product.call("write_contents_to_docx", file_path=path, contents=[table])
    assert "STYLES_ADDED" not in warning_codes(reply)
    assert find(path, "//w:style[w:tblStylePr]/w:basedOn/@w:val", STYLES) == ["NormalTable"]
    assert find(path, "//w:style[@w:type='table']/@w:default", STYLES) == []
    assert not schema_errors(path)


def test_the_heading_of_the_contents_takes_no_chapter_number(product, docx):
    heading = style("Heading1", "heading 1", f"<w:pPr>{numbered(1)}</w:pPr>")
    blocks = p("Contents"), p("Scope", style="Heading1")
    path = docx(*blocks, styles=NORMAL + heading, numbering=numbering(1, level(0, "%1.")))
    by_format(product, path, "TOC Heading")
    assert [item.get("label") for item in product.call("docx_read", path=path)["paragraphs"]] == [None, "1."]


def test_a_built_in_style_takes_its_name_from_a_style_of_another_type(product, docx):
    path = docx(p("Text"), styles=NORMAL + style("Own", "List", kind="character"))
    by_block(product, path, "List")
    assert find(path, "//w:style/w:name/@w:val", STYLES) == ["Normal", "List (character)", "List"]


def test_blocks_that_carry_a_styles_look_get_no_other_on_top(product, docx):
    path = docx(p("Text"), styles=NORMAL)
    run = {"text": "Text", "character_style": "Intense Emphasis", "italic": True}
    block = {"block_type": "paragraph", "runs": [run], "style": {"name": "List"}}
    product.call("write_contents_to_docx", file_path=path, contents=[block])
    assert find(path, "//w:b | //w:contextualSpacing", STYLES) == []
