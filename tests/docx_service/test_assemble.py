import zipfile

import docx as python_docx
import pytest
from docx.shared import Pt

from docrelay.v1.docx_assemble_pb2 import AssembleDocxRequest
from docrelay_docx.assembling.assembly import assemble
from docrelay_docx.package.parts import Package
from docrelay_runtime.cache import Source
from tests.support import looks, word
from tests.support.looks import NORMAL, STYLES, definition, heading_style, in_list, instance, item, labels, style_names
from tests.support.product import warning_codes
from tests.support.programs import schema_errors
from tests.support.word import find, p, run, style

NUMBERS = definition(1, ("decimal", "%1.")) + instance(1, 1)


@pytest.fixture
def join(product, tmp_path):
    def call(*paths, **options):
        output, sources = tmp_path / "joined.docx", [{"path": str(path)} for path in paths]
        return output, product.call("docx_assemble", sources=sources, output_path=output, **options)

    return call


def defaults(font="", paragraph=""):
    content = (
        f"<w:rPrDefault><w:rPr>{font}</w:rPr></w:rPrDefault><w:pPrDefault><w:pPr>{paragraph}</w:pPr></w:pPrDefault>"
    )
    return f"<w:docDefaults>{content}</w:docDefaults>"


def letter(path, name="{{name}}"):
    document = python_docx.Document()
    document.sections[0].header.paragraphs[0].add_run().add_picture(looks.png())
    document.add_paragraph(f"Dear {name}")
    document.add_paragraph("Pay", "List Number")
    document.add_paragraph("Soon", "List Bullet")
    document.add_picture(looks.png("red"))
    document.save(path)
    return path


@pytest.mark.parametrize(
    ("reference", "parts", "codes"),
    [
        ("", {"footnotes": word.footnote("Left over")}, {"UNUSED_TEXT_DROPPED"}),
        (
            "",
            {"others": {"h.xml": ("header", f"<w:hdr {word.NAMESPACES}>{p('Old')}</w:hdr>")}},
            {"UNUSED_TEXT_DROPPED"},
        ),
        (word.note_reference(), {"footnotes": word.footnote("Cited"), "header": p("Shown")}, set()),
    ],
    ids=["note", "header", "both in use"],
)
def test_text_that_nothing_refers_to_is_not_left_out_silently(docx, join, reference, parts, codes):
    _, reply = join(docx(p("One"), name="a.docx"), docx(p("Two", reference), name="b.docx", **parts))
    assert warning_codes(reply) == codes


def test_each_file_starts_a_page_and_shows_only_its_own_header(docx, join):
    headed, bare = docx(p("One"), name="a.docx", header=p("Ours")), docx(word.table(["Two"]), name="b.docx")
    output, _ = join(headed, bare, docx(p("Three"), name="c.docx", header=p("Theirs")))
    sections = python_docx.Document(output).sections
    assert [section.header.paragraphs[0].text for section in sections] == ["Ours", "", "Theirs"]
    assert find(output, "//w:pgNumType/@w:start") == ["1", "1"]
    assert not schema_errors(output)


def test_one_files_even_pages_do_not_empty_anothers(docx, join):
    booklet = docx(p("Two"), name="b.docx", header=p("Odd"), settings="<w:evenAndOddHeaders/>")
    first, second = python_docx.Document(join(docx(p("One"), header=p("Every")), booklet)[0]).sections
    assert [section.even_page_header.paragraphs[0].text for section in (first, second)] == ["Every", ""]


def test_the_blank_pages_of_a_two_sided_file_are_announced(docx, join):
    plain, booklet = docx(p("One")), docx(p("Two"), name="b.docx", settings="<w:evenAndOddHeaders/>")
    assert "BLANK_PAGES" in warning_codes(join(plain, booklet)[1])
    assert "BLANK_PAGES" not in warning_codes(join(plain, plain)[1])
    assert "BLANK_PAGES" not in warning_codes(join(plain, booklet, continue_page_numbers=True)[1])


