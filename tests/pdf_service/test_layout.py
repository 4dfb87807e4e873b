import re

from tests.support import pdfs
from tests.support.pdfs import PROSE, bold, bookmark, lines, page, shown, text


def headings(markdown):
    return re.findall(r"^#.*", markdown, re.MULTILINE)


def test_columns_are_read_one_after_the_other_whatever_the_order_of_drawing(pdf, read):
    names = [("Fourth", 320, 300), ("First", 60, 150), ("Third", 320, 150), ("Second", 60, 300)]
    columns = (text(f"{name}. {PROSE}", x, top, width=220) for name, x, top in names)
    blocks = read(pdf(page(*columns, bold("A title that runs across both of the columns", size=18)))).split("\n\n")
    assert blocks[0] == "# A title that runs across both of the columns"
    assert blocks[1:] == [f"{name}. {PROSE}" for name in ("First", "Second", "Third", "Fourth")]


def test_a_footnote_does_not_break_into_the_text_and_running_lines_are_kept(pdf, read):
    body = [text(f"{name}. {PROSE}", x, 500, width=220) for name, x in (("Left", 60), ("Right", 320))]
    note = text("1 See the earlier agreement.", top=660, size=8)
    markdown = read(pdf(page(body[0], note, body[1], text("Annual report", top=40), text("17", 300, 770))))
    assert [block.split()[0] for block in markdown.split("\n\n")] == ["Annual", "Left.", "Right.", "1", "17"]


def test_headings_are_told_by_size_weight_and_capitals_but_captions_and_bold_sentences_are_not(pdf, read):
    candidates = [
        text("Large", top=100, size=16),
        bold("Bold", top=220),
        text("IN CAPITALS", top=340),
        bold("Table 3. Prices by year", top=460),
        bold("You must not open the case while it is switched on.", top=580),
    ]
    bodies = [text(PROSE, top=top + 22) for top in range(100, 600, 120)]
    found = headings(read(pdf(page(*candidates, *bodies))))
    assert found == ["# Large", "## Bold", "### IN CAPITALS"]


def test_a_heading_has_the_same_level_whichever_pages_are_read(product, pdf, read):
    def section(title, size):
        return page(bold(title, 120, size), text(PROSE, top=150))

    path = pdf(section("Goods", 20), section("Delivery", 14), section("Payment", 20), section("Interest", 14))
    alone = [read(path, to=n, **{"from": n}) for n in (4, 3, 2, 1)][::-1]
    assert [headings(markdown) for markdown in alone] == [["# Goods"], ["## Delivery"], ["# Payment"], ["## Interest"]]
    assert alone == [item["text"] for item in product.collect("pages", "pdf_read", path=path)]


def test_bookmarks_name_headings_that_look_like_body_text(pdf, read):
    marks = (bookmark("Terms"), bookmark("Late delivery", 1))
    path = pdf(page(*marks, text("Terms", top=120), text(PROSE, top=150), text("Late delivery", top=230)))
    assert headings(read(path)) == ["# Terms", "## Late delivery"]


def test_tags_name_headings_that_look_like_body_text(tmp_path, read):
    content = f"/H2 <</MCID 0>> BDC {shown('Late delivery', y=600)} EMC /P <</MCID 1>> BDC {shown('is', y=587)} EMC"
    structure = [
        "<</Type/StructTreeRoot/K[7 0 R 8 0 R]/ParentTree<</Nums[0[7 0 R 8 0 R]]>>>>",
        "<</Type/StructElem/S/H2/P 6 0 R/Pg 3 0 R/K 0>>",
        "<</Type/StructElem/S/P/P 6 0 R/Pg 3 0 R/K 1>>",
    ]
    catalogue = "/MarkInfo<</Marked true>>/StructTreeRoot 6 0 R"
    path = pdfs.raw(tmp_path / "a.pdf", content, entries="/StructParents 0", catalogue=catalogue, objects=structure)
    assert read(path) == "## Late delivery\n\nis"


def test_lists_nest_and_bullets_may_be_drawn_as_shapes(pdf, read):
    def dot(canvas):
        canvas.circle(84, pdfs.HEIGHT - 212, 1.6, stroke=0, fill=1)

    path = pdf(page(text("1. Open the valve", top=200), dot, text("slowly", 95, 215), text("2. Wait", top=230)))
    assert read(path) == "1. Open the valve\n   - slowly\n2. Wait"


def test_code_keeps_its_lines_and_indentation(pdf, read):
    code = [text("if late:", top=200, font="Courier"), text("charge(fee)", 60 + 4 * 6.6, 214, font="Courier")]
    assert read(pdf(page(text(PROSE), *code))).endswith("```\nif late:\n    charge(fee)\n```")


def test_a_pages_own_words_never_become_markup(pdf, read):
    said = ["# of items", "> 5 days", "Write <table> here", "| a | b |"]
    markdown = read(pdf(page(*(text(line, top=200 + 40 * n) for n, line in enumerate(said)))))
    assert markdown.split("\n\n") == ["\\# of items", "\\> 5 days", "Write \\<table> here", "\\| a | b |"]


def test_a_figure_is_given_as_the_region_that_its_crop_shows(product, pdf):
    def picture(canvas):
        window = canvas.beginPath()
        window.rect(150, 200, 300, 200)
        canvas.clipPath(window, stroke=0)
        pdfs.scan(canvas)

    (first,) = product.call("pdf_read", path=pdf(page(lines("Sales rose."), picture)))["pages"]
    assert first["figures"] == [{"x": 0.25, "y": 0.5, "w": 0.5, "h": 0.25}]
