"""Layouts in which one rule decides between two readings."""

import itertools

import pytest

from tests.pdf_service.tables.sketches import shade, sketch, statement
from tests.support.pdfs import HEIGHT

YEARS = """
                                               2023        2022"""
ROWS = """
    Goods                                     1,200       1,100
    Services                                    350         320
    Interest                                     15          12"""
READ = ["|2023|2022", "Goods|1,200|1,100", "Services|350|320", "Interest|15|12"]


def put(words, x, top, size=10, font="Helvetica", right=False):
    """`top` is its baseline's."""

    def draw(canvas):
        canvas.setFillColor("black")
        canvas.setFont(font, size)
        (canvas.drawRightString if right else canvas.drawString)(x, HEIGHT - top, words)

    return draw


def amounts(label, top, *figures, x=60):
    """Under the columns of YEARS."""
    placed = [put(figure, end, top, right=True) for figure, end in zip(figures, (342, 414), strict=False)]
    return [put(label, x, top), *placed] if label else placed


@pytest.fixture
def header(draw, pieces):
    """The heading rows of the page's one table."""

    def found(*drawings):
        (table,) = (piece.table for piece in pieces(draw(*drawings)))
        return ["|".join(row.values) for row in table.rows[: table.header_rows]]

    return found


def test_a_mark_raised_far_off_its_line_stays_with_its_amount(tables):
    more = [*amounts("Fees", 272, "70", "60"), *amounts("Rent", 286, "9", "8"), put("(c)", 349, 267.5, size=7)]
    assert tables(statement(YEARS + ROWS), *more) == [[*READ, "Fees|70 (c)|60", "Rent|9|8"]]


def test_headings_in_small_type_are_no_marks(tables):
    years = [put(year, end, 194, size=8, right=True) for year, end in (("2023", 342), ("2022", 414))]
    assert tables(*years, statement(ROWS)) == [READ]


def test_amounts_a_line_under_their_label_are_in_its_row(tables):
    more = [*amounts("Cash at the start", 266), *amounts("", 277, "70", "60"), *amounts("Rent", 291, "9", "8")]
    assert tables(statement(YEARS + ROWS), *more) == [[*READ, "Cash at the start|70|60", "Rent|9|8"]]


LONG_LABEL = "Salaries and Benefits Owed to Employees Today"


def test_a_long_subheading_is_not_joined_to_the_items_under_it(tables):
    more = [*amounts(LONG_LABEL, 266), *amounts("Wages", 280, "70", "60", x=70), *amounts("Leave", 294, "9", "8", x=70)]
    (rows,) = tables(statement(YEARS + ROWS), *more)
    assert rows[-2:] == ["Wages|70|60", "Leave|9|8"]


def test_a_long_label_with_a_hanging_indent_is_one_label(tables):
    more = [*amounts(LONG_LABEL, 266), *amounts("Abroad", 280, "70", "60", x=70), *amounts("Rent", 294, "9", "8")]
    (rows,) = tables(statement(YEARS + ROWS), *more)
    assert rows[-2:] == [f"{LONG_LABEL} Abroad|70|60", "Rent|9|8"]


def test_a_line_goes_with_the_amounts_that_it_is_nearer_to(tables):
    more = [
        *amounts(LONG_LABEL, 270, "70", "60"),
        *amounts("Grants for", 284, x=70),
        *amounts("tools", 294, "9", "8", x=70),
    ]
    (rows,) = tables(statement(YEARS + ROWS, leading=18, top=188), *more)
    assert rows[-2:] == [f"{LONG_LABEL}|70|60", "Grants for tools|9|8"]


def test_a_note_in_two_parts_is_no_last_row(tables):
    picture = """
                                               2023        2022       2021
    Goods                                     1,200       1,100         50
    Services                                    350         320         50
    Interest                                     15          12         50
    (a)        These are the figures of our shops at home"""
    (rows,) = tables(statement(picture))
    assert rows[-1] == "Interest|15|12|50"


def test_a_title_that_runs_over_the_columns_is_no_heading(tables):
    title = put("Statement of the Income that All the Shops Earned in the Last Two Years of", 60, 195)
    assert tables(title, put("Acme", 410, 195), statement(YEARS + ROWS)) == [READ]


def test_a_heading_may_run_over_the_first_columns_of_a_table_with_no_labels(header):
    figures = [put("1,200", x, top) for top in (224, 238, 252) for x in (100, 160, 260)]
    found = header(put("Due in the first two years", 90, 210), put("Later", 260, 210), *figures)
    assert found == ["Due in the first two years||Later"]


