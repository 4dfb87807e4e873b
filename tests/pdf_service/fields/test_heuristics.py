"""Small pages that each turn on one heuristic."""

import pytest

from docrelay_pdf.fields.schema.formats import FORMATS
from docrelay_pdf.fields.schema.validation import validate
from docrelay_pdf.fields.values.amounts import find_amounts
from tests.pdf_service.fields.sketches import fields_of, pdf, summary
from tests.support.product import warning_codes

HEADER = "Description                   Qty       Price        Amount\n"
BOLTS = "Bolts                         2         5.00         10.00\n"
NUTS = "Nuts                          1         4.00         4.00\n"
ADDRESS = "\n1 High St\nLeeds LS1 4AB\n"
GAP = "\n" * 6


def value(document, name, schema="invoice"):
    return summary(fields_of(document, schema), name)[0]


@pytest.mark.parametrize(
    ("sketch", "rows"),
    [
        (
            HEADER + "Bolts and nuts of the best galvanised steel          10.00",
            [("Bolts and nuts of the best galvanised steel", None)],
        ),
        ("Description   Qty       Amount\nSteel hexagon bolts 12  10.00", [("Steel hexagon bolts", 12)]),
        ("Description        Qty Unit price     Amount\nBolts              2     5.00         10.00", [("Bolts", 2)]),
        (
            "Description        Ordered        Amount\n                   Qty\nBolts              2              10.00",
            [("Bolts", 2)],
        ),
        (HEADER + BOLTS + GAP + "Call us on                                           4471", [("Bolts", 2)]),
        (
            HEADER + BOLTS + "Carried forward                                      10.00\n" + NUTS,
            [("Bolts", 2), ("Nuts", 1)],
        ),
    ],
)
def test_cells_go_to_their_columns_and_other_lines_are_no_items(sketch, rows):
    assert [(row["description"], row.get("quantity")) for row in value(sketch, "line_items")] == rows


@pytest.mark.parametrize(
    ("sketch", "number"),
    [
        ("Invoice reference: No. 17", "17"),
        ("Invoice no: QXJZPL", "QXJZPL"),
        ("^Invoice\n\n\n\n\n\n\n\nDesk 4, No. 88\n\n\nNo. 17", "17"),
        ("Invoice no: $17.00", None),
        ("^Invoice 14.05.2030", None),
        ("^Invoice\n\n\n\nNo.     Description\n1       Bolts", None),
        ("No. 88" + GAP * 2 + "^Invoice\nOriginal\n\n\nNo. 17", "17"),
        ("We thank you and kindly enclose invoice 17\n\nTotal: $5.00\n\nNo. 88", "88"),
    ],
)
def test_the_number_is_the_documents_own(sketch, number):
    assert value(sketch, "invoice_number") == number


def test_another_number_elsewhere_on_a_later_page_starts_no_document():
    reply = fields_of(pdf("Invoice no: 17", "Notes" + GAP + "Invoice no: 12"))
    assert "SEVERAL_DOCUMENTS" not in warning_codes(reply)


@pytest.mark.parametrize(
    ("sketch", "name", "day"),
    [
        ("^Invoice\n\nPayment for 1 May 2030 until 31 May 2030", "due_date", None),
        ("^Invoice\n\nDate: 20 May 2030 09:30\n\nDate: 14 May 2030", "issue_date", "2030-05-14"),
        ("^Invoice\n\n\n\nDate              Description\n14 May 2030       Bolts             2", "issue_date", None),
        ("^Invoice\n\n\n\n14 May 2030 was a busy day", "issue_date", None),
        ("Invoice no        Due\n                  Date\n17                14 May 2030", "due_date", "2030-05-14"),
        ("Invoice no        Due\n                  Date\n17                14 May 2030", "issue_date", None),
        ("Invoice      17\nDate         14 May 2030", "invoice_number", "17"),
        ("^Invoice\n\nDue date      Fälligkeitsdatum      14 May 2030", "due_date", "2030-05-14"),
        ("^Invoice\n\nDue date\nEchéance\n14 May 2030", "due_date", "2030-05-14"),
    ],
)
def test_each_date_has_its_own_caption(sketch, name, day):
    assert value(sketch, name) == day


