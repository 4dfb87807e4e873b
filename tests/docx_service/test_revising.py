"""as_markdown and replace_picture."""

import io
import zipfile

import pytest
from PIL import Image

from tests.support import word
from tests.support.batches import File
from tests.support.edits import accept, delete, insert, operation, reject, replace, rewrite
from tests.support.programs import schema_errors
from tests.support.word import control, field, footnote, inserted, note_reference, p, run, text_box

NOTES, RELATIONSHIPS = "word/footnotes.xml", "word/_rels/document.xml.rels"
SALES = File.of(p(run("Sales rose last year.", '<w:sz w:val="18"/>')))


def marked(find, markdown, **options):
    return replace(find, markdown, as_markdown=True, **options)


def words(file, xpath):
    return "".join(file.find(f"{xpath}//w:t/text() | {xpath}//w:delText/text()"))


def test_emphasis_a_link_and_a_note_go_into_a_sentence():
    edited = SALES.edit_both_ways(marked("rose", "**rose** [a lot](https://example.com/a)^[By a *tenth*\\*.]"))
    assert edited.texts == ["Sales rose a lot last year.", " By a tenth*."]
    assert words(edited, "//w:r[w:rPr/w:b]") == "rose"
    assert words(edited, "//w:hyperlink") == "a lot"
    assert edited.find("//w:hyperlink/following-sibling::*[1]/w:footnoteReference")
    assert not edited.find("//w:r[not(w:rPr/w:sz)]")
    assert edited.reply.results[0].changes[0].after == "Sales rose a lot last year."


def test_a_redline_marks_only_what_is_new():
    tracked = SALES.edit(marked("rose last year.", "*rose* last year.^[Accounts.]"), track_changes=True)
    assert not tracked.find("//w:del | //w:ins//w:t")
    assert words(tracked, "//w:r[.//w:rPrChange]") == "rose"
    assert tracked.find("//w:ins//w:footnoteReference")


def test_without_as_markdown_text_stays_text():
    assert SALES.edit(replace("rose", "*rose*^[x]")).texts == ["Sales *rose*^[x] last year."]


def test_what_would_start_a_block_is_text():
    assert SALES.edit(rewrite(1, "1. # Sales ", as_markdown=True)).texts == ["1. # Sales "]


def test_each_match_has_its_own_note_stored_in_the_order_of_the_text():
    file = File.of(p("a x, b x, c"), p("d", note_reference()), footnotes=footnote("Old"))
    edited = file.edit_both_ways(marked("x", "**longer**^[One]^[Two]"), replace("a", "first"), marked("c", "*see*"))
    assert edited.texts == ["first longer, b longer, see", "d", " One", " Two", " One", " Two", "Old"]
    assert edited.find("//w:footnoteReference/@w:id") == edited.find("//w:footnote/@w:id", NOTES)
    assert (words(edited, "//w:r[w:rPr/w:b]"), words(edited, "//w:r[w:rPr/w:i]")) == ("longerlonger", "see")


def test_a_new_note_looks_like_the_others():
    file = File.of(p("a", note_reference()), footnotes=footnote(run("Old", '<w:sz w:val="14"/>')))
    assert file.edit(marked("a", "a^[New]")).find("//w:r[w:t='New']//w:sz/@w:val", NOTES) == ["14"]


def test_a_doubled_space_does_not_shift_the_emphasis():
    edited = File.of(p("one  two three")).edit_both_ways(marked("one two three", "one two **three**"))
    assert words(edited, "//w:r[w:rPr/w:b]") == "three"


def test_a_paragraph_is_rewritten_or_added():
    file = File.of(p("See ", field("REF a", "clause 2"), " now."))
    added = insert(1, "[Go](https://example.com)^[Far.]", as_markdown=True)
    edited = file.edit_both_ways(rewrite(1, "**Read** clause 2^[Twice.] now.", as_markdown=True), added)
    assert edited.texts == ["Read clause 2 now.", "Go", " Twice.", " Far."]
    assert edited.find("//w:r[w:fldChar/@w:fldCharType='end']/following-sibling::*[1]/w:footnoteReference")


def test_a_link_is_kept_if_it_leads_there_already_and_else_replaced():
    linked = SALES.edit(marked("rose", "[rose](https://old.example)"))
    assert not linked.edit(marked("rose", "[rose](https://old.example)"), track_changes=True).reply.changed_parts
    edited = linked.edit_both_ways(marked("rose", "[rose](https://new.example)"))
    assert len(edited.find("//w:hyperlink")) == 1
    assert b"old.example" not in edited.part(RELATIONSHIPS)


def test_a_link_or_note_is_no_part_of_someones_insertion(tmp_path):
    file, path = File.of(p(inserted("one two three"))), tmp_path / "a.docx"
    for tracked in (False, True):
        edited = file.edit(marked("two", "[two](https://example.com)^[Note]"), track_changes=tracked)
        assert not edited.find("//w:ins//w:hyperlink | //w:ins[@w:author='Other']//w:footnoteReference")
        path.write_bytes(edited.content)
        assert not schema_errors(path)


