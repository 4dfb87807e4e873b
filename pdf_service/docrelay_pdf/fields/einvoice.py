"""The XML that a Factur-X, ZUGFeRD or Order-X file carries."""

import re
from collections.abc import Callable
from contextlib import suppress
from datetime import date, datetime
from decimal import Decimal, InvalidOperation
from typing import Any

import pypdfium2
from lxml import etree

from docrelay.v1.document_pb2 import Warning

ROOTS = {
    "CrossIndustryInvoice": "invoice_number",
    "CrossIndustryDocument": "invoice_number",
    "Invoice": "invoice_number",  # ZUGFeRD's release candidate
    "SCRDMCCBDACIOMessageStructure": "order_number",
}
MOST_BYTES = 20 * 1024 * 1024
# ZUGFeRD 1 names the same things with longer words.
HEADER = ("ExchangedDocument", "HeaderExchangedDocument")
SUMMATION = ("SpecifiedTradeSettlementHeaderMonetarySummation", "SpecifiedTradeSettlementMonetarySummation")
SETTLEMENT = ("ApplicableHeaderTradeSettlement", "ApplicableSupplyChainTradeSettlement")
AGREEMENT = ("ApplicableHeaderTradeAgreement", "ApplicableSupplyChainTradeAgreement")


def _day(text: str) -> date:
    return datetime.strptime(text.replace("-", "")[:8], "%Y%m%d").date()


def _amount(text: str) -> Decimal:
    if not re.fullmatch(r"[-+]?\d{0,15}\.?\d{1,15}", text):
        raise InvalidOperation
    return Decimal(text)


Step = str | tuple[str, ...]
PATHS: dict[str, tuple[Callable[[str], Any], tuple[Step, ...]]] = {
    "number": (str, (HEADER, "ID")),
    "issue_date": (_day, (HEADER, "IssueDateTime", "DateTimeString")),
    "seller": (str, ("*", AGREEMENT, "SellerTradeParty", "Name")),
    "buyer": (str, ("*", AGREEMENT, "BuyerTradeParty", "Name")),
    "currency": (str, ("*", SETTLEMENT, ("InvoiceCurrencyCode", "OrderCurrencyCode"))),
    "due_date": (_day, ("*", SETTLEMENT, "SpecifiedTradePaymentTerms", "DueDateDateTime", "DateTimeString")),
    "total": (_amount, ("*", SETTLEMENT, SUMMATION, "GrandTotalAmount")),
    "net": (_amount, ("*", SETTLEMENT, SUMMATION, "TaxBasisTotalAmount")),
    "tax": (_amount, ("*", SETTLEMENT, SUMMATION, "TaxTotalAmount")),
    "amount_due": (_amount, ("*", SETTLEMENT, SUMMATION, "DuePayableAmount")),
}


def _follow(root: Any, steps: tuple[Step, ...]) -> list[Any]:
    elements = [root]
    for step in steps:
        tags = [f"{{*}}{name}" for name in ([step] if isinstance(step, str) else step)]
        elements = [child for element in elements for child in element.iterchildren(*tags)]
    return elements


def _values(root: Any, warnings: list[Warning]) -> dict[str, Any]:
    values: dict[str, Any] = {}
    for role, (convert, steps) in PATHS.items():
        # Tax may be given in a second currency too.
        elements = [e for e in _follow(root, steps) if e.get("currencyID") in (None, values.get("currency"))]
        if texts := [" ".join(element.text.split()) for element in elements if (element.text or "").strip()]:
            try:
                values[role] = max(map(convert, texts)) if role == "due_date" else convert(texts[0])
            except (ValueError, InvalidOperation):
                warnings.append(Warning(code="XML_NOT_READ", message=f"The embedded XML's {role} is malformed."))
    if "number" in values:
        values[ROOTS[etree.QName(root).localname]] = values.pop("number")
    return values


def embedded_values(document: pypdfium2.PdfDocument, warnings: list[Warning]) -> dict[str, Any]:
    """By role, as `roles` names them. Empty if there is no such XML."""
    parser = etree.XMLParser(resolve_entities=False, no_network=True)
    for index in range(document.count_attachments()):
        attachment = document.get_attachment(index)
        name = attachment.get_name()
        if not name.lower().endswith(".xml"):
            continue
        with suppress(pypdfium2.PdfiumError, etree.XMLSyntaxError):
            content = bytes(attachment.get_data())
            root = etree.fromstring(content, parser) if len(content) <= MOST_BYTES else None
            if root is not None and etree.QName(root).localname in ROOTS and (values := _values(root, warnings)):
                return values
        message = f"The attachment {name[:80]} is damaged, too large, or not Factur-X, ZUGFeRD or Order-X."
        warnings.append(Warning(code="XML_NOT_READ", message=message))
    return {}
