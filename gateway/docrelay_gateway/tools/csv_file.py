"""The one CSV writer. A spreadsheet opens its files rightly, and takes none of a document's text for a formula."""

import codecs
import csv
import io
import json
import re
from collections.abc import Iterable

FORMULA = re.compile(r"\s*[-=+@－＝＋＠]|[\t\r]")
# These begin as a formula does, and can compute nothing. A plus before many digits is a telephone number's.
NEGATIVE_FIGURE = re.compile(r"[-−–](?P<size> ?[$€£¥]? ?\.?\d[\d,.' ]*([eE][-+]?\d+)?[%€]?)")
RISE = re.compile(r"\+[$€£¥]?\d{1,3}(,\d{3})*([.,]\d{1,4})? ?%?")
NIL = "-"


def content(rows: Iterable[Iterable[object]]) -> bytes:
    """Cells are JSON values. None is empty, and a list or an object is one cell of JSON."""
    # Without a byte order mark, Excel reads the file in the system's old code page.
    return codecs.BOM_UTF8 + lines(rows)


def lines(rows: Iterable[Iterable[object]]) -> bytes:
    """To add to a file that `content` began."""
    text = io.StringIO()
    csv.writer(text).writerows(map(cell, row) for row in rows)
    return text.getvalue().encode()


def first_cells(written: bytes) -> list[str]:
    csv.field_size_limit(max(csv.field_size_limit(), len(written)))
    return [row[0] for row in csv.reader(io.StringIO(written.decode("utf-8-sig", "replace"), newline="")) if row]


def cell(value: object) -> str:
    if value is None:
        return ""
    if not isinstance(value, str):
        return json.dumps(value, ensure_ascii=False)
    if negative := NEGATIVE_FIGURE.fullmatch(value):
        return f"-{negative['size']}"  # a spreadsheet knows no other minus sign
    if FORMULA.match(value) and value != NIL and not RISE.fullmatch(value):
        return f"'{value}"
    return value
