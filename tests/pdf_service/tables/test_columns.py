"""Where one cell ends and the next begins, along a line."""

from tests.pdf_service.tables.sketches import shade, sketch
from tests.support.pdfs import GRID, table, text


def spaced(words, gap):
    """Three lines of these words, `gap` points apart."""

    def draw(canvas):
        for top in (200, 214, 228):
            x = 60
            for word in words.split():
                text(word, x, top, size=10)(canvas)
                x += canvas.stringWidth(word, "Helvetica", 10) + gap

    return draw


def test_numbers_part_at_a_gap_that_words_do_not(tables):
    assert tables(spaced("100 250 370", gap=6)) == [["100|250|370"] * 3]
    prices = sketch("0.40\n0.40\n0.40", top=190, left=200)
    assert tables(spaced("Hex nut", gap=6), prices) == [["Hex nut|0.40"] * 3]


def test_the_wide_spaces_of_justified_text_make_no_columns(tables):
    assert tables(spaced("New York City Hall", gap=8)) == []


def test_a_rule_parts_words_however_close_they_are(tables):
    frame = """
        +---------+--------+
        | Part    | Finish |
        +---------+--------+
        |         |        |
        +---------+--------+
    """
    assert tables(frame, text("Bolt", 100, 232, size=10), text("zinc", 122, 232, size=10)) == [
        ["Part|Finish", "Bolt|zinc"]
    ]


def test_signs_and_units_set_apart_belong_to_their_number(tables):
    assert tables("""
        Item       Cost         Share
        Rent       $     900    45 %
        Wages      $     700    35 %
        Power      $     400    <  5
    """) == [["Item|Cost|Share", "Rent|$ 900|45 %", "Wages|$ 700|35 %", "Power|$ 400|< 5"]]


def test_leaders_are_left_out(tables):
    assert tables("""
        Rent ..........      9.50
        Wages . . . . .      7.25
        Power .........      4.00
    """) == [["Rent|9.50", "Wages|7.25", "Power|4.00"]]


def test_a_highlight_makes_no_column(tables):
    parts = """
        ---------------------------
        Part          Count   Price
        ---------------------------
        Hex bolt      12      0.40
        Washer        30      0.05
        ---------------------------
    """
    assert tables(shade(60, 223, 18, 12), parts) == tables(parts)


def test_a_wide_space_in_one_cell_makes_no_column(tables):
    assert tables("""
        ---------------------------------
        Part                      Price
        ---------------------------------
        Bolt   long               0.40
        Washer for a bolt         0.05
        Wing nut for a bolt       0.20
        ---------------------------------
    """) == [["Part|Price", "Bolt long|0.40", "Washer for a bolt|0.05", "Wing nut for a bolt|0.20"]]


def test_numbers_make_a_column_between_rules_though_a_heading_crosses_it(tables):
    (found,) = tables("""
        +--------+-----------------+
        | Site   | Staff and pay   |
        +--------+-----------------+
        | North  | 12      300     |
        | South  | 14      350     |
        | East   | 9       200     |
        | West   | 20      510     |
        +--------+-----------------+
    """)
    assert found[:2] == ["Site|Staff and pay|", "North|12|300"]


def test_words_make_a_column_between_rules_only_if_most_lines_have_it(tables):
    staff = """
        +--------+-----------------+
        | Site   | Head    Deputy  |
        +--------+-----------------+
        | North  | Ann     Bob     |
        +--------+-----------------+
        | South  | Cy      {}     |
        +--------+-----------------+
        | East   | Eve     {}     |
        +--------+-----------------+
    """
    assert tables(staff.format("Dee", "Flo"))[0][1] == "North|Ann|Bob"
    assert tables(staff.format("   ", "   "))[0][1] == "North|Ann Bob"


def test_a_list_in_a_ruled_cell_is_no_two_columns(tables):
    assert tables("""
        +--------+-----------------+
        | Stage  | Steps           |
        +--------+-----------------+
        | Start  | a)   open it    |
        |        | b)   fill it    |
        |        | c)   shut it    |
        +--------+-----------------+
    """) == [["Stage|Steps", "Start|a) open it b) fill it c) shut it"]]


def test_a_double_rule_is_one_edge(tables):
    assert tables("""
        +--------++-------+
        | Part   || Price |
        +--------++-------+
        +--------++-------+
        | Bolt   || 0.40  |
        +--------++-------+
    """) == [["Part|Price", "Bolt|0.40"]]


def test_an_underline_parts_no_rows(tables):
    def underline(canvas):
        canvas.line(72, 566.5, 136, 566.5)

    notes = sketch("""
        +----------------+---------+
        | Part           | Use     |
        +----------------+---------+
        | Long hex bolts | Frames  |
        | with nuts      | and legs|
        +----------------+---------+
    """)
    assert tables(notes, underline) == [["Part|Use", "Long hex bolts with nuts|Frames and legs"]]


def test_a_check_box_makes_no_column(tables):
    def check_box(canvas):
        canvas.rect(120, 568, 8, 8)

    parts = """
        ---------------------------
        Part               Price
        ---------------------------
        Bolt               0.40
        Washer             0.05
        ---------------------------
    """
    assert tables(parts, check_box) == [["Part|Price", "Bolt|0.40", "Washer|0.05"]]


def test_a_bullet_set_apart_belongs_to_its_text(tables):
    assert tables("""
        Rent       •  Paid      10
        Heat       •  Due       25
        Tax        •  Due       15
    """) == [["Rent|• Paid|10", "Heat|• Due|25", "Tax|• Due|15"]]


def test_a_column_narrower_than_an_empty_one_counts_if_it_has_text(tables):
    assert tables(
        table([["No", "Part"], ["1", "Bolt"]], GRID, ("LEFTPADDING", (0, 0), (0, -1), 0), colWidths=[13, 90])
    ) == [["No|Part", "1|Bolt"]]


def test_text_that_overflows_a_ruled_cell_stays_in_it(spans):
    assert spans(table([["Part", "Count"], ["Screwdrivers", ""]], GRID, colWidths=[50, 90])) == []


def test_two_bold_headings_make_a_column_between_rules(tables):
    (found,) = tables("""
        +--------+-------------------+
        | *Site* | *Head*   *Deputy* |
        +--------+-------------------+
        | North  | Ann      Bob      |
        | South  | Cy                |
        | East   | Eve               |
        +--------+-------------------+
    """)
    assert found[0] == "Site|Head|Deputy"
