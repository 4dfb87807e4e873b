import csv

import pytest

from tests.support import pdfs, programs
from tests.support.pdfs import GRID, PROSE, page, table, text
from tests.support.product import warning_codes

HEADER = ["Part", "Count", "Price"]
PRICES = [
    HEADER,
    ["Hex bolt", "12", "0.40"],
    ["Washer", "", "0.05"],
    ["Wing nut", "300", "1,200.00"],
    ["Pin", "7", "2"],
]
OPEN_RULES = [("LINEABOVE", (0, 0), (-1, 1), 0.5, "black"), ("LINEBELOW", (0, -1), (-1, -1), 0.5, "black")]
STRIPES = [("ROWBACKGROUNDS", (0, 0), (-1, -1), ["lightblue", "white"])]


def parts(first, last):
    return [[f"Part {n}", str(n), f"{n}.50"] for n in range(first, last)]


@pytest.fixture
def tables(product):
    return lambda path, **options: product.collect("tables", "pdf_tables", path=path, **options)


@pytest.mark.parametrize("style", [[GRID], OPEN_RULES, STRIPES, []], ids=["grid", "open", "striped", "borderless"])
def test_a_table_is_found_however_it_is_ruled(pdf, read, tables, style):
    path = pdf(page(text(PROSE), text("Table 1. Prices", top=185), table(PRICES, *style), text(PROSE, top=340)))
    (found,) = tables(path)
    assert (found["rows"], found["spans"], found["caption"]) == (PRICES, [], "Table 1. Prices")
    assert 0.24 < found["region"]["y"] < 0.26 and 0.35 < found["region"]["y"] + found["region"]["h"] < 0.37
    assert "\n\n| Part | Count | Price |\n|---|---|---|\n| Hex bolt | 12 | 0.40 |\n| Washer |  | 0.05 |\n" in read(path)


def test_merged_cells_are_spans_and_are_read_as_html(pdf, read, tables):
    rows = [["Site", "Sales", ""], ["", "R&D", "<b>"], ["North", "1", "2"], ["", "3", "4"]]
    merges = [("SPAN", (0, 0), (0, 1)), ("SPAN", (1, 0), (2, 0)), ("SPAN", (0, 2), (0, 3))]
    (found,) = tables(path := pdf(table(rows, GRID, *merges)))
    assert found["rows"] == rows
    assert [tuple(span.values()) for span in found["spans"]] == [(1, 1, 2, 1), (1, 2, 1, 2), (3, 1, 2, 1)]
    assert read(path).split("\n")[1:3] == [
        '<tr><td rowspan="2">Site</td><td colspan="2">Sales</td></tr>',
        "<tr><td>R&amp;D</td><td>&lt;b&gt;</td></tr>",
    ]


@pytest.mark.parametrize("style", [[GRID], OPEN_RULES], ids=["grid", "open"])
def test_a_cell_that_wraps_stays_one_cell(pdf, tables, style):
    rows = [HEADER, ["Hex bolt with a\nlong thread", "12", "0.40"], *parts(1, 4)]
    (found,) = tables(pdf(table(rows, *style, ("VALIGN", (0, 0), (-1, -1), "TOP"))))
    assert found["rows"] == [[cell.replace("\n", " ") for cell in row] for row in rows]


def test_a_short_rule_spans_its_heading_over_the_columns_under_it(pdf, tables):
    rows = [
        ["", "", "Public", ""],
        ["Year", "All", "K-8", "9-12"],
        *([str(2020 + n), "51", "37", "14"] for n in range(3)),
    ]
    rules = [("LINEABOVE", (first, row), (-1, row), 0.5, "black") for first, row in ((0, 0), (1, 1), (0, 2))]
    (found,) = tables(pdf(table(rows, *rules, OPEN_RULES[1])))
    assert found["rows"][:2] == [["Year", "Public", "", ""], ["", "All", "K-8", "9-12"]]
    assert [tuple(span.values()) for span in found["spans"]] == [(1, 1, 2, 1), (1, 2, 1, 3)]


