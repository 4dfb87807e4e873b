import shutil
import zipfile
from pathlib import Path

import docx as python_docx
import pytest
from docx.shared import Cm, Pt

from docrelay_docx.package import strict
from tests.support import looks, word
from tests.support.looks import NORMAL, STYLES, definition, heading_style, in_list, instance, item, labels, style_names
from tests.support.product import warning_codes
from tests.support.programs import schema_errors
from tests.support.word import find, p, run, style

EXAMPLES = Path(__file__).parents[2] / "examples"
PASTED = '<w:rFonts w:ascii="Papyrus" w:hAnsi="Papyrus"/>{}<w:color w:val="FF00FF"/><w:sz w:val="40"/>'
CLAUSES = definition(1, ("decimal", "%1."), ("decimal", "%1.%2"), ("lowerLetter", "(%3)")) + instance(1, 1)


@pytest.fixture
def template(tmp_path):
    """A4, with two numbered heading levels, a logo and a footer."""
    return Path(shutil.copy(EXAMPLES / "template.docx", tmp_path))


@pytest.fixture
def plain_template(docx):
    return docx(p("Sample"), name="plain.docx", styles=NORMAL + heading_style(1) + heading_style(2))


@pytest.fixture
def restyle(product, template):
    def call(path, template_path=template, **options):
        output = path.with_name("out.docx")
        return output, product.call(
            "docx_reformat", path=path, template_path=template_path, output_path=output, **options
        )

    return call


def message(reply, code):
    return next(warning["message"] for warning in reply["warnings"] if warning["code"] == code)


def test_the_sample_draft_takes_the_templates_look_and_stays_valid(product, restyle, template, tmp_path):
    draft = Path(shutil.copy(EXAMPLES / "draft.docx", tmp_path))
    output, reply = restyle(draft)
    before, after, model = map(python_docx.Document, (draft, output, template))
    assert [x.text for x in after.paragraphs] == [x.text for x in before.paragraphs]
    assert after.styles["Heading 1"].font.size == Pt(16)
    assert after.sections[0].left_margin == model.sections[0].left_margin
    assert looks.pictures(after.sections[0].header.part) == looks.pictures(model.sections[0].header.part) != []
    assert looks.pictures(after.part) == looks.pictures(before.part) != []
    assert [label for label in labels(product, output) if label] == ["1", "2", "3", "3.1", "1.", "2.", "3.2", "•", "•"]
    assert warning_codes(reply) == {"RESIZED_TO_FIT", "HEADERS_REPLACED", "TEMPLATE_WORDS", "DIRECT_FORMATTING_REMOVED"}
    assert "draft 3, do not send" in message(reply, "HEADERS_REPLACED")
    with zipfile.ZipFile(output) as archive:
        assert not any(b"do not send" in archive.read(name) for name in archive.namelist())
    assert not schema_errors(output)


def test_content_that_is_more_than_text_is_untouched(docx, restyle):
    blocks = [
        p("See", word.note_reference(), word.field("REF top", "above"), word.link("this"), word.picture()),
        p(
            word.inserted("new"),
            word.deleted("old"),
            word.control("choice"),
            '<w:r><w:commentReference w:id="0"/></w:r>',
        ),
        p(word.text_box(p("Boxed", properties='<w:spacing w:before="0" w:after="0" w:line="240"/>'))),
        p("<m:oMath><m:r><w:rPr><w:rFonts w:ascii='Cambria Math'/></w:rPr><m:t>x</m:t></m:r></m:oMath>"),
    ]
    comments = f'<w:comment w:id="0" w:author="A">{p("Why?")}</w:comment>'
    draft = docx(*blocks, styles=NORMAL, footnotes=word.footnote("Note"), comments=comments)
    output, _ = restyle(draft)
    assert "".join(blocks).encode() in word.part(output)
    for name in ("word/footnotes.xml", "word/comments.xml"):
        assert word.part(output, name) == word.part(draft, name)
    assert not schema_errors(output) - schema_errors(draft)


def test_styles_match_by_map_then_name_then_level_then_default(docx, restyle):
    styles = [
        heading_style(1, id="1"),
        heading_style(2, id="berschrift2", name="Überschrift 2"),
        heading_style(2, id="Part", name="Part Head"),
        style("Fancy", "Fancy Note"),
        style("Aside", "Aside"),
        style("Quote", "Quote"),
    ]
    blocks = (p("x", style=id) for id in ("1", "berschrift2", "Part", "Fancy", "Aside", "Quote"))
    output, reply = restyle(
        docx(*blocks, styles=NORMAL + "".join(styles)), style_map={"Aside": "Quote", "Quote": "Caption"}
    )
    assert style_names(output) == ["Heading 1", "Heading 2", "Heading 2", "Normal", "Quote", "Caption"]
    assert reply["unmapped_styles"] == ["Fancy Note"]
    assert reply["style_map"]["Part Head"] == "Heading 2"


