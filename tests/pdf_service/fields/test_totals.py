import pytest

from tests.pdf_service.fields.sketches import fields_of, pdf, summary
from tests.support.product import warning_codes

SUMS = ("net_amount", "tax_amount", "total_amount", "amount_due")
HEADER = "Description              Qty       Unit price      Amount\n"


def row(description, quantity="", price="", amount=""):
    return f"{description:25}{quantity:10}{price:16}{amount}\n"


@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        ("Subtotal  100.00|Tax  20.00|Total  120.00|Deposit  50.00|Balance due  70.00", (100, 20, 120, 70)),
        ("TOTAL  100.00|VAT  20.00|To pay  120.00", (100, 20, 120, 120)),
        ("Subtotal  100.00|Discount  10.00|VAT  18.00|Total  108.00", (None, 18, 108, None)),
        ("Net  300.00|VAT 7%  7.00|VAT 19%  38.00|Total  345.00", (300, 45, 345, None)),
        ("Total  119.00|incl. 19% VAT  19.00", (None, 19, 119, None)),
        ("Total excl. VAT  -100.00|Total VAT  -20.00|Total incl. VAT  -120.00", (-100, -20, -120, None)),
        ("Paid  50.00|Balance due  70.00", (None, None, None, 70)),
        ("Paid  50.00|Balance due  50.00", (None, None, None, 50)),
        ("Previous balance  50.00|Amount due  70.00", (None, None, None, 70)),
        ("Total hours  160|Total weight  12.50", (None, None, None, None)),
        ("Total........120.00", (None, None, 120, None)),
    ],
)
def test_captions_and_arithmetic_tell_the_sums_apart(lines, expected):
    assert summary(fields_of(lines.replace("  ", "      ").replace("|", "\n")), *SUMS) == expected


def test_the_evidence_names_the_arithmetic():
    assert fields_of("Net: 100.00\nVAT: 20.00\nTotal: 120.00")["fields"]["total_amount"]["confirmed_by"] == [
        "net_plus_tax"
    ]


def test_the_lines_show_which_of_two_totals_is_the_documents():
    reply = fields_of(
        HEADER + row("Nails", "2", "5.00", "10.00") + row("Glue", "1", "4.00", "4.00") + "Total: 14.00\n\nTotal: 90.00"
    )
    assert reply["data"]["total_amount"] == 14
    assert reply["fields"]["total_amount"]["confirmed_by"] == ["sum_of_lines"]


def test_a_total_before_tax_says_so():
    reply = fields_of("Total excl. VAT: 100.00")
    assert (reply["data"]["total_amount"], warning_codes(reply)) == (100, {"NO_TAX_PRINTED"})


def test_two_invoices_in_one_file_are_not_passed_off_as_one():
    reply = fields_of(pdf("Invoice no: A-1\nTotal: $10.00", "Invoice no: A-2\nTotal: $25.00"))
    assert "SEVERAL_DOCUMENTS" in warning_codes(reply)
    assert summary(reply, "invoice_number", "total_amount") == ("A-1", 10)


@pytest.mark.parametrize(
    ("sketch", "currency"),
    [
        ("Total: €10.00", "EUR"),
        ("Currency: SEK\nTotal: 10.00", "SEK"),
        ("Total (CAD)      $10.00", "CAD"),
        ("Total: A$10.00", "AUD"),
        ("Dayton, OH 45402\nTotal: $10.00", "USD"),
        ("Total: $10.00", None),
        ("ALL 10 BOXES\nTotal: 10.00", None),
    ],
)
def test_a_currency_is_named_or_left_out(sketch, currency):
    assert summary(fields_of(sketch), "currency") == (currency,)


