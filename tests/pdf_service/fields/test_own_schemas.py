import pytest

from tests.pdf_service.fields.sketches import fields_of
from tests.support.product import warning_codes

TEXT, NUMBER = {"type": "string"}, {"type": "number"}
POLICY = """
    ^Policy schedule

    Policy no.: HX-2291 (renewed)             Previous policy number: HX-1004
    Holder: Robin Sample                      Status: active
    Starts: 14 May 2030                       Yearly premium: 1.750,00 €
    Perils: fire, flood; theft                Excess: to be agreed
    Auto-renew: Yes                           Rooms: 4
    Floors: 1, 2, 5                           Area: 72,5

    *Broker              *Plan               *Region
    Sample & Co          Gold Plus           North

    *Insured item            *Serial            *Worth
    Bicycle                  B-77               900,00
    Camera                   C-12               1.200,00

    Claims are handled under reference CL-88 at any branch.
"""
PARTIES = """
    *Seller                               *Buyer
    Alder Ltd                             Birch plc
    1 High Street                         2 Low Road
    Leeds LS1 4AB                         York YO1 7HH
    VAT no: GB123456789                   VAT no: GB987654321
    sales@alder.example                   ap@birch.example

    Rechnungsnummer: R-17                 Bestellnummer: B-4
    Net: 100.00
    Shipping: 5.00
    VAT: 21.00
    Grand total: 126.00
    IBAN: DE02 1203 0000 0000 2020 51 BIC: BYLADEM1001
"""


@pytest.mark.parametrize(
    ("name", "schema", "expected"),
    [
        ("holder", TEXT, "Robin Sample"),
        ("policyNumber", TEXT, "HX-2291 (renewed)"),
        ("policy_number", {"pattern": r"^HX-\d+$"}, "HX-2291"),
        ("previous_policy_number", TEXT, "HX-1004"),
        ("who", {"type": "string", "title": "Holder"}, "Robin Sample"),
        ("cost", {"type": "number", "x-labels": ["Premie", "Yearly premium"]}, 1750.0),
        ("yearly_premium", TEXT, "1.750,00 €"),
        ("yearly_premium", {"anyOf": [NUMBER, {"type": "null"}]}, 1750.0),
        ("starts", TEXT, "14 May 2030"),
        ("starts", {"type": "string", "format": "date"}, "2030-05-14"),
        ("status", {"enum": ["Active", "Lapsed"]}, "Active"),
        ("perils", {"type": "array", "items": TEXT}, ["fire", "flood", "theft"]),
        ("floors", {"type": "array", "items": {"type": "integer"}}, [1, 2, 5]),
        ("auto_renew", {"type": "boolean"}, True),
        ("rooms", {"type": ["integer", "null"], "maximum": 2}, 4),
        ("plan", TEXT, "Gold Plus"),
        ("broker", TEXT, "Sample & Co"),
        ("claim", {"x-labels": ["under reference"]}, "CL-88"),
    ],
)
def test_a_field_is_found_by_its_name_title_or_labels_and_takes_its_type(name, schema, expected):
    reply = fields_of(POLICY, {name: schema})
    assert reply["data"] == {name: expected}
    assert type(reply["data"][name]) is type(expected)
    assert reply["warnings"] == []


@pytest.mark.parametrize(("name", "kind", "text"), [("excess", "number", "to be agreed"), ("area", "integer", "72,5")])
def test_a_value_that_will_not_coerce_stays_text(name, kind, text):
    reply = fields_of(POLICY, {name: {"type": kind}})
    assert (reply["data"], warning_codes(reply)) == ({name: text}, {"NOT_COERCED"})


@pytest.mark.parametrize(
    ("name", "schema", "why"),
    [
        ("holder", {"pattern": r"^\d+$"}, "must match the pattern"),
        ("status", {"enum": ["Lapsed"]}, "must be one of"),
        ("holder", {"format": "email"}, "must be an email address"),
        ("colour", TEXT, "x-labels"),
        ("branch", TEXT, "x-labels"),
    ],
)
def test_a_field_that_is_absent_or_does_not_fit_is_left_out_with_why(name, schema, why):
    reply = fields_of(POLICY, {name: schema})
    assert (reply["data"], reply["missing"]) == ({}, [name])
    assert why in reply["missing_reasons"][name]


def test_two_equally_labelled_values_are_not_chosen_between():
    reply = fields_of("Colour: red\n\nColour: blue", {"colour": TEXT})
    assert reply["missing_reasons"] == {"colour": 'Equally likely: "red" (page 1), "blue" (page 1).'}


def test_an_empty_field_does_not_take_its_neighbours_value():
    reply = fields_of("Holder:              Status: active\nPlan: Gold", {"holder": TEXT})
    assert reply["missing"] == ["holder"]


def test_an_array_of_objects_is_a_tables_rows():
    row = {"properties": {"thing": {"x-labels": ["Insured item"]}, "serial": TEXT, "worth": NUMBER}}
    assert fields_of(POLICY, {"items": {"type": "array", "items": row}})["data"]["items"] == [
        {"thing": "Bicycle", "serial": "B-77", "worth": 900},
        {"thing": "Camera", "serial": "C-12", "worth": 1200},
    ]


def test_a_column_that_the_table_lacks_is_listed_as_missing():
    row = {"properties": {"serial": TEXT, "worth": NUMBER, "colour": TEXT}}
    assert fields_of(POLICY, {"items": {"type": "array", "items": row}})["missing"] == ["items[].colour"]


