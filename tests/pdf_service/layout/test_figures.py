import pytest

from tests.pdf_service.layout.drawings import picture, prose
from tests.support.pdfs import GRID, HEIGHT, PROSE, WIDTH, page, table, text


@pytest.fixture
def figures(pdf, read_file):
    """Each figure's left, top, width and height, in points."""

    def read(*parts):
        found = read_file(pdf(page(text(PROSE), *parts))).figures
        return [tuple(map(round, (box.x * WIDTH, box.y * HEIGHT, box.w * WIDTH, box.h * HEIGHT))) for box in found]

    return read


def test_pieces_that_touch_are_one_figure(figures):
    pieces = [picture(60, 200, 100, 100), picture(163, 200, 100, 100), picture(400, 200, 100, 100)]
    assert figures(*pieces) == [(60, 200, 203, 100), (400, 200, 100, 100)]


def test_an_icon_is_no_figure(figures):
    assert figures(picture(60, 200, 20, 20)) == []


def test_a_picture_that_fills_the_page_is_no_figure(figures):
    assert figures(picture(0, 140, WIDTH, HEIGHT - 140)) == []


def test_a_picture_under_prose_is_no_figure(figures):
    assert figures(picture(50, 280, 500, 120), text(f"{PROSE} {PROSE}", top=300)) == []


def test_a_picture_in_a_tables_cell_is_no_figure(figures):
    parts = table([["Part", "Price", "Picture"], ["Valve", "12", ""], ["Pump", "80", ""]], GRID, rowHeights=60)
    assert figures(parts, picture(300, 265, 50, 50)) == []


def test_a_figures_labels_are_read_together(first_words):
    labels = [text("North", 70, 220), text("South", 70, 380), text("East", 470, 300)]
    caption = [prose("Under", top=430), prose("Beside", 320, 430)]
    found = first_words(picture(60, 200, 480, 200), labels[0], labels[1], caption[0], labels[2], caption[1])
    assert found == ["North", "South", "East", "Under", "Beside"]


def test_a_figure_whose_bounds_reach_into_the_text_does_not_join_the_columns(first_words):
    left, right = prose("Left"), prose("Right", 320)
    assert first_words(right, left, picture(240, 190, 120, 80), text("Pump", 285, 230, size=8)) == [
        "Left",
        "Pump",
        "Right",
    ]


def test_large_type_labels_a_figure_unless_there_is_enough_for_a_poster(headings):
    parts = [picture(60, 200, 400, 200), text("Spring sale", 80, 250, size=24), text(PROSE, top=450)]
    assert headings(*parts) == []
    assert headings(*parts, text("All must go", 80, 350, size=18)) == ["Spring sale", "All must go"]


def test_pictures_above_one_another_are_two_figures(figures):
    assert figures(picture(60, 200, 100, 100), picture(60, 320, 100, 100)) == [(60, 200, 100, 100), (60, 320, 100, 100)]


def test_pictures_that_touch_stay_apart_if_together_they_would_cover_prose(figures):
    corner = [picture(60, 200, 480, 60), picture(60, 262, 60, 200)]
    assert figures(*corner, text(f"{PROSE} {PROSE}", 140, 300, width=400)) == [(60, 200, 480, 60), (60, 262, 60, 200)]


def test_a_flat_plotted_line_is_a_figure_if_it_has_an_axis_with_ticks(figures):
    def plot(canvas):
        canvas.line(100, 500, 100, 560)
        path = canvas.beginPath()
        path.moveTo(100, 510)
        path.lineTo(300, 520)
        canvas.drawPath(path)

    ticks = [text(str(tick), 88, 300 - 25 * tick, size=8) for tick in range(3)]
    assert (len(figures(plot, *ticks)), len(figures(plot, text("Rising", 60, 280, size=8)))) == (1, 0)
