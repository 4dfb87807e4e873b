import base64
import io
import zipfile

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image

from docrelay.errors import DocrelayError
from docrelay.v1.docx_create_pb2 import CreateDocxRequest
from docrelay_docx.creating import new_file
from docrelay_docx.markdown import front_matter
from tests.support import word
from tests.support.product import start, warning_codes
from tests.support.programs import schema_errors
from tests.support.word import p, run, style, table

NOTES, STYLES = "word/footnotes.xml", "word/styles.xml"
A4_TEXT_WIDTH_EMU = 9026 * 635
EVERYTHING = """# Title

Some **bold**, `code` and a [link](https://example.org "Tip").[^a] Back to the [top](#title).

1. One
   - [x] Done

     ```
     code
     ```
2. Two

> [!NOTE]
> - quoted

| A | B |
|:-:|--:|
| ![Dot](dot.png) | שלום |

---

![Dot](dot.png "Caption")

<!-- pagebreak -->

End.

[^a]: A [note](https://example.org/n) with ![Dot](dot.png).

    | In | note |
    |---|---|
"""


def png(size=(40, 20), **options):
    Image.new("RGB", size, "navy").save(content := io.BytesIO(), options.pop("format", "PNG"), **options)
    return content.getvalue()


@pytest.fixture
def create(product, tmp_path):
    """Makes a file from Markdown, and returns its path. The reply is left in `create.reply`."""
    (tmp_path / "dot.png").write_bytes(png())

    def make(markdown, **options):
        make.reply = product.call("docx_create", path=tmp_path / "new.docx", markdown=markdown, **options)
        return tmp_path / "new.docx"

    return make


def body(product, path, *keys):
    found = [item for item in product.paragraphs(path) if "story" not in item]
    return [tuple(item.get(key) for key in keys) if keys else item["text"] for item in found]


def insert(index, markdown):
    return {"op": "insert_markdown_after", "index": index, "markdown": markdown}


def texts_with(path, condition):
    return word.find(path, f"//w:r[w:rPr/{condition}]/w:t/text()")


def test_every_construct_is_valid_in_a_new_file(create):
    assert not schema_errors(create(EVERYTHING))
    assert create.reply["warnings"] == []


def test_every_construct_is_valid_in_a_file_without_styles_and_changes_nothing_else(product, docx, tmp_path):
    (tmp_path / "dot.png").write_bytes(png())
    path = docx(p("Before"), table(["Cell"]), p("After"))
    errors, before = schema_errors(path), word.part(path)
    product.edit(path, insert(1, EVERYTHING), insert(2, EVERYTHING) | {"where": "after"})
    assert not schema_errors(path) - errors
    head, _, _ = before.partition(b"<w:tbl>")
    assert word.part(path).startswith(head)
    assert word.part(path).endswith(before[before.index(b"</w:tc>") :])


def test_blocks_take_words_own_styles(product, create):
    path = create(
        "---\ntitle: 'Q3: a review'\ntags: [x]\n---\n# One\n### Three\ntext\nwrapped\n> quote\n\n    a\n     b"
    )
    assert body(product, path, "style", "text") == [
        ("Title", "Q3: a review"),
        ("Heading1", "One"),
        ("Heading3", "Three"),
        ("Normal", "text wrapped"),
        ("Quote", "quote"),
        ("SourceCode", "a\n b"),
    ]
    assert b">Q3: a review<" in word.part(path, "docProps/core.xml")
    assert warning_codes(create.reply) == {"FRONT_MATTER_LEFT_OUT"}


def test_emphasis_nests_and_a_few_html_tags_work(product, create):
    path = create("**a *b*** ~~c~~ H<sub>2</sub>O<br>$5 ~ `*d*` List<String> <b>")
    assert body(product, path) == ["a b c H₂O\n$5 ~ *d* List<String> <b>"]
    found = [texts_with(path, name) for name in ("w:b", "w:i", "w:strike", "w:vertAlign", "w:rStyle")]
    assert found == [["a ", "b"], ["b"], ["c"], ["2"], ["*d*"]]
    assert warning_codes(create.reply) == {"HTML_AS_TEXT"}


