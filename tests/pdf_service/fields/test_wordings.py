"""Ways of wording one field. A bar starts a new line."""

import pytest

from tests.pdf_service.fields.sketches import fields_of, summary

WORDINGS = {
    "invoice_number": [
        ("Invoice No. : 2030 - 017", "2030 - 017"),
        ("Invoice – 2030/17", "2030/17"),
        ("INVOICE (#4417)", "4417"),
        ("Invoice number is A17.", "A17"),
        ("Invoice ID #A-17 (copy)", "A-17"),
        ("Inv. No-4417", "4417"),
        ("Invoice No.      :      ABC 17", "ABC 17"),
        ("Invoice 1 of 2|Document no. 4417", "4417"),
        ("Invoice|12 High Street|Number: 17", "17"),
        ("Invoice|555-0100 200|Account no: 9", None),
        ("Invoice No: 17   Page 1 of 1", "17"),
        ("Invoice No: 17 Date: 14 May 2030", "17"),
        ("Invoice No. & Date: 17 / 14.05.2030", "17"),
        ("Rechnung|Unsere Rechnungs-Nr. 17 - bitte angeben", "17"),
        ("FACTURE|Réf. : FA3005-0017|Réf. client : 99", "FA3005-0017"),
        ("Facture FR-17|Date de facture : 14/05/2030", "FR-17"),
        ("Factura|Serie: A   Número: 17", "17"),
        ("INVOICE|ACC-SINV-2030-00017", "ACC-SINV-2030-00017"),
    ],
    "issue_date": [
        ("Invoice Date - 14-May-30", "2030-05-14"),
        ("Invoice No. & Date: 17 / 14.05.2030", "2030-05-14"),
        ("Invoice|Issued on Tuesday, May 14th, 2030 at 10:00", "2030-05-14"),
        ("Invoice|Ship Date: 1 May 2030|Date: 14 May 2030", "2030-05-14"),
        ("Invoice|Date Shipped: 1 May 2030", None),
        ("Invoice|Date of order: 1 May 2030", None),
        ("Invoice|Date paid    May 14, 2030", None),
        ("Invoice|Sent: 14 May 2030", "2030-05-14"),
        ("Invoice date (dd/mm/yyyy): 03/04/2030", "2030-04-03"),
        ("Invoice date (MM/DD/YYYY): 03/04/2030|Total £5.00", "2030-03-04"),
        ("Invoice date: 20300514", "2030-05-14"),
        ("Rechnungsdatum: 14. Mrz. 2030", "2030-03-14"),
        ("Rechnung|Rechnungsdatum entspricht Lieferdatum|Wien, am 14. Jänner 2030", "2030-01-14"),
        ("Facture|Fait à Lyon le 1er août 2030|Désignation   Quantité", "2030-08-01"),
    ],
    "due_date": [
        ("Invoice|Payment due within 14 days (28 May 2030)", "2030-05-28"),
        ("Invoice|Terms: Net 14 days, due 28 May 2030", "2030-05-28"),
        ("Invoice|Please settle this invoice on or before May 28, 2030.", "2030-05-28"),
        ("Invoice|Amount due: $5.00|Offer valid until 28 May 2030", None),
        ("Invoice|Amount due: $5.00|Subscription runs until 28 May 2030", None),
        ("Invoice|Due date:          Invoice date: 14 May 2030", None),
        ("Rechnung|Zahlungsziel: 14 Tage (bis 28.05.2030)", "2030-05-28"),
        ("Rechnung|Zahlbar bis 21.05.2030 mit 2% Skonto, bis 28.05.2030 netto", "2030-05-28"),
        ("Facture|Conditions de règlement : 30 jours|Date limite règlement : 28/05/2030", "2030-05-28"),
    ],
    "total_amount": [
        ("Invoice|Total          3 items          45.00", 45),
        ("Invoice|Total Amount (in USD)     45.00", 45),
        ("Invoice|TOTAL:     $      1,045.00", 1045),
        ("Invoice|Total     45.00 CR", -45),
        ("Invoice|Amount: $45.00", 45),
        ("Invoice|Subtotal     $45.00|Paid     $45.00|Balance     $0.00", 45),
        ("Invoice|Subtotal     $40.00|Tax     $5.00|Amount paid     $45.00", 45),
        ("Invoice|Subtotal     $40.00|Shipping     $5.00|Total     $45.00|Total savings     $60.00", 45),
        ("Invoice|Total     $45.00|If paid late, the total is $50.00", 45),
        ("Invoice|Total EUR     45.00|Total USD (for information)     49.00", 45),
        ("Invoice|Total before discount     50.00|Total after discount     45.00", 45),
        ("Invoice|Total     0.00", 0),
        ("Rechnung|Gesamtsumme inkl. 19% MwSt.     45,00 €|Darin enthaltene MwSt.     7,18 €", 45),
        ("Facture|Total HT     37,50|TVA     7,50|Net à payer     45€00", 45),
        ("Factura|Base imponible   100,00|IVA 21%   21,00|IRPF 15%   -15,00|Total   106,00 €", 106),
    ],
}


@pytest.mark.parametrize(
    ("name", "lines", "expected"), [(name, *case) for name, cases in WORDINGS.items() for case in cases]
)
def test_a_field_is_found_however_it_is_worded(name, lines, expected):
    assert summary(fields_of(lines.replace("|", "\n")), name) == (expected,)