def test_text_over_a_table_with_no_header_is_not_part_of_it(tables):
    assert tables(put("What the shops earned", 60, 186), statement(ROWS)) == [READ[1:]]


def test_a_currency_sign_after_an_amount_stays_with_it(tables):
    picture = """
        Item                  Net         Gross
        Goods           1.200,00 €    1.428,00 €
        Services          350,00 €      416,50 €
        Interest           15,00 €       17,85 €
    """
    (rows,) = tables(statement(picture))
    assert rows[1:] == ["Goods|1.200,00 €|1.428,00 €", "Services|350,00 €|416,50 €", "Interest|15,00 €|17,85 €"]


def test_a_per_cent_sign_at_its_own_stop_stays_with_its_figure(tables):
    signs = [put("%", 423, top) for top in (224, 238, 252)]
    (rows,) = tables(statement(YEARS + ROWS), *signs)
    assert rows[1:] == [f"{row} %" for row in READ[1:]]


NO_TABLES = {
    "the ticks of an axis": "        0        100        200        300        400",
    "numbered equations": """
        Force = Mass × Acceleration                     (1)
        Work = Force × Distance                         (2)
    """,
    "numbered statements": """
        Every lot is sold                               (1)

        Each buyer pays at once                         (2)


        No lot is taken back                            (3)


        Fees are shared                                 (4)
    """,
}


@pytest.mark.parametrize("case", NO_TABLES)
def test_figures_that_line_up_are_no_table(tables, case):
    assert tables(statement(NO_TABLES[case])) == []


def test_amounts_are_no_table_without_the_labels_beside_them(tables):
    labels = [put(f"Part number {number}", 60, 210 + 14 * number) for number in range(3)]
    filler = [put("These words are drawn between the labels and the amounts " * 2, 20, 500 + 14 * n) for n in range(4)]
    figures = [part for number in range(3) for part in amounts("", 210 + 14 * number, "1,200", "1,100")]
    assert all(rows[0].startswith("Part") for rows in tables(*labels, *filler, *figures))


def test_a_row_of_dashes_in_a_form_is_no_table_of_its_own(tables):
    picture = """
        ------------------------------------------------------
        *Regime*      *Kind*         *Place*        *Process*
        None          -              -              -
        ------------------------------------------------------
        *Benefit*     *Method*       *Deduction*    *Discount*
        Town          Fixed rate     Not taken      Not given
        ------------------------------------------------------
    """
    assert len(tables(sketch(picture))) == 1


def test_a_frame_round_a_statement_does_not_draw_its_columns(tables):
    picture = """
        +-----------------------------------------------------+
        |                                   2023       2022   |
        +-----------------------------------------------------+
        | Goods                            1,200      1,100   |
        | Other income:                                       |
        +-----------------------------------------------------+
        | Services                           350        320   |
        | Interest                            15         12   |
        +-----------------------------------------------------+
    """
    assert tables(statement(picture)) == [[*READ[:2], "Other income:||", *READ[2:]]]


def test_bands_that_are_drawn_cell_by_cell_are_no_bars(tables):
    sides = [55, 160, 200, 255, 325, 410]
    rows = range(8)
    bands = [shade(a, 200 + 14 * row, b - a, 14) for row in rows[1::2] for a, b in itertools.pairwise(sides)]
    headings = [put(name, end - 5, 210, right=True) for name, end in zip("ABCD", sides[2:], strict=True)]
    body = [
        part
        for row in rows[1:]
        for part in (
            put(f"Item {'abcdefgh'[row]}", 60, 210 + 14 * row),
            put("1,200", sides[2 + row % 4] - 5, 210 + 14 * row, right=True),
        )
    ]
    (found,) = tables(*bands, *headings, *body)
    assert len(found) == len(rows)


def test_each_ruled_tier_over_the_figures_is_a_heading_row(header):
    picture = """
        +--------+-----------------------+
        | Site   | Tonnes sent each year |
        +--------+-----------+-----------+
        | Name   | To air    | To water  |
        +--------+-----------+-----------+
        | North  | 1,200     | 1,100     |
        +--------+-----------+-----------+
        | South  | 350       | 320       |
        +--------+-----------+-----------+
    """
    assert header(sketch(picture)) == ["Site|Tonnes sent each year|", "Name|To air|To water"]