def test_lists_start_where_they_say_and_restart(product, create):
    path = create(
        "1. a\n   1. b\n   2. c\n2. d\n   1. e\n   - f\n     1. g\n\ntext\n\n1. h\n\ntext\n\n7. i\n8. j\n\n- k"
    )
    labels = [label for (label,) in body(product, path, "label")]
    assert labels == ["1.", "a.", "b.", "2.", "a.", "–", "1.", None, "1.", None, "7.", "8.", "•"]


def test_an_inserted_list_looks_like_the_documents_and_does_not_renumber_it(product, docx):
    level = '<w:lvl w:ilvl="0"><w:start w:val="1"/><w:numFmt w:val="upperRoman"/><w:lvlText w:val="%1)"/></w:lvl>'
    numbering = f'<w:abstractNum w:abstractNumId="0">{level}</w:abstractNum>'
    numbering += '<w:num w:numId="1"><w:abstractNumId w:val="0"/></w:num>'
    styles = style("a3", "List Number", '<w:pPr><w:numPr><w:numId w:val="1"/></w:numPr></w:pPr>')
    path = docx(*(p(text, style="a3") for text in "abc"), styles=styles, numbering=numbering)
    product.edit(path, insert(2, "1. x"))
    assert body(product, path, "label", "style") == [("I)", "a3"), ("II)", "a3"), ("I)", "a3"), ("III)", "a3")]


def test_inserted_text_looks_like_the_documents_body_text(product, docx):
    usual = p(run("A long paragraph of body text", '<w:b/><w:sz w:val="19"/>'), style="Text")
    styles = style("1", "heading 1") + style("Text", "Body Text")
    path = docx(p("Heading", style="1"), p("Odd"), usual, styles=styles)
    product.edit(path, insert(0, "# New\n\nwords"))
    assert body(product, path, "style", "text")[:2] == [("1", "New"), ("Text", "words")]
    assert word.find(path, "//w:r[w:t='words']/w:rPr/*/@w:val") == ["19"]


def test_a_table_has_a_header_row_alignment_and_the_width_of_the_text(create):
    path = create("| No | A longer heading |\n|--:|---|\n| 1 | a \\| b |\n| 2 |")
    assert word.find(path, "//w:tr[w:trPr/w:tblHeader]//w:t/text()") == ["No", "A longer heading"]
    assert word.find(path, "//w:tc[.//w:jc/@w:val='right']//w:t/text()") == ["No", "1", "2"]
    narrow, wide = map(int, word.find(path, "//w:gridCol/@w:w"))
    assert narrow < wide and 9020 < narrow + wide <= 9026


def test_footnotes_are_real_and_odd_ones_are_named(product, create):
    path = create("a[^x] b[^gone] c[^x]\n\n[^x]: First\n\n    Second\n\n[^spare]: Unused")
    assert body(product, path) == ["a b[^gone] c"]
    assert word.find(path, "//w:footnoteReference/@w:id") == ["1", "2"]
    assert word.find(path, "//w:footnote[@w:id=2]//w:t/text()", NOTES) == [" ", "First", "Second"]
    assert warning_codes(create.reply) == {"FOOTNOTE_UNDEFINED", "FOOTNOTE_UNUSED"}


def test_links_lead_to_the_web_or_a_heading_and_never_run_anything(product, create):
    path = create("[a](#späte-folgen) www.example.org [b](javascript:x) [c](#none) [d](file:///x)\n\n## Späte Folgen!")
    assert word.find(path, "//w:hyperlink//w:t/text()") == ["a", "www.example.org"]
    assert word.find(path, "//w:hyperlink/@w:anchor") == word.find(path, "//w:bookmarkStart/@w:name") != []
    assert word.find(path, "//*[@TargetMode]/@Target", "word/_rels/document.xml.rels") == ["http://www.example.org"]
    assert [warning["code"] for warning in create.reply["warnings"]] == ["LINK_NOT_MADE"] * 3