def test_a_template_with_ids_of_its_own_language_gives_those_ids(docx, restyle):
    chinese = NORMAL.replace('styleId="Normal"', 'styleId="a"') + heading_style(1, id="1") + heading_style(2, id="2")
    draft = docx(
        p("A", style="Heading1"), p("B", style="Heading4"), styles=NORMAL + heading_style(1) + heading_style(4)
    )
    output, reply = restyle(draft, docx(p(), name="zh.docx", styles=chinese))
    assert find(output, "//w:pStyle/@w:val") == ["1", "2"]
    assert "Heading 4 became Heading 2" in message(reply, "NEAREST_HEADING")


def test_mapping_the_default_style_reaches_paragraphs_that_name_none(docx, restyle):
    output, _ = restyle(docx(p("Text"), styles=NORMAL), style_map={"Normal": "Body Text"})
    assert style_names(output) == ["Body Text"]


def test_a_style_that_is_mapped_by_name_and_by_id_must_have_one_target(product, docx, restyle, plain_template):
    draft = docx(p("A", style="Heading1"), styles=NORMAL + heading_style(1))
    arguments = {"path": draft, "template_path": plain_template}
    both = {"Heading 1": "Title", "Heading1": "Normal"}
    assert "twice" in product.refusal("INVALID_ARGUMENT", "docx_reformat", **arguments, style_map=both).message
    output, _ = restyle(draft, plain_template, style_map=both | {"Heading1": "Title"})
    assert style_names(output) == ["Title"]


def test_styles_that_word_itself_needs_stay_without_their_fonts(docx, restyle, plain_template):
    look = f"<w:rPr>{PASTED.format('<w:i/>')}</w:rPr>"
    styles = style("TOC2", "toc 2", look) + style("Term", "Term", look, "character")
    draft = docx(p(run("x", '<w:rStyle w:val="Term"/>'), style="TOC2"), styles=NORMAL + styles)
    output, reply = restyle(draft, plain_template)
    kept = {
        id: [x.tag.split("}")[1] for x in find(output, f"//*[@w:styleId='{id}']/w:rPr/*", STYLES)]
        for id in ("TOC2", "Term")
    }
    assert kept == {"TOC2": ["i", "sz"], "Term": ["i"]}
    assert reply["unmapped_styles"] == ["TOC 2"]


@pytest.mark.parametrize(
    ("block", "left"),
    [
        (p(run("x", PASTED.format("<w:b/><w:i/>") + '<w:highlight w:val="yellow"/>')), ["b", "i", "highlight"]),
        (p(run("ü", '<w:rFonts w:ascii="Wingdings"/><w:sz w:val="40"/>')), ["rFonts"]),
        (p(run("x", '<w:color w:val="FFFFFF"/>')), ["color"]),
        (p(run("x", '<w:color w:val="FFC000"/>'), properties='<w:shd w:val="clear" w:fill="000080"/>'), ["color"]),
        (p(run("x", '<w:b w:val="0"/>')), []),
        (p(run("All bold", "<w:b/>"), style="Heading1"), []),
        (p("One ", run("word", "<w:i/>"), style="Heading1"), ["i"]),
        (p(word.text_box(p(run("x", PASTED.format(""))))), ["sz", "sz"]),
        (p("secret", style="Hidden"), ["vanish"]),
    ],
)
def test_direct_formatting_goes_unless_it_means_something(docx, restyle, block, left):
    styles = NORMAL + heading_style(1) + style("Hidden", "Drafting Note", "<w:rPr><w:vanish/></w:rPr>")
    output, _ = restyle(docx(block, styles=styles))
    assert [x.tag.split("}")[1] for x in find(output, "//w:r/w:rPr/*")] == left


@pytest.mark.parametrize("emphasis", ["", "<w:i/>"])
def test_a_replaced_styles_symbol_font_moves_onto_its_text(product, docx, restyle, emphasis):
    greek = style("Greek", "Greek", f'<w:rPr><w:rFonts w:ascii="Symbol"/>{emphasis}</w:rPr>')
    dose = p("5 m", run("g", '<w:rFonts w:ascii="Georgia"/>'), style="Greek")
    output, _ = restyle(docx(p("Some body text. " * 9), dose, styles=NORMAL + greek))
    assert product.call("docx_read", path=output)["paragraphs"][1]["text"] == "5 μg"


