"""Amounts and dates as they are printed."""

from datetime import date
from decimal import Decimal

import pytest
from babel.dates import format_date
from babel.numbers import format_currency
from hypothesis import given
from hypothesis import strategies as st

from docrelay_pdf.fields.values.amounts import find_amounts
from docrelay_pdf.fields.values.dates import find_dates
from tests.pdf_service.fields.sketches import fields_of, summary
from tests.support.product import warning_codes

LOCALES = [
    "en_US",
    "en_IN",
    "de_DE",
    "de_CH",
    "fr_FR",
    "es_ES",
    "it_IT",
    "nl_NL",
    "pt_BR",
    "pl_PL",
    "cs_CZ",
    "ru_RU",
    "zh_CN",
]


def plain_spaces(text):
    return " ".join(text.split())


@pytest.mark.parametrize(
    ("printed", "normalized"),
    [
        ("$1,750.00", "1750.00"),
        ("1.750,00 €", "1750.00"),
        ("8'390.40", "8390.40"),
        ("1 234,56", "1234.56"),
        ("1,18,000.00", "118000.00"),
        ("CHF 120.–", "120"),
        ("EUR1234.50", "1234.50"),
        ("(12.00)", "-12.00"),
        ("($12.00)", "-12.00"),
        ("-€ 12,00", "-12.00"),
        ("€ -12,00", "-12.00"),
        ("12,00-", "-12.00"),
        ("−12.00", "-12.00"),
        ("123456789012.34", "123456789012.34"),
    ],
)
def test_an_amount_is_exact_and_signed_as_printed(printed, normalized):
    reply = fields_of(f"Total: {printed}")
    evidence = reply["fields"]["total_amount"]
    assert (evidence["raw"], evidence["normalized"]) == (printed.replace("−", "-"), normalized)
    assert reply["data"]["total_amount"] == float(normalized)


@given(st.integers(-(10**11), 10**11), st.sampled_from(LOCALES), st.sampled_from(["EUR", "USD", "CHF"]))
def test_any_sum_is_read_back_as_its_locale_prints_it(cents, locale, currency):
    value = Decimal(cents) / 100
    (amount,) = find_amounts(plain_spaces(format_currency(value, currency, locale=locale)), None)
    assert amount.value == value


@given(st.dates(date(1901, 1, 1), date(2099, 12, 31)), st.sampled_from(LOCALES), st.sampled_from(["long", "medium"]))
def test_any_date_is_read_back_as_its_locale_prints_it(day, locale, length):
    (found,) = find_dates(plain_spaces(format_date(day, length, locale)))
    assert found.day_first == day


def test_a_dash_between_a_label_and_its_amount_is_no_minus():
    assert fields_of("Total - $40.00")["data"]["total_amount"] == 40


def test_the_documents_other_numbers_settle_its_decimal_mark():
    assert fields_of("Porto 4,50\nGesamtbetrag: 1.234")["data"]["total_amount"] == 1234
    assert fields_of("Shipping 0.50\nTotal: 1.234")["data"]["total_amount"] == 1.234


def test_a_number_that_could_be_a_fraction_is_flagged():
    assert warning_codes(fields_of("Total: 1.234")) == {"AMBIGUOUS_NUMBER"}


@pytest.mark.parametrize(
    ("rest", "issued", "is_flagged"),
    [
        ("Due date: 25/04/2030", "2030-04-03", False),
        ("Due date: 04/25/2030", "2030-03-04", False),
        ("Shipped on March 4, 2030", "2030-03-04", False),
        ("Terms: Net 30\nDue date: 03/05/2030", "2030-04-03", False),
        ("Terms: Net 7\nDue date: 03/11/2030", "2030-03-04", False),
        ("Facture\nMontant total 10,00\nDésignation", "2030-04-03", False),
        ("Dayton, OH 45402", "2030-03-04", True),
        ("Total £10.00", "2030-04-03", True),
        ("Trips on 25/04/2030 and 04/26/2030", "2030-04-03", True),
    ],
)
def test_day_and_month_are_settled_from_the_whole_document_or_flagged(rest, issued, is_flagged):
    reply = fields_of(f"Date: 03/04/2030\n{rest}")
    assert summary(reply, "issue_date") == (issued,)
    assert reply["data"]["issue_date"] == "03/04/2030"
    assert ("AMBIGUOUS_DATE" in warning_codes(reply)) == is_flagged


def test_a_number_that_looks_like_a_date_is_still_the_number():
    reply = fields_of("Invoice no: 2/11/2030\nIssued: 30 Nov 2030")
    assert summary(reply, "invoice_number", "issue_date", "due_date") == ("2/11/2030", "2030-11-30", None)


def test_no_due_date_is_worked_out_from_the_terms():
    reply = fields_of("Invoice date: 15 May 2030\nTerms: Net 30\nDue date: on receipt\nDelivery date: 20 May 2030")
    assert "due_date" in reply["missing"]
    assert "terms" in reply["missing_reasons"]["due_date"]


def test_a_date_may_run_over_two_lines():
    reply = fields_of("^Invoice 17\n\nDue date:     Friday, July 26,\n              2030")
    assert reply["fields"]["due_date"]["normalized"] == "2030-07-26"


def test_a_number_with_no_known_label_is_known_by_its_prefix_and_doubted():
    reply = fields_of("^Invoice\n\nAlder Works\nDocket: INV-2030-17\nTotal: $10.00")
    assert reply["data"]["invoice_number"] == "INV-2030-17"
    assert "invoice_number" in reply["doubtful"]


def test_the_only_date_in_the_heading_is_given_as_doubtful():
    reply = fields_of("^Invoice 17\n\nRaised on 14 May 2030")
    assert (reply["data"]["issue_date"], reply["doubtful"]) == ("14 May 2030", ["issue_date"])