def test_a_text_box_and_its_fallback_both_get_the_link():
    edited = File.of(p(text_box(p("box")))).edit_both_ways(marked("box", "[box](https://example.com)"))
    assert len(edited.find("//w:hyperlink")) == 2


@pytest.mark.parametrize(
    ("file", "markdown", "cause"),
    [
        (File.of(p("a"), header=p("x")), "x^[Note]", "no footnote"),
        (File.of(p("x")), "x^[One^[Two]]", "no footnote"),
        (File.of(p(field("REF a", "a x b"))), "[x](https://example.com)", "would cut the field"),
        (File.of(p(control(run("a x b"), properties="<w:text/>"))), "x^[Note]", "plain text only"),
    ],
)
def test_markup_that_word_does_not_allow_there_is_refused(file, markdown, cause):
    assert cause in file.refusal(marked("x", markdown)).message


def png(width, height):
    content = io.BytesIO()
    Image.new("RGB", (width, height), "navy").save(content, "png")
    return content.getvalue()


PICTURES = {"wide.png": png(400, 200), "square.png": png(50, 50), "tall.png": png(10, 900), "bad.png": b"no"}


def with_pictures(markdown):
    return File.of(p("a")).edit(operation("insert_markdown_after", index=1, markdown=markdown), pictures=PICTURES)


def swap(index=2, source="square.png", **options):
    return operation("replace_picture", index=index, source=source, **options)


def stored(file):
    with zipfile.ZipFile(io.BytesIO(file.content)) as archive:
        contents = [archive.read(name) for name in archive.namelist()]
    return {name for name, content in PICTURES.items() if content in contents}


def sizes(file):
    return [(int(item.get("cx")), int(item.get("cy"))) for item in file.find("//*[@cx]")]


def test_a_new_picture_has_the_old_width_and_its_own_proportions():
    file = with_pictures("![Bars](wide.png)")
    edited = file.edit_both_ways(swap(), pictures=PICTURES)
    width = sizes(file)[0][0]
    assert sizes(edited) == [(width, width)] * 2
    assert stored(edited) == {"square.png"}
    assert "Bars" in edited.warnings["ALT_TEXT_KEPT"]


def test_a_redline_holds_both_pictures_until_it_is_settled(tmp_path):
    tracked = with_pictures("![Bars](wide.png)").edit(swap(alt="Dots"), pictures=PICTURES, track_changes=True)
    assert stored(tracked) == {"wide.png", "square.png"}
    assert (stored(tracked.edit(accept())), stored(tracked.edit(reject()))) == ({"square.png"}, {"wide.png"})
    assert set(tracked.find("//w:ins//@descr")) == {"Dots"}
    (tmp_path / "a.docx").write_bytes(tracked.content)
    assert not schema_errors(tmp_path / "a.docx")


def test_one_of_several_is_named_and_a_picture_still_shown_stays():
    file = with_pictures("![A](wide.png) ![B](wide.png)")
    assert "picture must say which" in file.refusal(swap(), pictures=PICTURES).message
    edited = file.edit(swap(picture=2), pictures=PICTURES)
    assert stored(edited) == {"wide.png", "square.png"}
    assert [width == height for width, height in sizes(edited)] == [False, False, True, True]


def test_a_picture_is_never_higher_than_the_page():
    edited = with_pictures("![Bars](wide.png)").edit(swap(source="tall.png"), pictures=PICTURES)
    assert sizes(edited)[0][1] < 11 * 914_400
    assert "RESIZED_TO_FIT" in edited.warnings


def test_a_picture_of_the_old_kind_keeps_its_position():
    shape = '<v:shape style="position:absolute;width:1in;height:9pt"><v:imagedata cropleft="5f"/></v:shape>'
    edited = File.of(p(f"<w:r><w:pict>{shape}</w:pict></w:r>")).edit_both_ways(swap(1), pictures=PICTURES)
    assert edited.find("//@style") == ["position:absolute;width:72.00pt;height:72.00pt"]
    assert not edited.find("//@cropleft")


def test_a_chart_gives_way_to_a_picture_with_a_warning():
    chart = '<c:chart xmlns:c="http://schemas.openxmlformats.org/drawingml/2006/chart"/>'
    edited = File.of(p(f"<w:r>{word._drawing(1, 'chart', chart)}</w:r>")).edit(swap(1), pictures=PICTURES)
    assert sizes(edited) == [(1800000, 1800000)] * 2
    assert "chart" in edited.warnings["PICTURE_REMOVED"]


@pytest.mark.parametrize(
    ("edits", "code"),
    [
        ([swap(1)], "INVALID_ARGUMENT"),
        ([swap(picture=2)], "INVALID_ARGUMENT"),
        ([swap(), swap()], "INVALID_ARGUMENT"),
        ([swap(), delete(2)], "INVALID_ARGUMENT"),
        ([swap(source="https://example.com/a.png")], "INVALID_PATH"),
        ([swap(source="other.png")], "FILE_NOT_FOUND"),
        ([swap(source="bad.png")], "PARSE_ERROR"),
    ],
)
def test_a_bad_picture_or_place_is_refused(edits, code):
    assert with_pictures("![Bars](wide.png)").refusal(*edits, pictures=PICTURES).code == code
