"""Charts have gridlines and labels in rows, and are no tables."""

import pytest
from PIL import Image
from reportlab.lib.utils import ImageReader

from docrelay_pdf.layout.page import lay_out
from docrelay_runtime.cache import Source
from tests.pdf_service.tables.sketches import oval, shade, sketch
from tests.support.pdfs import GRID, page, table, text

SPARSE_GRID = [["", "North", "South", "East"], ["High", "", "", ""], ["Mid", "", "", ""], ["Low", "", "", ""]]
HALF_FILLED_GRID = [
    ["", "North", "South", "East"],
    ["High", "Yes", "No", ""],
    ["Mid", "", "No", ""],
    ["Low", "", "", "No"],
]


def grid(rows):
    """Its cells are 80 points wide and 40 high, from (60, 200)."""
    return table(rows, GRID, colWidths=80, rowHeights=40)


def plotted_line(canvas):
    path = canvas.beginPath()
    path.moveTo(170, 460)
    for point in ((230, 545), (290, 480), (350, 550)):
        path.lineTo(*point)
    canvas.drawPath(path)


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


@pytest.mark.parametrize("chart", [bar_chart, stacked_bars])
def test_the_labels_of_bars_are_no_table(tables, chart):
    assert tables(chart) == []


def test_a_framed_pie_and_its_legend_are_no_table(tables):
    def pie(canvas):
        canvas.rect(100, 400, 330, 170)
        for begin, extent in ((20, 130), (150, 70), (220, 160)):
            canvas.wedge(120, 410, 270, 560, begin, extent)

    shares = [text(f"{n}0%", x, top) for n, x, top in ((4, 190, 280), (2, 140, 310), (3, 200, 340))]
    legend = [text(name, 310, 280 + 30 * n) for n, name in enumerate(("Below five", "Five to ten", "Over ten"))]
    assert tables(pie, *shares, *legend) == []


@pytest.mark.parametrize(
    ("rows", "marks"),
    [
        (SPARSE_GRID, [oval(150 + 22 * n, 250 + 9 * n, 12, 12) for n in range(10)]),
        (HALF_FILLED_GRID, [plotted_line]),
        (SPARSE_GRID, [shade(140 + 80 * n, 360 - height, 80, height) for n, height in enumerate((40, 80, 120))]),
    ],
    ids=["points", "curve", "bars"],
)
def test_a_grid_is_a_table_until_something_is_plotted_on_it(tables, rows, marks):
    assert len(tables(grid(rows))) == 1
    assert tables(grid(rows), *marks) == []


def test_numbers_that_count_down_beside_little_else_are_an_axis(tables):
    def scale(*ticks):
        return grid([["", "North", "South"], *([tick, "", ""] for tick in ticks)])

    assert tables(scale("40", "30", "20", "10")) == []
    assert len(tables(scale("40", "35", "20", "10"))) == 1


def test_gridlines_with_no_text_on_them_are_a_figure_and_an_empty_frame_is_not(pdf):
    def figures(row_count):
        path = pdf(page(text("Sales by month"), grid([["", "", ""]] * row_count)), name=f"{row_count}.pdf")
        return lay_out(Source(str(path), "", "", path.read_bytes()), 1).arrangements[0].figures

    assert len(figures(4)) == 1
    assert figures(2) == []


def test_the_labels_of_a_diagram_are_no_table(tables):
    labels = sketch("""
        Intake      Pump      Tank
        Filter                Valve
        Drain       Meter     Outlet
    """)

    def diagram(canvas):
        canvas.drawImage(ImageReader(Image.new("L", (8, 8), "grey")), 95, 565, 30, 30)

    assert len(tables(labels)) == 1
    assert tables(labels, diagram) == []


def test_numbers_on_shading_of_one_size_are_no_bars(tables):
    rows = [["Site", "Staff"], ["North", "12"], ["South", "30"], ["East", "45"], ["West", "80"]]
    shading = [shade(140, 240 + 40 * n, 80, 40) for n in range(4)]
    shading[1::2] = [shade(60, 280 + 80 * n, 160, 40) for n in range(2)]
    assert tables(*shading, grid(rows)) == [["|".join(row) for row in rows]]


def test_a_few_small_marks_in_a_grid_are_no_plot(tables):
    assert len(tables(grid(SPARSE_GRID), oval(170, 250, 14, 14), oval(250, 290, 14, 14))) == 1


def test_a_full_table_may_count_down(tables):
    assert len(tables(grid([["Age", "Staff"], ["40", "7"], ["30", "9"], ["20", "4"], ["10", "1"]]))) == 1
