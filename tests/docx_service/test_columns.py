"""insert_column_after and delete_column."""

import pytest

from docrelay.v1 import docx_read_pb2 as kinds
from tests.support.batches import File
from tests.support.edits import accept, delete_column, delete_row, insert_column, insert_row, move, reject, replace
from tests.support.programs import schema_errors
from tests.support.word import cell, control, footnote, note_reference, p, run


def sized(content, width=2000, span=1, extra=""):
    spanning = f'<w:gridSpan w:val="{span}"/>' if span > 1 else ""
    return cell(content, f'<w:tcW w:w="{width}" w:type="dxa"/>{spanning}{extra}')


def table(widths, *rows):
    grid = "".join(f'<w:gridCol w:w="{width}"/>' for width in widths)
    cells = ("".join(item if item.startswith("<") else sized(item) for item in row) for row in rows)
    return f"<w:tbl><w:tblPr/><w:tblGrid>{grid}</w:tblGrid>{''.join(f'<w:tr>{row}</w:tr>' for row in cells)}</w:tbl>"


def shape(file):
    """The grid, and each row as its cells' texts, with a + for each further column that one spans."""
    rows = []
    for row in file.find("//w:tr"):
        cells = row.findall(".//{*}tc")
        spans = [int(next(iter(item.xpath("*/*[local-name()='gridSpan']/@*")), 1)) for item in cells]
        rows.append(" ".join("".join(item.itertext()) + "+" * (n - 1) for item, n in zip(cells, spans, strict=True)))
    return [int(width) for width in file.find("//w:tbl/w:tblGrid/w:gridCol/@w:w")], rows


def both_ways(file, *edits):
    outright, tracked = file.edit(*edits), file.edit(*edits, track_changes=True)
    accepted = tracked.edit(accept())
    assert shape(accepted) == shape(outright)
    assert accepted.find("//w:tcW/@w:w") == outright.find("//w:tcW/@w:w")
    assert tracked.edit(reject()).part() == file.part()
    assert not accepted.changes
    return outright


PLAIN = File.of(table([2000] * 3, "abc", "def"), p("end"))
MERGED = File.of(table([2000] * 3, [sized("T", 6000, 3)], [sized("ab", 4000, 2), "c"], "def"), p("end"))


@pytest.mark.parametrize(
    ("edits", "widths", "rows"),
    [
        ([insert_column(1, "x", "y")], [1500] * 4, ["a x b c", "d y e f"]),
        ([insert_column(6, "x", "y"), insert_column(3, "1", "2")], [1200] * 5, ["a b c x 1", "d e f y 2"]),
        ([delete_column(2)], [3000] * 2, ["a c", "d f"]),
        ([delete_column(1), delete_column(6)], [6000], ["b", "e"]),
        ([delete_column(2), insert_column(2, "x", "y")], [2000] * 3, ["a x c", "d y f"]),
        ([insert_column(1, "x", "y"), insert_row(1, "1", "2", "3")], [1500] * 4, ["a x b c", "1  2 3", "d y e f"]),
        ([delete_column(1), insert_row(1, "", "2", "3")], [3000] * 2, ["b c", "2 3", "e f"]),
        ([delete_column(1), delete_row(1), replace("f", "F")], [3000] * 2, ["e F"]),
    ],
)
def test_the_table_keeps_its_width(edits, widths, rows):
    edited = PLAIN.edit(*edits)
    assert shape(edited) == (widths, rows)
    assert {int(width) for width in edited.find("//w:tcW/@w:w")} == set(widths)
    tracked = PLAIN.edit(*edits, track_changes=True)
    assert shape(tracked.edit(accept())) == (widths, rows)
    assert shape(tracked.edit(reject())) == shape(PLAIN)


@pytest.mark.parametrize(
    ("edit", "rows"),
    [
        (insert_column(4, "", "", "x"), ["T+++", "ab++ c", "d x e f"]),
        (insert_column(4, "x"), ["T+++", "ab++ c", "d x e f"]),
        (insert_column(3, "x", "y"), ["T+++", "ab+ c x", "d e f y"]),
        (insert_column(2, "x", "y"), ["T+++", "ab+ x c", "d e y f"]),
        (delete_column(4), ["T+", "ab c", "e f"]),
        (delete_column(2), ["T", "c", "f"]),
    ],
)
def test_merged_cells_grow_and_shrink(edit, rows):
    assert shape(both_ways(MERGED, edit))[1] == rows


def test_rows_whose_lines_are_a_hair_apart_have_the_same_columns():
    rows = ["a", sized("b", 2000, 2)], [sized("c", 2010, 2), sized("d", 1990)]
    file = File.of(table([2000, 10, 1990], *rows), p("end"))
    assert both_ways(file, delete_column(1)).texts == ["b", "d", "end"]
    assert both_ways(file, insert_column(1, "x", "y")).texts == ["a", "x", "b", "c", "y", "d", "end"]


