import re

import pytest

from tests.pdf_service.layout.drawings import stacked
from tests.support.pdfs import PROSE, bold, bookmark, page, text


@pytest.fixture
def levels(pdf, read_file):
    """The headings of a document's last page, with their marks."""
    return lambda *pages: re.findall(r"^#.*", read_file(pdf(*pages), len(pages)).text, re.MULTILINE)


def sections(*headings):
    """A page of bold headings, each given as its words and size, with a paragraph under each."""
    parts = []
    for number, (words, size) in enumerate(headings):
        top = 120 + 90 * number
        parts += [bold(words, top, size), text(PROSE, top=top + 22)]
    return page(*parts)


def test_a_deeper_number_is_a_lower_level(levels):
    assert levels(sections(("2 Goods", 14), ("2.3 Faults", 14))) == ["# 2 Goods", "## 2.3 Faults"]


def test_capitals_rank_higher_but_an_acronym_does_not(levels):
    found = levels(sections(("DELIVERY", 14), ("Faults", 14), ("VAT", 14)))
    assert found == ["# DELIVERY", "## Faults", "## VAT"]


def test_a_bookmarks_depth_holds_for_headings_of_the_same_style(levels):
    marks = page(bookmark("Terms"), bookmark("Goods", 1))
    assert levels(page(marks, sections(("Goods", 14), ("Faults", 14)))) == ["## Goods", "## Faults"]


def test_the_sizes_of_a_cover_push_no_heading_down(levels):
    cover = page(bold("Terms of sale", 200, 30), bold("Second edition", 300, 22))
    assert levels(cover, sections(("Goods", 16)), sections(("Faults", 16), ("Notice", 13))) == [
        "## Faults",
        "### Notice",
    ]


def test_among_many_styles_one_that_is_used_once_pushes_no_heading_down(levels):
    found = levels(sections(("Terms", 26), ("Preface", 22), ("Goods", 18), ("Prices", 18), ("Tax", 15), ("Fees", 13)))
    assert found == ["# Terms", "## Preface", "## Goods", "## Prices", "### Tax", "### Fees"]


def test_a_large_line_at_the_top_of_many_pages_is_a_running_header(levels):
    headed = page(bold("Ash Limited", 50, 18), text(PROSE, top=120))
    assert levels(headed) == ["# Ash Limited"]
    assert levels(headed, headed) == []


def test_a_heading_lower_down_may_open_every_page(levels):
    assert levels(*[sections(("Order form", 18))] * 2) == ["# Order form"]


def test_a_page_of_small_print_is_judged_by_the_documents_body(levels):
    notes = page(text("See below", top=120), text(PROSE, top=145, size=8))
    assert levels(page(text(PROSE * 3)), notes) == []


def test_a_page_in_larger_type_is_judged_by_its_own_body(levels):
    large = page(stacked("See below", top=120, size=16), text(PROSE, top=160, size=16))
    assert levels(page(text(PROSE * 3)), large) == []


def test_a_bookmarked_line_is_a_heading_even_at_the_top_of_many_pages(levels):
    headed = page(bold("Order form", 50, 18), text(PROSE, top=120))
    assert levels(headed, page(bookmark("Order form"), headed)) == ["# Order form"]


def test_no_heading_is_lower_than_a_smaller_one_that_a_bookmark_puts_at_the_top(levels):
    found = levels(page(bookmark("Goods"), sections(("Terms", 22), ("Preface", 18), ("Goods", 14))))
    assert found == ["# Terms", "# Preface", "# Goods"]


def test_a_style_that_the_survey_missed_goes_under_the_nearest_larger_one(levels):
    assert levels(*[sections(("Goods", 18))] * 19, sections(("Faults", 14))) == ["## Faults"]


def test_the_survey_reads_a_page_for_each_depth_of_bookmark(pdf, read_file):
    pages = [page(text(PROSE))] * 20
    pages[0] = page(bookmark("Terms"), sections(("Terms", 18)))
    pages[4] = page(bookmark("Part one", 1), bookmark("Goods", 2), sections(("Goods", 14)))
    pages[19] = sections(("Faults", 14))
    assert read_file(pdf(*pages), 20).text.startswith("### Faults")


def test_a_title_on_two_pages_of_many_is_no_running_header(levels):
    headed = page(bold("Order form", 50, 18), text(PROSE, top=120))
    assert levels(headed, *[page(text(PROSE))] * 5, headed) == ["# Order form"]


def test_the_survey_reads_pages_from_the_middle_too(levels):
    plain = [page(text(PROSE))] * 9
    assert levels(*plain, page(text(PROSE)), sections(("Goods", 18)), *plain, sections(("Faults", 14))) == ["## Faults"]
