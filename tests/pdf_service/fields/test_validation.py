import json
import socket

import pytest

from tests.support.product import start, warning_codes

INVOICE = {"vendor_name": "Alder Ltd", "invoice_number": "A-17", "total_amount": 120.0, "due_date": "1 May 2030"}
SCHEMA = {"properties": {"größe": {"type": "number"}}, "required": ["größe"]}


def test_valid_data_is_reported_in_full(product):
    assert product.call("validate_against_schema", data=INVOICE, schema="invoice") == {
        "ok": True,
        "valid": True,
        "passed": ["due_date", "invoice_number", "total_amount", "vendor_name"],
        "failed": [],
        "missing": [],
        "summary": "Valid: 4 passed, 0 failed, 0 missing.",
        "warnings": [],
        "error": None,
    }


def test_invalid_data_is_a_report_and_not_an_error(product):
    data = {"vendor_name": "Alder Ltd", "total_amount": "lots", "line_items": [{"amount": 1}, {"amount": None}]}
    reply = product.call("validate_against_schema", data=data, schema="invoice")
    assert (reply["valid"], reply["passed"], reply["missing"]) == (
        False,
        ["vendor_name"],
        ["invoice_number", "due_date"],
    )
    assert reply["failed"] == [
        {"field": "total_amount", "reason": 'must be a number; got "lots"'},
        {"field": "line_items[1].amount", "reason": "must be a number; got null"},
    ]


@pytest.mark.parametrize(
    ("rule", "good", "bad", "reason"),
    [
        ({"format": "email"}, "a@mail.example", "a@", "must be an email address"),
        ({"format": "date"}, "2030-02-28", "2030-02-30", "must be a date written as YYYY-MM-DD"),
        ({"format": "time"}, "10:00:00Z", "25:00:00Z", "must be a valid time"),
        ({"format": "uri"}, "urn:a:b", "no scheme", "must be a valid uri"),
        ({"format": "iri"}, "urn:größe", "no scheme", "must be a valid iri"),
        ({"pattern": r"^A-\d+$"}, "A-1", "B-1", r"must match the pattern ^A-\d+$"),
        ({"enum": ["EUR", "USD"]}, "EUR", "Euro", 'must be one of ["EUR", "USD"]'),
        ({"multipleOf": 0.01}, 19.99, 19.995, "must be a multiple of 0.01"),
        ({"maximum": 2**53}, 2**53, 2**53 + 1, "must be at most"),
        ({"type": "integer"}, 1, True, "must be a whole number"),
        ({"anyOf": [{"type": "number"}, {"type": "null"}]}, None, "1", "must be a number"),
    ],
)
def test_each_failure_has_a_plain_reason(product, rule, good, bad, reason):
    reply = product.call(
        "validate_against_schema", data={"a": good, "b": bad}, schema={"properties": {"a": rule, "b": rule}}
    )
    (failure,) = reply["failed"]
    assert (reply["passed"], failure["field"]) == (["a"], "b")
    assert failure["reason"].startswith(reason)


def test_nested_absences_and_unexpected_fields_are_named_by_path(product):
    schema = {"properties": {"vendor": {"required": ["name"]}}, "additionalProperties": False}
    reply = product.call("validate_against_schema", data={"vendor": {}, "extra": 1}, schema=schema)
    assert (reply["passed"], reply["missing"], reply["failed"][0]["field"]) == ([], ["vendor.name"], "extra")


def test_what_was_not_checked_is_said(product):
    reply = product.call(
        "validate_against_schema", data={"a": "x", "b": 1}, schema={"properties": {"a": {"format": "iban"}}}
    )
    assert (reply["valid"], warning_codes(reply)) == (True, {"FORMAT_NOT_CHECKED", "NOT_IN_SCHEMA"})


