"""Restyling places text by the job that it does, and keeps what its styles meant."""

import docx as python_docx
import pytest

from tests.support import word
from tests.support.looks import NORMAL, STYLES, definition, heading_style, in_list, instance, item, labels, style_names
from tests.support.product import warning_codes
from tests.support.programs import schema_errors
from tests.support.word import find, p, run, style

PROSE = "The committee met twice in the spring, and agreed on the plan that is set out in the pages below."
BOLD, COURIER = "<w:b/>", '<w:rFonts w:ascii="Courier New" w:hAnsi="Courier New"/>'
GAP = '<w:spacing w:after="200"/>'
SPACED_NORMAL = NORMAL.replace("</w:style>", f"<w:pPr>{GAP}</w:pPr></w:style>")
OUTLINE = definition(1, ("decimal", "%1"), ("decimal", "%1.%2"), ("decimal", "%1.%2.%3"))
ARROWS = definition(2, ("bullet", "→"))
DOTS = definition(5, ("bullet", "•"), ("bullet", "o")) + instance(5, 5)
HEADINGS = "".join(map(heading_style, range(1, 7)))


def size(points):
    return f'<w:sz w:val="{2 * points}"/>'


def look(id, name, font="", layout=""):
    return style(id, name, f"<w:pPr>{layout}</w:pPr><w:rPr>{font}</w:rPr>")


def heading(level, text="Topic", **options):
    return p(text, style=f"Heading{level}", **options)


HOUSE_STYLES = [
    *(heading_style(level, numbering=in_list(1, level - 1), look=size(20 - 2 * level)) for level in (1, 2, 3)),
    look("Title", "Title", size(26)),
    look("Subtitle", "Subtitle", size(15)),
    look("Copy", "House Copy", layout='<w:spacing w:after="120" w:line="280" w:lineRule="exact"/>'),
    look("Point", "House Point", layout=in_list(2)),
    look("Quote", "Quote"),
    look("Source", "Source Code", COURIER),
    look("CellHead", "Table Heading", BOLD),
    look("Cell", "Table Text"),
]


@pytest.fixture
def house(docx):
    """Its headings are numbered. Most of its sample text is in Normal, which leaves no gap."""
    samples = p(PROSE), p(PROSE), p(PROSE, style="Copy")
    numbering = OUTLINE + ARROWS + instance(1, 1) + instance(2, 2)
    return docx(*samples, name="house.docx", styles=NORMAL + "".join(HOUSE_STYLES), numbering=numbering)


@pytest.fixture
def restyle(product, docx, house):
    def call(*blocks, styles="", normal=NORMAL, template=house, style_map=None, **parts):
        path = docx(*blocks, styles=normal + HEADINGS + styles, **parts)
        call.reply = product.call("docx_reformat", path=path, template_path=template, style_map=style_map or {})
        return path

    return call


@pytest.fixture
def bare(docx):
    def make(normal=NORMAL, styles=""):
        return docx(p("Sample"), name="bare.docx", styles=normal + styles)

    return make


def test_each_job_gets_the_templates_style_for_it(product, restyle):
    styles = [
        look("Name", "Report Title", size(24)),
        look("Topic", "Topic Line", BOLD),
        look("Dot", "Dotted", layout=in_list(5)),
        look("Said", "Block Quotation"),
        look("Shell", "Shell", COURIER),
        look("Top", "Column Head"),
    ]
    section = [p("Prices", style="Topic"), p(PROSE)]
    others = [p("x", style=id) for id in ("Dot", "Said", "Shell")]
    table = word.table([p("Year", style="Top")], ["2026"])
    path = restyle(p("Plan", style="Name"), *section, *section, *others, table, styles="".join(styles), numbering=DOTS)
    assert style_names(path) == ["Title", *["Heading 1", "House Copy"] * 2, "House Point", "Quote", "Source Code"]
    assert find(path, "//w:tc//w:pStyle/@w:val") == ["CellHead", "Cell"]
    assert "→" in labels(product, path)
    assert restyle.reply["unmapped_styles"] == []
    assert "Topic Line became Heading 1" in str(restyle.reply["warnings"])


def test_text_in_normal_is_placed_paragraph_by_paragraph(product, restyle):
    path = restyle(p(PROSE), item("Top", 5), item("Below", 5, 1), p(run("ls -l", COURIER)), p(), numbering=DOTS)
    assert style_names(path) == ["House Copy", "House Point", "House Point", "Source Code", "Normal"]
    assert labels(product, path)[1:3] == ["→", "o"]