def test_a_box_keeps_its_spacing_so_that_its_text_still_fits(docx, restyle):
    output, _ = restyle(docx(p(word.text_box(p("Boxed"))), styles=NORMAL))
    assert find(output, "//wps:txbx//w:spacing/@w:after") == ["0"]


def test_a_large_line_that_leads_no_text_is_named(docx, restyle):
    _, reply = restyle(docx(p("Some body text. " * 9), p(run("Prices", '<w:sz w:val="32"/>')), styles=NORMAL))
    assert '[2] "Prices"' in message(reply, "HEADINGS_UNSTYLED")


def test_a_pending_change_of_colour_stays_pending(docx, restyle):
    change = '<w:rPrChange w:id="1" w:author="A"><w:rPr><w:sz w:val="40"/></w:rPr></w:rPrChange>'
    output, _ = restyle(docx(p(run("x", f'<w:color w:val="FF0000"/><w:sz w:val="40"/>{change}')), styles=NORMAL))
    assert find(output, "//w:color/@w:val") == ["FF0000"]
    assert find(output, "//w:rPrChange") and not find(output, "//w:sz")


def test_numbers_that_come_from_a_replaced_style_are_kept(product, docx, restyle, plain_template):
    styles = heading_style(1, numbering=in_list(1)) + style("Clause", "Clause", f"<w:pPr>{in_list(1, 1)}</w:pPr>")
    blocks = [p("Term", style="Heading1"), p("One", style="Clause"), item("Sub", 1, 2), p("Two", style="Clause")]
    output, reply = restyle(docx(*blocks, styles=NORMAL + styles, numbering=CLAUSES), plain_template)
    assert labels(product, output) == ["1.", "1.1", "(a)", "1.2"]
    assert "NUMBERS_CHANGED" not in warning_codes(reply)


def test_clauses_still_count_under_headings_that_take_the_templates_numbers(product, docx, restyle):
    clause = [item("Head", 1, style="Heading1"), item("One", 1, 1), item("Sub", 1, 2)]
    output, _ = restyle(docx(*clause, *clause, styles=NORMAL + heading_style(1), numbering=CLAUSES))
    assert labels(product, output) == ["1", "1.1", "(a)", "2", "2.1", "(a)"]
    assert not schema_errors(output)


def test_numbers_that_change_or_double_are_named(product, docx, restyle):
    blocks = [p("1. Scope", style="Step"), p(style="Heading1"), item("Term", 1, style="Heading1")]
    styles, roman = (
        NORMAL + heading_style(1) + style("Step", "Step"),
        definition(1, ("upperRoman", "%1.")) + instance(1, 1),
    )
    output, reply = restyle(docx(*blocks, styles=styles, numbering=roman), style_map={"Step": "List Number"})
    assert labels(product, output) == ["1.", None, "1"]
    assert "I. is now 1" in message(reply, "NUMBERS_CHANGED")
    assert "1. 1. Scope" in message(reply, "NUMBER_DOUBLED")


def test_restarts_survive_in_a_list_style_that_the_template_has(product, docx, restyle):
    numbering = definition(1, ("lowerRoman", "%1)")) + instance(1, 1) + instance(2, 1, restart=1)
    styles = NORMAL + style("LN", "List Number", f"<w:pPr>{in_list(1)}</w:pPr>")
    blocks = [p("a", style="LN"), p("b", style="LN"), item("c", 2, style="LN"), p("d", style="LN")]
    output, _ = restyle(docx(*blocks, styles=styles, numbering=numbering))
    assert labels(product, output) == ["1.", "2.", "1.", "2."]


def test_a_landscape_section_stays_so_with_unrotated_margins_and_a_footer_that_reaches_them(docx, restyle, template):
    output, _ = restyle(docx(p("Wide", properties=looks.LANDSCAPE), p("Upright"), styles=NORMAL))
    (wide, upright), model = python_docx.Document(output).sections, python_docx.Document(template).sections[0]
    assert (
        (wide.page_width, wide.page_height)
        == (upright.page_height, upright.page_width)
        == (model.page_height, model.page_width)
    )
    assert (wide.top_margin, wide.left_margin) == (model.top_margin, model.left_margin)
    assert wide.footer.paragraphs[0].paragraph_format.tab_stops[-1].position.cm == pytest.approx(25.3, abs=0.05)
    assert not schema_errors(output)


def test_the_drafts_headers_stay_if_the_template_has_none(product, docx, restyle, plain_template):
    output, reply = restyle(docx(p("Text"), header=p("Ours"), styles=NORMAL), plain_template)
    assert product.texts(output) == ["Text", "Ours"]
    assert "HEADERS_REPLACED" not in warning_codes(reply)


