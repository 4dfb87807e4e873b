"""pdf_assemble."""

import subprocess
from pathlib import Path

import pikepdf
import pypdfium2
import pytest
from pikepdf import Array, Dictionary, Name
from reportlab.lib.pdfencrypt import StandardEncryption

from tests.support.pdfs import bookmark, lines, page
from tests.support.product import warning_codes
from tests.support.programs import require


@pytest.fixture
def assemble(product, tmp_path):
    def run(*sources):
        given = [{"path": str(path)} | ({"pages": pages} if pages else {}) for path, pages in sources]
        reply = product.call("pdf_assemble", sources=given, output_path=tmp_path / "new.pdf")
        assert subprocess.run([require("qpdf"), "--check", reply["path"]], capture_output=True).returncode == 0
        return Path(reply["path"]), warning_codes(reply)

    return run


@pytest.fixture
def booklet(pdf):
    """Three pages that share resources and a field, each with a bookmark, drawing, field and link to the last."""
    path = pdf(*(page(bookmark(f"Part {number}"), lines(f"Leaf {number}")) for number in (1, 2, 3)))
    with pikepdf.open(path, allow_overwriting_input=True) as document:
        root = document.make_indirect(Dictionary(T="form", Kids=Array()))
        shared = document.make_indirect(Dictionary(T="name", FT=Name.Tx, V="Shared", Parent=root, Kids=Array()))
        root.Kids.append(shared)
        resources = document.make_indirect(Dictionary(Font=document.pages[0].Resources.Font, XObject=Dictionary()))
        document.Root.Dests = Dictionary(end=Array([document.pages[2].obj, Name.Fit]))
        for number, leaf in enumerate(document.pages, 1):

            def annotation(subtype, **entries):
                return document.make_indirect(Dictionary(Subtype=subtype, Rect=[60, 600, 200, 620], **entries))

            own = annotation(Name.Widget, T=f"own{number}", FT=Name.Tx, V=f"Secret{number}", Parent=root, P=leaf.obj)
            root.Kids.append(own)
            shared.Kids.append(annotation(Name.Widget, Parent=shared, P=leaf.obj))
            reset = annotation(Name.Link, A=Dictionary(S=Name.ResetForm, Fields=list(root.Kids)))
            leaf.Annots = Array([own, shared.Kids[-1], annotation(Name.Link, Dest=Name.end), reset])
            drawing = document.make_stream(b"%% Secret%d" % number, Subtype=Name.Form, BBox=[0, 0, 9, 9])
            drawing.Resources = leaf.Resources = resources
            resources.XObject[f"/D{number}"] = drawing
            leaf.contents_add(b"/D%d Do" % number)
        document.Root.AcroForm = Dictionary(Fields=[root], DA="/F1 9 Tf", DR=Dictionary(Font=resources.Font))
        document.save(path)
    return path


def texts(path):
    return [leaf.get_textpage().get_text_bounded() for leaf in pypdfium2.PdfDocument(path)]


def everything_in(path):
    with pikepdf.open(path) as document:
        streams = [item.read_bytes() for item in document.objects if isinstance(item, pikepdf.Stream)]
    return path.read_bytes() + b"".join(streams)


def values(path):
    with pikepdf.open(path) as document:
        return {field.fully_qualified_name: str(field.value) for field in document.acroform.fields}


def link_targets(path):
    with pikepdf.open(path) as document:
        links = [item for leaf in document.pages for item in leaf.Annots if Name.Dest in item]
        return [document.pages.index(pikepdf.Page(document.Root.Dests[link.Dest].D[0])) + 1 for link in links]


@pytest.mark.parametrize(("pages", "order"), [(None, "123"), ("3-1", "321"), ("2-", "23"), ("1, 3,1", "131")])
def test_pages_come_in_the_order_given(assemble, booklet, pages, order):
    path, _ = assemble((booklet, pages))
    assert texts(path) == [f"Leaf {number}" for number in order]


def test_bookmarks_links_and_fields_follow_their_pages(product, assemble, booklet):
    path, codes = assemble((booklet, "3,1"), (booklet, "2-3"))
    bookmarks = product.call("pdf_outline", path=path)["entries"]
    assert {(entry["title"], entry["page"]) for entry in bookmarks} == {
        ("Part 3", 1),
        ("Part 1", 2),
        ("Part 2", 3),
        ("Part 3", 4),
    }
    assert link_targets(path) == [1, 1, 4, 4]
    assert values(path) == {
        "form.name": "Shared",
        "form.own1": "Secret1",
        "form.own3": "Secret3",
        "form_2.name": "Shared",
        "form_2.own2": "Secret2",
        "form_2.own3": "Secret3",
    }
    assert codes == {"FIELDS_RENAMED", "BOOKMARK_REMOVED"}


def test_nothing_of_a_page_that_is_left_out_remains(assemble, booklet):
    path, codes = assemble((booklet, "2"))
    content = everything_in(path)
    assert [word for word in (b"Secret1", b"Secret2", b"Secret3", b"Leaf 1", b"Part 3") if word in content] == [
        b"Secret2"
    ]
    assert values(path) == {"form.name": "Shared", "form.own2": "Secret2"}
    assert codes == {"LINK_REMOVED", "BOOKMARK_REMOVED"}