def test_all_the_prose_gets_one_style_though_the_template_has_the_name_of_some(restyle, house, bare):
    styles = look("BT", "Body Text") + look("First", "First Paragraph")
    blocks = p(PROSE, style="First"), p(PROSE * 2, style="BT")
    assert style_names(restyle(*blocks, styles=styles)) == ["House Copy"] * 2
    assert (
        style_names(restyle(*blocks, styles=styles, template=bare(styles=look("B", "Body Text")))) == ["Body Text"] * 2
    )


@pytest.mark.parametrize(
    ("font", "layout", "left"),
    [
        (BOLD + '<w:color w:val="FF0000"/>', GAP, ["b"]),
        (COURIER + size(8), "", ["rFonts", "sz"]),
        ("", '<w:jc w:val="center"/>', ["jc"]),
        ("", '<w:ind w:left="720"/>', ["ind"]),
        ('<w:color w:val="FFFFFF"/>', '<w:shd w:val="clear" w:fill="000080"/>', ["shd", "color"]),
        (size(20), "", ["sz"]),
        ('<w:rFonts w:ascii="Papyrus"/>' + size(11), '<w:jc w:val="both"/>', []),
    ],
)
def test_a_style_with_no_counterpart_keeps_only_what_it_meant(restyle, bare, font, layout, left):
    path = restyle(
        p(PROSE), p("Dear Ann,", style="Odd"), p(PROSE), styles=look("Odd", "Odd", font, layout), template=bare()
    )
    assert [x.tag.split("}")[1] for x in find(path, "//w:style[@w:styleId='Odd']/*/*", STYLES)] == left
    assert style_names(path)[1] == ("Odd" if left else "Normal")
    assert not schema_errors(path)


@pytest.mark.parametrize(("prose_font", "fonts_left"), [("", 1), (COURIER, 0)])
def test_fixed_pitch_stays_unless_it_is_the_look_of_the_prose(restyle, bare, prose_font, fonts_left):
    path = restyle(p(run("ls", COURIER), run(PROSE, prose_font)), template=bare())
    assert len(find(path, "//w:rFonts")) == fonts_left


@pytest.mark.parametrize(
    ("levels", "numbers"),
    [
        ([2, 2], ["1", "2"]),
        ([1, 6, 3, 1], ["1", "1.1", "1.2", "2"]),
        ([1, 2, 2], ["1", "1.1", "1.2"]),
        ([1, 2, 6, 2, 2], [None, "1", "1.1", "2", "3"]),
        ([1, 2, 2, 2, 1], ["1", "1.1", "1.2", "1.3", "2"]),
    ],
)
def test_numbered_levels_close_up_below_any_title(product, restyle, levels, numbers):
    path = restyle(*map(heading, levels))
    assert labels(product, path) == numbers
    assert (style_names(path)[0] == "Title") == (numbers[0] is None)


def test_levels_stay_where_the_template_has_no_numbers_or_the_caller_chose_them(restyle, bare):
    assert style_names(restyle(heading(2), heading(5), template=bare(styles=HEADINGS))) == ["Heading 2", "Heading 5"]
    assert style_names(restyle(heading(2), style_map={"Heading 2": "Heading 3"})) == ["Heading 3"]


def test_contents_and_running_heads_follow_headings_to_their_new_level(restyle):
    codes = r'TOC \t "Heading 3,1"', r'TOC \o "3-5"', 'STYLEREF "Heading 5"'
    path = restyle(*(p(word.field(code, "x")) for code in codes), heading(3), heading(5))
    found = [code.strip() for code in find(path, "//w:instrText/text()")]
    assert found == [r'TOC \t "Heading 1,1"', r'TOC \o "1-2"', 'STYLEREF "Heading 2"']
    assert "Heading 3 became Heading 1, Heading 5 became Heading 2" in str(restyle.reply["warnings"])


@pytest.mark.parametrize(
    ("texts", "numbers"),
    [
        (["Preface", "1. Scope", "2. Term"], [None, None, None, None]),
        (["Scope", "Term", "Appendix A"], ["1", "2", None, None]),
        (["10 ways to save", "12.04.2026", "Term"], ["1", "2", "3", "3.1"]),
    ],
)
def test_typed_numbers_are_not_doubled(product, restyle, texts, numbers):
    path = restyle(*(heading(1, text) for text in texts), heading(2))
    assert labels(product, path) == numbers
    assert ("TYPED_NUMBERS_KEPT" in warning_codes(restyle.reply)) == (None in numbers)


