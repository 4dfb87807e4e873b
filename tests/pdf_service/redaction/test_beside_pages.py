"""Redacting what a file holds beside its pages' content."""

import io
import zipfile

import pikepdf
import pypdfium2
import pytest
from pikepdf import Array, Dictionary, Name
from PIL import Image

from tests.support import pdfs
from tests.support.pdfs import lines, page, shown, stream
from tests.support.product import warning_codes
from tests.support.written import poppler_text, unpacked

NAME = "Jane Roe"
IN_UTF_16 = "<feff" + "On Jane Roe".encode("utf-16-be").hex() + ">"
XMP = '<x:xmpmeta xmlns:x="adobe:ns:meta/"><x:a x:by="Jane Roe">Jane&#32;Roe</x:a></x:xmpmeta>'


def annotation(entries):
    return {"entries": f"/Annots[<</Rect[300 100 400 120]{entries}>>]"}


def form_stream(content):
    return stream(content).replace("<<", "<</Subtype/Form/BBox[0 0 600 800]/Resources<</Font<</F 5 0 R>>>>", 1)


HIDING_PLACES = {
    "comment": annotation(f"/Subtype/Text/T(Jane Roe)/Contents{IN_UTF_16}"),
    "rich text": annotation("/Subtype/Text/RC(<p><b>Jane</b> Roe</p>)"),
    "link": annotation("/Subtype/Link/A<</S/URI/URI(https://example.com/Jane%20Roe?q=jane+roe)>>"),
    "button state": annotation("/Subtype/Widget/AS/Jane#20Roe/AP<</N<</Jane#20Roe 6 0 R>>>>")
    | {"objects": [form_stream("")]},
    "stamp": annotation("/Subtype/Stamp/AP<</N 6 0 R>>") | {"objects": [form_stream(shown(NAME))]},
    "bookmark": {"catalogue": "/Outlines<</First 6 0 R/Last 6 0 R>>", "objects": [f"<</Title{IN_UTF_16}>>"]},
    "tag": {"catalogue": "/StructTreeRoot<</K<</S/Figure/Alt(Jane Roe smiles)>>>>"},
    "layer": {"catalogue": "/OCProperties<</OCGs[<</Name(Jane Roe)>>]/D<<>>>>"},
    "XMP": {"catalogue": "/Metadata 6 0 R", "objects": [stream(XMP)]},
    "script": {"catalogue": "/OpenAction<</S/JavaScript/JS 6 0 R>>", "objects": [stream("a = 'Jane Roe'")]},
    "XFA": {"catalogue": "/AcroForm<</Fields[]/XFA 6 0 R>>", "objects": [stream("<a>Jane Roe</a>")]},
    "editor's data": {"entries": "/PieceInfo<</App<</Private 6 0 R>>>>", "objects": [stream("Jane")]},
    "unused drawing": {
        "entries": "/Resources<</Font<</F 5 0 R>>/XObject<</U 6 0 R>>>>",
        "objects": [form_stream(shown(NAME))],
    },
    "deleted page": {
        "catalogue": "/OpenAction[6 0 R/Fit]",
        "objects": ["<</Type/Page/Contents 7 0 R>>", stream(shown(NAME))],
    },
    "lost object": {"objects": ["(Jane Roe)"]},
}


@pytest.mark.parametrize("place", HIDING_PLACES)
def test_the_phrase_goes_from_wherever_a_file_holds_it(tmp_path, redact, output, place):
    path = pdfs.raw(tmp_path / "a.pdf", shown("Ask Jane Roe"), **HIDING_PLACES[place])
    assert unpacked(path).count("Jane") > 1
    assert NAME not in str(redact(path, NAME))
    assert "jane" not in unpacked(output).lower() and "Ask" in unpacked(output)


@pytest.mark.parametrize("content", ["% by Jane Roe\n", "/Span<</ActualText(Jane Roe)>>BDC 0 0 9 9 re f EMC "])
def test_it_goes_from_the_comments_and_marks_of_a_page_that_does_not_show_it(tmp_path, redact, output, content):
    redact(pdfs.raw(tmp_path / "a.pdf", content + shown("Ask"), **HIDING_PLACES["tag"]), NAME)
    assert "Jane" not in unpacked(output)


