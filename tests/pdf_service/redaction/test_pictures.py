"""Redacting pixels and outlines."""

import io
import zlib

import pikepdf
import pytest
from pikepdf import Array, Dictionary, Name
from PIL import Image, ImageChops, ImageDraw, ImageOps, ImageStat

from tests.support import pdfs
from tests.support.pdfs import PROSE, lines, page, text
from tests.support.product import warning_codes
from tests.support.programs import require
from tests.support.written import changed_region, lies_within, picture, poppler_picture, poppler_text, unpacked

REGION = {"x": 0.1, "y": 0.1, "w": 0.6, "h": 0.2}
COVERED = {"page": 1, "region": REGION}
UNDER_THE_BOX, BESIDE_THE_BOX = (36, 48, 204, 112), (0, 200, 300, 400)  # in the scan's pixels
WHOLE_PAGE = b"600 0 0 800 0 0 cm"


def scan(mode):
    grey = Image.new("L", (300, 400), "white")
    for top in (60, 260):
        ImageDraw.Draw(grey).text((45, top), "Jane Roe", font_size=30)
    return grey.convert(mode, dither=Image.Dither.NONE)


def with_picture(path, image, content=WHOLE_PAGE + b" /I Do", page_count=1):
    """`image` makes the picture, given the file."""
    with pikepdf.new() as document:
        resources = document.make_indirect(Dictionary(XObject=Dictionary(I=image(document))))
        for _ in range(page_count):
            new = document.add_blank_page(page_size=(600, 800))
            new.Resources, new.Contents = resources, document.make_stream(content)
        document.save(path)
    return path


def plain(mode="L", bits=8, data=None, **entries):
    spaces = {"L": Name.DeviceGray, "1": Name.DeviceGray, "RGB": Name.DeviceRGB, "CMYK": Name.DeviceCMYK}
    common = {"Subtype": Name.Image, "Width": 300, "Height": 400, "BitsPerComponent": bits, "ColorSpace": spaces[mode]}
    return lambda document: document.make_stream(data or scan(mode).tobytes(), **common | entries)


def encoded(mode, kind):
    scan(mode).save(saved := io.BytesIO(), kind)
    return saved.getvalue()


def fax(document):
    scan("1").save(saved := io.BytesIO(), "PDF")
    with pikepdf.open(saved) as other:
        data = other.pages[0].Resources.XObject.image.read_raw_bytes()
    options = Dictionary(K=-1, BlackIs1=True, Columns=300, Rows=400)
    return plain("1", 1, data, Filter=Name.CCITTFaxDecode, DecodeParms=options)(document)


def masked(document):
    ink = plain(data=bytes(300 * 400))(document)
    ink.SMask = plain(data=ImageOps.invert(scan("L")).tobytes())(document)
    return ink


PICTURES = {
    "grey": plain(),
    "one bit": plain("1", 1),
    "colour": plain("RGB"),
    "palette": plain(ColorSpace=Array([Name.Indexed, Name.DeviceGray, 255, bytes(range(256))])),
    "JPEG": plain("RGB", data=encoded("RGB", "JPEG"), Filter=Name.DCTDecode),
    "compressed JPEG": plain(
        data=zlib.compress(encoded("L", "JPEG")), Filter=Array([Name.FlateDecode, Name.DCTDecode])
    ),
    "JPEG for print": plain("CMYK", data=encoded("CMYK", "JPEG"), Filter=Name.DCTDecode, Decode=Array([1, 0] * 4)),
    "JPEG 2000": plain(data=encoded("L", "JPEG2000"), Filter=Name.JPXDecode),
    "fax": fax,
    "in a mask": masked,
}


def stored_pictures(path):
    with pikepdf.open(path) as document:
        images = [item for item in document.objects if isinstance(item, pikepdf.Stream) and "/Width" in item]
        for image in images:
            if "/SMask" in image:
                del image.SMask
        return [pikepdf.PdfImage(image).as_pil_image().convert("L") for image in images]


def variety(image, box):
    return ImageStat.Stat(image.crop(box)).stddev[0]


def differs_only_in(region, path, output, draw):
    differences = ImageChops.difference(draw(path), draw(output)).convert("L").point(lambda level: level > 60)
    return lies_within(changed_region(differences, Image.new("L", differences.size)), region)