def test_a_contracts_clauses_become_prose_and_keep_their_numbers(product, restyle):
    shapes = ("decimal", "%1."), ("decimal", "%1.%2")
    numbering = definition(1, *shapes) + definition(2, *shapes) + instance(1, 1) + instance(2, 2)
    terms, annex = ([item("Term", id, style="Heading1"), item(PROSE, id, 1, style="Heading2")] for id in (1, 2))
    path = restyle(heading(1, "Parties"), *terms, *terms, *annex, *annex, numbering=numbering)
    assert labels(product, path) == [None, *["1", "1.1", "2", "2.1"] * 2]
    assert style_names(path)[2] == "House Copy"
    assert find(path, "//w:outlineLvl/@w:val") == ["1"] * 4


def test_clauses_stay_headings_in_a_template_for_contracts(restyle, bare):
    assert style_names(restyle(heading(2, PROSE), template=bare(styles=HEADINGS))) == ["Heading 2"]


def test_a_numbered_style_keeps_the_form_that_text_may_cite(product, restyle, docx):
    steps = docx(
        p(),
        name="steps.docx",
        styles=NORMAL + look("LN", "List Number", layout=in_list(1)),
        numbering=OUTLINE + instance(1, 1),
    )
    letters = definition(3, ("lowerLetter", "(%1)")) + instance(3, 3)
    path = restyle(
        p("x", style="Step"), styles=look("Step", "Step", layout=in_list(3)), numbering=letters, template=steps
    )
    assert (style_names(path), labels(product, path)) == (["List Number"], ["(a)"])


def test_a_title_and_headings_made_by_size_alone_get_the_styles(restyle):
    lines = [("Plan", 28), ("Spring 2026", 20), ("Aims", 16), ("Sales", 13), ("☐ Agreed", 13), ("Means", 16)]
    title, subtitle, aims, sales, box, means = (p(run(text, size(points))) for text, points in lines)
    path = restyle(title, subtitle, aims, sales, p(PROSE), box, p(PROSE), means, p(PROSE))
    expected = ["Title", "Subtitle", "Heading 1", "Heading 2", *["House Copy"] * 3, "Heading 1", "House Copy"]
    assert style_names(path) == expected
    assert "HEADINGS_INFERRED" in warning_codes(restyle.reply)


def test_a_covers_large_lines_are_no_headings_and_stay_large(restyle):
    cover = [p(run(text, size(20))) for text in ("Annual report", "Acme")]
    path = restyle(*cover, p('<w:r><w:br w:type="page"/></w:r>'), p(PROSE))
    assert style_names(path)[:2] == ["House Copy"] * 2
    assert find(path, "//w:r//w:sz/@w:val") == ["40"] * 2
    assert find(path, "//w:spacing/@w:lineRule") == ["atLeast"] * 2


def test_an_exact_line_grows_for_a_picture_only(restyle):
    path = restyle(p("See ", word.picture()), p(PROSE))
    assert [len(find(path, f"//w:p[{n}]//w:spacing[@w:lineRule='atLeast']")) for n in (1, 2)] == [1, 0]


def test_the_proses_first_line_indent_spares_cells_and_pictures(restyle, bare):
    indented = NORMAL.replace("</w:style>", '<w:pPr><w:ind w:firstLine="420"/></w:pPr></w:style>')
    path = restyle(p(PROSE), p(word.picture()), word.table(["Year"]), template=bare(indented))
    assert find(path, "//w:ind/@w:firstLine") == ["0", "0"]


def gaps_after(path):
    return [paragraph.paragraph_format.space_after for paragraph in python_docx.Document(path).paragraphs]


def test_prose_keeps_a_gap_where_the_template_has_none(restyle, bare):
    assert all(gaps_after(restyle(p(PROSE), p(PROSE), normal=SPACED_NORMAL, template=bare())))


def test_an_empty_paragraph_gains_no_gap_and_a_signature_keeps_its_room(restyle, bare):
    line = p("_" * 30, properties='<w:spacing w:before="480"/>')
    path = restyle(p(PROSE), p(), line, template=bare(SPACED_NORMAL))
    assert gaps_after(path) == [None, 0, None]
    assert find(path, "//w:spacing/@w:before") == ["480"]


