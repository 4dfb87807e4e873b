import pytest

from tests.pdf_service.layout.drawings import BOLD, ENDED, FULL, SERIF, field, stacked
from tests.support import pdfs
from tests.support.pdfs import PROSE, bold, shown, text


@pytest.mark.parametrize(
    "lines",
    [
        pytest.param([FULL, "Ash Limited."], id="a full line"),
        pytest.param([ENDED, "Ash Limited pays."], id="a sentence that ends at the margin"),
        pytest.param([FULL, "the buyer or by", "its agent."], id="a short line in the middle of a sentence"),
        pytest.param([FULL, "12. The buyer pays."], id="a number that falls at the start of a line"),
        pytest.param([FULL, (20, "Ash Limited.")], id="an indent in the middle of a sentence"),
        pytest.param([ENDED, (20, FULL), (20, "the buyer.")], id="a hanging indent"),
        pytest.param([f"1. {ENDED}", (14, "Ash Limited pays.")], id="an indent under a marker"),
        pytest.param([(20, FULL), "Ash Limited."], id="the line after an indented first one"),
        pytest.param([ENDED, "Figure 2 shows the route."], id="a sentence about a figure"),
        pytest.param([FULL, (125, "Ash Limited and"), (131, "Birch Limited")], id="centred lines"),
    ],
)
def test_a_paragraph_goes_on_after(blocks, lines):
    assert len(blocks(stacked(*lines))) == 1


@pytest.mark.parametrize(
    ("first", "second"),
    [
        pytest.param([FULL, "the buyer"], ["Payment is due"], id="a short line"),
        pytest.param([FULL, "the buyer."], ["eBooks are not sent."], id="a short line that ends its sentence"),
        pytest.param([FULL], ["•Valves"], id="a bullet"),
        pytest.param([ENDED], ["2. Wait a minute"], id="a number after a sentence"),
        pytest.param([f"a) {FULL}"], ["b) wait a minute"], id="the next item of a list"),
        pytest.param([ENDED], [(20, FULL), "the buyer."], id="a first-line indent"),
        pytest.param([FULL, (20, FULL)], ["Birch, A. Carriage."], id="the end of a hanging indent"),
        pytest.param([f"{FULL} ........ 12"], ["Payment"], id="an entry of a table of contents"),
        pytest.param([f"{FULL} . . . . 12"], ["Payment"], id="an entry with a spaced leader"),
        pytest.param([FULL, "the buyer"], ["2. Wait a minute"], id="a number after a short line"),
        pytest.param([ENDED], [(20, "Ash Limited pays.")], id="an indented last line"),
        pytest.param(["Valves"], ["Pumps"], id="a narrow list"),
    ],
)
def test_a_paragraph_starts_at(blocks, first, second):
    assert blocks(stacked(*first, *second)) == blocks(stacked(*first)) + blocks(stacked(*second))


def test_space_between_full_lines_starts_a_paragraph(blocks):
    assert blocks(stacked(ENDED, ENDED, leading=22)) == [ENDED, ENDED]


def test_double_spacing_is_learnt_from_the_lines_that_run_on(blocks):
    assert len(blocks(stacked(FULL, FULL.lower(), "Ash Limited.", leading=22))) == 1


def test_a_change_of_face_starts_a_paragraph(blocks):
    assert len(blocks(bold(FULL, 186), stacked(FULL, "the buyer."))) == 2


def test_a_bold_label_starts_a_caption(blocks):
    caption = [bold("Figure 2.", 214), text("The route", 110, 214)]
    assert blocks(stacked(ENDED), *caption) == [ENDED, "Figure 2. The route"]


def test_each_line_of_a_form_stands_alone(blocks):
    found = blocks(text(FULL, top=200), field("Ash", 390, 200), text("and is paid for in advance", top=214))
    assert found == [f"{FULL} [Entry: Ash]", "and is paid for in advance"]


def test_a_tagged_heading_is_parted_from_the_text_under_it(tmp_path, read_file):
    content = f"/H2 <</MCID 0>> BDC {shown(FULL, y=600)} EMC /P <</MCID 1>> BDC {shown('the buyer', y=587)} EMC"
    structure = [
        "<</Type/StructTreeRoot/K[7 0 R 8 0 R]/ParentTree<</Nums[0[7 0 R 8 0 R]]>>>>",
        "<</Type/StructElem/S/H2/P 6 0 R/Pg 3 0 R/K 0>>",
        "<</Type/StructElem/S/P/P 6 0 R/Pg 3 0 R/K 1>>",
    ]
    catalogue = "/MarkInfo<</Marked true>>/StructTreeRoot 6 0 R"
    path = pdfs.raw(tmp_path / "a.pdf", content, entries="/StructParents 0", catalogue=catalogue, objects=structure)
    assert read_file(path).text == f"## {FULL}\n\nthe buyer"


def test_a_title_that_is_broken_by_hand_is_one_heading(headings):
    title = stacked("Terms", "For the Sale of Goods", size=20, leading=32)
    assert headings(title, text(PROSE, top=300)) == ["Terms For the Sale of Goods"]


def test_a_bold_heading_that_is_broken_short_is_one_heading(headings):
    heading = stacked("Terms for the Sale of", "Goods and Services", font=BOLD)
    assert headings(heading, text(PROSE, top=228)) == ["Terms for the Sale of Goods and Services"]


def test_a_change_of_size_starts_a_paragraph(blocks):
    assert blocks(text(FULL, top=200), text("prices exclude tax", top=212, size=9)) == [FULL, "prices exclude tax"]


def test_a_line_over_two_columns_joins_neither(blocks):
    columns = [text("the left one", top=214), text("the right one", 300, 214)]
    assert blocks(text(FULL, top=200), *columns) == [FULL, "the left one", "the right one"]


def test_a_stray_subscript_does_not_part_two_lines(blocks):
    assert f"{FULL} the buyer." in blocks(stacked(FULL, "the buyer."), text("x", 80, 207, size=5))


def test_a_tab_before_a_page_number_ends_an_entry(blocks):
    entry = [text("Delivery", top=200), text("12", 400, 200)]
    assert blocks(*entry, text("Payment of the price", top=214)) == ["Delivery 12", "Payment of the price"]


def test_a_change_of_font_starts_a_paragraph_only_after_a_sentence(blocks):
    quoted = text("The Carriage of Goods", top=214, font=SERIF)
    assert len(blocks(stacked(FULL), quoted)) == 1
    assert len(blocks(stacked(ENDED), quoted)) == 2


def test_large_lines_are_two_titles_if_the_second_is_numbered_or_in_another_style(headings):
    first, body = text("Terms", top=200, size=20), text(PROSE, top=300)
    assert headings(first, text("1. Goods", top=232, size=20), body) == ["Terms", "1. Goods"]
    assert headings(first, bold("Goods", 232, 20), body) == ["Terms", "Goods"]


def test_short_bold_lines_stay_apart(blocks):
    assert len(blocks(stacked("Ash Limited", "Sales Office for the North", font=BOLD))) == 2


def test_a_line_of_mostly_small_capitals_stays_in_its_paragraph(blocks):
    small_capitals = [text("the", top=214), text("UNITED NATIONS", 80, 214, size=9)]
    assert blocks(stacked(FULL), *small_capitals) == [f"{FULL} the UNITED NATIONS"]


def test_a_paragraph_is_cut_by_its_own_leading_and_not_the_pages(blocks):
    double_spaced = stacked(FULL, FULL.lower(), "Ash Limited.", top=400, leading=22)
    assert len(blocks(text(f"{PROSE} {PROSE}", width=220), double_spaced)) == 2
