"""What is read off a page, and where it is said to be."""

import io

import pypdfium2
import pytest
from reportlab.lib.utils import ImageReader

from docrelay.errors import DocrelayError
from docrelay_pdf.fields import loading
from tests.pdf_service.fields.sketches import fields_of, page, pdf, summary
from tests.support import pdfs, programs
from tests.support.product import warning_codes

INVOICE = """
    From: Alder Ltd                        Invoice number: 4417

    Subtotal                               100.00
    Tax                                    20.00
    Total                                  120.00
"""


def text_in(content, evidence):
    """What PDFium has in the region, which is in fractions of the page as displayed."""
    shown = pypdfium2.PdfDocument(content)[evidence["page"] - 1]
    x, y, w, h = evidence["region"].values()
    convert = shown.render(scale=1).get_posconv(shown)
    width, height = shown.get_size()
    corners = [convert.to_page(round(a * width), round(b * height)) for a, b in ((x, y), (x + w, y + h))]
    (left, right), (bottom, top) = map(sorted, zip(*corners, strict=True))
    return shown.get_textpage().get_text_bounded(left + 1, bottom + 1, right - 1, top - 1).strip()


def scanned(sketch):
    picture = pypdfium2.PdfDocument(pdf(sketch))[0].render(scale=3, grayscale=True).to_pil()
    return lambda canvas: canvas.drawImage(ImageReader(picture), 0, 0, pdfs.WIDTH, pdfs.HEIGHT)


@pytest.mark.parametrize("rotation", [0, 90, 180, 270])
@pytest.mark.parametrize("drawn_turned", [0, 90, 180, 270])
def test_a_region_holds_its_value_however_the_page_is_turned_or_cropped(rotation, drawn_turned):
    def draw(canvas):
        canvas.translate(300, 400)
        canvas.rotate(drawn_turned)
        canvas.translate(-200, -700)
        page(INVOICE)(canvas)

    document, output = pypdfium2.PdfDocument(pdf(draw)), io.BytesIO()
    document[0].set_rotation(rotation)
    document[0].set_cropbox(20, 30, 590, 780)
    document.save(output)
    reply = fields_of(output.getvalue())
    assert summary(reply, "vendor_name", "invoice_number", "total_amount") == ("Alder Ltd", "4417", 120)
    assert all(text_in(output.getvalue(), evidence) == evidence["raw"] for evidence in reply["fields"].values())


@pytest.mark.parametrize("way", ["white", "unpainted", "transparent", "tiny"])
def test_text_that_no_reader_sees_gives_no_value(way):
    def draw(canvas):
        page(INVOICE)(canvas)
        canvas.setFillGray(1 if way == "white" else 0, alpha=0.0 if way == "transparent" else 1.0)
        canvas.setFont("Helvetica", 0.5 if way == "tiny" else 9)
        canvas.drawString(30, 300, "Due date: 15 May 2030", mode=3 * (way == "unpainted"))

    reply = fields_of(pdf(draw))
    assert ("due_date" in reply["missing"], warning_codes(reply)) == (True, {"HIDDEN_TEXT"})


def test_white_text_on_a_band_is_read():
    def draw(canvas):
        canvas.rect(0, 700, 600, 100, fill=True)
        canvas.setFillGray(1)
        page("Total: 120.00")(canvas)

    reply = fields_of(pdf(draw))
    assert (reply["data"], reply["warnings"]) == ({"total_amount": 120}, [])


def test_a_filled_form_is_read():
    def draw(canvas):
        page("Invoice number:\n\nTotal:")(canvas)
        for name, value, y in [("a", "A-17", 756), ("b", "$12.50", 732)]:
            canvas.acroForm.textfield(value, x=120, y=y, width=100, height=14, fontSize=9, name=name)

    assert summary(fields_of(pdf(draw)), "invoice_number", "total_amount") == ("A-17", 12.5)


def test_a_form_field_that_holds_pages_of_prose_hides_no_value():
    def draw(canvas):
        page("\n\n\n\nInvoice number: A-17")(canvas)
        prose = "Goods came late, and some were wet, " * 600
        canvas.acroForm.textfield(prose, x=30, y=780, width=500, height=14, fontSize=9, name="remarks")

    assert summary(fields_of(pdf(draw)), "invoice_number") == ("A-17",)


def test_letter_spacing_and_labels_on_two_lines_do_not_hide_a_label():
    sketch = "I N V O I C E  4417\n\nInvoice          Due\nDate             Date\n1 May 2030       31 May 2030"
    assert summary(fields_of(sketch), "invoice_number", "issue_date", "due_date") == (
        "4417",
        "2030-05-01",
        "2030-05-31",
    )


@pytest.mark.parametrize("draw", [pdfs.scan, pdfs.blank])
def test_a_file_with_no_text_is_refused(draw):
    with pytest.raises(DocrelayError, match=r"SCANNED_PDF.*ocr"):
        fields_of(pdf(draw))


def test_a_scanned_page_among_others_is_named():
    (warning,) = fields_of(pdf(INVOICE, pdfs.scan))["warnings"]
    assert (warning["code"], warning["page"]) == ("PAGE_SCANNED", 2)


def test_a_scan_is_read_with_ocr():
    programs.require("tesseract")
    reply = fields_of(pdf(scanned(INVOICE)), ocr="eng")
    assert summary(reply, "vendor_name", "invoice_number", "total_amount") == ("Alder Ltd", "4417", 120)
    assert warning_codes(reply) == {"RECOGNISED"}
    assert text_in(pdf(INVOICE), reply["fields"]["total_amount"]) == "120.00"


def test_a_scans_own_text_layer_is_read():
    def draw(canvas):
        scanned("Total: 120.00")(canvas)
        canvas.drawString(30, 760, "Total: 120.00", mode=3)

    assert fields_of(pdf(draw))["data"] == {"total_amount": 120}


def test_a_long_file_is_read_at_both_ends_and_says_so():
    middle = ["Calls"] * (loading.FIRST_PAGES + loading.LAST_PAGES)
    reply = fields_of(pdf("Invoice no: 7", *middle, "Total: 9.00"))
    assert summary(reply, "invoice_number", "total_amount") == ("7", 9)
    assert [warning["message"][:11] for warning in reply["warnings"]] == ["Page 81-82:"]


def test_a_scan_under_a_stamp_is_named_and_read_with_ocr():
    def draw(canvas):
        scanned(INVOICE)(canvas)
        canvas.drawString(30, 100, "Received")

    assert warning_codes(fields_of(pdf(draw))) == {"PAGE_MOSTLY_PICTURE"}
    programs.require("tesseract")
    assert fields_of(pdf(draw), ocr="eng")["data"]["total_amount"] == 120


def test_a_character_that_cannot_be_decoded_is_not_dropped_from_a_value():
    reply = fields_of("Invoice number: 17\ue0a104")
    assert (reply["data"], warning_codes(reply)) == ({"invoice_number": "17\ufffd04"}, {"CHARACTERS_UNDECODED"})