def test_short_items_of_a_list_are_spaced_like_its_long_ones(restyle):
    steps = (item(text, 3) for text in ("Sign", "Send"))
    path = restyle(p(PROSE), p(), *steps, numbering=definition(3, ("decimal", "%1.")) + instance(3, 3))
    assert gaps_after(path)[2:] == [None, None]


def test_a_size_that_the_text_never_showed_does_not_come_out(restyle, bare):
    clause = p(run(PROSE, size(10)), style="Big")
    path = restyle(p(PROSE * 2), clause, styles=look("Big", "Big", size(18)), template=bare())
    assert style_names(path) == ["Normal"] * 2


def test_prose_does_not_touch_the_title(restyle):
    assert gaps_after(restyle(p("Plan", style="T"), p(PROSE), styles=look("T", "Title")))[0]


def test_the_lines_of_an_address_and_a_signature_stay_together(restyle):
    tight = '<w:spacing w:after="0"/>'
    lines = [p(text, properties=tight) for text in ("1 High Street", "Leeds", "_" * 70, "Director")]
    path = restyle(*lines, p(PROSE), normal=SPACED_NORMAL)
    assert gaps_after(path) == [0, None, 0, None, None]
    assert find(path, "//w:p[w:pPr/w:keepNext]//w:t/text()") == ["_" * 70]


def test_a_bold_line_stays_with_the_text_that_it_leads(restyle):
    path = restyle(p(run("Prices", BOLD), properties='<w:spacing w:before="320" w:after="40"/>'), p(PROSE))
    assert find(path, "//w:pPr[w:keepNext]/w:spacing/@w:before") == ["320"]


def test_cells_do_not_take_the_gaps_of_the_templates_prose(restyle, bare):
    path = restyle(word.table(["Year"]), template=bare(SPACED_NORMAL))
    assert find(path, "//w:tc//w:spacing/@w:after") == ["0"]


def with_widths(table, *widths):
    grid = "".join(f'<w:gridCol w:w="{width}"/>' for width in widths)
    return table.replace('<w:gridCol w:w="2000"/>' * len(widths), grid)


def test_a_column_widens_for_its_word_and_the_table_comes_within_the_margins(restyle):
    path = restyle(with_widths(word.table(["Strength", "Notes"]), 500, 11000))
    narrow, wide = map(int, find(path, "//w:gridCol/@w:w"))
    assert narrow > 900 and narrow + wide <= 9360


@pytest.mark.parametrize(("columns", "code"), [(12, "TABLE_TYPE_REDUCED"), (30, "TABLE_TOO_WIDE")])
def test_a_table_whose_numbers_would_break_is_named(restyle, columns, code):
    restyle(p(PROSE), word.table(["1,234,567"] * columns))
    assert [item["index"] for item in restyle.reply["warnings"] if item["code"] == code] == [2]


def test_contents_and_references_that_new_numbers_make_wrong_are_named(restyle):
    contents = p(word.field(r'TOC \o "1-1"', "I.\tTerm\t7"))
    numbering = definition(1, ("upperRoman", "%1.")) + instance(1, 1)
    marks = '<w:bookmarkStart w:id="1" w:name="term"/>', '<w:bookmarkEnd w:id="1"/>'
    term = p(marks[0], "Term", marks[1], style="Heading1", properties=in_list(1))
    restyle(contents, term, p("See ", word.field(r"REF term \r", "I")), numbering=numbering)
    places = {item["code"]: item.get("index") for item in restyle.reply["warnings"]}
    assert [places[code] for code in ("FIELDS_STALE", "CONTENTS_STALE", "REFERENCES_STALE")] == [1, 1, 3]


def test_a_numbered_line_of_the_contents_keeps_the_stop_after_its_number(restyle, bare):
    left, right = '<w:tab w:val="left" w:pos="600"/>', '<w:tab w:val="right" w:pos="8000"/>'
    template = bare(styles=look("TOC1", "toc 1", layout=f"<w:tabs>{right}</w:tabs>"))
    tab = "<w:r><w:tab/></w:r>"
    lines = p("II.", tab, "Aims", tab, "2", style="TOC1"), p("Annex", tab, "3", style="TOC1")
    path = restyle(*lines, styles=look("TOC1", "toc 1", layout=f"<w:tabs>{left}{right}</w:tabs>"), template=template)
    assert find(path, "//w:tabs/w:tab/@w:pos") == ["600"]


