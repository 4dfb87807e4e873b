"""extract_fields_batch."""

import csv
import json

import pytest

from tests.support import pdfs
from tests.support.product import start
from tests.support.word import p

SCHEMA = {"properties": {"remark": {"type": "string"}, "total_amount": {"type": "number"}, "error": {"type": "string"}}}
REMARKS = ["Café, paid", "+SUM(A1:A9)", 'A "quoted" word']


@pytest.fixture
def folder(tmp_path):
    for number, remark in enumerate(REMARKS, 1):
        pdfs.write(tmp_path / f"{number}.pdf", pdfs.lines(f"Remark: {remark}", "", f"Total: ${number}00.50"))
    (tmp_path / "4.pdf").write_text("not a PDF")
    return tmp_path


def table(path):
    with open(path, encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def test_a_folder_becomes_rows_and_a_table(product, folder, docx):
    docx(p("An invoice in Word"), name="5.docx")
    reply = product.call("extract_fields_batch", folder=folder, schema=SCHEMA, out_path=folder / "all.csv")
    assert [row["data"].get("remark") for row in reply["rows"]] == [*REMARKS, None]
    assert reply["rows"][0]["missing"] == ["error"]
    assert reply["rows"][3]["error"].startswith("PARSE_ERROR")
    assert "5.docx" in next(item["message"] for item in reply["warnings"] if item["code"] == "FILES_PASSED_BY")
    rows = table(folder / "all.csv")
    assert list(rows[0]) == ["path", *SCHEMA["properties"], "missing", "doubtful", "warnings", "_error"]
    assert [row["remark"] for row in rows] == [REMARKS[0], "'" + REMARKS[1], REMARKS[2], ""]
    assert (rows[0]["total_amount"], json.loads(rows[0]["missing"])) == ("100.5", ["error"])
    assert rows[3]["_error"] == reply["rows"][3]["error"]


def test_the_table_has_dates_that_every_spreadsheet_reads_alike(product, tmp_path):
    pdfs.write(tmp_path / "a.pdf", pdfs.lines("Invoice date: 31/01/2030", "Due date: 02/03/2030", "Total: $5.00"))
    reply = product.call("extract_fields_batch", folder=tmp_path, schema="invoice", out_path=tmp_path / "all.csv")
    assert reply["rows"][0]["data"]["due_date"] == "02/03/2030"
    assert table(tmp_path / "all.csv")[0]["due_date"] == "2030-03-02"


def test_the_first_call_writes_every_row_and_paging_adds_none(product, folder):
    path = folder / "all.csv"
    path.write_text("last month")
    arguments = {"folder": folder, "schema": SCHEMA, "out_path": path, "max_chars": 1}
    first = product.call("extract_fields_batch", **arguments)
    written = path.read_bytes()
    assert (len(first["rows"]), first["total"], first["rows_written"], len(table(path))) == (1, 4, 4, 4)
    rest = product.collect("rows", "extract_fields_batch", **arguments | first["next"])
    assert [row["path"] for row in first["rows"] + rest] == [row["path"] for row in table(path)]
    assert path.read_bytes() == written
    assert [file.read_text() for file in folder.glob("*.orig*")] == ["last month"]


@pytest.mark.parametrize("change", [lambda path: path.unlink(), lambda path: path.write_text("other,table\n")])
def test_rows_are_not_added_to_another_file(product, folder, change):
    arguments = {"folder": folder, "schema": SCHEMA, "out_path": folder / "all.csv", "max_chars": 1}
    first = product.call("extract_fields_batch", **arguments)
    change(folder / "all.csv")
    product.refusal("CONFLICT", "extract_fields_batch", **arguments | first["next"])


def test_a_built_in_schema_gives_its_columns_even_for_no_files(product, tmp_path):
    reply = product.call("extract_fields_batch", folder=tmp_path, schema="resume", out_path=tmp_path / "all.csv")
    assert reply["rows"] == []
    assert (tmp_path / "all.csv").read_text("utf-8-sig").startswith("path,name,email,")


def test_a_wrong_call_writes_nothing(product, folder):
    arguments = {"folder": folder, "schema": SCHEMA, "out_path": folder / "all.csv"}
    error = product.refusal("INVALID_SCHEMA", "extract_fields_batch", **arguments | {"schema": {"properties": {}}})
    assert error.envelope["ok"] is False
    product.refusal("INVALID_PATH", "extract_fields_batch", **arguments | {"out_path": folder / "all.xlsx"})
    with start("--root", folder, "--read-only", "--tools", "fields") as reader:
        reader.refusal("FILE_NOT_WRITABLE", "extract_fields_batch", **arguments)
    assert not list(folder.glob("all.*"))
