"""pdf_edit: appending, highlighting, rotating and text layers."""

import io

import pikepdf
import pypdfium2
import pytest
from PIL import ImageChops
from reportlab.lib.pdfencrypt import StandardEncryption

from tests.support import pdfs
from tests.support.pdfs import PROSE, lines, shown, text
from tests.support.product import warning_codes
from tests.support.programs import require
from tests.support.written import changed_region, passes_qpdf, picture, poppler_text

TURN = {"op": "rotate", "pages": "1", "degrees": 90}


def resaved(content, **options):
    with pikepdf.open(io.BytesIO(content)) as document:
        document.save(written := io.BytesIO(), **options)
    return written.getvalue()


STORAGE = {
    "table": lambda content: content,
    "object streams": lambda content: resaved(content, object_stream_mode=pikepdf.ObjectStreamMode.generate),
    "linearised": lambda content: resaved(content, linearize=True),
    "junk before the header": lambda content: b"Content-Type: application/pdf\n\n" + content,
    "broken index": lambda content: content.replace(b"startxref\n", b"startxref\n1"),
}


@pytest.mark.parametrize("storage", STORAGE)
def test_edits_are_appended_however_the_file_is_stored(product, pdf, edit, storage):
    path = pdf(lines("The fee is due."))
    path.write_bytes(STORAGE[storage](path.read_bytes()))
    for operation in (TURN, {"op": "highlight", "find": "fee", "note": "Zoë asks (why)"}):
        before = path.read_bytes()
        edit(path, operation)
        assert path.read_bytes().startswith(before)
    assert passes_qpdf(path)
    assert pypdfium2.PdfDocument(path)[0].get_rotation() == 90
    (comment,) = product.call("pdf_info", path=path)["comments"]
    assert (comment["text"], comment["quote"], comment["author"]) == ("Zoë asks (why)", "fee", "Docrelay")


def test_only_what_changed_is_appended(pdf, edit):
    path = pdf(*[text(PROSE)] * 50)
    before = path.read_bytes()
    edit(path, TURN)
    assert path.read_bytes()[len(before) :].count(b"endobj") == 1


def test_the_rules_of_word_edits_hold(product, pdf, edit):
    path = pdf(lines("a"))
    before = path.read_bytes()
    foreseen = edit(path, TURN, dry_run=True)
    assert list(path.parent.iterdir()) == [path] and path.read_bytes() == before
    product.refusal("CONFLICT", "pdf_edit", path=path, operations=[TURN], expected_sha256=foreseen["sha256"])
    product.refusal("INVALID_PATH", "pdf_edit", path=path, operations=[TURN], output_path=path.with_suffix(".docx"))
    assert edit(path, TURN)["sha256"] == foreseen["sha256"]
    assert path.with_suffix(".orig.pdf").read_bytes() == before


@pytest.mark.parametrize(
    ("code", "operation"),
    [
        ("INVALID_ARGUMENT", TURN | {"degrees": 45}),
        ("INVALID_ARGUMENT", TURN | {"pages": "1-2"}),
        ("INVALID_ARGUMENT", TURN | {"pages": "first"}),
        ("INVALID_ARGUMENT", {"op": "highlight"}),
        ("INVALID_ARGUMENT", {"op": "highlight", "page": 2, "find": "a"}),
        ("INVALID_ARGUMENT", {"op": "highlight", "page": 1, "region": {"x": 0.5, "y": 0, "w": 72, "h": 1}}),
        ("NO_MATCH", {"op": "highlight", "find": "absent"}),
    ],
)
def test_a_bad_operation_is_named_and_nothing_is_written(product, pdf, code, operation):
    path = pdf(lines("a"))
    before = path.read_bytes()
    assert product.refusal(code, "pdf_edit", path=path, operations=[TURN, operation]).details["operation"] == 1
    assert path.read_bytes() == before


def test_an_encrypted_file_stays_so_and_its_permissions_are_named(product, pdf, edit):
    path = pdf(lines("a"), encrypt=StandardEncryption("open", "owner", canModify=0, canAnnotate=0))
    mark = {"op": "highlight", "find": "a"}
    product.refusal("PASSWORD_REQUIRED", "pdf_edit", path=path, operations=[mark], password="wrong")
    assert warning_codes(edit(path, mark, password="open")) == {"DOCUMENT_PROTECTED"}
    assert warning_codes(edit(path, mark, password="owner")) == set()
    product.refusal("PASSWORD_REQUIRED", "pdf_read", path=path)


def test_a_signed_file_is_edited_with_a_warning(tmp_path, edit):
    form = "/AcroForm<</Fields[<</FT/Sig/T(s)/V<</Type/Sig>>>>]>>"
    path = pdfs.raw(tmp_path / "a.pdf", shown("a"), catalogue=form)
    assert warning_codes(edit(path, TURN)) == {"SIGNATURE_INVALIDATED"}


@pytest.mark.parametrize("entries", ["", "/Rotate 90", "/Rotate 180/CropBox[40 300 500 780]", "/Rotate 270"])
@pytest.mark.parametrize("by", ["find", "region"])
def test_a_highlight_lies_where_the_search_found_the_words(product, tmp_path, edit, entries, by):
    path = pdfs.raw(tmp_path / "a.pdf", shown("One needle here"), entries=entries)
    (hit,) = product.call("pdf_search", path=path, query="needle")["hits"]
    before = picture(path)
    edit(path, {"op": "highlight"} | ({"find": "NEEDLE"} if by == "find" else {"page": 1, "region": hit["region"]}))
    assert changed_region(before, picture(path)) == pytest.approx(hit["region"], abs=0.012)


def test_a_highlight_follows_its_words_over_a_line_end_and_skips_hidden_ones(tmp_path, edit):
    content = shown("The final agree-") + shown("ment with us", y=687) + "1 g " + shown("final agreement", y=500)
    path = pdfs.raw(tmp_path / "a.pdf", content)
    reply = edit(path, {"op": "highlight", "find": "final agreement"})
    assert (reply["results"][0]["count"], warning_codes(reply)) == (1, {"HIDDEN_TEXT"})
    with pikepdf.open(path) as written:
        assert len(written.pages[0].Annots[0].QuadPoints) == 2 * 8


@pytest.mark.parametrize("turns", [0, 1])
def test_a_text_layer_makes_a_scan_searchable_and_changes_no_pixel(product, pdf, edit, turns):
    require("tesseract")
    typed = pdf(text(PROSE), name="typed.pdf")
    path = pdf(pdfs.scan_of(typed, turns), lines("Typed"))
    before = picture(path)
    assert edit(path, {"op": "ocr"})["results"] == [{"op": "ocr", "count": 1, "pages": "1"}]
    assert ImageChops.difference(before, picture(path)).getbbox() is None
    assert PROSE in product.call("pdf_read", path=path)["pages"][0]["text"]
    assert PROSE in poppler_text(path)
    if turns:
        edit(typed, TURN)
    (hit,), (printed,) = (product.call("pdf_search", path=file, query="supplier")["hits"] for file in (path, typed))
    assert hit["region"] == pytest.approx(printed["region"], abs=0.01)
    again = edit(path, {"op": "ocr"})
    assert (again["results"][0]["count"], warning_codes(again)) == (0, {"NOTHING_RECOGNISED"})
