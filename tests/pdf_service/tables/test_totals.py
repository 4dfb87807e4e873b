"""A table is checked against its own totals."""

import pytest

from docrelay_pdf.tables.totals import mismatches

INCOME = """
    |2023|2022
    Goods|$ 1,200|$ 1,100
    Services|350|320
    Sales|1,550|1,420
    Costs:||
    Wages|(400)|(380)
    Rent|(90)|—
    Profit|$ 1,060|$ 1,040
    Margin|68%|73%
"""
SOUND = {
    "totals of totals": INCOME,
    "rounded": INCOME.replace("$ 1,040", "$ 1,041"),
    "taken away without a sign": "|2023|2022\nGoods|1,200|1,100\nOther|30|20\nLess refunds|—|15\nNet|1,230|1,105",
    "prices": "|Shares|Price\nGranted|1,200|33.65\nVested|(150)|40.10\nHeld|1,050|35.20",
    "a small sum by chance": "|2023|2022\nCats|4|50\nDogs|8|60\nFish|12|70",
    "nothing to add": "|2023|2022\nFreight|1,047|\nPacking|700|\nCharges|1,747|42",
}


def checked(table):
    return mismatches([line.strip().split("|") for line in table.strip().split("\n")], header_rows=1)


@pytest.mark.parametrize("case", SOUND)
def test_a_sound_table_passes(case):
    assert checked(SOUND[case]) == []


@pytest.mark.parametrize(
    ("printed", "misread", "found"),
    [("|320", "|820", (3, 2, 1920)), ("(380)", "", (7, 2, 1420)), ("$ 1,060", "$ 1,660", (7, 1, 1060))],
    ids=["a digit", "a lost figure", "the total"],
)
def test_a_figure_that_is_wrong_is_found(printed, misread, found):
    assert checked(INCOME.replace(printed, misread)) == [found]


def test_decimal_commas_are_understood():
    table = "|2023|2022\nWaren|1.200,50|1 100,00\nDienste|350,25|320,5\nSumme|1.550,75|1 426,50"
    assert checked(table) == [(3, 2, 1420.5)]
