"""Each case is the top of an invoice, with its vendor and its customer."""

import pytest

from tests.pdf_service.fields.sketches import fields_of, summary

BODY = """
        Invoice no: 17
        Description          Qty       Price        Amount
        Work                 1         $10.00       $10.00
                                       Total        $10.00
"""
HEADS = {
    "a dash for a colon": ("^Invoice\n\nSeller - Alder Works\nBuyer - Birch Homes\n", ("Alder Works", "Birch Homes")),
    "a heading that is not known": (
        """
        ^Alder Works
        1 High St, Leeds LS1 4AB



        *Keeper                    *Vehicle
        Birch Homes                Roadster
        York YO1 7HH
        """,
        ("Alder Works", "Birch Homes"),
    ),
    "a job title over the company": (
        "^Alder Works\nLeeds LS1 4AB\n\n\n\nAttn: Ada Example\nProject Manager\nBirch Homes\nYork YO1 7HH\n",
        ("Alder Works", "Birch Homes"),
    ),
    "those who usually sell and pay": (
        "^Invoice\n\nLandlord: Alder Works\nTenant: Ada Example\n",
        ("Alder Works", "Ada Example"),
    ),
    "a column of captions": (
        "^Alder Works\n\n\nMember Name     Ada Example\nMember ID       M-204\nPayment Mode    Cash\n",
        ("Alder Works", "Ada Example"),
    ),
    "addresses with no postcode": (
        """
        ^Alder Works
        Market Row
        Lower Town


        Birch Homes
        Mill Estate
        Nairobi, Kenya
        """,
        ("Alder Works", "Birch Homes"),
    ),
    "a name that has the word for a column in it": (
        """
        CLIENT      Birch Cleaning Services                Alder Works
        PROJECT     Spring                                 1 High St
                                                           Leeds LS1 4AB
        """,
        ("Alder Works", "Birch Cleaning Services"),
    ),
    "names in the title": ("^Alder Works - Invoice\nInvoice 17 for Birch Homes\n", ("Alder Works", "Birch Homes")),
    "names in courtesies": (
        "^Invoice\n\nHi Bill Example,\nThank you for choosing Alder Works!\n",
        ("Alder Works", "Bill Example"),
    ),
    "a name with only a caption, and a brand on two lines": (
        "^Alder\n\n^Works\n\n\n\nName: Ada Example\nPhone: 555-0100\n",
        ("Alder Works", "Ada Example"),
    ),
    "both names in one row, and their addresses in the next": (
        """
        *Invoice from                       *Invoice to
        Alder Works                         Birch Homes
        1 High St, Leeds LS1 4AB            2 Low Rd, York YO1 7HH
        """,
        ("Alder Works", "Birch Homes"),
    ),
    "a salesperson is not the seller": (
        """
        ^Aulne SARL
        1 rue Haute
        75001 Paris                        Bouleau SAS
                                           2 rue Basse
        Vendeur : Marie Exemple            69001 Lyon
        Facture du 14/05/2030
        """,
        ("Aulne SARL", "Bouleau SAS"),
    ),
    "a customer's number is not its name": (
        """
        ^Alder Works
        1 High Street

        Customer: C00042
        Birch Homes
        2 Low Road
        York YO1 7HH
        """,
        ("Alder Works", "Birch Homes"),
    ),
    "the letterhead on the right, lower than the title": (
        """
        ^INVOICE


        Bill To                                        *Alder Works
        Birch Homes                                    Robin Sample
        birch@mail.example                             robin@alder.example
                                                       555 0100 200
        """,
        ("Alder Works", "Birch Homes"),
    ),
    "a centred letterhead with its address on one line": (
        """
                           ^ALDER WORKS
             1 High Street, Leeds LS1 4AB  Tel: 0113 496 0000

        M/s. Birch Homes
        2 Low Road
        York YO1 7HH
        """,
        ("ALDER WORKS", "Birch Homes"),
    ),
    "a sender's line with no marks between its parts": (
        """
        ~Erle Bau GmbH Hohe Straße 1 50667 Köln
        Birke Wohnen
        Tiefer Weg 2
        53111 Bonn
        Rechnungsdatum: 14.05.2030
        """,
        ("Erle Bau GmbH", "Birke Wohnen"),
    ),
    "a status stamp above the letterhead": (
        """
        ^PAST DUE

        Alder Works
        1 High Street
        Leeds LS1 4AB

        Invoiced To
        Birch Homes
        ATTN: Robin Sample
        """,
        ("Alder Works", "Birch Homes"),
    ),
    "a heading, a gap, and the name": (
        """
        ^Alder Works

        CLIENT



        Birch Homes
        2 Low Road
        """,
        ("Alder Works", "Birch Homes"),
    ),
    "a table of captions for both parties": (
        """
                      *Supplier                  *Customer
        Name          Alder Works                Birch Homes
        Address       1 High Street              2 Low Road
        """,
        ("Alder Works", "Birch Homes"),
    ),
    "a tax number before the name": (
        """
        Seller                                   Buyer
        VAT GB123456789                          12345678
        Alder Works                              Birch Homes
        """,
        ("Alder Works", "Birch Homes"),
    ),
    "an issuer who only signs": (
        """
        To,
        Birch Homes
        2 Low Road

        For Alder Works Pvt. Ltd.
        Authorised Signatory
        """,
        ("Alder Works Pvt. Ltd.", "Birch Homes"),
    ),
    "an address and a logo name nobody": (
        """
        1 High Street
        Leeds
        United Kingdom
        LS1 4AB

        Bill to:
        Birch Homes
        """,
        (None, "Birch Homes"),
    ),
    "an empty heading takes nothing from below": (
        """
        ^Alder Works

        Bill to:

        Payment terms
        Net 30
        """,
        ("Alder Works", None),
    ),
    "a name with commas, digits and a colon after its heading": (
        """
        From: 7 Seas Trading Co., Ltd.
        To: Smith, Jones & Partners LLP, 2 Low Road, York
        """,
        ("7 Seas Trading Co., Ltd.", "Smith, Jones & Partners LLP"),
    ),
    "a name that is a web address": (
        """
        alder.example                            INVOICE
        1 High Street
        Leeds LS1 4AB

        Sold to: birch homes
        """,
        ("alder.example", "birch homes"),
    ),
    "a title of several words is not a letterhead": (
        """
        ^Monthly Service Statement

        Alder Works                              Client
        1 High Street                            Birch Homes
        Leeds LS1 4AB
        """,
        ("Alder Works", "Birch Homes"),
    ),
    "a bank may be a party": (
        """
        Alder Savings Bank
        1 High Street
        Leeds LS1 4AB

        Bill to: Birch Bank plc
        """,
        ("Alder Savings Bank", "Birch Bank plc"),
    ),
    "a copyright line names the issuer": (
        """
        Billing address
        Birch Homes
        """
        + "\n" * 54
        + "        © 2030 Alder Works Inc. All rights reserved.",
        ("Alder Works Inc.", "Birch Homes"),
    ),
}


@pytest.mark.parametrize("name", HEADS)
def test_the_parties_are_told_apart(name):
    head, expected = HEADS[name]
    assert summary(fields_of(head + "\n" + BODY), "vendor_name", "customer_name") == expected


def test_a_payment_slip_is_sent_to_the_vendor():
    head = "^Invoice\nBirch Homes\n2 Low Rd\nYork YO1 7HH\n\nOur ref: 4\nYour ref: 5\n"
    slip = """
        To: Alder Works          Customer             Birch Homes
        1 High St                Amount Due           10.00
        Leeds LS1 4AB            Amount Enclosed
    """
    reply = fields_of(f"{head}{BODY}...{slip}")
    assert summary(reply, "vendor_name", "customer_name") == ("Alder Works", "Birch Homes")
