"""Listing a form's fields."""

import pytest

from tests.support import pdfs
from tests.support.pdfs import page, text


def application(canvas):
    fields = canvas.acroForm
    fields.textfield(name="name", tooltip="Full name", value="Ada Byron", x=150, y=600, height=16)
    fields.textfield(name="number", fieldFlags="readOnly", x=150, y=570, height=16)
    fields.choice(name="land", value="de", options=[("France", "fr"), ("Germany", "de")], x=150, y=540, height=16)
    fields.checkbox(name="post", checked=True, x=60, y=500)
    fields.checkbox(name="mail", x=200, y=500)
    for y, value in ((450, "gold"), (400, "silver")):
        fields.radio(name="plan", value=value, selected=value == "silver", x=60, y=y)


def with_widgets(path, *widgets):
    references = " ".join(f"{6 + number} 0 R" for number in range(len(widgets)))
    objects = [f"<</Subtype/Widget/Rect[60 600 200 620]{widget}>>" for widget in widgets]
    form = f"/AcroForm<</Fields[{references}]>>"
    return pdfs.raw(path, "", entries=f"/Annots[{references}]", catalogue=form, objects=objects)


def listed(product, path, **options):
    return product.call("pdf_read", path=path, mode="fields", **options)["fields"]


def test_every_field_is_listed_once_as_it_is_displayed(product, pdf):
    fields = listed(product, pdf(application))
    assert [(field["name"], field["type"], field["value"], field.get("options")) for field in fields] == [
        ("name", "text", "Ada Byron", None),
        ("number", "text", "", None),
        ("land", "choice", "Germany", ["France", "Germany"]),
        ("post", "checkbox", True, None),
        ("mail", "checkbox", False, None),
        ("plan", "radio", "silver", ["gold", "silver"]),
    ]
    assert [field["name"] for field in fields if field["read_only"]] == ["number"]
    assert (fields[0]["label"], fields[0]["page"]) == ("Full name", 1)
    assert fields[0]["region"] == pytest.approx({"x": 0.25, "y": 0.23, "w": 0.2, "h": 0.02}, abs=0.001)


def test_the_text_reply_has_what_filling_needs(product, pdf):
    reply = product.result("pdf_read", path=pdf(application), mode="fields").content[0].text
    assert '"land" = "Germany" (choice, options ["France", "Germany"], page 1' in reply


def test_push_buttons_are_left_out_and_hidden_fields_are_marked(product, tmp_path):
    path = with_widgets(
        tmp_path / "a.pdf", "/FT/Btn/Ff 65536/T(print)", "/FT/Tx/F 2/T(key)/V(a\\rb)", "/FT/Sig/T(sign)"
    )
    assert [(field["type"], field["value"], field.get("hidden")) for field in listed(product, path)] == [
        ("text", "a\nb", True),
        ("signature", "", None),
    ]


def test_several_choices_are_a_list(product, tmp_path):
    path = with_widgets(tmp_path / "a.pdf", "/FT/Ch/Ff 2097152/T(days)/Opt[(Mon)(Tue)(Wed)]/V[(Mon)(Wed)]")
    assert listed(product, path)[0]["value"] == ["Mon", "Wed"]


def test_checkboxes_that_exclude_each_other_are_one_radio_field(product, tmp_path):
    box = "/FT/Btn/T(married)/V/No/AS/{}/AP<</N<</{} 4 0 R>>>>"
    (field,) = listed(product, with_widgets(tmp_path / "a.pdf", box.format("Off", "Yes"), box.format("No", "No")))
    assert (field["type"], field["value"], field["options"]) == ("radio", "No", ["Yes", "No"])


def test_fields_come_by_range_and_in_pieces(product, pdf):
    path = pdf(text("Cover"), page(application))
    assert listed(product, path, to=1) == []
    names, following = [], {}
    while following is not None:
        reply = product.call("pdf_read", path=path, mode="fields", max_chars=300, **following)
        assert len(reply["fields"]) < 6
        names += [field["name"] for field in reply["fields"]]
        following = reply.get("next")
    assert names == ["name", "number", "land", "post", "mail", "plan"]


def test_widgets_without_a_form_are_listed_as_fill_takes_them(product, tmp_path, edit):
    widget = "<</Type/Annot/Subtype/Widget/Rect[60 600 200 620]{}>>".format
    objects = [
        widget("/FT/Tx/T(name)/V(Ada)/Parent 9 0 R"),
        widget("/FT/Btn/T(agree)/V/Off/AS/Off/AP<</N<</Yes 4 0 R>>>>"),
        widget("/Parent 10 0 R"),
        "<</T(person)/Kids[6 0 R]>>",
        "<</FT/Tx/T(town)/V(Bath)/Kids[8 0 R]>>",
    ]
    path = pdfs.raw(tmp_path / "a.pdf", "", entries="/Annots[6 0 R 7 0 R 8 0 R]", objects=objects)
    assert [(field["name"], field["value"], field["read_only"]) for field in listed(product, path)] == [
        ("person.name", "Ada", False),
        ("agree", False, False),
        ("town", "Bath", False),
    ]
    values = {"person.name": "Kim", "agree": True, "town": "York"}
    edit(path, {"op": "fill", "values": values})
    assert {field["name"]: field["value"] for field in listed(product, path)} == values
