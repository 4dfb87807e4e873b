"""move_paragraphs, and the ranges of delete_paragraph."""

import pytest

from docrelay.v1 import docx_read_pb2 as kinds
from tests.support import word
from tests.support.batches import File
from tests.support.edits import accept, comment, delete, insert, move, reject, replace, restyle
from tests.support.programs import schema_errors
from tests.support.word import deleted, field, footnote, inserted, note_reference, p, run, table, text_box

NOTES = "word/footnotes.xml"
START, END = '<w:bookmarkStart w:id="7" w:name="_Ref1"/>', '<w:bookmarkEnd w:id="7"/>'
LETTERS = File.of(p("a", properties='<w:jc w:val="center"/>'), p("b"), p("c"), p("d", properties="<w:keepNext/>"))
WITH_TABLE = File.of(p("a"), p("b"), table(["x", "y"], ["z", "w"]), p("c"), p("d"))


@pytest.mark.parametrize(
    ("edits", "order"),
    [
        ([move(1, 3)], "bcad"),
        ([move(1, 4, through=2)], "cdab"),
        ([move(3, 0, through=4)], "cdab"),
        ([move(4, 2, where="before")], "adbc"),
        ([move(1, 2), move(4, 2)], "badc"),
        ([insert(3, "1"), move(1, 3), insert(3, "2"), insert(1, "3")], "bc1a32d"),
        ([move(4, 1), delete(3)], "adb"),
        ([move(3, 0), delete(4)], "cab"),
        ([move(1, 4), replace("a", "A"), restyle(1, alignment="right")], "bcdA"),
    ],
)
def test_paragraphs_move_with_their_formatting(edits, order):
    assert "".join(LETTERS.edit_both_ways(*edits).texts) == order


def test_a_move_to_where_they_are_changes_nothing():
    assert not LETTERS.edit(move(2, 1), track_changes=True).reply.changed_parts


@pytest.mark.parametrize(
    ("edit", "order"),
    [
        (move(2, 7, through=6), "a|c|b|x|y|z|w|d"),
        (move(3, 8, through=6), "a|b|c|d|x|y|z|w|"),
        (move(1, 3, where="after_table"), "b|x|y|z|w|a|c|d"),
        (move(7, 0, through=8), "c|d|a|b|x|y|z|w|"),
    ],
)
def test_a_whole_table_moves_and_never_ends_the_document(edit, order):
    assert "|".join(WITH_TABLE.edit_both_ways(edit).texts) == order


def rich():
    moved = p(START, "Fees", END, note_reference(1), " as in ", field("REF x", "3"), word.picture(), word.link("terms"))
    changed = p("Pay ", deleted("soon"), inserted("now"), word.control("Ann"), text_box(p("boxed")))
    blocks = moved, table(["x", "y"]), changed, p("Term", note_reference(2)), p("End")
    return File.of(*blocks, footnotes=footnote("on fees") + footnote("on term", id=2)).edit(
        comment(1, "Why?", find="as")
    )


def test_notes_bookmarks_and_comments_are_where_the_text_ends_up():
    original = rich()
    outright = original.edit_both_ways(move(1, 6, through=4))
    tracked = original.edit(move(1, 6, through=4), track_changes=True, author="Me")
    for file in (outright, tracked.edit(accept(author="Me")), rejected := tracked.edit(reject(author="Me"))):
        assert file.find("//w:bookmarkEnd/preceding::w:t[1]/text()") == ["Fees"]
        assert file.find("//w:bookmarkStart/following::w:t[1]/text()") == ["Fees"]
        assert [(item.index, item.quoted_text) for item in file.read().comments] == [
            (1 if file is rejected else 2, "as")
        ]
        assert file.find("//w:footnoteReference/@w:id") == file.find("//w:footnote[not(@w:type)]/@w:id", NOTES)
        assert file.find("//w:del/@w:author | //w:ins/@w:author") == ["Other", "Other"]
        assert not file.warnings


@pytest.mark.parametrize(
    ("file", "edit"), [(rich(), move(1, 6, through=4)), (LETTERS, move(4, 0)), (LETTERS, move(1, 4))]
)
def test_a_tracked_move_is_one_pair_of_changes(file, edit):
    tracked = file.edit(edit, track_changes=True, author="Me")
    own = [change for change in tracked.changes if change.author == "Me"]
    assert sorted(change.kind for change in own) == [kinds.CHANGE_KIND_MOVE_FROM, kinds.CHANGE_KIND_MOVE_TO]
    assert tracked.edit(reject(ids=[own[0].id])).texts == file.texts


def test_a_tracked_move_adds_no_schema_error(tmp_path):
    def errors(file):
        (path := tmp_path / "file.docx").write_bytes(file.content)
        return schema_errors(path)

    assert not errors(rich().edit(move(1, 7, through=4), replace("Fees", "Costs"), track_changes=True)) - errors(rich())


