"""Lines that stand where a name, a number or a total usually does, and are something else."""

import pytest

from tests.pdf_service.fields.sketches import fields_of, summary

BODY = """
Invoice no: 17
Description          Qty       Price        Amount
Work                 1         $10.00       $10.00
                               Total        $10.00
"""
SELLER = "^Alder Works Ltd\n1 High St, Leeds LS1 4AB\n\n\n"
ADDRESS = "\n2 Low Rd\nYork YO1 7HH\n"
UNDER_A_LOGO = "\n" * 8


def parties(head, foot=""):
    return summary(fields_of(f"{head}\n\n{BODY}...\n{foot}"), "vendor_name", "customer_name")


@pytest.mark.parametrize(
    ("lines", "customer"),
    [
        ("Bill to:\nAccounts Payable\nBirch Homes", "Birch Homes"),
        ("Bill to:\nAda Example\nBirch Housing Association", "Birch Housing Association"),
        ("Bill to:\nAda Example\nUniversity Park", "Ada Example"),
        ("Bill-To Party\nBirch Mining and\nExploration Company", "Birch Mining and Exploration Company"),
        ("Bill to:\nBirch Homes\nServices Ltd", "Birch Homes Services Ltd"),
        ('Bill to:\nFirma Handlowa\n"Brzoza" Sp. z o.o.', 'Firma Handlowa "Brzoza" Sp. z o.o.'),
        ("Insured Party\nAda Example", "Ada Example"),
        ("Bill to:\nMr and Mrs Example", "Example"),
        ("PRIVATE AND CONFIDENTIAL\nBirch Homes", "Birch Homes"),
        ("Buyer\nGLN:        4471\nAddress:    Birch Homes Ltd\n", "Birch Homes Ltd"),
    ],
)
def test_the_customer_is_picked_from_its_block(lines, customer):
    assert parties(SELLER + lines + ADDRESS) == ("Alder Works Ltd", customer)


@pytest.mark.parametrize(
    ("head", "foot", "vendor"),
    [
        ("^ALDER\n1 High St\nLeeds LS1 4AB", "Northern Alder Ltd, registered in England", "Northern Alder Ltd"),
        ("Heating - Plumbing - Solar\n1 High St\nLeeds LS1 4AB", "", None),
        ("\n*Alder Works\nTexas\nU.S.A", "", "Alder Works"),
        ("", "Alder Works Ltd is a company registered in England", "Alder Works Ltd"),
        ("", "Kreissparkasse Erle AG", None),
        ("Invoice issued by Ride Hub Ltd on behalf of:\nAlder Taxis\n1 High St, Leeds LS1 4AB", "", "Alder Taxis"),
        ("From        To          Flight      Seat\nLeeds       Lisbon      AX 11       4C", "", None),
    ],
)
def test_the_vendor_is_no_slogan_country_bank_platform_or_airport(head, foot, vendor):
    assert parties(f"{head}\n\n\n\nCustomer:\nBirch Homes{ADDRESS}", foot) == (vendor, "Birch Homes")


def test_the_only_address_under_a_logo_is_not_the_vendors():
    assert parties(f"Invoice{UNDER_A_LOGO}Birch Homes{ADDRESS}")[0] is None


def test_two_addresses_that_differ_only_in_their_side_are_doubted():
    head = """
Alder Works                                                 Birch Homes
1 High St                                                   2 Low Rd
Leeds LS1 4AB                                               York YO1 7HH"""
    assert parties(head) == ("Alder Works", "Birch Homes")
    assert fields_of(f"{head}\n\n{BODY}")["doubtful"] == ["vendor_name", "customer_name"]


def test_a_heading_of_two_lines_names_one_party():
    head = """
Поставщик        ООО "Ольха", ИНН 7701234567, 101000,
(Исполнитель):   Тверь, ул. Верхняя, д. 5"""
    assert parties(head)[0] == 'ООО "Ольха"'


def test_the_employee_who_placed_an_order_is_not_its_customer():
    order = f"""^Birch University{ADDRESS}
^Purchase Order 4471

Supplier:
Alder Works Ltd
1 High St, Leeds LS1 4AB


Buyer               Ship Via
Ada Example         Best Way
"""
    assert summary(fields_of(order, "purchase_order"), "customer_name") == ("Birch University",)


@pytest.mark.parametrize(
    ("sketch", "field", "value"),
    [
        ("VAT Invoice Number:     GB-17", "invoice_number", "GB-17"),
        ("VAT Invoice Date:       2 July 2030", "issue_date", "2030-07-02"),
        (
            "Credit #   C-4\nCredit Date   16.7.2030\nInvoice #   17\nInvoice Date   1.7.2030",
            "issue_date",
            "2030-07-16",
        ),
        ("Handelsrechnung (380) Nr. R-17 vom 18.04.2030", "invoice_number", "R-17"),
        ("^Factura\nAliso, S.L. Registro Mercantil de Burgos, Tomo 412, Folio 20", "invoice_number", None),
        ("^Rechnung\n\nVerkäufer\nNummer:     4471", "invoice_number", None),
        ("^Rechnung 17\n\nErle AG\n2501 Biel\n\n\nBiel 14.10.2030", "issue_date", "2030-10-14"),
        ("^Invoice\nTotal fees      $400.00\nPrior balance   $100.00\nTotal           $500.00", "total_amount", 400),
    ],
)
def test_numbers_dates_and_totals_belong_to_this_document(sketch, field, value):
    assert summary(fields_of(sketch), field) == (value,)


def test_a_resumes_format_is_not_its_owner():
    resume = """
        ^europass

        PERSONAL INFORMATION     *Ada Example
                                 a.example@example.com

        Digital skills           Excel, SAP

        Driving licence          B
        """
    assert summary(fields_of(resume, "resume"), "name", "skills") == ("Ada Example", ["Excel", "SAP"])
