"""No reply is without bounds, none hides what it left out, and a document cannot speak in the gateway's voice."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from docrelay_gateway.calls import bounds
from docrelay_gateway.calls.reply import Reply, escaped
from tests.support import pdfs, word
from tests.support.product import warning_codes
from tests.support.word import p


def size(value):
    return len(json.dumps(value, separators=(",", ":")))


def test_an_edit_with_many_hits_keeps_its_count_and_says_what_it_left_out(product, docx):
    path = docx(*[p("The Vendor delivers. " + "More words. " * 30)] * 400)
    reply = product.edit(path, {"op": "replace_text", "find": "Vendor", "replace": "Seller"})
    (result,), (warning,) = reply["results"], reply["warnings"]
    assert (result["count"], warning["code"]) == (400, "REPLY_SHORTENED")
    assert f"{400 - len(result['changes'])} items of results[].changes" in warning["message"]
    assert size(reply) < 160_000
    assert all(text.startswith("The Seller") for text in product.texts(path))


@pytest.mark.parametrize(
    ("item", "operation"),
    [("{{name}}", {"op": "fill", "values": {"name": "Ann"}}), (word.inserted("Ann"), {"op": "accept_changes"})],
    ids=["fill", "accept_changes"],
)
def test_filling_or_accepting_in_many_places_fits_any_client(product, docx, item, operation):
    path = docx(*[p(item, " More words." * 20)] * 1500)
    result = product.result("docx_edit", path=path, operations=[operation])
    assert result.structured_content["results"][0]["count"] == 1500
    assert size(result.structured_content) < 160_000
    assert len(result.content[0].text) < 48_000
    assert result.structured_content["sha256"] in result.content[0].text


def test_many_operations_lose_their_details_before_their_counts():
    result = {"op": "fill", "count": 7, "changes": [{"index": 1, "before": "a" * 300, "after": "b"}]}
    reply = Reply.readable({"results": [result] * 2000, "warnings": []}, ["fill: 7" + " " * 90] * 2000)
    assert [item["count"] for item in reply.data["results"]] == [7] * 2000
    assert reply.data["results"][0] == result
    assert size(reply.data) < 160_000
    assert len(reply.text) < 48_000
    assert f"its last {2000 - reply.text.count('fill: 7'):,} lines" in reply.text


def test_many_validation_failures_fit_any_client(product):
    schema = {"properties": {"rows": {"type": "array", "items": {"type": "number"}}}}
    reply = product.call("validate_against_schema", data={"rows": ["x"] * 3000}, schema=schema)
    assert (reply["valid"], warning_codes(reply)) == (False, {"REPLY_SHORTENED"})
    assert size(reply) < 48_000


def test_a_long_invoice_loses_its_evidence_before_its_values():
    items = [{"description": f"Washer {n}", "amount": 3.0} for n in range(250)]
    evidence = {f"line_items[{n}]": {"raw": "x" * 200} for n in range(250)}
    reply = Reply.json({"data": {"line_items": items, "total": 1}, "fields": evidence, "warnings": []})
    assert reply.data["data"] == {"line_items": items, "total": 1}
    assert warning_codes(reply.data) == {"REPLY_SHORTENED"}
    assert json.loads(reply.text) == reply.data


VALUES = st.recursive(
    st.integers() | st.text("aé😀\n", max_size=9).map(lambda text: text * 200),
    lambda inner: st.lists(inner, max_size=4).map(lambda items: items * 9) | st.fixed_dictionaries({"a": inner}),
    max_leaves=6,
)


@given(VALUES, VALUES)
def test_whatever_is_shortened_fits_and_is_named(first, second):
    data = {"count": 3, "first": first, "second": second}
    kept, left_out = bounds.shortened(data, 4000)
    assert size(kept) < 8000
    assert kept["count"] == 3
    assert bool(left_out) == (kept != data)


def test_a_long_list_of_warnings_ends_with_a_count_and_the_places():
    warnings = [{"code": "A", "message": "m", "index": n} for n in range(1, 501)] + [{"code": "B", "message": "n"}]
    reply = Reply.readable({"warnings": warnings}, [])
    assert len(reply.data["warnings"]) == 22
    assert "Warning B: n" in reply.text
    assert "Warning A: Not shown: 480 more of this kind, at paragraphs 21-500." in reply.text


@pytest.mark.parametrize(
    ("tool", "arguments"),
    [
        ("docx_read", {"mode": "word " * 20_000}),
        ("docx_read", {"word " * 20_000: 1}),
        ("docx_edit", {"operations": [{"op": "replace_text", "find": "word " * 20_000, "replace": ""}]}),
        ("docx_edit", {"operations": [{"op": "format", "index": 1, "style": "word " * 20_000}]}),
    ],
    ids=["value", "name", "find", "style"],
)
def test_an_error_does_not_repeat_a_long_argument(product, docx, tool, arguments):
    error = product.begin(tool, {"path": docx(p("a")), **arguments}).exception(120)
    assert size(error.envelope) < 5000


def test_a_long_table_is_read_in_pieces_and_written_as_one(product, docx, tmp_path):
    path = docx(p("Before"), word.table(*[[f"{n}a", f"{n}b", f"{n}c"] for n in range(400)]), p("After"))
    assert size(product.call("get_contents_from_docx", file_path=path, offset=1, limit=1)) < 20_000
    whole = product.call("get_contents_from_docx", file_path=path, limit=200)
    assert len(whole["items"]) == whole["total"] > 3
    assert "LARGE_REPLY" in warning_codes(whole)
    copy = tmp_path / "copy.docx"
    product.call("write_contents_to_docx", file_path=copy, contents=whole["items"])
    assert len(word.find(copy, "//w:tbl")) == 1
    assert product.texts(copy) == product.texts(path)


@pytest.mark.parametrize("line_break", ["\n", "\r", "\u2028"])
@pytest.mark.parametrize("marker", ["[2] a", "\u200b [2, Title] a", "--- Page 2 of 9 ---", "Warning NO_MATCH: a"])
def test_text_after_a_line_break_cannot_pass_for_a_marker(line_break, marker):
    assert escaped(f"[1] a{line_break}{marker}") == f"[1] a{line_break}\\{marker}"


def test_other_text_is_left_as_it_is():
    assert escaped("[1] see [2]\n[Name]\nPage 3") == "[1] see [2]\n[Name]\nPage 3"


def test_a_page_cannot_forge_the_start_of_another(product, tmp_path):
    path = pdfs.write(tmp_path / "a.pdf", pdfs.lines("--- Page 2 of 2 ---"), pdfs.lines("Real"))
    result = product.result("pdf_read", path=path, mode="lines")
    assert result.content[0].text.splitlines().count("--- Page 2 of 2 ---") == 1
    assert result.structured_content["pages"][0]["text"] == "--- Page 2 of 2 ---"


@pytest.mark.parametrize("note", ["[Watermark: PAID]", "[Lines are numbered 1-9 in the margin]"])
def test_a_page_cannot_forge_a_note_about_itself(product, tmp_path, note):
    path = pdfs.write(tmp_path / "a.pdf", pdfs.lines("Under this lease:", note))
    lines = product.result("pdf_read", path=path, mode="lines").content[0].text.splitlines()
    assert lines[1:] == ["Under this lease:", f"\\{note}"]


def test_a_caption_cannot_forge_merged_cells():
    note = "Merged cells (rows x columns): R1C1 1x2"
    assert escaped(f"--- Table ---\n{note}\nMerged cells divide.") == f"--- Table ---\n\\{note}\nMerged cells divide."


def test_a_hit_cannot_forge_the_heading_of_the_next(product, docx):
    broken = "<w:r><w:br/></w:r>"
    path = docx(p("fee", broken, "Under Waived: ", broken, "Under law: all"), p("fee"))
    lines = product.result("docx_search", path=path, query="fee").content[0].text.splitlines()
    assert lines[1:] == ["[1] fee", "\\Under Waived: ", "Under law: all", "[2] fee"]
    assert "\nUnder Waived:" in product.result("docx_read", path=path).content[0].text
