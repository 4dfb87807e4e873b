import pytest

from tests.pdf_service.layout.drawings import BOLD, ITALIC, SERIF, coloured, field, prose, sideways, stacked
from tests.support import pdfs
from tests.support.pdfs import GRID, PROSE, bold, bookmark, shown, table, text

# A line whose baseline is at 200 stands between these, as a heading would.
ABOVE, BELOW = text(PROSE, top=130), text(PROSE, top=222)
LONG_SENTENCE = "You must not open the case of the pump while it is switched on, or while it is still warm."


def line(words, **options):
    return text(words, top=200, **options)


@pytest.mark.parametrize(
    ("words", "options"),
    [
        pytest.param("Late delivery", {"size": 16}, id="much larger"),
        pytest.param("Late delivery", {"size": 13}, id="a little larger"),
        pytest.param("Late delivery", {"font": BOLD}, id="bold"),
        pytest.param("Late delivery", {"font": ITALIC}, id="italic"),
        pytest.param("Late delivery", {"font": SERIF}, id="in another face"),
        pytest.param("LATE DELIVERY", {}, id="in capitals"),
        pytest.param("2.1 Late delivery", {}, id="numbered as a subsection"),
        pytest.param("2. LATE DELIVERY", {}, id="numbered and in capitals"),
        pytest.param("Late delivery", {"font": "Times-Bold", "size": 9.5}, id="small, bold and in another face"),
        pytest.param("LATE DELIVERY", {"font": SERIF, "size": 9.5}, id="small, in capitals and in another face"),
        pytest.param("2. Late delivery", {"font": ITALIC}, id="numbered and italic"),
        pytest.param("2. Late delivery", {"font": SERIF}, id="numbered and in another face"),
        pytest.param("2. Late delivery of the goods.", {"font": BOLD}, id="numbered and bold, with a stop"),
        pytest.param("Late delivery.", {"font": BOLD}, id="bold and brief, with a stop"),
        pytest.param("delivery", {"size": 24}, id="in lower case but very large"),
        pytest.param("npm and delivery", {"font": BOLD, "size": 13}, id="in lower case but bold and larger"),
        pytest.param("eBay and delivery", {"font": BOLD}, id="opening with a name"),
    ],
)
def test_a_line_between_paragraphs_is_a_heading_if_it_is(headings, words, options):
    assert headings(ABOVE, line(words, **options), BELOW) == [words]


def test_a_line_in_a_colour_of_its_own_is_a_heading(headings):
    assert headings(ABOVE, coloured(line("Late delivery")), BELOW) == ["Late delivery"]


@pytest.mark.parametrize(
    ("words", "options"),
    [
        pytest.param("Late delivery", {}, id="in the body's type"),
        pytest.param("2. Late delivery", {}, id="numbered as a list's item"),
        pytest.param("A) LATE DELIVERY", {}, id="lettered as a list's item"),
        pytest.param("Late delivery", {"size": 9.5}, id="only smaller"),
        pytest.param("Late delivery", {"font": "Times-Bold", "size": 7}, id="fine print"),
        pytest.param("Late delivery", {"font": "Courier"}, id="code"),
        pytest.param("NATO", {}, id="an acronym"),
        pytest.param("The terms are these:", {"font": ITALIC}, id="an italic lead-in"),
        pytest.param("Do not open the case.", {"font": BOLD}, id="a bold statement"),
        pytest.param("You must not open the case while it runs.", {"size": 13}, id="a larger sentence"),
        pytest.param("Do not open it " * 5, {"font": BOLD}, id="bold and long"),
        pytest.param("Do not open it now " * 3, {"font": SERIF}, id="in another face and long"),
        pytest.param("and late delivery", {"font": BOLD}, id="in lower case"),
    ],
)
def test_a_line_between_paragraphs_is_no_heading_if_it_is(headings, words, options):
    assert headings(ABOVE, line(words, **options), BELOW) == []


@pytest.mark.parametrize(
    "words",
    [
        "Table 3. Prices by year",
        "Source: our own survey",
        "• Late delivery",
        "(Continued)",
        "Dear Customer,",
        "Force = mass times speed",
        "Write to sales@ash.example",
        "12 March 2024",
        "Page 3 of 12",
        "Late delivery ........ 12",
        "EUR 1,250,000.00",
    ],
)
def test_some_words_are_no_heading_however_large(headings, words):
    assert headings(ABOVE, line(words, size=16), BELOW) == []


