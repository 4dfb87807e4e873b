"""What only looks like a table, beside the table that it looks like."""

import pytest

from tests.pdf_service.tables.sketches import sketch
from tests.support.pdfs import GRID, HEIGHT, PROSE, page, table, text

CONTENTS = [["Preface", "vii"], ["Goods", "1"], ["Delivery", "9"], ["Payment", "14"], ["Index", "30"]]
BOLD_RULED_HEADER = [("FONTNAME", (0, 0), (-1, 0), "Helvetica-Bold"), ("LINEBELOW", (0, 0), (-1, 0), 0.5, "black")]
LOOKALIKES = {
    "contents": table(CONTENTS),
    "headed contents": table([["Chapter", "Page"], *CONTENTS], *BOLD_RULED_HEADER),
    "contents with leaders": """
        Part one    Goods ........    Smith    3
        Part two    Payment ......    Jones    9
        Part six    Disputes .....    Brown    14
    """,
    "dated title": table([["Acme Ltd", "2019 to 2021"], *([f"Duty {n}", ""] for n in "ABCD")], *BOLD_RULED_HEADER),
    "list": table([[f"{n}.", f"Step number {n} of the work"] for n in range(1, 6)], colWidths=[30, 300]),
    "list between rules": """
        ------------------------
        1.    Open the valve
        2.    Start the pump
        3.    Read the meter
        ------------------------
    """,
    "formulas": """
        F = ma        Newton
        V = IR        Ohm
        E = hf        Planck
        F = kx        Hooke
    """,
    "columns of prose": page(text(PROSE, width=220), text(PROSE, 320, width=220)),
    "prose between rules": """
        --------------------------------------------------------------------------------
        It is up to us to see to it that it is so      We go on as we did in the old days
        If it is not so we do it all over at no fee    He is to be paid by us in a day or so
        --------------------------------------------------------------------------------
    """,
    "legend": table([["a", "1"], ["b", "2"], ["c", "3"], ["d", "4"]], GRID, colWidths=20),
    "titled box": """
        +----------------+
        | Take care      |
        +----------------+
        | The lid is hot |
        +----------------+
    """,
    "boxed paragraphs": table([["Terms"], *[["\n".join([PROSE[:75]] * 3)]] * 3], GRID, colWidths=400),
    "boxes to sign in": table([["Buyer", "Seller", ""], ["", "", ""], ["", "", ""]], GRID),
    "three pairs of words": """
        From       Ann Lee
        To         Bob Ray
        Subject    Lunch
    """,
    "phrases side by side": """
        We met on a wet day     It was late in the year    No one had a hat on
        He had a lot to say     She did not say a word     We all went on our way
        It got dark by five     The bus did not come by    So we had to walk home
    """,
}


@pytest.mark.parametrize("name", LOOKALIKES)
def test_what_only_looks_like_a_table_is_not_one(tables, name):
    assert tables(LOOKALIKES[name]) == []


def test_rules_that_part_the_stories_of_a_page_make_no_table(tables):
    def rules(canvas):
        canvas.grid([40, 300, 560], [60, 400, HEIGHT - 60])

    stories = [text(PROSE, x, top, width=230) for x in (50, 310) for top in (90, 430)]
    assert tables(rules, *stories) == []


def test_numbers_that_do_not_rise_are_no_page_numbers(tables):
    assert tables(table([["Bolts", "30"], ["Nuts", "9"], ["Pins", "14"]])) == [["Bolts|30", "Nuts|9", "Pins|14"]]


def test_rising_numbers_in_a_wide_table_without_leaders_are_no_page_numbers(tables):
    rows = [["Ann", "Leeds", "Sales", "3"], ["Bob", "York", "Stores", "9"], ["Cy", "Hull", "Post", "14"]]
    assert tables(table(rows)) == [["|".join(row) for row in rows]]


def test_short_words_in_three_columns_are_a_table(tables):
    assert tables("""
        Ann    Leeds    Sales
        Bob    York     Stores
        Cy     Hull     Post
    """) == [["Ann|Leeds|Sales", "Bob|York|Stores", "Cy|Hull|Post"]]


def test_a_frame_of_short_rows_is_a_table_of_one_column(tables):
    assert tables(table([["Tools"], ["Saw"], ["Drill"], ["File"]], GRID)) == [["Tools", "Saw", "Drill", "File"]]


def test_a_grid_with_every_heading_is_a_table_though_nothing_is_filled_in(tables):
    assert tables(table([["Date", "Name"], ["", ""], ["", ""]], GRID)) == [["Date|Name", "|", "|"]]


def test_short_lines_under_plain_words_are_no_worksheet(tables):
    lines = """
        ----------------------------------
        {}
        Water
        Oil
        Syrup
        ----------------------------------
    """
    assert tables(sketch(lines.format("Sample      Mass      Density"))) == []
    assert len(tables(sketch(lines.format("*Sample*    *Mass*    *Density*")))) == 1


def test_four_pairs_of_short_texts_are_a_table(tables):
    rows = [["From", "Ann Lee"], ["To", "Bob Ray"], ["Subject", "Lunch"], ["Place", "Leeds"]]
    assert tables(table(rows)) == [["|".join(row) for row in rows]]


def test_many_rows_of_phrases_in_three_columns_are_a_table(tables):
    assert len(tables(table([["Pay it in one go", "Do it by the day", "Ask us for a form"]] * 4, colWidths=140))) == 1


def test_a_grid_with_a_heading_missing_is_a_table_if_its_rows_are_filled(tables):
    assert tables(table([["Part", "Count", ""], ["Bolt", "12", "Low"]], GRID)) == [["Part|Count|", "Bolt|12|Low"]]


def test_a_grid_of_one_row_is_no_table(tables):
    assert tables(table([["Home", "News", "Help"]], GRID)) == []


def test_a_rule_under_every_row_makes_a_table_of_formulas_but_not_of_a_list(tables):
    ruled = ("LINEBELOW", (0, 0), (-1, -1), 0.5, "black"), ("LINEABOVE", (0, 0), (-1, 0), 0.5, "black")
    assert len(tables(table([["Force", "F = ma"], ["Work", "W = Fd"], ["Power", "P = IV"]], *ruled))) == 1
    assert tables(table([["1.", "Open it"], ["2.", "Fill it"], ["3.", "Shut it"]], *ruled)) == []
    assert tables(table(CONTENTS, *ruled)) == []