@pytest.mark.parametrize(
    ("sketch", "total"),
    [
        ("^Invoice\nTotal weight      120.00", None),
        ("^Invoice\nTotal net quantity      120.00", None),
        ("^Invoice\nTotal      3 boxes      45.00", 45),
        ("^Invoice\nTotal      see overleaf      45.00", None),
        ("^Invoice\nDescription      Qty      Total\nBolts            2        10.00", None),
        ("^Invoice\nTotal    100.00\nVAT      20.00\nHence    120.00", None),
        ("^Invoice\nAlpha    100.00\nBeta     31.00\nGamma    20%", None),
    ],
)
def test_only_a_sum_of_money_with_a_fitting_caption_is_the_total(sketch, total):
    assert value(sketch, "total_amount") == total


def test_shipping_is_part_of_the_sum_that_confirms_a_total():
    reply = fields_of("^Invoice\nSubtotal   100.00\nShipping   5.00\nVAT        21.00\nTotal      126.00")
    assert reply["fields"]["total_amount"]["confirmed_by"] == ["net_plus_tax"]


@pytest.mark.parametrize(
    ("sketch", "name", "expected"),
    [
        ("Start date: Monday 14 May 2030", "start_date", "14 May 2030"),
        ("Payment terms: 30 days", "payment", None),
        (
            "Cover: fire and flood in the house and the garden,\nand theft",
            "cover",
            "fire and flood in the house and the garden, and theft",
        ),
        ("Address      Adresse      1 High St", "address", "1 High St"),
        ("Cover: fire\nAsk us for more", "cover", "fire"),
        ("Late fee: 5.00", "fee", None),
        ("Website: www.example.com/address: North", "address", None),
        ("Address: 1 High St\nLeeds\nPlan: Gold", "address", "1 High St Leeds"),
        ("               Status:\nPlan           Lapsed\nGold", "plan", "Gold"),
        ("Plan:          Gold\nAsk us", "plan", "Gold"),
        ("Plan:\nGold\n\n\n\n               Plan:\nStatus:        Lapsed", "plan", "Gold"),
        ("Write to total@example.com      45.00\n\nTotal:      12.00", "total", 12),
    ],
)
def test_a_labelled_value_stops_where_another_starts(sketch, name, expected):
    assert fields_of(sketch, {name: {}})["data"].get(name) == expected


def test_text_that_is_wholly_a_date_has_an_iso_form():
    assert fields_of("Starts: 14 May 2030", {"starts": {}})["fields"]["starts"]["normalized"] == "2030-05-14"


@pytest.mark.parametrize(
    ("head", "vendor"),
    [
        ("United Kingdom", None),
        ("Seller:        Alder Works\n               Buyer\n               Cedar Ltd", "Alder Works"),
        ("Seller        Bank Details\n              1 High St", None),
        ("Where good things just keep coming" + ADDRESS, None),
        ("Seller:        Delivery Note:" + GAP, None),
        ("Seller:        Payment Terms\n", None),
        ("Seller:        Account Details\n", None),
        ("Invoice" + GAP * 6 + "Cedar Ltd", None),
        ("Invoice" + GAP * 10 + "Cedar Tower", None),
        ("Invoice" + GAP * 6 + "Cedar Tower" + ADDRESS + "Tel. 0113 496 0000", None),
        ("^Alder Works Tel. 0113 496 0000" + ADDRESS, "Alder Works"),
        ("Quality that you can always count on" + ADDRESS, None),
        ("Customer Service Desk\nAlder Works" + ADDRESS, "Alder Works"),
        ("Project:      Cedar Tower\n              1 High St\n              Leeds LS1 4AB", None),
        ("Invoice" + GAP * 6 + "Cedar Tower" + ADDRESS, None),
        ("^Alder Works" + ADDRESS + "Tel. 0113 496 0000\n\n\nRemit to: Cedar Finance", "Alder Works"),
        ("^Ride Hub" + ADDRESS + "\n\nInvoice issued by Ride Hub on behalf of:\nAlder Taxis", "Alder Taxis"),
        ("Seller\n\nBuyer: Cedar Ltd", None),
        ("Seller:        Ship Via:\n", None),
    ],
)
def test_the_vendor_is_a_name_in_the_issuers_place(head, vendor):
    assert value(f"{head}{GAP}Invoice no: 17", "vendor_name") == vendor


