"""Captions, and tables that run on over pages."""

import pytest

from docrelay_pdf.reading.table_joining import extend, runs_on
from tests.pdf_service.tables.sketches import sketch
from tests.support.pdfs import GRID, PROSE, page, table, text

HEADER = ["Part", "Count", "Price"]
PARTS = [[f"Part {n}", str(n), f"{n}.50"] for n in range(8)]
LOW = table([HEADER, *PARTS[:4]], GRID, top=560)
HIGH = table([HEADER, *PARTS[:4]], GRID, top=200)
REST = table(PARTS[4:], GRID, top=130)
HEADED_REST = table([HEADER, *PARTS[4:]], GRID, top=130)
JOINED = {
    "same columns": (LOW, REST),
    "header repeated": (LOW, HEADED_REST),
    "page number between": (page(LOW, text("Page 1", top=775)), REST),
    "note between": (page(LOW, text("Source: the stores", top=670)), REST),
    "says continued": (HIGH, page(text("Table 1, continued", top=120), REST)),
    "tall row moved": (HIGH, table([HEADER, *PARTS[4:]], GRID, top=90, rowHeights=[18, 450, 18, 18, 18])),
}
APART = {
    "room left": (HIGH, HEADED_REST),
    "text after": (page(LOW, text(PROSE, top=670)), REST),
    "title before": (LOW, page(text("Table 2. Spares", top=120), REST)),
    "other columns": (LOW, table(PARTS[4:], GRID, top=130, colWidths=60)),
    "other header": (LOW, table([["Tool", "Size", "Mass"], *PARTS[4:]], GRID, top=130)),
}


@pytest.fixture
def joined(pdf, pieces):
    """The rows of the one table that two pages make, or None if they make two."""

    def rows(*pages):
        path = pdf(*pages)
        (first,), (second,) = pieces(path, 1), pieces(path, 2)
        if not runs_on(first.table, first, second):
            return None
        extend(first.table, second.table)
        return [list(row.values) for row in first.table.rows]

    return rows


@pytest.mark.parametrize("case", JOINED)
def test_a_table_runs_on(joined, case):
    assert joined(*JOINED[case]) == [HEADER, *PARTS]


@pytest.mark.parametrize("case", APART)
def test_tables_stay_apart(joined, case):
    assert joined(*APART[case]) is None


@pytest.mark.parametrize(("second_row", "times"), [(["", "each", "net"], 1), (PARTS[0], 2)], ids=["tier", "data"])
def test_a_repeated_row_is_dropped_only_if_it_is_a_header(joined, second_row, times):
    pages = [table([HEADER, second_row, *PARTS[4:]], GRID, top=top) for top in (560, 130)]
    assert joined(*pages).count(second_row) == times


@pytest.mark.parametrize(("between", "caption"), [("In pounds", "Table 1. Parts"), (PROSE, "")], ids=["units", "prose"])
def test_only_one_line_may_come_between_a_caption_and_its_table(draw, pieces, between, caption):
    (piece,) = pieces(draw(text("Table 1. Parts", top=120), text(between, top=155), HIGH))
    assert piece.table.caption == caption


def test_a_caption_over_a_title_is_not_given_up_for_the_next_table_s(draw, pieces):
    def exhibit(number, top):
        titles = sketch("*Parts Limited*\n*Stock in hand*", top=top + 30, leading=20)
        return text(f"Exhibit {number}", top=top), titles, table([HEADER, *PARTS[:4]], GRID, top=top + 80)

    found = pieces(draw(*exhibit(3, 120), *exhibit(4, 400)))
    assert [piece.table.caption for piece in found] == ["Exhibit 3", "Exhibit 4"]


def test_a_caption_is_not_taken_from_beyond_a_paragraph(draw, pieces):
    between = sketch("*Stock is counted twice a year, and by two people.*\n*It is then valued at cost.*", top=150)
    (piece,) = pieces(draw(text("Table 1. Parts", top=120), between, HIGH))
    assert piece.table.caption == ""


TASKS = [["Ref", "Task", "Owner"], ["R1", "Keep records.", "Ann"], ["R2", "Send each report to", "Bob"]]
NEXT_TASK = ["R3", "Close the books.", "Cy"]
CUT_ROWS = {
    "mid-sentence": (["", "the board.", "and Di"], ["R2", "Send each report to the board.", "Bob and Di"]),
    "no key": (["", "London.", ""], ["R2", "Send each report to London.", "Bob"]),
    "the key wraps too": (["draft", "London.", ""], ["R2 draft", "Send each report to London.", "Bob"]),
}


def over_two_pages(joined, first, second):
    return joined(table(first, GRID, top=640, colWidths=130), table([first[0], *second], GRID, top=90, colWidths=130))


@pytest.mark.parametrize("case", CUT_ROWS)
def test_a_cut_row_is_made_whole(joined, case):
    rest, whole = CUT_ROWS[case]
    assert over_two_pages(joined, TASKS, [rest, NEXT_TASK]) == [*TASKS[:2], whole, NEXT_TASK]


@pytest.mark.parametrize(
    ("first", "row"),
    [(TASKS, ["", "File it.", "Di"]), (TASKS, ["Later", "", ""]), ([HEADER, *PARTS[:2]], ["", "", "2.00"])],
    ids=["under the same key", "subheading", "sum"],
)
def test_a_row_of_its_own_at_the_top_of_a_page_stays_one(joined, first, row):
    assert over_two_pages(joined, first, [row, NEXT_TASK]) == [*first, row, NEXT_TASK]


def test_a_row_under_a_merged_key_is_not_the_rest_of_it(joined):
    first = table([*TASKS, ["", "Check it.", "Di"]], GRID, ("SPAN", (0, 2), (0, 3)), top=640, colWidths=130)
    second = table([TASKS[0], ["", "and sign it.", ""], NEXT_TASK], GRID, top=90, colWidths=130)
    assert len(joined(first, second)) == 6