@pytest.mark.parametrize("repeated", [[HEADER], []], ids=["header repeated", "header once"])
def test_a_table_that_runs_on_over_pages_is_one_table(product, pdf, tables, repeated):
    pieces = [[HEADER, *parts(0, 34)], repeated + parts(34, 68), repeated + parts(68, 72)]
    path = pdf(*(page(table(rows, GRID, top=90), text(f"Page {n}", top=775)) for n, rows in enumerate(pieces, 1)))
    (whole,) = tables(path)
    assert (whole["page"], whole["last_page"], whole["rows"]) == (1, 3, [HEADER, *parts(0, 72)])
    middle = product.call("pdf_tables", path=path, to=2, **{"from": 2})
    assert [(warning["code"], warning["page"]) for warning in middle["warnings"]] == [
        ("TABLE_CONTINUES", n) for n in (1, 2)
    ]


def test_a_table_is_joined_where_a_tall_row_moved_to_the_next_page(pdf, tables):
    tall = table([HEADER, *parts(20, 23)], GRID, top=90, rowHeights=[18, 300, 18, 18])
    (whole,) = tables(pdf(table([HEADER, *parts(0, 20)], GRID, top=90), tall))
    assert (whole["last_page"], whole["rows"]) == (2, [HEADER, *parts(0, 23)])


def test_tables_on_following_pages_stay_apart_when_the_first_had_room_or_the_second_has_a_title(pdf, tables):
    long, short = table([HEADER, *parts(0, 34)], GRID, top=90), table(PRICES, GRID, top=130)
    path = pdf(short, long, page(text("Table 2. Spares", top=120), short))
    assert [(found["page"], found["last_page"]) for found in tables(path)] == [(1, 1), (2, 2), (3, 3)]


@pytest.mark.parametrize("budget", [1, 300, 1500])
def test_tables_read_in_pieces_join_to_the_whole(pdf, tables, budget):
    second = page(table(parts(34, 40), GRID, top=90), table(PRICES, GRID, top=400), table(PRICES, GRID, top=600))
    path = pdf(table([HEADER, *parts(0, 34)], GRID, top=90), second)
    pieces = tables(path, max_chars=budget)
    assert [row for piece in pieces for row in piece["rows"]] == [HEADER, *parts(0, 40), *PRICES, *PRICES]
    assert sum(piece.get("first_row", 1) == 1 for piece in pieces) == 3


def test_pages_without_text_are_named_and_a_scan_is_refused(product, pdf):
    assert warning_codes(product.call("pdf_tables", path=pdf(table(PRICES), pdfs.scan))) == {"PAGES_NOT_READ"}
    product.refusal("SCANNED_PDF", "pdf_tables", path=pdf(pdfs.scan))
    product.refusal("INVALID_ARGUMENT", "pdf_tables", path=pdf(table(PRICES)), offset=99)


def test_header_rows_count_the_header_in_each_piece(pdf, tables):
    path = pdf(table([HEADER, *parts(0, 4)], GRID))
    assert [found["header_rows"] for found in tables(path)] == [1]
    assert [found["header_rows"] for found in tables(path, max_chars=1)] == [1, 0, 0, 0, 0]


MISSED = page(text(PROSE), text("Bolts", top=300), text("in stock", x=200, top=300), text(PROSE, top=400))
AROUND_IT = {"x": 0.05, "y": 0.35, "w": 0.9, "h": 0.05}


def test_a_region_is_read_as_a_table(pdf, tables):
    assert tables(pdf(MISSED)) == []
    assert [found["rows"] for found in tables(pdf(MISSED), region=AROUND_IT)] == [[["Bolts", "in stock"]]]
    assert tables(pdf(MISSED), region=AROUND_IT | {"y": 0.9}) == []


def test_columns_part_words_that_no_gap_parts(pdf, tables):
    path = pdf(page(text("1001 Hex bolt", top=300), text("1002 Wing nut", top=330)))
    (found,) = tables(path, columns=[0.144, 0.6])
    assert found["rows"] == [["1001", "Hex bolt", ""], ["1002", "Wing nut", ""]]


@pytest.mark.parametrize("style", [[GRID], STRIPES], ids=["grid", "striped"])
@pytest.mark.parametrize("turn", [0, 90, 180, 270])
def test_a_tables_own_region_gives_it_again_however_the_page_is_turned(pdf, tables, style, turn):
    def turned(canvas):
        canvas.translate(300, 400)
        canvas.rotate(turn)
        canvas.translate(-300, -400)
        page(text(PROSE, top=200), table(PRICES, *style, top=300))(canvas)

    (found,) = tables(path := pdf(turned))
    assert [again["rows"] for again in tables(path, region=found["region"])] == [PRICES]


