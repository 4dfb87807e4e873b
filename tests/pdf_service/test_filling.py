"""pdf_edit: filling and flattening forms, and typing on a page."""

import pikepdf
import pytest
from PIL import ImageChops

from docrelay_pdf.writing.typesetting.direction import stretches
from tests.support import pdfs
from tests.support.pdfs import PROSE, lines, page, shown
from tests.support.product import warning_codes
from tests.support.written import (
    changed_region,
    lies_within,
    passes_qpdf,
    poppler_picture,
    poppler_text,
    unpacked,
)

REGION = {"x": 0.3, "y": 0.4, "w": 0.4, "h": 0.05}


def application(canvas):
    fields = canvas.acroForm
    plain = {"x": 150, "height": 18, "width": 200}
    fields.textfield(name="name", y=600, **plain)
    fields.textfield(name="town", value="Leeds", y=570, **plain)
    fields.textfield(name="number", fieldFlags="readOnly", y=540, **plain)
    fields.textfield(name="code", fieldFlags="comb", maxlen=5, y=510, **plain)
    fields.textfield(name="story", fieldFlags="multiline", maxlen=None, x=150, y=380, height=110, width=200)
    fields.choice(name="land", value="de", options=[("France", "fr"), ("Germany", "de")], y=340, **plain)
    fields.checkbox(name="post", x=60, y=300)
    for y, value in ((250, "gold"), (200, "silver")):
        fields.radio(name="plan", value=value, selected=False, x=60, y=y)
    canvas.linkURL("https://example.com/terms", (60, 100, 200, 120))


@pytest.fixture
def form(pdf):
    return pdf(page(lines("Application"), application))


def fill(values, **options):
    return {"op": "fill", "values": values, **options}


def fields(product, path):
    return {field["name"]: field for field in product.call("pdf_read", path=path, mode="fields")["fields"]}


def one_field(path, entries, form="", page_entries=""):
    widget = f"<</Subtype/Widget/T(a)/Rect[60 600 260 620]/DA(/F 10 Tf 0 g){entries}>>"
    catalogue = f"/AcroForm<</Fields[6 0 R]/DR<</Font<</F 5 0 R>>>>{form}>>"
    return pdfs.raw(path, "", entries=f"/Annots[6 0 R]{page_entries}", catalogue=catalogue, objects=[widget])


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("name", "Zoë (Ada) \\"),
        ("code", "12345"),
        ("story", PROSE),
        ("land", "France"),
        ("post", True),
        ("plan", "silver"),
    ],
)
def test_a_value_is_stored_and_drawn_in_its_field(product, form, edit, name, value):
    old_bytes, before = form.read_bytes(), poppler_picture(form)
    assert warning_codes(edit(form, fill({name: value}))) == set()
    field = fields(product, form)[name]
    assert field["value"] == value
    region = field["region"] | ({"h": 0.1} if name == "plan" else {})
    assert lies_within(changed_region(before, poppler_picture(form)), region)
    assert form.read_bytes().startswith(old_bytes) and passes_qpdf(form)


@pytest.mark.parametrize(
    ("value", "other"), [("Łoś", "Żoć"), ("Ελλάδα", "Σπάρτη"), ("שלום", "תודה"), ("سلام", "شكرا"), ("कमल", "नगर")]
)
def test_any_script_is_drawn_in_its_own_letters_and_can_be_found(product, form, edit, value, other):
    drawn = []
    for number, text in enumerate((other, value)):
        output = form.with_name(f"{number}.pdf")
        edit(form, fill({"name": text}, flatten=True), output_path=output)
        drawn.append(poppler_picture(output))
    assert ImageChops.difference(*drawn).getbbox()
    assert product.call("pdf_search", path=output, query=value)["total"] == 1


def test_both_brackets_of_a_pair_take_one_direction():
    assert stretches("שלום Acme (UK)", from_the_right=True) == [("Acme (UK)", False), ("שלום ", True)]


def test_a_comb_spreads_its_letters_over_its_cells(product, form, edit):
    before = poppler_picture(form)
    edit(form, fill({"code": "11111"}))
    assert changed_region(before, poppler_picture(form))["w"] > 0.75 * fields(product, form)["code"]["region"]["w"]


def test_a_choice_stores_its_export_value(form, edit):
    edit(form, fill({"land": "France"}))
    with pikepdf.open(form) as written:
        assert [field.V for field in written.Root.AcroForm.Fields if field.T == "land"] == ["fr"]


def test_a_turned_field_is_drawn_along_its_length(tmp_path, edit):
    path = one_field(tmp_path / "a.pdf", "/FT/Tx/MK<</R 90>>")
    path.write_bytes(path.read_bytes().replace(b"[60 600 260 620]", b"[60 400 080 600]"))
    before = poppler_picture(path)
    assert warning_codes(edit(path, fill({"a": "Along the margin"}))) == set()
    drawn = changed_region(before, poppler_picture(path))
    assert drawn["h"] > 3 * drawn["w"]


