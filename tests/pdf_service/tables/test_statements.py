"""Tables of amounts, which are found from their columns."""

import pytest

from tests.pdf_service.tables.sketches import shade, statement
from tests.support.pdfs import PROSE, text

YEARS = """
                                     2023        2022"""
ROWS = """
    Goods                           1,200       1,100
    Services                          350         320
    Interest                           15          12
"""
READ = ["|2023|2022", "Goods|1,200|1,100", "Services|350|320", "Interest|15|12"]
BANDS = [shade(55, 214 + 28 * band, 310, 14) for band in range(5)]


def black(canvas):
    canvas.setFillColor("black")


@pytest.fixture
def read(tables):
    return lambda picture, *others, **options: tables(*others, black, statement(picture, **options))


@pytest.mark.parametrize("shading", [[], BANDS], ids=["plain", "banded"])
def test_a_statement_is_one_table_with_its_subheadings_and_notes(read, shading):
    picture = """
                                         2023        2022
        Current assets:
          Cash                      $   1,200   $   1,100
          Stock                                       320

        Commitments (see Note 12)
        *Equity*
          Reserves                       (15  )        —
                                        1,185       1,420
    """
    assert read(picture, *shading) == [
        [
            "|2023|2022",
            "Current assets:||",
            "Cash|$ 1,200|$ 1,100",
            "Stock||320",
            "Commitments (see Note 12)||",
            "Equity||",
            "Reserves|(15)|—",
            "|1,185|1,420",
        ]
    ]


BETWEEN = {
    "a header": "",
    "a caption": "\n    Table 2. Costs",
    "a sentence": "\n    The costs of the same two years were as shown in the table below.",
}


@pytest.mark.parametrize("case", BETWEEN)
def test_stacked_tables_stay_two(read, case):
    assert read(YEARS + ROWS + BETWEEN[case] + YEARS + ROWS) == [READ, READ]


def test_stacked_tables_of_one_row_stay_two_though_their_rules_are_alike(read):
    picture = """
        *Shops*         *At first*     *Opened*     *At last*
        -----------------------------------------------------
        Spring               1,355            5         1,360
        -----------------------------------------------------

        *Floor*           *Before*      *Added*       *After*
        -----------------------------------------------------
        Spring              14,200           54        14,254
        -----------------------------------------------------
    """
    assert read(picture) == [
        ["Shops|At first|Opened|At last", "Spring|1,355|5|1,360"],
        ["Floor|Before|Added|After", "Spring|14,200|54|14,254"],
    ]


ENDINGS = {
    "a caption": "    Table 2. Costs",
    "a wide space": "\n\n\n",
    "a paragraph": "    The costs of the same two years were very much as\n"
    "    we had expected them to be when we first began to plan",
    "a period": "                                             May 2024",
}


@pytest.mark.parametrize("case", ENDINGS)
def test_rows_in_the_same_columns_are_another_table_after(read, case):
    assert len(read(YEARS + ROWS + ENDINGS[case] + ROWS)) == 2


def test_amounts_in_other_columns_are_another_table(read):
    other = "    Units sold at home and abroad in the whole of this year    70     80\n" * 3
    assert [len(rows) for rows in read(YEARS + ROWS + other)] == [4, 3]


@pytest.mark.parametrize(
    "above",
    [
        "    Our sales in the two years were as is shown here:",
        "                 Statement of Income",
        "                               Table 3. Sales by kind",
    ],
    ids=["sentence", "centred title", "caption"],
)
def test_what_stands_above_is_no_heading(read, above):
    assert read("\n" + above + YEARS + ROWS) == [READ]


def test_a_table_beside_a_column_of_prose_takes_none_of_it(read):
    assert read(YEARS + ROWS, text(PROSE, x=390, top=209, size=10, width=180)) == [READ]


def test_a_label_that_nearly_touches_its_amount_is_parted_from_it(read):
    rows = read(
        YEARS + ROWS + "                                      (8)         (7)",
        text("Loss per share after tax and costs of", top=266, size=10, x=85),
    )
    assert rows[0][-1] == "Loss per share after tax and costs of|(8)|(7)"


def test_close_figures_stay_apart(read):
    picture = """
                        A        B        C
        Opening     1,200    1,100       10
        Profit        350      320       20
        Closing    $1,550 $111,420 $111,030
    """
    assert read(picture)[0][-1] == "Closing|$1,550|$111,420|$111,030"


