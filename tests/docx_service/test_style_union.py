import shutil
from pathlib import Path

import docx as python_docx
import pytest
from docx.shared import Pt

from tests.support import looks, word
from tests.support.looks import NORMAL, STYLES, heading_style
from tests.support.product import warning_codes
from tests.support.programs import schema_errors
from tests.support.word import find, p, style

EXAMPLES = Path(__file__).parents[2] / "examples"
BOLD_BLUE = '<w:b/><w:color w:val="0000FF" w:themeColor="accent1"/><w:sz w:val="32"/>'


@pytest.fixture
def path(docx):
    styles = NORMAL + heading_style(1, id="1", look=BOLD_BLUE) + style("Own", "Own", '<w:basedOn w:val="1"/>')
    return docx(p("Wide", properties=looks.LANDSCAPE), p("Head", style="1"), styles=styles)


@pytest.fixture
def merge(product, path):
    def call(*styles, **section):
        profile = {"paragraph_styles": list(styles), "section": section or None}
        return product.call("write_styles_to_docx", file_path=path, styles=profile)

    return call


def profile_of(product, path):
    reply = product.call("get_styles_from_docx", file_path=path, limit=200)
    return {"paragraph_styles": reply["paragraph_styles"], "section": reply["section"]}


def counts(reply):
    return reply["styles_added"], reply["styles_updated"], reply["styles_unchanged"]


def test_styles_have_the_contracts_keys_and_the_section_comes_once(product, path):
    first, second = (product.call("get_styles_from_docx", file_path=path, offset=n, limit=1) for n in (0, 1))
    nulls = "base_style font_name italic alignment line_spacing space_before_pt space_after_pt left_indent_cm"
    nulls += " right_indent_cm first_line_indent_cm"
    heading = {"name": "Heading 1", "font_size_pt": 16, "font_color": "0000FF", "bold": True, "heading_level": 1}
    assert second["paragraph_styles"] == [dict.fromkeys(nulls.split()) | heading]
    assert (first["total"], first["has_more"], "section" in second) == (3, True, False)
    margins = {f"{side}_margin_cm": 2.54 for side in ("left", "right", "top", "bottom")}
    assert first["section"] == {"page_width_cm": 21.59, "page_height_cm": 27.94} | margins


def test_a_key_left_out_keeps_a_value_wins_and_a_null_clears(merge, path):
    reply = merge({"name": "Heading 1", "bold": None, "font_color": "112233"}, {"name": "New"}, {"name": "Normal"})
    styles = python_docx.Document(path).styles
    font = styles["Heading 1"].font
    assert (font.size, font.bold, str(font.color.rgb), font.color.theme_color) == (Pt(16), None, "112233", None)
    assert [item.name for item in styles] == ["Normal", "Heading 1", "Own", "New"]
    assert counts(reply) == (1, 1, 1)
    assert word.part(path) == word.part(Path(reply["backup"]))


def test_a_null_inherits_along_the_incoming_chain_in_any_order(merge, path):
    merge(
        {"name": "Heading 1", "base_style": "Middle", "font_size_pt": None, "font_color": None},
        {"name": "Middle", "base_style": "Root"},
        {"name": "Root", "font_size_pt": 9},
    )
    heading = python_docx.Document(path).styles["Heading 1"]
    assert (heading.font.size, heading.font.color.rgb, heading.base_style.name) == (Pt(9), None, "Middle")


def test_a_fixed_line_height_is_not_overridden_by_an_inherited_multiple(product, merge, path):
    merge(
        {"name": "Normal", "line_spacing": 2},
        {"name": "Fixed", "base_style": "Normal", "line_spacing": None, "line_spacing_exact_pt": 14},
        {"name": "Child", "base_style": "Fixed", "line_spacing": None},
    )
    assert find(path, "//w:spacing/@w:line", STYLES) == ["480", "280"]


def test_a_files_own_profile_changes_none_of_its_bytes(product, tmp_path):
    python_docx.Document().save(path := tmp_path / "stock.docx")
    original, profile = path.read_bytes(), profile_of(product, path)
    reply = product.call("write_styles_to_docx", file_path=path, styles=profile)
    assert counts(reply) == (0, 0, len(profile["paragraph_styles"]))
    assert path.read_bytes() == original


def test_a_section_applies_everywhere_and_each_keeps_its_orientation(merge, path):
    merge(page_width_cm=21, page_height_cm=29.7, left_margin_cm=3)
    sections = python_docx.Document(path).sections
    assert [round(s.page_width.cm, 1) for s in sections] == [29.7, 21]
    assert [(round(s.left_margin.cm, 2), s.top_margin.cm) for s in sections] == [(3, 2.54)] * 2


