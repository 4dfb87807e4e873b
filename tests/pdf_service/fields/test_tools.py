"""The three tools over MCP, on the documents in examples/."""

import json
import shutil
from pathlib import Path

import pytest

from tests.pdf_service.fields.sketches import page
from tests.support import pdfs, programs
from tests.support.product import start, warning_codes

EXAMPLES = Path(__file__).parents[3] / "examples"


@pytest.fixture
def example(tmp_path):
    return lambda name: Path(shutil.copy(EXAMPLES / name, tmp_path))


def test_an_invoice_is_extracted_and_passes_its_own_schema(product, example):
    result = product.result("extract_fields", pdf_path=example("invoice.pdf"), schema="invoice")
    reply = result.structured_content
    assert json.loads(result.content[0].text) == reply
    assert reply["data"] == {
        "vendor_name": "Example Supplier Ltd",
        "invoice_number": "INV-2030-017",
        "total_amount": 2100.0,
        "due_date": "4 April 2030",
        "issue_date": "5 March 2030",
        "customer_name": "Sample Warehouses plc",
        "currency": "GBP",
        "net_amount": 1750.0,
        "tax_amount": 350.0,
        "amount_due": 1600.0,
        "line_items": [
            {"description": "Scanner service", "quantity": 10, "unit_price": 150, "amount": 1500},
            {"description": "Spare battery", "quantity": 5, "unit_price": 50, "amount": 250},
        ],
    }
    assert (reply["ok"], reply["missing"], reply["warnings"]) == (True, [], [])
    assert reply["text_length"] > 300
    assert set(reply["fields"]["due_date"]) == {"raw", "normalized", "page", "region", "rule", "label"}
    assert product.call("validate_against_schema", data=reply["data"], schema="invoice")["valid"]


def test_what_an_invoice_lacks_is_missing_in_both_tools(product, example):
    reply = product.call("extract_fields", pdf_path=example("invoice-incomplete.pdf"), schema="invoice")
    assert set(reply["missing"]) == set(reply["missing_reasons"]) == {"invoice_number", "due_date", "amount_due"}
    report = product.call("validate_against_schema", data=reply["data"], schema="invoice")
    assert report["missing"] == ["invoice_number", "due_date"]


def test_the_example_resume_and_order_are_read(product, example):
    assert product.call("extract_fields", pdf_path=example("resume.pdf"), schema="resume")["data"] == {
        "name": "Robin Sample",
        "email": "robin@sample.example",
        "phone": "+44 20 7946 0958",
        "skills": ["Python", "SQL", "Stock control", "Route planning"],
    }
    assert product.call("extract_fields", pdf_path=example("purchase-order.pdf"), schema="purchase_order")["data"] == {
        "po_number": "PO-4410",
        "vendor_name": "Example Supplier Ltd",
        "total_amount": 2100.0,
        "issue_date": "18 February 2030",
        "customer_name": "Sample Warehouses plc",
    }


def test_each_listed_schema_works_by_name_inline_as_text_and_as_a_file(product, example, tmp_path):
    listed, path = product.call("list_supported_document_types"), example("invoice.pdf")
    assert listed["result"] == list(listed["schemas"]) == ["invoice", "purchase_order", "resume"]
    for name, schema in listed["schemas"].items():
        (tmp_path / "copy.json").write_text(json.dumps(schema))
        ways = (name, schema, json.dumps(schema), tmp_path / "copy.json")
        first, *others = (product.call("extract_fields", pdf_path=path, schema=way) for way in ways)
        assert others == [first] * 3


def test_another_process_gives_the_same_reply(product, example, tmp_path):
    arguments = {"pdf_path": example("invoice.pdf"), "schema": "invoice"}
    with start("--root", tmp_path, env={"PYTHONHASHSEED": "1"}) as other:
        assert (
            other.result("extract_fields", **arguments).content == product.result("extract_fields", **arguments).content
        )


