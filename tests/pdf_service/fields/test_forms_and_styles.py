"""Invoices as national forms, e-invoice viewers and template designers set them."""

import pytest

from tests.pdf_service.fields.sketches import headline

LAYOUTS = {
    "an e-invoice viewer with a caption for everything": (
        """
        *Informationen zum Käufer                       *Informationen zum Verkäufer
        Käuferreferenz:      04011000-12345-03          Firmenname:        Erle Verlag
        Name:                Stadt Musterhausen         Straße / Hausnr.:  Buchweg 1
        Straße / Hausnr.:    Rathausplatz 1             PLZ:               12345
        PLZ:                 54321                      Name:              Kai Kontakt

        *Rechnungsdaten
        Rechnungsnummer:     123456XX                   Abrechnungszeitraum:
        Rechnungsdatum:      4.4.2030                   von: 1.1.2030    bis: 31.3.2030

        *Gesamtbeträge der Rechnung
        Summe aller Positionen           netto          314,86
        Gesamtsumme                      netto          314,86
        Summe Umsatzsteuer                              22,04
        Gesamtsumme                      brutto         336,90
        Summe Fremdforderungen                          0,00
        Fälliger Betrag                  brutto         336,90
        """,
        ("Erle Verlag", "Stadt Musterhausen", "123456XX", "2030-04-04", None, 336.9),
    ),
    "the Italian exchange system's stylesheet": (
        """
        *Cedente/prestatore (fornitore)                      *Cessionario/committente (cliente)
        Identificativo fiscale ai fini IVA: IT01234567890    Codice fiscale: 09876543210
        Codice fiscale: 01234567890                          Denominazione: DITTA BETA
        Denominazione: SOCIETA' ALPHA SRL                    Indirizzo: VIA TORINO 38-B
        Regime fiscale: RF01 (ordinario)                     Comune: ROMA Provincia: RM

        Tipologia documento     Art. 73     Numero documento     Data documento     Codice destinatario
        TD01 (fattura)                      123                  18-12-2030         ABC1234

        Importo bollo      Sconto/Maggiorazione      Arr.       Totale documento
                                                                6,10

        Modalità pagamento      Dettagli          Scadenze                      Importo
        MP01 Contanti                             Data scadenza 30-01-2031      6,10
        """,
        ("SOCIETA' ALPHA SRL", "DITTA BETA", "123", "2030-12-18", "2031-01-30", 6.1),
    ),
    "a Brazilian service note in boxes": (
        """
        *PREFEITURA DO MUNICÍPIO DE EXEMPLO                        Número da Nota
        *NOTA FISCAL ELETRÔNICA DE SERVIÇOS - NFS-e                *00000123
                                                                   Data e Hora de Emissão
                                                                   *14/05/2030 10:22:01

                                   *PRESTADOR DE SERVIÇOS
        CPF/CNPJ: 00.000.000/0001-00          Inscrição Municipal: 1.234.567-8
        Nome/Razão Social: IPÊ SISTEMAS LTDA
        Endereço: R EXEMPLO 100 - CEP: 01000-000

                                   *TOMADOR DE SERVIÇOS
        Nome/Razão Social: JATOBÁ COMÉRCIO S.A.
        CPF/CNPJ: 11.111.111/0001-11

                                   *VALOR TOTAL DO SERVIÇO = R$ 1.500,00
        Base de Cálculo (R$)      Alíquota (%)      Valor do ISS (R$)
        1.500,00                  2,00%             30,00
        """,
        ("IPÊ SISTEMAS LTDA", "JATOBÁ COMÉRCIO S.A.", "00000123", "2030-05-14", None, 1500.0),
    ),
    "a Mexican receipt with the party in each caption": (
        """
        RFC emisor:         AAA010101AAA              Folio fiscal:    5FB2822E-396D-4725
        Nombre emisor:      NOPAL EJEMPLO             Folio:           482
        RFC receptor:       BBB020202BB2              Fecha y hora de emisión:  2030-06-21T12:30:00
        Nombre receptor:    MAGUEY MUESTRA

        Moneda:     Peso Mexicano                     Subtotal                     $ 1,000.00
                                                      Impuestos trasladados IVA    $ 160.00
                                                      Total                        $ 1,160.00
        """,
        ("NOPAL EJEMPLO", "MAGUEY MUESTRA", "482", "2030-06-21", None, 1160.0),
    ),
    "a Russian tax invoice with numbered lines": (
        """
        Счет-фактура № 45 от «12» июля 2030 г.                         (1)
        Исправление № -- от --                                         (1а)
        Продавец        Общество с ограниченной ответственностью "Клён"       (2)
        Адрес           101000, Москва, ул. Примерная, д. 1                   (2а)
        К платежно-расчетному документу № 9 от 01.07.2030
        Покупатель      АО "Ясень"                                            (6)

        Всего к оплате             10 000,00       X        2 000,00       12 000,00
        """,
        ('Общество с ограниченной ответственностью "Клён"', 'АО "Ясень"', "45", "2030-07-12", None, 12000.0),
    ),
    "a Polish form with values over their captions": (
        """
                                                   Kielce, 14-05-2030
                                                   ~miejsce i data wystawienia
                                                   10-05-2030
                                                   ~data sprzedaży
        ^Faktura VAT 12/2030 oryginał

        *Sprzedawca                                *Nabywca

        Firma Handlowa "Dąb" Jan Próbny            Przedsiębiorstwo Produkcyjne Jawor
        ul. Leśna 1                                Sp. z o.o.
        00-001 Warszawa                            ul. Polna 2

        Razem do zapłaty: 246,00 PLN
        Termin zapłaty: 14 dni (28-05-2030)
        """,
        (
            'Firma Handlowa "Dąb" Jan Próbny',
            "Przedsiębiorstwo Produkcyjne Jawor Sp. z o.o.",
            "12/2030",
            "2030-05-14",
            "2030-05-28",
            246.0,
        ),
    ),
    "the customer first, under a bare heading": (
        """
        ^INVOICE
        No. 000042
        16 June 2030

        *BILLED TO:
        Imani Sample
        +1 555 010 7890
        63 Ivy Road, Hawkville, GA, USA 31036

        *Item                          *Quantity      *Unit Price      *Total
        Camisole top                   1              $123             $123
                                                      *Subtotal        $123
                                                      *Tax (0%)        $0
                                                      ^Total           ^$123
        ^Thank you!
        ...
        *PAYMENT INFORMATION
        Briard Bank                                   ^Samira Example
        Account Name: Samira Example                  123 Anywhere St., Any City, ST 12345
        Pay by: 5 July 2030
        """,
        ("Samira Example", "Imani Sample", "000042", "2030-06-16", "2030-07-05", 123.0),
    ),
    "a heading beside the letterhead's contact details": (
        """
        ^Tidepool                     hello@tidepool.example          Tidepool Software LLC
                                      +1 555 0100                     9 Shore Drive
                                                                      Salem, OR 97301

        ^INVOICE

        Invoice Number     0012                 *Wren & Daughters
        Invoice Date       14/Feb/2030          40 Hedge Lane
        Due Date           28/Feb/2030          Bend, OR 97701
        Invoice Total      $990.00              wren@mail.example
        Balance Due        $490.00
        """,
        ("Tidepool Software LLC", "Wren & Daughters", "0012", "2030-02-14", "2030-02-28", 990.0),
    ),
    "labels that run into their values": (
        """
        Company Name: Juniper Trading
        Address: 4 Market St, Springfield, IL 62701

        Invoice#INV-000017        Date:2030.03.09        Due:2030.04.08
        Client Name : Cedar Clinic

        Sub Total:USD 400.00
        Total Amount Payable:USD 440.00
        """,
        ("Juniper Trading", "Cedar Clinic", "INV-000017", "2030-03-09", "2030-04-08", 440.0),
    ),
    "dot leaders between labels and values": (
        """
        ^Invoice                                              Searchlight Ireland Limited
        Invoice number: 3712345678                           Gordon House
                                                             Barrow Street
        Bill to                                              Dublin 4
        Moss Garden Centre                                   Ireland
        3 Fern Road

        Details
        Invoice number ........................ 3712345678         Total in EUR        €61.50
        Invoice date .......................... 31 Jan 2030        Subtotal in EUR     €50.00
        Billing ID ............................ 1234-5678          VAT (23%)           €11.50
        """,
        ("Searchlight Ireland Limited", "Moss Garden Centre", "3712345678", "2030-01-31", None, 61.5),
    ),
    "a memo with everything in sentences": (
        """
        Dr. Toni Beispiel
        Am Hang 3 · 35037 Marburg

        Universität Musterstadt
        Dekanat
        Campusallee 1
        12345 Musterstadt

                                                              14. Februar 2030
        *Honorarrechnung 2030-02

        Sehr geehrte Damen und Herren,
        für meinen Vortrag am 10.02.2030 berechne ich Ihnen ein Honorar in Höhe von 450,00 €.
        Bitte zahlen Sie bis spätestens 28. Februar 2030.

        Mit freundlichen Grüßen
        Toni Beispiel
        """,
        ("Dr. Toni Beispiel", "Universität Musterstadt", "2030-02", "2030-02-14", "2030-02-28", 450.0),
    ),
    "two languages in every label": (
        """
        ^FACTURE / INVOICE

        Vendeur / Seller                          Acheteur / Buyer
        Érable Inc.                               Spruce Ltd.

        Numéro de facture / Invoice number        2030-0099
        Date de facture / Invoice date            2030-08-14
        Échéance / Due date                       2030-09-13

        Sous-total / Subtotal                     100,00 $
        TPS / GST                                 5,00 $
        TVQ / QST                                 9,98 $
        Total                                     114,98 $
        """,
        ("Érable Inc.", "Spruce Ltd.", "2030-0099", "2030-08-14", "2030-09-13", 114.98),
    ),
    "a person's details under a company's, and a number under the title": (
        """
        ^Kestrel Media                                          ^Invoice
                                                               KM-0310

        *Issued                 *Billed to                *From
        01 Aug, 2030            Heron Hotels              Kestrel Media
                                Accounts Payable          8 Wing Way
        *Due                    5 Lake Road               Perth WA 6000
        15 Aug, 2030            Perth WA 6000

        Service               Qty        Rate          Line total
        Photography           1          800.00        800.00
                                         GST 10%       80.00
                                         Total (inc. GST)   880.00
        """,
        ("Kestrel Media", "Heron Hotels", "KM-0310", "2030-08-01", "2030-08-15", 880.0),
    ),
    "a till receipt": (
        """
                    *CORNER HARDWARE
                    12 Nail Street
                    Tel 555 0100

        Receipt #: 004512
        03/19/2030 14:32

        HAMMER                  12.99
        NAILS                   3.50
        SUBTOTAL                16.49
        TAX                     1.32
        TOTAL                   17.81
        CASH                    20.00
        CHANGE                  2.19
        """,
        ("CORNER HARDWARE", None, "004512", "2030-03-19", None, 17.81),
    ),
    "a customer with no heading and a seller with a logo": (
        """


        Birke Möbel GmbH                               Rechnungs-Nr.     RE-1001
        Frau Anna Probe                                Rechnungsdatum    14.05.2030
        Holzweg 2                                      Ihr Ansprechpartner   Max Muster
        10115 Berlin

        Gesamtbetrag netto                100,00 EUR
        zzgl. Umsatzsteuer 19%            19,00 EUR
        Gesamtbetrag brutto               119,00 EUR
        ...
        ~Tischlerei Span              ~Tel.: 030 1234           ~Musterbank
        ~Hobelstraße 4                ~info@span.example        ~IBAN DE02120300000000202051
        ~10117 Berlin
        """,
        ("Tischlerei Span", "Birke Möbel GmbH", "RE-1001", "2030-05-14", None, 119.0),
    ),
    "a title and a name in one line": (
        """
        ^Invoice from Marigold Studio

        Invoice to Thistle Books
        Invoice 17, issued on 3 May 2030, is due on 2 June 2030.

        Amount (USD)
        $1,200.00
        """,
        ("Marigold Studio", "Thistle Books", "17", "2030-05-03", "2030-06-02", 1200.0),
    ),
    "names that hold numbers and label words": (
        """
        Supplier                                 Customer
        3M-Like Products 24                      Studio 54
        Main Street 1                            Side Street 2
        1000 Brussels                            2000 Antwerp

        Invoice ID       Issue date       Due date         Currency
        Snippet1         2030-11-13       2030-12-01       EUR

        Tax exclusive amount        1325
        Tax inclusive amount        1656.25
        Payable amount              1656.25
        """,
        ("3M-Like Products 24", "Studio 54", "Snippet1", "2030-11-13", "2030-12-01", 1656.25),
    ),
    "a Czech layout with the number in the title's line": (
        """
                                                  ^Faktura 2030-0001
                                                  ~DAŇOVÝ DOKLAD
        DODAVATEL                                 ODBĚRATEL

        *Jan Vzorový                              *Lípa a syn s.r.o.
        Hlavní 1                                  Vedlejší 2
        110 00 Praha                              602 00 Brno

        Bankovní účet      123456/0100            Datum vystavení      14. 05. 2030
        Variabilní symbol  20300001               Datum splatnosti     28. 05. 2030

        10 hod   Programování        500,00 Kč        5 000,00 Kč
        2 hod    Konzultace          600,00 Kč        1 200,00 Kč

                                                      ^6 200,00 Kč
        """,
        ("Jan Vzorový", "Lípa a syn s.r.o.", "2030-0001", "2030-05-14", "2030-05-28", 6200.0),
    ),
}


@pytest.mark.parametrize("name", LAYOUTS)
def test_an_invoice_is_read_from_its_form(name):
    sketch, expected = LAYOUTS[name]
    assert headline(sketch) == expected