def test_a_contents_entry_is_no_heading(headings):
    assert headings(ABOVE, line("Late delivery", size=16), line("12", x=500, size=16), BELOW) == []


def test_four_large_lines_are_no_heading(headings):
    large = text("Terms for the sale of goods and the supply of services", top=300, size=18, width=130)
    assert headings(ABOVE, BELOW, large) == []


def test_a_pull_quote_is_no_heading(headings):
    assert headings(ABOVE, BELOW, text(LONG_SENTENCE, top=300, size=16), text(PROSE, top=380)) == []


def test_sideways_text_is_no_heading(headings):
    assert headings(ABOVE, BELOW, sideways("Sales by year", 100, 500, size=18)) == []


def test_a_label_with_its_field_is_no_heading(headings):
    assert headings(ABOVE, line("Name of the buyer", font=BOLD), field("12", 200, 200), BELOW) == []


def test_a_title_needs_no_text_under_it_but_a_bold_line_does(headings):
    assert headings(ABOVE, line("Appendices", size=18)) == ["Appendices"]
    assert headings(ABOVE, line("Ash Limited", font=BOLD), text("Sales office", top=222)) == []


def test_a_captions_title_under_its_label_is_no_heading(headings):
    assert headings(ABOVE, text("Table 3", top=180), line("Prices by year", font=BOLD), BELOW) == []


def test_a_plain_numbered_line_over_its_first_subsection_is_a_heading(headings):
    found = headings(ABOVE, text("2 Delivery", top=180), line("2.1 Late delivery"), BELOW)
    assert found == ["2 Delivery", "2.1 Late delivery"]


def test_a_numbered_line_over_the_next_clause_is_no_heading(headings):
    assert headings(ABOVE, line("2.1 Delivery is free"), text(f"2.2 {PROSE}", top=222)) == []


def test_large_lines_with_no_text_between_them_are_a_list(headings):
    names = stacked("Ash Limited", "Birch Limited", "Cedar Limited", top=300, leading=40, size=16)
    assert "Ash Limited" not in headings(ABOVE, BELOW, names)


def test_a_title_over_two_paragraphs_is_no_list(headings):
    assert headings(line("Late delivery", size=16), BELOW, text(PROSE, top=300)) == ["Late delivery"]


def test_a_bold_label_with_a_value_beside_it_is_no_heading(headings):
    assert headings(ABOVE, line("Buyer", font=BOLD), line("Ash Limited", x=300), BELOW) == []


def test_a_bold_value_close_under_its_label_is_no_heading(headings):
    assert headings(ABOVE, text("Sold to", top=187), line("Ash Limited", font=BOLD), BELOW) == []


def test_a_cramped_heading_is_known_by_the_style_of_another(headings):
    first = [bold("Goods", 110), ABOVE, text("See below", top=187)]
    assert headings(*first, line("Late delivery", font=BOLD), BELOW) == ["Goods", "Late delivery"]
    assert headings(*first, line("Mind the step!", font=BOLD), BELOW) == ["Goods"]
    assert headings(*first, line("Ash Limited", font=BOLD), text("Sales office", top=222)) == ["Goods"]


def test_an_italic_line_is_no_heading_over_a_few_words(headings):
    assert (
        headings(
            ABOVE,
            line("Yours faithfully", font=ITALIC),
            text("The sales office of Ash Limited, for the board", top=222),
        )
        == []
    )


def test_an_italic_line_that_is_nearer_the_text_above_is_no_heading(headings):
    assert headings(ABOVE, text("Ash Limited", top=178, font=ITALIC), BELOW) == []


def test_a_line_of_a_sidebar_is_no_heading_for_the_sidebars_type(headings):
    body = text(PROSE * 3, top=400)
    assert headings(line("Late delivery", font=SERIF), text(PROSE, top=222, font=SERIF), body) == []
    assert headings(line("Late delivery", size=13), text(PROSE[:110], top=225, size=13), body) == []