def test_a_website_confirms_the_vendor():
    reply = fields_of(f"^Alder Works{ADDRESS}\n\nInvoice no: 17\n...\nwww.alderworks.example")
    assert reply["fields"]["vendor_name"]["confirmed_by"] == ["web_address"]


@pytest.mark.parametrize("buyer", ["Birch Homes Ltd", "Birch University", "Ada Example" + ADDRESS])
def test_an_orders_buyer_is_no_employee_if_it_is_an_organisation_or_has_an_address(buyer):
    order = f"^Purchase Order 4471\n\n\n\nBuyer:\n{buyer}"
    assert value(order, "customer_name", "purchase_order") == buyer.splitlines()[0]


def test_the_addressee_is_under_the_senders_line():
    sketch = """
        ~Erle Bau GmbH · Hohe Straße 1 · 50667 Köln
        Birke Wohnen                                       Zeder Service
        Tiefer Weg 2                                       Breiter Weg 3
        53111 Bonn                                         40210 Neuss

        Rechnungsnummer: 17
        """
    assert value(sketch, "customer_name") == "Birke Wohnen"


def test_a_resumes_title_is_not_part_of_the_name():
    assert value("^Resume of Ada Example\n\na@example.com", "name", "resume") == "Ada Example"


@pytest.mark.parametrize(
    ("body", "skills"),
    [
        (
            "*Skills\nPython, SQL, Excel, network design, machine\nlearning, Go",
            ["Python", "SQL", "Excel", "network design", "machine learning", "Go"],
        ),
        ("*Skills\nPython, SQL\n*Work planning, Go", ["Python", "SQL", "Work planning", "Go"]),
        ("\n" * 52 + "*Skills\nPython, SQL\nGo, Rust\n\n\n\nAda Example", ["Python", "SQL", "Go", "Rust"]),
        (
            "*Skills\nPython, SQL, Excel, Go, Rust, Java, Scala        Perl" + GAP + "                  *Education",
            ["Python", "SQL", "Excel", "Go", "Rust", "Java", "Scala", "Perl"],
        ),
    ],
)
def test_a_section_of_skills_has_all_its_lines_and_no_others(body, skills):
    assert value(f"^Ada Example\n\n{body}", "skills", "resume") == skills


def drawn(*texts):
    def draw(canvas):
        for x, y, text in texts:
            canvas.drawString(x, y, text)

    return pdf(draw)


def test_spaced_letters_are_one_word():
    page = drawn((50, 700, "Plan:"), *((100 + 14 * at, 700, letter) for at, letter in enumerate("BASE")))
    assert fields_of(page, {"plan": {}})["data"] == {"plan": "BASE"}


def test_a_value_half_a_line_off_is_beside_its_label():
    page = drawn((50, 700, "Plan:"), (150, 693, "Gold"))
    assert fields_of(page, {"plan": {}})["data"] == {"plan": "Gold"}


@pytest.mark.parametrize("text", ["A-17", "4/2030", "09:30"])
def test_the_digits_of_a_code_are_no_amount(text):
    assert find_amounts(text, ".") == []


@pytest.mark.parametrize(("text", "is_valid"), [("https://example.com/größe", True), ("no iri", False)])
def test_an_iri_may_have_any_letters(text, is_valid):
    assert FORMATS.conforms(text, "iri") == is_valid


def test_half_a_surrogate_pair_is_quoted_as_its_escape():
    reply = validate(r'{"a": "\ud800"}', b'{"properties": {"a": {"type": "number"}}}')
    assert r"\ud800" in reply.failed[0].reason


def test_a_word_printed_twice_is_read_once():
    page = drawn(
        (50, 700, "Plan:"), (100, 700, "Gold"), *((50, 100 + 20 * at, "x") for at in range(9)), (101, 700, "Gold")
    )
    assert fields_of(page, {"plan": {}})["data"] == {"plan": "Gold"}
