import pytest

from tests.support import pdfs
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


def test_a_highlight_makes_no_column(pdf, tables):
    def highlight(canvas):
        canvas.setFillColor("yellow")
        canvas.rect(66, 565, canvas.stringWidth("Hex", "Helvetica", 10), 12, stroke=0, fill=1)

    assert tables(pdf(page(highlight, table(PRICES, *OPEN_RULES))))[0]["rows"] == PRICES


def bar_chart(canvas):
    for step in range(5):
        canvas.line(100, 300 + 40 * step, 400, 300 + 40 * step)
        canvas.drawString(75, 297 + 40 * step, str(10 * step))
    for n, height in enumerate((50, 130, 90, 150)):
        canvas.rect(120 + 70 * n, 300, 40, height, fill=1)
        canvas.drawString(128 + 70 * n, 305 + height, str(height // 4))


def stacked_bars(canvas):
    for n, shares in enumerate(((20, 50, 30), (22, 48, 30), (21, 51, 28), (18, 55, 27))):
        for level, (share, colour) in enumerate(zip(shares, ("lightblue", "orange", "grey"), strict=True)):
            bottom = 400 + sum(shares[:level])
            canvas.setFillColor(colour)
            canvas.rect(100 + 90 * n, bottom, 55, share, stroke=0, fill=1)
            canvas.setFillColor("black")
            canvas.drawString(120 + 90 * n, bottom + share / 2 - 4, str(share))


CONTENTS = [["Preface", "vii"], ["Goods", "1"], ["Delivery", "9"], ["Payment", "14"], ["Index", "30"]]
BOLD_RULED_HEADER = [("FONTNAME", (0, 0), (-1, 0), "Helvetica-Bold"), ("LINEBELOW", (0, 0), (-1, 0), 0.5, "black")]


@pytest.mark.parametrize(
    "drawing",
    [
        table(CONTENTS),
        table([["Chapter", "Page"], *CONTENTS], *BOLD_RULED_HEADER),
        table([["Acme Ltd", "2019 to 2021"], *([f"Duty {n}", ""] for n in "ABCD")], *BOLD_RULED_HEADER),
        table([[f"{n}.", f"Step number {n} of the work"] for n in range(1, 6)], colWidths=[30, 300]),
        page(text(PROSE, width=220), text(PROSE, 320, width=220)),
        bar_chart,
        stacked_bars,
    ],
    ids=["contents", "headed contents", "dated title", "list", "columns", "chart", "stacked bars"],
)
def test_what_only_looks_like_a_table_is_not_one(pdf, tables, drawing):
    assert tables(pdf(drawing)) == []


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