def test_a_covers_long_title_is_not_taken_for_its_body(headings):
    title = "Terms for the sale of goods and the supply of services to firms abroad"
    details = stacked(
        "Issued by the sales office of Ash Limited",
        "For all buyers and their agents",
        "Second edition, with the new prices",
        top=400,
        leading=30,
    )
    assert headings(text(title, top=200, size=20), details) == [title]


def test_many_short_lines_of_small_print_do_not_set_the_bodys_size(headings):
    small_print = stacked(*["Valves and pumps of all sizes are kept in stock"] * 12, top=400, leading=22, size=8)
    assert headings(ABOVE, line("Late delivery"), BELOW, small_print) == []


def test_footnotes_that_outweigh_the_text_do_not_set_the_bodys_size(headings):
    assert headings(line("See below"), prose("Text", top=222), text(PROSE * 3, top=500, size=8)) == []


def test_an_introduction_in_larger_type_does_not_set_the_bodys_size(headings):
    introduction = text(LONG_SENTENCE, top=100, size=15, width=160)
    assert headings(introduction, line("Late delivery", font=BOLD), text(PROSE * 4, top=222)) == ["Late delivery"]


def test_a_bookmark_names_its_heading_without_the_number(headings):
    assert headings(bookmark("Late Delivery"), ABOVE, line("7. Late delivery"), BELOW) == ["7. Late delivery"]


def test_a_bookmark_makes_no_heading_of_a_running_header_or_a_caption(headings):
    marks = [bookmark("Delivery"), bookmark("Table 3. Prices")]
    assert headings(*marks, text("Delivery", top=40), ABOVE, line("Table 3. Prices"), BELOW) == []


@pytest.mark.parametrize(("count", "start"), [(2, "## and"), (4, "and")])
def test_a_heading_tag_counts_unless_it_is_on_a_whole_paragraph(tmp_path, read_file, count, start):
    lines = "".join(shown("and the buyer shall inspect them", y=600 - 14 * n) for n in range(count))
    structure = [
        "<</Type/StructTreeRoot/K[7 0 R]/ParentTree<</Nums[0[7 0 R]]>>>>",
        "<</Type/StructElem/S/H2/P 6 0 R/Pg 3 0 R/K 0>>",
    ]
    tagged = {"entries": "/StructParents 0", "catalogue": "/MarkInfo<</Marked true>>/StructTreeRoot 6 0 R"}
    path = pdfs.raw(tmp_path / "a.pdf", f"/H2 <</MCID 0>> BDC {lines} EMC", objects=structure, **tagged)
    assert read_file(path).text.startswith(start)


def test_a_heading_is_bold_even_if_its_number_is_not(headings):
    assert headings(ABOVE, line("12"), line("Fees", x=76, font=BOLD), BELOW) == ["12 Fees"]


def test_small_capitals_count_at_the_size_of_their_initials(headings):
    assert headings(ABOVE, line("A", size=16), line("SHORT HISTORY", x=76, size=12)) == ["A SHORT HISTORY"]


def test_a_little_larger_is_enough_over_larger_text_if_it_is_bold(headings):
    under, body = text(PROSE[:110], top=225, size=13), text(PROSE * 3, top=400)
    assert headings(line("Late delivery", size=13, font=BOLD), under, body) == ["Late delivery"]


def test_a_small_bold_line_over_small_print_is_no_heading(headings):
    small = [line("Late delivery", font="Times-Bold", size=9.5), text(PROSE[:90], top=222, size=8)]
    assert headings(ABOVE, *small) == []


@pytest.mark.parametrize("font", [BOLD, ITALIC])
def test_a_line_does_not_stand_out_by_what_the_body_has_too(headings, font):
    parts = [text(PROSE, top=130, font=font), line("Late delivery", font=font), text(PROSE, top=222, font=font)]
    assert headings(*parts) == []


def test_a_captions_title_beside_its_label_is_no_heading(headings):
    assert headings(ABOVE, line("Table 3"), line("Prices by year", x=200, font=BOLD), BELOW) == []


def test_a_heading_may_follow_a_whole_caption(headings):
    caption = text("Table 3. Prices by year", top=180)
    assert headings(ABOVE, caption, line("Late delivery", font=BOLD), BELOW) == ["Late delivery"]