@pytest.mark.parametrize("kind", PICTURES)
def test_the_pixels_under_the_box_leave_the_file_and_the_others_stay(tmp_path, redact, output, kind):
    path = with_picture(tmp_path / "a.pdf", PICTURES[kind])
    assert warning_codes(redact(path, COVERED)) == set()
    stored = stored_pictures(output)
    assert all(variety(image, UNDER_THE_BOX) < 2 for image in stored)
    assert any(variety(image, BESIDE_THE_BOX) > 20 for image in stored)
    assert differs_only_in(REGION, path, output, poppler_picture)


def test_a_turned_picture_loses_only_what_the_box_covers(tmp_path, redact, output):
    path = with_picture(tmp_path / "a.pdf", plain(), b"590 60 -80 790 40 -40 cm /I Do")
    redact(path, COVERED)
    (stored,) = stored_pictures(output)
    assert variety(stored, (60, 65, 170, 95)) == 0 and differs_only_in(REGION, path, output, picture)


def test_a_picture_in_the_content_itself_is_blanked(pdf, redact, output):
    redact(pdf(lambda canvas: canvas.drawInlineImage(scan("L"), 0, 0, 600, 800)), COVERED)
    (stored,) = stored_pictures(output)
    assert variety(stored, UNDER_THE_BOX) == 0 and " ID" not in unpacked(output)


def test_a_picture_drawn_by_a_pattern_is_blanked(tmp_path, redact, output):
    path = with_picture(tmp_path / "a.pdf", plain(), b"/Pattern cs /P scn 0 0 600 800 re f")
    with pikepdf.open(path, allow_overwriting_input=True) as document:
        resources = document.pages[0].Resources
        cell = {"PatternType": 1, "PaintType": 1, "TilingType": 1, "XStep": 2000, "YStep": 2000}
        pattern = document.make_stream(WHOLE_PAGE + b" /I Do", BBox=[0, 0, 600, 800], **cell)
        pattern.Resources = Dictionary(XObject=resources.XObject)
        resources.Pattern = Dictionary(P=pattern)
        document.save()
    redact(path, COVERED)
    assert [variety(image, UNDER_THE_BOX) for image in stored_pictures(output)] == [0]


def test_a_picture_wholly_under_the_box_goes(tmp_path, redact, output):
    redact(with_picture(tmp_path / "a.pdf", plain(), b"90 0 0 90 100 600 cm /I Do"), COVERED)
    assert stored_pictures(output) == []


def test_another_page_keeps_the_same_picture_and_the_reply_says_so(tmp_path, redact, output):
    assert warning_codes(redact(with_picture(tmp_path / "a.pdf", plain(), page_count=2), COVERED)) == {"MAY_REMAIN"}
    assert sorted(variety(image, UNDER_THE_BOX) > 20 for image in stored_pictures(output)) == [False, True]


def test_a_plain_background_is_not_stored_again(tmp_path, redact, output):
    path = with_picture(tmp_path / "a.pdf", plain(), page_count=2)
    redact(path, {"page": 1, "region": {"x": 0.1, "y": 0.4, "w": 0.5, "h": 0.1}})
    assert len(stored_pictures(output)) == 1


def test_outlines_under_the_box_go_and_a_line_through_it_stays(tmp_path, redact, output):
    signature = "1 J 100 600 m 111.11 622 133 577 140 610 c h S "
    crossing = "20 650 m 100 650 l 122.22 690 l 150 650 l 500 650 l S"
    path = pdfs.raw(tmp_path / "a.pdf", signature + crossing)
    redact(path, COVERED)
    assert "111.11" not in unpacked(output) and "122.22" not in unpacked(output)
    assert differs_only_in(REGION, path, output, picture)


def test_a_scan_is_refused_unless_the_call_recognises_it(product, pdf, redact, refused, output):
    require("tesseract")
    path = pdf(lines("The supplier"), pdfs.scan_of(pdf(text(PROSE), name="typed.pdf")))
    assert "page 2" in refused(path, "supplier")
    reply = redact(path, "supplier", {"op": "ocr"})
    assert reply["results"][0] == {"op": "redact", "count": 2, "pages": "1-2"} and "MAY_REMAIN" in warning_codes(reply)
    assert "supplier" not in poppler_text(output)
    (stored,) = stored_pictures(output)
    seen = product.call(
        "pdf_read", path=pdf(page(lambda canvas: canvas.drawInlineImage(stored, 0, 0, 600, 800))), ocr=True
    )
    assert "deliver the goods" in seen["pages"][0]["text"] and "suppl" not in seen["pages"][0]["text"]
