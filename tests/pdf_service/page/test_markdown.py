"""A laid-out page as Markdown."""

import pytest

from docrelay_pdf.reading import markdown
from tests.support.pdfs import PROSE, page, text


def test_list_items_nest_by_their_indent(pdf, read):
    items = [text("• Goods", top=200), text("• Chairs", 80, 214), text("• Fees", top=228)]
    assert read(pdf(page(*items))) == "- Goods\n  - Chairs\n- Fees"


def test_fixed_pitch_lines_are_code_unless_the_whole_page_is_typewritten(pdf, read):
    typed = [text("start()", top=200, font="Courier"), text("stop()", top=214, font="Courier")]
    assert read(pdf(page(text(PROSE), *typed))).endswith("```\nstart()\nstop()\n```")
    assert "```" not in read(pdf(page(*typed)))


@pytest.mark.parametrize(("printed", "written"), [("# one", "\\# one"), ("Use <b> here", "Use \\<b> here")])
def test_words_that_would_be_markup_are_escaped(pdf, read, printed, written):
    assert read(pdf(text(printed))) == written


def test_a_layout_that_loses_letters_gives_way_to_plain_lines(pdf, read, monkeypatch):
    monkeypatch.setattr(markdown, "as_markdown", lambda part: ["Pay"])
    assert read(pdf(text("Pay 45"))) == "Pay 45"