def test_a_password_opens_an_encrypted_file(product, tmp_path):
    path = pdfs.write(tmp_path / "locked.pdf", page("Total: 9.50"), encrypt="sesame")
    assert (
        product.call("extract_fields", pdf_path=path, schema="invoice", password="sesame")["data"]["total_amount"]
        == 9.5
    )
    product.refusal("PASSWORD_REQUIRED", "extract_fields", pdf_path=path, schema="invoice")


def test_a_scan_needs_ocr(product, tmp_path):
    path = pdfs.write(tmp_path / "scan.pdf", pdfs.scan)
    product.refusal("SCANNED_PDF", "extract_fields", pdf_path=path, schema="invoice")
    programs.require("tesseract")
    assert warning_codes(product.call("extract_fields", pdf_path=path, schema="invoice", ocr=True)) == {"RECOGNISED"}


@pytest.mark.parametrize(
    ("code", "change"),
    [
        ("INVALID_SCHEMA", {"schema": "invoices"}),
        ("INVALID_SCHEMA", {"schema": {}}),
        ("INVALID_ARGUMENT", {"schema": 7}),
        ("INVALID_ARGUMENT", {"pages": 1}),
        ("FILE_NOT_FOUND", {"schema": "absent.json"}),
        ("FILE_NOT_FOUND", {"pdf_path": "absent.pdf"}),
        ("PATH_OUTSIDE_ROOTS", {"schema": "../outside.json"}),
    ],
)
def test_an_error_has_ok_false_and_its_message(product, example, code, change):
    error = product.refusal(
        code, "extract_fields", **{"pdf_path": example("invoice.pdf"), "schema": "invoice"} | change
    )
    assert (error.envelope["ok"], error.envelope["error"]) == (False, error.message)


def test_words_in_place_of_a_due_date_are_quoted_in_the_reason(product, tmp_path):
    path = pdfs.write(tmp_path / "a.pdf", pdfs.lines("Invoice Number: A-7", "Total: $5.00", "Due Date: Upon receipt"))
    reply = product.call("extract_fields", pdf_path=path, schema="invoice")
    assert "'Upon receipt'" in reply["missing_reasons"]["due_date"]


def test_a_short_phone_number_with_a_country_code_needs_no_label(product, tmp_path):
    path = pdfs.write(tmp_path / "a.pdf", pdfs.lines("Sam Sample", "sam@example.com", "+1-555-0100"))
    assert product.call("extract_fields", pdf_path=path, schema="resume")["data"]["phone"] == "+1-555-0100"


def test_a_date_that_may_be_read_two_ways_is_doubtful_and_says_why(product, tmp_path):
    path = pdfs.write(tmp_path / "a.pdf", pdfs.lines("Invoice number: A-7", "Invoice date: 03/04/2030"))
    reply = product.call("extract_fields", pdf_path=path, schema="invoice")
    assert reply["doubtful"] == ["issue_date"]
    assert "2030-03-04" in reply["fields"]["issue_date"]["doubt"]


def test_a_long_list_is_paged_and_loses_no_row(product, tmp_path):
    rows = "\n".join(f"Washer {number:<13}2      3.00" for number in range(40))
    path = pdfs.write(tmp_path / "a.pdf", page(f"Invoice no: A-7\n\nDescription         Qty    Amount\n{rows}"))
    arguments = {"pdf_path": path, "schema": "invoice"}
    whole = product.call("extract_fields", **arguments)
    parts = [product.call("extract_fields", **arguments, max_chars=3000)]
    while parts[-1]["truncated"]:
        parts.append(product.call("extract_fields", **arguments, max_chars=3000, **parts[-1]["next"]))
    assert (len(whole["data"]["line_items"]), whole["truncated"]) == (40, False)
    assert len(parts) > 2
    assert [row for part in parts for row in part["data"]["line_items"]] == whole["data"]["line_items"]
    assert {path: found for part in parts for path, found in part["fields"].items()} == whole["fields"]
    assert all(part["data"]["invoice_number"] == "A-7" and len(json.dumps(part)) < 6000 for part in parts)