def test_a_moved_shape_gets_an_id_of_its_own_and_its_object_follows():
    embedded = '<o:OLEObject xmlns:o="urn:schemas-microsoft-com:office:office" ShapeID="Sheet"/>'
    shape = '<v:shapetype id="_x0000_t75"/><v:shape id="Sheet" type="#_x0000_t75"/>'
    file = File.of(p("a", f"<w:r><w:object>{shape}{embedded}</w:object></w:r>"), p("b"), p("c"))
    moved = file.edit(move(1, 2), track_changes=True)
    kinds, shapes = moved.find("//w:object/*[1]/@id"), moved.find("//w:object/*[2]/@id")
    assert len({*kinds, *shapes}) == 4
    assert moved.find("//@ShapeID") == shapes
    assert moved.find("//w:object/*/@type") == [f"#{kind}" for kind in kinds]


def test_a_bookmark_that_ends_just_outside_goes_along_and_a_longer_one_stays():
    along = File.of(p(START, "a"), END, p("b"), p("c")).edit_both_ways(move(1, 2))
    assert along.find("//w:p[w:bookmarkStart][w:bookmarkEnd]//w:t/text()") == ["a"]
    staying = File.of(p(START, "a"), p("b", END), p("c"), p("d")).edit_both_ways(move(1, 3))
    assert staying.find("//w:t[preceding::w:bookmarkStart][following::w:bookmarkEnd]/text()") == ["b"]


def test_paragraphs_move_within_a_text_box_and_its_fallback():
    moved = File.of(p("host", text_box(p("a"), p("b"))), p()).edit_both_ways(move(2, 3))
    assert moved.find("//w:txbxContent//w:t/text()") == ["b", "a", "b", "a"]


def test_a_run_in_heading_moves_with_its_text():
    file = File.of(p("Fees", properties="<w:rPr><w:vanish/><w:specVanish/></w:rPr>"), p(". Due."), p("Other"), p("End"))
    assert file.edit_both_ways(move(1, 3)).texts == ["Other", "Fees", ". Due.", "End"]
    assert "RUN_IN_HEADING" not in file.edit(move(1, 3, through=2)).warnings


@pytest.mark.parametrize(
    ("edit", "texts", "named"),
    [
        (move(2, 3), ["Fees", "Other", ". Due.", "End"], "heading, paragraph 1, stays"),
        (delete(2), ["Fees", "Other", "End"], "heading, paragraph 1, stays"),
        (delete(1), [". Due.", "Other", "End"], "heading of paragraph 2"),
    ],
)
def test_the_half_of_a_run_in_clause_that_is_left_behind_is_named(edit, texts, named):
    file = File.of(p("Fees", properties="<w:rPr><w:vanish/><w:specVanish/></w:rPr>"), p(". Due."), p("Other"), p("End"))
    edited = file.edit_both_ways(edit)
    assert edited.texts == texts
    assert named in edited.warnings["RUN_IN_HEADING"]


@pytest.mark.parametrize(
    ("edits", "cause"),
    [
        ([move(1, 2, through=2)], "themselves"),
        ([move(2, 4, through=7)], "themselves"),
        ([move(2, 8, through=3)], "edge of a cell"),
        ([move(3, 8, through=4)], "edge of a cell"),
        ([move(1, 3)], "out of a cell"),
        ([move(3, 4)], "out of a cell"),
        ([move(2, 8, through=1)], "comes before"),
        ([move(1, 7), delete(1)], "Another operation"),
        ([move(1, 7), move(1, 8)], "Another operation"),
        ([move(1, 7), move(7, 0)], "is moved"),
    ],
)
def test_a_move_that_makes_no_sense_is_refused(edits, cause):
    assert cause in WITH_TABLE.refusal(*edits).message


@pytest.mark.parametrize(
    ("first", "second", "cause"),
    [
        (p("a", properties="<w:sectPr/>"), p("b"), "section break"),
        (p(word.field_start("TOC"), "a"), p("b", word.field_mark("end")), "part of a field"),
        (p("a", properties=f"<w:rPr>{word.mark('del')}</w:rPr>"), p("b"), "pending change"),
        (p(word.mark("moveTo", run("a"))), p("b"), "pending move"),
    ],
)
def test_what_cannot_move_is_named(first, second, cause):
    assert cause in File.of(first, second, p("c")).refusal(move(1, 3), track_changes=True).message


@pytest.mark.parametrize(
    ("index", "through", "left"), [(1, 2, "x|y|z|w|c|d"), (2, 7, "a|d"), (4, 7, "a|b|x||d"), (2, 8, "a")]
)
def test_a_range_is_deleted_with_the_rows_that_it_covers(index, through, left):
    assert "|".join(WITH_TABLE.edit_both_ways(delete(index, through=through)).texts) == left


def test_a_range_may_end_in_the_middle_of_a_merged_cell():
    start, below = word.cell("a", '<w:vMerge w:val="restart"/>'), word.cell(p(), "<w:vMerge/>")
    file = File.of(table([start, "b"], [below, "d"]), p("end"))
    assert file.edit_both_ways(delete(1, through=3)).texts == ["a", "d", "end"]


def test_a_range_stays_within_one_story():
    assert "stories" in File.of(p("a"), header=p("b")).refusal(delete(1, through=2)).message
