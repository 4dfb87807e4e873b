"""Tables of contents, and the page numbers that LibreOffice gives them."""

import pytest

from docrelay_docx.references import updating
from docrelay_docx.rendering import libreoffice
from tests.support import word
from tests.support.batches import File
from tests.support.edits import delete, insert, move, replace, restyle, update_fields
from tests.support.programs import require, schema_errors
from tests.support.word import bookmark, field, p

STYLES = "".join(
    word.style(f"Heading{n}", f"heading {n}", f'<w:pPr><w:outlineLvl w:val="{n - 1}"/></w:pPr>')
    + word.style(f"TOC{n}", f"toc {n}")
    for n in (1, 2, 3)
)
TAB = "<w:r><w:tab/></w:r>"
NEW_PAGE = "<w:pageBreakBefore/>"
TITLES = ("Aims", "Costs", "Risks")


def report(code=r'TOC \o "1-2" \h', ends_apart=True):
    """The headings are paragraphs 5 to 7, or 4 to 6 if the field ends in the last entry."""
    lines = [[title, TAB, field(rf"PAGEREF _Toc{title} \h", "7")] for title in TITLES]
    lines[0].insert(0, word.field_start(code))
    if not ends_apart:
        lines[-1].append(word.field_mark("end"))
    contents = [p(*line, style="TOC1") for line in lines] + [p(word.field_mark("end"))] * ends_apart
    headings = [p(bookmark(f"_Toc{title}", title), style="Heading1", properties=NEW_PAGE) for title in TITLES]
    return File.of(*contents, *headings, p("The end."), styles=STYLES)


def entries(file):
    return [text for text in file.texts if "\t" in text]


@pytest.fixture
def all_on_page_7(monkeypatch):
    monkeypatch.setattr(updating, "page_numbers", lambda content, bookmarks, folder: dict.fromkeys(bookmarks, "7"))


@pytest.mark.usefixtures("all_on_page_7")
@pytest.mark.parametrize("ends_apart", [True, False])
@pytest.mark.parametrize(
    ("edit", "titles"),
    [
        (lambda first: insert(first, "Scope", style="Heading1", where="before"), "Scope Aims Costs Risks"),
        (lambda first: insert(first + 2, "Scope", style="Heading2"), "Aims Costs Risks Scope"),
        (lambda first: insert(first, "Scope", style="Heading3"), "Aims Costs Risks"),
        (lambda first: delete(first), "Costs Risks"),
        (lambda first: delete(first + 2), "Aims Costs"),
        (lambda first: replace("Costs", "Fees", index=first + 1), "Aims Fees Risks"),
        (lambda first: move(first, first + 1), "Costs Aims Risks"),
    ],
)
def test_entries_follow_the_headings_or_the_edit_says_that_they_do_not(edit, titles, ends_apart):
    file, edit = report(ends_apart=ends_apart), edit(4 + ends_apart)
    assert ("CONTENTS_STALE" in file.edit(edit).warnings) == (titles != " ".join(TITLES))
    edited = file.edit_both_ways(edit, update_fields())
    assert entries(edited) == [f"{title}\t7" for title in titles.split()]
    assert "CONTENTS_STALE" not in edited.warnings
    marks = edited.find("//w:fldChar/@w:fldCharType")
    assert marks.count("begin") == marks.count("end") == len(titles.split()) + 1


@pytest.mark.usefixtures("all_on_page_7")
def test_a_demoted_heading_moves_in_a_level_and_keeps_its_bookmark():
    edited = report().edit(restyle(6, style="Heading2"), update_fields())
    assert [item.style for item in edited.read().paragraphs[:3]] == ["TOC1", "TOC2", "TOC1"]
    assert edited.find("//w:hyperlink/@w:anchor") == ["_TocCosts"]


@pytest.mark.usefixtures("all_on_page_7")
def test_a_list_of_tables_lists_their_captions():
    captions = [p("Table ", field("SEQ Table", "9"), f": {title}") for title in TITLES[:2]]
    edited = File.of(p(field(r'TOC \h \c "Table"', "No entries")), *captions).edit_both_ways(update_fields())
    assert entries(edited) == ["Table 1: Aims\t7", "Table 2: Costs\t7"]


def test_much_new_text_may_move_the_pages():
    assert not report().edit(insert(5, "A few words.")).warnings
    assert "wrong pages" in report().edit(insert(5, "Many words. " * 100)).warnings["CONTENTS_STALE"]
    assert "wrong pages" in report().edit(replace("end", "many words " * 100)).warnings["CONTENTS_STALE"]


def test_page_numbers_are_those_of_the_layout(tmp_path):
    require("soffice")
    edited = report().edit(insert(5, "Scope", style="Heading2"), update_fields(), track_changes=True)
    assert entries(edited) == ["Aims\t2", "Scope\t2", "Costs\t3", "Risks\t4"]
    assert "PAGE_NUMBERS_ESTIMATED" in edited.warnings and not edited.find("//@w:dirty")
    (path := tmp_path / "edited.docx").write_bytes(edited.content)
    assert not schema_errors(path)


def test_page_numbers_follow_their_section_s_start_and_format():
    require("soffice")
    roman = '<w:sectPr><w:pgNumType w:fmt="lowerRoman" w:start="3"/></w:sectPr>'
    restarted = '<w:sectPr><w:pgNumType w:start="10"/></w:sectPr>'
    file = File.of(
        p(field("PAGEREF a", "0"), " ", field("PAGEREF b", "0")),
        p(bookmark("a", "Preface"), properties=NEW_PAGE + roman),
        p("Body"),
        p(bookmark("b", "More"), properties=NEW_PAGE + restarted),
        p("Last"),
    )
    assert file.edit(update_fields()).texts[0] == "iv 11"


def test_without_libreoffice_the_pages_are_left_to_word(monkeypatch):
    monkeypatch.setattr(libreoffice, "PROGRAM_NAMES", ())
    edited = report().edit(insert(5, "Scope", style="Heading2"), update_fields())
    assert entries(edited) == ["Aims\t7", "Scope\t?", "Costs\t7", "Risks\t7"]
    assert edited.find("//w:fldChar/@w:dirty") == ["true"]
    assert "apt install" in edited.warnings["PAGE_NUMBERS_PENDING"]