def test_a_letter_counts_its_own_pages_unless_numbers_continue(docx, join):
    source = docx(p("Text"), footer=p(word.field("NUMPAGES", "1")))
    assert find(join(source, source)[0], "//w:instrText/text()", "word/footer.xml") == [" SECTIONPAGES "]
    output, _ = join(source, source, continue_page_numbers=True)
    assert find(output, "//w:instrText/text()", "word/footer.xml") == [" NUMPAGES "]
    assert not find(output, "//w:pgNumType")


@pytest.mark.parametrize("restarts", [False, True])
def test_a_file_of_several_sections_counts_to_its_own_last_page(docx, join, restarts):
    restart = '<w:pgNumType w:start="1"/>' if restarts else ""
    parts = p("Cover", properties="<w:sectPr/>"), p("Text", properties=f"<w:sectPr>{restart}</w:sectPr>")
    source = docx(*parts, p("Of ", word.field("NUMPAGES", "3")))
    output, reply = join(source, source)
    marks = find(output, "//w:bookmarkStart/@w:name")
    assert len(set(marks)) == (0 if restarts else 2)
    assert find(output, "//w:instrText/text()") == ([f" PAGEREF {name} " for name in marks] or [" NUMPAGES "] * 2)
    assert ("FIELDS_STALE" in warning_codes(reply)) == restarts
    assert not schema_errors(output)


def test_a_gutter_stays_on_its_side_of_the_page(docx, join):
    page = '<w:sectPr><w:pgMar w:top="1000" w:left="1000" w:gutter="500"/></w:sectPr>'
    bound_at_top = docx(p("Two", properties=page), p(), name="b.docx", settings="<w:gutterAtTop/>")
    section = python_docx.Document(join(docx(p("One")), bound_at_top)[0]).sections[1]
    assert [length.twips for length in (section.top_margin, section.left_margin, section.gutter)] == [1500, 1000, 0]


def test_lists_and_numbered_headings_start_again_in_shared_styles(product, docx, join):
    numbering = definition(2, ("upperRoman", "%1")) + NUMBERS + instance(2, 2)
    styles = NORMAL + heading_style(1, numbering=in_list(2) + '<w:ind w:left="99"/>')
    source = docx(p("Head", style="Heading1"), item("a", 1), item("b", 1), styles=styles, numbering=numbering)
    output, reply = join(source, source)
    assert labels(product, output) == ["I", "1.", "2."] * 2
    assert style_names(output) == ["Heading 1", "Normal", "Normal"] * 2
    assert find(output, "//w:ind/@w:left") == ["99"]
    assert not reply["warnings"]


def test_a_style_that_differs_is_copied_once_and_named(product, docx, join):
    first = docx(p("A", style="Heading1"), name="a.docx", styles=NORMAL + heading_style(1))
    second = docx(p("B", style="H"), name="b.docx", styles=NORMAL + style("H", "heading 1", "<w:rPr><w:i/></w:rPr>"))
    output, reply = join(first, second, second)
    assert style_names(output) == ["Heading 1", "Heading 1 (2)", "Heading 1 (2)"]
    assert [paragraph["level"] for paragraph in product.paragraphs(output)] == [1, 1, 1]
    assert warning_codes(reply) == {"STYLES_DIFFER"}


def test_a_files_defaults_stay_with_its_text_but_do_not_beat_its_table_style(docx, join):
    first = docx(p("A"), name="a.docx", styles=defaults('<w:sz w:val="30"/>') + NORMAL)
    tight = style("Grid", "Grid", '<w:pPr><w:spacing w:after="0"/></w:pPr>', "table")
    table = word.table(["Cell"]).replace("<w:tblPr/>", '<w:tblPr><w:tblStyle w:val="Grid"/></w:tblPr>')
    second = docx(p("B"), table, name="b.docx", styles=defaults("", '<w:spacing w:after="200"/>') + NORMAL + tight)
    joined = python_docx.Document(join(first, second)[0])
    own = joined.paragraphs[1].style
    assert (own.font.size, own.paragraph_format.space_after) == (Pt(10), Pt(10))
    assert joined.tables[0].cell(0, 0).paragraphs[0].paragraph_format.space_after == 0


