"""Each kind of content in each way of ruling it, between two paragraphs."""

import pytest
from reportlab.lib.styles import ParagraphStyle
from reportlab.platypus import Paragraph, Table

from tests.support.pdfs import GRID, HEIGHT, PROSE, WIDTH, table, text

ALL, HEAD = ((0, 0), (-1, -1)), ((0, 0), (-1, 0))
RULINGS = {
    "grid": [GRID],
    "a rule under each row": [("LINEBELOW", *ALL, 0.5, "grey")],
    "three rules": [("LINEABOVE", (0, 0), (-1, 1), 0.5, "black"), ("LINEBELOW", (0, -1), (-1, -1), 0.5, "black")],
    "header rule": [("LINEBELOW", *HEAD, 0.8, "black")],
    "shaded header": [("BACKGROUND", *HEAD, "lightgrey")],
    "odd rows shaded": [("ROWBACKGROUNDS", *ALL, ["lightblue", None])],
    "even rows shaded": [("ROWBACKGROUNDS", *ALL, [None, "lightblue"])],
    "ruled columns": [
        ("BOX", *ALL, 0.5, "black"),
        ("LINEBELOW", *HEAD, 0.5, "black"),
        ("LINEAFTER", *ALL, 0.5, "black"),
    ],
}
CONTENTS = {
    "figures": ["Region|2019|2020", "North|1,200|1,340", "South coast|800|790", "East|45|60", "Total|2,045|2,190"],
    "sections": ["Item|2020|2021", "Assets||", "Cash|120|140", "Stock|80|95", "Debts||", "Loans|50|40"],
    "wrapped": [
        "Method|Description|Cost",
        "Survey|Questions are sent to a sample of homes and the answers are weighted|Low",
        "Interview|A trained worker visits each site and records what the staff say|High",
        "Audit|Records are checked|Medium",
    ],
    "glossary": [
        "Term|Meaning",
        "Asset|Something that the firm owns",
        "Liability|A debt that the firm must pay at some time, in money or in kind",
        "Equity|What is left for the owners",
        "Revenue|Money that comes in from sales of goods and services in the year",
    ],
    "bare corner": ["|Mitosis|Meiosis", "Divisions||", "Cells made||", "Purpose||"],
    "one row": ["Model|Size|Score", "Base|7B|61.2"],
    "worksheet": ["Sample|Mass (g)|Density", "Water||", "Oil||", "Syrup||", "Salt water||"],
}


def barred(rows):
    return ["|".join(row) for row in rows]


def typeset(rows):
    fonts = ["Helvetica-Bold", *["Helvetica"] * len(rows)]
    return [
        [cell and Paragraph(cell, ParagraphStyle("", fontName=font)) for cell in row]
        for row, font in zip(rows, fonts, strict=False)
    ]


@pytest.mark.parametrize("alignment", ["TOP", "MIDDLE"])
@pytest.mark.parametrize("ruling", RULINGS)
@pytest.mark.parametrize("content", CONTENTS)
def test_every_cell_is_found_and_the_text_around_is_left_out(tables, content, ruling, alignment):
    rows = [row.split("|") for row in CONTENTS[content]]
    widths, style = [90, 200, 80][: len(rows[0])], [*RULINGS[ruling], ("VALIGN", *ALL, alignment)]
    _, height = Table(typeset(rows), widths).wrap(WIDTH, HEIGHT)
    drawn = table(typeset(rows), *style, colWidths=widths)
    assert tables(text(PROSE, top=145), drawn, text(PROSE, top=225 + height)) == [CONTENTS[content]]


@pytest.mark.parametrize("alignment", ["LEFT", "CENTER"])
@pytest.mark.parametrize("ruling", [[], RULINGS["a rule under each row"]], ids=["bare", "ruled"])
def test_a_heading_spans_its_columns_with_no_rule_to_show_it(tables, spans, alignment, ruling):
    head = [["Crop", "Yield", "", "Price", ""], ["", "Wet", "Dry", "Low", "High"]]
    rows = [*head, *([crop, "4.1", "3.2", "10", "14"] for crop in ("Rice", "Maize", "Beans"))]
    merges = [("SPAN", (first, 0), (first + 1, 0)) for first in (1, 3)]
    drawn = table(rows, *merges, *ruling, ("ALIGN", *ALL, alignment), colWidths=70)
    assert tables(drawn) == [barred(rows)]
    assert [(heading, columns) for heading, _, columns in spans(drawn) if columns > 1] == [("Yield", 2), ("Price", 2)]


@pytest.mark.parametrize("ruling", ["three rules", "a rule under each row", "odd rows shaded"])
@pytest.mark.parametrize(
    "row",
    [
        ["Speed", "v = d / t"],
        [
            "Farmers get a steady income from the land set aside",
            "The state must pay for the staff who inspect each farm",
        ],
    ],
    ids=["formulas", "sentences"],
)
def test_rules_make_a_table_of_what_would_otherwise_be_text(tables, ruling, row):
    rows = [["What the farm has to gain", "What the public has to pay"], *[row] * 4]
    assert tables(table(typeset(rows), *RULINGS[ruling], colWidths=200)) == [barred(rows)]


def test_lists_in_two_ruled_cells_are_one_row(tables):
    rows = [["Reagents", "Tools"], ["Buffer\nEnzyme\nWater\nDye\nSalt", "Rack\nTubes\nBeaker"]]
    drawn = table(rows, GRID, ("VALIGN", *ALL, "TOP"))
    assert tables(drawn) == [["Reagents|Tools", "Buffer Enzyme Water Dye Salt|Rack Tubes Beaker"]]


def test_a_paragraph_parts_two_tables_with_shaded_headers(tables):
    rows = [["Year", "Rate", "Basis", "Cost"], *([str(n), "0.2", "100", "20"] for n in range(1, 10))]
    first, second = (table(rows, *RULINGS["shaded header"], top=top, colWidths=120) for top in (100, 350))
    assert tables(first, text(PROSE, top=305), second) == [barred(rows)] * 2