def test_a_phrase_that_only_an_earlier_revision_has_is_dropped_with_it(tmp_path, redact, output):
    path = pdfs.raw(tmp_path / "a.pdf", shown(NAME))
    old = path.read_bytes()
    previous = int(old.split(b"startxref")[1].split()[0])
    replaced = f"4 0 obj\n{stream(shown('Nobody'))}\nendobj\n"
    index = f"xref\n4 1\n{len(old):010} 00000 n \ntrailer\n<</Size 6/Root 1 0 R/Prev {previous}>>\n"
    path.write_bytes(old + f"{replaced}{index}startxref\n{len(old) + len(replaced)}\n%%EOF\n".encode())
    redact(path, NAME)
    assert "Jane" not in unpacked(output) and output.read_bytes().count(b"%%EOF") == 1


def test_a_field_loses_the_phrase_from_its_value_and_its_drawing(product, pdf, redact, output):
    path = pdf(
        page(lines("Form"), lambda canvas: canvas.acroForm.textfield(name="a", value="Dr Jane Roe", x=60, y=500))
    )
    assert "form fields" in redact(path, NAME)["warnings"][0]["message"]
    assert product.call("pdf_read", path=output, mode="fields")["fields"][0]["value"] == "Dr [***]"
    assert "Jane" not in unpacked(output) and "Dr" in poppler_text(output)


def test_a_pattern_spares_what_viewers_need_and_links_still_lead_to_their_own_pages(pdf, redact, output):
    path = pdf(lines("Case 2024"), lines("b"), lines("c"))
    with pikepdf.open(path, allow_overwriting_input=True) as document:
        names = ["p1000", "p2000", "p2a"]
        places = [
            item for name, leaf in zip(names, document.pages, strict=True) for item in (name, [leaf.obj, Name.Fit])
        ]
        document.Root.Names = Dictionary(Dests=Dictionary(Names=places))
        with document.open_outline() as outline:
            outline.root.extend(pikepdf.OutlineItem("Part", pikepdf.String(name)) for name in names)
        made = str(document.docinfo.CreationDate)
        document.save()
    redact(path, {"find": r"\d{4}", "regex": True})
    assert [mark.get_dest().get_index() for mark in pypdfium2.PdfDocument(output).get_toc()] == [0, 1, 2]
    assert made in unpacked(output) and "p1000" not in unpacked(output)


def test_a_region_takes_its_tags_comments_fields_and_the_pages_preview(tmp_path, product, redact, output):
    content = f"/P<</MCID 0/ActualText(Secret one)>>BDC {shown('Secret')}EMC /P<</MCID 1>>BDC {shown('Kept', y=100)}EMC"
    objects = [
        "<</S/P/ActualText(Secret two)>>",
        "<</S/P/Alt(Kept tag)>>",
        "<</Subtype/Text/Rect[70 690 90 710]/Contents(Secret three)>>",
        "<</Subtype/Text/Rect[500 90 520 110]/IRT 8 0 R/Contents(Secret reply)>>",
        "<</Subtype/Widget/Rect[100 650 200 670]/Parent 11 0 R>>",
        "<</FT/Tx/T(covered)/V(Secret four)/Kids[10 0 R]>>",
        "<</Subtype/Widget/Rect[100 50 200 70]/FT/Tx/T(kept)/V(value)>>",
        stream("Secret preview"),
    ]
    entries = "/StructParents 0/Annots[8 0 R 9 0 R 10 0 R 12 0 R]/Thumb 13 0 R"
    tags = "/StructTreeRoot<</K[6 0 R 7 0 R <</Obj 8 0 R>>]/ParentTree<</Nums[0[6 0 R 7 0 R]]>>>>"
    catalogue = f"{tags}/AcroForm<</Fields[11 0 R 12 0 R]>>"
    path = pdfs.raw(tmp_path / "a.pdf", content, entries=entries, catalogue=catalogue, objects=objects)
    reply = redact(path, {"page": 1, "region": {"x": 0, "y": 0, "w": 1, "h": 0.3}})
    assert warning_codes(reply) == {"REDACTED_ELSEWHERE"}
    assert "Secret" not in unpacked(output) and "Kept tag" in unpacked(output)
    assert [field["name"] for field in product.call("pdf_read", path=output, mode="fields")["fields"]] == ["kept"]