def test_pictures_fit_the_text_and_have_alt_text(create, tmp_path):
    (tmp_path / "图 1.webp").write_bytes(png((4000, 1000), format="WEBP"))
    embedded = base64.b64encode(png()).decode()
    path = create(
        f'![A *wide* <one>](<图 1.webp> "Figure 1")\n\n![](dot.png) ![Data](data:image/png;base64,{embedded})'
    )
    assert word.find(path, "//wp:docPr/@descr") == ["A wide <one>", "dot.png", "Data"]
    width, height, small, *_ = map(int, word.find(path, "//wp:extent/@*"))
    assert (width, height, small) == (pytest.approx(A4_TEXT_WIDTH_EMU, abs=1), pytest.approx(width / 4, abs=1), 381000)
    assert word.find(path, "//w:p[w:pPr/w:pStyle/@w:val='Caption']//w:t/text()") == ["Figure 1"]
    assert warning_codes(create.reply) == {"ALT_TEXT_MISSING"}


def test_a_picture_fits_its_cell_and_belongs_to_its_story(product, docx, tmp_path):
    (tmp_path / "wide.png").write_bytes(png((2000, 100)))
    path = docx(table(["a", "b"]), p(), header=p("Head"))
    product.edit(path, insert(2, "![W](wide.png)"), insert(4, "![W](wide.png)"))
    assert int(word.find(path, "//wp:extent/@cx")[0]) < 2000 * 635
    embed = word.find(path, "//a:blip/@r:embed", "word/header.xml")
    assert embed == word.find(path, "//*/@Id", "word/_rels/header.xml.rels") != []


def test_more_pictures_than_one_error_can_name_are_fetched_in_rounds(create, tmp_path):
    names = [f"{'n' * 150}{number}.png" for number in range(30)]
    for name in names:
        (tmp_path / name).write_bytes(png())
    assert len(word.find(create("".join(f"![x]({name})" for name in names)), "//w:drawing")) == 30


@pytest.mark.parametrize(
    ("text", "language"),
    [("这是报告", "zh-CN"), ("這是報告說明", "zh-TW"), ("これは報告です", "ja-JP"), ("보고서입니다", "ko-KR")],
)
def test_east_asian_text_gets_its_language_and_a_font(create, text, language):
    path = create(text)
    assert word.find(path, "//w:docDefaults//w:lang/@w:eastAsia", STYLES) == [language]
    assert word.find(path, "//w:docDefaults//w:rFonts/@w:eastAsia", STYLES)


def test_chinese_emphasis_wrapping_and_quotes_follow_its_own_rules(product, create):
    path = create("**注意：**他说“好”，\n然后**（走）**了")
    assert body(product, path) == ["注意：他说“好”，然后（走）了"]
    assert texts_with(path, "w:b") == ["注意：", "（走）"]
    assert texts_with(path, "w:rFonts/@w:hint") == ["他说“好”，然后"]


def test_right_to_left_text_is_marked(create):
    path = create("שלום Word עולם.\n\nSay שלום now")
    assert len(word.find(path, "//w:bidi")) == 1
    assert texts_with(path, "w:rtl") == ["שלום ", " עולם.", "שלום"]


@pytest.mark.parametrize(
    ("code", "markdown", "words"),
    [
        ("FILE_NOT_FOUND", "![a](dots.png)", "The picture dots.png"),
        ("PARSE_ERROR", "![a](text.png)", "The picture text.png is damaged"),
        ("INVALID_PATH", "\n![a](https://example.org/a.png)", "line 2: the picture https://example.org/a.png is a URL"),
        ("INVALID_PATH", "![a]()", "path is empty"),
        ("INVALID_ARGUMENT", "![a](data:image/png;base64,AAAAA)", "base64"),
        ("INVALID_ARGUMENT", "|a|\n|-|\n|1|\n|2|lost|", "line 4: this row has more cells"),
        ("INVALID_ARGUMENT", "|a" * 64 + "\n" + "|-" * 64, "Word allows 63"),
        ("INVALID_ARGUMENT", "x[^a]\n\n[^a]: 1\n\n[^a]: 2", "[^a] is defined twice"),
        ("INVALID_ARGUMENT", "x[^a]\n\n[^a]: again[^a]", "Word allows no footnote"),
        ("INVALID_ARGUMENT", ">" * 60 + " lost", "nested too deeply"),
        ("INVALID_ARGUMENT", "*a " * 2000 + "b*" * 2000, "nested too deeply"),
        ("INVALID_ARGUMENT", "a\x0bb", "U+000B"),
        ("INVALID_ARGUMENT", "a&#12;b", "U+000C"),
        ("INVALID_ARGUMENT", '[a](b "&#12;")', "U+000C"),
    ],
    ids=lambda value: value[:20],
)
def test_bad_markdown_is_refused_by_name_and_nothing_is_written(product, tmp_path, code, markdown, words):
    (tmp_path / "text.png").write_text("not a picture")
    assert words in product.refusal(code, "docx_create", path=tmp_path / "new.docx", markdown=markdown).message
    assert not (tmp_path / "new.docx").exists()


