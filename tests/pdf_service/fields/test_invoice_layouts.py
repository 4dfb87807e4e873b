"""Each case is a way of laying an invoice out, and its vendor, customer, number, two dates and total."""

import pytest

from tests.pdf_service.fields.sketches import headline

LAYOUTS = {
    "online service with the amount in a sentence": (
        """
        ^Invoice                                                              ^Cloudlet

        *Invoice number    *7F3A21C9-0004
        Date of issue     March 3, 2030
        Date due          April 2, 2030

        *Cloudlet, Inc.                       *Bill to
        510 Sample Street                    Jordan Reyes
        San Rafael, California 94901         88 Example Ave
        United States                        Austin, Texas 78701
        billing@cloudlet.example             jordan@mail.example

        ^$54.00 USD due April 2, 2030

        Description                                   Qty      Unit price      Amount
        Team plan                                     2        $25.00          $50.00
        Mar 3 – Apr 3, 2030
                                                      Subtotal                 $50.00
                                                      Total excluding tax      $50.00
                                                      Sales tax (8% on $50.00)  $4.00
                                                      Total                    $54.00
                                                      *Amount due              *$54.00 USD
        """,
        ("Cloudlet, Inc.", "Jordan Reyes", "7F3A21C9-0004", "2030-03-03", "2030-04-02", 54.0),
    ),
    "two addresses side by side with no headings": (
        """
                                                                    Invoice #: 123
                                                                    Created: January 14, 2030
                                                                    Due: February 14, 2030


        Brightworks, Inc.                                           Oakline Corp.
        12345 Sunny Road                                            Pat Example
        Sunnyville, CA 12345                                        pat@mail.example

        *Payment Method                                             *Check #
        Check                                                       1000

        *Item                                                       *Price
        Website design                                              $300.00
        Hosting (3 months)                                          $75.00
                                                                    *Total: $375.00
        """,
        ("Brightworks, Inc.", "Oakline Corp.", "123", "2030-01-14", "2030-02-14", 375.0),
    ),
    "a row of headings over a row of values": (
        """
        ^Fernhill

        Address:                                      Invoice For: Larkspur
        1 Quarry Way Suite                            1020 Harbor Way
        6000 Redwood, WA                              Sunnyvale, CA 87659
        99243

        *Invoice Number    *Invoice Date    *Invoice Due Date    *Charges       *VAT ID

        34278587          6/18/2030        6/24/2030            $56,651.49     PT
        """,
        ("Fernhill", "Larkspur", "34278587", "2030-06-18", "2030-06-24", 56651.49),
    ),
    "a bare name for a letterhead and the balance before the total": (
        """
        *MegaMart                                                   ^INVOICE
                                                                    # 36258

                                                         Date:           Mar 06 2030
        Bill To:              Ship To:                   Ship Mode:      First Class
        *Robin Sample         *98103, Seattle,           *Balance Due:   *$20.10
                              *Washington

        Item                                  Quantity       Rate        Amount
        *Manager's chair, black               1              $48.71      $48.71

                                                     Subtotal:           $48.71
                                                     Discount (20%):     $9.74
                                                     Shipping:           $11.13
                                                     Total:              $50.10
                                                     Amount Paid:        $30.00
        Terms:
        Order ID : CA-2030-AB10015140-40974
        """,
        ("MegaMart", "Robin Sample", "36258", "2030-03-06", None, 50.10),
    ),
    "from and to, beside a table of facts": (
        """
                                                                    ^Invoice

        *From:                                     Invoice Number      INV-3337
        DEMO - Slatefield Studio                   Order Number        12345
        Suite 5A-1204                              Invoice Date        January 25, 2030
        123 Somewhere Street                       Due Date            January 31, 2030
        Your City AZ 12345                         *Total Due          *$93.50

        *To:
        Test Business
        123 Somewhere St
        Melbourne, VIC 3000

        Hrs/Qty     Service               Rate/Price      Adjust       Sub Total
        1.00        Web Design            $85.00          0.00%        $85.00
                                                          Sub Total    $85.00
                                                          Tax          $8.50
                                                          *Total       *$93.50
        ...
        Payment is due within 30 days from date of invoice. Late payment is subject to fees of 5% per month.
        """,
        ("DEMO - Slatefield Studio", "Test Business", "INV-3337", "2030-01-25", "2030-01-31", 93.5),
    ),
    "the total and due date in a table at the foot": (
        """
        ^Invoice

        Paperkite                                                   Our awesome developers
        26 rue Imaginaire                                           From all around the world
        69100 Villeurbanne                                          Earth
        France

                                                         Invoice number: 12345
                                                         Date: March 31, 2030

        DESCRIPTION                  PRICE          QUANTITY          SUBTOTAL
        Website design               $34.20         100               $3,420.00
        Website development          $45.50         100               $4,550.00
        ...
        DUE BY                  ACCOUNT NUMBER                  TOTAL DUE

        *May 10, 2030           *132 456 789 012                *$7,970.00
        """,
        ("Paperkite", "Our awesome developers", "12345", "2030-03-31", "2030-05-10", 7970.0),
    ),
    "a summary with dot leaders and the seller in the small print": (
        """
        Account number:                        ^Nimbus Web Services Invoice
        *296664039561                          *Invoice Summary
                                               Invoice Number:                       42183017
        Bill to Address:                       Invoice Date:                         August 3 , 2030
        ATTN: Tidewater Limited                *TOTAL AMOUNT DUE ON August 3 , 2030  *$4.11
        12 Harbour Road
        Hong Kong

        This invoice is for the billing period July 1 - July 31 , 2030

        *Summary
        *Service Charges                                                             *$4.11
          Charges                                                                    $4.11
          Credits                                                                    $0.00
          Tax *                                                                      $0.00
        *Total for this invoice                                                      *$4.11
        ...
        ~All charges are in US Dollars                         *Service Provider:
        ~All services are sold by Nimbus Web Services, Inc.    ~(Not to be used for payment remittance)
                                                              Nimbus Web Services, Inc.
                                                              410 Sample Ave North
        """,
        ("Nimbus Web Services, Inc.", "Tidewater Limited", "42183017", "2030-08-03", "2030-08-03", 4.11),
    ),
    "an Indian marketplace with two taxes": (
        """
        *Tax Invoice
        *Sold By: Lotus Retail Services Pvt. Ltd.,
        ~Warehouse Address: 42/1 Sample Village, Bangalore, Karnataka, India - 560067
        GSTIN: 29ABCDE1234F1Z5                               Invoice No : # BLR_WFLD20301000982590

        *Order ID: OD304175096047380001     *Billing Address             *Shipping Address
        Order Date: 15-10-2030             Asha Sample                  Asha Sample
        Invoice Date: 20-10-2030           12, MG Road,                 12, MG Road,
                                           Bangalore 560001             Bangalore 560001

        Product       Qty    Taxable Value    CGST        SGST        Total
        Laptop        1      1,00,000.00      9,000.00    9,000.00    1,18,000.00
        *Total        1      1,00,000.00      9,000.00    9,000.00    1,18,000.00

                                              ^Grand Total            ^Rs. 1,18,000.00
        """,
        ("Lotus Retail Services Pvt. Ltd.", "Asha Sample", "BLR_WFLD20301000982590", "2030-10-20", None, 118000.0),
    ),
    "an accounting package with labels over values": (
        """
        ^TAX INVOICE                               *Invoice Date          Kowhai Design Limited
                                                  12 Nov 2030            23 Main Street
            Bayside Club                                                 Marineville 1234
            148 Bay Harbour Road                  *Invoice Number        NEW ZEALAND
            Ridge Heights 6001                    INV-0041

                                                  *Reference
                                                  Monthly support

                                                  *GST Number
                                                  111-222-333

        *Description                 *Quantity     *Unit Price     *GST     *Amount NZD
        Support                     1.00          500.00          15%      500.00
                                                             Subtotal      500.00
                                                       TOTAL GST 15%       75.00
                                                          *TOTAL NZD       *575.00
                                                     Less Amount Paid      100.00
                                                     *AMOUNT DUE NZD       *475.00

        *Due Date: 26 Nov 2030
        ...
        ~Company Registration No: 123456. Registered Office: 23 Main Street, Marineville
        """,
        ("Kowhai Design Limited", "Bayside Club", "INV-0041", "2030-11-12", "2030-11-26", 575.0),
    ),
    "a desktop package with boxed headings": (
        """
        *Rock Creek Construction                                         ^Invoice
        1735 County Road
        Bayshore, CA 94326                                         Date          Invoice #
                                                                   12/15/2030    1098
        Bill To                             Ship To
        Kris Sample                         Kris Sample
        5647 Cypress Hill Rd                5647 Cypress Hill Rd
        Bayshore, CA 94326                  Bayshore, CA 94326

        P.O. No.        Terms         Due Date         Rep        Project
        7781            Net 30        1/14/2031        KS         Remodel

        Item        Description             Qty       Rate        Amount
        Framing     Framing labor           16        55.00       880.00

                                                 *Subtotal              $880.00
                                                 *Sales Tax (7.75%)     $0.00
                                                 *Total                 $880.00
                                                 *Payments/Credits      -$300.00
                                                 *Balance Due           $580.00
        """,
        ("Rock Creek Construction", "Kris Sample", "1098", "2030-12-15", "2031-01-14", 880.0),
    ),
    "a German letter with a row of references": (
        """
                                                                    ^Wolkenhost

        ~Wolkenhost AG - Uferweg 40-42 - D-63571 Gelnhausen

        Beispiel Software
        z. Hd. Frau Probe
        Musterstraße 5
        10115 Berlin


        ^Rechnung                                                         Seite 1

        ~Rechnungsnr.      ~Kundennr.       ~Bestellnr.       ~Datum
        30064443          47774            B-991             7. Mai 2030

        Pos.   Menge   Beschreibung                      Rabatt %    VK-Preis    Zeilenbetrag
        1      1       Postfach 01.05.30-31.05.30                    29,19       29,19
                                                         *Total EUR ohne MwSt.   29,19
                                                         19% MwSt.               5,55
                                                         *Total EUR inkl. MwSt.  34,74

        Bei Zahlung bis zum 14.05.2030 gewähren wir 2 % Skonto.
        Bitte überweisen Sie den Betrag ohne Abzug bis zum
        21.05.2030 auf unser Konto.
        ...
        ~Wolkenhost AG             ~Vorstand: Max Muster       ~Musterbank AG
        ~Uferweg 40-42             ~HRB 13302                  ~IBAN DE02 1203 0000 0000 2020 51
        """,
        ("Wolkenhost AG", "Beispiel Software", "30064443", "2030-05-07", "2030-05-21", 34.74),
    ),
    "a Swiss freelancer with a payment slip": (
        """
        *Regula Beispiel Grafik
        Rue du Lac 1268
        2501 Biel

                                                          Herr
                                                          Peter Muster
                                                          Marktgasse 28
                                                          9400 Rorschach

                                                          Biel, 4. März 2030

        ^Rechnung Nr. 1071672

        Position   Anzahl     Bezeichnung                        Total
        1          14 Std.    Gestaltung                         CHF 1'540.00
                              *Summe                             CHF 1'540.00
                              MwSt.                              8.1%
                              MwSt. Betrag                       CHF 124.75
                              *Rechnungstotal                    *CHF 1'664.75
        ...
        *Konto / Zahlbar an             *Währung   *Betrag        *Zahlbar durch
        CH44 3199 9123 0008 8901 2      CHF        1 664.75       Peter Muster
        Regula Beispiel Grafik                                    Marktgasse 28
        """,
        ("Regula Beispiel Grafik", "Peter Muster", "1071672", "2030-03-04", None, 1664.75),
    ),
    "a French bill whose seller is only in the footer": (
        """
        Service abonné : 3244                                 M. Camille EXEMPLE
                                                              35 RUE DU MOULIN
                                                              75011 PARIS

        *Facture n°562044387 du 02 Juillet 2030

        Abonnement fibre                                      24.99 €
        Total HT                                              24.99 €
        TVA 20%                                               5.00 €
        *Somme à payer le 05 Juillet 2030                     *29.99 € TTC
        ...
        ~Fibrelle SAS au capital de 3.441.812 Euros - 8 rue de la Ville 75008 Paris - RCS Paris 421 938 861
        """,
        ("Fibrelle SAS", "Camille EXEMPLE", "562044387", "2030-07-02", "2030-07-05", 29.99),
    ),
    "an open-source ERP with the addressee on the right": (
        """
        Maplewood Supplies
        250 Executive Park Blvd, Suite 3400
        San Francisco CA 94134
        United States

                                                          Azure Pantry
                                                          4557 De Silva St
                                                          Fremont CA 94538

        ^Invoice INV/2030/00008

        *Invoice Date:          *Due Date:          *Source:
        03/20/2030              04/04/2030          S00021

        Description             Quantity       Unit Price     Taxes       Amount
        Desk                    1.00 Units     250.00         15%         $ 250.00
                                               *Untaxed Amount            $ 250.00
                                               Tax 15%                    $ 37.50
                                               *Total                     $ 287.50
                                               Paid on 03/21/2030         $ 87.50
                                               *Amount Due                $ 200.00
        """,
        ("Maplewood Supplies", "Azure Pantry", "INV/2030/00008", "2030-03-20", "2030-04-04", 287.5),
    ),
    "a hotel's receipt": (
        """
        ^PAYMENT RECEIPT
        Booking ID: IBZY2087                                           Date: 31/12/2030

        *Guest Name: Sanjay Sample                                     *Receipt No. 5521
        Check In: 30/12/2030
        Check Out: 31/12/2030

        DESCRIPTION                                                    AMOUNT
        Room charges          Rs 1939 x 1 Night x 1 Room               Rs 1939
        *Grand Total                                                   *Rs 1939
        Payment received                                               Rs 1939
        Balance (if any)                                               Rs 0
        ...
        ~Palmgrove Stays Pvt. Ltd., 325 Sample Tower, Gurgaon 122018
        """,
        ("Palmgrove Stays Pvt. Ltd.", "Sanjay Sample", "5521", "2030-12-31", None, 1939.0),
    ),
    "a library's default with captions in the parties": (
        """
        ^Invoice                                             Serial No. AA.00001
                                                            Invoice date: 2030-02-17

        ^Seller                                ^Buyer

        *Towne, Smith and Ebert                *Ashley Sample
        Address: 89982 Pine Falls             Address: The Green Street 12
        Code: 41-1985581                      Code: #22663214
        VAT: 123456789                        Order number: > 654321 <

        Description          Qty       Price         Discount      Sub total
        Service 1            2         47,79 €       10,00 €       85,58 €
                                                     Total discount    10,00 €
                                                     Taxable amount    85,58 €
                                                     Total amount      85,58 €

        Amount in words: Eighty-five EUR and fifty-eight ct.
        Please pay until: 2030-03-03
        """,
        ("Towne, Smith and Ebert", "Ashley Sample", "AA.00001", "2030-02-17", "2030-03-03", 85.58),
    ),
    "totals only in a summary table": (
        """
        *Invoice no: 51109338
        Date of issue:                        04/13/2030


        *Seller:                               *Client:

        Andrews, Kirby and Valdez             Becker Ltd
        58861 Gonzalez Prairie                8012 Stewart Summit Apt. 455
        Lake Daniellefurt, IN 57228           North Douglas, AZ 95355

        *ITEMS
        *No.  *Description     *Qty    *UM     *Net price   *Net worth   *VAT [%]   *Gross worth
        1.    Desktop         3,00    each    209,00       627,00       10%        689,70
        2.    Tower           5,00    each    400,00       2 000,00     10%        2 200,00

        *SUMMARY
                              *VAT [%]        *Net worth       *VAT         *Gross worth
                              10%             2 627,00         262,70       2 889,70
                 *Total                       *$ 2 627,00      *$ 262,70    *$ 2 889,70
        """,
        ("Andrews, Kirby and Valdez", "Becker Ltd", "51109338", "2030-04-13", None, 2889.7),
    ),
    "a freelancer's letter": (
        """
        ^Morgan Example

        12 Mill Lane                                                   (0113) 496 0000
        Leeds LS1 4AB                                                  morgan@mail.example

        *Invoice To:
            Sam Placeholder
            Northgate Widgets Ltd

        *Date:
            Tuesday, 5th March 2030

        Description                      Hours          Rate           Amount
        Consulting                       10             £50.00         £500.00
        *Balance Due                                                   *£500.00

        Invoice reference 2030-014. Payment should reach us no later than 19 March 2030.
        """,
        ("Morgan Example", "Northgate Widgets Ltd", "2030-014", "2030-03-05", "2030-03-19", 500.0),
    ),
    "a utility bill that carries a balance over": (
        """
        ^Riverbend Power                              Account Number: 1234 5678 90
        PO Box 997300                                Statement Date: 09/17/2030
        Sacramento, CA 95899                         Due Date: 10/08/2030
                                                     Bill No. 88120
        Service For:
        Lee Sample
        12 Elm St

        Previous Balance                             $91.57
        Payment Received                             -$41.57
        Electric charges                             $55.66
        Total Current Charges                        $55.66
        *Total Amount Due by 10/08/2030              *$105.66
        """,
        ("Riverbend Power", "Lee Sample", "88120", "2030-09-17", "2030-10-08", 55.66),
    ),
    "a credit note that cites its invoice": (
        """
        Harbour Tools Ltd                                    ^CREDIT NOTE
        4 Dock Road
        Hull HU1 2AB                                         Credit Note No:   CN-0007
                                                             Date:             14/02/2030
        Customer                                             Invoice No:       INV-0311
        Greenway Farms                                       Invoice Date:     20/01/2030
        Long Lane
        York YO1 7HH

        Description                  Qty        Price        Net
        Returned drill               1          100.00       (100.00)
                                                Net          (100.00)
                                                VAT 20%      (20.00)
                                                Total        (120.00)
        """,
        ("Harbour Tools Ltd", "Greenway Farms", "CN-0007", "2030-02-14", None, -120.0),
    ),
    "headings to the left of their blocks": (
        """
        ^INVOICE                                          From     *Quill & Ink
                                                                  7 Paper Street
                                                                  Portland, OR 97201

        Invoice ID     *1042                    Invoice For        *Total Fitness
        PO Number      A-17                                       9 Gym Road
        Issue Date     05/14/2030                                 Salem, OR 97301
        Due Date       06/13/2030 (Net 30)
        Subject        Spring campaign

        Item Type     Description        Quantity      Unit Price      Amount
        Service       Copywriting        10.00         $90.00          $900.00

                                                       *Amount Due     *$900.00
        """,
        ("Quill & Ink", "Total Fitness", "1042", "2030-05-14", "2030-06-13", 900.0),
    ),
    "a shop's order with an unheaded customer": (
        """
                                                            *Little Lamp Shop
                                                            5 Wick Street
                                                            Bristol BS1 5TR
        ^INVOICE

        Alex Sample                                         Invoice Number:    88
        27 Orchard Close                                    Invoice Date:      June 2, 2030
        Bath                                                Order Number:      1517
        BA1 1AA                                             Order Date:        June 1, 2030
                                                            Payment Method:    Direct bank transfer

        *Product                               *Quantity     *Price
        Lamp                                   1             £36.00
                                               *Subtotal     £36.00
                                               *Shipping     £6.00 via Flat rate
                                               *Total        *£42.00 (includes £7.00 VAT)
        """,
        ("Little Lamp Shop", "Alex Sample", "88", "2030-06-02", None, 42.0),
    ),
    "labels that share a line, parted by slashes": (
        """
        *Nordlicht Handel GmbH
        ~Nordlicht Handel GmbH, Hafenweg 3, 20457 Hamburg
        Firma                                          Rechnungsnummer/Datum
        Südwind Technik                                90001234 / 18.02.2030
        GmbH & Co. KG                                  Auftragsnummer/Datum
        Talstraße 9                                    5501 / 02.02.2030
        80331 München

        Summe Positionen                               1.000,00
        Mehrwertsteuer      19,00 %      1.000,00      190,00
        Endbetrag                                      1.190,00

        Zahlungsbedingungen:  Bis zum 04.03.2030 erhalten Sie 3,000 % Skonto
                              Bis zum 20.03.2030 ohne Abzug
        """,
        ("Nordlicht Handel GmbH", "Südwind Technik GmbH & Co. KG", "90001234", "2030-02-18", "2030-03-20", 1190.0),
    ),
    "plain lines with no layout": (
        """
        INVOICE
        Vendor: Acme Example Corp
        Customer: Globex Sample
        Invoice Number: INV-2030-001
        Date: 2030-01-15
        Due Date: 2030-02-15
        Widget A x2 $500.00
        Subtotal: $1,500.00
        Tax: $250.00
        Total: $1,750.00
        """,
        ("Acme Example Corp", "Globex Sample", "INV-2030-001", "2030-01-15", "2030-02-15", 1750.0),
    ),
    "names with no addresses": (
        """
        Pinecone Labs
        Invoice 2030-17
        15 January 2030

        Billed to: Oak & Ash

        Design work                          1,200
        Printing                             300
        Total                                1,500
        """,
        ("Pinecone Labs", "Oak & Ash", "2030-17", "2030-01-15", None, 1500.0),
    ),
    "a slogan under the name, and a sign-off": (
        """
        ^Sunrise Bakery                                             ^INVOICE
        Fresh every morning

        18 Baker Street                                             INVOICE #100
        Dayton, OH 45402                                            DATE: 10/19/2030
        Phone: (937) 555-0100

        *TO:                                    *FOR:
        Corner Cafe                             Weekly bread
        2 Market Square
        Dayton, OH 45403

        DESCRIPTION                                                 AMOUNT
        Bread                                                       240.00
                                                          TOTAL     240.00

        Make all checks payable to Sunrise Bakery
        Total due in 15 days. Overdue accounts are subject to a service charge of 1% per month.
        """,
        ("Sunrise Bakery", "Corner Cafe", "100", "2030-10-19", None, 240.0),
    ),
}


@pytest.mark.parametrize("name", LAYOUTS)
def test_an_invoice_is_read_from_its_layout(name):
    sketch, expected = LAYOUTS[name]
    assert headline(sketch) == expected


def test_a_report_is_not_read_as_an_invoice():
    report = """
        ^Regional Survey
        12 Census Street
        Leeds LS1 4AB

        No. 152

        Region            Replies
        North             120
        South             80
        Total             200
    """
    assert headline(report) == (None,) * 6