def test_a_heading_over_a_gap_groups_the_headings_on_each_side(header):
    picture = """
        +-------------------------------------------------+
        | Ages                  People                    |
        |             Town               Country          |
        +-------------------------------------------------+
          Young       Few                Many
          Old         Some               Most
          All         1,200              1,100
        +-------------------------------------------------+
    """
    assert header(sketch(picture.replace("|", " ").replace("+", "-"))) == ["Ages|People|", "|Town|Country"]


def test_a_wrapped_heading_between_rules_is_one_row(draw, pieces):
    picture = """
        ------------------------------------
        Name of      Sent to      Sent to
        site         air          water
        ------------------------------------
        North        Little       Much
        South        Some         None
        West         Most         Little
        ------------------------------------
    """
    (piece,) = pieces(draw(sketch(picture)))
    assert list(piece.table.rows[0].values) == ["Name of site", "Sent to air", "Sent to water"]


def test_a_wrapped_heading_beside_a_group_is_one_cell(header):
    picture = """
        +----------+-----------------------+
        | Name of  | Tonnes sent each year |
        | site     | by road or by rail    |
        |          +-----------+-----------+
        |          | To air    | To water  |
        +----------+-----------+-----------+
        | North    | 1,200     | 1,100     |
        +----------+-----------+-----------+
        | South    | 350       | 320       |
        +----------+-----------+-----------+
    """
    assert header(sketch(picture)) == ["Name of site|Tonnes sent each year by road or by rail|", "|To air|To water"]


def test_headings_of_two_heights_in_a_grid_are_one_row(header):
    picture = """
        +----------+-----------+-----------+
        | Name of  |           | Sent to   |
        | site     | 2023      | 2022      |
        +----------+-----------+-----------+
        | North    | 1,200     | 1,100     |
        +----------+-----------+-----------+
        | South    | 350       | 320       |
        +----------+-----------+-----------+
    """
    assert header(sketch(picture)) == ["Name of site|2023|Sent to 2022"]


def test_a_first_row_that_wraps_is_not_for_that_a_header(header):
    picture = """
        +----------+-----------+
        | Value of | 1,200     |
        | the site | at cost   |
        +----------+-----------+
        | Trade    | Tea       |
        +----------+-----------+
        | Town     | Leeds     |
        +----------+-----------+
    """
    assert header(sketch(picture)) == []


def test_headings_under_one_that_spans_them_are_a_tier_though_no_rule_parts_them(header):
    picture = """
        -----------------------------------------
                     Tonnes sent in each year
                     To air       To water
        -----------------------------------------
        North        Little       Much
        South        Some         None
        West         Most         Little
        -----------------------------------------
    """
    assert header(sketch(picture)) == ["|Tonnes sent in each year|", "|To air|To water"]


@pytest.mark.parametrize(("space", "rows"), [("", 2), ("\n        |" + " " * 34 + "|", 1)], ids=["close", "spaced"])
def test_a_heading_takes_the_empty_cell_under_it_unless_a_space_parts_them(spans, space, rows):
    picture = f"""
        +----------------------------------+
        | Site       Tonnes sent each year |{space}
        |            To air      To water  |
        +----------+-----------+-----------+
        | North    | 1,200     | 1,100     |
        +----------+-----------+-----------+
        | South    | 350       | 320       |
        +----------+-----------+-----------+
    """
    heights = {text: height for text, height, _ in spans(sketch(picture))}
    assert heights.get("Site", 1) == rows


def test_rows_of_words_before_the_first_figure_are_no_header(header):
    picture = """
        Town          Leeds          York
        Owner         Ann            Bob
        Trade         Tea            Rye
        Since         May            June
        Staff         12             Few
    """
    assert header(sketch(picture)) == []


def test_the_lines_over_the_first_figure_are_a_header(header):
    picture = """
        Mineral        Where it lies and its look   Depth
                       Place          Colour        Metres
        Kaolinite      Tropics        White         10
        Illite         Plains         Grey          Any
        Humus          Woods          Black         Top
        Clay           Rivers         Red           Any
    """
    assert header(sketch(picture)) == ["Mineral|Where it lies and its look||Depth Metres", "|Place|Colour|"]


