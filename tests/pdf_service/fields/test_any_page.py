"""Whatever is on a page, extraction ends well, and reports only what is printed."""

import json

from hypothesis import given, settings
from hypothesis import strategies as st

from docrelay_pdf.fields.schema import builtin_schemas
from tests.pdf_service.fields.sketches import fields_of

PIECES = """
    Invoice,No.,#,Date,Due,Total,VAT,Net,Paid,incl.,Bill to,From,Seller,Name,Skills,Experience,Expert,Description,Qty,
    Amount,Price,Mr,Ltd,Acme,Street,For,by,pay,:,:,-,/,(,),|,•,%,$,€,EUR,0,1,19,10.00,1.234,0.00,12345,03/04/2030,
    31 May 2030,a@b.example,+44 20 7946 0958,名,称,合计,©,&
"""
WORDS = [*(piece.strip() for piece in PIECES.split(",")), ",", "1,5"]
GAPS = ["", " ", " ", "   ", "        ", "\n", "\n", "\n\n", "   *", "\n^"]
ROW = {"properties": {"name": {}, "qty": {"type": "integer"}, "date": {"format": "date"}}}
SCHEMA = {
    **json.loads(builtin_schemas.named("invoice"))["properties"],
    **json.loads(builtin_schemas.named("resume"))["properties"],
    "seller": {"properties": {"address": {}, "email": {}, "total": {"type": "integer"}}},
    "acme": {"type": "array", "items": {"type": "number"}},
    "price": {"type": "boolean"},
    "experience": {"pattern": r"^\d+$"},
    "tax_rate": {},
    "rows": {"type": "array", "items": ROW},
}


@settings(max_examples=120)
@given(st.lists(st.tuples(st.sampled_from(GAPS), st.sampled_from(WORDS)), min_size=5, max_size=50), st.booleans())
def test_each_field_is_either_cited_or_missing_with_a_reason(pieces, is_a_resume):
    sketch = "Page\n" + "".join(gap + word for gap, word in pieces)
    reply = fields_of(sketch, "resume" if is_a_resume else SCHEMA)
    assert set(reply["missing"]) == set(reply["missing_reasons"])
    assert not set(reply["missing"]) & set(reply["fields"])
    assert set(reply["data"]) - {"seller"} <= set(reply["fields"])
    for evidence in reply["fields"].values():
        assert evidence["raw"].strip()
        assert set(evidence["raw"]) <= set(sketch) | {" "}
