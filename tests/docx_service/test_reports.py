"""What a report needs of Markdown: contents, captions, pictures' widths and turned pages."""

import base64
import io

import pytest
from PIL import Image

from docrelay.errors import DocrelayError
from docrelay.v1.docx_create_pb2 import CreateDocxRequest
from docrelay_docx.creating import new_file
from docrelay_docx.references import updating
from tests.support import word
from tests.support.batches import File
from tests.support.edits import operation, reject
from tests.support.programs import require, schema_errors
from tests.support.word import p

TABLE = "| Site | Units |\n|---|--:|\n| North | 4 |\n\n"
CELLS = ["Site", "Units", "North", "4"]
TEXT_WIDTH_EMU = 9026 * 635
FIRST_PAGES = '<w:pgSz w:w="11906" w:h="16838"/><w:pgNumType w:start="5"/><w:titlePg/>'


def picture(title=""):
    Image.new("RGB", (40, 20), "navy").save(content := io.BytesIO(), "PNG")
    return f'![Bars](data:image/png;base64,{base64.b64encode(content.getvalue()).decode()} "{title}")'


def created(markdown):
    reply = new_file.create(CreateDocxRequest(markdown=markdown))
    return File(reply.file.segments[0].content, reply)


def body(file):
    return [item.text for item in file.read().paragraphs if item.text and not item.story]


def markdown_after(index, markdown):
    return operation("insert_markdown_after", index=index, markdown=markdown)


def turns(file):
    sizes = file.find("//w:sectPr[not(parent::w:sectPrChange)]/w:pgSz")
    return "".join("L" if size.get(f"{{{word.W}}}orient") == "landscape" else "P" for size in sizes)


def test_a_report_has_its_contents_and_is_valid(tmp_path):
    require("soffice")
    report = created(
        f"# Contents\n\n[TOC]\n\n# Aims\n\n{picture('Trend')}\n\n<!-- landscape -->\n\n## Sales\n\n"
        f"Table: By *site*\n{TABLE}<!-- portrait -->\n\n# Risks\n\n#### Minor"
    )
    assert body(report)[:5] == ["Contents", "Aims\t1", "Sales\t2", "Risks\t3", "Aims"]
    assert list(report.warnings) == ["PAGE_NUMBERS_ESTIMATED"] and not report.find("//@w:dirty")
    assert len(report.find("//w:sectPr/w:footerReference")) == 3
    (path := tmp_path / "report.docx").write_bytes(report.content)
    assert not schema_errors(path)


def test_contents_can_be_added_to_a_file(monkeypatch):
    monkeypatch.setattr(updating, "page_numbers", lambda content, bookmarks, folder: dict.fromkeys(bookmarks, "7"))
    edited = created("# Aims\n\n## Scope").edit_both_ways(markdown_after(0, "[TOC]"))
    assert body(edited) == ["Aims\t7", "Scope\t7", "Aims", "Scope"]


def test_a_marker_that_is_escaped_stays_text_and_contents_need_headings():
    assert body(created("\\[TOC]\n\n`[TOC]`")) == ["[TOC]", "[TOC]"]
    assert "nothing to list" in created("[TOC]\n\nText.").warnings["REFERENCE_LEFT"]


@pytest.mark.parametrize(
    ("markdown", "texts"),
    [
        (f"Table: A\n\n{TABLE}Table: B\n\n{TABLE}", ["Table 1: A", *CELLS, "Table 2: B", *CELLS]),
        (f"{TABLE}Table: A\n\n{TABLE}Table: B", ["Table 1: A", *CELLS, "Table 2: B", *CELLS]),
        (f"{TABLE}Table: B\n\n{TABLE}", [*CELLS, "Table 1: B", *CELLS]),
        ("Table: for two", ["Table: for two"]),
        (f"Above\n{picture('A')}\nBelow", ["Above", "Figure 1: A", "Below"]),
        (f"See {picture('A')} here\n\n- {picture('B')}", ["See  here", "Figure 1: A", "Figure 2: B"]),
        (f"| {picture('A')} | {picture('B')} |\n|---|---|", ["Figure 1: A", "Figure 2: B"]),
        (picture("Figure 7. Typed"), ["Figure 7. Typed"]),
    ],
    ids=["before", "after", "between", "no table", "amid lines", "amid words", "in cells", "typed"],
)
def test_captions_are_numbered_and_kept_with_what_they_name(markdown, texts):
    file = created(markdown)
    assert body(file) == texts
    captions = len(file.find("//w:instrText"))
    assert len(file.find("//w:p[w:pPr/w:keepNext][.//w:drawing or .//w:instrText]")) >= captions


def test_a_new_caption_has_its_number_and_the_later_ones_are_named():
    file = created(f"Table: A\n{TABLE}Text\n\nTable: C\n{TABLE}")
    edited = file.edit_both_ways(markdown_after(6, f"Table: B\n{TABLE}"))
    assert [text for text in body(edited) if ":" in text] == ["Table 1: A", "Table 2: B", "Table 2: C"]
    assert "'2' should be '3'" in edited.warnings["REFERENCES_STALE"]


