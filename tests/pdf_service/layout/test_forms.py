"""A form's value is read with its own label."""

from docrelay_pdf.layout.forms import boxed_text
from docrelay_pdf.page.joining import TextJoiner
from docrelay_pdf.page.lines import phrases
from tests.pdf_service.layout.drawings import field, rule
from tests.support.pages import content_of
from tests.support.pdfs import HEIGHT, page, text


def wall(x, top, height=26):
    return lambda canvas: canvas.line(x, HEIGHT - top, x, HEIGHT - top - height)


def row_of_boxes(top, *labels):
    """Boxes 160 points wide, which are open at the outer sides."""
    walls = [wall(60 + 160 * n, top) for n in range(1, len(labels))]
    printed = [text(label, 64 + 160 * n, top + 8, size=7) for n, label in enumerate(labels)]
    return page(rule(60, top, 160 * len(labels)), rule(60, top + 26, 160 * len(labels)), *walls, *printed)


def tick(x, top):
    return lambda canvas: canvas.acroForm.checkbox(x=x, y=HEIGHT - top - 1, size=9, name=f"c_{x}_{top}")


NAMES = row_of_boxes(200, "First name", "Last name", "Number")


def test_a_field_follows_the_label_of_its_own_box(blocks):
    assert blocks(NAMES, field("Byron", 224, 221, name="f_1")) == ["First name", "Last name [Byron]", "Number"]


def test_printed_values_follow_their_labels_too(pdf):
    values = [text(value, 64 + 160 * n, 221) for n, value in enumerate(("Ada", "Byron", "1815"))]
    sheet = content_of(pdf(page(NAMES, *values))).sheets[0]
    (row,) = boxed_text(phrases(sheet.words), sheet, TextJoiner(sheet)).zones
    assert [block.text for block in row.blocks] == ["First name Ada", "Last name Byron", "Number 1815"]


def test_a_field_follows_the_caption_under_its_line(blocks):
    fields = [field("Byron", 60, 200, name="f_1"), field("Ada", 60, 230, name="f_2")]
    found = blocks(*fields, text("Family name", 60, 211, size=7), text("Given name", 60, 241, size=7))
    assert found == ["Family name [Byron]", "Given name [Ada]"]


def test_a_field_keeps_the_label_over_it(blocks):
    fields = [field("Byron", 60, 200, name="f_1"), field("Ada", 60, 228, name="f_2")]
    found = blocks(*fields, text("Family name", 60, 186, size=7), text("Given name", 60, 212, size=7))
    assert " ".join(found) == "Family name [Byron] Given name [Ada]"


def test_a_box_to_tick_goes_with_the_words_after_it(blocks):
    assert "[ ] Single" in " | ".join(blocks(text("Single", 213, 200), text("Status", 60, 200), tick(200, 200)))


def test_amounts_and_their_line_numbers_are_read_with_their_labels(blocks):
    parts = [wall(300, 188, 72), wall(325, 188, 72), wall(480, 188, 72), rule(300, 260, 180)]
    for n, label in enumerate(("Wages", "Interest", "Dividends", "Pensions")):
        top = 200 + 18 * n
        parts += [text(label, 60, top), text(str(n + 1), 306, top), rule(300, top - 12, 180)]
        parts.append(field(f"70{n}", 328, top, name=f"f_{n}"))
    assert blocks(*parts)[:2] == ["Wages 1 [700]", "Interest 2 [701]"]


def test_a_field_that_is_drawn_apart_joins_the_line_whose_number_it_repeats(blocks):
    labels = [text("25 Moving expenses", 60, 200), text("26 Tuition fees", 60, 218)]
    numbers = [text("25", 400, 200), text("27", 400, 218)]
    found = blocks(*labels, *numbers, field("70", 420, 200, name="f_1"), field("80", 420, 218, name="f_2"))
    assert found == ["25 Moving expenses 25 [70]", "26 Tuition fees", "27 [80]"]


def test_a_field_with_a_word_of_its_own_joins_no_other_line(blocks):
    found = blocks(text("Date of birth", 60, 200), text("Date", 390, 200), field("1815", 420, 200, name="f_1"))
    assert "Date [1815]" in found


def labelled_box(x, top, width, height, label, *values):
    printed = [text(value, x + 4, top + 20 + 11 * n, size=9) for n, value in enumerate(values)]
    return page(
        lambda canvas: canvas.rect(x, HEIGHT - top - height, width, height),
        text(label, x + 4, top + 8, size=7),
        *printed,
    )


def test_boxes_of_many_sizes_are_read_one_by_one(blocks):
    found = blocks(
        labelled_box(60, 200, 200, 52, "Employee", "Jane Roe", "5 Elm Street"),
        labelled_box(260, 200, 160, 26, "1 Wages", "48,500"),
        labelled_box(260, 226, 160, 26, "2 Tips", "900"),
        labelled_box(60, 252, 90, 26, "3 State", "IL"),
        labelled_box(150, 252, 270, 26, "4 State tax", "1,535"),
    )
    assert found == [
        "Employee Jane Roe 5 Elm Street",
        "1 Wages 48,500",
        "2 Tips 900",
        "3 State IL",
        "4 State tax 1,535",
    ]