def test_another_themes_fonts_and_colours_are_written_out(docx, join):
    def themed(name, typeface, colour):
        theme = (
            f'<a:theme xmlns:a="{word.PREFIXES["a"]}"><a:themeElements><a:clrScheme><a:accent1>'
            f'<a:srgbClr val="{colour}"/></a:accent1></a:clrScheme><a:fontScheme><a:minorFont>'
            f'<a:latin typeface="{typeface}"/></a:minorFont></a:fontScheme></a:themeElements></a:theme>'
        )
        look = f'<w:rFonts w:asciiTheme="minorHAnsi"/><w:color w:val="{colour}" w:themeColor="accent1"/>'
        return docx(p(run("x", look)), name=name, others={"theme.xml": ("theme", theme)})

    output, _ = join(themed("a.docx", "Arial", "FF0000"), themed("b.docx", "Georgia", "0000FF"))
    assert find(output, "//w:p[2]//w:rPr/*/@*") == ["Georgia", "0000FF"]


def test_notes_threads_changes_and_bookmarks_stay_with_their_part(product, docx, join):
    start, end = '<w:bookmarkStart w:id="1" w:name="Sum"/>', '<w:bookmarkEnd w:id="1"/>'
    text = p(start, "Text", end, word.inserted("new"), word.note_reference(), word.field("REF Sum", "Text"))
    source = docx(text, footnotes=word.footnote("Note"))
    product.call("docx_edit", path=source, operations=[{"op": "add_comment", "index": 1, "text": "Why?"}])
    (comment,) = product.call("docx_read", path=source, mode="comments")["comments"]
    product.call("docx_edit", path=source, operations=[{"op": "reply_comment", "id": comment["id"], "text": "So."}])
    output, reply = join(source, source)
    threads = product.call("docx_read", path=output, mode="comments")["comments"]
    assert [(x["index"], x["text"], len(x["replies"])) for x in threads] == [(1, "Why?", 1), (2, "Why?", 1)]
    assert find(output, "//w:footnoteReference/@w:id") == find(output, "//@w:id", "word/footnotes.xml") == ["1", "2"]
    assert find(output, "//w:instrText/text()") == [" REF Sum ", " REF Sum_2 "]
    assert len(set(find(output, "//w:ins/@w:id"))) == 2
    assert warning_codes(reply) == {"BOOKMARKS_RENAMED"}
    assert not schema_errors(output)


def test_a_section_break_is_not_put_on_a_tracked_paragraph_mark(product, docx, join):
    source = docx(p("Old"), p(word.inserted("New"), properties=f"<w:rPr>{word.mark('ins')}</w:rPr>"))
    output, _ = join(source, source)
    product.call("docx_edit", path=output, operations=[{"op": "reject_changes"}])
    assert len(python_docx.Document(output).sections) == 2


def test_later_letters_do_not_follow_the_first_ones_data(docx, join):
    bound = '<w:dataBinding w:xpath="/a" w:storeItemID="{0}"/>'
    source = docx(p(word.control("Ada", properties=bound), word.field("TITLE", "Bill")))
    output, reply = join(source, source)
    assert len(find(output, "//w:dataBinding")) == len(find(output, "//w:p[2]//@w:fldLock")) == 1
    assert warning_codes(reply) == {"CONTROLS_UNBOUND"}


def test_a_setting_that_a_later_file_cannot_keep_is_named(docx, join):
    _, reply = join(docx(p("A")), docx(p("B"), name="b.docx", settings="<w:mirrorMargins/>"))
    assert "mirrored margins" in reply["warnings"][0]["message"]