@pytest.mark.parametrize(
    "wrong", [{"columns": [0.5, 0.2]}, {"columns": [120]}, {"columns": [0.3, 0.3]}, {"region": AROUND_IT | {"w": 2}}]
)
def test_a_place_that_is_not_on_the_page_is_refused(product, pdf, wrong):
    product.refusal("INVALID_ARGUMENT", "pdf_tables", path=pdf(MISSED), **wrong)


def test_a_scanned_table_is_read_with_ocr(product, pdf):
    programs.require("tesseract")
    rows = [["Item", "Colour"], ["Table", "Green"], ["Chair", "Yellow"]]
    path = pdf(pdfs.scan_of(pdf(table(rows, GRID, rowHeights=30), name="original.pdf")))
    reply = product.call("pdf_tables", path=path, ocr=True)
    assert ([found["rows"] for found in reply["tables"]], warning_codes(reply)) == ([rows], {"RECOGNISED"})


@pytest.mark.parametrize("budget", [50, 9000])
def test_the_csv_file_holds_every_table_whole_however_the_reply_is_paged(pdf, tables, tmp_path, budget):
    odd = [HEADER, ["=1+1", "3", "1,200.00"], ["Zoë", "4", "-2"]]
    path = pdf(table(PRICES, GRID), table(odd, GRID))
    tables(path, out_path=tmp_path / "parts.csv", max_chars=budget)
    with open(tmp_path / "parts.csv", encoding="utf-8-sig", newline="") as file:
        assert list(csv.reader(file)) == [*PRICES, [], HEADER, ["'=1+1", "3", "1,200.00"], odd[2]]
    assert list(tmp_path.glob("*.csv")) == [tmp_path / "parts.csv"]


def test_no_csv_file_is_written_without_a_table_or_under_another_suffix(product, pdf, tmp_path):
    product.refusal("NO_MATCH", "pdf_tables", path=pdf(MISSED), out_path=tmp_path / "none.csv")
    product.refusal("INVALID_PATH", "pdf_tables", path=pdf(table(PRICES)), out_path=tmp_path / "none.txt")
    assert not list(tmp_path.glob("none.*"))


def test_a_total_that_does_not_add_up_is_named(product, pdf):
    rows = [["", "2023", "2022"], ["Goods", "1,200", "1,100"], ["Services", "350", "320"], ["Sales", "1,550", "1,480"]]
    (found,) = product.call("pdf_tables", path=pdf(table(rows)))["warnings"]
    assert (found["code"], found["page"]) == ("TOTAL_MISMATCH", 1)
    assert "Row 4" in found["message"] and "column 3 has 1,480 where the rows above make 1420" in found["message"]
    (found,) = product.call("pdf_read", path=pdf(table(rows)))["warnings"]
    assert (found["code"], found["page"]) == ("TOTAL_MISMATCH", 1)
    assert "the total 1,480 where the rows above make 1420" in found["message"]


@pytest.mark.parametrize("repeated", [[HEADER], []], ids=["header repeated", "nothing else"])
def test_a_row_cut_by_the_end_of_a_page_is_one_row(product, pdf, repeated):
    first = table([HEADER, *parts(0, 3), ["Pin", "As many as", "0.10"]], GRID, top=600)
    reply = product.call("pdf_tables", path=pdf(first, table([*repeated, ["", "are needed", ""]], GRID, top=90)))
    assert [found["rows"] for found in reply["tables"]] == [
        [HEADER, *parts(0, 3), ["Pin", "As many as are needed", "0.10"]]
    ]
    assert warning_codes(reply) == {"ROW_JOINED"}


@pytest.mark.parametrize(
    ("cell", "codes"), [("1,200 1,100", ["FIGURES_SHARE_CELLS"]), ("1 200 100", []), ("1,200 (2)", [])]
)
def test_a_column_whose_cells_hold_two_figures_is_named(product, pdf, cell, codes):
    rows = [["Item", "Amount", "Site"], ["Goods", cell, "North"], ["Services", cell, "South"]]
    reply = product.call("pdf_tables", path=pdf(table(rows, GRID)))
    assert reply["tables"][0]["rows"] == rows
    assert [item["code"] for item in reply["warnings"]] == codes
    assert warning_codes(product.call("pdf_read", path=pdf(table(rows, GRID)))) == set(codes)