def test_line_items_wrap_and_run_on_over_pages():
    first = HEADER + row("Oak shelf,", "2", "40.00", "80.00") + row("oiled") + row("Brackets", "4", "2.50", "10.00")
    second = "Page 2\n\n" + HEADER + row("Tax advice", "1", "5.00", "5.00")
    third = row("Screws", "10", "0.10", "1.00") + row("", "", "Subtotal", "96.00") + row("", "", "Total", "96.00")
    reply = fields_of(pdf(first + "...\nPage 1 of 3", second, third))
    assert [list(item.values()) for item in reply["data"]["line_items"]] == [
        ["Oak shelf, oiled", 2, 40, 80],
        ["Brackets", 4, 2.5, 10],
        ["Tax advice", 1, 5, 5],
        ["Screws", 10, 0.1, 1],
    ]
    assert [reply["fields"][f"line_items[{n}]"]["page"] for n in range(4)] == [1, 1, 2, 3]
    assert reply["fields"]["line_items"]["confirmed_by"] == ["sum_of_lines"]


def test_rows_that_do_not_add_up_are_flagged():
    reply = fields_of("Invoice\n" + HEADER + row("Nails", "2", "5.00", "10.00") + row("", "", "Total", "14.00"))
    assert warning_codes(reply) == {"ROWS_DO_NOT_ADD_UP"}


def test_a_total_that_is_not_net_plus_tax_is_given_as_printed_and_flagged():
    reply = fields_of("Net: 100.00\nVAT: 20.00\nTotal: 130.00")
    assert (reply["data"]["total_amount"], warning_codes(reply)) == (130, {"TOTALS_DO_NOT_ADD_UP"})


def test_line_items_go_on_after_a_groups_subtotal():
    groups = [row("Nails", "2", "5.00", "10.00"), row("Glue", "1", "4.00", "4.00")]
    sketch = HEADER + groups[0] + row("", "", "Subtotal", "10.00") + groups[1] + row("", "", "Total", "14.00")
    assert [item["amount"] for item in fields_of(sketch)["data"]["line_items"]] == [10, 4]


@pytest.mark.parametrize(
    ("lines", "total"),
    [
        ("Gross amount     100.00\nTax     10.00\nNet amount     110.00", 110),
        (
            "Item     Qty    Amount\nTea      2      9.00\nBread    3      7.50\n\n\n\nAll in all: 16.50",
            16.5,
        ),
        ("Yearly plan       120.00\nTotal paid        120.00", 120),
        ("Tea       9.00\nBread     7.50\nAMOUNT    16.50\nCASH      20.00", 16.5),
        ("Description      Charges      Credits\nRoom             80.00\nTotal            80.00        0.00", 80),
    ],
)
def test_a_total_with_an_unusual_caption_is_shown_by_arithmetic(lines, total):
    assert fields_of(f"Membership Receipt\n\n{lines}")["data"]["total_amount"] == total


SPENDING = """
    Programme                 Amount
    Roads                     $100.00
    Schools                   $20.00
    Total                     $120.00
"""


def test_values_are_doubtful_in_a_document_that_may_be_no_invoice():
    reply = fields_of(SPENDING)
    assert reply["data"]["total_amount"] == 120
    assert set(reply["doubtful"]) == set(reply["data"])
    assert "KIND_UNCERTAIN" in warning_codes(reply)


KNOWN_KINDS = {
    "a title": ("    ^Invoice\n" + SPENDING, "invoice"),
    "a tax": (SPENDING.replace("Roads  ", "Net    ").replace("Schools", "VAT 20%"), "invoice"),
    "a colon": (SPENDING.replace("Total ", "Total:"), "invoice"),
    "a number": ("    Docket: 4417\n" + SPENDING, {"invoice_number": {"x-labels": ["Docket"]}, "total_amount": {}}),
    "another schema": (SPENDING, {"total_amount": {}}),
}


@pytest.mark.parametrize("case", KNOWN_KINDS)
def test_the_kind_of_document_is_not_in_doubt_with(case):
    reply = fields_of(*KNOWN_KINDS[case])
    assert "total_amount" in reply["data"]
    assert "KIND_UNCERTAIN" not in warning_codes(reply)
