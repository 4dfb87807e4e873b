"""Line items and transactions."""

import pytest

from tests.pdf_service.fields.sketches import fields_of, pdf
from tests.support.product import warning_codes

NUMBER = {"type": "number"}
TRANSACTIONS = {"rows": {"items": {"properties": {"date": {}, "description": {}, "amount": NUMBER}}}}
HEADINGS = "Description       Qty        Price        Amount\n"
TWO_ITEMS = [("Green tea", 2, 9), ("Rye bread", 3, 7.5)]


def items(document):
    rows = fields_of(document)["data"].get("line_items", [])
    return [(row.get("description"), row.get("quantity"), row.get("amount")) for row in rows]


LAYOUTS = {
    "a credit of nothing among the totals": """
        Details of charges       Qty        Amount
        Green tea                2          9.00
        Rye bread                3          7.50
        Subtotal                            16.50
        Credit                   0          0.00
    """,
    "headings at the left of cells at the right": """
        Description       Qty        Price        VAT        Amount
        Green tea               2          4.50        20%           9.00
        Rye bread               3          2.50        20%           7.50
    """,
    "factors under headings that are not known": """
        Article           Portions      Apiece       Amount
        Green tea         2             4.50         9.00
        Rye bread         3             2.50         7.50
    """,
    "words under a heading that is not known": """
        Item     Dish              Qty       Amount
        1        Green tea         2         9.00
        2        Rye bread         3         7.50
    """,
    "a name beside its description": """
        Item         Description       Qty       Amount
        Green        tea               2         9.00
        Rye          bread             3         7.50
    """,
    "a sum with no caption": """
        Description       Qty       Amount
        Green tea         2         9.00
        Rye bread         3         7.50
                                    16.50
    """,
    "charges under the items": """
        Description       Qty       Amount
        Green tea         2         9.00
        Rye bread         3         7.50
        Shipping                    4.00
        Total                       20.50
    """,
    "groups with their own totals": """
        Description       Qty       Price      Amount
        Green tea         2         4.50       9.00
        Total                                  9.00
        Rye bread         3         2.50       7.50
        Total                                  7.50
    """,
    "a spreadsheet's empty rows": """
        Description       Qty       Amount
        Green tea         2         9.00
        Rye bread         3         7.50

                                    0.00
    """,
    "an annex that lists them again": """
        Description       Qty       Amount
        Green tea         2         9.00
        Rye bread         3         7.50
        Total                       16.50

        Product           Units     Value
        Green tea         2         9.00
    """,
    "a till roll": """
        2 x Green tea         9.00 A
        3 x Rye bread         7.50 A
        Total                 16.50
        Cash                  20.00
    """,
    "words over their figures": """
        Items:
        Green tea
        Qty: 2 @ $4.50     $9.00
        Rye bread
        Qty: 3 @ $2.50     $7.50
        Subtotal:          $16.50
    """,
    "no heading that is known": """
        Prekė             Kiekis    Kaina      Vertė
        Green tea         2         4.50       9.00
        Rye bread         3         2.50       7.50
        Total                                  16.50
    """,
}


@pytest.mark.parametrize("name", LAYOUTS)
def test_the_same_items_are_read_from_each_layout(name):
    assert items(LAYOUTS[name]) == TWO_ITEMS


def test_lines_without_headings_that_do_not_add_up_are_not_items():
    assert items(LAYOUTS["a till roll"].replace("16.50", "19.00")) == []


def test_cells_that_nearly_touch_stay_apart():
    def draw(canvas):
        canvas.setFont("Helvetica", 10)
        for y, row in [
            (700, ["Description", "Qty", "Amount"]),
            (685, ["Green tea in tins of one pound", "2", "150,00"]),
        ]:
            canvas.drawString(50, y, row[0])
            canvas.drawRightString(300, y, row[1])
            canvas.drawString(303.5, y, row[2])

    assert items(pdf(draw)) == [("Green tea in tins of one pound", 2, 150)]


def test_an_item_may_be_called_like_a_sum():
    reply = fields_of("""
        ^Invoice
        Description             Amount
        Tax advice              100.00
        Balance board           50.00
        Permit (no VAT)         45.00
        Total                   195.00
    """)
    assert [row["amount"] for row in reply["data"]["line_items"]] == [100, 50, 45]
    assert {"tax_amount", "amount_due"} <= set(reply["missing"])


def test_one_nights_tax_is_not_the_invoices_tax():
    reply = fields_of("""
        ^Invoice
        Date           Description       Amount
        2030-03-14     Room              100.00
        2030-03-14     Tax               12.00
        2030-03-15     Room              100.00
        2030-03-15     Tax               12.00
                       Total             224.00
    """)
    assert len(reply["data"]["line_items"]) == 4
    assert "tax_amount" in reply["missing"]


