"""The tiers of a header, and merged cells."""

import pytest

from tests.pdf_service.tables.sketches import rule, sketch, statement
from tests.support.pdfs import table, text

BODY = """
        North      10     20     30     40
        South      15     25     35     45
        East       12     22     32     42
"""


def test_headings_wrap_freely(tables):
    (found,) = tables(f"""
        Sales      Net    Net    Tax    Tax
        Area       Cost   Gain   Due    Paid{BODY}""")
    assert found[0] == "Sales Area|Net Cost|Net Gain|Tax Due|Tax Paid"


def test_a_heading_over_two_others_is_a_tier(spans):
    assert spans(f"""
                   First half    Second half
        Area       In     Out    In     Out{BODY}""") == [("Area", 2, 1), ("First half", 1, 2), ("Second half", 1, 2)]


def test_a_short_heading_spans_the_columns_that_it_is_centred_over(spans):
    assert spans(f"""
                       H1            H2
        Area       Buy    Sell   Buy    Sell{BODY}""") == [("Area", 2, 1), ("H1", 1, 2), ("H2", 1, 2)]


def test_a_short_rule_spans_its_heading_over_the_columns_under_it(spans):
    assert spans(f"""
        -------------------------------------
                   All                  Rest
                   --------------------
        Area       Jan    Feb    Mar    Sum
        -------------------------------------{BODY}        -------------------------------------
    """) == [("Area", 2, 1), ("All", 1, 3), ("Rest Sum", 2, 1)]


def test_years_are_headings(tables):
    (found,) = tables(f"""
        Sales      2019   2020   2021   2022
        Area       Cost   Cost   Plan   Plan{BODY}""")
    assert found[0] == "Sales Area|2019 Cost|2020 Cost|2021 Plan|2022 Plan"


def test_the_title_of_the_first_section_is_not_in_the_header(tables):
    (found,) = tables(f"""
        Area       Q1     Q2     Q3     Q4
        Home{BODY}""")
    assert found[:2] == ["Area|Q1|Q2|Q3|Q4", "Home||||"]


def test_many_rows_of_text_before_the_first_number_are_no_header(tables):
    (found,) = tables(f"""
        Area       Q1     Q2     Q3     Q4
        West       None   None   None   None
        Coast      None   None   None   None{BODY}""")
    assert found[:2] == ["Area|Q1|Q2|Q3|Q4", "West|None|None|None|None"]


def test_a_rule_ends_the_header_of_a_table_with_no_numbers(tables):
    assert tables("""
        -------------------------
        Sales       Head
        Team        Office
        -------------------------
        Home        Leeds
        Export      Hull
        Trade       York
        -------------------------
    """) == [["Sales Team|Head Office", "Home|Leeds", "Export|Hull", "Trade|York"]]


def test_a_ruled_band_under_a_spanning_heading_is_a_tier(tables):
    (found,) = tables(f"""
        -------------------------------------
                   First half    Second half
        -------------------------------------
        Sales      Net    Net    Tax    Tax
        Area       Cost   Gain   Due    Paid
        -------------------------------------{BODY}        -------------------------------------
    """)
    assert found[1:3] == ["Sales Area|Net Cost|Net Gain|Tax Due|Tax Paid", "North|10|20|30|40"]


def test_rules_under_numbers_mark_sums_and_merge_nothing(tables, spans):
    sums = """
        ---------------------------
        Item           2020    2021
        ---------------------------
        Rent           10      20
        Heat           15      25
                       ------------
                       25      45
        ---------------------------
    """
    assert tables(sums) == [["Item|2020|2021", "Rent|10|20", "Heat|15|25", "|25|45"]]
    assert spans(sums) == []


def test_plain_headings_under_bold_ones_are_a_tier(spans):
    assert spans("""
                   *H1*          *H2*
        Area       Buy    Sell   Buy          Sell
        North      10     20     30           40
        South      15     25     35           45
    """) == [("Area", 2, 1), ("H1", 1, 2), ("H2", 1, 2)]


def test_a_heading_that_wraps_does_not_span_the_neighbours_that_it_is_centred_between(tables):
    rows = [["Area", "Buy", "Net\nGain", "Pay"], ["North", "1", "2", "3"], ["South", "4", "5", "6"]]
    assert tables(table(rows, ("ALIGN", (0, 0), (-1, -1), "CENTER")))[0][0] == "Area|Buy|Net Gain|Pay"


def test_a_line_set_well_under_the_headings_is_a_row_of_its_own(tables):
    (found,) = tables(f"""
        Area       Buy    Sell   Own    Let

                   kg     kg     kg     kg{BODY}""")
    assert found[:2] == ["Area|Buy|Sell|Own|Let", "|kg|kg|kg|kg"]