def test_a_mail_merge_repeats_no_style_picture_or_letterhead(product, join, tmp_path):
    source, letters = letter(tmp_path / "letter.docx"), [tmp_path / f"{number}.docx" for number in range(4)]
    for path in letters:
        fill = {"op": "fill", "values": {"name": path.stem}}
        product.call("docx_edit", path=source, operations=[fill], output_path=path)
    output, reply = join(*letters)
    assert [text for text in product.texts(output) if "Dear" in text] == [f"Dear {number}" for number in range(4)]
    assert [label for label in labels(product, output) if label] == ["1.", "•"] * 4
    assert word.part(output, STYLES) == word.part(source, STYLES)
    with zipfile.ZipFile(output) as archive:
        assert [sum(kind in name for name in archive.namelist()) for kind in (".png", "word/header")] == [2, 2]
    assert not reply["warnings"]


def test_the_work_for_a_letter_does_not_grow_with_the_letters_before_it(monkeypatch):
    def look_ups(count):
        request, sources = AssembleDocxRequest(), []
        for number in range(count):
            parts = word.parts(item("a", 1), header=p(str(number)), numbering=NUMBERS, styles=NORMAL)
            sources.append(Source(str(number), "", "", word.zipped(parts)))
            request.sources.add(path=str(number))
        names.clear()
        assemble(sources, request)
        return len(names)

    names, real = [], Package.find
    monkeypatch.setattr(Package, "find", lambda package, name: names.append(name) or real(package, name))
    assert look_ups(200) < 4.4 * look_ups(50)


def test_a_bad_source_is_named_and_nothing_is_written(product, docx, tmp_path):
    (tmp_path / "fake.docx").write_bytes(b"%PDF-1.7")
    sources, output = [{"path": str(docx(p("A")))}, {"path": str(tmp_path / "fake.docx")}], tmp_path / "out.docx"
    assert "fake.docx" in product.refusal("PARSE_ERROR", "docx_assemble", sources=sources, output_path=output).message
    product.refusal("INVALID_ARGUMENT", "docx_assemble", sources=[], output_path=output)
    assert not output.exists()


def test_the_lists_of_two_files_do_not_run_on_when_their_blocks_are_joined(product, docx, tmp_path):
    files = [docx(item("a", 1), item(name, 1), name=name, numbering=NUMBERS) for name in ("x.docx", "y.docx")]
    blocks = [block for path in files for block in product.call("get_contents_from_docx", file_path=path)["items"]]
    product.call("write_contents_to_docx", file_path=tmp_path / "out.docx", contents=blocks)
    assert labels(product, tmp_path / "out.docx") == ["1.", "2."] * 2


def test_a_default_of_no_highlight_does_not_move_into_a_style(docx, join):
    later = docx(p("Two"), name="b.docx", styles=defaults('<w:sz w:val="30"/><w:highlight w:val="none"/>') + NORMAL)
    output, _ = join(docx(p("One"), styles=NORMAL), later)
    assert find(output, "//w:style//w:sz", STYLES) and not find(output, "//w:style//w:highlight", STYLES)


def test_an_extension_stays_ignorable_though_its_prefix_is_taken(tmp_path, join):
    first, later = letter(tmp_path / "a.docx"), tmp_path / "b.docx"
    with zipfile.ZipFile(first) as archive:
        parts = {name: archive.read(name) for name in archive.namelist()}
    preview = parts["word/document.xml"].replace(b'word/2010/wordml"', b'word/2007/5/30/wordml"')
    parts["word/document.xml"] = preview.replace(b"<w:p>", b'<w:p w14:editId="1E26483A">')
    later.write_bytes(word.zipped(parts))
    assert not schema_errors(join(first, later)[0]) - schema_errors(first)
