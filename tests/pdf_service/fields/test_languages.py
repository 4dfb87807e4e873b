import tomllib
from importlib.resources import files

import pytest

from tests.pdf_service.fields.sketches import fields_of, summary
from tests.support.product import warning_codes

# Each is dated 5 March 2030, is due on 4 April, and has one line: 2 at 500, which with 210 of tax makes 1210.
INVOICES = {
    "en": (
        """
        Supplier                              Customer
        Alder Ltd                             Birch plc
        Invoice no. A-17                      Invoice date: 5 March 2030
        Payment due: 4th April 2030
        Description          Quantity       Unit price       Amount
        Work                 2              500.00           1,000.00
                                            Net              1,000.00
                                            VAT 21%          210.00
                                            Total            £1,210.00
        """,
        ("Alder Ltd", "Birch plc", "A-17", "GBP"),
    ),
    "de": (
        """
        Verkäufer                             Rechnungsempfänger
        Erle GmbH                             Birke AG

        Rechnung Nr. RE 2030/17 vom 5. März 2030
        Bezeichnung          Menge          Einzelpreis      Gesamt
        Arbeit               2              500,00           1.000,00
                                            Nettobetrag      1.000,00
                                            zzgl. 21 % USt.  210,00
                                            Gesamtbetrag     1.210,00 €
        Der Betrag ist am 04.04.2030 fällig.
        """,
        ("Erle GmbH", "Birke AG", "RE 2030/17", "EUR"),
    ),
    "fr": (
        """
        Émetteur :                            Adressé à :
        Aulne SARL                            Bouleau SAS

        Facture n° F-17                       Date de facturation : 05/03/2030
        Date d’échéance : 4 avr. 2030
        Désignation          Qté            P.U. HT          Total HT
        Travail              2              500,00           1 000,00
                                            Total HT         1 000,00 €
                                            Total TVA 21%    210,00 €
                                            Total TTC        1 210,00 €
        """,
        ("Aulne SARL", "Bouleau SAS", "F-17", "EUR"),
    ),
    "es": (
        """
        Aliso, S.L.                           FACTURA
        Calle Mayor, 3                        Nº de factura: 2030-17
        28013 Madrid                          Fecha: 5 de marzo de 2030
        CIF: B12345678                        Vencimiento: 04/04/2030

        Cliente:
        Abedul S.A.
        Concepto             Cantidad       Precio           Importe
        Trabajo              2              500,00           1.000,00

        Base imponible       % IVA          Cuota IVA        Total factura
        1.000,00             21             210,00           1.210,00 €
        """,
        ("Aliso, S.L.", "Abedul S.A.", "2030-17", "EUR"),
    ),
    "it": (
        """
        Ontano S.r.l.
        Via Roma 1                            Spett.le
        20121 Milano (MI)                     Betulla S.p.A.
        P.IVA 01234567890                     Corso Italia 2

        Fattura n. 17/A del 05/03/2030
        Descrizione          Q.tà           Prezzo           Importo
        Lavoro               2              500,00           1.000,00
                                            Imponibile       € 1.000,00
                                            IVA 21%          € 210,00
                                            Totale           € 1.210,00
        Scadenze: € 1.210,00 il 4 aprile 2030
        """,
        ("Ontano S.r.l.", "Betulla S.p.A.", "17/A", "EUR"),
    ),
    "nl": (
        """
                                              Els B.V.
                                              Kade 1
        Berk N.V.                             3013 AK Rotterdam
        t.a.v. J. Voorbeeld                   KvK 12345678
        Dorpsstraat 2
        1234 AB Utrecht

        Factuurnummer: 993548900              Factuurdatum: 5 maart 2030
        Omschrijving         Aantal         Prijs            Totaal
        Werk                 2              € 500,-          € 1.000,-
                                            Exclusief btw    € 1.000,00
                                            Btw 21%          € 210,00
                                            Totaal           € 1.210,00
        Wij verzoeken u het bedrag van € 1.210,00 voor 04-04-2030 over te maken.
        """,
        ("Els B.V.", "Berk N.V.", "993548900", "EUR"),
    ),
    "pt": (
        """
        Amieiro, Lda.                         Exmo.(s) Sr.(s)
        Rua Direita, 1                        Bétula Unipessoal Lda
        1000-001 Lisboa                       Avenida Central, 2

        Fatura FT 2030/17
        Data de emissão: 5 de março de 2030   Data de vencimento: 04/04/2030
        Descrição            Qtd.           Preço unitário   Valor
        Trabalho             2              500,00           1.000,00
                                            Incidência       1.000,00
                                            IVA              210,00
                                            Total a pagar    R$ 1.210,00
        """,
        ("Amieiro, Lda.", "Bétula Unipessoal Lda", "FT 2030/17", "BRL"),
    ),
    "pl": (
        """
        Faktura VAT nr FV 17/03/2030          Data wystawienia: 5 marca 2030
                                              Data sprzedaży: 01.03.2030
        Sprzedawca:                           Nabywca:
        Olcha Sp. z o.o.                      Brzoza S.A.
        ul. Długa 1                           ul. Krótka 2

        Lp.  Nazwa           Ilość   Cena netto   Wartość netto   Kwota VAT   Wartość brutto
        1    Praca           2       500,00       1 000,00        210,00      1 210,00
                                     Razem:       1 000,00        210,00      1 210,00

        Do zapłaty: 1 210,00 zł
        Termin płatności: 04.04.2030
        """,
        ("Olcha Sp. z o.o.", "Brzoza S.A.", "FV 17/03/2030", "PLN"),
    ),
    "cs": (
        """
        Faktura - daňový doklad č. 20300017
        Dodavatel                             Odběratel
        Olše s.r.o.                           Bříza a.s.
        IČ: 12345678                          Datum vystavení: 5. 3. 2030
                                              Datum splatnosti: 4. dubna 2030
        Popis                Množství       Cena za MJ       Celkem
        Práce                2              500,00           1 000,00
                                            Základ daně      1 000,00 Kč
                                            DPH 21 %         210,00 Kč
                                            Celkem k úhradě  1 210,00 Kč
        """,
        ("Olše s.r.o.", "Bříza a.s.", "20300017", "CZK"),
    ),
    "ru": (
        """
        ПАО Примербанк г. Москва              БИК      044525000
        Банк получателя                       Сч. №    30101810400000000225

        ^Счёт на оплату № 17 от 5 марта 2030 г.

        Поставщик:       ООО «Ольха», ИНН 7700000000, КПП 770001001, г. Москва
        (Исполнитель)
        Покупатель:      ИП Берёзов Иван Петрович, ИНН 500100000000

        №   Товары (работы, услуги)     Кол-во    Ед.     Цена        Сумма
        1   Работа                      2         шт      500,00      1 000,00
                                                  Итого:              1 000,00
                                                  НДС 21%:            210,00
                                                  Всего к оплате:     1 210,00
        Всего наименований 1, на сумму 1 210,00 руб.
        Оплатить не позднее 04.04.2030
        """,
        ("ООО «Ольха»", "ИП Берёзов Иван Петрович", "17", "RUB"),
    ),
    "zh": (
        """
                     ^增值税电子普通发票                     发票代码：011002000111
                                                         发票号码：00000017
                                                         开票日期：2030年03月05日
        购   名    称：桦树示例有限公司
        买   纳税人识别号：91110000000000000X
        方   地址、电话：北京市示例路1号

        项目名称             数量           单价             金额         税率      税额
        服务                2              500.00          1000.00     21%      210.00
        合    计                                           ¥1000.00             ¥210.00
        价税合计（大写）       壹仟贰佰壹拾圆整                 （小写）¥1210.00

        销   名    称：赤杨示例科技有限公司
        售   纳税人识别号：91310000000000000Y
        方   付款截止日期：2030年4月4日
        """,
        ("赤杨示例科技有限公司", "桦树示例有限公司", "00000017", "CNY"),
    ),
}
PLAIN_INVOICE = """
    {0}:
    Alder

    {1}:
    Birch

    {2}: A-17
    {3}: {14}
    {4}: 2030-04-04

    {5:<20}{6:<20}{7:<20}{8}
    Work                  2                     500,00                1.000,00

    {9}: 1.000,00
    {10} 21%: 210,00
    {11}: 1.210,00 {12}
"""
# The words for that invoice, then the currency's code and the date.
WORDS = {
    "da": "Sælger|Kunde|Fakturanr.|Fakturadato|Forfaldsdato|Beskrivelse|Antal|"
    "Enhedspris|Beløb|Nettobeløb|Moms|I alt|kr.|DKK|5. marts 2030",
    "el": "Προμηθευτής|Πελάτης|Αριθμός τιμολογίου|Ημερομηνία έκδοσης|Ημερομηνία λήξης|Περιγραφή|Ποσότητα|"
    "Τιμή|Αξία|Καθαρή αξία|ΦΠΑ|Σύνολο|€|EUR|5 Μαρτίου 2030",
    "fi": "Myyjä|Ostaja|Laskun numero|Laskun päivä|Eräpäivä|Tuote|Määrä|"
    "Yksikköhinta|Summa|Veroton hinta|ALV|Yhteensä|€|EUR|5. maaliskuuta 2030",
    "hr": "Prodavatelj|Kupac|Broj računa|Datum izdavanja|Datum dospijeća|Opis|Količina|"
    "Cijena|Iznos|Osnovica|PDV|Ukupno|€|EUR|5. ožujka 2030.",
    "hu": "Eladó|Vevő|Számla sorszáma|Számla kelte|Fizetési határidő|Megnevezés|Mennyiség|"
    "Egységár|Összeg|Nettó összesen|ÁFA|Végösszeg|Ft|HUF|2030. március 5.",
    "id": "Penjual|Pembeli|Nomor faktur|Tanggal faktur|Jatuh tempo|Deskripsi|Kuantitas|"
    "Harga|Jumlah|DPP|PPN|Total tagihan|Rp|IDR|5 Maret 2030",
    "ja": "請求元|請求先|請求書番号|発行日|お支払期限|品目|数量|"
    "単価|金額|税抜合計|消費税|ご請求金額|円|JPY|令和12年3月5日",
    "ko": "공급자|공급받는자|청구서 번호|발행일|납부 기한|품목|수량|"
    "단가|금액|공급가액|부가세|합계|원|KRW|2030년 3월 5일",
    "nb": "Selger|Kjøper|Fakturanr.|Fakturadato|Forfallsdato|Beskrivelse|Antall|"
    "Enhetspris|Beløp|Nettobeløp|MVA|Totalt|kr|NOK|5. mars 2030",
    "ro": "Furnizor|Cumpărător|Număr factură|Data emiterii|Data scadentă|Denumire|Cantitate|"
    "Preț unitar|Valoare|Total fără TVA|TVA|Total de plată|lei|RON|5 martie 2030",
    "sk": "Dodávateľ|Odberateľ|Číslo faktúry|Dátum vystavenia|Dátum splatnosti|Popis|Množstvo|"
    "Cena|Suma|Základ dane|DPH|Spolu|€|EUR|5. marca 2030",
    "sv": "Säljare|Köpare|Fakturanummer|Fakturadatum|Förfallodatum|Benämning|Antal|"
    "À-pris|Belopp|Netto|Moms|Att betala|kr|SEK|5 mars 2030",
    "tr": "Satıcı|SAYIN|Fatura No|Fatura Tarihi|Son Ödeme Tarihi|Açıklama|Miktar|"
    "Birim Fiyat|Tutar|Matrah|KDV|Genel Toplam|TL|TRY|5 Mart 2030",
    "uk": "Постачальник|Покупець|Номер рахунку|Дата рахунку|Сплатити до|Найменування|Кількість|"
    "Ціна|Сума|Разом без ПДВ|ПДВ|Всього з ПДВ|грн|UAH|5 березня 2030",
    "vi": "Đơn vị bán hàng|Khách hàng|Số hóa đơn|Ngày lập|Hạn thanh toán|Tên hàng hóa|Số lượng|"
    "Đơn giá|Thành tiền|Cộng tiền hàng|Thuế GTGT|Tổng cộng|đ|VND|5 tháng 3 năm 2030",
}
for language, line in WORDS.items():
    words = line.split("|")
    INVOICES[language] = (PLAIN_INVOICE.format(*words), ("Alder", "Birch", "A-17", words[-2]))