@pytest.mark.parametrize(("chapters", "is_widened"), [(9, False), (10, True)])
def test_a_heading_stays_clear_of_a_longer_number(product, restyle, docx, tmp_path, chapters, is_widened):
    level = '<w:start w:val="1"/><w:lvlText w:val="%1"/><w:pPr><w:ind w:left="432" w:hanging="432"/></w:pPr>'
    numbering = f'<w:abstractNum w:abstractNumId="1"><w:lvl w:ilvl="0">{level}</w:lvl></w:abstractNum>'
    template = docx(p("x"), name="t.docx", styles=NORMAL + HOUSE_STYLES[0], numbering=numbering + instance(1, 1))
    product.call("docx_create", path=tmp_path / "new.docx", markdown="# Topic\n" * chapters, template_path=template)
    for path in (tmp_path / "new.docx", restyle(*[heading(1), p(PROSE)] * chapters, template=template)):
        left, hanging = find(path, "//w:ind/@w:left | //w:ind/@w:hanging", "word/numbering.xml")
        assert left == hanging and (int(hanging) > 432) == is_widened


def test_a_sublist_stays_under_its_item(restyle, docx):
    def bullets(id, left):
        return definition(id, ("bullet", "•")).replace("</w:lvl>", f'<w:pPr><w:ind w:left="{left}"/></w:pPr></w:lvl>')

    points = NORMAL + look("LB", "List Bullet", layout=in_list(2))
    template = docx(p("x"), name="t.docx", styles=points, numbering=bullets(2, 360) + instance(2, 2))
    step = p("Vote", properties=in_list(3) + '<w:ind w:left="720"/>')
    numbering = definition(3, ("decimal", "%1.")) + bullets(4, 1080) + instance(3, 3) + instance(4, 4)
    blocks = step, p("For", style="LB"), p(PROSE), p("Alone", style="LB")
    path = restyle(*blocks, styles=look("LB", "List Bullet", layout=in_list(4)), numbering=numbering, template=template)
    assert find(path, "//w:ind/@w:left") == ["720", "1080"]


def test_a_new_file_does_not_inherit_a_setting_that_is_out_of_order(product, docx, tmp_path):
    template = docx(p("x"), settings='<w:doNotEmbedSmartTags/><w:zoom w:percent="100"/>')
    product.call("docx_create", path=tmp_path / "new.docx", markdown="Text", template_path=template)
    assert schema_errors(template) and not schema_errors(tmp_path / "new.docx")


def test_a_fixed_pitch_on_plain_words_is_only_a_look(restyle):
    headings = (heading(1, run(text, COURIER)) for text in ("Summary", "os.path"))
    steps = (p(run(text, COURIER), style="LB") for text in ("Replace the batteries.", "git status"))
    inline = p("Run ", run("make", COURIER), " first.")
    path = restyle(
        p(PROSE), *headings, *steps, inline, styles=look("LB", "List Bullet", layout=in_list(5)), numbering=DOTS
    )
    assert find(path, "//w:r[w:rPr/w:rFonts]/w:t/text()") == ["os.path", "git status", "make"]


def test_a_section_that_names_its_header_last_comes_out_valid(product, tmp_path):
    draft, template = python_docx.Document(), python_docx.Document()
    draft.sections[0].header.paragraphs[0].text = "Draft"
    section = draft.sections[0]._sectPr
    section.append(section[0])
    template.sections[0].left_margin //= 2
    draft.save(path := tmp_path / "draft.docx")
    template.save(model := tmp_path / "model.docx")
    product.call("docx_reformat", path=path, template_path=model)
    assert not [error for error in schema_errors(path) if "unexpected child" in error]


def test_no_first_line_hangs_out_of_its_cell(restyle, bare):
    template = bare(styles=look("LP", "List Paragraph", layout='<w:ind w:left="720" w:hanging="360"/>'))
    table = word.table([p("Pears", style="LP", properties='<w:ind w:left="0"/>')])
    path = restyle(table, styles=look("LP", "List Paragraph", layout='<w:ind w:left="720"/>'), template=template)
    assert find(path, "//w:ind/@w:hanging") == ["0"]
