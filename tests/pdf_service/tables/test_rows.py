"""Which lines start a row, where no rule says so."""

import pytest

from tests.pdf_service.tables.sketches import shade, sketch
from tests.support.pdfs import page, table, text

TOP_ALIGNED = ("VALIGN", (0, 0), (-1, -1), "TOP")


@pytest.fixture
def rows(tables):
    """The rows made of these lines, in a table whose first and last rows are plain."""

    def found(*lines, extra=()):
        rule = "-" * 52
        first, last = "Rent                     Paid         10", "Tax                      Due          90"
        picture = [rule, "Item                     State        Sum", rule, first, *lines, last, rule]
        (whole,) = tables("\n".join(picture), *extra)
        return whole[2:-1]

    return found


@pytest.mark.parametrize(
    ("upper", "lower"),
    [("Heat", "and light"), ("Heat and", "Light"), ("Heat", "(Gas)"), ("Power for the Works", "Canteen")],
    ids=["lower case", "unfinished", "aside", "no room"],
)
def test_a_label_wraps(rows, upper, lower):
    assert rows(f"{upper:25}Paid         20", lower) == [f"{upper} {lower}|Paid|20"]


@pytest.mark.parametrize(
    ("upper", "lower"),
    [("Heat", "Light"), ("Costs of the works:", "heat"), ("*Costs of the works*", "Heat"), ("Heat", "a) Gas")],
    ids=["room left", "colon", "bold", "lettered"],
)
def test_a_subheading_is_a_row(rows, upper, lower):
    found = rows(upper, f"{lower:25}Paid         20", "Power for the works      Due          30")
    assert found[:2] == [f"{upper.strip('*')}||", f"{lower}|Paid|20"]


def test_a_number_under_a_number_starts_a_row(rows):
    assert rows("Heat                     Paid         20", "of which gas             paid         15") == [
        "Heat|Paid|20",
        "of which gas|paid|15",
    ]


def test_a_line_with_no_label_is_a_row_if_each_of_its_cells_is_new(rows):
    upper = "Heat                     Paid         Low"
    assert rows(upper, "                         Due          High") == ["Heat|Paid|Low", "|Due|High"]
    assert rows(upper, "                         in May       Cost") == ["Heat|Paid in May|Low Cost"]


def test_a_label_joins_the_lines_above_it_unless_it_brings_cells_of_its_own(tables):
    def second_row(*lines):
        rule = "-" * 40
        head = [rule, "Item         State        Sum", rule, "Rent         Paid         10", ""]
        return tables("\n".join([*head, *lines, "Tax          Due          90", rule]))[0][2]

    assert second_row("             Paid", "Heat                      20") == "Heat|Paid|20"
    assert second_row("             Paid", "Heat         Due          20") == "|Paid|"


def test_a_cell_that_is_taller_than_its_centred_neighbours_starts_their_row(tables):
    lines = [
        (200, "Rent", "Paid", "10"),
        (214, "", "paid in", ""),
        (220, "Heat", "", "20"),
        (226, "", "May", ""),
        (240, "Tax", "Due", "30"),
        (254, "Fees", "Due", "25"),
    ]
    cells = [text(cell, 60 + 80 * n, top, size=10) for top, *row in lines for n, cell in enumerate(row)]
    assert tables(*cells) == [["Rent|Paid|10", "Heat|paid in May|20", "Tax|Due|30", "Fees|Due|25"]]


def test_the_lines_between_two_rules_are_one_row_where_every_row_is_ruled(tables):
    assert tables("""
        ------------------------
        Team        Members
        ------------------------
        Sales       Ann
        Leeds       Bob
        ------------------------
        Stores      Cy
        ------------------------
    """) == [["Team|Members", "Sales Leeds|Ann Bob", "Stores|Cy"]]


def test_rules_between_groups_leave_rows_with_numbers_apart(tables):
    assert tables("""
        ------------------------
        Team        Pay
        ------------------------
        Sales       40
        Stores      25
        ------------------------
        Total       65
        ------------------------
    """) == [["Team|Pay", "Sales|40", "Stores|25", "Total|65"]]


def test_cells_that_are_drawn_one_by_one_show_their_rows(tables):
    cells = [["Team", "Town", "Head"], ["Sales\nExport", "Leeds\nYork", "Ann\nBob"], ["Post", "Hull", "Cy"]]
    drawn = table([*cells, ["Stores", "Bath", "Dee"]], TOP_ALIGNED, ("TOPPADDING", (0, 0), (-1, -1), -3))
    assert tables(drawn)[0][1] == "Sales Export|Leeds York|Ann Bob"


def columns(*texts, top=200):
    """Drawn a column at a time."""
    return page(*(sketch(column.replace(" ", "\n"), top, 66 + 90 * n) for n, column in enumerate(texts)))


