"""Markdown, blocks and new files come from one builder, so one rule holds in all of them."""

import re
from pathlib import Path

import pytest

import docrelay_docx
from tests.support import word
from tests.support.product import warning_codes


def paragraph(*runs, **keys):
    return {"block_type": "paragraph", "runs": [{"text": x} if isinstance(x, str) else x for x in runs]} | keys


@pytest.fixture
def path(tmp_path):
    return tmp_path / "file.docx"


@pytest.fixture
def write(product, path):
    return lambda *blocks: product.call("write_contents_to_docx", file_path=path, contents=list(blocks))


@pytest.mark.parametrize(
    "address", ["javascript:void(0)", " JavaScript:void(0)", "ms-settings:display", "//host/share", "/\\host"]
)
def test_no_tool_writes_a_link_that_could_start_a_program(product, path, write, address):
    reply = product.call("docx_create", path=path, markdown=f"[Open](<{address}>)")
    assert (warning_codes(reply), word.find(path, "//w:hyperlink")) == ({"LINK_NOT_MADE"}, [])
    for key in ({"link": address}, {"field": f'HYPERLINK "{address}"'}):
        assert warning_codes(write(paragraph({"text": "Open"} | key))) == {"LINK_NOT_MADE"}
        assert word.find(path, "//w:hyperlink | //w:fldChar | //w:rStyle") == []
        assert word.find(path, "//w:t/text()") == ["Open"]


def test_blocks_link_to_the_web_and_to_files(product, path, write):
    addresses = ["https://example.org/a b", "mailto:ann@example.org", "../terms.docx"]
    assert write(paragraph(*({"text": "x", "link": address} for address in addresses)))["warnings"] == []
    runs = product.call("get_contents_from_docx", file_path=path)["items"][0]["runs"]
    assert [run["link"] for run in runs] == ["https://example.org/a%20b", *addresses[1:]]


def test_no_tool_writes_more_than_63_columns(product, path, write):
    def table(count):
        return {"block_type": "table", "rows": [[{"paragraphs": []}] * count]}

    errors = [
        product.refusal("INVALID_ARGUMENT", "docx_create", path=path, markdown="|a" * 64 + "|\n" + "|-" * 64 + "|"),
        product.refusal("INVALID_ARGUMENT", "write_contents_to_docx", file_path=path, contents=[table(64)]),
    ]
    assert all("64 columns, and Word allows 63" in error.message for error in errors)
    write(table(63))
    assert len(word.find(path, "//w:tc")) == 63


def directions(path):
    """Whether each paragraph says that it runs from the right, and the text of the runs that do."""
    paragraphs = [item.xpath("w:pPr/w:bidi", namespaces=item.nsmap) for item in word.find(path, "//w:p")]
    said = [marks[0].values() != ["0"] if marks else None for marks in paragraphs]
    return said, word.find(path, "//w:r[w:rPr/w:rtl[not(@w:val)]]/w:t/text()")


def test_blocks_and_markdown_give_text_the_same_direction(product, path, write):
    texts = ["שלום Acme עולם.", "He said שלום.", "12"]
    product.call("docx_create", path=path, markdown="\n\n".join(texts))
    expected = ([True, None, None], ["שלום ", " עולם.", "שלום"])
    assert directions(path) == expected
    write(*map(paragraph, texts))
    assert directions(path) == expected


def test_english_runs_from_the_left_in_a_right_to_left_style(product, docx, write):
    path = docx(word.p("שלום"), styles=word.style("Normal", "Normal", "<w:pPr><w:bidi/></w:pPr>"))
    write(paragraph("Hello"), paragraph("12"), paragraph("Acme היא חברה"))
    assert directions(path) == ([False, None, None], ["12", " היא חברה"])
    product.edit(path, {"op": "insert_markdown_after", "index": 0, "markdown": "Good morning"})
    assert directions(path)[0] == [False, False, None, None]


def test_a_round_trip_keeps_a_direction_that_is_not_the_texts(product, docx, write):
    path = docx(word.p("שלום"), word.p("Hello, 12", properties="<w:bidi/>"))
    write(*product.call("get_contents_from_docx", file_path=path)["items"])
    assert directions(path) == ([False, True], [])


def test_right_is_one_side_in_every_tool_and_reads_back(product, path, write):
    def read():
        return product.call("get_contents_from_docx", file_path=path)["items"]

    product.call("docx_create", path=path, markdown="| A |\n|--:|\n| שלום |")
    assert word.find(path, "//w:p//w:jc/@w:val") == ["right", "left"]
    assert [row[0]["paragraphs"][0]["alignment"] for row in read()[0]["rows"]] == ["right", "right"]
    table = {"block_type": "table", "rows": [[{"paragraphs": []}]], "right_to_left": True, "alignment": "right"}
    write(paragraph("שלום", alignment="right"), paragraph("Hello", alignment="right"), table)
    assert word.find(path, "//w:jc/@w:val") == ["left", "right", "left"]
    assert [block["alignment"] for block in read()] == ["right"] * 3
    assert product.edit(path, {"op": "format", "index": 1, "alignment": "right"})["changed_parts"] == []


@pytest.mark.parametrize("folder", ["creating", "reading", "markdown", "blocks", "filling"])
def test_features_make_no_element_by_themselves(folder):
    makes_an_element = re.compile(r"\b(new|makeelement|SubElement|fromstring)\(|<w:")
    modules = list((Path(docrelay_docx.__file__).parent / folder).rglob("*.py"))
    assert modules
    assert [module.name for module in modules if makes_an_element.search(module.read_text())] == []