def test_bad_arguments_are_refused(product, docx, tmp_path):
    (tmp_path / "template.docx").write_text("%PDF-1.4")
    new = {"path": tmp_path / "new.docx", "markdown": "a"}
    assert "not both" in product.refusal("INVALID_ARGUMENT", "docx_create", **new, paragraphs=["b"]).message
    error = product.refusal("PARSE_ERROR", "docx_create", **new, template_path=tmp_path / "template.docx")
    assert "The template" in error.message and "PDF" in error.message
    error = product.refusal("INVALID_ARGUMENT", "docx_edit", path=docx(p("a")), operations=[insert(1, " \n")])
    assert "nothing to show" in error.message


def test_no_picture_or_template_is_read_outside_the_roots(docx, tmp_path):
    (root := tmp_path / "root").mkdir()
    (tmp_path / "secret.png").write_bytes(png())
    (root / "link.png").symlink_to(tmp_path / "secret.png")
    with start("--root", root) as fenced:
        for name in ("../secret.png", "%2E%2E/secret.png", "link.png", (tmp_path / "secret.png").as_uri()):
            fenced.refusal("PATH_OUTSIDE_ROOTS", "docx_create", path="new.docx", markdown=f"![a]({name})")
        fenced.refusal("PATH_OUTSIDE_ROOTS", "docx_create", path="new.docx", template_path=docx(p("a")))
    assert [item.name for item in root.iterdir()] == ["link.png"]


def test_a_template_gives_its_look_and_none_of_its_text(product, create, docx):
    first_section = '<w:sectPr><w:pgSz w:w="9000" w:h="12000"/></w:sectPr>'
    template = docx(
        p("Sample", word.note_reference(), properties=first_section),
        styles=style("1", "heading 1", '<w:next w:val="Text"/>') + style("Text", "Body Text"),
        header=p("For {{client}}"),
        footnotes=word.footnote("Sample note"),
        comments=f'<w:comment w:id="1" w:author="A">{p("Sample comment")}</w:comment>',
        settings='<w:documentProtection w:edit="forms" w:enforcement="1"/>',
        others={"vbaProject.bin": ("vbaProject", "Sample macro")},
    )
    path = create("# Head\n\nWords", template_path=template)
    found = [(item["style"], item["text"]) for item in product.paragraphs(path)]
    assert found == [("1", "Head"), ("Text", "Words"), ("Normal", "For {{client}}")]
    with zipfile.ZipFile(path) as archive:
        everything = b"".join(map(archive.read, archive.namelist()))
    assert b"Sample" not in everything and b"documentProtection" not in everything
    assert warning_codes(create.reply) == {"TEMPLATE_SECTIONS", "TEMPLATE_MACROS_LEFT_OUT", "UNFILLED"}


def test_tracked_markdown_can_be_accepted_or_rejected(product, docx, tmp_path):
    (tmp_path / "dot.png").write_bytes(png())
    path, plain, accepted = docx(p("Before"), p("Last")), tmp_path / "plain.docx", tmp_path / "accepted.docx"
    errors, operations = schema_errors(path), (insert(1, EVERYTHING), insert(2, "| a |\n|---|"))
    product.edit(path, *operations, output_path=plain)
    product.edit(path, *operations, track_changes=True)
    assert not schema_errors(path) - errors
    product.edit(path, {"op": "accept_changes"}, output_path=accepted)
    assert product.paragraphs(accepted) == product.paragraphs(plain)
    product.edit(path, {"op": "reject_changes"})
    assert [text for text in product.texts(path) if text] == ["Before", "Last"]