def test_a_table_that_is_drawn_a_column_at_a_time_is_not_one_row(tables):
    assert tables(columns("Sales Post Stores Works", "Leeds Hull Bath York", "Ann Bob Cy Dee")) == [
        ["Sales|Leeds|Ann", "Post|Hull|Bob", "Stores|Bath|Cy", "Works|York|Dee"]
    ]


def test_ruled_columns_of_equal_length_are_rows(tables):
    frame = """
        +--------------+--------------+
        | Team         | Town         |
        +--------------+--------------+
        |              |              |
        |              |              |
        |              |              |
        |              |              |
        +--------------+--------------+
    """
    assert tables(frame, columns("Sales Post Stores Works", "Leeds Hull Bath York", top=222)) == [
        ["Team|Town", "Sales|Leeds", "Post|Hull", "Stores|Bath", "Works|York"]
    ]


def test_columns_of_numbers_are_rows_however_they_are_drawn(tables):
    assert tables(columns("Sales Post Stores", "40 25 30", "7 9 2")) == [["Sales|40|7", "Post|25|9", "Stores|30|2"]]


def test_a_line_may_wrap_at_a_little_more_than_the_closest_leading(tables):
    lines = [(200, "Rent", "10"), (212, "Heat", "20"), (225.5, "and light", ""), (238, "Tax", "15")]
    cells = [text(cell, 60 + 80 * n, top, size=10) for top, *row in lines for n, cell in enumerate(row)]
    assert tables(*cells) == [["Rent|10", "Heat and light|20", "Tax|15"]]


def test_a_full_label_runs_on_into_the_line_that_has_its_values(rows):
    assert rows("Power for the Works", "Canteen                  Paid         20") == [
        "Power for the Works Canteen|Paid|20"
    ]


def test_one_cell_may_wrap_whatever_its_wording(rows):
    assert rows("Heat                     Paid         20", "                         Monday") == [
        "Heat|Paid Monday|20"
    ]


def test_a_label_further_left_than_the_one_above_starts_a_row(rows):
    assert rows("  Power for the Works    Paid         20", "Canteen") == ["Power for the Works|Paid|20", "Canteen||"]


def test_among_many_ruled_rows_even_a_tall_one_is_one_row(tables):
    (found,) = tables("""
        ------------------------
        Team        Members
        ------------------------
        Sales       Ann
        Leeds       Bob
        York        Cy
        Hull        Dee
        ------------------------
        Stores      Eve
        ------------------------
        Post        Flo
        ------------------------
    """)
    assert found[1] == "Sales Leeds York Hull|Ann Bob Cy Dee"


def test_rules_between_groups_leave_rows_of_bare_numbers_apart(tables):
    (found,) = tables("""
        --------------------
        Team        Pay
        --------------------
        Sales       40
                    25
                    30
        --------------------
        Total       95
        --------------------
    """)
    assert found[1:4] == ["Sales|40", "|25", "|30"]


def test_a_highlight_draws_no_cell(tables):
    def highlighted(canvas):
        for top, x, width in ((204, 156, 28), (222, 156, 22), (240, 156, 33)):
            shade(x, top + 1, width, 12)(canvas)
        canvas.setFillColor("black")

    assert tables(
        highlighted,
        """
        -------------------------------------------
        Term            Twelve months from today
        -------------------------------------------
        Law             That of England and Wales
        -------------------------------------------
        Fees            Payable monthly in advance
        -------------------------------------------
        """,
    ) == [["Term|Twelve months from today", "Law|That of England and Wales", "Fees|Payable monthly in advance"]]


def test_a_label_centred_beside_a_tall_cell_of_sentences_makes_a_row(tables):
    lines = [
        "The supplier shall keep records of all of the work that it has done for the",
        "buyer, and shall show them on request",
    ]
    rows = [[label, "\n".join([lines[0], lines[0], lines[0], lines[1]])] for label in ("Records", "Audits", "Reports")]
    style = [
        ("LINEABOVE", (0, 0), (-1, -1), 0.5, "black"),
        ("LINEBELOW", (0, 0), (-1, -1), 0.5, "black"),
        ("VALIGN", (0, 0), (-1, -1), "MIDDLE"),
    ]
    assert tables(table(rows, *style, colWidths=[90, 340])) == [["|".join(row).replace("\n", " ") for row in rows]]


def test_a_typed_check_box_stays_with_its_words(tables):
    assert tables("""
        ------------------------------------
        Term          [  ]  One year
        ------------------------------------
        Fees          [  ]  Monthly
        ------------------------------------
        Law           [  ]  English
        ------------------------------------
    """) == [["Term|[ ] One year", "Fees|[ ] Monthly", "Law|[ ] English"]]