def test_a_new_caption_is_in_the_language_of_the_others():
    file = File.of(p("Tabelle ", word.field("SEQ Tabelle", "1")))
    assert body(file.edit(markdown_after(1, f"Table: Umsatz\n{TABLE}")))[1] == "Tabelle 2: Umsatz"


@pytest.mark.parametrize(
    ("width", "emu"),
    [("50%", TEXT_WIDTH_EMU / 2), ('"5cm"', 1_800_000), ("96px", 914_400), ("96", 914_400), ("900%", TEXT_WIDTH_EMU)],
)
def test_a_picture_takes_its_width_and_keeps_its_shape(width, emu):
    file = created(f"{picture()}{{width={width}}}")
    (extent,) = file.find("//*[local-name() = 'extent']")
    assert (int(extent.get("cx")), int(extent.get("cy"))) == pytest.approx((emu, emu / 2), rel=0.001)
    assert body(file) == []


@pytest.mark.parametrize("markdown", [picture() + "{width=wide}", picture() + "{width=0%}", "a[^1]\n\n[^1]: [TOC]"])
def test_what_cannot_be_written_is_refused_with_its_line(markdown):
    with pytest.raises(DocrelayError, match="Markdown line"):
        created(markdown)


@pytest.mark.parametrize(
    ("markdown", "pages"),
    [
        ("a\n<!-- landscape -->\nb\n\n<!-- portrait -->\n\nc", "PLP"),
        ("<!-- landscape -->\n\na", "L"),
        ("a\n\n<!-- landscape -->\n\nb\n\n<!-- landscape -->\n\nc\n\n<!-- portrait -->", "PL"),
        ("a\n\n<!-- landscape -->\n<!-- portrait -->\n\nb", "P"),
    ],
)
def test_pages_are_turned_and_none_is_left_empty(markdown, pages):
    file = created(markdown)
    assert turns(file) == pages and not file.warnings
    assert body(file) == [line for line in markdown.split() if len(line) == 1]


def test_a_table_has_the_width_of_its_turned_page():
    (width,) = created(f"<!-- landscape -->\n\n{TABLE}").find("//w:tblW/@w:w")
    assert int(width) == pytest.approx(16838 - 2 * 1440, abs=2)


@pytest.mark.parametrize(("index", "pages"), [(0, "LP"), (1, "PLP"), (2, "PL")])
def test_turned_pages_in_a_file_leave_its_own_as_they_were(index, pages):
    parts = word.parts(p("One"), p("Two"))
    parts[word.MAIN] = parts[word.MAIN].replace("<w:sectPr/>", f"<w:sectPr>{FIRST_PAGES}</w:sectPr>")
    file, edit = File(word.zipped(parts)), markdown_after(index, "<!-- landscape -->\n\nWide")
    edited = file.edit_both_ways(edit)
    assert turns(edited) == pages
    assert len(edited.find("//w:titlePg | //@w:start")) == len(edited.find("(//w:sectPr)[1]/*[not(self::w:pgSz)]")) == 2
    rejected = file.edit(edit, track_changes=True).edit(reject())
    assert turns(rejected) == "P" and len(rejected.find("//w:titlePg | //@w:start")) == 2


@pytest.mark.parametrize(("count", "kept"), [(3, ["Site", "0", "1"]), (20, ["Site", "18"])])
def test_no_last_row_is_left_alone_on_a_page(count, kept):
    rows = "".join(f"| {number} |\n" for number in range(count))
    assert created(f"| Site |\n|---|\n{rows}").find("//w:p[w:pPr/w:keepNext]//w:t/text()") == kept


def test_a_line_stays_with_what_it_announces():
    report = created("Prose.\n\nWe sell:\n\n- bolts\n\nNotes:")
    assert report.find("//w:p[w:pPr/w:keepNext]//w:t/text()") == ["We sell:"]


def test_a_landscape_page_is_not_advised_for_a_table_that_has_one():
    wide = "|" + "1,234,567|" * 14 + "\n|" + "--:|" * 14
    assert "landscape" in str(created(wide).reply.warnings)
    turned = str(created(f"<!-- landscape -->\n\n{wide}").reply.warnings)
    assert "TABLE_TYPE_REDUCED" in turned and "landscape" not in turned


def test_an_added_heading_style_goes_with_the_files_own():
    font = '<w:rPr><w:rFonts w:ascii="Georgia"/><w:color w:val="AA0000"/></w:rPr>'
    file = File.of(p("Text"), styles=word.style("Heading1", "heading 1", font)).edit(markdown_after(1, "## Costs"))
    added = "//w:style[@w:styleId='Heading2']/w:rPr"
    assert file.find(f"{added}/w:rFonts/@w:ascii | {added}/w:color/@w:val", "word/styles.xml") == ["Georgia", "AA0000"]