def test_a_heading_spans_only_the_columns_that_it_is_centred_over(spans):
    picture = """
                            *Home*     *Abroad*      *Share*      *Rank*
        Goods                1,200        1,100          70%           1
        Services               350          320          20%           2
        Interest                15           12          10%           3
    """
    over = put("Sales", 230, 198, font="Helvetica-Bold"), put("Year", 60, 198, font="Helvetica-Bold")
    assert ("Sales", 1, 2) in spans(*over, statement(picture))


def test_two_headings_side_by_side_over_one_column_are_one(header):
    headings = [put("Net", 300, 210), put("sales", 324, 210), put("Cost", 414, 210, right=True)]
    body = statement(ROWS.replace("      1,200", "121,200,000"), top=214)
    assert header(*headings, body) == ["|Net sales|Cost"]


def test_a_year_is_not_joined_to_a_heading_that_spans_its_neighbour_too(header):
    over = put("May 31,", 414, 198, right=True)
    found = header(
        over,
        put("Change", 486, 210, right=True),
        *[put("9", 486, top, right=True) for top in (224, 238, 252)],
        statement(YEARS + ROWS),
    )
    assert "2023|2022" in found[-1]


def test_rules_under_figures_alone_merge_no_cells(spans):
    picture = """
        ----------------------------------------------
        Item           Remark                 Sum
        ----------------------------------------------
        Tea            Paid in cash           120
        --------                           -----------
        Rye                                   Ten
        ----------------------------------------------
        Oats           Still owed             Two
        ----------------------------------------------
    """
    assert spans(sketch(picture)) == []


def test_a_highlight_does_not_take_the_edges_of_other_shades(tables):
    picture = """
        Part        What it is for
        Bolt        Holds the lid
        Pin         Stops the wheel
    """
    shades = [shade(55, 200, 220, 14), shade(55, 228, 220, 14), shade(60, 400, 20, 11)]
    found = tables(*shades, put("Marked words", 60, 409), sketch(picture))
    assert found == [["Part|What it is for", "Bolt|Holds the lid", "Pin|Stops the wheel"]]


def test_plain_rows_may_follow_the_last_shaded_one(tables):
    picture = """
        Part        What it is for                          Kept in
        Bolt        Holds the lid to the top of the box     Tins
        Pin         Stops the wheel when it is at rest      Jars
        Nut         Keeps the bolt from working loose
    """
    (rows,) = tables(shade(55, 200, 360, 14), shade(55, 228, 360, 14), put("", 0, 0), sketch(picture))
    assert rows[-1] == "Nut|Keeps the bolt from working loose|"


def test_a_tier_over_the_top_rule_is_part_of_the_header(tables):
    picture = """
                     Summer   Summer    Winter
        -----------------------------------------------------
                     *Day*    *Night*   *Day*    *Night*
        -----------------------------------------------------
        North        Warm     Cool      Cold     Icy
        South        Hot      Warm      Mild     Cool
        -----------------------------------------------------
    """
    assert "Summer" in tables(sketch(picture))[0][0]


def test_figures_with_only_a_space_between_them_may_be_cells(tables):
    rows = [["2019", "2020", "2021"], ["2022", "2023", "2024"], ["2025", "2026", "2027"], ["2028", "2029", "2030"]]
    words = [put(year, 60 + 28 * column, 210 + 14 * row) for row in range(4) for column, year in enumerate(rows[row])]
    assert tables(*words) == [["|".join(row) for row in rows]]


def test_a_wrapped_heading_of_the_labels_is_no_row(header):
    picture = """
        *Kind Of*             *Paid In*      *Paid In*
        *Income*               *Summer*       *Winter*
        *(Net)*                 *Total*        *Total*
        Goods                     1,200          1,100
        Services                    350            320
        Interest                     15             12
    """
    assert header(statement(picture)) == ["Kind Of Income (Net)|Paid In Summer Total|Paid In Winter Total"]


def test_a_tall_first_cell_does_not_part_a_table_from_its_header(tables):
    headings = amounts("Item", 196, "Net", "Gross")
    justified = [put(word, 60 + 45 * place, 218) for place, word in enumerate(["Goods", "sold", "in", "our"])]
    rows = [
        *amounts("shops at home and in other countries", 229, "1,200", "1,100"),
        *amounts("Fees", 243, "350", "320"),
    ]
    rows += [*amounts("Rent", 257, "15", "12"), *amounts("Tax", 271, "9", "8")]
    (found,) = tables(shade(55, 184, 365, 18), *headings, *justified, *rows)
    assert (found[0], found[-1]) == ("Item|Net|Gross", "Tax|9|8")