LANGUAGES = {
    file.name.removesuffix(".toml"): tomllib.loads(file.read_text(encoding="utf-8"))["labels"]
    for file in files("docrelay_pdf.fields").joinpath("languages").iterdir()
}


@pytest.mark.parametrize("language", sorted(LANGUAGES))
def test_an_invoice_is_read_in_each_language(language):
    sketch, expected = INVOICES[language]
    reply = fields_of(sketch)
    assert summary(reply, "vendor_name", "customer_name", "invoice_number", "currency") == expected
    assert summary(reply, "issue_date", "due_date") == ("2030-03-05", "2030-04-04")
    assert summary(reply, "net_amount", "tax_amount", "total_amount") == (1000, 210, 1210)
    (item,) = reply["data"]["line_items"]
    assert (item["quantity"], item["unit_price"], item["amount"]) == (2, 500, 1000)
    assert reply["warnings"] == []


@pytest.mark.parametrize("language", sorted(LANGUAGES))
def test_a_language_file_has_no_misspelt_key(language):
    assert set(LANGUAGES[language]) <= set(LANGUAGES["en"])


def test_arithmetic_finds_the_total_in_a_language_with_no_labels():
    reply = fields_of("""
        Sąskaita
        Tarpinė vertė          100,00
        PVM 25,5 %             25,50
        Iš viso                125,50
    """)
    assert reply["data"]["total_amount"] == 125.5
    assert reply["fields"]["total_amount"]["rule"] == "net_plus_tax"


@pytest.mark.parametrize(
    ("sketch", "is_unknown"),
    [
        (
            "Arve nr 17\nMüüja Lepp Tööd\nOstja Kask Kodud\nKuupäev eile\nRoheline tee ja rukkileib\nTasuda kokku 9,00",
            True,
        ),
        ("ใบแจ้งหนี้ 17\nรวมทั้งสิ้น 9.00", True),
        ("Alder and Birch walked up the hill one morning, and they did not come down again until dusk.", False),
    ],
)
def test_a_language_with_no_labels_is_warned_of(sketch, is_unknown):
    assert ("LANGUAGE_UNKNOWN" in warning_codes(fields_of(sketch))) == is_unknown
