"""Where a table begins and ends."""

import pytest

from tests.pdf_service.tables.sketches import rule, sketch
from tests.support import pdfs
from tests.support.pdfs import GRID, PROSE, bold, table, text

RULE = "-" * 50
LINES = ["Rent           Paid           10", "Heat           Due            25", "Tax            Due            15"]
ROWS = ["Rent|Paid|10", "Heat|Due|25", "Tax|Due|15"]
HEADER = "Item           State          Sum"
HEADED_ROWS = ["Item|State|Sum", *ROWS]
GRID_LINES = """
    +----------+----------+----------+
    | Rent     | Paid     | 10       |
    +----------+----------+----------+
    | Heat     | Due      | 25       |
    +----------+----------+----------+
    | Tax      | Due      | 15       |
    +----------+----------+----------+
"""


def lines(*texts, **options):
    return sketch("\n".join(texts), **options)


def test_headings_over_a_grid_are_its_header(tables):
    assert tables(GRID_LINES, lines("Item       State      Sum", top=186, left=72)) == [HEADED_ROWS]


def test_a_few_words_over_a_wide_grid_are_headings_only_in_bold(tables):
    wide = table([["Rent", "1", "2", "3"], ["Heat", "4", "5", "6"]], GRID, colWidths=60)
    assert tables(wide, bold("Item", 195, x=66), bold("Sum", 195, x=246))[0][0] == "Item|||Sum"
    assert tables(wide, text("Draft", 66, 195), text("May", 246, 195))[0][0] == "Rent|1|2|3"


def test_the_last_row_of_another_grid_is_no_header(tables):
    upper = table([["Team", "Town", "Head"], ["Post", "Hull", "Ann"]], GRID, top=160, colWidths=[66, 66, 200])
    assert tables(upper, sketch(GRID_LINES, top=200)) == [["Team|Town|Head", "Post|Hull|Ann"], ROWS]


def test_rows_that_are_boxed_one_by_one_are_one_grid(tables):
    boxed = [table([row.split("|")], GRID, top=200 + 23 * n) for n, row in enumerate(["Item|", "Rent|", "Heat|"])]
    assert tables(text("Sum", 176, 213, size=10), *boxed) == [["Item|Sum", "Rent|", "Heat|"]]


def test_two_grids_one_over_the_other_stay_two(tables):
    assert tables(GRID_LINES, sketch(GRID_LINES, top=300)) == [ROWS, ROWS]


def test_a_caption_and_a_note_inside_the_frame_are_no_rows(tables):
    assert tables("""
        +---------------------+
        | Table 1. Costs      |
        +----------+----------+
        | Rent     | 10       |
        +----------+----------+
        | Heat     | 25       |
        +----------+----------+
        | Source: the books   |
        +---------------------+
    """) == [["Rent|10", "Heat|25"]]


@pytest.mark.parametrize(
    "between",
    [
        ["Table 2. More costs"],
        ["", "", ""],
        ["These are the sums that we paid in the year, as"] * 2,
        ["See below", *[""] * 6],
        ["", "", "*Next year*"],
        ["Signed", "Ann Lee", "Leeds"],
        ["These are the sums that we paid in the year, as far as we can tell from the books"],
    ],
    ids=["caption", "space", "prose", "tall blank", "title", "short lines", "text past the rules"],
)
def test_what_comes_between_two_tables_with_rules_of_one_width_parts_them(tables, between):
    ruled = [RULE, HEADER, RULE, *LINES, RULE]
    assert tables(lines(*ruled, *between, *ruled)) == [HEADED_ROWS, HEADED_ROWS]


def test_a_subheading_between_rules_parts_nothing(tables):
    assert tables(lines(RULE, HEADER, RULE, *LINES, RULE, "*Next year*", RULE, *LINES, RULE)) == [
        [*HEADED_ROWS, "Next year||", *ROWS]
    ]


def test_a_line_under_the_last_row_is_no_row(tables):
    assert tables(lines(RULE, HEADER, RULE, *LINES, RULE, "Signed", RULE)) == [HEADED_ROWS]


def test_a_grid_between_two_ruled_tables_parts_them(tables):
    ruled = [RULE, HEADER, RULE, *LINES, RULE]
    key = table([["a", "b"], ["c", "d"]], GRID, top=290, x=100, colWidths=50, rowHeights=14)
    assert tables(lines(*ruled, "Key", "", "", "", *ruled), key) == [HEADED_ROWS, ["a|b", "c|d"], HEADED_ROWS]


def test_tables_side_by_side_have_rules_of_their_own(tables):
    ruled = ["-" * 36, HEADER, "-" * 36, *LINES, "-" * 36]
    assert tables(lines(*ruled), lines(*ruled, left=330)) == [HEADED_ROWS, HEADED_ROWS]


def test_underlined_lines_make_no_table(tables):
    terms = [text("Terms of the sale", top=top, size=10) for top in (200, 250)]
    underlines = [rule(60, 138, top + 1) for top in (200, 250)]
    assert tables(*terms, *underlines, lines("To      Ann", "By      Bob", top=206)) == []


def test_a_last_row_whose_cells_share_no_baseline_is_kept(tables):
    ruled = lines(RULE, "Term           Meaning", RULE, "Rent           Paid monthly", RULE, "", "", RULE)
    tall = [text("Paid when", 150, 251, size=10), text("Heat", 60, 257, size=10), text("it is used", 150, 263, size=10)]
    assert tables(ruled, *tall) == [["Term|Meaning", "Rent|Paid monthly", "Heat|Paid when it is used"]]


