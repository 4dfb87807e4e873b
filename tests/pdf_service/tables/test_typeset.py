"""Tables as a typesetter makes them: cell by cell, with padding, and with text that wraps."""

import pytest
from reportlab.lib.styles import ParagraphStyle
from reportlab.platypus import Paragraph, Table

from tests.pdf_service.tables.sketches import sketch
from tests.support.pdfs import HEIGHT, PROSE, text

ALL = ((0, 0), (-1, -1))
CENTRED = ("VALIGN", *ALL, "MIDDLE")
AT_THE_TOP = ("VALIGN", *ALL, "TOP")
GRID = ("GRID", *ALL, 0.5, "black")
ROW_RULES = ("LINEBELOW", *ALL, 0.5, "black")
TOP_RULE = ("LINEABOVE", (0, 0), (-1, 0), 0.5, "black")
COLUMN_RULES = [("BOX", *ALL, 0.5, "black"), ("LINEAFTER", *ALL, 0.5, "black")]
HEADER_RULE = ("LINEBELOW", (0, 0), (-1, 0), 0.5, "black")
AMOUNTS = ["Goods|120|110", "Services|35|32", "Interest|15|12"]


def typeset(rows, *commands, width=110, padding=3, alignment=0):
    """Bars part a row's cells. A cell may have several lines."""
    style = ParagraphStyle("cell", fontSize=9, leading=11, alignment=alignment)
    cells = [[Paragraph(cell.replace("\n", "<br/>"), style) for cell in row.split("|")] for row in rows]
    table = Table(cells, width, style=[("TOPPADDING", *ALL, padding), ("BOTTOMPADDING", *ALL, padding), *commands])
    return lambda canvas: table.drawOn(canvas, 60, HEIGHT - 120 - table.wrapOn(canvas, 500, 700)[1])


def unbroken(rows):
    return [" ".join(row.split()) for row in rows]


def bold(row):
    return "|".join(f"<b>{cell}</b>" for cell in row.split("|"))


LABELS = ["Cash and", "Trade and", "Loans and"]
TERMS = ["Term|Meaning", "Delivery|" + "\n\n".join(4 * [PROSE]), f"Payment|{PROSE}"]


@pytest.mark.parametrize(
    ("rows", "commands", "options"),
    [
        pytest.param(
            ["Item|Now|Before|Change", *(f"{label}\nother items|120|110|10" for label in LABELS)],
            [CENTRED],
            {},
            id="amounts centred beside labels of two lines",
        ),
        pytest.param(
            ["Item|Use|Now|Before|Plan", *(f"{item}|For sale\nabroad|120|110|130" for item in ("Oil", "Gas", "Ore"))],
            [CENTRED],
            {},
            id="a tall cell that begins over the first amounts",
        ),
        pytest.param(["Source of\nincome|Now|Before", *AMOUNTS], [AT_THE_TOP], {}, id="a stub that wraps"),
        pytest.param(
            ["Item|Now|Before the new tariff came in", *AMOUNTS],
            [],
            {"width": 140, "padding": 9},
            id="a long heading, flush left",
        ),
        pytest.param(TERMS, [GRID, AT_THE_TOP], {"width": [80, 300]}, id="a cell of several paragraphs"),
        pytest.param(
            ["Sample|Mass", "Sea water|", "Olive oil|", "Corn syrup|"],
            [ROW_RULES, TOP_RULE],
            {},
            id="a worksheet with ruled rows",
        ),
        pytest.param(
            ["Sample|Mass|Volume|Density", "Water|||", "Oil|||", "Syrup|||"],
            [HEADER_RULE],
            {"padding": 5},
            id="a worksheet with many plain headings",
        ),
        pytest.param(
            ["Sample|Mass|Colour", "Water|1 g|Clear", "Oil||", "Syrup||"],
            [ROW_RULES, TOP_RULE],
            {},
            id="ruled rows that are left to fill in",
        ),
    ],
)
def test_it_is_read_as_it_was_written(tables, rows, commands, options):
    assert tables(typeset(rows, *commands, **options)) == [unbroken(rows)]


def test_short_labels_in_a_wide_column_have_not_wrapped(tables):
    rows = ["Sea water|", "Olive oil|", "Corn syrup|"]
    found = tables(typeset([bold("Sample|Mass"), *rows], *COLUMN_RULES, HEADER_RULE, padding=2))
    assert found == [["Sample|Mass", *rows]]


def test_a_bold_band_is_the_header_however_many_lines_it_has(tables):
    header, rows = "Kind\nof\nsample|Colour\nas\nseen", ["Water|Clear", "Oil|Yellow", "Syrup|Brown"]
    found = tables(typeset([bold(header), *rows], *COLUMN_RULES, HEADER_RULE, padding=5))
    assert found == [unbroken([header, *rows])]


@pytest.mark.parametrize("padding", [3, 10], ids=["close", "loose"])
def test_a_heading_over_two_columns_is_not_the_first_line_of_one(spans, padding):
    rows = ["|Home market||Sales abroad|", "Item|Planned for the year|Sold|Ordered in advance|Sent"]
    rows += [f"{item}|120|110|35|32" for item in ("Oil", "Gas", "Ore")]
    groups = [("SPAN", (1, 0), (2, 0)), ("SPAN", (3, 0), (4, 0))]
    found = spans(typeset(rows, *groups, width=95, padding=padding, alignment=1))
    assert {("Home market", 1, 2), ("Sales abroad", 1, 2)} <= set(found)


def test_a_section_that_opens_a_grid_spans_it(spans):
    rows = ["Item|Now|Before", "Home||", *AMOUNTS, "Abroad||", *AMOUNTS]
    sections = [("SPAN", (0, row), (-1, row)) for row in (1, 5)]
    assert spans(typeset(rows, GRID, *sections)) == [("Home", 1, 3), ("Abroad", 1, 3)]


def test_justified_columns_are_no_table(tables):
    picture = """
        the goods     that were     sent late.
        They came     to the        wrong door
        and were      left out      in the rain
        for two       whole days    at least.
    """
    assert tables(sketch(picture, leading=18)) == []


@pytest.mark.parametrize(
    "above",
    [
        pytest.param([text("Draft", 290, 85, size=9)], id="far over the header"),
        pytest.param(
            [text("Sales", 66, 114, size=9), text("as reported to the board in the spring", 270, 114, size=9)],
            id="running far past the amounts",
        ),
    ],
)
def test_a_line_over_the_table_is_no_heading_if_it_is(tables, above):
    rows = ["Item|Now|Before", *AMOUNTS]
    assert tables(*above, typeset(rows)) == [rows]