def test_a_watermark_that_goes_with_the_header_is_named(docx, restyle):
    watermark = '<w:r><w:pict><v:shape><v:textpath string="CONFIDENTIAL"/></v:shape></w:pict></w:r>'
    _, reply = restyle(docx(p("Text"), header=p(watermark)))
    assert "CONFIDENTIAL" in message(reply, "HEADERS_REPLACED")


def test_what_would_cross_the_new_margin_shrinks(restyle, tmp_path):
    draft = python_docx.Document()
    draft.sections[0].left_margin = draft.sections[0].right_margin = Cm(0.5)
    draft.add_picture(looks.png(), width=Cm(20))
    draft.add_table(1, 2)
    draft.save(tmp_path / "wide.docx")
    after = python_docx.Document(restyle(tmp_path / "wide.docx")[0])
    shape = after.inline_shapes[0]
    assert (shape.width.cm, shape.height.cm) == pytest.approx((16.6, 16.6 * 2 / 3), abs=0.02)
    assert sum(column.width.cm for column in after.tables[0].columns) == pytest.approx(16.6, abs=0.02)


def test_the_text_keeps_its_language(docx, restyle):
    defaults = '<w:docDefaults><w:rPrDefault><w:rPr><w:lang w:val="de-DE"/></w:rPr></w:rPrDefault></w:docDefaults>'
    output, _ = restyle(docx(p("Hallo"), styles=defaults + NORMAL))
    assert find(output, "//w:lang/@w:val", STYLES) == ["de-DE"]


def test_a_strict_draft_stays_strict(product, restyle, tmp_path):
    parts = word.parts(p("Head", style="Heading1"), styles=NORMAL + heading_style(1))
    links = {
        name: xml.replace(word.RELATIONSHIP, strict.STRICT + "officeDocument/relationships")
        for name, xml in parts.items()
    }
    (tmp_path / "strict.docx").write_bytes(
        word.zipped({name: strict.to_strict(xml.encode()) for name, xml in links.items()})
    )
    output, _ = restyle(tmp_path / "strict.docx")
    assert labels(product, output) == ["1"]
    assert all(word.W.encode() not in word.part(output, name) for name in (word.MAIN, STYLES, "word/numbering.xml"))


def test_restyling_again_adds_nothing(product, restyle, template, tmp_path):
    output, _ = restyle(Path(shutil.copy(EXAMPLES / "draft.docx", tmp_path)))

    def census():
        with zipfile.ZipFile(output) as archive:
            return len(archive.namelist()), len(find(output, "/*/*", "word/numbering.xml")), labels(product, output)

    once = census()
    product.call("docx_reformat", path=output, template_path=template)
    assert census() == once


def test_in_place_it_keeps_a_backup_and_a_dry_run_writes_nothing(product, docx, template):
    original = (draft := docx(p("Text"))).read_bytes()
    assert product.call("docx_reformat", path=draft, template_path=template, dry_run=True)["dry_run"]
    assert draft.read_bytes() == original
    reply = product.call("docx_reformat", path=draft, template_path=template)
    assert Path(reply["backup"]).read_bytes() == original != draft.read_bytes()


def test_bad_input_is_named_and_nothing_is_written(product, docx, template, tmp_path):
    draft, bare = docx(p("Text"), styles=NORMAL + heading_style(1)), docx(p(), name="bare.docx")
    (tmp_path / "fake.docx").write_bytes(b"%PDF-1.7 not Word")
    files = {path: path.read_bytes() for path in tmp_path.iterdir()}
    for code, named, arguments in [
        ("PARSE_ERROR", "fake.docx", {"template_path": tmp_path / "fake.docx"}),
        ("FILE_NOT_FOUND", "gone.docx", {"template_path": tmp_path / "gone.docx"}),
        ("PATH_OUTSIDE_ROOTS", "--root", {"template_path": EXAMPLES / "template.docx"}),
        ("REFORMAT_ERROR", "bare.docx", {"template_path": bare}),
        ("STYLE_NOT_FOUND", "Heading 1", {"style_map": {"Headng 1": "Title"}}),
        ("STYLE_NOT_FOUND", "Title", {"style_map": {"Heading 1": "Tittle"}}),
        ("INVALID_ARGUMENT", "character style", {"style_map": {"Heading 1": "Strong"}}),
        ("INVALID_PATH", "template", {"output_path": template}),
    ]:
        assert (
            named
            in product.refusal(code, "docx_reformat", **{"path": draft, "template_path": template} | arguments).message
        )
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == files