def test_a_checkbox_with_no_drawing_gets_one(tmp_path, edit):
    path = one_field(tmp_path / "a.pdf", "/FT/Btn")
    before = poppler_picture(path)
    edit(path, fill({"a": True}, flatten=True))
    assert ImageChops.difference(before, poppler_picture(path)).getbbox()


def test_a_button_whose_state_has_no_name_can_be_chosen(product, tmp_path, edit):
    path = one_field(tmp_path / "a.pdf", "/FT/Btn/Ff 32768/AS/Off/AP<</N<</ 4 0 R>>>>")
    edit(path, fill({"a": "Yes"}))
    assert fields(product, path)["a"]["value"] == "Yes"


def test_flattening_draws_old_and_new_values_and_keeps_links(product, form, edit):
    edit(form, fill({"name": "Ada", "post": True}))
    before = poppler_picture(form)
    edit(form, {"op": "fill", "flatten": True})
    assert not fields(product, form)
    assert {"Ada", "Leeds", "Germany"} <= set(poppler_text(form).split())
    assert not any(ImageChops.difference(before, poppler_picture(form)).convert("L").histogram()[200:])
    assert "example.com/terms" in unpacked(form) and passes_qpdf(form)


@pytest.mark.parametrize(
    ("entries", "form_entries", "operation", "code"),
    [
        ("/FT/Tx", "", fill({"a": PROSE}), "VALUE_DOES_NOT_FIT"),
        ("/FT/Tx/MaxLen 2", "", fill({"a": "abc"}), "VALUE_DOES_NOT_FIT"),
        ("/FT/Tx/AA<</F<</S/JavaScript/JS(x)>>>>", "", fill({"a": "1"}), "SCRIPTS_NOT_RUN"),
        ("/FT/Tx", "/XFA 4 0 R", fill({"a": "1"}), "XFA_REMOVED"),
        ("/FT/Tx/F 2/V(key)", "", {"op": "fill", "flatten": True}, "HIDDEN_FIELDS_REMOVED"),
    ],
)
def test_what_filling_could_not_do_is_named(tmp_path, edit, entries, form_entries, operation, code):
    assert warning_codes(edit(one_field(tmp_path / "a.pdf", entries, form_entries), operation)) == {code}


@pytest.mark.parametrize(
    ("values", "code", "words"),
    [
        ({"nmae": "a"}, "NO_MATCH", "The nearest are: name"),
        ({"land": "Spain"}, "INVALID_ARGUMENT", "France, Germany"),
        ({"plan": "tin"}, "INVALID_ARGUMENT", "gold, silver"),
        ({"number": "1"}, "INVALID_ARGUMENT", "read-only"),
        ({"name": True}, "INVALID_ARGUMENT", "takes text"),
        ({"name": "\U0010fffd"}, "UNSUPPORTED_EDIT", "font"),
    ],
)
def test_a_bad_value_is_explained_and_nothing_is_written(product, form, values, code, words):
    before = form.read_bytes()
    assert words in product.refusal(code, "pdf_edit", path=form, operations=[fill({"town": "York"} | values)]).message
    assert form.read_bytes() == before


def test_an_xfa_only_form_is_refused(product, tmp_path):
    path = pdfs.raw(tmp_path / "a.pdf", "", catalogue="/NeedsRendering true/AcroForm<</Fields[]/XFA 4 0 R>>")
    product.refusal("UNSUPPORTED_EDIT", "pdf_edit", path=path, operations=[fill({"a": "b"})])


@pytest.mark.parametrize("entries", ["", "/Rotate 90", "/Rotate 180/CropBox[40 300 500 780]", "/Rotate 270"])
@pytest.mark.parametrize("ending", ["", "q 2 0 0 2 50 50 cm", "Q 1 0 0 1 90 0 cm"])
def test_added_text_stands_upright_in_its_region(product, tmp_path, edit, entries, ending):
    path = pdfs.raw(tmp_path / "a.pdf", shown("Name:") + ending, entries=entries)
    before = poppler_picture(path)
    edit(path, {"op": "add_text", "page": 1, "region": REGION, "text": "Zoë Łoś of Kraków"})
    drawn = changed_region(before, poppler_picture(path))
    assert lies_within(drawn, REGION) and drawn["w"] > 3 * drawn["h"]
    assert product.call("pdf_search", path=path, query="Zoë Łoś of Kraków")["total"] == 1


def test_added_text_that_cannot_fit_is_refused(product, pdf):
    operation = {"op": "add_text", "page": 1, "region": REGION, "text": PROSE * 20}
    assert (
        "larger region"
        in product.refusal("INVALID_ARGUMENT", "pdf_edit", path=pdf(lines("a")), operations=[operation]).message
    )