def test_printed_page_numbers_follow_and_what_cannot_is_named(product, assemble, pdf):
    source = pdf(lines("a"), lines("b"))
    with pikepdf.open(source, allow_overwriting_input=True) as document:
        document.Root.PageLabels = Dictionary(Nums=[0, Dictionary(S=Name.r)])
        document.Root.StructTreeRoot = Dictionary()
        document.attachments["notes.txt"] = b"Private"
        document.save(source)
    path, codes = assemble((source, "2"))
    assert product.call("pdf_read", path=path)["pages"][0]["label"] == "ii"
    assert codes == {"CONTENT_NOT_CARRIED"} and b"Private" not in everything_in(path)


def test_an_encrypted_source_needs_its_password_and_the_result_says_that_it_is_open(product, pdf, tmp_path):
    source = {"path": str(pdf(lines("a"), encrypt=StandardEncryption("open")))}
    output = tmp_path / "new.pdf"
    product.refusal("PASSWORD_REQUIRED", "pdf_assemble", sources=[source], output_path=output)
    reply = product.call("pdf_assemble", sources=[source | {"password": "open"}], output_path=output)
    assert warning_codes(reply) == {"ENCRYPTION_REMOVED"} and texts(output) == ["a"]


def test_a_bad_source_is_named_and_nothing_is_written(product, pdf, tmp_path):
    good, bad, output = pdf(lines("a")), tmp_path / "bad.pdf", tmp_path / "new.pdf"
    bad.write_text("Not a PDF")
    for code, source in (("PARSE_ERROR", {"path": str(bad)}), ("INVALID_ARGUMENT", {"path": str(good), "pages": "2"})):
        error = product.refusal(code, "pdf_assemble", sources=[{"path": str(good)}, source], output_path=output)
        assert error.message.startswith(source["path"]) and error.details["source"] == 1
    product.refusal("PATH_OUTSIDE_ROOTS", "pdf_assemble", sources=[{"path": "/elsewhere.pdf"}], output_path=output)
    assert not output.exists()


def stamp(document, resources, form):
    document.pages[0].Annots = [Dictionary(Subtype=Name.Stamp, Rect=[0, 0, 9, 9], AP=Dictionary(N=form))]
    return b""


def pattern(document, resources, form):
    del form.Subtype
    for key, value in {"/PatternType": 1, "/PaintType": 1, "/TilingType": 1, "/XStep": 9, "/YStep": 9}.items():
        form[key] = value
    resources.Pattern = Dictionary(P=form)
    return b"/Pattern cs /P scn 0 0 99 99 re f"


def soft_mask(document, resources, form):
    form.Group = Dictionary(S=Name.Transparency)
    resources.ExtGState = Dictionary(G=Dictionary(SMask=Dictionary(S=Name.Alpha, G=form)))
    return b"/G gs 0 0 9 9 re f"


def bitmap_font(document, resources, form):
    glyphs = Dictionary(a=document.make_stream(b"9 0 d0 " + form.read_bytes()))
    resources.Font.T = Dictionary(Type=Name.Font, Subtype=Name.Type3, CharProcs=glyphs, Resources=resources)
    return b"BT /T 9 Tf (a) Tj ET"


def bitmap_font_without_resources(document, resources, form):
    content = bitmap_font(document, resources, form)
    del resources.Font.T.Resources
    return content


def form_in_a_loop(document, resources, form):
    form.write(form.read_bytes() + b" /X Do")
    resources.XObject.X = form
    return b"/X Do"


def form_without_resources(document, resources, form):
    del form.Resources
    resources.XObject.X = form
    return b"/X Do"


@pytest.mark.parametrize(
    "way",
    [stamp, pattern, soft_mask, bitmap_font, bitmap_font_without_resources, form_in_a_loop, form_without_resources],
)
def test_whatever_shares_a_page_s_resources_keeps_only_the_pictures_that_it_draws(assemble, pdf, way):
    source = pdf(lines("a"), lines("b"))
    with pikepdf.open(source, allow_overwriting_input=True) as document:
        grey = {"Subtype": Name.Image, "Width": 6, "Height": 1, "BitsPerComponent": 8, "ColorSpace": Name.DeviceGray}
        pictures = {f"/{word}": document.make_stream(word.upper().encode(), **grey) for word in ("Public", "Secret")}
        resources = document.make_indirect(Dictionary(Font=Dictionary(), XObject=Dictionary(pictures)))
        form = document.make_stream(b"/Public Do", Subtype=Name.Form, BBox=[0, 0, 9, 9], Resources=resources)
        for leaf, content in zip(document.pages, (way(document, resources, form), b"/Secret Do"), strict=True):
            leaf.Resources, leaf.Contents = resources, document.make_stream(content)
        document.save(source)
    content = everything_in(assemble((source, "1"))[0])
    assert b"PUBLIC" in content and b"SECRET" not in content