def test_a_row_that_starts_late_keeps_its_place():
    file = File.of(table([2000] * 3, "abc", ['<w:trPr><w:gridBefore w:val="2"/></w:trPr>', "f"]), p("end"))
    assert both_ways(file, insert_column(1, "x")).find("//w:gridBefore/@w:val") == ["3"]
    assert both_ways(file, delete_column(1)).find("//w:gridBefore/@w:val") == ["1"]


def test_a_new_cell_looks_like_its_neighbour_and_is_not_merged_down():
    top = sized(p(run("a", "<w:b/>")), extra='<w:vMerge w:val="restart"/><w:shd w:val="clear" w:fill="EEEEEE"/>')
    file = File.of(table([2000], [top], [sized(p(), extra="<w:vMerge/>")]), p("end"))
    edited = both_ways(file, insert_column(1, "x", "y"))
    assert edited.find("//w:tc[.//w:t='x'][.//w:b][.//w:shd]")
    assert not edited.find("//w:tc[2]//w:vMerge")


def test_a_cell_in_a_control_has_the_new_one_beside_the_control():
    file = File.of(table([2000] * 2, [control(sized("a")), "b"]), p("end"))
    assert both_ways(file, insert_column(1, "x")).find("//w:tr/w:tc//w:t/text()") == ["x", "b"]
    assert not both_ways(file, delete_column(1)).find("//w:sdt")


def test_a_long_word_takes_room_from_the_other_columns():
    widths, _ = shape(both_ways(PLAIN, insert_column(1, "Internationalisations", "y")))
    assert sum(widths) == 6000
    assert widths[1] > 1800
    assert "TABLE_TOO_WIDE" in PLAIN.edit(insert_column(1, "W" * 30, "y")).warnings


def test_what_goes_with_a_column_is_named():
    file = File.of(table([2000] * 2, [sized(p("a", note_reference())), "b"]), p("end"), footnotes=footnote("Source"))
    edited = file.edit(delete_column(1))
    assert "Source" in edited.warnings["NOTE_REMOVED"]
    assert edited.texts == ["b", "end"]


def test_the_table_goes_with_its_last_column():
    assert PLAIN.edit_both_ways(delete_column(1), delete_column(2), delete_column(3)).texts == ["end"]


def test_a_column_is_one_change_with_the_widths_that_it_altered():
    tracked = MERGED.edit(insert_column(3, "x", "y"), track_changes=True)
    [change] = tracked.changes
    assert (change.kind, change.text) == (kinds.CHANGE_KIND_CELL_INSERTION, "x | y")
    assert tracked.edit(reject(ids=[change.id])).part() == MERGED.part()


def test_an_author_can_go_on_with_a_table_and_others_must_wait():
    first = PLAIN.edit(insert_column(1, "x", "y"), track_changes=True)
    second = first.edit(delete_column(4), track_changes=True).edit(insert_row(1, "1", "2", "3"), track_changes=True)
    assert shape(second.edit(accept())) == ([2000] * 3, ["a x b", "1 2 3", "d y e"])
    assert shape(second.edit(reject())) == shape(PLAIN)
    assert shape(first.edit(delete_column(2), track_changes=True)) == shape(PLAIN)
    assert first.refusal(delete_column(1), track_changes=True, author="Ann").code == "UNSUPPORTED_EDIT"
    assert first.refusal(delete_column(1)).code == "UNSUPPORTED_EDIT"


def test_a_table_can_move_and_gain_a_column_at_once():
    file = File.of(p("start"), table([2000], "a"), p("middle"), p("end"))
    assert file.edit_both_ways(move(2, 4, through=3), insert_column(2, "x")).texts[2:] == ["a", "x", "middle"]


@pytest.mark.parametrize(
    ("edits", "words"),
    [
        ([delete_column(7)], "not in a table"),
        ([delete_column(1)], "spans the whole table"),
        ([insert_column(4, "1", "2", "3", "4")], "has 3 cells"),
        ([insert_column(4, "1", "2", "3")], "merged"),
        ([insert_column(4, "x"), delete_row(4)], "another operation deletes"),
        ([delete_column(4), replace("d", "D", index=4)], "another operation deletes"),
    ],
)
def test_bad_input_is_refused(edits, words):
    assert words in MERGED.refusal(*edits).message


def test_a_redline_of_columns_is_valid(tmp_path):
    path = tmp_path / "a.docx"
    path.write_bytes(MERGED.edit(insert_column(4, "x"), delete_column(3), track_changes=True).content)
    assert not schema_errors(path)
