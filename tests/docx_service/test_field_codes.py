"""Every tool reads a field's code whole, however Word has split it, and apart from the next one."""

from tests.support.batches import File
from tests.support.edits import operation
from tests.support.looks import NORMAL
from tests.support.product import warning_codes
from tests.support.word import bookmark, field_mark, p, run


def split_field(*pieces):
    code = "".join(f'<w:r><w:instrText xml:space="preserve">{piece}</w:instrText></w:r>' for piece in pieces)
    return field_mark("begin") + code + field_mark("separate") + run("1") + field_mark("end")


def test_a_caption_goes_on_with_a_sequence_whose_code_is_split():
    file = File.of(p("Tabelle ", split_field(" SEQ ", "Tabelle ")), p("Text"))
    edited = file.edit(operation("insert_markdown_after", index=2, markdown="Table: Sites\n\n| a |\n|---|\n| 1 |"))
    assert edited.texts[2] == "Tabelle 2: Sites"


def test_restyling_warns_of_a_page_reference_whose_code_is_split(product, docx, tmp_path):
    draft, template = docx(p(split_field(" PAGE", "REF top "))), docx(p("Sample"), name="t.docx", styles=NORMAL)
    reply = product.call("docx_reformat", path=draft, template_path=template, output_path=tmp_path / "out.docx")
    assert "FIELDS_STALE" in warning_codes(reply)


def test_joining_warns_of_a_count_of_pages_that_follows_another_field(product, docx, tmp_path):
    restart = p("Text", properties='<w:sectPr><w:pgNumType w:start="5"/></w:sectPr>')
    source = {"path": str(docx(restart, p(split_field("PAGE"), split_field("NUMPAGES"))))}
    reply = product.call("docx_assemble", sources=[source, source], output_path=tmp_path / "out.docx")
    assert "FIELDS_STALE" in warning_codes(reply)


def test_blocks_keep_a_bookmark_whose_reference_another_field_follows(product, docx):
    path = docx(p(bookmark("_Ref1", "Fees")), p(split_field("REF _Ref1"), split_field("PAGE")))
    first = product.call("get_contents_from_docx", file_path=path)["items"][0]
    assert first["runs"][0]["bookmarks"] == ["_Ref1"]


def test_a_merge_fields_case_applies_to_its_date_whichever_switch_comes_first():
    file = File.of(p(split_field('MERGEFIELD Day \\* Upper \\@ "d MMMM"')))
    assert file.edit(operation("fill", values={"Day": "2026-05-04"})).texts == ["4 MAY"]