def test_a_label_wraps_over_its_amounts_or_under_them(read):
    picture = f"""{YEARS}
    Shares that were issued to
    Staff and Directors             1,200       1,100
    Services                          350         320
    Interest on loans from             15          12
      other companies
    """
    assert read(picture)[0][1:] == [
        "Shares that were issued to Staff and Directors|1,200|1,100",
        "Services|350|320",
        "Interest on loans from other companies|15|12",
    ]


def test_a_long_subheading_is_not_the_start_of_a_label(read):
    picture = f"""{YEARS}
    Earnings per common share
      Basic                          1.20        1.10
      Diluted                        1.15        1.05
    Weighted average shares out
      Basic and diluted               350         320
      Potential                        15          12
    """
    assert [row for row in read(picture)[0] if row.endswith("||")] == [
        "Earnings per common share||",
        "Weighted average shares out||",
    ]


def test_rows_of_words_and_a_bare_sum_belong_to_the_table(read):
    ending = "    Rating                           Good        Fair\n                                    1,565\n"
    assert read(YEARS + ROWS + ending) == [[*READ, "Rating|Good|Fair", "|1,565|"]]


def test_a_page_number_under_a_table_is_not_a_sum(read):
    assert read(YEARS + ROWS + "                           42") == [READ]


def test_a_table_with_no_header_keeps_its_first_subheading(read):
    assert read("\n    Assets acquired:" + ROWS) == [["Assets acquired:||", *READ[1:]]]


def test_one_row_under_a_header_is_a_table(read):
    assert read("""
        Votes for     Votes against     Abstentions
        57,172,731       13,324,080         170,172
    """) == [["Votes for|Votes against|Abstentions", "57,172,731|13,324,080|170,172"]]


def test_a_raised_mark_stays_with_its_amount(read):
    (found,) = read(YEARS + ROWS, text("(c)", x=285, top=219, size=6))
    assert found == [READ[0], "Goods|1,200 (c)|1,100", *READ[2:]]


def test_a_column_of_note_numbers_and_european_figures_are_read(read):
    assert read("""
                         Note          2023          2022
        Umsatz              4     12 200,50     11 100,00
        Material                   -3 350,25       -320,10
        Steuern            12         15,00             –
    """)[0][1:] == ["Umsatz|4|12 200,50|11 100,00", "Material||-3 350,25|-320,10", "Steuern|12|15,00|–"]


def test_a_bank_statement_keeps_debits_and_credits_apart(tables):
    assert tables("""
        Date       Details             Paid out    Paid in    Balance
        01 May     Opening balance                            1,200.00
        02 May     Card payment        35.10                  1,164.90
                   corner shop
        03 May     Salary                          900.00     2,064.90
        04 May     Rent                700.00                 1,364.90
    """)[0][2:4] == ["02 May|Card payment corner shop|35.10||1,164.90", "03 May|Salary||900.00|2,064.90"]


def test_a_last_column_of_remarks_is_kept(tables):
    assert (
        tables("""
        Item       Plan    Spent    Remark
        Rent       100     100      Paid on the first day of each month by order
        Heat       50      65       The winter was colder than we had thought
        Post       10      12       Stamps went up in price twice during the year
    """)[0][1]
        == "Rent|100|100|Paid on the first day of each month by order"
    )


def test_two_tables_side_by_side_stay_two(tables):
    narrow = "\n".join(line[:14] + line[30:] for line in (YEARS + ROWS).split("\n"))
    left, right = statement(narrow), statement(narrow, left=300)
    assert tables(left, right) == [READ, READ]


def test_a_few_amounts_among_rows_of_words_do_not_cut_the_table(tables):
    words = "".join(f"        Option {name}    Yes       No\n" for name in "ABCDEFGHIJKL")
    (found,) = tables(f"""
        Feature     Basic     Full\n{words}        Seats       10        50
        Price       9.50      19.50
    """)
    assert len(found) == 15


def test_long_subheadings_do_not_join_labels_to_their_amounts(read):
    long = "    Amounts that we took in from all of our customers in the year\n"
    (found,) = read(YEARS + "\n" + (long + "    Goods                           1,200       1,100\n") * 3)
    assert found.count("Goods|1,200|1,100") == 3