def test_a_missing_rule_merges_cells(spans):
    shifts = """
        +--------+-------+-------+
        | Site   | Day   | Night |
        +--------+-------+-------+
        | North  | 10    | 20    |
        |        +-------+-------+
        | Wing   | 15    | 25    |
        +--------+-------+-------+
        | South  | Shut          |
        +--------+-------+-------+
        | East   | 12    | 22    |
        +--------+-------+-------+
    """
    assert spans(sketch(shifts, leading=11)) == [("North Wing", 2, 1), ("Shut", 1, 2)]


def test_a_merged_cell_may_have_lines_that_start_in_different_columns(spans):
    assert spans("""
        +--------+-------+-------+-------+
        | Site   | Day   | Eve   | Night |
        +--------+-------+-------+-------+
        | South  | Shut for repairs      |
        |        |         in May        |
        +--------+-------+-------+-------+
        | East   | 12    | 22    | 32    |
        +--------+-------+-------+-------+
    """) == [("Shut for repairs in May", 1, 3)]


def test_rows_of_data_over_the_first_inner_rule_are_no_header(tables):
    assert tables("""
        --------------------
        Sales       40
        Stores      25
        --------------------
        Total       65
        --------------------
    """) == [["Sales|40", "Stores|25", "Total|65"]]


def test_a_heading_in_a_ruled_upper_tier_takes_the_room_between_its_rules(spans):
    assert ("Pay", 1, 2) in spans("""
        +--------+----------------+
        |        | Pay            |
        |        +----------------+
        | Site   | Day     Night  |
        +--------+----------------+
        | North  | 10      20     |
        | South  | 15      25     |
        | East   | 12      22     |
        | West   | 14      24     |
        +--------+----------------+
    """)


def test_numbers_with_no_rule_between_them_stay_apart(spans):
    staff = """
        +--------+-------+
        | Site   | Staff |
        +--------+-------+
        | North  | 10    |
        +--------+       |
        | South  | 15    |
        +--------+-------+
    """
    assert spans(sketch(staff, leading=11)) == []


def test_headings_wrap_beside_a_group_and_its_members(spans):
    picture = f"""
                   Common               Other
                   shares        Paid   net
        Area       No.    Sum    in     gain{BODY}"""
    assert spans(picture, rule(126, 190, 228)) == [
        ("Area", 2, 1),
        ("Common shares", 1, 2),
        ("Paid in", 2, 1),
        ("Other net gain", 2, 1),
    ]


def test_a_period_spans_a_series_of_years(spans):
    assert spans(f"""
                          May
                   2020   2021   2022   2023{BODY}""") == [("", 2, 1), ("May", 1, 4)]


def test_groups_share_the_headings_that_repeat_under_them(spans):
    assert spans(f"""
                          Home          Away
                   Won    Lost   Won    Lost{BODY}""") == [("", 2, 1), ("Home", 1, 2), ("Away", 1, 2)]


def test_a_note_on_units_is_a_tier_of_its_own(tables):
    assert tables("""
                   Jan    Feb    Mar
                          (kg)
        North      10     20     30
        South      15     25     35
    """)[0][:2] == ["|Jan|Feb|Mar", "|(kg)||"]


def test_rising_numbers_over_the_first_rule_are_headings(spans):
    assert spans(f"""
                   Age
                   -------------------------
        Area       5      6      7      8
        -------------------------------------{BODY}""") == [("Area", 2, 1), ("Age", 1, 4)]


def test_headings_that_nearly_touch_stay_apart(tables):
    body = """
        Opening balance           1,200  1,100
        Profit                      350    320
        Dividends                    15     12
    """
    headings = [text("Other", x=254, top=210, size=10), text("Retained", x=209, top=210, size=10)]
    assert tables(*headings, statement(body, top=214))[0][0] == "|Retained|Other"


HEADER_ROWS = {
    "bold words": ("*Team*     *Office*   *Head*\n" + "Home       Leeds      Ann\n" * 4, 1),
    "capitals": ("TEAM       OFFICE     HEAD\n" + "Home       Leeds      Ann\n" * 4, 1),
    "plain words": ("Home       Leeds      Ann\n" * 4, 0),
    "amounts": ("+------+------+\n| Net  | 85   |\n" * 3 + "+------+------+", 0),
    "two tiers": (
        f"""
                   First half    Second half
        Area       In     Out    In     Out{BODY}""",
        2,
    ),
}


@pytest.mark.parametrize("case", HEADER_ROWS)
def test_header_rows_are_counted(draw, pieces, case):
    picture, count = HEADER_ROWS[case]
    assert [piece.table.header_rows for piece in pieces(draw(picture))] == [count]