def test_a_synonym_is_found_in_any_language():
    names = {"invoiceId": TEXT, "po_number": TEXT, "total": NUMBER, "total_excl_vat": NUMBER, "freight": NUMBER}
    assert fields_of(PARTIES, names | {"iban": TEXT, "swift": TEXT, "supplier": TEXT})["data"] == {
        "invoiceId": "R-17",
        "po_number": "B-4",
        "total": 126,
        "total_excl_vat": 100,
        "freight": 5,
        "iban": "DE02 1203 0000 0000 2020 51",
        "swift": "BYLADEM1001",
        "supplier": "Alder Ltd",
    }


def test_a_partys_details_come_from_its_own_block():
    party = {"properties": {"name": TEXT, "address": TEXT, "vat_id": TEXT, "email": TEXT, "phone": TEXT}}
    reply = fields_of(PARTIES, {"vendor": party, "customer": party, "customer_email": TEXT})
    assert reply["data"] == {
        "vendor": {
            "name": "Alder Ltd",
            "address": "1 High Street, Leeds LS1 4AB",
            "vat_id": "GB123456789",
            "email": "sales@alder.example",
        },
        "customer": {
            "name": "Birch plc",
            "address": "2 Low Road, York YO1 7HH",
            "vat_id": "GB987654321",
            "email": "ap@birch.example",
        },
        "customer_email": "ap@birch.example",
    }
    assert reply["missing"] == ["vendor.phone", "customer.phone"]
    assert reply["fields"]["vendor.vat_id"]["label"] == "VAT no"


def test_a_nested_object_is_read_under_its_heading():
    sketch = "*Patient\nName: Robin Sample\nPhone: 555-0100\n\n*Doctor\nName: Kai Example\nPhone: 555-0199"
    person = {"properties": {"name": TEXT, "phone": TEXT}}
    assert fields_of(sketch, {"patient": person, "doctor": person})["data"] == {
        "patient": {"name": "Robin Sample", "phone": "555-0100"},
        "doctor": {"name": "Kai Example", "phone": "555-0199"},
    }


def test_a_nested_object_does_not_borrow_from_the_next_ones_section():
    sketch = "*Patient\nName: Robin Sample\n\n*Doctor\nName: Kai Example\nPhone: 555-0199"
    person = {"properties": {"name": TEXT, "phone": TEXT}}
    assert fields_of(sketch, {"patient": person, "doctor": person})["missing"] == ["patient.phone"]


def test_references_are_followed_and_a_schema_may_hold_itself():
    reply = fields_of(POLICY, {"holder": TEXT, "status": {"$ref": "#/properties/holder"}, "parent": {"$ref": "#"}})
    assert (reply["data"]["holder"], reply["data"]["status"]) == ("Robin Sample", "active")


def test_the_names_that_other_tools_use_are_understood():
    sketch = """
        ^Invoice

        Bill to                     Invoice no: 17
        Birch plc                   Terms: Net 30
        2 Low Road                  Name: Robin Sample
        York YO1 7HH

        VAT (20%)     4.00
        Please pay within 30 days.
    """
    names = {"billing_address": TEXT, "payment_terms": TEXT, "tax_rate": NUMBER, "company_name": TEXT}
    assert fields_of(sketch, names | {"invoice": {"properties": {"number": TEXT}}})["data"] == {
        "billing_address": "2 Low Road, York YO1 7HH",
        "payment_terms": "Net 30",
        "tax_rate": 20,
        "invoice": {"number": "17"},
    }


def test_a_description_hints_at_the_label():
    schema = {
        "who": {"type": "string", "description": 'The insured person, printed after "Holder".'},
        "cost": {"type": "number", "description": "The yearly premium, in euros"},
    }
    assert fields_of(POLICY, schema)["data"] == {"who": "Robin Sample", "cost": 1750}


def test_the_parts_of_an_address_come_from_their_own_party():
    sketch = """
        ^Invoice 17

        *From                       *Bill to
        Alder Works                 Birch Homes
        1 High St                   2 Low Rd
        Dayton, OH 45402            York YO1 7HH
                                    United Kingdom
    """
    address = {"properties": dict.fromkeys(["street", "city", "state", "zip", "country"], TEXT)}
    party = {"properties": {"address": address}}
    assert fields_of(sketch, {"vendor": party, "customer": party})["data"] == {
        "vendor": {"address": {"street": "1 High St", "city": "Dayton", "state": "OH", "zip": "45402"}},
        "customer": {"address": {"street": "2 Low Rd", "city": "York", "zip": "YO1 7HH", "country": "United Kingdom"}},
    }


def test_the_number_of_a_forms_line_is_not_its_amount():
    sketch = """
        23  Rent paid                   23
        24  Travel costs                24 310
        25  Tuition                     25      480
    """
    schema = dict.fromkeys(["rent_paid", "travel_costs", "tuition"], NUMBER)
    assert fields_of(sketch, schema)["data"] == {"travel_costs": 310, "tuition": 480}


def test_a_short_name_is_not_answered_by_a_neighbour():
    sketch = """
        ^Alder Works                          ^Invoice
        Leeds LS1 4AB
        VAT no: GB123456789                   *Ship to
                                              Birch Depot
                                              9 Dock St

        Description      Qty      Price      VAT      Amount
        Tea              2        5.00       20%      10.00
        Bread            1        2.00       0%       2.00
                                  Total               14.00
    """
    rows = {"items": {"properties": {"description": TEXT, "vat_rate": NUMBER}}}
    names = dict.fromkeys(["merchant_name", "vendor_vat", "ship_to_name"], TEXT)
    reply = fields_of(sketch, names | {"amount": NUMBER, "price": NUMBER, "rows": rows})
    assert list(reply["data"].values())[:4] == ["Alder Works", "GB123456789", "Birch Depot", 14]
    assert [row["vat_rate"] for row in reply["data"]["rows"]] == [20, 0]
    assert "price" in reply["doubtful"]