def test_headings_over_the_first_rule_are_taken_in_if_the_table_has_none(tables):
    heading = "                              Sum"
    assert tables(lines(heading, RULE, *LINES, RULE)) == [["||Sum", *ROWS]]
    assert tables(lines(heading, RULE, HEADER, RULE, *LINES, RULE)) == [HEADED_ROWS]


def test_a_row_over_a_bold_header_is_left_out(tables):
    header = "*Item*         *State*        *Sum*"
    assert tables(lines("Acme           Leeds          May", RULE, header, RULE, *LINES, RULE)) == [HEADED_ROWS]


def test_an_upper_tier_over_the_first_rule_is_taken_in(tables):
    (found,) = tables("""
                 *First half*    *Second half*
        -----------------------------------------
                 *In*   *Out*    *In*   *Out*
        -----------------------------------------
        North    10     20       30     40
        South    15     25       35     45
        -----------------------------------------
    """)
    assert found[0] == "|First half||Second half|"


def test_one_row_under_the_last_rule_is_taken_in_if_it_fills_the_columns(tables):
    ruled = [RULE, HEADER, RULE, *LINES, RULE]
    total = "Total          Due            50"
    assert tables(lines(*ruled, total, "", "Signed")) == [[*HEADED_ROWS, "Total|Due|50"]]
    assert tables(lines(*ruled, "Signed         Ann")) == [HEADED_ROWS]
    assert tables(lines(*ruled, "Source: us     Leeds          May")) == [HEADED_ROWS]


@pytest.mark.parametrize(
    "title",
    [text("Costs", 200, 196, size=16), text("All of it is in US dollars", 150, 196, size=10), text("Costs", 60, 196)],
    ids=["large", "sentence", "over the labels"],
)
def test_a_title_over_aligned_text_is_no_heading(tables, title):
    assert tables(title, lines(*LINES)) == [ROWS]


def test_a_lone_heading_over_aligned_text_is_taken_in(tables):
    assert tables(lines("                              Sum", *LINES)) == [["||Sum", *ROWS]]


def test_the_last_row_of_aligned_text_may_wrap(tables):
    assert tables(lines(*LINES, "on land", "Signed")) == [[*ROWS[:2], "Tax on land|Due|15"]]


@pytest.mark.parametrize(
    "between",
    [["", "", ""], ["These are the sums for the next year"], ["Table 2"]],
    ids=["space", "sentence", "caption"],
)
def test_what_comes_between_two_runs_of_aligned_text_parts_them(tables, between):
    assert tables(lines(*LINES, *between, *LINES)) == [ROWS, ROWS]


def test_aligned_text_in_another_size_is_another_table(tables):
    assert tables(lines(*LINES), lines(*LINES, top=242, size=7)) == [ROWS, ROWS]


def test_aligned_text_in_other_columns_is_another_table(tables):
    others = ["Paid to the old landlord      9.50"] * 3
    assert tables(lines(*LINES, *others)) == [ROWS, ["Paid to the old landlord|9.50"] * 3]


def test_prose_beside_a_table_is_not_its_column(tables):
    assert tables(text(PROSE, 320, 210, size=10, width=220), lines(*LINES)) == [ROWS]


def test_a_list_over_a_table_is_not_in_it(tables):
    assert tables(lines("a)   Pay", "b)   File", "", *LINES)) == [ROWS]


def test_a_tagged_table_needs_neither_rules_nor_many_rows(tmp_path, pieces):
    cells = [("Team", 60, 700), ("Town", 160, 700), ("Post", 60, 686), ("Hull", 160, 686)]
    path = pdfs.raw(
        tmp_path / "tagged.pdf",
        "/TD <</MCID 0>> BDC\n" + "".join(pdfs.shown(*cell) for cell in cells) + "EMC",
        entries="/StructParents 0",
        catalogue="/MarkInfo<</Marked true>>/StructTreeRoot 6 0 R",
        objects=[
            "<</Type/StructTreeRoot/K 7 0 R/ParentTree<</Nums[0[7 0 R]]>>>>",
            "<</Type/StructElem/S/Table/P 6 0 R/Pg 3 0 R/K 0>>",
        ],
    )
    (piece,) = pieces(path)
    assert [list(row.values) for row in piece.table.rows] == [["Team", "Town"], ["Post", "Hull"]]


def test_two_words_on_a_rule_head_a_table_only_if_they_stand_out(tables):
    body = [RULE, "To             Ann", "By             Bob"]
    assert tables(lines("Memo           Draft", *body)) == []
    assert tables(lines("*Role*         *Name*", *body)) == [["Role|Name", "To|Ann", "By|Bob"]]


def test_aligned_text_side_by_side_at_different_heights_is_two_tables(tables):
    assert tables(lines(*LINES), lines(*LINES, top=242, left=330)) == [ROWS, ROWS]


def test_a_caption_over_the_columns_is_no_heading(tables):
    assert tables(text("Table 1. Costs", 150, 196, size=10), lines(*LINES)) == [ROWS]


def test_neither_small_print_nor_a_distant_line_wraps_the_last_row(tables):
    assert tables(lines(*LINES), text("in pounds", 60, 248, size=7)) == [ROWS]
    assert tables(lines(*LINES, "", "in pounds")) == [ROWS]


def test_a_line_well_over_the_first_rule_is_no_row(tables):
    assert tables(lines("Acme           Leeds          May", "", "", RULE, HEADER, RULE, *LINES, RULE)) == [HEADED_ROWS]


def test_the_rows_under_a_header_end_at_a_wide_space(tables):
    memo = lines("*Role*         *Name*", RULE, "To             Ann", "By             Bob", "", "", "", "Signed")
    assert tables(memo) == [["Role|Name", "To|Ann", "By|Bob"]]
