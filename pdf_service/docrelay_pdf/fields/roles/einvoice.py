"""The XML that a Factur-X, ZUGFeRD or Order-X file carries."""

import re
from collections.abc import Callable
from contextlib import suppress
from datetime import date
from decimal import Decimal
from typing import Any

from lxml import etree

from docrelay_pdf.engines.document import attachments
from docrelay_runtime.cache import Source
from docrelay_runtime.warning_codes import WarningCode
from docrelay_runtime.warnings import Warnings

ROOTS = {
    "CrossIndustryInvoice": "invoice_number",
    "CrossIndustryDocument": "invoice_number",
    "Invoice": "invoice_number",  # ZUGFeRD's release candidate
    "SCRDMCCBDACIOMessageStructure": "order_number",
}
# Codes of UNTDID 2379: a day, alone or with a time. Others are weeks (616), months (610) and periods.
FORMATS_OF_A_DAY = ("102", "203", "204", "205", "303", "304")
DAY = re.compile(r"\d{8}|\d{4}-\d\d-\d\d")
LONGEST_SHOWN_NAME = 80
MOST_BYTES = 20 * 1024 * 1024
# ZUGFeRD 1 names the same things with longer words.
HEADER = ("ExchangedDocument", "HeaderExchangedDocument")
SUMMATION = ("SpecifiedTradeSettlementHeaderMonetarySummation", "SpecifiedTradeSettlementMonetarySummation")
SETTLEMENT = ("ApplicableHeaderTradeSettlement", "ApplicableSupplyChainTradeSettlement")
AGREEMENT = ("ApplicableHeaderTradeAgreement", "ApplicableSupplyChainTradeAgreement")


def _text(element: Any) -> str:
    return " ".join((element.text or "").split())


def _day(element: Any) -> date:
    day = DAY.match(_text(element))
    if not day or element.get("format", "102") not in FORMATS_OF_A_DAY:
        raise ValueError
    return date.fromisoformat(day[0])


def _amount(element: Any) -> Decimal:
    if not re.fullmatch(r"[-+]?\d{0,15}\.?\d{1,15}", _text(element)):
        raise ValueError
    return Decimal(_text(element))


Step = str | tuple[str, ...]
PATHS: dict[str, tuple[Callable[[Any], Any], tuple[Step, ...]]] = {
    "number": (_text, (HEADER, "ID")),
    "issue_date": (_day, (HEADER, "IssueDateTime", "DateTimeString")),
    "seller": (_text, ("*", AGREEMENT, "SellerTradeParty", "Name")),
    "buyer": (_text, ("*", AGREEMENT, "BuyerTradeParty", "Name")),
    "currency": (_text, ("*", SETTLEMENT, ("InvoiceCurrencyCode", "OrderCurrencyCode"))),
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


def _values(root: Any, warnings: Warnings) -> dict[str, Any]:
    values: dict[str, Any] = {}
    for role, (convert, steps) in PATHS.items():
        # Tax may be given in a second currency too.
        elements = [e for e in _follow(root, steps) if e.get("currencyID") in (None, values.get("currency"))]
        if filled := list(filter(_text, elements)):
            try:
                values[role] = max(map(convert, filled)) if role == "due_date" else convert(filled[0])
            except ValueError:
                warnings.add(WarningCode.XML_NOT_READ, f"The embedded XML's {role} is malformed, or names no one day.")
    if "number" in values:
        values[ROOTS[etree.QName(root).localname]] = values.pop("number")
    return values


def embedded_values(source: Source, warnings: Warnings) -> dict[str, Any]:
    """By role, as `roles` names them. Empty if there is no such XML."""
    parser = etree.XMLParser(resolve_entities=False, no_network=True)
    for name, content in attachments(source, ".xml"):
        with suppress(etree.XMLSyntaxError):
            root = etree.fromstring(content, parser) if len(content) <= MOST_BYTES else None
            if root is not None and etree.QName(root).localname in ROOTS and (values := _values(root, warnings)):
                return values
        shown = name[:LONGEST_SHOWN_NAME]
        message = f"The attachment {shown} is damaged, too large, or not Factur-X, ZUGFeRD or Order-X."
        warnings.add(WarningCode.XML_NOT_READ, message)
    return {}
