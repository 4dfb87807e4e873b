"""set_header and set_footer."""

import pytest

from docrelay_docx.package.parts import Package
from docrelay_docx.wordml.document import Document
from docrelay_docx.wordml.sections import sections
from docrelay_docx.wordml.text.content import Content
from tests.support import word
from tests.support.batches import File
from tests.support.edits import accept, operation, reject, replace
from tests.support.programs import schema_errors
from tests.support.word import field, p

FOOTER = "word/footer.xml"
TAB = "<w:r><w:tab/></w:r>"
BOUND = '<w:dataBinding w:xpath="/a" w:storeItemID="{1}"/><w:text/>'


def footer(markdown, **options):
    return operation("set_footer", markdown=markdown, **options)


def in_sections(*properties, **parts):
    """Only the first section names the footer, if there is one."""
    reference = '<w:footerReference w:type="default" r:id="footer"/>' if parts else ""
    ends = [p("Text", properties=f"<w:sectPr>{own}</w:sectPr>") for own in (reference, *properties)]
    named = word.parts(*ends, p("Text"), **parts)
    named[word.MAIN] = named[word.MAIN].replace(f"{reference}</w:sectPr></w:body>", "</w:sectPr></w:body>")
    return File(word.zipped(named))


def footers(file):
    """What each section shows."""
    document = Document(Package(file.content))
    names = [parts.get((f"{{{word.W}}}footerReference", "default")) for parts in sections.named_parts(document)]
    roots = [document.package.xml(name).root if name else [] for name in names]
    return ["".join(Content(item).text for item in root) for root in roots]


def test_a_file_without_either_gets_them_with_live_page_numbers(tmp_path):
    edits = operation("set_header", markdown="**Draft** `{page}`"), footer("Page {page} of {pages}")
    edited = File.of(p("Text")).edit(*edits)
    assert edited.texts == ["Text", "Draft {page}", "Page 1 of 1"] and not edited.warnings
    assert edited.find("//w:instrText/text()", "word/footer1.xml") == [" PAGE ", " NUMPAGES "]
    (path := tmp_path / "file.docx").write_bytes(edited.content)
    assert not schema_errors(path)


@pytest.mark.parametrize(
    "old",
    [
        p("Old ", field("PAGE", "1")),
        p("Old ", f'<w:fldSimple w:instr="PAGE">{word.run("1")}</w:fldSimple>'),
        p("Old") + p("1"),
        p("Old ", word.control("1", properties=BOUND)),
        f"<w:sdt><w:sdtPr>{BOUND}</w:sdtPr><w:sdtContent>{p('Old 1')}</w:sdtContent></w:sdt>",
        word.table(["Old", "1"]) + p(),
    ],
    ids=["field", "simple field", "two lines", "control", "control around it", "table"],
)
def test_the_old_text_goes_and_is_named(old):
    edited = File.of(p("Text"), footer=old).edit_both_ways(footer("New\n\nline"))
    assert edited.texts == ["Text", "New", "line"]
    assert not edited.find("//w:sdt | //w:tbl | //w:instrText", FOOTER)
    assert "'Old 1'" in edited.warnings["RUNNING_TEXT_REPLACED"]


def test_the_look_and_the_artwork_stay():
    old = p(word.run("Old", '<w:color w:val="FF0000"/>'), TAB, word.picture(), word.text_box(p("Boxed")))
    edited = File.of(p("Text"), footer=old).edit_both_ways(footer("New"))
    assert edited.texts == ["Text", "New\t", "Boxed"]
    assert edited.find("//w:r[w:t = 'New']//w:color/@w:val", FOOTER) == ["FF0000"]
    assert len(edited.find("//w:drawing", FOOTER)) == 2 and "Boxed" in edited.warnings["RUNNING_TEXT_KEPT"]


def test_a_table_that_holds_a_logo_stays():
    old = word.table([p(word.picture()), "Old words", "1"]) + p()
    assert File.of(p("Text"), footer=old).edit_both_ways(footer("New")).texts == ["Text", "", "New", "", ""]


def test_empty_markdown_leaves_no_text():
    assert File.of(p("Text"), footer=p("Old")).edit_both_ways(footer("")).texts == ["Text", ""]


@pytest.mark.parametrize("old", ["Old", ""])
@pytest.mark.parametrize("section", [1, 2, 3])
def test_one_section_s_footer_leaves_the_others(section, old):
    file = in_sections("", footer=p(old)) if old else in_sections("")
    wanted = ["New" if number == section else old for number in (1, 2, 3)]
    assert footers(file.edit(footer("New", section=section))) == wanted
    tracked = file.edit(footer("New", section=section), track_changes=True)
    assert footers(tracked.edit(accept())) == wanted and footers(tracked.edit(reject())) == [old] * 3


def test_sections_can_be_given_different_footers_in_one_call():
    edits = footer("One", section=1), footer("Two", section=2)
    assert footers(in_sections("", footer=p("Old")).edit(*edits)) == ["One", "Two", "Old"]


def test_tabs_suit_each_width_of_page():
    edited = in_sections('<w:pgSz w:w="15840" w:h="12240"/>', footer=p("Old")).edit(footer("a\tb\tc"))
    assert footers(edited) == ["a\tb\tc"] * 3
    assert edited.find("//w:tabs/*/@w:pos", FOOTER) == ["4680", "9360"]
    assert edited.find("//w:tabs/*/@w:pos", "word/footer1.xml") == ["6480", "12960"]


def test_a_first_page_s_own_is_named():
    assert "section 2" in in_sections("<w:titlePg/>").edit(footer("New")).warnings["RUNNING_TEXT_KEPT"]


def test_replacing_a_word_everywhere_passes_the_old_footer_by():
    assert File.of(p("Old"), footer=p("Old")).edit(replace("Old", "Older"), footer("New")).texts == ["Older", "New"]


@pytest.mark.parametrize(
    ("edits", "words"),
    [
        ([footer("a", section=2)], "no section 2"),
        ([footer("a"), footer("b", section=1)], "contradict"),
        ([footer("a[^1]\n\n[^1]: b")], "no footnote"),
    ],
)
def test_bad_calls_are_refused(edits, words):
    assert words in File.of(p("Text")).refusal(*edits).message


@pytest.mark.parametrize("tracked", [False, True])
def test_a_footer_that_has_no_paragraph_gets_its_text(tracked):
    assert footers(in_sections(footer="").edit(footer("New"), track_changes=tracked)) == ["New", "New"]