def test_the_four_steps_bring_the_templates_fonts_logo_and_page_numbers(product, tmp_path):
    draft, template = (Path(shutil.copy(EXAMPLES / name, tmp_path)) for name in ("draft.docx", "template.docx"))
    blocks, output = product.call("get_contents_from_docx", file_path=draft, limit=200)["items"], tmp_path / "out.docx"
    product.call("write_contents_to_docx", file_path=output, contents=blocks)
    product.call("write_styles_to_docx", file_path=output, styles=profile_of(product, template))
    result, model = python_docx.Document(output), python_docx.Document(template)
    assert (result.styles["Heading 1"].font.size, result.styles["Normal"].font.name) == (Pt(16), "Arial")
    assert looks.pictures(result.sections[0].header.part) == looks.pictures(model.sections[0].header.part) != []
    assert result.sections[0].footer.part.element.xpath("//w:instrText/text()") == [" PAGE "]
    assert not schema_errors(output)


def test_a_second_style_named_normal_does_not_pass_for_the_default(product, docx):
    pasted = style("normal0", "normal", '<w:rPr><w:sz w:val="60"/></w:rPr>')
    path = docx(p(), name="web.docx", styles=NORMAL + pasted)
    assert [item["font_size_pt"] for item in profile_of(product, path)["paragraph_styles"]] == [None]
    product.call(
        "write_styles_to_docx", file_path=path, styles={"paragraph_styles": [{"name": "Normal", "bold": True}]}
    )
    assert find(path, "//w:style[w:rPr/w:b]/@w:styleId", STYLES) == ["Normal"]


def test_a_font_for_chinese_reaches_chinese_text(merge, path):
    merge({"name": "Normal", "font_name": "SimSun"})
    assert find(path, "//w:rFonts/@w:eastAsia", STYLES) == ["SimSun"]


def test_a_damaged_chain_is_read_so_that_it_can_be_written(product, docx, path):
    based = '<w:basedOn w:val="{}"/>'.format
    source = docx(
        p(),
        name="odd.docx",
        styles=style("A", "A", based("B")) + style("B", "B", based("A")) + style("C", "C", based("X")),
    )
    assert "STYLES_MENDED" in warning_codes(product.call("get_styles_from_docx", file_path=source))
    assert counts(product.call("write_styles_to_docx", file_path=path, styles=profile_of(product, source))) == (3, 0, 0)


@pytest.mark.parametrize(
    ("profile", "code", "named"),
    [
        ([{"name": "A", "base_style": "B"}, {"name": "B", "base_style": "A"}], "INVALID_ARGUMENT", "A -> B -> A"),
        ([{"name": "Heading 1", "base_style": "Own"}], "INVALID_ARGUMENT", "Heading 1 -> Own -> Heading 1"),
        ([{"name": "A", "base_style": "Headng 1"}], "STYLE_NOT_FOUND", "paragraph_styles[0]"),
        ([{"name": "A"}, {"name": "a"}], "INVALID_ARGUMENT", "paragraph_styles[1]"),
        ([{"name": "A", "font_color": "blue"}], "INVALID_ARGUMENT", "paragraph_styles[0]: font_color"),
        ([{"name": "A", "alignment": "middle"}], "INVALID_ARGUMENT", "paragraph_styles[0].alignment"),
        ([{"name": "A", "null_fields": []}], "INVALID_ARGUMENT", "null_fields"),
        ([{"bold": True}], "INVALID_ARGUMENT", "paragraph_styles[0].name"),
        ({"left_margin_cm": 30}, "INVALID_ARGUMENT", "styles.section"),
        ({"page_width_cm": 0}, "INVALID_ARGUMENT", "page_width_cm"),
    ],
)
def test_a_bad_style_is_named_and_nothing_is_written(product, path, tmp_path, profile, code, named):
    original, styles = path.read_bytes(), {"paragraph_styles" if isinstance(profile, list) else "section": profile}
    assert named in product.refusal(code, "write_styles_to_docx", file_path=path, styles=styles).message
    assert [file.read_bytes() for file in tmp_path.iterdir()] == [original]


def test_the_file_must_exist(product, tmp_path):
    product.refusal("FILE_NOT_FOUND", "write_styles_to_docx", file_path=tmp_path / "gone.docx", styles={})