def test_an_older_draft_is_read_by_its_own_rules(product):
    rule = {"minimum": 0, "exclusiveMinimum": True}
    schema = {"$schema": "http://json-schema.org/draft-04/schema#", "properties": {"a": rule}}
    assert not product.call("validate_against_schema", data={"a": 0}, schema=schema)["valid"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be"])
def test_a_schema_file_loads_as_people_save_it(product, tmp_path, encoding):
    path = tmp_path / "Schema.JSON"
    path.write_text(json.dumps(SCHEMA, indent=2, ensure_ascii=False), encoding=encoding, newline="\r\n")
    assert product.call("validate_against_schema", data={"größe": 1}, schema=path)["passed"] == ["größe"]


@pytest.mark.parametrize(
    ("content", "where"),
    [
        (b"", "empty"),
        (b"{}", "at properties"),
        (b'{"properties": {}}', "at properties"),
        (b"[]", "JSON object"),
        (b'{\n"properties": {"a": {},,}}', "line 2, column"),
        (b'{"properties": {"a": {"type": "text"}}}', "properties.a.type"),
        (b'{"properties": {"a": {"pattern": "("}}}', "properties.a.pattern"),
        (b'{"properties": {"a": {"x-labels": "A"}}}', "x-labels"),
        (b'{"properties": {"a": {}, "a": {}}}', "twice"),
        (b'{"properties": {"a": {"$ref": "#/$defs/b"}}}', "#/$defs/b"),
        (b'{"properties": {"a": {"$ref": "#/properties/a"}}}', "circle"),
        (b'{"properties": {"a": {"$ref": "#/parts/b"}}, "parts": {"b": {"type": 7}}}', '"#/parts/b" type'),
        (b'{"properties": {"a": {"maximum": NaN}}}', "NaN"),
        (b'{"properties": {"gr\xf6\xdfe": {}}}', "UTF-8"),
    ],
)
def test_an_unusable_schema_is_refused_saying_where(product, tmp_path, content, where):
    (tmp_path / "schema.json").write_bytes(content)
    error = product.refusal("INVALID_SCHEMA", "validate_against_schema", data={}, schema=tmp_path / "schema.json")
    assert where in error.message
    assert (error.envelope["ok"], error.envelope["error"]) == (False, error.message)


def test_no_reference_is_fetched(product, tmp_path):
    (tmp_path / "other.json").write_text("{}")
    with socket.create_server(("127.0.0.1", 0)) as server:
        for address in (f"http://127.0.0.1:{server.getsockname()[1]}/a.json", (tmp_path / "other.json").as_uri()):
            for keyword in ("$ref", "$dynamicRef"):
                schema = {"properties": {"a": {keyword: address}}}
                product.refusal("INVALID_SCHEMA", "validate_against_schema", data={"a": 1}, schema=schema)
        server.setblocking(False)
        with pytest.raises(BlockingIOError):
            server.accept()


def test_a_runaway_pattern_ends_at_the_deadline(tmp_path):
    schema = {"properties": {"a": {"pattern": "^(a+)+$"}}}
    with start("--root", tmp_path, "--timeout", 3) as hasty:
        hasty.refusal("TIMEOUT", "validate_against_schema", data={"a": "a" * 60 + "!"}, schema=schema)
        assert hasty.tools()


@pytest.mark.parametrize(
    "dialect", ["http://json-schema.org/draft-07/schema#", "https://json-schema.org/draft-07/schema"]
)
def test_cents_are_exact_behind_a_reference_to_the_root(product, dialect):
    schema = {"$schema": dialect, "properties": {"price": {"multipleOf": 0.01}, "part": {"$ref": "#"}}}
    reply = product.call("validate_against_schema", schema=schema, data={"part": {"price": 19.99}})
    assert (reply["valid"], reply["warnings"]) == (True, [])


@pytest.mark.parametrize(
    ("extra", "code", "words"),
    [
        ({"$defs": {"a": {"maximun": 5}}}, "KEYWORD_IGNORED", 'Did you mean "maximum"?'),
        ({"x-label": ["Size"], "x-order": 1}, "KEYWORD_IGNORED", 'Did you mean "x-labels"?'),
        ({"dependencies": {"größe": ["unit"]}}, "KEYWORD_IGNORED", '"dependencies"'),
        ({"$schema": "https://schemas.example/own"}, "DIALECT_UNKNOWN", "2020-12"),
    ],
)
def test_what_the_dialect_would_ignore_is_named(product, extra, code, words):
    (warning,) = product.call("validate_against_schema", schema=SCHEMA | extra, data={"größe": 9})["warnings"]
    assert warning["code"] == code
    assert words in warning["message"]


@pytest.mark.parametrize(
    "wrapped",
    [
        {"name": "a", "strict": True, "schema": SCHEMA},
        {"input_schema": SCHEMA},
        {"type": "function", "function": {"parameters": SCHEMA}},
    ],
)
def test_a_wrapped_schema_is_used(product, wrapped):
    reply = product.call("validate_against_schema", schema=wrapped, data={})
    assert (reply["missing"], reply["warnings"]) == (["größe"], [])