@pytest.mark.parametrize("kid", ["/Pg 3 0 R/K 0", "/K[<</Type/MCR/Pg 3 0 R/MCID 0>>]"], ids=["id", "reference"])
def test_a_region_s_tags_are_found_in_a_file_that_has_lost_their_list(tmp_path, redact, output, kid):
    content = f"/P<</MCID 0>>BDC {shown('Secret')}EMC /P<</MCID 1>>BDC {shown('Kept', y=100)}EMC"
    objects = [f"<</S/P{kid}/ActualText(Secret)>>", "<</S/P/Pg 3 0 R/K[1 7 0 R]/Alt(Kept tag)>>"]
    path = pdfs.raw(tmp_path / "a.pdf", content, catalogue="/StructTreeRoot<</K[6 0 R 7 0 R]>>", objects=objects)
    redact(path, {"page": 1, "region": {"x": 0, "y": 0, "w": 1, "h": 0.3}})
    assert "Secret" not in unpacked(output) and "Kept tag" in unpacked(output)


def test_a_link_on_the_phrase_goes_with_it(tmp_path, redact, output):
    link = "/Annots[<</Subtype/Link/Rect[60 697 108 709]/A<</S/URI/URI(mailto:jr@example.com)>>>>]"
    redact(pdfs.raw(tmp_path / "a.pdf", shown(NAME), entries=link), NAME)
    assert "mailto" not in unpacked(output)


def test_it_goes_from_a_photos_own_notes(pdf, redact, output):
    path = pdf(lines("Ask Jane Roe"))
    Image.new("L", (8, 8)).save(photo := io.BytesIO(), "JPEG", comment="Taken by Jane Roe")
    with pikepdf.open(path, allow_overwriting_input=True) as document:
        entries = {"Width": 8, "Height": 8, "BitsPerComponent": 8, "ColorSpace": Name.DeviceGray}
        image = document.make_stream(photo.getvalue(), Subtype=Name.Image, Filter=Name.DCTDecode, **entries)
        document.pages[0].Resources.XObject = Dictionary(I=image)
        document.pages[0].contents_add(b"9 0 0 9 0 0 cm /I Do")
        document.save()
    redact(path, NAME)
    assert b"Jane" not in output.read_bytes()


def with_attachment(path, content):
    with pikepdf.open(path, allow_overwriting_input=True) as document:
        document.attachments["notes"] = content
        document.pages[0].Annots = Array(
            [Dictionary(Subtype=Name.FileAttachment, Rect=[0, 0, 9, 9], FS=document.attachments["notes"].obj)]
        )
        document.save()
    return path


def archived(words, _path):
    with zipfile.ZipFile(saved := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("a.xml", f"<t>{words[:2]}</t><t>{words[2:]}</t>")
    return saved.getvalue()


ATTACHMENTS = {
    "text": lambda words, _: words.encode(),
    "UTF-16": lambda words, _: words.encode("utf-16"),
    "archive": archived,
    "PDF": lambda words, path: pdfs.write(path, lines(words)).read_bytes(),
    "PDF's title": lambda words, path: pdfs.write(path, lambda canvas: canvas.setTitle(f"ł {words}")).read_bytes(),
}


@pytest.mark.parametrize("kind", [*ATTACHMENTS, "unknown"])
def test_an_attachment_that_may_hold_it_is_refused_or_dropped(pdf, refused, redact, output, kind):
    content = ATTACHMENTS.get(kind, lambda *_: b"\x01\x02")(NAME, output.with_name("attached.pdf"))
    path = with_attachment(pdf(lines(NAME)), content)
    assert "attachment" in refused(path, NAME)
    redact(path, {"find": NAME, "drop_attachments": True})
    assert "EmbeddedFile" not in unpacked(output)


@pytest.mark.parametrize("kind", ATTACHMENTS)
def test_an_attachment_without_it_stays(pdf, redact, output, kind):
    content = ATTACHMENTS[kind]("Other words", output.with_name("attached.pdf"))
    redact(with_attachment(pdf(lines(NAME)), content), NAME)
    with pikepdf.open(output) as written:
        assert written.attachments["notes"].get_file().read_bytes() == content


def test_what_cannot_be_scrubbed_is_refused(tmp_path, refused):
    path = pdfs.raw(tmp_path / "a.pdf", shown(NAME), catalogue="/Custom 6 0 R", objects=[stream(NAME)])
    assert "/Custom" in refused(path, NAME)
    cell = "<</PatternType 1/PaintType 1/TilingType 1/XStep 50/YStep 20/BBox[0 0 50 20]/Resources<</Font<</F 5 0 R>>>>"
    pattern = stream(shown(NAME, x=0, y=5)).replace("<<", cell, 1)
    resources = "/Resources<</Font<</F 5 0 R>>/Pattern<</P 6 0 R>>>>"
    pdfs.raw(path, shown(NAME) + "/Pattern cs /P scn 0 0 99 99 re f", entries=resources, objects=[pattern])
    assert "pattern" in refused(path, NAME)