def test_paragraphs_are_set_apart_where_the_document_does_it_with_empty_ones(product, docx):
    spaced, dense = docx(p("One"), p(), p("Two"), name="spaced.docx"), docx(p("One"), p("Two"), name="dense.docx")
    for path in (spaced, dense):
        product.edit(path, insert(1, "a\n\n- b\n- c\n\nd"))
    gaps = "//w:p[w:pPr/w:spacing/@w:after > 0]//w:t/text()"
    assert (word.find(spaced, gaps), word.find(dense, gaps)) == (["a", "c", "d"], [])


def test_columns_leave_room_for_their_longest_word_at_the_documents_size(product, docx):
    path = docx(p(run("Large print", '<w:sz w:val="40"/>')))
    product.edit(path, insert(1, f"| Revenue | {'word ' * 60} |\n|---|---|"))
    assert int(word.find(path, "//w:gridCol/@w:w")[0]) > len("Revenue") * 0.6 * 20 * 20


LINE_STARTS = ["", "\n", "  ", "    ", "- ", "1. ", "3) ", "> ", "## ", "- [x] ", "> [!TIP]\n> ", "---\n", "```\n", "|"]
LINE_STARTS += ["|a|b|\n|-|-|\n|", "[^n]: ", "<!-- pagebreak -->\n\n", "<div>"]
WORDS = [
    "@",
    "**@**",
    "*@",
    "`@`",
    "[@](#a)",
    "[@](a.b)",
    "@[^n]",
    "<b>@",
    "@</b>",
    "@<br>",
    "@|",
    "中“@”",
    "א@",
    "![](p)@",
]


@settings(max_examples=200)
@given(
    st.lists(
        st.tuples(st.lists(st.sampled_from(LINE_STARTS), max_size=3), st.lists(st.sampled_from(WORDS), max_size=3))
    )
)
def test_no_word_is_lost_without_a_warning_or_an_error(lines):
    pieces = "\n".join("".join(starts) + " ".join(words) for starts, words in lines).split("@")
    markdown = pieces[0] + "".join(f"w{number}x{piece}" for number, piece in enumerate(pieces[1:]))
    try:
        response = new_file.create(CreateDocxRequest(markdown=markdown, pictures={"p": png()}))
    except DocrelayError as error:
        assert "Markdown line" in error.message
        return
    with zipfile.ZipFile(io.BytesIO(response.file.segments[0].content)) as archive:
        written = b"".join(archive.read(name) for name in archive.namelist() if name.endswith(".xml"))
    lost = [number for number in range(len(pieces) - 1) if f"w{number}x".encode() not in written]
    assert not lost or any(warning.code.endswith(("_UNUSED", "_LEFT_OUT")) for warning in response.warnings)


def test_a_line_that_markdown_takes_for_a_link_definition_is_named(product, create):
    path = create("See [it][used].\n\n[used]: https://example.org\n[Name]: Ann")
    assert body(product, path) == ["See it."]
    (warning,) = create.reply["warnings"]
    assert (warning["code"], "lines 4." in warning["message"]) == ("DEFINITION_UNUSED", True)


@pytest.mark.parametrize(
    ("typed", "read"),
    [
        ("Q3: order #4 😀", "Q3: order #4 😀"),
        ("[Draft] plan", "[Draft] plan"),
        ("1.10", "1.10"),
        ("'Ann''s plan'", "Ann's plan"),
        ('"The \\"big\\" caf\\u00e9"', 'The "big" café'),
        ("[Ann, 'Lee, Bo']", "Ann, Lee, Bo"),
        ("\n  - Ann\n  - name: Bo", "Ann, Bo"),
        (">-\n  One\n  two", "One two"),
        ("One\n  two", "One two"),
    ],
)
def test_front_matter_is_yaml_whose_values_stay_as_typed(typed, read):
    assert front_matter.split(f"---\ntitle: {typed}\n---\nText")[0] == {"title": read}


@pytest.mark.parametrize(
    ("typed", "cause"), [('"C:\\docs"', "line 3.*escape"), ('"a\\fb"', "U\\+000C"), ("\n  - &a x\n  - *a", "alias")]
)
def test_front_matter_that_cannot_be_read_is_refused_with_the_cause(typed, cause):
    with pytest.raises(DocrelayError, match=cause):
        front_matter.split(f"---\nauthor: Ann\ntitle: {typed}\n---\nText")
