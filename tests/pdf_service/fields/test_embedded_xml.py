import io

import pypdfium2
import pytest

from tests.pdf_service.fields.sketches import fields_of, pdf, summary
from tests.support.product import warning_codes

PAGE = "Seller: Alder\nInvoice no: A-17\nDate: 03/04/2030\nTotal: 120.00 €"
XML = """<?xml version="1.0" encoding="UTF-8"?>
<r:{root} xmlns:r="urn:root" xmlns="urn:parts">
  <r:{header}><ID>A-17</ID><IssueDateTime><DateTimeString>{issued}</DateTimeString></IssueDateTime></r:{header}>
  <r:SupplyChainTradeTransaction>
    <Applicable{level}TradeAgreement>
      <SellerTradeParty><Name>Alder Ltd</Name></SellerTradeParty>
      <BuyerTradeParty><Name>Birch plc</Name></BuyerTradeParty>
    </Applicable{level}TradeAgreement>
    <Applicable{level}TradeSettlement>
      <InvoiceCurrencyCode>EUR</InvoiceCurrencyCode>
      <{sums}>
        <TaxTotalAmount currencyID="GBP">17.00</TaxTotalAmount>
        <TaxTotalAmount currencyID="EUR">20.00</TaxTotalAmount>
        <GrandTotalAmount>{total}</GrandTotalAmount>
      </{sums}>
    </Applicable{level}TradeSettlement>
  </r:SupplyChainTradeTransaction>
</r:{root}>"""
FACTUR_X = {
    "root": "CrossIndustryInvoice",
    "header": "ExchangedDocument",
    "level": "Header",
    "sums": "SpecifiedTradeSettlementHeaderMonetarySummation",
    "total": "120.00",
    "issued": "20300403",
}
ZUGFERD_1 = {
    "root": "CrossIndustryDocument",
    "header": "HeaderExchangedDocument",
    "level": "SupplyChain",
    "sums": "SpecifiedTradeSettlementMonetarySummation",
}


def xml(**changes):
    return XML.format(**FACTUR_X | changes)


def e_invoice(content, sketch=PAGE):
    document, output = pypdfium2.PdfDocument(pdf(sketch)), io.BytesIO()
    document.new_attachment("factur-x.xml").set_data(content.encode())
    document.save(output)
    return output.getvalue()


@pytest.mark.parametrize("standard", [FACTUR_X, ZUGFERD_1], ids=["Factur-X", "ZUGFeRD 1"])
def test_the_xml_confirms_the_page_and_fills_in_what_it_lacks(standard):
    reply = fields_of(e_invoice(xml(**standard)))
    assert summary(reply, "vendor_name", "total_amount", "customer_name", "tax_amount") == (
        "Alder",
        120,
        "Birch plc",
        20,
    )
    assert reply["fields"]["total_amount"]["confirmed_by"] == ["embedded_xml"]
    assert "embedded XML" in reply["fields"]["customer_name"].pop("doubt")
    assert reply["fields"]["customer_name"] == {"raw": "Birch plc", "normalized": "Birch plc", "rule": "embedded_xml"}
    assert "customer_name" in reply["doubtful"]
    assert warning_codes(reply) == {"FROM_EMBEDDED_XML"}


def test_the_page_wins_and_the_disagreement_is_a_warning():
    reply = fields_of(e_invoice(xml(total="999.00")))
    (warning,) = (warning for warning in reply["warnings"] if warning["code"] == "XML_DISAGREES")
    assert reply["data"]["total_amount"] == 120
    assert all(part in warning["message"] for part in ("total_amount", "120.00", "999.00"))


def test_the_xml_settles_the_order_of_day_and_month():
    reply = fields_of(e_invoice(xml(issued="20300304")))
    assert summary(reply, "issue_date") == ("2030-03-04",)
    assert warning_codes(reply) == {"FROM_EMBEDDED_XML"}


def test_a_credit_notes_amounts_take_the_sign_of_its_page():
    reply = fields_of(e_invoice(xml(), "Credit note no: A-17\nTotal: -120.00 €"))
    assert summary(reply, "total_amount", "tax_amount") == (-120, -20)


@pytest.mark.parametrize(
    ("code", "text", "day"),
    [
        ("102", "20300403", "2030-04-03"),
        ("203", "203004031015", "2030-04-03"),
        ("616", "203012", None),
        ("610", "203011", None),
        ("718", "2030040320300503", None),
    ],
)
def test_only_a_day_is_read_as_one(code, text, day):
    content = xml(issued=text).replace("<DateTimeString>", f'<DateTimeString format="{code}">')
    reply = fields_of(e_invoice(content, "Invoice no: A-17"))
    assert summary(reply, "issue_date") == (day,)
    assert ("XML_NOT_READ" in warning_codes(reply)) == (day is None)


def test_order_x_gives_an_orders_number():
    reply = fields_of(e_invoice(xml(root="SCRDMCCBDACIOMessageStructure"), "^Purchase order"), "purchase_order")
    assert summary(reply, "po_number", "vendor_name", "total_amount") == ("A-17", "Alder Ltd", 120)


@pytest.mark.parametrize("content", ["<broken", "<other/>", xml(total="NaN")])
def test_xml_that_cannot_be_used_is_reported_and_the_page_is_still_read(content):
    reply = fields_of(e_invoice(content))
    assert reply["data"]["total_amount"] == 120
    assert "XML_NOT_READ" in warning_codes(reply)


def test_an_entity_does_not_read_a_file(tmp_path):
    (tmp_path / "private.txt").write_text("private")
    doctype = f'?><!DOCTYPE r [<!ENTITY e SYSTEM "{(tmp_path / "private.txt").as_uri()}">]>'
    reply = fields_of(e_invoice(xml().replace("?>", doctype).replace("Birch plc", "&e;")))
    assert "customer_name" in reply["missing"]