def test_transactions_run_over_pages_and_a_debit_is_negative():
    first = """
        Account        Name              Amount
        4471           Savings           9,000.00

        Date           Details           Paid out     Paid in      Balance
        2030-03-14     Rent              400.00       -            600.00
    """
    second = "2030-03-15     Wages             -            900.00       1,500.00"
    reply = fields_of(pdf(first, second), TRANSACTIONS)
    assert [(row["description"], row["amount"]) for row in reply["data"]["rows"]] == [("Rent", -400), ("Wages", 900)]
    assert not warning_codes(reply)


@pytest.mark.parametrize(
    "lines",
    [
        "1. Green tea\nQuantity: 2\nPrice: 4.50\nTotal: 9.00\n2. Rye bread\nQuantity: 3\nPrice: 2.50\nTotal: 7.50",
        "Item: Green tea, Qty: 2, Price: 9.00\nItem: Rye bread, Qty: 3, Price: 7.50",
        "Green tea         9.00\nQty 2\nRye bread         7.50\nQty 3",
        "2 Green tea         9.00\n3 Rye bread         7.50",
        "• Green tea (x2)         9.00\n• Rye bread (x3)         7.50",
    ],
)
def test_items_need_no_table(lines):
    assert items(f"^Invoice 17\n\n{lines}\n\nGrand total:        16.50") == TWO_ITEMS


def test_a_quantity_may_stand_with_the_description():
    assert items("Item           Amount\nGreen tea      9.00\n2 x 4.50") == [("Green tea 2 x 4.50", 2, 9)]


def test_an_item_that_a_page_end_cuts_is_one_item():
    first = f"{HEADINGS}Green tea         2          4.50         9.00\nfrom the hills,"
    second = f"{HEADINGS}boxed up\n\n\nRye bread         3          2.50         7.50"
    assert items(pdf(first, second)) == [("Green tea from the hills, boxed up", 2, 9), TWO_ITEMS[1]]


@pytest.mark.parametrize(
    ("headings", "space"), [(HEADINGS, ""), (HEADINGS, "\n\n"), ("", "")], ids=["close", "spaced", "no headings"]
)
def test_figures_that_end_a_page_take_the_words_that_start_the_next(headings, space):
    first = f"{HEADINGS}Oat milk          1          3.00         3.00\n                  2          4.50         9.00"
    second = f"{headings}Green tea\n{space}Rye bread         3          2.50         7.50"
    assert items(pdf(first, second)) == [("Oat milk", 1, 3), *TWO_ITEMS]


def test_an_item_with_no_words_takes_none_from_an_item_that_has_only_those():
    first = f"{HEADINGS}Oat milk          1          3.00         3.00\n                  2          4.50         9.00"
    second = f"{HEADINGS}Rye bread\n                  3          2.50         7.50"
    assert items(pdf(first, second)) == [("Oat milk", 1, 3), (None, 2, 9), TWO_ITEMS[1]]


LEDGERS = {
    "zeros, an opening balance and totals": """
        Value Date     Remarks               Debit        Credit       Balance
        03/01          Opening balance                                 100.00
        03/02          Rent                  40.00        0.00         60.00
        03/03          Wages                 0.00         90.00        150.00
                       Totals                40.00        90.00
        Tell us within two months of any mistake that you find in these figures
    """,
    "marks after the amounts": """
        Date           Details               Amount           Balance
        03/02          Rent                  40.00 Dr         60.00
        03/03          Wages                 90.00 Cr         150.00
    """,
    "a column of marks, and the newest first": """
        Date           Details               Amount       Type        Balance
        03/02          Rent                  40.00        DR          60.00
        03/03          Wages                 90.00        CR          100.00
    """,
    "headings that only the balance explains": """
        Date           Details               Spent        Earned       Balance
        03/01          Opening balance                                 100.00
        03/02          Rent                  40.00                     60.00
        03/03          Wages                              90.00        150.00
    """,
}


@pytest.mark.parametrize("name", LEDGERS)
def test_a_statement_is_signed_and_checked_by_its_balance(name):
    reply = fields_of(LEDGERS[name], TRANSACTIONS)
    assert [tuple(row.values()) for row in reply["data"]["rows"]] == [("03/02", "Rent", -40), ("03/03", "Wages", 90)]
    assert reply["fields"]["rows"]["confirmed_by"] == ["running_balance"]


def test_a_statement_that_skips_a_row_is_doubtful():
    reply = fields_of(LEDGERS["marks after the amounts"].replace("150.00", "175.00"), TRANSACTIONS)
    assert (reply["doubtful"], warning_codes(reply)) == (["rows"], {"ROWS_DO_NOT_ADD_UP"})


def test_a_balance_is_found_past_its_date():
    sketch = "Beginning balance on March 1, 2030       100.00\nEnding balance on March 31, 2030         150.00"
    schema = {"opening_balance": NUMBER, "closing_balance": NUMBER}
    assert fields_of(sketch, schema)["data"] == {"opening_balance": 100, "closing_balance": 150}