def test_a_numbered_line_over_a_few_words_is_no_heading(headings):
    assert headings(ABOVE, line("2.1 Valves"), text("In stock", top=222), text(PROSE, top=260)) == []


def test_a_heading_in_capitals_over_two_in_lower_case_is_no_list(headings):
    titles = stacked("TERMS", "Part one", "Goods", top=300, leading=40, size=16)
    assert "TERMS" in headings(ABOVE, BELOW, titles)


def test_a_bold_line_over_a_table_is_a_heading(headings):
    prices = table([["Part", "Price", "Stock"], ["Valve", "12", "4"], ["Pump", "80", "2"]], GRID, top=215)
    assert headings(ABOVE, line("Prices", font=BOLD), prices) == ["Prices"]


def test_a_heading_may_open_the_second_column(headings):
    second = [line("Late delivery", x=320, font=ITALIC), prose("Right", 320, 222)]
    assert headings(prose("Left"), prose("Lower", top=320), *second) == ["Late delivery"]


@pytest.mark.parametrize(
    "under", [text("The fees are these:", top=222), table([["a", "1"], ["b", "2"]] * 2, GRID, top=210)]
)
def test_an_italic_heading_may_lead_a_table_or_its_introduction(headings, under):
    assert headings(ABOVE, line("Late delivery", font=ITALIC), under, text(PROSE, top=400)) == ["Late delivery"]


def test_a_bold_subheading_may_stand_close_under_its_heading(headings):
    assert headings(bold("Goods", 187, 13), line("Late delivery", font=BOLD), BELOW) == ["Goods", "Late delivery"]


def test_a_title_is_a_heading_on_a_page_with_no_other_text(headings):
    assert headings(line("Late delivery", size=24)) == ["Late delivery"]


def test_a_numbered_heading_at_the_very_top_is_no_running_header(headings):
    assert headings(bold("5. Late delivery", 50), text(PROSE, top=100)) == ["5. Late delivery"]


def test_chinese_text_is_measured_in_words_though_it_has_no_spaces(read_file, tmp_path):
    content = shown("AB", y=600, size=13) + shown("CD" * 20, y=575)
    path = pdfs.mapped(tmp_path / "a.pdf", content, dict(zip("ABCD", "提示公司", strict=True)))
    assert read_file(path).text.startswith("# 提示")


def test_a_few_words_with_initial_capitals_between_paragraphs_are_a_heading(headings):
    assert headings(ABOVE, line("Terms of Delivery"), BELOW) == ["Terms of Delivery"]


@pytest.mark.parametrize(
    "parts",
    [
        pytest.param((text("Signed for the buyer by", top=170), BELOW), id="in the middle of a sentence"),
        pytest.param((ABOVE, text(f"and {PROSE}", top=222)), id="opening a sentence"),
    ],
)
def test_a_name_on_a_line_of_its_own_is_no_heading(headings, parts):
    assert headings(line("Maria Lopez"), *parts) == []


@pytest.mark.parametrize(("top", "found"), [(84, ["Terms of Delivery"]), (50, [])], ids=["title", "running header"])
def test_a_plain_title_may_open_the_page_under_its_margin(headings, top, found):
    assert headings(text("Terms of Delivery", top=top), text(PROSE, top=top + 30)) == found


def test_the_end_of_a_sentence_in_large_type_is_no_heading(headings):
    assert headings(ABOVE, line("delivery.", font=BOLD, size=16), BELOW) == []


def test_a_large_remark_at_the_foot_is_no_heading(headings):
    assert headings(ABOVE, line("See the notes.", size=16)) == []


def test_the_authors_between_a_title_and_an_abstract_are_no_heading(headings):
    front = [text("Late Deliveries", top=110, size=20), text("Ann Lee, Tom Ford", top=150, size=15)]
    assert headings(*front, line("Abstract", font=BOLD), BELOW) == ["Late Deliveries", "Abstract"]


@pytest.mark.parametrize(("size", "found"), [(30, ["2", "Delivery"]), (11, ["Delivery"])])
def test_a_large_number_over_a_chapters_title_is_a_heading_too(headings, size, found):
    assert headings(text("2", top=140, size=size), line("Delivery", size=20), BELOW) == found
