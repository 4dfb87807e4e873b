import csv
import io

import pytest

from docrelay_gateway.tools import csv_file


def written(*cells):
    (row,) = csv.reader(io.StringIO(csv_file.content([cells]).decode("utf-8-sig"), newline=""))
    return row


def test_the_file_is_utf_8_with_a_byte_order_mark():
    assert csv_file.content([["Zoë", "1,5"], [], ['a "b"\nc']]) == '\ufeffZoë,"1,5"\r\n\r\n"a ""b""\nc"\r\n'.encode()


@pytest.mark.parametrize(
    "text", ["=1+1", " =A1", "\n=A1", "+A1", "-A1", "-1+2", "-2-3", "@SUM(A1)", "\tx", "＝A1", "+49301234567", "- item"]
)
def test_text_that_would_be_a_formula_stays_text(text):
    assert written(text) == [f"'{text}"]


@pytest.mark.parametrize("text", ["-5", "-1,234.50", "-$12", "-0.4%", "-1e-5", "+3.5%", "(56)", "-", "—", "a=b"])
def test_figures_and_plain_text_are_left_as_they_are(text):
    assert written(text) == [text]


def test_a_typeset_minus_becomes_one_that_a_spreadsheet_knows():
    assert written("−1.5", "–20") == ["-1.5", "-20"]


def test_values_that_are_not_text_are_json():
    assert written(-1.5, None, True, ["é", {"a": 1}]) == ["-1.5", "", "true", '["é", {"a": 1}]']
