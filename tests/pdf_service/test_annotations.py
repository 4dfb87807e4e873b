"""Form values, comments, page labels and attachments."""

import pytest

from tests.support import pdfs
from tests.support.pdfs import page, shown, text
from tests.support.product import warning_codes


def form(canvas):
    fields = canvas.acroForm
    place = {"x": 150, "height": 16}
    fields.textfield(name="f1_01[0]", value="Ada Byron", y=595, **place)
    fields.choice(name="Land", value="de", options=[("France", "fr"), ("Germany", "de")], y=565, **place)
    fields.textfield(name="pin", value="1234", fieldFlags="password", y=535, **place)
    for x, name in ((60, "post"), (200, "mail")):
        fields.checkbox(name=name, checked=name == "post", x=x, y=508, size=12)


def test_form_values_are_read_as_displayed_beside_their_labels(product, pdf, read):
    labels = [text(label, top=200 + 30 * n) for n, label in enumerate(("Name", "Country", "PIN"))]
    path = pdf(page(*labels, text("By post", 78, 290), text("By mail", 218, 290), form))
    assert " ".join(read(path, mode="lines").split()) == (
        "Name [Ada Byron] Country [Land: Germany] PIN [(hidden)] [x] By post [ ] By mail"
    )
    values = product.call("pdf_info", path=path)["form_values"]
    assert [value["value"] for value in values] == ["Ada Byron", "Germany", "(hidden)", "checked"]
    (hit,) = product.call("pdf_search", path=path, query="byron")["hits"]
    assert hit["region"]["x"] == pytest.approx(0.25, abs=0.01)


def test_a_box_with_no_label_beside_it_is_given_its_name(pdf, read):
    def boxes(canvas):
        for y, name, checked in ((600, "consent", True), (550, "newsletter", False), (500, "Check Box3", True)):
            canvas.acroForm.checkbox(name=name, checked=checked, x=60, y=y)
        for y, value in ((450, "gold"), (400, "silver")):
            canvas.acroForm.radio(name="plan", value=value, selected=value == "gold", x=60, y=y)

    found = read(pdf(page(text("Form"), boxes)), mode="lines")
    assert found.split("\n") == ["Form", "[x] consent", "[ ] newsletter", "[x]", "[x] plan: gold", "[ ] plan"]


def test_comments_say_who_made_them_and_what_they_mark(product, tmp_path, read):
    marks = (
        "<</Subtype/StrikeOut/Rect[59 697 87 710]/QuadPoints[59 710 87 710 59 697 87 697]>>"
        "<</Subtype/Text/Rect[300 700 320 720]/T(Kim)/Contents(Too {short}.)>>"
        "<</Subtype/Text/F 2/Rect[0 0 9 9]/Contents(Not shown)>>"
    )
    path = pdfs.raw(tmp_path / "a.pdf", shown("Thirty days"), entries=f"/Annots[{marks}]")
    assert read(path).split("\n\n") == ["~~Thirty~~ days", '[Strikeout on "Thirty"]', "[Comment by Kim: Too {short}.]"]
    assert "Comment by Kim: Too {short}. (page 1)" in product.result("pdf_info", path=path).content[0].text
    assert product.call("pdf_search", path=path, query="short")["total"] == 1


def test_a_page_with_nothing_but_a_typed_note_is_not_a_scan(tmp_path, read):
    note = "/Annots[<</Subtype/FreeText/Rect[60 600 300 630]/DA(/Helv 12 Tf)/Contents(Left blank)>>]"
    assert read(pdfs.raw(tmp_path / "a.pdf", "", entries=note)) == "[Text box: Left blank]"


def test_a_description_lists_only_the_first_comments_and_says_so(product, tmp_path):
    notes = "".join(f"<</Subtype/Text/Rect[0 0 9 9]/Contents(Note {n})>>" for n in range(25))
    info = product.call("pdf_info", path=pdfs.raw(tmp_path / "a.pdf", shown("a"), entries=f"/Annots[{notes}]"))
    assert (len(info["comments"]), warning_codes(info)) == (20, {"COMMENTS_CUT"})


def test_printed_page_numbers_are_given_in_reads_hits_and_the_description(product, pdf):
    def numbering(canvas):
        canvas.addPageLabel(0, "ROMAN_LOWER", 3)
        canvas.addPageLabel(3, "ARABIC", 9, "A-")

    path = pdf(page(numbering, text("Word")), *[text("Word")] * 4)
    labels = ["iii", "iv", "v", "A-9", "A-10"]
    assert [item["label"] for item in product.call("pdf_read", path=path)["pages"]] == labels
    assert [hit["label"] for hit in product.call("pdf_search", path=path, query="word")["hits"]] == labels
    runs = product.call("pdf_info", path=path)["page_labels"]
    assert [tuple(run.values()) for run in runs] == [(1, 3, "iii", "v"), (4, 5, "A-9", "A-10")]


@pytest.mark.parametrize(
    ("collection", "code"), [("/Collection<</View/D>>", "PORTFOLIO_NOT_READ"), ("", "ATTACHMENTS_NOT_READ")]
)
def test_attachments_are_named_and_only_the_catalogue_makes_a_portfolio(product, tmp_path, collection, code):
    files = "/Names<</EmbeddedFiles<</Names[(a)<</Type/Filespec/F(terms.txt)/EF<</F 6 0 R>>>>]>>>>"
    path = pdfs.raw(tmp_path / "a.pdf", shown("/Collection"), catalogue=files + collection, objects=[pdfs.stream("x")])
    assert product.call("pdf_info", path=path)["attachments"] == ["terms.txt"]
    (warning,) = product.call("pdf_read", path=path)["warnings"]
    assert (warning["code"], "terms.txt" in warning["message"]) == (code, True)


@pytest.mark.parametrize("hiding", ["1 g", "3 Tr"])
def test_a_marking_quotes_no_hidden_words(product, tmp_path, read, hiding):
    content = shown("Pay in thirty days.") + shown("Next line", y=687) + f"{hiding} " + shown("Or never", x=200)
    mark = "/Annots[<</Subtype/Highlight/Rect[58 696 320 712]/QuadPoints[58 712 320 712 58 696 320 696]>>]"
    path = pdfs.raw(tmp_path / "a.pdf", content, entries=mark)
    assert read(path).endswith('[Highlight on "Pay in thirty days."]')
    assert [comment["quote"] for comment in product.call("pdf_info", path=path)["comments"]] == ["Pay in thirty days."]
